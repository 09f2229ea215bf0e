//! What a picture is asked to show.

use super::aim::Aim;
use super::layout::PictureFormat;
use super::moves::{MOST_MOVES, read_moves};
use super::style::Style;
use crate::board::Window;
use crate::error::{Result, refuse, setting};
use crate::source::{Size, Source};
use num_bigint::BigInt;
use num_traits::Signed;

/// A board that is more cells across than this is a picture to look at, and not one to work on.
const WIDEST_FOR_PUPILS: u32 = 41;

/// What a picture is asked to show, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PictureRequest {
    /// The board of a placement game that is shown, as far as the aim does not say otherwise.
    pub size: Size,
    /// Where it looks.
    pub aim: Aim,
    /// Of the aim's moves, the only ones that get a panel, in order. If it is empty, they all do.
    pub chosen_moves: Vec<BigInt>,
    /// How it looks.
    pub style: Style,
}

impl PictureRequest {
    /// Fails if it is wrong whatever it is of.
    pub fn check(&self) -> Result<()> {
        self.aim.check()?;
        self.style.check()
    }

    /// The same, for moves as people type them: `12`, `1..6`, or a list such as `5,7,9`.
    pub fn with_moves(mut self, text: &str) -> Result<PictureRequest> {
        let (all, chosen) = read_moves(text)?;
        self.aim.moves = Some(all);
        self.chosen_moves = chosen;
        Ok(self)
    }

    /// The same, in pixels. A PDF of some moves is on A4, unless it has a size.
    pub(crate) fn for_format(&self, format: PictureFormat) -> PictureRequest {
        let is_printed = format == PictureFormat::Pdf && self.aim.moves.is_some();
        let style = if is_printed { self.style.or_on_a4() } else { self.style.in_pixels() };
        PictureRequest { style, ..self.clone() }
    }

    /// Its style, once it is known whether a picture of a window states the rule.
    pub(crate) fn style_for(&self, window: &Window) -> Style {
        let is_small = window.columns().max(window.rows()) <= WIDEST_FOR_PUPILS.into();
        let is_handout = self.style.paper.is_some() && self.aim.moves.is_some() && (is_small || self.style.blank);
        let has_rule = self.style.rule.unwrap_or(is_handout);
        Style { rule: Some(has_rule), legend: self.style.legend || has_rule, ..self.style.clone() }
    }

    /// The moves that it shows or asks for.
    pub(crate) fn move_list(&self) -> Result<Vec<BigInt>> {
        if self.style.blank && self.aim.moves.as_ref().is_none_or(|moves| !moves.start().is_positive()) {
            refuse!("{} leaves out a move, so it needs {}, from 1 on", setting("blank"), setting("move"));
        }
        let Some(moves) = &self.aim.moves else { return Ok(Vec::new()) };
        match usize::try_from(moves.end() - moves.start()) {
            _ if !self.chosen_moves.is_empty() => Ok(self.chosen_moves.clone()),
            Ok(more @ ..MOST_MOVES) => Ok((0..=more).map(|index| moves.start() + index).collect()),
            _ => refuse!("a picture has a panel for each move, so its range may have at most {MOST_MOVES} moves"),
        }
    }

    /// The one move that the board is to be shown after, if any.
    pub(crate) fn only_move(&self) -> Result<Option<BigInt>> {
        match &self.move_list()?[..] {
            [] => Ok(None),
            [only] => Ok(Some(only - u8::from(self.style.blank))),
            _ => refuse!("an array, a table or a plot is of one move, not of several"),
        }
    }

    /// The same request, with an aim that says where to look on a board. A picture of some moves leaves room for what they
    /// attack. The cells of a board that stops are just its own.
    pub(crate) fn settled(&self, source: &mut Source, is_drawn: bool) -> Result<PictureRequest> {
        self.check()?;
        let mut aim = self.aim.clone();
        if let (None, Size::Moves(moves)) = (&aim.moves, &self.size) {
            let last = source.moves_up_to(moves.clone())?;
            aim.moves = Some(last.clone()..=last);
        }
        if let Some(last) = aim.last_move() {
            source.check_move(last)?;
        }
        match aim.last_move() {
            _ if aim.has_place() => {}
            Some(last) if is_drawn || self.aim.moves.is_some() => aim.radius = Some(radius_of_moves(source, last)?),
            _ => aim.cells = Some(source.cells_of(&self.size)?),
        }
        Ok(PictureRequest { aim, ..self.clone() })
    }
}

/// The radius that holds the pieces of some moves, and the cells that they attack.
pub fn radius_of_moves(source: &mut Source, moves: &BigInt) -> Result<BigInt> {
    let board = source.game().board();
    let farthest = board.big_ring(&(source.moment(moves.clone())?.used_cells() - 1u32).max(BigInt::ZERO))?;
    // Each ring of the Hilbert curve doubles the window.
    Ok(farthest + if board.has_doubling_rings() { 1 } else { source.game().rules().reach().max(2) })
}
