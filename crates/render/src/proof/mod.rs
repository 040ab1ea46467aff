//! Writing certificates. The engine chooses the winning moves, and the checker's own rules list the moves to answer.

mod json;
mod nodes;
mod strategy;

use cgt_base::error::{Cause, Result, error};
use cgt_checker::check;
use cgt_checker::format::{Certificate, Claim, FORMAT, Node, Step, Trust, VERSION};
use cgt_checker::position::{Nodes, Position};
use cgt_engine::form::{Form, Forms};
use indexmap::{IndexMap, IndexSet};
pub use json::to_json;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub struct Prover<'a> {
    forms: &'a Forms,
    /// Each node, with a form that has its value.
    written: IndexMap<Node, Form, FxBuildHasher>,
    nodes: Nodes,
    /// The form is kept so that its address is not used again.
    seen: FxHashMap<nodes::Key, (usize, Form)>,
    steps: IndexMap<Position, Step, FxBuildHasher>,
    claims: Vec<Claim>,
    trusted: IndexSet<(Trust, String)>,
}

impl<'a> Prover<'a> {
    pub fn new(forms: &'a Forms) -> Prover<'a> {
        Prover {
            forms,
            written: IndexMap::default(),
            nodes: Nodes::default(),
            seen: FxHashMap::default(),
            steps: IndexMap::default(),
            claims: Vec::new(),
            trusted: IndexSet::new(),
        }
    }

    pub fn trust(&mut self, kind: Trust, label: String) {
        self.trusted.insert((kind, label));
    }

    /// Adds a true comparison. The relation is spelt as in a certificate.
    pub fn claim(&mut self, left: &Form, relation: &str, right: &Form) -> Result<()> {
        let (left, right) = (self.node(left)?, self.node(right)?);
        let (g, h) = (self.nodes.position(left)?, self.nodes.position(right)?);
        let difference = g.clone().plus(-1, h)?;
        let needed = match relation {
            "~" => vec![g.clone(), g.negative()?, h.clone(), h.negative()?],
            "<=" | "|>" => vec![difference],
            "!=" if self.left_wins(&difference)? => vec![difference],
            ">=" | "<|" | "!=" => vec![difference.negative()?],
            _ => vec![difference.negative()?, difference],
        };
        let by = self.steps_for(needed)?;
        self.claims.push(Claim { left, relation: relation.to_owned(), right, by });
        Ok(())
    }

    /// No certificate is given out unchecked.
    pub fn finish(self) -> Result<Certificate> {
        if self.claims.is_empty() {
            return Err(
                error!("this `forall` has no cases, so there is nothing to prove"; "its domain is empty, or its `where` is never true"),
            );
        }
        let certificate = Certificate {
            format: FORMAT.to_owned(),
            version: VERSION,
            nodes: self.written.into_keys().collect(),
            steps: self.steps.into_values().collect(),
            claims: self.claims,
            trusted: self.trusted.into_iter().collect(),
        };
        check(&certificate, &self.forms.engine.budget).map_err(|fault| match fault.cause {
            Cause::FalseClaim => error!("the checker refuses the engine's proof: {}", fault.message; "this is a fault in cgt; please report it"),
            _ => fault,
        })?;
        Ok(certificate)
    }
}
