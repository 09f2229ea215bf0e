//! Pictures and films of any subject.

use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::error::Result;
use crate::open::Subject;
use crate::output::OutputFile;
use crate::picture::{FilmFormat, FilmRequest, Picture, PictureFormat, PictureRequest};
use crate::shading::PaletteName;
use std::io::Write;

/// A subject and a request, as they are to be played. Blocked riders play on to the last move that is shown, and
/// the game takes the colours, so that every file has them.
pub(super) fn played_for(subject: &Subject, request: &PictureRequest) -> Result<(Subject, PictureRequest)> {
    let (subject, size) = subject.sized(&request.size)?;
    let subject = subject.reaching(request.aim.last_move().unwrap_or(&0.into()))?;
    let subject = match &subject {
        Subject::Walk(_) => subject,
        _ => subject.for_game(&subject.game()?.clone().with_colours(&request.style.colours)?),
    };
    Ok((subject, PictureRequest { size, ..request.clone() }))
}

/// Does some work with a picture of a game or a walk.
pub fn with_picture<T>(
    subject: &Subject,
    request: &PictureRequest,
    budget: &Budget,
    work: impl FnOnce(&mut Picture) -> Result<T>,
) -> Result<T> {
    request.check()?;
    match played_for(subject, request)? {
        (Subject::Walk(plan), request) => work(&mut Picture::of_walk(&plan, budget).with(&request)),
        (subject, request) => work(&mut Picture::of(&mut subject.source(budget)?).with(&request)),
    }
}

/// Films a game or a walk.
pub fn film(
    subject: &Subject,
    request: &FilmRequest,
    format: FilmFormat,
    budget: &Budget,
    output: &mut dyn Write,
) -> Result<()> {
    request.check()?;
    let (subject, picture) = played_for(subject, &request.picture)?;
    let request = FilmRequest { picture, ..request.clone() };
    match &subject {
        Subject::Walk(plan) => request.write_walk(plan, budget, format, output),
        _ => request.write_board(&mut subject.source(budget)?, format, output),
    }
}

impl Analysis {
    /// The endings of the files that it can [`fill`](Self::fill).
    pub const KINDS: [&str; 5] = ["png", "svg", "pdf", "csv", "json"];

    /// Writes its charts, a row for each ring measured, or its JSON, as a file's name asks.
    pub fn fill(&self, file: &mut OutputFile, palette: PaletteName) -> Result<()> {
        match OutputFile::kind(file.path(), &Analysis::KINDS)? {
            "csv" => self.write_csv(file),
            "json" => Ok(writeln!(file, "{}", self.to_json())?),
            _ => self.write_chart(PictureFormat::of(file.path())?, palette, file),
        }
    }
}
