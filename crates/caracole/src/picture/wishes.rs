//! What a picture or a film is asked to show.

use super::framing::{Camera, Framing};
use super::style::Style;
use crate::board::{Arena, Point, Window};
use crate::error::{Result, refuse};
use num_bigint::BigInt;
use num_traits::Signed;
use std::ops::RangeInclusive;

const MOST_PANELS: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Wishes {
    pub centre: Option<Point>,
    pub size: Option<Size>,
    pub moves: Option<RangeInclusive<BigInt>>,
    pub style: Style,
}

#[derive(Clone, Debug)]
pub enum Size {
    Radius(BigInt),
    Cells(BigInt),
    Window(Window),
}

/// What a panel shows.
pub struct Region {
    /// The cells that were asked for. To fill a rectangle, the framing may show more.
    pub window: Window,
    pub framing: Framing,
    /// If it is of the first cells, how many.
    pub cells: Option<BigInt>,
}

impl Wishes {
    /// The move of each panel. There is none for a single panel of the finished board.
    pub fn move_list(&self) -> Result<Vec<BigInt>> {
        if self.style.blank && self.moves.as_ref().is_none_or(|moves| !moves.start().is_positive()) {
            refuse!("a blank needs moves to leave out, which count from 1 on");
        }
        let Some(moves) = &self.moves else { return Ok(Vec::new()) };
        match usize::try_from(moves.end() - moves.start()) {
            Ok(more @ ..MOST_PANELS) if !moves.start().is_negative() => {
                Ok((0..=more).map(|index| moves.start() + index).collect())
            }
            _ => refuse!("a range goes upwards, over at most {MOST_PANELS} moves"),
        }
    }

    pub fn last_move(&self) -> Option<&BigInt> {
        self.moves.as_ref().map(RangeInclusive::end)
    }

    /// Whether it says where to look.
    pub fn is_aimed(&self) -> bool {
        self.centre.is_some() || self.size.is_some()
    }

    pub fn region(&self, board: Arena, default_radius: BigInt) -> Result<Region> {
        // A radius fills a rectangle, where the board goes on in every direction or a centre is given.
        let fills = self.style.height.is_some() && (self.centre.is_some() || self.size.is_some() && board.is_classic());
        let cells = match (self.size.clone().unwrap_or(Size::Radius(default_radius)), &self.centre) {
            (Size::Window(_), Some(_)) => refuse!("a window has its own centre"),
            (Size::Window(window), None) => {
                return Ok(Region { framing: Framing::Exactly(window.clone()), window, cells: None });
            }
            (Size::Radius(radius), _) if radius.is_negative() => refuse!("a radius cannot be negative"),
            (Size::Radius(radius), centre) if fills || centre.is_some() => {
                let window = Window::around(centre.clone().unwrap_or_default(), radius);
                let framing =
                    if fills { Framing::Around(Camera::on(board, &window)) } else { Framing::Rings(window.clone()) };
                return Ok(Region { window, framing, cells: None });
            }
            (Size::Radius(radius), _) => board.ring_start(&(radius + 1))?,
            (Size::Cells(cells), None) if cells.is_positive() => cells,
            (Size::Cells(_), _) => refuse!("a picture of the first cells needs at least one, and has no centre"),
        };
        let window = Window::of_first(board, cells.clone())?;
        Ok(Region { framing: Framing::Rings(window.clone()), window, cells: Some(cells) })
    }
}
