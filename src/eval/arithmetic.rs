//! The arithmetic operators, on numbers, games, lists and strings.

use std::rc::Rc;

use cgt_base::budget::Limit;
use cgt_base::error::{At, Error, Result, error};
use cgt_base::source::Span;
use cgt_engine::form::{Form, Kind};
use cgt_engine::num::Rational;

use super::code::{Code, Link};
use super::cut::CUT_SUPPORTS;
use super::expression::Frame;
use super::long::SUPPORTED;
use super::{Cut, Interpreter, List, Value, small_int};
use crate::syntax::ast::Operator;

impl Interpreter {
    #[inline(never)]
    pub(super) fn chain(&self, first: &Code, links: &[Link<Operator>], span: Span, frame: &mut Frame) -> Result<Value> {
        let mut total = self.evaluate(first, frame)?;
        for link in links {
            let operand = self.evaluate(&link.operand, frame)?;
            if let (Value::Int(a), Value::Int(b)) = (&mut total, &operand)
                && let Some(result) = small_int::combine(link.operator, *a, *b)
            {
                *a = result;
                continue;
            }
            total = self.link(total, link, operand, span)?;
        }
        Ok(total)
    }

    pub(super) fn sum_as_written(
        &self,
        first: &Code,
        links: &[Link<Operator>],
        span: Span,
        frame: &mut Frame,
    ) -> Result<Value> {
        let mut terms = vec![self.evaluate(first, frame)?];
        for link in links {
            terms.push(self.evaluate(&link.operand, frame)?);
        }
        if let Ok(games) = terms.iter().map(|term| self.to_form(term).map(Value::Game)).collect() {
            terms = games;
        }
        let first = terms.remove(0);
        links.iter().zip(terms).try_fold(first, |total, (link, term)| self.link(total, link, term, span))
    }

    pub(super) fn doubtful_sum(
        &self,
        first: &Code,
        links: &[Link<Operator>],
        span: Span,
        frame: &mut Frame,
    ) -> Result<Value> {
        let is_short_number = |value: &Value| value.is_plain() && !value.is_long();
        let mut total = self.evaluate(first, frame)?;
        for link in links {
            let operand = self.evaluate(&link.operand, frame)?;
            if is_short_number(&total) && is_short_number(&operand) {
                let numbers = first.span.to(link.operand.span);
                self.warn(first.span.to(links[0].operand.span), || {
                    let rest = self.quote(link.operator_span.to(link.operand.span));
                    let before = self.quote(span.source.span(first.span.start()..link.operator_span.start()));
                    error!("`{}` is added first, and read as one number", self.quote(numbers);
                        "write `canonical({before}) {rest}` for the sum of the games, or `canonical({before} {rest})` for the one number")
                })?;
            }
            total = self.link(total, link, operand, span)?;
        }
        Ok(total)
    }

    #[inline(never)]
    fn link(&self, left: Value, link: &Link<Operator>, right: Value, chain: Span) -> Result<Value> {
        let span = chain.to(link.operand.span);
        self.budget.poll().at(span)?;
        match link.operator {
            Operator::Add => self.plus(left, right, span),
            Operator::Subtract if left.is_numeric() && right.is_numeric() => self.plus(left, self.minus(&right)?, span),
            Operator::Subtract => Err(self.mismatch("subtract", &left, &right)),
            Operator::OrdinalSum => {
                let pair = [self.to_form(&left).at(span)?, self.to_form(&right).at(link.operand.span)?];
                Ok(Form::new(Kind::OrdinalSum(pair), Some(span)).into())
            }
            Operator::Multiply | Operator::MultiplyBeforeDigit => {
                self.warn_of_product(&left, link, &right, span).and_then(|()| self.times(&left, &right, span))
            }
            Operator::Divide if is_surreal(&left) || is_surreal(&right) => self.surreal_quotient(&left, &right),
            Operator::Divide => self.on_numbers(&left, &right, "`/`", Rational::over),
            Operator::Remainder => self.on_numbers(&left, &right, "`%`", Rational::remainder),
            Operator::Power => self.power(&left, &right, link.operand.span),
        }
        .at(span)
    }

