//! `cgt verify`.

use std::path::Path;

use cgt_base::budget::Watch;
use cgt_base::error::{Cause, Result};
use cgt_base::files;
use cgt_base::text::{ascii_punctuation, count, with_commas};
use cgt_checker::Statement;

use super::Context;
use super::arguments::OutputFormat;

const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 400;

pub fn run(context: &Context, path: &Path, format: OutputFormat) {
    let reporter = &context.reporter;
    match verify(context, path) {
        Err(error) => reporter.error(&error),
        Ok(Statement { definitions, claims, trusted }) if format == OutputFormat::Json => {
            let object = serde_json::json!({ "type": "proved", "definitions": definitions, "claims": claims, "trusted": trusted });
            reporter.console.line(&object.to_string());
        }
        Ok(statement) if format == OutputFormat::Ascii => {
            reporter.say(&ascii_punctuation(&report(&statement)).replace('↑', "^").replace('↓', "v"));
        }
        Ok(statement) => reporter.say(&report(&statement)),
    }
}

fn verify(context: &Context, path: &Path) -> Result<Statement> {
    let _watch = Watch::start(&context.budget, None);
    cgt_checker::verify(&files::read_text(&context.host, path, &context.budget)?, &context.budget).map_err(|error| {
        match error.cause {
            Cause::FalseClaim => error
                .prefixed(&format!("`{}` is refused", path.display()))
                .hint("write the certificate again with `save(path, prove claim)`"),
            _ => error,
        }
    })
}

fn report(Statement { definitions, claims, trusted }: &Statement) -> String {
    let proved = format!("proved {}", count(claims.len(), "comparison"));
    let mut lines = Vec::new();
    for (title, items) in [(proved.as_str(), claims), ("where", definitions), ("taken on trust", trusted)] {
        lines.extend((!items.is_empty()).then(|| format!("{title}:")));
        lines.extend(items.iter().take(MOST_LINES).map(|item| match item.char_indices().nth(LONGEST_LINE) {
            Some((end, _)) => format!("  {}… (`--format json` gives the rest)", &item[..end]),
            None => format!("  {item}"),
        }));
        if items.len() > MOST_LINES {
            lines.push(format!("  and {} more, which `--format json` lists", with_commas(items.len() - MOST_LINES)));
        }
    }
    lines.join("\n")
}
