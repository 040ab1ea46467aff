//! Cutcake: cut one piece in two. Left splits its first side, and Right its second.

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::Result;
use cgt_base::player::Player;

use crate::form::{Form, Position};
use crate::num::Int;
use crate::short::{Engine, Game};

/// Both sides are at least 1.
pub struct Cutcake(pub [Int; 2]);

impl Cutcake {
    /// The shorter piece and the longer.
    fn pieces(&self, player: Player, index: usize) -> [Cutcake; 2] {
        let shorter = Int::from(index + 1);
        let longer = &self.0[player] - &shorter;
        [shorter, longer].map(|side| {
            let mut sides = self.0.clone();
            sides[player] = side;
            Cutcake(sides)
        })
    }
}

impl Position for Cutcake {
    /// Winning Ways, chapter 2: halve both sides, rounding down, until one is 1, and count the cuts in that strip.
    fn value(&self, engine: &Engine) -> Result<Game> {
        let halvings = self.0[0].bits().min(self.0[1].bits()) - 1;
        let [left, right] = self.0.each_ref().map(|side| side >> halvings);
        engine.number((&left - &right).into())
    }

    /// A cut and its mirror image count as one move.
    fn options(&self, player: Player, engine: &Engine) -> Result<Vec<Form>> {
        let cuts = self.0[player].size() / 2;
        Limit::Options.check(cuts)?;
        (0..cuts).map(|cut| engine.budget.poll().map(|()| Form::sum(self.pieces(player, cut).map(Form::of)))).collect()
    }

    fn name_move(&self, player: Player, index: usize, budget: &Budget) -> Result<String> {
        let [first, second] = self.pieces(player, index).map(|piece| dimensions(&piece.0, budget));
        Ok(format!("cut the {} cake into {} and {}", dimensions(&self.0, budget)?, first?, second?))
    }

    fn describe(&self, budget: &Budget) -> Result<String> {
        Ok(format!("cutcake({}, {})", self.0[0].to_text(budget)?, self.0[1].to_text(budget)?))
    }

    /// Every cut makes one more piece, until all are single squares.
    fn longest_play(&self, _: &Budget) -> Result<Option<usize>> {
        let squares = self.0[0].size().saturating_mul(self.0[1].size());
        Ok((squares < usize::MAX).then(|| squares - 1))
    }
}

pub(super) fn dimensions([m, n]: &[Int; 2], budget: &Budget) -> Result<String> {
    Ok(format!("{} by {}", m.to_text(budget)?, n.to_text(budget)?))
}
