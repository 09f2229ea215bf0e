//! The shares of a sector's letters, and the words for them. An analysis and a theorem have these in common.
//!
//! A letter is 0 for empty and k for the k-th army, and shares are listed by letter.

use crate::rules::Game;
use crate::spelling::spelled;
use crate::text::listed;
use num_rational::BigRational;
use num_traits::{One, Zero};

/// The share of each of so many letters, if each word repeats along as many rings as any other does.
pub fn shares_of(words: &[Vec<u8>], letters: usize) -> Vec<BigRational> {
    let share_from = |word: &Vec<u8>, letter: usize| {
        let cells = word.iter().filter(|&&it| usize::from(it) == letter).count();
        BigRational::new(cells.into(), (word.len() * words.len()).into())
    };
    (0..letters).map(|letter| words.iter().map(|word| share_from(word, letter)).sum()).collect()
}

/// The letter of every cell, if they are all alike.
pub fn solid(shares: &[BigRational]) -> Option<usize> {
    shares.iter().position(BigRational::is_one)
}

/// As a proof file spells them.
pub fn spelled_words(words: &[Vec<u8>]) -> Vec<String> {
    words.iter().map(|word| spelled(word)).collect()
}

pub fn name(game: &Game, letter: usize) -> &str {
    letter.checked_sub(1).map_or("empty", |army| game.armies()[army].name())
}

/// Each army and then the empty cells, with what is said of those that get a word.
pub fn each(game: &Game, say: impl Fn(usize) -> Option<String>) -> String {
    let letters = (1..=game.armies().len()).chain([0]);
    listed(letters.filter_map(|letter| Some(format!("{} {}", name(game, letter), say(letter)?))))
}

/// Such as "Red 1/3 and empty 2/3".
pub fn fractions(game: &Game, shares: &[BigRational]) -> String {
    each(game, |letter| (!shares[letter].is_zero()).then(|| shares[letter].to_string()))
}

/// What a sector holds: "empty", "solid Red", or its fractions.
pub fn mixture(game: &Game, shares: &[BigRational]) -> String {
    match solid(shares) {
        Some(0) => "empty".into(),
        Some(letter) => format!("solid {}", name(game, letter)),
        None => fractions(game, shares),
    }
}
