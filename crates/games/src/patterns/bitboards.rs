//! Patterns as masks and shifts. A board is a set of cells for each bit of the letters.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use cgt_base::fingerprint::Key;
use cgt_base::player::Player;
use cgt_search::solver::{Nature, PackedPosition, PackedRules, Part, Piece, add_parts_as_pieces};
use cgt_theory::bits::{Bits, Wide};
use cgt_theory::short::Engine;

use super::game::Patterns;
use super::run::{DEAD, LETTERS, Letter, Run, as_set};
use crate::grid::layout::{EightByEight, Layout, RowByRow, Way, Ways};
use crate::grid::{Grid, dominoes};
use crate::packing::Pack;

/// Following the pieces further than this would take quadratic time on a long board.
const MOST_ROUNDS: usize = 64;

/// In eighths, what a spare piece and a spare move are guessed to be worth.
const LEAD_PER_PIECE: i32 = 8;
const LEAD_PER_MOVE: i32 = 4;

type Planes<L, const N: usize> = [<L as Layout>::Cells; N];
type Packed<L, const N: usize> = <Planes<L, N> as Pack>::Packed;

/// The cells that hold each letter.
type Holders<B> = [B; LETTERS];

/// Each choice here is compiled anew, so only small boards with few letters get the closest fit.
pub fn pack(patterns: &Arc<Patterns>, grid: &Grid) -> PackedPosition {
    let rows = grid.rows.max(1);
    let is_small = grid.rows <= 8 && grid.columns <= 8;
    let in_a_word = || RowByRow::<u64>::new(rows, u64::CAPACITY / rows);
    match (patterns.alphabet.len(), grid.rows * grid.columns) {
        (..=1, _) if is_small => Bitboards::<_, 1>::position(patterns, EightByEight, grid),
        (..=3, _) if is_small => Bitboards::<_, 2>::position(patterns, EightByEight, grid),
        (..=1, ..=64) => Bitboards::<_, 1>::position(patterns, in_a_word(), grid),
        (..=3, ..=64) => Bitboards::<_, 2>::position(patterns, in_a_word(), grid),
        (_, ..=128) => {
            let layout = RowByRow::<u128>::new(rows, u128::CAPACITY / rows);
            Bitboards::<_, 3>::position(patterns, layout, grid)
        }
        _ => Bitboards::<_, 3>::position(patterns, RowByRow::<Wide>::new(rows, grid.columns), grid),
    }
}

/// A run in one layout.
struct Mask<B, const N: usize> {
    run: Run<Letter>,
    /// How far apart the numbers of its cells are.
    step: isize,
    /// The cells from which it does not run over the end of a row.
    room: B,
    /// The bits that the move turns over, if it starts in the first cell.
    change: [B; N],
}

impl<B: Bits, const N: usize> Mask<B, N> {
    /// `None` if the run is longer than the board.
    fn new(run: &Run<Letter>, [rows, columns]: [usize; 2]) -> Option<Mask<B, N>> {
        let (step, side) = if run.is_vertical { (columns, rows) } else { (1, columns) };
        let spare = side.checked_sub(run.cells.len())?;
        let changed = |plane: usize| {
            let differs = |&at: &usize| (run.cells[at][0] ^ run.cells[at][1]) >> plane & 1 == 1;
            B::collect((0..run.cells.len()).filter(differs).map(|at| at * step))
        };
        Some(Mask {
            run: run.clone(),
            step: step as isize,
            room: first_columns(if run.is_vertical { columns } else { spare + 1 }, [rows, columns]),
            change: std::array::from_fn(changed),
        })
    }

    /// The cells at which the move can start.
    #[inline(always)]
    fn starts(&self, holders: &Holders<B>) -> B {
        let (mut starts, mut offset) = (self.room.clone(), 0);
        for &[letter, _] in &self.run.cells {
            starts = starts.and(&holders[usize::from(letter) % LETTERS].shifted(offset));
            offset -= self.step;
        }
        starts
    }
}

fn first_columns<B: Bits>(count: usize, [rows, columns]: [usize; 2]) -> B {
    (0..rows)
        .fold(B::default(), |all, row| all.or(&B::below(count).shifted((row * columns) as isize)))
}

