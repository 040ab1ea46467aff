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
        for state in states {
            for (part, _) in self.as_sum(state)?.open {
                self.share_nim_value(&part, shard)?;
            }
        }
        Err(Signal::Finished.raise())
    }

    /// Asks its options whether they are `*0`, `*1` and so on, for as long as it knows the part to
    /// be greater than the last. An option's own value may be far harder to find than the part's.
    fn share_nim_value(&self, part: &S, shard: (usize, usize)) -> Result<()> {
        let (engine, mut options) = (self.engine, Vec::new());
        self.rules.moves(part, Player::Left, self.context, &mut |next| {
            options.push(self.as_sum(&next)?);
            Ok(())
        })?;
        let options = self.share_of(options, Player::Left, shard);
        'heaps: for heap in 0.. {
            let ask_the_part = || self.part_has_nim_value(part, heap);
            // Step 1. An easy question is not worth sharing.
            match engine.within(Slice::of_work(WORK_FOR_AN_EASY_POSITION), ask_the_part)? {
                Some(true) => break,
                Some(false) => continue,
                None => {}
            }
            // Step 2. Do the share. An option with this value shows that the part is greater.
            let start = engine.steps();
            for option in &options {
                if self.with_helpers(|searcher| searcher.sum_has_nim_value(option, heap))? {
                    continue 'heaps;
                }
            }
            // Step 3. Another shard may have such an option. Look for one, with a quarter of the work.
            if engine.within_steps((engine.steps() - start) / 4, ask_the_part)? != Some(false) {
                break;
            }
        }
        Ok(())
    }

    /// As in the plain search, all parts but the largest are valued.
    fn sum_has_nim_value(&self, sum: &Sum<S>, heap: u32) -> Result<bool> {
        let mut parts = Vec::from_iter(sum.open.iter().map(|(part, _)| part));
        parts.sort_by_key(|part| self.rules.size(part));
        let (engine, largest) = (self.engine, parts.pop());
        let add = |total, part| engine.add(total, self.solve(part)?);
        let others = parts.into_iter().try_fold(sum.rest, add)?;
        let others = engine.as_nimber(others).expect("an impartial game is a nimber").size() as u32;
        largest.map_or(Ok(others == heap), |part| self.part_has_nim_value(part, heap ^ others))
    }

    fn as_sum(&self, state: &S) -> Result<Sum<S>> {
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
