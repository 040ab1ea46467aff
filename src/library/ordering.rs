//! Builtins that order and group the items of a list.

use std::cmp::Ordering;

use cgt_base::error::{Result, bail};
use cgt_base::player::Outcome;
use cgt_base::sorting::try_sort_by;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::eval::{Builtin, Call, List, Value, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "min(a, …)",
        "The least of the arguments, or of the items of one list.",
        &[("min([1, ↑, 1/2])", "↑")],
        |call| extreme(call, Ordering::Less),
    ),
    builtin(
        "max(a, …)",
        "The greatest of the arguments, or of the items of one list.",
        &[("max(0, *, 1)", "1")],
        |call| extreme(call, Ordering::Greater),
    ),
    builtin(
        "min_by(xs, f)",
        "The first item at which `f` is least.",
        &[("min_by([3, 1/4, ↑], birthday)", "↑")],
        |call| extreme_by(call, Ordering::Less),
    ),
    builtin(
        "max_by(xs, f)",
        "The first item at which `f` is greatest.",
        &[("max_by([3, 1/4, ↑], birthday)", "3")],
        |call| extreme_by(call, Ordering::Greater),
    ),
    builtin(
        "sort(xs, f?)",
        "The items in rising order, of themselves or of `f`. Ordering confused games is an error.",
        &[("sort([1, ↓, 0])", "[↓, 0, 1]"), ("sort([↑, 0, *], birthday)", "[0, *, ↑]")],
        |call| {
            let sorted = try_sort_by(keyed(call)?, &call.budget, |a, b| call.order(&a.0, &b.0))?;
            Value::list_of(sorted.into_iter().map(|(_, item)| item))
        },
    ),
    builtin(
        "group(xs, f)",
        "Pairs of a value of `f` and the items that give it, in order of first appearance.",
        &[("group(1..5, n => n % 2)", "[[1, [1, 3, 5]], [0, [2, 4]]]")],
        |call| {
            let pair = |(key, items): (Value, Vec<Value>)| Value::list(vec![key, Value::list(items)?]);
            Value::list(groups(call)?.map(pair).collect::<Result<_>>()?)
        },
    ),
    builtin(
        "unique(xs)",
        "The items, without those that equal an earlier one.",
        &[("unique([*, {0|0}, 1, {0|}])", "[*, 1]")],
        |call| Value::list_of(groups(call)?.map(|(first, _)| first)),
    ),
];

/// Each item after what the optional second argument makes of it.
fn keyed(call: &Call) -> Result<Vec<(Value, Value)>> {
    call.each_at(0, |item| {
        Ok((call.optional(1, item.clone(), |call, at| call.invoke(at, [item.clone()]))?, item.clone()))
    })
}

fn groups(call: &Call) -> Result<impl Iterator<Item = (Value, Vec<Value>)>> {
    let mut groups = IndexMap::<_, (Value, Vec<Value>), FxBuildHasher>::default();
    for (key, item) in keyed(call)? {
        call.budget.poll()?;
        groups.entry(call.key_by_value(&key)?).or_insert_with(|| (key, Vec::new())).1.push(item);
    }
    Ok(groups.into_values())
}

fn extreme(call: &Call, wanted: Ordering) -> Result<Value> {
    let list = match call.args {
        [_] => call.list_at(0)?,
        _ => List::of(call.args.to_vec())?.into(),
    };
    if let Some((first, last)) = list.as_range().filter(|(first, last)| first <= last) {
        return Ok(if wanted.is_lt() { first } else { last }.into());
    }
    best(call, &list, wanted, |item| Ok(item.clone()))
}

fn extreme_by(call: &Call, wanted: Ordering) -> Result<Value> {
    best(call, &*call.list_at(0)?, wanted, |item| call.invoke(1, [item.clone()]))
}

/// Games are only partly ordered, so this keeps every item that nothing has beaten, and wants one in the end.
fn best(call: &Call, list: &List, wanted: Ordering, key_of: impl Fn(&Value) -> Result<Value>) -> Result<Value> {
    let order = |a: &Value, b: &Value| match (a, b) {
        (Value::Game(_) | Value::Long(_), _) | (_, Value::Game(_) | Value::Long(_))
            if call.difference(a, b)? == Outcome::Next =>
        {
            Ok(None)
        }
        _ => call.order(a, b).map(Some),
    };
    let mut unbeaten: Vec<(Value, Value)> = Vec::new();
    'items: for item in list.iter(&call.budget) {
        let item = item?;
        let key = key_of(&item)?;
        for index in (0..unbeaten.len()).rev() {
            match order(&key, &unbeaten[index].0)? {
                Some(order) if order == wanted => drop(unbeaten.remove(index)),
                Some(_) => continue 'items,
                None => {}
            }
        }
        unbeaten.push((key, item));
    }
    match &unbeaten[..] {
        [] => bail!("there is nothing to choose from"; "the list is empty"),
        [(_, only)] => Ok(only.clone()),
        [(first, item), (second, _), ..] => call.order(first, second).map(|_| item.clone()),
    }
}