#[inline(always)]
fn holders<B: Bits, const N: usize>(board: &[B; N]) -> Holders<B> {
    let (mut holders, mut occupied) = (Holders::<B>::default(), B::default());
    board.iter().for_each(|plane| occupied = occupied.or(plane));
    for (letter, cells) in holders.iter_mut().enumerate().take(1 << N).skip(1) {
        *cells = occupied.clone();
        for (bit, plane) in board.iter().enumerate() {
            *cells = if letter >> bit & 1 == 1 { cells.and(plane) } else { cells.without(plane) };
        }
    }
    holders
}

#[inline(always)]
fn recoloured<B: Bits, const N: usize>(board: &[B; N], letters: &[Letter; LETTERS]) -> [B; N] {
    let holders = holders(board);
    std::array::from_fn(|bit| {
        let has_bit = |&letter: &usize| letters[letter] >> bit & 1 == 1;
        (1..1 << N).filter(has_bit).fold(B::default(), |plane, letter| plane.or(&holders[letter]))
    })
}

/// Which cells may come to be part of one move.
struct Links<B> {
    /// Every part in which someone can move has one of these.
    seeds: B,
    /// The cells that are linked to the next in their row, and to the next in their column.
    to_next: [B; 2],
}

struct Bitboards<L: Layout, const N: usize> {
    patterns: Arc<Patterns>,
    layout: L,
    moves: [Vec<Mask<L::Cells, N>>; 2],
    /// The moves of both players.
    all_moves: Vec<Mask<L::Cells, N>>,
    /// The cells that a move may link to the next in their row, and to the next in their column.
    linkable: [L::Cells; 2],
    /// Whether any move writes a letter that was not there, and whether each leaves a dead cell.
    spreads: bool,
    always_kills: bool,
    /// Whether the moves are to take two neighbouring cells, either way.
    takes_any_domino: bool,
    ways: Ways,
    /// 1 for a letter that Right's moves use up more than Left's, and -1 for the opposite.
    owners: [i32; LETTERS],
}

impl<L: Layout, const N: usize> Hash for Bitboards<L, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.patterns, &self.layout).hash(hasher);
    }
}

