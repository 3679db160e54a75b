//! `quoridor show`

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::files;
use super::flags::{JsonFlag, StartFlags};
use super::output::{outln, print_json};
use crate::board::{Move, MoveKind, Rules};
use crate::game::{Game, IllegalMove};
use crate::notation::{Diagram, Picture};

#[derive(clap::Args)]
pub struct Args {
    /// Say whether these moves are legal, how they change the distances, or why they are illegal
    #[arg(long, visible_alias = "wall", value_name = "MOVE", num_args = 1.., value_delimiter = ',')]
    explain: Vec<Move>,

    /// Draw an SVG image instead, on stdout or into FILE
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    #[arg(conflicts_with_all = ["json", "explain"])]
    svg: Option<PathBuf>,

    /// Leave the best paths out of the drawing
    #[arg(long, conflicts_with = "json")]
    no_paths: bool,

    #[command(flatten)]
    json: JsonFlag,

    #[command(flatten)]
    start: StartFlags,
}

#[derive(Serialize)]
struct Report {
    position: String,
    rules: Rules,
    to_move: u8,
    winner: Option<u8>,
    walls_left: Vec<u8>,
    distances: Vec<u8>,
    /// Each player's best path, without the square that it starts on.
    paths: Vec<Vec<Move>>,
    legal: Vec<Move>,
    /// The walls that fit but would leave somebody no path.
    stranding: Vec<Move>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    explained: Vec<Explanation>,
}

#[derive(Serialize)]
struct Explanation {
    #[serde(rename = "move")]
    mv: Move,
    legal: bool,
    reason: Option<String>,
    /// Every player that it would leave no path.
    strands: Vec<u8>,
    /// The distances after it, if it is legal.
    distances: Option<Vec<u8>>,
}

pub fn run(args: Args) -> Result<()> {
    let mut game = args.start.game()?;
    let paths = !args.no_paths;
    if let Some(file) = &args.svg {
        files::check(&[file], &[])?;
        return files::save(
            file,
            &mut format!("{}\n", Picture::new(&game).paths(paths)).as_bytes(),
        );
    }
    let report = report(&mut game, &args.explain);
    if args.json.json {
        return print_json(&report);
    }

    let last_move = game.history().last().copied();
    outln!("{}\n", Diagram::new(game.board()).paths(paths).last_move(last_move).colour(true))?;
    outln!("Position: {}", report.position)?;
    if report.winner.is_none() {
        let (walls, others): (Vec<Move>, Vec<Move>) =
            report.legal.iter().partition(|mv| mv.is_wall());
        outln!(
            "Legal moves: {} (walls: {}; pawn: {})",
            report.legal.len(),
            walls.len(),
            list(&others)
        )?;
    }
    if !report.stranding.is_empty() {
        outln!("Walls that would strand a player: {}", list(&report.stranding))?;
    }
    for Explanation { mv, reason, strands, distances, .. } in &report.explained {
        match (reason, distances) {
            (_, Some(after)) => {
                let before = list(&report.distances);
                outln!("{mv} is legal: the distances go from {before} to {}", list(after))?;
            }
            _ if strands.len() > 1 => {
                let players = strands.iter().map(|number| format!("player {number}"));
                let players = players.collect::<Vec<_>>().join(" and ");
                outln!("{mv} is illegal: it would leave {players} no path to their goal")?;
            }
            (reason, None) => outln!("{mv} is illegal: {}", reason.as_deref().unwrap_or_default())?,
        }
    }
    Ok(())
}

fn report(game: &mut Game, explain: &[Move]) -> Report {
    let board = *game.board();
    let players = board.rules().players();
    let (mut position, referee) = game.explore();
    let stranding = board.free_walls() - position.placeable(referee, board.free_walls());
    let path = |player| board.path_squares(player).into_iter().skip(1).map(Move::pawn).collect();
    Report {
        position: board.to_string(),
        rules: board.rules(),
        to_move: board.to_move().number(),
        winner: board.winner().map(|player| player.number()),
        walls_left: players.clone().map(|player| board.walls_left(player)).collect(),
        distances: distances(game),
        paths: players.map(path).collect(),
        legal: game.legal_moves().iter().collect(),
        stranding: stranding.iter().map(Move::wall).collect(),
        explained: explain.iter().map(|&mv| explanation(game.clone(), mv)).collect(),
    }
}

fn explanation(mut game: Game, mv: Move) -> Explanation {
    let refusal = game.play(mv).err();
    let strands = match (refusal, mv.kind()) {
        (Some(IllegalMove::Strands(_)), MoveKind::Wall(wall)) => {
            game.board().stranded_by(wall).map(|player| player.number()).collect()
        }
        _ => Vec::new(),
    };
    Explanation {
        mv,
        legal: refusal.is_none(),
        reason: refusal.map(|reason| reason.to_string()),
        strands,
        distances: refusal.is_none().then(|| distances(&game)),
    }
}

fn distances(game: &Game) -> Vec<u8> {
    let mut board = *game.board();
    game.rules().players().map(|player| board.distance(player)).collect()
}

fn list(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
