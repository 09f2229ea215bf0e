//! Lays out a picture of a placement game.

use super::scene::{BoardPanel, BoardScene};
use crate::board::BoardKind;
use crate::error::{Result, refuse};
use crate::format::{LinkView, Play};
use crate::measure::Measure;
use crate::picture::aim::{BOARD_RADIUS, ShownCells};
use crate::picture::layout::{
    Admission, BlockSize, Fitting, Page, PanelContents, PictureFormat, Sheet, SheetContents, natural_room,
};
use crate::picture::moves::{PanelMoves, out_of_view, panels_on_a4};
use crate::picture::request::PictureRequest;
use crate::picture::style::{Colouring, LEGIBLE, ROOMY, Style, USUAL_DPI};
use crate::source::{Placed, Size, Source};
use crate::text::grouped;
use num_bigint::BigInt;

/// With more cells than this to play, the explorer does better to find the proof again.
const MOST_CELLS_TO_REPLAY: u64 = 10_000_000_000;

/// A picture whose colouring may have yet to be chosen.
pub struct BoardLayout<'a> {
    scene: BoardScene<'a>,
    captions: Vec<String>,
    questions: Vec<Vec<String>>,
    /// The pieces that the panels so far have asked for.
    asked: Vec<Placed>,
    region: ShownCells,
    /// Whether the caller said which cells to show.
    is_aimed: bool,
    format: PictureFormat,
}

