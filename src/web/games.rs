//! Games as requests carry them, and as people paste and copy them.

use axum::Json;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::failure::Failure;
use crate::board::{Board, Move, Rules};
use crate::game::Game;
use crate::legality::Algorithm;
use crate::notation::{GameReader, Notation, parse_position};

/// Rules that have yet to be checked. Without `walls`, the board gets its usual number.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct RulesText {
    width: u8,
    height: u8,
    players: u8,
    walls: Option<u8>,
}

impl RulesText {
    fn check(self) -> Result<Rules, Failure> {
        Rules::new(self.width, self.height, self.players)
            .and_then(|rules| rules.with_walls(self.walls.unwrap_or(rules.walls())))
            .map_err(Failure::bad_request)
    }
}

/// A game that has yet to be checked.
#[derive(Deserialize, Serialize)]
pub(super) struct GameText {
    rules: RulesText,
    /// The start, unless it is the usual one.
    position: Option<String>,
    moves: Vec<String>,
}

impl GameText {
    pub fn of(game: &Game) -> Self {
        let rules = game.rules();
        let (width, height, players) = (rules.width(), rules.height(), rules.player_count() as u8);
        Self {
            rules: RulesText { width, height, players, walls: Some(rules.walls()) },
            position: (!game.has_usual_start()).then(|| game.start().to_string()),
            moves: game.history().iter().map(Move::to_string).collect(),
        }
    }

    pub fn replay(&self) -> Result<Game, Failure> {
        let rules = self.rules.check()?;
        let board = match &self.position {
            Some(text) => parse_position(text, rules).map_err(Failure::bad_request)?,
            None => Board::new(rules),
        };
        let mut game = Game::from_board(board, Algorithm::default());
        for (number, text) in (1..).zip(&self.moves) {
            let mv: Move = text.parse().map_err(Failure::bad_request)?;
            game.play(mv).map_err(|reason| {
                Failure::bad_request(format!("move {number}, {mv}, is illegal: {reason}"))
            })?;
        }
        Ok(game)
    }
}

/// The game up to `ply`, or all of it.
pub(super) fn up_to(game: &Game, ply: Option<usize>) -> Game {
    let mut part = game.clone();
    part.rewind(ply.unwrap_or(usize::MAX));
    part
}

#[derive(Deserialize)]
pub(super) struct ReadRequest {
    text: String,
    rules: RulesText,
    #[serde(default)]
    notation: Notation,
}

/// Reads a pasted game or position.
pub(super) async fn read(Json(request): Json<ReadRequest>) -> Result<Json<GameText>, Failure> {
    let start = Game::new(request.rules.check()?);
    let entries = GameReader::new(request.text.as_bytes(), "the text", &start, request.notation);
    // The page has a menu where the command line has a flag.
    let explain = |error: crate::notation::ReadError| {
        Failure::bad_request(error.to_string().replace("with --notation", "in the notation"))
    };
    match &entries.take(2).collect::<Result<Vec<_>, _>>().map_err(explain)?[..] {
        [entry] => Ok(Json(GameText::of(&entry.game))),
        _ => Err(Failure::bad_request("the text holds more than one game: paste one at a time")),
    }
}

#[derive(Deserialize)]
pub(super) struct WriteRequest {
    game: GameText,
    ply: Option<usize>,
    #[serde(default)]
    notation: Notation,
}

/// Writes the whole game, and the position at `ply`.
pub(super) async fn write(Json(request): Json<WriteRequest>) -> Result<Json<Value>, Failure> {
    let game = request.game.replay()?;
    let numbered = request.notation == Notation::Modern;
    Ok(Json(json!({
        "game": request.notation.write_game(&game, numbered),
        "position": up_to(&game, request.ply).board().to_string(),
    })))
}
