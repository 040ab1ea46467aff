//! Stops, which settle most comparisons without recursion.

use std::ops::Bound;

use cgt_base::error::Result;
use cgt_base::player::Player;

use super::{Engine, Game, Games};
use crate::num::{Dyadic, Int};

/// The number at which best play stops, and who is then to move. Left would rather that it were
/// Right.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stop {
    pub number: Dyadic,
    pub to_move: Player,
}

const FRACTION_BITS: usize = 14;
const INEXACT: i32 = 2;

/// A stop in one word, in the same order: a fixed-point number, a bit for "a little more than
/// that", and who is to move. Two inexact keys that are equal say nothing about their stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct StopKey(pub i32);

impl StopKey {
    pub fn of(stop: &Stop) -> StopKey {
        let largest = i64::from(i32::MAX >> 2);
        match stop
            .number
            .scaled_floor(FRACTION_BITS)
            .small()
            .filter(|fixed| (-largest..=largest).contains(fixed))
        {
            Some(fixed) if stop.number.exponent() <= FRACTION_BITS => {
                StopKey((fixed as i32) << 2 | stop.to_move as i32)
            }
            Some(fixed) => StopKey((fixed as i32) << 2 | INEXACT),
            None if stop.number.signum() > 0 => StopKey(i32::MAX - 1),
            None => StopKey(i32::MIN + INEXACT),
        }
    }

    /// Both stops of an integer, if they are exact.
    #[inline]
    pub fn of_integer(whole: i64) -> Option<[StopKey; 2]> {
        let key = i32::from(i16::try_from(whole).ok().filter(|&whole| whole != i16::MIN)?)
            << (FRACTION_BITS + 2);
        Some([StopKey(key), StopKey(key | 1)])
    }

    #[inline]
    pub fn is_exact(self) -> bool {
        self.0 & INEXACT == 0
    }

    #[inline]
    pub fn all_exact(a: [StopKey; 2], b: [StopKey; 2]) -> bool {
        (a[0].0 | a[1].0 | b[0].0 | b[1].0) & INEXACT == 0
    }

    /// Whether two exact stops are at one number.
    #[inline]
    pub fn are_level([left, right]: [StopKey; 2]) -> bool {
        left.0 >> 2 == right.0 >> 2
    }

    fn exact_stop(self) -> Option<Stop> {
        self.is_exact().then(|| Stop {
            number: Dyadic::new(Int::Small((self.0 >> 2).into()), FRACTION_BITS),
            to_move: Player::Left.swapped_if(self.0 & 1 == 1),
        })
    }
}

/// Whether G ≤ H, if their stops settle it. They always do when one of the two is a number.
#[inline]
pub(super) fn at_most_by_stops<S: Ord>(g: &[S; 2], h: &[S; 2]) -> Option<bool> {
    if g[0] < h[1] {
        Some(true)
    } else if g[0] > h[0] || g[1] > h[1] {
        Some(false)
    } else {
        None
    }
}

#[derive(PartialEq, Eq, Hash)]
struct InexactStop(Game, Player);

/// The fewest free moves with which a player wins a game.
#[derive(Clone, Copy)]
pub struct MovesNeeded {
    pub moving_second: i64,
    pub moving_first: i64,
}

impl Engine {
    pub fn stop(&self, game: Game, player: Player) -> Result<Stop> {
        if let Some(stop) = self.node(game).stop_keys()[player].exact_stop() {
            return Ok(stop);
        }
        if let Some(closed) = self.as_number_up_star(game) {
            return Ok(closed.stop(player));
        }
        self.memo(InexactStop(game, player), || {
            let options: Games = self.options(game, player)?.collect();
            Ok(self.stop_from(&options, player)?.expect("only an integer lacks options"))
        })
    }

    pub fn stops(&self, game: Game) -> Result<[Stop; 2]> {
        Player::try_both(|player| self.stop(game, player))
    }

    /// For a stop too large to pack, they are more than anyone has.
    #[inline]
    pub fn moves_needed(&self, game: Game, player: Player) -> MovesNeeded {
        let keys = self.node(game).stop_keys();
        // Left wins just if the key is above that of 0 with Left to move, and each move adds one
        // unit to it.
        let needed = |key: StopKey| match key.is_exact() {
            true => {
                -((player.pick(i64::from(key.0), 1 - i64::from(key.0)) - 1) >> (FRACTION_BITS + 2))
            }
            false => 1 << 60,
        };
        MovesNeeded {
            moving_second: needed(keys[player.opponent()]),
            moving_first: needed(keys[player]),
        }
    }

    /// The simplest number between two exact keys, which `find` gives when it is not cached.
    #[inline]
    pub(super) fn between(
        &self,
        keys: Option<[StopKey; 2]>,
        find: impl FnOnce() -> Result<Game>,
    ) -> Result<Game> {
        let Some([low, high]) = keys.map(|keys| keys.map(|key| Game(key.0 as u32))) else {
            return find();
        };
        if let Some(known) = self.number_cache.borrow().get(low, high) {
            return Ok(known);
        }
        let number = find()?;
        self.number_cache.borrow_mut().put(low, high, number, &self.budget);
        Ok(number)
    }

    /// About halfway between the stops, in units of 2^-`bits`.
    pub fn rough_middle(&self, game: Game, bits: usize) -> i64 {
        let [left, right] = self.node(game).stop_keys();
        (i64::from(left.0) + i64::from(right.0)) >> (FRACTION_BITS + 3 - bits)
    }

    /// The best stop that the player reaches by moving to one of these options.
    pub(super) fn stop_from(&self, options: &[Game], player: Player) -> Result<Option<Stop>> {
        let key = |option: Game| self.node(option).stop_keys()[player.opponent()];
        let Some(best_key) =
            options.iter().map(|&option| key(option)).max_by(|a, b| player.preference(a.cmp(b)))
        else {
            return Ok(None);
        };
        if let Some(stop) = best_key.exact_stop() {
            return Ok(Some(stop));
        }
        let tied = options.iter().filter(|&&option| key(option) == best_key);
        let stops: Vec<Stop> =
            tied.map(|&option| self.stop(option, player.opponent())).collect::<Result<_>>()?;
        Ok(stops.into_iter().max_by(|a, b| player.preference(a.cmp(b))))
    }

    /// The stop keys of a game with these options, if it is no number. A side with no options gets
    /// an inexact key.
    #[inline]
    pub(super) fn stop_keys_from(&self, [left, right]: &[Games; 2]) -> [StopKey; 2] {
        let left = left.iter().map(|&option| self.node(option).stop_keys()[1]).max();
        let right = right.iter().map(|&option| self.node(option).stop_keys()[0]).min();
        [left.unwrap_or(StopKey(i32::MIN + INEXACT)), right.unwrap_or(StopKey(i32::MAX - 1))]
    }

    /// The simplicity rule: the simplest number that no option of either player reaches, if there
    /// is one.
    pub fn by_simplicity_rule(&self, options: &[Games; 2]) -> Result<Option<Game>> {
        let [left, right] = Player::try_both(|player| self.stop_from(&options[player], player))?;
        if left.as_ref().zip(right.as_ref()).is_some_and(|(left, right)| left >= right) {
            return Ok(None);
        }
        self.number(Dyadic::simplest(bound(&left, Player::Left), bound(&right, Player::Right)))
            .map(Some)
    }
}

fn bound(stop: &Option<Stop>, player: Player) -> Bound<&Dyadic> {
    match stop {
        None => Bound::Unbounded,
        Some(stop) if stop.to_move == player => Bound::Included(&stop.number),
        Some(stop) => Bound::Excluded(&stop.number),
    }
}
