//! `use`: reading another file for its definitions.

use std::path::{Path, PathBuf};

use super::{Compiler, compile_source};
use crate::error::{At, Result, error};
use crate::eval::Namespace;
use crate::eval::code::Action;
use crate::files;
use crate::syntax::ast::{Statement, StatementKind, Word};

impl Compiler<'_> {
    /// A used file sees none of this one's names, and runs only the first time.
    pub(super) fn use_file(&mut self, written: &Word) -> Result<Action> {
        let folder = self.files.last().map_or(Path::new(""), |file| files::folder_of(file));
        let path = files::as_stored(&folder.join(&written.text));
        let file = path.canonicalize().unwrap_or_else(|_| path.clone());
        if let Some(first) = self.files.iter().position(|open| *open == file) {
            let name = |file: &PathBuf| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let chain: Vec<String> = self.files[first..].iter().chain([&file]).map(name).collect();
            return Err(error!("these files use each other in a cycle: {}", chain.join(" → ");
                "move what they share into a file of its own")
            .at(written.span));
        }
        let mut actions = Vec::new();
        if !self.namespace.used.contains_key(&file) {
            let text = files::read_text(&path, &self.interpreter.budget).at(written.span)?;
            let shown = std::env::current_dir().ok().and_then(|here| Some(path.strip_prefix(here).ok()?.to_owned()));
            let source = self.interpreter.sources.borrow_mut().add(&shown.unwrap_or(path).to_string_lossy(), text);
            let mut own = Namespace { used: std::mem::take(&mut self.namespace.used), ..Namespace::default() };
            let files = [self.files, std::slice::from_ref(&file)].concat();
            let is_definition = |statement: &Statement| {
                matches!(statement.kind, StatementKind::Let(..) | StatementKind::Define(_) | StatementKind::Use(_))
            };
            actions = crate::budget::with_stack(|| {
                compile_source(self.interpreter, &mut own, source, &files, is_definition)
            })?
            .actions;
            self.namespace.used = own.used;
            self.namespace.used.insert(file.clone(), own.bindings);
        }
        self.namespace.bindings.extend(self.namespace.used[&file].clone());
        self.uses.push((written.span, file));
        Ok(Action::Muted(actions))
    }
}
