//! Every integration test, in one binary so that it is linked once.

mod advice;
mod boards;
mod boxes;
mod certificates;
mod command;
mod diagnostics;
mod engine;
mod hackenbush;
mod hackenbush_formats;
mod impartial;
mod language;
mod limits;
mod misreadings;
mod printing;
mod process;
mod reading;
mod repl;
mod rps;
mod rulesets;
mod scripts;
mod signs;
mod steps;
mod strategies;
mod support;
mod surreal_games;
mod temperature;
