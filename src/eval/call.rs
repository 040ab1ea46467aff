//! Functions and calls.

use std::rc::Rc;

use cgt_base::budget::with_stack;
use cgt_base::error::{Error, Result, error};
use cgt_base::source::Span;
use cgt_base::text::{count, shorten};
use smallvec::SmallVec;

use super::code::{Code, Definitions, Function, Op};
use super::expression::Frame;
use super::{Interpreter, Value};

/// Functions that were defined together, with the values that they captured.
pub struct Group {
    functions: Rc<[Function]>,
    pub captured: Vec<Value>,
    /// The number of the first function among all that the session has made.
    first_serial: u64,
}

pub struct Closure {
    group: Rc<Group>,
    index: usize,
}

impl Group {
    pub fn member(group: &Rc<Group>, index: usize) -> Value {
        Value::Function(Rc::new(Closure { group: group.clone(), index }))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        with_stack(|| self.captured.clear());
    }
}

impl Closure {
    pub(super) fn function(&self) -> &Function {
        &self.group.functions[self.index]
    }

    pub fn serial(&self) -> u64 {
        self.group.first_serial + self.index as u64
    }

    pub fn name(&self) -> &str {
        self.function().name.as_deref().unwrap_or("the function")
    }
}

impl Interpreter {
    pub(super) fn closures(
        &self,
        functions: Rc<[Function]>,
        captured: Vec<Value>,
    ) -> impl Iterator<Item = Value> + use<> {
        // Each function is a new one, and so are the positions that it names.
        self.note_effect();
        let first_serial = self.functions_made.replace(self.functions_made.get() + functions.len() as u64);
        let group = Rc::new(Group { functions, captured, first_serial });
        (0..group.functions.len()).map(move |index| Group::member(&group, index))
    }

    pub(super) fn define(
        &self,
        definitions: &Definitions,
        frame: &mut Frame,
    ) -> Result<impl Iterator<Item = Value> + use<>> {
        Ok(self.closures(definitions.functions.clone(), self.evaluate_all(&definitions.captures, frame)?))
    }

    #[inline(never)]
    pub(super) fn call(&self, callee: &Code, arguments: &[Code], span: Span, frame: &mut Frame) -> Result<Value> {
        if let Op::Global(slot) = callee.op
            && let Some(closure) = self.global_closure(slot)
        {
            let mut inner = Frame::default();
            self.pass(arguments, frame, &mut inner)?;
            return self.call_closure(&closure, &mut inner, span);
        }
        self.call_any(callee, arguments, span, frame)
    }

    #[inline(never)]
    fn call_any(&self, callee: &Code, arguments: &[Code], span: Span, frame: &mut Frame) -> Result<Value> {
        let function = self.evaluate(callee, frame)?;
        let mut inner = Frame::default();
        self.pass(arguments, frame, &mut inner)?;
        match &function {
            Value::Function(closure) => self.call_closure(closure, &mut inner, span),
            Value::Builtin(builtin) => self.call_builtin(builtin, &inner.locals, arguments, span),
            _ => Err(self.not_a_function(&function, callee.span)),
        }
    }

    #[inline(always)]
    fn pass(&self, arguments: &[Code], caller: &mut Frame, inner: &mut Frame) -> Result<()> {
        for argument in arguments {
            match caller.word(argument) {
                Some(whole) => inner.push_word(whole),
                None => inner.locals.push(self.evaluate(argument, caller)?),
            }
        }
        Ok(())
    }

    /// Calls a function that a builtin was given.
    pub fn apply(&self, function: &Value, arguments: impl IntoIterator<Item = Value>, span: Span) -> Result<Value> {
        let locals: SmallVec<_> = arguments.into_iter().collect();
        match function {
            Value::Function(closure) => self.call_closure(closure, &mut Frame { locals, group: None }, span),
            Value::Builtin(builtin) => with_stack(|| self.call_builtin(builtin, &locals, &[], span)),
            _ => Err(self.expected("a function", function).hint("write one like `x => x + 1`").at(span)),
        }
    }

    #[inline(always)]
    fn call_closure<'a>(&self, closure: &'a Rc<Closure>, frame: &mut Frame<'a>, span: Span) -> Result<Value> {
        let function = closure.function();
        if frame.locals.len() != function.arity {
            return Err(self.wrong_arity(closure, frame.locals.len(), span));
        }
        if function.is_rule {
            return self.rule_position(closure, &frame.locals, span);
        }
        match self.calls.descend(|| self.run_body(closure, frame)) {
            Err(error) => Err(self.trace(error, closure, &frame.locals[..function.arity], span)),
            result => result,
        }
    }

    #[inline(always)]
    pub(super) fn run_body<'a>(&self, closure: &'a Closure, frame: &mut Frame<'a>) -> Result<Value> {
        self.budget.poll()?;
        frame.group = Some(&closure.group);
        let function = closure.function();
        for (index, pattern) in &function.patterns {
            self.bind(pattern, frame.locals[*index].clone(), frame)?;
        }
        self.evaluate(self.branch(&function.body, frame)?, frame)
    }

    #[cold]
    fn trace(&self, error: Error, closure: &Closure, arguments: &[Value], span: Span) -> Error {
        let describe = || {
            let arguments: Vec<String> = arguments.iter().map(|argument| shorten(&self.brief(argument), 30)).collect();
            match &closure.function().name {
                Some(name) => format!("{name}({})", arguments.join(", ")),
                None => format!("the function, given {}", arguments.join(", ")),
            }
        };
        if error.labels.is_empty() { error.at(span) } else { error.called_from(span, describe) }
    }

    #[cold]
    fn wrong_arity(&self, closure: &Closure, given: usize, span: Span) -> Error {
        let function = closure.function();
        let name = function.name.as_ref().map_or("the function".to_owned(), |name| format!("`{name}`"));
        error!("{name} takes {}, but was given {given}", count(function.arity, "argument"); "it is `{}`", self.signature(closure)).at(span)
    }

    pub fn signature(&self, closure: &Closure) -> String {
        let function = closure.function();
        let parameters = function.parameters_span.map(|span| self.quote(span)).unwrap_or_default();
        match &function.name {
            Some(name) => format!("{} {name}({parameters})", if function.is_rule { "rule" } else { "fn" }),
            None => format!("({parameters}) => {}", self.quote(function.body.span)),
        }
    }

    #[cold]
    fn not_a_function(&self, value: &Value, span: Span) -> Error {
        let text = self.quote(span);
        let hint = match value {
            Value::List(_) | Value::Text(_) => format!("an item is `{text}[0]`"),
            _ if self.builtins().any(|builtin| builtin.name == text && !builtin.is_constant()) => {
                format!("a binding of `{text}` hides the built-in function; give it another name")
            }
            _ if text == "star" => "a nimber is written `*3` or `*(n + 1)`".to_owned(),
            _ => format!("a product needs its sign: `{text} * (…)`"),
        };
        error!("`{text}` is {}, so it cannot be called", value.a_kind()).hint(hint).at(span)
    }
}
