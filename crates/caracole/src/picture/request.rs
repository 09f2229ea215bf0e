//! What a picture is asked to show.

use super::aim::Aim;
use super::style::Style;
use crate::board::BoardKind;
use crate::error::{Result, refuse, setting};
use crate::source::{Size, Source};
use num_bigint::BigInt;
use num_traits::Signed;

const MOST_PANELS: usize = 100;

/// What a picture is asked to show, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PictureRequest {
    /// The board of a placement game that is shown, as far as the aim does not say otherwise.
    pub size: Size,
    /// Where it looks.
    pub aim: Aim,
    /// How it looks.
    pub style: Style,
}

impl PictureRequest {
    /// Fails if it is wrong whatever it is of.
    pub fn check(&self) -> Result<()> {
        self.aim.check()?;
        self.style.check()
    }

    /// The move of each panel. There is none for a single panel of the finished board.
    pub(crate) fn move_list(&self) -> Result<Vec<BigInt>> {
        if self.style.blank && self.aim.moves.as_ref().is_none_or(|moves| !moves.start().is_positive()) {
            refuse!("{} leaves out a move, so it needs {}, from 1 on", setting("blank"), setting("move"));
        }
        let Some(moves) = &self.aim.moves else { return Ok(Vec::new()) };
        match usize::try_from(moves.end() - moves.start()) {
            Ok(more @ ..MOST_PANELS) => Ok((0..=more).map(|index| moves.start() + index).collect()),
            _ => refuse!("a picture has a panel for each move, so its range may have at most {MOST_PANELS} moves"),
        }
    }

    /// The one move that the board is to be shown after, if any.
    pub(crate) fn only_move(&self) -> Result<Option<BigInt>> {
        match &self.move_list()?[..] {
            [] => Ok(None),
            [only] => Ok(Some(only - u8::from(self.style.blank))),
            _ => refuse!("an array, a table or a plot is of one move, not of a range"),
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
    Ok(farthest + if board.kind() == BoardKind::Hilbert { 1 } else { source.game().rules().reach().max(2) })
}
