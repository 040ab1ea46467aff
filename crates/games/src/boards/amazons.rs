//! Amazons: move a piece as a chess queen, then shoot an arrow the same way, which fills the cell
//! where it lands.

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_theory::bits::Bits;

use super::{BoardGame, Change, Emit, Layers, OnBoard, Pieces, Symmetries};
use crate::grid::entry::{Entry, ProofSizes, Shape};
use crate::grid::layout::{ALL_WAYS, Layout};

pub const ENTRY: Entry = Entry {
    signature: "amazons(board)",
    title: "Amazons",
    summary: "Amazons: `x` is Left's, `o` is Right's and `#` is filled.",
    examples: &[("amazons(\"x..#o.\")", "1")],
    shape: Shape::Board,
    editor_cells: Some(".xo#"),
    proof_sizes: Some(ProofSizes { counted: ".", small: 4, medium: 6 }),
    constructor: &OnBoard::<_, 3>(Amazons),
};

#[derive(Clone, Hash)]
pub struct Amazons;

const EMPTY: usize = 2;

/// Each board after one of the player's pieces has moved, with the cell that it has come to.
#[inline]
fn journeys<L: Layout>(
    layout: &L,
    board: &Layers<L, 3>,
    player: Player,
    budget: &Budget,
    mut visit: impl FnMut(Layers<L, 3>, L::Cells) -> Result<()>,
) -> Result<()> {
    for from in board[player as usize].members().map(L::Cells::only) {
        layout.poll(budget)?;
        for to in layout.in_sight(&from, &board[EMPTY]).members().map(L::Cells::only) {
            let (mut moved, journey) = (board.clone(), from.or(&to));
            moved[player as usize] = moved[player as usize].xor(&journey);
            moved[EMPTY] = moved[EMPTY].xor(&journey);
            visit(moved, to)?;
        }
    }
    Ok(())
}

/// Each board after an arrow from this cell.
#[inline]
fn shots<L: Layout>(
    layout: &L,
    board: Layers<L, 3>,
    from: &L::Cells,
    budget: &Budget,
    emit: Emit<L, 3>,
) -> Result<()> {
    layout.in_sight(from, &board[EMPTY]).members().try_for_each(|arrow| {
        layout.poll(budget)?;
        let mut shot = board.clone();
        shot[EMPTY].toggle(arrow);
        emit(shot)
    })
}

impl BoardGame<3> for Amazons {
    const HAS_TWO_STEPS: bool = true;

    fn name(&self) -> &str {
        ENTRY.name()
    }

    #[inline]
    fn pieces(&self) -> Pieces<3> {
        Pieces { layers: ['x', 'o', '.'], elsewhere: '#' }
    }

    #[inline]
    fn symmetries(&self) -> Symmetries {
        Symmetries::Square
    }

    #[inline]
    fn moves<L: Layout>(
        &self,
        layout: &L,
        board: &Layers<L, 3>,
        player: Player,
        budget: &Budget,
        emit: Emit<L, 3>,
    ) -> Result<()> {
        journeys(layout, board, player, budget, |moved, to| shots(layout, moved, &to, budget, emit))
    }

    /// The piece that is to shoot stands in Right's layer too.
    #[inline]
    fn first_steps<L: Layout>(
        &self,
        layout: &L,
        board: &Layers<L, 3>,
        budget: &Budget,
        emit: Emit<L, 3>,
    ) -> Result<()> {
        journeys(layout, board, Player::Left, budget, |[left, right, empty], to| {
            emit([left, right.or(&to), empty])
        })
    }

    #[inline]
    fn second_steps<L: Layout>(
        &self,
        layout: &L,
        [left, right, empty]: &Layers<L, 3>,
        budget: &Budget,
        emit: Emit<L, 3>,
    ) -> Result<()> {
        let shooter = left.and(right);
        shots(layout, [left.clone(), right.xor(&shooter), empty.clone()], &shooter, budget, emit)
    }

    #[inline]
    fn regions<L: Layout>(
        &self,
        layout: &L,
        board: &Layers<L, 3>,
        budget: &Budget,
        emit: Emit<L, 3>,
    ) -> Result<()> {
        let pieces = board[0].or(&board[1]);
        let can_move = layout.around(&board[EMPTY], &ALL_WAYS, &pieces);
        layout.for_each_region(&can_move, &ALL_WAYS, &pieces.or(&board[EMPTY]), budget, |region| {
            emit([board[0].and(&region), board[1].and(&region), board[EMPTY].and(&region)])
        })
    }

    fn rules_in_words(&self) -> Option<&'static str> {
        Some(
            "Amazons: move one of your pieces as a chess queen, and then shoot an arrow the \
             same way, which fills the cell where it lands.",
        )
    }

    fn name_move(&self, change: &Change) -> String {
        let arrow = change.cells(|_, after| after == '#').concat();
        format!("move {} and shoot at {arrow}", change.journey())
    }
}
