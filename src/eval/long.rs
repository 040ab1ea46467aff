//! Values beyond the short games: a surreal number plus a short game, and infinite nimbers.

use std::rc::Rc;

use cgt_base::budget::Budget;
use cgt_base::error::{Error, Result, error};
use cgt_base::player::Player;
use cgt_engine::form::{Form, Position};
use cgt_engine::short::{Engine, Game};
use cgt_engine::surreal::{Series, Surreal};

use super::{Interpreter, Value};

pub(super) const SUPPORTED: &str = "beyond short games there are arithmetic on numbers, sums with short games, \
    comparisons, outcomes, stops, `simplest`, `signs` and `birthday`";

pub struct Long {
    pub value: LongValue,
    /// The position that it was written as. This can be described, but not played.
    pub written: Option<Form>,
}

#[derive(Clone)]
pub enum LongValue {
    /// The mean of `rest` is 0, so equal values have equal parts.
    Sum { number: Surreal, rest: Game },
    /// The nimber of an infinite ordinal.
    Nimber(Series),
}

impl LongValue {
    pub fn as_surreal(&self) -> Option<&Surreal> {
        match self {
            LongValue::Sum { number, rest: Game::ZERO } => Some(number),
            _ => None,
        }
    }
}

impl From<Surreal> for LongValue {
    fn from(number: Surreal) -> LongValue {
        LongValue::Sum { number, rest: Game::ZERO }
    }
}

impl From<Surreal> for Value {
    fn from(number: Surreal) -> Value {
        match number.as_rational() {
            Some(rational) => rational.into(),
            None => Value::Long(Rc::new(Long { value: number.into(), written: None })),
        }
    }
}

impl Value {
    /// Whether this is a number or a game whose form is not short, as those of 1/3 and `{0|ω}` are not.
    pub fn is_long(&self) -> bool {
        match self {
            Value::Long(_) => true,
            Value::Number(number) => number.to_dyadic().is_none(),
            _ => false,
        }
    }
}

impl Interpreter {
    /// A plain number or a short game, if the value is one and nothing is written.
    pub fn long(&self, value: LongValue, written: Option<Form>) -> Result<Value> {
        let value = self.normalised(value)?;
        if written.is_none() {
            if let Some(number) = value.as_surreal() {
                return Ok(number.clone().into());
            }
            if let Some(game) = self.as_short(&value)? {
                return Ok(game.into());
            }
        }
        Ok(Value::Long(Rc::new(Long { value, written })))
    }

    pub(super) fn normalised(&self, value: LongValue) -> Result<LongValue> {
        Ok(match value {
            LongValue::Sum { rest: Game::ZERO, .. } => value,
            LongValue::Sum { number, rest } => {
                let mean = self.mean(rest)?;
                let number = number.plus(&Surreal::from(cgt_engine::num::Rational::from(&mean)), &self.budget)?;
                LongValue::Sum { number, rest: self.subtract(rest, self.number(mean)?)? }
            }
            LongValue::Nimber(heap) => match heap.as_rational() {
                Some(size) => LongValue::Sum { number: Surreal::default(), rest: self.nimber(size.numerator())? },
                None => LongValue::Nimber(heap),
            },
        })
    }

    pub fn as_short(&self, value: &LongValue) -> Result<Option<Game>> {
        let LongValue::Sum { number, rest } = value else { return Ok(None) };
        let Some(dyadic) = number.as_rational().and_then(|number| number.to_dyadic()) else { return Ok(None) };
        self.add(self.number(dyadic)?, *rest).map(Some)
    }

    /// The value of any number or game.
    pub fn to_long(&self, value: &Value) -> Result<LongValue> {
        match (value, value.as_plain()) {
            (Value::Long(long), _) => Ok(long.value.clone()),
            (_, Some(number)) => Ok(Surreal::from(number).into()),
            _ => self.normalised(LongValue::Sum { number: Surreal::default(), rest: self.to_game(value)? }),
        }
    }

    /// `None` for any value that does not equal a number.
    pub fn as_surreal(&self, value: &Value) -> Result<Option<Surreal>> {
        match value {
            Value::Long(long) => Ok(long.value.as_surreal().cloned()),
            _ => Ok(self.as_rational(value)?.map(Surreal::from)),
        }
    }

    pub fn to_surreal(&self, value: &Value) -> Result<Surreal> {
        self.as_surreal(value)?.ok_or_else(|| self.expected("a number", value))
    }

    #[cold]
    pub(super) fn not_short(&self, value: &Value) -> Error {
        match value {
            Value::Long(long) if self.as_short(&long.value).is_ok_and(|game| game.is_some()) => {
                error!("this equals {}, but as it is written it is not a short game", self.brief(value);
                    "only short games can be played out; `canonical(G)` is the short game that it equals")
            }
            _ => error!("{} is not a short game", self.brief(value); "{SUPPORTED}"),
        }
    }
}

/// A long game known only by its source text.
pub(super) struct Opaque(pub String);

impl Opaque {
    fn refusal(&self) -> Error {
        error!("{} is not a short game", cgt_base::text::shorten(&self.0, 70); "{SUPPORTED}")
    }
}

impl Position for Opaque {
    fn value(&self, _: &Engine) -> Result<Game> {
        Err(self.refusal())
    }

    fn options(&self, _: Player, _: &Engine) -> Result<Vec<Form>> {
        Err(self.refusal())
    }

    fn name_move(&self, _: Player, _: usize, _: &Budget) -> Result<String> {
        Ok(format!("move in {}", self.0))
    }

    fn describe(&self, _: &Budget) -> Result<String> {
        Ok(self.0.clone())
    }
}
