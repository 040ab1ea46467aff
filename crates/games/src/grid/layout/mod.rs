//! How a board's cells are numbered: eight to a row up to 8×8, and otherwise row after row, in as
//! few words as hold them.

mod eight_by_eight;
mod row_by_row;

use std::hash::Hash;

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use cgt_theory::bits::Bits;
pub use eight_by_eight::EightByEight;
pub use row_by_row::RowByRow;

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

    /// The cells, those of `within` around them, and maybe more that are joined to them.
    #[inline(always)]
    fn spread(
        &self,
        cells: &Self::Cells,
        directions: &[Direction],
        within: &Self::Cells,
    ) -> Self::Cells {
        if directions.len() > SIDEWAYS.len() {
            return cells.or(&self.around(cells, directions, within));
        }
        // Each step starts from all that the steps before it have reached.
        let mut reached = cells.clone();
        for &direction in directions {
            reached = reached.or(&self.step(&reached, direction, within));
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
                let mut region = Self::Cells::only(seed);
                loop {
                    self.poll(budget)?;
                    let grown = self.spread(&region, directions, within);
                    // Most boards are one region, which is known to be whole a round sooner.
                    if (grown == region) | (grown == *within) {
                        break grown;
                    }
                    region = grown;
                }
            };
            seeds = seeds.without(&region);
            visit(region)?;
        }
        Ok(())
    }
}
