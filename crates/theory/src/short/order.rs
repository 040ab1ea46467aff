//! The partial order: by handle, then stops, then landmarks, then the cache, then number-up-star,
//! and by recursion last.

use std::sync::atomic::Ordering::Relaxed;

use cgt_base::error::Result;
use cgt_base::player::{Outcome, Player};

use super::landmarks::Bearings;
use super::stops::{StopKey, at_most_by_stops};
use super::{Engine, Game, NumberUpStar};
use crate::num::Int;

/// Past this size it pays to swap a nimber for a smaller one that is just as remote.
const LARGE_NIMBER: usize = 64;

/// So many options of each game are looked at together.
const BATCH: usize = 8;

#[derive(PartialEq, Eq, Hash)]
struct LargestNimber(Game);

/// What a record says of its game, which settles most comparisons.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub stops: [StopKey; 2],
    pub bearings: Bearings,
}

/// A stop's key is greater than another's only if the stop is, so these hold for inexact keys too.
/// They have no branches, since the processor could not foresee them.
impl Summary {
    /// Whether its game is at most the other, if that follows.
    #[inline(always)]
    pub fn is_at_most(self, other: Summary) -> Option<bool> {
        let holds = self.proves_at_most(other);
        (holds | self.refutes_at_most(other)).then_some(holds)
    }

    #[inline(always)]
    pub fn proves_at_most(self, other: Summary) -> bool {
        (self.stops[0] < other.stops[1]) | self.bearings.prove_at_most(other.bearings)
    }

    #[inline(always)]
    fn refutes_at_most(self, other: Summary) -> bool {
        let (g, h) = (self.stops, other.stops);
        (g[0] > h[0]) | (g[1] > h[1]) | self.bearings.refute_at_most(other.bearings)
    }

    /// A number that is never less for a greater game.
    #[inline(always)]
    pub fn rank(self) -> i64 {
        let Bearings { at_least, at_most } = self.bearings;
        let stops = i64::from(self.stops[0].0) + i64::from(self.stops[1].0);
        64 * stops + i64::from(at_least.count_ones()) - i64::from(at_most.count_ones())
    }
}

impl Engine {
    #[inline(always)]
    pub fn at_most(&self, g: Game, h: Game) -> Result<bool> {
        self.at_most_given_summaries((g, self.node(g).summary()), (h, self.node(h).summary()))
    }

    #[inline(always)]
    pub(super) fn at_most_given_summaries(
        &self,
        (g, low): (Game, Summary),
        (h, high): (Game, Summary),
    ) -> Result<bool> {
        let holds = (g == h) | low.proves_at_most(high);
        if holds | low.refutes_at_most(high) { Ok(holds) } else { self.at_most_by_play(g, h) }
    }

    /// Whether the player likes `option` at least as much as `rival`.
    #[inline]
    pub fn as_good_for(&self, player: Player, option: Game, rival: Game) -> Result<bool> {
        let (low, high) = player.pick((rival, option), (option, rival));
        self.at_most(low, high)
    }

    /// The outcome of G - H.
    pub fn compare(&self, g: Game, h: Game) -> Result<Outcome> {
        Ok(Outcome::from_wins_moving_first([!self.at_most(g, h)?, !self.at_most(h, g)?]))
    }

    pub fn outcome(&self, game: Game) -> Result<Outcome> {
        self.compare(game, Game::ZERO)
    }

    /// For two different games whose summaries do not rule it out.
    #[inline(never)]
    fn at_most_by_play(&self, g: Game, h: Game) -> Result<bool> {
        if let Some(known) = self.order_cache.borrow().get(g, h) {
            return Ok(known);
        }
        let holds = self.descend(|| self.at_most_anew(g, h))?;
        self.order_cache.borrow_mut().put(g, h, holds, &self.budget);
        Ok(holds)
    }

