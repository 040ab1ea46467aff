//! The value of a graph, block by block from the top down.
//!
//! A bridge raises its load by an ordinal sum. A green block under nimbers fuses. Any other block is searched.

use super::blocks::{Block, Blocks};
use super::graph::{Edge, GROUND, Graph};
use super::load::Load;
use super::search::LoadedBlock;
use crate::error::Result;
use crate::rules::Colour;
use crate::short::{Engine, Game};

pub fn value(graph: &Graph, engine: &Engine) -> Result<Game> {
    engine.budget.reserve(graph.vertex_count() * size_of::<Load>() * 2)?;
    let mut loads = vec![Load::default(); graph.vertex_count()];
    for block in Blocks::of(loads.len(), &graph.edges, &engine.budget)?.iter() {
        engine.budget.poll()?;
        let worth = block_value(block, &graph.edges, &mut loads, engine)?;
        let root = &mut loads[block.root as usize];
        *root = std::mem::take(root).plus(worth, engine)?;
    }
    loads[GROUND as usize].game(engine)
}

/// The value of a block with all that hangs from it. This uses up the loads on its vertices.
fn block_value(block: Block, edges: &[Edge], loads: &mut [Load], engine: &Engine) -> Result<Load> {
    let vertices = block.raised_vertices(edges);
    let mut carried = vertices.iter().map(|&vertex| std::mem::take(&mut loads[vertex as usize]));
    if let [edge] = block.edges {
        return carried.next().unwrap_or_default().raised(edges[*edge as usize].colour, engine);
    }
    let carried: Vec<Game> = carried.map(|load| load.game(engine)).collect::<Result<_>>()?;
    let heaps = carried.iter().try_fold(0, |total, &load| Some(total ^ engine.as_nimber(load)?.size()));
    if let Some(heaps) = heaps.filter(|_| block.edges.iter().all(|&edge| edges[edge as usize].colour == Colour::Green))
    {
        return Ok(Load::Nimber(heaps ^ (block.edges.len() % 2)));
    }
    let mut own_edges = block.on_the_ground(edges, &vertices);
    own_edges.sort_unstable();
    let loaded = LoadedBlock { edges: own_edges, loads: std::iter::once(Game::ZERO).chain(carried).collect() };
    Ok(Load::of(loaded.value(engine)?, engine))
}
