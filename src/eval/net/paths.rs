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
    /// Whether any other player has a wall.
    pub is_attacked: bool,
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
        Maze::of(board, self.player).detours::<true>(&self.shortest, placeable, &mut self.threats);
    }

    #[inline(always)]
    fn find_bypass(&mut self, board: &Board, placeable: WallSet) {
        let harm = |threat: &Detour| u16::from(threat.late_steps) << 8 | u16::from(threat.steps);
        self.main_threat = self.threats.iter().copied().max_by_key(harm);
        let Some(Detour { wall, .. }) = self.main_threat else { return };
        let maze = Maze::of(board, self.player).with(wall);
        self.bypass = maze.shortest_paths();
        let fitting = placeable - WallSet::of(wall).conflicts();
        maze.detours::<false>(&self.bypass, fitting, &mut self.follow_ups);
        for follow_up in &self.follow_ups {
            if follow_up.steps == detours::LONGEST {
                self.defences |= WallSet::of(follow_up.wall);
            }
        }
    }
}

/// Two players who start opposite each other, with the one who moves sooner first.
pub type Pair = [PlayerPaths; 2];

/// It is filled in place, as it is too large to return.
#[derive(Default)]
pub struct PathFeatures {
    /// The mover's pair and then, in a game of four, the other.
    pub pairs: [Pair; 2],
    /// The walls that could be placed by whoever has one; none in a race.
    pub placeable: WallSet,
    /// The walls that fit but would strand somebody; none in a race.
    pub stranding: WallSet,
}

impl PathFeatures {
    #[inline(always)]
    pub fn fill(&mut self, position: &mut Position, referee: &mut Referee) {
        let (count, mover) = (position.board().rules().player_count(), position.board().to_move());
        let players = &mut self.pairs.as_flattened_mut()[..count];
        let turns = if count == 2 { [0, 1, 0, 0] } else { [0, 2, 1, 3] };
        let stocks = Player::ALL.map(|player| position.board().walls_left(player));
        for (paths, turn) in players.iter_mut().zip(turns) {
            let player = Player::ALL[(mover.index() + turn) & (count - 1) & 3];
            (paths.player, paths.shortest) = (player, position.shortest_paths(player));
            paths.is_attacked = stocks.iter().sum::<u8>() > stocks[player.index()];
            (paths.main_threat, paths.defences) = (None, WallSet::EMPTY);
            paths.threats.clear();
            paths.follow_ups.clear();
        }
        let free =
            if position.board().is_race() { WallSet::EMPTY } else { position.board().free_walls() };
        self.placeable = position.placeable(referee, free);
        self.stranding = free - self.placeable;
        let board = position.board();
        for paths in players {
            // The mover's own paths matter even if only they have walls, as they must not spoil them.
            if paths.is_attacked || paths.player == mover {
                paths.find_threats(board, self.placeable);
            }
            if paths.is_attacked {
                paths.find_bypass(board, self.placeable);
            }
        }
    }

    /// The pairs that play on `board`.
    #[inline(always)]
    pub fn pairs_on(&self, board: &Board) -> &[Pair] {
        &self.pairs[..board.rules().player_count() / 2]
    }
}
