//! A graph as source text that reads back as the same graph.

use cgt_base::budget::Budget;
use cgt_base::error::Result;

use crate::rules::hackenbush::graph::{Edge, Graph, Name};

/// A block where the names allow one, and otherwise a list of edges.
pub fn source_text(graph: &Graph, budget: &Budget) -> Result<String> {
    let mut ends = graph.edges.iter().flat_map(|edge| edge.ends);
    if ends.all(|end| fits_a_block(graph.names.of(end))) { block(graph, budget) } else { list(graph, budget) }
}

fn fits_a_block(name: &Name) -> bool {
    match name {
        Name::Number(number) => *number >= 0,
        Name::Word(word) => {
            let stem = word.trim_end_matches('\'');
            !stem.is_empty() && stem.chars().all(|c| c != '·' && unicode_ident::is_xid_continue(c))
        }
    }
}

fn block(graph: &Graph, budget: &Budget) -> Result<String> {
    let mut text = "hackenbush <".to_owned();
    let mut tip = None;
    for &Edge { ends: [from, to], colour } in &graph.edges {
        budget.poll()?;
        if tip != Some(from) {
            text += &format!("{} {}", if tip.is_some() { ";" } else { "" }, graph.names.of(from));
        }
        text += &format!(" -{}- {}", colour.letter(), graph.names.of(to));
        tip = Some(to);
    }
    Ok(text + " >")
}

fn list(graph: &Graph, budget: &Budget) -> Result<String> {
    let literal = |vertex| match graph.names.of(vertex) {
        Name::Number(number) => number.to_string(),
        Name::Word(word) => cgt_base::text::quoted(word),
    };
    let entry = |&Edge { ends: [a, b], colour }: &Edge| {
        budget.poll().map(|()| format!("[{}, {}, \"{}\"]", literal(a), literal(b), colour.word()))
    };
    Ok(format!("hackenbush([{}])", graph.edges.iter().map(entry).collect::<Result<Vec<String>>>()?.join(", ")))
}
