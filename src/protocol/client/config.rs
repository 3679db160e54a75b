//! What to run, and how to talk to it.

use std::env::{self, consts::EXE_EXTENSION};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::agent::Limits;
use crate::notation::Notation;

/// The protocol that an external engine speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    /// The Quoridor Text Protocol of the University of Athens.
    Qtp,
    /// The Universal Chess Interface, with Quoridor's moves.
    Uci,
    /// That of `titanium session`.
    Titanium,
    /// Zquoridor's form of QTP.
    Zquoridor,
}

/// An external engine's program and settings.
#[derive(Clone, Debug)]
pub struct EngineConfig {
    /// What it speaks.
    pub protocol: Protocol,
    /// The program: a path from `dir`, or a name to look up in `PATH`.
    pub program: PathBuf,
    /// Its arguments.
    pub args: Vec<String>,
    /// Its working directory, if not ours.
    pub dir: Option<PathBuf>,
    /// Variables to add to its environment.
    pub env: Vec<(String, String)>,
    /// Commands to send once it has started.
    pub setup: Vec<String>,
    /// How it names moves, if not in its protocol's usual way.
    pub notation: Option<Notation>,
    /// The limits on each move.
    pub limits: Limits,
    /// How long past its time it may stay silent before it counts as hung.
    pub timeout: Duration,
}

impl EngineConfig {
    /// The default of [`timeout`](Self::timeout).
    pub const TIMEOUT: Duration = Duration::from_secs(10);

    /// `program` with no arguments and no limits.
    pub fn new(protocol: Protocol, program: impl Into<PathBuf>) -> Self {
        Self {
            protocol,
            program: program.into(),
            args: Vec::new(),
            dir: None,
            env: Vec::new(),
            setup: Vec::new(),
            notation: None,
            limits: Limits::default(),
            timeout: Self::TIMEOUT,
        }
    }

    /// The program's file, and those of its arguments that are files: scripts and weights.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let search_path = match self.env.iter().rfind(|(key, _)| key == "PATH") {
            Some((_, path)) => path.into(),
            None => env::var_os("PATH").unwrap_or_default(),
        };
        let program = self.program_path();
        let mut places = match self.is_in_search_path() {
            true => env::split_paths(&search_path).map(|folder| folder.join(&program)).collect(),
            false => vec![program],
        }
        .into_iter();
        // Windows runs `rival.exe` for `rival`.
        let program = places.find_map(|path| {
            [path.with_added_extension(EXE_EXTENSION), path].into_iter().find(|path| path.is_file())
        });
        // `--net=FILE` names a file as `--net FILE` does.
        let values = self.args.iter().map(|arg| arg.split_once('=').map_or(&**arg, |pair| pair.1));
        let args = values.map(|value| self.in_dir(Path::new(value)));
        program.into_iter().chain(args).filter(|path| path.is_file()).collect()
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(self.program_path());
        if self.protocol == Protocol::Titanium {
            // Pondering would take time from its opponent's core.
            command.env("TITANIUM_PONDERING", "0");
        }
        command.args(&self.args).envs(self.env.iter().cloned());
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command
    }

    pub(super) fn notation(&self) -> Notation {
        self.notation.unwrap_or(match self.protocol {
            Protocol::Qtp => Notation::Qtp,
            Protocol::Zquoridor => Notation::Glendenning,
            Protocol::Uci | Protocol::Titanium => Notation::Modern,
        })
    }

    fn is_in_search_path(&self) -> bool {
        self.program.is_relative() && self.program.components().count() == 1
    }

    /// Platforms differ on whether a relative path starts at our directory or at the child's.
    fn program_path(&self) -> PathBuf {
        if self.is_in_search_path() || self.dir.is_none() {
            return self.program.clone();
        }
        let path = self.in_dir(&self.program);
        std::path::absolute(&path).unwrap_or(path)
    }

    fn in_dir(&self, path: &Path) -> PathBuf {
        self.dir.as_ref().map_or_else(|| path.into(), |dir| dir.join(path))
    }
}
