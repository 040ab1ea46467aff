//! Functions and calls.

use std::sync::Arc;

use cgt_base::budget::with_stack;
use cgt_base::error::{Cause, Error, Result, error};
use cgt_base::source::Span;
use cgt_base::text::{count, shorten};
use smallvec::SmallVec;

use super::code::{Code, Frame, with_slots};
use super::loops::Pattern;
use super::{Interpreter, small_int};
use crate::value::Value;

pub struct Function {
    pub name: Option<String>,
    pub is_rule: bool,
    pub arity: usize,
    /// The arguments fill the first of these, and the other locals come after them.
    pub slots: usize,
    /// The parameters that are lists to take apart, with their positions.
    pub patterns: Vec<(usize, Pattern)>,
    pub parameters_span: Option<Span>,
    pub body: Code,
    pub body_span: Span,
}

/// Functions that may call each other, and how to get the values that they capture.
pub struct Definitions {
    pub functions: Arc<[Function]>,
    pub captures: Vec<Code>,
}

/// One of some functions that were defined together, with the values that they captured.
#[derive(Clone)]
pub struct Closure {
    functions: Arc<[Function]>,
    index: usize,
    pub(super) captured: SmallVec<[Value; 2]>,
    /// The number of the first function among all that its thread has made.
    first_serial: u64,
}

/// A closure, or one of its siblings, about to be called.
#[derive(Clone, Copy)]
pub struct Callee<'a> {
    closure: &'a Closure,
    pub function: &'a Function,
    pub serial: u64,
}

impl Closure {
    #[inline(always)]
    pub fn callee(&self) -> Callee<'_> {
        self.sibling(self.index)
    }

    #[inline(always)]
    pub(super) fn sibling(&self, index: usize) -> Callee<'_> {
        Callee { closure: self, function: &self.functions[index], serial: self.first_serial + index as u64 }
    }
}

impl Drop for Closure {
    fn drop(&mut self) {
        if !self.captured.is_empty() {
            with_stack(|| self.captured.clear());
        }
    }
}

impl Callee<'_> {
    pub(super) fn to_closure(self) -> Closure {
        let mut closure = self.closure.clone();
        closure.index = (self.serial - closure.first_serial) as usize;
        closure
    }

    pub(super) fn to_value(self) -> Value {
        Value::Function(Arc::new(self.to_closure()))
    }
}

/// Where a call stands, and what it is given.
pub struct CallSite {
    pub arguments: Vec<Code>,
    pub argument_spans: Vec<Span>,
    pub callee_span: Span,
    pub span: Span,
    /// Whether its result is the result of the function that it stands in, or an option or a term of that.
    pub is_tail: bool,
}

impl Definitions {
    /// The first of the functions.
    pub fn close(&self, frame: &mut Frame) -> Result<Closure> {
        let mut captured = SmallVec::with_capacity(self.captures.len());
        for code in &self.captures {
            captured.push(code.value(frame)?);
        }
        Ok(frame.interpreter.closure(self.functions.clone(), captured))
    }
}

impl CallSite {
    #[inline(always)]
    pub fn call(&self, function: &Value, frame: &mut Frame) -> Result<Value> {
        match function {
            Value::Function(closure) => self.call_closure(closure.callee(), frame),
            _ => self.call_other(function, frame),
        }
    }

    #[inline(always)]
    pub fn call_closure(&self, callee: Callee, frame: &mut Frame) -> Result<Value> {
        let (interpreter, is_valuing) = (frame.interpreter, frame.is_valuing && self.is_tail);
        let (function, given) = (callee.function, self.arguments.len());
        if is_valuing
            && function.is_rule
            && given == function.arity
            && let Some(packed) = small_int::pack(self.arguments.iter().map(|argument| argument.small_int(frame)))
            && let Some(value) = interpreter.recent_value(callee, packed)
        {
            return Ok(value.into());
        }
        with_slots(
            function.slots.max(given),
            #[inline(always)]
            |locals| {
                for (slot, argument) in locals.iter_mut().zip(&self.arguments) {
                    let value = argument
                        .small_int(frame)
                        .map_or_else(|| argument.value(frame), |whole| Ok(Value::Int(whole)))?;
                    std::mem::forget(std::mem::replace(slot, value));
                }
                interpreter.enter(callee, locals, given, self.span, is_valuing)
            },
        )
    }

    #[inline(never)]
    pub fn call_other(&self, function: &Value, frame: &mut Frame) -> Result<Value> {
        let arguments =
            self.arguments.iter().map(|argument| argument.value(frame)).collect::<Result<SmallVec<[Value; 4]>>>()?;
        let Value::Builtin(builtin) = function else {
            return Err(frame.interpreter.not_a_function(function, self.callee_span));
        };
        let arguments: SmallVec<[&Value; 4]> = arguments.iter().collect();
        frame.interpreter.call_builtin(
            builtin,
            &arguments,
            &self.argument_spans,
            self.span,
            frame.is_valuing && self.is_tail,
        )
    }
}

