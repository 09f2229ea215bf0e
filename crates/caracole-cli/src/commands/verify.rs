//! `caracole verify`

use crate::console::{check_interrupt, say};
use crate::failure::{Failure, Result, refuse};
use crate::saved::{self, Database};
use caracole::__private::{game, text::grouped};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Check a saved board's integrity, or a proof from nothing
#[derive(clap::Args)]
#[command(
    after_help = "The status is 0 if the file is sound, 1 if the check says no, and 2 if it cannot be read at all."
)]
pub struct Args {
    /// A saved board or a proof
    file: PathBuf,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let mut start = Vec::new();
    let read = std::fs::File::open(&args.file).and_then(|file| file.take(16).read_to_end(&mut start));
    read.map_err(|error| Failure::reading(&args.file, error))?;
    if start == saved::MAGIC || args.file.extension().is_some_and(|it| it.eq_ignore_ascii_case("caracole")) {
        // Finding damage is this command's work, and not a mistake of the user's.
        return board(&args.file, args.json).map_err(|failure| match failure {
            Failure::Input(text) if text.contains("is damaged") => Failure::Failed(text),
            other => other,
        });
    }
    refuse!("{} is neither a saved board nor a proof", args.file.display())
}

fn board(path: &Path, json: bool) -> Result<()> {
    let database = Database::open(path)?;
    database.check_container()?;
    let (game, cells) = (game::arguments(&database.game), database.header.cells);
    let nodes = database.into_board()?.verify(&mut |_| check_interrupt())?;
    match json {
        true => say!("{}", serde_json::json!({"sound": true, "game": game, "cells": cells, "nodes": nodes})),
        false => {
            say!("{} is sound: {game}, {} cells in {} distinct nodes.", path.display(), grouped(cells), grouped(nodes))
        }
    }
    Ok(())
}
