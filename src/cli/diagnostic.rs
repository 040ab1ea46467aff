//! Draws errors and warnings.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode, ThemeCharacters, ThemeStyles};
use terminal_size::terminal_size_of;

use super::excerpt::{Excerpts, address};
use super::style::{CYAN, DIM, Palette};
use crate::session::{Diagnostic, DiagnosticKind};
use crate::text::{count, printable, shorten};

/// The columns that miette needs for line numbers and rules.
const MARGIN: usize = 14;

pub fn render(diagnostic: &Diagnostic, palette: Palette, is_ascii: bool) -> String {
    let columns = terminal_size_of(std::io::stderr()).map_or(120, |(width, _)| usize::from(width.0).max(40));
    let ellipsis = if is_ascii { "..." } else { "…" };
    let drawing = Drawing { diagnostic, excerpts: Excerpts::new(&diagnostic.places, columns - MARGIN, ellipsis) };
    let mut text = String::new();
    if handler(palette, is_ascii).render_report(&mut text, &drawing).is_err() {
        text = printable(&diagnostic.to_string());
    }
    let mut lines = vec![text.trim().to_owned()];
    lines.extend(diagnostic.notes.iter().map(|note| format!("  {}", hanging(note, 2))));
    for call in &diagnostic.calls {
        let place = palette.paint(DIM, &format!("called at {}", address(call)));
        lines.push(format!("  in {}, {place}", hanging(call.label(), 5)));
    }
    if diagnostic.calls_left_out > 0 {
        lines.push(format!("  and {}", count(diagnostic.calls_left_out, "more call")));
    }
    lines
        .extend(diagnostic.hints.iter().map(|hint| format!("  {} {}", palette.paint(CYAN, "help:"), hanging(hint, 8))));
    lines.join("\n")
}

fn handler(palette: Palette, is_ascii: bool) -> GraphicalReportHandler {
    let rules = if is_ascii { ThemeCharacters::ascii() } else { ThemeCharacters::unicode() };
    let theme = GraphicalTheme {
        characters: ThemeCharacters { error: "error:".to_owned(), warning: "warning:".to_owned(), ..rules },
        styles: if palette.is_coloured { ThemeStyles::ansi() } else { ThemeStyles::none() },
    };
    // Each excerpt's name holds its address, because miette would count the column in bytes.
    GraphicalReportHandler::new_themed(theme).with_wrap_lines(false).without_primary_span_start()
}

/// Makes text safe to show, of a bounded length, with its later lines indented.
fn hanging(text: &str, indent: usize) -> String {
    const LONGEST: usize = 12_000;
    let text = if text.chars().nth(LONGEST).is_some() { printable(&shorten(text, LONGEST)) } else { printable(text) };
    text.replace('\n', &format!("\n{:indent$}", ""))
}

/// The message and the excerpts, as miette wants them.
#[derive(Debug)]
struct Drawing<'a> {
    diagnostic: &'a Diagnostic,
    excerpts: Excerpts,
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&hanging(&self.diagnostic.message, 0))
    }
}

impl std::error::Error for Drawing<'_> {}

impl miette::Diagnostic for Drawing<'_> {
    fn severity(&self) -> Option<Severity> {
        Some(if self.diagnostic.kind == DiagnosticKind::Warning { Severity::Warning } else { Severity::Error })
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts.labels.iter().cloned()))
    }
}
