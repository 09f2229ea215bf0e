//! `caracole verify`

use crate::console::{check_interrupt, say};
use crate::failure::{Failure, Result, refuse};
use crate::saved::{self, Database};
use crate::subject;
use caracole::__private::{game, text::grouped};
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
    let start = subject::read_start(&args.file, 1024)?;
    if start.starts_with(saved::MAGIC) || args.file.extension().is_some_and(|it| it.eq_ignore_ascii_case("caracole")) {
        // Finding damage is this command's work, and not a mistake of the user's.
        return board(&args.file, args.json).map_err(|failure| match failure {
            Failure::Input(text) if text.contains("is damaged") => Failure::Failed(text),
            other => other,
        });
    }
    if subject::looks_like_proof(&args.file, &start) {
        return super::prove::state(&subject::read_proof(&args.file)?, "Verified", args.json);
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
