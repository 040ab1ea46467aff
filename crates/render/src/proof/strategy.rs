//! The steps of a certificate: one good move for the winner, and every move for the loser.

use cgt_base::error::{Result, bail};
use cgt_checker::format::{Step, WrittenLeaf};
use cgt_checker::leaf::Leaf;
use cgt_checker::position::Position;
use cgt_engine::num::Dyadic;
use cgt_engine::short::{Game, NumberUpStar};

use super::Prover;

impl Prover<'_> {
    /// The steps that settle these positions. One that is only a leaf needs none.
    pub(super) fn steps_for(&mut self, positions: Vec<Position>) -> Result<Vec<usize>> {
        let played = positions.into_iter().filter(|position| position.by_arithmetic().is_none());
        let mut steps = played.map(|position| self.step(position)).collect::<Result<Vec<usize>>>()?;
        steps.sort_unstable();
        steps.dedup();
        Ok(steps)
    }

    fn step(&mut self, position: Position) -> Result<usize> {
        if let Some(known) = self.steps.get_index_of(&position) {
            return Ok(known);
        }
        let forms = self.forms;
        let wins = self.left_wins(&position)?;
        let replies = self.replies(&position, wins)?;
        let by = forms.engine.descend(|| self.steps_for(replies))?;
        let Leaf { numerator, exponent, ups, nimber } = &position.leaf;
        let leaf = WrittenLeaf(numerator.to_string(), *exponent, ups.to_string(), nimber.to_string());
        let parts = position.parts.iter().map(|(&node, count)| (count.to_string(), node)).collect();
        forms.engine.budget.reserve_to_grow::<(Position, Step)>(self.steps.len(), self.steps.capacity())?;
        Ok(self.steps.insert_full(position, Step { parts, leaf, wins, by }).0)
    }

    /// What Right faces after the moves of Left's that the step must cover, negated so that Left is again to move.
    fn replies(&self, position: &Position, wins: bool) -> Result<Vec<Position>> {
        let budget = &self.forms.engine.budget;
        let turned = |option: Position| budget.poll().and_then(|()| option.negative());
        let in_parts = self.nodes.moves_in_parts(position, budget)?.into_iter().map(turned);
        let mut in_parts = in_parts.collect::<Result<Vec<Position>>>()?;
        // A winner who leaves the leaf till last never counts down a large number.
        in_parts.sort_by_cached_key(|reply| {
            (!self.steps.contains_key(reply) && !reply.parts.is_empty(), reply.parts.len())
        });
        let replies = in_parts.into_iter().map(Ok).chain(position.moves_in_leaf()?.map(turned));
        if !wins {
            return replies.collect();
        }
        for reply in replies {
            let reply = reply?;
            if !self.left_wins(&reply)? {
                return Ok(vec![reply]);
            }
        }
        bail!("a game's value does not agree with its moves"; "this is a fault in cgt; please report it")
    }

    /// Whether Left wins moving first, by the engine's values.
    pub(super) fn left_wins(&self, position: &Position) -> Result<bool> {
        let (forms, mut total) = (self.forms, Game::ZERO);
        for (&node, count) in &position.parts {
            total = forms
                .engine
                .add(total, forms.engine.multiple(&count.clone().into(), forms.value(&self.written[node])?)?)?;
        }
        let Leaf { numerator, exponent, ups, nimber } = position.leaf.clone();
        let number = Dyadic::new(numerator.into(), exponent as usize);
        let leaf = NumberUpStar { number, ups: ups.into(), nimber: nimber.into() };
        Ok(!forms.engine.at_most(total, forms.engine.number_up_star(leaf.negative())?)?)
    }
}
