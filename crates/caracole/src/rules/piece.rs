//! Pieces: compounds of parts, and sequences of compounds.

use super::moves::Moves;
use super::part::{Part, is_digits};
use crate::board::{Board, Cell};
use crate::error::{Error, Result, refuse};
use crate::text::{grouped, quoted};
use std::{fmt, str::FromStr};

/// The most parts in a piece: enough to paint every cell of a 33 by 33 diagram.
const MAX_PARTS: usize = 1089;

/// A kind of piece, made by parsing its name.
///
/// It is a name (`knight`), an (m,n)-leaper (`2,5`), a single offset (`@1,-2`), the rider of either (`2,5-rider`), Betza's
/// letters (`WF`, `R4`), or several of these joined by `+`. An army's piece may be a *sequence* of those joined by `/`,
/// which it places in rotation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece(Vec<Vec<Part>>);

impl Piece {
    /// Reads pieces separated by spaces or commas: `knight zebra`, `knight,zebra`, `(1, 2) 2,3`, `knight + camel`.
    pub fn line_up(text: &str) -> Result<Vec<Piece>> {
        words(text).iter().map(|word| sequence(word)).collect()
    }

    /// The piece that leaps to exactly these cells.
    pub(crate) fn of_offsets(offsets: &[Cell]) -> Piece {
        Piece(vec![Part::of_offsets(offsets)])
    }

    /// The pieces of a sequence, in order, or else just itself.
    pub fn kinds(&self) -> Vec<Piece> {
        self.0.iter().map(|parts| Piece(vec![parts.clone()])).collect()
    }

    /// Whether any part of it is a rider with a range, such as `R4`. Its [`Moves`] list each step as a leap.
    pub(super) fn has_range(&self) -> bool {
        self.0.iter().flatten().any(|part| matches!(part, Part::Ranged { .. }))
    }

    /// One or two characters that stand for it in a picture.
    pub fn glyph(&self) -> String {
        let [Part::Named(named)] = self.0.concat()[..] else { return "◆".into() };
        match named.name {
            "knight" => "♞".into(),
            "king" => "♚".into(),
            "queen" => "♛".into(),
            "rook" => "♜".into(),
            "bishop" => "♝".into(),
            "pawn" => "♟".into(),
            "blank" => "·".into(),
            name @ ("antelope" | "tripper" | "gnu" | "nightrider") => name[..1].to_uppercase() + &name[1..2],
            name => name[..1].to_uppercase(),
        }
    }

