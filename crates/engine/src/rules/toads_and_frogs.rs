//! Toads and Frogs: step into the empty square ahead, or jump into one over a single opponent.

use std::cell::LazyCell;
use std::marker::PhantomData;
use std::rc::Rc;

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::{Result, error};
use cgt_base::player::Player;
use cgt_base::text::printable;

use super::Deferred;
use super::row::{Row, Strip};
use crate::bits::{Bits, Wide};
use crate::form::{Form, Position};
use crate::short::{Engine, Game};
use crate::solver::{self, Contest, Part, Ruleset};

/// Left's toad, Right's frog, or nothing.
pub type Square = Option<Player>;

pub struct ToadsAndFrogs(Deferred<Rc<[Square]>>);

impl ToadsAndFrogs {
    /// Errors say which bytes of the text they mean.
    pub fn read(text: &str) -> Result<ToadsAndFrogs> {
        let square = |(at, letter): (usize, char)| match letter {
            'T' | 't' => Ok(Some(Player::Left)),
            'F' | 'f' => Ok(Some(Player::Right)),
            '.' | '_' | '□' => Ok(None),
            _ => Err(error!("`{}` is not a toad, a frog or an empty square", printable(&letter.to_string());
                "a toad is `T`, a frog is `F`, and an empty square is `.`, `_` or `□`")
            .within(at..at + letter.len_utf8())),
        };
        Limit::Cells.check(text.chars().count())?;
        let squares = text.char_indices().map(square).collect::<Result<_>>()?;
        Ok(ToadsAndFrogs::made_by(|| squares))
    }

    fn made_by(make: impl FnOnce() -> Rc<[Square]> + 'static) -> ToadsAndFrogs {
        ToadsAndFrogs(LazyCell::new(Box::new(make)))
    }

    pub fn squares(&self) -> &[Square] {
        &self.0
    }

    fn row<B: Strip>(&self) -> Row<B> {
        Row::new(self.squares().iter().copied())
    }

    fn fits_a_word(&self) -> bool {
        self.squares().len() <= u64::CAPACITY
    }

    /// Where each move starts and ends, from left to right.
    fn hops(&self, player: Player) -> Vec<(usize, usize)> {
        let mut hops: Vec<_> = hops::<Wide>(&self.row(), player).collect();
        hops.sort_unstable();
        hops
    }
}

impl Position for ToadsAndFrogs {
    fn value(&self, engine: &Engine) -> Result<Game> {
        if self.fits_a_word() {
            solver::value(engine, &Rules::<u64>::default(), &self.row())
        } else {
            solver::value(engine, &Rules::<Wide>::default(), &self.row())
        }
    }

    fn contest(&self, _: &Budget) -> Option<Box<dyn Contest>> {
        Some(if self.fits_a_word() {
            solver::contest(Rules::<u64>::default(), self.row())
        } else {
            solver::contest(Rules::<Wide>::default(), self.row())
        })
    }

    fn options(&self, player: Player, _: &Engine) -> Result<Vec<Form>> {
        let hops = self.hops(player);
        Limit::Options.check(hops.len())?;
        let after = |(from, to)| {
            let before = Rc::clone(&self.0);
            Form::of(ToadsAndFrogs::made_by(move || {
                let mut squares = before.to_vec();
                squares.swap(from, to);
                squares.into()
            }))
        };
        Ok(hops.into_iter().map(after).collect())
    }

    fn name_move(&self, player: Player, index: usize, _: &Budget) -> Result<String> {
        let name = |&(from, to): &(usize, usize)| {
            let verb = if from.abs_diff(to) == 1 { "move" } else { "jump" };
            format!("{verb} the {} from square {} to square {}", player.pick("toad", "frog"), from + 1, to + 1)
        };
        Ok(self.hops(player).get(index).map(name).unwrap_or_default())
    }

    fn parts(&self, engine: &Engine) -> Result<Option<Vec<Form>>> {
        let part = |(start, length)| {
            let squares = self.squares()[start..][..length].into();
            engine.budget.poll().map(|()| Form::of(ToadsAndFrogs::made_by(|| squares)))
        };
        live_stretches::<Wide>(&self.row()).map(part).collect::<Result<_>>().map(Some)
    }

