//! The options of an external engine.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::TB;

use super::simple::search_limits;
use super::timing::MAX_TIME;
use super::{Kind, Refusal, Setting, Timing};
use crate::agent::{Agent, Limits};
use crate::board::Rules;
use crate::notation::Notation;
use crate::protocol::{Engine, EngineConfig, Protocol};

/// An [`EngineConfig`] whose lists are still the text that a spec holds.
#[derive(Clone, Debug)]
pub(super) struct EngineKind {
    name: String,
    protocol: Option<Protocol>,
    cmd: Option<String>,
    dir: Option<PathBuf>,
    env: Option<String>,
    setup: Option<String>,
    notation: Option<Notation>,
    limits: Limits,
    timeout: Duration,
    threads: usize,
    memory: u64,
}

impl EngineKind {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            protocol: None,
            cmd: None,
            dir: None,
            env: None,
            setup: None,
            notation: None,
            limits: Limits::default(),
            timeout: EngineConfig::TIMEOUT,
            threads: 1,
            memory: 256_000_000,
        }
    }

    fn config(&self) -> Result<EngineConfig, Refusal> {
        let protocol =
            self.protocol.ok_or("it needs a protocol: qtp, uci, titanium or zquoridor")?;
        let mut words = split("cmd", &self.cmd)?.into_iter();
        let program = words.next().ok_or("it needs a cmd: the program and its arguments")?;
        if self.limits.sims.is_some() && matches!(protocol, Protocol::Qtp | Protocol::Zquoridor) {
            return Err("its protocol has no command for nodes; give a time or a clock".into());
        }
        let variable = |word: String| match word.split_once('=') {
            Some((key, value)) if !key.is_empty() => Ok((key.into(), value.into())),
            _ => Err(format!("env takes NAME=VALUE, not `{word}`")),
        };
        Ok(EngineConfig {
            args: words.collect(),
            dir: self.dir.clone(),
            env: split("env", &self.env)?.into_iter().map(variable).collect::<Result<_, _>>()?,
            setup: self.setup.as_deref().map(split_commands).unwrap_or_default(),
            notation: self.notation,
            limits: self.limits,
            timeout: self.timeout,
            ..EngineConfig::new(protocol, program)
        })
    }
}

fn split(key: &str, text: &Option<String>) -> Result<Vec<String>, String> {
    shell_words::split(text.as_deref().unwrap_or_default())
        .map_err(|error| format!("{key}: {error}"))
}

/// `;` parts commands, and `;;` stands for one inside a command.
fn split_commands(text: &str) -> Vec<String> {
    let lines = text.split(";;").map(|part| part.replace(';', "\n")).collect::<Vec<_>>().join(";");
    lines.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect()
}

pub(super) fn join_commands(commands: &[String]) -> String {
    commands.iter().map(|command| command.replace(';', ";;")).collect::<Vec<_>>().join("; ")
}

impl Kind for EngineKind {
    fn name(&self) -> &str {
        &self.name
    }

    fn about(&self) -> &str {
        "another program, as in \"engine:protocol=uci,cmd=./rival --fast,time=1s\""
    }

    fn settings(&mut self) -> Vec<Setting<'_>> {
        let protocols = [
            ("qtp", Some(Protocol::Qtp)),
            ("uci", Some(Protocol::Uci)),
            ("titanium", Some(Protocol::Titanium)),
            ("zquoridor", Some(Protocol::Zquoridor)),
        ];
        let notations = Notation::ALL.map(|notation| (notation.name(), Some(notation)));
        let timeouts = Duration::from_millis(1)..=MAX_TIME;
        let mut settings = vec![
            Setting::choice("protocol", &mut self.protocol, &protocols, "what it speaks"),
            Setting::text("cmd", &mut self.cmd, "the program and its arguments; no shell runs it"),
            Setting::file("dir", &mut self.dir, "its working directory"),
            Setting::text("env", &mut self.env, "variables to set, as in A=1 B=2"),
            Setting::text("setup", &mut self.setup, "commands to send first, with ; between them"),
            Setting::choice("notation", &mut self.notation, &notations, "if not its protocol's"),
        ];
        settings.extend(search_limits(&mut self.limits));
        settings.extend([
            Setting::number(
                "timeout",
                &mut self.timeout,
                timeouts,
                "silence past its time that is a hang",
            ),
            Setting::number("threads", &mut self.threads, 1..=1024, "cores to leave free for it")
                .budget(),
            Setting::memory("memory", &mut self.memory, 1..=TB, "memory to leave free for it"),
        ]);
        settings
    }

    fn resolve(&mut self, timing: Timing) -> Result<(), Refusal> {
        self.limits.clock = timing.full_clock();
        self.config().map(drop)
    }

    fn build(&self, rules: &Rules) -> Result<Box<dyn Agent>, Refusal> {
        Ok(Box::new(Engine::start(self.config()?, *rules)?))
    }

    fn is_external(&self) -> bool {
        true
    }

    fn threads(&self) -> usize {
        self.threads
    }

    fn memory(&self) -> u64 {
        self.memory
    }

    fn limits(&self) -> Limits {
        self.limits
    }

    fn files(&self) -> Vec<PathBuf> {
        self.config().map(|config| config.files()).unwrap_or_default()
    }
}
