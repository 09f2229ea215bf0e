//! A survey's thumbnails on one sheet, each with its game and what was found.

use super::folder::{read_inside, records};
use super::record::{GameRecord, PictureView, Verdict};
use super::task::THUMBNAIL_PIXELS;
use crate::budget::{Budget, Unit};
use crate::error::{Error, Result, refuse, setting};
use crate::format::Play;
use crate::open::Subject;
use crate::output::OutputFile;
use crate::picture::{Picture, PictureFormat, Style, Thumbnail, write_contact_sheet};
use crate::proof::Shape;
use crate::text::{self, grouped};
use std::ops::ControlFlow;
use std::path::Path;

const MOST_GAMES: usize = 1000;
/// A shape shows from this many times the ring on which its game settles.
const SETTLED_TIMES: u64 = 6;
/// A caption has room for this many.
const MOST_SLOPES: usize = 2;

/// A labelled sheet of the games in a survey's folder.
#[derive(Clone, Debug, Default)]
pub struct ContactSheet {
    /// Only the games of this class or shape.
    pub only: Option<String>,
    /// Only this many, with those that have the most to see first.
    pub best: Option<u64>,
    /// Its size, its title and its background.
    pub style: Style,
}

impl ContactSheet {
    /// Writes a `.png`, `.svg` or `.pdf`.
    pub fn fill(&self, folder: &Path, file: &mut OutputFile, budget: &Budget) -> Result<()> {
        let Style { width, height, paper, dpi, background, .. } = self.style;
        let style =
            Style { width, height, paper, dpi, background, title: self.style.title.clone(), ..Style::default() };
        if style != self.style {
            let [size, dpi, title, background] = ["size", "dpi", "title", "background"].map(setting);
            refuse!(
                "a contact sheet shows the survey's own pictures, so it takes only {size}, {dpi}, {title} and {background}"
            );
        }
        if OutputFile::destination(file.path())
            .is_ok_and(|path| path.parent() == folder.join("games").canonicalize().ok().as_deref())
        {
            refuse!(
                "cannot write {}: the survey keeps its own files there; choose another folder",
                file.path().display()
            );
        }
        let mut thumbnails = Vec::new();
        let mut memory = Vec::new();
        let records = self.chosen(records(folder)?)?;
        let games = records.len() as u64;
        let draw = |index: u64, budget: &Budget| self.thumbnail(&records[index as usize], folder, budget);
        budget.in_parallel(games, draw, |index, thumbnail| {
            budget.report(Unit::Games, index + 1, games)?;
            let thumbnail = thumbnail?;
            let bytes = thumbnail.png.as_ref().map_or(0, Vec::len);
            memory.push(budget.reserve("a sheet of that many games", bytes as u64)?);
            thumbnails.push(thumbnail);
            Ok(ControlFlow::Continue(()))
        })?;
        write_contact_sheet(&thumbnails, &style, PictureFormat::of(file.path())?, budget, file)
    }

    fn thumbnail(&self, record: &GameRecord, folder: &Path, budget: &Budget) -> Result<Thumbnail> {
        let read = |name: &String| {
            let lost = || Error::input(format!("{} has lost {name}; run its survey again", folder.display()));
            read_inside(folder, name).ok_or_else(lost)
        };
        let png = record.picture.as_ref().map(read).transpose()?;
        let (png, how) = match (png, far_radius(record).filter(|_| self.best.is_none())) {
            (Some(png), Some(radius)) => {
                (Some(from_afar(&png, radius, budget)?), format!("\nto ring {}", grouped(radius)))
            }
            (png, _) if record.view == PictureView::Grain => (png, "\nin grain".into()),
            (png, _) => (png, String::new()),
        };
        Ok(Thumbnail { png, caption: format!("{}\n{}{how}", record.game, finding(record)) })
    }

    fn chosen(&self, mut records: Vec<GameRecord>) -> Result<Vec<GameRecord>> {
        if let Some(only) = &self.only {
            let names = Verdict::ALL.map(Verdict::name).into_iter().chain(Shape::ALL.map(Shape::name));
            let name = text::choose("class or shape", only, &names.map(|name| (name, name)).collect::<Vec<_>>())?;
            records.retain(|record| record.class.name() == name || record.shape.map(Shape::name) == Some(name));
        }
        if let Some(best) = self.best {
            records.sort_by(GameRecord::by_shades);
            records.truncate(best.try_into().unwrap_or(usize::MAX));
        }
        if records.is_empty() {
            refuse!("that leaves no game of this survey to show");
        } else if records.len() > MOST_GAMES {
            let (games, most) = (grouped(records.len()), grouped(MOST_GAMES));
            refuse!("a sheet holds {most} games, and this has {games}; add {} or {}", setting("only"), setting("best"));
        }
        Ok(records)
    }
}

/// A round radius at which a proved game shows its shape, if it settles too late for the survey's to do so.
fn far_radius(record: &GameRecord) -> Option<u64> {
    let settled = SETTLED_TIMES * u64::try_from(record.theorem.as_ref()?.start_ring).ok()?;
    (settled > record.radius).then(|| settled.next_multiple_of(10u64.pow(settled.ilog10())))
}

/// The game of a thumbnail, drawn again. Leaping there is quicker than checking its proof.
fn from_afar(thumbnail: &[u8], radius: u64, budget: &Budget) -> Result<Vec<u8>> {
    let mut board = Subject::from(Play::of_png(thumbnail)?).source(budget)?;
    let style = Style { width: Some(THUMBNAIL_PIXELS), ..Style::default() };
    let mut png = Vec::new();
    Picture::of(&mut board).radius(radius).style(style).write(PictureFormat::Png, &mut png)?;
    Ok(png)
}

/// Its shape, or else its class.
fn finding(record: &GameRecord) -> String {
    match (record.shape.map(Shape::name), record.slopes.as_deref().unwrap_or_default()) {
        (None, _) => record.class.name().into(),
        (Some(shape), []) => shape.into(),
        (Some(shape), [slope]) if slope == "vertical" => format!("{shape}, vertical"),
        (Some(shape), [slope]) => format!("{shape}, slope {slope}"),
        (Some(shape), slopes) if slopes.len() <= MOST_SLOPES => format!("{shape}: {}", slopes.join(", ")),
        (Some(shape), slopes) => format!("{shape}, {} slopes", slopes.len()),
    }
}
