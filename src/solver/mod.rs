//! The one solver: a memoised search over the states of a ruleset, for its value or just for the winner.

mod contest;
mod ruleset;
mod winner;

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use contest::{Contest, Piece, Pieces, contest};
pub use ruleset::{Part, Ruleset, value};
pub use winner::WinnerSearch;

use crate::error::{Cause, Result};
use crate::short::Engine;

/// A recursive function of states. It calls [`Solver::solve`] for the smaller states that it needs.
pub trait Problem: Sized + Sync {
    type State: Clone + Eq + Hash + Send + Sync + 'static;
    type Value: Clone + Send + Sync + 'static;

    fn compute(&self, solver: &Solver<Self>, state: &Self::State) -> Result<Self::Value>;
}

type Table<P> = Rc<RefCell<FxHashMap<<P as Problem>::State, <P as Problem>::Value>>>;

pub struct Solver<'a, P: Problem> {
    pub engine: &'a Engine,
    problem: &'a P,
    table: Table<P>,
}

impl<'a, P: Problem> Solver<'a, P> {
    /// Picks up the table of whichever solver last had this key, unless memory ran short since.
    pub fn resuming(engine: &'a Engine, problem: &'a P, key: impl Hash + Eq + 'static) -> Result<Solver<'a, P>> {
        Ok(Solver { engine, problem, table: engine.memo(key, || Ok(Rc::default()))? })
    }

    /// For a problem that will not be posed again. Its table is kept only if its turn runs out first.
    pub fn once<K: Hash + Eq + 'static>(
        engine: &'a Engine,
        problem: &'a P,
        key: K,
        start: &P::State,
    ) -> Result<P::Value> {
        let unfinished = engine.with_table(|tables: &mut FxHashMap<K, Table<P>>| tables.remove(&key));
        let solver = Solver { engine, problem, table: unfinished.unwrap_or_default() };
        solver.solve(start).inspect_err(|error| {
            if error.cause == Cause::Preempted {
                engine.with_table(|tables: &mut FxHashMap<K, Table<P>>| tables.insert(key, solver.table.clone()));
            }
        })
    }

    #[inline]
    pub fn solve(&self, state: &P::State) -> Result<P::Value> {
        if let Some(known) = self.table.borrow().get(state) {
            return Ok(known.clone());
        }
        self.solve_anew(state)
    }

    fn solve_anew(&self, state: &P::State) -> Result<P::Value> {
        let value = self.engine.descend(|| self.problem.compute(self, state))?;
        let mut table = self.table.borrow_mut();
        self.engine.budget.reserve_to_grow::<(P::State, P::Value)>(table.len(), table.capacity())?;
        self.engine.budget.count_positions(1);
        table.insert(state.clone(), value.clone());
        Ok(value)
    }
}
