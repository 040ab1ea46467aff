//! Childish Hackenbush: no move may make another edge fall.
//!
//! The colon principle fails here, since an edge is safe until all that it holds up is gone. So each part on the ground
//! is searched whole, under a numbering that gives like branches one state.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::rc::Rc;

use cgt_base::budget::{Budget, Limit};
use cgt_base::error::Result;
use cgt_base::player::Player;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::adjacency::Adjacency;
use super::blocks::Blocks;
use super::graph::{Edge, GROUND, Graph, Vertex};
use super::position::HackenbushPosition;
use super::split::split_at_ground;
use crate::form::{Form, Position};
use crate::short::{Engine, Game, Games};
use crate::solver::{Problem, Solver};

pub struct Childish {
    bush: HackenbushPosition,
    cuts: OnceCell<Vec<usize>>,
}

impl Childish {
    pub fn new(graph: &Graph) -> Childish {
        Childish::part(graph, graph.edges.clone())
    }

    fn part(whole: &Graph, edges: Vec<Edge>) -> Childish {
        Childish::of(HackenbushPosition::new(Graph { edges, names: whole.names.clone() }))
    }

    fn of(bush: HackenbushPosition) -> Childish {
        Childish { bush, cuts: OnceCell::new() }
    }

    pub fn graph(&self, budget: &Budget) -> Result<&Rc<Graph>> {
        self.bush.graph(budget)
    }

    /// The indices of the edges that the player may cut.
    fn cuts(&self, player: Player, budget: &Budget) -> Result<Vec<usize>> {
        let edges = &self.graph(budget)?.edges;
        let cuts = match self.cuts.get() {
            Some(cuts) => cuts,
            None => {
                let found = Part::of(edges).safe_cuts(budget)?;
                self.cuts.get_or_init(|| found.into_iter().map(|(cut, _)| cut).collect())
            }
        };
        Ok(cuts.iter().copied().filter(|&cut| edges[cut].colour.allows(player)).collect())
    }
}

impl Position for Childish {
    fn value(&self, engine: &Engine) -> Result<Game> {
        total(&Solver::resuming(engine, &Search, ())?, &Part::of(&self.graph(&engine.budget)?.edges))
    }

    fn options(&self, player: Player, engine: &Engine) -> Result<Vec<Form>> {
        let cuts = self.cuts(player, &engine.budget)?;
        Limit::Options.check(cuts.len())?;
        let graph = self.graph(&engine.budget)?;
        Ok(cuts.into_iter().map(|cut| Form::of(Childish::of(HackenbushPosition::after_cut(graph, cut)))).collect())
    }

    fn name_move(&self, player: Player, index: usize, budget: &Budget) -> Result<String> {
        let cut = self.cuts(player, budget)?[index];
        let plain_index = self.graph(budget)?.edges[..cut].iter().filter(|edge| edge.colour.allows(player)).count();
        self.bush.name_move(player, plain_index, budget)
    }

    fn parts(&self, engine: &Engine) -> Result<Option<Vec<Form>>> {
        let graph = self.graph(&engine.budget)?;
        let parts = split_at_ground(graph.vertex_count(), &graph.edges, &engine.budget)?;
        Ok(Some(parts.into_iter().map(|edges| Form::of(Childish::part(graph, edges))).collect()))
    }

    fn describe(&self, budget: &Budget) -> Result<String> {
        Ok(format!("childish({})", self.bush.describe(budget)?))
    }

    fn longest_play(&self, budget: &Budget) -> Result<Option<usize>> {
        self.bush.longest_play(budget)
    }
}

/// Edges whose vertices are numbered without gaps.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Part {
    vertex_count: usize,
    edges: Vec<Edge>,
}

impl Part {
    /// Edges and vertices keep their order.
    fn of(edges: &[Edge]) -> Part {
        let mut used: Vec<Vertex> = edges.iter().flat_map(|edge| edge.ends).chain([GROUND]).collect();
        used.sort_unstable();
        used.dedup();
        let renumber = |end| used.partition_point(|&other| other < end) as Vertex;
        let edges = edges.iter().map(|&edge| Edge { ends: edge.ends.map(renumber), ..edge }).collect();
        Part { vertex_count: used.len(), edges }
    }

