//! The values of the options of a state that is a few words.
//!
//! All the parts that are wanted are listed first. The table can then fetch them together, and one
//! that another thread has begun can be left until last.

use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_theory::short::word_table::Entry;
use cgt_theory::short::{Game, Games};
use smallvec::SmallVec;

use super::value::Searcher;
use super::{Part, State};

/// Room for the parts of the options of most positions.
const USUAL_PARTS: usize = 32;

/// A state whose value is wanted for one of a player's options.
struct Wanted<S> {
    state: S,
    hash: u64,
    negated: bool,
    player: Player,
    option: u32,
}

type AllWanted<S> = SmallVec<[Wanted<S>; USUAL_PARTS]>;

impl<S: State> Searcher<'_, S> {
    pub(super) fn value_by_options(&self, state: &S) -> Result<Game> {
        let (mut options, mut wanted) = ([Games::new(), Games::new()], AllWanted::new());
        if self.rules.has_two_steps() {
            self.add_options_by_steps(state, &mut options, &mut wanted)?;
        } else {
            for player in Player::BOTH {
                let side = &mut options[player];
                let add = &mut |next| self.add_option(&next, player, side, &mut wanted);
                self.rules.moves(state, player, self.context, add)?;
            }
            self.add_wanted_values(&mut options, &mut wanted)?;
        }
        self.engine.simplify(&mut options)
    }

    #[inline(always)]
    fn want(&self, state: S, negated: bool, player: Player, option: usize) -> Wanted<S> {
        Wanted { hash: self.values.announce(&state), state, negated, player, option: option as u32 }
    }

    /// The option starts as the sum of the parts that come as values.
    #[inline(always)]
    fn add_option(
        &self,
        next: &S,
        player: Player,
        options: &mut Games,
        wanted: &mut AllWanted<S>,
    ) -> Result<()> {
        let (option, mut total) = (options.len(), Game::ZERO);
        self.rules.parts(next, self.context, &mut |part| {
            match part {
                Part::Open { state, negated } => {
                    wanted.push(self.want(state, negated, player, option))
                }
                Part::Value(value) => total = self.engine.add(total, value)?,
            }
            Ok(())
        })?;
        options.push(total);
        Ok(())
    }

    fn add_wanted_values(&self, options: &mut [Games; 2], wanted: &mut [Wanted<S>]) -> Result<()> {
        let (engine, [left, right]) = (self.engine, options);
        let mut totals = [&mut left[..], &mut right[..]];
        self.for_each_value(wanted, &|state| self.solve_anew(state), |part, value| {
            let total = &mut totals[part.player][part.option as usize];
            *total = engine.add(*total, engine.negate_if(part.negated, value)?)?;
            Ok(())
        })
    }

    /// Gives `take` each with what the table has for its state, or else with what `compute` finds
    /// and files.
    #[inline(always)]
    fn for_each_value(
        &self,
        mut wanted: &mut [Wanted<S>],
        compute: &dyn Fn(&S) -> Result<Game>,
        mut take: impl FnMut(&Wanted<S>, Game) -> Result<()>,
    ) -> Result<()> {
        if self.engine.goes_backwards() {
            wanted.reverse();
        }
        let mut waits_for_others = true;
        while !wanted.is_empty() {
            let mut postponed = 0;
            for at in 0..wanted.len() {
                let part = &wanted[at];
                let value = match self.values.entry(&part.state, part.hash) {
                    Entry::Known(value) => value,
                    Entry::Begun if waits_for_others => {
                        wanted.swap(postponed, at);
                        postponed += 1;
                        continue;
                    }
                    _ => compute(&part.state)?,
                };
                take(part, value)?;
            }
            (wanted, waits_for_others) = (&mut wanted[..postponed], false);
        }
        Ok(())
    }

    /// Where a move has two steps, each first step brings only the best of its ends.
    fn add_options_by_steps(
        &self,
        state: &S,
        options: &mut [Games; 2],
        wanted: &mut AllWanted<S>,
    ) -> Result<()> {
        let engine = self.engine;
        for player in Player::BOTH {
            self.rules.first_steps(state, player, self.context, &mut |state| {
                wanted.push(self.want(state, player == Player::Right, player, 0));
                Ok(())
            })?;
        }
        let compute =
            |halfway: &S| self.values.compute(halfway, engine, || self.best_ends(halfway));
        self.for_each_value(wanted, &compute, |step, ends| {
            for end in engine.listed(ends) {
                options[step.player].push(engine.negate_if(step.negated, end)?);
            }
            Ok(())
        })
    }

    /// The list of the values that are best for Left, of those that a second step can lead to.
    #[inline(never)]
    fn best_ends(&self, halfway: &S) -> Result<Game> {
        let (mut options, mut wanted) = ([Games::new(), Games::new()], AllWanted::new());
        let ends = &mut options[Player::Left];
        let add = &mut |next| self.add_option(&next, Player::Left, ends, &mut wanted);
        self.rules.second_steps(halfway, self.context, add)?;
        self.add_wanted_values(&mut options, &mut wanted)?;
        let ends = &mut options[Player::Left];
        self.engine.drop_dominated(ends, Player::Left)?;
        self.engine.list(ends)
    }
}
