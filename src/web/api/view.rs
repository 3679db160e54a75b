//! All that the page needs to draw a position and to preview any move in it, so that it needs
//! neither the rules nor a request for each movement of the pointer.

use serde::{Deserialize, Serialize};

use super::{Api, Failure, GameText};
use crate::board::{Board, Move, MoveKind, Orientation, Player, Square, SquareSet, Wall, WallSet};
use crate::game::{Game, IllegalMove};

#[derive(Deserialize)]
pub(super) struct ViewRequest {
    game: GameText,
}

#[derive(Serialize)]
pub(super) struct View {
    /// The game so far, in its standard spelling.
    game: GameText,
    /// The players, in the order of their first moves.
    order: Vec<Player>,
    /// What the analyst judges positions by.
    evaluator: Option<String>,
    to_move: Player,
    winner: Option<Player>,
    must_pass: bool,
    /// The square that the last move left.
    left: Option<Move>,
    players: Vec<Seat>,
    walls: Vec<PlacedWall>,
    spots: Vec<Spot>,
}

#[derive(Serialize)]
struct Seat {
    pawn: Move,
    walls_left: u8,
    goal: &'static str,
    path: Vec<Move>,
}

#[derive(Serialize)]
struct PlacedWall {
    name: Move,
    /// Nobody, for a wall of the starting position.
    owner: Option<Player>,
}

/// A square or a wall slot, and what playing there would do.
#[derive(Serialize)]
struct Spot {
    name: Move,
    kind: &'static str,
    file: u8,
    rank: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    refusal: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stranded: Vec<Enclosure>,
    /// Everyone's best path after a wall that changes one.
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<Vec<Vec<Move>>>,
}

/// The squares that a wall would shut a player into.
#[derive(Serialize)]
struct Enclosure {
    player: Player,
    squares: Vec<Move>,
}

pub(super) fn view(api: &Api, request: ViewRequest) -> Result<View, Failure> {
    let mut game = request.game.replay()?;
    let board = *game.board();
    let turns = || game.boards().zip(game.history().iter().copied());

    let seat = |(player, path)| Seat {
        pawn: Move::pawn(board.pawn(player)),
        walls_left: board.walls_left(player),
        goal: ["north", "east", "south", "west"][board.rules().goal(player) as usize],
        path,
    };
    let given = game.start().walls().iter().map(|wall| (Move::wall(wall), None));
    let placed = turns().filter(|(_, mv)| mv.is_wall()).map(|(at, mv)| (mv, Some(at.to_move())));
    let last_step = turns().last().filter(|(_, mv)| matches!(mv.kind(), MoveKind::Pawn(_)));
    let mut order = Vec::from_iter(board.rules().players());
    order.rotate_left(game.start().to_move().index());
    Ok(View {
        game: GameText::of(&game),
        order,
        evaluator: api.analyst.evaluator(),
        to_move: board.to_move(),
        winner: board.winner(),
        left: last_step.map(|(before, _)| Move::pawn(before.pawn(before.to_move()))),
        players: board.rules().players().zip(paths(&board)).map(seat).collect(),
        walls: given.chain(placed).map(|(name, owner)| PlacedWall { name, owner }).collect(),
        must_pass: game.legal_moves().pass,
        spots: spots(&mut game),
    })
}

fn spots(game: &mut Game) -> Vec<Spot> {
    let board = *game.board();
    let (geometry, paths_now) = (board.geometry(), paths(&board));
    let mut spots = Vec::new();
    for square in geometry.squares {
        let name = Move::pawn(square);
        spots.push(Spot::new(name, "pawn", square, game.check(name).err()));
    }
    for wall in WallSet::in_slots(geometry.slots).iter() {
        let kind = match wall.orientation {
            Orientation::Horizontal => "horizontal",
            Orientation::Vertical => "vertical",
        };
        let name = Move::wall(wall);
        let refusal = game.check(name).err();
        let mut spot = Spot::new(name, kind, wall.slot, refusal);
        match refusal {
            Some(IllegalMove::Strands(_)) => spot.stranded = enclosures(&board, wall),
            Some(_) => {}
            None => {
                let mut after = board;
                after.play_unchecked(name);
                spot.paths = Some(paths(&after)).filter(|paths| *paths != paths_now);
            }
        }
        spots.push(spot);
    }
    spots
}

impl Spot {
    fn new(name: Move, kind: &'static str, at: Square, refusal: Option<IllegalMove>) -> Self {
        let (file, rank, refusal) = (at.file(), at.rank(), refusal.map(|why| why.to_string()));
        Self { name, kind, file, rank, refusal, stranded: Vec::new(), paths: None }
    }
}

fn enclosures(board: &Board, wall: Wall) -> Vec<Enclosure> {
    let open = board.open() - WallSet::of(wall).blocked();
    let reach = |player| open.flood(SquareSet::of(board.pawn(player)));
    board
        .stranded_by(wall)
        .map(|player| Enclosure { player, squares: names(reach(player)) })
        .collect()
}

fn paths(board: &Board) -> Vec<Vec<Move>> {
    board.rules().players().map(|player| names(board.path_squares(player))).collect()
}

/// A square is written as the pawn move that goes there.
fn names(squares: impl IntoIterator<Item = Square>) -> Vec<Move> {
    squares.into_iter().map(Move::pawn).collect()
}
