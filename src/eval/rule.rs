//! Calls of a `rule`, which make positions instead of running.

use std::any::Any;
use std::rc::{Rc, Weak};

use super::call::Closure;
use super::expression::Frame;
use super::key::Key;
use super::{Detail, Interpreter, Value};
use crate::error::{At, Result, error};
use crate::form::{Form, Kind, RuleBody, RuleCall};
use crate::source::Span;

pub type PositionKey = (u64, Key);

struct Application {
    interpreter: Weak<Interpreter>,
    rule: Rc<Closure>,
    arguments: Vec<Value>,
    call_site: Span,
}

impl Interpreter {
    #[inline(never)]
    pub(super) fn rule_position(&self, rule: &Rc<Closure>, arguments: &[Value], span: Span) -> Result<Value> {
        let key = (rule.serial(), self.key_by_form(arguments).at(span)?);
        let mut positions = self.positions.borrow_mut();
        if let Some(known) = positions.get(&key) {
            return Ok(Value::Game(known.clone()));
        }
        self.budget.reserve_to_grow::<(PositionKey, Form)>(positions.len(), positions.capacity()).at(span)?;
        self.budget.count_positions(1);
        let application = Application {
            interpreter: self.itself.clone(),
            rule: rule.clone(),
            arguments: arguments.to_vec(),
            call_site: span,
        };
        let position = Form::new(Kind::Rule(Box::new(RuleCall::new(application))), None);
        positions.insert(key, position.clone());
        Ok(Value::Game(position))
    }

    /// Lets go of the positions that no value refers to, after a run that filled memory with them.
    pub fn forget_unused_positions(&self) {
        let positions: Vec<(PositionKey, Weak<_>)> = (self.positions.take().into_iter())
            .filter_map(
                |(key, form)| if let Form::Written(node) = form { Some((key, Rc::downgrade(&node))) } else { None },
            )
            .collect();
        let still_used = positions.into_iter().filter_map(|(key, node)| Some((key, Form::Written(node.upgrade()?))));
        self.positions.replace(still_used.collect());
    }
}

impl Application {
    fn interpreter(&self) -> Result<Rc<Interpreter>> {
        self.interpreter.upgrade().ok_or_else(|| error!("the session that defined this rule has ended"))
    }
}

impl RuleBody for Application {
    fn expand(&self) -> Result<Form> {
        let interpreter = self.interpreter()?;
        let mut frame = Frame { locals: self.arguments.iter().cloned().collect(), group: None };
        let result = interpreter.run_body(&self.rule, &mut frame)?;
        interpreter.to_form(&result).map_err(|error| {
            error
                .hint("a rule gives a game, such as `{moves for Left | moves for Right}`; for other results use `fn`")
                .at(self.rule.function().body.span)
        })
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
