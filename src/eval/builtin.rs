//! The record that declares a builtin, and the view of its arguments that it gets.

use std::ops::Deref;
use std::rc::Rc;

use cgt_base::error::{At, Cause, Error, Result, error};
use cgt_base::player::Player;
use cgt_base::source::Span;
use cgt_base::text::count;
use cgt_engine::form::Form;
use cgt_engine::num::{Int, Rational};
use cgt_engine::short::Game;
use cgt_engine::surreal::Surreal;

use super::code::Code;
use super::{Interpreter, List, Value};

pub struct Topic {
    pub title: &'static str,
    pub builtins: &'static [Builtin],
}

/// Help, completion, suggestions, the reference page and its tests all read this one record.
pub struct Builtin {
    pub name: &'static str,
    /// `f(a, b?)` may omit `b`, `f(a, …)` takes any number of arguments, and a bare name is a constant.
    pub signature: &'static str,
    pub summary: &'static str,
    /// Source text, and what it prints.
    pub examples: &'static [(&'static str, &'static str)],
    pub(super) sums: Sums,
    arity: (usize, usize),
    run: fn(&Call) -> Result<Value>,
}

/// What becomes of a sum of plain numbers that is written as an argument.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sums {
    #[default]
    Added,
    Kept,
    /// Added, with a warning.
    Doubted,
}

pub const fn builtin(
    signature: &'static str,
    summary: &'static str,
    examples: &'static [(&'static str, &'static str)],
    run: fn(&Call) -> Result<Value>,
) -> Builtin {
    let bytes = signature.as_bytes();
    let (mut at, mut name_length, mut most, mut optional, mut is_open) = (0, bytes.len(), 0, 0, false);
    while at < bytes.len() {
        match bytes[at] {
            b'(' => (name_length, most) = (at, 1),
            b',' => most += 1,
            b'?' => optional += 1,
            0x80.. if at > name_length => is_open = true,
            _ => {}
        }
        at += 1;
    }
    let arity = if is_open { (0, usize::MAX) } else { (most - optional, most) };
    Builtin { name: signature.split_at(name_length).0, signature, summary, examples, sums: Sums::Added, arity, run }
}

impl Builtin {
    /// For a builtin that plays its argument out, so that a sum of numbers there stays a sum.
    pub const fn keeping_sums(self) -> Builtin {
        Builtin { sums: Sums::Kept, ..self }
    }

    /// For a builtin whose result would differ if a sum of numbers stayed a sum.
    pub const fn doubting_sums(self) -> Builtin {
        Builtin { sums: Sums::Doubted, ..self }
    }

    pub fn is_constant(&self) -> bool {
        self.name == self.signature
    }

    fn usage(&self) -> String {
        let example = self.examples.first().map(|(source, _)| format!(", as in `{source}`"));
        format!("it is `{}`{}", self.signature, example.unwrap_or_default())
    }
}

impl Interpreter {
    #[inline(never)]
    pub(super) fn call_builtin(
        &self,
        builtin: &'static Builtin,
        args: &[Value],
        codes: &[Code],
        span: Span,
    ) -> Result<Value> {
        let (least, most) = builtin.arity;
        if !(least..=most).contains(&args.len()) {
            let range = if least == most { String::new() } else { format!("{least} to ") };
            return Err(
                error!("`{}` takes {range}{}, but was given {}", builtin.name, count(most, "argument"), args.len();
                "{}", builtin.usage())
                .at(span),
            );
        }
        (builtin.run)(&Call { interpreter: self, args, codes, span }).map_err(|error| {
            let is_own = error.cause == Cause::Input && error.calls.is_empty();
            if is_own { error.or_hint(builtin.usage()) } else { error }.at(span)
        })
    }
}

pub struct Call<'a> {
    interpreter: &'a Interpreter,
    pub args: &'a [Value],
    /// Empty when another builtin made the call.
    codes: &'a [Code],
    pub span: Span,
}

impl Deref for Call<'_> {
    type Target = Interpreter;

    fn deref(&self) -> &Interpreter {
        self.interpreter
    }
}

impl<'a> Call<'a> {
    pub fn span_of(&self, index: usize) -> Span {
        self.codes.get(index).map_or(self.span, |code| code.span)
    }

    /// Converts an argument. An error points at it.
    pub fn arg<T>(&self, index: usize, convert: impl FnOnce(&'a Value) -> Result<T>) -> Result<T> {
        convert(&self.args[index]).at(self.span_of(index))
    }

    /// Reads an argument, or gives the default if it was left out.
    pub fn optional<T>(&self, index: usize, default: T, read: impl FnOnce(&Self, usize) -> Result<T>) -> Result<T> {
        if index < self.args.len() { read(self, index) } else { Ok(default) }
    }

    pub fn wrong(&self, index: usize, wanted: &str) -> Error {
        self.expected(wanted, &self.args[index]).at(self.span_of(index))
    }

    pub fn game_at(&self, index: usize) -> Result<Game> {
        self.arg(index, |value| self.to_game(value))
    }

    pub fn form_at(&self, index: usize) -> Result<Form> {
        self.arg(index, |value| self.to_form(value))
    }

    pub fn rational_at(&self, index: usize) -> Result<Rational> {
        self.arg(index, |value| self.to_rational(value))
    }

    pub fn surreal_at(&self, index: usize) -> Result<Surreal> {
        self.arg(index, |value| self.to_surreal(value))
    }

    pub fn int_at(&self, index: usize) -> Result<Int> {
        self.arg(index, |value| self.to_int(value))
    }

    pub fn natural_at(&self, index: usize) -> Result<Int> {
        self.arg(index, |value| self.to_natural(value))
    }

    /// A count that stops at the largest `usize`, for the caller to check against a limit.
    pub fn count_at(&self, index: usize) -> Result<usize> {
        Ok(self.natural_at(index)?.size())
    }

    pub fn text_at(&self, index: usize) -> Result<&'a str> {
        self.arg(index, |value| self.to_text(value))
    }

    /// A list, or the characters of a string.
    pub fn list_at(&self, index: usize) -> Result<Rc<List>> {
        self.arg(index, |value| self.to_items(value))
    }

    /// Converts each item of a list.
    pub fn each_at<T>(&self, index: usize, mut convert: impl FnMut(&Value) -> Result<T>) -> Result<Vec<T>> {
        self.arg(index, |value| {
            let list = self.to_items(value)?;
            cgt_base::budget::Limit::Items.check(list.length().size())?;
            list.iter(&self.budget).map(|item| convert(&item?)).collect()
        })
    }

    pub fn player_at(&self, index: usize) -> Result<Player> {
        if let Value::Player(player) = self.args[index] {
            Ok(player)
        } else {
            Err(self.wrong(index, "`Left` or `Right`"))
        }
    }

    /// Parses a string. An error that names bytes of it points at them.
    pub fn parse_at<T>(&self, index: usize, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let text = self.text_at(index)?;
        parse(text).map_err(|error| self.point_into(error, text, self.span_of(index)))
    }

    /// Calls the function that is the given argument.
    pub fn invoke(&self, index: usize, arguments: impl IntoIterator<Item = Value>) -> Result<Value> {
        self.apply(&self.args[index], arguments, self.span_of(index))
    }

    /// Prints lines, and gives nothing.
    pub fn print(&self, text: String) -> Result<Value> {
        self.emit(crate::events::Event::Text(text)).map(|()| Value::Nothing)
    }
}
