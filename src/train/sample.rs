//! Positions with what the net should learn to say about them, as fitting holds them in memory.

use super::labels::{Fraction, Label};
use super::selfplay::Played;
use crate::Memo;
use crate::board::{Board, Move, MoveKind, Orientation, Player, Setup, Square, Wall, WallSet};
use crate::eval::net::Net;

/// A label is drawn in proportion to its visits, and once at this many.
const VISITS_A_COPY: f32 = 48.0;
const FEWEST_COPIES: f32 = 0.33;
/// The positions of the game itself have this many, as only they rate every move.
const MOST_COPIES: f32 = 3.0;

const PLAYERS: [Player; 2] = [Player::One, Player::Two];

/// Moves with their probabilities.
pub(super) type Policy = [(Move, Fraction)];

#[derive(Clone, Copy, Debug)]
struct Packed {
    walls: WallSet,
    pawns: [Square; 2],
    walls_left: [u8; 2],
    to_move: Player,
    rates_every_move: bool,
    value: Fraction,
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
    pub fn of_games(games: &[Played]) -> Option<Self> {
        let (mut samples, mut seen) = (Self::default(), Memo::default());
        let mut add = |board: &Board, label: &Label| {
            let is_in_game = label.depth == 0;
            if seen.insert((board.key(), is_in_game), ()).is_none() {
                let decode = |&(code, chance)| Some((fitting_move(board, code)?, chance));
                let policy: Vec<_> = label.policy.iter().map(decode).collect::<Option<_>>()?;
                for _ in 0..copies(board, label) {
                    samples.push(board, label.value, &policy, is_in_game);
                }
            }
            Some(())
        };
        for game in games {
            let mut line = vec![Board::new(Net::RULES)];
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
        value: Fraction,
        policy: &Policy,
        rates_every_move: bool,
    ) {
        self.packed.push(Packed {
            walls: board.walls(),
            pawns: PLAYERS.map(|player| board.pawn(player)),
            walls_left: PLAYERS.map(|player| board.walls_left(player)),
            to_move: board.to_move(),
            rates_every_move,
            value,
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
        Sample { packed, policy, is_mirrored }
    }
}

/// How many samples a label becomes. The board's key rounds the number up or down, as a coin would.
fn copies(board: &Board, label: &Label) -> usize {
    let by_visits = (label.visits as f32 / VISITS_A_COPY).clamp(FEWEST_COPIES, MOST_COPIES);
    let copies = if label.depth == 0 { MOST_COPIES } else { by_visits };
    (copies + f32::from(board.key() as u8) / 256.0) as usize
}

/// The move with this `code`, if it is a step or a wall that fits on `board`.
pub(super) fn fitting_move(board: &Board, code: u16) -> Option<Move> {
    Move::from_code(code).filter(|mv| match mv.kind() {
        MoveKind::Pawn(to) => board.pawn_moves().contains(to),
        MoveKind::Wall(wall) => {
            board.walls_left(board.to_move()) > 0 && board.free_walls().contains(wall)
        }
        MoveKind::Pass => false,
    })
}

fn after(board: &Board, code: u16) -> Option<Board> {
    let mut next = *board;
    next.play_unchecked(fitting_move(board, code)?);
    Some(next)
}

impl Sample<'_> {
    /// The mover's expected score, from 0 to 1.
    #[inline(always)]
    pub fn value(&self) -> f32 {
        self.packed.value.get()
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        let Packed { walls, pawns, walls_left, to_move, .. } = self.packed;
        let mut setup = Setup { walls, to_move, ..Setup::new(Net::RULES) };
        if self.is_mirrored {
            setup.walls = WallSet::EMPTY;
            for orientation in Orientation::BOTH {
                for slot in walls.lying(orientation) {
                    setup.walls |= WallSet::of(self.wall(Wall { orientation, slot }));
                }
            }
        }
        for player in PLAYERS {
            setup.pawns[player] = self.square(pawns[player.index()], Net::RULES.width());
            setup.walls_left[player] = walls_left[player.index()];
        }
        Board::unchecked(&setup)
    }

    /// Whether the policy is over all legal moves, and not only over those that it lists.
    #[inline(always)]
    pub fn rates_every_move(&self) -> bool {
        self.packed.rates_every_move
    }

    /// The listed moves, with their probabilities.
    #[inline(always)]
    pub fn policy(&self) -> impl Iterator<Item = (Move, f32)> {
        self.policy.iter().map(|&(mv, chance)| {
            let mv = match mv.kind() {
                MoveKind::Pawn(to) => Move::pawn(self.square(to, Net::RULES.width())),
                MoveKind::Wall(wall) => Move::wall(self.wall(wall)),
                MoveKind::Pass => mv,
            };
            (mv, chance.get())
        })
    }

    #[inline(always)]
    fn square(&self, square: Square, files: u8) -> Square {
        let file = if self.is_mirrored { files - 1 - square.file() } else { square.file() };
        Square::at(file, square.rank())
    }

    #[inline(always)]
    fn wall(&self, wall: Wall) -> Wall {
        Wall { slot: self.square(wall.slot, Net::RULES.width() - 1), ..wall }
    }
}

#[cfg(test)]
impl Samples {
    /// One sample, with `policy` as moves and their probabilities.
    pub fn example(
        position: &str,
        value: f32,
        policy: &[(&str, f32)],
        rates_every_move: bool,
    ) -> Self {
        let board = crate::notation::parse_position(position, Net::RULES).unwrap();
        let listed = |&(mv, chance): &(&str, f32)| (mv.parse().unwrap(), Fraction::new(chance));
        let (mut samples, policy) = (Self::default(), Vec::from_iter(policy.iter().map(listed)));
        samples.push(&board, Fraction::new(value), &policy, rates_every_move);
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirrored_sample_teaches_the_mirrored_moves() {
        let policy = [("b1h", 0.25), ("d8", 0.75)];
        let samples = Samples::example("a3 / f6 / d2 e8 / 9 9 / 2", 0.5, &policy, true);
        let sample = samples.get(0, true);
        assert_eq!(sample.board().to_string(), "h3 / c6 / f2 e8 / 9 9 / 2");
        let moves: Vec<_> =
            sample.policy().map(|(mv, chance)| format!("{mv} {chance:.2}")).collect();
        assert_eq!(moves, ["g1h 0.25", "f8 0.75"]);
    }
}