    /// The edges that hold nothing up, in order. Edges that are alike, at one place, come with the same label.
    fn safe_cuts(&self, budget: &Budget) -> Result<Vec<(usize, Edge)>> {
        let (mut cuts, mut carries) = (Vec::new(), vec![false; self.vertex_count]);
        for block in Blocks::of(self.vertex_count, &self.edges, budget)?.iter() {
            for &cut in block.edges {
                let edge = self.edges[cut as usize];
                let top = edge.ends.into_iter().find(|&end| end != block.root);
                match top.filter(|_| block.edges.len() == 1) {
                    None => cuts.push((cut as usize, edge)),
                    Some(top) if carries[top as usize] => {}
                    // A twig plays just as a loop does.
                    Some(_) => cuts.push((cut as usize, Edge { ends: [block.root; 2], ..edge })),
                }
            }
            carries[block.root as usize] = true;
        }
        cuts.sort_unstable();
        Ok(cuts)
    }

    /// Renumbers the branches that are trees by their shapes. Shapes only set an order, so two may collide harmlessly.
    fn sorted(mut self, budget: &Budget) -> Result<Part> {
        let adjacency = Adjacency::within(self.vertex_count, &self.edges, budget)?;
        let vertices = GROUND..self.vertex_count as Vertex;
        let mut degrees: Vec<usize> = vertices.clone().map(|vertex| adjacency.at(vertex).len()).collect();
        let (mut shapes, mut branches) = (vec![0u64; self.vertex_count], vec![Vec::new(); self.vertex_count]);
        for mut tip in vertices.clone() {
            while tip != GROUND && degrees[tip as usize] == 1 {
                let mut links = adjacency.at(tip).iter();
                let Some(&(edge, below)) = links.find(|link| degrees[link.1 as usize] > 0) else { break };
                let shape = FxBuildHasher.hash_one((shapes[tip as usize], self.edges[edge as usize].colour, 1u8));
                shapes[below as usize] = shapes[below as usize].wrapping_add(shape ^ (shape >> 29));
                branches[below as usize].push((shape, tip));
                degrees[tip as usize] = 0;
                degrees[below as usize] -= usize::from(below != GROUND);
                tip = below;
            }
        }
        let mut order: Vec<Vertex> = vertices.filter(|&vertex| degrees[vertex as usize] > 0).collect();
        let (mut numbers, mut next) = (vec![GROUND; self.vertex_count], 0);
        while let Some(&vertex) = order.get(next) {
            numbers[vertex as usize] = next as Vertex;
            branches[vertex as usize].sort_unstable();
            order.extend(branches[vertex as usize].iter().map(|&(_, top)| top));
            next += 1;
        }
        for edge in &mut self.edges {
            edge.ends = edge.ends.map(|end| numbers[end as usize]);
            edge.ends.sort_unstable();
        }
        self.edges.sort_unstable();
        Ok(self)
    }

    /// Whether this sorted part is one path up from the ground.
    fn is_stalk(&self) -> bool {
        self.edges.iter().zip(GROUND..).all(|(edge, below)| edge.ends == [below, below + 1])
    }
}

fn total(solver: &Solver<Search>, graph: &Part) -> Result<Game> {
    let parts = split_at_ground(graph.vertex_count, &graph.edges, &solver.engine.budget)?;
    parts.iter().try_fold(Game::ZERO, |sum, edges| {
        solver.engine.add(sum, solver.solve(&Part::of(edges).sorted(&solver.engine.budget)?)?)
    })
}

struct Search;

impl Problem for Search {
    type State = Part;
    type Value = Game;

    fn compute(&self, solver: &Solver<Search>, part: &Part) -> Result<Game> {
        let engine = solver.engine;
        let offer = |options: &mut [Games; 2], edge: Edge, rest: Game| {
            for player in Player::BOTH {
                options[player].extend(edge.colour.allows(player).then_some(rest));
            }
        };
        if part.is_stalk() {
            // Only the top edge can go, so one pass will do where a search would store every shorter stalk.
            return part.edges.iter().try_fold(Game::ZERO, |shorter, &top| {
                engine.budget.poll()?;
                let mut options = Default::default();
                offer(&mut options, top, shorter);
                engine.game(options)
            });
        }
        let (mut options, mut tried) = (Default::default(), FxHashSet::default());
        for (cut, label) in part.safe_cuts(&engine.budget)? {
            if tried.insert(label) {
                let mut rest = part.clone();
                offer(&mut options, rest.edges.remove(cut), total(solver, &rest)?);
            }
        }
        engine.game(options)
    }
}
