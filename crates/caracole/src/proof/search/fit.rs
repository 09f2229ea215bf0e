//! Guesses how a leg grows, from three copies of it a period apart.

use crate::proof::description::{Run, push_wall};
use crate::spelling::root;

/// Letters are compared this many at a time, since a leg may have millions.
const CHUNK: usize = 64;

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let whole = CHUNK * a.chunks_exact(CHUNK).zip(b.chunks_exact(CHUNK)).take_while(|(a, b)| a == b).count();
    whole + a[whole..].iter().zip(&b[whole..]).take_while(|(a, b)| a == b).count()
}

fn common_suffix(a: &[u8], b: &[u8]) -> usize {
    let whole = CHUNK * a.rchunks_exact(CHUNK).zip(b.rchunks_exact(CHUNK)).take_while(|(a, b)| a == b).count();
    let a = &a[..a.len() - whole];
    let b = &b[..b.len() - whole];
    whole + a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count()
}

/// Matches the copies from the left. Where two part, a field has just ended in one of them and goes on in the other.
/// The next two part later by as much as the field grows, or sooner by as much as it shrinks.
///
/// ```text
///   first    20 11111|0...
///   second   20 11111|11|0...
///   third    20 11111 11|11 0...
///          wall field  added
/// ```
pub fn leg(mut copies: [&[u8]; 3]) -> Option<Vec<Run>> {
    let mut runs = Vec::new();
    loop {
        let [first, second, third] = copies;
        let partings = [common_prefix(first, second), common_prefix(second, third)];
        let same = partings[0].min(partings[1]);
        let change = partings[0].abs_diff(partings[1]);
        let wall = &second[..same];
        if change == 0 {
            push_wall(&mut runs, wall, 1);
            return copies.iter().all(|copy| copy.len() == same).then_some(runs);
        }
        // How many times each copy has the added letters.
        let times = if partings[0] < partings[1] { [0, 1, 2] } else { [2, 1, 0] };
        let added = &second[same..same + change];
        for (copy, times) in copies.iter_mut().zip(times) {
            *copy = (0..times).try_fold(&copy[same..], |rest, _| rest.strip_prefix(added))?;
        }
        let word = root(added);
        let before_word = wall.strip_suffix(word).filter(|_| wall.ends_with(added))?;
        let words = 1 + common_suffix(wall, before_word) / word.len();
        push_wall(&mut runs, &wall[..same - words * word.len()], 1);
        let step = (change / word.len()) as i64;
        let [in_first, in_second, _] = times;
        runs.push(Run { word: word.to_vec(), a: words as i64 + in_first * step, b: (in_second - in_first) * step });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_fields_between_walls() {
        let copy = |k: usize| [&[2, 0][..], &[1].repeat(5 + 2 * k), &[0], &[1, 2].repeat(3 + k)].concat();
        let run = |word: &[u8], a, b| Run { word: word.to_vec(), a, b };
        let expected = vec![run(&[2, 0], 1, 0), run(&[1], 5, 2), run(&[0], 1, 0), run(&[1, 2], 3, 1)];
        assert_eq!(leg([&copy(0), &copy(1), &copy(2)]), Some(expected));
        assert_eq!(leg([&[1, 2], &[2, 2, 1, 1], &[0, 1, 0, 1, 2, 2]]), None);
    }

    #[test]
    fn finds_a_field_that_shrinks() {
        let copy = |k: usize| [&[1].repeat(100 + 8 * k)[..], &[0], &[2, 1].repeat(90 - 3 * k), &[0]].concat();
        let run = |word: &[u8], a, b| Run { word: word.to_vec(), a, b };
        let expected = vec![run(&[1], 100, 8), run(&[0], 1, 0), run(&[2, 1], 90, -3), run(&[0], 1, 0)];
        assert_eq!(leg([&copy(0), &copy(1), &copy(2)]), Some(expected));
    }
}
