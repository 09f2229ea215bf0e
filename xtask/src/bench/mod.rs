//! Benchmarks. Each checks its answers, and compares only timings from the same run.

mod analysing;
mod answers;
mod cores;
mod drawing;
mod far;
mod figures;
mod harness;
mod leaping;
mod placing;
mod proving;
mod python;
mod saving;
mod variants;
mod walking;
mod wide;

use crate::{page, paths};
use anyhow::Result;
use harness::{Bench, Options};
use std::path::PathBuf;
use xshell::{Shell, cmd};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// Counting 10^6 and 10^9 cells of the twelve classics and other kinds of game
    Place,
    /// Counting 10^10 cells of the noisy classics and of crowds
    Noise,
    /// Counting 10^10 cells of noise on all cores beside one, on an idle machine and a busy one
    Cores,
    /// Counting 10^11 cells of the twelve classics, and 10^12 of two knights
    Far,
    /// From 10^11 to 10^13 cells of games that repeat, and other boards
    Scale,
    /// Counting, drawing and saving 10^14 cells of three knights
    Huge,
    /// Leaping to 10^30 cells and beyond in games that settle, beside finding their proofs
    Settled,
    /// Leaping in games that do not, with pictures and analysis
    Unsettled,
    /// Games that are drawn by lot, for which --beside shows what trying to leap costs
    Floor,
    Walk,
    /// Turn orders, strips, recorded games, blocked riders and walks by keys
    Variants,
    /// Saving boards
    Save,
    /// The sizes of two boards at 10^8 and 10^10 cells; the peer takes a quarter of an hour
    Size,
    /// Counting 10^24 cells of three knights, once
    Limit,
    /// Drawing a view of a large saved board and of a small one
    View,
    /// Drawing the grain and the shares of live, saved and proved boards
    Grain,
    /// Zooming from 10^12 cells into a band; needs ffmpeg
    Film,
    /// Analysing the twelve classics, beside counting them
    Analyse,
    /// Finding and checking proofs, and reading far cells off one
    Proof,
    /// Counting and arrays from Python, beside the command line; needs Python
    Python,
    /// The next three
    Wide,
    /// Games of every board, piece, matrix and rule that are drawn by lot, beside a plain simulator
    WideGames,
    /// Every command and output on such games, at its default size and beside a sibling
    WideRequests,
    /// Such games from Python, beside the command line; needs Python
    WidePython,
    /// The static site; needs Node.js, Chromium and the WebAssembly target
    Web,
    /// Print counts.tsv again from the reference engine: a quarter of an hour and 10 GB
    Counts,
}

#[derive(clap::Args)]
pub struct Args {
    /// What to run [default: all but size, limit, python, wide-python, web and counts]
    parts: Vec<Part>,
    #[command(flatten)]
    options: Options,
}

pub fn run(shell: &Shell, args: &Args) -> Result<()> {
    let binary = match &args.options.binary {
        Some(binary) => std::path::absolute(binary)?,
        None => release_binary(shell)?,
    };
    let bench = Bench::new(&args.options, binary)?;
    use Part::*;
    let usual = [
        Place,
        Noise,
        Cores,
        Far,
        Scale,
        Huge,
        Settled,
        Unsettled,
        Floor,
        Walk,
        Variants,
        Save,
        View,
        Grain,
        Film,
        Analyse,
        Proof,
        WideGames,
        WideRequests,
    ];
    for part in if args.parts.is_empty() { &usual[..] } else { &args.parts } {
        match part {
            Part::Place => placing::classics(&bench)?,
            Part::Noise => placing::noise(&bench)?,
            Part::Cores => cores::run(&bench)?,
            Part::Far => far::classics(&bench)?,
            Part::Scale => far::scale(&bench)?,
            Part::Huge => far::huge(&bench)?,
            Part::Settled => leaping::settled(&bench)?,
            Part::Unsettled => leaping::unsettled(&bench)?,
            Part::Floor => leaping::floor(&bench)?,
            Part::Limit => leaping::limit(&bench)?,
            Part::Size => saving::sizes(&bench)?,
            Part::Counts => placing::print_counts()?,
            Part::Walk => walking::run()?,
            Part::Variants => variants::run(&bench)?,
            Part::Save => saving::save(&bench)?,
            Part::View => saving::view(&bench)?,
            Part::Grain => drawing::grain(&bench)?,
            Part::Film => drawing::film(&bench)?,
            Part::Analyse => analysing::run(&bench)?,
            Part::Proof => proving::run(&bench)?,
            Part::Python => python::run(&bench, shell)?,
            Part::Wide => {
                wide::games::run(&bench, shell)?;
                wide::requests::run(&bench)?;
                wide::python::run(&bench, shell)?;
            }
            Part::WideGames => wide::games::run(&bench, shell)?,
            Part::WideRequests => wide::requests::run(&bench)?,
            Part::WidePython => wide::python::run(&bench, shell)?,
            Part::Web => web(&bench, shell)?,
        }
        bench.print_comparison();
        println!();
    }
    Ok(())
}

/// Builds the default release binary.
fn release_binary(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --release --locked").run()?;
    Ok(paths::target().join(format!("release/caracole{}", std::env::consts::EXE_SUFFIX)))
}

fn web(bench: &Bench, shell: &Shell) -> Result<()> {
    page::build_site(shell)?;
    page::install_packages(shell)?;
    cmd!(shell, "node tests/browser/bench.js")
        .env("CHROMIUM", page::chromium(shell).unwrap_or_default())
        .env("SITE", paths::site())
        .env("CARACOLE", &bench.binary)
        .run()?;
    Ok(())
}
