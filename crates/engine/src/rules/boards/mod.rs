//! Games on a rectangular board. Each gives its rules once, on sets of cells, for whatever layout the board needs.

mod amazons;
mod clobber;
mod cram;
mod domineering;
mod konane;
mod layout;
mod position;
mod solving;

use std::hash::Hash;

pub use amazons::Amazons;
use cgt_base::error::Result;
use cgt_base::player::Player;
pub use clobber::Clobber;
pub use cram::Cram;
pub use domineering::Domineering;
pub use konane::Konane;
use layout::Layout;
pub use position::Board;

use crate::ruleset::Bounds;

/// A board as `N` sets of cells, one for each kind of cell that matters.
type Layers<L, const N: usize> = [<L as Layout>::Cells; N];

/// The cells that a move changed, each with what it holds afterwards.
type Changes = [((usize, usize), char)];

pub trait BoardGame<const N: usize>: Copy + Default + Eq + Hash + Send + Sync + 'static {
    const NAME: &'static str;

    /// The character of each layer. Where there are two or more, the first two are Left's pieces and Right's.
    const LAYERS: [char; N];

    /// The character of a cell that is in no layer.
    const ELSEWHERE: char;

    /// Whether swapping rows and columns swaps the players.
    const TRANSPOSING_NEGATES: bool = false;

    fn moves<L: Layout>(
        layout: &L,
        board: &Layers<L, N>,
        player: Player,
        emit: &mut impl FnMut(Layers<L, N>) -> Result<()>,
    ) -> Result<()>;

    /// The independent parts in which someone can still move, without the cells that can never matter.
    fn regions<L: Layout>(
        layout: &L,
        board: &Layers<L, N>,
        emit: &mut impl FnMut(Layers<L, N>) -> Result<()>,
    ) -> Result<()>;

    /// See [`Ruleset::bounds`](crate::ruleset::Ruleset::bounds).
    #[inline]
    fn bounds<L: Layout>(_layout: &L, _board: &Layers<L, N>) -> Option<Bounds> {
        None
    }

    /// `left_behind` tells whether a cell held one of the mover's pieces before the move.
    fn name_move(changes: &Changes, left_behind: impl Fn((usize, usize)) -> bool, piece: char) -> String;
}

/// `from a1 to b3`, for a move that carries one piece.
fn journey(changes: &Changes, left_behind: impl Fn((usize, usize)) -> bool, piece: char) -> String {
    let from = changes.iter().find(|(place, _)| left_behind(*place));
    let to = changes.iter().find(|(_, now)| *now == piece);
    let [from, to] =
        [from, to].map(|change| change.map(|(place, _)| super::grid::cell_name(*place)).unwrap_or_default());
    format!("from {from} to {to}")
}
