//! Builtins that make, take apart, read and print text.

use std::path::{Path, PathBuf};

use cgt_base::budget::{Limit, with_stack};
use cgt_base::error::Result;
use cgt_base::files;
use cgt_render::notation::{Format, Item, Printer, Reading, read};

use crate::eval::{Builtin, Call, Detail, List, LongValue, Value, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "print(x, …)",
        "Prints its arguments on one line, strings without their quotes.",
        &[("print(\"value:\", ↑ + *)", "value: ↑*")],
        |call| {
            let word = |value: &Value| call.show_bare(value, call.printer(), call.settings.detail);
            call.print(call.args.iter().map(word).collect::<Result<Vec<String>>>()?.join(" "))
        },
    ),
    builtin("str(x)", "A value as text, whatever the output format.", &[("str(↑ + ↑)", "\"⇑\"")], |call| {
        written(call, Format::Text)
    }),
    builtin("ascii(x)", "A value as plain ASCII.", &[("ascii(±1)", "\"+-1\"")], |call| written(call, Format::Ascii)),
    builtin(
        "latex(x)",
        "A value as LaTeX for math mode.",
        &[("latex({1|↑})", "\"\\{1 \\mid \\uparrow\\}\"")],
        |call| call.show(&call.args[0], Printer::plain(call).in_format(Format::Latex), Detail::Whole).map(Value::from),
    ),
    builtin(
        "read(text)",
        "A game, number, outcome or list as cgt, CGSuite or cgt-tools print it, or in LaTeX. Outside LaTeX, `^` is up, and a power only after ω.",
        &[
            ("read(\"1/2^3\")", "1/2↑3"),
            ("read(\"\\{0 \\mid \\uparrow\\ast\\}\")", "⇑"),
            ("read(\"[2 1/4, up, N]\")", "[9/4, ↑, N]"),
        ],
        |call| value_of(call, call.parse_at(0, |text| read(text, call))?),
    ),
    builtin(
        "definitions(G)",
        "G's value as `let` lines that name each shared subgame once; the last binds `G`.",
        &[("print(definitions({2|1}))", "let G = {2|1}")],
        |call| call.arg(0, |game| call.definitions(game)).map(Value::from),
    ),
    builtin("chars(s)", "The characters of a string.", &[("chars(\"BR\")", "[\"B\", \"R\"]")], |call| {
        call.text_at(0).and_then(|_| call.list_at(0)).map(Value::List)
    }),
    builtin(
        "join(xs, separator?)",
        "The items as one string.",
        &[("join([1, *, \"x\"], \"; \")", "\"1; *; x\"")],
        |call| {
            let (separator, mut joined) = (call.optional(1, "", Call::text_at)?, String::new());
            for (index, item) in call.list_at(0)?.items(&call.budget)?.iter().enumerate() {
                joined += if index > 0 { separator } else { "" };
                joined += &call.show_bare(item, Printer::plain(call), Detail::Whole)?;
                call.budget.poll()?;
                Limit::Items.check(joined.len())?;
            }
            Ok(joined.into())
        },
    ),
    builtin(
        "split(s, separator?)",
        "The pieces between separators, or between spaces if none is given.",
        &[("split(\"a,b\", \",\")", "[\"a\", \"b\"]")],
        |call| {
            let text = call.text_at(0)?;
            match call.optional(1, None, |call, at| call.text_at(at).map(Some))? {
                None => strings(call, text.split_whitespace()),
                Some("") => call.list_at(0).map(Value::List),
                Some(separator) => strings(call, text.split(separator)),
            }
        },
    ),
    builtin("lines(s)", "The lines of a string.", &[("lines(\"one line\")", "[\"one line\"]")], |call| {
        strings(call, call.text_at(0)?.lines())
    }),
    builtin("load(path)", "The text of a file. The path is relative to the current folder.", &[], |call| {
        files::read_text(call.budget.host(), &path_at(call, 0)?, &call.budget).map(Value::from)
    }),
    builtin("args", "The strings that follow the script's name on the command line.", &[("args", "[]")], |call| {
        Value::list_of(call.settings.args.iter().map(String::as_str))
    }),
];

pub(super) fn path_at(call: &Call, index: usize) -> Result<PathBuf> {
    call.check_file_access()?;
    call.note_effect();
    Ok(Path::new(call.text_at(index)?).to_owned())
}

fn value_of(call: &Call, item: Item) -> Result<Value> {
    Ok(match item {
        Item::Game(Reading::Number(number)) => number.into(),
        Item::Game(Reading::Game(form)) => Value::Game(form.written_at(call.span)),
        Item::Game(Reading::Long(number, form)) => {
            call.long(LongValue::Sum { number, rest: call.value(&form)? }, None)?
        }
        Item::Game(Reading::Nimber(heap)) => call.long(LongValue::Nimber(heap), None)?,
        Item::Outcome(outcome) => outcome.into(),
        Item::List(items) => {
            Value::list(with_stack(|| items.into_iter().map(|item| value_of(call, item)).collect::<Result<_>>())?)?
        }
        Item::Range(first, last) => List::range(first, &last).into(),
    })
}

fn written(call: &Call, format: Format) -> Result<Value> {
    call.show_bare(&call.args[0], Printer::plain(call).in_format(format), Detail::Whole).map(Value::from)
}

fn strings<'a>(call: &Call, pieces: impl Iterator<Item = &'a str>) -> Result<Value> {
    let mut items = Vec::new();
    for piece in pieces {
        call.budget.poll()?;
        List::push(&mut items, piece.into())?;
    }
    Value::list(items)
}
