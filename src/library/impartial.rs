//! Heap games, nim values and misère play.

use cgt_base::budget::Limit;
use cgt_base::error::{At, Result, error};
use cgt_base::text::with_commas;
use cgt_engine::form::Form;
use cgt_engine::impartial::{Code, Sequences};
use cgt_engine::num::Int;
use cgt_engine::rules::heaps::{HeapGame, Wythoff};

use crate::eval::{Builtin, Call, List, Value, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "subtraction(set, n)",
        "A heap of n, from which a move takes a number in the set.",
        &[("subtraction([1, 3, 4], 6)", "*2")],
        |call| Ok(HeapGame::subtraction(set_at(call, 0)?).heap(call.natural_at(1)?).into()),
    ),
    builtin(
        "octal(code, n)",
        "A heap of n in the game with this octal code.",
        &[("octal(\"0.07\", 4)", "*2")],
        |call| Ok(call.parse_at(0, HeapGame::octal)?.heap(call.natural_at(1)?).into()),
    ),
    builtin(
        "kayles(n)",
        "A row of n pins. A move knocks down one pin, or two neighbours.",
        &[("kayles(5)", "*4")],
        |call| Ok(HeapGame::kayles()?.heap(call.natural_at(0)?).into()),
    ),
    builtin(
        "grundys_game(n)",
        "A heap of n. A move splits a heap into two of different sizes.",
        &[("grundys_game(5)", "*2")],
        |call| Ok(HeapGame::grundys_game().heap(call.natural_at(0)?).into()),
    ),
    builtin(
        "wythoff(a, b)",
        "Two heaps. A move takes from one, or equally from both.",
        &[("wythoff(3, 5)", "0")],
        |call| Ok(Form::of(Wythoff([call.natural_at(0)?, call.natural_at(1)?])).into()),
    ),
    builtin("grundy(G)", "The integer n for which G equals `*n`.", &[("grundy(nim(3, 5))", "6")], |call| {
        let size = call.as_nimber(call.game_at(0)?).cloned().map(Value::from);
        size.ok_or_else(|| {
            error!("this game has no nim value, since it equals no nimber"; "every impartial game has one")
                .at(call.span_of(0))
        })
    }),
    builtin(
        "nim_values(code, n)",
        "The nim values of heaps 0 to n, for an octal code or a subtraction set.",
        &[("nim_values(\"0.77\", 5)", "[0, 1, 2, 3, 1, 4]")],
        nim_values,
    ),
    builtin(
        "period(code, limit?)",
        "`[start, period]` of the nim values, if the heaps up to the limit prove it. That is 10,000 unless given.",
        &[("period(\"0.77\", 1000)", "[71, 12]"), ("period([1, 2])", "[0, 3]")],
        period,
    ),
    builtin(
        "misere_outcome(G)",
        "Who wins G, as written, when the last player to move loses.",
        &[("misere_outcome(*)", "P"), ("misere_outcome(nim(2, 2))", "P")],
        |call| call.misere_outcome(&call.form_at(0)?).map(Value::from),
    )
    .doubting_sums(),
    builtin(
        "genus(G)",
        "Conway's genus of an impartial game as written. The last two digits repeat.",
        &[("genus(kayles(5))", "\"4^146\"")],
        |call| Ok(call.genus(&call.form_at(0)?).at(call.span_of(0))?.to_text(&call.budget)?.into()),
    )
    .doubting_sums(),
];

fn set_at(call: &Call, index: usize) -> Result<Code> {
    call.arg(index, |set| call.to_list(set))?;
    Code::subtraction(call.each_at(index, |count| Ok(call.to_natural(count)?.size()))?).at(call.span_of(index))
}

fn code_at(call: &Call, index: usize) -> Result<Code> {
    match call.args[index] {
        Value::Text(_) => call.parse_at(index, Code::octal),
        Value::List(_) => set_at(call, index),
        _ => Err(call.wrong(index, "an octal code in quotes or a subtraction set")),
    }
}

fn nim_values(call: &Call) -> Result<Value> {
    let (code, count) = (code_at(call, 0)?, call.count_at(1)?.saturating_add(1));
    Limit::Items.check(count)?;
    let mut values = List::room_for(count, &call.budget)?;
    call.with_table(|all: &mut Sequences| {
        let sequence = all.of(&code);
        (0..count).try_for_each(|heap| {
            values.push(Int::from(sequence.value(&heap.into(), &call.budget)?).into());
            call.budget.poll()
        })
    })?;
    Value::list(values)
}

/// A set has no repeats, and a sequence with a period has little else.
fn warn_of_repeats(call: &Call) -> Result<()> {
    let Value::List(list) = &call.args[0] else { return Ok(()) };
    if list.as_range().is_some() {
        return Ok(());
    }
    let mut set: Vec<Int> = call.each_at(0, |count| call.to_natural(count))?;
    set.sort_unstable();
    set.dedup();
    if Int::from(set.len()) == list.length() {
        return Ok(());
    }
    let set = call.brief(&Value::list_of(set)?);
    call.warn(call.span_of(0), || {
        error!("this list is read as the subtraction set {set}, and not as a sequence of values";
            "write `period({set})` for the set; to test a sequence xs for the period p, write `slice(xs, p, len(xs)) == slice(xs, 0, len(xs) - p)`")
    })
}

fn period(call: &Call) -> Result<Value> {
    warn_of_repeats(call)?;
    let (code, last) = (code_at(call, 0)?, call.optional(1, 10_000, Call::count_at)?.min(Limit::Items.bound()));
    let period = call.with_table(|all: &mut Sequences| all.of(&code).period(last, &call.budget))?;
    let period = period.ok_or_else(|| {
        error!("heaps 0 to {} prove no period", with_commas(last);
            "try a larger limit: a proof can need twice the start and twice the period, and a few heaps more")
    })?;
    Value::list_of(period.map(Int::from))
}
