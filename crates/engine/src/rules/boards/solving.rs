//! A board game in one layout, as a ruleset for the solver.

use cgt_base::error::Result;
use cgt_base::player::Player;

use super::layout::Layout;
use super::{BoardGame, Layers};
use crate::bits::Bits;
use crate::form::Forms;
use crate::rules::grid::Grid;
use crate::ruleset::{After, Bounds, Part, Ruleset};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct BoardRules<G, L, const N: usize>(pub G, pub L);

impl<G: BoardGame<N>, L: Layout, const N: usize> BoardRules<G, L, N> {
    pub fn layers(&self, grid: &Grid) -> Layers<L, N> {
        G::LAYERS.map(|kind| {
            L::Cells::collect(grid.places(|cell| cell == kind).map(|(row, column)| row * self.1.stride() + column))
        })
    }

    /// The layers on a grid of the same size as `like`.
    pub fn grid(&self, layers: &Layers<L, N>, like: &Grid) -> Grid {
        Grid::from_fn(like.rows, like.columns, |row, column| {
            let layer = layers.iter().position(|layer| layer.has(row * self.1.stride() + column));
            layer.map_or(G::ELSEWHERE, |layer| G::LAYERS[layer])
        })
    }

    /// The least of a region's images, counting those that swap the players.
    #[inline]
    fn preferred(&self, region: Layers<L, N>) -> Part<Layers<L, N>> {
        let mut least: Option<(Layers<L, N>, bool)> = None;
        self.1.images(&region, |mut image, transposed| {
            let swaps_pieces = N > 1 && image.get(1) < image.first();
            if swaps_pieces {
                image.swap(0, 1);
            }
            if least.as_ref().is_none_or(|(least, _)| image < *least) {
                least = Some((image, swaps_pieces != (transposed && G::TRANSPOSING_NEGATES)));
            }
        });
        let (state, negated) = least.unwrap_or((region, false));
        Part::Open { state, negated }
    }
}

impl<G: BoardGame<N>, L: Layout, const N: usize> Ruleset for BoardRules<G, L, N> {
    type State = Layers<L, N>;

    #[inline]
    fn moves(
        &self,
        state: &Self::State,
        player: Player,
        _: &Forms,
        emit: &mut impl FnMut(After<Self::State>) -> Result<()>,
    ) -> Result<()> {
        G::moves(&self.1, state, player, &mut |after| self.1.poll().and_then(|()| emit(After::State(after))))
    }

    #[inline]
    fn parts(
        &self,
        state: &Self::State,
        _: &Forms,
        emit: &mut impl FnMut(Part<Self::State>) -> Result<()>,
    ) -> Result<()> {
        G::regions(&self.1, state, &mut |region| emit(self.preferred(region)))
    }

    #[inline]
    fn bounds(&self, state: &Self::State) -> Option<Bounds> {
        G::bounds(&self.1, state)
    }

    /// Pieces that move about make more states than cells that are only filled.
    fn size(&self, state: &Self::State) -> usize {
        state.iter().map(Bits::count).sum::<usize>() * (N + 1) / 2
    }
}
