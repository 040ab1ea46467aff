//! The layouts' quick ways with cells, against the same done one cell at a time.

use cgt_games::grid::layout::{ALL_WAYS, EightByEight, Layout, RowByRow, Ways};
use cgt_theory::bits::Bits;
use fastrand::Rng;

/// Gives the images that the layout offers for a square with a few gaps, each checked against the
/// way that it is said to be turned.
fn images_of<L: Layout>(layout: &L, cells: &[(usize, usize)], side: usize) -> Vec<L::Cells> {
    let number = |(row, column): (usize, usize)| row * layout.stride() + column;
    let (board, mut images) = (L::Cells::collect(cells.iter().copied().map(number)), Vec::new());
    layout.images(&[board], Ways::ALL, |[image], way| {
        let carried = cells.iter().map(|&cell| number(way.carry(cell, [side, side])));
        assert!(image == L::Cells::collect(carried), "{cells:?}");
        images.push(image);
    });
    images
}

fn check_square<L: Layout>(layout: &L, side: usize, rng: &mut Rng) {
    let mut cells = Vec::from_iter((0..side * side).map(|cell| (cell / side, cell % side)));
    rng.shuffle(&mut cells);
    cells.truncate(side * side - rng.usize(..=4));
    let transposed = Vec::from_iter(cells.iter().map(|&(row, column)| (column, row)));
    let least = |cells| images_of(layout, cells, side).into_iter().min();
    assert!(least(&cells) == least(&transposed), "{cells:?}");
}

#[test]
fn a_nearly_full_square_shares_its_least_image_with_its_transpose() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..100 {
        check_square(&EightByEight, rng.usize(5..=8), &mut rng);
        check_square(&RowByRow::<u128>::new(9, 14), 9, &mut rng);
        check_square(&RowByRow::<u128>::new(11, 11), rng.usize(9..=11), &mut rng);
    }
}

#[test]
fn a_queen_sees_as_far_as_the_first_obstacle() {
    let mut rng = Rng::with_seed(6);
    for from in (0..64).cycle().take(2000) {
        let (empty, mut expected) = ((rng.u64(..) | rng.u64(..)) & !(1 << from), 0);
        for (down, right) in ALL_WAYS {
            let line = (1..).map(|steps| (from / 8 + steps * down, from % 8 + steps * right));
            let on_board =
                line.take_while(|&(row, column)| (0..8).contains(&row) && (0..8).contains(&column));
            let cells = on_board.map(|(row, column)| 1 << (8 * row + column));
            expected |= cells.take_while(|cell| empty & cell != 0).sum::<u64>();
        }
        assert_eq!(EightByEight.in_sight(&(1 << from), &empty), expected);
        assert_eq!(RowByRow::<u64>::new(8, 8).in_sight(&(1 << from), &empty), expected);
    }
}
