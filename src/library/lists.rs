//! Builtins that build and take apart lists.

use cgt_base::error::{At, Result, bail};
use cgt_engine::num::Int;

use crate::eval::{Builtin, Call, List, Value, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin("len(xs)", "The number of items in a list, or of characters in a string.", &[("len(3..7)", "5")], |call| {
        match &call.args[0] {
            Value::Text(text) => Ok(text.chars().count().into()),
            _ => Ok(call.list_at(0)?.length().into()),
        }
    }),
    builtin("sum(xs)", "The items added together; 0 for an empty list.", &[("sum([*n for n in 1..4])", "*4")], sum),
    builtin(
        "map(xs, f)",
        "The list of `f(x)` for each item.",
        &[("map(1..3, n => n * ↑)", "[↑, ⇑, ↑3]")],
        |call| Value::list(call.each_at(0, |item| call.invoke(1, [item.clone()]))?),
    ),
    builtin(
        "filter(xs, f)",
        "The items for which `f` is true.",
        &[("filter(day(1), is_number)", "[0, -1, 1]")],
        |call| {
            let mut kept = Vec::new();
            for item in call.list_at(0)?.iter(&call.budget) {
                let item = item?;
                if passes(call, &item)? {
                    List::push(&mut kept, item)?;
                }
            }
            Value::list(kept)
        },
    ),
    builtin(
        "find(xs, f)",
        "The first item for which `f` is true; an error if there is none.",
        &[("find(1..100, n => n * n > 50)", "8")],
        |call| {
            for item in call.list_at(0)?.iter(&call.budget) {
                let item = item?;
                if passes(call, &item)? {
                    return Ok(item);
                }
            }
            bail!("no item passes the test"; "ask first with `exists x in xs: …`")
        },
    ),
    builtin(
        "fold(xs, start, f)",
        "`f(… f(f(start, x0), x1) …)`, through all the items.",
        &[("fold(1..4, 1, (a, b) => a * b)", "24")],
        |call| {
            call.list_at(0)?
                .iter(&call.budget)
                .try_fold(call.args[1].clone(), |total, item| call.invoke(2, [total, item?]))
        },
    ),
    builtin("reverse(xs)", "A list or a string, backwards.", &[("reverse(1..3)", "[3, 2, 1]")], |call| {
        match &call.args[0] {
            Value::Text(text) => Ok(text.chars().rev().collect::<String>().into()),
            _ => Value::list(call.list_at(0)?.items(&call.budget)?.iter().rev().cloned().collect()),
        }
    }),
    builtin(
        "flatten(xs)",
        "The items of the inner lists, one level up.",
        &[("flatten([[1, 2], [3], 4])", "[1, 2, 3, 4]")],
        |call| {
            let mut flat = Vec::new();
            for item in call.list_at(0)?.items(&call.budget)?.iter() {
                call.budget.poll()?;
                match item {
                    Value::List(inner) => {
                        inner.items(&call.budget)?.iter().try_for_each(|item| List::push(&mut flat, item.clone()))?
                    }
                    _ => List::push(&mut flat, item.clone())?,
                }
            }
            Value::list(flat)
        },
    ),
    builtin(
        "zip(xs, ys)",
        "Pairs of items, as far as the shorter list goes.",
        &[("zip(1..2, [*, ↑, ↓])", "[[1, *], [2, ↑]]")],
        |call| {
            let (firsts, seconds) = (call.list_at(0)?, call.list_at(1)?);
            let mut pairs = List::room_for(firsts.length().min(seconds.length()).size(), &call.budget)?;
            for (first, second) in firsts.iter(&call.budget).zip(seconds.iter(&call.budget)) {
                pairs.push(Value::list(vec![first?, second?])?);
            }
            Value::list(pairs)
        },
    ),
    builtin(
        "slice(xs, from, to)",
        "The items or characters from one index up to another, which is left out. `to` may lie past the end.",
        &[("slice([5, 6, 7, 8], 1, 3)", "[6, 7]"), ("slice(\"BRG\", 1, 9)", "\"RG\"")],
        slice,
    ),
    builtin(
        "set(xs, i, x)",
        "A copy of a list or a string with item i replaced.",
        &[("set([1, 2, 3], 0, *)", "[*, 2, 3]")],
        set,
    ),
];

fn passes(call: &Call, item: &Value) -> Result<bool> {
    call.to_bool(&call.invoke(1, [item.clone()])?).at(call.span_of(1))
}

fn sum(call: &Call) -> Result<Value> {
    let list = call.list_at(0)?;
    if let Some((first, last)) = list.as_range() {
        return Ok((&(&first + &last).times(&list.length(), &call.budget)? >> 1).into());
    }
    let mut items = list.iter(&call.budget);
    let first = items.next().unwrap_or(Ok(Value::Int(0)))?;
    items.try_fold(first, |total, item| call.plus(total, item?, call.span))
}

fn slice(call: &Call) -> Result<Value> {
    let (from, to) = (call.natural_at(1)?, call.natural_at(2)?);
    if let Value::Text(text) = &call.args[0] {
        return Ok(text.chars().take(to.size()).skip(from.size()).collect::<String>().into());
    }
    let list = call.list_at(0)?;
    let length = (&to.min(list.length()) - &from).max(Int::ZERO).size();
    let mut items = List::room_for(length, &call.budget)?;
    for offset in 0..length {
        call.budget.poll()?;
        items.push(list.item(&(&from + &offset.into()), &call.budget)?);
    }
    Value::list(items)
}

fn set(call: &Call) -> Result<Value> {
    let index = call.int_at(1)?;
    if let Value::Text(text) = &call.args[0] {
        call.check_index(&index, &text.chars().count().into()).at(call.span_of(1))?;
        let (at, old) = text.char_indices().nth(index.size()).unwrap_or_default();
        return Ok([&text[..at], call.text_at(2)?, &text[at + old.len_utf8()..]].concat().into());
    }
    let mut items = call.list_at(0)?.items(&call.budget)?.into_owned();
    call.check_index(&index, &items.len().into()).at(call.span_of(1))?;
    items[index.size()] = call.args[2].clone();
    Value::list(items)
}
