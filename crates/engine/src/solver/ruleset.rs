//! Rulesets whose positions fall into independent parts.

use std::hash::Hash;
use std::sync::Arc;

use cgt_base::error::Result;
use cgt_base::player::Player;

use super::pruning::{LARGEST_VALUED, Pruner};
use super::verdicts::Verdicts;
use super::{Problem, Solver};
use crate::short::{Engine, Game, Games};

/// Equal rulesets share one table of values from call to call.
pub trait Ruleset: Clone + Eq + Hash + Send + Sync + 'static {
    type State: Clone + Eq + Hash + Send + Sync + 'static;

    /// The states one move away. Moves that the rules show to be dominated may be left out.
    fn options(
        &self,
        state: &Self::State,
        player: Player,
        emit: &mut impl FnMut(Self::State) -> Result<()>,
    ) -> Result<()>;

    /// The independent parts, each in its one preferred orientation. Parts worth 0 may be left out.
    fn parts(&self, state: &Self::State, emit: &mut impl FnMut(Part<Self::State>) -> Result<()>) -> Result<()>;

    /// About the logarithm of the number of states that play can reach.
    fn size(&self, state: &Self::State) -> usize;

    /// Rules that give these cheaply, for every state, have their options pruned before they are valued.
    #[inline]
    fn bounds(&self, _state: &Self::State) -> Option<Bounds> {
        None
    }
}

/// Integers with `low` ≤ G ≤ `high`.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

pub enum Part<S> {
    Open { state: S, negated: bool },
    Integer(i64),
}

pub struct Valuing<R: Ruleset> {
    pub rules: R,
    pub verdicts: Arc<Verdicts<R::State>>,
}

pub fn value<R: Ruleset>(engine: &Engine, rules: &R, state: &R::State) -> Result<Game> {
    let valuing = Valuing::new(rules, engine)?;
    valuing.solver(engine)?.on_all_threads(|solver| valuing.total(solver, state))
}

impl<R: Ruleset> Valuing<R> {
    pub fn new(rules: &R, engine: &Engine) -> Result<Valuing<R>> {
        let verdicts = engine.memo(rules.clone(), || Ok(Arc::new(Verdicts::new(engine))))?;
        Ok(Valuing { rules: rules.clone(), verdicts })
    }

    pub fn solver<'a>(&'a self, engine: &'a Engine) -> Result<Solver<'a, Self>> {
        Solver::resuming(engine, self, self.rules.clone())
    }

    #[inline]
    pub fn part_value(solver: &Solver<Self>, part: &Part<R::State>) -> Result<Game> {
        match part {
            Part::Open { state, negated } => solver.engine.negate_if(*negated, solver.solve(state)?),
            Part::Integer(moves) => solver.engine.integer(*moves),
        }
    }

    fn total(&self, solver: &Solver<Self>, state: &R::State) -> Result<Game> {
        let mut total = Game::ZERO;
        solver.engine.budget.poll()?;
        self.rules.parts(state, &mut |part| {
            total = solver.engine.add(total, Self::part_value(solver, &part)?)?;
            Ok(())
        })?;
        Ok(total)
    }
}

impl<R: Ruleset> Problem for Valuing<R> {
    type State = R::State;
    type Value = Game;

    fn compute(&self, solver: &Solver<Self>, state: &R::State) -> Result<Game> {
        let mut options = [Games::new(), Games::new()];
        let prunes = self.rules.size(state) > LARGEST_VALUED + 2 && self.rules.bounds(state).is_some();
        let first = Player::Left.swapped_if(solver.engine.goes_backwards());
        for player in [first, first.opponent()] {
            if prunes {
                options[player] = Pruner(solver).options(state, player)?;
                continue;
            }
            self.rules.options(state, player, &mut |option| {
                self.total(solver, &option).map(|value| options[player].push(value))
            })?;
        }
        solver.engine.game(options)
    }
}
