//! Writes a game to a file, and never over one by accident.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde_json::json;

use crate::board::Rules;
use crate::disk;
use crate::game::Game;
use crate::notation::Notation;

/// Remembers where the game was last saved.
#[derive(Default)]
pub struct Saver(Option<PathBuf>);

impl Saver {
    /// Saves to `file`, or else to the last one, or else to a new one. Returns which it was.
    pub fn save(&mut self, game: &Game, file: Option<PathBuf>, overwrite: bool) -> Result<&Path> {
        let path = file.or_else(|| self.0.clone()).unwrap_or_else(unused_name);
        let is_ours = self.0.as_ref() == Some(&path);
        if path.exists() && !overwrite && !is_ours {
            bail!("{} exists; `save! FILE` overwrites it", path.display());
        }
        disk::replace(&path, |file| file.write_all(text(game).as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(self.0.insert(path))
    }
}

fn unused_name() -> PathBuf {
    let mut names = (1_u64..).map(|number| PathBuf::from(format!("game-{number}.txt")));
    names.find(|name| !name.exists()).expect("a folder holds finitely many files")
}

/// The moves, after a line with the rules unless they are the standard ones.
fn text(game: &Game) -> String {
    let moves = Notation::Modern.write_game(game, true);
    match game.rules() {
        Rules::STANDARD => format!("{moves}\n"),
        rules => format!("{}\n{moves}\n", json!({ "version": 1, "rules": rules })),
    }
}
