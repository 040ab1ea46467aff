//! Colours as edge lists and DOT files spell them.

use crate::error::{Result, error};
use crate::rules::Colour;
use crate::rules::hackenbush::stalk;
use crate::text::shorten;

pub fn as_colour(text: &str) -> Option<Colour> {
    const OTHER_SPELLINGS: [(&str, Colour); 6] = [
        ("left", Colour::Blue),
        ("right", Colour::Red),
        ("#0000ff", Colour::Blue),
        ("#ff0000", Colour::Red),
        ("#00ff00", Colour::Green),
        ("#008000", Colour::Green),
    ];
    let other = || OTHER_SPELLINGS.iter().find(|known| known.0.eq_ignore_ascii_case(text)).map(|known| known.1);
    stalk::STRING.colour(text).or_else(other)
}

/// No colour means green.
pub fn colour(text: &str) -> Result<Colour> {
    if text.is_empty() {
        return Ok(Colour::Green);
    }
    as_colour(text).ok_or_else(|| {
        error!("`{}` is not a colour", shorten(text, 40); "the colours are `blue`, `red` and `green`, or `B`, `R` and `G`")
    })
}
