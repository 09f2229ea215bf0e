//! `caracole prove`

use crate::args::{GameArgs, mention_limit};
use crate::console::{say, say_lists};
use crate::files::{self, Outputs};
use caracole::text::grouped;
use caracole::{Budget, Error, Proof, ProofSearch, Result, number};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

/// Prove what a game does on the whole infinite board
#[derive(clap::Args)]
#[command(after_help = "The status is 1 if no proof is found, which shows nothing either way.

Examples:
  caracole prove knight knight -o knights.json
  caracole cell knights.json --at 1e100,7
  caracole prove knight antelope --max-cells 1e11 --json")]
pub struct Args {
    /// The .json to write the proof to
    #[arg(short, long, value_name = "PROOF.json")]
    output: Option<PathBuf>,
    /// Look through this many cells, up to 1e15 [default: as many as take about 20 seconds]
    #[arg(long, value_name = "N", value_parser = number::count)]
    max_cells: Option<u64>,
    /// Print the theorem as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let game = args.game.subject(budget)?.game()?.clone();
    let mut search = match args.max_cells {
        Some(cells) => ProofSearch::new(&game, cells, budget)?,
        None => ProofSearch::usual(&game, budget)?,
    };
    let create = |path| Outputs::new(args.game.path()).create(path, &["json"]);
    let output = args.output.as_deref().map(create).transpose()?;
    mention_limit("--max-cells", args.max_cells, ProofSearch::MAX_CELLS);
    let Some(proof) = search.finish()? else {
        let (rings, cells) = (search.rings(), search.cells());
        if args.json {
            say!("{}", json!({"proved": false, "game": game.arguments(), "rings": rings, "cells": cells}));
        }
        let hint = if search.counts_repeat() { "; the counts do look periodic" } else { "" };
        let further = search.obstacle().unwrap_or("--max-cells looks further");
        let (rings, cells) = (grouped(rings), grouped(cells));
        return Err(Error::Failed(format!(
            "no proof found within {rings} rings ({cells} cells){hint}. That shows nothing either way; {further}. caracole analyse says what the game is doing"
        )));
    };
    if let Some((_, mut file)) = output {
        file.write_all(proof.to_json().as_bytes())?;
        files::commit(file)?;
    }
    state(&proof, "Proved", args.json, budget)
}

pub fn state(proof: &Proof, verdict: &str, as_json: bool, budget: &Budget) -> Result<()> {
    let theorem = proof.theorem(budget)?;
    if as_json {
        say!("{}", theorem.to_json());
        return Ok(());
    }
    say!("{verdict}: {}\n  {}", theorem.game.arguments(), theorem.sentences().join("\n  "));
    say_lists([
        ("Sectors, counterclockwise", theorem.sector_lines()),
        ("Bands", theorem.band_lines()),
        ("Earlier stages", theorem.stage_lines()),
    ])?;
    let rings = grouped(proof.replayed_rings());
    say!("The checker replayed {rings} rings, and checked all the rest by algebra.");
    Ok(())
}
