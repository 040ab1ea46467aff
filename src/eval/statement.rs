//! Running statements.

use cgt_base::budget::with_stack;
use cgt_base::error::{At, Cause, Error, Result};

use super::code::{Action, Check, Clause, Code, LastValue, Op};
use super::evidence::{Evidence, Fact};
use super::expression::Frame;
use super::{Detail, Interpreter, Program, Value};
use crate::events::{self, Answer, Event};
use crate::syntax::ast::Unary;

impl Interpreter {
    pub fn run(&self, program: &Program) -> Result<()> {
        program.actions.iter().try_for_each(|action| self.perform(action, &mut Frame::default()))
    }

    #[inline(never)]
    pub(super) fn perform(&self, action: &Action, frame: &mut Frame) -> Result<()> {
        match action {
            Action::Let(pattern, value) => self.bind(pattern, self.evaluate(value, frame)?, frame),
            _ => with_stack(|| self.perform_other(action, frame)),
        }
    }

    #[inline(never)]
    fn perform_other(&self, action: &Action, frame: &mut Frame) -> Result<()> {
        match action {
            Action::Show(code, last) => self.show_statement(code, last.as_ref(), frame).at(code.span),
            Action::Let(..) => self.perform(action, frame),
            Action::LetGlobal(pattern, value, slots) => {
                self.bind(pattern, self.evaluate(value, frame)?, frame)?;
                slots.iter().zip(frame.locals.drain(..)).for_each(|(&slot, value)| self.set_global(slot, Some(value)));
                Ok(())
            }
            Action::Define(definitions) => {
                self.define(definitions, frame).map(|functions| frame.locals.extend(functions))
            }
            Action::For(clauses, names, body) => self.repeat_for(clauses, names, body, frame),
            Action::Assert(claim, message) => self.assert(claim, message.as_ref(), frame).at(claim.span),
            Action::Check(check) => self.check(check, frame).at(check.claim.span),
            Action::Why(claim) => self.why(claim, frame).at(claim.span),
            Action::Muted(actions) => {
                let was_muted = self.muted.replace(true);
                let result = actions.iter().try_for_each(|action| self.perform(action, frame));
                self.muted.set(was_muted);
                result
            }
        }
    }

    fn repeat_for(&self, clauses: &[Clause], names: &[String], body: &Action, frame: &mut Frame) -> Result<()> {
        let outer = frame.locals.len();
        let mut round = |frame: &mut Frame| {
            let depth = self.open_cases.borrow().len();
            self.open_cases.borrow_mut().extend(names.iter().cloned().zip(frame.locals[outer..].iter().cloned()));
            let result = self.perform(body, frame);
            self.open_cases.borrow_mut().truncate(depth);
            result.map(|()| true)
        };
        self.for_each_case(clauses, frame, &mut round).map(drop)
    }

    /// The values of the `for` loops that are running, innermost last, unless no more than `named` are.
    pub(super) fn running_case(&self, named: usize) -> Result<Option<String>> {
        const MOST_NAMED: usize = 12;
        let cases = self.open_cases.borrow().clone();
        let innermost = cases[cases.len().saturating_sub(MOST_NAMED)..].iter().map(|(name, value)| (name, value));
        (cases.len() > named).then(|| Ok(format!("in the case {}", self.assignments(innermost)?))).transpose()
    }

    pub(super) fn evaluate_with_evidence(
        &self,
        code: &Code,
        frame: &mut Frame,
        evidence: &mut Evidence,
    ) -> Result<Value> {
        match code.op {
            Op::Compare(..) | Op::Logic(..) | Op::Quantified(_) | Op::Unary(Unary::Not, _) => {
                self.judge(code, frame, evidence).map(Value::Bool)
            }
            _ => self.evaluate(code, frame),
        }
    }

    fn show_statement(&self, code: &Code, last: Option<&LastValue>, frame: &mut Frame) -> Result<()> {
        let mut evidence = Evidence::default();
        let value = self.evaluate_with_evidence(code, frame, &mut evidence)?;
        let is_nothing = matches!(value, Value::Nothing);
        if !is_nothing {
            self.emit(Event::Value(self.answer(&value, &evidence)?))?;
        }
        if let Some(LastValue { slot, previous }) = last {
            self.set_global(
                *slot,
                if is_nothing { previous.and_then(|previous| self.global(previous)) } else { Some(value) },
            );
        }
        Ok(())
    }

    fn answer(&self, value: &Value, evidence: &Evidence) -> Result<Answer> {
        let gloss = match (value, &evidence.facts[..]) {
            (Value::Outcome(outcome), _) => Some(outcome.words().to_owned()),
            (Value::Bool(_), [Fact::Exhausted(true, cases)]) => {
                Some(format!("checked on {}", cgt_base::text::count(*cases as usize, "case")))
            }
            (Value::Bool(false), [Fact::Compared(relation, [(_, left), (_, right)])]) => {
                Some(self.true_relation(*relation, left, right)?)
            }
            _ => None,
        };
        let evidence = match value {
            Value::Bool(holds) if evidence.cases.is_some() => self.explain(evidence, *holds)?,
            _ => Vec::new(),
        };
        Ok(Answer {
            kind: value.kind(),
            text: self.show(value, self.printer(), self.settings.detail)?,
            in_colour: if let Value::Object(object) = value { object.in_colour(self.printer()) } else { None },
            gloss,
            evidence,
        })
    }

    fn assert(&self, claim: &Code, message: Option<&Code>, frame: &mut Frame) -> Result<()> {
        let mut evidence = Evidence::default();
        if self.judge(claim, frame, &mut evidence)? {
            return self.emit(Event::Asserted);
        }
        let message = match message {
            Some(message) => self.show_bare(&self.evaluate(message, frame)?, self.printer(), Detail::Display)?,
            None => "this claim is false".to_owned(),
        };
        Err(Error::new(Cause::FalseClaim, message).notes(self.running_case(0)?).notes(self.explain(&evidence, false)?))
    }

    fn check(&self, check: &Check, frame: &mut Frame) -> Result<()> {
        let mut evidence = Evidence::default();
        let passed = self.judge(&check.claim, frame, &mut evidence)?;
        let mut name = check.name.clone().unwrap_or_else(|| self.quote(check.claim.span));
        if !check.loop_variables.is_empty() {
            let (names, codes): (Vec<&String>, Vec<&Code>) =
                check.loop_variables.iter().map(|(name, code)| (name, code)).unzip();
            let values: Vec<Value> = codes.into_iter().map(|code| self.evaluate(code, frame)).collect::<Result<_>>()?;
            name += &format!(" ({})", self.assignments(names.into_iter().zip(&values))?);
        }
        let (cases, place) = (evidence.cases, self.place(check.claim.span, ""));
        let case = if passed { None } else { self.running_case(check.loop_variables.len())? };
        let evidence = case.into_iter().chain(self.explain(&evidence, passed)?).collect();
        self.emit(Event::Check(events::Check { name, passed, cases, evidence, place }))
    }
}
