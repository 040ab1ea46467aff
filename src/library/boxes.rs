//! Builtins for the two relatives of Hackenbush: boxes, and the childish game.

use cgt_base::error::{Result, error};
use cgt_engine::form::{Form, Position};
use cgt_engine::rules::boxes::{Boxes, Entry, Pile, TOWER, colour_named};
use cgt_engine::rules::hackenbush::{Childish, stalk};

use crate::eval::{Builtin, Call, Value, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "tower(colours)",
        "A tower of boxes from the ground up: `B` is black and Left's, `W` white and Right's, `G` grey and either's.",
        &[("tower(\"BWW\")", "1/4"), ("tower(\"grey^3\")", "*3")],
        |call| {
            let colours = call.parse_at(0, |text| stalk::read(text, &TOWER, &call.budget))?;
            Ok(position(call, Boxes::new(Pile::tower(&colours, &call.budget)?)))
        },
    ),
    builtin(
        "boxes(list)",
        "Boxes from a list: each is a colour and the indices of the boxes beneath it, with none for the ground.",
        &[("boxes([[\"white\", []], [\"black\", [0]]])", "-1/2")],
        boxes,
    ),
    builtin(
        "childish(H)",
        "H as Childish Hackenbush, where no move may make another edge fall.",
        &[("childish(hackenbush < ground -blue- a -blue-; a -RB- >)", "2")],
        |call| Ok(position(call, Childish::new(&*super::hackenbush::graph_at(call, 0)?))),
    ),
];

fn position(call: &Call, position: impl Position) -> Value {
    Form::of(position).written_at(call.span).into()
}

fn boxes(call: &Call) -> Result<Value> {
    let (box_count, mut indices) = (call.list_at(0)?.length().size(), 0..);
    let entries = call.each_at(0, |item| {
        let index = indices.next().unwrap_or_default();
        entry(call, item, index, box_count).map_err(|error| error.prefixed(&format!("box {index}")))
    })?;
    let pile = Pile::of(&entries, &call.budget, |error, _| error.at(call.span_of(0)))?;
    Ok(position(call, Boxes::new(pile)))
}

/// A box of a list is named by its index.
fn entry(call: &Call, item: &Value, index: usize, box_count: usize) -> Result<Entry> {
    let misshapen = || call.expected("a colour and the boxes beneath, such as `[\"black\", [0, 1]]`", item);
    let fields = call.to_list(item).map_err(|_| misshapen())?.items(&call.budget)?;
    let [Value::Text(colour), Value::List(beneath)] = &fields[..] else { return Err(misshapen()) };
    let support = |lower: Result<Value>| match lower? {
        Value::Text(text) if text.eq_ignore_ascii_case("ground") => Ok("ground".to_owned()),
        lower => match call.to_natural(&lower)?.size() {
            lower if lower < box_count => Ok(lower.to_string()),
            _ => Err(error!("there is no box {}", call.brief(&lower); "the boxes count from 0 to {}", box_count - 1)),
        },
    };
    let supports = beneath.iter(&call.budget).map(support).collect::<Result<_>>()?;
    Ok(Entry { colour: colour_named(colour)?, name: Some(index.to_string().into()), supports })
}
