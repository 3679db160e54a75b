//! The pieces on the board, and how a move changes them.

use super::{
    EdgeSet, Geometry, Move, MoveKind, PerPlayer, Player, Rules, Setup, Side, Square, SquareSet,
    Wall, WallConflict, WallSet,
};

/// Walls, pawns and the player to move, with each player's distance and best path cached.
///
/// Every player has a path to their goal. Boards are equal when their pieces are.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    geometry: &'static Geometry,
    rules: Rules,
    /// What `rules` give, at the cost of one load.
    goal_sides: PerPlayer<Side>,
    open: EdgeSet,
    walls: WallSet,
    free: WallSet,
    pawns: PerPlayer<Square>,
    occupied: SquareSet,
    walls_left: PerPlayer<u8>,
    to_move: Player,
    winner: Option<Player>,
    /// The cached open edges that lead from each pawn to its goal; empty when unknown.
    pub(super) routes: PerPlayer<EdgeSet>,
    /// Each route's length while it is a best path; 0 when it may be longer, or is unknown.
    pub(super) best_lengths: PerPlayer<u8>,
}

impl Board {
    /// The board before the first move.
    pub fn new(rules: Rules) -> Self {
        Self::unchecked(&Setup::new(rules))
    }

    pub(crate) fn unchecked(setup: &Setup) -> Self {
        let (rules, geometry) = (setup.rules, setup.rules.geometry());
        let plays = |player: Player| player.index() < rules.player_count();
        let mut board = Self {
            geometry,
            rules,
            goal_sides: PerPlayer::from_fn(|player| rules.goal(player)),
            open: geometry.edges - setup.walls.blocked(),
            walls: setup.walls,
            free: WallSet::in_slots(geometry.slots) - setup.walls.conflicts(),
            pawns: PerPlayer::from_fn(|p| if plays(p) { setup.pawns[p] } else { Square(0) }),
            occupied: rules.players().map(|player| setup.pawns[player]).collect(),
            walls_left: PerPlayer::from_fn(|p| if plays(p) { setup.walls_left[p] } else { 0 }),
            to_move: setup.to_move,
            winner: None,
            routes: PerPlayer::default(),
            best_lengths: PerPlayer::default(),
        };
        board.winner = rules.players().find(|&p| board.goal(p).contains(board.pawn(p)));
        board
    }

    /// The pieces, in a form that can be edited.
    pub fn setup(&self) -> Setup {
        let Self { rules, walls, pawns, walls_left, to_move, .. } = *self;
        Setup { rules, walls, pawns, walls_left, to_move }
    }

