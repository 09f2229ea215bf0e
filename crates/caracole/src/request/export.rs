//! Writes the files of a board or a walk.

use super::drawing::played_for;
use super::outputs::Outputs;
use super::tally::Tally;
use crate::budget::Budget;
use crate::error::{Result, refuse, setting};
use crate::open::Subject;
use crate::output::OutputFile;
use crate::picture::{Picture, PictureFormat, PictureRequest};
use crate::saved::{BoardWriter, SavedBoard};
use crate::sequence::{TermFormat, TermWriter, WalkView};
use crate::source::{Size, Source};
use crate::walk::WalkPlan;
use std::io::Write;
use std::path::{Path, PathBuf};

const BOARD_KINDS: [&str; 7] = ["png", "svg", "pdf", "csv", "npy", "caracole", "toml"];
const WALK_KINDS: [&str; 6] = ["png", "svg", "pdf", "csv", "npy", "txt"];

/// Files to write. Whatever can be refused is refused before anything that can take long.
#[derive(Clone, Debug, Default)]
pub struct Export {
    /// Each ends in `.png`, `.svg`, `.pdf`, `.csv` or `.npy`. A board can also be saved (`.caracole`), or its game
    /// written (`.toml`), and a walk's path can be a b-file (`.txt`).
    pub paths: Vec<PathBuf>,
    /// The size of a board, and what a picture or its cells show.
    pub picture: PictureRequest,
    /// Whether a saved board may replace a file that holds something else.
    pub force: bool,
    /// The file that the subject came from. It is never written, except to extend a saved board.
    pub input: Option<PathBuf>,
}

