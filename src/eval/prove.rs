//! `prove`: walking a claim, and handing each comparison in it to the prover.

use cgt_base::budget::with_stack;
use cgt_base::error::{At, Cause, Error, Result, bail, error};
use cgt_base::text::count;
use cgt_checker::format::{Certificate, Trust};
use cgt_render::notation::Printer;
use cgt_render::proof::Prover;

use super::code::{Clause, Code, Link, Op, Quantified};
use super::evidence::{Evidence, Fact};
use super::expression::Frame;
use super::{Interpreter, Object, Value};
use crate::syntax::ast::{Connective, Relation};

impl Object for Certificate {
    fn kind(&self) -> &'static str {
        "certificate"
    }

    fn text(&self, _: &Interpreter, printer: Printer) -> Result<String> {
        let sizes = [(self.claims.len(), "comparison"), (self.nodes.len(), "node"), (self.steps.len(), "step")];
        let [claims, nodes, steps] = sizes.map(|(size, noun)| count(size, noun));
        Ok(printer.prose(&format!("a certificate of {claims}, with {nodes} and {steps}")))
    }
}

struct Attempt<'a> {
    prover: Prover<'a>,
    /// The cases being walked, and at the end the comparison that failed.
    evidence: Evidence,
}

impl Interpreter {
    #[inline(never)]
    pub(super) fn prove(&self, claim: &Code, frame: &mut Frame) -> Result<Value> {
        let mut attempt = Attempt { prover: Prover::new(&self.forms), evidence: Evidence::default() };
        if !self.certify(claim, frame, &mut attempt)? {
            let error = Error::new(Cause::FalseClaim, "this claim is false, so it has no proof");
            return Err(error
                .notes(self.running_case(0)?)
                .notes(self.explain(&attempt.evidence, false)?)
                .at(claim.span));
        }
        attempt.prover.finish().map(Value::object)
    }

    fn certify(&self, claim: &Code, frame: &mut Frame, attempt: &mut Attempt) -> Result<bool> {
        match &claim.op {
            Op::Compare(first, links) => self.certify_chain(first, links, frame, attempt),
            Op::Logic(Connective::And, operands) => {
                operands.iter().try_fold(true, |holds, operand| Ok(holds && self.certify(operand, frame, attempt)?))
            }
            Op::Quantified(quantified) if quantified.is_forall => self.certify_cases(quantified, frame, attempt),
            Op::Deep(inner) => with_stack(|| self.certify(inner, frame, attempt)),
            Op::Block(actions, result) => self.block(actions, frame, |frame| self.certify(result, frame, attempt)),
            _ => Err(error!("`prove` takes only comparisons of games, and `forall` and `and` of them";
                "state the comparison that holds, as in `prove G |> H` for `not G <= H`; `check` takes any claim")),
        }
        .at(claim.span)
    }

    fn certify_cases(&self, quantified: &Quantified, frame: &mut Frame, attempt: &mut Attempt) -> Result<bool> {
        for clause in &quantified.clauses {
            match clause {
                Clause::For(_, domain) => attempt.prover.trust(Trust::Domain, self.quote(domain.span)),
                Clause::If(condition) => attempt.prover.trust(Trust::Condition, self.quote(condition.span)),
            }
        }
        let outer = frame.locals.len();
        self.for_each_case(&quantified.clauses, frame, &mut |frame| {
            attempt.evidence.facts.push(Fact::Case(true, quantified.names.clone(), frame.locals[outer..].into()));
            let holds = self.certify(&quantified.claim, frame, attempt)?;
            attempt.evidence.facts.pop_if(|_| holds);
            Ok(holds)
        })
    }

    fn certify_chain(
        &self,
        first: &Code,
        links: &[Link<Relation>],
        frame: &mut Frame,
        attempt: &mut Attempt,
    ) -> Result<bool> {
        let relations = links.iter().map(|link| spelling(link.operator).at(link.operator_span));
        let relations = relations.collect::<Result<Vec<&str>>>()?;
        let mut side = |code: &Code, prover: &mut Prover| {
            self.declare_calls(code, prover);
            let value = self.evaluate(code, frame)?;
            self.to_form(&value).map(|form| (code.span, form)).at(code.span)
        };
        let mut left = side(first, &mut attempt.prover)?;
        for (link, relation) in links.iter().zip(relations) {
            let right = side(&link.operand, &mut attempt.prover)?;
            let sides = [&left, &right].map(|(span, form)| (*span, Value::Game(form.clone())));
            if !self.relate(link.operator, &sides[0].1, &sides[1].1)? {
                attempt.evidence.facts.push(Fact::Compared(link.operator, sides));
                return Ok(false);
            }
            attempt.prover.claim(&left.1, relation, &right.1)?;
            left = right;
        }
        Ok(true)
    }

    /// Lists the calls that a side is built from as taken on trust.
    fn declare_calls(&self, side: &Code, prover: &mut Prover) {
        let mut waiting = vec![side];
        while let Some(code) = waiting.pop() {
            match &code.op {
                Op::Call(..) => prover.trust(Trust::Function, self.quote(code.span)),
                Op::Chain(first, links) | Op::SumAsWritten(first, links) => {
                    waiting.extend(links.iter().rev().map(|link| &link.operand).chain([&**first]))
                }
                Op::Game(sides) => waiting.extend(sides.iter().flat_map(|side| &side.options)),
                Op::Unary(_, inner) | Op::Deep(inner) => waiting.push(inner),
                _ => {}
            }
        }
    }
}

fn spelling(relation: Relation) -> Result<&'static str> {
    Ok(match relation {
        Relation::Equal => "==",
        Relation::NotEqual => "!=",
        Relation::Less => "<",
        Relation::LessOrEqual => "<=",
        Relation::Greater => ">",
        Relation::GreaterOrEqual => ">=",
        Relation::Confused => "||",
        Relation::GreaterOrConfused => "|>",
        Relation::LessOrConfused => "<|",
        Relation::SameOutcome => "~",
        Relation::SameForm | Relation::In | Relation::NotIn => {
            bail!("`prove` cannot take `===` or `in`, which no strategy shows"; "compare values with `==`; `check` takes any claim")
        }
    })
}
