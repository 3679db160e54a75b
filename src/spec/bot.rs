//! A Python file as an agent. The package `quoridor_engine` runs it as a UCI engine.

use std::path::Path;
use std::sync::OnceLock;

use super::engine::EngineKind;
use super::{AgentSpec, SpecError};

static PYTHON: OnceLock<String> = OnceLock::new();

/// Names the interpreter for bots, in place of `python3`, or `python` on Windows.
/// Only the first call counts, and `QUORIDOR_PYTHON` in the environment overrides it.
pub fn set_python(program: String) {
    _ = PYTHON.set(program);
}

/// The bot that `text` names, if it is of the form `FILE.py` or `FILE.py:OPTIONS`.
pub(super) fn spec(text: &str) -> Option<Result<AgentSpec, SpecError>> {
    // A path may hold a colon, so the options start at the one after the extension.
    let (file, options) = text.trim().split_at(format!("{}:", text.trim()).find(".py:")? + 3);
    let is_other_spec = file.contains(':') && file.contains('=');
    (!is_other_spec).then(|| engine(file)?.with_options(options.trim_start_matches(':')))
}

fn engine(file: &str) -> Result<AgentSpec, SpecError> {
    let mut spec = AgentSpec::new(Box::new(EngineKind::named(file)));
    if !Path::new(file).is_file() {
        return Err(spec.refused("there is no such file".into()));
    }
    let python = std::env::var("QUORIDOR_PYTHON").ok().or_else(|| PYTHON.get().cloned());
    let usual = if cfg!(windows) { "python" } else { "python3" };
    let words = [python.as_deref().unwrap_or(usual), "-m", "quoridor_engine.bot", file];
    spec.set("protocol", "uci")?;
    spec.set("cmd", &shell_words::join(words))?;
    spec.given.clear();
    Ok(spec)
}
