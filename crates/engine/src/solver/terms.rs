//! One term of a sum whose winner is sought: its large parts by number, and all its small ones as one value.

use cgt_base::error::Result;
use cgt_base::player::Player;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::pruning::LARGEST_VALUED;
use super::value::ValueSearch;
use crate::form::Forms;
use crate::ruleset::{After, Part, Ruleset, Search};
use crate::short::Game;

/// A part that is too large to value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Component {
    pub number: u32,
    pub negated: bool,
    /// A guess at how much it favours Left, in half moves, for trying likely moves first.
    pub lead: i16,
}

impl Component {
    pub fn negated_if(self, negate: bool) -> Component {
        if negate { Component { negated: !self.negated, lead: self.lead.saturating_neg(), ..self } } else { self }
    }
}

/// A position: its large parts, and the value of the others.
#[derive(Clone)]
pub struct Components {
    pub open: SmallVec<[Component; 2]>,
    pub valued: Game,
}

/// A term numbers its own components, so that terms of different rulesets can be played side by side.
pub trait Term {
    fn start(&mut self, forms: &Forms) -> Result<Components>;
    fn options(&mut self, component: u32, player: Player, forms: &Forms) -> Result<Vec<Components>>;
}

pub struct AsTerm;

impl Search for AsTerm {
    type Output = Box<dyn Term>;

    fn run<R: Ruleset>(self, rules: &R, state: &R::State, _: &Forms) -> Result<Box<dyn Term>> {
        let numbering = Numbering { states: IndexSet::default(), leads: Vec::new() };
        Ok(Box::new(RulesetTerm { rules: rules.clone(), start: state.clone(), numbering }))
    }
}

struct RulesetTerm<R: Ruleset> {
    rules: R,
    start: R::State,
    numbering: Numbering<R>,
}

struct Numbering<R: Ruleset> {
    states: IndexSet<R::State, FxBuildHasher>,
    leads: Vec<i16>,
}

impl<R: Ruleset> Numbering<R> {
    fn split(&mut self, search: &ValueSearch<R>, after: After<R::State>) -> Result<Components> {
        let mut components = Components { open: SmallVec::new(), valued: Game::ZERO };
        search.parts_after(after, &mut |part| {
            match part {
                Part::Open { state, negated } if search.rules.size(&state) > LARGEST_VALUED => {
                    components.open.push(self.component(search, state)?.negated_if(negated));
                }
                part => components.valued = search.engine.add(components.valued, search.part_value(&part)?)?,
            }
            Ok(())
        })?;
        Ok(components)
    }

    fn component(&mut self, search: &ValueSearch<R>, state: R::State) -> Result<Component> {
        search.engine.budget.reserve_to_grow::<R::State>(self.states.len(), self.states.capacity())?;
        let number = self.states.get_index_of(&state).unwrap_or(self.states.len());
        if number == self.states.len() {
            self.leads.push(lead(search, &state)?.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
            self.states.insert(state);
        }
        Ok(Component { number: number as u32, negated: false, lead: self.leads[number] })
    }
}

/// From the rules' bounds, or else from who has more moves.
fn lead<R: Ruleset>(search: &ValueSearch<R>, state: &R::State) -> Result<i64> {
    if let Some(bounds) = search.rules.bounds(state) {
        return Ok(bounds.low + bounds.high);
    }
    let mut lead = 0;
    for player in Player::BOTH {
        search
            .rules
            .moves(state, player, search.forms, &mut |_| search.engine.budget.poll().map(|()| lead += player.sign()))?;
    }
    Ok(lead)
}

impl<R: Ruleset> Term for RulesetTerm<R> {
    fn start(&mut self, forms: &Forms) -> Result<Components> {
        self.numbering.split(&ValueSearch::new(&self.rules, forms)?, After::State(self.start.clone()))
    }

    fn options(&mut self, component: u32, player: Player, forms: &Forms) -> Result<Vec<Components>> {
        let search = ValueSearch::new(&self.rules, forms)?;
        let (state, mut options) = (self.numbering.states[component as usize].clone(), Vec::new());
        self.rules.moves(&state, player, forms, &mut |after| {
            search.engine.descend(|| self.numbering.split(&search, after)).map(|components| options.push(components))
        })?;
        Ok(options)
    }
}
