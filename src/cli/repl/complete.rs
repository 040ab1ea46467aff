//! What Tab offers.

use rustyline::completion::{Completer, FilenameCompleter, Pair};

use super::commands::{self, COMMANDS};
use super::help;
use super::input::Assistant;
use crate::ide::{self, Completion, Completions};

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, entry: &str, cursor: usize, _: &rustyline::Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (typed, session) = (&entry[..cursor], &*self.session.borrow());
        let command = commands::split(typed).map(|(name, _)| name);
        let Completions { start, items } = match command.and_then(commands::find).map(|command| command.argument) {
            _ if let Some(name) = command.filter(|name| typed.trim_start() == *name) => {
                let names = COMMANDS.iter().map(|command| command.name).filter(|other| other.starts_with(name));
                let names: std::collections::BTreeSet<&str> = names.collect();
                Completions { start: cursor - name.len(), items: names.into_iter().map(Completion::from).collect() }
            }
            Some("FILE") if session.check_file_access().is_err() => return Ok((cursor, Vec::new())),
            Some("FILE") => return FilenameCompleter::new().complete_path(entry, cursor),
            Some("[NAME]") => ide::complete_among(typed, session, help::subjects()),
            _ => match ide::complete(typed, session) {
                // Pasted text may be indented with tabs, which must not open a list of every name.
                Completions { start, .. } if start == cursor => Completions { start, items: vec!["  ".into()] },
                completions => completions,
            },
        };
        Ok((
            start,
            items.into_iter().map(|Completion { text, label }| Pair { display: label, replacement: text }).collect(),
        ))
    }
}
