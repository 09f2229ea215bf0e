use super::{Repeat, first_difference, letters_of, tidied};
use crate::board::Board;
use crate::budget::Budget;
use crate::place::{Placement, reference_board};
use crate::rules::random::random_game;
use rand::{Rng, SeedableRng, rngs::SmallRng};

#[test]
fn spelling_and_tidying_keep_every_letter() {
    let (mut random, mut folded) = (SmallRng::seed_from_u64(3), 0);
    for round in 0..60 {
        let game = random_game(&mut random, [Board::Square, Board::Hex, Board::Quadrant][round % 3], 3, 2);
        let (from, to) = (random.random_range(500_000..600_000), 610_000);
        let spelled = Placement::new(&game).spell(from as u128..to as u128, &Budget::default()).unwrap();
        let (tidy, played) = (tidied(&spelled), reference_board(&game, to));
        assert!(letters_of(&spelled) == played[from..] && letters_of(&tidy) == played[from..], "{}", game.arguments());
        assert!(tidy.windows(2).all(|pair| pair[0].cells.end == pair[1].cells.start));
        assert_eq!(first_difference(&spelled, &tidy, 0..i64::MAX, |a, b| a != b), None);
        folded += spelled.iter().filter(|it| it.repeats()).count();
    }
    assert!(folded > 100, "{folded}");
}

#[test]
fn a_repeat_is_the_same_whether_or_not_it_was_folded() {
    let letters = [vec![2, 0, 0], [1, 2, 0].repeat(40), vec![1, 1, 2], vec![0; 50], vec![2]].concat();
    let expected = [
        Repeat::new(0..2, vec![2, 0]),
        Repeat::new(2..124, vec![0, 1, 2]),
        Repeat::new(124..126, vec![1, 2]),
        Repeat::new(126..176, vec![0]),
        Repeat::new(176..177, vec![2]),
    ];
    let in_parts =
        [Repeat::new(0..30, &letters[..30]), Repeat::new(30..90, &[1, 2, 0]), Repeat::new(90..177, &letters[90..])];
    assert_eq!(tidied(&[Repeat::new(0..177, &letters)]), expected);
    assert_eq!(tidied(&in_parts), expected);
}

#[test]
fn the_first_difference_is_the_one_that_spelling_out_finds() {
    let mut random = SmallRng::seed_from_u64(4);
    for _ in 0..3000 {
        let [one, other] = [(); 2].map(|()| {
            let cut = random.random_range(1..60);
            let mut word = || (0..random.random_range(1..9)).map(|_| u8::from(random.random_ratio(1, 9))).collect();
            [0..cut, cut..60].map(|cells| Repeat::new(cells, std::borrow::Cow::Owned(word())))
        });
        let (ones, others, from) = (letters_of(&one), letters_of(&other), random.random_range(0..60));
        let expected = (from..55).find(|&at| ones[at as usize] != others[at as usize]);
        assert_eq!(first_difference(&one, &other, from..55, |a, b| a != b), expected);
    }
}
