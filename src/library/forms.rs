//! Builtins that look at a game as it was written.

use cgt_base::error::{Result, error};
use cgt_engine::form::Form;

use crate::eval::{Builtin, Call, Detail, Value, arguments_of, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "moves(G, player)",
        "The positions one move away, one for each move.",
        &[("moves({0, 1|}, Left)", "[0, 1]")],
        |call| Value::list_of(call.moves(&call.form_at(0)?, call.player_at(1)?)?),
    ),
    builtin(
        "form(G)",
        "G's options as written, one level deep, as a string.",
        &[("form(⇑)", "\"{0|↑*}\""), ("form({0|} + *)", "\"{0 + *, {0|} + 0|{0|} + 0}\"")],
        |call| call.printer().one_level(&call.form_at(0)?).map(Value::from),
    ),
    builtin("describe(G)", "A position as source text.", &[("describe({0|1} + *2)", "\"{0|1} + *2\"")], |call| {
        if call.args[0].is_long() {
            return call.show(&call.args[0], call.printer().without_latex(), Detail::AsWritten).map(Value::from);
        }
        call.printer().describe(&call.form_at(0)?).map(Value::from)
    }),
    builtin(
        "arguments(G)",
        "The arguments of a rule's position.",
        &[("rule heap(n) = *n; arguments(heap(3))", "[3]")],
        |call| {
            let form = call.form_at(0)?;
            let arguments = arguments_of(&form).ok_or_else(|| {
            error!("this is not a position of a rule"; "only a call such as `cake(2, 3)` has arguments, and a sum of them has none")
                .at(call.span_of(0))
        })?;
            Value::list(arguments.to_vec())
        },
    ),
    builtin(
        "formal_birthday(G)",
        "The depth of the tree as written.",
        &[("formal_birthday({0|} + {|0})", "2")],
        |call| call.formal_birthday(&call.form_at(0)?).map(Value::from),
    )
    .doubting_sums(),
    builtin(
        "is_canonical(G)",
        "Whether G was written in canonical form.",
        &[("is_canonical({0|*})", "true"), ("is_canonical({0, *|*})", "false")],
        |call| call.same_form(&call.form_at(0)?, &Form::Canonical(call.game_at(0)?)).map(Value::from),
    ),
    builtin("impartial(xs)", "{xs|xs}: both players have these moves.", &[("impartial([0, *, *3])", "*2")], impartial),
];

fn impartial(call: &Call) -> Result<Value> {
    let mut options = Vec::new();
    call.arg(0, |moves| call.add_options(moves, &mut options))?;
    let is_count = |option: &Form| matches!(option, Form::Canonical(game) if call.as_integer(*game).is_some_and(|size| size.signum() > 0));
    if options.iter().any(is_count) {
        call.warn(call.span_of(0), || {
            error!("a whole number among these options is a game for Left, and not a heap";
                "write `*(n - k)` for a Nim heap, or call your rule, as in `heap(n - k)`")
        })?;
    }
    Form::with_options([options.clone(), options], Some(call.span)).map(Value::from)
}
