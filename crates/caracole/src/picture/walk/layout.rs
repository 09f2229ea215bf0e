//! Lays out a picture of a walk.

use super::route::{MOST_LINES, Route, Walker, check_has_move, saturated};
use super::scene::{ChoiceMarks, WalkScene};
use crate::board::Window;
use crate::error::{Result, refuse};
use crate::format::{LinkView, Play};
use crate::picture::aim::{ShownCells, WALK_RADIUS};
use crate::picture::layout::{BlockSize, Fitting, Page, PanelContents, PictureFormat, Room, Sheet, SheetContents};
use crate::picture::moves::{PanelMoves, out_of_view, panels_on_a4};
use crate::picture::request::PictureRequest;

const DEFAULT_SIDE: u32 = 1200;

pub fn walk_page(walker: &Walker, request: &PictureRequest, format: PictureFormat) -> Result<Page<'static>> {
    request.check()?;
    request.style.check_for_walk()?;
    let request = request.for_format(format);
    let aim = &request.aim;
    let move_list = request.move_list()?;
    let moves: Vec<u64> = move_list.iter().map(saturated).collect();
    let last_move = moves.last().copied();
    let route = Route::trace(walker, last_move.unwrap_or(u64::MAX))?;
    check_has_move(route.moves, last_move.unwrap_or(0))?;

    let board = route.board();
    // One move by itself stands for the walk so far.
    let close_up = if request.style.blank || moves.len() > 1 { route.close_up(&moves)? } else { None };
    let usual = close_up.unwrap_or(route.aim(if moves.is_empty() { 0 } else { route.leap()? }));
    let aimed = if aim.has_place() { aim } else { &usual };
    let style = &request.style_for(&aimed.region(board, WALK_RADIUS)?.window);
    let ShownCells { window, framing, .. } = aimed.framed(board, WALK_RADIUS, style)?;
    check_nearness(&window)?;

    let panels = PanelMoves::of(&move_list, style);
    let is_in_view = |moves: u64| route.cell_after(moves).is_some_and(|cell| window.holds_point(&cell.into()));
    if let Some(lost) = moves.iter().find(|&&it| style.blank && !(is_in_view(it - 1) && is_in_view(it))) {
        return Err(out_of_view(lost));
    }

    let mut scene = WalkScene::new(route, style, false);
    if !panels.is_empty() {
        scene.panels = panels.iter().map(|panel| saturated(&panel.made)).collect();
    }
    if style.blank {
        scene.left_out = moves;
    }
    if panels.iter().any(|panel| panel.listed.is_empty()) {
        scene.choices = ChoiceMarks::Last;
    } else if style.attacked {
        scene.choices = ChoiceMarks::Open;
    }

    let caption = |panel: &PanelMoves| match panel.listed.is_empty() {
        true => scene.answer(saturated(&panel.made)),
        false => panel.instruction.clone(),
    };
    let questions =
        |panel: &PanelMoves| panel.listed.iter().map(|it| scene.line(saturated(it), panel.is_terse)).collect();
    let fitting = Fitting { board, window: &window, framing: &framing, style };
    let usual_room = Room { width: DEFAULT_SIDE, height: (window.rows() > window.columns()).then_some(DEFAULT_SIDE) };
    let contents = SheetContents {
        questions: panels.iter().map(questions).collect(),
        briefing: style.has_rule().then(|| scene.briefing(!panels.is_empty())),
        most_per_page: format.most_per_page(style, panels_on_a4(&window, style)),
        natural: fitting.room_of_cells()?.unwrap_or(usual_room),
        ..SheetContents::new(&scene.theme, panels.iter().map(caption).collect(), scene.legend(scene.choices))
    };
    let sheet = Sheet::new(contents, |room| fitting.viewport(room, BlockSize::Level(0)))?;
    if aim.has_size() || !aim.has_place() {
        fitting.check_is_whole(sheet.viewport())?;
    }

    let route = &scene.route;
    let viewport = sheet.viewport();
    style.check_is_legible(viewport.scale)?;
    let has_cells = viewport.scale >= style.grid_from().min(style.labels_from()) || style.spiral && viewport.is_close();
    let contents = PanelContents { has_bitmap: route.moves > MOST_LINES, has_cells };
    let admission = sheet.admit(contents, format, &walker.budget)?;
    // The explorer is told the window unless it just fits the path, and the move unless the walk ends there.
    let mut view = if aim.has_place() { LinkView::of_window(&window) } else { LinkView::default() };
    view.on_move = scene.panels.last().filter(|&&moves| !route.is_trapped_after(moves)).map(|&moves| moves.into());
    let play = Some(Play::Walk(walker.plan.rules.clone()));
    Ok(Page { sheet, scene: Box::new(scene), play, view: Some(view), has_gradients: false, admission })
}

pub fn check_nearness(window: &Window) -> Result<()> {
    if [window.low(), window.high()].iter().any(|corner| corner.x.bits().max(corner.y.bits()) > 33) {
        refuse!("that window is farther out than any walk goes");
    }
    Ok(())
}
