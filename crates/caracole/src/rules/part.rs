//! The parts that pieces are made of, and the ways in which people write one.

use super::names::{BLANK, NamedPiece, Nickname, every_name};
use crate::board::Cell;
use crate::error::{Error, ErrorKind, Result, action, refuse};
use crate::text::{self, grouped, quoted};
use std::fmt;

/// The longest leap that any piece may have. Placement games allow less.
pub const MAX_LEAP: i64 = 10_000;
/// The most steps of a rider that has a range. Each is a leap of its own to the engines.
const MAX_RANGE: i64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Named(&'static NamedPiece),
    /// One that has no name, with 0 ≤ m ≤ n. So has the next.
    Leaper(i64, i64),
    Rider(i64, i64),
    Offset(Cell),
    /// It rides in that one direction.
    OffsetRider(Cell),
    /// Betza's letter for a piece, whose leaps repeat up to `range` times. That is 2 or more.
    Ranged {
        letter: char,
        piece: &'static NamedPiece,
        range: i64,
    },
}

impl Part {
    fn leaper(m: i64, n: i64) -> Part {
        let leap = (m.abs().min(n.abs()), m.abs().max(n.abs()));
        NamedPiece::with_moves(&[leap], false).map_or(Part::Leaper(leap.0, leap.1), Part::Named)
    }

    /// The parts that give exactly these offsets: a leaper for each whole set of reflections, and the rest one by one.
    pub fn of_offsets(offsets: &[Cell]) -> Vec<Part> {
        if offsets.is_empty() {
            return vec![Part::Named(&BLANK)];
        }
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
        matches!(self, Part::Rider(..) | Part::OffsetRider(_) | Part::Named(NamedPiece { rides: true, .. }))
    }

    /// Each stands for all its symmetries.
    fn pairs(self) -> Vec<(i64, i64)> {
        match self {
            Part::Named(named) => named.leaps.to_vec(),
            Part::Leaper(m, n) | Part::Rider(m, n) => vec![(m, n)],
            Part::Offset(_) | Part::OffsetRider(_) => Vec::new(),
            Part::Ranged { piece, range, .. } => {
                let multiples = |&(m, n): &(i64, i64)| (1..=range).map(move |times| (m * times, n * times));
                piece.leaps.iter().flat_map(multiples).collect()
            }
        }
    }

    /// Each stands for itself alone.
    fn offsets(self, on_hex: bool) -> Vec<Cell> {
        match self {
            Part::Offset(step) | Part::OffsetRider(step) => vec![step],
            Part::Named(named) => {
                let offsets = if on_hex { named.hex_offsets } else { named.offsets };
                offsets.iter().map(|&(x, y)| Cell::new(x, y)).collect()
            }
            Part::Leaper(..) | Part::Rider(..) | Part::Ranged { .. } => Vec::new(),
        }
    }

    /// On hexagons, the named leapers and riders of chess come out as Glinski's.
    pub fn steps(self, on_hex: bool) -> Vec<Cell> {
        let pairs = self.pairs().into_iter().map(|(m, n)| Cell::new(m, n));
        let mut steps = self.offsets(on_hex);
        if on_hex {
            steps.extend(pairs.flat_map(hex_symmetries));
        } else {
            steps.extend(pairs.flat_map(reflections));
        }
        steps
    }

    fn riding(self) -> Result<Vec<Part>> {
        let rider = |(m, n)| NamedPiece::with_moves(&[(m, n)], true).map_or(Part::Rider(m, n), Part::Named);
        match (self, NamedPiece::with_moves(&self.pairs(), true)) {
            (Part::Offset(step) | Part::OffsetRider(step), _) => Ok(vec![Part::OffsetRider(step)]),
            _ if self.pairs().is_empty() => refuse!("'{self}' has no rider; write one like 2,5-rider or @1,1-rider"),
            (_, Some(named)) => Ok(vec![Part::Named(named)]),
            _ => Ok(self.pairs().into_iter().map(rider).collect()),
        }
    }

