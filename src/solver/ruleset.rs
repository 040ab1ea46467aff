//! Rulesets whose positions fall into independent parts.

use std::hash::Hash;

use super::{Problem, Solver};
use crate::error::Result;
use crate::player::Player;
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
}

pub enum Part<S> {
    Open { state: S, negated: bool },
    Integer(i64),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Valuing<R>(pub R);

pub fn value<R: Ruleset>(engine: &Engine, rules: &R, state: &R::State) -> Result<Game> {
    let valuing = Valuing(rules.clone());
    valuing.total(&valuing.solver(engine)?, state)
}

impl<R: Ruleset> Valuing<R> {
    pub fn solver<'a>(&'a self, engine: &'a Engine) -> Result<Solver<'a, Self>> {
        Solver::resuming(engine, self, self.clone())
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
        self.0.parts(state, &mut |part| {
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
        for player in Player::BOTH {
            self.0.options(state, player, &mut |option| {
                self.total(solver, &option).map(|value| options[player].push(value))
            })?;
        }
        solver.engine.game(options)
    }
}
