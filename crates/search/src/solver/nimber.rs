//! Nim values without valuing every option, after Lemoine and Viennot, *Nimbers are inevitable*
//! (2012).
//!
//! G equals `*n` just if G + `*n` is a loss, and one winning move shows that it is not. Of the
//! parts of an option, only the smaller ones need their nim values: the largest is asked the same
//! question.

use cgt_base::error::Result;
use cgt_base::fingerprint::Key;
use cgt_base::player::Player;
use cgt_theory::short::{Game, Games};
use smallvec::SmallVec;

use super::stored::Asked;
use super::value::{LARGEST_VALUED, Searcher};
use super::{Part, Piece, State};

/// What the table says of a state: this bit and its nim value, or a bit for each value that it does
/// not have.
const IS_KNOWN: u32 = 1 << 31;

/// Threads tell each other which questions they are busy with only in states above this size.
const LARGEST_UNSHARED: usize = 2 * LARGEST_VALUED;

/// Room for the moves of most positions.
const USUAL_MOVES: usize = 32;

/// The table is asked about so many moves together. It fetches their entries at once, and a move
/// that it knows to win spares the work on all later ones.
const LOOKED_UP_TOGETHER: usize = 6;

/// Parts up to this size get their nim values, and are asked no questions.
const LARGEST_SMALL: u32 = 10;

/// How much harder a question is for each counter in its heap. It was found by trial.
const COST_OF_A_COUNTER: u32 = 2;

const SMALL_NIMBERS_KEPT: usize = 1 << 14;

/// An option as its largest part, and the value that this must have for the option to win.
struct Question<S> {
    state: S,
    difficulty: u32,
    heap: u32,
}

/// The questions of one position so far.
struct Posed<S> {
    questions: SmallVec<[Question<S>; USUAL_MOVES]>,
    /// Those of the questions that have been looked up in the table.
    keys: SmallVec<[Key; USUAL_MOVES]>,
    /// The difficulty and the index of each that the table could not answer.
    open: SmallVec<[u64; USUAL_MOVES]>,
    /// Whether a move has been seen to win.
    is_won: bool,
}

