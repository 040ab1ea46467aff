//! The parts of a graph that meet only at the ground.

use super::blocks::Blocks;
use super::graph::{Edge, GROUND};
use crate::budget::Budget;
use crate::error::Result;

/// Parts come in the order of their first edges, and keep the order of their edges.
pub fn split_at_ground(vertex_count: usize, edges: &[Edge], budget: &Budget) -> Result<Vec<Vec<Edge>>> {
    let (mut parts, mut part_at) = (Vec::<Vec<u32>>::new(), vec![0; vertex_count]);
    for block in Blocks::of(vertex_count, edges, budget)?.iter().rev() {
        budget.poll()?;
        if block.root == GROUND {
            part_at[GROUND as usize] = parts.len();
            parts.push(Vec::new());
        }
        let part = part_at[block.root as usize];
        block.edges.iter().flat_map(|&edge| edges[edge as usize].ends).for_each(|end| part_at[end as usize] = part);
        parts[part].extend(block.edges);
    }
    parts.iter_mut().for_each(|part| part.sort_unstable());
    parts.sort_unstable_by_key(|part| part[0]);
    Ok(parts.iter().map(|part| part.iter().map(|&edge| edges[edge as usize]).collect()).collect())
}
