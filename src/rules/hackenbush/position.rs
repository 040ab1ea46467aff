//! A Hackenbush graph as a position.

use std::cell::OnceCell;
use std::rc::Rc;

use super::formats::source_text;
use super::graph::Graph;
use super::split::parts;
use super::value::value;
use super::winning::winning_cuts;
use crate::budget::{Budget, Limit};
use crate::error::Result;
use crate::form::{Form, Position};
use crate::player::Player;
use crate::short::{Engine, Game};

/// A graph, or a graph less one edge. The cut is made only when needed, so listing a large graph's moves is cheap.
pub struct Bush {
    before: Rc<Graph>,
    cut: Option<usize>,
    after: OnceCell<Rc<Graph>>,
}

impl Bush {
    pub fn new(graph: Graph) -> Bush {
        Bush { before: Rc::new(graph), cut: None, after: OnceCell::new() }
    }

    pub fn graph(&self) -> &Rc<Graph> {
        match self.cut {
            None => &self.before,
            Some(cut) => self.after.get_or_init(|| Rc::new(self.before.after_cutting(cut))),
        }
    }

    /// The indices of the edges that the player may cut.
    fn cuts(&self, player: Player) -> impl Iterator<Item = usize> {
        self.graph()
            .edges
            .iter()
            .enumerate()
            .filter(move |(_, edge)| edge.colour.allows(player))
            .map(|(index, _)| index)
    }
}

impl Position for Bush {
    fn value(&self, engine: &Engine) -> Result<Game> {
        value(self.graph(), engine)
    }

    fn options(&self, player: Player, _: &Engine) -> Result<Vec<Form>> {
        Limit::Options.check(self.cuts(player).count())?;
        let after =
            |cut: usize| Form::of(Bush { before: self.graph().clone(), cut: Some(cut), after: OnceCell::new() });
        Ok(self.cuts(player).map(after).collect())
    }

    fn name_move(&self, player: Player, index: usize, _: &Budget) -> Result<String> {
        let graph = self.graph();
        let name = |cut: usize| format!("cut {}", graph.name_edge(graph.edges[cut]));
        Ok(self.cuts(player).nth(index).map(name).unwrap_or_default())
    }

    fn parts(&self, engine: &Engine) -> Result<Option<Vec<Form>>> {
        let parts = parts(self.graph().vertex_count(), &self.graph().edges, &engine.budget)?;
        parts
            .iter()
            .map(|part| Ok(Form::of(Bush::new(part.graph(self.graph(), &engine.budget)?))))
            .collect::<Result<_>>()
            .map(Some)
    }

    fn winning_options(&self, player: Player, rest: Game, engine: &Engine) -> Result<Option<Vec<usize>>> {
        let winning = winning_cuts(self.graph(), player, rest, engine)?;
        let wins = |(_, cut): &(usize, usize)| winning.binary_search(cut).is_ok();
        Ok(Some(self.cuts(player).enumerate().filter(wins).map(|(index, _)| index).collect()))
    }

    fn describe(&self, budget: &Budget) -> Result<String> {
        source_text(self.graph(), budget)
    }

    /// Some edge can always be cut with nothing else falling.
    fn longest_play(&self) -> Option<usize> {
        Some(self.graph().edges.len())
    }
}
