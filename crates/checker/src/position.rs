//! Sums of nodes, and their moves by the definitions of sum and negative.

use std::collections::BTreeMap;

use cgt_base::budget::Budget;
use cgt_base::error::Result;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::format::Node;
use super::leaf::{Leaf, check_bits, integer};
use super::refusal;

/// A sum with its leaves added up, and with each node cancelled against its negative.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// The copies of each `options` node, never 0. A negative count is of copies of the negative.
    pub parts: BTreeMap<usize, BigInt>,
    pub leaf: Leaf,
}

impl Position {
    pub fn plus(mut self, count: impl Into<BigInt>, other: &Position) -> Result<Position> {
        let count = count.into();
        for (&node, copies) in &other.parts {
            let total = self.parts.remove(&node).unwrap_or_default() + &count * copies;
            check_bits(total.bits())?;
            if !total.is_zero() {
                self.parts.insert(node, total);
            }
        }
        self.leaf = self.leaf.plus(&count, &other.leaf)?;
        Ok(self)
    }

    pub fn negative(&self) -> Result<Position> {
        Position::default().plus(-1, self)
    }

    /// Whether Left wins moving first, if there is only a leaf.
    pub fn by_arithmetic(&self) -> Option<bool> {
        self.parts.is_empty().then(|| self.leaf.left_wins())
    }

    pub fn moves_in_leaf(&self) -> Result<impl Iterator<Item = Position>> {
        Ok(self.leaf.left_options()?.map(|leaf| Position { parts: self.parts.clone(), leaf }))
    }
}

/// The nodes read so far, each with the position that it stands for and any options that it lists.
#[derive(Default)]
pub struct Nodes(Vec<(Position, [Vec<usize>; 2])>);

impl Nodes {
    pub fn position(&self, node: usize) -> Result<&Position> {
        let found = self.0.get(node).map(|(position, _)| position);
        found.ok_or_else(|| refusal(format!("it refers to node {node}, which does not come before it")))
    }

    pub fn push(&mut self, node: &Node, budget: &Budget) -> Result<()> {
        let (mut position, mut options) = (Position::default(), [Vec::new(), Vec::new()]);
        match node {
            Node::Leaf(leaf) => position.leaf = Leaf::read(leaf)?,
            Node::Options(sides) => {
                sides.iter().flatten().try_for_each(|&option| self.position(option).map(drop))?;
                position.parts.insert(self.0.len(), 1.into());
                options.clone_from(sides);
            }
            Node::Sum(terms) => {
                for &term in terms {
                    budget.poll()?;
                    position = position.plus(1, self.position(term)?)?;
                }
            }
            Node::Negative(inner) => position = self.position(*inner)?.negative()?,
            Node::Copies(count, copy) => position = position.plus(integer(count)?, self.position(*copy)?)?,
        }
        self.0.push((position, options));
        Ok(())
    }

    /// Left moves in one copy of one part. In a negative she has Right's moves, negated.
    pub fn moves_in_parts(&self, position: &Position, budget: &Budget) -> Result<Vec<Position>> {
        let mut moves = Vec::new();
        for (&node, count) in &position.parts {
            let (part, [left, right]) = &self.0[node];
            let (sign, options) = if count.is_positive() { (1, left) } else { (-1, right) };
            for &option in options {
                budget.poll()?;
                moves.push(position.clone().plus(-sign, part)?.plus(sign, self.position(option)?)?);
            }
        }
        Ok(moves)
    }
}
