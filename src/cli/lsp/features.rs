//! What the server says about one document.

use cgt_base::text::shorten;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CompletionItem, CompletionItemKind, CompletionList,
    CompletionTextEdit, DiagnosticSeverity, DocumentSymbol, DocumentSymbolParams, Documentation, Hover, HoverContents,
    MarkupContent, MarkupKind, ParameterInformation, ParameterLabel, Range, SignatureHelp, SignatureInformation,
    SymbolKind, TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};

use super::workspace::{Document, Workspace};
use crate::ide::{self, Analysis, Article, Definition, Names, SYMBOLS};
use crate::library;
use crate::session::{Diagnostic, DiagnosticKind, Place};

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

fn as_code(text: &str) -> String {
    text.lines().map(|line| format!("    {line}\n")).collect()
}

/// Its comment is set as code too, so that it stays text.
fn describe(definition: &Definition) -> String {
    let comment: String = definition.comment().lines().map(|line| format!("# {line}\n")).collect();
    as_code(
        &(comment
            + &if definition.is_function {
                definition.head.clone()
            } else {
                shorten(definition.statement.text(), 200)
            }),
    )
}

fn help_on(word: &str) -> Option<String> {
    let article = |Article { heading, text, examples }: Article| {
        let examples: String = examples
            .iter()
            .filter(|(_, result)| !result.contains('\n'))
            .map(|(source, result)| format!("{source}  # {result}\n"))
            .collect();
        format!("{}\n{text}\n\n{}", as_code(heading), as_code(&examples))
    };
    Some(ide::articles(word).into_iter().map(article).collect::<Vec<_>>().join("\n---\n\n"))
        .filter(|help| !help.is_empty())
}

/// The text of the statement so far. A line that is not indented and starts with a keyword starts a new one.
fn statement_before(text: &str, byte: usize) -> &str {
    let starts = ["\nlet ", "\nfn ", "\nrule ", "\ncheck ", "\nassert "]
        .into_iter()
        .filter_map(|start| text[..byte].rfind(start));
    &text[starts.max().unwrap_or(0)..byte]
}

impl Document {
    pub fn holds(&self, place: &Place) -> bool {
        place.source_name() == self.name
    }

    /// The name that a position is in, or just after, and where it is defined.
    pub fn name_at<'a>(
        &self,
        analysis: &'a Analysis,
        position: lsp_types::Position,
    ) -> Option<&'a (Place, Option<Place>)> {
        let byte = self.text.normalised_byte(position);
        analysis
            .occurrences
            .iter()
            .find(|(place, _)| (place.bytes.start..=place.bytes.end).contains(&byte) && self.holds(place))
    }

    /// A problem in a used file is shown at its `use`.
    fn range_of(&self, diagnostic: &Diagnostic) -> Range {
        let place = diagnostic.places.iter().chain(&diagnostic.calls).find(|place| self.holds(place));
        place.map(|place| self.text.range(place.bytes())).unwrap_or_default()
    }
}

impl Workspace {
    pub fn diagnostics(&self, document: &Document) -> Vec<lsp_types::Diagnostic> {
        self.analysis(document).diagnostics.iter().map(|diagnostic| converted(document, diagnostic)).collect()
    }

    pub fn quick_fixes(
        &self,
        CodeActionParams { text_document, range, .. }: &CodeActionParams,
    ) -> Option<Vec<CodeAction>> {
        let (document, analysis) = self.find(&text_document.uri)?;
        let mut actions = Vec::new();
        for diagnostic in
            analysis.diagnostics.iter().filter(|found| found.places.first().is_some_and(|place| document.holds(place)))
        {
            let place = document.range_of(diagnostic);
            actions.extend(
                diagnostic.spellings.iter().filter(|_| place.start <= range.end && range.start <= place.end).map(
                    |spelling| CodeAction {
                        title: format!("Write `{spelling}`"),
                        kind: Some(CodeActionKind::QUICKFIX),
                        diagnostics: Some(vec![converted(document, diagnostic)]),
                        edit: Some(WorkspaceEdit::new(
                            [(document.uri.clone(), vec![TextEdit::new(place, spelling.clone())])].into(),
                        )),
                        ..CodeAction::default()
                    },
                ),
            );
        }
        Some(actions)
    }

