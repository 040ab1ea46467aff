//! A partly coloured graph as a position.

use std::cell::LazyCell;
use std::rc::Rc;
use std::sync::Arc;

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::{Result, bail};
use cgt_base::player::Player;
use cgt_base::text::quoted;
use indexmap::IndexSet;

use super::Variant;
use super::tints::{CLOSED, Links, Tinted, arcs};
use crate::form::{Form, Position};
use crate::rules::Deferred;
use crate::rules::hackenbush::Name;
use crate::short::{Engine, Game};
use crate::solver::{self, Contest};

/// A graph with no loops and no repeated edges.
pub struct Map {
    pub names: Vec<Name>,
    pub edges: Arc<[[u32; 2]]>,
}

impl Map {
    /// A vertex's name as source text.
    fn spell(&self, vertex: usize) -> String {
        match &self.names[vertex] {
            Name::Number(number) => number.to_string(),
            Name::Word(word) => quoted(word),
        }
    }
}

pub struct Colouring {
    pub variant: Variant,
    pub map: Rc<Map>,
    owners: Deferred<Rc<[Option<Player>]>>,
}

impl Colouring {
    pub fn new(variant: Variant, map: Map, owners: Vec<Option<Player>>) -> Result<Colouring> {
        let clashes =
            |&(a, b): &(usize, usize)| owners[a].is_some_and(|owner| owners[b] == Some(variant.barred_by(owner)));
        if let Some((a, b)) = arcs(&map.edges).find(clashes) {
            let (a, b) = (map.spell(a), map.spell(b));
            match variant {
                Variant::Col => {
                    bail!("the neighbours {a} and {b} have the same colour"; "in Col, neighbours may not match")
                }
                Variant::Snort => {
                    bail!("the neighbours {a} and {b} have different colours"; "in Snort, neighbours may not differ")
                }
            }
        }
        Ok(Colouring { variant, map: Rc::new(map), owners: LazyCell::new(Box::new(|| owners.into())) })
    }

    /// Who has coloured each vertex.
    pub fn owners(&self) -> &[Option<Player>] {
        &self.owners
    }

    fn tinted(&self) -> Tinted {
        let tints = self.owners().iter().map(|owner| if owner.is_some() { CLOSED } else { [true; 2] }).collect();
        let mut graph = Tinted { tints, edges: self.map.edges.clone() };
        for (from, to) in arcs(&self.map.edges) {
            if let Some(owner) = self.owners()[from] {
                graph.tints[to][self.variant.barred_by(owner)] = false;
            }
        }
        graph
    }

    fn open_to(&self, player: Player) -> impl Iterator<Item = usize> {
        self.tinted().tints.into_iter().enumerate().filter(move |(_, tint)| tint[player]).map(|(vertex, _)| vertex)
    }

    /// Some open vertices, with the coloured neighbours that restrict them.
    fn part(&self, open: &[usize], neighbours: &[Vec<usize>]) -> Result<Form> {
        let mut vertices: IndexSet<usize> = open.iter().copied().collect();
        vertices.sort_unstable();
        let mut edges = Vec::new();
        for from in 0..open.len() {
            for &next in &neighbours[vertices[from]] {
                if self.owners()[next].is_some() {
                    vertices.insert(next);
                }
                edges.extend(vertices.get_index_of(&next).filter(|&to| from < to).map(|to| [from as u32, to as u32]));
            }
        }
        let map = Map { names: vertices.iter().map(|&at| self.map.names[at].clone()).collect(), edges: edges.into() };
        Colouring::new(self.variant, map, vertices.iter().map(|&at| self.owners()[at]).collect()).map(Form::of)
    }
}

impl Position for Colouring {
    fn value(&self, engine: &Engine) -> Result<Game> {
        solver::value(engine, &self.variant, &self.tinted())
    }

    fn contest(&self, _: &Budget) -> Option<Box<dyn Contest>> {
        Some(solver::contest(self.variant, self.tinted()))
    }

    fn options(&self, player: Player, _: &Engine) -> Result<Vec<Form>> {
        Limit::Options.check(self.open_to(player).count())?;
        let after = |vertex: usize| {
            let before = Rc::clone(&self.owners);
            let colour = move || {
                let mut owners = before.to_vec();
                owners[vertex] = Some(player);
                owners.into()
            };
            Form::of(Colouring {
                variant: self.variant,
                map: self.map.clone(),
                owners: LazyCell::new(Box::new(colour)),
            })
        };
        Ok(self.open_to(player).map(after).collect())
    }

    fn name_move(&self, player: Player, index: usize, _: &Budget) -> Result<String> {
        let name = |vertex| format!("colour vertex {} {}", self.map.spell(vertex), player.pick("blue", "red"));
        Ok(self.open_to(player).nth(index).map(name).unwrap_or_default())
    }

    fn parts(&self, engine: &Engine) -> Result<Option<Vec<Form>>> {
        let mut neighbours = vec![Vec::new(); self.map.names.len()];
        arcs(&self.map.edges).for_each(|(from, to)| neighbours[from].push(to));
        let graph = self.tinted();
        let links = Links::new(self.variant, &graph);
        let parts = links.components().map(|open| engine.budget.poll().and_then(|()| self.part(&open, &neighbours)));
        parts.collect::<Result<_>>().map(Some)
    }

    fn describe(&self, _: &Budget) -> Result<String> {
        let map = &self.map;
        let list = |items: Vec<String>| format!("[{}]", items.join(", "));
        let mut is_lone = vec![true; map.names.len()];
        arcs(&map.edges).for_each(|(from, _)| is_lone[from] = false);
        let vertices = || 0..map.names.len();
        let edges = map.edges.iter().map(|ends| list(ends.map(|end| map.spell(end as usize)).into()));
        let lone = vertices().filter(|&at| is_lone[at]).map(|at| list(vec![map.spell(at)]));
        let mut arguments = vec![list(edges.chain(lone).collect())];
        if self.owners().iter().any(Option::is_some) {
            arguments.extend(Player::BOTH.map(|player| {
                list(vertices().filter(|&at| self.owners()[at] == Some(player)).map(|at| map.spell(at)).collect())
            }));
        }
        Ok(format!("{}({})", if self.variant == Variant::Col { "col" } else { "snort" }, arguments.join(", ")))
    }
}
