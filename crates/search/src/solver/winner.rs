//! The search for a winner. One winning move is enough, so most of the tree is never seen.
//!
//! Threads run the same search. Each leaves a move that another is busy with until last, as in
//! Weill's ABDADA (1996).

use std::cell::Cell;

use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_theory::short::{Game, MovesNeeded};
use smallvec::SmallVec;

use super::findings::{NO_MOVE, Slot};
use super::stored::Asked;
use super::sum::Sum;
use super::value::{LARGEST_VALUED, Searcher};
use super::{Nature, State};

/// Threads tell each other which moves they are busy with only in sums above this size.
const LARGEST_UNSHARED: usize = 3 * LARGEST_VALUED;

/// The size that an all-small value in a sum counts for.
const SIZE_OF_A_VALUE: usize = 4;

/// In move ordering, a lead is in eighths, a larger size counts as this one, and a spare move
/// counts for half a move.
const LEAD_BITS: usize = 3;
const LARGEST_RANKED: usize = 1 << 10;
const LEAD_PER_MOVE: i32 = 4;

/// Room for the moves of most positions.
const USUAL_MOVES: usize = 24;

/// A move, with as much work done on it as choosing it needed.
pub(super) enum Choice<S> {
    /// It takes one of the open parts to this state, which has not been split yet.
    InPart {
        part: u32,
        next: S,
    },
    Made(Box<Sum<S>>),
}

/// What a search is likely to find for the player to move. It decides only what is tried first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expected {
    Win,
    Loss,
}

/// A win is no longer expected once this many moves have failed.
const MOVES_TRUSTED: usize = 2;

/// The moves that may win.
pub(super) struct Choices<S> {
    /// The rank and the index of each. The lowest rank is the likeliest to win.
    pub order: SmallVec<[(i32, u32); 32]>,
    /// Each move until it is taken, with a number that it keeps from one visit to the next.
    pub moves: Vec<(u8, Option<Choice<S>>)>,
    /// With bounds, the margins in each open part that would refute a move there.
    pub they_need: SmallVec<[MovesNeeded; 2]>,
}

impl<S> Choices<S> {
    #[inline]
    fn new() -> Choices<S> {
        Choices { order: SmallVec::new(), moves: Vec::new(), they_need: SmallVec::new() }
    }

    #[inline]
    pub fn push(&mut self, rank: i32, number: u8, choice: Choice<S>) {
        if self.moves.is_empty() {
            self.moves.reserve(USUAL_MOVES);
        }
        self.order.push((rank, self.moves.len() as u32));
        self.moves.push((number, Some(choice)));
    }

    /// Puts them in order, with the move that won here before at the front.
    #[inline]
    pub fn sort(&mut self, winner: u8) {
        if winner != NO_MOVE {
            for (rank, index) in &mut self.order {
                if self.moves[*index as usize].0 == winner {
                    *rank = i32::MIN;
                }
            }
        }
        self.order.sort_unstable_by_key(|&(rank, index)| i64::from(rank) << 32 | i64::from(index));
    }
}

