//! The values of the options of a state that is a few words.
//!
//! All the parts that are wanted are listed first. The table can then fetch them together, and one
//! that another thread has begun can be left until last.

use std::cell::Cell;

use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_theory::short::word_table::Entry;
use cgt_theory::short::{Game, Games};
use smallvec::SmallVec;

use super::value::Searcher;
use super::values::Reader;
use super::{Part, State};

/// Room for the parts that most positions lack the values of.
const USUALLY_MISSING: usize = 8;

/// A state whose value is wanted for one of the options.
#[derive(Clone)]
struct Wanted<S> {
    state: S,
    hash: u64,
    player: Player,
    option: u32,
    negated: bool,
}

type Missing<S> = SmallVec<[Wanted<S>; USUALLY_MISSING]>;

/// Lists that each position fills anew, and is done with before it searches another.
pub(super) struct Lists<S> {
    /// The states after the moves.
    next: Vec<S>,
    wanted: Vec<Wanted<S>>,
    /// The player, the option and the value of each part that comes as a value.
    valued: Vec<(Player, u32, Game)>,
}

impl<S> Default for Lists<S> {
    fn default() -> Lists<S> {
        Lists { next: Vec::new(), wanted: Vec::new(), valued: Vec::new() }
    }
}

/// Gives a list to rules that emit states.
#[inline(always)]
fn onto<S>(list: &mut Vec<S>) -> impl FnMut(S) -> Result<()> {
    |state| {
        list.push(state);
        Ok(())
    }
}

#[inline(always)]
fn zeros(count: usize) -> Games {
    let inline = [Game::ZERO; _];
    match count <= inline.len() {
        true => Games::from_buf_and_len(inline, count),
        false => Games::from_elem(Game::ZERO, count),
    }
}

impl<S: State> Searcher<'_, S> {
    pub(super) fn value_by_options(&self, state: &S) -> Result<Game> {
        if self.rules.has_two_steps() {
            return self.value_by_steps(state);
        }
        let mut lists = self.lists.borrow_mut();
        lists.next.clear();
        self.rules.moves(state, Player::Left, self.context, &mut onto(&mut lists.next))?;
        let for_left = lists.next.len();
        self.rules.moves(state, Player::Right, self.context, &mut onto(&mut lists.next))?;
        let mut options = [zeros(for_left), zeros(lists.next.len() - for_left)];
        drop(lists);
        let [left, right] = &mut options;
        self.add_values_of_next([left, right])?;
        self.engine.simplify(&mut options)
    }

    /// Adds the value of each of the states in [`Lists::next`] to its option. Left's come first.
    #[inline(never)]
    fn add_values_of_next(&self, mut totals: [&mut [Game]; 2]) -> Result<()> {
        let mut missing = Missing::new();
        {
            let (lists, table) = (&mut *self.lists.borrow_mut(), self.values.reader());
            self.list_parts(lists, totals[Player::Left].len(), &table)?;
            for &(player, option, value) in &lists.valued {
                let total = &mut totals[player][option as usize];
                *total = self.engine.add(*total, value)?;
            }
            for part in &lists.wanted {
                match table.known(&part.state, part.hash) {
                    Some(value) => self.add_to_option(&mut totals, part, value)?,
                    None => missing.push(part.clone()),
                }
            }
        }
        self.for_each_value(&mut missing, &|state| self.solve_anew(state), |part, value| {
            self.add_to_option(&mut totals, part, value)
        })
    }

    #[inline(always)]
    fn list_parts(&self, lists: &mut Lists<S>, for_left: usize, table: &Reader) -> Result<()> {
        lists.wanted.clear();
        lists.valued.clear();
        let (left, right) = lists.next.split_at(for_left);
        let place = Cell::new((Player::Left, 0));
        let add: &mut dyn FnMut(Part<S>) -> Result<()> = &mut |part| {
            let (player, option) = place.get();
            match part {
                Part::Open { state, negated } => {
                    let hash = table.announce(&state);
                    lists.wanted.push(Wanted { state, hash, player, option, negated })
                }
                Part::Value(value) => lists.valued.push((player, option, value)),
            }
            Ok(())
        };
        for (player, states) in [(Player::Left, left), (Player::Right, right)] {
            for (option, state) in (0..).zip(states) {
                place.set((player, option));
                self.rules.parts(state, self.context, add)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_to_option(
        &self,
        totals: &mut [&mut [Game]; 2],
        part: &Wanted<S>,
        value: Game,
    ) -> Result<()> {
        let total = &mut totals[part.player][part.option as usize];
        *total = self.engine.add(*total, self.engine.negate_if(part.negated, value)?)?;
        Ok(())
    }

    /// Gives `take` each with what the table has for its state by now, or else with what `compute`
    /// finds and files.
    #[inline(always)]
    fn for_each_value(
        &self,
        mut wanted: &mut [Wanted<S>],
        compute: &dyn Fn(&S) -> Result<Game>,
        mut take: impl FnMut(&Wanted<S>, Game) -> Result<()>,
    ) -> Result<()> {
        if wanted.len() > 1 && self.engine.goes_backwards() {
            wanted.reverse();
        }
        let mut waits_for_others = true;
        while !wanted.is_empty() {
            let mut postponed = 0;
            for at in 0..wanted.len() {
                let part = &wanted[at];
                let value = match self.values.entry(&part.state) {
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
    #[inline(never)]
    fn value_by_steps(&self, state: &S) -> Result<Game> {
        let (engine, mut missing) = (self.engine, Missing::new());
        let mut lists_of_ends = [Games::new(), Games::new()];
        {
            let (wanted, table) = (&mut self.lists.borrow_mut().wanted, self.values.reader());
            wanted.clear();
            for player in Player::BOTH {
                self.rules.first_steps(state, player, self.context, &mut |state| {
                    let hash = table.announce(&state);
                    wanted.push(Wanted { state, hash, player, option: 0, negated: false });
                    Ok(())
                })?;
            }
            for step in &*wanted {
                match table.known(&step.state, step.hash) {
                    Some(ends) => lists_of_ends[step.player].push(ends),
                    None => missing.push(step.clone()),
                }
            }
        }
        let compute =
            |halfway: &S| self.values.compute(halfway, engine, || self.best_ends(halfway));
        self.for_each_value(&mut missing, &compute, |step, ends| {
            lists_of_ends[step.player].push(ends);
            Ok(())
        })?;
        let mut options = lists_of_ends.each_ref().map(|lists| engine.listed_in(lists));
        // Right's ends come negated, and only the best are worth negating back.
        engine.drop_dominated(&mut options[Player::Right], Player::Left)?;
        for end in &mut options[Player::Right] {
            *end = engine.negate(*end)?;
        }
        engine.simplify(&mut options)
    }

    /// The list of the values that are best for Left, of those that a second step can lead to.
    #[inline(never)]
    fn best_ends(&self, halfway: &S) -> Result<Game> {
        let mut lists = self.lists.borrow_mut();
        lists.next.clear();
        self.rules.second_steps(halfway, self.context, &mut onto(&mut lists.next))?;
        let mut ends = zeros(lists.next.len());
        drop(lists);
        self.add_values_of_next([&mut ends, &mut []])?;
        self.engine.drop_dominated(&mut ends, Player::Left)?;
        self.engine.list(&ends)
    }
}