    pub fn plus(&self, left: Value, right: Value, span: Span) -> Result<Value> {
        match (left, right) {
            (Value::Game(a), Value::Game(b)) => Ok(Form::new(Kind::Sum([a, b].into()), Some(span)).into()),
            (Value::Text(mut a), Value::Text(b)) => {
                Limit::Items.check(a.len() + b.len())?;
                self.budget.reserve(a.len() + b.len())?;
                Rc::make_mut(&mut a).push_str(&b);
                Ok(Value::Text(a))
            }
            (Value::List(a), Value::List(b)) => self.join_lists(a, &b),
            (left, right) => match (left.as_plain(), right.as_plain()) {
                (Some(a), Some(b)) => a.plus(&b, &self.budget).map(Value::from),
                _ if left.is_numeric() && right.is_numeric() => {
                    if left.is_long() || right.is_long() {
                        return self.long_plus(&left, &right, span);
                    }
                    self.plus(self.to_form(&left)?.into(), self.to_form(&right)?.into(), span)
                }
                _ => Err(self.mismatch("add", &left, &right)),
            },
        }
    }

    fn join_lists(&self, mut front: Rc<List>, back: &List) -> Result<Value> {
        let length = (&front.length() + &back.length()).size();
        Limit::Items.check(length)?;
        // A list that nothing else refers to grows in place, so a long chain of `+` takes linear time.
        if let Some(front_alone) = Rc::get_mut(&mut front)
            && front_alone.append(back, &self.budget)?
        {
            return Ok(Value::List(front));
        }
        let mut items = List::room_for(length, &self.budget)?;
        front
            .iter(&self.budget)
            .chain(back.iter(&self.budget))
            .try_for_each(|item| item.map(|item| items.push(item)))?;
        Value::list(items)
    }

    pub fn minus(&self, value: &Value) -> Result<Value> {
        match value.as_plain() {
            Some(number) => Ok((-&number).into()),
            None if value.is_long() => self.long_copies(&(-1i64).into(), value, None),
            None => Ok(self.negative(&self.to_form(value)?)?.into()),
        }
    }

    pub fn times(&self, left: &Value, right: &Value, span: Span) -> Result<Value> {
        if let (Some(a), Some(b)) = (left.as_plain(), right.as_plain()) {
            return a.times(&b, &self.budget).map(Value::from);
        }
        for (factor, other) in [(left, right), (right, left)] {
            match (factor.as_plain(), other) {
                (_, Value::Text(_) | Value::List(_)) if factor.is_numeric() => {
                    return self.repeat(other, self.to_natural(factor)?.size());
                }
                (Some(number), Value::Game(form)) if let Some(count) = number.to_int() => {
                    return self.copies(&count, form, Some(span)).map(Value::from);
                }
                _ => {}
            }
        }
        if !(left.is_numeric() && right.is_numeric()) {
            return Err(self.mismatch("multiply", left, right));
        }
        if left.is_long() || right.is_long() {
            return self.long_times(left, right, span);
        }
        Ok(Form::new(Kind::Product([self.to_form(left)?, self.to_form(right)?]), Some(span)).into())
    }

    fn warn_of_product(&self, left: &Value, link: &Link<Operator>, right: &Value, span: Span) -> Result<()> {
        let is_no_number = |value: &Value| self.as_surreal(value).map(|number| number.is_none() && value.is_numeric());
        let is_fraction = |value: &Value| value.as_plain().is_some_and(|number| number.to_int().is_none());
        let sides =
            || (self.quote(span.source.span(span.start()..link.operator_span.start())), self.quote(link.operand.span));
        if link.operator == Operator::MultiplyBeforeDigit && is_no_number(left)? {
            return self.warn(span, || {
                let (game, count) = sides();
                error!("this is read as a product, the sum of {count} copies";
                    "write `{game} * {count}` for the product, or `{game} + *{count}` to add a nimber")
            });
        }
        for (factor, other, swapped) in [(left, right, false), (right, left, true)] {
            if is_fraction(factor) && !factor.is_long() && !other.is_long() && is_no_number(other)? {
                return self.warn(span, || {
                    let (number, game) = if swapped { (sides().1, sides().0) } else { sides() };
                    error!("this is Conway's product, which depends on the form of `{game}`";
                        "the multiple that the books write is `norton({number}, {game})`")
                });
            }
        }
        Ok(())
    }