impl Interpreter<'_> {
    pub(super) fn closure(&self, functions: Arc<[Function]>, captured: SmallVec<[Value; 2]>) -> Closure {
        let first_serial =
            self.thread.functions_made.replace(self.thread.functions_made.get() + functions.len() as u64);
        Closure { functions, index: 0, captured, first_serial }
    }

    /// Calls a function that a builtin was given.
    #[inline]
    pub fn apply<const N: usize>(
        &self,
        function: &Value,
        arguments: [Value; N],
        span: Span,
        is_valuing: bool,
    ) -> Result<Value> {
        match function {
            Value::Function(closure) => with_slots(
                closure.callee().function.slots.max(N),
                #[inline(always)]
                |locals| {
                    locals
                        .iter_mut()
                        .zip(arguments)
                        .for_each(|(slot, value)| std::mem::forget(std::mem::replace(slot, value)));
                    self.enter(closure.callee(), locals, N, span, is_valuing)
                },
            ),
            Value::Builtin(builtin) => {
                with_stack(|| self.call_builtin(builtin, &arguments.each_ref(), &[], span, is_valuing))
            }
            _ => Err(self.expected("a function", function).hint("write one like `x => x + 1`").at(span)),
        }
    }

    /// The first `given` locals are the arguments.
    #[inline(always)]
    fn enter(&self, callee: Callee, locals: &mut [Value], given: usize, span: Span, is_valuing: bool) -> Result<Value> {
        if given != callee.function.arity {
            return Err(self.wrong_arity(callee.function, given, span));
        }
        if callee.function.is_rule {
            return self.call_rule(callee, locals, span, is_valuing);
        }
        let mut result = self.forms.calls.descend(
            #[inline(always)]
            || self.run_body(callee, locals, is_valuing),
        );
        if result.is_err() {
            self.trace(&mut result, callee.function, &locals[..given], span);
        }
        result
    }

    #[inline(always)]
    pub(super) fn run_body(&self, callee: Callee, locals: &mut [Value], is_valuing: bool) -> Result<Value> {
        self.budget.poll()?;
        let frame = &mut Frame { interpreter: self, locals, closure: Some(callee.closure), is_valuing };
        if !callee.function.patterns.is_empty() {
            take_apart(&callee.function.patterns, frame)?;
        }
        callee.function.body.value(frame)
    }

    /// It works on the result where it lies, so that a call that succeeds need not move its value.
    #[cold]
    fn trace(&self, result: &mut Result<Value>, function: &Function, arguments: &[Value], span: Span) {
        let describe = || {
            let arguments: Vec<String> = arguments.iter().map(|argument| shorten(&self.brief(argument), 30)).collect();
            match &function.name {
                Some(name) => format!("{name}({})", arguments.join(", ")),
                None => format!("the function, given {}", arguments.join(", ")),
            }
        };
        *result = std::mem::replace(result, Ok(Value::Nothing)).map_err(|error| match error.cause {
            Cause::Preempted | Cause::Abandoned => error,
            _ if error.labels.is_empty() => error.at(span),
            _ => error.called_from(span, describe),
        });
    }

    #[cold]
    pub(super) fn wrong_arity(&self, function: &Function, given: usize, span: Span) -> Error {
        let name = function.name.as_ref().map_or("the function".to_owned(), |name| format!("`{name}`"));
        error!("{name} takes {}, but was given {given}", count(function.arity, "argument"); "it is `{}`", self.signature(function)).at(span)
    }

    pub fn signature(&self, function: &Function) -> String {
        let parameters = function.parameters_span.map(|span| self.quote(span)).unwrap_or_default();
        match &function.name {
            Some(name) => format!("{} {name}({parameters})", if function.is_rule { "rule" } else { "fn" }),
            None => format!("({parameters}) => {}", self.quote(function.body_span)),
        }
    }

    #[cold]
    fn not_a_function(&self, value: &Value, span: Span) -> Error {
        let text = self.quote(span);
        let hint = match value {
            Value::List(_) | Value::ShortText(_) | Value::LongText(_) => format!("an item is `{text}[0]`"),
            _ if self.builtins().any(|builtin| builtin.name == text && !builtin.is_constant()) => {
                format!("a binding of `{text}` hides the built-in function; give it another name")
            }
            _ if text == "star" => "a nimber is written `*3` or `*(n + 1)`".to_owned(),
            _ => format!("a product needs its sign: `{text} * (…)`"),
        };
        error!("`{text}` is {}, so it cannot be called", value.a_kind()).hint(hint).at(span)
    }
}

#[inline(never)]
fn take_apart(patterns: &[(usize, Pattern)], frame: &mut Frame) -> Result<()> {
    patterns.iter().try_for_each(|(index, pattern)| pattern.bind(&frame.locals[*index].clone(), frame))
}
