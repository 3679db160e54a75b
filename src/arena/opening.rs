//! Where games start: lines from a book, random plies, or both.

use std::fmt::Write;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use sha2::{Digest, Sha256};

use super::schedule::derive_seed;
use super::{Error, SAFETY_PLIES};
use crate::Rng;
use crate::board::{Board, Move, MoveSet, Rules};
use crate::game::Game;
use crate::notation::{Entry, GameReader, Notation};

/// The openings of a contest. Each round takes the book's next line and adds random plies.
///
/// The default has no book, and a few random plies, so that deterministic agents do not replay
/// one game.
#[derive(Clone, Debug, Default)]
pub struct Openings {
    book: Vec<Line>,
    /// Whether the seed decides the order of the book.
    pub shuffle: bool,
    /// The random plies. `None` means none after a book's line, and otherwise the usual number.
    pub random_plies: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub name: Option<String>,
    rules: Rules,
    /// `None` for the usual start.
    pub start: Option<Box<Board>>,
    moves: Vec<Move>,
    is_over: bool,
}

impl Openings {
    /// Every game starts at the usual start.
    pub fn none() -> Self {
        Self::default().with_random_plies(0)
    }

    /// A thousand openings of the standard game that a search finds balanced, shuffled.
    pub fn balanced() -> Self {
        let (text, start) = (include_str!("balanced.txt"), Game::new(Rules::STANDARD));
        let entries = GameReader::new(text.as_bytes(), "balanced", &start, Notation::Modern);
        let games = entries.map(|entry| entry.expect("the built-in book is valid").game);
        Self { shuffle: true, ..games.collect() }
    }

    /// The same book, with this many random plies after each line.
    pub fn with_random_plies(self, plies: u32) -> Self {
        Self { random_plies: Some(plies), ..self }
    }

    /// The length of a random opening in games that end at `max_plies`: up to three plies a player.
    pub fn usual_random_plies(rules: Rules, max_plies: u32) -> u32 {
        let each = match rules.height() {
            7.. => 3,
            5.. => 2,
            _ => 1,
        };
        let plies = each * rules.player_count() as u32;
        if max_plies == 0 { plies } else { plies.min(max_plies / 2) }
    }

    /// The endless series of openings that a contest with this seed plays.
    pub fn games(&self, rules: Rules, seed: u64) -> Result<impl Iterator<Item = Game>, Error> {
        let openings = self.prepare(rules, seed, SAFETY_PLIES as usize)?;
        Ok((0..).map(move |index| {
            let mut game = Game::new(rules);
            openings.set_up(index, &mut game);
            game
        }))
    }

    /// Fills in the defaults and the order, and checks that every line leaves a game to play.
    pub(super) fn prepare(
        &self,
        rules: Rules,
        seed: u64,
        last_ply: usize,
    ) -> Result<OpeningSequence<'_>, Error> {
        let usual =
            if self.book.is_empty() { Self::usual_random_plies(rules, last_ply as u32) } else { 0 };
        let random_plies = self.random_plies.unwrap_or(usual) as usize;
        let too_long = |plies| format!("has {plies} plies, but games end at ply {last_ply}");
        if random_plies >= last_ply {
            return Err(Error::Settings(format!("the opening {}", too_long(random_plies))));
        }
        for (number, line) in (1..).zip(&self.book) {
            let problem = match line.moves.len() + random_plies {
                _ if line.is_over => "is a finished game".to_owned(),
                _ if line.rules != rules => format!("is for {}, not for {rules}", line.rules),
                plies if plies >= last_ply => too_long(plies),
                _ => continue,
            };
            return Err(Error::Settings(format!("opening {number} of the book {problem}")));
        }
        let mut lines = Vec::from_iter(&self.book);
        if self.shuffle {
            lines.shuffle(&mut Rng::seed_from_u64(seed));
        }
        Ok(OpeningSequence { lines, random_plies, usual_start: Board::new(rules), seed })
    }
}

/// A book of these games, in this order.
impl FromIterator<Game> for Openings {
    fn from_iter<I: IntoIterator<Item = Game>>(games: I) -> Self {
        games.into_iter().map(Entry::from).collect()
    }
}

/// A book of these games with their names, in this order.
impl FromIterator<Entry> for Openings {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let line = |Entry { name, game, .. }| Line {
            name,
            rules: game.rules(),
            start: (!game.has_usual_start()).then(|| Box::new(*game.start())),
            moves: game.history().to_vec(),
            is_over: game.winner().is_some(),
        };
        Self { book: entries.into_iter().map(line).collect(), ..Self::default() }
    }
}

/// The openings of one run, in the order in which they are played.
pub(super) struct OpeningSequence<'a> {
    lines: Vec<&'a Line>,
    random_plies: usize,
    usual_start: Board,
    seed: u64,
}

impl OpeningSequence<'_> {
    /// Sets `game` up with opening `index`, and returns its line of the book, if there is one.
    pub fn set_up(&self, index: u64, game: &mut Game) -> Option<&Line> {
        let line = index.checked_rem(self.lines.len() as u64).map(|at| self.lines[at as usize]);
        let start = line.and_then(|line| line.start.as_deref());
        game.restart(*start.unwrap_or(&self.usual_start));
        for &mv in line.iter().flat_map(|line| &line.moves) {
            game.play(mv).expect("a book's lines come from games");
        }
        if self.random_plies > 0 {
            let mut rng = Rng::seed_from_u64(derive_seed(self.seed, [index]));
            play_random_plies(game, self.random_plies, &mut rng);
        }
        line
    }

    /// A description for people, with a hash of the book that changes only when its games do.
    pub fn description(&self) -> String {
        let mut digest = Sha256::new();
        for line in &self.lines {
            let mut text = line.start.as_ref().map_or_else(String::new, ToString::to_string);
            line.moves.iter().for_each(|mv| _ = write!(text, " {mv}"));
            digest.update(text + "\n");
        }
        let book =
            format!("a book of {} ({})", self.lines.len(), hex::encode(&digest.finalize()[..8]));
        match (self.lines.len(), self.random_plies) {
            (0, 0) => "none".to_owned(),
            (0, plies) => format!("{plies} random plies"),
            (_, 0) => book,
            (_, plies) => format!("{book}, then {plies} random plies"),
        }
    }
}

/// Every player takes two steps that lose no ground and then places a wall, counted back from the
/// last ply. Uniformly random moves would nearly all be walls, and would use them up.
pub(crate) fn play_random_plies(game: &mut Game, plies: usize, rng: &mut Rng) {
    for later_plies in (0..plies).rev() {
        let (board, legal) = (*game.board(), game.legal_moves());
        let distances = board.distance_field(board.to_move());
        let here = distances.at(board.pawn(board.to_move())).unwrap_or(0);
        // An opening never ends the game.
        let steps = legal.pawn - distances.within(0);
        let any = MoveSet { pawn: steps, ..legal };
        let wanted = if (later_plies / game.rules().player_count()).is_multiple_of(3) {
            MoveSet { walls: legal.walls, ..MoveSet::default() }
        } else {
            MoveSet { pawn: steps & distances.within(here), ..MoveSet::default() }
        };
        let Some(moves) = [wanted, any].into_iter().find(|moves| !moves.is_empty()) else {
            return;
        };
        game.play(moves.random(rng)).expect("the move is one of the legal ones");
    }
}
