//! Domineering: Left places dominoes upright, and Right places them flat.

use cgt_base::error::Result;
use cgt_base::player::Player;

use super::layout::{Direction, Layout, SIDEWAYS};
use super::{BoardGame, Changes, Layers};
use crate::bits::Bits;
use crate::rules::grid::cell_name;
use crate::ruleset::Bounds;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Domineering;

impl BoardGame<1> for Domineering {
    const NAME: &'static str = "domineering";
    const LAYERS: [char; 1] = ['.'];
    const ELSEWHERE: char = '#';
    const TRANSPOSING_NEGATES: bool = true;

    #[inline]
    fn moves<L: Layout>(
        layout: &L,
        [empty]: &Layers<L, 1>,
        player: Player,
        emit: &mut impl FnMut(Layers<L, 1>) -> Result<()>,
    ) -> Result<()> {
        let (second_halves, distance) = match player {
            Player::Left => (layout.step(empty, (1, 0), empty), layout.stride()),
            Player::Right => (layout.step(empty, (0, 1), empty), 1),
        };
        second_halves
            .members()
            .try_for_each(|cell| emit([empty.xor(&L::Cells::only(cell)).xor(&L::Cells::only(cell - distance))]))
    }

    #[inline]
    fn regions<L: Layout>(
        layout: &L,
        [empty]: &Layers<L, 1>,
        emit: &mut impl FnMut(Layers<L, 1>) -> Result<()>,
    ) -> Result<()> {
        let usable = layout.around(empty, &SIDEWAYS, empty);
        layout.for_each_region(&usable, &SIDEWAYS, &usable, |region| emit([region]))
    }

    /// A player is sure of the dominoes that fit where the opponent can never play, and can place no more than fit.
    #[inline]
    fn bounds<L: Layout>(layout: &L, [empty]: &Layers<L, 1>) -> Option<Bounds> {
        let (down, across) = ((1, 0), (0, 1));
        let safe_from =
            |(row, column): Direction| empty.without(&layout.around(empty, &[(row, column), (-row, -column)], empty));
        Some(Bounds {
            low: most_dominoes(layout, safe_from(across), down)? - most_dominoes(layout, empty.clone(), across)?,
            high: most_dominoes(layout, empty.clone(), down)? - most_dominoes(layout, safe_from(down), across)?,
        })
    }

    fn name_move(changes: &Changes, _: impl Fn((usize, usize)) -> bool, _: char) -> String {
        let covered: Vec<String> = changes.iter().map(|(place, _)| cell_name(*place)).collect();
        format!("place a domino on {}", covered.join("–"))
    }
}

/// How many dominoes fit into the cells, all lying one way. Each round lays one at the start of every line of cells.
/// `None` if the run is stopped.
#[inline(always)]
fn most_dominoes<L: Layout>(layout: &L, mut cells: L::Cells, way: Direction) -> Option<i64> {
    let mut second_halves = L::Cells::default();
    loop {
        layout.poll().ok()?;
        let starts = cells.without(&layout.step(&cells, way, &cells));
        let laid = layout.step(&starts, way, &cells);
        if laid.is_empty() {
            return Some(second_halves.count() as i64);
        }
        second_halves = second_halves.or(&laid);
        cells = cells.xor(&starts).xor(&laid);
    }
}
