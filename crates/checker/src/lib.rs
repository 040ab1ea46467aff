//! The checker behind `cgt verify`. It shares only the budget and the error type with the engine, and never recurses.
//! `docs/certificates.md` states the format and the rules.
//!
//! This crate is internal. Only the API of `cgt_lang` is kept stable.

pub mod format;
pub mod leaf;
mod parse;
pub mod position;
mod statement;

use std::collections::HashMap;

use cgt_base::budget::Budget;
use cgt_base::error::{Cause, Error, Result};
use format::{Certificate, Claim, Step};
use leaf::{Leaf, integer};
use position::{Nodes, Position};
pub use statement::Statement;

/// A bad certificate is an error whose cause is a false claim.
pub fn verify(text: &str, budget: &Budget) -> Result<Statement> {
    let certificate = parse::parse(text, budget)?;
    check(&certificate, budget)?;
    Statement::of(&certificate, budget)
}

fn refusal(reason: impl Into<String>) -> Error {
    Error::new(Cause::FalseClaim, reason)
}

pub fn check(certificate: &Certificate, budget: &Budget) -> Result<()> {
    let mut checker = Checker { nodes: Nodes::default(), facts: Vec::new(), budget };
    each("node", &certificate.nodes, budget, |node| checker.nodes.push(node, budget))?;
    each("step", &certificate.steps, budget, |step| checker.step(step))?;
    each("claim", &certificate.claims, budget, |claim| checker.claim(claim))?;
    if certificate.claims.is_empty() { Err(refusal("it claims nothing")) } else { Ok(()) }
}

fn each<T>(noun: &str, items: &[T], budget: &Budget, mut check: impl FnMut(&T) -> Result<()>) -> Result<()> {
    items.iter().enumerate().try_for_each(|(index, item)| {
        budget.poll()?;
        check(item).map_err(|error| error.prefixed(&format!("{noun} {index}")))
    })
}

struct Checker<'a> {
    nodes: Nodes,
    /// For each step that has passed, its position and whether Left wins it moving first.
    facts: Vec<(Position, bool)>,
    budget: &'a Budget,
}

impl Checker<'_> {
    /// Tells whether Left wins a position moving first, where arithmetic or one of these steps settles it.
    fn citing(&self, steps: &[usize]) -> Result<impl Fn(&Position) -> Option<bool>> {
        let mut cited = HashMap::new();
        for &step in steps {
            self.budget.poll()?;
            let missing = || refusal(format!("it refers to step {step}, which does not come before it"));
            let (position, wins) = self.facts.get(step).ok_or_else(missing)?;
            cited.insert(position, *wins);
        }
        Ok(move |position: &Position| position.by_arithmetic().or_else(|| cited.get(position).copied()))
    }

    fn step(&mut self, step: &Step) -> Result<()> {
        let mut position = Position { leaf: Leaf::read(&step.leaf)?, ..Position::default() };
        for (count, node) in &step.parts {
            self.budget.poll()?;
            position = position.plus(integer(count)?, self.nodes.position(*node)?)?;
        }
        match (step.wins, self.outcome_by_moves(&position, &step.by)?) {
            (true, Some(false) | None) => return Err(refusal("it shows no winning move for Left")),
            (false, Some(true) | None) => return Err(refusal("one of Left's moves has no answer")),
            _ => self.facts.push((position, step.wins)),
        }
        Ok(())
    }

    /// Left wins if Right, moving first, loses after some move of hers; she loses if he wins after every one.
    fn outcome_by_moves(&self, position: &Position, steps: &[usize]) -> Result<Option<bool>> {
        let (left_wins, mut all_answered) = (self.citing(steps)?, true);
        for option in self.nodes.moves_in_parts(position, self.budget)?.into_iter().chain(position.moves_in_leaf()?) {
            self.budget.poll()?;
            // Right's part in a game is Left's part in its negative.
            match left_wins(&option.negative()?) {
                Some(false) => return Ok(Some(true)),
                Some(true) => {}
                None => all_answered = false,
            }
        }
        Ok(all_answered.then_some(false))
    }

    fn claim(&self, claim: &Claim) -> Result<()> {
        let left_wins = self.citing(&claim.by)?;
        let winners = |game: &Position| game.negative().map(|negative| [left_wins(game), left_wins(&negative)]);
        let (g, h) = (self.nodes.position(claim.left)?, self.nodes.position(claim.right)?);
        let [left, right] = winners(&g.clone().plus(-1, h)?)?;
        let (wins, loses) = (Some(true), Some(false));
        let is_shown = match claim.relation.as_str() {
            "<=" => left == loses,
            ">=" => right == loses,
            "|>" => left == wins,
            "<|" => right == wins,
            "==" => left == loses && right == loses,
            "<" => left == loses && right == wins,
            ">" => left == wins && right == loses,
            "||" => left == wins && right == wins,
            "!=" => left == wins || right == wins,
            "~" => !winners(g)?.contains(&None) && winners(g)? == winners(h)?,
            _ => return Err(refusal("its relation is unknown")),
        };
        if is_shown { Ok(()) } else { Err(refusal("it does not follow from the steps that it cites")) }
    }
}
