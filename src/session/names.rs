//! What a session can tell about its names, and about a script, without running anything.

use std::path::Path;

use cgt_base::files;

use super::{Diagnostic, DiagnosticKind, Session};
use crate::eval;
use crate::ide::Names;
use crate::value::Value;

impl Names for Session {
    fn bound(&self) -> Vec<String> {
        self.namespace.borrow().names().map(str::to_owned).collect()
    }

    fn describe(&self, name: &str) -> Option<String> {
        self.look(|interpreter| {
            interpreter.bound_value(&self.namespace.borrow(), name).map(|value| interpreter.brief(value))
        })
    }

    fn is_function(&self, name: &str) -> bool {
        self.look(|interpreter| {
            matches!(
                interpreter.bound_value(&self.namespace.borrow(), name),
                Some(Value::Function(_) | Value::Builtin(_))
            )
        })
    }
}

impl Session {
    /// Every syntax error, unknown name and wrong number of arguments in a script, and then its warnings. Nothing is run
    /// or bound. The files that it uses are found beside `file`.
    pub fn diagnose(&mut self, name: &str, text: &str, file: Option<&Path>) -> Vec<Diagnostic> {
        let found = self.compute(|interpreter| {
            let source = interpreter.sources().write().add(name, files::normalize(text.to_owned()));
            let [errors, warnings] = eval::review(interpreter, &mut self.namespace.borrow_mut(), source, file);
            let warning = |warning| Diagnostic { kind: DiagnosticKind::Warning, ..interpreter.diagnostic(warning) };
            let found =
                errors.iter().map(|error| interpreter.diagnostic(error)).chain(warnings.iter().map(warning)).collect();
            interpreter.sources().write().forget_from(source);
            Ok(found)
        });
        found.unwrap_or_else(|stop| vec![*stop])
    }
}
