//! `quoridor train`

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::exit::{BadInput, InputError, Interrupted, catch_interrupts};
use super::flags::{BoardSize, JsonFlag, SeedFlag, ThreadsFlag, time_up_to};
use super::output::{command_line, note, outln, print_json, progress_bar, thousands};
use crate::board::{Rules, RulesError};
use crate::eval::net::weights::is_width;
use crate::eval::net::{Net, Variants};
use crate::train::{Generation, NET_FILE, Recipe, Stage, TrainError, Training};

const DEFAULT_TIME: Duration = Duration::from_mins(10);
/// Less than a month, which is what `10M` would mean.
const MAX_TIME: Duration = Duration::from_hours(30 * 24);
/// Far above any rate that learns well.
const MAX_RATE: f64 = 0.1;
const DEFAULT_SIMS: u64 = 256;

#[derive(clap::Args)]
pub struct Args {
    /// The run's folder; a run that is already there is resumed
    #[arg(long, value_name = "DIR", default_value = "training")]
    out: PathBuf,

    /// The number of self-play games in the whole run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,

    /// Time for the whole run, as in 2h [default: 10m, unless --games is given]
    #[arg(long, value_parser = time_up_to(MAX_TIME))]
    time: Option<Duration>,

    /// Simulations for each move; a run from scratch builds up to this number by its midpoint [default: 256]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(16..=100_000))]
    sims: Option<u64>,

    /// The net's hidden units, in steps of 128; a narrower net is widened [default: 256]
    #[arg(long, value_name = "N", value_parser = width)]
    width: Option<usize>,

    /// The learning rate at the start; a net that is already good needs less [default: 0.0012]
    #[arg(long, value_name = "R", value_parser = rate)]
    rate: Option<f64>,

    /// Run only these stages, and leave the others to other processes in the same folder
    #[arg(long, value_name = "STAGE,...", value_delimiter = ',', default_value = "play,fit,gate")]
    stages: Vec<Stage>,

    /// Start from this net instead of from scratch
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    #[command(flatten)]
    variants: VariantsFlags,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    threads: ThreadsFlag,

    #[command(flatten)]
    json: JsonFlag,
}

#[derive(clap::Args)]
struct VariantsFlags {
    /// The board's width and height, from 2x3 to 11x11, or `any` [default: 9]
    #[arg(long, value_name = "WxH|any", help_heading = "Game")]
    board: Option<OrAny<BoardSize>>,

    /// The walls that each player starts with, or `any` [default: the board's usual number]
    #[arg(long, value_name = "N|any", help_heading = "Game")]
    walls: Option<OrAny<u8>>,

    /// The number of players [default: 2]
    #[arg(long, value_name = "2|4", help_heading = "Game")]
    players: Option<u8>,
}

/// A value, or `None` for the word `any`.
#[derive(Clone, Copy)]
struct OrAny<T>(Option<T>);

impl<T: FromStr<Err: std::fmt::Display>> FromStr for OrAny<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let value = (!text.eq_ignore_ascii_case("any")).then(|| text.parse());
        value.transpose().map(Self).map_err(|error| format!("{error}; or write `any`"))
    }
}

impl VariantsFlags {
    /// The games that the flags name, if any is given.
    fn given(&self) -> Result<Option<Variants>, RulesError> {
        if self.board.is_none() && self.walls.is_none() && self.players.is_none() {
            return Ok(None);
        }
        let players = self.players.unwrap_or(2);
        let board = self.board.map_or(Variants::STANDARD.board(), |OrAny(size)| {
            size.map(|BoardSize { width, height }| (width, height))
        });
        let usual = board.map(|(width, height)| Rules::new(width, height, players)).transpose()?;
        let walls = self.walls.map_or(usual.map(Rules::walls), |OrAny(walls)| walls);
        Variants::new(players, board, walls).map(Some)
    }
}

fn width(text: &str) -> Result<usize> {
    let width = text.parse()?;
    if is_width(width) { Ok(width) } else { Err(TrainError::Width(width).into()) }
}

fn rate(text: &str) -> Result<f64> {
    let rate = text.parse()?;
    anyhow::ensure!(rate > 0.0 && rate <= MAX_RATE, "it must be above 0 and at most {MAX_RATE}");
    Ok(rate)
}

