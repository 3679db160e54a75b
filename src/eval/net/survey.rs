//! What the net is told beyond where the pieces are: the paths, and the walls that threaten them.

use crate::board::{Player, ShortestPaths, WallSet};
use crate::eval::detours::{self, Detour, Detours};
use crate::game::Position;
use crate::legality::Referee;

use super::view::SIZE;

/// The number of values that [`severity`] takes.
pub const SEVERITIES: usize = 8;

/// A detour's length on a coarser scale, on which 0 is none.
#[inline(always)]
pub fn severity(steps: u8) -> usize {
    [0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7][usize::from(steps.min(detours::LONGEST))]
}

/// One player's way to the goal.
pub struct Way {
    pub player: Player,
    pub paths: ShortestPaths,
    /// The legal walls that would lengthen it.
    pub threats: Detours,
}

impl Way {
    /// The wall that would lengthen the way most.
    #[inline(always)]
    pub fn worst_threat(&self) -> Option<Detour> {
        self.threats.iter().copied().max_by_key(|threat| threat.steps)
    }
}

pub struct Survey {
    /// The mover's way, then their opponent's.
    pub ways: [Way; 2],
    /// The walls that could be placed by whoever has one; none in a race.
    pub placeable: WallSet,
    /// The walls that fit but would strand somebody; none in a race.
    pub stranding: WallSet,
}

impl Survey {
    /// An empty survey, to be filled in place: it is too large to return.
    pub fn blank() -> Self {
        let way = || Way {
            player: Player::One,
            paths: ShortestPaths::default(),
            threats: Detours::new(),
        };
        Self { ways: [way(), way()], placeable: WallSet::EMPTY, stranding: WallSet::EMPTY }
    }

    #[inline(always)]
    pub fn fill(&mut self, position: &mut Position, referee: &mut Referee) {
        let players = [position.board().to_move(), position.board().next_to_move()];
        for (way, player) in self.ways.iter_mut().zip(players) {
            (way.player, way.paths) = (player, position.shortest_paths(player));
            way.threats.clear();
        }
        let free =
            if position.board().is_race() { WallSet::EMPTY } else { position.board().free_walls() };
        self.placeable = position.placeable(referee, free);
        self.stranding = free - self.placeable;
        let board = position.board();
        for way in &mut self.ways {
            // The mover's own way matters even if only they have walls, as they must not spoil it.
            if way.player == players[0] || board.walls_left(players[0]) > 0 {
                detours::find::<SIZE>(
                    board,
                    way.player,
                    &way.paths,
                    self.placeable,
                    &mut way.threats,
                );
            }
        }
    }
}
