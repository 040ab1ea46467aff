//! Translating the operators, and indexing.

use cgt_machine::{Arithmetic, GameOp, ListOp, Op, Register};
use cgt_syntax::ast::{Operator, Unary};

use super::conversions::LOOKS_AT_A_FORM;
use super::foreign::Action;
use super::operand::{Held, Operand, Scope};
use super::{Halt, Site, Translated, Translator, Type};
use crate::eval::builtin::Sums;
use crate::eval::compile::tree::{Link, Node};
use crate::eval::small_int;
use crate::value::Value;

/// An instruction with a result and two operands.
pub type Binary = fn(Register, Register, Register) -> Op;

impl<'t> Translator<'t> {
    pub fn chain(
        &mut self,
        first: &'t Node,
        links: &'t [Link<Operator>],
        sums: Sums,
        scope: &Scope<'t>,
        site: Site,
    ) -> Translated<Operand<'t>> {
        if sums == Sums::Kept {
            return self.refuse(site, LOOKS_AT_A_FORM);
        }
        let mark = self.top();
        let mut total = self.value(first, scope)?;
        for (index, link) in links.iter().enumerate() {
            let operand = self.value(&link.operand, scope)?;
            total = self.operate(site.part(index), mark, link.operator, [total, operand])?;
        }
        Ok(total)
    }

    /// The result may take the place of the registers from `mark` on.
    pub fn operate(
        &mut self,
        site: Site,
        mark: Register,
        operator: Operator,
        operands: [Operand<'t>; 2],
    ) -> Translated<Operand<'t>> {
        let [left, right] = &operands;
        let kinds = [self.type_of(left), self.type_of(right)];
        let both = kinds[0].join(&kinds[1]);
        let is_sequence = |kind: &Type| kind.is_text() || kind.item().is_some();
        let is_product = matches!(operator, Operator::Multiply | Operator::MultiplyBeforeDigit);
        let held = match operator {
            _ if both.has_games() && !kinds.iter().any(is_sequence) => {
                self.operate_on_games(site, mark, operator, &operands)?
            }
            _ if !self.trusts(site) => {
                return self.interpret(site, Action::Operator(operator), &operands);
            }
            Operator::Add if is_sequence(&both) => {
                let kind = if both.is_text() { Type::Text } else { both };
                let [a, b] = [self.hold_as(site, left, &kind)?, self.hold_as(site, right, &kind)?];
                self.note_allocation();
                self.compute(site, mark, kind, |to| Op::Join(to, a.register, b.register))?
            }
            _ if is_product && kinds.iter().any(is_sequence) && kinds.iter().any(Type::is_int) => {
                let [list, count] = if kinds[0].is_int() { [right, left] } else { [left, right] };
                let list = self.hold_sequence(site, list)?;
                let count = self.hold_natural(site, count)?;
                self.list_op(site, mark, list.kind, ListOp::Repeat, [list.register, count])?
            }
            _ if both.is_int() && !matches!(operator, Operator::OrdinalSum | Operator::Sides) => {
                return self.operate_on_ints(site, mark, operator, &operands);
            }
            _ => return self.interpret(site, Action::Operator(operator), &operands),
        };
        Ok(held.into())
    }

    /// A string or a list, in a register.
    pub fn hold_sequence(&mut self, site: Site, operand: &Operand<'t>) -> Translated<Held> {
        match self.type_of(operand) {
            Type::Character => self.hold_as(site, operand, &Type::Text),
            _ => self.hold(site, operand),
        }
    }

    /// For an integer that an instruction takes only from 0 up.
    pub fn hold_natural(&mut self, site: Site, operand: &Operand<'t>) -> Translated<Register> {
        if operand.least() < 0 {
            self.note_risk();
        }
        Ok(self.hold_as(site, operand, &Type::Int)?.register)
    }

    /// The result may share its words with an operand.
    pub fn list_op(
        &mut self,
        site: Site,
        mark: Register,
        kind: Type,
        op: ListOp,
        [a, b]: [Register; 2],
    ) -> Translated<Held> {
        self.note_allocation();
        self.compute(site, mark, kind, |to| Op::List(op, to, a, b))
    }

    /// One instruction on two integers.
    pub fn on_ints(
        &mut self,
        site: Site,
        mark: Register,
        op: Binary,
        [left, right]: [&Operand<'t>; 2],
    ) -> Translated<Held> {
        let a = self.hold_as(site, left, &Type::Int)?.register;
        let b = self.hold_as(site, right, &Type::Int)?.register;
        self.compute(site, mark, Type::Int, |to| op(to, a, b))
    }

    fn operate_on_ints(
        &mut self,
        site: Site,
        mark: Register,
        operator: Operator,
        [left, right]: &[Operand<'t>; 2],
    ) -> Translated<Operand<'t>> {
        if let (Some(a), Some(b)) = (left.as_int(), right.as_int())
            && let Some(result) = match operator {
                Operator::Power => Arithmetic::Power.apply(a, b),
                _ => small_int::combine(operator, a, b),
            }
        {
            return Ok(Operand::int(result));
        }
        if matches!(operator, Operator::Add | Operator::Subtract) && right.as_int() == Some(0) {
            return Ok(left.clone());
        }
        let (one, (low, other_low)) = (Operand::int(1), (left.least(), right.least()));
        let natural_if = |is_natural: bool| if is_natural { 0 } else { i64::MIN };
        let (op, left, least): (Binary, _, _) = match operator {
            Operator::Add if low > i64::MIN && other_low > i64::MIN => {
                (Op::Add, left, low.saturating_add(other_low))
            }
            Operator::Add => (Op::Add, left, i64::MIN),
            Operator::Subtract => (Op::Subtract, left, i64::MIN),
            Operator::Remainder => (Op::Remainder, left, 0),
            Operator::Divide => {
                (|to, a, b| Op::Arithmetic(Arithmetic::Divide, to, a, b), left, i64::MIN)
            }
            Operator::Power if left.as_int() == Some(2) => (Op::ShiftLeft, &one, 1),
            Operator::Power => {
                (|to, a, b| Op::Arithmetic(Arithmetic::Power, to, a, b), left, natural_if(low >= 0))
            }
            _ => (Op::Multiply, left, natural_if(low >= 0 && other_low >= 0)),
        };
        let may_fail = match operator {
            Operator::Remainder | Operator::Divide => other_low < 1,
            Operator::Power => right.as_int().is_none_or(|exponent| !(0..=64).contains(&exponent)),
            _ => false,
        };
        if may_fail {
            self.note_risk();
        }
        Ok(self.on_ints(site, mark, op, [left, right])?.at_least(least).into())
    }

    pub fn unary(
        &mut self,
        operator: Unary,
        node: &'t Node,
        scope: &Scope<'t>,
        site: Site,
    ) -> Translated<Operand<'t>> {
        let mark = self.top();
        let passes_games_on = matches!(operator, Unary::Negate | Unary::Plus | Unary::AddStar);
        let operand = self.value(node, &scope.wanting(scope.wants_values && passes_games_on))?;
        let kind = self.type_of(&operand);
        let is_game = kind.has_games() && kind.is_word();
        match operator {
            Unary::Plus if is_game || kind.is_int() => Ok(operand),
            Unary::Negate if is_game => self.negate_game(site, mark, &operand).map(Operand::Held),
            Unary::Negate if kind.is_int() => {
                self.operate(site, mark, Operator::Subtract, [Operand::int(0), operand])
            }
            Unary::AddStar if is_game => {
                let star = Held::shared(self.constant(1), Type::Nimber).into();
                self.operate(site, mark, Operator::Add, [operand, star])
            }
            Unary::Nimber if kind.is_int() && self.trusts(site) => {
                let size = self.hold_natural(site, &operand)?;
                let zero = self.constant(0);
                Ok(self.compute(site, mark, Type::Nimber, |to| Op::Or(to, size, zero))?.into())
            }
            Unary::PlusMinus if kind.item().is_some() => self.refuse(site, LOOKS_AT_A_FORM),
            _ => self.interpret(site, Action::Unary(operator), &[operand]),
        }
    }

    fn negate_game(&mut self, site: Site, mark: Register, game: &Operand<'t>) -> Translated<Held> {
        let held = self.as_game(site, game)?;
        if matches!(held.kind, Type::Zero | Type::Nimber | Type::Unvalued) {
            return Ok(held);
        }
        let from = held.register;
        self.compute(site, mark, Type::Game, |to| Op::Game(GameOp::Negate, to, from, from))
    }

    fn operate_on_games(
        &mut self,
        site: Site,
        mark: Register,
        operator: Operator,
        operands @ [left, right]: &[Operand<'t>; 2],
    ) -> Translated<Held> {
        let kinds = [self.type_of(left), self.type_of(right)];
        let count = kinds.iter().position(Type::is_int).filter(|_| operator == Operator::Multiply);
        if count.is_none() && !matches!(operator, Operator::Add | Operator::Subtract) {
            return self.refuse(site, LOOKS_AT_A_FORM);
        }
        if kinds.contains(&Type::Unvalued) {
            operands.iter().try_for_each(|term| self.check_game(site, term))?;
            return Ok(self.unvalued());
        }
        if let Some(index) = count {
            let count = self.hold_as(site, &operands[index], &Type::Int)?.register;
            let game = self.hold_as(site, &operands[1 - index], &Type::Game)?.register;
            return self
                .compute(site, mark, Type::Game, |to| Op::Game(GameOp::Multiply, to, count, game));
        }
        let left = self.as_game(site, left)?;
        let right = match operator {
            Operator::Subtract => self.negate_game(site, self.top(), right)?,
            _ => self.as_game(site, right)?,
        };
        let kind = left.kind.join(&right.kind);
        let a = self.hold_as(site, &left.into(), &kind)?.register;
        let b = self.hold_as(site, &right.into(), &kind)?.register;
        let add = sum_of(&kind);
        self.compute(site, mark, kind, |to| add(to, a, b))
    }

    pub fn index(
        &mut self,
        site: Site,
        mark: Register,
        whole: Operand<'t>,
        index: Operand<'t>,
    ) -> Translated<Operand<'t>> {
        let place = index.as_int().and_then(|index| usize::try_from(index).ok());
        match (&whole, place) {
            (Operand::Tuple(items), Some(place)) if place < items.len() => {
                return Ok(items[place].clone());
            }
            (Operand::Constant(Value::List(list)), Some(place))
                if let Some(item) = list.as_stored().and_then(|items| items.get(place)) =>
            {
                return Ok(Operand::Constant(item.clone()));
            }
            _ => {}
        }
        let kind = self.type_of(&whole);
        let item = if kind.is_text() { Some(&Type::Character) } else { kind.item() };
        let Some(item) = item.filter(|_| self.type_of(&index).is_int() && self.trusts(site)) else {
            return self.interpret(site, Action::Index, &[whole, index]);
        };
        let list = self.hold_sequence(site, &whole)?.register;
        let index = self.hold_as(site, &index, &Type::Int)?.register;
        self.note_risk();
        let held = self.compute(site, mark, item.clone(), |to| Op::Index(to, list, index))?;
        if *item == Type::Never { Err(Halt::Unreachable) } else { Ok(held.into()) }
    }
}

/// The instruction that adds two integers, nimbers or games.
pub fn sum_of(kind: &Type) -> Binary {
    match kind {
        Type::Nimber => Op::Xor,
        Type::Game => |to, a, b| Op::Game(GameOp::Add, to, a, b),
        _ => Op::Add,
    }
}
