//! The project's own chores: `cargo xtask test`, `bench` and `site`.

mod bench;
mod site;
mod test;

use anyhow::Result;
use clap::Parser;
use std::path::{Path, PathBuf};
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds the static site, and runs the tests and benchmarks")]
enum Task {
    /// Run the lints and all tests, browser tests included. With CI set, nothing may be skipped
    Test,
    /// Run benchmarks, which check their answers
    Bench(bench::Args),
    /// Build the explorer as a static site
    Site {
        /// The folder to fill
        #[arg(short, long, default_value = "site")]
        output: PathBuf,
    },
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the project")
}

fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Builds the default release binary.
fn release_binary(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --release --locked").run()?;
    Ok(target().join(format!("release/caracole{}", std::env::consts::EXE_SUFFIX)))
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    match Task::parse() {
        Task::Test => test::run(&shell),
        // Some of what is timed runs in this process.
        Task::Bench(_) if cfg!(debug_assertions) => {
            let words = std::env::args_os().skip(1);
            Ok(cmd!(shell, "cargo run --quiet --release --package xtask -- {words...}").quiet().run()?)
        }
        Task::Bench(args) => bench::run(&shell, &args),
        Task::Site { output } => site::build(&shell, &std::path::absolute(output)?),
    }
}
