//! Timed searches, each from an empty tree, and the signature of what the searches decide.

use sha2::{Digest, Sha256};

use super::{Pass, games, is_middlegame, new_game, spec};
use crate::agent::{Agent, Control, Decision};
use crate::board::Rules;
use crate::game::Game;
use crate::legality::Algorithm;

/// Between them, these use every evaluator and every kind of search.
const SIGNATURE_AGENTS: [&str; 7] = [
    "mcts:sims=1000",
    "mcts:eval=path,sims=1000",
    "mcts:eval=rollout,sims=1000",
    "mcts:eval=random,sims=1000",
    "alphabeta:nodes=10000",
    "dijkstra:nodes=10000",
    "lookahead:depth=3",
];

fn agent(text: &str) -> Box<dyn Agent> {
    spec(text).build(&Rules::STANDARD).expect("the built-in agents play the standard game")
}

fn decide(agent: &mut dyn Agent, game: &mut Game) -> Decision {
    let decision = agent.new_game(0).and_then(|()| agent.choose(game, &Control::default()));
    decision.expect("the built-in agents do not fail")
}

/// Twelve games, cut at points spread over the first half of their middlegames.
fn middlegames(algorithm: Algorithm) -> Vec<Game> {
    let cut = |(index, mut game): (usize, Game)| {
        let opening = game.boards().take_while(|board| !is_middlegame(board)).count();
        game.rewind(opening + (game.history().len() - opening) * index / 24);
        game
    };
    games(algorithm).take(12).enumerate().map(cut).collect()
}

fn searches(text: &str, mut games: Vec<Game>) -> Pass {
    let mut agent = agent(text);
    Box::new(move || games.iter_mut().map(|game| decide(&mut *agent, game).sims).sum())
}

pub(super) fn from_the_start(text: &str, algorithm: Algorithm) -> Pass {
    searches(text, vec![new_game(algorithm)])
}

pub(super) fn in_middlegames(text: &str, algorithm: Algorithm) -> Pass {
    searches(text, middlegames(algorithm))
}

/// A hash of what the searching agents decide in fixed positions.
///
/// It is the same on every CPU and under every `algorithm`. A change that is only meant to be
/// faster must leave it alone, and a change that moves it needs a match to back it.
pub fn signature(algorithm: Algorithm) -> String {
    let (mut digest, mut games) = (Sha256::new(), middlegames(algorithm));
    for mut agent in SIGNATURE_AGENTS.map(agent) {
        for game in &mut games {
            let Decision { mv, value, sims } = decide(&mut *agent, game);
            digest.update(format!("{mv} {value:?} {sims}\n"));
        }
    }
    hex::encode(&digest.finalize()[..6])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A new net or a change to a search moves this value. Nothing else may, on any platform.
    #[test]
    fn the_signature_is_the_pinned_one() {
        assert_eq!(signature(Algorithm::default()), "c5dac9f4f309");
    }
}
