//! Walking an expression. The large cases live out of line, so that a deep recursion needs little stack.

use std::rc::Rc;

use cgt_base::budget::with_stack;
use cgt_base::error::{At, Result, bail, error};
use cgt_engine::num::Int;
use smallvec::SmallVec;

use super::call::Group;
use super::code::{Action, Code, Op};
use super::{Interpreter, List, Value};
use crate::syntax::SLICE_HINT;

/// The state of one call, or of one top-level statement.
#[derive(Default)]
pub struct Frame<'a> {
    pub locals: SmallVec<[Value; 4]>,
    pub group: Option<&'a Rc<Group>>,
}

impl Frame<'_> {
    fn group(&self) -> &Rc<Group> {
        self.group.expect("only a function's body has captures or siblings")
    }

    /// The value of a constant or a local, without a copy.
    #[inline(always)]
    pub(super) fn stored<'a>(&'a self, code: &'a Code) -> Option<&'a Value> {
        match &code.op {
            Op::Constant(value) => Some(value),
            Op::Local(slot) => Some(&self.locals[*slot]),
            _ => None,
        }
    }

    /// Writes the word in place, because moving a value that was only just written stalls the processor.
    #[inline(always)]
    pub(super) fn push_word(&mut self, whole: i64) {
        self.locals.push(Value::Int(0));
        if let Some(Value::Int(last)) = self.locals.last_mut() {
            *last = whole;
        }
    }
}

impl Interpreter {
    /// Names, constants, arithmetic and calls are most of any program, so they are told apart where they stand.
    #[inline(always)]
    pub(super) fn evaluate(&self, code: &Code, frame: &mut Frame) -> Result<Value> {
        let stored = match &code.op {
            Op::Constant(value) => value,
            Op::Local(slot) => &frame.locals[*slot],
            Op::Chain(first, links) => return self.chain(first, links, code.span, frame),
            Op::Call(callee, arguments) => return self.call(callee, arguments, code.span, frame),
            _ => return self.evaluate_compound(code, frame),
        };
        Ok(if let Value::Int(whole) = stored { Value::Int(*whole) } else { stored.clone() })
    }

    /// The part of a nest of `if`s that gives its value. Any other code is its own branch.
    #[inline(always)]
    pub(super) fn branch<'a>(&self, mut code: &'a Code, frame: &mut Frame) -> Result<&'a Code> {
        while let Op::If(parts) = &code.op {
            code = if self.holds(&parts[0], frame)? { &parts[1] } else { &parts[2] };
        }
        Ok(code)
    }

    #[inline(never)]
    fn evaluate_compound(&self, code: &Code, frame: &mut Frame) -> Result<Value> {
        match &code.op {
            Op::If(_) => self.evaluate(self.branch(code, frame)?, frame),
            Op::Compare(..) | Op::Logic(..) | Op::Quantified(_) => self.holds(code, frame).map(Value::Bool),
            Op::Game(sides) => self.game_literal(sides, code.span, frame),
            Op::Comprehension(item, clauses) => self.comprehension(item, clauses, frame).at(code.span),
            _ => self.evaluate_other(code, frame).at(code.span),
        }
    }

    #[inline(never)]
    fn evaluate_other(&self, code: &Code, frame: &mut Frame) -> Result<Value> {
        match &code.op {
            Op::Global(slot) => self.global(*slot).ok_or_else(|| {
                error!("`{}` is used before it has a value", self.quote(code.span); "move its `let` above the call that needs it")
            }),
            Op::Captured(index) => Ok(frame.group().captured[*index].clone()),
            Op::Sibling(index) => Ok(Group::member(frame.group(), *index)),
            Op::Unbound(unbound) => self.unbound(unbound),
            Op::Deep(inner) => with_stack(|| self.evaluate(inner, frame)),
            Op::UpPowers(closed, arrows) => self.up_powers(*closed, arrows),
            Op::List(items) => Value::list(self.evaluate_all(items, frame)?),
            Op::Block(actions, result) => self.block(actions, frame, |frame| self.evaluate(result, frame)),
            Op::Lambda(definitions) => Ok(self.define(definitions, frame)?.next().unwrap_or(Value::Nothing)),
            Op::SumAsWritten(first, links) => self.sum_as_written(first, links, code.span, frame),
            Op::DoubtfulSum(first, links) => self.doubtful_sum(first, links, code.span, frame),
            Op::Prove(claim) => self.prove(claim, frame),
            Op::Range(ends) => self.range(ends, frame),
            Op::Unary(operator, operand) => self.unary(*operator, operand, code.span, frame),
            Op::Index(parts) => self.index(parts, frame),
            _ => self.evaluate(code, frame),
        }
    }

    pub(super) fn evaluate_all(&self, codes: &[Code], frame: &mut Frame) -> Result<Vec<Value>> {
        codes.iter().map(|code| self.evaluate(code, frame)).collect()
    }

    pub(super) fn block<T>(
        &self,
        actions: &[Action],
        frame: &mut Frame,
        result: impl FnOnce(&mut Frame) -> Result<T>,
    ) -> Result<T> {
        let outer = frame.locals.len();
        actions.iter().try_for_each(|action| self.perform(action, frame))?;
        let result = result(frame);
        frame.locals.truncate(outer);
        result
    }

    #[inline(never)]
    fn range(&self, [first, last]: &[Code; 2], frame: &mut Frame) -> Result<Value> {
        let mut end = |code: &Code| self.to_int(&self.evaluate(code, frame)?).at(code.span);
        Ok(List::range(end(first)?, &end(last)?).into())
    }

    #[inline(never)]
    fn index(&self, [target, position]: &[Code; 2], frame: &mut Frame) -> Result<Value> {
        let whole = self.evaluate(target, frame)?;
        let index = self.evaluate(position, frame)?;
        let index = self.to_int(&index).map_err(|error| {
            if matches!(index, Value::List(_)) { error.hint(SLICE_HINT) } else { error }.at(position.span)
        })?;
        match &whole {
            Value::List(list) => {
                self.check_index(&index, &list.length()).at(position.span)?;
                list.item(&index, &self.budget)
            }
            Value::Text(text) => match text.chars().nth(index.size()).filter(|_| !index.is_negative()) {
                Some(letter) => Ok(letter.to_string().into()),
                None => {
                    self.check_index(&index, &text.chars().count().into()).at(position.span).map(|()| Value::Nothing)
                }
            },
            _ => Err(self.expected("a list or a string", &whole).at(target.span)),
        }
    }

    pub fn check_index(&self, index: &Int, length: &Int) -> Result<()> {
        if index.is_negative() || index >= length {
            bail!("there is no item {} among {}", self.brief(&index.clone().into()), self.count(length, "item");
                "counting starts at 0, so the last item of `xs` is `xs[len(xs) - 1]`");
        }
        Ok(())
    }
}
