//! What a file draws when it is read as a plain graph, which has no ground and no colours.

use cgt_base::error::{Result, bail};
use cgt_base::text::shorten;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::graph::{Name, SimpleGraph};
use crate::rules::hackenbush::graph::Vertex;

#[derive(Default)]
pub struct Plain {
    names: IndexSet<Name, FxBuildHasher>,
    edges: Vec<[u32; 2]>,
}

impl Plain {
    pub fn vertex(&mut self, name: &str) -> Vertex {
        let name = if name.eq_ignore_ascii_case("ground") { Name::Word(name.into()) } else { Name::read(name) };
        self.names.insert_full(name).0 as Vertex
    }

    pub fn edge(&mut self, names: [&str; 2]) -> Result<[Vertex; 2]> {
        let ends = names.map(|name| self.vertex(name));
        if ends[0] == ends[1] {
            bail!("`{}` has a loop", shorten(names[0], 40); "a graph's edges join different vertices; `load_hackenbush` takes loops");
        }
        self.edges.push(ends);
        Ok(ends)
    }

    pub fn has_both_grounds(&self) -> bool {
        [Name::Number(0), Name::Word("ground".into())].iter().all(|name| self.names.contains(name))
    }

    pub fn finish(self) -> SimpleGraph {
        SimpleGraph::new(self.names.into_iter().collect(), &self.edges)
    }
}
