//! Positions with what the net should learn to say about them, as fitting holds them in memory.

use super::labels::{Fraction, Label};
use super::selfplay::SelfPlayGame;
use crate::Memo;
use crate::board::{
    Board, Move, MoveKind, MoveSet, PerPlayer, Player, Rules, Setup, Square, WallSet,
};

/// A label is drawn in proportion to its visits, and once at this many.
const VISITS_A_COPY: f32 = 48.0;
const FEWEST_COPIES: f32 = 0.33;
/// The positions of the game itself have this many, as only they rate every move.
const MOST_COPIES: f32 = 3.0;

/// Moves with their probabilities.
pub(super) type Policy = [(Move, Fraction)];

#[derive(Clone, Copy, Debug)]
struct Packed {
    walls: WallSet,
    rules: Rules,
    pawns: PerPlayer<Square>,
    walls_left: PerPlayer<u8>,
    to_move: Player,
    rates_every_move: bool,
    /// As in a [`Label`], and then zeros.
    chances: [Fraction; 3],
    policy_start: u32,
    policy_len: u8,
}

/// The samples of some games.
#[derive(Debug, Default)]
pub(super) struct Samples {
    packed: Vec<Packed>,
    policies: Vec<(Move, Fraction)>,
}

/// One of [`Samples`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample<'a> {
    packed: Packed,
    policy: &'a Policy,
    /// Whether east and west are swapped.
    is_mirrored: bool,
}

impl Samples {
    /// The samples of `games`, or `None` if one holds a move that cannot be played.
    ///
    /// A position counts once, or the first moves of the main lines would drown out the rest.
    pub fn of_games(games: &[SelfPlayGame]) -> Option<Self> {
        let (mut samples, mut seen) = (Self::default(), Memo::default());
        let mut add = |board: &Board, label: &Label| {
            let is_in_game = label.depth == 0;
            if seen.insert((board.rules(), board.key(), is_in_game), ()).is_none() {
                let decode = |&(code, chance)| Some((fitting_move(board, code)?, chance));
                let policy: Vec<_> = label.policy.iter().map(decode).collect::<Option<_>>()?;
                for _ in 0..copies(board, label) {
                    samples.push(board, &label.chances, &policy, is_in_game);
                }
            }
            Some(())
        };
        for game in games {
            let mut line = vec![Board::new(game.rules)];
            for (ply, tree) in game.trees.iter().enumerate() {
                for label in tree {
                    if label.depth > 0 {
                        line.truncate(label.depth.into());
                        line.push(after(line.last()?, label.mv)?);
                    }
                    add(line.get(usize::from(label.depth))?, label)?;
                }
                if let Some(&code) = game.moves.get(ply) {
                    line = vec![after(&line[0], code)?];
                }
            }
        }
        samples.packed.shrink_to_fit();
        samples.policies.shrink_to_fit();
        Some(samples)
    }

    /// Adds a sample. If it `rates_every_move`, those that `policy` lacks share what is left evenly.
    pub fn push(
        &mut self,
        board: &Board,
        chances: &[Fraction],
        policy: &Policy,
        rates_every_move: bool,
    ) {
        let Setup { rules, walls, pawns, walls_left, to_move } = board.setup();
        self.packed.push(Packed {
            walls,
            rules,
            pawns,
            walls_left,
            to_move,
            rates_every_move,
            chances: std::array::from_fn(|seat| chances.get(seat).copied().unwrap_or_default()),
            policy_start: self.policies.len() as u32,
            policy_len: policy.len() as u8,
        });
        self.policies.extend(policy);
    }

    pub fn len(&self) -> usize {
        self.packed.len()
    }

    #[inline(always)]
    pub fn get(&self, index: usize, is_mirrored: bool) -> Sample<'_> {
        let packed = self.packed[index];
        let policy = &self.policies[packed.policy_start as usize..][..packed.policy_len.into()];
        // In a mirror, four players would take their turns the other way round.
        Sample { packed, policy, is_mirrored: is_mirrored && packed.rules.player_count() == 2 }
    }
}

/// How many samples a label becomes. The board's key rounds the number up or down, as a coin would.
fn copies(board: &Board, label: &Label) -> usize {
    let by_visits = (label.visits as f32 / VISITS_A_COPY).clamp(FEWEST_COPIES, MOST_COPIES);
    let copies = if label.depth == 0 { MOST_COPIES } else { by_visits };
    (copies + f32::from(board.key() as u8) / 256.0) as usize
}

