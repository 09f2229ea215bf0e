//! `caracole place`

use crate::args::{GameArgs, SizeArgs};
use crate::console::{Meter, say, tell};
use crate::export::{Csv, Export, Npy, Picture, Portrait};
use crate::failure::{Result, refuse};
use crate::output::{self, OutputFile};
use crate::picture::{Style, board::Cells};
use crate::saved::{self, Saving};
use crate::subject::{Origin, Subject};
use caracole::__private::game::{self, colour::Colour};
use caracole::__private::source::{Source, explain::number, play_in_steps, shell_of};
use caracole::__private::text::{grouped, listed};
use caracole::__private::{oeis, tiles};
use caracole::{Game, Placement, Span};
use num_bigint::BigInt;
use num_traits::ToPrimitive;
use serde_json::{Value, json};
use std::cell::RefCell;
use std::io::Write;
use std::path::PathBuf;
use std::rc::Rc;

/// Play a placement game, count its pieces, and draw or save the board
#[derive(clap::Args)]
#[command(after_help = "Examples:
  caracole place knight knight --cells 1e10 -o knights.png
  caracole place knight zebra antelope --attacks previous --radius 2000 --json
  caracole place --cells 1e12 -o board.caracole
  caracole place board.caracole --radius 600k -o board.caracole")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    size: SizeArgs,
    /// Write a .png, .svg, .csv, .npy, a saved board (.caracole) or the game (.toml); may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Replace a saved board that holds a different game
    #[arg(long)]
    force: bool,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    style: Style,
}

