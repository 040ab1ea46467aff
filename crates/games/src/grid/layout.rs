//! How a board's cells are numbered: eight to a row up to 8×8, and otherwise row after row, in as
//! few words as hold them.

use std::hash::Hash;

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use cgt_theory::bits::Bits;

use crate::grid::Place;

/// Rows down, and columns to the right.
pub type Direction = (isize, isize);

pub const SIDEWAYS: [Direction; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
pub const ALL_WAYS: [Direction; 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// One of the eight ways to turn a board over or round. Rows and columns are swapped first, if at
/// all.
#[derive(Clone, Copy)]
pub struct Way(u8);

impl Way {
    pub const ALL: [Way; 8] = [Way(0), Way(1), Way(2), Way(3), Way(4), Way(5), Way(6), Way(7)];
    const UNCHANGED: Way = Way(0);
    const UPSIDE_DOWN: Way = Way(1);
    pub const HALF_TURN: Way = Way(2);
    const MIRRORED: Way = Way(3);

    /// Its place in [`Way::ALL`].
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 % 8)
    }

    #[inline(always)]
    pub fn transposes(self) -> bool {
        self.0 >= 4
    }

    /// Where a cell of a board with these sides lies afterwards.
    pub fn carry(self, (row, column): Place, [rows, columns]: [usize; 2]) -> Place {
        let [(row, rows), (column, columns)] = match self.transposes() {
            true => [(column, columns), (row, rows)],
            false => [(row, rows), (column, columns)],
        };
        let (flipped, mirrored) = (rows - 1 - row, columns - 1 - column);
        [(row, column), (flipped, column), (flipped, mirrored), (row, mirrored)][self.index() % 4]
    }

    /// Where a direction points afterwards.
    pub fn turn(self, (down, right): Direction) -> Direction {
        let (down, right) = if self.transposes() { (right, down) } else { (down, right) };
        [(down, right), (-down, right), (-down, -right), (down, -right)][self.index() % 4]
    }
}

/// A set of ways, which has the one that changes nothing.
#[derive(Clone, Copy)]
pub struct Ways(u8);

impl Ways {
    pub const ALL: Ways = Ways(u8::MAX);

    pub fn such_that(test: impl Fn(Way) -> bool) -> Ways {
        Ways(Way::ALL.iter().fold(1, |ways, &way| ways | u8::from(test(way)) << way.0))
    }

    #[inline(always)]
    fn has(self, way: Way) -> bool {
        self.0 >> way.0 & 1 == 1
    }
}

pub trait Layout: Clone + Hash + Send + Sync + 'static {
    type Cells: Bits;

    /// How far apart the numbers of a cell and of the one below it are.
    fn stride(&self) -> usize;

    /// The most rows and columns that a board can have.
    fn sides(&self) -> [usize; 2];

    /// The first row if the direction is down, and otherwise the first column.
    fn first_line(&self, direction: Direction) -> Self::Cells;

    /// For loops over a board, which can take long only if it is large.
    #[inline(always)]
    fn poll(&self, budget: &Budget) -> Result<()> {
        if Self::Cells::CAPACITY > u128::CAPACITY { budget.poll() } else { Ok(()) }
    }

    /// Those cells of `within` that lie one step from `cells`.
    fn step(&self, cells: &Self::Cells, direction: Direction, within: &Self::Cells) -> Self::Cells;

    /// [`Symmetry`](super::Symmetry) on all the cells at once.
    ///
    /// Images of a board in some of these ways, moved to the corner. Boards that are such images of
    /// each other should get the same ones.
    fn images<const N: usize>(
        &self,
        board: &[Self::Cells; N],
        ways: Ways,
        visit: impl FnMut([Self::Cells; N], Way),
    );

    /// Whether a half turn leaves the board as it is, and it has no middle row or column. Then no
    /// line of cells meets its own image.
    fn turns_about_a_corner<const N: usize>(&self, board: &[Self::Cells; N]) -> bool;

    #[inline(always)]
    fn around(
        &self,
        cells: &Self::Cells,
        directions: &[Direction],
        within: &Self::Cells,
    ) -> Self::Cells {
        let mut reached = Self::Cells::default();
        for &direction in directions {
            reached = reached.or(&self.step(cells, direction, within));
        }
        reached
    }

    /// The empty cells that a chess queen on the one cell of `from` reaches.
    #[inline]
    fn in_sight(&self, from: &Self::Cells, empty: &Self::Cells) -> Self::Cells {
        let (passable, longest) = (empty.or(from), self.sides()[0].max(self.sides()[1]) as isize);
        let mut all = Self::Cells::default();
        for direction @ (down, right) in ALL_WAYS {
            let distance = down * self.stride() as isize + right;
            // `open` holds the cells whose way back is clear for `reach` steps, which doubles.
            let mut open = self.step(&passable, direction, empty);
            let (mut reached, mut reach) = (from.clone(), 1);
            while reach < longest {
                reached = reached.or(&reached.shifted(reach * distance).and(&open));
                (open, reach) = (open.and(&open.shifted(reach * distance)), 2 * reach);
            }
            all = all.or(&reached);
        }
        all.without(from)
    }

    /// The flood fill: the least set that holds the seed and that `spread` adds nothing to.
    #[inline]
    fn flood(
        &self,
        seed: Self::Cells,
        budget: &Budget,
        spread: impl Fn(&Self::Cells) -> Self::Cells,
    ) -> Result<Self::Cells> {
        let mut region = seed;
        loop {
            self.poll(budget)?;
            let grown = region.or(&spread(&region));
            if grown == region {
                return Ok(region);
            }
            region = grown;
        }
    }

    /// The connected set of `within` that holds the seed.
    #[inline(always)]
    fn region_of(
        &self,
        seed: Self::Cells,
        directions: &[Direction],
        within: &Self::Cells,
        budget: &Budget,
    ) -> Result<Self::Cells> {
        self.flood(seed, budget, |region| self.around(region, directions, within))
    }

    /// The connected sets of `within` that hold a seed.
    #[inline(always)]
    fn for_each_region(
        &self,
        seeds: &Self::Cells,
        directions: &[Direction],
        within: &Self::Cells,
        budget: &Budget,
        mut visit: impl FnMut(Self::Cells) -> Result<()>,
    ) -> Result<()> {
        let mut seeds = seeds.clone();
        while let Some(seed) = seeds.first() {
            let region = if self.sides()[0] == 1 {
                // In a single row the region ends at the nearest gaps.
                self.poll(budget)?;
                let gaps = Self::Cells::below(self.stride()).without(within);
                let before = Self::Cells::below(seed);
                let start = gaps.and(&before).last().map_or(0, |gap| gap + 1);
                let end = gaps.without(&before).first().unwrap_or(self.stride());
                Self::Cells::below(end).without(&Self::Cells::below(start))
            } else {
                self.region_of(Self::Cells::only(seed), directions, within, budget)?
            };
            seeds = seeds.without(&region);
            visit(region)?;
        }
        Ok(())
    }
}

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

