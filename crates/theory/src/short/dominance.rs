//! Dropping the options that another option beats or equals.

use std::hint::select_unpredictable;

use cgt_base::error::Result;
use cgt_base::player::Player;

use super::order::Summary;
use super::{Engine, Game, Games};

/// Up to this many options, ranking them costs more than it saves.
const FEW_OPTIONS: usize = 4;

/// An option, and a number that is never less for one that its player likes better.
#[derive(Clone, Copy)]
pub(super) struct Ranked {
    game: Game,
    summary: Summary,
    rank: i64,
}

/// The options that are kept so far, at the front of the list that they came in. The player is a
/// constant, so that choosing which way to compare costs nothing.
struct Kept<'a, const IS_FOR_LEFT: bool> {
    engine: &'a Engine,
    slots: &'a mut [Game],
    count: usize,
}

impl Engine {
    /// Keeps the options that no other option beats or equals for the player.
    #[inline(always)]
    pub fn drop_dominated(&self, options: &mut Games, player: Player) -> Result<()> {
        let (engine, slots) = (self, &mut options[..]);
        let count = match (slots.len(), player) {
            (0 | 1, _) => return Ok(()),
            (2..=FEW_OPTIONS, Player::Left) => Kept::<true>::best_of_few(engine, slots),
            (2..=FEW_OPTIONS, Player::Right) => Kept::<false>::best_of_few(engine, slots),
            (_, Player::Left) => Kept::<true>::best_of_many(engine, slots),
            (_, Player::Right) => Kept::<false>::best_of_many(engine, slots),
        }?;
        options.truncate(count);
        Ok(())
    }
}

impl<const IS_FOR_LEFT: bool> Kept<'_, IS_FOR_LEFT> {
    const PLAYER: Player = if IS_FOR_LEFT { Player::Left } else { Player::Right };

    /// Moves the best to the front, and gives their number.
    #[inline(never)]
    fn best_of_few(engine: &Engine, slots: &mut [Game]) -> Result<usize> {
        let mut kept = Kept::<IS_FOR_LEFT> { engine, slots, count: 1 };
        for next in 1..kept.slots.len() {
            let option = kept.slots[next];
            kept.offer((option, engine.node(option).summary()), 0)?;
        }
        Ok(kept.count)
    }

    /// As `best_of_few`. It takes the options from the highest rank down, and each strikes out those
    /// that it is seen at a glance to dominate. That is most of them, so they need no sorting.
    #[inline(never)]
    fn best_of_many(engine: &Engine, slots: &mut [Game]) -> Result<usize> {
        let mut ranks = engine.spare_ranks.take();
        ranks.clear();
        // The place and the rank of the highest that is waiting.
        let mut highest = (0, i64::MIN);
        ranks.extend(slots.iter().enumerate().map(|(at, &game)| {
            let summary = engine.node(game).summary();
            let rank = summary.rank() * Self::PLAYER.sign();
            highest = select_unpredictable(rank > highest.1, (at, rank), highest);
            Ranked { game, summary, rank }
        }));
        let (mut waiting, mut kept) =
            (&mut ranks[..], Kept::<IS_FOR_LEFT> { engine, slots, count: 0 });
        // The kept options from `tied` on have the rank `lowest`.
        let (mut tied, mut lowest) = (0, i64::MAX);
        while !waiting.is_empty() {
            engine.budget.poll()?;
            let (best, mut left_over) = (waiting[highest.0], 0);
            highest = (0, i64::MIN);
            for at in 0..waiting.len() {
                let other = waiting[at];
                let (low, high) = Self::PLAYER.pick((other, best), (best, other));
                let stays = (other.game != best.game) & !low.summary.proves_at_most(high.summary);
                let is_highest = stays & (other.rank > highest.1);
                highest = select_unpredictable(is_highest, (left_over, other.rank), highest);
                waiting[left_over] = other;
                left_over += usize::from(stays);
            }
            waiting = &mut waiting[..left_over];
            // It can dominate only an option of its own rank.
            if best.rank < lowest {
                (tied, lowest) = (kept.count, best.rank);
            }
            kept.offer((best.game, best.summary), tied)?;
        }
        engine.spare_ranks.set(ranks);
        Ok(kept.count)
    }

    /// Keeps the option unless a kept one is as good. It then replaces those that it dominates,
    /// which cannot be among the first `safe`.
    #[inline(always)]
    fn offer(&mut self, option: (Game, Summary), safe: usize) -> Result<()> {
        let engine = self.engine;
        let summed_up = |game: Game| (game, engine.node(game).summary());
        let is_as_good = |option, rival| {
            let (low, high) = Self::PLAYER.pick((rival, option), (option, rival));
            engine.at_most_given_summaries(low, high)
        };
        for &rival in &self.slots[..self.count] {
            if is_as_good(summed_up(rival), option)? {
                return Ok(());
            }
        }
        for slot in safe..std::mem::replace(&mut self.count, safe) {
            let rival = self.slots[slot];
            self.slots[self.count] = rival;
            self.count += usize::from(!is_as_good(option, summed_up(rival))?);
        }
        self.slots[self.count] = option.0;
        self.count += 1;
        Ok(())
    }
}
