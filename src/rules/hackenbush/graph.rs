//! Coloured graphs on the ground, and how they are put together.

use std::num::NonZero;
use std::rc::Rc;

use indexmap::{Equivalent, IndexMap};
use rustc_hash::FxBuildHasher;

use crate::budget::{Budget, Limit};
use crate::error::{Error, Result, error};
use crate::rules::Colour;
use crate::text::listing;

pub type Vertex = u32;

pub const GROUND: Vertex = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Edge {
    pub ends: [Vertex; 2],
    pub colour: Colour,
}

/// Every edge reaches the ground. Vertices keep their numbers and names when edges are cut.
pub struct Graph {
    pub edges: Vec<Edge>,
    pub names: Rc<Names>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Number(i64),
    Word(Box<str>),
}

/// The name of each vertex. The ground's is 0.
pub struct Names(Vec<Name>);

/// A name that borrows its text, to look a vertex up without allocating. It hashes as its `Name` does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Spelling<'a> {
    Number(i64),
    Word(&'a str),
}

impl Spelling<'_> {
    pub const GROUND: Spelling<'static> = Spelling::Number(0);

    pub fn read(text: &str) -> Spelling<'_> {
        match text.parse() {
            Ok(number) if !text.starts_with('+') => Spelling::Number(number),
            _ if text.eq_ignore_ascii_case("ground") => Spelling::GROUND,
            _ => Spelling::Word(text),
        }
    }

    fn small_number(self) -> Option<usize> {
        match self {
            Spelling::Number(number @ 1..0x20_0000) => Some(number as usize),
            _ => None,
        }
    }

    fn to_name(self) -> Name {
        match self {
            Spelling::Number(number) => Name::Number(number),
            Spelling::Word(word) => Name::Word(word.into()),
        }
    }
}

impl Equivalent<Name> for Spelling<'_> {
    fn equivalent(&self, name: &Name) -> bool {
        *self == name.spelling()
    }
}

impl Name {
    pub fn read(text: &str) -> Name {
        Spelling::read(text).to_name()
    }

    pub fn spelling(&self) -> Spelling<'_> {
        match self {
            Name::Number(number) => Spelling::Number(*number),
            Name::Word(word) => Spelling::Word(word),
        }
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Name::Number(0) => out.write_str("ground"),
            Name::Number(number) => write!(out, "{number}"),
            Name::Word(word) => out.write_str(word),
        }
    }
}

impl Names {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn of(&self, vertex: Vertex) -> &Name {
        &self.0[vertex as usize]
    }
}

impl Graph {
    pub fn vertex_count(&self) -> usize {
        self.names.count()
    }

    /// `the blue edge a–b`.
    pub fn name_edge(&self, Edge { ends, colour }: Edge) -> String {
        match ends.map(|end| self.names.of(end)) {
            [a, b] if a == b => format!("the {} loop at {a}", colour.word()),
            [a, b] => format!("the {} edge {a}–{b}", colour.word()),
        }
    }

    /// Which vertices reach the ground.
    pub fn standing(&self) -> Vec<bool> {
        grounded(self.vertex_count(), &self.edges)
    }

    /// The graph without one edge and without whatever falls with it.
    pub fn after_cutting(&self, cut: usize) -> Graph {
        let mut edges = self.edges.clone();
        edges.remove(cut);
        let standing = grounded(self.vertex_count(), &edges);
        edges.retain(|edge| standing[edge.ends[0] as usize]);
        Graph { edges, names: self.names.clone() }
    }
}

/// The edges at each vertex, as one flat list.
pub struct Adjacency {
    starts: Vec<u32>,
    /// An edge's index and its other end. A loop appears once.
    links: Vec<(u32, Vertex)>,
}

impl Adjacency {
    pub fn new(vertex_count: usize, edges: &[Edge]) -> Adjacency {
        let directions = || {
            edges.iter().enumerate().flat_map(|(index, &Edge { ends: [a, b], .. })| {
                [(a, b), (b, a)]
                    .into_iter()
                    .take(if a == b { 1 } else { 2 })
                    .map(move |(from, to)| (index as u32, from, to))
            })
        };
        let mut starts = vec![0; vertex_count + 1];
        directions().for_each(|(_, from, _)| starts[from as usize] += 1);
        (0..vertex_count).for_each(|vertex| starts[vertex + 1] += starts[vertex]);
        let mut links = vec![(0, 0); starts[vertex_count] as usize];
        for (index, from, to) in directions().rev() {
            starts[from as usize] -= 1;
            links[starts[from as usize] as usize] = (index, to);
        }
        Adjacency { starts, links }
    }

