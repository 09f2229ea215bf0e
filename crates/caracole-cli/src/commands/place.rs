//! `caracole place`

use crate::args::{GameArgs, SizeArgs};
use crate::console::{refuse, tell, with_advice};
use crate::files::{self, Outputs, pasteable};
use crate::signals;
use crate::style::{StyleArgs, draw};
use crate::tally::Tally;
use caracole::text::grouped;
use caracole::{
    BigInt, BoardWriter, Budget, Error, Extent, MAX_CELLS, OutputFile, Picture, PictureFormat, Result, SavedBoard,
    Source, Subject,
};
use std::io::Write;
use std::path::{Path, PathBuf};

/// Play a placement game, count its pieces, and draw or save the board
#[derive(clap::Args)]
#[command(mut_arg("moves", |arg| {
    let help = "Stop after N moves; it is the only size that --blocking takes [default with --blocking: 1000]";
    arg.help(help).help_heading(None).conflicts_with_all(["radius", "cells"])
}))]
#[command(after_help = "Examples:
  caracole place three-knights --cells 1e14 -o three.png
  caracole place knight zebra antelope --attacks previous --radius 2000 --json
  caracole place knight knight/zebra --turns 1,2,2 -o turns.png
  caracole place bishop knight rook --blocking --moves 5000 -o blocked.png
  caracole place --cells 1e12 -o board.caracole
  caracole place board.caracole --radius 600k -o board.caracole")]
pub struct Args {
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
    #[command(flatten)]
    game: GameArgs,
}

const KINDS: [&str; 6] = ["png", "svg", "csv", "npy", "caracole", "toml"];

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let subject = args.game.subject_to_stop(budget)?;
    let game = subject.game()?;
    let mut source = subject.source(budget)?;
    let (mut files, board_path) = open_outputs(&args, &subject)?;
    if let Some(moves) = args.game.rules.moves.filter(|_| !game.has_blocking()) {
        if board_path.is_some() {
            refuse!("a saved board holds finished cells, so it needs --radius or --cells in place of --moves");
        }
        return stop_after(moves, &args, source, files);
    }
    let cells = args.size.size().cells(&mut source)?;
    let saving = board_path.map(|path| writer(path, &subject, args.force, budget).map(|writer| (path, writer)));
    let saving = saving.transpose()?;
    // A board that is extended keeps its names and its numbering, and every other output follows it.
    let game = &saving.as_ref().map_or(game, |(_, writer)| writer.game()).clone();
    source.show_as(game)?;
    if matches!(source.extent(), Extent::Stored(saved) if cells > saved.into()) {
        // Counting can go on from a saved board, but reading all of it again is no quicker than playing.
        source = if files.is_empty() { source.with_limit(MAX_CELLS) } else { Source::live(game, budget) };
    }

    // Whatever can be refused comes before anything that can take long.
    let style = args.style.style();
    let pictures: Vec<_> = files.extract_if(.., |(kind, _)| ["png", "svg"].contains(kind)).collect();
    for (_, file) in &pictures {
        Picture::of(&mut source).cells(cells.clone()).style(style.clone()).check(PictureFormat::of(file.path())?)?;
    }
    let game_files: Vec<_> = files.extract_if(.., |(kind, _)| *kind == "toml").collect();
    files.sort_by_key(|(kind, _)| *kind != "csv");
    for (kind, mut file) in files {
        match kind {
            "csv" => source.write_csv(cells.clone(), &mut file)?,
            _ => source.first_cells(cells.clone())?.write_npy(&mut file)?,
        }
        files::commit(file)?;
    }
    if let Some((path, writer)) = saving {
        drop(source);
        let has_more_to_write = !pictures.is_empty() || !game_files.is_empty();
        source = save(writer, path, &cells, has_more_to_write)?.for_game(game)?.source(budget)?;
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
    let moves = game.last_move().map(|_| counts.iter().sum());
    Tally { game: &named, cells, counts, moves }.print(args.json)
}

/// The board as it stands after some moves, out to the ring of its farthest piece.
fn stop_after(moves: u64, args: &Args, mut source: Source, files: Files) -> Result<()> {
    let game = source.game().clone();
    source = source.with_limit(MAX_CELLS);
    let moves = source.moves_up_to(moves)?;
    let (moment, style) = (source.moment(moves.clone())?, args.style.style());
    let cells = moment.cells(game.arena())?;
    let has_pictures = files.iter().any(|(kind, _)| ["png", "svg"].contains(kind));
    for (kind, mut file) in files {
        let mut picture = Picture::of(&mut source).moves(moves.clone()..=moves.clone()).style(style.clone());
        match kind {
            "toml" => file.write_all(game.to_toml().as_bytes())?,
            "csv" => picture.cells(cells.clone()).write_csv(&mut file)?,
            "npy" => picture.cells(cells.clone()).array()?.write_npy(&mut file)?,
            _ => draw(&mut picture, &mut file)?,
        }
        files::commit(file)?;
    }
    let named = if has_pictures && !args.json { style.palette.rename(&game) } else { game };
    Tally { game: &named, cells, counts: moment.pieces().to_vec(), moves: Some(moves) }.print(args.json)
}

type Files = Vec<(&'static str, OutputFile)>;

/// The files to fill, and the path to save a board at.
fn open_outputs<'a>(args: &'a Args, subject: &Subject) -> Result<(Files, Option<&'a Path>)> {
    let mut outputs = Outputs::new(args.game.path());
    let (mut files, mut board) = (Files::new(), None);
    // A board of blocked riders is extended by playing it afresh.
    let is_replayed = |path: &Path| subject.game().is_ok_and(|it| it.has_blocking()) && SavedBoard::open(path).is_ok();
    for path in &args.output {
        match OutputFile::kind(path, &KINDS)? {
            "caracole" if board.replace(path.as_path()).is_some() => refuse!("one run can save only one board"),
            // Extending a board is the one way in which an input may be written.
            "caracole" if matches!(subject, Subject::Saved(_)) || is_replayed(path) => {
                outputs.claim(path, "caracole")?
            }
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

fn save(mut writer: BoardWriter, path: &Path, cells: &BigInt, has_more_to_write: bool) -> Result<SavedBoard> {
    let cells = u64::try_from(cells).unwrap_or(u64::MAX);
    let verb = if writer.cells() >= cells { "already holds" } else { "now holds" };
    let board = signals::while_saving(|| writer.extend(cells)).map_err(|error| {
        if error.is_bad_input() || !writer.has_saved() {
            return error;
        }
        let (saved, path) = (grouped(writer.cells()), pasteable(path));
        let resume = match has_more_to_write {
            true => "run the same command again".into(),
            false => format!("caracole place {path} --cells {cells} -o {path}"),
        };
        Error::Failed(format!("{}; {saved} cells are saved. To resume: {resume}", with_advice(error)))
    })?;
    tell(format!("{} {verb} {} cells", path.display(), grouped(board.cells())));
    Ok(board)
}
