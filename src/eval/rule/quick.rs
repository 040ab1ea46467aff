//! The quick search for the value of a rule's position, which makes no forms and runs on all threads.
//!
//! Lowering marks the expressions whose games can only become the body's result, or options or terms of it. While a
//! frame `is_valuing`, such a call of a rule gives the position's value at once, and such sums and brackets work on
//! values. Nothing can look at those games, so nothing can tell.
//!
//! That changes the order in which bodies run, so the search is given up at the first effect or error. The rule then
//! goes the way of `expansion.rs`, which finds all that was finished in the same table.

use std::cell::{Cell, OnceCell, RefCell};

use cgt_base::error::{Cause, Error, Result};
use cgt_base::source::Span;
use cgt_engine::form::{Form, Forms};
use cgt_engine::short::Game;
use rustc_hash::FxHashSet;

use super::{Application, PositionKey};
use crate::eval::call::Callee;
use crate::eval::code::with_slots;
use crate::eval::{Interpreter, Thread, abandoned, small_int};
use crate::syntax::ast::Operator;
use crate::value::Value;

/// From this depth on, the search looks out for a position that leads back to itself.
const SUSPICIOUS_DEPTH: usize = 128;

/// A deeper search goes by expansions, which need less stack.
const GREATEST_DEPTH: usize = 50_000;

const RECENT_BITS: u32 = 14;

/// A helper's functions are numbered far from the first thread's, and so are never taken for them.
const FIRST_SERIAL_OF_A_HELPER: u64 = 1 << 62;

/// A rule's number, its small integer arguments packed into a word, and the value.
type Recent = Cell<Option<(u64, u64, Game)>>;

#[derive(Default)]
pub(super) struct State {
    is_running: Cell<bool>,
    depth: Cell<usize>,
    deep_positions: RefCell<FxHashSet<PositionKey>>,
    /// A lossy copy of some of the shared table, which is read without a lock or a key.
    recent: OnceCell<Box<[Recent; 1 << RECENT_BITS]>>,
}

impl State {
    pub fn forget(&self) {
        self.recent.get().into_iter().flat_map(|recent| recent.iter()).for_each(|entry| entry.set(None));
    }
}

impl super::State {
    #[inline]
    pub fn is_quick(&self) -> bool {
        self.quick.is_running.get()
    }
}

#[inline(always)]
fn place_of(serial: u64, packed: u64) -> usize {
    ((packed ^ serial.rotate_left(40)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - RECENT_BITS)) as usize
}

