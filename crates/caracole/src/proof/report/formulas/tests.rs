//! Formulas must give the counts of the plain reference, and say no more or less than is true of them.

use super::counts::{Formula, RingFormulas};
use super::recurrence;
use crate::board::Board;
use crate::budget::Budget;
use crate::place::reference_board;
use crate::proof::checker_tests::{in_stages, prove};
use crate::proof::read::{checked::Proof, file};
use crate::proof::tampering::restate;
use crate::rules::Game;
use crate::rules::random::random_game;
use num_rational::Ratio;
use rand::{Rng, SeedableRng, rngs::SmallRng};

/// The order of the shortest recurrence of some terms, by Berlekamp and Massey's method modulo a large prime.
fn least_order(terms: &[i128]) -> usize {
    const PRIME: i128 = (1 << 61) - 1;
    let mut current = vec![0; terms.len() + 1];
    current[0] = 1;
    // The recurrence before the order last grew, its miss then, and the terms since.
    let (mut earlier, mut earlier_miss, mut gap) = (current.clone(), 1, 1);
    let mut order = 0;
    for at in 0..terms.len() {
        let miss = (0..=order).fold(0, |sum, back| (sum + current[back] * terms[at - back]) % PRIME);
        if miss != 0 {
            let shifted = |back: usize| back.checked_sub(gap).map_or(0, |back| earlier[back]);
            let mend = |back: usize| (earlier_miss * current[back] - miss * shifted(back)) % PRIME;
            let mended = (0..current.len()).map(mend).collect();
            let before = std::mem::replace(&mut current, mended);
            if 2 * order <= at {
                (earlier, earlier_miss, gap) = (before, miss, 0);
                order = at + 1 - order;
            }
        }
        gap += 1;
    }
    order
}

fn recurs_at(signature: &[num_bigint::BigInt], terms: &[i128], at: usize) -> bool {
    let products = signature.iter().zip(terms[..at].iter().rev()).map(|(factor, term)| factor * term);
    products.sum::<num_bigint::BigInt>() == terms[at].into()
}

/// The value of a formula's text, such as "(4*n^2 - n)/3" or "2*a(n-1) - a(n-2)".
fn evaluate(text: &str, n: usize, terms: &[i128]) -> Ratio<i128> {
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    let top = top.strip_prefix('(').map_or(top, |top| top.strip_suffix(')').unwrap());
    let factor = |factor: &str| match factor {
        "n" => n as i128,
        "n^2" => (n * n) as i128,
        _ => match factor.strip_prefix("a(n-") {
            Some(back) => terms[n - back.trim_end_matches(')').parse::<usize>().unwrap()],
            None => factor.parse().unwrap(),
        },
    };
    let signed = top.strip_prefix('-').map_or(top.into(), |rest| format!("0 - {rest}")).replace(" - ", " + -1*");
    let sum = signed.split(" + ").map(|term| term.split('*').map(factor).product::<i128>()).sum();
    Ratio::new(sum, bottom.parse().unwrap())
}

/// Checks a line's equation for every n that its condition allows.
fn check_line(line: &str, terms: &[i128]) {
    let Some((text, condition)) = line.trim().strip_prefix("a(n) = ").and_then(|it| it.split_once(" for ")) else {
        return assert!(line.contains("JSON") || line.contains("signature"), "{line}");
    };
    let condition = condition.split('.').next().unwrap();
    let numbers: Vec<usize> = condition.split([' ', ')']).filter_map(|word| word.parse().ok()).collect();
    let (remainder, period, first) = match numbers[..] {
        [remainder, period, first] => (remainder, period, first),
        [first] if condition.starts_with("even") => (0, 2, first),
        [first] if condition.starts_with("odd") => (1, 2, first),
        [first] if condition.contains(">=") => (0, 1, first),
        _ => (0, 1, numbers[0] + 1),
    };
    for n in (first..terms.len()).filter(|n| n % period == remainder) {
        assert_eq!(evaluate(text, n, terms), terms[n].into(), "{line} at {n}");
    }
}

