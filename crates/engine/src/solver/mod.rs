//! The one solver: a memoised search over the states of a ruleset, for its value or just for the winner.

mod contest;
mod pruning;
mod ruleset;
mod verdicts;
mod winner;

use std::hash::Hash;
use std::sync::Arc;

use cgt_base::error::{Cause, Result};
pub use contest::{Contest, Piece, Pieces, contest};
use dashmap::DashMap;
pub use pruning::wins_moving_first;
pub use ruleset::{Bounds, Part, Ruleset, value};
use rustc_hash::{FxBuildHasher, FxHashMap};
pub use winner::WinnerSearch;

use crate::short::Engine;

/// A recursive function of states. It calls [`Solver::solve`] for the smaller states that it needs.
pub trait Problem: Sized + Sync {
    type State: Clone + Eq + Hash + Send + Sync + 'static;
    type Value: Clone + Send + Sync + 'static;

    fn compute(&self, solver: &Solver<Self>, state: &Self::State) -> Result<Self::Value>;
}

type Table<K, V> = DashMap<K, V, FxBuildHasher>;
type SharedTable<P> = Arc<Table<<P as Problem>::State, <P as Problem>::Value>>;

/// Shards grow one at a time, so that memory grows smoothly enough for the budget to watch it.
fn table<K: Eq + Hash, V>() -> Table<K, V> {
    DashMap::with_hasher_and_shard_amount(FxBuildHasher, 128)
}

pub struct Solver<'a, P: Problem> {
    pub engine: &'a Engine,
    problem: &'a P,
    table: SharedTable<P>,
}

impl<'a, P: Problem> Solver<'a, P> {
    /// Picks up the table of whichever solver last had this key, unless memory ran short since.
    pub fn resuming(engine: &'a Engine, problem: &'a P, key: impl Hash + Eq + 'static) -> Result<Solver<'a, P>> {
        Ok(Solver { engine, problem, table: engine.memo(key, || Ok(Arc::new(table())))? })
    }

    /// For a problem that will not be posed again. Its table is kept only if its turn runs out first.
    pub fn once<K: Hash + Eq + 'static>(
        engine: &'a Engine,
        problem: &'a P,
        key: K,
        start: &P::State,
    ) -> Result<P::Value> {
        let unfinished = engine.with_table(|tables: &mut FxHashMap<K, SharedTable<P>>| tables.remove(&key));
        let solver = Solver { engine, problem, table: unfinished.unwrap_or_else(|| Arc::new(table())) };
        solver.on_all_threads(|solver| solver.solve(start)).inspect_err(|error| {
            if error.cause == Cause::Preempted {
                engine.with_table(|tables: &mut FxHashMap<K, SharedTable<P>>| tables.insert(key, solver.table.clone()));
            }
        })
    }

    /// Worth it where [`Problem::compute`] heeds [`Engine::goes_backwards`].
    fn on_all_threads<T>(&self, work: impl Fn(&Solver<P>) -> Result<T> + Sync) -> Result<T> {
        let (problem, table) = (self.problem, &self.table);
        // A helper that fails leaves its share to the others.
        let help = |engine: Engine| drop(work(&Solver { engine: &engine, problem, table: table.clone() }));
        self.engine.with_helpers(|| work(self), help)
    }

    #[inline]
    fn known(&self, state: &P::State) -> Option<P::Value> {
        self.table.get(state).map(|value| value.clone())
    }

    #[inline]
    pub fn solve(&self, state: &P::State) -> Result<P::Value> {
        self.known(state).map_or_else(|| self.solve_anew(state), Ok)
    }

    #[inline(never)]
    fn solve_anew(&self, state: &P::State) -> Result<P::Value> {
        let value = self.engine.descend(|| self.problem.compute(self, state))?;
        if self.table.insert(state.clone(), value.clone()).is_none() {
            self.engine.count_position();
        }
        Ok(value)
    }
}
