//! Games as requests carry them, and as people copy them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Failure;
use crate::board::{Board, Move, Player, Rules};
use crate::game::Game;
use crate::legality::Algorithm;
use crate::notation::{Notation, parse_position};

/// Rules that have yet to be checked. Without `walls`, the board gets its usual number.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct RulesText {
    width: u64,
    height: u64,
    players: u64,
    walls: Option<u64>,
}

impl RulesText {
    pub fn check(self) -> Result<Rules, Failure> {
        let small = |what: &str, number: u64| {
            let too_large = |_| Failure::bad_request(format!("{number} is far too many {what}"));
            u8::try_from(number).map_err(too_large)
        };
        let (width, height) = (small("files", self.width)?, small("ranks", self.height)?);
        let rules = Rules::new(width, height, small("players", self.players)?);
        let rules = rules.map_err(Failure::bad_request)?;
        let walls = self.walls.map_or(Ok(rules.walls()), |walls| small("walls", walls))?;
        rules.with_walls(walls).map_err(Failure::bad_request)
    }
}

/// A game that has yet to be checked.
#[derive(Deserialize, Serialize)]
pub(crate) struct GameText {
    rules: RulesText,
    /// The start, unless it is the usual one.
    position: Option<String>,
    moves: Vec<String>,
}

impl GameText {
    pub fn of(game: &Game) -> Self {
        let rules = game.rules();
        let [width, height, walls] = [rules.width(), rules.height(), rules.walls()].map(u64::from);
        let players = rules.player_count() as u64;
        Self {
            rules: RulesText { width, height, players, walls: Some(walls) },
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
        for text in &self.moves {
            let mv: Move = text.parse().map_err(Failure::bad_request)?;
            game.play(mv).map_err(|reason| {
                let name = move_name(game.start(), game.history().len());
                Failure::bad_request(format!("{name}, {mv}, is illegal: {reason}"))
            })?;
        }
        Ok(game)
    }
}

/// The move after `plies` others, numbered as the page's move list does it, by rounds.
pub(super) fn move_name(start: &Board, plies: usize) -> String {
    let (turn, players) = (start.to_move().index() + plies, start.rules().player_count());
    format!("move {} of {}", turn / players + 1, Player::ALL[turn % players])
}

#[derive(Deserialize)]
pub(super) struct WriteRequest {
    game: GameText,
    #[serde(default)]
    notation: Notation,
}

/// Writes a game, and the position that it reaches.
pub(super) fn write(request: WriteRequest) -> Result<Value, Failure> {
    let game = request.game.replay()?;
    let numbered = request.notation == Notation::Modern;
    Ok(json!({
        "game": request.notation.write_game(&game, numbered),
        "position": game.board().to_string(),
    }))
}
