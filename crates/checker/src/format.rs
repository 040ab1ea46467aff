//! A certificate as it stands in a file. Nothing here has been checked yet.

use serde::{Deserialize, Serialize};

pub const FORMAT: &str = "cgt-certificate";
pub const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub format: String,
    pub version: u64,
    pub nodes: Vec<Node>,
    pub steps: Vec<Step>,
    pub claims: Vec<Claim>,
    pub trusted: Vec<(Trust, String)>,
}

/// The numerator, the exponent of 2 in the denominator, the ups and the nimber.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WrittenLeaf(pub String, pub u64, pub String, pub String);

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Node {
    Leaf(WrittenLeaf),
    Options([Vec<usize>; 2]),
    Sum(Vec<usize>),
    Negative(usize),
    Copies(String, usize),
}

/// Says whether Left, moving first, wins the sum of the parts and the leaf.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// How many copies of which node.
    pub parts: Vec<(String, usize)>,
    pub leaf: WrittenLeaf,
    pub wins: bool,
    pub by: Vec<usize>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub left: usize,
    pub relation: String,
    pub right: usize,
    pub by: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trust {
    Domain,
    Condition,
    Function,
    Ruleset,
    Operation,
}

impl Node {
    pub fn children(&self) -> Vec<usize> {
        match self {
            Node::Leaf(_) => Vec::new(),
            Node::Options(sides) => sides.concat(),
            Node::Sum(terms) => terms.clone(),
            Node::Negative(inner) | Node::Copies(_, inner) => vec![*inner],
        }
    }
}