type Files = Vec<(&'static str, OutputFile)>;

pub fn run(args: Args) -> Result<()> {
    let subject = args.game.subject()?;
    let cells = args.size.cells(subject.game.board(), subject.saved_cells())?;
    let (mut files, mut board) = (Files::new(), None);
    for path in &args.output {
        match output::kind_of(path, &["png", "svg", "csv", "npy", "caracole", "toml"])? {
            "caracole" if board.replace(path).is_some() => refuse!("one run can save only one board"),
            "caracole" => {}
            kind => files.push((kind, OutputFile::create(path)?)),
        }
    }
    let game_files: Files = files.extract_if(.., |(kind, _)| *kind == "toml").collect();
    let portrait =
        Rc::new(Portrait { game: subject.game.clone(), cells: cells.clone(), style: args.style, first: subject.first });
    let counts = match (board, &subject.origin) {
        (Some(path), _) => save(&subject, &portrait, files, path, args.force)?,
        (None, Origin::Saved { cells: saved, .. }) if cells <= (*saved).into() => {
            read(&subject, subject.source(0)?, &portrait, files)?
        }
        (None, Origin::Proved(_)) => read(&subject, subject.source(0)?, &portrait, files)?,
        _ => play(&subject, &portrait, files)?,
    };
    for (_, mut file) in game_files {
        file.write_all(subject.game.to_toml().as_bytes())?;
        file.commit()?;
    }
    if args.json {
        say!("{}", summary(&subject.game, &cells, &counts));
        return Ok(());
    }
    report(&subject.game, &cells, &counts)
}

fn exports(subject: &Subject, portrait: &Rc<Portrait>, files: Files) -> Result<Vec<Box<dyn Export>>> {
    let export = |(kind, file)| -> Result<Box<dyn Export>> {
        let cells = subject.playable(&portrait.cells)?;
        Ok(match kind {
            "csv" => Box::new(Csv::new(&subject.game, cells, subject.first, file)?),
            "npy" => Box::new(Npy::new(&subject.game, cells, file)?),
            _ => Box::new(Picture::new(portrait.clone(), kind, file)?),
        })
    };
    files.into_iter().map(export).collect()
}

fn feed(exports: &mut [Box<dyn Export>]) -> impl FnMut(&Span) {
    |span| exports.iter_mut().for_each(|export| export.add(span))
}

fn play(subject: &Subject, portrait: &Rc<Portrait>, files: Files) -> Result<Vec<BigInt>> {
    let (cells, mut exports) = (subject.playable(&portrait.cells)?, exports(subject, portrait, files)?);
    let mut placement = match &subject.origin {
        Origin::Saved { path, .. } if exports.is_empty() => saved::open(path)?.placement()?,
        _ => Placement::new(&subject.game),
    };
    placement.set_memory_limit(output::memory_budget());
    let mut meter = Meter::new("cells");
    play_in_steps(&mut placement, cells, &mut feed(&mut exports), &mut |played| meter.update(played, cells))?;
    drop(meter);
    exports.into_iter().try_for_each(Export::finish)?;
    Ok(placement.counts().into_iter().map(BigInt::from).collect())
}

fn save(
    subject: &Subject,
    portrait: &Rc<Portrait>,
    files: Files,
    path: &std::path::Path,
    force: bool,
) -> Result<Vec<BigInt>> {
    let cells = subject.playable(&portrait.cells)?;
    output::check_memory("saving that many cells", tiles::memory_needed(&subject.game, cells))?;
    let (pictures, files): (Files, Files) = files.into_iter().partition(|(kind, _)| ["png", "svg"].contains(kind));
    let mut exports = exports(subject, portrait, files)?;
    let from = if let Origin::Saved { path, .. } = &subject.origin { Some(&**path) } else { None };
    let mut saving = Saving::begin(path, &subject.game, from, force)?;
    let before = saving.cells;
    if !exports.is_empty() {
        saving.board()?.stream(0..before.min(cells), &mut feed(&mut exports))?;
    }
    saving.extend(cells, &mut feed(&mut exports))?;
    let verb = if before >= cells { "already holds" } else { "now holds" };
    tell(format!("{} {verb} {} cells", path.display(), grouped(saving.cells)));
    exports.into_iter().try_for_each(Export::finish)?;
    read(subject, Box::new(saving.board()?), portrait, pictures)
}

/// Answers from a source that has every cell already.
fn read(subject: &Subject, mut source: Box<dyn Source>, portrait: &Rc<Portrait>, files: Files) -> Result<Vec<BigInt>> {
    let (pictures, files): (Files, Files) = files.into_iter().partition(|(kind, _)| ["png", "svg"].contains(kind));
    let mut exports = exports(subject, portrait, files)?;
    if !exports.is_empty() {
        let mut feed = feed(&mut exports);
        source.scan(&BigInt::ZERO, subject.playable(&portrait.cells)?, &mut |span, _| feed(span))?;
    }
    exports.into_iter().try_for_each(Export::finish)?;
    let counts = source.ranks(&portrait.cells)?;
    let cells = Cells::Read(Rc::new(RefCell::new(source)));
    for (kind, mut file) in pictures {
        portrait.write(portrait.stored_frame(), cells.clone(), kind, &mut file)?;
        file.commit()?;
    }
    Ok(counts)
}

fn summary(game: &Game, cells: &BigInt, counts: &[BigInt]) -> Value {
    let army = |(army, count): (&caracole::Army, &BigInt)| json!({"piece": army.piece().to_string(), "count": number(count), "name": army.name(), "colour": Colour(army.colour()).to_string()});
    json!({
        "radius": number(&shell_of(game.board(), &(cells - 1))),
        "cells": number(cells),
        "armies": game.armies().iter().zip(counts).map(army).collect::<Vec<_>>(),
        "empty": number(&(cells - counts.iter().sum::<BigInt>())),
        "board": game.board().to_string(),
        "attacks": game::attack_matrix(game),
        "oeis": oeis::for_game(game),
    })
}

fn report(game: &Game, cells: &BigInt, counts: &[BigInt]) -> Result<()> {
    let (radius, plural) = (grouped(shell_of(game.board(), &(cells - 1))), if cells.bits() == 1 { "" } else { "s" });
    say!("{}: {} cell{plural}, out to ring {radius}", game::arguments(game), grouped(cells));
    let names = game.armies().iter().map(|army| format!("{} ({})", army.name(), army.piece())).chain(["Empty".into()]);
    let rows: Vec<(String, BigInt)> =
        names.zip(counts.iter().cloned().chain([cells - counts.iter().sum::<BigInt>()])).collect();
    let (left, right) = (rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0), grouped(cells).len());
    for (name, count) in rows {
        let percent = (&count * 1_000_000u32 / cells).to_f64().unwrap_or(0.0) / 10_000.0;
        say!("  {name:<left$}  {:>right$}  {percent:>6.2}%", grouped(count));
    }
    let entries = oeis::for_game(game);
    if !entries.is_empty() {
        say!("In the OEIS: {}", listed(entries));
    }
    Ok(())
}
