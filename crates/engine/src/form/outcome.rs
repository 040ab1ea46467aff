//! Who wins a form.
//!
//! Searching for the winner can be far quicker than building the value, or, where a position keeps falling into parts,
//! far slower. So the two take turns, for longer and longer, and the first to finish gives the answer.

use std::time::Duration;

use cgt_base::error::{Cause, Result};
use cgt_base::player::{Outcome, Player};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Form, Forms, Identity, Kind};
use crate::short::{Game, Slice};
use crate::solver::{Component, Components, SumSearch, Term};

const FIRST_TURN: Duration = Duration::from_millis(10);

impl Forms {
    pub fn outcome_of_form(&self, form: &Form) -> Result<Outcome> {
        if let [Some(left), Some(right)] = Player::try_both(|player| self.wins_by_its_rules(form, player))? {
            return Ok(Outcome::from_wins_moving_first([left, right]));
        }
        self.race(
            form,
            |search| Player::try_both(|player| search.wins_moving_first(player)).map(Outcome::from_wins_moving_first),
            |outcome| outcome,
        )
    }

    pub fn wins_moving_first(&self, form: &Form, player: Player) -> Result<bool> {
        if let Some(wins) = self.wins_by_its_rules(form, player)? {
            return Ok(wins);
        }
        self.race(form, |search| search.wins_moving_first(player), |outcome| outcome.wins_moving_first(player))
    }

    fn wins_by_its_rules(&self, form: &Form, player: Player) -> Result<Option<bool>> {
        match form.kind() {
            Some(Kind::Position(position)) if form.known_value().is_none() => position.wins_within_bounds(player, self),
            _ => Ok(None),
        }
    }

    /// A user's rule may print or fail, so the clock must not decide how far it is searched.
    pub fn slice_for(&self, form: &Form, length: Duration) -> Slice {
        if form.has_rule() { self.engine.counted_slice(length) } else { self.engine.timed_slice(length) }
    }

    fn race<T>(
        &self,
        form: &Form,
        ask: impl Fn(&mut SumSearch) -> Result<T>,
        read: impl Fn(Outcome) -> T,
    ) -> Result<T> {
        if let Some(value) = self.known_value(form) {
            return self.engine.outcome(value).map(read);
        }
        let (mut turn, mut search) = (FIRST_TURN, None);
        loop {
            if let Some(outcome) = self.engine.within(self.slice_for(form, turn), || self.outcome_by_value(form))? {
                return Ok(read(outcome));
            }
            let searched = self.engine.within(self.slice_for(form, turn * 2), || match &mut search {
                Some(search) => ask(search),
                None => ask(search.insert(self.winner_search(form)?)),
            });
            match searched {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => turn += turn / 2,
                // A limit that stops the search, such as a nimber too large to list, need not stop the value.
                Err(error) if error.cause == Cause::Limit && self.engine.budget.poll().is_ok() => {
                    drop(search);
                    return self.outcome_by_value(form).map(read);
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// The last term of a sum is compared with the others rather than added to them.
    fn outcome_by_value(&self, form: &Form) -> Result<Outcome> {
        match form.kind() {
            Some(Kind::Sum(terms)) if let [others, last] = &terms[..] => {
                self.engine.compare(self.value(others)?, self.engine.negate(self.value(last)?)?)
            }
            _ => self.engine.outcome(self.value(form)?),
        }
    }

    fn winner_search(&self, form: &Form) -> Result<SumSearch<'_>> {
        let (mut copies, mut forms) = (IndexMap::<Identity, (Form, i64), FxBuildHasher>::default(), Vec::new());
        for term in self.terms(form)? {
            let (inner, negated) = term.without_sign();
            copies.entry(self.identity(inner)?).or_insert((inner.clone(), 0)).1 += if negated { -1 } else { 1 };
        }
        let mut terms: Vec<(Box<dyn Term>, bool)> = Vec::new();
        let mut valued = Game::ZERO;
        for (term, count) in copies.values().flat_map(|(term, count)| (0..count.abs()).map(move |_| (term, *count))) {
            match term.kind() {
                _ if let Some(value) = self.known_value(term) => {
                    valued = self.engine.add(valued, self.engine.negate_if(count < 0, value)?)?
                }
                Some(Kind::Position(position)) if let Some(packed) = position.term(self)? => {
                    terms.push((packed, count < 0))
                }
                _ => forms.push(if count < 0 { self.negative(term)? } else { term.clone() }),
            }
        }
        let by_moves = FormTerm { start: Form::sum(forms), components: Vec::new(), numbers: FxHashMap::default() };
        terms.push((Box::new(by_moves), false));
        Ok(SumSearch::new(self, terms, valued))
    }
}

impl Form {
    fn without_sign(&self) -> (&Form, bool) {
        if let Some(Kind::Negative(inner)) = self.kind() { (inner, true) } else { (self, false) }
    }
}

/// Plays any form by its moves.
struct FormTerm {
    start: Form,
    components: Vec<Form>,
    numbers: FxHashMap<Identity, u32>,
}

impl FormTerm {
    fn split(&mut self, form: &Form, forms: &Forms) -> Result<Components> {
        let (engine, mut split) = (&forms.engine, Components { open: Default::default(), valued: Game::ZERO });
        engine.check_slice().and_then(|()| engine.spend(1))?;
        for part in forms.components(form)? {
            let (inner, negated) = part.without_sign();
            if let Some(value) = forms.known_value(inner) {
                split.valued = engine.add(split.valued, engine.negate_if(negated, value)?)?;
                continue;
            }
            let number = *self.numbers.entry(forms.identity(inner)?).or_insert_with(|| {
                self.components.push(inner.clone());
                self.components.len() as u32 - 1
            });
            split.open.push(Component { number, negated, lead: 0 });
        }
        Ok(split)
    }
}

impl Term for FormTerm {
    fn start(&mut self, forms: &Forms) -> Result<Components> {
        self.split(&self.start.clone(), forms)
    }

    fn options(&mut self, component: u32, player: Player, forms: &Forms) -> Result<Vec<Components>> {
        forms
            .moves(&self.components[component as usize], player)?
            .iter()
            .map(|option| self.split(option, forms))
            .collect()
    }
}
