//! Deciding claims. The same walk serves a bare condition and a claim whose verdict must be explained.

use cgt_base::budget::with_stack;
use cgt_base::error::{At, Result, error};
use cgt_base::source::Span;

use super::code::{Code, Link, Op, Quantified};
use super::evidence::{Fact, Recorder};
use super::expression::Frame;
use super::{Interpreter, small_int};
use crate::syntax::ast::{Connective, Relation, Unary};

impl Interpreter {
    /// Decides a bare condition. With no facts to record, one comparison needs no copies of its sides.
    #[inline]
    pub(super) fn holds(&self, claim: &Code, frame: &mut Frame) -> Result<bool> {
        if let Op::Compare(left, links) = &claim.op
            && let [Link { operator: relation, operand: right, .. }] = &links[..]
            && *relation != Relation::Confused
        {
            if let Some(a) = frame.word(left)
                && let Some(b) = frame.word(right)
                && let Some(holds) = small_int::compare(*relation, a, b)
            {
                return Ok(holds);
            }
            if let (Some(a), Some(b)) = (frame.stored(left), frame.stored(right)) {
                return self.relate(*relation, a, b).at(left.span.to(right.span));
            }
        }
        self.judge(claim, frame, &mut ())
    }

    /// Leaves with the recorder the facts that the verdict rests on.
    pub(super) fn judge(&self, claim: &Code, frame: &mut Frame, recorder: &mut impl Recorder) -> Result<bool> {
        match &claim.op {
            Op::Compare(first, links) => self.judge_comparison(first, links, frame, recorder),
            Op::Logic(connective, operands) => self.judge_logic(*connective, operands, frame, recorder),
            Op::Quantified(quantified) => self.judge_quantified(quantified, claim.span, frame, recorder),
            Op::Unary(Unary::Not, inner) => self.judge(inner, frame, recorder).map(|holds| !holds),
            Op::Deep(inner) => with_stack(|| self.judge(inner, frame, recorder)),
            Op::Block(actions, result) => self.block(actions, frame, |frame| self.judge(result, frame, recorder)),
            Op::If(_) => self.judge(self.branch(claim, frame)?, frame, recorder),
            _ => {
                let holds = self.to_bool(&self.evaluate(claim, frame)?).at(claim.span)?;
                recorder.record(|| Fact::Plain(claim.span, holds));
                Ok(holds)
            }
        }
    }

    #[inline(always)]
    fn judge_comparison(
        &self,
        first: &Code,
        links: &[Link<Relation>],
        frame: &mut Frame,
        recorder: &mut impl Recorder,
    ) -> Result<bool> {
        let (mut left, mut left_span) = (self.evaluate(first, frame)?, first.span);
        let start = recorder.mark();
        for Link { operator: relation, operator_span, operand } in links {
            let right = self.evaluate(operand, frame)?;
            if *relation == Relation::Confused && left.is_plain() && right.is_plain() {
                self.warn_of_confused_numbers(left_span, *operator_span, operand.span)?;
            }
            let holds = self.relate(*relation, &left, &right).at(left_span.to(operand.span))?;
            if !holds {
                recorder.forget(start..recorder.mark());
            }
            recorder.record(|| Fact::Compared(*relation, [(left_span, left.clone()), (operand.span, right.clone())]));
            if !holds {
                return Ok(false);
            }
            (left, left_span) = (right, operand.span);
        }
        Ok(true)
    }

    #[cold]
    fn warn_of_confused_numbers(&self, left: Span, operator: Span, right: Span) -> Result<()> {
        if self.quote(operator) != "<>" {
            return Ok(());
        }
        self.warn(operator, || {
            error!("`<>` means \"confused with\", which two numbers never are";
                "for \"not equal\", write `{} != {}`", self.quote(left), self.quote(right))
        })
    }

    #[inline(never)]
    fn judge_logic(
        &self,
        connective: Connective,
        operands: &[Code],
        frame: &mut Frame,
        recorder: &mut impl Recorder,
    ) -> Result<bool> {
        let start = recorder.mark();
        for (index, operand) in operands.iter().enumerate() {
            let own_facts = recorder.mark();
            let is_premise = connective == Connective::Implies && index + 1 < operands.len();
            let holds = self.judge(operand, frame, recorder)? != is_premise;
            if holds != (connective == Connective::And) {
                recorder.forget(start..own_facts);
                return Ok(holds);
            }
        }
        Ok(connective == Connective::And)
    }

    #[inline(never)]
    fn judge_quantified<R: Recorder>(
        &self,
        quantified: &Quantified,
        span: Span,
        frame: &mut Frame,
        recorder: &mut R,
    ) -> Result<bool> {
        let Quantified { is_forall, clauses, names, claim } = quantified;
        let (outer, start, mut cases) = (frame.locals.len(), recorder.mark(), 0);
        let is_outermost = self.open_quantifiers.replace(self.open_quantifiers.get() + 1) == 0;
        let ran_out = self.run_clauses(clauses, is_outermost, frame, &mut |frame| {
            let counted = recorder.cases();
            recorder.record(|| Fact::Case(*is_forall, names.clone(), frame.locals[outer..].into()));
            let decides = self.judge(claim, frame, recorder)? != *is_forall;
            // A quantifier directly inside this one has counted its own cases.
            let inner_cases = recorder.cases() - counted;
            let own_cases = u64::from(inner_cases == 0 && !matches!(claim.op, Op::Quantified(_)));
            recorder.count_cases(own_cases);
            cases += if R::COUNTS { inner_cases + own_cases } else { 1 };
            if !decides {
                recorder.forget(start..recorder.mark());
            }
            Ok(!decides)
        });
        self.open_quantifiers.set(self.open_quantifiers.get() - 1);
        if is_outermost {
            self.budget.show_cases(0, 0);
        }
        let ran_out = ran_out?;
        recorder.count_cases(0);
        if ran_out {
            recorder.record(|| Fact::Exhausted(*is_forall, cases));
        }
        if R::COUNTS && is_outermost && *is_forall && ran_out && cases == 0 {
            self.warn(span, || error!("this `forall` has no cases, so it shows nothing"; "its domain is empty, or its `where` is never true"))?;
        }
        Ok(ran_out == *is_forall)
    }
}
