//! Source text in, results and diagnostics out: the public face of the library.

mod play;
mod transcript;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use cgt_base::budget::{Budget, ProgressListener, Watch, with_stack};
use cgt_base::error::{Cause, Error};
use cgt_base::files;
use cgt_base::host::{Host, Sandbox};
use cgt_engine::form::Forms;
use cgt_engine::short::Engine;
pub use cgt_render::notation::Format;
use cgt_render::notation::Style;
pub(crate) use play::Match;
use transcript::Transcript;

use crate::eval::{Detail, Interpreter, Namespace, Settings, compile};
pub use crate::events::{Answer, Check, Diagnostic, DiagnosticKind, Event, Place};
use crate::library::TOPICS;

/// How a [`Session`] prints, and what it may spend. Start from `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The notation for values.
    pub format: Format,
    /// Write `<0|1>` rather than `{0|1}`.
    pub angle_brackets: bool,
    /// Give a very long game whole, or fail, rather than summarise it.
    pub whole_values: bool,
    /// The time that each run may take. By default there is no limit.
    pub timeout: Option<Duration>,
    /// The bytes that the whole process may hold. By default, three quarters of what is available.
    pub memory: Option<usize>,
    /// The threads that a search may use. By default, one for each core.
    pub threads: Option<usize>,
    /// What a script sees as `args`.
    pub args: Vec<String>,
    /// Keep scripts away from files: `use`, `load`, `load_hackenbush` and `save` are then errors.
    pub sandbox: bool,
}

impl Options {
    pub(crate) fn budget(&self, host: &Arc<dyn Host>) -> Budget {
        let host = if self.sandbox { Arc::new(Sandbox(host.clone())) } else { host.clone() };
        Budget::new(host, self.timeout, self.memory)
    }
}

/// Runs scripts one after another, keeping their bindings and everything computed so far.
pub struct Session {
    interpreter: Rc<Interpreter>,
    /// Reads the files that the caller names, even if scripts run in a sandbox.
    host: Arc<dyn Host>,
    namespace: Namespace,
    collected: Rc<RefCell<Vec<Event>>>,
    progress: Option<ProgressListener>,
    transcript: Transcript,
}

impl Session {
    /// A session with nothing bound. Its host is the operating system, or [`Bare`](crate::Bare) without the `system`
    /// feature.
    pub fn new(options: Options) -> Session {
        #[cfg(not(feature = "system"))]
        use cgt_base::host::Bare as Default;
        #[cfg(feature = "system")]
        use cgt_base::host::System as Default;
        Session::with_host(options, Arc::new(Default))
    }

    /// A session that reaches the clock, threads and files through this host alone.
    pub fn with_host(options: Options, host: Arc<dyn Host>) -> Session {
        let budget = options.budget(&host);
        Session::with_budget(options, host, budget)
    }

    pub(crate) fn with_budget(options: Options, host: Arc<dyn Host>, budget: Budget) -> Session {
        let settings = Settings {
            style: Style { format: options.format, angle_brackets: options.angle_brackets },
            detail: if options.whole_values { Detail::Whole } else { Detail::Display },
            args: options.args,
            library: TOPICS,
        };
        let collected = Rc::new(RefCell::new(Vec::new()));
        let mut session = Session {
            interpreter: Interpreter::new(Forms::new(Engine::new(budget, options.threads)), settings),
            host,
            namespace: Namespace::default(),
            collected: collected.clone(),
            progress: None,
            transcript: Transcript::default(),
        };
        session.on_event(move |event| {
            collected.borrow_mut().push(event);
            ControlFlow::Continue(())
        });
        session
    }

    /// Hands each event over as it happens, instead of collecting them. `Break` ends the run as an interrupt would.
    pub fn on_event(&mut self, mut listener: impl FnMut(Event) -> ControlFlow<()> + 'static) {
        *self.interpreter.sink.borrow_mut() = Box::new(move |event| {
            listener(event).continue_value().ok_or_else(|| Error::new(Cause::Interrupted, "the output was closed"))
        });
    }

    pub(crate) fn on_progress(&mut self, listener: ProgressListener) {
        self.progress = Some(listener);
    }

    /// Runs a script, which diagnostics call `name`. A run that fails binds nothing.
    pub fn run(&mut self, name: &str, text: &str) -> Result<Vec<Event>, Box<Diagnostic>> {
        self.run_source(name, None, |_| Ok(files::normalize(text.to_owned())))
    }

    /// Runs a file. The files that it uses are found beside it.
    pub fn run_file(&mut self, path: &Path) -> Result<Vec<Event>, Box<Diagnostic>> {
        let host = self.host.clone();
        self.run_source(&path.to_string_lossy(), Some(path), |budget| files::read_text(&host, path, budget))
    }

    fn run_source(
        &mut self,
        name: &str,
        file: Option<&Path>,
        read: impl FnOnce(&Budget) -> Result<String, Error>,
    ) -> Result<Vec<Event>, Box<Diagnostic>> {
        let mut namespace = std::mem::take(&mut self.namespace);
        let result = self.compute(|interpreter| {
            interpreter.all_or_nothing(&mut namespace, |namespace| {
                let source = interpreter.sources.borrow_mut().add(name, read(&interpreter.budget)?);
                let program = compile(interpreter, namespace, source, file)?;
                interpreter.run(&program)?;
                Ok((interpreter.sources.borrow().get(source), program.outline))
            })
        });
        self.namespace = namespace;
        let events = self.collected.take();
        let (source, outline) = result?;
        self.transcript.add(source, outline);
        Ok(events)
    }

    /// Does one piece of work within the budget, and leaves the session ready for the next.
    fn compute<T>(&self, work: impl FnOnce(&Interpreter) -> Result<T, Error>) -> Result<T, Box<Diagnostic>> {
        let interpreter = &*self.interpreter;
        let watch = Watch::start(&interpreter.budget, self.progress.clone());
        let result = interpreter.budget.check_host().and_then(|()| with_stack(|| work(interpreter)));
        drop(watch);
        interpreter.budget.resume();
        result.map_err(|error| {
            if error.cause == Cause::Limit {
                interpreter.drop_caches();
                interpreter.forget_unused_positions();
            }
            Box::new(interpreter.diagnostic(&error))
        })
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let bound = self.interpreter.bindings(&self.namespace).into_iter().map(|(name, _)| name);
        bound.chain(self.interpreter.builtins().map(|builtin| builtin.name.to_owned())).collect()
    }

    pub(crate) fn variables(&self) -> Vec<(String, String)> {
        let bindings = self.interpreter.bindings(&self.namespace).into_iter();
        bindings.filter(|(name, _)| name != "_").map(|(name, value)| (name, self.interpreter.brief(&value))).collect()
    }

    /// The runs that succeeded, as one script.
    pub(crate) fn script(&self) -> String {
        self.transcript.script(&self.namespace)
    }

    /// The files that the script would find changed since a run used them.
    pub(crate) fn outdated_files(&self) -> Result<BTreeSet<PathBuf>, Box<Diagnostic>> {
        self.compute(|interpreter| {
            let mut outdated = BTreeSet::new();
            for (file, source) in self.transcript.used_files() {
                if self.namespace.is_outdated(file, source, interpreter)? {
                    outdated.insert(file.clone());
                }
            }
            Ok(outdated)
        })
    }

    pub(crate) fn check_file_access(&self) -> Result<(), Error> {
        self.interpreter.check_file_access()
    }
}
