//! The graph that an edge list or a DOT file draws, with errors that name a line.

use crate::budget::Budget;
use crate::error::{Error, Result, error};
use crate::rules::Colour;
use crate::rules::hackenbush::builder::Builder;
use crate::rules::hackenbush::graph::{GROUND, Graph, Name, Spelling, Vertex};
use crate::text::shorten;

pub fn on_line(line: usize, error: Error) -> Error {
    error.prefixed(&format!("line {line}"))
}

pub struct Drawing<'a> {
    pub budget: &'a Budget,
    builder: Builder,
    /// The line of each edge.
    lines: Vec<u32>,
    ground: Option<&'a str>,
    touches_ground: bool,
    /// The vertices that the file calls `0` and `ground`, when another is the ground.
    namesakes: [Option<Vertex>; 2],
}

impl<'a> Drawing<'a> {
    pub fn new(ground: Option<&'a str>, budget: &'a Budget) -> Drawing<'a> {
        Drawing {
            budget,
            builder: Builder::new(),
            lines: Vec::new(),
            ground,
            touches_ground: false,
            namesakes: [None; 2],
        }
    }

    pub fn is_ground(&self, name: &str) -> bool {
        let spelling = Spelling::read(name);
        match self.ground {
            None => spelling == Spelling::GROUND,
            Some(ground) if spelling == Spelling::GROUND => {
                Spelling::read(ground) == spelling && is_word(ground) == is_word(name)
            }
            Some(ground) => Spelling::read(ground) == spelling,
        }
    }

    pub fn edge(&mut self, ends: [&str; 2], colour: Colour, line: usize) -> Result<()> {
        self.builder.make_room(1, self.budget)?;
        let [from, to] = ends.map(|name| self.vertex(name));
        self.builder.edge(from, to, colour);
        self.lines.push(line as u32);
        Ok(())
    }

    fn vertex(&mut self, name: &str) -> Vertex {
        if self.is_ground(name) {
            self.touches_ground = true;
            return GROUND;
        }
        match Spelling::read(name) {
            Spelling::GROUND => {
                *self.namesakes[usize::from(is_word(name))].get_or_insert_with(|| self.builder.unnamed())
            }
            spelling => self.builder.spelled(spelling),
        }
    }

    pub fn finish(mut self) -> Result<Graph> {
        let Some(&first) = self.lines.first() else {
            return Err(
                error!("the file has no edges"; "an edge is two vertices and a colour on one line: `0 1 blue`"),
            );
        };
        if !self.touches_ground {
            let error = match self.ground {
                Some(ground) => error!("no edge from here on touches the ground `{}`", shorten(ground, 40);
                    "the second argument must be one of the file's vertices"),
                None => error!("there is no ground: no edge from here on touches `ground` or `0`";
                    "say which vertex is the ground, as in `load_hackenbush(path, 1)`"),
            };
            return Err(on_line(first as usize, error));
        }
        for (vertex, stem) in self.namesakes.into_iter().zip(["0", "ground"]) {
            let mut primed = (1..).map(|primes| Name::read(&format!("{stem}{}", "'".repeat(primes))));
            if let (Some(vertex), Some(name)) = (vertex, primed.find(|name| self.builder.find(name).is_none())) {
                self.builder.give_name(vertex, name);
            }
        }
        self.builder.finish_or(self.budget, |edge, error| {
            let error = match self.ground {
                Some(ground) => error!("{}", error.message; "join them to `{ground}` by a path"),
                None => error,
            };
            on_line(self.lines[edge] as usize, error)
        })
    }
}

/// Tells `ground` from `0`.
fn is_word(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
}
