//! Sums, multiples and comparisons in which a term is not a short game.

use cgt_base::error::{Result, bail};
use cgt_base::player::{Outcome, Player};
use cgt_base::source::Span;
use cgt_engine::form::{Form, Kind};
use cgt_engine::num::{Int, Rational};
use cgt_engine::short::Game;
use cgt_engine::surreal::{Ordinal, Series, Surreal};
use cgt_render::notation::Printer;

use super::long::Opaque;
use super::{Detail, Interpreter, LongValue, Value};

impl Interpreter {
    pub(super) fn long_plus(&self, left: &Value, right: &Value, span: Span) -> Result<Value> {
        let sum = self.add_long(self.to_long(left)?, self.to_long(right)?)?;
        if written(left).is_none() && written(right).is_none() {
            return self.long(sum, None);
        }
        let terms = [self.as_term(left)?, self.as_term(right)?];
        self.long(sum, Some(Form::new(Kind::Sum(terms.into()), Some(span))))
    }

    pub(super) fn as_term(&self, value: &Value) -> Result<Form> {
        match written(value) {
            Some(form) => Ok(form.clone()),
            None if value.is_long() => {
                let text = self.show(value, Printer::plain(self), Detail::Whole)?;
                Ok(Form::of(Opaque(if text.contains([' ', '-']) { format!("({text})") } else { text })))
            }
            None => self.to_form(value),
        }
    }

    fn add_long(&self, left: LongValue, right: LongValue) -> Result<LongValue> {
        if let (LongValue::Sum { number: x, rest: g }, LongValue::Sum { number: y, rest: h }) = (&left, &right) {
            return Ok(LongValue::Sum { number: x.plus(y, &self.budget)?, rest: self.add(*g, *h)? });
        }
        let (a, b) = (Ordinal::of(self.heap(left)?), Ordinal::of(self.heap(right)?));
        self.normalised(LongValue::Nimber(a.nim_sum(&b, &self.budget)?.into()))
    }

    fn heap(&self, value: LongValue) -> Result<Series> {
        match &value {
            LongValue::Nimber(heap) => Ok(heap.clone()),
            LongValue::Sum { number, rest } if let (0, Some(size)) = (number.signum(), self.as_nimber(*rest)) => {
                Ok(Rational::from(size.clone()).into())
            }
            _ => {
                bail!("an infinite nimber cannot be added to or compared with {}", self.brief(&self.long(value, None)?);
                "`*ω` and its like add to and compare with nimbers only")
            }
        }
    }

    /// `*x`.
    pub(super) fn nimber_of(&self, size: &Value) -> Result<Value> {
        match self.as_surreal(size)?.filter(|number| number.as_rational().is_none()) {
            None => self.nimber(self.to_natural(size)?).map(Value::from),
            Some(number) => match number.as_series().filter(|heap| heap.is_ordinal()) {
                Some(heap) => self.long(LongValue::Nimber(heap.clone()), None),
                None => bail!("{} is not an ordinal, so it is not the size of a heap", self.brief(size);
                    "an ordinal is a sum of terms n·ω^x, with n a whole number from 0 up and x an ordinal"),
            },
        }
    }

    /// The sum of `count` copies, of the negative if the count is.
    pub(super) fn long_copies(&self, count: &Int, value: &Value, origin: Option<Span>) -> Result<Value> {
        let form = written(value).filter(|_| !count.is_zero()).map(|form| self.copies(count, form, origin));
        self.long(self.long_multiple(count, self.to_long(value)?)?, form.transpose()?)
    }

    fn long_multiple(&self, count: &Int, value: LongValue) -> Result<LongValue> {
        Ok(match value {
            LongValue::Nimber(_) if count.is_odd() => value,
            LongValue::Nimber(_) => Surreal::default().into(),
            LongValue::Sum { number, rest } if *count == Int::Small(-1) => {
                LongValue::Sum { number: -&number, rest: self.negate(rest)? }
            }
            LongValue::Sum { number, rest } => LongValue::Sum {
                number: number.times(&Rational::from(count.clone()).into(), &self.budget)?,
                rest: self.multiple(count, rest)?,
            },
        })
    }

    pub(super) fn long_times(&self, left: &Value, right: &Value, span: Span) -> Result<Value> {
        for (factor, other) in [(left, right), (right, left)] {
            if let Some(count) = factor.as_plain().and_then(|number| number.to_int()) {
                return self.long_copies(&count, other, Some(span));
            }
        }
        match (self.as_surreal(left)?, self.as_surreal(right)?) {
            (Some(a), Some(b)) => a.times(&b, &self.budget).map(Value::from),
            _ => bail!("the product of {} and {} is not supported", self.brief(left), self.brief(right);
                "beyond short games, a product takes two numbers, or a whole number and a game"),
        }
    }

    /// The outcome of left - right.
    pub(super) fn long_difference(&self, left: &Value, right: &Value) -> Result<Outcome> {
        let (left, right) = (self.to_long(left)?, self.to_long(right)?);
        if let (LongValue::Sum { number: x, rest: g }, LongValue::Sum { number: y, rest: h }) = (&left, &right)
            && g == h
        {
            return x.compare(y, &self.budget).map(Outcome::from_order);
        }
        self.long_outcome(&self.add_long(left, self.long_multiple(&Int::Small(-1), right)?)?)
    }

    pub(super) fn long_outcome(&self, value: &LongValue) -> Result<Outcome> {
        let LongValue::Sum { number, rest } = value else { return Ok(Outcome::Next) };
        if let Some(game) = self.as_short(value)? {
            return self.outcome(game);
        }
        // A stop is dyadic, so it cannot cancel the number, and who is then to move does not matter.
        let wins = |player: Player| self.shifted_stop(number, *rest, player).map(|stop| stop.signum() == player.sign());
        Player::try_both(wins).map(Outcome::from_wins_moving_first)
    }

    /// The stop of number + rest.
    pub fn shifted_stop(&self, number: &Surreal, rest: Game, player: Player) -> Result<Surreal> {
        number.plus(&Rational::from(&self.stop(rest, player)?.number).into(), &self.budget)
    }
}

/// The form, where there is more to it than the value.
fn written(value: &Value) -> Option<&Form> {
    match value {
        Value::Long(long) => long.written.as_ref(),
        Value::Game(form @ Form::Written(_)) => Some(form),
        _ => None,
    }
}
