//! The eight ways to lay the square spiral on the plane.

use super::cell::Cell;
use crate::error::{Error, Result};
use crate::text;
use std::{fmt, str::FromStr};

const NAMES: [&str; 8] = ["east", "north", "west", "south", "east-cw", "north-cw", "west-cw", "south-cw"];

/// A way for the square spiral to start and to turn. Each has the same rings. The default is the ordinary one.
/// It parses from `east`, `north`, `west` or `south`, with `-cw` for clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spiral {
    /// Counterclockwise from east.
    quarter_turns: u8,
    is_clockwise: bool,
}

fn turned(Cell { x, y }: Cell, quarter_turns: u8) -> Cell {
    match quarter_turns % 4 {
        0 => Cell::new(x, y),
        1 => Cell::new(-y, x),
        2 => Cell::new(-x, -y),
        _ => Cell::new(y, -x),
    }
}

impl Spiral {
    pub(crate) fn is_ordinary(self) -> bool {
        self == Spiral::default()
    }

    fn mirrored(self, cell: Cell) -> Cell {
        Cell::new(cell.x, if self.is_clockwise { -cell.y } else { cell.y })
    }

    /// Where this spiral has the label that the ordinary one has on `cell`.
    pub(crate) fn lay(self, cell: Cell) -> Cell {
        turned(self.mirrored(cell), self.quarter_turns)
    }

    /// The inverse of [`lay`](Self::lay).
    pub(crate) fn lift(self, cell: Cell) -> Cell {
        self.mirrored(turned(cell, 4 - self.quarter_turns))
    }
}

impl fmt::Display for Spiral {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[usize::from(self.quarter_turns) + 4 * usize::from(self.is_clockwise)])
    }
}

impl FromStr for Spiral {
    type Err = Error;

    fn from_str(name: &str) -> Result<Spiral> {
        let plain = name.trim().to_lowercase().replace('_', "-");
        let found = NAMES.iter().position(|known| *known == plain.trim_end_matches("-ccw"));
        let index = found.ok_or_else(|| text::unknown("spiral", name, NAMES))?;
        Ok(Spiral { quarter_turns: index as u8 % 4, is_clockwise: index >= 4 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spiral_starts_and_turns_as_its_name_says() {
        for (name, first, second) in
            [("north", (0, 1), (-1, 1)), ("north-cw", (0, 1), (1, 1)), ("west-cw", (-1, 0), (-1, 1))]
        {
            let spiral: Spiral = name.parse().unwrap();
            let laid = [Cell::new(1, 0), Cell::new(1, 1)].map(|cell| spiral.lay(cell));
            assert_eq!(laid, [first, second].map(|(x, y)| Cell::new(x, y)));
            assert_eq!((spiral.lift(laid[1]), spiral.to_string()), (Cell::new(1, 1), name.into()));
        }
    }
}
