//! The edges at each vertex, and which vertices reach the ground.

use std::convert::Infallible;

use super::graph::{Edge, GROUND, Vertex};
use crate::budget::Budget;
use crate::error::Result;

/// The edges at each vertex, as one flat list.
pub struct Adjacency {
    starts: Vec<u32>,
    /// An edge's index and its other end. A loop appears once.
    links: Vec<(u32, Vertex)>,
}

/// For callers that cannot fail, and whose graph has already been walked within the budget.
fn never_stop() -> std::result::Result<(), Infallible> {
    Ok(())
}

impl Adjacency {
    pub fn new(vertex_count: usize, edges: &[Edge]) -> Adjacency {
        let Ok(adjacency) = Adjacency::polling(vertex_count, edges, never_stop);
        adjacency
    }

    pub fn within(vertex_count: usize, edges: &[Edge], budget: &Budget) -> Result<Adjacency> {
        Adjacency::polling(vertex_count, edges, || budget.poll())
    }

    fn polling<E>(
        vertex_count: usize,
        edges: &[Edge],
        poll: impl Fn() -> std::result::Result<(), E>,
    ) -> std::result::Result<Adjacency, E> {
        let directions = || {
            edges.iter().enumerate().flat_map(|(index, &Edge { ends: [a, b], .. })| {
                [(a, b), (b, a)]
                    .into_iter()
                    .take(if a == b { 1 } else { 2 })
                    .map(move |(from, to)| (index as u32, from, to))
            })
        };
        let mut starts = vec![0; vertex_count + 1];
        directions().try_for_each(|(_, from, _)| poll().map(|()| starts[from as usize] += 1))?;
        (0..vertex_count).for_each(|vertex| starts[vertex + 1] += starts[vertex]);
        let mut links = vec![(0, 0); starts[vertex_count] as usize];
        for (index, from, to) in directions().rev() {
            poll()?;
            starts[from as usize] -= 1;
            links[starts[from as usize] as usize] = (index, to);
        }
        Ok(Adjacency { starts, links })
    }

    pub fn at(&self, vertex: Vertex) -> &[(u32, Vertex)] {
        &self.links[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}

/// Which vertices the edges connect to the ground.
pub fn grounded(vertex_count: usize, edges: &[Edge]) -> Vec<bool> {
    let Ok(reached) = grounded_polling(vertex_count, edges, never_stop);
    reached
}

pub fn grounded_polling<E>(
    vertex_count: usize,
    edges: &[Edge],
    poll: impl Fn() -> std::result::Result<(), E>,
) -> std::result::Result<Vec<bool>, E> {
    let adjacency = Adjacency::polling(vertex_count, edges, &poll)?;
    let (mut reached, mut waiting) = (vec![false; vertex_count], vec![GROUND]);
    reached[GROUND as usize] = true;
    while let Some(vertex) = waiting.pop() {
        poll()?;
        for &(_, next) in adjacency.at(vertex) {
            if !std::mem::replace(&mut reached[next as usize], true) {
                waiting.push(next);
            }
        }
    }
    Ok(reached)
}
