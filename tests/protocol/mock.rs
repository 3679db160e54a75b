//! An engine that speaks every protocol, and misbehaves on request. It is this test program,
//! run again with only [`run`] selected.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

use quoridor::board::{Move, Rules};
use quoridor::game::Game;
use quoridor::notation::Notation;
use tempfile::TempDir;

pub const PROTOCOLS: [&str; 4] = ["qtp", "uci", "titanium", "zquoridor"];

pub struct Mock {
    /// An `engine:` spec, to which options may be added after a comma.
    pub spec: String,
    log: PathBuf,
    _dir: TempDir,
}

impl Mock {
    pub fn new(protocol: &str, behaviour: &str) -> Self {
        let dir = TempDir::new().unwrap();
        let log = dir.path().join("log");
        let program = env::current_exe().unwrap().display().to_string();
        let cmd = [&program, "--exact", "mock::run", "--ignored", "--nocapture", "--quiet"];
        let env = format!("MOCK={protocol}:{behaviour} 'MOCK_LOG={}'", log.display());
        let spec = format!("engine:protocol={protocol},cmd={},env={env}", shell_words::join(cmd));
        Self { spec, log, _dir: dir }
    }

    /// Every command that it has received.
    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap_or_default()
    }

    /// The ids of the processes that have run as this engine, or as its helpers.
    pub fn processes(&self) -> Vec<String> {
        self.log().lines().filter_map(|line| Some(line.strip_prefix("pid ")?.into())).collect()
    }

    pub fn has_survivors(&self) -> bool {
        // Each process holds a shared lock on the log for as long as it lives.
        File::open(&self.log).unwrap().try_lock().is_err()
    }
}

#[test]
#[ignore = "not a test, but the engine that other tests start"]
fn run() {
    let Ok(mock) = env::var("MOCK") else { return };
    let (protocol, behaviour) = mock.split_once(':').unwrap();
    let path = env::var("MOCK_LOG").unwrap();
    let mut log = File::options().create(true).append(true).open(path).unwrap();
    log.lock_shared().unwrap();
    let mut record = |line: &str| log.write_all(format!("{line}\n").as_bytes()).unwrap();
    record(&format!("pid {}", process::id()));
    record(&format!("pondering {:?}", env::var("TITANIUM_PONDERING").ok()));
    match behaviour {
        "stillborn" => die("weights.bin is missing"),
        "mute" => hang(),
        "parent" => {
            let mut helper = Command::new(env::current_exe().unwrap());
            helper.args(env::args().skip(1)).env("MOCK", "qtp:mute").stdout(process::Stdio::null());
            thread::spawn(move || helper.status());
        }
        _ => {}
    }

    let notation = match protocol {
        "qtp" => Notation::Qtp,
        "zquoridor" => Notation::Glendenning,
        _ => Notation::Modern,
    };
    let mut game = Game::new(Rules::STANDARD);
    let mut searches = 0;
    for line in io::stdin().lines().map(Result::unwrap) {
        record(&line);
        let (command, args) = line.split_once(' ').unwrap_or((&line, ""));
        match command {
            "uci" => println!("id name mock\nuciok"),
            "isready" => println!("readyok"),
            "ucinewgame" | "setoption" | "stop" | "quit" => {}
            "reset" => println!("ready"),
            "position" => {
                game.rewind(0);
                notation.play(&mut game, &args.replace("moves", "")).unwrap();
            }
            "go" if args == "0.05" => println!("bestmove e3"),
            "go" | "genmove" => {
                searches += 1;
                let mv = forward(&mut game);
                game.play(mv).unwrap();
                let answer = misbehave(behaviour, searches, notation.write(mv, &game.rules()));
                match command {
                    "go" if behaviour == "ponders" => println!("bestmove\t{answer}"),
                    "go" => println!("info nodes 7 score cp 400 pv {answer}\nbestmove {answer}"),
                    _ => println!("= {answer}\n"),
                }
            }
            "playmove" | "playwall" if behaviour == "refuses" => println!("? illegal move\n"),
            "playmove" | "playwall" => {
                notation.play(&mut game, args.split_once(' ').unwrap().1).unwrap();
                println!("=\n");
            }
            "clear_board" => {
                game.rewind(0);
                println!("=\n");
            }
            _ => println!("=\n"),
        }
    }
    // As some real engines do, it ignores `quit` and the end of its input.
    hang()
}

/// The pawn move that ends nearest the goal.
fn forward(game: &mut Game) -> Move {
    let board = game.board();
    let field = board.distance_field(board.to_move());
    Move::pawn(board.pawn_moves().into_iter().min_by_key(|&square| field.at(square)).unwrap())
}

fn misbehave(behaviour: &str, searches: u32, answer: String) -> String {
    match behaviour {
        "crash" => die("out of cheese"),
        "hang" | "parent" => hang(),
        "late" => thread::sleep(Duration::from_millis(300)),
        "cold" if searches == 1 => thread::sleep(Duration::from_millis(1500)),
        "resigns" => {
            thread::sleep(Duration::from_millis(300));
            return "(none)".into();
        }
        "ponders" => {
            println!("info score cp 400 pv {answer}\ninfo score cp -900 multipv 2 pv a1h");
            return format!("{answer}\tponder\te8");
        }
        "illegal" => return "a5".into(),
        "garbage" => return "banana".into(),
        "flood" => loop {
            println!("blah");
        },
        "endless" => loop {
            print!("{}", "x".repeat(4096));
        },
        "noisy" => (0..2000).for_each(|_| eprintln!("{}", "noise ".repeat(50))),
        "hasty" if searches == 1 => {
            println!(r#"info json {{"stoppedBy":"time_up","elapsedMs":3,"allocatedHardMs":100}}"#);
            return "d1".into();
        }
        _ => {}
    }
    answer
}

fn die(last_words: &str) -> ! {
    eprintln!("{last_words}");
    process::exit(3)
}

/// Long enough for any test, and not for ever in case one fails.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(120));
    process::exit(0)
}