    /// Reads one word, which has no `+`. A nickname or Betza's letters may stand for several parts.
    pub fn read(word: &str) -> Result<Vec<Part>> {
        let lower = word.to_lowercase();
        let singular = lower.strip_suffix('s').unwrap_or(&lower);
        let without = |ending: &str| Some(singular.strip_suffix(ending)?.trim_end_matches('-'));
        let by_name = named(&lower).or_else(|| named(singular)).or_else(|| named(lower.strip_suffix("es")?));
        if let Some(parts) = by_name.or_else(|| betza(word)) {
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

/// A doubled letter rides, and a number after a letter is its range: `WF`, `NN`, `B4N`. `None` if the word is not like that.
fn betza(word: &str) -> Option<Result<Vec<Part>>> {
    let mut terms = Vec::new();
    let mut rest = word;
    while let Some(letter) = rest.chars().next() {
        let piece = NamedPiece::of_betza(letter)?;
        let after_letters = rest.trim_start_matches(letter);
        let repeats = rest.len() - after_letters.len();
        rest = after_letters.trim_start_matches(|it: char| it.is_ascii_digit());
        let digits = &after_letters[..after_letters.len() - rest.len()];
        terms.push(match (repeats, digits) {
            (1, "") => Ok(vec![Part::Named(piece)]),
            (2, "") | (1 | 2, "0") => Part::Named(piece).riding(),
            // With a leading zero it is more likely an entry of the OEIS, such as A000045.
            (1 | 2, _) if !digits.starts_with('0') => ranged(letter, piece, digits).map(|part| vec![part]),
            _ => return None,
        });
    }
    Some(terms.into_iter().collect::<Result<Vec<_>>>().map(|parts| parts.concat()))
}

fn ranged(letter: char, piece: &'static NamedPiece, digits: &str) -> Result<Part> {
    match digits.parse() {
        Ok(1) => Ok(Part::Named(NamedPiece::with_moves(piece.leaps, false).expect("each letter's leaps have a name"))),
        Ok(range @ 2..=MAX_RANGE) => Ok(Part::Ranged { letter, piece, range }),
        _ => {
            let typed = quoted(&format!("{letter}{digits}"));
            refuse!("the range of {typed} is too long; the limit is {MAX_RANGE} steps, and {letter}0 rides without end")
        }
    }
}

/// `1,2`, `1x2`, `1:2` or `@1,-2`. `None` if it does not look like any of those.
fn numbered(text: &str) -> Option<Result<Vec<Part>>> {
    let is_number = text.starts_with(|it: char| it.is_ascii_digit() || "@-".contains(it));
    if is_digits(text.trim_start_matches(['@', '-'])) {
        return Some(Err(not_a_leap(text)));
    }
    let (x, y) = text.trim_start_matches('@').split_once([',', ':', 'x', '×']).filter(|_| is_number)?;
    let checked = || {
        let (Ok(x), Ok(y)) = (x.parse::<i128>(), y.parse::<i128>()) else { return Err(not_a_leap(text)) };
        match x.unsigned_abs().max(y.unsigned_abs()) {
            0 => refuse!("the leap 0,0 goes nowhere; the piece that attacks nothing is called blank"),
            reach if reach > MAX_LEAP as u128 => {
                refuse!("the leap {} is too long; the limit is {} cells", quoted(text), grouped(MAX_LEAP))
            }
            _ if text.starts_with('@') => Ok(vec![Part::Offset(Cell::new(x as i64, y as i64))]),
            _ => Ok(vec![Part::leaper(x as i64, y as i64)]),
        }
    };
    Some(checked())
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit())
}

fn not_a_leap(text: &str) -> Error {
    Error::input(format!("{} is not a leap; write two whole numbers, like 1,2", quoted(text)))
}

fn unknown(word: &str) -> Error {
    let capitals = word.to_uppercase();
    let is_betza = capitals != word && word.contains(|it: char| it.is_ascii_digit()) && betza(&capitals).is_some();
    let names: Vec<&str> = every_name().collect();
    let closest = if is_betza { Some(&*capitals) } else { text::likeliest(word, &names) };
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
            Part::OffsetRider(step) => write!(f, "{}-rider", Part::Offset(step)),
            Part::Ranged { letter, range, .. } => write!(f, "{letter}{range}"),
        }
    }
}
