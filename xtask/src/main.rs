//! The project's own chores: `cargo xtask test`, `step`, `formal`, `bench`, `site` and `typings`.

#[cfg(feature = "bench")]
mod bench;
mod formal;
mod imports;
#[path = "../../crates/caracole-explore/src/inlining.rs"]
mod inlining;
mod one_file;
mod page;
mod paths;
mod python;
mod rust;
mod site;
mod test;

use anyhow::Result;
use clap::Parser;
use std::path::PathBuf;
use xshell::Shell;

#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    about = "Builds the static site, and runs the tests, the formal proofs and the benchmarks"
)]
enum Task {
    /// Run the lints and the tests, browser tests included. With CI set, nothing may be skipped
    Test(test::Args),
    /// Run one step of those alone, and show its output as it comes
    Step {
        #[arg(value_parser = test::step_names())]
        name: String,
    },
    /// Have the proof assistant Coq prove what a game does for ever
    Formal(formal::Args),
    /// Run benchmarks, which check their answers
    #[cfg(feature = "bench")]
    Bench(bench::Args),
    /// Run benchmarks, which check their answers
    #[cfg(not(feature = "bench"))]
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        words: Vec<std::ffi::OsString>,
    },
    /// Build the explorer as a static site
    Site {
        /// The folder to fill
        #[arg(short, long, default_value = "site")]
        output: PathBuf,
    },
    /// Write the explorer's typings again from its Rust types
    Typings,
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(paths::root());
    match Task::parse() {
        Task::Test(args) => test::run(&shell, &args),
        Task::Step { name } => test::run_step(&shell, &name),
        Task::Formal(args) => formal::run(&shell, &args),
        // Some of what is timed runs in this process, so it is built again for speed.
        #[cfg(not(feature = "bench"))]
        Task::Bench { words } => {
            let again = xshell::cmd!(shell, "cargo run --quiet --release --package xtask --features bench -- bench");
            Ok(again.args(words).quiet().run()?)
        }
        #[cfg(feature = "bench")]
        Task::Bench(args) => bench::run(&shell, &args),
        Task::Site { output } => site::build(&shell, &std::path::absolute(output)?),
        Task::Typings => {
            let test = xshell::cmd!(shell, "cargo test --lib --quiet the_page_has_the_typings");
            Ok(test.env("CARACOLE_WRITE_TYPINGS", "1").run()?)
        }
    }
}