/// The move with this `code`, if it fits on `board`.
pub(super) fn fitting_move(board: &Board, code: u16) -> Option<Move> {
    Move::from_code(code).filter(|mv| match mv.kind() {
        MoveKind::Pawn(to) => board.pawn_moves().contains(to),
        MoveKind::Wall(wall) => {
            board.walls_left(board.to_move()) > 0 && board.free_walls().contains(wall)
        }
        MoveKind::Pass => board.pawn_moves().is_empty(),
    })
}

fn after(board: &Board, code: u16) -> Option<Board> {
    let mut next = *board;
    next.play_unchecked(fitting_move(board, code)?);
    Some(next)
}

impl Sample<'_> {
    /// The players' chances, from the mover on.
    #[inline(always)]
    pub fn chances(&self) -> [f32; 4] {
        let [a, b, c] = self.packed.chances.map(Fraction::get);
        let mut chances = [a, b, c, 0.0];
        chances[self.packed.rules.player_count() - 1] = (1.0 - a - b - c).max(0.0);
        chances
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        let Packed { walls, rules, pawns, walls_left, to_move, .. } = self.packed;
        let mut setup = Setup { rules, walls, pawns, walls_left, to_move };
        if self.is_mirrored {
            setup.walls = walls.iter().map(|wall| wall.mirrored(rules.width())).collect();
            setup.pawns = PerPlayer(pawns.0.map(|pawn| pawn.mirrored(rules.width())));
        }
        Board::unchecked(&setup)
    }

    /// Replaces `moves` with those of the `legal` ones that the policy rates, and adds their
    /// probabilities to `targets`.
    #[inline(always)]
    pub fn policy_target(&self, legal: MoveSet, moves: &mut Vec<Move>, targets: &mut Vec<f32>) {
        let (first, mut unlisted) = (targets.len(), legal);
        moves.clear();
        for (mv, chance) in self.policy() {
            if unlisted.contains(mv) {
                unlisted.remove(mv);
                moves.push(mv);
                targets.push(chance);
            }
        }
        if self.packed.rates_every_move {
            let left = (1.0 - targets[first..].iter().sum::<f32>()).max(0.0);
            moves.extend(unlisted.to_list().iter());
            targets.resize(first + moves.len(), left / unlisted.len() as f32);
        }
        let scale = 1.0 / targets[first..].iter().sum::<f32>().max(f32::MIN_POSITIVE);
        targets[first..].iter_mut().for_each(|chance| *chance *= scale);
    }

    /// The listed moves, with their probabilities.
    #[inline(always)]
    pub fn policy(&self) -> impl Iterator<Item = (Move, f32)> {
        let width = self.packed.rules.width();
        self.policy.iter().map(move |&(mv, chance)| {
            (if self.is_mirrored { mv.mirrored(width) } else { mv }, chance.get())
        })
    }
}

#[cfg(test)]
impl Samples {
    /// One sample, with `policy` as moves and their probabilities.
    pub fn example(
        position: &str,
        chances: &[f32],
        policy: &[(&str, f32)],
        rates_every_move: bool,
    ) -> Self {
        let rules = Rules::new(9, 9, chances.len() as u8 + 1).unwrap();
        let board = crate::notation::parse_position(position, rules).unwrap();
        let chances = Vec::from_iter(chances.iter().copied().map(Fraction::new));
        let listed = |&(mv, chance): &(&str, f32)| (mv.parse().unwrap(), Fraction::new(chance));
        let (mut samples, policy) = (Self::default(), Vec::from_iter(policy.iter().map(listed)));
        samples.push(&board, &chances, &policy, rates_every_move);
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirrored_sample_teaches_the_mirrored_moves() {
        let policy = [("b1h", 0.25), ("d8", 0.75)];
        let samples = Samples::example("a3 / f6 / d2 e8 / 9 9 / 2", &[0.5], &policy, true);
        let sample = samples.get(0, true);
        assert_eq!(sample.board().to_string(), "h3 / c6 / f2 e8 / 9 9 / 2");
        let moves: Vec<_> =
            sample.policy().map(|(mv, chance)| format!("{mv} {chance:.2}")).collect();
        assert_eq!(moves, ["g1h 0.25", "f8 0.75"]);
    }
}
