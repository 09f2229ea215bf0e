//! Lays out a picture of a walk.

use super::route::{MOST_LINES, Route, Walker, check_has_move, saturated};
use super::scene::{ChoiceMarks, WalkScene};
use crate::board::Window;
use crate::error::{Result, refuse};
use crate::format::{LinkView, Play};
use crate::picture::aim::{ShownCells, WALK_RADIUS};
use crate::picture::layout::{BlockSize, Page, PanelContents, PictureFormat, Room, Sheet, SheetContents};
use crate::picture::request::PictureRequest;

const DEFAULT_SIDE: u32 = 1200;

pub fn walk_page(walker: &Walker, request: &PictureRequest, format: PictureFormat) -> Result<Page<'static>> {
    let PictureRequest { aim, style, .. } = request;
    request.check()?;
    style.check_for_walk()?;
    let asked: Vec<u64> = request.move_list()?.iter().map(saturated).collect();
    let route = Route::trace(walker, asked.last().copied().unwrap_or(u64::MAX))?;
    check_has_move(route.moves, asked.last().copied().unwrap_or(0))?;

    let mut scene = WalkScene::new(route, style, false);
    if !asked.is_empty() {
        scene.panels = asked.iter().map(|moves| moves - u64::from(style.blank)).collect();
    }
    if !asked.is_empty() && !style.blank {
        scene.choices = ChoiceMarks::Next;
    } else if style.attacked {
        scene.choices = ChoiceMarks::Open;
    }

    let route = &scene.route;
    let board = route.board();
    let whole_path = route.aim(if asked.is_empty() { 0 } else { route.leap()? });
    let aimed = if aim.has_place() { aim } else { &whole_path };
    let ShownCells { window, framing, .. } = aimed.framed(board, WALK_RADIUS, style)?;
    check_nearness(&window)?;
    let contents = SheetContents {
        theme: &scene.theme,
        captions: asked.iter().map(|&on_move| scene.caption(on_move)).collect(),
        legend: scene.legend(scene.choices != ChoiceMarks::Hidden),
        natural: Room { width: DEFAULT_SIDE, height: (window.rows() > window.columns()).then_some(DEFAULT_SIDE) },
    };
    let sheet = Sheet::new(contents, |room| framing.viewport(board, room, BlockSize::Level(0)))?;

    let viewport = sheet.viewport();
    let has_cells = viewport.scale >= style.grid_from().min(style.labels_from()) || style.spiral && viewport.is_close();
    let contents = PanelContents { has_bitmap: route.moves > MOST_LINES, has_cells };
    let memory = sheet.admit(contents, format, &walker.budget)?;
    // The explorer is told the window unless it just fits the path, and the move unless the walk ends there.
    let mut view = if aim.has_place() { LinkView::of_window(&window) } else { LinkView::default() };
    view.on_move = scene.panels.last().filter(|&&moves| !route.is_trapped_after(moves)).map(|&moves| moves.into());
    let play = Play::Walk(walker.plan.rules.clone());
    Ok(Page { sheet, scene: Box::new(scene), play, view, has_gradients: false, format, memory })
}

pub fn check_nearness(window: &Window) -> Result<()> {
    if [window.low(), window.high()].iter().any(|corner| corner.x.bits().max(corner.y.bits()) > 33) {
        refuse!("that window is farther out than any walk goes");
    }
    Ok(())
}
