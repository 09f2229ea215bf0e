//! Lays out a picture of a walk.

use super::encoding::{Contents, Page, PictureFormat, admit};
use super::frame::Frame;
use super::link;
use super::route::{MOST_LINES, Route, Walker};
use super::walk_scene::{WalkScene, first_label};
use super::wishes::Wishes;
use crate::error::{Result, refuse};
use crate::metadata::Metadata;
use crate::text::grouped;
use std::rc::Rc;

const DEFAULT_WIDTH: u32 = 1200;
/// The radius around a centre, unless one is given.
const RADIUS_AROUND_A_CENTRE: u32 = 20;

pub fn page(walker: &Walker, wishes: &Wishes, format: PictureFormat) -> Result<Page<'static>> {
    let (board, style) = (walker.rules.board, &wishes.style);
    let asked: Vec<u64> = wishes.move_list()?.iter().map(|moves| u64::try_from(moves).unwrap_or(u64::MAX)).collect();
    let route = Route::trace(walker, asked.last().copied().unwrap_or(u64::MAX))?;
    if asked.last().is_some_and(|&last| last > route.moves) {
        refuse!("the walk has only {} moves", grouped(route.moves));
    }
    let moves = if asked.is_empty() { vec![route.moves] } else { asked };

    let window = match (&wishes.centre, &wishes.size) {
        (None, None) => route.window(),
        _ => wishes.region(board, RADIUS_AROUND_A_CENTRE.into())?.window,
    };
    if [window.low(), window.high()].iter().any(|corner| corner.x.bits().max(corner.y.bits()) > 33) {
        refuse!("that window is farther out than any walk goes");
    }
    let mut sheet = wishes.sheet(moves.len(), DEFAULT_WIDTH, None);
    let frame = Frame::of_cells(board, &window, sheet.panel_width());
    for &count in &moves {
        let label = route.label_after(count, first_label(style)).filter(|_| moves.len() > 1);
        let caption = label.map(|label| format!("Move {}: on {}", grouped(count), grouped(label)));
        sheet.add(frame.clone(), caption.unwrap_or_default());
    }

    let marks_cells = style.shows_grid(frame.scale) || style.shows_labels(frame.scale) || style.spiral;
    let contents = match route.moves > MOST_LINES {
        true => Contents::Bitmap,
        false if frame.is_close() && marks_cells => Contents::Cells,
        false => Contents::Lines,
    };
    let memory = admit(&sheet, contents, format, &walker.budget)?;
    let is_framed = wishes.centre.is_some() || wishes.size.is_some();
    let view = link::of_walk(is_framed.then_some(&window), (!route.trapped).then_some(route.moves));
    let scene = Box::new(WalkScene::new(Rc::new(route), style, moves));
    Ok(Page { sheet, scene, metadata: Metadata::Walk(walker.rules.clone()), view, format, memory })
}