    /// The variant being played.
    #[inline(always)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The masks for this board size.
    #[inline(always)]
    pub fn geometry(&self) -> &'static Geometry {
        self.geometry
    }

    /// The board's graph: the edges that no wall blocks.
    #[inline(always)]
    pub fn open(&self) -> EdgeSet {
        self.open
    }

    /// The walls that have been placed.
    #[inline(always)]
    pub fn walls(&self) -> WallSet {
        self.walls
    }

    /// The walls that would fit, whether or not they leave everyone a path.
    #[inline(always)]
    pub fn free_walls(&self) -> WallSet {
        self.free
    }

    /// Where `player`'s pawn stands.
    #[inline(always)]
    pub fn pawn(&self, player: Player) -> Square {
        self.pawns[player]
    }

    /// The squares that hold a pawn.
    #[inline(always)]
    pub fn occupied(&self) -> SquareSet {
        self.occupied
    }

    /// The squares on which `player` wins.
    #[inline(always)]
    pub fn goal(&self, player: Player) -> SquareSet {
        self.geometry.squares_along(self.goal_side(player))
    }

    /// The side that `player` must reach.
    #[inline(always)]
    pub(crate) fn goal_side(&self, player: Player) -> Side {
        self.goal_sides[player]
    }

    /// How many walls `player` may still place.
    #[inline(always)]
    pub fn walls_left(&self, player: Player) -> u8 {
        self.walls_left[player]
    }

    /// Whether nobody has a wall left.
    #[inline(always)]
    pub fn is_race(&self) -> bool {
        self.walls_left.0 == [0; 4]
    }

    /// The player whose turn it is.
    #[inline(always)]
    pub fn to_move(&self) -> Player {
        self.to_move
    }

    /// The player whose turn is next: the opponent, in a game of two.
    #[inline(always)]
    pub fn next_to_move(&self) -> Player {
        self.rules.after(self.to_move)
    }

    /// How many turns pass before `player`'s: none for the mover.
    #[inline(always)]
    pub fn turns_before(&self, player: Player) -> usize {
        (player.index() + 4 - self.to_move.index()) & (self.rules.player_count() - 1) & 3
    }

    /// The player who has reached their goal.
    #[inline(always)]
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// A hash of the pieces and the turn, the same on every platform.
    ///
    /// Three multiplications on demand cost less than keeping a Zobrist key up to date on every move.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let fold = |pair: u128| {
            let product = u128::from(pair as u64) * (pair >> 64);
            product as u64 ^ (product >> 64) as u64
        };
        let walls = fold(self.walls.horizontal.bits() ^ 0xa076_1d64_78bd_642f_e703_7ed1_a0b4_28db)
            ^ fold(self.walls.vertical.bits() ^ 0x8ebc_6af0_9c88_c6e3_5899_65cc_7537_4cc3);
        let pawns = u64::from(u32::from_le_bytes(self.pawns.0.map(|pawn| pawn.0)));
        let stock = u64::from(u32::from_le_bytes(self.walls_left.0));
        let rest = (self.to_move as u64) << 62 | stock << 32 | pawns;
        fold(
            (u128::from(walls) << 64 | u128::from(rest))
                ^ 0x1d8e_4e27_c47d_124f_9e37_79b9_7f4a_7c15,
        )
    }

    /// Why `wall` is not among the [`free_walls`](Self::free_walls), if it is not.
    pub fn conflict(&self, wall: Wall) -> Option<WallConflict> {
        if !self.geometry.slots.contains(wall.slot) {
            return Some(WallConflict::OffBoard);
        }
        let other = (self.walls & WallSet::of(wall).conflicts()).iter().next()?;
        Some(if other.orientation == wall.orientation {
            WallConflict::Overlaps(other)
        } else {
            WallConflict::Crosses(other)
        })
    }

    /// Plays `mv`, which must be legal. Any other move leaves a board that breaks the rules.
    #[inline(always)]
    pub fn play_unchecked(&mut self, mv: Move) {
        let mover = self.to_move;
        match mv.kind() {
            MoveKind::Pawn(to) => {
                let from = std::mem::replace(&mut self.pawns[mover], to);
                self.occupied ^= SquareSet::of(from) | SquareSet::of(to);
                self.follow_pawn(mover, from, to);
                if self.goal(mover).contains(to) {
                    self.winner = Some(mover);
                }
            }
            MoveKind::Wall(wall) => {
                let wall = WallSet::of(wall);
                self.walls |= wall;
                self.free -= wall.conflicts();
                self.open -= wall.blocked();
                self.walls_left[mover] -= 1;
                self.forget_routes_through(wall.blocked());
            }
            MoveKind::Pass => {}
        }
        self.to_move = self.rules.after(mover);
    }

    /// Keeps `player`'s route starting at their pawn, which has just moved.
    #[inline(always)]
    fn follow_pawn(&mut self, player: Player, from: Square, to: Square) {
        let route = self.routes[player];
        if route.is_empty() {
            return;
        }
        let ((trail, steps), length) = (self.open.trail(from, to), self.best_lengths[player]);
        let stayed_on_best = length > 0 && (trail - route).is_empty();
        self.best_lengths[player] = if stayed_on_best { length - steps } else { 0 };
        // A route that is not best serves only to judge walls, and a race has none left to judge.
        let worth_keeping = stayed_on_best || !self.is_race();
        self.routes[player] = if worth_keeping { route ^ trail } else { EdgeSet::EMPTY };
    }

    #[inline(always)]
    fn forget_routes_through(&mut self, blocked: EdgeSet) {
        for player in self.rules.players() {
            if self.routes[player].intersects(blocked) {
                (self.routes[player], self.best_lengths[player]) = (EdgeSet::EMPTY, 0);
            }
        }
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.setup() == other.setup()
    }
}

impl Eq for Board {}
