//! A sum as the search for a winner holds it: its small parts by their values, and its large ones
//! as states.

use std::cell::Cell;

use cgt_base::error::Result;
use cgt_theory::short::Game;
use smallvec::SmallVec;

use super::value::{LARGEST_VALUED, Searcher};
use super::{Nature, Part, State};

/// The engine's steps that valuing starts with, and that it earns for each position searched.
const FIRST_STEPS: u64 = 2000;
const STEPS_PER_VISIT: u64 = 16;

/// The allowance is reviewed as the search grows by a sixteenth, within these numbers of positions.
const LEAST_BETWEEN_REVIEWS: u64 = 8;
const MOST_BETWEEN_REVIEWS: u64 = 1 << 12;

/// A search of fewer positions does not ask how much memory is left.
const LONGEST_UNWATCHED: u64 = 1 << 8;

/// With less memory than this to spare, a search values only small parts.
const LEAST_ROOM: usize = 40 << 20;

const LARGEST_ALLOWED: usize = 1 << 24;

#[derive(Clone)]
pub struct Sum<S> {
    /// The parts that have no value yet, each with whether it is negated.
    pub open: SmallVec<[(S, bool); 2]>,
    /// All-small values are kept apart, since their sums have far larger canonical forms than they
    /// have. With bounds, a move that leaves no open part puts the former rest here.
    pub games: SmallVec<[Game; 6]>,
    /// The value of everything else.
    pub rest: Game,
    /// The atomic weight of all that has a value, if the rules are all small.
    pub weight: Game,
}

impl<S> Sum<S> {
    pub fn of(rest: Game) -> Sum<S> {
        Sum { open: SmallVec::new(), games: SmallVec::new(), rest, weight: Game::ZERO }
    }

    /// All that has a value.
    #[inline]
    pub fn without_open_parts(&self) -> Sum<S> {
        Sum { open: SmallVec::new(), games: SmallVec::from_slice(&self.games), ..*self }
    }
}

/// How large a part may be and still be valued. It follows what valuing costs beside what searching
/// costs.
pub struct Allowance {
    largest: Cell<usize>,
    /// The engine's steps that valuing has earned, and those that it has taken.
    earned: Cell<u64>,
    spent: Cell<u64>,
    /// The count of visited positions at which to think again.
    next_review: Cell<u64>,
    /// Values are never forgotten, so once memory is short only small parts get them.
    pub is_cramped: Cell<bool>,
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance {
            largest: Cell::new(LARGEST_VALUED),
            earned: Cell::new(0),
            spent: Cell::new(0),
            next_review: Cell::new(0),
            is_cramped: Cell::new(false),
        }
    }
}

