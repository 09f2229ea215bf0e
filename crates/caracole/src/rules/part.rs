//! The parts that pieces are made of, and the ways in which people write one.

use super::names::{NamedPiece, Nickname, every_name};
use crate::board::Cell;
use crate::error::{Error, ErrorKind, Result, action, refuse};
use crate::text::{self, grouped, quoted};
use std::fmt;

/// The longest leap that any piece may have. Placement games allow less.
pub const MAX_LEAP: i64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Named(&'static NamedPiece),
    /// One that has no name, with 0 ≤ m ≤ n. So has the next.
    Leaper(i64, i64),
    Rider(i64, i64),
    Offset(Cell),
}

impl Part {
    fn leaper(m: i64, n: i64) -> Part {
        let leap = (m.abs().min(n.abs()), m.abs().max(n.abs()));
        NamedPiece::with_moves(&[leap], false).map_or(Part::Leaper(leap.0, leap.1), Part::Named)
    }

    /// The parts that give exactly these offsets: a leaper for each whole set of reflections, and the rest one by one.
    pub fn of_offsets(offsets: &[Cell]) -> Vec<Part> {
        let part = |&offset: &Cell| match reflections(offset).iter().all(|it| offsets.contains(it)) {
            true => Part::leaper(offset.x, offset.y),
            false => Part::Offset(offset),
        };
        let mut parts = Vec::new();
        for part in offsets.iter().map(part) {
            if !parts.contains(&part) {
                parts.push(part);
            }
        }
        parts
    }

    pub fn rides(self) -> bool {
        matches!(self, Part::Rider(..) | Part::Named(NamedPiece { rides: true, .. }))
    }

    /// Each stands for all its symmetries.
    fn pairs(self) -> Vec<(i64, i64)> {
        match self {
            Part::Named(named) => named.leaps.to_vec(),
            Part::Leaper(m, n) | Part::Rider(m, n) => vec![(m, n)],
            Part::Offset(_) => Vec::new(),
        }
    }

    /// On hexagons, the named pieces of chess come out as Glinski's.
    pub fn steps(self, on_hex: bool) -> Vec<Cell> {
        let pairs = self.pairs().into_iter().map(|(m, n)| Cell::new(m, n));
        match self {
            Part::Offset(step) => vec![step],
            _ if on_hex => pairs.flat_map(hex_symmetries).collect(),
            _ => pairs.flat_map(reflections).collect(),
        }
    }

    fn riding(self) -> Result<Vec<Part>> {
        let rider = |(m, n)| NamedPiece::with_moves(&[(m, n)], true).map_or(Part::Rider(m, n), Part::Named);
        match (self, NamedPiece::with_moves(&self.pairs(), true)) {
            (Part::Offset(_), _) => refuse!("'{self}' is a single offset, and only a leaper such as 2,5 can ride"),
            (_, Some(named)) => Ok(vec![Part::Named(named)]),
            _ => Ok(self.pairs().into_iter().map(rider).collect()),
        }
    }

    /// Reads one word, which has no `+`. A nickname or Betza's letters may stand for several parts.
    pub fn read(word: &str) -> Result<Vec<Part>> {
        let lower = word.to_lowercase();
        let singular = lower.strip_suffix('s').unwrap_or(&lower);
        let without = |ending: &str| Some(singular.strip_suffix(ending)?.trim_end_matches('-'));
        if let Some(parts) = named(&lower).or_else(|| named(singular)).or_else(|| betza(word)) {
            return parts;
        }
        let leaper = without("rider").or(without("leaper")).unwrap_or(&lower);
        let parts = named(leaper).or_else(|| numbered(leaper)).unwrap_or_else(|| Err(unknown(word)))?;
        if without("rider").is_none() {
            return Ok(parts);
        }
        Ok(parts.into_iter().map(Part::riding).collect::<Result<Vec<_>>>()?.concat())
    }
}

fn reflections(Cell { x, y }: Cell) -> [Cell; 8] {
    [(x, y), (-x, y), (x, -y), (-x, -y), (y, x), (-y, x), (y, -x), (-y, -x)].map(|(x, y)| Cell::new(x, y))
}

fn hex_symmetries(leap: Cell) -> impl Iterator<Item = Cell> {
    let rotations = |start| std::iter::successors(Some(start), |it: &Cell| Some(Cell::new(-it.y, it.x + it.y))).take(6);
    rotations(leap).chain(rotations(Cell::new(leap.y, leap.x)))
}

fn named(name: &str) -> Option<Result<Vec<Part>>> {
    if let Some(named) = NamedPiece::called(name) {
        return Some(Ok(vec![Part::Named(named)]));
    }
    let parts = Nickname::called(name)?.spelling.split('+').map(Part::read);
    Some(parts.collect::<Result<Vec<_>>>().map(|parts| parts.concat()))
}

/// A doubled letter rides.
fn betza(word: &str) -> Option<Result<Vec<Part>>> {
    let atoms: Vec<Part> = word.chars().map(|it| NamedPiece::of_betza(it).map(Part::Named)).collect::<Option<_>>()?;
    let parts = atoms.chunk_by(PartialEq::eq).map(|run| match run {
        [atom] => Ok(vec![*atom]),
        [atom, _] => atom.riding(),
        _ => Err(unknown(word)),
    });
    Some(parts.collect::<Result<Vec<_>>>().map(|parts| parts.concat()))
}

/// `1,2`, `1x2`, `1:2` or `@1,-2`. `None` if it does not look like any of those.
fn numbered(text: &str) -> Option<Result<Vec<Part>>> {
    let is_number = text.starts_with(|it: char| it.is_ascii_digit() || "@-".contains(it));
    let (x, y) = text.trim_start_matches('@').split_once([',', ':', 'x', '×']).filter(|_| is_number)?;
    let checked = || {
        let (Ok(x), Ok(y)) = (x.parse::<i128>(), y.parse::<i128>()) else { return Err(not_a_leap(text)) };
        match x.unsigned_abs().max(y.unsigned_abs()) {
            0 => refuse!("the leap 0,0 goes nowhere; a piece must move"),
            reach if reach > MAX_LEAP as u128 => {
                refuse!("the leap {} is too long; the limit is {} cells", quoted(text), grouped(MAX_LEAP))
            }
            _ if text.starts_with('@') => Ok(vec![Part::Offset(Cell::new(x as i64, y as i64))]),
            _ => Ok(vec![Part::leaper(x as i64, y as i64)]),
        }
    };
    Some(checked())
}

pub fn not_a_leap(text: &str) -> Error {
    Error::input(format!("{} is not a leap; write two whole numbers, like 1,2", quoted(text)))
}

fn unknown(word: &str) -> Error {
    let closest = text::closest(word, every_name());
    let guess = closest.map_or("write".into(), |name| format!("did you mean '{name}'? Or write"));
    let message =
        format!("unknown piece {}; {guess} any leaper as m,n; {} has the names", quoted(word), action("pieces"));
    Error::new(ErrorKind::Unknown { closest: closest.map(String::from) }, message)
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Part::Named(named) => f.write_str(named.name),
            Part::Leaper(m, n) => write!(f, "{m},{n}"),
            Part::Rider(m, n) => match Part::leaper(m, n) {
                Part::Named(named) => write!(f, "{}rider", named.name),
                leaper => write!(f, "{leaper}-rider"),
            },
            Part::Offset(step) => write!(f, "@{},{}", step.x, step.y),
        }
    }
}
