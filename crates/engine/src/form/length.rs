//! How long play lasts when both players care about that.

use cgt_base::error::Result;
use cgt_base::player::Player;

use super::{Form, Forms, Identity};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pace {
    /// The winner hurries and the loser delays.
    Remoteness,
    /// The winner delays and the loser hurries.
    Suspense,
}

#[derive(PartialEq, Eq, Hash)]
struct Length(Identity, Player, Pace);

impl Forms {
    /// It is odd just when the player who starts wins. The form must have no cycles.
    pub fn length_of_play(&self, form: &Form, starter: Player, pace: Pace) -> Result<usize> {
        self.engine.memo(Length(self.identity(form)?, starter, pace), || {
            self.engine.count_position();
            let after = |option: &Form| self.length_of_play(option, starter.opponent(), pace);
            let lengths: Vec<usize> = self.moves(form, starter)?.iter().map(after).collect::<Result<_>>()?;
            let wins = lengths.iter().any(|length| length % 2 == 0);
            let fitting = lengths.into_iter().filter(|length| (length % 2 == 0) == wins);
            let chosen = if wins == (pace == Pace::Remoteness) { fitting.min() } else { fitting.max() };
            Ok(chosen.map_or(0, |length| length + 1))
        })
    }
}
