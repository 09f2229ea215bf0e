//! `caracole prove`

use crate::args::GameArgs;
use crate::console::{Meter, say};
use crate::failure::{Failure, Result};
use crate::output::{self, OutputFile};
use caracole::__private::proof::{Proof, Search, default_effort};
use caracole::__private::text::grouped;
use caracole::__private::{game, number};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

/// Prove what a game does on the whole infinite board
#[derive(clap::Args)]
#[command(after_help = "The status is 1 if no proof is found, which shows nothing either way.

Examples:
  caracole prove knight knight -o knights.json
  caracole cell knights.json --at 10^100,7
  caracole prove wazir antelope --max-cells 3e10 --json")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The .json to write the proof to
    #[arg(short, long, value_name = "PROOF.json")]
    output: Option<PathBuf>,
    /// Look through this many cells, up to 4e10 [default: 5e9 for two armies, fewer for slower games]
    #[arg(long, value_name = "N", value_parser = number::count)]
    max_cells: Option<u64>,
    /// Print the theorem as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let game = args.game.subject()?.game;
    let mut search = Search::new(&game, args.max_cells.unwrap_or_else(|| default_effort(&game)))?;
    search.set_memory_limit(output::memory_budget() / 8);
    let open = |path: &PathBuf| output::kind_of(path, &["json"]).and_then(|_| OutputFile::create(path));
    let (file, mut meter) = (args.output.as_ref().map(open).transpose()?, Meter::new("cells"));
    let found = search.finish(&mut |done, total| meter.update(done, total))?;
    drop(meter);
    let Some(proof) = found else {
        let (rings, cells) = (search.rings().0, search.cells());
        if args.json {
            say!("{}", json!({"proved": false, "game": game::arguments(&game), "rings": rings, "cells": cells}));
        }
        let hint = if search.counts_repeat { "; the counts do look periodic" } else { "" };
        let further = search.obstacle().unwrap_or("--max-cells looks further");
        let (rings, cells) = (grouped(rings), grouped(cells));
        return Err(Failure::Failed(format!(
            "no proof found within {rings} rings ({cells} cells){hint}. That shows nothing either way; {further}"
        )));
    };
    if let Some(mut file) = file {
        file.write_all(proof.to_json().as_bytes())?;
        file.commit()?;
    }
    state(&proof, "Proved", args.json)
}

pub fn state(proof: &Proof, verdict: &str, as_json: bool) -> Result<()> {
    let theorem = proof.theorem()?;
    if as_json {
        let mut reply = json!({"proved": true, "replayed_rings": proof.replayed});
        reply
            .as_object_mut()
            .into_iter()
            .zip(theorem.json().as_object())
            .for_each(|(to, from)| to.extend(from.clone()));
        say!("{reply}");
        return Ok(());
    }
    say!("{verdict}: {}\n  {}", game::arguments(&theorem.game), theorem.sentences().join("\n  "));
    for (heading, lines) in [("Sectors, counterclockwise", theorem.sector_lines()), ("Bands", theorem.band_lines())] {
        if !lines.is_empty() {
            say!("{heading}:\n  {}", lines.join("\n  "));
        }
    }
    say!("The checker replayed {} rings, and showed the local rule for all the rest.", grouped(proof.replayed));
    Ok(())
}
