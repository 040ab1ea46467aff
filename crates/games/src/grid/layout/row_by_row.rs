//! A board of any size, one row after another.

use std::ops::RangeInclusive;

use cgt_theory::bits::Bits;

use super::{Direction, Layout, Way, Ways};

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

    /// The images without a transposition, of a board with these sides that lies in the corner.
    #[inline(always)]
    fn reflections<const N: usize>(
        &self,
        plain: [B; N],
        [rows, columns]: [usize; 2],
        ways: Ways,
        mut visit: impl FnMut([B; N], Way),
    ) {
        let (stride, row) = (self.columns, B::below(self.columns));
        let mut both_ways = |image: [B; N], way: Way, turned: Way| {
            if ways.has(turned) {
                let length = (rows - 1) * stride + columns;
                visit(image.each_ref().map(|layer| layer.backwards(length)), turned);
            }
            if ways.has(way) {
                visit(image, way);
            }
        };
        if (2..=MOST_ROWS_REFLECTED).contains(&rows) {
            let flipped = |layer: &B| {
                let (mut rest, mut image) = (layer.clone(), B::default());
                for _ in 0..rows {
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

/// Turning a board upside down takes a step for each row, so a taller one is only turned round.
const MOST_ROWS_REFLECTED: usize = 32;

/// Transposing takes a step for each cell. So it is done only near the start of a game on a large
/// square, where one image that is missed can double the search.
const SIDES_TRANSPOSED: RangeInclusive<usize> = 9..=MOST_ROWS_REFLECTED;
const MOST_GAPS_TRANSPOSED: usize = 4;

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
        let (corner, sides) = (top * self.columns + left, [bottom - top + 1, right - left + 1]);
        let plain = board.each_ref().map(|layer| layer.shifted(-(corner as isize)));
        if sides[0] == sides[1]
            && SIDES_TRANSPOSED.contains(&sides[0])
            && occupied.count() + MOST_GAPS_TRANSPOSED >= sides[0] * sides[1]
        {
            let opposite = |cell| cell % self.columns * self.columns + cell / self.columns;
            let transposed =
                plain.each_ref().map(|layer| B::collect(layer.members().map(opposite)));
            let visit = |image, way: Way| visit(image, Way(way.0 + 4));
            self.reflections(transposed, sides, Ways(ways.0 >> 4), visit);
        }
        self.reflections(plain, sides, ways, visit);
    }
}
