//! The sign expansions of numbers, and their lengths.

use cgt_base::error::{Result, bail, error};
use cgt_base::player::Player;
use cgt_engine::rules::Colour;
use cgt_engine::rules::hackenbush::infinite::text;
use cgt_engine::surreal::signs::{birthday, first_signs, signs_of};
use cgt_engine::surreal::{Series, Surreal};

use crate::eval::{Builtin, Call, Cut, LongValue, Value, builtin};

pub const BUILTINS: &[Builtin] = &[builtin(
    "signs(x, n?)",
    "The sign expansion of a number, as a string that `stalk` reads; or its first n signs, as `+` and `-`.",
    &[("signs(1/3)", "\"BR (RB)^ω\""), ("signs(ω^ω)", "\"B^(ω^ω)\""), ("signs(1/3, 6)", "\"+--+-+\"")],
    |call| if call.args.len() == 1 { spelled(call) } else { beginning(call) },
)];

pub(super) fn spelled(call: &Call) -> Result<Value> {
    let signs = call.arg(0, |value| signs_of(finite_sum(&call.to_surreal(value)?)?, &call.budget))?;
    let colours = signs.translated(|sign| Colour::ALL.into_iter().find(|colour| colour.owner() == Some(sign)));
    text::write(&colours.expect("each player has a colour"), &call.budget).map(Value::from)
}

fn beginning(call: &Call) -> Result<Value> {
    if let Some(cut) = call.args[0].as_object::<Cut>() {
        return cut.signs(call.count_at(1)?, call).map(Value::from);
    }
    let (number, count) = (call.arg(0, |value| call.to_surreal(value))?, call.natural_at(1)?.size());
    let signs = first_signs(&number, count, &call.budget)?;
    Ok(signs.into_iter().map(|sign| if sign == Player::Left { '+' } else { '-' }).collect::<String>().into())
}

pub(super) fn long_birthday(call: &Call, value: &Value) -> Result<Value> {
    let long = call.to_long(value)?;
    if let Some(game) = call.as_short(&long)? {
        return call.birthday(game).map(Value::from);
    }
    let day: Series = match (&long, long.as_surreal()) {
        (LongValue::Nimber(heap), _) => heap.clone(),
        (_, Some(number)) => birthday(finite_sum(number)?, &call.budget)?.into(),
        _ => bail!("the birthday of {} is not supported", call.brief(value);
            "`birthday` takes short games, nimbers, and numbers that are finite sums of terms r·ω^x"),
    };
    Ok(Surreal::from(day).into())
}

fn finite_sum(number: &Surreal) -> Result<&Series> {
    number.as_series().ok_or_else(|| {
        error!("this number is a quotient whose long division does not end";
            "birthdays and whole expansions need a finite sum of terms r·ω^x; `signs(x, n)` gives the first n signs")
    })
}
