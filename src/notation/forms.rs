//! A form as source text.

use super::Printer;
use crate::budget::Limit;
use crate::error::Result;
use crate::form::{Form, Kind};
use crate::player::Player;

/// How tightly a text holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    OrdinalSum,
    Product,
    Atom,
}

struct Writer<'a> {
    printer: Printer<'a>,
    text: String,
    limit: usize,
}

impl Printer<'_> {
    pub fn describe(self, form: &Form) -> Result<String> {
        self.describe_within(form, Limit::Items.bound())?.ok_or_else(|| Limit::Items.exceeded())
    }

    /// For the middle of a sentence: cut short with `…` if it is long.
    pub fn describe_in_brief(self, form: &Form) -> Result<String> {
        const LONGEST: usize = 300;
        let mut writer = Writer { printer: self.without_latex(), text: String::new(), limit: LONGEST * 3 };
        writer.write(form, Binding::Sum)?;
        Ok(crate::text::shorten(&writer.text, LONGEST))
    }

    pub fn describe_within(self, form: &Form, limit: usize) -> Result<Option<String>> {
        let mut writer = Writer { printer: self.without_latex(), text: String::new(), limit };
        writer.write(form, Binding::Sum)?;
        Ok((writer.text.len() <= limit).then_some(writer.text))
    }

    /// The options as written, one level deep.
    pub fn one_level(self, form: &Form) -> Result<String> {
        let options = Player::try_both(|player| self.forms.moves(form, player))?;
        self.describe(&Form::with_options(options, None)?)
    }
}

impl Writer<'_> {
    fn write(&mut self, form: &Form, needed: Binding) -> Result<()> {
        if self.text.len() > self.limit {
            return Ok(());
        }
        let forms = self.printer.forms;
        let Some(kind) = form.kind() else { return self.value(form, needed) };
        let binding = match kind {
            Kind::Sum(_) => Binding::Sum,
            Kind::OrdinalSum(_) => Binding::OrdinalSum,
            Kind::Copies(..) | Kind::Product(_) | Kind::Negative(_) => Binding::Product,
            Kind::Options(_) | Kind::Position(_) | Kind::Rule(_) => Binding::Atom,
        };
        self.text += if binding < needed { "(" } else { "" };
        forms.descend(|| self.inside(kind))?;
        self.text += if binding < needed { ")" } else { "" };
        Ok(())
    }

    fn value(&mut self, form: &Form, needed: Binding) -> Result<()> {
        let Some(text) = self.printer.game_within(self.printer.forms.value(form)?, self.limit)? else {
            self.text += &self.printer.game_in_brief(self.printer.forms.value(form)?)?;
            self.limit = 0;
            return Ok(());
        };
        let is_bare = text.bytes().all(|byte| byte.is_ascii_digit()) || text.starts_with(['{', '<']);
        let is_compound =
            (text.contains('+') && !is_bare) || (needed > Binding::OrdinalSum && !is_bare && text.chars().count() > 1);
        // Only `canonical` keeps the form of `1 + tiny(2)`, which would be read as a sum.
        self.text += &match (is_compound, text.contains(" + ") && !is_bare) {
            (_, true) => format!("canonical({text})"),
            (true, _) if needed > Binding::Sum => format!("({text})"),
            _ => text,
        };
        Ok(())
    }

    fn inside(&mut self, kind: &Kind) -> Result<()> {
        match kind {
            Kind::Options(sides) => {
                let [open, bar, close] = self.printer.brackets();
                self.text += open;
                self.joined(&sides[0], ", ", Binding::Sum)?;
                self.text += bar;
                self.joined(&sides[1], ", ", Binding::Sum)?;
                self.text += close;
            }
            Kind::Sum(terms) => self.sum(terms)?,
            Kind::Negative(inner) => {
                self.text += "-";
                self.write(inner, Binding::Atom)?;
            }
            Kind::Copies(count, copy) => {
                self.text += &format!("{} * ", self.printer.integer(count)?);
                self.write(copy, Binding::Atom)?;
            }
            Kind::OrdinalSum(pair) => self.joined(pair, " : ", Binding::OrdinalSum)?,
            Kind::Product(pair) => self.joined(pair, " * ", Binding::Atom)?,
            Kind::Position(position) => self.text += &position.describe(),
            Kind::Rule(call) => self.text += &call.body.describe()?,
        }
        Ok(())
    }

    fn sum(&mut self, terms: &[Form]) -> Result<()> {
        for (index, term) in terms.iter().enumerate() {
            match term.kind() {
                Some(Kind::Negative(inner)) if index > 0 => {
                    self.text += " - ";
                    self.write(inner, Binding::OrdinalSum)?;
                }
                None if index > 0
                    && let Some(size) = self.size_of_negative_number(term)? =>
                {
                    self.text += " - ";
                    self.write(&size, Binding::Sum)?;
                }
                _ => {
                    self.text += if index > 0 { " + " } else { "" };
                    self.write(term, Binding::Sum)?;
                }
            }
        }
        Ok(())
    }

    fn size_of_negative_number(&self, term: &Form) -> Result<Option<Form>> {
        let forms = self.printer.forms;
        let is_negative = forms.as_number(forms.value(term)?).is_some_and(|number| number.signum() < 0);
        is_negative.then(|| forms.negative(term)).transpose()
    }

    fn joined(&mut self, forms: &[Form], separator: &str, needed: Binding) -> Result<()> {
        for (index, form) in forms.iter().enumerate() {
            self.text += if index > 0 { separator } else { "" };
            self.write(form, needed)?;
        }
        Ok(())
    }
}
