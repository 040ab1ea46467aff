//! Toppling Dominoes: push a domino of your colour either way, and all on that side fall with it.

use std::marker::PhantomData;
use std::ops::Range;
use std::rc::Rc;

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::Result;
use cgt_base::player::Player;

use super::Colour;
use super::row::{Row, Strip};
use crate::bits::{Bits, Wide};
use crate::form::{Form, Position};
use crate::short::{Engine, Game};
use crate::solver::{self, Part, Ruleset};

pub struct TopplingDominoes {
    first_row: Rc<[Colour]>,
    standing: Range<usize>,
}

impl TopplingDominoes {
    pub fn new(dominoes: Vec<Colour>) -> TopplingDominoes {
        TopplingDominoes { standing: 0..dominoes.len(), first_row: dominoes.into() }
    }

    pub fn dominoes(&self) -> &[Colour] {
        &self.first_row[self.standing.clone()]
    }

    fn pushable(&self, player: Player) -> impl Iterator<Item = usize> {
        (0..self.standing.len()).filter(move |&at| self.dominoes()[at].allows(player))
    }

    fn solve<B: Strip>(&self, engine: &Engine) -> Result<Game> {
        solver::value(engine, &Rules::<B>(PhantomData), &Row::new(self.dominoes().iter().map(|colour| colour.owner())))
    }
}

impl Position for TopplingDominoes {
    fn value(&self, engine: &Engine) -> Result<Game> {
        if self.standing.len() <= u64::CAPACITY { self.solve::<u64>(engine) } else { self.solve::<Wide>(engine) }
    }

    fn options(&self, player: Player, _: &Engine) -> Result<Vec<Form>> {
        Limit::Options.check(2 * self.pushable(player).count())?;
        let Range { start, end } = self.standing;
        let survivors = self.pushable(player).flat_map(|at| [start + at + 1..end, start..start + at]);
        Ok(survivors
            .map(|standing| Form::of(TopplingDominoes { first_row: self.first_row.clone(), standing }))
            .collect())
    }

    fn name_move(&self, player: Player, index: usize, _: &Budget) -> Result<String> {
        let side = ["left", "right"][index % 2];
        let name = |at: usize| format!("topple domino {} ({}) to the {side}", at + 1, self.dominoes()[at].word());
        Ok(self.pushable(player).nth(index / 2).map(name).unwrap_or_default())
    }

    fn describe(&self, _: &Budget) -> Result<String> {
        Ok(format!(
            "toppling_dominoes(\"{}\")",
            self.dominoes().iter().map(|colour| colour.letter()).collect::<String>()
        ))
    }

    /// A domino at an end can fall alone.
    fn longest_play(&self, _: &Budget) -> Result<Option<usize>> {
        Ok(Some(self.standing.len()))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Rules<B>(PhantomData<B>);

impl<B: Strip> Ruleset for Rules<B> {
    type State = Row<B>;

    fn options(&self, row: &Row<B>, player: Player, emit: &mut impl FnMut(Row<B>) -> Result<()>) -> Result<()> {
        let length = row.length();
        row.0[player].members().try_for_each(|at| {
            emit(row.window(0, at))?;
            emit(row.window(at + 1, length - at - 1))
        })
    }

    fn parts(&self, row: &Row<B>, emit: &mut impl FnMut(Part<Row<B>>) -> Result<()>) -> Result<()> {
        if let Some(player) = Player::BOTH.into_iter().find(|player| row.0[player.opponent()].is_empty()) {
            return emit(Part::Integer(player.sign() * row.length() as i64));
        }
        let both_ways = [row.clone(), row.backwards()];
        let [negative, other] = both_ways.clone().map(Row::with_players_swapped);
        let [forwards, backwards] = both_ways;
        let (state, negated) = (forwards.min(backwards), false).min((negative.min(other), true));
        emit(Part::Open { state, negated })
    }

    /// Play reaches only stretches of the row.
    fn size(&self, row: &Row<B>) -> usize {
        2 * (row.length() + 1).ilog2() as usize
    }
}
