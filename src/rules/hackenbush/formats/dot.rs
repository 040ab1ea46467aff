//! Graphviz's DOT language. Only edges and their `color` matter, and arrows are plain edges.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::colours::colour;
use super::dot_tokens::{Token, Tokens};
use super::drawing::{Drawing, on_line};
use crate::budget::{Budget, Limit, with_stack};
use crate::error::{Cause, Error, Result, bail, error};
use crate::rules::hackenbush::graph::Graph;
use crate::text::shorten;

struct Opening {
    is_strict: bool,
    is_directed: bool,
}

pub fn starts(text: &str) -> bool {
    matches!(opening(&mut Tokens::new(text)), Ok(Some(_)))
}

fn opening(tokens: &mut Tokens) -> Result<Option<Opening>> {
    tokens.advance()?;
    let (is_strict, is_directed) = (tokens.take_keyword("strict")?, tokens.take_keyword("digraph")?);
    if !is_directed && !tokens.take_keyword("graph")? {
        return Ok(None);
    }
    tokens.take_id()?;
    Ok((tokens.current == Token::Mark('{')).then_some(Opening { is_strict, is_directed }))
}

pub fn read(text: &str, mut drawing: Drawing) -> Result<Graph> {
    let mut parser = Parser {
        tokens: Tokens::new(text),
        budget: drawing.budget,
        mentions: Vec::new(),
        links: Vec::new(),
        paints: vec![("".into(), 0)],
        subgraphs: FxHashMap::default(),
    };
    if let Err(error) = parser.graph() {
        return Err(if error.cause == Cause::Input { on_line(parser.tokens.line, error) } else { error });
    }
    for link in &parser.links {
        let (written, line) = &parser.paints[link.paint];
        let colour = colour(written).map_err(|error| on_line(*line, error))?;
        drawing.edge(link.ends.map(|end| &*parser.mentions[end]), colour, link.line)?;
    }
    drawing.finish()
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    budget: &'a Budget,
    /// Every vertex name in the order written, so that a subgraph's vertices are a range.
    mentions: Vec<Cow<'a, str>>,
    links: Vec<Link>,
    /// Each `color` with its line. It is an error only if an edge has it.
    paints: Vec<(Cow<'a, str>, usize)>,
    /// The default colour that each named subgraph set for itself, if any.
    subgraphs: FxHashMap<Cow<'a, str>, Option<usize>>,
}

#[derive(Clone, Copy)]
struct Link {
    ends: [usize; 2],
    paint: usize,
    has_own_paint: bool,
    line: usize,
}

/// One side of a `--`.
struct Operand {
    mentions: Range<usize>,
    line: usize,
    is_reopened: bool,
}

impl<'a> Parser<'a> {
    fn graph(&mut self) -> Result<()> {
        let opening = opening(&mut self.tokens)?.ok_or_else(|| self.expected("`graph {`"))?;
        self.block(0, 0)?;
        self.tokens.take_mark(';')?;
        if self.tokens.current != Token::End {
            bail!("there is more after the graph's last `}}`"; "a file holds one graph")
        }
        if opening.is_strict { self.merge_repeats(opening.is_directed) } else { Ok(()) }
    }

    /// Gives the default colour at the block's end.
    fn block(&mut self, mut paint: usize, depth: usize) -> Result<usize> {
        Limit::Nesting.check(depth)?;
        self.require('{')?;
        while !self.tokens.take_mark('}')? {
            self.budget.poll()?;
            if self.tokens.take_keyword("edge")? {
                paint = self.attributes()?.unwrap_or(paint);
            } else if self.tokens.take_keyword("node")? || self.tokens.take_keyword("graph")? {
                self.attributes()?;
            } else if self.tokens.current == Token::End {
                return Err(self.expected("`}`"));
            } else if !self.tokens.take_mark(';')? {
                with_stack(|| self.statement(paint, depth))?;
            }
        }
        Ok(paint)
    }

    fn statement(&mut self, paint: usize, depth: usize) -> Result<()> {
        let mut chain: SmallVec<[Operand; 2]> = SmallVec::new();
        chain.push(self.operand(paint, depth)?);
        if self.tokens.take_mark('=')? {
            self.mentions.truncate(chain[0].mentions.start);
            return self.id("a value").map(drop);
        }
        while self.tokens.current == Token::Link {
            self.tokens.advance()?;
            chain.push(self.operand(paint, depth)?);
        }
        let own = self.attributes()?;
        for pair in chain.windows(2) {
            let (tails, heads) = (self.vertices(&pair[0])?, self.vertices(&pair[1])?);
            let added = tails.len().saturating_mul(heads.len());
            Limit::Items.check(self.links.len().saturating_add(added))?;
            self.budget.reserve(added * size_of::<Link>())?;
            let link =
                |ends| Link { ends, paint: own.unwrap_or(paint), has_own_paint: own.is_some(), line: pair[1].line };
            self.links.extend(tails.iter().flat_map(|&tail| heads.iter().map(move |&head| [tail, head])).map(link));
        }
        Ok(())
    }

    fn operand(&mut self, paint: usize, depth: usize) -> Result<Operand> {
        self.budget.poll()?;
        let (start, line, mut is_reopened) = (self.mentions.len(), self.tokens.line, false);
        if self.tokens.take_keyword("subgraph")? || self.tokens.current == Token::Mark('{') {
            let name = self.tokens.take_id()?;
            let earlier = name.as_ref().and_then(|name| self.subgraphs.get(name)).copied();
            is_reopened = earlier.is_some();
            let last = self.block(earlier.flatten().unwrap_or(paint), depth + 1)?;
            self.subgraphs.extend(name.map(|name| (name, Some(last).filter(|&last| last != paint))));
        } else {
            loop {
                let name = self.id("a vertex")?;
                if name.is_empty() {
                    bail!("this vertex has an empty name"; "give it a name")
                }
                self.mentions.push(name);
                while self.tokens.take_mark(':')? {
                    self.id("a port")?;
                }
                if !self.tokens.take_mark(',')? {
                    break;
                }
            }
        }
        Ok(Operand { mentions: start..self.mentions.len(), line, is_reopened })
    }

    /// One mention of each vertex.
    fn vertices(&self, operand: &Operand) -> Result<SmallVec<[usize; 2]>> {
        if operand.is_reopened {
            bail!("an edge leads to a subgraph that is written in several places"; "list its vertices: `a -- {{b c}}`")
        }
        let mut seen = FxHashSet::default();
        let is_single = operand.mentions.len() == 1;
        Ok(operand.mentions.clone().filter(|&at| is_single || seen.insert(&self.mentions[at])).collect())
    }

    /// Reads any lists in square brackets, and gives the last colour among them.
    fn attributes(&mut self) -> Result<Option<usize>> {
        let mut paint = None;
        while self.tokens.take_mark('[')? {
            while !self.tokens.take_mark(']')? {
                self.budget.poll()?;
                let key = self.id("an attribute or `]`")?;
                self.require('=')?;
                let (line, value) = (self.tokens.line, self.id("a value")?);
                if key.eq_ignore_ascii_case("color") || key.eq_ignore_ascii_case("colour") {
                    paint = Some(self.paints.len());
                    self.paints.push((value, line));
                }
                if !self.tokens.take_mark(',')? {
                    self.tokens.take_mark(';')?;
                }
            }
        }
        Ok(paint)
    }

    /// In a strict graph, an edge written again is the same edge, and may be given a new colour.
    fn merge_repeats(&mut self, is_directed: bool) -> Result<()> {
        let mut places = FxHashMap::default();
        for link in std::mem::take(&mut self.links) {
            self.budget.poll()?;
            let mut ends = link.ends.map(|end| &*self.mentions[end]);
            if !is_directed {
                ends.sort_unstable();
            }
            let place = *places.entry(ends).or_insert(self.links.len());
            match self.links.get_mut(place) {
                Some(first) if link.has_own_paint => first.paint = link.paint,
                Some(_) => {}
                None => self.links.push(link),
            }
        }
        Ok(())
    }

    fn id(&mut self, wanted: &str) -> Result<Cow<'a, str>> {
        self.tokens.take_id()?.ok_or_else(|| self.expected(wanted))
    }

    fn require(&mut self, mark: char) -> Result<()> {
        if self.tokens.take_mark(mark)? { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    fn expected(&self, wanted: &str) -> Error {
        let found = match &self.tokens.current {
            Token::Bare(word) => format!("`{}`", shorten(word, 40)),
            Token::Quoted(text) => format!("\"{}\"", shorten(text, 40)),
            Token::Link => "an edge".to_owned(),
            Token::Mark(mark) => format!("`{mark}`"),
            Token::End => "the end of the file".to_owned(),
        };
        error!("expected {wanted}, found {found}"; "a position in DOT looks like `graph {{ ground -- a [color=blue] }}`")
    }
}
