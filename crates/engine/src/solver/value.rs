//! The search for the value of a position: the value of each part, from the values of its options.

use std::sync::Arc;

use cgt_base::error::Result;
use cgt_base::player::Player;

use super::Table;
use super::pruning::{LARGEST_VALUED, Pruner};
use super::verdicts::Verdicts;
use crate::form::Forms;
use crate::ruleset::{After, Part, Ruleset, Search};
use crate::short::{Engine, Game, Games};

pub struct FindValue;

impl Search for FindValue {
    type Output = Game;

    fn run<R: Ruleset>(self, rules: &R, state: &R::State, forms: &Forms) -> Result<Game> {
        let search = ValueSearch::new(rules, forms)?;
        let findings = &search.findings;
        // A helper that fails leaves its share to the others.
        let help = |forms: &Forms| {
            drop(ValueSearch { rules, forms, engine: &forms.engine, findings: findings.clone() }.total(state))
        };
        forms.with_helpers(|| search.total(state), help)
    }
}

pub(super) struct Findings<S> {
    pub values: Table<S, Game>,
    pub verdicts: Verdicts<S>,
}

pub(super) struct ValueSearch<'a, R: Ruleset> {
    pub rules: &'a R,
    pub forms: &'a Forms,
    pub engine: &'a Engine,
    pub findings: Arc<Findings<R::State>>,
}

impl<'a, R: Ruleset> ValueSearch<'a, R> {
    /// Picks up what the last search of these rules found, unless memory ran short since.
    pub fn new(rules: &'a R, forms: &'a Forms) -> Result<ValueSearch<'a, R>> {
        let engine = &forms.engine;
        let fresh = || Ok(Arc::new(Findings { values: Table::default(), verdicts: Verdicts::new(engine) }));
        Ok(ValueSearch { rules, forms, engine, findings: engine.memo(rules.clone(), fresh)? })
    }

    /// The parts of what a move leaves.
    #[inline]
    pub fn parts_after(
        &self,
        after: After<R::State>,
        emit: &mut impl FnMut(Part<R::State>) -> Result<()>,
    ) -> Result<()> {
        self.engine.budget.poll()?;
        match after {
            After::State(state) => self.rules.parts(&state, self.forms, emit),
            After::Later(make) => self.rules.parts(&make(&self.engine.budget)?, self.forms, emit),
            After::Form(form) => emit(Part::Form(form)),
        }
    }

    #[inline]
    pub fn part_value(&self, part: &Part<R::State>) -> Result<Game> {
        match part {
            Part::Open { state, negated } => self.engine.negate_if(*negated, self.solve(state)?),
            Part::Integer(moves) => self.engine.integer(*moves),
            Part::Form(form) => self.forms.value(form),
        }
    }

    fn total(&self, state: &R::State) -> Result<Game> {
        self.value_after(After::State(state.clone()))
    }

    #[inline]
    fn value_after(&self, after: After<R::State>) -> Result<Game> {
        let mut total = Game::ZERO;
        self.parts_after(after, &mut |part| {
            total = self.engine.add(total, self.part_value(&part)?)?;
            Ok(())
        })?;
        Ok(total)
    }

    #[inline]
    pub fn solve(&self, state: &R::State) -> Result<Game> {
        self.findings.values.solve(state, self.engine, || self.compute(state))
    }

    fn compute(&self, state: &R::State) -> Result<Game> {
        if R::IS_IMPARTIAL {
            let (mut afters, mut options) = (Vec::new(), Games::new());
            self.rules.moves(state, Player::Left, self.forms, &mut |after| {
                self.engine.budget.poll().map(|()| afters.push(after))
            })?;
            if self.engine.goes_backwards() {
                afters.reverse();
            }
            afters.into_iter().try_for_each(|after| self.value_after(after).map(|value| options.push(value)))?;
            return self.engine.impartial(options);
        }
        let mut options = [Games::new(), Games::new()];
        let prunes = self.rules.size(state) > LARGEST_VALUED + 2 && self.rules.bounds(state).is_some();
        let first = Player::Left.swapped_if(self.engine.goes_backwards());
        for player in [first, first.opponent()] {
            if prunes {
                options[player] = Pruner(self).options(state, player)?;
                continue;
            }
            let mut add = |after| self.value_after(after).map(|value| options[player].push(value));
            self.rules.moves(state, player, self.forms, &mut add)?;
        }
        self.engine.game(options)
    }
}
