//! A TOML file that gives names to external engines.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use toml::Value;

use super::engine::{EngineKind, join_commands};
use super::{AgentSpec, Refusal, SpecError};
use crate::notation::lines::decoded;

const MAX_BYTES: u64 = 1 << 20;

/// Named engines, on top of the built-in agents.
///
/// ```
/// use quoridor::spec::Engines;
///
/// let file = "[rival]\nprotocol = 'uci'\ncmd = './rival --fast'\ntime = '1s'";
/// let engines = Engines::parse(file, "engines.toml".as_ref())?;
/// assert_eq!(engines.spec("rival:time=50ms")?.label(), "rival:time=50ms");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Engines(Vec<AgentSpec>);

/// Why an engines file cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", file.display())]
pub struct EnginesError {
    file: PathBuf,
    reason: Refusal,
}

impl Engines {
    /// Reads the file at `path`.
    pub fn load(path: &Path) -> Result<Self, EnginesError> {
        let text = read(path).map_err(|e| EnginesError { file: path.into(), reason: e.into() })?;
        Self::parse(&text, path)
    }

    /// Reads `text` as the file at `path`, in whose directory its engines run.
    pub fn parse(text: &str, path: &Path) -> Result<Self, EnginesError> {
        let error = |reason: Refusal| EnginesError { file: path.into(), reason };
        let tables = text.parse::<toml::Table>().map_err(|e| error(e.into()))?;
        if tables.is_empty() {
            return Err(error("it names no engine".into()));
        }
        let mut engines = Self::default();
        for (name, table) in tables {
            let spec = engines.checked_name(&name).and_then(|()| engine(&name, table, path));
            engines.0.push(spec.map_err(|reason| error(format!("[{name}]: {reason}").into()))?);
        }
        Ok(engines)
    }

    /// The built-in agents, then the named engines.
    pub fn all(&self) -> Vec<AgentSpec> {
        AgentSpec::all().into_iter().chain(self.0.iter().cloned()).collect()
    }

    /// Reads a spec, whose options override those of the file.
    pub fn spec(&self, text: &str) -> Result<AgentSpec, SpecError> {
        AgentSpec::among(self.all(), text)
    }

    fn checked_name(&self, name: &str) -> Result<(), Refusal> {
        if name.is_empty() || name.contains(|c: char| c == ':' || c.is_control()) {
            return Err("a name cannot be empty, or hold a colon".into());
        }
        if self.all().iter().any(|spec| spec.name().eq_ignore_ascii_case(name)) {
            return Err("another agent has this name".into());
        }
        Ok(())
    }
}

fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    decoded(File::open(path)?).take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is longer than {MAX_BYTES} bytes")));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The engine in one table of the file at `path`. The table's keys are those of an `engine` spec.
fn engine(name: &str, table: Value, path: &Path) -> Result<AgentSpec, Refusal> {
    let Value::Table(mut options) = table else {
        return Err("expected a table for one engine, under a title such as [rival]".into());
    };
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let mut list = |key| match options.remove(key) {
        None => Ok(Vec::new()),
        Some(Value::Array(items)) if key != "env" && items.iter().all(Value::is_str) => {
            Ok(items.iter().map(text).collect())
        }
        Some(Value::Table(variables)) if key == "env" => {
            Ok(variables.iter().map(|(key, value)| format!("{key}={}", text(value))).collect())
        }
        Some(_) => Err(format!(
            "{key} must be a {}",
            if key == "env" { "table" } else { "list of strings" }
        )),
    };
    let (args, env, setup) = (list("args")?, list("env")?, list("setup")?);
    let mut string = |key| match options.remove(key) {
        None => Ok(None),
        Some(Value::String(text)) => Ok(Some(text)),
        Some(_) => Err(format!("{key} must be a string")),
    };
    let cmd = string("cmd")?.ok_or("it needs a cmd: the program and its arguments")?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let dir = string("dir")?.map_or_else(|| folder.into(), |dir| folder.join(dir));
    let joined = [
        ("cmd", format!("{cmd} {}", shell_words::join(args)).trim().into()),
        ("dir", dir.display().to_string()),
        ("env", shell_words::join(env)),
        ("setup", join_commands(&setup)),
    ];
    let mut spec = AgentSpec::new(Box::new(EngineKind::named(name)));
    for (key, value) in joined.iter().filter(|(_, value)| !value.is_empty()) {
        spec.set(key, value)?;
    }
    for (key, value) in &options {
        spec.set(&key.to_ascii_lowercase(), &text(value))?;
    }
    // The file's options are this engine's defaults, so a spec's own limits replace the file's.
    spec = spec.with_options("")?;
    spec.given.clear();
    Ok(spec)
}
