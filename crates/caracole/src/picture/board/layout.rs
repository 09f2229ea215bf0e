//! Lays out a picture of a placement game.

use super::overview;
use super::scene::{BoardScene, Panel};
use super::shades::strengthens;
use crate::board::BoardKind;
use crate::budget::Reservation;
use crate::error::{Result, refuse};
use crate::format::Play;
use crate::measure::Measure;
use crate::picture::aim::ShownCells;
use crate::picture::layout::encoding::{Page, PanelContents, PictureFormat, admit};
use crate::picture::layout::frame::Frame;
use crate::picture::layout::framing::{Blocks, natural_room};
use crate::picture::layout::legend::Legend;
use crate::picture::layout::look::Look;
use crate::picture::layout::sheet::{Plan, Sheet};
use crate::picture::link;
use crate::picture::request::PictureRequest;
use crate::picture::style::{Colouring, LEGIBLE};
use crate::rules::Game;
use crate::source::Source;
use crate::text::grouped;
use num_bigint::BigInt;

/// The radius around a centre, unless one is given.
pub const USUAL_RADIUS: u64 = 500;
const RIDER_NOTE: &str = "Where pieces fill under 8% of the board, they are drawn more strongly.";

/// A picture whose colouring may have yet to be chosen.
pub struct Layout {
    /// Its aim says where to look.
    request: PictureRequest,
    game: Game,
    look: Look,
    panels: Vec<Panel>,
    captions: Vec<String>,
    region: ShownCells,
}

pub fn legend(game: &Game, look: &Look, measure: Measure, has_strengthened_riders: bool) -> Legend {
    let mut legend = Legend::default();
    legend.add_armies(game, &look.palette);
    if look.style.attacked {
        legend.add_closures(game, &look.palette);
    }
    if measure == Measure::Grain {
        legend.add_weaves(&look.palette);
    }
    if has_strengthened_riders {
        legend.add_note(RIDER_NOTE);
    }
    legend
}

impl Layout {
    /// It plays only for the moves that are marked.
    pub fn new(source: &mut Source, request: &PictureRequest) -> Result<Layout> {
        let request = request.settled(source, true)?;
        let style = &request.style;
        let game = style.palette.rename(source.game());
        let look = Look::of_game(&game, style, false);
        let moves = request.move_list()?;
        let (mut panels, mut captions) = (Vec::new(), Vec::new());
        for on_move in &moves {
            let panel = Panel::after(source, &(on_move - u8::from(style.blank)), !style.blank)?;
            let caption = if style.blank { Some(question(source, &game, on_move)?) } else { panel.caption(&game) };
            captions.push(caption.unwrap_or_else(|| "The board is empty.".into()));
            panels.push(panel);
        }
        // A board that may yet change has to say so.
        captions
            .extend(game.last_move().filter(|_| moves.is_empty()).map(|last| format!("After move {}", grouped(last))));
        panels.resize_with(panels.len().max(1), Panel::default);
        let region = request.aim.framed(game.board(), USUAL_RADIUS.into(), style)?;
        Ok(Layout { request, game, look, panels, captions, region })
    }

    fn sheet(&self, measure: Measure) -> Result<Sheet> {
        let (board, look) = (self.game.board(), &self.look);
        let sheet = |has_note: bool| {
            let legend = legend(&self.game, look, measure, has_note);
            let natural = natural_room(board, &self.region.window, look.style.wants_detail());
            let plan = Plan { look, captions: self.captions.clone(), legend, natural };
            Sheet::new(plan, |room| self.region.framing.frame(board, room, Blocks::of(measure)))
        };
        let plain = sheet(false)?;
        if strengthens(&look.palette, plain.frame()) { sheet(true) } else { Ok(plain) }
    }

    /// The label from which cells are left out.
    fn end(&self, frame: &Frame) -> Option<BigInt> {
        // A move's attacks may land in the corners of the window, but a diamond without its shape would not be one. Far
        // out, the cells missing from the last ring are far less than a pixel.
        let is_cut = self.panels[0].moment.is_none() || self.game.board().kind() == BoardKind::Diamond;
        self.region.cells.clone().filter(|_| is_cut && frame.grid.window().near_corners().is_some())
    }

    /// Passes every guard, and plays nothing.
    pub fn admit(&self, source: &Source, measure: Measure, format: PictureFormat) -> Result<(Sheet, Reservation)> {
        let sheet = self.sheet(measure)?;
        let frame = sheet.frame();
        source.cells_to_show(&frame.grid, self.end(frame).as_ref())?;
        if self.look.style.attacked && frame.cell_pixels() < LEGIBLE {
            refuse!(
                "attacked cells can be marked only if they are 12 pixels wide; choose a smaller radius or a larger size"
            );
        }
        let contents =
            PanelContents { has_bitmap: !frame.is_close() || measure == Measure::Grain, has_cells: frame.is_close() };
        let memory = admit(&sheet, contents, format, source.budget())?;
        Ok((sheet, memory))
    }

    /// The measure that is asked for, or else the one that shows more, for which a live game is played.
    pub fn measure(&self, source: &mut Source, format: PictureFormat) -> Result<Measure> {
        if self.look.style.colouring != Colouring::Auto {
            return Ok(self.look.style.colouring.dearest_measure());
        }
        let frame = self.admit(source, Measure::Grain, format)?.0.frame().clone();
        overview::most_telling(source, &frame, self.end(&frame).as_ref(), &self.look.palette)
    }

    pub fn shades(&self, source: &mut Source) -> Result<f64> {
        let measure = self.measure(source, PictureFormat::Png)?;
        let frame = self.admit(source, measure, PictureFormat::Png)?.0.frame().clone();
        Ok(self.look.palette.shades(&overview::overview(source, &frame, self.end(&frame).as_ref(), measure)?))
    }

    pub fn page<'a>(self, source: &'a mut Source, format: PictureFormat) -> Result<Page<'a>> {
        let measure = self.measure(source, format)?;
        let (sheet, memory) = self.admit(source, measure, format)?;
        let moment = self.panels.last().and_then(|panel| panel.moment.as_ref());
        let view = link::of_board(source, &self.request, &self.region, moment, measure);
        let (end, budget, play) = (self.end(sheet.frame()), source.budget().clone(), Play::Game(source.game().clone()));
        let Layout { game, look, panels, .. } = self;
        let attackers = if look.style.attacked { game.rules().reach() as usize } else { 0 };
        source.expect(&sheet.frame().grid.widened(attackers), end.as_ref(), measure)?;
        let scene = Box::new(BoardScene { source, game, look, measure, end, panels, budget, pixels: None });
        Ok(Page { sheet, scene, play, view, has_gradients: measure == Measure::Grain, format, memory })
    }
}

fn question(source: &mut Source, game: &Game, on_move: &BigInt) -> Result<String> {
    let army = source.one_move(on_move.clone())?.piece.army;
    Ok(format!("Move {}: which cell does {} take?", grouped(on_move), game.armies()[army].name()))
}

/// The radius that holds the pieces of some moves, and the cells that they attack.
pub fn radius_of_moves(source: &mut Source, moves: &BigInt) -> Result<BigInt> {
    let board = source.game().board();
    let farthest = board.big_ring(&(source.moment(moves.clone())?.used_cells() - 1u32).max(BigInt::ZERO))?;
    // Each ring of the Hilbert curve doubles the window.
    Ok(farthest + if board.kind() == BoardKind::Hilbert { 1 } else { source.game().rules().reach().max(2) })
}
