//! A rectangle of characters.

use cgt_base::budget::Limit;
use cgt_base::error::{Result, error};
use cgt_base::text::count;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    /// Row by row, from the top left.
    pub cells: Vec<char>,
}

impl Grid {
    pub fn from_fn(rows: usize, columns: usize, cell: impl Fn(usize, usize) -> char) -> Grid {
        let cells: Vec<char> = (0..rows * columns).map(|index| cell(index / columns, index % columns)).collect();
        if cells.is_empty() { Grid { rows: 0, columns: 0, cells } } else { Grid { rows, columns, cells } }
    }

    /// Rows end at `|` or a newline, and space around a row does not count. Errors say which bytes they mean.
    pub fn read(text: &str, read_cell: impl Fn(char) -> Result<char>) -> Result<Grid> {
        let (mut grid, mut start) = (Grid::from_fn(0, 0, |_, _| ' '), text.len() - text.trim_start().len());
        for line in text.trim().split(['|', '\n']).filter(|_| !text.trim().is_empty()) {
            let at = start + line.len() - line.trim_start().len();
            grid.add_row(line.trim(), &read_cell).map_err(|error| {
                let bytes = error.within.clone().unwrap_or_default();
                error.within(at + bytes.start..at + bytes.end)
            })?;
            start += line.len() + 1;
        }
        Ok(if grid.cells.is_empty() { Grid::from_fn(0, 0, |_, _| ' ') } else { grid })
    }

    pub fn add_row(&mut self, row: &str, read_cell: impl Fn(char) -> Result<char>) -> Result<()> {
        let before = self.cells.len();
        for (at, written) in row.char_indices() {
            Limit::Cells.check(self.cells.len() + 1)?;
            self.cells.push(read_cell(written).map_err(|error| error.within(at..at + written.len_utf8()))?);
        }
        let length = self.cells.len() - before;
        if self.rows > 0 && length != self.columns {
            return Err(
                error!("row {} has {}, but the first has {}", self.rows + 1, count(length, "cell"), self.columns;
                "a board is a rectangle: fill the cells that are not part of it")
                .within(0..row.len()),
            );
        }
        (self.rows, self.columns) = (self.rows + 1, length);
        Ok(())
    }

    pub fn at(&self, row: usize, column: usize) -> char {
        self.cells[row * self.columns + column]
    }

    /// The row and the column of each cell that passes the test.
    pub fn places(&self, test: impl Fn(char) -> bool) -> impl Iterator<Item = (usize, usize)> {
        (0..self.cells.len())
            .filter(move |&index| test(self.cells[index]))
            .map(|index| (index / self.columns, index % self.columns))
    }

    pub fn transposed(&self) -> Grid {
        Grid::from_fn(self.columns, self.rows, |row, column| self.at(column, row))
    }

    /// The rows, with `|` between them.
    pub fn text(&self) -> String {
        self.cells.chunks(self.columns.max(1)).map(String::from_iter).collect::<Vec<String>>().join("|")
    }

    /// Each set of cells that are joined side to side and are no wall, on a smallest grid of its own.
    pub fn regions(&self, wall: char) -> impl Iterator<Item = Grid> {
        let mut taken: Vec<bool> = self.cells.iter().map(|&cell| cell == wall).collect();
        (0..self.cells.len()).filter_map(move |first| {
            let (mut region, mut waiting) = (Vec::new(), vec![(first / self.columns, first % self.columns)]);
            while let Some((row, column)) = waiting.pop() {
                if row < self.rows
                    && column < self.columns
                    && !std::mem::replace(&mut taken[row * self.columns + column], true)
                {
                    region.push((row, column));
                    waiting.extend([
                        (row + 1, column),
                        (row.wrapping_sub(1), column),
                        (row, column + 1),
                        (row, column.wrapping_sub(1)),
                    ]);
                }
            }
            let (rows, columns) = (region.iter().map(|place| place.0), region.iter().map(|place| place.1));
            let (top, left) = (rows.clone().min()?, columns.clone().min()?);
            let mut grid = Grid::from_fn(rows.max()? + 1 - top, columns.max()? + 1 - left, |_, _| wall);
            region.iter().for_each(|&(row, column)| {
                grid.cells[(row - top) * grid.columns + column - left] = self.at(row, column)
            });
            Some(grid)
        })
    }
}

/// A cell as on a chessboard, but with row 1 at the top, as a board is typed.
pub fn cell_name((row, column): (usize, usize)) -> String {
    let earlier_letters = std::iter::successors(Some(column), |&rest| (rest / 26).checked_sub(1));
    let backwards: Vec<char> = earlier_letters.map(|rest| char::from(b'a' + (rest % 26) as u8)).collect();
    format!("{}{}", String::from_iter(backwards.iter().rev()), row + 1)
}
