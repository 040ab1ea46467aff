//! The one solver: a memoised search over the states of a ruleset.

use std::cell::RefCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::short::Engine;

/// A recursive function of states. It calls [`Solver::solve`] for the smaller states that it needs.
pub trait Problem: Sized + Sync {
    type State: Clone + Eq + Hash + Send + Sync + 'static;
    type Value: Clone + Send + Sync + 'static;

    fn compute(&self, solver: &Solver<Self>, state: &Self::State) -> Result<Self::Value>;
}

pub struct Solver<'a, P: Problem> {
    pub engine: &'a Engine,
    problem: &'a P,
    table: RefCell<FxHashMap<P::State, P::Value>>,
}

impl<'a, P: Problem> Solver<'a, P> {
    pub fn new(engine: &'a Engine, problem: &'a P) -> Solver<'a, P> {
        Solver { engine, problem, table: RefCell::default() }
    }

    pub fn solve(&self, state: &P::State) -> Result<P::Value> {
        if let Some(known) = self.table.borrow().get(state) {
            return Ok(known.clone());
        }
        let value = self.engine.descend(|| self.problem.compute(self, state))?;
        let mut table = self.table.borrow_mut();
        self.engine.budget.reserve_to_grow::<(P::State, P::Value)>(table.len(), table.capacity())?;
        self.engine.budget.count_positions(1);
        table.insert(state.clone(), value.clone());
        Ok(value)
    }
}
