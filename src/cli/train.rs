//! `quoridor train`

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Result;

use super::exit::{BadInput, Interrupted, catch_interrupts};
use super::flags::{JsonFlag, SeedFlag, ThreadsFlag, time_up_to};
use super::output::{note, outln, print_json, progress_bar, thousands};
use crate::train::{Generation, NET_FILE, Recipe, Training};

const DEFAULT_TIME: Duration = Duration::from_mins(10);
/// Less than a month, which is what `10M` would mean.
const MAX_TIME: Duration = Duration::from_hours(30 * 24);
const DEFAULT_SIMS: u64 = 256;

#[derive(clap::Args)]
pub struct Args {
    /// The run's folder; a run that is already there is resumed
    #[arg(long, value_name = "DIR", default_value = "training")]
    out: PathBuf,

    /// Games of self-play in the whole run
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,

    /// Time for the whole run, as in 2h [default: 10m, unless --games is given]
    #[arg(long, value_parser = time_up_to(MAX_TIME))]
    time: Option<Duration>,

    /// Simulations a move in the second half of the run [default: 256]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(16..=100_000))]
    sims: Option<u64>,

    /// Begin from this net, and not from nothing
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    #[command(flatten)]
    seed: SeedFlag,

    #[command(flatten)]
    threads: ThreadsFlag,

    #[command(flatten)]
    json: JsonFlag,
}

impl Args {
    /// The `stored` recipe, or the default one, with whatever the flags change.
    fn recipe(&self, stored: Option<Recipe>) -> Recipe {
        let fresh = || Recipe {
            games: None,
            time: Some(DEFAULT_TIME),
            sims: DEFAULT_SIMS,
            seed: self.seed.or_random(),
        };
        let mut recipe = stored.unwrap_or_else(fresh);
        if self.games.is_some() || self.time.is_some() {
            (recipe.games, recipe.time) = (self.games, self.time);
        }
        Recipe {
            sims: self.sims.unwrap_or(recipe.sims),
            seed: self.seed.given().unwrap_or(recipe.seed),
            ..recipe
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    args.threads.pool()?.install(|| train(&args))
}

fn train(args: &Args) -> Result<()> {
    let stop = catch_interrupts()?;
    let mut training =
        Training::open(&args.out, args.from.as_deref(), |stored| args.recipe(stored))
            .bad_input()?;
    let recipe = training.recipe();
    note!(
        "Training in {} from generation {}, seed {}",
        args.out.display(),
        training.generations().len() + 1,
        recipe.seed
    );
    note!(" gen     games  sims  plies  value loss  policy loss   gate    Elo  done");
    let bar = progress_bar(recipe.games, "games");
    bar.set_position(training.generations().iter().map(|generation| generation.games).sum());
    bar.reset_eta();
    while let Some(generation) = training.advance(&stop, &|| bar.inc(1))? {
        let row = row(generation, bar.position());
        bar.suspend(|| note!("{row}  {:3.0}%", 100.0 * recipe.progress(training.generations())));
    }
    drop(bar);
    if stop.load(Ordering::Relaxed) {
        note!(
            "Interrupted. Resume with: quoridor train --out {}",
            shell_words::quote(&args.out.to_string_lossy())
        );
        return Err(Interrupted.into());
    }

    let net = Some(args.out.join(NET_FILE)).filter(|net| net.exists());
    if args.json.json {
        return print_json(
            &serde_json::json!({ "net": net, "seed": recipe.seed, "generations": training.generations() }),
        );
    }
    match net {
        Some(net) => outln!("Play the net with mcts:net={}", net.display()),
        None => outln!(
            "No net has matched the path evaluator yet; go on with a larger --games or --time"
        ),
    }
}

fn row(generation: &Generation, games: u64) -> String {
    let Generation { number, sims, mean_plies, value_loss, policy_loss, elo, .. } = generation;
    let (gate, mark) = (100.0 * generation.gate_score, if generation.promoted { ' ' } else { 'x' });
    let games = thousands(games);
    format!(
        "{number:4} {games:>9} {sims:5} {mean_plies:6.1} {value_loss:11.4} {policy_loss:12.3} {gate:4.0}%{mark} {elo:6.0}"
    )
}
