//! Bounding a sum by cutting its open parts into pieces with known values, at one player's cost. A
//! player who wins even so wins the sum.

use std::ops::Range;

use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_theory::short::Game;
use smallvec::SmallVec;

use super::sum::Sum;
use super::value::Searcher;
use super::winner::Expected;
use super::{Bounds, Fragments, State};

/// The sizes of the pieces that a state is cut into.
const CRAMPED_PIECE: usize = 12;
const USUAL_PIECE: usize = 15;
const LARGEST_PIECE: usize = 24;

/// Above this size a state gets larger pieces, by one for each step of this many.
const LARGEST_WITH_USUAL_PIECES: usize = 40;
const SIZE_PER_LARGER_PIECE: usize = 5;

/// A simple game has no more options than this.
const MOST_SIMPLE_OPTIONS: usize = 4;

/// A sum with its open parts cut up at one player's cost.
pub(super) struct Cut<S> {
    side: Player,
    fragments: Fragments<S>,
    /// Which fragments come from each open part.
    ranges: SmallVec<[Range<usize>; 2]>,
    /// The value of each fragment as it counts in the sum, and then the rest of the sum.
    values: SmallVec<[Game; 8]>,
    /// The total of the values before the middle, and the negative of the total of the others. Sums
    /// of a few pieces recur, and comparing two of them costs far less than adding them up.
    halves: [Game; 2],
    middle: usize,
}

impl<S> Cut<S> {
    #[inline]
    pub fn at_the_cost_of(side: Player) -> Cut<S> {
        let (fragments, ranges, values) = (SmallVec::new(), SmallVec::new(), SmallVec::new());
        Cut { side, fragments, ranges, values, halves: [Game::ZERO; 2], middle: 0 }
    }
}

impl<S: State> Searcher<'_, S> {
    /// Near the root, where a proof saves the most, larger pieces repay their cost.
    #[inline]
    pub(super) fn size_of_pieces(&self, size: usize) -> usize {
        if self.allowance.is_cramped.get() {
            return CRAMPED_PIECE;
        }
        let extra = size.saturating_sub(LARGEST_WITH_USUAL_PIECES) / SIZE_PER_LARGER_PIECE;
        (USUAL_PIECE + extra).min(LARGEST_PIECE)
    }

    /// Up to this size, a state's options are no larger than pieces, and would be valued anyway.
    #[inline]
    pub(super) fn largest_unpruned(&self) -> usize {
        self.size_of_pieces(0) + 2
    }

    /// Fills in the cut, if the rules can make one. Gives whether its side wins even so, when
    /// `mover` is to move.
    pub(super) fn wins_cut_up(
        &self,
        sum: &Sum<S>,
        mover: Player,
        bounds: &dyn Bounds<S>,
        cut: &mut Cut<S>,
    ) -> Result<bool> {
        let (engine, side) = (self.engine, cut.side);
        for (state, negated) in &sum.open {
            let size = self.size_of_pieces(self.rules.size(state));
            let fragments = &mut cut.fragments;
            if !bounds.relax(state, side.swapped_if(*negated), size, self.context, fragments)? {
                *cut = Cut { halves: [sum.rest, Game::ZERO], ..Cut::at_the_cost_of(side) };
                return Ok(false);
            }
            cut.ranges.push(cut.values.len()..fragments.len());
            let fragments = &fragments[cut.values.len()..];
            fragments.iter().for_each(|fragment| self.piece_values.touch(&fragment.state));
            for fragment in fragments {
                cut.values.push(engine.negate_if(*negated, self.value_of_piece(&fragment.state)?)?);
            }
        }
        sum.games.iter().for_each(|&game| cut.values.push(game));
        cut.values.push(sum.rest);
        cut.middle = self.middle_of(&cut.values, sum.rest)?;
        cut.halves = [self.half_of(cut, 0, None)?, self.half_of(cut, 1, None)?];
        Ok(engine.as_good_for(mover, cut.halves[1], cut.halves[0])? != (side == mover))
    }

    /// Where to split the values into two totals. The rest stands alone if it is costly to add to,
    /// or if there are only two pieces.
    #[inline(always)]
    fn middle_of(&self, values: &[Game], rest: Game) -> Result<usize> {
        let count = |player| self.engine.options(rest, player).map(|options| options.len());
        let is_halved =
            values.len() > 3 && count(Player::Left)? + count(Player::Right)? <= MOST_SIMPLE_OPTIONS;
        Ok(if is_halved { values.len() / 2 } else { values.len() - 1 })
    }

    /// One of [`Cut::halves`], perhaps with another value at one index.
    #[inline(always)]
    fn half_of(&self, cut: &Cut<S>, half: usize, change: Option<(usize, Game)>) -> Result<Game> {
        let (mut total, values) = (Game::ZERO, &cut.values[..]);
        for index in if half == 0 { 0..cut.middle } else { cut.middle..values.len() } {
            let changed = change.filter(|&(place, _)| place == index);
            total = self.engine.add(total, changed.map_or(values[index], |(_, value)| value))?;
        }
        self.engine.negate_if(half == 1, total)
    }

    /// A guess from halfway between the two players' cuts.
    pub(super) fn expectation_from_cuts(
        &self,
        sum: &Sum<S>,
        player: Player,
        bounds: &dyn Bounds<S>,
    ) -> Result<Expected> {
        let (mut twice_the_lead, eighths) = (0, |game| self.engine.rough_middle(game, 3));
        for side in Player::BOTH {
            let mut cut = Cut::at_the_cost_of(side);
            self.wins_cut_up(sum, player, bounds, &mut cut)?;
            twice_the_lead += (eighths(cut.halves[0]) - eighths(cut.halves[1])) * player.sign();
        }
        Ok(if twice_the_lead >= 0 { Expected::Win } else { Expected::Loss })
    }

    /// Whether the cut's side wins after the other player has taken an open part to this state. The
    /// move changes one piece, so that is one value to look up.
    #[inline]
    pub(super) fn is_refuted_by_cut(
        &self,
        cut: &Cut<S>,
        sum: &Sum<S>,
        part: usize,
        next: &S,
        bounds: &dyn Bounds<S>,
    ) -> Result<bool> {
        let (Some(range), (state, negated)) = (cut.ranges.get(part), &sum.open[part]) else {
            return Ok(false);
        };
        let Some((index, piece)) = bounds.move_among(&cut.fragments[range.clone()], state, next)
        else {
            return Ok(false);
        };
        let index = range.start + index;
        let value = self.engine.negate_if(*negated, self.value_of_piece(&piece)?)?;
        let (mut halves, half) = (cut.halves, usize::from(index >= cut.middle));
        halves[half] = self.half_of(cut, half, Some((index, value)))?;
        Ok(!self.engine.as_good_for(cut.side, halves[1], halves[0])?)
    }
}