    pub fn hover(&self, at: &TextDocumentPositionParams) -> Option<Hover> {
        let (document, analysis) = self.find(&at.text_document.uri)?;
        let (help, range) = match document.name_at(&analysis, at.position) {
            Some((place, Some(defined))) => {
                let is_it = |definition: &&Definition| {
                    definition.name.bytes == defined.bytes && definition.name.source_name() == defined.source_name()
                };
                let own = analysis
                    .definitions
                    .iter()
                    .find(is_it)
                    .map_or_else(|| as_code(&format!("{}  # a local name", place.text())), describe);
                let module = defined
                    .source_name()
                    .starts_with(crate::modules::PREFIX)
                    .then(|| help_on(defined.source_name()))
                    .flatten();
                (module.unwrap_or(own), Some(document.text.range(place.bytes())))
            }
            Some((place, None)) => (help_on(place.text())?, Some(document.text.range(place.bytes()))),
            None => {
                let (before, after) = document.text.text.split_at(document.text.byte(at.position));
                let is_letter = |c: char| c.is_alphanumeric() || c == '_';
                let word = [
                    &before[before.trim_end_matches(is_letter).len()..],
                    &after[..after.len() - after.trim_start_matches(is_letter).len()],
                ]
                .concat();
                let is_in_comment = before.rsplit('\n').next()?.contains('#');
                (
                    help_on(if word.is_empty() { &after[..after.ceil_char_boundary(1)] } else { &word })
                        .filter(|_| !is_in_comment)?,
                    None,
                )
            }
        };
        Some(Hover { contents: HoverContents::Markup(markdown(help)), range })
    }

