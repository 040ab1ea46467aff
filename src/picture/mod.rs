//! Pictures. Each subject is laid out once as a [`Scene`], which prints in a terminal and saves as SVG or TikZ.

mod axes;
mod canvas;
mod plot;
mod scene;
mod svg;
mod terminal;
mod thermograph;
mod tikz;

pub use plot::plot;
pub use scene::{Anchor, Ink, Mark, Medium, Point, Scene, Shape, Weight, Words};
pub use terminal::Terminal;
pub use thermograph::thermograph;
