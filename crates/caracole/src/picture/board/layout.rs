//! Lays out a picture of a placement game.

use super::scene::{BoardPanel, BoardScene};
use crate::board::BoardKind;
use crate::budget::Reservation;
use crate::error::{Result, refuse};
use crate::format::{LinkView, Play};
use crate::measure::Measure;
use crate::picture::aim::{BOARD_RADIUS, ShownCells};
use crate::picture::layout::{BlockSize, Page, PanelContents, PictureFormat, Sheet, SheetContents, natural_room};
use crate::picture::request::PictureRequest;
use crate::picture::style::{Colouring, LEGIBLE};
use crate::source::Source;
use crate::text::grouped;
use num_bigint::BigInt;

/// With more cells than this to play, the explorer does better to find the proof again.
const MOST_CELLS_TO_REPLAY: u64 = 10_000_000_000;

/// A picture whose colouring may have yet to be chosen.
pub struct BoardLayout<'a> {
    scene: BoardScene<'a>,
    captions: Vec<String>,
    region: ShownCells,
}

impl<'a> BoardLayout<'a> {
    /// It plays only for the moves that are marked.
    pub fn new(source: &'a mut Source, request: &PictureRequest) -> Result<BoardLayout<'a>> {
        let request = request.settled(source, true)?;
        let style = &request.style;
        let mut scene = BoardScene::new(source, style, false);
        let mut panels = Vec::new();
        let mut captions = Vec::new();
        for on_move in request.move_list()? {
            let panel = BoardPanel::after(scene.source, &(&on_move - u8::from(style.blank)), !style.blank)?;
            captions.push(if style.blank {
                let army = scene.source.one_move(on_move.clone())?.piece.army;
                format!("Move {}: which cell does {} take?", grouped(on_move), scene.game.armies()[army].name())
            } else {
                panel.caption(&scene.game).unwrap_or("The board is empty.".into())
            });
            panels.push(panel);
        }
        if !panels.is_empty() {
            scene.panels = panels;
        } else if let Some(last) = scene.game.last_move() {
            // A board that may yet change has to say so.
            captions.push(format!("After move {}", grouped(last)));
        }
        let region = request.aim.framed(scene.game.board(), BOARD_RADIUS, style)?;
        Ok(BoardLayout { scene, captions, region })
    }

    fn sheet(&self, has_strengthened_riders: bool) -> Result<Sheet> {
        let BoardScene { game, theme, measure, .. } = &self.scene;
        let legend = self.scene.legend(has_strengthened_riders);
        let natural = natural_room(game.board(), &self.region.window, theme.style.wants_detail());
        let contents = SheetContents { theme, captions: self.captions.clone(), legend, natural };
        Sheet::new(contents, |room| self.region.framing.viewport(game.board(), room, BlockSize::of(*measure)))
    }

    /// Passes every guard, and plays nothing. It also tells the scene where its cells end.
    pub fn admit(&mut self, format: PictureFormat) -> Result<(Sheet, Reservation)> {
        let mut sheet = self.sheet(false)?;
        if self.scene.theme.palette.strengthens && sheet.viewport().cell_pixels() < 1.0 {
            sheet = self.sheet(true)?;
        }
        let viewport = sheet.viewport();
        let BoardScene { source, game, theme, measure, end, panels, .. } = &mut self.scene;
        // A move's attacks may land in the corners of the window, but a diamond without its shape would not be one. Far
        // out, the cells missing from the last ring are far less than a pixel.
        let is_cut = panels[0].moment.is_none() || game.board().kind() == BoardKind::Diamond;
        *end = self.region.cells.clone().filter(|_| is_cut && viewport.grid.window().near_corners().is_some());
        source.cells_to_show(&viewport.grid, end.as_ref())?;
        if theme.style.attacked && viewport.cell_pixels() < LEGIBLE {
            refuse!(
                "attacked cells can be marked only if they are 12 pixels wide; choose a smaller radius or a larger size"
            );
        }
        let has_cells = viewport.is_close();
        let contents = PanelContents { has_bitmap: !has_cells || *measure == Measure::Grain, has_cells };
        let memory = sheet.admit(contents, format, source.budget())?;
        Ok((sheet, memory))
    }

    /// The measure that is asked for, or else the one that shows more, for which a live game is played.
    pub fn settle_measure(&mut self, format: PictureFormat) -> Result<Measure> {
        if self.scene.theme.style.colouring == Colouring::Auto {
            let (sheet, _) = self.admit(format)?;
            self.scene.choose_measure(sheet.viewport())?;
        }
        Ok(self.scene.measure)
    }

    pub fn shades(mut self) -> Result<f64> {
        self.settle_measure(PictureFormat::Png)?;
        let (sheet, _) = self.admit(PictureFormat::Png)?;
        let overview = self.scene.overview(sheet.viewport())?;
        Ok(self.scene.theme.palette.shades(&overview))
    }

    pub fn page(mut self, format: PictureFormat) -> Result<Page<'a>> {
        let measure = self.settle_measure(format)?;
        let (sheet, memory) = self.admit(format)?;
        let view = self.view(&sheet);
        let BoardScene { source, game, theme, end, .. } = &mut self.scene;
        let attackers = if theme.style.attacked { game.rules().reach() as usize } else { 0 };
        source.expect(&sheet.viewport().grid.widened(attackers), end.as_ref(), measure)?;
        let play = Play::Game(source.game().clone());
        let has_gradients = measure == Measure::Grain;
        Ok(Page { sheet, scene: Box::new(self.scene), play, view, has_gradients, format, memory })
    }

    /// What its last panel shows, so that the explorer can open the picture on the same view.
    fn view(&self, sheet: &Sheet) -> LinkView {
        let BoardScene { source, game, theme, measure, panels, .. } = &self.scene;
        let ShownCells { window, cells, framing } = &self.region;
        // A picture that fills its frame shows more than the window.
        let drawn = if framing.camera().is_some() { &sheet.viewport().grid.window() } else { window };
        let moment = panels.last().and_then(|panel| panel.moment.as_ref());
        let used = moment.map(|moment| moment.used_cells().clone()).unwrap_or_default();
        let is_whole_board = cells.is_some() && moment.is_none();
        let needed = cells.clone().or_else(|| drawn.cells_needed(game.board()).map(BigInt::from));
        let must_leap = source.can_leap() && !source.is_proved();
        let needed = needed.or_else(|| Some(drawn.last_label(game.board()).filter(|_| must_leap)? + 1));
        let needed = needed.map(|cells| cells.max(used)).filter(|cells| source.check_reach(cells).is_ok());
        LinkView {
            cells: needed.clone().map(|cells| cells.max(1.into())),
            is_exact: is_whole_board && needed.is_some(),
            on_move: moment.map(|moment| moment.moves().clone()),
            has_circles: theme.style.circles,
            marks_closed: theme.style.attacked,
            has_grain: *measure == Measure::Grain,
            is_proved: source.is_proved() && needed.is_none_or(|cells| cells > MOST_CELLS_TO_REPLAY.into()),
            ..if is_whole_board { LinkView::default() } else { LinkView::of_window(window) }
        }
    }
}
