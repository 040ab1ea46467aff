//! Number + ups + nimber: the values that are kept as three parts, whatever their size.

use std::cmp::Ordering;

use cgt_base::budget::Limit;
use cgt_base::error::Result;
use cgt_base::player::Player;

use super::{Engine, Game, Games, Stop};
use crate::num::{Dyadic, Int};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NumberUpStar {
    pub number: Dyadic,
    pub ups: Int,
    pub nimber: Int,
}

impl NumberUpStar {
    pub const ZERO: NumberUpStar =
        NumberUpStar { number: Dyadic::ZERO, ups: Int::ZERO, nimber: Int::ZERO };

    pub fn is_number(&self) -> bool {
        self.ups.is_zero() && self.nimber.is_zero()
    }

    pub(super) fn check_size(&self) -> Result<()> {
        self.number.check_size()?;
        Limit::NumberBits.check(self.ups.bits())
    }

    pub fn plus(&self, other: &NumberUpStar) -> NumberUpStar {
        NumberUpStar {
            number: &self.number + &other.number,
            ups: &self.ups + &other.ups,
            nimber: &self.nimber ^ &other.nimber,
        }
    }

    pub fn negative(&self) -> NumberUpStar {
        NumberUpStar { number: -&self.number, ups: -&self.ups, nimber: self.nimber.clone() }
    }

    pub fn at_most(&self, other: &NumberUpStar) -> bool {
        match self.number.cmp(&other.number) {
            Ordering::Equal => infinitesimal_favours(
                Player::Left,
                &(&other.ups - &self.ups),
                &(&other.nimber ^ &self.nimber),
            ),
            order => order.is_lt(),
        }
    }

    pub(super) fn stop(&self, player: Player) -> Stop {
        let loses_moving_first = infinitesimal_favours(player.opponent(), &self.ups, &self.nimber);
        Stop { number: self.number.clone(), to_move: player.swapped_if(!loses_moving_first) }
    }

    /// The canonical options.
    pub(super) fn options(
        &self,
        player: Player,
    ) -> Result<Box<dyn Iterator<Item = NumberUpStar> + '_>> {
        let with =
            move |ups: Int, nimber: Int| NumberUpStar { number: self.number.clone(), ups, nimber };
        let heaps =
            |count: usize| Box::new((0..count).map(move |heap| with(Int::ZERO, heap.into())));
        Ok(if self.is_number() {
            Box::new(
                self.number
                    .option(player)
                    .map(|number| NumberUpStar { number, ..NumberUpStar::ZERO })
                    .into_iter(),
            )
        } else if self.ups.is_zero() {
            Limit::Options.check(self.nimber.size())?;
            heaps(self.nimber.size())
        } else if self.ups.signum() == player.sign() {
            heaps(if self.is_up_star() { 2 } else { 1 })
        } else {
            Box::new(std::iter::once(with(
                &self.ups + &player.sign().into(),
                &self.nimber ^ &Int::ONE,
            )))
        })
    }

    fn is_up_star(&self) -> bool {
        self.ups.size() == 1 && self.nimber == Int::ONE
    }

    pub(super) fn birthday(&self) -> Int {
        // Each arrow adds a day and toggles the star, but ↑* is the exception that is as deep as ↑.
        let innermost =
            if self.ups.is_odd() { &self.nimber ^ &Int::ONE } else { self.nimber.clone() };
        let depth = if innermost.is_zero() && !self.ups.is_zero() { Int::ONE } else { innermost };
        &(&self.number.birthday() + &self.ups.abs()) + &depth
    }
}

/// Whether the player wins ups + nimber moving second.
pub(super) fn infinitesimal_favours(player: Player, ups: &Int, nimber: &Int) -> bool {
    match ups.signum() * player.sign() {
        0 => nimber.is_zero(),
        1 => ups.size() > 1 || *nimber != Int::ONE,
        _ => false,
    }
}

impl Engine {
    #[inline]
    fn are_all_number_up_star(&self, options: &[Games; 2]) -> bool {
        options.iter().all(|side| side.iter().all(|&option| self.is_number_up_star(option)))
    }

    /// The mex rule: if all options are x + a nimber, and both sides first miss the same one, that
    /// is the value.
    pub fn by_mex_rule(&self, options: &[Games; 2]) -> Result<Option<Game>> {
        if !self.are_all_number_up_star(options) {
            return Ok(None);
        }
        let Some(first) = options[0].first().and_then(|&option| self.as_number_up_star(option))
        else {
            return Ok(None);
        };
        let mex = |side: &Games| {
            let mut present = smallvec::SmallVec::<[bool; 32]>::from_elem(false, side.len() + 1);
            for &option in side {
                let parts = self
                    .as_number_up_star(option)
                    .filter(|parts| parts.ups.is_zero() && parts.number == first.number)?;
                present[parts.nimber.size().min(side.len())] = true;
            }
            Some(present[..side.len()].iter().take_while(|&&seen| seen).count())
        };
        match mex(&options[0]) {
            Some(heap) if heap > 0 && mex(&options[1]) == Some(heap) => self
                .number_up_star(NumberUpStar {
                    number: first.number.clone(),
                    ups: Int::ZERO,
                    nimber: heap.into(),
                })
                .map(Some),
            _ => Ok(None),
        }
    }

    /// The value of the game in which both players have these options.
    pub fn impartial(&self, options: Games) -> Result<Game> {
        let mut present = smallvec::SmallVec::<[bool; 128]>::from_elem(false, options.len() + 1);
        for &option in &options {
            let Some(heap) = self.as_nimber(option) else {
                return self.game([options.clone(), options]);
            };
            present[heap.size().min(options.len())] = true;
        }
        self.nimber(present[..options.len()].iter().take_while(|&&seen| seen).count().into())
    }

    /// Recognises the canonical options of a number-up-star that is no number.
    pub(super) fn recognise_number_up_star(&self, options: &[Games; 2]) -> Result<Option<Game>> {
        if !self.are_all_number_up_star(options) {
            return Ok(None);
        }
        if let Some(game) = self.by_mex_rule(options)? {
            return Ok(Some(game));
        }
        for player in Player::BOTH {
            let (own, &[reply]) = (&options[player], &options[player.opponent()][..]) else {
                continue;
            };
            let Some(reply) =
                self.as_number_up_star(reply).filter(|reply| reply.ups.signum() != -player.sign())
            else {
                continue;
            };
            let heaps = if reply.is_number() { 2 } else { 1 };
            let is_small_heap = |&option: &Game| {
                self.as_number_up_star(option).is_some_and(|own| {
                    own.number == reply.number && own.ups.is_zero() && own.nimber.size() < heaps
                })
            };
            if own.len() == heaps && own.iter().all(is_small_heap) {
                let up_star = NumberUpStar {
                    number: Dyadic::ZERO,
                    ups: player.sign().into(),
                    nimber: Int::ONE,
                };
                return self.number_up_star(reply.plus(&up_star)).map(Some);
            }
        }
        Ok(None)
    }
}
