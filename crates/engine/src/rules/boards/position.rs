//! A board game as users see it: on a grid, whose cells have names.

use cgt_base::budget::Budget;
use cgt_base::error::{Result, error};
use cgt_base::player::Player;

use super::BoardGame;
use super::layout::{AnySize, EightByEight};
use super::solving::BoardRules;
use crate::form::{Form, Forms};
use crate::rules::grid::Grid;
use crate::ruleset::{After, Part, Ruleset, Search, View};
use crate::short::Game;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board<G, const N: usize>(G);

/// Runs the body with the rules in the layout that the grid needs.
macro_rules! laid_out {
    ($grid:expr, $budget:expr, |$rules:ident| $body:expr) => {
        if $grid.rows <= 8 && $grid.columns <= 8 {
            let $rules = BoardRules::<G, _, N>(G::default(), EightByEight);
            $body
        } else {
            let $rules =
                BoardRules::<G, _, N>(G::default(), AnySize { columns: $grid.columns, budget: $budget.clone() });
            $body
        }
    };
}

impl<G: BoardGame<N>, const N: usize> Board<G, N> {
    /// Every cell must have come through [`Board::read_cell`].
    pub fn form(grid: Grid) -> Form {
        Form::position(Board(G::default()), grid)
    }

    pub fn read_cell(written: char) -> Result<char> {
        let cell = if matches!(written, '_' | '□') { '.' } else { written.to_ascii_lowercase() };
        match cell {
            // Where empty cells play no part, a filled one is no different.
            '#' if !G::LAYERS.contains(&'.') => Ok(G::ELSEWHERE),
            _ if cell == G::ELSEWHERE || G::LAYERS.contains(&cell) => Ok(cell),
            _ => Err(error!("`{written}` is not a cell in {}", G::NAME; "{}`.` is empty and `#` is filled",
                if N > 1 { "`x` is Left's, `o` is Right's, " } else { "" })),
        }
    }

    fn for_each_move(
        grid: &Grid,
        player: Player,
        budget: &Budget,
        mut visit: impl FnMut(&dyn Fn() -> Grid) -> Result<()>,
    ) -> Result<()> {
        laid_out!(grid, budget, |rules| {
            let mut visit = |after| budget.poll().and_then(|()| visit(&|| rules.grid(&after, grid)));
            G::moves(&rules.1, &rules.layers(grid), player, &mut visit)
        })
    }
}

impl<G: BoardGame<N>, const N: usize> Ruleset for Board<G, N> {
    type State = Grid;

    fn moves(
        &self,
        grid: &Grid,
        player: Player,
        forms: &Forms,
        emit: &mut impl FnMut(After<Grid>) -> Result<()>,
    ) -> Result<()> {
        Self::for_each_move(grid, player, &forms.engine.budget, |after| emit(After::State(after())))
    }

    fn parts(&self, grid: &Grid, forms: &Forms, emit: &mut impl FnMut(Part<Grid>) -> Result<()>) -> Result<()> {
        laid_out!(grid, forms.engine.budget, |rules| {
            G::regions(&rules.1, &rules.layers(grid), &mut |region| emit(Part::plain(rules.grid(&region, grid))))
        })
    }

    fn name_move(&self, grid: &Grid, player: Player, index: usize, forms: &Forms) -> Result<Option<String>> {
        let (mut seen, mut name, piece) = (0, None, G::LAYERS[player as usize % N]);
        Self::for_each_move(grid, player, &forms.engine.budget, |after| {
            if seen == index {
                let after = after();
                let changed =
                    after.places(|_| true).filter(|&(row, column)| after.at(row, column) != grid.at(row, column));
                let changes: Vec<_> = changed.map(|(row, column)| ((row, column), after.at(row, column))).collect();
                name = Some(G::name_move(&changes, |(row, column)| grid.at(row, column) == piece, piece));
            }
            seen += 1;
            Ok(())
        })?;
        Ok(name)
    }

    fn describe(&self, grid: &Grid, _: &Forms) -> Result<String> {
        Ok(format!("{}(\"{}\")", G::NAME, grid.text()))
    }

    fn view<'a>(&self, grid: &'a Grid) -> Option<View<'a>> {
        Some(View::Board { grid, is_partial: false })
    }

    fn packed<S: Search>(&self, grid: &Grid, forms: &Forms, search: S) -> Result<Option<S::Output>> {
        laid_out!(grid, forms.engine.budget, |rules| search.run(&rules, &rules.layers(grid), forms)).map(Some)
    }

    fn value(&self, grid: &Grid, forms: &Forms) -> Result<Game> {
        laid_out!(grid, forms.engine.budget, |rules| rules.value(&rules.layers(grid), forms))
    }
}
