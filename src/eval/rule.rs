//! Calls of a `rule`, which make positions instead of running.

use std::any::Any;
use std::cell::RefCell;
use std::hash::Hash;
use std::rc::{Rc, Weak};

use cgt_base::error::{At, Result, error};
use cgt_base::source::Span;
use cgt_engine::form::{Expansion, Form, Kind, RuleBody, RuleCall};
use rustc_hash::FxHashMap;

use super::call::Closure;
use super::expression::Frame;
use super::key::Key;
use super::{Detail, Interpreter, Value, small_int};

/// The one form of each position, under the number of its rule and the key of its arguments.
#[derive(Default)]
pub struct Positions {
    /// Most rules take a few small integers, whose key is a single word.
    packed: Table<u64>,
    others: Table<Key>,
}

type Table<K> = RefCell<FxHashMap<(u64, K), Form>>;

struct Application {
    interpreter: Weak<Interpreter>,
    rule: Rc<Closure>,
    arguments: Vec<Value>,
    call_site: Span,
}

impl Interpreter {
    #[inline(never)]
    pub(super) fn rule_position(&self, rule: &Rc<Closure>, arguments: &[Value], span: Span) -> Result<Value> {
        match small_int::pack(arguments) {
            Some(packed) => self.position_in(&self.positions.packed, packed, rule, arguments, span),
            None => {
                self.position_in(&self.positions.others, self.key_by_form(arguments).at(span)?, rule, arguments, span)
            }
        }
    }

    #[inline(always)]
    fn position_in<K: Hash + Eq>(
        &self,
        table: &Table<K>,
        key: K,
        rule: &Rc<Closure>,
        arguments: &[Value],
        span: Span,
    ) -> Result<Value> {
        let (mut positions, key) = (table.borrow_mut(), (rule.serial(), key));
        if let Some(known) = positions.get(&key) {
            return Ok(Value::Game(known.clone()));
        }
        self.budget.reserve_to_grow::<((u64, K), Form)>(positions.len(), positions.capacity()).at(span)?;
        let position = self.new_position(rule, arguments, span);
        positions.insert(key, position.clone());
        Ok(Value::Game(position))
    }

    #[inline(never)]
    fn new_position(&self, rule: &Rc<Closure>, arguments: &[Value], span: Span) -> Form {
        self.budget.count_positions(1);
        let application = Application {
            interpreter: self.itself.clone(),
            rule: rule.clone(),
            arguments: arguments.to_vec(),
            call_site: span,
        };
        Form::new(Kind::Rule(Box::new(RuleCall::new(application))), None)
    }

    /// Lets go of the positions that no value refers to, after a run that filled memory with them.
    pub fn forget_unused_positions(&self) {
        // Both tables let go before either takes any back, since a position in one may hold a position in the other.
        let (packed, others) = (let_go(&self.positions.packed), let_go(&self.positions.others));
        self.positions.packed.replace(packed.collect());
        self.positions.others.replace(others.collect());
    }
}

/// Empties the table at once, and gives the entries that something else keeps alive.
fn let_go<K>(table: &Table<K>) -> impl Iterator<Item = ((u64, K), Form)> {
    let entries: Vec<((u64, K), Weak<_>)> = (table.take().into_iter())
        .filter_map(|(key, form)| if let Form::Written(node) = form { Some((key, Rc::downgrade(&node))) } else { None })
        .collect();
    entries.into_iter().filter_map(|(key, node)| Some((key, Form::Written(node.upgrade()?))))
}

impl Application {
    fn interpreter(&self) -> Result<Rc<Interpreter>> {
        self.interpreter.upgrade().ok_or_else(|| error!("the session that defined this rule has ended"))
    }
}

impl RuleBody for Application {
    fn expand(&self) -> Result<Expansion> {
        let interpreter = self.interpreter()?;
        let effects_before = interpreter.effects.get();
        let mut frame = Frame { locals: self.arguments.iter().cloned().collect(), group: None };
        let result = interpreter.run_body(&self.rule, &mut frame)?;
        let form = interpreter.to_form(&result).map_err(|error| {
            error
                .hint("a rule gives a game, such as `{moves for Left | moves for Right}`; for other results use `fn`")
                .at(self.rule.function().body.span)
        })?;
        Ok(Expansion { form, is_repeatable: interpreter.effects.get() == effects_before })
    }

    fn describe(&self) -> Result<String> {
        let interpreter = self.interpreter()?;
        let printer = interpreter.printer().without_latex();
        let argument = |value: &Value| interpreter.show(value, printer, Detail::AsWritten);
        let arguments: Vec<String> = self.arguments.iter().map(argument).collect::<Result<_>>()?;
        Ok(format!("{}({})", self.rule.name(), arguments.join(", ")))
    }

    fn call_site(&self) -> Span {
        self.call_site
    }

    fn arguments(&self) -> Vec<&dyn Any> {
        fn unwrapped(value: &Value) -> &dyn Any {
            if let Value::Object(object) = value { &***object } else { value }
        }
        self.arguments.iter().map(unwrapped).collect()
    }
}

/// The arguments of a rule's position.
pub fn arguments_of(form: &Form) -> Option<&[Value]> {
    let Kind::Rule(call) = form.kind()? else { return None };
    let body: &dyn Any = &*call.body;
    Some(&body.downcast_ref::<Application>()?.arguments)
}
