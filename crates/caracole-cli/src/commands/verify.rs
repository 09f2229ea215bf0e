//! `caracole verify`

use super::prove;
use crate::console::say;
use caracole::error::ErrorKind;
use caracole::open::{FileKind, InputFile, Subject};
use caracole::refuse;
use caracole::saved::SavedBoard;
use caracole::text::grouped;
use caracole::{Budget, Error, Result};
use std::path::PathBuf;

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

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    // Finding damage is this command's work, and not a mistake of the user's.
    verify(&args, budget)
        .map_err(|error| if *error.kind() == ErrorKind::Damaged { Error::failed(error.to_string()) } else { error })
}

fn verify(args: &Args, budget: &Budget) -> Result<()> {
    let file = InputFile::open(&args.file)?;
    let can_be_checked = matches!(file.kind(), FileKind::Board | FileKind::Proof);
    let instead = if let FileKind::Foreign(what) = file.kind() { format!(", but {what}") } else { String::new() };
    match can_be_checked.then(|| file.read(budget)).transpose()? {
        Some(Subject::Saved(board)) => verify_board(args, board, budget),
        Some(Subject::Proof(proof)) => prove::state(&proof.checked(budget)?, "Verified", args.json, budget),
        _ => refuse!("{} is neither a saved board nor a proof{instead}", args.file.display()),
    }
}

fn verify_board(args: &Args, mut board: SavedBoard, budget: &Budget) -> Result<()> {
    let nodes = board.verify(budget)?;
    let (game, cells) = (board.game().arguments(), board.cells());
    if args.json {
        say!("{}", serde_json::json!({"sound": true, "game": game, "cells": cells, "nodes": nodes}));
    } else {
        let (cells, nodes) = (grouped(cells), grouped(nodes));
        say!("{} is sound: {game}, {cells} cells in {nodes} distinct nodes.", args.file.display());
    }
    Ok(())
}