    pub fn at(&self, vertex: Vertex) -> &[(u32, Vertex)] {
        &self.links[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }
}

/// Which vertices the edges connect to the ground.
pub fn grounded(vertex_count: usize, edges: &[Edge]) -> Vec<bool> {
    let adjacency = Adjacency::new(vertex_count, edges);
    let (mut reached, mut waiting) = (vec![false; vertex_count], vec![GROUND]);
    reached[GROUND as usize] = true;
    while let Some(vertex) = waiting.pop() {
        for &(_, next) in adjacency.at(vertex) {
            if !std::mem::replace(&mut reached[next as usize], true) {
                waiting.push(next);
            }
        }
    }
    reached
}

pub struct Builder {
    /// The vertices named by small numbers, as in most large graphs, which are found faster without hashing.
    numbered: Vec<Option<NonZero<Vertex>>>,
    named: IndexMap<Name, Vertex, FxBuildHasher>,
    vertex_count: usize,
    edges: Vec<Edge>,
}

/// An edge that does not reach the ground.
pub struct InTheAir {
    pub edge: usize,
    pub error: Error,
}

impl Builder {
    pub fn new() -> Builder {
        Builder {
            numbered: Vec::new(),
            named: [(Name::Number(0), GROUND)].into_iter().collect(),
            vertex_count: 1,
            edges: Vec::new(),
        }
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn vertex(&mut self, name: Name) -> Vertex {
        self.spelled(name.spelling())
    }

    pub fn named(&mut self, text: &str) -> Vertex {
        self.spelled(Spelling::read(text))
    }

    pub fn spelled(&mut self, spelling: Spelling) -> Vertex {
        self.look_up(spelling).unwrap_or_else(|| {
            let vertex = self.unnamed();
            self.give_name(vertex, spelling.to_name());
            vertex
        })
    }

    fn look_up(&self, spelling: Spelling) -> Option<Vertex> {
        match spelling.small_number() {
            Some(number) => self.numbered.get(number)?.map(NonZero::get),
            None => self.named.get(&spelling).copied(),
        }
    }

    pub fn find(&self, name: &Name) -> Option<Vertex> {
        self.look_up(name.spelling())
    }

    /// Names an unnamed vertex with a name that is free.
    pub fn give_name(&mut self, vertex: Vertex, name: Name) {
        match name.spelling().small_number() {
            Some(number) => {
                self.numbered.resize(self.numbered.len().max(number + 1), None);
                self.numbered[number] = NonZero::new(vertex);
            }
            None => _ = self.named.insert(name, vertex),
        }
    }

    /// A new vertex, which has this name unless the name is taken.
    pub fn fresh(&mut self, name: &Name) -> Vertex {
        if self.find(name).is_some() { self.unnamed() } else { self.spelled(name.spelling()) }
    }

    /// Copies a graph with its ground at `root`. Its negative has blue and red swapped.
    pub fn plant(&mut self, graph: &Graph, root: Vertex, is_negative: bool, budget: &Budget) -> Result<()> {
        self.make_room(graph.edges.len(), budget)?;
        let mut copies = vec![None; graph.vertex_count()];
        copies[GROUND as usize] = Some(root);
        for edge in &graph.edges {
            budget.poll()?;
            let [from, to] =
                edge.ends.map(|end| *copies[end as usize].get_or_insert_with(|| self.fresh(graph.names.of(end))));
            let colour = match edge.colour {
                Colour::Blue if is_negative => Colour::Red,
                Colour::Red if is_negative => Colour::Blue,
                colour => colour,
            };
            self.edge(from, to, colour);
        }
        Ok(())
    }

    /// Fails if this many more edges would pass a limit.
    pub fn make_room(&self, edges: usize, budget: &Budget) -> Result<()> {
        Limit::Items.check(self.edges.len().saturating_add(edges))?;
        budget.reserve(edges * BYTES_PER_EDGE)
    }

    pub fn unnamed(&mut self) -> Vertex {
        self.vertex_count += 1;
        self.vertex_count as Vertex - 1
    }

    pub fn edge(&mut self, from: Vertex, to: Vertex, colour: Colour) {
        self.edges.push(Edge { ends: [from, to], colour });
    }

    /// Lays edges in a row, and gives the vertex where they end.
    pub fn path(&mut self, from: Vertex, colours: &[Colour], to: Option<Vertex>, budget: &Budget) -> Result<Vertex> {
        self.make_room(colours.len(), budget)?;
        colours.iter().enumerate().try_fold(from, |tip, (index, &colour)| {
            budget.poll()?;
            let next = to.filter(|_| index + 1 == colours.len()).unwrap_or_else(|| self.unnamed());
            self.edge(tip, next, colour);
            Ok(next)
        })
    }

    /// Unnamed vertices get the smallest numbers that are free.
    pub fn finish(self) -> std::result::Result<Graph, InTheAir> {
        let mut given = vec![None; self.vertex_count];
        self.named.iter().for_each(|(name, &vertex)| given[vertex as usize] = Some(name.clone()));
        for (number, vertex) in (0..).zip(&self.numbered) {
            if let Some(vertex) = vertex {
                given[vertex.get() as usize] = Some(Name::Number(number));
            }
        }
        let standing = grounded(self.vertex_count, &self.edges);
        if let Some(edge) = self.edges.iter().position(|edge| !standing[edge.ends[0] as usize]) {
            let afloat: Vec<&Name> =
                given.iter().zip(&standing).filter(|pair| !pair.1).flat_map(|pair| pair.0).collect();
            let names = listing(afloat.iter().map(|name| format!("`{name}`")), 6);
            let error =
                error!("the edges at {names} do not reach the ground"; "join them to `ground` or `0` by a path");
            return Err(InTheAir { edge, error });
        }
        let mut free = (1..).map(Name::Number).filter(|name| self.find(name).is_none());
        let names = given.into_iter().filter_map(|name| name.or_else(|| free.next())).collect();
        Ok(Graph { edges: self.edges, names: Rc::new(Names(names)) })
    }
}

/// About what an edge costs while its graph is built and valued.
const BYTES_PER_EDGE: usize = 100;

impl From<InTheAir> for Error {
    fn from(afloat: InTheAir) -> Error {
        afloat.error
    }
}
