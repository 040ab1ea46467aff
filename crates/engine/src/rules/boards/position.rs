//! A board as a position.

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::{Result, error};
use cgt_base::player::Player;

use super::BoardGame;
use super::layout::{AnySize, EightByEight};
use super::solving::BoardRules;
use crate::form::{Form, Position};
use crate::rules::grid::Grid;
use crate::short::{Engine, Game};
use crate::solver::{self, Contest, Ruleset};

pub struct Board<G, const N: usize> {
    pub grid: Grid,
    game: G,
}

/// Runs the body with the rules in the layout that the grid needs.
macro_rules! laid_out {
    ($board:expr, $budget:expr, |$laid:ident| $body:expr) => {
        if $board.grid.rows <= 8 && $board.grid.columns <= 8 {
            let $laid = BoardRules::<G, _, N>($board.game, EightByEight);
            $body
        } else {
            let $laid =
                BoardRules::<G, _, N>($board.game, AnySize { columns: $board.grid.columns, budget: $budget.clone() });
            $body
        }
    };
}

impl<G: BoardGame<N>, const N: usize> Board<G, N> {
    /// Every cell must have come through [`Board::read_cell`].
    pub fn form(grid: Grid) -> Form {
        Form::of(Board { grid, game: G::default() })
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
        &self,
        player: Player,
        budget: &Budget,
        mut visit: impl FnMut(&dyn Fn() -> Grid) -> Result<()>,
    ) -> Result<()> {
        laid_out!(self, budget, |laid| laid
            .options(&laid.layers(&self.grid), player, &mut |after| visit(&|| laid.grid(&after, &self.grid))))
    }
}

impl<G: BoardGame<N>, const N: usize> Position for Board<G, N> {
    fn value(&self, engine: &Engine) -> Result<Game> {
        laid_out!(self, engine.budget, |laid| solver::value(engine, &laid, &laid.layers(&self.grid)))
    }

    fn options(&self, player: Player, engine: &Engine) -> Result<Vec<Form>> {
        let mut options = Vec::new();
        self.for_each_move(player, &engine.budget, |after| {
            options.push(Self::form(after()));
            Limit::Options.check(options.len()).and_then(|()| engine.budget.poll())
        })?;
        Ok(options)
    }

    fn name_move(&self, player: Player, index: usize, budget: &Budget) -> Result<String> {
        let (mut seen, mut name, piece) = (0, String::new(), G::LAYERS[player as usize % N]);
        self.for_each_move(player, budget, |after| {
            if seen == index {
                let after = after();
                let changed =
                    after.places(|_| true).filter(|&(row, column)| after.at(row, column) != self.grid.at(row, column));
                let changes: Vec<_> = changed.map(|(row, column)| ((row, column), after.at(row, column))).collect();
                name = G::name_move(&changes, |(row, column)| self.grid.at(row, column) == piece, piece);
            }
            seen += 1;
            Ok(())
        })?;
        Ok(name)
    }

    fn parts(&self, engine: &Engine) -> Result<Option<Vec<Form>>> {
        let mut parts = Vec::new();
        laid_out!(self, engine.budget, |laid| G::regions(&laid.1, &laid.layers(&self.grid), &mut |region| {
            parts.push(Self::form(laid.grid(&region, &self.grid)));
            engine.budget.poll()
        }))?;
        Ok(Some(parts))
    }

    fn contest(&self, budget: &Budget) -> Option<Box<dyn Contest>> {
        Some(laid_out!(self, budget, |laid| solver::contest(laid.clone(), laid.layers(&self.grid))))
    }

    fn wins_moving_first(&self, player: Player, engine: &Engine) -> Result<Option<bool>> {
        laid_out!(self, engine.budget, |laid| solver::wins_moving_first(
            engine,
            &laid,
            &laid.layers(&self.grid),
            player
        ))
    }

    fn describe(&self, _: &Budget) -> Result<String> {
        Ok(format!("{}(\"{}\")", G::NAME, self.grid.text()))
    }
}
