//! A row of cells as two bit sets, one for each player.

use cgt_base::player::Player;
use cgt_theory::bits::Bits;

use crate::packing::Pack;

/// Every cell is in one set or in both, so the sets also give the length.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row<B>(pub [B; 2]);

impl<B: Bits> Row<B>
where
    [B; 2]: Pack,
{
    #[inline]
    pub fn pack(self) -> PackedRow<B> {
        self.0.pack()
    }

    #[inline]
    pub fn unpack(packed: &PackedRow<B>) -> Row<B> {
        Row(<[B; 2]>::unpack(packed).into_owned())
    }
}

pub type PackedRow<B> = <[B; 2] as Pack>::Packed;

impl<B: Bits> Row<B> {
    /// A cell with no owner goes into both sets.
    pub fn new(owners: impl Iterator<Item = Option<Player>> + Clone) -> Row<B> {
        Row(Player::BOTH.map(|player| {
            B::collect(
                owners
                    .clone()
                    .enumerate()
                    .filter(|(_, owner)| *owner != Some(player.opponent()))
                    .map(|(at, _)| at),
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
        if length == 0 {
            Row::default()
        } else {
            Row([self.0[0].window(start, length), self.0[1].window(start, length)])
        }
    }

    #[inline]
    pub fn backwards(&self) -> Row<B> {
        match self.length() {
            0 => Row::default(),
            length => Row([self.0[0].backwards(length), self.0[1].backwards(length)]),
        }
    }

    /// Back to front, with the players swapped.
    #[inline(always)]
    pub fn mirror_image(&self) -> Row<B> {
        let length = self.length();
        if length == 0 || length >= B::CAPACITY.min(128) / 2 {
            return self.backwards().with_players_swapped();
        }
        // The two sets lie end to end, and one reversal does it all.
        let both = self.0[0].or(&self.0[1].shifted(length as isize)).backwards(2 * length);
        Row([both.and(&B::below(length)), both.shifted(-(length as isize))])
    }

    #[inline]
    pub fn with_players_swapped(self) -> Row<B> {
        let [left, right] = self.0;
        Row([right, left])
    }
}
