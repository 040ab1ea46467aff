//! A sum of any games, as a space in which to search for the winner.

use cgt_base::error::Result;
use cgt_base::player::Player;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::winner::{Ranked, SearchSpace, wins};
use super::{Component, Components, Term};
use crate::form::Forms;
use crate::short::{Engine, Game};

/// The components in order, each with the index of its term, and the value of everything else.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sum {
    open: SmallVec<[(u32, Component); 2]>,
    valued: Game,
}

/// It keeps what it has settled, so a search that was cut short goes on from there.
pub struct SumSearch<'a> {
    forms: &'a Forms,
    engine: &'a Engine,
    /// Each with whether it is subtracted.
    terms: Vec<(Box<dyn Term>, bool)>,
    valued: Game,
    settled: [FxHashMap<Sum, bool>; 2],
}

impl<'a> SumSearch<'a> {
    pub fn new(forms: &'a Forms, terms: Vec<(Box<dyn Term>, bool)>, valued: Game) -> SumSearch<'a> {
        SumSearch { forms, engine: &forms.engine, terms, valued, settled: Default::default() }
    }

    pub fn wins_moving_first(&mut self, player: Player) -> Result<bool> {
        let mut start = Sum { open: SmallVec::new(), valued: self.valued };
        for index in 0..self.terms.len() {
            let (term, negated) = &mut self.terms[index];
            let (components, negated) = (term.start(self.forms)?, *negated);
            start = self.joined(start, index as u32, components, negated)?;
        }
        wins(self, start, player, self.engine)
    }

    fn joined(&self, mut sum: Sum, term: u32, components: Components, negated: bool) -> Result<Sum> {
        sum.valued = self.engine.add(sum.valued, self.engine.negate_if(negated, components.valued)?)?;
        for component in components.open {
            match sum.open.iter().position(|&other| other == (term, component.negated_if(!negated))) {
                Some(mirror) => drop(sum.open.remove(mirror)),
                None => sum.open.push((term, component.negated_if(negated))),
            }
        }
        sum.open.sort_unstable();
        Ok(sum)
    }

    fn options(&mut self, sum: &Sum, player: Player) -> Result<Vec<Sum>> {
        let mut options = Vec::new();
        for (index, &(term, component)) in
            sum.open.iter().enumerate().filter(|&(index, open)| index == 0 || sum.open[index - 1] != *open)
        {
            let mut others = sum.clone();
            others.open.remove(index);
            let mover = player.swapped_if(component.negated);
            for components in self.terms[term as usize].0.options(component.number, mover, self.forms)? {
                options.push(self.joined(others.clone(), term, components, component.negated)?);
            }
        }
        options.extend(self.engine.options(sum.valued, player)?.map(|valued| Sum { open: sum.open.clone(), valued }));
        Ok(options)
    }

    /// In eighths of a move.
    fn lead(&self, sum: &Sum) -> i64 {
        self.engine.rough_middle(sum.valued, 3) + sum.open.iter().map(|(_, part)| 4 * i64::from(part.lead)).sum::<i64>()
    }
}

impl SearchSpace for SumSearch<'_> {
    type Node = Sum;
    type Option = Sum;

    fn settled(&mut self, sum: &Sum, player: Player) -> Result<Option<bool>> {
        if sum.open.is_empty() {
            return Ok(Some(!self.engine.as_good_for(player, Game::ZERO, sum.valued)?));
        }
        Ok(self.settled[player].get(sum).copied())
    }

    fn list_options(&mut self, sum: &Sum, player: Player, options: &mut Ranked<Sum>) -> Result<bool> {
        for option in self.options(sum, player)? {
            match self.settled(&option, player.opponent())? {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => options.push((-player.sign() * self.lead(&option), option)),
            }
        }
        options.sort_by_key(|(rank, _)| *rank);
        Ok(false)
    }

    fn follow(&mut self, option: Sum, player: Player) -> Result<(Sum, Player)> {
        Ok((option, player.opponent()))
    }

    fn record(&mut self, sum: Sum, player: Player, wins: bool) -> Result<()> {
        let settled = &mut self.settled[player];
        self.engine.budget.reserve_to_grow::<(Sum, bool)>(settled.len(), settled.capacity())?;
        settled.insert(sum, wins);
        Ok(())
    }
}
