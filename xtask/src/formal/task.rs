//! `cargo xtask formal`

use super::coq::Coq;
use crate::paths;
use anyhow::{Context, Error, Result, ensure};
use std::path::{Path, PathBuf};
use std::time::Instant;
use xshell::{Shell, cmd};

#[derive(clap::Args)]
pub struct Args {
    /// A game as `caracole prove` takes it, or a .v file that it wrote [default: two knights, and formal/TwoKnights.v]
    #[arg(allow_hyphen_values = true, value_name = "GAME")]
    words: Vec<String>,
}

pub fn run(shell: &Shell, Args { words }: &Args) -> Result<()> {
    ensure!(Coq::is_installed(shell), "this needs Coq, which on Debian is `apt install coq`");
    let (path, proof) = match &words[..] {
        [file] if Path::new(file).extension().is_some_and(|it| it.eq_ignore_ascii_case("v")) => {
            (PathBuf::from(file), std::fs::read(file).with_context(|| format!("cannot read {file}"))?)
        }
        _ => {
            cmd!(shell, "cargo build --release --locked --package caracole-cli").run()?;
            let two_knights = ["knight".into(), "knight".into()];
            let game = if words.is_empty() { &two_knights[..] } else { words };
            let proof = translated(shell, &paths::target().join("release/caracole"), game)?;
            let kept = paths::target().join("formal/Proof.v");
            shell.write_file(&kept, &proof)?;
            (kept, proof.into())
        }
    };
    let start = Instant::now();
    println!("Coq is checking the general theorems.");
    let coq = Coq::with_library(shell)?;
    println!("Coq is checking {}. That takes from seconds to a quarter of an hour.", path.display());
    let by_its_own_name = |error: Error| Error::msg(format!("{error:#}").replace("./Proof.v", &path.to_string_lossy()));
    let mut theorems = coq.check("Proof", proof, "the_game").map_err(by_its_own_name)?;
    if words.is_empty() {
        theorems = coq.check("TwoKnights", coq.source("TwoKnights.v")?, "two_knights")?;
    }
    println!("\n{theorems}");
    println!("Coq proved these in {} s.", start.elapsed().as_secs());
    println!("Nothing is admitted, and nothing is assumed but its primitive integers and arrays.");
    Ok(())
}

/// The file that the command writes for a game.
pub fn translated(shell: &Shell, command: &Path, game: &[String]) -> Result<String> {
    let folder = shell.create_temp_dir()?;
    let file = folder.path().join("Proof.v");
    // A game may name a file, from where the user stands.
    let _there = shell.push_dir(std::env::current_dir()?);
    let output = cmd!(shell, "{command} prove -o {file} {game...}").quiet().ignore_status().output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(shell.read_file(file)?)
}
