//! A board of up to 8×8 in one word, a byte to a row.

use cgt_theory::bits::Bits;

use super::{ALL_WAYS, Direction, Layout, Way, Ways};

#[derive(Clone, Hash)]
pub struct EightByEight;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// For each cell, those that lie from it in each of [`ALL_WAYS`]. The first four ways lead to lower
/// numbers.
static RAYS: [[u64; 8]; 64] = {
    let (mut rays, mut index) = ([[0; 8]; 64], 0);
    while index < 8 * 64 {
        let (cell, (down, right)) = (index / 8, ALL_WAYS[index % 8]);
        let (mut row, mut column) = (cell as isize / 8 + down, cell as isize % 8 + right);
        while 0 <= row && row < 8 && 0 <= column && column < 8 {
            rays[cell][index % 8] |= 1 << (8 * row + column);
            (row, column) = (row + down, column + right);
        }
        index += 1;
    }
    rays
};

impl Layout for EightByEight {
    type Cells = u64;

    #[inline(always)]
    fn stride(&self) -> usize {
        8
    }

    #[inline(always)]
    fn sides(&self) -> [usize; 2] {
        [8, 8]
    }

    #[inline(always)]
    fn first_line(&self, (down, _): Direction) -> u64 {
        if down > 0 { 0xff } else { FIRST_COLUMN }
    }

    #[inline(always)]
    fn step(&self, cells: &u64, (down, right): Direction, within: &u64) -> u64 {
        let wrapped = [FIRST_COLUMN << 7, 0, FIRST_COLUMN][(right + 1) as usize];
        cells.shifted(down * 8 + right) & !wrapped & within
    }

    #[inline(always)]
    fn around(&self, cells: &u64, directions: &[Direction], within: &u64) -> u64 {
        if directions.len() < ALL_WAYS.len() {
            return directions.iter().fold(0, |all, &way| all | self.step(cells, way, within));
        }
        let beside = self.step(cells, (0, 1), &!0) | self.step(cells, (0, -1), &!0);
        (beside | (beside | cells) << 8 | (beside | cells) >> 8) & within
    }

    /// Each ray ends before its nearest obstacle.
    #[inline(always)]
    fn in_sight(&self, from: &u64, empty: &u64) -> u64 {
        let (rays, mut all) = (&RAYS[from.trailing_zeros() as usize % 64], 0);
        for ray in &rays[..4] {
            all |= ray & u64::MAX << (ray & !empty | 1).ilog2();
        }
        for ray in &rays[4..] {
            let obstacles = ray & !empty;
            all |= ray & (obstacles ^ obstacles.wrapping_sub(1));
        }
        all & empty
    }

    #[inline]
    fn turns_about_a_corner<const N: usize>(&self, board: &[u64; N]) -> bool {
        let [top, bottom, left, right] = margins(board.iter().fold(0, |all, layer| all | layer));
        let is_unchanged =
            |layer: &u64| layer >> (8 * top + left) == layer.reverse_bits() >> (8 * bottom + right);
        (top + bottom) % 2 == 0 && (left + right) % 2 == 0 && board.iter().all(is_unchanged)
    }

    #[inline(always)]
    fn images<const N: usize>(
        &self,
        board: &[u64; N],
        ways: Ways,
        mut visit: impl FnMut([u64; N], Way),
    ) {
        let occupied = board.iter().fold(0, |all, layer| all | layer);
        let [top, bottom, left, right] = margins(occupied);
        // If it may, a board lies with its long side across, or else with most of its neighbours
        // side by side. Only the images with the least outline are worth making.
        let pairs = |way| self.step(&occupied, way, &occupied).count_ones();
        let (across, down) =
            (64 * (top + bottom) + pairs((0, 1)), 64 * (left + right) + pairs((1, 0)));
        let (is_tall, is_wide) = (across < down, across > down);
        let transposing = Ways(ways.0 >> 4);
        if is_wide || transposing.0 == 0 {
            return least_reflections(*board, [top, bottom, left, right], ways, &mut visit);
        }
        if !is_tall {
            least_reflections(*board, [top, bottom, left, right], ways, &mut visit);
        }
        let visit = |image, way: Way| visit(image, Way(way.0 + 4));
        least_reflections(board.map(transpose), [left, right, top, bottom], transposing, visit);
    }
}

/// The empty rows above and below, and the empty columns to the left and right.
#[inline]
fn margins(cells: u64) -> [u32; 4] {
    let columns = [32, 16, 8].iter().fold(cells, |folded, half| folded | folded >> half) as u8;
    [
        cells.trailing_zeros() / 8,
        cells.leading_zeros() / 8,
        columns.trailing_zeros(),
        columns.leading_zeros(),
    ]
    .map(|margin| margin & 7)
}

/// Turns each row back to front.
#[inline(always)]
fn mirror(cells: u64) -> u64 {
    cells.reverse_bits().swap_bytes()
}

/// It picks an image without a branch, since the processor could not foresee which.
#[inline(always)]
fn least_reflections<const N: usize>(
    board: [u64; N],
    [top, bottom, left, right]: [u32; 4],
    ways: Ways,
    mut visit: impl FnMut([u64; N], Way),
) {
    let (mut images, mut outlines) = ([[0; N]; 4], [0; 4]);
    for (at, &layer) in board.iter().enumerate() {
        let (plain, mirrored) = (layer >> left, mirror(layer) >> right);
        images[0][at] = plain >> (8 * top);
        images[1][at] = plain.swap_bytes() >> (8 * bottom);
        images[2][at] = mirrored.swap_bytes() >> (8 * bottom);
        images[3][at] = mirrored >> (8 * top);
    }
    for (way, outline) in outlines.iter_mut().enumerate() {
        let own = images[way].iter().fold(0, |all, layer| all | layer);
        *outline = if ways.has(Way(way as u8)) { own } else { u64::MAX };
    }
    let least = outlines[0].min(outlines[1]).min(outlines[2].min(outlines[3]));
    let mut tied =
        (0..4).fold(0, |tied, way| tied | u8::from(outlines[way] == least) << way) & ways.0;
    while tied != 0 {
        let way = tied.trailing_zeros() as usize % 4;
        visit(images[way], Way(way as u8));
        // With one layer, equal outlines are equal images.
        tied = if N == 1 { 0 } else { tied & (tied - 1) };
    }
}

/// Swaps the two off-diagonal quarters of every 2×2 square, then of every 4×4 square, then of the
/// whole.
#[inline]
fn transpose(cells: u64) -> u64 {
    let quarters =
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
    quarters.iter().fold(cells, |cells, &(distance, upper_right): &(u32, u64)| {
        let differing = (cells ^ cells >> distance) & upper_right;
        cells ^ differing ^ differing << distance
    })
}
