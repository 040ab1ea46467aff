//! A row of cells as two bit sets, one for each player.

use cgt_base::player::Player;

use crate::bits::{Bits, Wide};

pub trait Strip: Bits {
    /// The members among `length` from `start`, moved down to 0. The length is not 0.
    fn window(&self, start: usize, length: usize) -> Self;
    /// The first `length` places, back to front. The length is not 0.
    fn backwards(&self, length: usize) -> Self;
}

impl Strip for u64 {
    #[inline]
    fn window(&self, start: usize, length: usize) -> u64 {
        self >> start & u64::MAX >> (64 - length)
    }

    #[inline]
    fn backwards(&self, length: usize) -> u64 {
        self.reverse_bits() >> (64 - length)
    }
}

impl Strip for Wide {
    fn window(&self, start: usize, length: usize) -> Wide {
        Wide::collect((0..length).filter(|at| self.has(start + at)))
    }

    fn backwards(&self, length: usize) -> Wide {
        Wide::collect((0..length).filter(|at| self.has(length - 1 - at)))
    }
}

/// Every cell is in one set or in both, so the sets also give the length.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row<B>(pub [B; 2]);

impl<B: Strip> Row<B> {
    /// A cell with no owner goes into both sets.
    pub fn new(owners: impl Iterator<Item = Option<Player>> + Clone) -> Row<B> {
        Row(Player::BOTH.map(|player| {
            B::collect(
                owners.clone().enumerate().filter(|(_, owner)| *owner != Some(player.opponent())).map(|(at, _)| at),
            )
        }))
    }

    #[inline]
    pub fn cells(&self) -> B {
        self.0[0].or(&self.0[1])
    }

    #[inline]
    pub fn length(&self) -> usize {
        self.cells().last().map_or(0, |last| last + 1)
    }

    #[inline]
    pub fn owned_by(&self, player: Player) -> B {
        self.0[player].without(&self.0[player.opponent()])
    }

    #[inline]
    pub fn unowned(&self) -> B {
        self.0[0].and(&self.0[1])
    }

    #[inline]
    pub fn window(&self, start: usize, length: usize) -> Row<B> {
        if length == 0 { Row::default() } else { Row(self.0.each_ref().map(|set| set.window(start, length))) }
    }

    #[inline]
    pub fn backwards(&self) -> Row<B> {
        match self.length() {
            0 => Row::default(),
            length => Row(self.0.each_ref().map(|set| set.backwards(length))),
        }
    }

    #[inline]
    pub fn with_players_swapped(self) -> Row<B> {
        let [left, right] = self.0;
        Row([right, left])
    }
}
