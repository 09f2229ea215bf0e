//! Lays out a picture of a walk.

use super::marks::{Choices, WalkPanel};
use super::route::{MOST_LINES, Route, Walker, check_has_move};
use super::scene::WalkScene;
use crate::board::Window;
use crate::error::{Result, refuse};
use crate::format::Play;
use crate::picture::layout::encoding::{Page, PanelContents, PictureFormat, admit};
use crate::picture::layout::framing::{Blocks, Camera, Framing, Room};
use crate::picture::layout::legend::Legend;
use crate::picture::layout::look::Look;
use crate::picture::layout::sheet::{Plan, Sheet};
use crate::picture::link;
use crate::picture::request::PictureRequest;
use crate::text::grouped;
use std::rc::Rc;

const DEFAULT_SIDE: u32 = 1200;
/// The radius around a centre, unless one is given.
pub const USUAL_RADIUS: u32 = 20;

pub fn page(walker: &Walker, request: &PictureRequest, format: PictureFormat) -> Result<Page<'static>> {
    let (board, style) = (walker.plan.rules.board(), &request.style);
    request.check()?;
    style.check_for_walk()?;
    let look = &Look::of_walk(&walker.plan.rules, style, false);
    let asked: Vec<u64> = request.move_list()?.iter().map(|moves| u64::try_from(moves).unwrap_or(u64::MAX)).collect();
    let route = Route::trace(walker, asked.last().copied().unwrap_or(u64::MAX))?;
    check_has_move(route.moves, asked.last().copied().unwrap_or(0))?;
    let choices = match (asked.is_empty() || style.blank, style.attacked) {
        (false, _) => Choices::Made,
        (true, true) => Choices::Shown,
        (true, false) => Choices::Hidden,
    };
    let shown = asked.iter().map(|moves| moves - u64::from(style.blank)).chain(asked.is_empty().then_some(route.moves));
    let panels: Vec<WalkPanel> = shown.map(|moves| WalkPanel { moves, choices }).collect();
    let captions = asked
        .iter()
        .map(|&moves| if style.blank { question(&route, moves, look) } else { caption(&route, moves, look) });

    let (window, framing) = if request.aim.has_place() {
        let region = request.aim.framed(board, USUAL_RADIUS.into(), &request.style)?;
        (region.window, region.framing)
    } else {
        let window = route.window(if asked.is_empty() { 0 } else { route.leap()? });
        let filled = style.height.map(|_| Framing::Around(Camera::on(board, &window)));
        (window.clone(), filled.unwrap_or(Framing::Rings(window)))
    };
    check_nearness(&window)?;
    let natural = Room { width: DEFAULT_SIDE, height: (window.rows() > window.columns()).then_some(DEFAULT_SIDE) };
    let plan =
        Plan { look, captions: captions.collect(), legend: legend(&route, look, choices != Choices::Hidden), natural };
    let sheet = Sheet::new(plan, |room| framing.frame(board, room, Blocks::Level(0)))?;

    let frame = sheet.frame();
    let marks_cells = frame.scale >= style.grid_from().min(style.labels_from()) || style.spiral && frame.is_close();
    let contents = PanelContents { has_bitmap: route.moves > MOST_LINES, has_cells: marks_cells };
    let memory = admit(&sheet, contents, format, &walker.budget)?;
    let last_move = panels.last().map(|panel| panel.moves).filter(|&moves| !route.trapped || moves < route.moves);
    let view = link::of_walk(request.aim.has_place().then_some(&window), last_move);
    let scene = Box::new(WalkScene::new(Rc::new(route), look, panels));
    Ok(Page { sheet, scene, play: Play::Walk(walker.plan.rules.clone()), view, has_gradients: false, format, memory })
}

pub fn check_nearness(window: &Window) -> Result<()> {
    if [window.low(), window.high()].iter().any(|corner| corner.x.bits().max(corner.y.bits()) > 33) {
        refuse!("that window is farther out than any walk goes");
    }
    Ok(())
}

pub fn legend(route: &Route, look: &Look, has_choices: bool) -> Legend {
    let mut legend = Legend::default();
    legend.add_path(&look.palette, route.trapped);
    if has_choices {
        legend.add_choices(&look.palette);
    }
    legend
}

pub fn caption(route: &Route, moves: u64, look: &Look) -> String {
    let state = if route.trapped && moves == route.moves { "trapped on" } else { "on" };
    let place = route.label_after(moves, look.first_label).map(|label| format!(": {state} {}", grouped(label)));
    format!("Move {}{}", grouped(moves), place.unwrap_or_default())
}

fn question(route: &Route, on_move: u64, look: &Look) -> String {
    let from = route.label_after(on_move - 1, look.first_label).map(|label| format!(" from {}", grouped(label)));
    format!("Move {}: where does it go{}?", grouped(on_move), from.unwrap_or_default())
}
