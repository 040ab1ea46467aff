//! Domineering: Left places dominoes upright, and Right places them flat.

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_search::solver::{Bounds, Fragment, Fragments, Margins, Part, Promise};
use cgt_theory::bits::Bits;
use cgt_theory::short::Engine;

use super::packed::{OnLayout, Packed};
use super::{
    BoardGame, Change, Emit, Layers, OnBoard, Pieces, Symmetries, domino_bounds, domino_strips,
};
use crate::grid::dominoes;
use crate::grid::entry::{Entry, ProofSizes, Shape};
use crate::grid::layout::{Layout, SIDEWAYS};
use crate::packing::Pack;

pub const ENTRY: Entry = Entry {
    signature: "domineering(board, columns?)",
    title: "Domineering",
    summary: "Domineering on a board, where `#` is filled, or on that many empty rows and columns. \
        Left plays vertically.",
    examples: &[("domineering(2, 3)", "{2|-1/2}"), ("domineering(\".#|..\")", "*")],
    shape: Shape::BoardOrSides,
    editor_cells: Some(".#"),
    proof_sizes: Some(ProofSizes { counted: ".", small: 8, medium: 20 }),
    constructor: &OnBoard::<_, 1>(Domineering),
};

#[derive(Clone, Hash)]
pub struct Domineering;

impl BoardGame<1> for Domineering {
    fn name(&self) -> &str {
        ENTRY.name()
    }

    #[inline]
    fn pieces(&self) -> Pieces<1> {
        Pieces { layers: ['.'], elsewhere: '#' }
    }

    #[inline]
    fn symmetries(&self) -> Symmetries {
        Symmetries::TurningNegates
    }

    #[inline]
    fn moves<L: Layout>(
        &self,
        layout: &L,
        [empty]: &Layers<L, 1>,
        player: Player,
        _: &Budget,
        emit: Emit<L, 1>,
    ) -> Result<()> {
        let (second_halves, distance) = match player {
            Player::Left => (layout.step(empty, (1, 0), empty), layout.stride()),
            Player::Right => (layout.step(empty, (0, 1), empty), 1),
        };
        second_halves.members().try_for_each(|cell| {
            emit([empty.xor(&L::Cells::only(cell)).xor(&L::Cells::only(cell - distance))])
        })
    }

    #[inline]
    fn regions<L: Layout>(
        &self,
        layout: &L,
        [empty]: &Layers<L, 1>,
        budget: &Budget,
        emit: Emit<L, 1>,
    ) -> Result<()> {
        let usable = layout.around(empty, &SIDEWAYS, empty);
        layout.for_each_region(&usable, &SIDEWAYS, &usable, budget, |region| emit([region]))
    }

    fn bounds<L: Layout>(rules: &OnLayout<Self, L, 1>) -> Option<Box<dyn Bounds<Packed<L, 1>>>>
    where
        Layers<L, 1>: Pack,
    {
        Some(Box::new(rules.clone()))
    }

    fn rules_in_words(&self) -> Option<&'static str> {
        Some("Domineering: Left places upright dominoes on empty cells, and Right flat ones.")
    }

    fn name_move(&self, change: &Change) -> String {
        format!("place a domino on {}", change.all_cells().join("–"))
    }
}

