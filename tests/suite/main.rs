//! Every integration test, in one binary so that it is linked once.

mod command;
mod diagnostics;
mod process;
mod repl;
