//! Pieces: their names, and the moves that a name stands for.

use super::moves::Moves;
use crate::board::{Board, Cell};
use crate::error::{Error, Result, refuse};
use crate::text::{self, grouped, quoted};
use std::{fmt, str::FromStr};

/// The longest leap that any piece may have. Placement games allow less.
pub const MAX_LEAP: i64 = 10_000;
/// The most parts in a compound: enough to paint every cell of a 33 by 33 diagram.
const MAX_PARTS: usize = 1089;

/// A piece with a name of its own.
#[derive(Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NamedPiece {
    /// Its usual name.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// Each (m,n) stands for all its reflections.
    pub leaps: &'static [(i64, i64)],
    /// Whether the leaps repeat without end.
    pub rides: bool,
    /// Glinski's piece of the same name: each pair stands for all its rotations on `hex`.
    on_hex: &'static [(i64, i64)],
}

impl NamedPiece {
    /// Every named piece.
    pub fn all() -> &'static [NamedPiece] {
        &NAMED
    }

    /// Whether it has a form on the `hex` board.
    pub fn plays_on_hex(&self) -> bool {
        !self.on_hex.is_empty()
    }
}

const fn leaper(name: &'static str, aliases: &'static [&'static str], leaps: &'static [(i64, i64)]) -> NamedPiece {
    NamedPiece { name, aliases, leaps, rides: false, on_hex: &[] }
}

const fn rider(name: &'static str, leaps: &'static [(i64, i64)], on_hex: &'static [(i64, i64)]) -> NamedPiece {
    NamedPiece { name, aliases: &[], leaps, rides: true, on_hex }
}

static NAMED: [NamedPiece; 18] = [
    leaper("wazir", &["vazir"], &[(0, 1)]),
    leaper("ferz", &["fers"], &[(1, 1)]),
    leaper("dabbaba", &["satrap"], &[(0, 2)]),
    NamedPiece { on_hex: &[(1, 2), (2, 1)], ..leaper("knight", &[], &[(1, 2)]) },
    leaper("alfil", &["aspbad"], &[(2, 2)]),
    leaper("threeleaper", &["dromedary", "spehbed"], &[(0, 3)]),
    leaper("camel", &[], &[(1, 3)]),
    leaper("zebra", &[], &[(2, 3)]),
    leaper("tripper", &["marzban"], &[(3, 3)]),
    leaper("giraffe", &[], &[(1, 4)]),
    leaper("antelope", &[], &[(3, 4)]),
    leaper("eland", &[], &[(3, 5)]),
    NamedPiece { on_hex: &[(0, 1), (1, 1)], ..leaper("king", &[], &[(0, 1), (1, 1)]) },
    leaper("gnu", &[], &[(1, 2), (1, 3)]),
    rider("rook", &[(0, 1)], &[(0, 1)]),
    rider("bishop", &[(1, 1)], &[(1, 1)]),
    rider("queen", &[(0, 1), (1, 1)], &[(0, 1), (1, 1)]),
    rider("nightrider", &[(1, 2)], &[(1, 2), (2, 1)]),
];

/// Every name and alias.
fn names() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|piece| piece.name).chain(NAMED.iter().flat_map(|piece| piece.aliases.iter().copied()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Part {
    Named(&'static NamedPiece),
    Leaper(i64, i64),
    Offset(Cell),
}

/// A kind of piece, made by parsing its name.
///
/// It is a name (`knight`), an (m,n)-leaper (`2,5`), a single offset (`@1,-2`), or several of these joined by `+`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece(Vec<Part>);

impl Piece {
    /// Reads pieces separated by spaces or commas: `knight zebra`, `knight,zebra`, `(1, 2) 2,3`, `knight + camel`.
    pub fn line_up(text: &str) -> Result<Vec<Piece>> {
        let mut tidy = text.to_lowercase().replace(['(', ')'], " ").split_whitespace().collect::<Vec<_>>().join(" ");
        for mark in ["+", ",", "@"] {
            tidy = tidy.replace(&format!("{mark} "), mark);
        }
        tidy = tidy.replace(" +", "+").replace(" ,", ",");
        let mut pieces = Vec::new();
        for word in tidy.split(' ') {
            // A comma separates pieces, unless it stands between the two numbers of a leap.
            let mut piece = String::new();
            for chunk in word.split(',') {
                piece.push_str(chunk);
                let part = piece.rsplit('+').next().unwrap_or_default();
                if !part.contains(',')
                    && part.ends_with(|c: char| c.is_ascii_digit())
                    && !part.contains(char::is_alphabetic)
                {
                    piece.push(',');
                } else if !piece.is_empty() {
                    pieces.push(compound(&std::mem::take(&mut piece))?);
                }
            }
            if !piece.is_empty() {
                refuse!("{} is not a leap; write two whole numbers, like 1,2", quoted(piece.trim_end_matches(',')));
            }
        }
        Ok(pieces)
    }

    /// One or two characters that stand for it in a picture.
    pub fn glyph(&self) -> String {
        let [Part::Named(named)] = self.0[..] else { return "◆".into() };
        match named.name {
            "knight" => "♞".into(),
            "king" => "♚".into(),
            "queen" => "♛".into(),
            "rook" => "♜".into(),
            "bishop" => "♝".into(),
            name @ ("antelope" | "tripper" | "gnu" | "nightrider") => name[..1].to_uppercase() + &name[1..2],
            name => name[..1].to_uppercase(),
        }
    }

    /// What it does on a board. It is an error if the piece has no meaning there.
    pub fn moves(&self, board: Board) -> Result<Moves> {
        let mut moves = Moves::default();
        for part in &self.0 {
            let (steps, rides): (Vec<Cell>, bool) = match (*part, board == Board::Hex) {
                (Part::Offset(step), _) => (vec![step], false),
                (Part::Leaper(m, n), false) => (reflections(&(m, n)).collect(), false),
                (Part::Named(it), false) => (it.leaps.iter().flat_map(reflections).collect(), it.rides),
                (Part::Named(it), true) if !it.on_hex.is_empty() => {
                    (it.on_hex.iter().flat_map(hex_rotations).collect(), it.rides)
                }
                _ => refuse!(
                    "'{part}' has no meaning on the hex board; use knight, king, rook, bishop, queen, nightrider \
                     or offsets such as @1,2"
                ),
            };
            if rides { &mut moves.rides } else { &mut moves.leaps }.extend(steps);
        }
        for steps in [&mut moves.leaps, &mut moves.rides] {
            steps.sort_unstable();
            steps.dedup();
        }
        Ok(moves)
    }
}

fn reflections(&(m, n): &(i64, i64)) -> impl Iterator<Item = Cell> + use<> {
    [(m, n), (n, m)].into_iter().flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]).map(|(x, y)| Cell::new(x, y))
}

fn hex_rotations(&(x, y): &(i64, i64)) -> impl Iterator<Item = Cell> + use<> {
    std::iter::successors(Some(Cell::new(x, y)), |step| Some(Cell::new(-step.y, step.x + step.y))).take(6)
}

impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Part> {
        let called = |name: &str| NAMED.iter().find(|it| it.name == name || it.aliases.contains(&name));
        if let Some(named) = called(text).or_else(|| called(text.strip_suffix('s')?)) {
            return Ok(Part::Named(named));
        }
        let Some((x, y)) = text.trim_start_matches('@').split_once(',') else {
            return Err(text::unknown("piece", text, names()));
        };
        let (Ok(x), Ok(y)) = (x.parse::<i128>(), y.parse::<i128>()) else {
            refuse!("{} is not a leap; write two whole numbers, like 1,2", quoted(text));
        };
        match x.unsigned_abs().max(y.unsigned_abs()) {
            0 => refuse!("the leap 0,0 goes nowhere; a piece must move"),
            reach if reach > MAX_LEAP as u128 => {
                refuse!("the leap {} is too long; the limit is {} cells", quoted(text), grouped(MAX_LEAP))
            }
            _ if text.starts_with('@') => return Ok(Part::Offset(Cell::new(x as i64, y as i64))),
            _ => {}
        }
        let (m, n) = (x.abs().min(y.abs()) as i64, x.abs().max(y.abs()) as i64);
        Ok(NAMED.iter().find(|it| !it.rides && it.leaps == [(m, n)]).map_or(Part::Leaper(m, n), Part::Named))
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Piece> {
        match &Piece::line_up(text)?[..] {
            [piece] => Ok(piece.clone()),
            [] => refuse!("no piece is named"),
            _ => refuse!("{} is several pieces; join them with + to make one", quoted(text)),
        }
    }
}

fn compound(text: &str) -> Result<Piece> {
    if text.split('+').count() > MAX_PARTS {
        refuse!("a piece may have at most {} parts", grouped(MAX_PARTS));
    }
    if text.split('+').any(str::is_empty) {
        refuse!("{} needs a piece on each side of every +", quoted(text));
    }
    text.split('+').map(str::parse).collect::<Result<_>>().map(Piece)
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Part::Named(named) => f.write_str(named.name),
            Part::Leaper(m, n) => write!(f, "{m},{n}"),
            Part::Offset(step) => write!(f, "@{},{}", step.x, step.y),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(Part::to_string).collect::<Vec<_>>().join("+"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String> {
        Ok(Piece::line_up(text)?.iter().map(Piece::to_string).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn spellings_of_a_line_up() {
        for text in ["knight zebra", "Knight,ZEBRA", "1,2 2,3", "(1, 2), (3,2)", "1,2,2,3", " knights , 2,3 "] {
            assert_eq!(read(text).unwrap(), "knight zebra", "{text}");
        }
        assert_eq!(read("vazir + 7,2 @-1,0+@(2,1)").unwrap(), "wazir+2,7 @-1,0+@2,1");
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("knigt", "did you mean 'knight'"),
            ("0,0", "goes nowhere"),
            ("1,10001", "too long"),
            ("1,x", "not a leap"),
            ("7", "not a leap"),
            ("knight+", "each side"),
        ] {
            assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
        }
        assert!("ferz".parse::<Piece>().unwrap().moves(Board::Hex).unwrap_err().to_string().contains("no meaning"));
    }
}
