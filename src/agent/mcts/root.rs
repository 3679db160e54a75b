//! The position that a search starts from, and what the tree says about it.

use std::cmp::Ordering;

use super::node::Edge;
use super::tree::Tree;
use super::{Outlook, Score};
use crate::agent::Line;
use crate::board::{Board, Move, MoveKind, MoveSet, Player};
use crate::eval::math::rough_log2;
use crate::game::{Game, Position};

const LONGEST_PV: usize = 24;
/// A move may be played in place of the most visited one if it has more than this fraction of its visits,
const RIVAL_SHARE: u32 = 16;
/// and a score that is better by this much for each halving of them.
const SCORE_A_DOUBLING: f32 = 0.028;

/// A node's key. It includes the ply, which keeps the graph free of cycles.
#[inline(always)]
pub(super) fn node_key(board_key: u64, ply: usize) -> u64 {
    board_key.wrapping_add((ply as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

pub(super) struct Root {
    pub position: Position,
    pub ply: usize,
    /// The keys of this board and of the [earlier ones](Game::recent_keys) that could come up again.
    ///
    /// Only a return to one of these counts as a repetition. A node is shared by all the paths that
    /// lead to it, so a score that depended on the path would be wrong for the others.
    pub history: Vec<u64>,
    /// The only moves to search, if not all.
    pub moves: Option<MoveSet>,
}

/// What the search knows of one of the root's moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub mv: Move,
    pub prior: f32,
    pub visits: u32,
    pub score: Score,
}

impl Candidate {
    pub(super) fn of(edge: &Edge) -> Self {
        let choice = edge.choice();
        Self {
            mv: choice.mv(),
            prior: choice.prior(),
            visits: edge.visits.get(),
            score: edge.score.get(),
        }
    }

    /// The outlook once the move has been played on `board` at `ply`.
    pub(super) fn outlook(&self, tree: &Tree, board: &Board, ply: usize) -> Outlook {
        let known = tree.has_outlooks().then(|| {
            let mut after = *board;
            after.play_unchecked(self.mv);
            tree.peek_outlook(node_key(after.key(), ply + 1))
        });
        let known = known.flatten();
        known.unwrap_or_else(|| Outlook::spread(self.score, board.to_move(), board.rules()))
    }

    fn merit(&self) -> f32 {
        self.score.0 + SCORE_A_DOUBLING * rough_log2(self.visits as f32)
    }

    /// Better moves come first: proofs by their scores, and the rest by visits.
    fn order(&self, other: &Self) -> Ordering {
        let proof =
            |candidate: &Self| if candidate.score.is_proven() { candidate.score.0 } else { 0.0 };
        (proof(other).total_cmp(&proof(self)))
            .then_with(|| {
                if self.score.is_proven() {
                    Ordering::Equal
                } else {
                    other.visits.cmp(&self.visits)
                }
            })
            .then_with(|| other.score.0.total_cmp(&self.score.0))
    }
}

impl Root {
    pub fn new(game: &mut Game) -> Self {
        let (ply, mut history) = (game.history().len(), game.recent_keys());
        history.push(game.board().key());
        // Every simulation copies the position, so its caches are filled once, here.
        game.legal_moves();
        Self { position: game.explore().0, ply, history, moves: None }
    }

    /// Whether the scores from a search of `last` hold in a search of this root.
    pub fn can_follow(&self, last: &Self) -> bool {
        let [now, then] = [self, last].map(|root| root.position.board());
        let has_more_walls = now.walls() != then.walls() && (then.walls() - now.walls()).is_empty();
        now.rules() == then.rules()
            && self.ply >= last.ply
            && (has_more_walls || last.history.iter().all(|key| self.history.contains(key)))
    }

    #[inline(always)]
    pub fn player(&self) -> Player {
        self.position.board().to_move()
    }

    /// A narrowed root has a node of its own, since its score is not that of the position.
    pub fn key(&self) -> u64 {
        let salt = self.moves.map_or(0, |moves| fxhash::hash64(&*moves.to_list()) | 1 << 63);
        node_key(self.position.board().key(), self.ply) ^ salt
    }

    /// What a repetition is worth to the player whose move completes it.
    ///
    /// Between two it is a draw. Among four, whoever steps ahead draws everybody's walls, and all
    /// might shuffle for ever. So there it is shunned.
    #[inline(always)]
    pub fn repetition(&self) -> Score {
        if self.position.board().rules().player_count() == 2 { Score::DRAW } else { Score(-1.0) }
    }

    /// Drops what an earlier search thought of one of the root's edges, if it has since become a repetition.
    pub fn mark_repetition(&self, edge: &Edge) {
        let mut board = *self.position.board();
        board.play_unchecked(edge.choice().mv());
        let score = edge.score.get();
        let is_stale = edge.visits.get() > 0 && !score.is_proven() && score != self.repetition();
        if is_stale && self.history.contains(&board.key()) {
            edge.visits.set(1);
            edge.score.set(self.repetition());
        }
    }

    /// The root's moves, best first.
    pub fn ranking(&self, tree: &Tree) -> Vec<Candidate> {
        let mut moves: Vec<_> =
            tree.peek(self.key()).unwrap_or_default().iter().map(Candidate::of).collect();
        if moves.iter().all(|candidate| candidate.score.is_loss()) {
            // Of moves that lose equally slowly, one that gains ground is ready for a mistake.
            moves.sort_by_cached_key(|candidate| {
                distance_after(self.position.board(), candidate.mv)
            });
        }
        moves.sort_by(Candidate::order);
        // Visits lag behind scores, so a rival that has lately overtaken the leader is the better move.
        if let Some(&leader) = moves.first().filter(|leader| !leader.score.is_proven()) {
            let is_rival = |rival: &&Candidate| rival.visits > leader.visits / RIVAL_SHARE;
            let rivals = moves.iter().take_while(is_rival).enumerate();
            let best = rivals.min_by(|(_, a), (_, b)| b.merit().total_cmp(&a.merit()));
            let index = best.map_or(0, |(index, _)| index);
            moves[..=index].rotate_right(1);
        }
        moves
    }

    /// The moves that have been tried, best first.
    pub fn lines(&self, tree: &Tree) -> Vec<Line> {
        let chances =
            |candidate: Candidate| candidate.outlook(tree, self.position.board(), self.ply).chances;
        let line = |candidate: Candidate| Line {
            mv: candidate.mv,
            value: candidate.score.expected(),
            visits: candidate.visits.into(),
            // Readers take a proven line's length for the win's, so a solver's win is only a value.
            proven: candidate.score.is_proven() && candidate.score != Score::WIN_OF_UNKNOWN_LENGTH,
            pv: self.variation(tree, candidate.mv),
            chances: tree.has_outlooks().then(|| chances(candidate)),
        };
        self.ranking(tree).into_iter().filter(|candidate| candidate.visits > 0).map(line).collect()
    }

    fn variation(&self, tree: &Tree, first: Move) -> Vec<Move> {
        let (mut board, mut ply) = (*self.position.board(), self.ply);
        let next = |&mv: &Move| {
            board.play_unchecked(mv);
            ply += 1;
            let edges = tree.peek(node_key(board.key(), ply))?;
            let tried = edges.iter().map(Candidate::of).filter(|candidate| candidate.visits > 0);
            Some(tried.min_by(Candidate::order)?.mv)
        };
        std::iter::successors(Some(first), next).take(LONGEST_PV).collect()
    }
}

fn distance_after(board: &Board, mv: Move) -> u8 {
    let MoveKind::Pawn(to) = mv.kind() else { return u8::MAX };
    board.distance_from(to, board.to_move()).unwrap_or(u8::MAX)
}
