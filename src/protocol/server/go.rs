//! The arguments of UCI's `go`.

use std::time::Duration;

use super::read_time;
use crate::agent::{Clock, Limits};
use crate::board::{Move, MoveSet};
use crate::game::Game;
use crate::notation::lines::excerpt;
use crate::protocol::clock_words;

const KEYWORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

/// What a `go` asks for.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    /// The limits that take the place of the agent's.
    pub limits: Option<Limits>,
    /// The only moves to search, if not all.
    pub moves: Option<MoveSet>,
    /// Whether the move waits for `stop`.
    pub infinite: bool,
    /// Whether the limits apply only from `ponderhit` on.
    pub ponder: bool,
    /// What was wrong with the words that were skipped. A runner still waits for a move.
    pub errors: Vec<String>,
}

impl Go {
    pub fn parse(args: &str, game: &mut Game) -> Self {
        let (own_time, own_increment) = clock_words(game.board().to_move());
        let (mut go, mut limits) = (Self::default(), Limits::default());
        let (mut remaining, mut increment, mut moves_to_go) = (None, None, None);
        let mut words = args.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut value = || words.next_if(|next| !KEYWORDS.contains(next));
            match word {
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => std::iter::from_fn(value).for_each(|name| go.allow(name, game)),
                "movetime" => limits.time = go.time(word, value()),
                "nodes" => limits.sims = go.count(word, value()),
                "depth" => limits.depth = go.count(word, value()).map(|n| n.min(255) as u8),
                "movestogo" => moves_to_go = go.count(word, value()),
                // Every search looks for the quickest win, and ends once it has proved one.
                "mate" => _ = go.count(word, value()),
                _ if word == own_time => remaining = go.time(word, value()),
                _ if word == own_increment => increment = go.time(word, value()),
                "wtime" | "btime" | "winc" | "binc" => _ = go.time(word, value()),
                _ => go.errors.push(format!("there is no argument `{}`", excerpt(word))),
            }
        }
        if let Some(remaining) = remaining {
            // A clock that is soon refilled is worth as much as an increment.
            let refill =
                moves_to_go.map_or(Duration::ZERO, |moves| remaining.div_f64(moves as f64));
            let increment = increment.unwrap_or_default() + refill.saturating_sub(remaining / 10);
            limits.clock = Some(Clock { remaining, increment });
        }
        if go.infinite {
            go.limits = Some(Limits::default());
        } else if limits != Limits::default() {
            go.limits = Some(limits);
        }
        go
    }

    fn allow(&mut self, name: &str, game: &mut Game) {
        match name.parse::<Move>().ok().filter(|&mv| game.check(mv).is_ok()) {
            Some(mv) => self.moves.get_or_insert_default().insert(mv),
            None => self.errors.push(format!("`{}` is not a legal move", excerpt(name))),
        }
    }

    fn time(&mut self, word: &str, value: Option<&str>) -> Option<Duration> {
        self.number(word, value, |text| read_time(text, Duration::from_millis(1)))
    }

    fn count(&mut self, word: &str, value: Option<&str>) -> Option<u64> {
        self.number(word, value, |text| text.parse().ok()).map(|count: u64| count.max(1))
    }

    fn number<T>(
        &mut self,
        word: &str,
        value: Option<&str>,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let number = value.and_then(read);
        if number.is_none() {
            let found = value.map(|text| format!(", not `{}`", excerpt(text))).unwrap_or_default();
            self.errors.push(format!("{word} takes a number{found}"));
        }
        number
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;

    #[test]
    fn each_player_reads_their_own_clock() {
        let mut game = Game::new(Rules::STANDARD);
        for expected in [(1000, 10), (0, 20)] {
            let go = Go::parse("wtime 1000 btime -5 winc 10 binc 20", &mut game);
            let clock = go.limits.unwrap().clock.unwrap();
            assert_eq!((clock.remaining.as_millis(), clock.increment.as_millis()), expected);
            let mv = game.legal_moves().nth(0);
            game.play(mv).unwrap();
        }
    }

    #[test]
    fn a_bare_go_leaves_the_agents_limits() {
        assert_eq!(Go::parse("", &mut Game::new(Rules::STANDARD)), Go::default());
    }
}
