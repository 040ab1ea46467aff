//! A language and an exact engine for combinatorial game theory.

mod budget;
mod error;
mod files;
mod num;
mod player;
mod source;
mod text;
