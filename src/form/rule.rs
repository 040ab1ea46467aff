//! Positions of a user's `rule`, which are expanded when first needed.

use std::any::Any;
use std::cell::{Cell, RefCell};

use super::{Form, Forms};
use crate::error::{Cause, Error, Result, error};
use crate::source::Span;

/// A rule applied to its arguments. The evaluator provides it.
pub trait RuleBody: Any {
    fn expand(&self) -> Result<Form>;

    /// The call as source text, such as `cake(2, 3)`.
    fn describe(&self) -> Result<String>;

    fn call_site(&self) -> Span;

    /// For pictures, which look for a grid among them.
    fn arguments(&self) -> Vec<&dyn Any>;
}

pub struct RuleCall {
    pub body: Box<dyn RuleBody>,
    expansion: RefCell<Option<Form>>,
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
        RuleCall { body: Box::new(body), expansion: RefCell::new(None), state: Cell::new(State::Idle) }
    }

    /// Works on the form that the rule gives. Reaching the same position meanwhile is an error.
    pub fn visit<T>(&self, forms: &Forms, work: impl FnOnce(&Form) -> Result<T>) -> Result<T> {
        if self.state.get() != State::Idle {
            self.state.set(State::Reentered);
            return Err(
                error!("`{}` leads back to itself", self.name(); "every play must end: loopy games are not supported")
                    .at(self.body.call_site())
                    .through(self.name()),
            );
        }
        self.state.set(State::Open);
        let result = forms.calls.descend(|| work(&forms.in_one_go(|| self.expansion())?));
        let closes_cycle = self.state.replace(State::Idle) == State::Reentered;
        result.map_err(|error| self.trace(error, closes_cycle))
    }

    fn expansion(&self) -> Result<Form> {
        if let Some(known) = &*self.expansion.borrow() {
            return Ok(known.clone());
        }
        let form = self.body.expand()?;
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
        self.body.describe().map_or_else(|_| "…".to_owned(), |text| crate::text::shorten(&text, 60))
    }
}
