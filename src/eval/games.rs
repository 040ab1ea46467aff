//! Game brackets and the prefix and postfix operators.

use cgt_base::budget::{Limit, with_stack};
use cgt_base::error::{At, Result, error};
use cgt_base::player::Player;
use cgt_base::source::Span;
use cgt_engine::form::Form;
use cgt_engine::short::Game;

use super::code::{Code, Op, Side};
use super::expression::Frame;
use super::{Interpreter, Value};
use crate::syntax::ast::{Arrows, Unary};

/// One player's options.
#[derive(Default)]
pub(super) struct Options {
    pub short: Vec<Form>,
    pub long: Vec<Value>,
}

impl Interpreter {
    #[inline(never)]
    pub(super) fn game_literal(&self, sides: &[Side; 2], span: Span, frame: &mut Frame) -> Result<Value> {
        if sides.iter().any(|side| side.ellipsis.is_some()) {
            return self.endless_literal(sides, span, frame);
        }
        let mut options: [Options; 2] = Default::default();
        for (side, options) in sides.iter().zip(&mut options) {
            for code in &side.options {
                self.gather(&self.evaluate(code, frame)?, options).at(code.span)?;
            }
        }
        self.game_of(options, span).at(span)
    }

    #[inline]
    fn game_of(&self, [left, right]: [Options; 2], span: Span) -> Result<Value> {
        if left.long.is_empty() && right.long.is_empty() {
            return Form::with_options([left.short, right.short], Some(span)).map(Value::Game);
        }
        self.long_game([self.long_side(left)?, self.long_side(right)?], span)
    }

    /// A list stands for its items.
    pub(super) fn gather(&self, value: &Value, options: &mut Options) -> Result<()> {
        match value {
            Value::List(list) => {
                let so_far = options.short.len() + options.long.len();
                Limit::Options.check(so_far.saturating_add(list.length().size()))?;
                options.short.reserve(list.length().size());
                return with_stack(|| match list.as_stored() {
                    Some(items) => {
                        items.iter().try_for_each(|item| self.budget.poll().and_then(|()| self.gather(item, options)))
                    }
                    None => list.iter(&self.budget).try_for_each(|item| self.gather(&item?, options)),
                });
            }
            Value::Game(form) => options.short.push(form.clone()),
            _ if value.is_long() => options.long.push(value.clone()),
            _ => options.short.push(self.to_form(value)?),
        }
        Ok(())
    }

    /// As `gather`, for short games alone.
    pub fn add_options(&self, value: &Value, short: &mut Vec<Form>) -> Result<()> {
        let mut options = Options { short: std::mem::take(short), long: Vec::new() };
        self.gather(value, &mut options)?;
        *short = options.short;
        options.long.first().map_or(Ok(()), |long| Err(self.not_short(long)))
    }

    pub(super) fn up_powers(&self, closed: Game, arrows: &Arrows) -> Result<Value> {
        let powers = match arrows {
            Arrows::Multiple(count) => self.ups(count.clone()),
            Arrows::Power(order) => self.up_power(order),
            Arrows::SumOfPowers(order) => self.up_powers_to(order),
        };
        self.add(closed, powers?).map(Value::from)
    }

    #[inline(never)]
    pub(super) fn unary(&self, operator: Unary, operand: &Code, span: Span, frame: &mut Frame) -> Result<Value> {
        let value = self.evaluate(operand, frame)?;
        match operator {
            Unary::Not => self.to_bool(&value).map(|truth| Value::Bool(!truth)),
            Unary::Negate => self.minus(&value),
            Unary::Plus if value.is_numeric() => Ok(value),
            Unary::Plus => Err(self.expected("a game", &value)),
            Unary::PlusMinus if matches!((&operand.op, &value), (Op::Chain(..), Value::List(_))) => Err(
                error!("this repeats the list before taking its switch"; "put the switch in parentheses: `(±xs) * 2`"),
            ),
            Unary::PlusMinus => self.switch(&value, span),
            Unary::Nimber => self.nimber_of(&value),
            Unary::AddStar if value.is_numeric() => self.plus(value, self.star()?.into(), span),
            Unary::AddStar => Err(self
                .expected("a game", &value)
                .hint("a `*` right after a value adds star; for a product, put spaces around it")),
            Unary::Tiny | Unary::Miny => {
                let player = Player::Left.swapped_if(operator == Unary::Miny);
                self.to_game(&value).and_then(|threat| self.tiny(threat, player)).map(Value::from)
            }
        }
        .at(operand.span)
    }

    fn switch(&self, value: &Value, span: Span) -> Result<Value> {
        let mut left = Options::default();
        self.gather(value, &mut left)?;
        let right = Options {
            short: left.short.iter().map(|option| self.negative(option)).collect::<Result<_>>()?,
            long: left.long.iter().map(|option| self.minus(option)).collect::<Result<_>>()?,
        };
        self.game_of([left, right], span)
    }
}
