//! Patterns, and the loops behind `for`, comprehensions and quantifiers.

use cgt_base::budget::with_stack;
use cgt_base::error::{At, Result, error};
use cgt_base::text::count;

use super::code::{Clause, Code, Pattern};
use super::expression::Frame;
use super::{Interpreter, List, Value};

/// Called for each case. It gives whether to go on.
pub type Body<'a> = &'a mut dyn FnMut(&mut Frame) -> Result<bool>;

impl Interpreter {
    #[inline(always)]
    pub(super) fn bind(&self, pattern: &Pattern, value: Value, frame: &mut Frame) -> Result<()> {
        match pattern {
            Pattern::Name => frame.locals.push(value),
            Pattern::List(parts, span) => with_stack(|| self.bind_parts(parts, &value, frame)).at(*span)?,
        }
        Ok(())
    }

    fn bind_parts(&self, parts: &[Pattern], value: &Value, frame: &mut Frame) -> Result<()> {
        let list = self.to_list(value)?;
        if list.length() != parts.len().into() {
            return Err(
                error!("this takes {}, but the list has {}", count(parts.len(), "item"), self.brief(&list.length().into());
                "give one name for each item of {}", self.brief(value)),
            );
        }
        parts.iter().zip(list.iter(&self.budget)).try_for_each(|(part, item)| self.bind(part, item?, frame))
    }

    /// Gives whether the body was still going on at the end.
    pub(super) fn for_each_case(&self, clauses: &[Clause], frame: &mut Frame, body: Body) -> Result<bool> {
        self.run_clauses(clauses, false, frame, body)
    }

    pub(super) fn run_clauses(
        &self,
        clauses: &[Clause],
        shows_progress: bool,
        frame: &mut Frame,
        body: Body,
    ) -> Result<bool> {
        match clauses {
            [] => body(frame),
            [Clause::If(condition)] => Ok(!self.holds(condition, frame)? || body(frame)?),
            [Clause::If(condition), rest @ ..] => {
                Ok(!self.holds(condition, frame)? || with_stack(|| self.run_clauses(rest, false, frame, body))?)
            }
            [Clause::For(patterns, domain), rest @ ..] => {
                let items = self.to_items(&self.evaluate(domain, frame)?).at(domain.span)?;
                let mut inner = |frame: &mut Frame| self.run_clauses(rest, false, frame, body);
                self.run_patterns(patterns, &items, shows_progress, frame, &mut inner).at(domain.span)
            }
        }
    }

    fn run_patterns(
        &self,
        patterns: &[Pattern],
        items: &List,
        shows_progress: bool,
        frame: &mut Frame,
        body: Body,
    ) -> Result<bool> {
        let Some((pattern, rest)) = patterns.split_first() else { return body(frame) };
        let (outer, total) = (frame.locals.len(), items.length().size());
        with_stack(|| {
            for (done, item) in items.iter(&self.budget).enumerate() {
                if shows_progress {
                    self.budget.show_cases(done as u64, total as u64);
                }
                self.bind(pattern, item?, frame)?;
                let goes_on =
                    if rest.is_empty() { body(frame)? } else { self.run_patterns(rest, items, false, frame, body)? };
                frame.locals.truncate(outer);
                if !goes_on {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    #[inline(never)]
    pub(super) fn comprehension(&self, item: &Code, clauses: &[Clause], frame: &mut Frame) -> Result<Value> {
        let mut items = Vec::new();
        let mut add = |frame: &mut Frame| List::push(&mut items, self.evaluate(item, frame)?).map(|()| true);
        if let [Clause::For(patterns, domain)] = clauses {
            // With no condition the length is known, so a list that is too long is refused before it is begun.
            let domain = self.to_items(&self.evaluate(domain, frame)?).at(domain.span)?;
            cgt_base::budget::Limit::Items.check(domain.length().size())?;
            self.run_patterns(patterns, &domain, false, frame, &mut add)?;
        } else {
            self.for_each_case(clauses, frame, &mut add)?;
        }
        Value::list(items)
    }
}
