//! `prove`: walking a claim, and handing each comparison in it to the prover.

use cgt_base::error::{At, Cause, Error, Result, bail, error};
use cgt_base::text::count;
use cgt_checker::format::{Certificate, Trust};
use cgt_render::notation::Printer;
use cgt_render::proof::Prover;

use super::Interpreter;
use super::claim::{Claim, ClaimKind, Comparison, Operand, Quantified};
use super::code::Frame;
use super::evidence::{Evidence, Fact};
use super::loops::Walk;
use crate::syntax::ast::{Connective, Relation};
use crate::value::{Object, Value};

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

impl Claim {
    #[inline(never)]
    pub fn prove(&self, frame: &mut Frame) -> Result<Value> {
        let interpreter = frame.interpreter;
        let mut attempt = Attempt { prover: Prover::new(interpreter.forms), evidence: Evidence::default() };
        if !attempt.certify(self, frame)? {
            let error = Error::new(Cause::FalseClaim, "this claim is false, so it has no proof");
            return Err(error
                .notes(interpreter.running_case(0)?)
                .notes(interpreter.explain(&attempt.evidence, false)?)
                .at(self.span));
        }
        attempt.prover.finish().map(Value::object)
    }
}

impl Attempt<'_> {
    fn certify(&mut self, claim: &Claim, frame: &mut Frame) -> Result<bool> {
        match &claim.kind {
            ClaimKind::Compare(comparison) => self.certify_chain(comparison, frame),
            ClaimKind::Logic(Connective::And, operands) => {
                operands.iter().try_fold(true, |holds, operand| Ok(holds && self.certify(operand, frame)?))
            }
            ClaimKind::Quantified(quantified) if quantified.is_forall => self.certify_cases(quantified, frame),
            ClaimKind::Deep(inner) => inner.enter(|inner| self.certify(inner, frame)),
            ClaimKind::Block(block, result) => block.run(frame, |frame| self.certify(result, frame)),
            _ => Err(error!("`prove` takes only comparisons of games, and `forall` and `and` of them";
                "state the comparison that holds, as in `prove G |> H` for `not G <= H`; `check` takes any claim")),
        }
        .at(claim.span)
    }

    fn certify_cases(&mut self, quantified: &Quantified, frame: &mut Frame) -> Result<bool> {
        let interpreter = frame.interpreter;
        for clause in &quantified.cases.clauses {
            self.prover.trust(Trust::Domain, interpreter.quote(clause.domain_span));
            clause
                .conditions
                .iter()
                .for_each(|(_, span)| self.prover.trust(Trust::Condition, interpreter.quote(*span)));
        }
        quantified.cases.run_any(Walk::default(), frame, &mut |frame| {
            self.evidence.facts.push(quantified.case(frame));
            let holds = self.certify(&quantified.claim, frame)?;
            self.evidence.facts.pop_if(|_| holds);
            Ok(holds)
        })
    }

    fn certify_chain(&mut self, Comparison { operands, relations }: &Comparison, frame: &mut Frame) -> Result<bool> {
        let interpreter = frame.interpreter;
        let spellings =
            relations.iter().map(|&(relation, span)| spelling(relation).at(span)).collect::<Result<Vec<&str>>>()?;
        let mut side = |Operand { code, span, calls }: &Operand, prover: &mut Prover| {
            calls.iter().for_each(|&call| prover.trust(Trust::Function, interpreter.quote(call)));
            interpreter.to_form(&code.value(frame)?).map(|form| (*span, form)).at(*span)
        };
        let mut left = side(&operands[0], &mut self.prover)?;
        for ((operand, &(relation, _)), spelling) in operands[1..].iter().zip(relations).zip(spellings) {
            let right = side(operand, &mut self.prover)?;
            let sides = [&left, &right].map(|(span, form)| (*span, Value::from(form.clone())));
            if !interpreter.relate(relation, &sides[0].1, &sides[1].1)? {
                self.evidence.facts.push(Fact::Compared(relation, sides));
                return Ok(false);
            }
            if interpreter.forms.has_cycles(&left.1)? || interpreter.forms.has_cycles(&right.1)? {
                return Err(error!("`prove` does not take games in which play can go round in circles";
                    "`check` takes any claim, and `why` gives a strategy; if the game equals a short one, `canonical(G)` gives that"));
            }
            self.prover.claim(&left.1, spelling, &right.1)?;
            left = right;
        }
        Ok(true)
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