    /// Whether G ≤ H, if that follows from their exact stops or from their numbers, ups and nimbers.
    #[inline(never)]
    fn at_most_by_parts(&self, g: Game, h: Game) -> Result<Option<bool>> {
        if !StopKey::all_exact(self.node(g).stop_keys(), self.node(h).stop_keys())
            && let Some(holds) = at_most_by_stops(&self.stops(g)?, &self.stops(h)?)
        {
            return Ok(Some(holds));
        }
        let smaller = match (self.as_number_up_star(g), self.as_number_up_star(h)) {
            (Some(g), Some(h)) => return Ok(Some(g.at_most(h))),
            (Some(parts), None) if parts.nimber.size() > LARGE_NIMBER => {
                (self.just_as_remote(parts, h)?, h)
            }
            (None, Some(parts)) if parts.nimber.size() > LARGE_NIMBER => {
                (g, self.just_as_remote(parts, g)?)
            }
            _ => (g, h),
        };
        (smaller != (g, h)).then(|| self.at_most(smaller.0, smaller.1)).transpose()
    }

    /// G ≤ H if no Left option of G is at least H, and no Right option of H is at most G.
    #[inline(never)]
    fn at_most_anew(&self, g: Game, h: Game) -> Result<bool> {
        let nodes = [self.node(g), self.node(h)];
        let (low, high) = (nodes[0].summary(), nodes[1].summary());
        if low.proves_at_most(high) {
            return Ok(true);
        }
        let has_parts = nodes[0].is_number_up_star() | nodes[1].is_number_up_star();
        if (has_parts | !StopKey::all_exact(low.stops, high.stops))
            && let Some(holds) = self.at_most_by_parts(g, h)?
        {
            return Ok(holds);
        }
        let (left, right) = (self.options(g, Player::Left)?, self.options(h, Player::Right)?);
        let (mut left, mut right) = (left.as_words(), right.as_words());
        while left.len() + right.len() > 0 {
            // Step 1. Summaries rule out most options. Every pair is written, but only a doubtful
            // one is kept.
            let (mut pairs, mut doubtful, mut is_refuted) =
                ([(Game::ZERO, Game::ZERO); 2 * BATCH], 0, false);
            for option in &left[..left.len().min(BATCH)] {
                let option = Game(option.load(Relaxed));
                pairs[doubtful % (2 * BATCH)] = (h, option);
                doubtful += usize::from(!high.refutes_at_most(self.node(option).summary()));
            }
            for option in &right[..right.len().min(BATCH)] {
                let option = Game(option.load(Relaxed));
                pairs[doubtful % (2 * BATCH)] = (option, g);
                doubtful += usize::from(!self.node(option).summary().refutes_at_most(low));
            }
            (left, right) = (&left[left.len().min(BATCH)..], &right[right.len().min(BATCH)..]);
            // Step 2. The cache may have a refutation, which spares the search of the others.
            let (cache, mut unknown) = (self.order_cache.borrow(), 0);
            for at in 0..doubtful {
                let known = cache.get(pairs[at].0, pairs[at].1);
                pairs[unknown % (2 * BATCH)] = pairs[at];
                unknown += usize::from(known.is_none());
                is_refuted |= (known == Some(true)) | (pairs[at].0 == pairs[at].1);
            }
            drop(cache);
            if is_refuted {
                return Ok(false);
            }
            for &(g, h) in &pairs[..unknown] {
                if self.at_most_by_play(g, h)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// All nimbers beyond those inside `other` compare with it alike, so the smallest of them will
    /// do.
    fn just_as_remote(&self, parts: &NumberUpStar, other: Game) -> Result<Game> {
        self.number_up_star(NumberUpStar {
            nimber: self.remote_nimber(other)?.min(parts.nimber.clone()),
            ..parts.clone()
        })
    }

    /// A nimber larger than any that play in this game, or in its sum with some ups, can reach.
    pub fn remote_nimber(&self, game: Game) -> Result<Int> {
        Ok(&self.largest_nimber(game)? + &Int::Small(4))
    }

    fn largest_nimber(&self, game: Game) -> Result<Int> {
        if let Some(closed) = self.as_number_up_star(game) {
            return Ok(closed.nimber.clone());
        }
        self.memo(LargestNimber(game), || {
            self.all_options(game)?
                .try_fold(Int::ZERO, |most, option| Ok(most.max(self.largest_nimber(option)?)))
        })
    }

    /// Left's options and then Right's.
    pub fn all_options(&self, game: Game) -> Result<impl Iterator<Item = Game>> {
        Ok(self.options(game, Player::Left)?.chain(self.options(game, Player::Right)?))
    }
}