    fn describe(&self, _: &Budget) -> Result<String> {
        let letter = |square: &Square| square.map_or('.', |player| player.pick('T', 'F'));
        Ok(format!("toads_and_frogs(\"{}\")", self.squares().iter().map(letter).collect::<String>()))
    }
}

/// The player's pieces that could step into one of the `free` squares, and those that could jump into one.
#[inline]
fn movers<B: Strip>(row: &Row<B>, player: Player, free: &B) -> [B; 2] {
    let back = -player.sign() as isize;
    let (own, before_free) = (row.owned_by(player), free.shifted(back));
    [own.and(&before_free), own.and(&row.owned_by(player.opponent()).and(&before_free).shifted(back))]
}

#[inline]
fn hops<B: Strip>(row: &Row<B>, player: Player) -> impl Iterator<Item = (usize, usize)> + use<B> {
    let [steps, jumps] = movers(row, player, &row.unowned());
    let by =
        move |squares: isize| move |from: usize| (from, from.wrapping_add_signed(squares * player.sign() as isize));
    jumps.members().map(by(2)).chain(steps.members().map(by(1)))
}

/// The squares that may ever be empty. The others hold pieces that are stuck for good, and nothing jumps those.
#[inline]
fn live_squares<B: Strip>(row: &Row<B>) -> B {
    // Enough for any row that fits a word. Following a longer queue would take quadratic time.
    const ROUNDS: usize = 128;
    let mut live = row.unowned();
    for _ in 0..ROUNDS {
        let [[a, b], [c, d]] = Player::BOTH.map(|player| movers(row, player, &live));
        let more = live.or(&a.or(&b)).or(&c.or(&d));
        if more == live {
            return live;
        }
        live = more;
    }
    row.cells()
}

/// The start and length of each stretch between stuck pieces.
#[inline]
fn live_stretches<B: Strip>(row: &Row<B>) -> impl Iterator<Item = (usize, usize)> + use<B> {
    let live = live_squares(row);
    let [firsts, lasts] = [1, -1].map(|by| live.without(&live.shifted(by)));
    firsts.members().zip(lasts.members()).map(|(first, last)| (first, last + 1 - first))
}

/// Once every toad has passed every frog, each piece has a move for each empty square ahead of it.
#[inline]
fn spare_moves<B: Strip>(row: &Row<B>) -> Option<i64> {
    let [toads, frogs] = Player::BOTH.map(|player| row.owned_by(player));
    if toads.first().zip(frogs.last()).is_some_and(|(toad, frog)| toad < frog) {
        return None;
    }
    // An empty square is ahead of the toads on its left, and of the frogs on its right.
    let (mut balance, mut total) = (-(frogs.count() as i64), 0);
    for at in 0..row.length() {
        if toads.has(at) || frogs.has(at) { balance += 1 } else { total += balance }
    }
    Some(total)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Rules<B>(PhantomData<B>);

impl<B: Strip> Ruleset for Rules<B> {
    type State = Row<B>;

    #[inline]
    fn options(&self, row: &Row<B>, player: Player, emit: &mut impl FnMut(Row<B>) -> Result<()>) -> Result<()> {
        hops(row, player).try_for_each(|(from, to)| {
            // The player's set holds the empty squares too, so only the opponent's changes.
            let mut after = row.clone();
            after.0[player.opponent()].toggle(from);
            after.0[player.opponent()].toggle(to);
            emit(after)
        })
    }

    #[inline]
    fn parts(&self, row: &Row<B>, emit: &mut impl FnMut(Part<Row<B>>) -> Result<()>) -> Result<()> {
        live_stretches(row).try_for_each(|(start, length)| {
            let part = row.window(start, length);
            if let Some(moves) = spare_moves(&part) {
                return emit(Part::Integer(moves));
            }
            let negative = part.backwards().with_players_swapped();
            let negated = negative < part;
            emit(Part::Open { state: if negated { negative } else { part }, negated })
        })
    }

    fn size(&self, row: &Row<B>) -> usize {
        row.length()
    }
}
