//! A position with what the net should learn to say about it.

use bytemuck::{Pod, Zeroable};

use crate::board::{Board, Move, MoveKind, Orientation, Player, Setup, Square, Wall, WallSet};
use crate::eval::net::Net;

/// A sample keeps this many of the likeliest moves; the others share what is left evenly.
const KEPT_MOVES: usize = 22;
const CERTAIN: f32 = u16::MAX as f32;

/// 128 bytes, which are stored as they are.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Sample {
    walls: WallSet,
    pawns: [u8; 2],
    walls_left: [u8; 2],
    to_move: u16,
    /// The mover's expected score, in parts of `u16::MAX`.
    value: u16,
    /// Moves' codes with their probabilities, in parts of `u16::MAX`.
    policy: [[u16; 2]; KEPT_MOVES],
}

const PLAYERS: [Player; 2] = [Player::One, Player::Two];

impl Sample {
    pub fn new(board: &Board, mut policy: Vec<(Move, f32)>) -> Self {
        let mut sample = Self {
            walls: board.walls(),
            pawns: PLAYERS.map(|player| board.pawn(player).index() as u8),
            walls_left: PLAYERS.map(|player| board.walls_left(player)),
            to_move: board.to_move().index() as u16,
            ..Self::zeroed()
        };
        policy.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        for (kept, (mv, chance)) in sample.policy.iter_mut().zip(policy) {
            *kept = [mv.code(), (chance * CERTAIN) as u16];
        }
        sample
    }

    /// The mover's expected score, from 0 to 1.
    pub fn value(&self) -> f32 {
        f32::from(self.value) / CERTAIN
    }

    pub fn set_value(&mut self, value: f32) {
        self.value = (value * CERTAIN).round() as u16;
    }

    /// The board, or `None` if the sample is damaged.
    pub fn board(&self) -> Option<Board> {
        let mut setup = Setup::new(Net::RULES);
        setup.walls = self.walls;
        setup.to_move = *PLAYERS.get(usize::from(self.to_move))?;
        for player in PLAYERS {
            setup.pawns[player] = Square::from_index(self.pawns[player.index()].into())?;
            setup.walls_left[player] = self.walls_left[player.index()];
        }
        setup.validate().ok().filter(|board| board.winner().is_none())
    }

    /// Writes the probability of each of the legal `moves`, which are in order, to `chances`.
    #[inline(always)]
    pub fn policy(&self, moves: &[Move], chances: &mut [f32]) {
        let kept: f32 = self.policy.iter().map(|&[_, chance]| f32::from(chance) / CERTAIN).sum();
        chances.fill((1.0 - kept) / moves.len() as f32);
        for &[code, chance] in self.policy.iter().take_while(|&&[_, chance]| chance > 0) {
            if let Ok(index) = moves.binary_search_by_key(&code, |mv| mv.code()) {
                chances[index] += f32::from(chance) / CERTAIN;
            }
        }
    }

    /// The same sample with east and west swapped, or `None` if it is damaged.
    pub fn mirrored(mut self) -> Option<Self> {
        let mut walls = WallSet::EMPTY;
        for orientation in Orientation::BOTH {
            for slot in self.walls.lying(orientation) {
                walls |= WallSet::of(mirror_wall(Wall { orientation, slot })?);
            }
        }
        self.walls = walls;
        for pawn in &mut self.pawns {
            *pawn = mirror(Square::from_index((*pawn).into())?, Net::RULES.width())?.index() as u8;
        }
        for [code, _] in &mut self.policy {
            *code = match Move::from_code(*code)?.kind() {
                MoveKind::Pawn(to) => Move::pawn(mirror(to, Net::RULES.width())?),
                MoveKind::Wall(wall) => Move::wall(mirror_wall(wall)?),
                MoveKind::Pass => return None,
            }
            .code();
        }
        Some(self)
    }
}

fn mirror(square: Square, files: u8) -> Option<Square> {
    Square::new((files - 1).checked_sub(square.file())?, square.rank())
}

fn mirror_wall(wall: Wall) -> Option<Wall> {
    Some(Wall { slot: mirror(wall.slot, Net::RULES.width() - 1)?, ..wall })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::notation::parse_position;

    #[test]
    fn a_mirrored_sample_teaches_the_mirrored_moves() {
        let board = parse_position("a3 / f6 / d2 e8 / 9 9 / 2", Net::RULES).unwrap();
        let policy =
            [("b1h", 0.25), ("d8", 0.75)].map(|(mv, chance)| (mv.parse().unwrap(), chance));
        let sample = Sample::new(&board, policy.into()).mirrored().unwrap();
        let board = sample.board().unwrap();
        assert_eq!(board.to_string(), "h3 / c6 / f2 e8 / 9 9 / 2");

        let moves = Game::from_board(board, Default::default()).legal_moves().to_list();
        let mut chances = vec![0.0; moves.len()];
        sample.policy(&moves, &mut chances);
        let likely = moves.iter().zip(chances).filter(|(_, chance)| *chance > 0.01);
        assert_eq!(
            likely.map(|(mv, chance)| format!("{mv} {chance:.2}")).collect::<Vec<_>>(),
            ["f8 0.75", "g1h 0.25"]
        );
    }
}
