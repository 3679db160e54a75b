//! `cargo site [FOLDER]`: builds the web page as a folder of static files.
//!
//! It links wasm-bindgen's generator, so no tool has to be installed at a matching version.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

const USAGE: &str = "usage: cargo site [FOLDER]
Builds the web page as static files in FOLDER, by default target/site.";

/// The folders that are copied, and the endings of their files. A later file replaces an earlier.
const SOURCES: [(&str, &[&str]); 3] = [
    ("src/web/page", &["html", "css", "js", "svg"]),
    ("bindings/wasm/page", &["js"]),
    ("src/eval/net", &["safetensors"]),
];

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(3).context("no repository")?;
    let target = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
    let site = match &Vec::from_iter(env::args_os().skip(1))[..] {
        [] => target.join("site"),
        [flag] if flag == "--help" || flag == "-h" => {
            println!("{USAGE}");
            return Ok(());
        }
        [folder] if !folder.to_string_lossy().starts_with('-') => folder.into(),
        _ => bail!(USAGE),
    };
    prepare(&site)?;

    let module = compile(root, &target)?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?;
    bindgen
        .omit_default_module_path(false)
        .typescript(true)
        .remove_name_section(true)
        .generate(&site)?;
    for (folder, endings) in SOURCES {
        for entry in fs::read_dir(root.join(folder))? {
            let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
            if path.extension().is_some_and(|own| endings.iter().any(|&ending| own == ending)) {
                fs::copy(&path, site.join(name))
                    .with_context(|| format!("cannot copy {}", path.display()))?;
            }
        }
    }
    println!("The site is in {0}. To try it: python3 -m http.server -d {0}", site.display());
    Ok(())
}

/// Makes the folder, unless that would overwrite another site's page.
fn prepare(site: &Path) -> Result<()> {
    ensure!(
        !site.join("index.html").exists() || site.join("engine_bg.wasm").exists(),
        "{} has an index.html of its own: name another folder",
        site.display()
    );
    fs::create_dir_all(site).with_context(|| format!("cannot make the folder {}", site.display()))
}

/// Builds the engine, and returns its file.
fn compile(root: &Path, target: &Path) -> Result<PathBuf> {
    let flags = env::var("RUSTFLAGS").unwrap_or_default() + " -C target-feature=+simd128";
    let status = Command::new(env!("CARGO"))
        .args(["build", "--locked", "--package", "quoridor-wasm", "--profile", "wasm"])
        .args(["--target", TARGET, "--manifest-path"])
        .arg(root.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(target)
        .env("RUSTFLAGS", flags)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the engine did not build; it needs `rustup target add {TARGET}`");
    Ok(target.join(TARGET).join("wasm/quoridor_wasm.wasm"))
}