    fn repeat(&self, value: &Value, count: usize) -> Result<Value> {
        if let Value::Text(text) = value {
            Limit::Items.check(text.chars().count().saturating_mul(count))?;
            self.budget.reserve(text.len() * count)?;
            return Ok(text.repeat(count).into());
        }
        let once = self.to_list(value)?.items(&self.budget)?;
        let length = once.len().saturating_mul(count);
        let mut items = List::room_for(length, &self.budget)?;
        for item in once.iter().cycle().take(length) {
            self.budget.poll()?;
            items.push(item.clone());
        }
        Value::list(items)
    }

    fn on_numbers(
        &self,
        left: &Value,
        right: &Value,
        name: &str,
        operation: fn(&Rational, &Rational, &cgt_base::budget::Budget) -> Result<Rational>,
    ) -> Result<Value> {
        let number = |value: &Value| self.as_rational(value)?.ok_or_else(|| self.not_a_number(name, value));
        operation(&number(left)?, &number(right)?, &self.budget).map(Value::from)
    }

    fn surreal_quotient(&self, left: &Value, right: &Value) -> Result<Value> {
        let number = |value: &Value| self.as_surreal(value)?.ok_or_else(|| self.not_a_number("`/`", value));
        number(left)?.over(&number(right)?, &self.budget).map(Value::from)
    }

    #[cold]
    fn not_a_number(&self, name: &str, value: &Value) -> Error {
        if value.as_object::<Cut>().is_some() {
            return self.expected("a number", value);
        }
        if value.kind() == "number" {
            return error!("{name} takes rational numbers, and {} is not one", self.brief(value); "{SUPPORTED}");
        }
        error!("{name} takes numbers, and {} is not one", self.brief(value);
            "games have no division; a star or an arrow after a fraction goes with no spaces, as in `1/2*`")
    }

    fn power(&self, base: &Value, exponent: &Value, exponent_span: Span) -> Result<Value> {
        if matches!(exponent, Value::Outcome(_) | Value::Player(_)) {
            return Err(self
                .expected("a number", exponent)
                .hint("the options G^L and G^R are `left(G)` and `right(G)`")
                .at(exponent_span));
        }
        if (is_surreal(base) || is_surreal(exponent))
            && let Some(base) = self.as_surreal(base)?
        {
            return base.power(&self.to_surreal(exponent).at(exponent_span)?, &self.budget).map(Value::from);
        }
        let base = self.as_rational(base)?.ok_or_else(|| {
            error!("`^` raises a number to a power, and {} is not one", self.brief(base);
                "up-second is `↑²` or `^<2>`, and three ups are `↑3`")
        })?;
        let exponent = self.to_int(exponent).map_err(|error| match exponent {
            Value::Game(_) => error.hint("to add ups and a star, write them as in `1/2↑3*`").at(exponent_span),
            _ => error.at(exponent_span),
        })?;
        base.power(&exponent, &self.budget).map(Value::from)
    }

    #[cold]
    fn mismatch(&self, verb: &str, left: &Value, right: &Value) -> Error {
        let error = error!("cannot {verb} {} and {}", left.a_kind(), right.a_kind());
        error.hint(match (left, right) {
            _ if [left, right].iter().any(|side| side.as_object::<Cut>().is_some()) => CUT_SUPPORTS.to_owned(),
            (Value::Builtin(builtin), _) | (_, Value::Builtin(builtin)) if matches!(builtin.name, "tiny" | "miny") => {
                let size = if left.is_numeric() || !right.is_numeric() { "2".to_owned() } else { self.brief(right) };
                format!("the books' {0}-{size} is written `{0}({size})`", builtin.name)
            }
            (Value::Builtin(builtin), _) if verb == "subtract" && right.is_numeric() => {
                format!("a function needs parentheses: `{}({})`", builtin.name, self.brief(right))
            }
            (Value::Text(_), _) | (_, Value::Text(_)) if verb == "add" => {
                "`str(x)` turns a value into a string".to_owned()
            }
            (Value::List(_), _) | (_, Value::List(_)) if verb == "add" => {
                "`xs + [x]` adds an item to a list, and a game needs a bar: `{0, 1|}`".to_owned()
            }
            _ => format!("the two sides are {} and {}", self.brief(left), self.brief(right)),
        })
    }
}

fn is_surreal(value: &Value) -> bool {
    matches!(value, Value::Long(_))
}
