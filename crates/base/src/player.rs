//! The two players and the four outcomes.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    Left,
    Right,
}

impl Player {
    pub const BOTH: [Player; 2] = [Player::Left, Player::Right];

    pub fn opponent(self) -> Player {
        self.swapped_if(true)
    }

    pub fn swapped_if(self, swap: bool) -> Player {
        if (self == Player::Left) != swap { Player::Left } else { Player::Right }
    }

    /// The direction in which this player wants a value to go.
    pub fn sign(self) -> i64 {
        self.pick(1, -1)
    }

    pub fn pick<T>(self, left: T, right: T) -> T {
        if self == Player::Left { left } else { right }
    }

    /// Turns an order of values into this player's order of preference.
    pub fn preference(self, order: Ordering) -> Ordering {
        self.pick(order, order.reverse())
    }

    /// Builds a pair with one entry for each player.
    pub fn try_both<T, E>(mut make: impl FnMut(Player) -> Result<T, E>) -> Result<[T; 2], E> {
        Ok([make(Player::Left)?, make(Player::Right)?])
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.pick("Left", "Right"))
    }
}

/// Who wins a game. The outcome of G - H is also how G compares with H.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Left,
    Right,
    Next,
    Previous,
}

impl Outcome {
    pub fn from_wins_moving_first(wins: [bool; 2]) -> Outcome {
        match wins {
            [true, false] => Outcome::Left,
            [false, true] => Outcome::Right,
            [true, true] => Outcome::Next,
            [false, false] => Outcome::Previous,
        }
    }

    pub fn from_order(order: Ordering) -> Outcome {
        Outcome::from_wins_moving_first([order.is_gt(), order.is_lt()])
    }

    pub fn wins_moving_first(self, player: Player) -> bool {
        self == Outcome::Next || self == player.pick(Outcome::Left, Outcome::Right)
    }

    pub fn letter(self) -> &'static str {
        self.choose(["L", "R", "N", "P"])
    }

    pub fn words(self) -> &'static str {
        self.choose([
            "Left wins, whoever starts",
            "Right wins, whoever starts",
            "the first player wins",
            "the second player wins",
        ])
    }

    /// The sign that stands between G and H when G - H has this outcome.
    pub fn relation(self) -> &'static str {
        self.choose([">", "<", "||", "="])
    }

    fn choose(self, texts: [&'static str; 4]) -> &'static str {
        texts[self as usize]
    }
}
