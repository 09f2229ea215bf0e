//! Every check: lints, Rust tests, the Python package, and the explorer in a real browser.

mod plan;
mod runner;
mod tools;

use crate::paths;
use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use plan::{Part, Stage, Step};
use runner::Runner;
use std::collections::BTreeSet;
use tools::Tool;
use xshell::Shell;

#[derive(clap::Args)]
pub struct Args {
    /// Which of them [default: all]
    parts: Vec<Part>,
    /// Run the rarer checks, which are otherwise left out, and no others
    #[arg(long)]
    rare: bool,
}

pub fn run(shell: &Shell, args: &Args) -> Result<()> {
    let stages = if args.rare { plan::RARE } else { plan::USUAL };
    let is_asked_for = |step: &Step| args.parts.is_empty() || args.parts.contains(&step.part);

    let mut tools = BTreeSet::new();
    for step in steps_of(stages).filter(|step| is_asked_for(step)) {
        tools.extend(step.needs);
        tools.extend(step.may_lack);
    }
    let missing: Vec<Tool> = tools.into_iter().filter(|tool: &Tool| !tool.is_found(shell)).collect();
    if let Some(tool) = missing.first() {
        ensure!(std::env::var_os("CI").is_none(), "CI may skip nothing, but would skip {}", tool.loss());
    }

    let is_wanted = |step: &Step| is_asked_for(step) && !step.needs.iter().any(|tool| missing.contains(tool));
    let runner = Runner::new(std::env::current_exe()?, shell.create_dir(paths::target().join("steps"))?);
    for stage in stages {
        let lanes = stage.iter().map(|lane| lane.iter().filter(|step| is_wanted(step)).map(|step| step.name).collect());
        runner.side_by_side(lanes);
    }
    runner.finish()?;

    for tool in &missing {
        println!("SKIPPED {}", tool.loss());
    }
    println!("{}", if missing.is_empty() { "All checks passed." } else { "All other checks passed." });
    if !args.rare {
        println!("`cargo xtask test --rare` runs the rest: {}.", plan::RARE_IN_WORDS);
    }
    Ok(())
}

pub fn step_names() -> PossibleValuesParser {
    let names: BTreeSet<&str> = every_step().map(|step| step.name).collect();
    PossibleValuesParser::new(names)
}

pub fn run_step(shell: &Shell, name: &str) -> Result<()> {
    let step = every_step().find(|step| step.name == name).context("there is no such step")?;
    // These two take a third off compiling the library. They would slow one after a small edit, so plain Cargo goes without.
    shell.set_var("CARGO_INCREMENTAL", "0");
    shell.set_var("CARGO_PROFILE_DEV_CODEGEN_UNITS", "1");
    (step.run)(shell)
}

fn every_step() -> impl Iterator<Item = &'static Step> {
    steps_of(plan::USUAL).chain(steps_of(plan::RARE))
}

fn steps_of(stages: &'static [Stage]) -> impl Iterator<Item = &'static Step> {
    stages.iter().copied().flatten().copied().flatten()
}
