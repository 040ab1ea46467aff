//! The regions of games in which a move takes two neighbouring cells.
//!
//! If it may take any two, the game depends only on which cells touch, so a region may be known by
//! less than its shape.

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use cgt_base::fingerprint::Key;
use cgt_search::solver::Piece;
use cgt_theory::bits::Bits;

use super::layout::{Layout, SIDEWAYS, Ways};
use crate::packing::Pack;

/// What a set of cells has, as a graph.
#[derive(Clone, Copy)]
struct Census {
    cells: u32,
    /// The lines of three cells.
    triples: u32,
    /// Euler's number: its regions less its holes.
    euler: i32,
}

#[inline(always)]
fn census<L: Layout>(layout: &L, cells: &L::Cells) -> Census {
    let (across, down) = (layout.step(cells, (0, 1), cells), layout.step(cells, (1, 0), cells));
    let squares = layout.step(&across, (1, 0), &across).count() as i32;
    let (cells, edges) = (cells.count() as u32, (across.count() + down.count()) as i32);
    let triples =
        layout.step(&across, (0, 1), &across).count() + layout.step(&down, (1, 0), &down).count();
    Census { cells, triples: triples as u32, euler: cells as i32 - edges + squares }
}

/// Whether what a move leaves of a region is sure to be one region still, lone cells aside.
///
/// A move that makes a hole splits nothing. After any other, no set of regions has more holes than
/// there were before, so it is one region unless its Euler's number is greater than before.
#[inline(always)]
pub fn stays_whole<L: Layout>(layout: &L, before: &L::Cells, after: &L::Cells) -> bool {
    census(layout, after).euler <= census(layout, before).euler
}

/// The cells that have one neighbour.
#[inline(always)]
fn leaves<L: Layout>(layout: &L, cells: &L::Cells) -> L::Cells {
    let (a, b) = (layout.step(cells, (-1, 0), cells), layout.step(cells, (1, 0), cells));
    let (c, d) = (layout.step(cells, (0, -1), cells), layout.step(cells, (0, 1), cells));
    a.xor(&b).xor(&c).xor(&d).without(&a.and(&b).or(&c.and(&d)))
}

/// See [`PackedRules::add_pieces`](cgt_search::solver::PackedRules::add_pieces). The game has one
/// layer.
#[inline]
pub fn add_pieces<L: Layout, const N: usize>(
    layout: &L,
    states: [&<[L::Cells; N] as Pack>::Packed; 2],
    budget: &Budget,
    pieces: &mut Vec<Piece<<[L::Cells; N] as Pack>::Packed>>,
) -> Result<()>
where
    [L::Cells; N]: Pack,
{
    let (before, after) = (Pack::unpack(states[0]), Pack::unpack(states[1]));
    let (before, after): (&[L::Cells; N], &[L::Cells; N]) = (&before, &after);
    let mut rest = layout.around(&after[0], &SIDEWAYS, &after[0]);
    // See `stays_whole`.
    let (most_if_whole, mut all) = (census(layout, &before[0]).euler, census(layout, &rest));
    while let Some(seed) = rest.first() {
        let (mut region, mut own) = (rest.clone(), all);
        if all.euler > most_if_whole {
            let spread = |region: &L::Cells| layout.around(region, &SIDEWAYS, &rest);
            region = layout.flood(L::Cells::only(seed), budget, spread)?;
            own = census(layout, &region);
        }
        rest = rest.xor(&region);
        all = Census {
            cells: all.cells - own.cells,
            triples: all.triples - own.triples,
            euler: all.euler - own.euler,
        };
        // Long lines and rings take the most moves to break up. The weights were found by trial.
        let difficulty = 6 * (own.cells + own.triples + 2 * (1 - own.euler) as u32);
        let state = std::array::from_fn::<_, N, _>(|_| region.clone()).pack();
        pieces.push(Piece { state, size: own.cells, difficulty });
    }
    Ok(())
}

/// A region goes by its cells that are not leaves, and by which of those have a leaf. It makes no
/// difference on which side a leaf lies, nor whether there are several, since a move that takes one
/// strands the others. A lone domino is the only region that is all leaves.
#[inline]
pub fn key<L: Layout>(layout: &L, region: &L::Cells) -> Key {
    let leaves = leaves(layout, region);
    let core = region.xor(&leaves);
    let marked = [core.clone(), layout.around(&leaves, &SIDEWAYS, &core)];
    let mut least: Option<[L::Cells; 2]> = None;
    layout.images(&marked, Ways::ALL, |image, _| {
        if least.as_ref().is_none_or(|least| image < *least) {
            least = Some(image);
        }
    });
    Key::of(&least.map_or_else(Default::default, |[core, marks]| (core, marks)))
}