impl Args {
    /// The `stored` recipe, or the default one, with whatever the flags change.
    fn recipe(&self, stored: Option<Recipe>, variants: Option<Variants>) -> Recipe {
        let fresh = || Recipe {
            games: None,
            time: Some(DEFAULT_TIME),
            sims: DEFAULT_SIMS,
            seed: self.seed.or_random(),
            width: Recipe::default_width(),
            rate: Recipe::default_rate(),
            variants: Variants::STANDARD,
        };
        let mut recipe = stored.unwrap_or_else(fresh);
        if self.games.is_some() || self.time.is_some() {
            (recipe.games, recipe.time) = (self.games, self.time);
        }
        Recipe {
            sims: self.sims.unwrap_or(recipe.sims),
            seed: self.seed.given().unwrap_or(recipe.seed),
            width: self.width.unwrap_or(recipe.width),
            rate: self.rate.unwrap_or(recipe.rate),
            variants: variants.unwrap_or(recipe.variants),
            ..recipe
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    args.threads.pool()?.install(|| train(&args))
}

fn train(args: &Args) -> Result<()> {
    let stop = catch_interrupts()?;
    let given = args.variants.given().bad_input()?;
    // A net that cannot be read is reported when the run is opened.
    let of_first_net = args.from.as_deref().and_then(|path| Some(Net::load(path).ok()?.variants()));
    let mut training =
        Training::open_stages(&args.stages, &args.out, args.from.as_deref(), |stored| {
            args.recipe(stored, given.or(stored.map(|recipe| recipe.variants)).or(of_first_net))
        })
        .bad_input()?;
    let recipe = training.recipe();
    note!(
        "Training in {} for {}, from generation {}, seed {}",
        args.out.display(),
        recipe.variants,
        training.generations().len() + 1,
        recipe.seed
    );
    let only_plays = args.stages.iter().all(|&stage| stage == Stage::Play);
    if !args.stages.contains(&Stage::Play) {
        note!("The games must come from other processes: {}", command(args, &[Stage::Play]));
    }
    if !only_plays {
        note!(" gen     games  sims  plies  value loss  policy loss   gate    Elo  done");
    }
    let (bar, played) = (progress_bar(recipe.games, "games"), AtomicU64::new(0));
    bar.set_position(games(training.generations()));
    bar.reset_eta();
    let game_over = || {
        played.fetch_add(1, Ordering::Relaxed);
        bar.inc(1);
    };
    while let Some(generation) = training.advance(&stop, &game_over).map_err(failure)? {
        let number = generation.number;
        let done = &training.generations()[..number];
        bar.set_position(games(done));
        bar.suspend(|| note!("{}  {:3.0}%", row(done), 100.0 * training.recipe().progress(done)));
    }
    drop(bar);
    if stop.load(Ordering::Relaxed) {
        note!("Interrupted. Resume with: {}", command(args, &args.stages));
        return Err(Interrupted.into());
    }

    let net = Some(args.out.join(NET_FILE)).filter(|net| net.exists());
    if args.json.json {
        return print_json(
            &serde_json::json!({ "net": net, "seed": recipe.seed, "generations": training.generations() }),
        );
    }
    match net {
        _ if only_plays => outln!("Saved {} games", thousands(played.into_inner())),
        _ if !args.stages.contains(&Stage::Gate) => {
            outln!(
                "The latest net is used once it has passed the gate, which this runs: {}",
                command(args, &[Stage::Gate])
            )
        }
        Some(net) => outln!("Play the net with mcts:net={}", net.display()),
        None => outln!(
            "No net has matched the path evaluator yet; continue with a larger --games or --time"
        ),
    }
}

/// A damaged file in the run's folder counts as bad input.
fn failure(error: TrainError) -> anyhow::Error {
    match error {
        TrainError::Search(_) | TrainError::Gate(_) | TrainError::Io { .. } => error.into(),
        _ => InputError(error.into()).into(),
    }
}

/// The command that runs `stages` in the same folder.
fn command(args: &Args, stages: &[Stage]) -> String {
    let folder = args.out.to_string_lossy();
    let command = command_line(&["quoridor", "train", "--out", &folder]);
    let names: Vec<_> = stages.iter().map(Stage::to_string).collect();
    if stages == Stage::ALL { command } else { format!("{command} --stages {}", names.join(",")) }
}

fn games(generations: &[Generation]) -> u64 {
    generations.iter().map(|generation| generation.games).sum()
}

/// The row of the last of the generations that are `done`.
fn row(done: &[Generation]) -> String {
    let Generation {
        number,
        sims,
        mean_plies,
        value_loss,
        policy_loss,
        gate_score,
        promoted,
        elo,
        ..
    } = &done[done.len() - 1];
    let mark = if *promoted { ' ' } else { 'x' };
    let gate = gate_score.map_or("-  ".to_owned(), |score| format!("{:.0}%{mark}", 100.0 * score));
    let (games, elo) =
        (thousands(games(done)), elo.map_or("-".to_owned(), |elo| format!("{elo:.0}")));
    format!(
        "{number:4} {games:>9} {sims:5} {mean_plies:6.1} {value_loss:11.4} {policy_loss:12.3} {gate:>6} {elo:>6}"
    )
}
