//! `caracole place`

use crate::args::{GameArgs, SizeArgs};
use crate::console::{refuse, say, tell, with_advice};
use crate::files::{self, Outputs, pasteable};
use crate::style::{StyleArgs, draw};
use crate::{json, signals};
use caracole::oeis::Entry;
use caracole::text::{grouped, listed};
use caracole::{
    Army, BigInt, BoardWriter, Budget, Colour, Error, Extent, Game, MAX_CELLS, OutputFile, Picture, PictureFormat,
    Result, SavedBoard, Source, Subject,
};
use num_traits::ToPrimitive;
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Play a placement game, count its pieces, and draw or save the board
#[derive(clap::Args)]
#[command(after_help = "Examples:
  caracole place three-knights --cells 1e14 -o three.png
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
    style: StyleArgs,
}

const KINDS: [&str; 6] = ["png", "svg", "csv", "npy", "caracole", "toml"];

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let subject = args.game.subject(budget)?;
    let (game, first) = (subject.game()?, args.game.first());
    let mut source = subject.source(budget)?;
    let cells = args.size.cells(&source)?;
    let (mut files, board_path) = open_outputs(&args, &subject)?;
    let saving = board_path.map(|path| writer(path, &subject, args.force, budget).map(|writer| (path, writer)));
    let saving = saving.transpose()?;
    if matches!(source.extent(), Extent::Stored(saved) if cells > saved.into()) {
        // Counting can go on from a saved board, but reading all of it again is no quicker than playing.
        source = if files.is_empty() { source.with_limit(MAX_CELLS) } else { Source::live(game, budget) };
    }

    // Whatever can be refused comes before anything that can take long.
    let style = args.style.style(first);
    let pictures: Vec<_> = files.extract_if(.., |(kind, _)| ["png", "svg"].contains(kind)).collect();
    for (_, file) in &pictures {
        Picture::of(&mut source).cells(cells.clone()).style(style.clone()).check(PictureFormat::of(file.path())?)?;
    }
    let game_files: Vec<_> = files.extract_if(.., |(kind, _)| *kind == "toml").collect();
    files.sort_by_key(|(kind, _)| *kind != "csv");
    for (kind, mut file) in files {
        match kind {
            "csv" => source.write_csv(cells.clone(), first, &mut file)?,
            _ => source.first_cells(cells.clone())?.write_npy(&mut file)?,
        }
        files::commit(file)?;
    }
    if let Some((path, writer)) = saving {
        drop(source);
        source = save(writer, path, &cells)?.source(budget)?;
    }
    // The counts go by the names that the pictures give the armies.
    let named = if pictures.is_empty() || args.json { game.clone() } else { style.palette.rename(game) };
    for (_, mut file) in pictures {
        draw(&mut Picture::of(&mut source).cells(cells.clone()).style(style.clone()), &mut file)?;
        files::commit(file)?;
    }
    let counts = source.counts(cells.clone())?;
    for (_, mut file) in game_files {
        file.write_all(game.to_toml().as_bytes())?;
        files::commit(file)?;
    }
    let radius = game.board().ring_of(&(&cells - 1))?;
    let tally = Tally { game: &named, empty: &cells - counts.iter().sum::<BigInt>(), cells, radius, counts };
    match args.json {
        true => say!("{}", tally.json()),
        false => tally.report()?,
    }
    Ok(())
}

type Files = Vec<(&'static str, OutputFile)>;

/// The files to fill, and the path to save a board at.
fn open_outputs<'a>(args: &'a Args, subject: &Subject) -> Result<(Files, Option<&'a Path>)> {
    let mut outputs = Outputs::new(args.game.path());
    let (mut files, mut board) = (Files::new(), None);
    for path in &args.output {
        match OutputFile::kind(path, &KINDS)? {
            "caracole" if board.replace(path.as_path()).is_some() => refuse!("one run can save only one board"),
            // Extending a board is the one way in which an input may be written.
            "caracole" if matches!(subject, Subject::Saved(_)) => outputs.claim(path, "caracole")?,
            "caracole" => outputs.spare_the_input(path).and_then(|()| outputs.claim(path, "caracole"))?,
            _ => files.push(outputs.create(path, &KINDS)?),
        }
    }
    Ok((files, board))
}

fn writer(path: &Path, subject: &Subject, force: bool, budget: &Budget) -> Result<BoardWriter> {
    let writer = match force {
        true => BoardWriter::replacing(path, subject.game()?, budget)?,
        false => BoardWriter::open(path, subject.game()?, budget)?,
    };
    Ok(if let Subject::Saved(board) = subject { writer.starting_from(board) } else { writer })
}

fn save(mut writer: BoardWriter, path: &Path, cells: &BigInt) -> Result<SavedBoard> {
    let cells = u64::try_from(cells).unwrap_or(u64::MAX);
    let verb = if writer.cells() >= cells { "already holds" } else { "now holds" };
    let board = signals::while_saving(|| writer.extend(cells)).map_err(|error| {
        if error.is_bad_input() || !writer.has_saved() {
            return error;
        }
        let (saved, path) = (grouped(writer.cells()), pasteable(path));
        let resume = format!("caracole place {path} --cells {cells} -o {path}");
        Error::Failed(format!("{}; {saved} cells are saved. To resume: {resume}", with_advice(error)))
    })?;
    tell(format!("{} {verb} {} cells", path.display(), grouped(board.cells())));
    Ok(board)
}

struct Tally<'a> {
    game: &'a Game,
    cells: BigInt,
    radius: BigInt,
    counts: Vec<BigInt>,
    empty: BigInt,
}

impl Tally<'_> {
    fn json(&self) -> Value {
        let army = |(army, count): (&Army, &BigInt)| {
            let (piece, colour) = (army.piece().to_string(), Colour(army.colour()).to_string());
            json!({"piece": piece, "count": json::number(count), "name": army.name(), "colour": colour})
        };
        json!({
            "radius": json::number(&self.radius),
            "cells": json::number(&self.cells),
            "armies": self.game.armies().iter().zip(&self.counts).map(army).collect::<Value>(),
            "empty": json::number(&self.empty),
            "board": self.game.board().to_string(),
            "attacks": self.game.attack_matrix(),
            "oeis": json::ids(Entry::of_game(self.game)),
        })
    }

    fn report(&self) -> Result<()> {
        let Tally { game, cells, radius, counts, empty } = self;
        let plural = if cells.bits() == 1 { "" } else { "s" };
        say!("{}: {} cell{plural}, out to ring {}", game.arguments(), grouped(cells), grouped(radius));
        let mut names: Vec<String> =
            game.armies().iter().map(|army| format!("{} ({})", army.name(), army.piece())).collect();
        names.push("Empty".into());
        let name_width = names.iter().map(|name| name.chars().count()).fold(0, usize::max);
        let count_width = grouped(cells).len();
        for (name, count) in names.iter().zip(counts.iter().chain([empty])) {
            let percent = (count * 1_000_000u32 / cells).to_f64().expect("it is at most a million") / 10_000.0;
            say!("  {name:<name_width$}  {:>count_width$}  {percent:>6.2}%", grouped(count));
        }
        let entries = json::ids(Entry::of_game(game));
        if !entries.is_empty() {
            say!("In the OEIS: {}", listed(entries));
        }
        Ok(())
    }
}
