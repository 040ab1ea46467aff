//! Comparing two values.

use std::cmp::Ordering;

use cgt_base::budget::with_stack;
use cgt_base::error::{Error, Result, bail, error};
use cgt_base::player::{Outcome, Player};

use super::{Interpreter, List, Value, small_int};
use crate::syntax::ast::Relation;

/// Whether the relation holds when the difference of its sides has this outcome. `None` if that does not settle it.
pub fn holds_for(relation: Relation, difference: Outcome) -> Option<bool> {
    let [left_wins, right_wins] = Player::BOTH.map(|player| difference.wins_moving_first(player));
    Some(match relation {
        Relation::Equal => !left_wins && !right_wins,
        Relation::NotEqual => left_wins || right_wins,
        Relation::Less => !left_wins && right_wins,
        Relation::LessOrEqual => !left_wins,
        Relation::Greater => left_wins && !right_wins,
        Relation::GreaterOrEqual => !right_wins,
        Relation::Confused => left_wins && right_wins,
        Relation::GreaterOrConfused => left_wins,
        Relation::LessOrConfused => right_wins,
        Relation::SameOutcome | Relation::SameForm | Relation::In | Relation::NotIn => return None,
    })
}

impl Interpreter {
    #[inline(always)]
    pub(super) fn relate(&self, relation: Relation, left: &Value, right: &Value) -> Result<bool> {
        if let (Value::Int(a), Value::Int(b)) = (left, right)
            && let Some(holds) = small_int::compare(relation, *a, *b)
        {
            return Ok(holds);
        }
        self.relate_any(relation, left, right)
    }

    #[inline(never)]
    fn relate_any(&self, relation: Relation, left: &Value, right: &Value) -> Result<bool> {
        match (relation, left, right) {
            (Relation::Equal, ..) => self.equal(left, right),
            (Relation::NotEqual, ..) => self.equal(left, right).map(|equal| !equal),
            (Relation::In, ..) => self.contains(right, left),
            (Relation::NotIn, ..) => self.contains(right, left).map(|found| !found),
            (Relation::SameOutcome, ..) => Ok(self.outcome_of(left)? == self.outcome_of(right)?),
            (Relation::SameForm, ..) => self.same_form(&self.to_form(left)?, &self.to_form(right)?),
            (Relation::LessOrEqual, Value::Game(g), Value::Game(h))
            | (Relation::GreaterOrEqual, Value::Game(h), Value::Game(g)) => {
                self.at_most(self.value(g)?, self.value(h)?)
            }
            (Relation::Confused, Value::Bool(_), _) | (Relation::Confused, _, Value::Bool(_)) => {
                bail!("`||` compares two games: it means \"confused with\""; "for either of two claims, write `or`")
            }
            _ => Ok(holds_for(relation, self.difference(left, right)?) == Some(true)),
        }
    }

    /// The outcome of left - right, which is how they compare.
    pub fn difference(&self, left: &Value, right: &Value) -> Result<Outcome> {
        match (left, right) {
            (Value::Text(a), Value::Text(b)) => return Ok(Outcome::from_order(a.cmp(b))),
            _ if left.is_numeric() && right.is_numeric() => {}
            _ if let Some(order) = self.compare_cuts(left, right)? => return Ok(Outcome::from_order(order)),
            _ if left.kind() == right.kind() => {
                bail!("{}s have no order", left.kind(); "compare them with `==` or `!=`")
            }
            _ => return Err(self.incomparable(left, right)),
        }
        match (self.as_rational(left)?, self.as_rational(right)?) {
            (Some(a), Some(b)) => Ok(Outcome::from_order(a.compare(&b, &self.budget)?)),
            _ if left.is_long() || right.is_long() => self.long_difference(left, right),
            _ => self.compare(self.to_game(left)?, self.to_game(right)?),
        }
    }

    pub fn outcome_of(&self, value: &Value) -> Result<Outcome> {
        match value.as_plain() {
            Some(number) => Ok(Outcome::from_order(number.signum().cmp(&0))),
            None if let Value::Long(long) = value => self.long_outcome(&long.value),
            None if let Some(order) = self.compare_cuts(value, &Value::Int(0))? => Ok(Outcome::from_order(order)),
            None => self.outcome_of_form(&self.to_form(value)?),
        }
    }

