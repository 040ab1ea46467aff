//! Tests of parts that no script reaches. They stand outside the crate so that it is compiled once.

mod canonical_graphs;
mod domino_bounds;
mod hackenbush;
mod layouts;
mod rests;
