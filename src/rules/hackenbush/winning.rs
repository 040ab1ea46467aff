//! The parts of a graph, and its winning cuts, each part by the best method that fits it.

use super::blocks::Blocks;
use super::graph::{Builder, GROUND, Graph};
use super::value::value;
use super::{green_cuts, tree_cuts};
use crate::budget::Budget;
use crate::error::Result;
use crate::player::Player;
use crate::rules::Colour;
use crate::short::{Engine, Game};

/// Edges that meet the others only at the ground.
#[derive(Default)]
pub struct Part {
    pub edges: Vec<usize>,
    has_cycle: bool,
}

/// In the order of their first edges.
pub fn parts(graph: &Graph, budget: &Budget) -> Result<Vec<Part>> {
    let (mut parts, mut part_at) = (Vec::<Part>::new(), vec![0; graph.vertex_count()]);
    for block in Blocks::of(part_at.len(), &graph.edges, budget)?.iter().rev() {
        if block.root == GROUND {
            part_at[GROUND as usize] = parts.len();
            parts.push(Part::default());
        }
        let index = part_at[block.root as usize];
        block.raised_vertices(&graph.edges).iter().for_each(|&vertex| part_at[vertex as usize] = index);
        parts[index].edges.extend(block.edges.iter().map(|&edge| edge as usize));
        parts[index].has_cycle |= block.edges.len() > 1;
    }
    parts.iter_mut().for_each(|part| part.edges.sort_unstable());
    parts.sort_unstable_by_key(|part| part.edges[0]);
    Ok(parts)
}

impl Part {
    pub fn graph(&self, whole: &Graph) -> Result<Graph> {
        let mut builder = Builder::new();
        for edge in self.edges.iter().map(|&edge| whole.edges[edge]) {
            let [from, to] = edge.ends.map(|end| builder.vertex(whole.names.of(end).clone()));
            builder.edge(from, to, edge.colour);
        }
        Ok(builder.finish()?)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Green,
    BlueRedTree,
    TryEachCut,
}

/// The edges whose cutting wins the sum of the graph and `rest`, in order.
pub fn winning_cuts(whole: &Graph, player: Player, rest: Game, engine: &Engine) -> Result<Vec<usize>> {
    let mut groups = vec![(Method::Green, Part::default()), (Method::BlueRedTree, Part::default())];
    for part in parts(whole, &engine.budget)? {
        match part.edges.iter().filter(|&&edge| whole.edges[edge].colour == Colour::Green).count() {
            greens if greens == part.edges.len() => groups[0].1.edges.extend(part.edges),
            0 if !part.has_cycle => groups[1].1.edges.extend(part.edges),
            _ => groups.push((Method::TryEachCut, part)),
        }
    }
    let graphs: Vec<Graph> = groups.iter().map(|(_, part)| part.graph(whole)).collect::<Result<_>>()?;
    let values: Vec<Game> = graphs.iter().map(|graph| value(graph, engine)).collect::<Result<_>>()?;
    let mut cuts = Vec::new();
    for (((method, part), graph), rest) in groups.iter().zip(&graphs).zip(engine.sums_without_each(&values, rest)?) {
        cuts.extend(cuts_by(*method, graph, player, rest, engine)?.into_iter().map(|cut| part.edges[cut]));
    }
    cuts.sort_unstable();
    Ok(cuts)
}

fn cuts_by(method: Method, graph: &Graph, player: Player, rest: Game, engine: &Engine) -> Result<Vec<usize>> {
    if method == Method::BlueRedTree {
        return tree_cuts::winning_cuts(graph, player, &engine.stop(rest, player.opponent())?, &engine.budget);
    }
    let heaps =
        if method == Method::Green { green_cuts::values_after_cuts(graph, &engine.budget)? } else { Vec::new() };
    let (needed, mut cuts) = (engine.negate(rest)?, Vec::new());
    for cut in (0..graph.edges.len()).filter(|&cut| graph.edges[cut].colour.allows(player)) {
        engine.budget.poll()?;
        let left_over = match heaps.get(cut) {
            Some(&heap) => engine.nimber(heap.into())?,
            None => value(&graph.after_cutting(cut), engine)?,
        };
        if engine.as_good_for(player, left_over, needed)? {
            cuts.push(cut);
        }
    }
    Ok(cuts)
}
