//! The moves that a picture shows, or asks its reader for.

use super::style::Style;
use crate::board::Window;
use crate::error::{Error, Result, refuse};
use crate::number::range;
use crate::text::{grouped, listed};
use num_bigint::BigInt;
use std::ops::RangeInclusive;

pub const MOST_MOVES: usize = 100;
/// A longer row of moves is listed in brief.
const LONGEST_IN_FULL: usize = 6;

/// As many as can be read and written on.
pub fn panels_on_a4(window: &Window, style: &Style) -> u32 {
    match u32::try_from(window.columns().max(window.rows())) {
        Ok(..=9) => 6,
        Ok(10..=15) if style.width > style.height => 3,
        Ok(10..=15) => 4,
        Ok(16..=19) => 2,
        _ => 1,
    }
}

/// What one panel has of the game.
pub struct PanelMoves {
    /// It shows the board after this many moves, but for any that an earlier panel asks for.
    pub made: BigInt,
    /// What the reader has to do besides answering. It may be nothing.
    pub instruction: String,
    /// The moves that are listed under it, as questions or as answers. With none, it explains its last move.
    pub listed: Vec<BigInt>,
    /// Whether lists are long, so that each line has to be short.
    pub is_terse: bool,
}

impl PanelMoves {
    /// A panel for each move. No panel of questions may show an answer, so moves in a row share one. The answers to a
    /// long row are laid out in the same way.
    pub fn of(moves: &[BigInt], style: &Style) -> Vec<PanelMoves> {
        debug_assert!(moves.is_sorted());
        let rows = || moves.chunk_by(|one, next| one + 1 == *next);
        let is_terse = rows().any(|row| row.len() > LONGEST_IN_FULL);
        let after =
            |made: &BigInt| PanelMoves { made: made.clone(), instruction: String::new(), listed: Vec::new(), is_terse };
        let answers = |row: &[BigInt]| PanelMoves { listed: row.into(), ..after(&row[row.len() - 1]) };
        let questions = |row: &[BigInt]| PanelMoves {
            made: &row[0] - 1,
            instruction: instruction(&moves[..moves.partition_point(|earlier| *earlier < row[0])], row.len()),
            ..answers(row)
        };
        if style.blank {
            rows().map(questions).collect()
        } else if is_terse && style.has_rule() {
            rows().map(answers).collect()
        } else {
            moves.iter().map(after).collect()
        }
    }
}

/// For a panel that leaves out some moves, and asks this many questions.
fn instruction(left_out: &[BigInt], questions: usize) -> String {
    match (left_out, questions) {
        ([], 1) => String::new(),
        ([], _) => "Draw each move on the board as you go.".into(),
        ([only], _) => format!("First draw in your answer to move {}.", grouped(only)),
        (few @ ([_, _] | [_, _, _]), _) => {
            format!("First draw in your answers to moves {}.", listed(few.iter().map(grouped)))
        }
        _ => "First draw in all your earlier answers.".into(),
    }
}

/// The error for a question that its board cannot answer.
pub fn out_of_view(on_move: impl ToString) -> Error {
    Error::input(format!("move {} lies outside the cells that are shown, so it cannot be asked for", grouped(on_move)))
}

/// The first move to the last, and those among them that are chosen, unless it is one range.
pub fn read_moves(text: &str) -> Result<(RangeInclusive<BigInt>, Vec<BigInt>)> {
    let items: Vec<&str> = text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect();
    let as_list = items.iter().map(|item| range(item)).collect::<Result<Vec<_>>>();
    // Commas may also separate thousands. Nobody lists moves out of order, or with a 0 in front.
    let is_list = |ranges: &Vec<RangeInclusive<BigInt>>| {
        let rises = ranges.windows(2).all(|pair| pair[0].end() < pair[1].start());
        ranges.len() > 1
            && rises
            && !ranges.iter().any(RangeInclusive::is_empty)
            && !items[1..].iter().any(|item| item.starts_with('0'))
    };
    match range(text) {
        Ok(whole) if as_list.as_ref().is_ok_and(is_list) => {
            let plain = text.trim().replace(',', "");
            let kind = if whole.start() == whole.end() { "move" } else { "range" };
            refuse!("this could be one {kind} or a list; write {plain} for the first, or '{text},' for the second")
        }
        Ok(whole) => Ok((whole, Vec::new())),
        Err(error) if !text.contains(',') || items.is_empty() => Err(error),
        Err(_) => chosen_from(as_list?),
    }
}

fn chosen_from(ranges: Vec<RangeInclusive<BigInt>>) -> Result<(RangeInclusive<BigInt>, Vec<BigInt>)> {
    let mut chosen = Vec::new();
    for range in ranges {
        if range.is_empty() {
            refuse!("a range of moves goes upwards, from 0 or more");
        }
        let each = (0..=MOST_MOVES).map(|index| range.start() + index);
        chosen.extend(each.take_while(|on_move| range.contains(on_move)));
    }
    chosen.sort();
    chosen.dedup();
    if chosen.len() > MOST_MOVES {
        refuse!("a picture has a panel for each move, so it may have at most {MOST_MOVES} moves");
    }
    Ok((chosen[0].clone()..=chosen[chosen.len() - 1].clone(), chosen))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_list_moves_or_group_digits_and_are_refused_if_they_could_do_either() {
        let read = |text| read_moves(text).map(|(all, chosen)| format!("{all:?} {chosen:?}"));
        for (text, expected) in [
            ("5,7,9", "5..=9 [5, 7, 9]"),
            ("9, 5, 5", "5..=9 [5, 9]"),
            ("1..3,8", "1..=8 [1, 2, 3, 8]"),
            ("5,100,", "5..=100 [5, 100]"),
            ("5, 100", "5..=100 [5, 100]"),
            ("1,000", "1000..=1000 []"),
            ("67,183,100", "67183100..=67183100 []"),
            ("1,500..1,505", "1500..=1505 []"),
        ] {
            assert_eq!(read(text).unwrap(), expected, "{text}");
        }
        for text in ["5,100", "10,200,300", ",", "1..200,300,", "5..3,7", "5,x"] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
