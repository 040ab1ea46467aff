//! Builtins on numbers.

use cgt_base::error::{Result, bail};
use cgt_engine::num::Int;
use cgt_engine::surreal::{self, Gap, Series, Surreal};
use rustc_hash::FxHashSet;

use crate::eval::{Builtin, Call, Cut, Value, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin("ω", "The first infinite number, {0, 1, 2, ...|}.", &[("(ω + 1) * (ω - 1)", "ω^2 - 1")], omega),
    builtin("omega", "The same as `ω`.", &[("1/omega > ↑", "true")], omega),
    builtin(
        "simplest(a, b)",
        "The simplest number strictly between two numbers.",
        &[("simplest(1/4, 7/8)", "1/2")],
        simplest,
    ),
    builtin("abs(x)", "The size of a number.", &[("abs(-3/2)", "3/2")], |call| {
        let number = call.surreal_at(0)?;
        Ok(if number.signum() < 0 { -&number } else { number }.into())
    }),
    builtin(
        "floor(x)",
        "The greatest whole number that is at most x. Whole numbers include ω/2 and the other omnific integers.",
        &[("floor(-1/2)", "-1")],
        |call| match call.args[0].as_plain() {
            Some(number) => number.floor(&call.budget).map(Value::from),
            None => call.surreal_at(0)?.floor(&call.budget).map(Value::from),
        },
    ),
    builtin("ceil(x)", "The least whole number that is at least x.", &[("ceil(1/3)", "1")], |call| {
        Ok((-&(-&call.surreal_at(0)?).floor(&call.budget)?).into())
    }),
    builtin("numerator(x)", "The top of a fraction in lowest terms.", &[("numerator(-6/8)", "-3")], |call| {
        Ok(call.rational_at(0)?.numerator().into())
    }),
    builtin("denominator(x)", "The bottom of a fraction in lowest terms.", &[("denominator(-6/8)", "4")], |call| {
        Ok(call.rational_at(0)?.denominator().into())
    }),
    builtin(
        "decimal(x, digits)",
        "A number as a string, rounded to that many places.",
        &[("decimal(2/3, 4)", "\"0.6667\"")],
        |call| match call.args[0].as_object::<Cut>() {
            Some(cut) => cut.decimal(call.count_at(1)?, call).map(Value::from),
            None => call.rational_at(0)?.to_decimal(call.count_at(1)?, &call.budget).map(Value::from),
        },
    ),
    builtin(
        "cut(f)",
        "The real number below which `f` is true and above which it is false, for `signs`, `decimal` and comparisons.",
        &[("decimal(cut(x => x < 0 or x * x < 2), 5)", "\"1.41421\"")],
        |call| Cut::new(call.args[0].clone(), call.span_of(0), call).map(Value::object),
    ),
    builtin("xor(a, …)", "The nim-sum of whole numbers, or of a list of them.", &[("xor(5, 3)", "6")], |call| {
        Ok(naturals(call)?.iter().fold(Int::ZERO, |total, heap| &total ^ heap).into())
    }),
    builtin(
        "mex(a, …)",
        "The least whole number from 0 up that is not among these, or in this list.",
        &[("mex([0, 1, 3])", "2")],
        |call| {
            let present: FxHashSet<Int> = naturals(call)?.into_iter().collect();
            Ok((0..=present.len()).take_while(|&heap| present.contains(&heap.into())).count().into())
        },
    ),
];

fn omega(_: &Call) -> Result<Value> {
    Ok(Surreal::from(Series::omega()).into())
}

/// The arguments, or the items of the one list that was given.
pub(super) fn naturals(call: &Call) -> Result<Vec<Int>> {
    match call.args {
        [Value::List(_)] => call.each_at(0, |item| call.to_natural(item)),
        _ => (0..call.args.len()).map(|index| call.natural_at(index)).collect(),
    }
}

fn simplest(call: &Call) -> Result<Value> {
    let (low, high) = (call.surreal_at(0)?, call.surreal_at(1)?);
    if let (Some(low), Some(high)) = (low.as_rational(), high.as_rational())
        && low.compare(&high, &call.budget)?.is_lt()
    {
        return Ok((&low.simplest_below(&high, &call.budget)?).into());
    }
    match surreal::simplest(&Gap::above(low), &Gap::below(high), &call.budget)? {
        Some(number) => Ok(number.into()),
        None => bail!("no number lies between {} and {}", call.brief(&call.args[0]), call.brief(&call.args[1]);
            "the first number must be less than the second"),
    }
}
