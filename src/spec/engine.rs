//! The options of an external engine.

use std::path::PathBuf;
use std::time::Duration;

use bytesize::TB;

use super::simple::search_limits;
use super::timing::MAX_TIME;
use super::{Kind, MAX_THREADS, Refusal, Setting};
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
    split_words(text.as_deref().unwrap_or_default(), cfg!(windows))
        .map_err(|error| format!("{key}: {error}"))
}

/// Splits as a POSIX shell does. With `windows_paths`, a backslash escapes nothing but a `'`.
fn split_words(text: &str, windows_paths: bool) -> Result<Vec<String>, shell_words::ParseError> {
    if !windows_paths {
        return shell_words::split(text);
    }
    let parts = Vec::from_iter(text.split(r"\'").map(|part| part.replace('\\', "\0")));
    Ok(shell_words::split(&parts.join(r"\'"))?
        .iter()
        .map(|word| word.replace('\0', r"\"))
        .collect())
}

/// `;` separates commands, and `;;` stands for one inside a command.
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
            Setting::choice(
                "protocol",
                &mut self.protocol,
                &protocols,
                "the protocol that it speaks",
            ),
            Setting::text("cmd", &mut self.cmd, "the program and its arguments; no shell runs it"),
            Setting::file("dir", &mut self.dir, "its working directory"),
            Setting::text("env", &mut self.env, "variables to set, as in A=1 B=2"),
            Setting::text("setup", &mut self.setup, "commands to send first, with ; between them"),
            Setting::choice(
                "notation",
                &mut self.notation,
                &notations,
                "its move notation, if not the protocol's own",
            ),
        ];
        settings.extend(search_limits(&mut self.limits));
        settings.extend([
            Setting::number(
                "timeout",
                &mut self.timeout,
                timeouts,
                "how long past its time it may stay silent before it counts as hung",
            ),
            Setting::number(
                "threads",
                &mut self.threads,
                1..=MAX_THREADS,
                "cores to leave free for it",
            )
            .budget(),
            Setting::memory("memory", &mut self.memory, 1..=TB, "memory to leave free for it"),
        ]);
        settings
    }

    fn check(&self, _: Limits) -> Result<(), Refusal> {
        self.config().map(drop)
    }

    fn build(&self, rules: &Rules, limits: Limits) -> Result<Box<dyn Agent>, Refusal> {
        Ok(Box::new(Engine::start(EngineConfig { limits, ..self.config()? }, *rules)?))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = [r"C:\bin\rival.exe", r"C:\My nets\", r"\\host\it's"];
        let typed = r#"C:\bin\rival.exe "C:\My nets\" \\host\it\'s"#;
        for text in [typed, &shell_words::join(words)] {
            assert_eq!(split_words(text, true).unwrap(), words);
        }
        assert_eq!(split_words(r"a\ b", false).unwrap(), ["a b"]);
    }
}
