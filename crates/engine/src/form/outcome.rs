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
use crate::short::{Engine, Game};
use crate::solver::{Contest, Piece, Pieces, WinnerSearch};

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
            Some(Kind::Position(position)) if form.known_value().is_none() => position.wins_moving_first(player, self),
            _ => Ok(None),
        }
    }

    fn race<T>(
        &self,
        form: &Form,
        ask: impl Fn(&mut WinnerSearch) -> Result<T>,
        read: impl Fn(Outcome) -> T,
    ) -> Result<T> {
        if let Some(value) = form.known_value() {
            return self.outcome(value).map(read);
        }
        let (mut turn, mut search) = (FIRST_TURN, None);
        loop {
            if let Some(outcome) = self.within(self.timed_slice(turn), || self.outcome_by_value(form))? {
                return Ok(read(outcome));
            }
            let searched = self.within(self.timed_slice(turn * 2), || match &mut search {
                Some(search) => ask(search),
                None => ask(search.insert(self.winner_search(form)?)),
            });
            match searched {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => turn += turn / 2,
                // A limit that stops the search, such as a nimber too large to list, need not stop the value.
                Err(error) if error.cause == Cause::Limit && self.budget.poll().is_ok() => {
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
                self.compare(self.value(others)?, self.negate(self.value(last)?)?)
            }
            _ => self.outcome(self.value(form)?),
        }
    }

    fn winner_search(&self, form: &Form) -> Result<WinnerSearch<'_>> {
        let (mut copies, mut forms) = (IndexMap::<Identity, (Form, i64), FxBuildHasher>::default(), Vec::new());
        for term in self.terms(form)? {
            let (inner, negated) = term.without_sign();
            copies.entry(self.identity(inner)?).or_insert((inner.clone(), 0)).1 += if negated { -1 } else { 1 };
        }
        let mut contests: Vec<(Box<dyn Contest>, bool)> = Vec::new();
        let mut valued = Game::ZERO;
        for (term, count) in copies.values().flat_map(|(term, count)| (0..count.abs()).map(move |_| (term, *count))) {
            match term.kind() {
                _ if let Some(value) = term.known_value() => {
                    valued = self.add(valued, self.negate_if(count < 0, value)?)?
                }
                Some(Kind::Position(position)) if let Some(contest) = position.contest(&self.budget) => {
                    contests.push((contest, count < 0))
                }
                _ => forms.push(if count < 0 { self.negative(term)? } else { term.clone() }),
            }
        }
        let by_moves =
            FormContest { forms: self, start: Form::sum(forms), pieces: Vec::new(), numbers: FxHashMap::default() };
        contests.push((Box::new(by_moves), false));
        Ok(WinnerSearch::new(self, contests, valued))
    }
}

impl Form {
    fn without_sign(&self) -> (&Form, bool) {
        if let Some(Kind::Negative(inner)) = self.kind() { (inner, true) } else { (self, false) }
    }
}

/// Plays any form by its moves.
struct FormContest<'a> {
    forms: &'a Forms,
    start: Form,
    pieces: Vec<Form>,
    numbers: FxHashMap<Identity, u32>,
}

impl FormContest<'_> {
    fn split(&mut self, form: &Form) -> Result<Pieces> {
        let (forms, mut pieces) = (self.forms, Pieces { open: Default::default(), valued: Game::ZERO });
        forms.check_slice()?;
        for part in forms.components(form)? {
            let (inner, negated) = part.without_sign();
            if let Some(value) = inner.known_value() {
                pieces.valued = forms.add(pieces.valued, forms.negate_if(negated, value)?)?;
                continue;
            }
            let number = *self.numbers.entry(forms.identity(inner)?).or_insert_with(|| {
                self.pieces.push(inner.clone());
                self.pieces.len() as u32 - 1
            });
            pieces.open.push(Piece { number, negated, lead: 0 });
        }
        Ok(pieces)
    }
}

impl Contest for FormContest<'_> {
    fn start(&mut self, _: &Engine) -> Result<Pieces> {
        self.split(&self.start.clone())
    }

    fn options(&mut self, piece: u32, player: Player, _: &Engine) -> Result<Vec<Pieces>> {
        self.forms.moves(&self.pieces[piece as usize], player)?.iter().map(|option| self.split(option)).collect()
    }
}
