//! Builtins that make positions of the board games.

use super::grids::grid_at;
use crate::budget::Limit;
use crate::error::Result;
use crate::eval::{Builtin, Call, Value, builtin};
use crate::rules::boards::{Amazons, Board, BoardGame, Clobber, Cram, Domineering, Konane};
use crate::rules::grid::Grid;

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "domineering(board, columns?)",
        "Domineering on a board, where `#` is filled, or on that many empty rows and columns. Left plays vertically.",
        &[("domineering(2, 3)", "{2|-1/2}"), ("domineering(\".#|..\")", "*")],
        empty_or_written::<Domineering>,
    ),
    builtin(
        "cram(board, columns?)",
        "As `domineering`, but both players play both ways.",
        &[("cram(1, 4)", "*2")],
        empty_or_written::<Cram>,
    ),
    builtin(
        "clobber(board)",
        "Clobber: `x` is Left's stone and `o` is Right's.",
        &[("clobber(\"xxo\")", "↑")],
        written::<Clobber, 2>,
    ),
    builtin(
        "amazons(board)",
        "Amazons: `x` is Left's, `o` is Right's and `#` is filled.",
        &[("amazons(\"x..#o.\")", "1")],
        written::<Amazons, 3>,
    ),
    builtin(
        "konane(board)",
        "Konane: `x` is Left's stone and `o` is Right's.",
        &[("konane(\".xo.\")", "*")],
        written::<Konane, 3>,
    ),
];

fn written<G: BoardGame<N>, const N: usize>(call: &Call) -> Result<Value> {
    Ok(Board::<G, N>::form(grid_at(call, 0, Board::<G, N>::read_cell)?).written_at(call.span).into())
}

fn empty_or_written<G: BoardGame<1>>(call: &Call) -> Result<Value> {
    if call.args.len() == 1 {
        return written::<G, 1>(call);
    }
    let (rows, columns) = (call.count_at(0)?, call.count_at(1)?);
    Limit::Items.check(rows.saturating_mul(columns))?;
    call.budget.reserve(rows * columns * size_of::<char>())?;
    Ok(Board::<G, 1>::form(Grid::from_fn(rows, columns, |_, _| '.')).written_at(call.span).into())
}
