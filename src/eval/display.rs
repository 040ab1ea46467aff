//! Values as text.

use cgt_base::budget::{Limit, with_stack};
use cgt_base::error::Result;
use cgt_base::text::{count, shorten};
use cgt_engine::num::Int;
use cgt_engine::short::Game;
use cgt_engine::surreal::Series;
use cgt_render::notation::{Format, Printer, is_quick_to_print, quoted};

use super::{Interpreter, List, Long, LongValue, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// The whole value, or an error.
    Whole,
    /// A very long game becomes a summary.
    Display,
    /// Short enough for a message. It starts no long computation.
    Brief,
    /// Games by their forms.
    AsWritten,
}

const LONGEST_BRIEF: usize = 200;

/// A longer range prints as its two ends.
pub(super) const LONGEST_RANGE_LISTED: usize = 1000;

impl Interpreter {
    pub fn show(&self, value: &Value, printer: Printer, detail: Detail) -> Result<String> {
        let mut text = String::new();
        self.write(value, printer, detail, &mut text)?;
        Ok(text)
    }

    /// As `show`, but a string is its own text.
    pub fn show_bare(&self, value: &Value, printer: Printer, detail: Detail) -> Result<String> {
        if let Value::Text(text) = value { Ok((**text).clone()) } else { self.show(value, printer, detail) }
    }

    pub fn brief(&self, value: &Value) -> String {
        self.show(value, self.printer().without_latex(), Detail::Brief)
            .map_or("…".to_owned(), |text| shorten(&text, LONGEST_BRIEF))
    }

    /// As `text::count`, for an amount of any size.
    pub fn count(&self, amount: &Int, noun: &str) -> String {
        match amount.small() {
            Some(_) => count(amount.size(), noun),
            None => format!("{} {noun}s", self.brief(&amount.clone().into())),
        }
    }

    /// Any number or game as lines of `let`, the last of which binds `G`.
    pub fn definitions(&self, value: &Value) -> Result<String> {
        let printer = self.printer().without_latex();
        if !value.is_long() {
            return printer.definitions(self.to_game(value)?);
        }
        match self.to_long(value)? {
            LongValue::Sum { number, rest } if rest != Game::ZERO => printer.definitions_plus(&number, rest),
            _ => Ok(format!("let G = {}", self.show(value, printer, Detail::Whole)?)),
        }
    }

    fn write(&self, value: &Value, printer: Printer, detail: Detail, out: &mut String) -> Result<()> {
        let is_latex = printer.style.format == Format::Latex;
        let word = |word: &str| printer.prose(word);
        *out += &match value {
            Value::List(list) => return with_stack(|| self.write_list(list, printer, detail, out)),
            Value::Nothing => word("nothing"),
            Value::Bool(truth) => word(&truth.to_string()),
            Value::Int(whole) => whole.to_string(),
            Value::Number(number) => match number.numerator().bits() + number.denominator().bits() {
                bits if detail == Detail::Brief && bits > 100 * LONGEST_BRIEF => {
                    format!("(about {} digits)", bits * 3 / 10)
                }
                _ => printer.number(number)?,
            },
            Value::Game(form) => match detail {
                Detail::Whole => printer.game(self.value(form)?)?,
                Detail::Display => printer.game_for_display(self.value(form)?)?,
                Detail::Brief => form
                    .known_value()
                    .map_or_else(|| printer.describe_in_brief(form), |game| printer.game_in_brief(game))?,
                Detail::AsWritten => printer.describe(form)?,
            },
            Value::Long(long) => self.show_long(long, printer, detail)?,
            Value::Text(text) if detail == Detail::Brief => {
                quoted(&text[..text.floor_char_boundary(8 * LONGEST_BRIEF)])
            }
            Value::Text(text) if is_latex => word(text),
            Value::Text(text) => quoted(text),
            Value::Player(player) => word(&player.to_string()),
            Value::Outcome(outcome) if is_latex => format!("\\mathcal{{{}}}", outcome.letter()),
            Value::Outcome(outcome) => outcome.letter().to_owned(),
            Value::Function(closure) => word(&self.signature(closure)),
            Value::Builtin(builtin) => word(&format!("fn {}", builtin.signature)),
            Value::Object(object) if detail == Detail::Brief && !object.is_data() => format!("({})", object.kind()),
            Value::Object(object) => object.text(self, printer)?,
        };
        Limit::Items.check(out.len())
    }

    fn show_long(&self, long: &Long, printer: Printer, detail: Detail) -> Result<String> {
        if let Some(form) = long.written.as_ref().filter(|_| detail == Detail::AsWritten) {
            return printer.describe(form);
        }
        if let Some(game) = self.as_short(&long.value)? {
            return self.show(&game.into(), printer, detail);
        }
        let is_too_long = |series: &Series| detail == Detail::Brief && !is_quick_to_print(series);
        match &long.value {
            LongValue::Nimber(heap) if is_too_long(heap) => Ok("(a very long nimber)".to_owned()),
            LongValue::Nimber(heap) => printer.infinite_nimber(heap),
            LongValue::Sum { number, .. }
                if is_too_long(number.numerator()) || number.denominator().is_some_and(is_too_long) =>
            {
                Ok("(a very long normal form)".to_owned())
            }
            LongValue::Sum { number, rest: Game::ZERO } => printer.surreal(number),
            LongValue::Sum { number, rest } => {
                printer.surreal_plus(number, &self.show(&(*rest).into(), printer, detail)?)
            }
        }
    }

    fn write_list(&self, list: &List, printer: Printer, detail: Detail, out: &mut String) -> Result<()> {
        if let Some((first, last)) = list.as_range().filter(|_| list.length().size() > LONGEST_RANGE_LISTED) {
            // Inside a list, a range needs parentheses to be read back as one item.
            let [open, close] = if out.is_empty() { ["", ""] } else { ["(", ")"] };
            *out += &format!("{open}{}..{}{close}", printer.integer(&first)?, printer.integer(&last)?);
            return Ok(());
        }
        if detail != Detail::Brief {
            Limit::Items.check(list.length().size().saturating_mul(3))?;
        }
        out.push('[');
        for (index, item) in list.iter(&self.budget).enumerate() {
            if detail == Detail::Brief && out.chars().count() > LONGEST_BRIEF {
                break;
            }
            *out += if index > 0 { ", " } else { "" };
            self.write(&item?, printer, detail, out)?;
        }
        out.push(']');
        Ok(())
    }
}
