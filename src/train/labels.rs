//! A finished game's search graph, turned into labels.
//!
//! Every well-visited node is a position with a value that is better than the net's own, so one
//! game teaches thousands of positions, and they are those that searches really meet. The graph is
//! read once the game is over, when a late refutation can reach the early moves.
//! See Veness et al., "Bootstrapping from game tree search" (2009).

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::gumbel::improved_policy;
use crate::agent::Mcts;
use crate::agent::mcts::{Candidate, Outlook, Proof};
use crate::board::{Board, Move, PerPlayer};
use crate::eval::math::add_scaled;
use crate::game::Game;
use crate::{Memo, Rng};

/// A node with this many visits is labelled.
const LABELLED_VISITS: u32 = 12;
/// A node with this many is valued afresh from its children. A few such nodes are labelled too,
/// or the net would never be taught the positions that follow a bad move.
const REVALUED_VISITS: u32 = 4;
const SIDE_LINES_LABELLED: f64 = 0.15;
/// A node with this many visits teaches the policy too.
const POLICY_VISITS: u32 = 48;
/// A policy lists at most this many moves.
pub(super) const LISTED_MOVES: usize = 22;
/// A result counts for a little less with each ply before it, so that a winner does not dawdle.
const DISCOUNT: f32 = 0.998;

/// A number from 0 to 1, in parts of `u16::MAX`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fraction(#[serde(with = "postcard::fixint::le")] pub u16);

impl Fraction {
    pub fn new(fraction: f32) -> Self {
        Self((fraction * f32::from(u16::MAX)).round() as u16)
    }

    #[inline(always)]
    pub fn get(self) -> f32 {
        f32::from(self.0) / f32::from(u16::MAX)
    }
}

/// What the search concluded about one position. A tree of them is stored parents first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Label {
    /// The plies from the position in the game, which is at depth 0.
    pub depth: u16,
    /// The code of the move that leads here from the last label of the depth before.
    pub mv: u16,
    pub visits: u32,
    /// The players' chances from the mover on. The last player's is what is left, and is not listed.
    pub chances: Vec<Fraction>,
    /// Moves' codes with their probabilities. At depth 0 the other legal moves share what is
    /// left. Deeper, it compares only the moves that were tried, and may be empty.
    pub policy: Vec<(u16, Fraction)>,
}

/// A tree of labels for each ply of `game`, which `mcts` has searched from ply `first` on.
pub(super) fn trees(mcts: &Mcts, game: &Game, first: usize, rng: &mut Rng) -> Vec<Vec<Label>> {
    let mut walk = Walk { mcts, rng, values: Memo::default(), labels: Vec::new() };
    let boards: Vec<_> = game.boards().collect();
    let mut trees = vec![Vec::new(); boards.len()];
    // Backwards, so that each position of the game is the root of its own tree.
    for (ply, board) in boards.iter().enumerate().skip(first).rev() {
        if !is_obvious(board) {
            walk.visit(board, ply, None, Some((0, Move::PASS)));
            trees[ply] = std::mem::take(&mut walk.labels);
        }
    }
    trees
}

/// Whether a search would know the result without asking the net.
fn is_obvious(board: &Board) -> bool {
    Proof::at_a_glance(board).is_some()
}

struct Walk<'a> {
    mcts: &'a Mcts,
    rng: &'a mut Rng,
    /// The chances in each position met so far, by its key and ply.
    values: Memo<(u64, usize), PerPlayer<f32>>,
    labels: Vec<Label>,
}

impl Walk<'_> {
    /// The players' chances on `board`. `known` is what its parent knows of it.
    /// `place` is the depth and the move of its label, if it is to have one.
    fn visit(
        &mut self,
        board: &Board,
        ply: usize,
        known: Option<Outlook>,
        place: Option<(u16, Move)>,
    ) -> PerPlayer<f32> {
        if let Some(&value) = self.values.get(&(board.key(), ply)) {
            return value;
        }
        let mut moves = self.mcts.explored(board, ply);
        if known.is_some() {
            moves.retain(|candidate| candidate.visits > 0);
        }
        let visits: u32 = moves.iter().map(|candidate| candidate.visits).sum();
        let win = moves.iter().find(|candidate| candidate.score.is_win());
        let win =
            win.and_then(|win| Some(Proof { winner: board.to_move(), plies: win.score.plies()? }));
        let proof = known.and_then(|known| known.proof).or(win);
        if let (Some(known), None) = (known, proof)
            && visits < REVALUED_VISITS
        {
            return known.chances;
        }
        let place = place.filter(|&(depth, _)| {
            depth == 0
                || visits >= LABELLED_VISITS
                || self.rng.random_bool(SIDE_LINES_LABELLED) && !is_obvious(board)
        });
        let policy = improved_policy(&moves, self.mcts.tuning().temperature);
        let index = self.labels.len();
        if let Some((depth, mv)) = place {
            let teaches_policy = depth == 0 || visits >= POLICY_VISITS && moves.len() > 1;
            let policy = if teaches_policy { likeliest(&moves, &policy) } else { Vec::new() };
            self.labels.push(Label { depth, mv: mv.code(), visits, chances: Vec::new(), policy });
        }

        // The weights are those of the time of the search. With hindsight, a move that turned out
        // badly would pass its weight to rivals that only look better for being less examined.
        let (mut total, mut weights) = ([0.0; 4], f32::MIN_POSITIVE);
        for (candidate, chance) in moves.iter().zip(policy).filter(|(c, _)| c.visits > 0) {
            let mut child = *board;
            child.play_unchecked(candidate.mv);
            let place = place.map(|(depth, _)| (depth + 1, candidate.mv));
            let known = self.mcts.outlook(board, ply, candidate);
            let chances = self.visit(&child, ply + 1, Some(known), place);
            let weight = chance * candidate.visits as f32;
            add_scaled(&mut total, weight, &chances.0);
            weights += weight;
        }
        let (chances, kept) = match proof {
            Some(proof) => (Outlook::proven(proof).chances.0, DISCOUNT.powi(proof.plies.into())),
            None => (total.map(|total| total / weights), DISCOUNT),
        };
        let players = board.rules().player_count();
        let even = 1.0 / players as f32;
        let value = PerPlayer(chances.map(|chance| even + kept * (chance - even)));
        if place.is_some() {
            let seats = board.rules().players_from(board.to_move());
            self.labels[index].chances =
                seats.take(players - 1).map(|player| Fraction::new(value[player])).collect();
        }
        self.values.insert((board.key(), ply), value);
        value
    }
}

