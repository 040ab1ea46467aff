//! The search through a block that no theorem settles.
//!
//! After each cut the block falls into smaller blocks, and whatever now hangs from a vertex counts only by its worth.
//! So a state is a set of the first block's edges with the loads on its vertices, and far fewer states arise than
//! there are sets of edges.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use cgt_base::error::Result;
use cgt_base::player::Player;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::folds::{Fold, folds_after_each_cut};
use super::graph::{Edge, GROUND};
use super::worth::{Fixed, Worth, Worths};
use crate::bits::{Bits, Wide};
use crate::num::Dyadic;
use crate::rules::Colour;
use crate::short::{Engine, Game};
use crate::solver::{Recurrence, Solver};

const MOST_FOLDS_KEPT: usize = 2048;

static SEARCHES_BEGUN: AtomicU64 = AtomicU64::new(0);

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
        let serial = SEARCHES_BEGUN.fetch_add(1, Ordering::Relaxed);
        let search = Search { serial, edges: &self.edges, touching, worth: std::marker::PhantomData };
        Solver::once(engine, &search, self.clone(), &start)?.to_game(engine)
    }
}

struct Search<'a, B, W> {
    serial: u64,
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
        let (engine, notes) = (solver.engine, self.notes(solver.engine));
        let mut loads = SmallVec::<[W; 32]>::from_elem(W::ZERO, self.touching.len());
        state.loaded.members().zip(&state.loads).for_each(|(vertex, load)| loads[vertex] = load.clone());
        let (mut options, mut folded) = ([Worths::new(), Worths::new()], loads.clone());
        for fold in self.folds(state, &notes, engine)?.iter() {
            let (root, worth) = match *fold {
                Fold::Bridge { from, to, colour } => (from, folded[to].raised(colour, engine)?),
                Fold::Block { root, ref edges, ref vertices } => {
                    (root, notes.solve(solver, State::new(edges.clone(), root, vertices.members(), &folded))?)
                }
                Fold::Done(colour) => {
                    engine.budget.poll()?;
                    for player in Player::BOTH.into_iter().filter(|&player| colour.allows(player)) {
                        options[player].push(folded[state.root].clone());
                    }
                    folded.clone_from_slice(&loads);
                    continue;
                }
            };
            folded[root] = folded[root].plus(&worth, engine)?;
        }
        for (vertex, load) in state.loaded.members().zip(&state.loads) {
            for player in Player::BOTH {
                for lighter in load.options(player, engine)? {
                    loads[vertex] = lighter;
                    let next = State::new(state.edges.clone(), state.root, state.loaded.members(), &loads);
                    options[player].push(notes.solve(solver, next)?);
                }
            }
            loads[vertex] = load.clone();
        }
        W::from_options(options, engine)
    }
}

/// What one thread keeps at hand during one search.
struct Notes<B, W> {
    search: u64,
    /// For a set of edges and its root. They serve every state that differs only in its loads.
    folds: RefCell<FxHashMap<(B, usize), Rc<Vec<Fold<B>>>>>,
    /// A lossy copy of some of the shared table, small enough to stay in the processor's cache.
    recent: RefCell<Vec<Option<(State<B, W>, W)>>>,
}

impl<B: Bits, W: Worth> Notes<B, W> {
    #[inline]
    fn solve(&self, solver: &Solver<Search<B, W>>, state: State<B, W>) -> Result<W> {
        let place = FxBuildHasher.hash_one(&state) as usize & (self.recent.borrow().len() - 1);
        if let Some((known, worth)) = &self.recent.borrow()[place]
            && *known == state
        {
            return Ok(worth.clone());
        }
        let worth = solver.solve(&state)?;
        self.recent.borrow_mut()[place] = Some((state, worth.clone()));
        Ok(worth)
    }
}

impl<B: Bits, W: Worth> Search<'_, B, W> {
    fn notes(&self, engine: &Engine) -> Rc<Notes<B, W>> {
        engine.with_table(|notes: &mut Option<Rc<Notes<B, W>>>| {
            let recent = || vec![None; 1 << (self.edges.len() / 2).min(14)].into();
            notes.take_if(|notes| notes.search != self.serial);
            notes
                .get_or_insert_with(|| {
                    Rc::new(Notes { search: self.serial, folds: RefCell::default(), recent: recent() })
                })
                .clone()
        })
    }

    /// How what is left falls apart, after each cut in turn.
    fn folds(&self, state: &State<B, W>, notes: &Notes<B, W>, engine: &Engine) -> Result<Rc<Vec<Fold<B>>>> {
        let key = (state.edges.clone(), state.root);
        if let Some(known) = notes.folds.borrow().get(&key) {
            return Ok(known.clone());
        }
        let folds = Rc::new(folds_after_each_cut(self.edges, &self.touching, &state.edges, state.root, engine)?);
        if state.loads.len() > 1 && B::CAPACITY <= 64 {
            let mut kept = notes.folds.borrow_mut();
            if kept.len() == MOST_FOLDS_KEPT {
                kept.clear();
            }
            kept.insert(key, folds.clone());
        }
        Ok(folds)
    }
}