impl<L: Layout> Bounds<Packed<L, 1>> for OnLayout<Domineering, L, 1>
where
    Layers<L, 1>: Pack,
{
    fn margins(&self, state: &Packed<L, 1>, player: Player) -> Margins {
        domino_bounds::margins_for(self.mover(player), &self.layout, &empty_cells::<L>(state))
    }

    fn relax(
        &self,
        state: &Packed<L, 1>,
        player: Player,
        size: usize,
        engine: &Engine,
        fragments: &mut Fragments<Packed<L, 1>>,
    ) -> Result<bool> {
        let (empty, mover) = (empty_cells::<L>(state), self.mover(player));
        let emit = |strip, offset| fragments.push(Fragment { state: [strip].pack(), offset });
        domino_strips::cut_into_strips(&self.layout, &empty, mover, size, &engine.budget, emit)
    }

    /// No cut crosses a domino of the other player's, so it lies within one strip.
    fn move_among(
        &self,
        fragments: &[Fragment<Packed<L, 1>>],
        before: &Packed<L, 1>,
        after: &Packed<L, 1>,
    ) -> Option<(usize, Packed<L, 1>)> {
        let domino = empty_cells::<L>(before).xor(&empty_cells::<L>(after));
        let cell = domino.first()?;
        fragments.iter().enumerate().find_map(|(index, Fragment { state, offset })| {
            let strip = empty_cells::<L>(state);
            let without_it = || [strip.xor(&domino.shifted(-(*offset as isize)))].pack();
            strip.has(cell.checked_sub(*offset)?).then(|| (index, without_it()))
        })
    }

    fn peel(
        &self,
        state: &Packed<L, 1>,
        player: Player,
        size: usize,
        engine: &Engine,
    ) -> Result<Vec<[Packed<L, 1>; 2]>> {
        let (empty, mover) = (empty_cells::<L>(state), self.mover(player));
        let strips =
            domino_strips::outer_strips(&self.layout, &empty, mover, size, &engine.budget)?;
        let with_the_rest = |strip: L::Cells| [[strip.clone()].pack(), [empty.xor(&strip)].pack()];
        Ok(strips.into_iter().flatten().map(with_the_rest).collect())
    }

    /// A move goes by the first cell that it covers. The weights of the score were found by trial.
    fn promise(&self, before: &Packed<L, 1>, after: &Packed<L, 1>, player: Player) -> Promise {
        let empty = empty_cells::<L>(after);
        let upright = domino_bounds::moves::<L, true>(&self.layout, &empty);
        let flat = domino_bounds::moves::<L, false>(&self.layout, &empty);
        let (own, theirs) = self.mover(player).pick((upright, flat), (flat, upright));
        let sure_moves = 20 * (own.most + own.safe - theirs.safe) - 12 * theirs.most;
        Promise {
            score: sure_moves + 6 * own.choices - 5 * (theirs.choices + own.safe_choices),
            number: empty_cells::<L>(before).xor(&empty).first().unwrap_or(0) as u8,
        }
    }

    fn numbered_move(
        &self,
        state: &Packed<L, 1>,
        number: u8,
        player: Player,
    ) -> Option<Packed<L, 1>> {
        let (empty, cell) = (empty_cells::<L>(state), usize::from(number));
        let first = (cell < L::Cells::CAPACITY && empty.has(cell)).then(|| L::Cells::only(cell))?;
        let second = self.layout.step(&first, self.mover(player).pick((1, 0), (0, 1)), &empty);
        (!second.is_empty()).then(|| [empty.xor(&first).xor(&second)].pack())
    }

    fn parts_in_place(
        &self,
        state: &Packed<L, 1>,
        before: Option<&Packed<L, 1>>,
        engine: &Engine,
        emit: &mut dyn FnMut(Part<Packed<L, 1>>) -> Result<()>,
    ) -> Result<()> {
        let (layout, empty) = (&self.layout, empty_cells::<L>(state));
        let usable = layout.around(&empty, &SIDEWAYS, &empty);
        if let Some(before) = before
            && !usable.is_empty()
            && dominoes::stays_whole(layout, &empty_cells::<L>(before), &usable)
        {
            return emit(Part::plain([usable].pack()));
        }
        let emit = &mut |region: Layers<L, 1>| emit(Part::plain(region.pack()));
        Domineering.regions(layout, &[empty], &engine.budget, emit)
    }

    fn representative(&self, part: &Packed<L, 1>) -> (Packed<L, 1>, bool) {
        let (image, is_negated) = OnLayout::representative(self, [empty_cells::<L>(part)]);
        (image.pack(), is_negated)
    }
}

#[inline(always)]
fn empty_cells<L: Layout>(state: &Packed<L, 1>) -> L::Cells
where
    Layers<L, 1>: Pack,
{
    let [empty] = Layers::<L, 1>::unpack(state).into_owned();
    empty
}