fn likeliest(moves: &[Candidate], policy: &[f32]) -> Vec<(u16, Fraction)> {
    let mut listed: Vec<_> = moves.iter().map(|candidate| candidate.mv).zip(policy).collect();
    listed.sort_by(|a, b| b.1.total_cmp(a.1));
    listed.truncate(LISTED_MOVES);
    listed.into_iter().map(|(mv, &chance)| (mv.code(), Fraction::new(chance))).collect()
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::agent::Limits;
    use crate::board::Rules;
    use crate::eval::Evaluator;
    use crate::eval::net::Net;
    use crate::notation::parse_position;
    use crate::train::sample::Samples;
    use crate::train::selfplay::{self, searcher};

    /// The label of the last position, after `moves` from `position` and one search.
    fn label(position: &str, moves: &[&str]) -> Label {
        let board = parse_position(position, Rules::STANDARD).unwrap();
        let (mut game, rng) =
            (Game::from_board(board, Default::default()), &mut Rng::seed_from_u64(1));
        moves.iter().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
        let mut mcts = searcher(crate::eval::PathEvaluator, 400);
        crate::train::gumbel::search(
            &mut mcts.start(&mut game, Limits::default()).unwrap(),
            400,
            rng,
        );
        trees(&mcts, &game, moves.len(), rng).remove(moves.len()).remove(0)
    }

    #[test]
    fn a_proven_result_is_the_movers_and_fades_with_its_length() {
        let worth = |plies| 0.5 * DISCOUNT.powi(plies);
        let won = label("/ / a8 i5 / 1 1 / 1", &[]);
        assert_eq!(won.chances[0], Fraction::new(0.5 + worth(1)));
        assert_eq!(Move::from_code(won.policy[0].0).unwrap().to_string(), "a9");
        // Player 2 is seven steps from home, and one wall cannot make up for that.
        let lost = label("/ / e8 a8 / 1 1 / 2", &[]);
        assert!(lost.chances[0].get() < 0.1, "{lost:?}");
    }

    #[test]
    fn a_label_does_not_depend_on_the_game_before_it() {
        let position = "/ / e2 e8 / 2 9 / 1";
        let (fresh, repeated) = (label(position, &[]), label(position, &["d2", "d8", "e2", "e8"]));
        assert!(fresh.chances[0].get() < 0.4);
        assert_eq!(fresh, repeated);
    }

    #[test]
    fn a_games_labels_favour_its_winner_and_agree_with_a_fresh_look() {
        for rules in [Rules::STANDARD, Rules::new(7, 7, 4).unwrap()] {
            let mut net = Net::built_in_for(rules);
            let (mut mcts, rng) = (searcher(net.clone(), 100), &mut Rng::seed_from_u64(2));
            let games = [(); 4].map(|()| selfplay::play(&mut mcts, rules, 100, rng).unwrap());
            for game in games.iter().filter(|game| game.winner.is_some()) {
                let (ply, tree) =
                    game.trees.iter().enumerate().rfind(|(_, tree)| !tree.is_empty()).unwrap();
                let mover = (ply % rules.player_count()) as u8;
                assert_eq!(tree[0].chances[0].get() > 0.5, game.winner == Some(mover));
            }
            let samples = Samples::of_games(&games).unwrap();
            // The net's mean error, if each label is given to the player who sits `shift` seats on.
            let mut error = |shift: usize| {
                let (players, mut total) = (rules.player_count(), 0.0);
                for sample in (0..samples.len()).map(|index| samples.get(index, false)) {
                    let (board, referee) = (sample.board(), &mut Default::default());
                    let values =
                        net.values(&mut crate::game::Position::new(board, referee), referee);
                    for player in rules.players() {
                        let seat = (board.turns_before(player) + shift) % players;
                        total += (values[player] - sample.chances()[seat]).abs();
                    }
                }
                total / (players * samples.len()) as f32
            };
            let (right, wrong) = (error(0), error(1));
            assert!(samples.len() > 600 && right < 0.15 && wrong > 2.0 * right, "{right} {wrong}");
        }
    }
}
