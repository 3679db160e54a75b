//! What the net is told beyond where the pieces are: the paths, and the walls that threaten them.

use crate::board::{Board, Player, ShortestPaths, WallSet};
use crate::eval::detours::{self, Detour, Detours, Maze};
use crate::game::Position;
use crate::legality::Referee;

/// The number of values that [`severity`] takes.
pub const SEVERITIES: usize = 8;

/// A detour's length on a coarser scale, on which 0 is none.
#[inline(always)]
pub fn severity(steps: u8) -> usize {
    [0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7][usize::from(steps.min(detours::LONGEST))]
}

/// One player's paths to the goal.
#[derive(Default)]
pub struct PlayerPaths {
    pub player: Player,
    pub shortest: ShortestPaths,
    /// The legal walls that would lengthen them, now or later.
    pub threats: Detours,
    /// The threat that would cost most if it came at the last moment.
    pub main_threat: Option<Detour>,
    /// The shortest paths once the main threat has been placed.
    pub bypass: ShortestPaths,
    /// The walls that would then lengthen the bypass.
    pub follow_ups: Detours,
    /// The walls that would shut the bypass. Placing one first makes the main threat illegal.
    pub defences: WallSet,
}

impl PlayerPaths {
    /// The wall that would lengthen the paths most if it were placed now.
    #[inline(always)]
    pub fn worst_threat(&self) -> Option<Detour> {
        let worst = self.threats.iter().copied().max_by_key(|threat| threat.steps);
        worst.filter(|threat| threat.steps > 0)
    }

    #[inline(always)]
    fn find_threats(&mut self, board: &Board, placeable: WallSet) {
        Maze::of(board, self.player).detours::<3, 3, true>(
            &self.shortest,
            placeable,
            &mut self.threats,
        );
    }

    #[inline(always)]
    fn find_bypass(&mut self, board: &Board, placeable: WallSet) {
        let harm = |threat: &Detour| u16::from(threat.late_steps) << 8 | u16::from(threat.steps);
        self.main_threat = self.threats.iter().copied().max_by_key(harm);
        let Some(Detour { wall, .. }) = self.main_threat else { return };
        let maze = Maze::of(board, self.player).with(wall);
        self.bypass = maze.shortest_paths();
        let fitting = placeable - WallSet::of(wall).conflicts();
        maze.detours::<3, 3, false>(&self.bypass, fitting, &mut self.follow_ups);
        for follow_up in &self.follow_ups {
            if follow_up.steps == detours::LONGEST {
                self.defences |= WallSet::of(follow_up.wall);
            }
        }
    }
}

/// It is filled in place, as it is too large to return.
#[derive(Default)]
pub struct PathFeatures {
    /// The mover's paths, then their opponent's.
    pub players: [PlayerPaths; 2],
    /// The walls that could be placed by whoever has one; none in a race.
    pub placeable: WallSet,
    /// The walls that fit but would strand somebody; none in a race.
    pub stranding: WallSet,
}

impl PathFeatures {
    #[inline(always)]
    pub fn fill(&mut self, position: &mut Position, referee: &mut Referee) {
        let players = [position.board().to_move(), position.board().next_to_move()];
        for (paths, player) in self.players.iter_mut().zip(players) {
            (paths.player, paths.shortest) = (player, position.shortest_paths(player));
            (paths.main_threat, paths.defences) = (None, WallSet::EMPTY);
            paths.threats.clear();
            paths.follow_ups.clear();
        }
        let free =
            if position.board().is_race() { WallSet::EMPTY } else { position.board().free_walls() };
        self.placeable = position.placeable(referee, free);
        self.stranding = free - self.placeable;
        let board = position.board();
        for (side, paths) in self.players.iter_mut().enumerate() {
            let is_attacked = board.walls_left(players[1 - side]) > 0;
            // The mover's own paths matter even if only they have walls, as they must not spoil them.
            if is_attacked || side == 0 {
                paths.find_threats(board, self.placeable);
            }
            if is_attacked {
                paths.find_bypass(board, self.placeable);
            }
        }
    }
}