fn check_formula(formula: &Formula, terms: &[i128], name: &str) {
    let holds = |ring: usize| {
        let coefficients = formula.coefficients(ring as u64).into_iter().rev();
        coefficients.fold(Ratio::from(0), |sum, it| sum * ring as i128 + it) == terms[ring].into()
    };
    let from = (0..terms.len()).rposition(|ring| !holds(ring)).map_or(0, |ring| ring + 1);
    assert_eq!(from as u64, formula.from_ring(), "{name}");

    let period = formula.period() as u64;
    let repeats = |step: &u64| (0..period).all(|ring| formula.coefficients(ring) == formula.coefficients(ring + step));
    assert_eq!((1..).find(repeats), Some(period), "{name}");

    let signature = formula.signature();
    let last_miss = (signature.len()..terms.len()).rfind(|&ring| !recurs_at(signature, terms, ring));
    assert_eq!(last_miss.map_or(signature.len(), |ring| ring + 1) as u64, formula.recurs_from_ring(), "{name}");
    assert_eq!(signature.len(), least_order(&terms[from..]), "{name}");
}

fn check_against_play(formulas: &RingFormulas, start_ring: usize) {
    let name = formulas.game.arguments();
    let rings = 2 * start_ring + 7 * formulas.period() + 20;
    let board = reference_board(&formulas.game, (2 * rings - 1).pow(2));
    let lines = formulas.lines();
    let mut paragraphs = lines.chunk_by(|_, next| next.starts_with(' '));
    for army in 0..formulas.game.armies().len() {
        let mut on_ring = vec![0; rings];
        for (label, &letter) in board.iter().enumerate() {
            on_ring[Board::Square.ring(label as u64) as usize] += i128::from(usize::from(letter) == army + 1);
        }
        let within: Vec<i128> = (0..rings).map(|ring| on_ring[..=ring].iter().sum()).collect();
        for (formula, terms) in [(&formulas.ring[army], on_ring), (&formulas.within[army], within)] {
            check_formula(formula, &terms, &name);
            paragraphs.next().unwrap()[1..].iter().for_each(|line| check_line(line, &terms));
        }
    }
}

#[test]
fn formulas_of_random_games_are_true_and_least() {
    let budget = Budget::default();
    let mut random = SmallRng::seed_from_u64(8);
    let mut periods = Vec::new();
    for _ in 0..300 {
        let game = random_game(&mut random, Board::Square, 4, 2);
        let Some(proof) = prove(&game, 150_000) else { continue };
        let formulas = proof.formulas(&budget).unwrap();
        check_against_play(&formulas, proof.claim().endless().description.start_ring as usize);
        periods.push(formulas.period());

        // They are facts about the game, however its proof is written.
        let mut staged = in_stages(&proof, 100);
        (0..12).for_each(|_| restate(&mut staged, &mut |below| random.random_range(0..below)));
        let staged = Proof::from_json(file::write(&game, &staged).as_bytes(), &budget).unwrap();
        assert_eq!(staged.formulas(&budget).unwrap().to_json(), formulas.to_json(), "{}", game.arguments());
    }
    assert!(periods.len() > 60 && periods.iter().filter(|&&period| period > 2).count() > 10, "{periods:?}");
}

#[test]
fn a_long_period_has_a_short_text() {
    for name in ["alfil wazir", "alfil zebra", "dabbaba knight"] {
        let proof = prove(&name.parse::<Game>().unwrap(), 1 << 30).unwrap();
        let formulas = proof.formulas(&Budget::default()).unwrap();
        check_against_play(&formulas, proof.claim().endless().description.start_ring as usize);
        let lines = formulas.lines();
        assert!(formulas.period() > 16 && lines.len() <= 16 && lines.iter().all(|it| it.len() < 250), "{lines:?}");
    }
}

#[test]
fn a_recurrence_has_only_the_roots_that_it_needs() {
    let mut random = SmallRng::seed_from_u64(9);
    for _ in 0..200 {
        let period = [1, 4, 12, 30, 36, 105][random.random_range(0..6)];
        let mut columns = vec![vec![0; period]; 3];
        for order in (1..=period).filter(|&order| period.is_multiple_of(order)) {
            let wave: Vec<i128> = (0..order).map(|_| random.random_range(-1..=1)).collect();
            if let Some(column) = columns.get_mut(random.random_range(0..6)) {
                column.iter_mut().zip(wave.iter().cycle()).for_each(|(sum, part)| *sum += part);
            }
        }
        let term = |r: usize| columns.iter().rev().fold(0, |sum, column| sum * r as i128 + column[r % period]);
        let terms: Vec<i128> = (0..7 * period).map(term).collect();
        let signature = recurrence::shortest(&columns, &Budget::default()).unwrap();
        assert!((signature.len()..terms.len()).all(|at| recurs_at(&signature, &terms, at)), "{columns:?}");
        assert_eq!(signature.len(), least_order(&terms), "{columns:?}");
    }
}