#[derive(Clone, Hash)]
pub struct RowByRow<B> {
    rows: usize,
    columns: usize,
    /// The cells that a step to the left, and one to the right, can reach.
    reachable: [B; 2],
}

impl<B: Bits> RowByRow<B> {
    pub fn new(rows: usize, columns: usize) -> RowByRow<B> {
        let first_column = B::collect((0..rows).map(|row| row * columns));
        let last_column = first_column.shifted(columns as isize - 1);
        let all = B::below(rows * columns);
        RowByRow {
            rows,
            columns,
            reachable: [all.without(&last_column), all.without(&first_column)],
        }
    }

    /// The top row, the bottom row, the first column and the last column that hold any of the
    /// cells.
    #[inline]
    pub fn outline(&self, cells: &B) -> Option<[usize; 4]> {
        let stride = self.columns;
        let row_of =
            |cell: usize| if self.rows == 1 { 0 } else { (cell as u32 / stride as u32) as usize };
        let (top, bottom) = (row_of(cells.first()?), row_of(cells.last()?));
        // The rows are folded onto the top one, twice as many at each step.
        let mut shadow = cells.shifted(-((top * stride) as isize));
        let mut folded = 1;
        while folded <= bottom - top {
            shadow = shadow.or(&shadow.shifted(-((folded * stride) as isize)));
            folded *= 2;
        }
        let columns = shadow.and(&B::below(stride));
        Some([top, bottom, columns.first()?, columns.last()?])
    }
}

/// Turning a board upside down takes a step for each row, so a taller one is only turned round.
const MOST_ROWS_REFLECTED: usize = 32;

impl<B: Bits> Layout for RowByRow<B> {
    type Cells = B;

    #[inline(always)]
    fn stride(&self) -> usize {
        self.columns
    }

    #[inline(always)]
    fn sides(&self) -> [usize; 2] {
        [self.rows, self.columns]
    }

    #[inline(always)]
    fn first_line(&self, (down, _): Direction) -> B {
        if down > 0 {
            B::below(self.columns)
        } else {
            B::below(self.rows * self.columns).without(&self.reachable[1])
        }
    }

    #[inline(always)]
    fn step(&self, cells: &B, (down, right): Direction, within: &B) -> B {
        let reached = cells.shifted(down * self.columns as isize + right).and(within);
        if right == 0 { reached } else { reached.and(&self.reachable[usize::from(right > 0)]) }
    }

    #[inline]
    fn turns_about_a_corner<const N: usize>(&self, board: &[B; N]) -> bool {
        let occupied = board.iter().fold(B::default(), |all, layer| all.or(layer));
        let Some([top, bottom, left, right]) = self.outline(&occupied) else { return false };
        let is_unchanged = |layer: &B| {
            let plain = layer.shifted(-((top * self.columns + left) as isize));
            plain.backwards((bottom - top) * self.columns + right - left + 1) == plain
        };
        (bottom - top) % 2 == 1 && (right - left) % 2 == 1 && board.iter().all(is_unchanged)
    }

    #[inline]
    fn images<const N: usize>(
        &self,
        board: &[B; N],
        ways: Ways,
        mut visit: impl FnMut([B; N], Way),
    ) {
        let occupied = board.iter().fold(B::default(), |all, layer| all.or(layer));
        let Some([top, bottom, left, right]) = self.outline(&occupied) else { return };
        let (stride, row) = (self.columns, B::below(self.columns));
        let (corner, depth) = (top * stride + left, (bottom - top) * stride);
        let mut both_ways = |image: [B; N], way: Way, turned: Way| {
            if ways.has(turned) {
                let length = depth + right - left + 1;
                visit(image.each_ref().map(|layer| layer.backwards(length)), turned);
            }
            if ways.has(way) {
                visit(image, way);
            }
        };
        let plain = board.each_ref().map(|layer| layer.shifted(-(corner as isize)));
        if (1..MOST_ROWS_REFLECTED).contains(&(bottom - top)) {
            let flipped = |layer: &B| {
                let (mut rest, mut image) = (layer.clone(), B::default());
                for _ in top..=bottom {
                    (image, rest) = (
                        image.shifted(stride as isize).or(&rest.and(&row)),
                        rest.shifted(-(stride as isize)),
                    );
                }
                image
            };
            both_ways(plain.each_ref().map(flipped), Way::UPSIDE_DOWN, Way::MIRRORED);
        }
        both_ways(plain, Way::UNCHANGED, Way::HALF_TURN);
    }
}