impl<L: Layout, const N: usize> Bitboards<L, N>
where
    Planes<L, N>: Pack,
{
    fn position(patterns: &Arc<Patterns>, layout: L, grid: &Grid) -> PackedPosition {
        let (sides @ [_, columns], moves) = (layout.sides(), &patterns.moves);
        let plane = |bit: usize| {
            let places = grid.places(|cell| patterns.letter(cell) >> bit & 1 == 1);
            Bits::collect(places.map(|(row, column)| row * columns + column))
        };
        let masks =
            |runs: &[Run<Letter>]| runs.iter().filter_map(|run| Mask::new(run, sides)).collect();
        let all = as_set(moves.concat());
        let linkable = |is_vertical: bool| {
            let is_used =
                all.iter().any(|run| run.is_vertical == is_vertical && run.cells.len() > 1);
            first_columns(if is_used { columns - usize::from(!is_vertical) } else { 0 }, sides)
        };
        let gain = |player: Player, letter: usize| -> i32 {
            let is_it = |own: Letter, _| i32::from(usize::from(own) == letter);
            moves[player].iter().map(|run| run.gain(is_it)).sum()
        };
        let rules = Bitboards::<L, N> {
            patterns: patterns.clone(),
            layout,
            moves: moves.each_ref().map(|runs| masks(runs)),
            all_moves: masks(&all),
            linkable: [false, true].map(linkable),
            spreads: all.iter().flat_map(|run| &run.cells).any(|&[a, b]| b != a && b != DEAD),
            always_kills: all.iter().all(|run| run.cells.iter().any(|cell| cell[1] == DEAD)),
            takes_any_domino: all.len() == 2
                && all[0].is_vertical != all[1].is_vertical
                && all.iter().all(|run| run.cells[..] == [[1, DEAD]; 2]),
            ways: Ways::such_that(|way| !patterns.symmetries[way.index()].is_empty()),
            owners: std::array::from_fn(|letter| match letter {
                0 => 0,
                _ => (gain(Player::Left, letter) - gain(Player::Right, letter)).signum(),
            }),
        };
        PackedPosition::new(rules, std::array::from_fn::<_, N, _>(plane).pack())
    }

    /// Where every move kills a cell, boards soon fall apart, and a closer look does not pay.
    #[inline(always)]
    fn links(&self, board: &Planes<L, N>) -> Links<L::Cells> {
        let (holders, nothing) = (holders(board), L::Cells::default);
        let live = board.iter().fold(nothing(), |all, plane| all.or(plane));
        let linked =
            |step: usize, linkable| live.and(&live.shifted(-(step as isize))).and(linkable);
        let to_next =
            [linked(1, &self.linkable[0]), linked(self.layout.stride(), &self.linkable[1])];
        if !(self.spreads && self.always_kills)
            && let Some(links) = self.links_in_play(holders.clone(), &to_next)
        {
            return links;
        }
        let starts = self.all_moves.iter().map(|mask| mask.starts(&holders));
        Links { seeds: starts.fold(nothing(), |all, cells| all.or(&cells)), to_next }
    }

    /// Finds each letter that a cell may ever hold, by making every move that may ever be possible.
    /// Only the runs of those moves link cells. It stops once it has all the `possible` links,
    /// and gives `None` if it takes too long.
    #[inline(always)]
    fn links_in_play(
        &self,
        mut holders: Holders<L::Cells>,
        possible: &[L::Cells; 2],
    ) -> Option<Links<L::Cells>> {
        let mut links = Links { seeds: L::Cells::default(), to_next: Default::default() };
        for _ in 0..MOST_ROUNDS {
            let mut has_grown = false;
            for mask in &self.all_moves {
                let mut cells = mask.starts(&holders);
                if cells.is_empty() {
                    continue;
                }
                links.seeds = links.seeds.or(&cells);
                let to_next = &mut links.to_next[usize::from(mask.run.is_vertical)];
                for (at, &[_, after]) in mask.run.cells.iter().enumerate() {
                    if at > 0 {
                        *to_next = to_next.or(&cells);
                        cells = cells.shifted(mask.step);
                    }
                    if after != DEAD {
                        let holders = &mut holders[usize::from(after) % LETTERS];
                        let more = holders.or(&cells);
                        has_grown |= more != *holders;
                        *holders = more;
                    }
                }
            }
            if !has_grown || links.to_next == *possible {
                return Some(links);
            }
        }
        None
    }

    /// The cells that are linked to this one, by any number of steps.
    #[inline(always)]
    fn region(&self, seed: usize, links: &Links<L::Cells>, budget: &Budget) -> Result<L::Cells> {
        let ([across, down], stride) = (&links.to_next, self.layout.stride() as isize);
        if down.is_empty() {
            // The region is within one row, and ends at the nearest cells that have no link.
            let (before, [rows, columns]) = (L::Cells::below(seed), self.layout.sides());
            let ends = L::Cells::below(rows * columns).without(across);
            let first = ends.and(&before).last().map_or(0, |end| end + 1);
            let last = ends.without(&before).first().unwrap_or(seed);
            return Ok(L::Cells::below(last + 1).without(&L::Cells::below(first)));
        }
        self.layout.flood(L::Cells::only(seed), budget, |region| {
            let along = |links: &L::Cells, step: isize| {
                region.and(links).shifted(step).or(&region.shifted(-step).and(links))
            };
            along(across, 1).or(&along(down, stride))
        })
    }

    /// The least of a region's images, with whether that is its negative.
    #[inline(always)]
    fn representative(&self, region: Planes<L, N>) -> (Planes<L, N>, bool) {
        let mut least: Option<(Planes<L, N>, bool)> = None;
        self.layout.images(&region, self.ways, |image, way| {
            for recolouring in &self.patterns.symmetries[way.index()] {
                let image = match &recolouring.letters {
                    Some(letters) if N > 1 => recoloured(&image, letters),
                    _ => image.clone(),
                };
                if least.as_ref().is_none_or(|(least, _)| image < *least) {
                    least = Some((image, recolouring.negates));
                }
            }
        });
        least.unwrap_or((region, false))
    }
}

