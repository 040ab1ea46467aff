//! The value of a graph, block by block from the top down.
//!
//! A bridge raises its load by an ordinal sum. A green block under nimbers fuses. Any other block is searched, and
//! each position in that search falls into blocks again.

use super::blocks::{Block, Blocks};
use super::graph::{Edge, GROUND, Graph, Vertex};
use super::load::Load;
use crate::error::Result;
use crate::player::Player;
use crate::rules::Colour;
use crate::short::{Engine, Game, Games};
use crate::solver::{Problem, Solver};

pub fn value(graph: &Graph, engine: &Engine) -> Result<Game> {
    engine.budget.reserve(graph.vertex_count() * size_of::<Load>() * 2)?;
    fold(&Solver::new(engine, &Search), &graph.edges, vec![Load::default(); graph.vertex_count()])
}

/// The value of the edges, with the given loads already on their vertices.
fn fold(solver: &Solver<Search>, edges: &[Edge], mut loads: Vec<Load>) -> Result<Game> {
    for block in Blocks::of(loads.len(), edges, &solver.engine.budget)?.iter() {
        solver.engine.budget.poll()?;
        let worth = block_value(solver, block, edges, &mut loads)?;
        let root = &mut loads[block.root as usize];
        *root = std::mem::take(root).plus(worth, solver.engine)?;
    }
    loads[GROUND as usize].game(solver.engine)
}

/// The value of a block with all that hangs from it. This uses up the loads on its vertices.
pub(super) fn block_value(solver: &Solver<Search>, block: Block, edges: &[Edge], loads: &mut [Load]) -> Result<Load> {
    let engine = solver.engine;
    let vertices = block.raised_vertices(edges);
    let mut take = |vertex: &Vertex| std::mem::take(&mut loads[*vertex as usize]);
    if let [edge] = block.edges {
        return vertices.first().map(take).unwrap_or_default().raised(edges[*edge as usize].colour, engine);
    }
    let carried: Vec<Game> = vertices.iter().map(|vertex| take(vertex).game(engine)).collect::<Result<_>>()?;
    let heaps = carried.iter().try_fold(0, |total, &load| Some(total ^ engine.as_nimber(load)?.size()));
    if let Some(heaps) = heaps.filter(|_| block.edges.iter().all(|&edge| edges[edge as usize].colour == Colour::Green))
    {
        return Ok(Load::Nimber(heaps ^ (block.edges.len() % 2)));
    }
    let renumber = |vertex: Vertex| vertices.binary_search(&vertex).map_or(GROUND, |index| index as Vertex + 1);
    let mut own_edges: Vec<Edge> = (block.edges.iter().map(|&edge| edges[edge as usize]))
        .map(|Edge { ends, colour }| (ends.map(renumber), colour))
        .map(|([a, b], colour)| Edge { ends: [a.min(b), a.max(b)], colour })
        .collect();
    own_edges.sort_unstable();
    let loaded = LoadedBlock { edges: own_edges, loads: std::iter::once(Game::ZERO).chain(carried).collect() };
    Ok(Load::of(solver.solve(&loaded)?, engine))
}

/// A block that stands on the ground, with the value that hangs from each of its vertices.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LoadedBlock {
    pub edges: Vec<Edge>,
    pub loads: Vec<Game>,
}

pub struct Search;

impl Problem for Search {
    type State = LoadedBlock;
    type Value = Game;

    fn compute(&self, solver: &Solver<Search>, block: &LoadedBlock) -> Result<Game> {
        let engine = solver.engine;
        let loads: Vec<Load> = block.loads.iter().map(|&load| Load::of(load, engine)).collect();
        let mut options = [Games::new(), Games::new()];
        for (index, edge) in block.edges.iter().enumerate() {
            if index == 0 || block.edges[index - 1] != *edge {
                let mut rest = block.edges.clone();
                rest.remove(index);
                let left_over = fold(solver, &rest, loads.clone())?;
                Player::BOTH
                    .into_iter()
                    .filter(|&player| edge.colour.allows(player))
                    .for_each(|player| options[player].push(left_over));
            }
        }
        for (vertex, &load) in block.loads.iter().enumerate() {
            for player in Player::BOTH {
                for option in engine.options(load, player)? {
                    let mut lighter = loads.clone();
                    lighter[vertex] = Load::of(option, engine);
                    options[player].push(fold(solver, &block.edges, lighter)?);
                }
            }
        }
        engine.game(options)
    }
}
