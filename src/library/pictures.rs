//! Builtins that give pictures.

use crate::error::{Result, error};
use crate::eval::{Builtin, Call, Interpreter, Object, Value, builtin};
use crate::notation::{Format, MOST_NODES_SHOWN, Printer};
use crate::num::Rational;
use crate::picture::{self, Scene, Terminal};
use crate::text::count;

pub const BUILTINS: &[Builtin] = &[
    builtin("thermograph(G)", "The walls and the mast of G, with larger values to the left.", &[], |call| {
        picture::thermograph(call.printer(), call.game_at(0)?).map(Value::from)
    }),
    builtin("plot(xs)", "The numbers of a list above their indices. A nimber counts as its nim value.", &[], plot),
];

pub struct Picture(pub Scene);

impl From<Scene> for Value {
    fn from(scene: Scene) -> Value {
        Value::object(Picture(scene))
    }
}

impl Object for Picture {
    fn kind(&self) -> &'static str {
        "picture"
    }

    fn text(&self, _: &Interpreter, printer: Printer) -> Result<String> {
        Ok(match printer.style.format {
            Format::Latex => self.0.tikz().trim_end().to_owned(),
            format => self.0.text(Terminal { is_ascii: format == Format::Ascii, has_colour: false }),
        })
    }

    fn in_colour(&self, printer: Printer) -> Option<String> {
        let format = Some(printer.style.format).filter(|&format| format != Format::Latex)?;
        Some(self.0.text(Terminal { is_ascii: format == Format::Ascii, has_colour: true }))
    }
}

fn plot(call: &Call) -> Result<Value> {
    let list = call.list_at(0)?;
    let height = |item: Result<Value>| -> Result<Rational> {
        let item = item?;
        if let Some(number) = call.as_rational(&item)? {
            return Ok(number);
        }
        let nimber = if item.is_numeric() { call.as_nimber(call.to_game(&item)?) } else { None };
        nimber.map(|heap| heap.clone().into()).ok_or_else(
            || error!("cannot plot {}", call.brief(&item); "plot numbers or nimbers, such as `map(xs, mean)`"),
        )
    };
    let numbers: Vec<Rational> =
        call.arg(0, |_| list.iter(&call.budget).take(MOST_NODES_SHOWN).map(height).collect())?;
    if numbers.is_empty() {
        return Err(call.wrong(0, "a list with at least one number"));
    }
    let mut scene = picture::plot(call.printer(), &numbers)?;
    if list.length().size() > numbers.len() {
        scene.notes.push(format!("Left out: {}.", count(list.length().size() - numbers.len(), "more point")));
    }
    Ok(scene.into())
}
