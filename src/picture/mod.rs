//! Pictures. Each subject is laid out once as a [`Scene`], which prints in a terminal and saves as SVG or TikZ.

mod arrange;
mod axes;
mod boards;
mod boxes;
mod canvas;
mod graph_layout;
mod hackenbush;
mod hasse;
mod layers;
mod map;
mod plot;
mod position;
mod rows;
mod scene;
mod stress;
mod svg;
mod terminal;
mod thermograph;
mod tikz;
mod tree;

pub use boards::board;
pub use hasse::hasse;
pub use plot::plot;
pub use position::form;
pub use scene::{Anchor, Ink, Mark, Medium, Point, Scene, Shape, Weight, Words};
pub use terminal::Terminal;
pub use thermograph::thermograph;
pub use tree::{LONGEST_NODE_LABEL, tree};
