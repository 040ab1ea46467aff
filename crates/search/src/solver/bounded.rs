//! The steps of the search for a winner, for rules that can bound a position.

use std::cell::Cell;

use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_theory::short::{Game, MovesNeeded};
use smallvec::SmallVec;

use super::cuts::Cut;
use super::findings::NO_MOVE;
use super::sum::Sum;
use super::value::Searcher;
use super::winner::{Choice, Choices, Expected};
use super::{Bounds, Margins, Promise, State};

/// How far a move in the rest ranks behind the best move in an open part.
const RANK_OF_THE_REST: i32 = 40;

/// The likeliest moves get a closer look: one for each step of this size, and at most so many.
const SIZE_PER_MOVE_LOOKED_AT: usize = 3;
const MOST_MOVES_LOOKED_AT: usize = 16;

/// For each size of sum, the moves that last won at a glance, the latest first. One that wins after
/// one of the opponent's moves often wins after the next too.
pub(super) struct Killers([Cell<[u8; 3]>; 64]);

impl Default for Killers {
    fn default() -> Killers {
        Killers([const { Cell::new([NO_MOVE; _]) }; _])
    }
}

impl Killers {
    #[inline]
    fn at_size(&self, size: usize) -> &Cell<[u8; 3]> {
        &self.0[size % self.0.len()]
    }

    #[inline]
    fn promote(&self, size: usize, number: u8) {
        let mut numbers = self.at_size(size).get();
        let last = numbers.iter().position(|&other| other == number).unwrap_or(numbers.len() - 1);
        numbers.copy_within(..last, 1);
        numbers[0] = number;
        self.at_size(size).set(numbers);
    }
}

/// The margins of one part, for the player to move and for the opponent.
#[derive(Clone, Copy)]
struct BothMargins {
    ours: Margins,
    theirs: Margins,
}

/// Whether margins leave a player short of winning beside a game, when that player moves next.
#[inline]
fn falls_short(margins: Margins, needed: MovesNeeded) -> bool {
    // They may start in the open parts and answer in the game, or the other way round.
    margins.moving_first < needed.moving_second && margins.moving_second < needed.moving_first
}

