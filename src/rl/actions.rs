//! Moves as small numbers, on a board that is turned so that the mover heads north.

use crate::board::{
    Board, Move, MoveKind, MoveSet, Orientation, PerPlayer, Player, Rules, Side, Square, Wall,
};

/// The files and ranks that each pawn action gains: steps, jumps, and then diagonal jumps, each
/// clockwise from straight ahead.
const PAWN_ACTIONS: [(i8, i8); 12] = [
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 0),
    (0, 2),
    (2, 0),
    (0, -2),
    (-2, 0),
    (1, 1),
    (1, -1),
    (-1, -1),
    (-1, 1),
];

/// The inverse of [`PAWN_ACTIONS`], by files and then ranks, each from -2.
const ACTION_OF_GAIN: [[Option<u8>; 5]; 5] = {
    let (mut table, mut action) = ([[None; 5]; 5], 0);
    while action < PAWN_ACTIONS.len() {
        let (files, ranks) = PAWN_ACTIONS[action];
        table[(2 + files) as usize][(2 + ranks) as usize] = Some(action as u8);
        action += 1;
    }
    table
};

/// How the moves and boards of one board size and number of players are written as arrays.
///
/// Everything is seen from the mover's side. The twelve pawn actions come first, then the
/// horizontal walls and the vertical ones, each row by row, and in a game of four the pass.
///
/// ```
/// use quoridor::board::{Board, Rules};
/// use quoridor::rl::Encoding;
///
/// let (encoding, mut board) = (Encoding::new(Rules::STANDARD), Board::new(Rules::STANDARD));
/// assert_eq!((encoding.actions(), encoding.shape()), (140, [8, 9, 9]));
/// // Action 0 is a step forward, whoever takes it.
/// board.play_unchecked(encoding.to_move(&board, 0).unwrap());
/// assert_eq!(encoding.to_move(&board, 0), Some("e8".parse()?));
/// # Ok::<(), quoridor::notation::ParseMoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Encoding {
    pub(super) rules: Rules,
    pub(super) views: PerPlayer<View>,
}

/// The board as one player sees it. A cell is a place in a plane, counted row by row.
#[derive(Clone, Debug, Default)]
pub(super) struct View {
    /// The square in each cell.
    pub squares: Vec<Square>,
    /// The column and the row of each square, by its index.
    places: Vec<(i8, i8)>,
    width: usize,
    /// Each wall, in the order of the actions.
    walls: Vec<Wall>,
    /// The action of each wall, by its move's code.
    wall_actions: Vec<u8>,
    /// The place of each wall in the two planes of walls, by its move's code.
    pub wall_cells: Vec<u8>,
}

impl View {
    fn new(rules: Rules, player: Player) -> Self {
        let (goal, width, height) = (rules.goal(player), rules.width(), rules.height());
        let grid = |files: u8, ranks: u8| {
            let turned = move |file, rank| match goal {
                Side::North => Square::at(file, rank),
                Side::East => Square::at(rank, files - 1 - file),
                Side::South => Square::at(files - 1 - file, ranks - 1 - rank),
                Side::West => Square::at(ranks - 1 - rank, file),
            };
            (0..ranks).flat_map(move |rank| (0..files).map(move |file| turned(file, rank)))
        };
        let mut view = Self {
            squares: grid(width, height).collect(),
            places: vec![(0, 0); Square::COUNT],
            width: width.into(),
            walls: Vec::new(),
            wall_actions: vec![0; Move::CODES],
            wall_cells: vec![0; Move::CODES],
        };
        for (cell, square) in (0..).zip(&view.squares) {
            view.places[square.index()] = ((cell % width) as i8, (cell / width) as i8);
        }
        let mut orientations = Orientation::BOTH;
        if matches!(goal, Side::East | Side::West) {
            orientations.reverse();
        }
        for (plane, orientation) in (0..).zip(orientations) {
            for (index, slot) in (0..).zip(grid(width - 1, height - 1)) {
                let wall = Wall { orientation, slot };
                let code = usize::from(Move::wall(wall).code());
                view.wall_actions[code] = (PAWN_ACTIONS.len() + view.walls.len()) as u8;
                // A plane's row has one more cell than it has slots.
                view.wall_cells[code] = plane * width * height + index + index / (width - 1);
                view.walls.push(wall);
            }
        }
        view
    }

    #[inline(always)]
    pub fn cell(&self, square: Square) -> usize {
        let (column, row) = self.places[square.index()];
        row as usize * self.width + column as usize
    }
}

