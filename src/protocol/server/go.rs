//! The arguments of UCI's `go`.

use std::time::Duration;

use super::read_time;
use crate::agent::{Clock, Limits};
use crate::board::Player;
use crate::notation::lines::excerpt;

/// What a `go` asks for.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    /// The limits that take the place of the agent's.
    pub limits: Option<Limits>,
    /// Whether the move waits for `stop`.
    pub infinite: bool,
    /// Whether it names a depth, which agents do not take from their caller.
    pub depth: bool,
}

impl Go {
    /// White is whoever moves first, and with four players, the third as well.
    pub fn parse(args: &str, mover: Player) -> Result<Self, String> {
        let (own_time, own_increment) =
            if mover.index().is_multiple_of(2) { ("wtime", "winc") } else { ("btime", "binc") };
        let (mut go, mut limits) = (Self::default(), Limits::default());
        let (mut remaining, mut increment, mut moves_to_go) = (None, Duration::ZERO, None);
        let mut words = args.split_whitespace();
        while let Some(word) = words.next() {
            if word == "infinite" {
                go.infinite = true;
                continue;
            }
            let value = words.next().unwrap_or_default();
            let bad = || format!("go: {word} takes a number, not `{}`", excerpt(value));
            let time = || read_time(value, Duration::from_millis(1)).ok_or_else(bad);
            let count = || value.parse::<u64>().map(|count| count.max(1)).map_err(|_| bad());
            match word {
                "movetime" => limits.time = Some(time()?),
                "nodes" => limits.sims = Some(count()?),
                "movestogo" => moves_to_go = Some(count()?),
                "depth" => go.depth = count().map(|_| true)?,
                _ if word == own_time => remaining = Some(time()?),
                _ if word == own_increment => increment = time()?,
                "wtime" | "btime" | "winc" | "binc" => time().map(drop)?,
                _ => return Err(format!("go: there is no argument `{}`", excerpt(word))),
            }
        }
        if let Some(remaining) = remaining {
            // A clock that is soon refilled is worth as much as an increment.
            let refill =
                moves_to_go.map_or(Duration::ZERO, |moves| remaining.div_f64(moves as f64));
            let increment = increment + refill.saturating_sub(remaining / 10);
            limits.clock = Some(Clock { remaining, increment });
        }
        if go.infinite {
            go.limits = Some(Limits::default());
        } else if limits != Limits::default() {
            go.limits = Some(limits);
        }
        Ok(go)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_player_reads_their_own_clock() {
        let clock = |mover| {
            let go = Go::parse("wtime 1000 btime -5 winc 10 binc 20", mover).unwrap();
            let clock = go.limits.unwrap().clock.unwrap();
            (clock.remaining.as_millis(), clock.increment.as_millis())
        };
        assert_eq!([clock(Player::One), clock(Player::Two)], [(1000, 10), (0, 20)]);
    }

    #[test]
    fn a_bare_go_leaves_the_agents_limits() {
        assert_eq!(Go::parse("", Player::One), Ok(Go::default()));
    }
}
