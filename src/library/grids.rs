//! Grids, for writing board games as rules and for searching through boards.

use std::cell::Cell;

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::{At, Result, bail};
use cgt_engine::num::Int;
use cgt_engine::rules::grid::Grid;
use cgt_render::notation::{Printer, quoted};

use crate::eval::{Builtin, Call, Interpreter, List, Object, Sequence, Value, builtin};

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "grid(text)",
        "A grid, from a string with `|` or newlines between rows, or from a list of rows. Rows and columns count from 0.",
        &[("grid([\"x.\", \".o\"])", "grid(\"x.|.o\")")],
        |call| any_grid(call).map(Value::object),
    ),
    builtin(
        "cells(b, characters)",
        "The `[row, column]` of each cell that holds one of the characters.",
        &[("cells(grid(\"x.|.x\"), \"x\")", "[[0, 0], [1, 1]]")],
        |call| {
            let (grid, wanted) = (any_grid(call)?, call.text_at(1)?);
            Value::list(
                grid.places(|cell| wanted.contains(cell))
                    .map(|(row, column)| call.budget.poll().and_then(|()| Value::list_of([row, column])))
                    .collect::<Result<_>>()?,
            )
        },
    ),
    builtin(
        "at(b, row, column, default?)",
        "The character in a cell; off the grid, the default if one is given.",
        &[("at(grid(\"x.\"), 0, 2, \"#\")", "\"#\"")],
        |call| {
            let look = |grid: &Grid| match (place(call, grid)?, call.args.get(3)) {
                (Some(index), _) => Ok(grid.cells[index].to_string().into()),
                (None, Some(default)) => Ok(default.clone()),
                (None, None) => off_the_grid(grid),
            };
            call.args[0].as_object().map_or_else(|| look(&any_grid(call)?), look)
        },
    ),
    builtin(
        "put(b, row, column, character)",
        "A copy of the grid with one cell changed.",
        &[("put(grid(\"..\"), 0, 1, \"x\")", "grid(\".x\")")],
        |call| {
            let mut grid = any_grid(call)?;
            let Some(index) = place(call, &grid)? else { return off_the_grid(&grid) };
            grid.cells[index] = call.arg(3, |value| character(call, value))?;
            Ok(Value::object(grid))
        },
    ),
    builtin(
        "regions(b, wall)",
        "The parts that the wall cells cut the grid into, each on a smallest grid of its own. Cells join side to side.",
        &[("regions(grid(\"..#.\"), \"#\")", "[grid(\"..\"), grid(\".\")]")],
        |call| {
            let (grid, wall) = (any_grid(call)?, call.arg(1, |value| character(call, value))?);
            Value::list(
                grid.regions(wall)
                    .map(|region| call.budget.poll().map(|()| Value::object(region)))
                    .collect::<Result<_>>()?,
            )
        },
    ),
    builtin(
        "transpose(b)",
        "The grid with its rows as columns.",
        &[("transpose(grid(\"x.\"))", "grid(\"x|.\")")],
        |call| Ok(Value::object(any_grid(call)?.transposed())),
    ),
    builtin("size(b)", "The `[rows, columns]` of a grid.", &[("size(grid(\"...|...\"))", "[2, 3]")], |call| {
        any_grid(call).and_then(|grid| Value::list_of([grid.rows, grid.columns]))
    }),
    builtin(
        "boards(rows, columns, alphabet)",
        "Every grid of these characters, once up to reflection from left to right and from top to bottom. It is lazy.",
        &[("boards(1, 2, \".#\")", "[grid(\"..\"), grid(\".#\"), grid(\"##\")]")],
        boards,
    ),
];

/// A grid, a string or a list of rows, with each cell passed through `read_cell`.
pub(super) fn grid_at(call: &Call, index: usize, read_cell: fn(char) -> Result<char>) -> Result<Grid> {
    match &call.args[index] {
        Value::Text(_) => call.parse_at(index, |text| Grid::read(text, read_cell)),
        Value::List(_) => {
            let mut grid = Grid::from_fn(0, 0, |_, _| ' ');
            call.each_at(index, |row| {
                let text = call
                    .to_items(row)?
                    .iter(&call.budget)
                    .map(|cell| character(call, &cell?))
                    .collect::<Result<String>>()?;
                grid.add_row(&text, read_cell).map_err(|error| call.point_into(error, &text, call.span_of(index)))
            })?;
            Ok(Grid::from_fn(grid.rows, grid.columns, |row, column| grid.at(row, column)))
        }
        other => {
            let grid: &Grid = other.as_object().ok_or_else(|| call.wrong(index, "a board"))?;
            let cells = grid.cells.iter().map(|&cell| read_cell(cell)).collect::<Result<_>>().at(call.span_of(index))?;
            Ok(Grid { cells, ..*grid })
        }
    }
}

