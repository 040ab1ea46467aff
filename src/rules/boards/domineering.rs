//! Domineering: Left places dominoes upright, and Right places them flat.

use super::layout::{Layout, SIDEWAYS};
use super::{BoardGame, Changes, Layers};
use crate::bits::Bits;
use crate::error::Result;
use crate::player::Player;
use crate::rules::grid::cell_name;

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

    fn name_move(changes: &Changes, _: impl Fn((usize, usize)) -> bool, _: char) -> String {
        let covered: Vec<String> = changes.iter().map(|(place, _)| cell_name(*place)).collect();
        format!("place a domino on {}", covered.join("–"))
    }
}
