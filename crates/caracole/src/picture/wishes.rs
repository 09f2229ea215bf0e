//! What a picture is asked to show.

use super::sheet::Sheet;
use super::style::Style;
use crate::board::{Board, Point, Window};
use crate::error::{Result, refuse};
use crate::rules::Game;
use num_bigint::BigInt;
use num_traits::Signed;
use std::ops::RangeInclusive;

const MOST_PANELS: usize = 100;
const PANEL_WIDTH: u32 = 520;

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
}

/// A window, and for one that is not around a centre, the cells that it was made to hold.
pub struct Region {
    pub window: Window,
    pub cells: Option<BigInt>,
}

impl Wishes {
    /// The move of each panel. There is none for a single panel of the finished board.
    pub fn move_list(&self) -> Result<Vec<BigInt>> {
        let Some(moves) = &self.moves else { return Ok(Vec::new()) };
        match usize::try_from(moves.end() - moves.start()) {
            Ok(more @ ..MOST_PANELS) if !moves.start().is_negative() => {
                Ok((0..=more).map(|index| moves.start() + index).collect())
            }
            _ => refuse!("a range goes upwards, over at most {MOST_PANELS} moves"),
        }
    }

    pub fn region(&self, board: Board, default_radius: BigInt) -> Result<Region> {
        let cells = match (self.size.clone().unwrap_or(Size::Radius(default_radius)), &self.centre) {
            (Size::Radius(radius), _) if radius.is_negative() => refuse!("a radius cannot be negative"),
            (Size::Radius(radius), Some(centre)) => {
                return Ok(Region { window: Window::around(centre.clone(), radius), cells: None });
            }
            (Size::Radius(radius), None) => board.ring_start(&(radius + 1))?,
            (Size::Cells(cells), None) if cells.is_positive() => cells,
            (Size::Cells(_), _) => refuse!("a picture of the first cells needs at least one, and has no centre"),
        };
        Ok(Region { window: Window::of_first(board, cells.clone())?, cells: Some(cells) })
    }

    /// An empty sheet for this many panels. `natural_width` is for a single one.
    pub fn sheet(&self, panels: usize, natural_width: u32, game: Option<&Game>) -> Sheet {
        let columns = (panels as f64).sqrt().ceil().max(panels.min(3) as f64) as u32;
        let default_width = if panels > 1 { PANEL_WIDTH * columns } else { natural_width };
        Sheet::new(self.style.width.unwrap_or(default_width), panels, panels > 1, &self.style, game)
    }
}
