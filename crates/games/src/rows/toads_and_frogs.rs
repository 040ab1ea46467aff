//! Toads and Frogs: step into the empty square ahead, or jump into one over a single opponent.

use std::marker::PhantomData;

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_search::form::{Capabilities, Emit, Form, Forms, Packing, Picture, Presentation, Ruleset};
use cgt_search::solver::{PackedPosition, PackedRules, Part};
use cgt_theory::bits::{Bits, Wide};
use cgt_theory::short::Engine;

use super::row::{PackedRow, Row};
use super::squares::{Square, Squares, name_hop};
use crate::grid::Grid;
use crate::grid::entry::{Constructor, Entry, ProofSizes, Shape};
use crate::packing::Pack;

pub const ENTRY: Entry = Entry {
    signature: "toads_and_frogs(row)",
    title: "Toads and Frogs",
    summary: "Left's toads `T` go right and Right's frogs `F` go left, by a step or a jump over \
        one opponent. `.`, `_` or `□` is empty.",
    examples: &[("toads_and_frogs(\"T.TFF\")", "↑")],
    shape: Shape::Row,
    editor_cells: Some(".TF"),
    proof_sizes: Some(ProofSizes { counted: "TF.", small: 8, medium: 12 }),
    constructor: &Reader,
};

#[derive(Hash)]
pub struct ToadsAndFrogs(pub Squares);

struct Reader;

impl Constructor for Reader {
    fn read_cell(&self, written: char) -> Result<char> {
        Squares::read_cell(written)
    }

    fn position(&self, row: Grid, _: &Budget) -> Result<Form> {
        Ok(Form::position(ToadsAndFrogs(Squares::of(&row))))
    }
}

fn bits<B: Bits>(squares: &[Square]) -> Row<B> {
    Row::new(squares.iter().copied())
}

/// Where each move starts and ends, from left to right.
fn hops_in_order(squares: &[Square], player: Player) -> Vec<(usize, usize)> {
    hops::<Wide>(&bits(squares), player).collect()
}

impl ToadsAndFrogs {
    fn squares(&self) -> &[Square] {
        &self.0.0
    }
}

impl Ruleset for ToadsAndFrogs {
    fn moves(&self, player: Player, _: &Forms, emit: Emit) -> Result<()> {
        let hops = hops_in_order(self.squares(), player);
        Limit::Options.check(hops.len())?;
        hops.into_iter().try_for_each(|hop| {
            let before = self.0.clone();
            emit(Form::deferred(move |_| Ok(ToadsAndFrogs(before.after_hop(hop)))))
        })
    }

    fn parts(&self, _: &Forms) -> Result<Option<Vec<Form>>> {
        let part = |(start, length): (usize, usize)| {
            Form::position(ToadsAndFrogs(Squares(self.squares()[start..][..length].into())))
        };
        Ok(Some(live_stretches::<Wide>(&bits(self.squares())).map(part).collect()))
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { presentation: Some(self), packing: Some(self), ..Capabilities::NONE }
    }
}

impl Presentation for ToadsAndFrogs {
    fn describe(&self, _: &Forms) -> Result<String> {
        Ok(format!("toads_and_frogs(\"{}\")", self.0.grid().text()))
    }

    fn rules_in_words(&self) -> Option<&'static str> {
        Some(
            "Toads and Frogs: Left's toads go right, and Right's frogs go left. Step into an \
             empty square, or jump into one over a single opponent.",
        )
    }

    fn name_move(&self, player: Player, index: usize, _: &Forms) -> Result<Option<String>> {
        Ok(hops_in_order(self.squares(), player).get(index).map(|&hop| name_hop(player, hop)))
    }

    fn picture(&self) -> Option<Picture<'_>> {
        Picture::of(&self.0)
    }
}

impl Packing for ToadsAndFrogs {
    fn pack(&self, _: &Budget) -> PackedPosition {
        match self.squares().len() {
            ..=64 => {
                PackedPosition::new(Packed::<u64>::default(), bits::<u64>(self.squares()).pack())
            }
            65..=128 => {
                PackedPosition::new(Packed::<u128>::default(), bits::<u128>(self.squares()).pack())
            }
            _ => {
                PackedPosition::new(Packed::<Wide>::default(), bits::<Wide>(self.squares()).pack())
            }
        }
    }
}

/// The player's pieces that could step into one of the `free` squares, and those that could jump
/// into one.
#[inline(always)]
fn movers<B: Bits>(row: &Row<B>, player: Player, free: &B) -> [B; 2] {
    let back = -player.sign() as isize;
    let (own, before_free) = (row.owned_by(player), free.shifted(back));
    [
        own.and(&before_free),
        own.and(&row.owned_by(player.opponent()).and(&before_free).shifted(back)),
    ]
}

#[inline]
fn hops<B: Bits>(row: &Row<B>, player: Player) -> impl Iterator<Item = (usize, usize)> + use<B> {
    let [steps, jumps] = movers(row, player, &row.unowned());
    // A piece that can jump cannot step.
    steps.or(&jumps).members().map(move |from| {
        let squares = 1 + isize::from(jumps.has(from));
        (from, from.wrapping_add_signed(squares * player.sign() as isize))
    })
}

/// The squares that may ever be empty. The others hold pieces that are stuck for good, and nothing
/// jumps those.
#[inline]
fn live_squares<B: Bits>(row: &Row<B>) -> B {
    // Enough for any row that fits a word. Following a longer queue would take quadratic time.
    const ROUNDS: usize = 128;
    let mut live = row.unowned();
    for _ in 0..ROUNDS {
        let ([a, b], [c, d]) =
            (movers(row, Player::Left, &live), movers(row, Player::Right, &live));
        let more = live.or(&a.or(&b)).or(&c.or(&d));
        if more == live {
            return live;
        }
        live = more;
    }
    row.cells()
}

