//! The top-level names of a session, and undoing a run that failed.

use std::rc::Rc;

use cgt_base::error::{Result, bail};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::call::Closure;
use super::code::Unbound;
use super::compile::UsedFiles;
use super::{Builtin, Interpreter, Value};

pub type Bindings = IndexMap<String, usize>;

#[derive(Clone, Default)]
pub struct Namespace {
    pub(super) bindings: Bindings,
    /// Slots for names that a function mentions before they are defined.
    pub(super) awaited: FxHashMap<String, usize>,
    /// The slots that `let` has filled with a builtin.
    pub(super) aliases: FxHashMap<usize, &'static Builtin>,
    pub(super) used: UsedFiles,
}

impl Namespace {
    pub fn binds(&self, name: &str) -> bool {
        self.bindings.contains_key(name)
    }
}

impl Interpreter {
    pub(super) fn new_slot(&self) -> usize {
        let mut globals = self.globals.borrow_mut();
        globals.push(None);
        globals.len() - 1
    }

    pub(super) fn slot_count(&self) -> usize {
        self.globals.borrow().len()
    }

    #[inline]
    pub(super) fn global(&self, slot: usize) -> Option<Value> {
        self.globals.borrow()[slot].clone()
    }

    #[inline]
    pub(super) fn global_closure(&self, slot: usize) -> Option<Rc<Closure>> {
        if let Some(Value::Function(closure)) = &self.globals.borrow()[slot] { Some(closure.clone()) } else { None }
    }

    pub(super) fn set_global(&self, slot: usize, value: Option<Value>) {
        self.globals.borrow_mut()[slot] = value;
    }

    pub fn builtins(&self) -> impl Iterator<Item = &'static Builtin> + use<> {
        self.settings.library.iter().flat_map(|topic| topic.builtins)
    }

    pub fn bindings(&self, namespace: &Namespace) -> Vec<(String, Value)> {
        namespace.bindings.iter().filter_map(|(name, &slot)| Some((name.clone(), self.global(slot)?))).collect()
    }

    /// Runs on a copy of the names, and keeps the copy only if the run succeeds.
    pub fn all_or_nothing<T>(
        &self,
        namespace: &mut Namespace,
        run: impl FnOnce(&mut Namespace) -> Result<T>,
    ) -> Result<T> {
        let (mut draft, slots_before) = (namespace.clone(), self.globals.borrow().len());
        let result = run(&mut draft);
        self.close_journal(result.is_err());
        if result.is_ok() {
            *namespace = draft;
        } else {
            // The slots stay, empty, because a position made meanwhile may still refer to them.
            let added = slots_before..self.globals.borrow().len();
            added.chain(namespace.awaited.values().copied()).for_each(|slot| self.set_global(slot, None));
        }
        result
    }

    pub(super) fn unbound(&self, unbound: &Unbound) -> Result<Value> {
        let Unbound { name, slot, hint } = unbound;
        match slot.and_then(|slot| self.global(slot)) {
            Some(value) => Ok(value),
            None if ["on", "off", "over", "under", "dud", "pass"].contains(&name.as_str()) => {
                bail!("`{name}` is a loopy game, and loopy games are not supported"; "here every play of a game must end")
            }
            None => bail!("unknown name `{name}`"; "{hint}"),
        }
    }
}