impl Interpreter<'_> {
    /// `None` if the rule must go by its expansions.
    pub(super) fn search_quickly(&self, position: &Application) -> Result<Option<Game>> {
        let Thread { shared, rules, globals, .. } = self.thread;
        if let Some(known) = shared.rule_values.known(&position.key) {
            return Ok(Some(known));
        }
        if rules.is_quick() {
            return self.start_from(position).map(Some);
        }
        let rule = std::ptr::from_ref(position.rule.callee().function).addr();
        if rules.given_up.borrow().contains(&rule) {
            return Ok(None);
        }
        let globals = &*globals.borrow();
        let help = |forms: &Forms| {
            let helper = Thread::attach(forms, shared.clone(), globals.clone());
            helper.functions_made.set(FIRST_SERIAL_OF_A_HELPER);
            helper.rules.quick.is_running.set(true);
            drop(Interpreter::with(forms, |interpreter| interpreter.start_from(position)));
        };
        rules.quick.is_running.set(true);
        let result = self.forms.with_helpers(|| self.start_from(position), help);
        rules.quick.is_running.set(false);
        match result {
            Err(error) if error.cause != Cause::Preempted && self.budget.poll().is_ok() => {
                rules.given_up.borrow_mut().insert(rule);
                Ok(None)
            }
            // The run is being stopped, whatever else went wrong.
            Err(error) if error.cause == Cause::Abandoned => self.budget.poll().map(|()| None),
            result => result.map(Some),
        }
    }

    fn start_from(&self, Application { key, rule, arguments, call_site }: &Application) -> Result<Game> {
        with_slots(rule.callee().function.slots, |locals| {
            locals[..arguments.len()].clone_from_slice(arguments);
            self.quick_value(rule.callee(), key, locals, *call_site)
        })
    }

    #[inline(always)]
    pub(in crate::eval) fn recent_value(&self, rule: Callee, packed: u64) -> Option<Game> {
        let (serial, word, value) = self.thread.rules.quick.recent.get()?[place_of(rule.serial, packed)].get()?;
        (serial == rule.serial && word == packed).then_some(value)
    }

    /// The first locals are the arguments.
    #[inline]
    pub(super) fn quick_value(&self, rule: Callee, key: &[u8], locals: &mut [Value], span: Span) -> Result<Game> {
        let integers = locals[..rule.function.arity].iter().map(Value::as_int);
        let packed = small_int::pack(integers);
        let value = match self.thread.shared.rule_values.known(key) {
            Some(known) => known,
            None => self.solve(rule, key, locals).map_err(|error| self.trace_quickly(error, rule, locals, span))?,
        };
        if let Some(packed) = packed {
            let empty = || vec![Recent::default(); 1 << RECENT_BITS].try_into().expect("the length is right");
            self.thread.rules.quick.recent.get_or_init(empty)[place_of(rule.serial, packed)].set(Some((
                rule.serial,
                packed,
                value,
            )));
        }
        Ok(value)
    }

    #[inline(never)]
    fn solve(&self, rule: Callee, key: &[u8], locals: &mut [Value]) -> Result<Game> {
        let state = &self.thread.rules.quick;
        let depth = state.depth.get();
        self.engine.spend(1)?;
        if depth >= GREATEST_DEPTH || depth >= SUSPICIOUS_DEPTH && !state.deep_positions.borrow_mut().insert(key.into())
        {
            return Err(abandoned());
        }
        state.depth.set(depth + 1);
        let value =
            self.engine.descend(|| self.forms.calls.descend(|| self.forms.value(&self.run_rule(rule, locals, true)?)));
        state.depth.set(depth);
        if depth >= SUSPICIOUS_DEPTH {
            state.deep_positions.borrow_mut().remove(key);
        }
        let value = value?;
        self.thread.shared.rule_values.record(key.into(), value, self.engine);
        // A body may take long, so a helper does not wait for the next checkpoint to learn that it is dismissed.
        if depth > 0 { self.engine.check_slice().map(|()| value) } else { Ok(value) }
    }

    /// Only an error that stops the whole run is ever shown.
    #[cold]
    fn trace_quickly(&self, error: Error, rule: Callee, locals: &[Value], span: Span) -> Error {
        match error.cause {
            Cause::Limit | Cause::Interrupted => {
                error.called_from(span, || self.name_call(rule, &locals[..rule.function.arity]))
            }
            _ => error,
        }
    }

    /// The value of an option or a term. One that is not short would make a difference between a form and its value.
    #[inline(always)]
    pub fn value_only(&self, game: &Value) -> Result<Game> {
        match game.as_form() {
            Some(Form::Canonical(value)) => Ok(*value),
            _ if game.is_beyond_short() => Err(abandoned()),
            _ => self.to_game(game),
        }
    }

    /// The value of a sum or a difference, if it is one of games.
    #[inline(always)]
    pub fn add_values(&self, left: &Value, right: &Value, operator: Operator) -> Result<Option<Game>> {
        if !matches!((left, right), (Value::Game(_), _) | (_, Value::Game(_))) {
            return Ok(None);
        }
        let (left, right) = (self.value_only(left)?, self.value_only(right)?);
        self.engine.add(left, self.engine.negate_if(operator == Operator::Subtract, right)?).map(Some)
    }
}