impl<'a> BoardLayout<'a> {
    /// It plays only for the moves that are marked.
    pub fn new(source: &'a mut Source, request: &PictureRequest, format: PictureFormat) -> Result<BoardLayout<'a>> {
        let is_aimed = request.aim.has_size() || request.size != Size::Usual;
        let request = request.for_format(format).settled(source, true)?;
        let board = source.game().board();
        let style = request.style_for(&request.aim.region(board, BOARD_RADIUS)?.window);
        let region = request.aim.framed(board, BOARD_RADIUS, &style)?;
        let scene = BoardScene::new(source, &style, false)?;
        let mut layout = BoardLayout {
            scene,
            captions: Vec::new(),
            questions: Vec::new(),
            asked: Vec::new(),
            region,
            is_aimed,
            format,
        };
        let panels = PanelMoves::of(&request.move_list()?, &style);
        let panels = panels.iter().map(|moves| layout.add_panel(moves)).collect::<Result<Vec<_>>>()?;
        if !panels.is_empty() {
            layout.scene.panels = panels;
        } else if let Some(last) = layout.scene.game.last_move() {
            // A board that may yet change has to say so.
            layout.captions.push(format!("After move {}", grouped(last)));
        }
        layout.choose_dpi()?;
        Ok(layout)
    }

    /// Notes the words that go with it.
    fn add_panel(&mut self, moves: &PanelMoves) -> Result<BoardPanel> {
        let BoardScene { source, game, theme, .. } = &mut self.scene;
        let mut panel = BoardPanel::after(source, &moves.made, moves.listed.is_empty())?;
        if moves.listed.is_empty() {
            self.captions.push(panel.caption(game).unwrap_or("The board is empty.".into()));
            return Ok(panel);
        }
        let is_blank = theme.style.blank;
        let piece = |on_move: &BigInt| Ok(source.one_move(on_move.clone())?.piece);
        let pieces: Vec<Placed> = moves.listed.iter().map(piece).collect::<Result<_>>()?;
        let line = |Placed { army, label, point, on_move, .. }: &Placed| {
            let name = game.armies()[*army].name();
            let words = match (is_blank, moves.is_terse) {
                (true, _) if !self.region.window.holds_point(point) => return Err(out_of_view(on_move)),
                (true, false) => format!("which cell does {name} take?"),
                (true, true) => format!("{name} takes"),
                (false, _) => format!("{name} takes {}", grouped(label + game.first_label())),
            };
            Ok(format!("Move {}: {words}", grouped(on_move)))
        };
        self.questions.push(pieces.iter().map(line).collect::<Result<_>>()?);
        self.captions.push(moves.instruction.clone());
        if is_blank {
            panel.lifted = self.asked.clone();
            self.asked.extend(pieces);
        }
        Ok(panel)
    }

    /// Paper that has been given no resolution gets the least one, from the usual up, at which cells have whole pixels.
    fn choose_dpi(&mut self) -> Result<()> {
        let style = &self.scene.theme.style;
        if style.paper.is_none() || style.dpi.is_some() || style.cell_size.is_some() || !self.wants_crisp_cells() {
            return Ok(());
        }
        let pixels = self.sheet(false, false)?.viewport().cell_pixels();
        let dpi = (f64::from(USUAL_DPI) * pixels.ceil() / pixels).ceil() as u32;
        let finer = Style { dpi: Some(dpi), ..style.clone() };
        if (0.5..ROOMY).contains(&pixels) && finer.check().is_ok() {
            self.scene.theme.style = finer.in_pixels();
        }
        Ok(())
    }

    /// Grain is smooth anyway, hexagons never keep to pixels, and several panels need all their room.
    fn wants_crisp_cells(&self) -> bool {
        self.scene.measure == Measure::Shares && !self.scene.game.board().is_hex() && self.scene.panels.len() == 1
    }

    fn sheet(&self, has_strengthened_riders: bool, is_crisp: bool) -> Result<Sheet> {
        let BoardScene { game, theme, measure, panels, .. } = &self.scene;
        let style = &theme.style;
        let ShownCells { window, framing, .. } = &self.region;
        let fitting = Fitting { board: game.board(), window, framing, style };
        let legend = self.scene.legend(has_strengthened_riders, panels.iter().any(|panel| panel.marked.is_some()));
        let contents = SheetContents {
            questions: self.questions.clone(),
            briefing: style.has_rule().then(|| self.scene.briefing()),
            most_per_page: self.format.most_per_page(style, panels_on_a4(window, style)),
            natural: fitting.room_of_cells()?.unwrap_or(natural_room(game.board(), window, style.wants_detail())),
            ..SheetContents::new(theme, self.captions.clone(), legend)
        };
        let fit = if is_crisp { Fitting::crisp_viewport } else { Fitting::viewport };
        let sheet = Sheet::new(contents, |room| fit(&fitting, room, BlockSize::of(*measure)))?;
        if self.is_aimed || framing.camera().is_none() {
            fitting.check_is_whole(sheet.viewport())?;
        }
        Ok(sheet)
    }

    /// Passes every guard, and plays nothing. It also tells the scene where its cells end.
    pub fn admit(&mut self) -> Result<(Sheet, Admission)> {
        let mut sheet = self.sheet(false, self.wants_crisp_cells())?;
        if self.scene.theme.palette.strengthens && sheet.viewport().cell_pixels() < 1.0 {
            sheet = self.sheet(true, false)?;
        }
        let viewport = sheet.viewport();
        let BoardScene { source, game, theme, measure, end, panels, .. } = &mut self.scene;
        // A move's attacks may land in the corners of the window, but a diamond or a disc without its shape would not be one. Far
        // out, the cells missing from the last ring are far less than a pixel.
        let is_cut = panels[0].moment.is_none()
            || matches!(
                game.board().kind(),
                BoardKind::Diamond | BoardKind::Round | BoardKind::Triangle | BoardKind::Pyramid
            );
        *end = self.region.cells.clone().filter(|_| is_cut && viewport.grid.window().near_corners().is_some());
        source.cells_to_show(&viewport.grid, end.as_ref())?;
        if theme.style.attacked && viewport.cell_pixels() < LEGIBLE {
            refuse!(
                "attacked cells can be marked only if they are 12 pixels wide; choose a smaller radius or a larger size"
            );
        }
        theme.style.check_is_legible(viewport.cell_pixels())?;
        let has_cells = viewport.is_close();
        let contents = PanelContents { has_bitmap: !has_cells || *measure == Measure::Grain, has_cells };
        let admission = sheet.admit(contents, self.format, source.budget())?;
        Ok((sheet, admission))
    }

    /// The measure that is asked for, or else the one that shows more, for which a live game is played.
    pub fn settle_measure(&mut self) -> Result<Measure> {
        if self.scene.theme.style.colouring == Colouring::Auto {
            let (sheet, _) = self.admit()?;
            self.scene.choose_measure(sheet.viewport())?;
            self.choose_dpi()?;
        }
        Ok(self.scene.measure)
    }

    pub fn shades(mut self) -> Result<f64> {
        self.settle_measure()?;
        let (sheet, _) = self.admit()?;
        let overview = self.scene.overview(sheet.viewport())?;
        Ok(self.scene.theme.palette.shades(&overview))
    }

    pub fn page(mut self) -> Result<Page<'a>> {
        let measure = self.settle_measure()?;
        let (sheet, admission) = self.admit()?;
        let view = Some(self.view(&sheet));
        let BoardScene { source, game, theme, end, .. } = &mut self.scene;
        let attackers = if theme.style.attacked { game.rules().reach() as usize } else { 0 };
        source.expect(&sheet.viewport().grid.widened(attackers), end.as_ref(), measure)?;
        let play = Some(Play::Game(source.game().clone().with_colours(&theme.style.colours)?));
        let has_gradients = measure == Measure::Grain;
        Ok(Page { sheet, scene: Box::new(self.scene), play, view, has_gradients, admission })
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
