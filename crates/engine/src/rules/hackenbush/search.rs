//! The search through a block that no theorem settles.
//!
//! After each cut the block falls into smaller blocks, and whatever now hangs from a vertex counts only by its worth.
//! So a state is a set of the first block's edges with the loads on its vertices, and far fewer states arise than
//! there are sets of edges.

use cgt_base::budget::with_stack;
use cgt_base::error::Result;
use cgt_base::player::Player;
use smallvec::SmallVec;

use super::graph::{Edge, GROUND};
use super::worth::{Fixed, Worth, Worths};
use crate::bits::{Bits, Wide};
use crate::num::Dyadic;
use crate::rules::Colour;
use crate::short::{Engine, Game};
use crate::solver::{Recurrence, Solver};

/// A block that stands on the ground, with its edges sorted, and the value that hangs from each vertex.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LoadedBlock {
    pub edges: Vec<Edge>,
    pub loads: Vec<Game>,
}

impl LoadedBlock {
    pub fn is_blue_red(&self, engine: &Engine) -> bool {
        self.edges.iter().all(|edge| edge.colour != Colour::Green)
            && self.loads.iter().all(|&load| engine.is_number(load))
    }

    pub fn value(&self, engine: &Engine) -> Result<Game> {
        engine.memo(self.clone(), || {
            let mut days = self.loads.iter().map(|&load| engine.birthday(load));
            let longest_play =
                days.try_fold(self.edges.len(), |total, days| days.map(|days| total.saturating_add(days.size())))?;
            match (self.is_blue_red(engine), self.edges.len() <= u64::CAPACITY) {
                (true, _) if longest_play <= Fixed::LONGEST_PLAY => self.search::<u64, Fixed>(engine),
                (true, true) => self.search::<u64, Dyadic>(engine),
                (true, false) => self.search::<Wide, Dyadic>(engine),
                (false, true) => self.search::<u64, Game>(engine),
                (false, false) => self.search::<Wide, Game>(engine),
            }
        })
    }

    fn search<B: Bits, W: Worth>(&self, engine: &Engine) -> Result<Game> {
        engine.budget.reserve(self.loads.len() * self.edges.len() / 8)?;
        let mut touching = vec![B::default(); self.loads.len()];
        for (index, edge) in self.edges.iter().enumerate() {
            engine.budget.poll()?;
            edge.ends.iter().for_each(|&end| touching[end as usize].toggle(index));
        }
        let loads: Vec<W> = self.loads.iter().map(|&load| W::from_game(load, engine)).collect();
        let start = State::new(B::collect(0..self.edges.len()), GROUND as usize, 0..loads.len(), &loads);
        let search = Search { edges: &self.edges, touching, worth: std::marker::PhantomData };
        Solver::once(engine, &search, self.clone(), &start)?.to_game(engine)
    }
}

struct Search<'a, B, W> {
    edges: &'a [Edge],
    /// The edges at each vertex.
    touching: Vec<B>,
    worth: std::marker::PhantomData<W>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State<B, W> {
    edges: B,
    root: usize,
    loaded: B,
    /// One for each loaded vertex.
    loads: SmallVec<[W; 6]>,
}

impl<B: Bits, W: Worth> State<B, W> {
    #[inline]
    fn new(edges: B, root: usize, vertices: impl Iterator<Item = usize>, loads: &[W]) -> State<B, W> {
        let mut state = State { edges, root, loaded: B::default(), loads: SmallVec::new() };
        for vertex in vertices.filter(|&vertex| vertex != root && loads[vertex] != W::ZERO) {
            state.loaded.toggle(vertex);
            state.loads.push(loads[vertex].clone());
        }
        state
    }
}

impl<B: Bits, W: Worth> Recurrence for Search<'_, B, W> {
    type State = State<B, W>;
    type Value = W;

    fn compute(&self, solver: &Solver<Self>, state: &State<B, W>) -> Result<W> {
        let mut loads = vec![W::ZERO; self.touching.len()];
        state.loaded.members().zip(&state.loads).for_each(|(vertex, load)| loads[vertex] = load.clone());
        let mut options = [Worths::new(), Worths::new()];
        let mut walk = Walk { search: self, solver, loads: loads.clone(), unwalked: B::default(), path: B::default() };
        let (mut uncut, goes_backwards) = (state.edges.clone(), solver.engine.goes_backwards());
        while let Some(cut) = if goes_backwards { uncut.last() } else { uncut.first() } {
            uncut.toggle(cut);
            solver.engine.budget.poll()?;
            // Of identical parallel edges, only the last is ever cut.
            if self.edges.get(cut + 1) != Some(&self.edges[cut]) || !state.edges.has(cut + 1) {
                walk.loads.clone_from_slice(&loads);
                walk.unwalked.clone_from(&state.edges);
                walk.unwalked.toggle(cut);
                walk.visit(state.root)?;
                for player in Player::BOTH.into_iter().filter(|&player| self.edges[cut].colour.allows(player)) {
                    options[player].push(walk.loads[state.root].clone());
                }
            }
        }
        for (vertex, load) in state.loaded.members().zip(&state.loads) {
            for player in Player::BOTH {
                for lighter in load.options(player, solver.engine)? {
                    loads[vertex] = lighter;
                    options[player].push(solver.solve(&State::new(
                        state.edges.clone(),
                        state.root,
                        state.loaded.members(),
                        &loads,
                    ))?);
                }
            }
            loads[vertex] = load.clone();
        }
        W::from_options(options, solver.engine)
    }
}

/// A depth-first walk that folds each block, as it is completed, into the load on its root.
struct Walk<'a, 'block, B: Bits, W: Worth> {
    search: &'a Search<'block, B, W>,
    solver: &'a Solver<'a, Search<'block, B, W>>,
    loads: Vec<W>,
    unwalked: B,
    /// The vertices below the one being visited.
    path: B,
}

impl<B: Bits, W: Worth> Walk<'_, '_, B, W> {
    /// Gives the edges from here up whose block reaches further down, and the vertices that they touch.
    fn visit(&mut self, vertex: usize) -> Result<(B, B)> {
        let (mut open_edges, mut open_vertices) = (B::default(), B::only(vertex));
        while let Some(edge) = self.search.touching[vertex].and(&self.unwalked).first() {
            self.unwalked.toggle(edge);
            let Edge { ends: [a, b], colour } = self.search.edges[edge];
            let next = (a ^ b) as usize ^ vertex;
            let (mut edges, vertices) =
                if self.path.has(next) { (B::default(), B::only(next)) } else { self.climb(vertex, next)? };
            let is_bridge = edges.is_empty();
            edges.toggle(edge);
            if !vertices.and(&self.path).is_empty() {
                (open_edges, open_vertices) = (open_edges.or(&edges), open_vertices.or(&vertices));
                continue;
            }
            let worth = match is_bridge {
                true => self.loads[next].raised(colour, self.solver.engine)?,
                false => self.solver.solve(&State::new(edges, vertex, vertices.members(), &self.loads))?,
            };
            self.loads[vertex] = self.loads[vertex].plus(&worth, self.solver.engine)?;
        }
        Ok((open_edges, open_vertices))
    }

    #[inline]
    fn climb(&mut self, from: usize, to: usize) -> Result<(B, B)> {
        self.path.toggle(from);
        let open = if B::CAPACITY > 64 { with_stack(|| self.visit(to)) } else { self.visit(to) };
        self.path.toggle(from);
        open
    }
}
