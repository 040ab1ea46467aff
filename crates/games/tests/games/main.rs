//! Tests of parts that no script reaches. They stand outside the crate so that it is compiled once.

mod canonical_graphs;
mod domino_bounds;
mod hackenbush;
mod layouts;
mod rests;
mod shared_values;

use std::sync::Arc;

use cgt_base::budget::Budget;
use cgt_base::host::System;
use cgt_theory::short::Engine;

/// The default budget has a host that starts no threads, so this one has the system's.
fn engine_with_threads(threads: usize) -> Engine {
    Engine::new(Budget::new(Arc::new(System), None, None), Some(threads))
}