impl<S: State> Searcher<'_, S> {
    /// As [`Searcher::wins_states`], on all threads.
    pub fn wins_with_helpers(
        &self,
        states: &[(S, bool)],
        rest: Game,
        player: Player,
    ) -> Result<bool> {
        self.with_helpers(|searcher| searcher.wins_states(states, rest, player))
    }

    /// Whether the player, moving first, wins the sum of the states and the rest. Each state says
    /// whether it is negated.
    pub fn wins_states(&self, states: &[(S, bool)], rest: Game, player: Player) -> Result<bool> {
        self.wins_at_the_root(&self.sum_of(states, rest)?, player)
    }

    pub(super) fn sum_of(&self, states: &[(S, bool)], rest: Game) -> Result<Sum<S>> {
        let mut sum = Sum::of(Game::ZERO);
        self.add_value(&mut sum, rest)?;
        for (state, negated) in states {
            self.add_parts(&mut sum, state, *negated)?;
        }
        Ok(sum)
    }

    /// As [`Searcher::wins`], where nothing is expected yet.
    pub(super) fn wins_at_the_root(&self, sum: &Sum<S>, player: Player) -> Result<bool> {
        let guess = |bounds| self.expectation_from_cuts(sum, player, bounds);
        self.wins(sum, player, self.bounds.map_or(Ok(Expected::Win), guess)?)
    }

    /// Whether the player wins moving first.
    pub(super) fn wins(&self, sum: &Sum<S>, player: Player, expected: Expected) -> Result<bool> {
        match self.evident(sum, player)? {
            Some(wins) => Ok(wins),
            None => self.search(sum, player, expected, self.slot_of(sum, player)?),
        }
    }

    /// Looks in the transposition table, and otherwise tries the moves and files the result.
    fn search(&self, sum: &Sum<S>, player: Player, expected: Expected, slot: Slot) -> Result<bool> {
        if let Some(wins) = self.recall_winner(slot)? {
            return Ok(wins);
        }
        let start = self.visited.replace(self.visited.get() + 1);
        let try_moves = || self.engine.descend(|| self.try_moves(sum, player, expected, slot));
        let wins = self.stored_or(&Asked::Wins(sum, player), try_moves)?;
        self.record_winner(slot, wins, self.visited.get() - start)?;
        self.engine.count_position();
        Ok(wins)
    }

    /// Whether the player wins moving first, if values or atomic weights tell.
    #[inline]
    pub(super) fn evident(&self, sum: &Sum<S>, player: Player) -> Result<Option<bool>> {
        if sum.open.is_empty() { self.evident_from_values(sum, player) } else { Ok(None) }
    }

    fn evident_from_values(&self, sum: &Sum<S>, player: Player) -> Result<Option<bool>> {
        let engine = self.engine;
        if self.nature == Nature::AllSmall
            && let Some(wins) = self.by_weight(sum.weight, player)
        {
            return Ok(Some(wins));
        }
        let (one, other) = match (&sum.games[..], sum.rest) {
            ([], rest) => (rest, Game::ZERO),
            (&[one], other) | (&[one, other], Game::ZERO) => (one, other),
            _ => return Ok(None),
        };
        Ok(Some(!engine.as_good_for(player, engine.negate(other)?, one)?))
    }

    /// The two-ahead rule (Siegel, *Combinatorial Game Theory*, theorem II.7.13): a player wins an
    /// all-small game if its weight is at least 2 in their favour, and wins it moving first if they
    /// win the weight moving first.
    #[inline]
    fn by_weight(&self, weight: Game, player: Player) -> Option<bool> {
        if self.engine.moves_needed(weight, player).moving_first <= 0 {
            return Some(true);
        }
        (self.engine.moves_needed(weight, player.opponent()).moving_second <= -2).then_some(false)
    }

    #[inline(never)]
    fn try_moves(
        &self,
        sum: &Sum<S>,
        player: Player,
        expected: Expected,
        slot: Slot,
    ) -> Result<bool> {
        self.review_allowance(sum);
        let mut choices = Choices::new();
        let verdict = match self.bounds {
            Some(bounds) => {
                self.prepare_with_bounds(sum, player, expected, bounds, &mut choices)?
            }
            None => self.prepare(sum, player, expected, &mut choices)?,
        };
        match verdict {
            Some(wins) => Ok(wins),
            None => self.search_choices(sum, player, expected, slot, &mut choices),
        }
    }

    /// The sums that the moves which may win lead to, in the order that the search would try them.
    pub(super) fn likeliest_first(&self, sum: &Sum<S>, player: Player) -> Result<Vec<Sum<S>>> {
        let mut choices = Choices::new();
        self.history.as_flattened().iter().for_each(|work| work.set(0));
        match self.bounds {
            Some(bounds) => self.list_by_promise(sum, player, None, bounds, &mut choices)?,
            None => self.list_by_leads(sum, player, &mut choices)?,
        };
        choices.sort(NO_MOVE);
        let order = std::mem::take(&mut choices.order);
        order
            .iter()
            .filter_map(|&(_, index)| self.make(sum, player, &mut choices, index).transpose())
            .collect()
    }

    /// Takes one of the choices, and gives the sum that it leads to. `None` if margins refute it.
    #[inline]
    pub(super) fn make(
        &self,
        sum: &Sum<S>,
        player: Player,
        choices: &mut Choices<S>,
        index: u32,
    ) -> Result<Option<Sum<S>>> {
        match choices.moves[index as usize].1.take() {
            Some(Choice::Made(next)) => Ok(Some(*next)),
            Some(Choice::InPart { part, next }) => {
                let (part, needed) = (part as usize, choices.they_need[part as usize]);
                if self.is_refuted(&next, player.swapped_if(sum.open[part].1), needed) {
                    return Ok(None);
                }
                self.after_move(sum, part, &next).map(Some)
            }
            None => Ok(None),
        }
    }

    /// Lists the moves that may win, unless the winner is found on the way.
    fn prepare(
        &self,
        sum: &Sum<S>,
        player: Player,
        expected: Expected,
        choices: &mut Choices<S>,
    ) -> Result<Option<bool>> {
        self.engine.spend(1)?;
        // Step 1. The allowance may have grown, so an open part may have a value by now. Then the
        // simpler sum is searched in this one's place.
        let mut settled = sum.without_open_parts();
        for (state, negated) in &sum.open {
            self.add_state(&mut settled, state.clone(), *negated)?;
        }
        if settled.open.len() < sum.open.len() {
            return self.wins(&settled, player, expected).map(Some);
        }
        // Step 2. Make every move, since values or the table may show that one wins before any is
        // searched.
        Ok(self.list_by_leads(sum, player, choices)?.then_some(true))
    }

    fn search_choices(
        &self,
        sum: &Sum<S>,
        player: Player,
        expected: Expected,
        slot: Slot,
        choices: &mut Choices<S>,
    ) -> Result<bool> {
        let opponent = player.opponent();
        let start = self.visited.get();
        let size = self.size_of_open_parts(sum).saturating_add(SIZE_OF_A_VALUE * sum.games.len());
        let is_shared = size > LARGEST_UNSHARED && self.engine.has_company();
        let mut postponed = Vec::new();
        // Step 1. Search the moves, the likeliest first.
        choices.sort(self.recall_move(slot));
        if is_shared {
            self.agree_on_first_move(slot, choices);
        }
        let mut tried = 0;
        for at in 0..choices.order.len() {
            let index = choices.order[at].1;
            let Some(next) = self.make(sum, player, choices, index)? else { continue };
            tried += 1;
            let is_trusted = expected == Expected::Win && tried <= MOVES_TRUSTED;
            let reply = if is_trusted { Expected::Loss } else { Expected::Win };
            let is_answered = match self.evident(&next, opponent)? {
                Some(wins) => wins,
                None if is_shared => {
                    // Step 2. Another thread may have solved this sum meanwhile, or be busy with
                    // this move. The first move is searched even so, as it most often wins.
                    if let Some(wins) = self.recall_winner(slot)? {
                        return Ok(wins);
                    }
                    let next_slot = self.slot_of(&next, opponent)?;
                    let key = next_slot.whole_key();
                    if tried > 1 && self.transpositions.is_busy(key) {
                        postponed.push((next, reply));
                        continue;
                    }
                    let search = || self.search(&next, opponent, reply, next_slot);
                    self.transpositions.while_busy(key, search)?
                }
                None => self.search(&next, opponent, reply, self.slot_of(&next, opponent)?)?,
            };
            if !is_answered {
                // Step 3. Credit the winning move with the work that it took, so that like moves
                // are tried sooner elsewhere.
                let (number, work) =
                    (choices.moves[index as usize].0, 1 + self.visited.get() - start);
                let history = &self.history[player][usize::from(number)];
                history.update(|sum| sum.saturating_add(work as u32));
                self.record_move(slot, number, work);
                return Ok(true);
            }
        }
        // Step 4. Search the moves that were put off. Most are in the table by now.
        for (next, reply) in &postponed {
            if !self.wins(next, opponent, *reply)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Threads rank moves differently, and would each prove a win by a move of their own. So the first
    /// to come leaves its first move in the table, and the others follow it.
    fn agree_on_first_move(&self, slot: Slot, choices: &mut Choices<S>) {
        if let Some(&(_, first)) = choices.order.first()
            && let own = choices.moves[first as usize].0
            && let agreed = self.agree_on_move(slot, own)
            && agreed != own
        {
            choices.sort(agreed);
        }
    }

    /// Gives true at once if a move is seen to win.
    fn list_by_leads(
        &self,
        sum: &Sum<S>,
        player: Player,
        choices: &mut Choices<S>,
    ) -> Result<bool> {
        let is_won = Cell::new(false);
        let mut offer = |next: Sum<S>| -> Result<()> {
            is_won.set(self.offer(next, player, choices)?);
            Ok(())
        };
        // The all-small values, each once.
        for (index, &game) in sum.games.iter().enumerate() {
            if sum.games[..index].contains(&game) {
                continue;
            }
            for option in self.engine.options(game, player)? {
                if !is_won.get()
                    && let Some(mut next) = self.without_weight_of(sum, game, option, player)?
                {
                    next.games.swap_remove(index);
                    self.add_value(&mut next, option)?;
                    offer(next)?;
                }
            }
        }
        // The rest. The open parts may be numbers too, so even a move in a number may be needed.
        for option in self.engine.options(sum.rest, player)? {
            if !is_won.get()
                && let Some(mut next) = self.without_weight_of(sum, sum.rest, option, player)?
            {
                next.rest = Game::ZERO;
                self.add_value(&mut next, option)?;
                offer(next)?;
            }
        }
        // The open parts, each once.
        for (part, open @ (state, negated)) in sum.open.iter().enumerate() {
            if !is_won.get() && !sum.open[..part].contains(open) {
                self.rules.moves(
                    state,
                    player.swapped_if(*negated),
                    self.context,
                    &mut |next| {
                        if is_won.get() {
                            Ok(())
                        } else {
                            offer(self.after_move(sum, part, &next)?)
                        }
                    },
                )?;
            }
        }
        Ok(is_won.get())
    }

    /// A copy of the sum, for a move from one of its values to another. `None` if atomic weights
    /// refute that move.
    fn without_weight_of(
        &self,
        sum: &Sum<S>,
        from: Game,
        to: Game,
        player: Player,
    ) -> Result<Option<Sum<S>>> {
        let engine = self.engine;
        let weight = engine.subtract(sum.weight, self.weight_of(from)?)?;
        let is_refuted = self.nature == Nature::AllSmall
            && sum.open.is_empty()
            && self.by_weight(engine.add(weight, self.weight_of(to)?)?, player.opponent())
                == Some(true);
        Ok((!is_refuted).then(|| Sum {
            open: sum.open.clone(),
            weight,
            ..sum.without_open_parts()
        }))
    }

    /// Gives whether the move to this sum is known to win. If nothing is known, it is a choice.
    fn offer(&self, next: Sum<S>, player: Player, choices: &mut Choices<S>) -> Result<bool> {
        if let Some(opponent_wins) = self.evident(&next, player.opponent())? {
            return Ok(!opponent_wins);
        }
        let slot = self.slot_of(&next, player.opponent())?;
        let opponent_wins = self.recall_winner(slot)?;
        if opponent_wins.is_none() {
            choices.push(self.rank(&next, player)?, slot.number(), Choice::Made(next.into()));
        }
        Ok(opponent_wins == Some(false))
    }

    /// Lower for a sum that the player likes better, or that is quicker to search.
    #[inline]
    fn rank(&self, sum: &Sum<S>, player: Player) -> Result<i32> {
        let valued = if self.nature == Nature::AllSmall { sum.weight } else { sum.rest };
        let mut lead = self.engine.rough_middle(valued, LEAD_BITS) as i32;
        let mut effort = sum.games.len() * SIZE_OF_A_VALUE;
        for (state, negated) in &sum.open {
            let own = self.rules.lead(state).map_or_else(|| self.lead_in_moves(state), Ok)?;
            lead += if *negated { -own } else { own };
            effort += 2 * self.rules.size(state).min(LARGEST_RANKED);
        }
        Ok(effort as i32 - lead * player.sign() as i32)
    }

    fn lead_in_moves(&self, state: &S) -> Result<i32> {
        let mut lead = 0;
        if self.nature != Nature::Impartial {
            for player in Player::BOTH {
                self.rules.moves(state, player, self.context, &mut |_| {
                    lead += LEAD_PER_MOVE * player.sign() as i32;
                    self.engine.budget.poll()
                })?;
            }
        }
        Ok(lead)
    }
}
