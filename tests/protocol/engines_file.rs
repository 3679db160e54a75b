use std::path::Path;

use proptest::prelude::*;
use quoridor::spec::Engines;

use crate::{output, quoridor, refusal, seeded};

const FILE: &str = r#"
[rival]
protocol = "uci"
cmd = "./rival --fast"
args = ["a net.bin"]
env = { LEVEL = 3 }
setup = ["setoption name A value 1;2", "setoption name B value 2"]
clock = "10s"
inc = "100ms"
"#;

fn parse(text: &str) -> Result<Engines, String> {
    Engines::parse(text, Path::new("lab/engines.toml")).map_err(|error| error.to_string())
}

#[test]
fn a_name_stands_for_everything_in_its_table() {
    let spec = parse(FILE).unwrap().spec("Rival").unwrap();
    assert_eq!(spec.label(), "rival");
    assert_eq!(
        spec.to_string(),
        "rival:protocol=uci,cmd=./rival --fast 'a net.bin',dir=lab,env='LEVEL=3',\
         setup=setoption name A value 1;;2; setoption name B value 2,\
         timeout=10s,threads=1,memory=256MB,clock=10s,inc=100ms"
    );
}

#[test]
fn a_limit_in_the_spec_lifts_those_of_the_file() {
    let spec = parse(FILE).unwrap().spec("rival:time=50ms").unwrap();
    assert_eq!((spec.timing().clock, spec.limits().time.unwrap().as_millis()), (None, 50));
}

#[test]
fn mistakes_are_named() {
    let entry = |rest: &str| format!("[a]\nprotocol = 'qtp'\ncmd = 'x'\n{rest}");
    for (file, reason) in [
        (String::new(), "names no engine"),
        ("cmd = 'x'".into(), "under a title such as [rival]"),
        ("[a]\ncmd = 'x'".into(), "needs a protocol"),
        (entry("").replace("[a]", "[mcts]"), "another agent has this name"),
        (entry("").replace("'x'", "\"'x\""), "cmd: missing closing quote"),
        (entry("tiem = '1s'"), "no option `tiem`"),
        (entry("time = 100"), "time must be a time"),
        (entry("nodes = 100"), "no command for nodes"),
        (entry("time = "), "line 4"),
        (entry("args = '--fast'"), "[a]: args must be a list"),
        (entry("args = [1.10]"), "args must be a list of strings"),
        (entry("env = ['A=1']"), "env must be a table"),
        (entry("dir = 1"), "dir must be a string"),
    ] {
        let error = parse(&file).unwrap_err();
        assert!(error.starts_with("lab/engines.toml: ") && error.contains(reason), "{error}");
    }
}

#[test]
fn the_flag_reads_a_file_as_windows_saves_it() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("engines.toml");
    std::fs::write(&path, format!("\u{feff}{}", FILE.replace('\n', "\r\n"))).unwrap();
    assert!(output(quoridor(&["agents", "--engines"]).arg(&path)).contains("./rival --fast"));
    assert!(refusal(quoridor(&["agents", "--engines", "absent.toml"])).contains("absent.toml"));

    for file in ["rival", "a net.bin"] {
        std::fs::write(dir.path().join(file), "").unwrap();
    }
    assert_eq!(Engines::load(&path).unwrap().spec("rival").unwrap().files().len(), 2);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_resolved_engine_reads_back(arg in "[ -~]{0,8}", value in "[ -~]{0,8}") {
        let [arg, value] = [arg, value].map(toml::Value::from);
        let file = format!("[a]\nprotocol='uci'\ncmd='x'\nargs=[{arg}]\nenv.K={value}");
        let engines = parse(&file).unwrap();
        let resolved = engines.spec("a").unwrap().to_string();
        prop_assert_eq!(engines.spec(&resolved).unwrap().to_string(), resolved);
    }
}