impl Encoding {
    /// The encoding of games under `rules`. Their number of walls makes no difference.
    pub fn new(rules: Rules) -> Self {
        let mut views = PerPlayer::<View>::default();
        rules.players().for_each(|player| views[player] = View::new(rules, player));
        Self { rules, views }
    }

    /// The number of actions.
    #[inline(always)]
    pub fn actions(&self) -> usize {
        self.pass() + usize::from(self.players() == 4)
    }

    /// The number of players.
    #[inline(always)]
    pub fn players(&self) -> usize {
        self.rules.player_count()
    }

    /// Whether games under `rules` have this encoding.
    pub fn fits(&self, rules: Rules) -> bool {
        rules.with_walls(self.rules.walls()) == Ok(self.rules)
    }

    #[inline(always)]
    fn pass(&self) -> usize {
        PAWN_ACTIONS.len() + self.views[Player::One].walls.len()
    }

    /// The action that `mv` is for the mover, legal or not. A move that is off the board or out
    /// of the pawn's reach has none.
    #[inline(always)]
    pub fn to_action(&self, board: &Board, mv: Move) -> Option<usize> {
        let (mover, geometry) = (board.to_move(), board.geometry());
        match mv.kind() {
            MoveKind::Pawn(to) if geometry.squares.contains(to) => {
                let places = &self.views[mover].places;
                let (from, to) = (places[board.pawn(mover).index()], places[to.index()]);
                let by_ranks = ACTION_OF_GAIN.get(usize::try_from(2 + to.0 - from.0).ok()?)?;
                by_ranks.get(usize::try_from(2 + to.1 - from.1).ok()?)?.map(usize::from)
            }
            MoveKind::Wall(wall) if geometry.slots.contains(wall.slot) => {
                Some(self.views[mover].wall_actions[usize::from(mv.code())].into())
            }
            MoveKind::Pass if self.players() == 4 => Some(self.pass()),
            _ => None,
        }
    }

    /// The move that `action` is for the mover, legal or not. There is none for a number that is
    /// too large, or for a pawn action that leaves the board.
    #[inline(always)]
    pub fn to_move(&self, board: &Board, action: usize) -> Option<Move> {
        let view = &self.views[board.to_move()];
        let Some(&(files, ranks)) = PAWN_ACTIONS.get(action) else {
            let wall = view.walls.get(action - PAWN_ACTIONS.len()).copied().map(Move::wall);
            return wall.or((action < self.actions()).then_some(Move::PASS));
        };
        let (width, (file, rank)) =
            (self.rules.width(), view.places[board.pawn(board.to_move()).index()]);
        let file = u8::try_from(file + files).ok().filter(|&file| file < width)?;
        let cell = u8::try_from(rank + ranks).ok()? * width + file;
        view.squares.get(usize::from(cell)).copied().map(Move::pawn)
    }

    /// Sets `mask`, which has a place for each action, to say which are among the `legal` moves.
    #[inline(always)]
    pub fn mask(&self, board: &Board, legal: &MoveSet, mask: &mut [bool]) {
        mask.fill(false);
        for to in legal.pawn {
            mask[self.legal_action(board, Move::pawn(to))] = true;
        }
        let actions = &self.views[board.to_move()].wall_actions;
        for orientation in Orientation::BOTH {
            for slot in legal.walls.lying(orientation) {
                let code = Move::wall(Wall { orientation, slot }).code();
                mask[usize::from(actions[usize::from(code)])] = true;
            }
        }
        if legal.pass {
            mask[self.pass()] = true;
        }
    }

    #[inline(always)]
    pub(super) fn legal_action(&self, board: &Board, mv: Move) -> usize {
        self.to_action(board, mv).expect("every legal move has an action")
    }

    /// What each action becomes when left and right are swapped. Four players have no such
    /// symmetry, since in a mirror they would take their turns the other way round.
    pub fn mirrored_actions(&self) -> Option<Vec<usize>> {
        let pawn = PAWN_ACTIONS.iter().flat_map(|&(files, ranks)| {
            PAWN_ACTIONS.iter().position(|&gain| gain == (-files, ranks))
        });
        let (walls, row) =
            (Vec::from_iter(PAWN_ACTIONS.len()..self.pass()), self.rules.width() - 1);
        let walls = walls.chunks(row.into()).flat_map(|row| row.iter().rev().copied());
        (self.players() == 2).then(|| pawn.chain(walls).collect())
    }
}
