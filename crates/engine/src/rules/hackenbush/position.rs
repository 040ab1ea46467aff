//! A Hackenbush graph as a position.

use std::cell::OnceCell;
use std::rc::Rc;

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::Result;
use cgt_base::player::Player;

use super::formats::source_text;
use super::graph::Graph;
use super::split::parts;
use super::value::value;
use super::winning::winning_cuts;
use crate::form::{Form, Position};
use crate::short::{Engine, Game};

/// A graph, or a graph less one edge. The cut is made only when needed, so listing a large graph's moves is cheap.
pub struct HackenbushPosition {
    before: Rc<Graph>,
    cut: Option<usize>,
    after: OnceCell<Rc<Graph>>,
}

impl HackenbushPosition {
    pub fn new(graph: Graph) -> HackenbushPosition {
        HackenbushPosition { before: Rc::new(graph), cut: None, after: OnceCell::new() }
    }

    pub(super) fn after_cut(before: &Rc<Graph>, cut: usize) -> HackenbushPosition {
        HackenbushPosition { before: before.clone(), cut: Some(cut), after: OnceCell::new() }
    }

    pub fn graph(&self, budget: &Budget) -> Result<&Rc<Graph>> {
        match (self.cut, self.after.get()) {
            (None, _) => Ok(&self.before),
            (_, Some(after)) => Ok(after),
            (Some(cut), None) => {
                self.before.after_cutting(cut, budget).map(|after| self.after.get_or_init(|| after.into()))
            }
        }
    }
}

/// The indices of the edges that the player may cut.
fn cuts(graph: &Graph, player: Player) -> impl Iterator<Item = usize> {
    graph.edges.iter().enumerate().filter(move |(_, edge)| edge.colour.allows(player)).map(|(index, _)| index)
}

impl Position for HackenbushPosition {
    fn value(&self, engine: &Engine) -> Result<Game> {
        value(self.graph(&engine.budget)?, engine)
    }

    fn options(&self, player: Player, engine: &Engine) -> Result<Vec<Form>> {
        let graph = self.graph(&engine.budget)?;
        Limit::Options.check(cuts(graph, player).count())?;
        cuts(graph, player)
            .map(|cut| engine.budget.poll().map(|()| Form::of(HackenbushPosition::after_cut(graph, cut))))
            .collect()
    }

    fn name_move(&self, player: Player, index: usize, budget: &Budget) -> Result<String> {
        let graph = self.graph(budget)?;
        let name = |cut: usize| format!("cut {}", graph.name_edge(graph.edges[cut]));
        Ok(cuts(graph, player).nth(index).map(name).unwrap_or_default())
    }

    fn parts(&self, engine: &Engine) -> Result<Option<Vec<Form>>> {
        let graph = self.graph(&engine.budget)?;
        let parts = parts(graph.vertex_count(), &graph.edges, &engine.budget)?;
        parts
            .iter()
            .map(|part| Ok(Form::of(HackenbushPosition::new(part.graph(graph, &engine.budget)?))))
            .collect::<Result<_>>()
            .map(Some)
    }

    fn winning_options(&self, player: Player, rest: Game, engine: &Engine) -> Result<Option<Vec<usize>>> {
        let graph = self.graph(&engine.budget)?;
        let winning = winning_cuts(graph, player, rest, engine)?;
        let wins = |(_, cut): &(usize, usize)| winning.binary_search(cut).is_ok();
        Ok(Some(cuts(graph, player).enumerate().filter(wins).map(|(index, _)| index).collect()))
    }

    fn describe(&self, budget: &Budget) -> Result<String> {
        source_text(self.graph(budget)?, budget)
    }

    /// Some edge can always be cut with nothing else falling.
    fn longest_play(&self, budget: &Budget) -> Result<Option<usize>> {
        Ok(Some(self.graph(budget)?.edges.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Colour;
    use crate::rules::hackenbush::{Builder, GROUND};

    #[test]
    fn the_copy_after_a_cut_can_be_stopped_and_made_later() {
        let (budget, mut builder) = (Budget::default(), Builder::new());
        builder.path(GROUND, &[Colour::Blue; 9], None, &budget).unwrap();
        let after = HackenbushPosition::after_cut(&builder.finish(&budget).unwrap().into(), 4);
        budget.interrupt();
        assert!(after.graph(&budget).is_err());
        budget.resume();
        assert_eq!(after.graph(&budget).unwrap().edges.len(), 4);
    }
}
