//! A game's line-up, in which a count may stand before a name: `3 knights`, `two zebras camel`.

use super::part::is_digits;
use super::piece::{Piece, sequence, words};
use super::place_rules::MAX_ARMIES;
use crate::error::{Result, refuse};
use crate::text::quoted;

const NUMBER_WORDS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// A piece for each army.
pub fn counted_line_up(text: &str) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    let mut words = words(text).into_iter();
    while let Some(word) = words.next() {
        let Some(count) = count_of(&word) else {
            pieces.push(sequence(&word)?);
            continue;
        };
        let Some(name) = words.next().filter(|next| can_be_counted(next)) else {
            refuse!("{} is not a leap, nor a count before a name; write those like 1,2 and 3 knights", quoted(&word));
        };
        if !(1..=MAX_ARMIES).contains(&count) {
            refuse!("a count of armies is from 1 to {MAX_ARMIES}, not {}", quoted(&word));
        }
        // A stray number, such as the rest of a list that has a space in it, must not multiply an army.
        if count > 1 && name.bytes().all(|it| it.is_ascii_lowercase()) && !name.ends_with('s') {
            refuse!("{} stands before one {name}; for that many armies, write {word} {name}s", quoted(&word));
        }
        pieces.extend(vec![sequence(&name)?; count]);
    }
    Ok(pieces)
}

fn count_of(word: &str) -> Option<usize> {
    if is_digits(word) {
        return Some(word.parse().unwrap_or(usize::MAX));
    }
    NUMBER_WORDS.iter().position(|number| number.eq_ignore_ascii_case(word)).map(|index| index + 1)
}

/// `1 2,3` may be a leap that lacks its comma, and `four leaper` may be the fourleaper.
fn can_be_counted(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && !word.to_lowercase().starts_with("leaper")
}

#[cfg(test)]
mod tests {
    use crate::Game;

    #[test]
    fn a_count_repeats_the_piece_after_it() {
        for (typed, written) in [
            ("3 knights", "knight knight knight"),
            ("Three Knights", "knight knight knight"),
            ("2 knights zebra", "knight knight zebra"),
            ("1 camel, 2 ferzes", "camel ferz ferz"),
            ("2 N/Z 2 R4", "knight/zebra knight/zebra R4 R4"),
            ("1 empress", "rook+knight"),
            ("1, 2 knights", "knight knight"),
            ("2, 3 knights", "zebra knight"),
        ] {
            assert_eq!(typed.parse::<Game>().unwrap().arguments(), written, "{typed}");
        }
        assert_eq!("32 knights".parse::<Game>().unwrap().armies().len(), 32);
    }

    #[test]
    fn a_count_that_is_unclear_or_too_large_is_refused() {
        for (typed, cause) in [
            ("1 2", "not a leap"),
            ("1 2 knight", "not a leap"),
            ("3 1,2", "like 1,2 and 3 knights"),
            ("knights 3", "like 1,2 and 3 knights"),
            ("four leaper", "nor a count"),
            ("5 knight knight", "write 5 knights"),
            ("0 knights", "1 to 32, not '0'"),
            ("33 knights", "1 to 32, not '33'"),
            ("99999999999999999999999 knights", "1 to 32"),
            ("20 knights 20 zebras", "1 to 32 armies, not 40"),
            ("ferzes", "one army or two"),
        ] {
            let refusal = typed.parse::<Game>().unwrap_err().to_string();
            assert!(refusal.contains(cause), "{typed}: {refusal}");
        }
    }
}