impl<L: Layout, const N: usize> PackedRules<Packed<L, N>> for Bitboards<L, N>
where
    Planes<L, N>: Pack,
{
    fn moves(
        &self,
        state: &Packed<L, N>,
        player: Player,
        engine: &Engine,
        emit: &mut dyn FnMut(Packed<L, N>) -> Result<()>,
    ) -> Result<()> {
        let board = Planes::<L, N>::unpack(state);
        let holders = holders(&board);
        for mask in &self.moves[player] {
            for start in mask.starts(&holders).members() {
                self.layout.poll(&engine.budget)?;
                let after = |bit: usize| board[bit].xor(&mask.change[bit].shifted(start as isize));
                emit(std::array::from_fn::<_, N, _>(after).pack())?;
            }
        }
        Ok(())
    }

    fn parts(
        &self,
        state: &Packed<L, N>,
        engine: &Engine,
        emit: &mut dyn FnMut(Part<Packed<L, N>>) -> Result<()>,
    ) -> Result<()> {
        let board = Planes::<L, N>::unpack(state);
        let mut links = self.links(&board);
        while let Some(seed) = links.seeds.first() {
            self.layout.poll(&engine.budget)?;
            let region = self.region(seed, &links, &engine.budget)?;
            links.seeds = links.seeds.without(&region);
            let (image, negated) =
                self.representative(board.each_ref().map(|own| own.and(&region)));
            emit(Part::Open { state: image.pack(), negated })?;
        }
        Ok(())
    }

    fn nature(&self) -> Nature {
        self.patterns.nature
    }

    /// More letters make more states.
    fn size(&self, state: &Packed<L, N>) -> usize {
        let board = Planes::<L, N>::unpack(state);
        let live = board.iter().fold(L::Cells::default(), |all, plane| all.or(plane));
        live.count() * (self.patterns.alphabet.len().min(3) + 1) / 2
    }

    /// In an all-small game both players have moves, so pieces tell more than moves do.
    fn lead(&self, state: &Packed<L, N>) -> Option<i32> {
        let holders = holders(&Planes::<L, N>::unpack(state));
        let moves = |player: Player| -> i32 {
            self.moves[player].iter().map(|mask| mask.starts(&holders).count() as i32).sum()
        };
        Some(match self.patterns.nature {
            Nature::Impartial => 0,
            Nature::AllSmall if self.owners != [0; LETTERS] => {
                let pieces = |letter: usize| self.owners[letter] * holders[letter].count() as i32;
                LEAD_PER_PIECE * (1..1 << N).map(pieces).sum::<i32>()
            }
            _ => LEAD_PER_MOVE * (moves(Player::Left) - moves(Player::Right)),
        })
    }

    fn add_pieces(
        &self,
        before: &Packed<L, N>,
        after: &Packed<L, N>,
        engine: &Engine,
        pieces: &mut Vec<Piece<Packed<L, N>>>,
    ) -> Result<()> {
        if N == 1 && self.takes_any_domino {
            return dominoes::add_pieces::<L, N>(
                &self.layout,
                [before, after],
                &engine.budget,
                pieces,
            );
        }
        add_parts_as_pieces(self, after, engine, pieces, |part| {
            let holders = holders(&Planes::<L, N>::unpack(part));
            self.moves[Player::Left].iter().map(|mask| mask.starts(&holders).count()).sum()
        })
    }

    fn nim_key(&self, part: &Packed<L, N>) -> Key {
        if N == 1 && self.takes_any_domino {
            return dominoes::key(&self.layout, &Planes::<L, N>::unpack(part)[0]);
        }
        Key::of(part)
    }

    /// A move reads and changes one run of cells. If that does not meet its own image, the image of
    /// the move can still be made afterwards.
    fn has_mirror_strategy(&self, state: &Packed<L, N>) -> bool {
        let turned = &self.patterns.symmetries[Way::HALF_TURN.index()];
        turned.iter().any(|recolouring| recolouring.letters.is_none())
            && self.layout.turns_about_a_corner(&Planes::<L, N>::unpack(state))
    }

    fn title(&self) -> Option<String> {
        let spell = |runs: &Vec<Run<Letter>>| Vec::from_iter(runs.iter().map(Run::spell)).join(" ");
        let [left, right] = self.patterns.moves.each_ref().map(spell);
        let (bits, stride) = (L::Cells::CAPACITY, self.layout.stride());
        Some(format!("{{{left}|{right}}} in {N} times {bits} bits, by rows of {stride}"))
    }

    fn keeps_trees(&self) -> bool {
        true
    }
}
