//! Positions of a user's `rule`, which are expanded when first needed.

use std::any::Any;
use std::cell::{Cell, RefCell};

use cgt_base::error::{Cause, Error, Result, error};
use cgt_base::source::Span;

use super::{Form, Forms, Kind};
use crate::short::Game;

/// An expansion with fewer parts than this is always kept: it takes little more room than its position.
const FEWEST_PARTS_LET_GO: usize = 16;

pub struct Expansion {
    pub form: Form,
    /// Whether expanding again would give the same form, and go unnoticed.
    pub is_repeatable: bool,
}

/// A rule applied to its arguments. The evaluator provides it.
pub trait RuleBody: Any {
    fn expand(&self) -> Result<Expansion>;

    /// The call as source text, such as `cake(2, 3)`.
    fn describe(&self) -> Result<String>;

    fn call_site(&self) -> Span;

    /// For pictures, which look for a grid among them.
    fn arguments(&self) -> Vec<&dyn Any>;
}

pub struct RuleCall {
    pub body: Box<dyn RuleBody>,
    expansion: RefCell<Option<Form>>,
    journal_page: Cell<u32>,
    /// Whether the expansion is large, can be made again, and has been used for nothing but its value.
    is_disposable: Cell<bool>,
    state: Cell<State>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    Open,
    /// Reached again while open. The error collects the cycle on its way back here.
    Reentered,
}

impl RuleCall {
    pub fn new(body: impl RuleBody) -> RuleCall {
        RuleCall {
            body: Box::new(body),
            expansion: RefCell::new(None),
            journal_page: Cell::new(0),
            is_disposable: Cell::new(false),
            state: Cell::new(State::Idle),
        }
    }

    /// Lets go of a large expansion afterwards, since the moves of most positions are never asked for.
    pub(super) fn value(&self, forms: &Forms) -> Result<Game> {
        let value = self.enter(forms, |expansion: &Form| forms.value(expansion))?;
        if self.is_disposable.get() {
            self.expansion.take();
        }
        Ok(value)
    }

    /// Works on the form that the rule gives, which is kept from then on.
    pub fn visit<T>(&self, forms: &Forms, work: impl FnOnce(&Form) -> Result<T>) -> Result<T> {
        self.enter(forms, |expansion: &Form| {
            self.is_disposable.set(false);
            work(expansion)
        })
    }

    /// Reaching the same position during the work is an error.
    fn enter<T>(&self, forms: &Forms, work: impl FnOnce(&Form) -> Result<T>) -> Result<T> {
        if self.state.get() != State::Idle {
            self.state.set(State::Reentered);
            return Err(
                error!("`{}` leads back to itself", self.name(); "every play must end: loopy games are not supported")
                    .at(self.body.call_site())
                    .through(self.name()),
            );
        }
        self.state.set(State::Open);
        let result = forms.calls.descend(|| work(&forms.in_one_go(|| self.expansion(forms))?));
        let closes_cycle = self.state.replace(State::Idle) == State::Reentered;
        result.map_err(|error| self.trace(error, closes_cycle))
    }

    fn expansion(&self, forms: &Forms) -> Result<Form> {
        if let Some(known) = &*self.expansion.borrow()
            && !forms.journal.is_undone(self.journal_page.get())
        {
            return Ok(known.clone());
        }
        let Expansion { form, is_repeatable } = self.body.expand()?;
        let parts = match form.kind() {
            Some(Kind::Options(sides)) => sides.iter().map(Vec::len).sum(),
            Some(Kind::Sum(terms)) => terms.len(),
            _ => 1,
        };
        self.is_disposable.set(is_repeatable && parts >= FEWEST_PARTS_LET_GO);
        self.journal_page.set(forms.journal.page());
        self.expansion.replace(Some(form.clone()));
        Ok(form)
    }

    #[cold]
    fn trace(&self, error: Error, closes_cycle: bool) -> Error {
        match (error.cycle.is_empty(), closes_cycle) {
            _ if error.cause == Cause::Preempted => error,
            (true, _) => error.called_from(self.body.call_site(), || self.name()),
            (false, false) => error.through(self.name()),
            (false, true) => error.through(self.name()).close_cycle(),
        }
    }

    fn name(&self) -> String {
        self.body.describe().map_or_else(|_| "…".to_owned(), |text| cgt_base::text::shorten(&text, 60))
    }
}