impl<S: State> Searcher<'_, S> {
    /// Lists the moves that may win, unless the winner is found on the way. The steps go from the
    /// cheapest to the dearest.
    pub(super) fn prepare_with_bounds(
        &self,
        sum: &Sum<S>,
        player: Player,
        expected: Expected,
        bounds: &dyn Bounds<S>,
        choices: &mut Choices<S>,
    ) -> Result<Option<bool>> {
        self.check_credit()?;
        let should_win = expected == Expected::Win;
        let favourite = player.swapped_if(!should_win);
        // Step 1. The expected winner may win even with the board cut up at their cost.
        let mut cut = Cut::at_the_cost_of(favourite);
        if self.wins_cut_up(sum, player, bounds, &mut cut)? {
            return Ok(Some(should_win));
        }
        // Step 2. List the moves. If a win is expected, a glance usually finds the move. If a loss
        // is, the cut refutes most moves.
        let is_won = if should_win {
            self.wins_by_a_killer(sum, player, bounds)?
                || self.list_by_promise(sum, player, None, bounds, choices)?
                || self.look_closer(sum, player, bounds, choices)?
        } else {
            self.list_by_promise(sum, player, Some(&cut), bounds, choices)?
        };
        if is_won || choices.order.is_empty() {
            return Ok(Some(is_won));
        }
        // Step 3. The expectation may be plainly wrong.
        let mut other_cut = Cut::at_the_cost_of(favourite.opponent());
        if self.wins_cut_up(sum, player, bounds, &mut other_cut)? {
            return Ok(Some(!should_win));
        }
        // Step 4. A smaller search may do.
        Ok(self.is_proved_by_a_peel(sum, player, expected, bounds)?.then_some(should_win))
    }

    fn wins_by_a_killer(
        &self,
        sum: &Sum<S>,
        player: Player,
        bounds: &dyn Bounds<S>,
    ) -> Result<bool> {
        let size = self.size_of_open_parts(sum);
        for number in self.killers.at_size(size).get() {
            for (part, (state, negated)) in sum.open.iter().enumerate() {
                if let Some(next) = bounds.numbered_move(state, number, player.swapped_if(*negated))
                    && let next = self.after_move(sum, part, &next)?
                    && self.wins_at_a_glance(&next, player, bounds)? == Some(true)
                {
                    self.killers.promote(size, number);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Glances at the likeliest moves, and drops those that lose. Gives true if one wins.
    fn look_closer(
        &self,
        sum: &Sum<S>,
        player: Player,
        bounds: &dyn Bounds<S>,
        choices: &mut Choices<S>,
    ) -> Result<bool> {
        choices.sort(NO_MOVE);
        let size = self.size_of_open_parts(sum);
        let mut looks_left = (size / SIZE_PER_MOVE_LOOKED_AT).min(MOST_MOVES_LOOKED_AT);
        for &(_, index) in &choices.order {
            let (number, choice) = &mut choices.moves[index as usize];
            let wins = match choice {
                Some(Choice::InPart { part, next }) => {
                    let next = self.after_move(sum, *part as usize, next)?;
                    self.wins_at_a_glance(&next, player, bounds)?
                }
                Some(Choice::Made(next)) => self.wins_at_a_glance(next, player, bounds)?,
                None => continue,
            };
            match wins {
                Some(true) => {
                    self.killers.promote(size, *number);
                    return Ok(true);
                }
                Some(false) => *choice = None,
                None if looks_left > 1 => looks_left -= 1,
                None => break,
            }
        }
        Ok(false)
    }

    /// Whether the player who has just moved to this sum wins, if a cut or the table tells.
    fn wins_at_a_glance(
        &self,
        next: &Sum<S>,
        player: Player,
        bounds: &dyn Bounds<S>,
    ) -> Result<Option<bool>> {
        let opponent = player.opponent();
        if let Some(is_answered) = self.evident(next, opponent)? {
            return Ok(Some(!is_answered));
        }
        // The table's bucket is fetched while the board is cut up.
        let slot = self.slot_of(next, opponent)?;
        if self.wins_cut_up(next, opponent, bounds, &mut Cut::at_the_cost_of(player))? {
            return Ok(Some(true));
        }
        Ok(self.recall_winner(slot)?.map(|is_answered| !is_answered))
    }

    /// Whether the opponent is sure to win after a move that takes an open part to this state.
    #[inline]
    pub(super) fn is_refuted(&self, next: &S, mover: Player, needed: MovesNeeded) -> bool {
        self.bounds
            .is_some_and(|bounds| !falls_short(bounds.margins(next, mover.opponent()), needed))
    }

    /// Gives true if a move is seen to win. Given a cut at the opponent's cost, it leaves out the
    /// moves that the cut or the margins refute.
    ///
    /// A player wins a sum moving second by answering in the same part, so those margins add.
    /// Moving first, they start in one part and then answer.
    pub(super) fn list_by_promise(
        &self,
        sum: &Sum<S>,
        player: Player,
        their_cut: Option<&Cut<S>>,
        bounds: &dyn Bounds<S>,
        choices: &mut Choices<S>,
    ) -> Result<bool> {
        let (engine, opponent) = (self.engine, player.opponent());
        let margins = self.margins_of_parts(sum, player, bounds);
        let ours: i64 = margins.iter().map(|part| part.ours.moving_second).sum();
        let theirs: i64 = margins.iter().map(|part| part.theirs.moving_second).sum();
        let they_need = engine.moves_needed(sum.rest, opponent);
        let mut is_won = false;
        // The moves in the open parts.
        for (part, ((state, negated), own)) in sum.open.iter().zip(&margins).enumerate() {
            let (mover, elsewhere) =
                (player.swapped_if(*negated), theirs - own.theirs.moving_second);
            let needed = MovesNeeded {
                moving_second: they_need.moving_second - elsewhere,
                moving_first: they_need.moving_first - elsewhere,
            };
            choices.they_need.push(needed);
            // Moves in different parts are ranked by how much they gain.
            let before =
                if sum.open.len() > 1 { bounds.promise(state, state, mover).score } else { 0 };
            self.rules.moves(state, mover, self.context, &mut |next| {
                if let Some(cut) = their_cut
                    && (self.is_refuted_by_cut(cut, sum, part, &next, bounds)?
                        || self.is_refuted(&next, mover, needed))
                {
                    return Ok(());
                }
                let Promise { score, number } = bounds.promise(state, &next, mover);
                let history = self.history[player][usize::from(number)].get();
                let rank = 2 * (before - score) - (history | 1).ilog2() as i32;
                choices.push(rank, number, Choice::InPart { part: part as u32, next });
                Ok(())
            })?;
        }
        // The moves in the rest. One in a number is needed only if the open parts are numbers too,
        // so it comes last.
        let gains = margins.iter().map(|part| part.theirs.moving_first - part.theirs.moving_second);
        let theirs =
            Margins { moving_second: theirs, moving_first: theirs + gains.max().unwrap_or(-1) };
        let best = choices.order.iter().map(|(rank, _)| *rank).min().unwrap_or(0);
        let rank = if engine.is_number(sum.rest) { i32::MAX } else { best + RANK_OF_THE_REST };
        for rest in engine.options(sum.rest, player)? {
            is_won |= ours >= engine.moves_needed(rest, player).moving_second;
            if falls_short(theirs, engine.moves_needed(rest, opponent)) {
                choices.push(rank, NO_MOVE, Choice::Made(Sum { rest, ..sum.clone() }.into()));
            }
        }
        Ok(is_won)
    }

    #[inline]
    fn margins_of_parts(
        &self,
        sum: &Sum<S>,
        player: Player,
        bounds: &dyn Bounds<S>,
    ) -> SmallVec<[BothMargins; 2]> {
        // A lone part's own margins would only be added and taken away again.
        if sum.open.len() == 1 && sum.rest == Game::ZERO {
            let unused = Margins { moving_second: 0, moving_first: 0 };
            return SmallVec::from_elem(BothMargins { ours: unused, theirs: unused }, 1);
        }
        let of_part = |(state, negated): &(S, bool)| {
            let mover = player.swapped_if(*negated);
            BothMargins {
                ours: bounds.margins(state, mover),
                theirs: bounds.margins(state, mover.opponent()),
            }
        };
        sum.open.iter().map(of_part).collect()
    }
}