impl<S: State> Searcher<'_, S> {
    pub(super) fn nimber(&self, state: &S) -> Result<Game> {
        if self.rules.size(state) > LARGEST_VALUED {
            return self.engine.nimber((self.search_nim_value(state)? as usize).into());
        }
        let mut options = Games::new();
        self.add_options(state, Player::Left, &mut options)?;
        self.engine.impartial(options)
    }

    /// The image of a part that `parts` would give.
    pub(super) fn representative_of_part(&self, part: &S) -> Result<S> {
        let mut image = part.clone();
        self.for_each_part(part, &mut |own| {
            if let Part::Open { state, .. } = own {
                image = state;
            }
            Ok(())
        })?;
        Ok(image)
    }

    #[inline]
    fn nim_key(&self, state: &S) -> Key {
        self.rules.nim_key(state).plus(self.salt)
    }

    fn search_nim_value(&self, state: &S) -> Result<u32> {
        let key = self.nim_key(state);
        if let Some(known) = self.transpositions.get(key).filter(|known| known & IS_KNOWN != 0) {
            return Ok(known ^ IS_KNOWN);
        }
        let mut heap = 0;
        while !self.has_nim_value(state, key, heap)? {
            heap += 1;
        }
        Ok(heap)
    }

    /// The nim value of a part, from this thread's cache or the table of values, which forgets
    /// none.
    #[inline]
    fn nim_value(&self, state: &S) -> Result<u32> {
        let known = if S::WORDS > 0 { self.small_nimbers.get(state) } else { None };
        known.map_or_else(|| self.nim_value_from_table(state), Ok)
    }

    #[inline(never)]
    fn nim_value_from_table(&self, state: &S) -> Result<u32> {
        let value = if S::WORDS > 0 { self.value_by_parts(state)? } else { self.solve(state)? };
        let value =
            self.engine.as_nimber(value).expect("an impartial game is a nimber").size() as u32;
        if S::WORDS > 0 {
            self.small_nimbers.put(state, value, SMALL_NIMBERS_KEPT);
        }
        Ok(value)
    }

    #[inline]
    fn recall(&self, key: Key, heap: u32) -> Option<bool> {
        match self.transpositions.get(key)? {
            known if known & IS_KNOWN != 0 => Some(known == IS_KNOWN | heap),
            excluded => (excluded.unbounded_shr(heap) & 1 == 1).then_some(false),
        }
    }

    pub(super) fn part_has_nim_value(&self, part: &S, heap: u32) -> Result<bool> {
        self.has_nim_value(part, self.nim_key(part), heap)
    }

    /// Looks in the transposition table, and otherwise searches and files the result.
    fn has_nim_value(&self, state: &S, key: Key, heap: u32) -> Result<bool> {
        if let Some(verdict) = self.recall(key, heap) {
            return Ok(verdict);
        }
        if self.rules.has_mirror_strategy(state) {
            self.transpositions.put(key, IS_KNOWN, 1);
            return Ok(heap == 0);
        }
        let start = self.visited.replace(self.visited.get() + 1);
        let search = || Ok(!self.engine.descend(|| self.has_winning_move(state, key, heap))?);
        let has_it = self.stored_or(&Asked::IsHeap(state, heap), search)?;
        let before = self.transpositions.get(key).unwrap_or(0);
        if before & IS_KNOWN == 0 {
            let excluded = 1u32.unbounded_shl(heap) & !IS_KNOWN;
            let data = if has_it { IS_KNOWN | heap } else { before | excluded };
            self.transpositions.put(key, data, self.visited.get() - start);
        }
        self.engine.count_position();
        Ok(has_it)
    }

    /// In the sum of the state and the heap.
    fn has_winning_move(&self, state: &S, key: Key, heap: u32) -> Result<bool> {
        // Step 1. Turn each move in the state into a question. The table may answer it.
        let (questions, keys, open) = Default::default();
        let mut posed = Posed { questions, keys, open, is_won: false };
        let mut pieces = Vec::with_capacity(4);
        self.rules.moves(state, Player::Left, self.context, &mut |next| {
            if !posed.is_won {
                self.engine.budget.poll()?;
                self.rules.add_pieces(state, &next, self.context, &mut pieces)?;
                self.pose(&mut pieces, heap, &mut posed)?;
            }
            Ok(())
        })?;
        if posed.is_won || self.ask_the_table(&mut posed) {
            return Ok(true);
        }
        // Step 2. The others go in order of ease.
        posed.open.sort_unstable();
        let (questions, keys, order) = (&posed.questions[..], &posed.keys[..], &posed.open[..]);
        // Step 3. Ask each. In a large state another thread may have the answer meanwhile, or be
        // busy with the same question, which is then put off.
        let is_shared = self.engine.has_company() && self.rules.size(state) > LARGEST_UNSHARED;
        let ask =
            |at: usize| self.has_nim_value(&questions[at].state, keys[at], questions[at].heap);
        let mut postponed = Vec::new();
        for (tried, at) in order.iter().map(|&ranked| ranked as u32 as usize).enumerate() {
            let wins = if is_shared {
                if let Some(has_it) = self.recall(key, heap) {
                    return Ok(!has_it);
                }
                let busy_key = keys[at].then(&questions[at].heap);
                if tried > 0 && self.transpositions.is_busy(busy_key) {
                    postponed.push(at);
                    continue;
                }
                self.transpositions.while_busy(busy_key, || ask(at))?
            } else {
                ask(at)?
            };
            if wins {
                return Ok(true);
            }
        }
        // Step 4. Ask those that were put off. Most are in the table by now.
        for at in postponed {
            if ask(at)? {
                return Ok(true);
            }
        }
        // Step 5. The moves in the heap leave the whole state, so they come last.
        for smaller in 0..heap {
            if self.has_nim_value(state, key, smaller)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Asks the table the newest questions, and gives whether a move is known to win.
    fn ask_the_table(&self, posed: &mut Posed<S>) -> bool {
        let first = posed.keys.len();
        for question in &posed.questions[first..] {
            let key = self.nim_key(&question.state);
            self.transpositions.touch(key);
            posed.keys.push(key);
        }
        for (index, (question, &key)) in
            (first as u64..).zip(posed.questions[first..].iter().zip(&posed.keys[first..]))
        {
            match self.recall(key, question.heap) {
                Some(true) => posed.is_won = true,
                Some(false) => {}
                None => posed.open.push(u64::from(question.difficulty) << 32 | index),
            }
        }
        posed.is_won
    }

    /// Takes the pieces of one option, and adds the question to ask unless its result is plain.
    #[inline]
    fn pose(&self, pieces: &mut Vec<Piece<S>>, mut heap: u32, posed: &mut Posed<S>) -> Result<()> {
        let mut largest = None::<Piece<S>>;
        while let Some(mut piece) = pieces.pop() {
            if piece.size > LARGEST_SMALL {
                let Some(other) = &mut largest else {
                    largest = Some(piece);
                    continue;
                };
                if piece.size > other.size {
                    std::mem::swap(other, &mut piece);
                }
                // A second large part takes a search, which an earlier move may make needless.
                if self.ask_the_table(posed) {
                    return Ok(());
                }
            }
            heap ^= self.nim_value(&piece.state)?;
        }
        match largest {
            Some(Piece { state, size, difficulty }) => {
                let difficulty = difficulty + COST_OF_A_COUNTER * heap.min(size);
                posed.questions.push(Question { state, difficulty, heap });
                if posed.questions.len() - posed.keys.len() == LOOKED_UP_TOGETHER {
                    self.ask_the_table(posed);
                }
            }
            None => posed.is_won = heap == 0,
        }
        Ok(())
    }
}