pub(super) fn any_grid(call: &Call) -> Result<Grid> {
    grid_at(call, 0, visible)
}

fn visible(cell: char) -> Result<char> {
    if cell.is_whitespace() || cell == '|' {
        bail!("a space or a `|` cannot be a cell"; "write an empty cell as `.`, with no spaces between cells");
    }
    Ok(cell)
}

fn character(call: &Call, value: &Value) -> Result<char> {
    call.to_text(value)?.parse().map_err(|_| call.expected("one character", value)).and_then(visible)
}

/// The index of the cell that the second and third arguments name.
fn place(call: &Call, grid: &Grid) -> Result<Option<usize>> {
    let within = |index: Int, count: usize| Some(index.size()).filter(|&size| size < count && !index.is_negative());
    Ok(within(call.int_at(1)?, grid.rows)
        .zip(within(call.int_at(2)?, grid.columns))
        .map(|(row, column)| row * grid.columns + column))
}

fn off_the_grid(grid: &Grid) -> Result<Value> {
    bail!("this cell is off the grid, which is {} by {}", grid.rows, grid.columns;
        "rows and columns count from 0; `at(b, row, column, default)` gives the default off the grid")
}

impl Object for Grid {
    fn kind(&self) -> &'static str {
        "grid"
    }

    fn text(&self, interpreter: &Interpreter, printer: Printer) -> Result<String> {
        Ok(match printer.style.format {
            cgt_render::notation::Format::Latex => {
                interpreter.show(&Grid::text(self).into(), printer, crate::eval::Detail::Whole)?
            }
            _ => format!("grid({})", quoted(&Grid::text(self))),
        })
    }

    fn is_data(&self) -> bool {
        true
    }
}

fn boards(call: &Call) -> Result<Value> {
    let (rows, columns) = (call.count_at(0)?, call.count_at(1)?);
    Limit::Cells.check(rows.saturating_mul(columns))?;
    let mut alphabet = call.each_at(2, |letter| character(call, letter))?;
    let mut seen = rustc_hash::FxHashSet::default();
    alphabet.retain(|&letter| seen.insert(letter));
    // By Burnside's lemma, the count is the mean number of boards that a reflection leaves as they are.
    let free_cells =
        [rows * columns, rows.div_ceil(2) * columns, rows * columns.div_ceil(2), (rows * columns).div_ceil(2)];
    let fixed = |total: Int, cells: usize| {
        Int::from(alphabet.len()).power(&cells.into(), &call.budget).map(|fixed| &total + &fixed)
    };
    let count = &free_cells.into_iter().try_fold(Int::ZERO, fixed)? >> 2;
    Ok(List::lazy(Boards { rows, columns, alphabet, count, last: Cell::new(None) }).into())
}

struct Boards {
    rows: usize,
    columns: usize,
    alphabet: Vec<char>,
    count: Int,
    /// The last board given, with its index. Boards are found by counting up, so this makes a walk in order linear.
    last: Cell<Option<(usize, Vec<usize>)>>,
}

impl Boards {
    fn is_least_of_its_reflections(&self, letters: &[usize]) -> bool {
        [(true, false), (false, true), (true, true)].into_iter().all(|(flips_rows, flips_columns)| {
            let flipped = |index: usize, count: usize, flips: bool| if flips { count - 1 - index } else { index };
            let image = (0..letters.len()).map(|index| {
                &letters[flipped(index / self.columns, self.rows, flips_rows) * self.columns
                    + flipped(index % self.columns, self.columns, flips_columns)]
            });
            letters.iter().le(image)
        })
    }
}

impl Sequence for Boards {
    fn length(&self) -> Int {
        self.count.clone()
    }

    fn item(&self, index: &Int, budget: &Budget) -> Result<Value> {
        let resumed = self.last.take().filter(|(reached, _)| *reached <= index.size());
        let (mut reached, mut letters) = resumed.unwrap_or_else(|| (0, vec![0; self.rows * self.columns]));
        while reached < index.size() {
            budget.poll()?;
            for letter in letters.iter_mut().rev() {
                *letter = (*letter + 1) % self.alphabet.len();
                if *letter != 0 {
                    break;
                }
            }
            reached += usize::from(self.is_least_of_its_reflections(&letters));
        }
        let grid =
            Grid::from_fn(self.rows, self.columns, |row, column| self.alphabet[letters[row * self.columns + column]]);
        self.last.set(Some((reached, letters)));
        Ok(Value::object(grid))
    }
}
