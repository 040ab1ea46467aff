//! Cutting a Domineering board across one player's dominoes.
//!
//! The opponent loses no move by such a cut, so the pieces are together no better for the player
//! than the board (*Winning Ways*, chapter 5). That holds wherever the cuts are, so the costs here
//! only choose good ones.

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_theory::bits::Bits;
use smallvec::SmallVec;

use super::domino_bounds::second_halves;
use crate::grid::layout::Layout;

/// The place between two lines of cells.
struct Cut<C> {
    /// The cells after it, and their number.
    rest: C,
    cells: u32,
    cost: u32,
    /// How far the numbers of the cells just after it lie from those of the board's first line.
    offset: usize,
}

/// Each cut from the top or the left on, with one before the cells and one after them.
#[inline(always)]
fn for_each_cut<L: Layout, const IS_UPRIGHT: bool>(
    layout: &L,
    empty: &L::Cells,
    budget: &Budget,
    mut visit: impl FnMut(Cut<L::Cells>),
) -> Result<()> {
    let (along, distance) = if IS_UPRIGHT { ((1, 0), layout.stride()) } else { ((0, 1), 1) };
    let (places, step) = (layout.step(empty, along, empty), distance as isize);
    // To cut a run of even length into two odd ones loses a whole move.
    let from_the_far_end = second_halves(layout, empty, (-along.0, -along.1), -step).shifted(step);
    let needed = second_halves(layout, empty, along, step).and(&from_the_far_end);
    let (mut line, mut rest, mut offset) = (layout.first_line(along), empty.clone(), 0);
    loop {
        layout.poll(budget)?;
        // Of the cuts on either side of a gap, one will do.
        if rest.is_empty() || !rest.and(&line).is_empty() {
            let cost = 16 * (places.and(&line).count() + needed.and(&line).count()) as u32;
            visit(Cut { rest: rest.clone(), cells: rest.count() as u32, cost, offset });
        }
        if rest.is_empty() {
            return Ok(());
        }
        (rest, line, offset) = (rest.without(&line), line.shifted(step), offset + distance);
    }
}

/// Gives each strip, moved back to the board's first line, with how far the numbers of its cells
/// have fallen. Gives false if a line alone has more cells than a strip may.
#[inline]
pub fn cut_into_strips<L: Layout>(
    layout: &L,
    empty: &L::Cells,
    player: Player,
    size: usize,
    budget: &Budget,
    mut emit: impl FnMut(L::Cells, usize),
) -> Result<bool> {
    const IMPOSSIBLE: u64 = 1 << 62;
    // Each cut has a word: the least cost of the strips up to it in the high half, and the index of
    // the cut before it in the low half.
    let mut cuts: SmallVec<[(Cut<L::Cells>, u64); 16]> = SmallVec::new();
    let add = |end: Cut<L::Cells>| {
        let mut least = if cuts.is_empty() { 0 } else { IMPOSSIBLE };
        for (index, (start, before)) in cuts.iter().enumerate().rev() {
            let cells = start.cells - end.cells;
            if cells as usize > size {
                break;
            }
            let cost = (before >> 32) + u64::from(end.cost + cells * cells / 16);
            least = least.min(cost << 32 | index as u64);
        }
        cuts.push((end, least));
    };
    match player {
        Player::Left => for_each_cut::<L, true>(layout, empty, budget, add)?,
        Player::Right => for_each_cut::<L, false>(layout, empty, budget, add)?,
    }
    let mut cuts = &cuts[..];
    while let [_, .., (end, least)] = cuts {
        if *least >= IMPOSSIBLE {
            return Ok(false);
        }
        cuts = &cuts[..=*least as u32 as usize];
        let (start, _) = &cuts[cuts.len() - 1];
        emit(start.rest.xor(&end.rest).shifted(-(start.offset as isize)), start.offset);
    }
    Ok(true)
}

/// The best strip to cut from each end of the board.
pub fn outer_strips<L: Layout>(
    layout: &L,
    empty: &L::Cells,
    player: Player,
    size: usize,
    budget: &Budget,
) -> Result<[Option<L::Cells>; 2]> {
    let (mut cuts, all) = (SmallVec::<[Cut<L::Cells>; 16]>::new(), empty.count());
    match player {
        Player::Left => for_each_cut::<L, true>(layout, empty, budget, |cut| cuts.push(cut))?,
        Player::Right => for_each_cut::<L, false>(layout, empty, budget, |cut| cuts.push(cut))?,
    }
    let best = |cells: &dyn Fn(&Cut<L::Cells>) -> usize| {
        let fitting = cuts.iter().filter(|cut| (size / 2..=size).contains(&cells(cut)));
        fitting.min_by_key(|cut| cut.cost as usize + 2 * (size - cells(cut)))
    };
    let first = best(&|cut| all - cut.cells as usize).map(|cut| empty.xor(&cut.rest));
    Ok([first, best(&|cut| cut.cells as usize).map(|cut| cut.rest.clone())])
}