    pub fn equal(&self, left: &Value, right: &Value) -> Result<bool> {
        Ok(match (left, right) {
            (Value::Game(a), Value::Game(b)) => self.value(a)? == self.value(b)?,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::Player(a), Value::Player(b)) => a == b,
            (Value::Outcome(a), Value::Outcome(b)) => a == b,
            (Value::List(a), Value::List(b)) => {
                a.length() == b.length() && with_stack(|| self.first_difference(a, b))?.is_none()
            }
            (Value::Object(a), Value::Object(b)) if a.is_data() && a.kind() == b.kind() => {
                self.key_by_value(left)? == self.key_by_value(right)?
            }
            (Value::Long(_), other) | (other, Value::Long(_)) if other.is_numeric() => {
                self.long_difference(left, right)? == Outcome::Previous
            }
            _ if left.is_numeric() && right.is_numeric() => self.as_rational(left)? == self.as_rational(right)?,
            _ if let Some(order) = self.compare_cuts(left, right)? => order.is_eq(),
            _ if left.kind() == right.kind() => {
                bail!("{}s cannot be compared", left.kind(); "compare what they give or hold")
            }
            _ => return Err(self.incomparable(left, right)),
        })
    }

    /// The index at which two lists of one length first differ, and their items there.
    pub(super) fn first_difference(&self, a: &List, b: &List) -> Result<Option<(usize, [Value; 2])>> {
        if a.as_range().is_some_and(|ends| Some(ends) == b.as_range()) {
            return Ok(None);
        }
        for (index, (a, b)) in a.iter(&self.budget).zip(b.iter(&self.budget)).enumerate() {
            let (a, b) = (a?, b?);
            if !self.equal(&a, &b)? {
                return Ok(Some((index, [a, b])));
            }
        }
        Ok(None)
    }

    fn contains(&self, whole: &Value, wanted: &Value) -> Result<bool> {
        if let (Value::Text(text), Value::Text(part)) = (whole, wanted) {
            return Ok(text.contains(&**part));
        }
        let list = self.to_list(whole)?;
        if let Some((first, last)) = list.as_range().filter(|_| wanted.is_numeric()) {
            let whole_number = self.as_rational(wanted)?.and_then(|number| number.to_int());
            return Ok(whole_number.is_some_and(|number| (first..=last).contains(&number)));
        }
        for item in list.iter(&self.budget) {
            if self.equal(wanted, &item?)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The order for sorting, in which lists go by their items and confused games are an error.
    pub fn order(&self, left: &Value, right: &Value) -> Result<Ordering> {
        match (left, right) {
            (Value::Int(a), Value::Int(b)) => Ok(a.cmp(b)),
            (Value::Bool(a), Value::Bool(b)) => Ok(a.cmp(b)),
            (Value::List(a), Value::List(b)) => {
                for (a, b) in a.iter(&self.budget).zip(b.iter(&self.budget)) {
                    match with_stack(|| self.order(&a?, &b?))? {
                        Ordering::Equal => {}
                        order => return Ok(order),
                    }
                }
                Ok(a.length().cmp(&b.length()))
            }
            _ => match self.difference(left, right)? {
                Outcome::Left => Ok(Ordering::Greater),
                Outcome::Right => Ok(Ordering::Less),
                Outcome::Previous => Ok(Ordering::Equal),
                Outcome::Next => {
                    bail!("{} and {} are confused, so neither is the greater", self.brief(left), self.brief(right);
                    "order games by a number, as in `sort(xs, birthday)`")
                }
            },
        }
    }

    #[cold]
    fn incomparable(&self, left: &Value, right: &Value) -> Error {
        let hint = match (left, right) {
            (Value::Outcome(_), Value::Player(_)) | (Value::Player(_), Value::Outcome(_)) => {
                "the outcomes are `L`, `R`, `N` and `P`; `Left` and `Right` are the players".to_owned()
            }
            (Value::Outcome(_), other) | (other, Value::Outcome(_)) if other.is_numeric() => {
                "compare outcomes with each other, as in `outcome(G) == P`".to_owned()
            }
            (Value::Outcome(_), Value::Text(_)) | (Value::Text(_), Value::Outcome(_)) => {
                "an outcome has no quotes, as in `outcome(G) == P`".to_owned()
            }
            _ => format!("the two sides are {} and {}", self.brief(left), self.brief(right)),
        };
        error!("cannot compare {} with {}", left.a_kind(), right.a_kind()).hint(hint)
    }
}