    pub fn completion(&self, at: &TextDocumentPositionParams) -> Option<CompletionList> {
        let (document, analysis) = self.find(&at.text_document.uri)?;
        let byte = document.text.byte(at.position);
        let typed = statement_before(&document.text.text, byte);
        let ide::Completions { start, items } = ide::complete(typed, &*analysis);
        let (word, range) = (
            &typed[start..],
            Range::new(document.text.position(byte - typed.len() + start), document.text.position(byte)),
        );
        let item = |label: &str, text: &str, kind: CompletionItemKind| CompletionItem {
            label: label.to_owned(),
            kind: Some(kind),
            text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, text.to_owned()))),
            ..CompletionItem::default()
        };
        if word.starts_with('\\') {
            let symbol = |(name, symbol): &(&str, &str)| CompletionItem {
                detail: Some((*symbol).to_owned()),
                ..item(name, symbol, CompletionItemKind::OPERATOR)
            };
            return Some(CompletionList {
                is_incomplete: false,
                items: SYMBOLS.iter().filter(|(name, _)| name.starts_with(word)).map(symbol).collect(),
            });
        }
        // A statement that is half typed has no analysis, so its own names come from its text.
        let own = ide::tokens(&typed[..start])
            .into_iter()
            .filter(|token| token.role == ide::Role::Name)
            .map(|token| &typed[token.range]);
        let names: indexmap::IndexSet<&str> =
            items.iter().map(|item| item.text.as_str()).chain(own.filter(|name| name.starts_with(word))).collect();
        let described = |name: &str| match (analysis.definition_of(name), library::find(name)) {
            (Some(own), _) => {
                let kind = if own.is_function { CompletionItemKind::FUNCTION } else { CompletionItemKind::VARIABLE };
                CompletionItem { detail: Some(own.head.clone()), ..item(name, name, kind) }
            }
            (None, Some(builtin)) => CompletionItem {
                detail: Some(builtin.signature.to_owned()),
                documentation: Some(Documentation::MarkupContent(markdown(builtin.summary.to_owned()))),
                ..item(
                    name,
                    name,
                    if builtin.is_constant() { CompletionItemKind::CONSTANT } else { CompletionItemKind::FUNCTION },
                )
            },
            _ if crate::syntax::KEYWORDS.contains(&name) => item(name, name, CompletionItemKind::KEYWORD),
            _ => item(name, name, CompletionItemKind::VARIABLE),
        };
        const MOST_ITEMS: usize = 1000;
        Some(CompletionList {
            is_incomplete: names.len() > MOST_ITEMS,
            items: names.into_iter().take(MOST_ITEMS).map(described).collect(),
        })
    }

    pub fn signature(&self, at: &TextDocumentPositionParams) -> Option<SignatureHelp> {
        let (document, analysis) = self.find(&at.text_document.uri)?;
        let ide::Signature { text, argument } =
            ide::signature_at(statement_before(&document.text.text, document.text.byte(at.position)), &*analysis)?;
        let (name, list) = text.split_once('(')?;
        // A list pattern is one parameter, commas and all.
        let (mut depth, mut start, mut parameters) = (0, name.len() + 1, Vec::new());
        for (at, c) in list.char_indices().map(|(at, c)| (name.len() + 1 + at, c)) {
            depth += i32::from(c == '[') - i32::from(c == ']');
            if depth == 0 && matches!(c, ',' | ')') {
                let width = |end: usize| text[..end].chars().map(|c| self.unit.width(c)).sum();
                let label = ParameterLabel::LabelOffsets([width(at - text[start..at].trim_start().len()), width(at)]);
                parameters.extend((start < at).then_some(ParameterInformation { label, documentation: None }));
                start = at + 1;
                if c == ')' {
                    break;
                }
            }
        }
        let builtin = library::find(name).filter(|_| analysis.describe(name).is_none());
        let active_parameter =
            Some(if text.contains('…') { argument.min(parameters.len() - 1) } else { argument } as u32);
        let documentation = builtin.map(|builtin| Documentation::MarkupContent(markdown(builtin.summary.to_owned())));
        let signature =
            SignatureInformation { label: text.clone(), documentation, parameters: Some(parameters), active_parameter };
        Some(SignatureHelp { signatures: vec![signature], active_signature: Some(0), active_parameter })
    }

    pub fn outline(
        &self,
        DocumentSymbolParams { text_document, .. }: &DocumentSymbolParams,
    ) -> Option<Vec<DocumentSymbol>> {
        let (document, analysis) = self.find(&text_document.uri)?;
        #[allow(deprecated, reason = "the field must be given")]
        let symbol = |definition: &Definition| DocumentSymbol {
            name: definition.name.text().to_owned(),
            detail: definition.is_function.then(|| definition.head.clone()),
            kind: if definition.is_function { SymbolKind::FUNCTION } else { SymbolKind::VARIABLE },
            range: document.text.range(definition.statement.bytes()),
            selection_range: document.text.range(definition.name.bytes()),
            tags: None,
            deprecated: None,
            children: None,
        };
        Some(analysis.definitions.iter().filter(|definition| document.holds(&definition.name)).map(symbol).collect())
    }
}

fn converted(document: &Document, diagnostic: &Diagnostic) -> lsp_types::Diagnostic {
    let is_elsewhere = diagnostic.places.first().is_some_and(|place| !document.holds(place));
    let lead = if is_elsewhere { diagnostic.to_string() } else { diagnostic.message.clone() };
    lsp_types::Diagnostic {
        range: document.range_of(diagnostic),
        severity: Some(if diagnostic.kind == DiagnosticKind::Warning {
            DiagnosticSeverity::WARNING
        } else {
            DiagnosticSeverity::ERROR
        }),
        source: Some("cgt".to_owned()),
        message: [lead]
            .into_iter()
            .chain(diagnostic.notes.iter().chain(&diagnostic.hints).cloned())
            .collect::<Vec<_>>()
            .join("\n"),
        ..lsp_types::Diagnostic::default()
    }
}
