//! A pile of boxes as a position.

use std::cell::OnceCell;
use std::rc::Rc;

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::Result;
use cgt_base::player::Player;

use super::colours::word;
use super::pile::{Piece, Pile};
use super::value::value;
use crate::form::{Form, Position};
use crate::rules::hackenbush::Vertex;
use crate::short::{Engine, Game};

/// A pile, or a pile less one box, which is taken out only when that is needed.
pub struct Boxes {
    before: Rc<Pile>,
    removed: Option<Vertex>,
    after: OnceCell<Rc<Pile>>,
}

impl Boxes {
    pub fn new(pile: Pile) -> Boxes {
        Boxes { before: Rc::new(pile), removed: None, after: OnceCell::new() }
    }

    pub fn pile(&self, budget: &Budget) -> Result<&Rc<Pile>> {
        match (self.removed, self.after.get()) {
            (None, _) => Ok(&self.before),
            (_, Some(after)) => Ok(after),
            (Some(removed), None) => {
                self.before.after_removing(removed, budget).map(|after| self.after.get_or_init(|| after.into()))
            }
        }
    }
}

fn removable(pile: &Pile, player: Player) -> impl Iterator<Item = (Vertex, &Piece)> {
    pile.numbered().filter(move |(_, piece)| piece.colour.allows(player))
}

impl Position for Boxes {
    fn value(&self, engine: &Engine) -> Result<Game> {
        value(self.pile(&engine.budget)?, engine)
    }

    fn options(&self, player: Player, engine: &Engine) -> Result<Vec<Form>> {
        let pile = self.pile(&engine.budget)?;
        Limit::Options.check(removable(pile, player).count())?;
        let after =
            |(vertex, _)| Form::of(Boxes { before: pile.clone(), removed: Some(vertex), after: OnceCell::new() });
        Ok(removable(pile, player).map(after).collect())
    }

    fn name_move(&self, player: Player, index: usize, budget: &Budget) -> Result<String> {
        let name = |(_, piece): (_, &Piece)| format!("remove the {} box {}", word(piece.colour), piece.name);
        Ok(removable(self.pile(budget)?, player).nth(index).map(name).unwrap_or_default())
    }

    fn parts(&self, engine: &Engine) -> Result<Option<Vec<Form>>> {
        Ok(Some(self.pile(&engine.budget)?.parts(&engine.budget)?.into_iter().map(Boxes::new).map(Form::of).collect()))
    }

    fn describe(&self, budget: &Budget) -> Result<String> {
        let pile = self.pile(budget)?;
        pile.as_tower().map_or_else(|| pile.source(budget), Ok)
    }

    /// The description leaves out which boxes hang, and a picture shows it.
    fn fingerprint(&self, budget: &Budget) -> Result<String> {
        let supports: Vec<_> = self.pile(budget)?.pieces.iter().map(|piece| &piece.supports).collect();
        Ok(format!("{}{supports:?}", self.describe(budget)?))
    }

    /// The box furthest from the ground can always go with nothing else falling.
    fn longest_play(&self, budget: &Budget) -> Result<Option<usize>> {
        Ok(Some(self.pile(budget)?.pieces.len()))
    }
}
