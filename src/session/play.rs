//! A game between a person and the computer.

#![allow(missing_docs, reason = "only the front ends of this project see these")]

use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_base::text::{ascii_punctuation, count, printable, with_commas};
use cgt_engine::form::{Form, Move, Prospect};
use cgt_engine::misere::{Judge, Misere};
use cgt_render::explain::play::{Choice, best_move};
use cgt_render::notation::{Format, MOST_NODES_SHOWN};
use cgt_render::picture::{self, Terminal};

use super::{Diagnostic, Session};
use crate::eval::{Interpreter, game_as_written};
use crate::value::Detail;

/// A longer list of moves is abridged.
const MOST_MOVES_LISTED: usize = 40;
const LONGEST_DESCRIPTION: usize = 2000;

/// A method that fails leaves the match as it was.
pub struct Match<'a> {
    session: &'a Session,
    pub person: Player,
    pub to_move: Player,
    terms: Vec<Form>,
    /// Settled at the start, so that the last heap is still called one.
    is_nim: bool,
    /// The game that it started as, if the last player to move loses.
    pub misere: Option<Misere>,
    /// The position before each of the person's moves.
    earlier: Vec<Vec<Form>>,
}

type Reply<T> = std::result::Result<T, Box<Diagnostic>>;

impl Session {
    /// A match in the game that the text gives, in which the person is Left and starts.
    #[doc(hidden)]
    pub fn start_match(&self, name: &str, text: &str) -> Reply<Match<'_>> {
        let (terms, misere) = self.compute(|interpreter| {
            let source = interpreter.sources().write().add(name, text.to_owned());
            let game = game_as_written(interpreter, &mut self.namespace.borrow_mut(), source)?;
            Ok((interpreter.forms.terms(&game.written().unwrap_or(Form::ZERO))?, game.as_misere().cloned()))
        })?;
        let is_nim = self.forms.nim_heaps(&terms).is_some();
        Ok(Match {
            session: self,
            person: Player::Left,
            to_move: Player::Left,
            terms,
            is_nim,
            misere,
            earlier: Vec::new(),
        })
    }
}