    /// What it does on a board. For a sequence, that is what any of its pieces does.
    pub fn moves(&self, board: Board) -> Moves {
        let mut moves = Moves::default();
        for part in self.0.iter().flatten() {
            if part.rides() { &mut moves.rides } else { &mut moves.leaps }.extend(part.steps(board.is_hex()));
        }
        for steps in [&mut moves.leaps, &mut moves.rides] {
            steps.sort_unstable();
            steps.dedup();
        }
        moves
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

/// Splits a line-up into a word for each piece. A number that has no partner is a word too.
pub fn words(text: &str) -> Vec<String> {
    let mut tidy = text.replace(")-", "-").replace("]-", "-").replace(['(', ')', '[', ']'], " ");
    tidy = tidy.split_whitespace().collect::<Vec<_>>().join(" ");
    for mark in ["+", ",", "/", "@"] {
        tidy = tidy.replace(&format!("{mark} "), mark);
    }
    tidy = tidy.replace(" +", "+").replace(" ,", ",").replace(" /", "/");
    let mut words = Vec::new();
    for between_spaces in tidy.split(' ') {
        // A comma separates pieces, unless it stands between the two numbers of a leap.
        let mut word = String::new();
        for chunk in between_spaces.split(',') {
            word.push_str(chunk);
            let part = word.rsplit(['+', '/']).next().unwrap_or_default().trim_start_matches(['@', '-']);
            if is_digits(part) {
                word.push(',');
            } else if !word.is_empty() {
                words.push(std::mem::take(&mut word));
            }
        }
        if let Some(unpaired) = word.strip_suffix(',') {
            words.push(unpaired.into());
        }
    }
    words
}

/// Reads one of the [`words`] of a line-up.
pub fn sequence(text: &str) -> Result<Piece> {
    if text.split(['+', '/']).any(str::is_empty) {
        refuse!("{} needs a piece on each side of every + or /", quoted(text));
    }
    let mut kinds = Vec::new();
    let mut count = 0;
    for compound in text.split('/') {
        let mut parts = Vec::new();
        for word in compound.split('+') {
            parts.extend(Part::read(word)?);
            if count + parts.len() > MAX_PARTS {
                refuse!("a piece may have at most {} parts", grouped(MAX_PARTS));
            }
        }
        count += parts.len();
        kinds.push(parts);
    }
    Ok(Piece(kinds))
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let compound = |parts: &Vec<Part>| parts.iter().map(Part::to_string).collect::<Vec<_>>().join("+");
        f.pad(&self.0.iter().map(compound).collect::<Vec<_>>().join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Nickname;

    fn read(text: &str) -> Result<String> {
        Ok(Piece::line_up(text)?.iter().map(Piece::to_string).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn spellings_of_a_line_up() {
        let spellings = "knight zebra|Knight,ZEBRA|1,2 2,3|(1, 2), (3,2)|1,2,2,3| knights , 2,3 |[1,2] [2, 3]|1x2,2X3|1:2 \
            2:3|(1,2)-leaper 2,3-Leaper|N Z|N,Z|KNIGHT ZEBRAS";
        for text in spellings.split('|') {
            assert_eq!(read(text).unwrap(), "knight zebra", "{text}");
        }
        assert_eq!(read("vazir + 7,2 @-1,0+@(2,1)").unwrap(), "wazir+2,7 @-1,0+@2,1");
    }

    #[test]
    fn other_names_are_written_the_usual_way() {
        for (typed, written) in [
            ("stag fourleaper ibis flamingo", "2,4 0,4 1,5 1,6"),
            ("leaper trebuchet elephant guard mann wildebeest", "threeleaper threeleaper alfil king king gnu"),
            ("bison Empress princess amazons", "camel+zebra rook+knight bishop+knight queen+knight"),
            ("zebrarider (2,5)-rider 5x2rider stag-rider", "zebrarider 2,5-rider 2,5-rider 2,4-rider"),
            ("knightrider wazirrider kingrider gnurider", "nightrider rook queen nightrider+camelrider"),
            (
                "WF NN WW DDA QN HCG",
                "wazir+ferz nightrider rook dabbabarider+alfil queen+knight threeleaper+camel+tripper",
            ),
            ("R4 B4N W3 NN2 N2 Q2 N2R4 K64", "R4 B4+knight W3 N2 N2 Q2 N2+R4 K64"),
            ("W0 N0 R0 R1 Q1 NN1", "rook nightrider rook wazir king knight"),
            ("@1,0-rider @(-1, 2)-Rider+pawn @0,1rider", "@1,0-rider @-1,2-rider+pawn @0,1-rider"),
            ("Pawns knight/blank ferzes phoenixes", "pawn knight/blank ferz wazir+alfil"),
            ("knight / 1,3/Z 2,4/W+F", "knight/camel/zebra 2,4/wazir+ferz"),
        ] {
            assert_eq!((read(typed).unwrap(), read(written).unwrap()), (written.into(), written.into()));
        }
        for nickname in Nickname::all() {
            assert_eq!(read(nickname.name).unwrap(), nickname.spelling);
        }
    }

    fn moves(piece: &str, board: Board) -> Moves {
        piece.parse::<Piece>().unwrap().moves(board)
    }

    #[test]
    fn a_range_has_the_moves_of_its_leaps_on_either_kind_of_cell() {
        for (ranged, leaps) in [("R4", "0,1+0,2+0,3+0,4"), ("NN2", "1,2+2,4"), ("Q2", "WFDA"), ("B3N", "FAGN")] {
            for board in [Board::Square, Board::Hex] {
                assert_eq!(moves(ranged, board), moves(leaps, board), "{ranged}");
            }
        }
    }

    #[test]
    fn a_pawn_attacks_two_cells_of_the_row_above_and_a_blank_none() {
        assert_eq!(moves("pawn", Board::Square), moves("@1,1+@-1,1", Board::Square));
        assert_eq!(moves("pawn", Board::Hex), moves("@0,1+@-1,1", Board::Hex));
        assert_eq!(moves("blank", Board::Hex), Moves::default());
        assert_eq!(moves("knight+blank", Board::Square), moves("knight", Board::Square));
        assert_eq!(Piece::of_offsets(&[]), "blank".parse().unwrap());
    }

    #[test]
    fn the_rider_of_an_offset_goes_one_way() {
        for board in [Board::Square, Board::Hex] {
            let moves = moves("@1,0-rider", board);
            assert_eq!(moves, Moves { leaps: Vec::new(), rides: vec![Cell::new(1, 0)] });
            assert!(moves.attacks(Cell::new(70, 0)) && !moves.attacks(Cell::new(-1, 0)));
        }
    }

    #[test]
    fn a_leap_on_hexagons_has_all_twelve_symmetries() {
        let leaps = |piece: &str| piece.parse::<Piece>().unwrap().moves(Board::Hex).leaps;
        let neighbours = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)];
        assert_eq!(leaps("wazir"), neighbours.map(|(x, y)| Cell::new(x, y)));
        let camel = leaps("1,3");
        assert!(camel.len() == 12 && camel.iter().all(|it| it.x * it.x + it.x * it.y + it.y * it.y == 13));
    }

    #[test]
    fn mistakes_are_named() {
        for (text, cause) in [
            ("knigt", "did you mean 'knight'"),
            ("unicorn", "any leaper as m,n"),
            ("wf", "unknown piece"),
            ("NNN", "unknown piece"),
            ("rider", "unknown piece"),
            ("0,0", "goes nowhere"),
            ("@0,0-rider", "called blank"),
            ("R65", "the limit is 64 steps"),
            ("N99999999999999999999", "the limit is 64 steps"),
            ("A000045", "unknown piece"),
            ("R4x", "unknown piece"),
            ("knight+@3", "not a leap"),
            ("1,10001", "too long"),
            ("1,x", "not a leap"),
            ("7", "not a leap"),
            ("knight+", "each side"),
            ("knight//zebra", "each side"),
            ("blank-rider", "has no rider"),
            ("pawnrider", "has no rider"),
        ] {
            assert!(read(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
