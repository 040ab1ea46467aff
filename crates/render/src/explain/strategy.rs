//! A winning strategy as text: each move of the loser's and its answer, with each position explained once.

use cgt_base::error::Result;
use cgt_base::player::Player;
use cgt_base::text::count;
use cgt_engine::form::{Form, Identity, Move};
use cgt_engine::num::Int;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::notation::{MOST_NODES_SHOWN, Printer, leaving};

/// Explains positions one after another. Each is numbered, so that later lines can refer to it.
pub struct Strategy<'a> {
    printer: Printer<'a>,
    /// The positions where the player to move loses, as the terms of their sums.
    losing: IndexMap<(Identity, Player), Vec<Form>, FxBuildHasher>,
    explained: usize,
    moves_left_out: usize,
    pub lines: Vec<String>,
}

/// How many winning answers are weighed against each other for the shortest explanation.
const ANSWERS_WEIGHED: usize = 16;

impl<'a> Strategy<'a> {
    pub fn new(printer: Printer<'a>) -> Strategy<'a> {
        Strategy {
            printer: printer.without_latex(),
            losing: IndexMap::default(),
            explained: 0,
            moves_left_out: 0,
            lines: Vec::new(),
        }
    }

    /// Shows how the position goes when this player starts, whoever wins.
    pub fn explain(&mut self, position: &Form, starter: Player) -> Result<()> {
        let terms = self.live_terms(position)?;
        let key = (self.printer.forms.identity(&Form::sum(terms.clone()))?, starter);
        match self.best_move(&terms, starter)? {
            Some(chosen) => {
                let opening = self.answer(&terms, starter, &chosen)?;
                self.lines.push(format!("{starter}, moving first, wins: {opening}"));
            }
            None if let Some(index) = self.losing.get_index_of(&key) => {
                self.lines.push(format!("{starter}, moving first, loses; see ({}).", index + 1));
            }
            None => drop(self.losing.insert(key, terms)),
        }
        while self.explained < self.losing.len() && self.lines.len() < MOST_NODES_SHOWN {
            self.explain_next()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> String {
        let unexplained = self.losing.len() - self.explained;
        if unexplained + self.moves_left_out > 0 {
            let (positions, moves) = (count(unexplained, "position"), count(self.moves_left_out, "move"));
            self.lines.push(format!(
                "The strategy goes on: {positions} and {moves} are left out, with all that follows them."
            ));
        }
        self.lines.join("\n")
    }

    fn explain_next(&mut self) -> Result<()> {
        let (&(_, loser), terms) = self.losing.get_index(self.explained).expect("the caller checked");
        let (terms, forms, winner) = (terms.clone(), self.printer.forms, loser.opponent());
        self.explained += 1;
        let moves = forms.moves_by_part(&terms, loser)?;
        let position = self.printer.describe_in_brief(&Form::sum(terms.clone()))?;
        let ending = if moves.is_empty() { "there is no move." } else { "" };
        self.lines.push(
            format!("({}) {loser}, moving first, loses {position}: {ending}", self.explained).trim_end().to_owned(),
        );
        for (tried, attempt) in moves.iter().enumerate() {
            if self.lines.len() >= MOST_NODES_SHOWN {
                self.moves_left_out += moves.len() - tried;
                break;
            }
            let after = forms.terms(&attempt.result(&terms))?;
            let reply = self.best_move(&after, winner)?.expect("every move from a lost position has a winning answer");
            self.lines.push(format!("    {loser}: {}.", self.printer.name_move(&terms, loser, attempt)?));
            let answer = self.answer(&after, winner, &reply)?;
            self.lines.push(format!("      {winner}: {answer}"));
        }
        Ok(())
    }

    /// A winning move, what it leaves, and why the opponent then loses.
    fn answer(&mut self, terms: &[Form], winner: Player, chosen: &Move) -> Result<String> {
        let (left_over, loser) = (self.live_terms(&chosen.result(terms))?, winner.opponent());
        let position = Form::sum(left_over.clone());
        let reason = if !self.can_move(&left_over, loser)? {
            format!("{loser} has no move")
        } else if self.is_mirrored(&left_over)? {
            format!("from there {winner} copies each move in the opposite part")
        } else {
            let entry = self.losing.entry((self.printer.forms.identity(&position)?, loser));
            let number = entry.index() + 1;
            entry.or_insert(left_over);
            format!("see ({number})")
        };
        let name = self.printer.name_move(terms, winner, chosen)?;
        let left_over = self.printer.describe_in_brief(&position)?;
        Ok(format!("{}; {reason}.", leaving(&name, &left_over)))
    }

    /// The winning move that needs the least further explanation.
    fn best_move(&self, terms: &[Form], winner: Player) -> Result<Option<Move>> {
        let forms = self.printer.forms;
        let mut best: Option<((bool, bool, bool, Int), Move)> = None;
        for candidate in forms.winning_moves(terms, winner)?.into_iter().take(ANSWERS_WEIGHED) {
            let left_over = self.live_terms(&candidate.result(terms))?;
            let position = Form::sum(left_over.clone());
            let effort = (
                self.can_move(&left_over, winner.opponent())?,
                !self.is_mirrored(&left_over)?,
                !self.losing.contains_key(&(forms.identity(&position)?, winner.opponent())),
                forms.engine.birthday(forms.value(&candidate.option)?)?,
            );
            if best.as_ref().is_none_or(|(least, _)| effort < *least) {
                best = Some((effort, candidate));
            }
        }
        Ok(best.map(|(_, chosen)| chosen))
    }

    /// The terms in which someone can still move.
    fn live_terms(&self, position: &Form) -> Result<Vec<Form>> {
        let mut live = Vec::new();
        for term in self.printer.forms.terms(position)? {
            let alone = std::slice::from_ref(&term);
            if self.can_move(alone, Player::Left)? || self.can_move(alone, Player::Right)? {
                live.push(term);
            }
        }
        Ok(live)
    }

    fn can_move(&self, terms: &[Form], player: Player) -> Result<bool> {
        terms.iter().try_fold(false, |so_far, term| Ok(so_far || self.printer.forms.can_move(term, player)?))
    }

    /// Whether the terms pair off into games and their negatives.
    fn is_mirrored(&self, terms: &[Form]) -> Result<bool> {
        let (forms, mut unpaired) = (self.printer.forms, FxHashMap::<Identity, usize>::default());
        for term in terms {
            match unpaired.get_mut(&forms.identity(&forms.negative(term)?)?) {
                Some(waiting @ 1..) => *waiting -= 1,
                _ => *unpaired.entry(forms.identity(term)?).or_default() += 1,
            }
        }
        Ok(unpaired.values().all(|&waiting| waiting == 0))
    }
}