impl<S: State> Searcher<'_, S> {
    /// The steps that valuing may still take.
    fn credit(&self) -> i64 {
        let earned = self.allowance.earned.get() + FIRST_STEPS;
        earned as i64 - self.allowance.spent.get() as i64
    }

    /// Values pay where they recur in many sums, so a position that is all of one piece earns less.
    #[inline]
    pub(super) fn review_allowance(&self, sum: &Sum<S>) {
        let parts = sum.open.len()
            + sum.games.len()
            + usize::from(!self.engine.is_number_up_star(sum.rest));
        let steps = if parts > 1 { STEPS_PER_VISIT } else { 1 };
        self.allowance.earned.update(|earned| earned + steps);
        if self.visited.get() >= self.allowance.next_review.get() {
            self.adjust_allowance();
        }
    }

    /// Larger parts are valued while that has used less than half of what it has earned.
    fn adjust_allowance(&self) {
        let Allowance { largest, next_review, spent, is_cramped, .. } = &self.allowance;
        let (visited, budget) = (self.visited.get(), &self.engine.budget);
        next_review.set(visited + (visited / 16).min(MOST_BETWEEN_REVIEWS) + LEAST_BETWEEN_REVIEWS);
        let is_watched = visited > LONGEST_UNWATCHED
            || budget.known_memory_limit().is_some_and(|limit| limit < 4 * LEAST_ROOM);
        let lacks_room = || !budget.has_room_for((budget.memory_limit() / 3).max(LEAST_ROOM));
        is_cramped.set(is_watched && lacks_room());
        if is_cramped.get() {
            largest.set(LARGEST_VALUED);
        } else if self.credit() > spent.get() as i64 {
            largest.update(|size| (size + 1 + size / 32).min(LARGEST_ALLOWED));
        } else if self.credit() < 0 {
            largest.update(|size| (size - 1).max(LARGEST_VALUED));
        }
    }

    /// `None` if the part is better left open.
    #[inline]
    fn affordable_value(&self, state: &S) -> Result<Option<Game>> {
        let size = self.rules.size(state);
        if let Some(bounds) = self.bounds {
            // The bounds make a larger part cheap to search.
            if size > self.size_of_pieces(size) {
                return Ok(None);
            }
            let (image, negated) = bounds.representative(state);
            return self.engine.negate_if(negated, self.solve(&image)?).map(Some);
        }
        if size > self.allowance.largest.get() {
            return Ok(None);
        }
        self.values
            .known(state)
            .map_or_else(|| self.try_to_value(state, size), |value| Ok(Some(value)))
    }

    #[inline(never)]
    fn try_to_value(&self, state: &S, size: usize) -> Result<Option<Game>> {
        if size <= LARGEST_VALUED {
            return self.solve(state).map(Some);
        }
        let Allowance { largest, spent, .. } = &self.allowance;
        let before = self.engine.steps();
        // It may run into debt by a quarter of what it has spent, so that it does not stop just
        // short of a value.
        let limit = u64::try_from(self.credit()).map_or(0, |credit| credit + spent.get() / 4);
        let work = || {
            let value = self.solve(state)?;
            self.weight_of(value)?;
            Ok(value)
        };
        let value = if limit > 0 { self.engine.within_steps(limit, work)? } else { None };
        spent.set(spent.get() + self.engine.steps() - before);
        if value.is_none() {
            largest.set(size - 1);
        }
        Ok(value)
    }

    /// The atomic weight, or 0 if the rules are not all small.
    pub(super) fn weight_of(&self, game: Game) -> Result<Game> {
        if self.nature != Nature::AllSmall || game == Game::ZERO {
            return Ok(Game::ZERO);
        }
        if let Some(&weight) = self.weights.borrow().get(&game) {
            return Ok(weight);
        }
        let weight = self.engine.weight_of_all_small(game)?;
        self.weights.borrow_mut().insert(game, weight);
        Ok(weight)
    }

    #[inline]
    pub(super) fn size_of_open_parts(&self, sum: &Sum<S>) -> usize {
        sum.open.iter().map(|(state, _)| self.rules.size(state)).fold(0, usize::saturating_add)
    }

    /// The sum after a move that takes one of its open parts to this state.
    pub(super) fn after_move(&self, sum: &Sum<S>, part: usize, state: &S) -> Result<Sum<S>> {
        self.replaced(sum, part, state, Some(&sum.open[part].0))
    }

    /// As `after_move`, for a state that no move need lead to.
    pub(super) fn with_part_replaced(
        &self,
        sum: &Sum<S>,
        part: usize,
        state: &S,
    ) -> Result<Sum<S>> {
        self.replaced(sum, part, state, None)
    }

    #[inline(always)]
    fn replaced(&self, sum: &Sum<S>, part: usize, state: &S, before: Option<&S>) -> Result<Sum<S>> {
        let mut next = sum.without_open_parts();
        for (index, other) in sum.open.iter().enumerate() {
            if index != part {
                next.open.push(other.clone());
            }
        }
        let is_negated = sum.open[part].1;
        let Some(bounds) = self.bounds else {
            self.add_parts(&mut next, state, is_negated)?;
            return Ok(next);
        };
        // With nothing left open, comparing the new values with the rest is far cheaper than adding
        // them to it.
        next.rest = Game::ZERO;
        let add = &mut |part| self.add_part(&mut next, part, is_negated);
        bounds.parts_in_place(state, before, self.context, add)?;
        if next.open.is_empty() {
            next.games.push(sum.rest);
        } else {
            next.rest = self.engine.add(next.rest, sum.rest)?;
        }
        Ok(next)
    }

    /// Adds each of the state's parts.
    #[inline]
    pub(super) fn add_parts(&self, sum: &mut Sum<S>, state: &S, is_negated: bool) -> Result<()> {
        let add = &mut |part| self.add_part(sum, part, is_negated);
        match self.bounds {
            Some(bounds) => bounds.parts_in_place(state, None, self.context, add),
            None => self.for_each_part(state, add),
        }
    }

    #[inline]
    fn add_part(&self, sum: &mut Sum<S>, part: Part<S>, is_negated: bool) -> Result<()> {
        match part {
            Part::Open { state, negated } => self.add_state(sum, state, negated != is_negated),
            Part::Value(value) => self.add_value(sum, self.engine.negate_if(is_negated, value)?),
        }
    }

    /// A part and its negative cancel.
    pub(super) fn add_state(&self, sum: &mut Sum<S>, state: S, negated: bool) -> Result<()> {
        if let Some(value) = self.affordable_value(&state)? {
            return self.add_value(sum, self.engine.negate_if(negated, value)?);
        }
        let mirror = sum.open.iter().position(|(other, is_negated)| {
            *other == state && (*is_negated != negated || self.nature == Nature::Impartial)
        });
        match mirror {
            Some(mirror) if self.rules.has_inverse(&state) => drop(sum.open.swap_remove(mirror)),
            _ => sum.open.push((state, negated)),
        }
        Ok(())
    }

    pub(super) fn add_value(&self, sum: &mut Sum<S>, value: Game) -> Result<()> {
        let engine = self.engine;
        if self.nature != Nature::AllSmall {
            sum.rest = engine.add(sum.rest, value)?;
            return Ok(());
        }
        if engine.as_number_up_star(value).is_some() {
            sum.rest = engine.add(sum.rest, value)?;
        } else if let negative = engine.negate(value)?
            && let Some(mirror) = sum.games.iter().position(|&other| other == negative)
        {
            sum.games.swap_remove(mirror);
        } else {
            sum.games.push(value);
        }
        sum.weight = engine.add(sum.weight, self.weight_of(value)?)?;
        Ok(())
    }
}
