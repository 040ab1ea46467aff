//! One process's share of a hard position.
//!
//! Shards never talk to each other. Each works out the same list of questions, answers every nth,
//! and leaves the answers in the store. A question that they all miss costs only time, since the
//! plain run that follows asks whatever it still needs.

use cgt_base::error::{Result, Signal};
use cgt_base::player::Player;
use cgt_theory::short::{Game, Slice};

use super::stored::Asked;
use super::sum::Sum;
use super::value::Searcher;
use super::{Nature, State};

/// A position that takes fewer positions and steps than this is solved whole by every shard.
const WORK_FOR_AN_EASY_POSITION: u64 = 1 << 16;

impl<S: State> Searcher<'_, S> {
    /// The value of the sum of the states. A shard that finds it hard does its share, and stops.
    pub(super) fn total_or_share(&self, states: &[S]) -> Result<Game> {
        let total = || self.total_with_helpers(states);
        let Some(shard) = self.shard().filter(|_| self.nature == Nature::Impartial) else {
            return total();
        };
        if let Some(total) = self.engine.within(Slice::of_work(WORK_FOR_AN_EASY_POSITION), total)? {
            return Ok(total);
        }
        let mut options = Vec::new();
        for state in states {
            self.rules.moves(state, Player::Left, self.context, &mut |next| {
                options.push(self.after_move_alone(&next)?);
                Ok(())
            })?;
        }
        for option in self.share_of(options, Player::Left, shard) {
            let parts = Vec::from_iter(option.open.into_iter().map(|(state, _)| state));
            self.total_with_helpers(&parts)?;
        }
        Err(Signal::Finished.raise())
    }

    fn after_move_alone(&self, state: &S) -> Result<Sum<S>> {
        let mut sum = Sum::of(Game::ZERO);
        self.add_parts(&mut sum, state, false)?;
        Ok(sum)
    }

    /// As [`Searcher::wins_with_helpers`]. A shard that finds it hard does its share, and stops.
    pub(super) fn wins_or_share(
        &self,
        states: &[(S, bool)],
        rest: Game,
        player: Player,
    ) -> Result<bool> {
        let wins = || self.wins_with_helpers(states, rest, player);
        let Some(shard) = self.shard() else { return wins() };
        if let Some(wins) = self.engine.within(Slice::of_work(WORK_FOR_AN_EASY_POSITION), wins)? {
            return Ok(wins);
        }
        let solve = |sum: &Sum<S>, mover| {
            self.with_helpers(|searcher| searcher.wins_at_the_root(sum, mover))
        };
        // Step 1. Every shard tries the likeliest reply to the likeliest move.
        let moves = self.likeliest_first(&self.sum_of(states, rest)?, player)?;
        let replies = match moves.first() {
            Some(first) => self.likeliest_first(first, player.opponent())?,
            None => Vec::new(),
        };
        let is_refuted = match replies.first() {
            Some(reply) => !solve(reply, player)?,
            None => true,
        };
        // Step 2. If it refutes the move, the position is probably lost, and every other move needs
        // refuting. If not, the move probably wins, and every other reply needs refuting.
        let (sums, mover) = if is_refuted { (moves, player.opponent()) } else { (replies, player) };
        for sum in self.share_of(sums.into_iter().skip(1).collect(), mover, shard) {
            solve(&sum, mover)?;
        }
        Err(Signal::Finished.raise())
    }

    fn shard(&self) -> Option<(usize, usize)> {
        self.shelf.as_ref()?.store.shard().filter(|_| !self.engine.is_helper())
    }

    /// The kth of every n of the distinct positions, in the order of their spellings.
    fn share_of(&self, sums: Vec<Sum<S>>, mover: Player, (k, n): (usize, usize)) -> Vec<Sum<S>> {
        let spelled = |sum: Sum<S>| (self.spell_position(&Asked::Wins(&sum, mover)), sum);
        let mut sums = Vec::from_iter(sums.into_iter().map(spelled));
        sums.sort_by(|(one, _), (other, _)| one.cmp(other));
        sums.dedup_by(|(one, _), (other, _)| one == other);
        sums.into_iter().skip(k.saturating_sub(1)).step_by(n.max(1)).map(|(_, sum)| sum).collect()
    }
}
