//! Game brackets and the prefix and postfix operators.

use super::code::{Code, Op, Side};
use super::expression::Frame;
use super::{Interpreter, Value};
use crate::budget::{Limit, with_stack};
use crate::error::{At, Result, error};
use crate::form::Form;
use crate::player::Player;
use crate::short::Game;
use crate::source::Span;
use crate::syntax::ast::{Arrows, Unary};

impl Interpreter {
    #[inline(never)]
    pub(super) fn game_literal(&self, sides: &[Side; 2], span: Span, frame: &mut Frame) -> Result<Value> {
        let mut options = [Vec::new(), Vec::new()];
        for (side, options) in sides.iter().zip(&mut options) {
            if let Some(ellipsis) = side.ellipsis {
                return Err(error!("games with infinitely many options are not supported").at(ellipsis));
            }
            for code in &side.options {
                self.add_options(&self.evaluate(code, frame)?, options).at(code.span)?;
            }
        }
        Form::with_options(options, Some(span)).at(span).map(Value::Game)
    }

    /// A list stands for its items.
    pub fn add_options(&self, value: &Value, options: &mut Vec<Form>) -> Result<()> {
        let Value::List(list) = value else { return self.to_form(value).map(|form| options.push(form)) };
        Limit::Options.check(options.len().saturating_add(list.length().size()))?;
        options.reserve(list.length().size());
        with_stack(|| list.iter(&self.budget).try_for_each(|item| self.add_options(&item?, options)))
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
        let mut left = Vec::new();
        self.add_options(value, &mut left)?;
        let right = left.iter().map(|option| self.negative(option)).collect::<Result<_>>()?;
        Form::with_options([left, right], Some(span)).map(Value::Game)
    }
}
