//! Adds a legality algorithm, and profiles it against the built-in ones.
//!
//! Run it with `cargo run --release --example custom_legality`.

use quoridor::board::{Board, Rules, SquareSet, WallSet};
use quoridor::legality::{Algorithm, Legality, SearchCounter};
use quoridor::profile::{Games, Profile};

/// Floods back from the goal, for only those walls that cut a best path.
#[derive(Default)]
struct Backwards;

impl Legality for Backwards {
    /// Nothing travels with a position: the board caches the paths.
    type State = ();

    fn stranding(
        &mut self,
        _: &mut (),
        board: &mut Board,
        candidates: WallSet,
        counter: &mut impl SearchCounter,
    ) -> WallSet {
        let mut stranding = WallSet::EMPTY;
        for player in board.rules().players() {
            let pawn = SquareSet::of(board.pawn(player));
            for wall in (candidates & board.best_path(player).cut_by()).iter().map(WallSet::of) {
                counter.search();
                if (board.open() - wall.blocked()).distance(board.goal(player), pawn).is_none() {
                    stranding |= wall;
                }
            }
        }
        stranding
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut profile = Profile::default();
    profile.algorithms.push(Algorithm::new::<Backwards>("backwards", "Floods from the goal"));
    let games = Games::played(&"random".parse()?, Rules::STANDARD, None, profile.seed, || ())?;
    for row in profile.run(&games, || ())?.algorithms {
        let (name, ns, wrong) = (row.name, row.ns_per_position, row.mismatches);
        println!("{name:12} {ns:9.0} ns a position, {wrong} mismatches");
    }
    Ok(())
}
