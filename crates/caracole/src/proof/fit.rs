//! Guesses how a leg grows, from three copies of it a period apart.

use super::legs::Run;

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// Matches the copies from the left. Where they part, a field has just ended in the first and goes on in the others.
pub fn leg([mut first, mut second, mut third]: [&[u8]; 3]) -> Option<Vec<Run>> {
    let mut runs = Vec::new();
    loop {
        let same = common_prefix(first, second);
        if common_prefix(&first[..same], third) < same {
            return None;
        }
        let mut wall = &first[..same];
        (first, second, third) = (&first[same..], &second[same..], &third[same..]);
        let growth = second.len() - first.len();
        let mut field = None;
        if growth > 0 {
            let continues = |&cells: &usize| {
                let added = &second[..cells];
                wall.ends_with(added) && third.starts_with(added) && third[cells..].starts_with(added)
            };
            let agreement =
                |&cells: &usize| (common_prefix(first, &second[cells..]), first.is_empty().then_some(cells));
            let added = &second[..(1..=growth).rev().filter(continues).max_by_key(agreement)?];
            let is_root = |&len: &usize| added.len().is_multiple_of(len) && added.starts_with(&added[len..]);
            let (word, mut a) = (&added[..(1..=added.len()).find(is_root)?], 0);
            while let Some(rest) = wall.strip_suffix(word) {
                (wall, a) = (rest, a + 1);
            }
            field = Some(Run { word: word.to_vec(), a, b: (added.len() / word.len()) as i64 });
            (second, third) = (&second[added.len()..], &third[2 * added.len()..]);
        }
        runs.extend((!wall.is_empty()).then(|| Run { word: wall.to_vec(), a: 1, b: 0 }));
        match field {
            Some(field) => runs.push(field),
            None => return first.is_empty().then_some(runs),
        }
    }
}

/// The least period at which every count grows by a steady amount, given the counts of consecutive rings.
pub fn period(counts: &[Vec<u64>]) -> Option<usize> {
    (1..=counts.len() / 3).find(|&period| {
        counts.windows(2 * period + 1).all(|rings| {
            let mut triples = rings[0].iter().zip(&rings[period]).zip(&rings[2 * period]);
            triples.all(|((first, second), third)| first + third == 2 * second)
        })
    })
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
}
