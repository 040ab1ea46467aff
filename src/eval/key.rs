//! Values as keys of a hash table. A key is flat, so hashing and dropping one never recurse.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Interpreter, Value};
use crate::budget::{Limit, with_stack};
use crate::error::Result;
use crate::form::Shape;
use crate::num::Rational;
use crate::player::{Outcome, Player};
use crate::short::Game;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Key(SmallVec<[Atom; 2]>);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Atom {
    Int(i64),
    Number(Rc<Rational>),
    Bool(bool),
    Game(Game),
    Shape(Shape),
    Text(Rc<String>),
    /// The items follow.
    List(usize),
    Player(Player),
    Outcome(Outcome),
    Function(u64),
    /// Any other value, by its kind and its text.
    Printed(Rc<String>),
}

impl Interpreter {
    /// Equal for values that are `==`.
    pub fn key_by_value(&self, value: &Value) -> Result<Key> {
        let mut key = Key::default();
        self.extend_key(&mut key, value, false)?;
        Ok(key)
    }

    /// Tells games apart by form.
    #[inline]
    pub(super) fn key_by_form(&self, values: &[Value]) -> Result<Key> {
        let mut key = Key::default();
        for value in values {
            match value {
                Value::Int(whole) => key.0.push(Atom::Int(*whole)),
                _ => self.extend_key(&mut key, value, true)?,
            }
        }
        Ok(key)
    }

    fn extend_key(&self, key: &mut Key, value: &Value, by_form: bool) -> Result<()> {
        key.0.push(match value {
            Value::Int(whole) => Atom::Int(*whole),
            Value::Number(number) => Atom::Number(number.clone()),
            Value::Bool(truth) => Atom::Bool(*truth),
            Value::Game(form) if by_form => Atom::Shape(self.shape(form)?),
            Value::Game(form) => match self.as_number(self.value(form)?) {
                Some(number) => return self.extend_key(key, &number.into(), by_form),
                None => Atom::Game(self.value(form)?),
            },
            Value::Text(text) => Atom::Text(text.clone()),
            Value::List(list) => Atom::List(list.length().size()),
            Value::Player(player) => Atom::Player(*player),
            Value::Outcome(outcome) => Atom::Outcome(*outcome),
            Value::Function(closure) => Atom::Function(closure.serial()),
            _ => Atom::Printed(Rc::new(
                value.kind().to_owned() + &self.show(value, self.printer(), super::Detail::Whole)?,
            )),
        });
        let Value::List(list) = value else { return Ok(()) };
        Limit::Items.check(key.0.len().saturating_add(list.length().size()))?;
        with_stack(|| list.iter(&self.budget).try_for_each(|item| self.extend_key(key, &item?, by_form)))
    }
}
