//! How a board's cells are numbered: in one machine word up to 8×8, and in a row of words beyond that.

use std::hash::{Hash, Hasher};

use cgt_base::budget::Budget;
use cgt_base::error::Result;

use crate::bits::{Bits, Wide};

/// Rows down, and columns to the right.
pub type Direction = (isize, isize);

pub const SIDEWAYS: [Direction; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
pub const ALL_WAYS: [Direction; 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

pub trait Layout: Clone + Eq + Hash + Send + Sync + 'static {
    type Cells: Bits;

    /// How far apart the numbers of a cell and of the one below it are.
    fn stride(&self) -> usize;

    /// For loops over a board, which can take long only if it is large.
    #[inline]
    fn poll(&self) -> Result<()> {
        Ok(())
    }

    /// Those cells of `within` that lie one step from `cells`.
    fn step(&self, cells: &Self::Cells, direction: Direction, within: &Self::Cells) -> Self::Cells;

    /// Reflections and turns of a board, moved to the corner, each with whether it swaps rows and columns. Boards that
    /// are images of each other should get the same ones.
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
                self.poll()?;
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
        let occupied = board.iter().fold(0, |all, layer| all | layer);
        let [top, bottom, left, right] = margins(occupied);
        // A board lies with its long side across, and only the images with the least outline are worth making.
        let (is_tall, is_wide) = (top + bottom < left + right, top + bottom > left + right);
        if !is_tall {
            least_reflections(*board, occupied, [top, bottom, left, right], |image| visit(image, false));
        }
        if !is_wide {
            least_reflections(board.map(transpose), transpose(occupied), [left, right, top, bottom], |image| {
                visit(image, true)
            });
        }
    }
}

/// The empty rows above and below, and the empty columns to the left and right.
#[inline]
fn margins(cells: u64) -> [u32; 4] {
    let columns = [32, 16, 8].iter().fold(cells, |folded, half| folded | folded >> half) as u8;
    [cells.trailing_zeros() / 8, cells.leading_zeros() / 8, columns.trailing_zeros(), columns.leading_zeros()]
        .map(|margin| margin & 7)
}

#[inline(always)]
fn least_reflections<const N: usize>(
    board: [u64; N],
    occupied: u64,
    [top, bottom, left, right]: [u32; 4],
    mut visit: impl FnMut([u64; N]),
) {
    let reflected = |cells: u64, way: usize| match way {
        0 => cells >> (8 * top + left),
        1 => cells.swap_bytes() >> (8 * bottom + left),
        2 => cells.reverse_bits() >> (8 * bottom + right),
        _ => cells.reverse_bits().swap_bytes() >> (8 * top + right),
    };
    let outlines: [u64; 4] = std::array::from_fn(|way| reflected(occupied, way));
    let least = outlines[0].min(outlines[1]).min(outlines[2].min(outlines[3]));
    if N == 1 {
        return visit([least; N]);
    }
    for way in (0..4).filter(|&way| outlines[way] == least) {
        visit(board.map(|layer| reflected(layer, way)));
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
#[derive(Clone)]
pub struct AnySize {
    pub columns: usize,
    pub budget: Budget,
}

impl PartialEq for AnySize {
    fn eq(&self, other: &AnySize) -> bool {
        self.columns == other.columns
    }
}

impl Eq for AnySize {}

impl Hash for AnySize {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.columns.hash(state);
    }
}

impl Layout for AnySize {
    type Cells = Wide;

    fn poll(&self) -> Result<()> {
        self.budget.poll()
    }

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
