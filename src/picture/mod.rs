//! Pictures. Each subject is laid out once as a [`Scene`], which prints in a terminal and saves as SVG or TikZ.

mod axes;
mod boards;
mod canvas;
mod plot;
mod position;
mod scene;
mod svg;
mod terminal;
mod thermograph;
mod tikz;

pub use boards::board;
pub use plot::plot;
pub use position::form;
pub use scene::{Anchor, Ink, Mark, Medium, Point, Scene, Shape, Weight, Words};
pub use terminal::Terminal;
pub use thermograph::thermograph;