/// Whether a toad and a frog face each other, each with a piece of its own or an end behind it.
/// Where no piece has passed all its opponents, nothing is stuck without such a jam.
#[inline(always)]
fn has_a_jam<B: Bits>(row: &Row<B>) -> bool {
    let facing = row.owned_by(Player::Left).and(&row.owned_by(Player::Right).shifted(-1));
    // The set of a player holds their pieces and the empty squares.
    let [toads_or_empty, frogs_or_empty] = &row.0;
    !facing.without(&frogs_or_empty.shifted(1)).without(&toads_or_empty.shifted(-2)).is_empty()
}

/// The start and length of each stretch between stuck pieces.
#[inline]
fn live_stretches<B: Bits>(row: &Row<B>) -> impl Iterator<Item = (usize, usize)> + use<B> {
    let live = live_squares(row);
    let (firsts, lasts) = (live.without(&live.shifted(1)), live.without(&live.shifted(-1)));
    firsts.members().zip(lasts.members()).map(|(first, last)| (first, last + 1 - first))
}

/// Whether the first piece is a frog or the last is a toad, which then has no opponent ahead.
#[inline(always)]
fn has_finished_pieces<B: Bits>(row: &Row<B>) -> bool {
    let (toads, frogs) = (row.owned_by(Player::Left), row.owned_by(Player::Right));
    toads.or(&frogs).first().is_some_and(|first| frogs.has(first)) | (toads.last() > frogs.last())
}

/// The row without the pieces that have passed all their opponents, and how many more moves those
/// give Left than Right. Such a piece is worth a move for each empty square ahead of it, and its
/// own square can be left out. That is the Terminal Toads Theorem of Erickson, *New Toads and Frogs
/// results* (1996).
#[inline(always)]
fn without_finished_pieces<B: Bits>(row: Row<B>) -> (Row<B>, i64) {
    let (toads, frogs, length) =
        (row.owned_by(Player::Left), row.owned_by(Player::Right), row.length());
    let finished_toads = toads.without(&B::below(frogs.last().map_or(0, |frog| frog + 1)));
    let finished_frogs = frogs.and(&B::below(toads.first().unwrap_or(length)));
    // The moves of the pieces of one side, each of which has one square less for each piece ahead.
    let moves = |pieces: &B, goal: usize| {
        let distances = pieces
            .members()
            .enumerate()
            .map(|(others, at)| at.abs_diff(goal) as i64 - others as i64);
        distances.sum::<i64>()
    };
    if finished_toads.or(&finished_frogs).is_empty() {
        return (row, 0);
    }
    let lead = moves(&finished_toads, length - 1) - moves(&finished_frogs, 0);
    let emptied = Row([row.0[0].or(&finished_frogs), row.0[1].or(&finished_toads)]);
    let start = finished_frogs.count();
    (emptied.window(start, length - start - finished_toads.count()), lead)
}

/// Emits the lesser of the row and its negative, unless it has no pieces.
#[inline(always)]
fn emit_open<B: Bits>(row: Row<B>, emit: EmitPart<B>) -> Result<()>
where
    [B; 2]: Pack,
{
    if row.0[0] == row.0[1] {
        return Ok(());
    }
    let negative = row.mirror_image();
    let negated = negative < row;
    emit(Part::Open { state: if negated { negative } else { row }.pack(), negated })
}

/// Emits the stretches between stuck pieces, and what the finished pieces are worth.
#[inline(never)]
fn emit_reduced<B: Bits>(row: Row<B>, engine: &Engine, emit: EmitPart<B>) -> Result<()>
where
    [B; 2]: Pack,
{
    let (row, mut lead) = without_finished_pieces(row);
    if has_a_jam(&row) {
        for (start, length) in live_stretches(&row) {
            let (part, own_lead) = without_finished_pieces(row.window(start, length));
            lead += own_lead;
            emit_open(part, emit)?;
        }
    } else {
        emit_open(row, emit)?;
    }
    if lead == 0 { Ok(()) } else { emit(Part::Value(engine.integer(lead)?)) }
}

type EmitPart<'a, B> = &'a mut dyn FnMut(Part<PackedRow<B>>) -> Result<()>;

#[derive(Default, Hash)]
struct Packed<B>(PhantomData<B>);

impl<B: Bits> PackedRules<PackedRow<B>> for Packed<B>
where
    [B; 2]: Pack,
{
    fn moves(
        &self,
        state: &PackedRow<B>,
        player: Player,
        _: &Engine,
        emit: &mut dyn FnMut(PackedRow<B>) -> Result<()>,
    ) -> Result<()> {
        let row = Row::<B>::unpack(state);
        for (from, to) in hops(&row, player) {
            // The player's set holds the empty squares too, so only the opponent's changes.
            let (Row([left, right]), hop) = (&row, B::only(from).xor(&B::only(to)));
            emit(match player {
                Player::Left => Row([left.clone(), right.xor(&hop)]).pack(),
                Player::Right => Row([left.xor(&hop), right.clone()]).pack(),
            })?;
        }
        Ok(())
    }

    fn parts(
        &self,
        state: &PackedRow<B>,
        engine: &Engine,
        emit: &mut dyn FnMut(Part<PackedRow<B>>) -> Result<()>,
    ) -> Result<()> {
        let row = Row::<B>::unpack(state);
        if has_finished_pieces(&row) | has_a_jam(&row) {
            return emit_reduced(row, engine, emit);
        }
        emit_open(row, emit)
    }

    fn has_true_moves(&self) -> bool {
        true
    }

    fn size(&self, state: &PackedRow<B>) -> usize {
        Row::<B>::unpack(state).length()
    }
}