/// What has happened in an [`Export`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A file is in its place.
    Wrote(&'a Path),
    /// A reader should be told this about a picture.
    Note(&'a str),
    /// A board is about to be saved. If that is cancelled, it still has to reach a checkpoint.
    Saving,
    /// A board has been saved.
    Saved {
        /// Its file.
        path: &'a Path,
        /// The cells that it started with.
        before: u64,
        /// Those that it holds now.
        after: u64,
    },
    /// Saving a board has stopped early, and the same export would go on from what the file holds.
    PartlySaved {
        /// The file.
        path: &'a Path,
        /// The cells that it holds.
        cells: u64,
        /// Those that were asked for.
        wanted: u64,
    },
}

type Listener<'a> = &'a mut dyn FnMut(Event);
type Files = Vec<(&'static str, OutputFile)>;

impl Export {
    /// Writes the files of a game or a walk.
    pub fn write(&self, subject: &Subject, budget: &Budget, listen: Listener) -> Result<()> {
        match subject {
            Subject::Walk(plan) => self.write_walk(plan, budget, listen),
            _ => self.write_board(subject, budget, listen).map(drop),
        }
    }

    /// Writes the files of a placement game, and counts its board. With the counts comes where the board's cells are now
    /// best read from.
    pub fn place(&self, subject: &Subject, budget: &Budget, listen: Listener) -> Result<(Subject, Tally)> {
        let (subject, mut source, size) = self.write_board(subject, budget, listen)?;
        Ok((subject, Tally::of(&mut source, &size)?))
    }

    fn write_walk(&self, plan: &WalkPlan, budget: &Budget, listen: Listener) -> Result<()> {
        let mut outputs = Outputs::new(self.input.as_deref());
        let files: Files = self.paths.iter().map(|path| outputs.create(path, &WALK_KINDS)).collect::<Result<_>>()?;
        for (kind, mut file) in files {
            match kind {
                "txt" => write_b_file(plan, budget, &mut file)?,
                _ => Picture::of_walk(plan, budget).with(&self.picture).fill(&mut file)?,
            }
            commit(file, listen)?;
        }
        Ok(())
    }

    fn write_board(&self, subject: &Subject, budget: &Budget, listen: Listener) -> Result<(Subject, Source, Size)> {
        self.picture.check()?;
        let (mut subject, mut request) = played_for(subject, &self.picture)?;
        let (mut files, board_path) = self.open_files(&subject)?;
        if board_path.is_some() && matches!(request.size, Size::Moves(_)) {
            let [radius, cells, moves] = ["radius", "cells", "moves"].map(setting);
            refuse!("a saved board holds finished cells, so it needs {radius} or {cells} in place of {moves}");
        }
        let mut source = subject.source(budget)?;
        let mut saving = None;
        if let Some(path) = board_path {
            let cells = source.cells_of(&request.size)?;
            let writer = self.writer(path, &subject, budget)?;
            // A board that is extended keeps its names and its numbering, and every other output follows it.
            source.show_as(writer.game())?;
            if !writer.game().has_blocking() {
                // The file may hold more than was asked for.
                request.size = Size::Cells(cells.clone());
            }
            saving = Some((path, writer, u64::try_from(cells).unwrap_or(u64::MAX)));
        }
        for format in files.iter().filter_map(|(_, file)| PictureFormat::of(file.path()).ok()) {
            Picture::of(&mut source).with(&request).check(format)?;
        }

        // Tables and arrays have the lowest limits, so they go first. Pictures are quickest to draw from the saved board.
        files.sort_by_key(|(kind, _)| ["csv", "npy"].iter().position(|own| own == kind).unwrap_or(usize::MAX));
        let later_files = files.split_off(files.partition_point(|(kind, _)| ["csv", "npy"].contains(kind)));
        fill_all(files, &mut source, &request, listen)?;
        if let Some((path, mut writer, wanted)) = saving {
            // Closing a file drops all of the process's locks on it, so no reader may be closed while it is written.
            drop(source);
            let before = writer.cells();
            listen(Event::Saving);
            let saved = writer.extend(wanted);
            match &saved {
                Ok(board) => listen(Event::Saved { path, before, after: board.cells() }),
                Err(error) if error.is_bad_input() || !writer.has_saved() => {}
                Err(_) => listen(Event::PartlySaved { path, cells: writer.cells(), wanted }),
            }
            subject = Subject::Saved(saved?).for_game(writer.game());
            source = subject.source(budget)?;
        }
        fill_all(later_files, &mut source, &request, listen)?;
        Ok((subject, source, request.size))
    }

    /// The files to fill, and the path to save a board at.
    fn open_files(&self, subject: &Subject) -> Result<(Files, Option<&Path>)> {
        let mut outputs = Outputs::new(self.input.as_deref());
        let mut files = Files::new();
        let mut board_path = None;
        for path in &self.paths {
            if OutputFile::kind(path, &BOARD_KINDS)? != "caracole" {
                files.push(outputs.create(path, &BOARD_KINDS)?);
                continue;
            } else if board_path.replace(path.as_path()).is_some() {
                refuse!("one run can save only one board");
            }
            // A board of blocked riders is extended by playing it afresh.
            let is_replayed = subject.game()?.has_blocking() && SavedBoard::open(path).is_ok();
            if !matches!(subject, Subject::Saved(_)) && !is_replayed {
                outputs.spare_the_input(path)?;
            }
            outputs.claim(path, "caracole")?;
        }
        Ok((files, board_path))
    }

    fn writer(&self, path: &Path, subject: &Subject, budget: &Budget) -> Result<BoardWriter> {
        let writer = match self.force {
            true => BoardWriter::replacing(path, subject.game()?, budget)?,
            false => BoardWriter::open(path, subject.game()?, budget)?,
        };
        Ok(if let Subject::Saved(board) = subject { writer.starting_from(board) } else { writer })
    }
}

fn fill_all(files: Files, source: &mut Source, request: &PictureRequest, listen: Listener) -> Result<()> {
    for (kind, mut file) in files {
        if kind == "toml" {
            file.write_all(source.game().to_toml().as_bytes())?;
        } else {
            let mut picture = Picture::of(source).with(request);
            picture.fill(&mut file)?;
            if let Some(note) = picture.note().filter(|_| PictureFormat::KINDS.contains(&kind)) {
                listen(Event::Note(&note));
            }
        }
        commit(file, listen)?;
    }
    Ok(())
}

fn write_b_file(plan: &WalkPlan, budget: &Budget, file: &mut OutputFile) -> Result<()> {
    let mut writer = TermWriter::new(file, TermFormat::BFile, WalkView::Path.offset(&plan.rules).into());
    plan.each_visit(budget, |visit| writer.write(&[visit.label.into()]))?;
    writer.finish().map(drop)
}

fn commit(file: OutputFile, listen: Listener) -> Result<()> {
    let path = file.path().to_owned();
    file.commit()?;
    listen(Event::Wrote(&path));
    Ok(())
}
