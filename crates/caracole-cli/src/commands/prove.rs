//! `caracole prove`

use crate::args::{GameArgs, hide_if};
use crate::console::say;
use crate::files;
use caracole::error::ErrorKind;
use caracole::output::OutputFile;
use caracole::proof::Proved;
use caracole::request::{self, Outputs};
use caracole::{Budget, Result, number};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

const KINDS: [&str; 2] = ["json", "v"];
/// Proofs cover none of these rules.
const UNCOVERED: [&str; 9] =
    ["board", "within", "without", "turns", "opening", "spirals", "shared_cursor", "blocking", "moves"];

/// Prove what a game does on the whole infinite board, with its formulas
#[derive(clap::Args)]
#[command(mut_args(|arg| hide_if(&UNCOVERED, arg)))]
#[command(after_help = "The status is 1 if no proof is found, which shows nothing either way.

Examples:
  caracole prove knight knight -o knights.json
  caracole cell knights.json --at 1e100,7
  caracole prove ferz knight -o Proof.v
  caracole prove three-knights -o three.json
  caracole prove knight antelope --max-cells 1e11 --json")]
pub struct Args {
    /// Write the proof to a .json, or to a .v for the proof assistant Coq
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Look through this many cells, up to 1e15 [default: as many as take about 15 seconds]
    #[arg(long, value_name = "N", value_parser = number::count)]
    max_cells: Option<u64>,
    /// Print the theorem and the formulas as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let game = args.game.subject(budget)?.game()?.clone();
    let create = |path| -> Result<_> {
        let file = files::create(&mut Outputs::new(args.game.path()), path, &KINDS)?;
        Ok((OutputFile::kind(path, &KINDS)?, file))
    };
    let output = args.output.as_deref().map(create).transpose()?;
    let found = match output {
        Some(("v", _)) => request::prove_for_coq(&game, args.max_cells, budget).map(Proved::Repeats),
        _ => request::prove(&game, args.max_cells, budget),
    };
    if let Err(ErrorKind::NoProof { rings, cells }) = found.as_ref().map_err(|error| error.kind())
        && args.json
    {
        say!("{}", json!({"proved": false, "game": game.arguments(), "rings": rings, "cells": cells}));
    }
    let proof = found?;
    if let Some((kind, mut file)) = output {
        let text = if kind == "v" { proof.repeating()?.to_coq(budget)? } else { proof.to_json() };
        file.write_all(text.as_bytes())?;
        files::commit(file)?;
    }
    state(&proof, "Proved", args.json, budget)
}

pub fn state(proof: &Proved, verdict: &str, as_json: bool, budget: &Budget) -> Result<()> {
    if as_json {
        say!("{}", proof.report_json(budget)?);
    } else {
        say!("{verdict}: {}", proof.report(budget)?);
    }
    Ok(())
}