impl Match<'_> {
    /// The picture, or else the description. It is safe to show on a terminal.
    pub fn position(&self, has_colour: bool) -> Reply<String> {
        self.session.compute(|interpreter| {
            let (printer, form) = (interpreter.printer().without_latex(), self.form());
            if let Some(scene) = picture::form(printer, &form)? {
                return Ok(scene.text(Terminal { is_ascii: printer.style.format == Format::Ascii, has_colour }));
            }
            let whole = printer.describe_within(&form, LONGEST_DESCRIPTION)?;
            Ok(printable(&whole.map_or_else(|| printer.describe_in_brief(&form), Ok)?))
        })
    }

    /// Whether best play from here goes on for ever. Only a game that is known to have cycles is looked at.
    pub fn is_drawn(&self) -> Reply<bool> {
        self.session.compute(|interpreter| {
            let (forms, form) = (interpreter.forms, self.form());
            Ok(forms.has_cycles(&form)? && forms.prospect(&form, self.to_move)? == Prospect::Draws)
        })
    }

    pub fn is_over(&self) -> Reply<bool> {
        self.session.compute(|interpreter| {
            self.terms
                .iter()
                .try_fold(true, |so_far, term| Ok(so_far && !interpreter.forms.can_move(term, self.to_move)?))
        })
    }

    /// The first moves, numbered; or all those that mention some words.
    pub fn list_moves(&self, words: Option<&str>) -> Reply<String> {
        let plain = |text: &str| ascii_punctuation(&text.to_lowercase());
        let (most, wanted) = (words.map_or(MOST_MOVES_LISTED, |_| MOST_NODES_SHOWN), plain(words.unwrap_or("")));
        self.session.compute(|interpreter| {
            let moves = interpreter.forms.moves_by_part(&self.terms, self.to_move)?;
            let (width, mut lines) = (moves.len().to_string().len() + 2, Vec::new());
            for (index, candidate) in moves.iter().enumerate() {
                interpreter.budget.poll()?;
                if lines.len() == most {
                    let rest = count(moves.len() - index, "more move");
                    lines.push(format!("  and {rest}: `moves` lists them, and `moves WORDS` searches them"));
                    break;
                }
                let name = self.name(interpreter, candidate)?;
                if plain(&name).contains(&wanted) {
                    lines.push(format!("{:width$}  {name}", index + 1));
                }
            }
            Ok(if lines.is_empty() { format!("No move mentions `{wanted}`.") } else { lines.join("\n") })
        })
    }

    /// Makes the person's move with this number, from 1. Says what happened.
    pub fn make_move(&mut self, number: usize) -> Reply<std::result::Result<String, String>> {
        let made = self.session.compute(|interpreter| {
            let moves = interpreter.forms.moves_by_part(&self.terms, self.to_move)?;
            Ok(match number.checked_sub(1).and_then(|index| moves.get(index)) {
                Some(chosen) => Ok(self.after(interpreter, chosen)?),
                None => Err(format!("There is no such move: the last is number {}.", with_commas(moves.len()))),
            })
        })?;
        Ok(made.map(|(name, terms)| {
            self.earlier.push(std::mem::replace(&mut self.terms, terms));
            self.to_move = self.to_move.opponent();
            name
        }))
    }

    /// Makes the computer's move, and names it. `None` if it has no move.
    pub fn answer(&mut self) -> Reply<Option<String>> {
        let made = self.session.compute(|interpreter| {
            let choice = self.best_move(interpreter)?;
            choice.map(|choice| self.after(interpreter, &choice.chosen)).transpose()
        })?;
        Ok(made.map(|(name, terms)| {
            (self.terms, self.to_move) = (terms, self.to_move.opponent());
            name
        }))
    }

    /// Takes back the person's last move and its answer, if there is one.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|terms| (self.terms, self.to_move) = (terms, self.person)).is_some()
    }

    pub fn hint(&self) -> Reply<String> {
        self.session.compute(|interpreter| {
            let Some(choice) = self.best_move(interpreter)? else {
                return Ok("You have no move.".to_owned());
            };
            let Move { part, index, .. } = choice.chosen;
            let number = interpreter.forms.moves_by_part(&self.terms[..part], self.to_move)?.len() + index + 1;
            let name = self.name(interpreter, &choice.chosen)?;
            Ok(match choice.wins {
                Some(true) => format!("Move {number} wins: {name}."),
                None => format!("No move wins, but move {number} draws: {name}."),
                Some(false) => format!("No move wins. To hold out, try move {number}: {name}."),
            })
        })
    }

    pub fn value(&self) -> Reply<String> {
        self.session.compute(|interpreter| {
            if let Some(start) = &self.misere {
                let outcome = Judge::of(&start.form, interpreter.forms)?.outcome(&self.form())?;
                return Ok(format!("Under misère play, {}.", outcome.words()));
            }
            let value = interpreter.forms.loopy_value(&self.form())?;
            let text = interpreter.show(
                &Form::from(value.clone()).into(),
                interpreter.printer().without_latex(),
                Detail::Display,
            )?;
            Ok(format!("The position is worth {text}: {}.", interpreter.forms.loops().outcome(&value)?.words()))
        })
    }

    fn best_move(&self, interpreter: &Interpreter) -> Result<Option<Choice>> {
        let Some(start) = &self.misere else { return best_move(interpreter.forms, &self.terms, self.to_move) };
        let best = Judge::of(&start.form, interpreter.forms)?.best_move(&self.terms, self.to_move)?;
        Ok(best.map(|(chosen, wins)| Choice { chosen, wins: Some(wins) }))
    }

    fn form(&self) -> Form {
        Form::sum(self.terms.iter().cloned())
    }

    fn name(&self, interpreter: &Interpreter, chosen: &Move) -> Result<String> {
        let printer = interpreter.printer().without_latex();
        if self.is_nim {
            printer.name_nim_move(&self.terms, chosen)
        } else {
            printer.name_move(&self.terms, self.to_move, chosen)
        }
    }

    /// The move's name, and the terms that it leaves.
    fn after(&self, interpreter: &Interpreter, chosen: &Move) -> Result<(String, Vec<Form>)> {
        Ok((self.name(interpreter, chosen)?, interpreter.forms.terms(&chosen.result(&self.terms))?))
    }
}
