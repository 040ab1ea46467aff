//! How a board's cells are numbered: in one machine word up to 8×8, and in a row of words beyond that.

use std::hash::Hash;

use crate::bits::{Bits, Wide};
use crate::error::Result;

/// Rows down, and columns to the right.
pub type Direction = (isize, isize);

pub const SIDEWAYS: [Direction; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
pub const ALL_WAYS: [Direction; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub trait Layout: Clone + Eq + Hash + Send + Sync + 'static {
    type Cells: Bits;

    /// How far apart the numbers of a cell and of the one below it are.
    fn stride(&self) -> usize;

    /// Those cells of `within` that lie one step from `cells`.
    fn step(&self, cells: &Self::Cells, direction: Direction, within: &Self::Cells) -> Self::Cells;

    /// The reflections and turns of a board, moved to the corner, each with whether it swaps rows and columns.
    fn images<const N: usize>(&self, board: &[Self::Cells; N], visit: impl FnMut([Self::Cells; N], bool));

    #[inline]
    fn around(&self, cells: &Self::Cells, directions: &[Direction], within: &Self::Cells) -> Self::Cells {
        directions
            .iter()
            .fold(Self::Cells::default(), |reached, &direction| reached.or(&self.step(cells, direction, within)))
    }

    /// The connected sets of `within` that hold a seed.
    #[inline]
    fn for_each_region(
        &self,
        seeds: &Self::Cells,
        directions: &[Direction],
        within: &Self::Cells,
        mut visit: impl FnMut(Self::Cells) -> Result<()>,
    ) -> Result<()> {
        let mut seeds = seeds.clone();
        while let Some(seed) = seeds.first() {
            let mut region = Self::Cells::only(seed);
            loop {
                let grown = region.or(&self.around(&region, directions, within));
                if grown == region {
                    break;
                }
                region = grown;
            }
            seeds = seeds.without(&region);
            visit(region)?;
        }
        Ok(())
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct EightByEight;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

impl Layout for EightByEight {
    type Cells = u64;

    fn stride(&self) -> usize {
        8
    }

    #[inline(always)]
    fn step(&self, cells: &u64, (down, right): Direction, within: &u64) -> u64 {
        let wrapped = [FIRST_COLUMN << 7, 0, FIRST_COLUMN][(right + 1) as usize];
        cells.shifted(down * 8 + right) & !wrapped & within
    }

    #[inline]
    fn images<const N: usize>(&self, board: &[u64; N], mut visit: impl FnMut([u64; N], bool)) {
        for (board, transposed) in [(*board, false), (board.map(transpose), true)] {
            let occupied = board.iter().fold(0, |all, layer| all | layer);
            let columns = [32, 16, 8].iter().fold(occupied, |folded, half| folded | folded >> half) as u8;
            let [top, bottom] = [occupied.trailing_zeros() & 56, occupied.leading_zeros() & 56];
            let [left, right] = [columns.trailing_zeros() & 7, columns.leading_zeros() & 7];
            let turned = board.map(u64::reverse_bits);
            visit(board.map(|layer| layer >> (top + left)), transposed);
            visit(board.map(|layer| layer.swap_bytes() >> (bottom + left)), transposed);
            visit(turned.map(|layer| layer >> (bottom + right)), transposed);
            visit(turned.map(|layer| layer.swap_bytes() >> (top + right)), transposed);
        }
    }
}

/// Swaps the two off-diagonal quarters of every 2×2 square, then of every 4×4 square, then of the whole.
#[inline]
fn transpose(cells: u64) -> u64 {
    let quarters = [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
    quarters.iter().fold(cells, |cells, &(distance, upper_right): &(u32, u64)| {
        let differing = (cells ^ cells >> distance) & upper_right;
        cells ^ differing ^ differing << distance
    })
}

/// Rows of any length. A spare cell after each keeps a step from wrapping round.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AnySize {
    pub columns: usize,
}

impl Layout for AnySize {
    type Cells = Wide;

    fn stride(&self) -> usize {
        self.columns + 1
    }

    fn step(&self, cells: &Wide, (down, right): Direction, within: &Wide) -> Wide {
        cells.shifted(down * self.stride() as isize + right).and(within)
    }

    fn images<const N: usize>(&self, board: &[Wide; N], mut visit: impl FnMut([Wide; N], bool)) {
        let (stride, occupied) = (self.stride(), board.iter().fold(Wide::default(), |all, layer| all.or(layer)));
        let (top, bottom) = (occupied.first().unwrap_or(0) / stride, occupied.last().unwrap_or(0) / stride);
        let (left, right) = occupied
            .members()
            .map(|cell| cell % stride)
            .fold((stride, 0), |(left, right), column| (left.min(column), right.max(column)));
        for (from_row, from_column) in [(top, left), (bottom, left), (top, right), (bottom, right)] {
            let moved =
                |cell: usize| (cell / stride).abs_diff(from_row) * stride + (cell % stride).abs_diff(from_column);
            visit(board.each_ref().map(|layer| Wide::collect(layer.members().map(moved))), false);
        }
    }
}
