//! Values as keys of a hash table. A key is flat, so hashing and dropping one never recurse deeply.

use std::rc::Rc;

use cgt_base::budget::{Limit, with_stack};
use cgt_base::error::{Result, bail};
use cgt_base::player::{Outcome, Player};
use cgt_engine::form::Spelling;
use cgt_engine::num::{Int, Rational};
use cgt_engine::short::Game;
use cgt_engine::surreal::{Series, Surreal, Term};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::display::LONGEST_RANGE_LISTED;
use super::{Cut, Interpreter, Long, LongValue, Value};

/// The first spelling met of each quotient that has been part of a key, under its leading term.
pub type SurrealTable = FxHashMap<Option<Term>, Vec<Surreal>>;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Key(SmallVec<[Atom; 2]>);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Atom {
    Int(i64),
    Number(Rc<Rational>),
    Bool(bool),
    Game(Game),
    /// A game as it was written. The value of a long game follows.
    Form(Spelling),
    /// A series, or the numerator of a quotient whose denominator follows. A game comes last.
    Series(Series),
    Nimber(Series),
    Text(Rc<String>),
    /// The items follow.
    List(usize),
    /// One that prints as its two ends.
    Range(Box<(Int, Int)>),
    Player(Player),
    Outcome(Outcome),
    Function(u64),
    /// Of the function before it.
    Cut,
    /// An object whose text leaves something out. Whoever keeps the key keeps the object.
    Address(usize),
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

    /// Equal only for values that no builtin can tell apart.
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

    fn extend_key_by_long(&self, key: &mut Key, long: &Long, by_form: bool) -> Result<()> {
        if let Some(form) = long.written.as_ref().filter(|_| by_form) {
            key.0.push(Atom::Form(self.spelling(form)?));
        }
        match (self.long(long.value.clone(), None)?, &long.value) {
            (Value::Long(_), LongValue::Nimber(heap)) => key.0.push(Atom::Nimber(heap.clone())),
            (Value::Long(_), LongValue::Sum { number, rest }) => {
                let number = if by_form { number.clone() } else { self.first_spelling(number)? };
                key.0.push(Atom::Series(number.numerator().clone()));
                key.0.extend(number.denominator().cloned().map(Atom::Series));
                key.0.push(Atom::Game(*rest));
            }
            (plain, _) => self.extend_key(key, &plain, by_form)?,
        }
        Ok(())
    }

    /// Equal quotients may differ by a common factor, so the first one met stands for them all.
    fn first_spelling(&self, number: &Surreal) -> Result<Surreal> {
        if number.as_series().is_some() {
            return Ok(number.clone());
        }
        let mut table = self.surreals_keyed.borrow_mut();
        let met = table.entry(number.leading_term(&self.budget)?).or_default();
        for earlier in met.iter() {
            if earlier.compare(number, &self.budget)?.is_eq() {
                return Ok(earlier.clone());
            }
        }
        met.push(number.clone());
        Ok(number.clone())
    }

    fn extend_key(&self, key: &mut Key, value: &Value, by_form: bool) -> Result<()> {
        key.0.push(match value {
            Value::Int(whole) => Atom::Int(*whole),
            Value::Number(number) => Atom::Number(number.clone()),
            Value::Bool(truth) => Atom::Bool(*truth),
            Value::Game(form) if by_form => Atom::Form(self.spelling(form)?),
            Value::Game(form) => match self.as_number(self.value(form)?) {
                Some(number) => return self.extend_key(key, &number.into(), by_form),
                None => Atom::Game(self.value(form)?),
            },
            Value::Long(long) => return self.extend_key_by_long(key, long, by_form),
            Value::Text(text) => Atom::Text(text.clone()),
            Value::List(list)
                if by_form && list.length().size() > LONGEST_RANGE_LISTED && let Some(ends) = list.as_range() =>
            {
                key.0.push(Atom::Range(Box::new(ends)));
                return Ok(());
            }
            Value::List(list) => Atom::List(list.length().size()),
            Value::Player(player) => Atom::Player(*player),
            Value::Outcome(outcome) => Atom::Outcome(*outcome),
            Value::Function(closure) => Atom::Function(closure.serial()),
            _ if let Some(cut) = value.as_object::<Cut>() => {
                if !by_form {
                    bail!("cuts cannot be grouped, since no number of tests shows that two are equal"; "group them by `decimal(x, 10)`");
                }
                return self.extend_key(key, &cut.test, by_form).map(|()| key.0.push(Atom::Cut));
            }
            Value::Object(object) if by_form && !object.is_data() => {
                self.note_effect();
                Atom::Address(Rc::as_ptr(object).addr())
            }
            _ => Atom::Printed(Rc::new(
                value.kind().to_owned() + &self.show(value, self.printer(), super::Detail::Whole)?,
            )),
        });
        let Value::List(list) = value else { return Ok(()) };
        Limit::Items.check(key.0.len().saturating_add(list.length().size()))?;
        with_stack(|| list.iter(&self.budget).try_for_each(|item| self.extend_key(key, &item?, by_form)))
    }
}
