//! A walk with hash maps and trial division, which the fast walker is tested against.

use crate::board::Cell;
use crate::rules::{Forbidden, Key, Norm, OfFactors, Quantity, WalkRules, Writing};
use std::collections::HashMap;

struct Plain<'a> {
    rules: &'a WalkRules,
    visits: HashMap<Cell, u32>,
    path: Vec<Cell>,
    /// The items of that option.
    without: Vec<String>,
    /// Each written sequence, as far as it has been needed, and the numbers that it has used.
    written: [(Vec<u64>, u64); 3],
}

/// The labels of a walk of at most `steps` moves, counting from 1.
pub fn reference_walk(rules: &WalkRules, steps: u64) -> Vec<u64> {
    let (board, mut trail) = (rules.board(), Vec::new());
    let mut here = board.cell(rules.start - 1);
    let without = rules.options().into_iter().find(|(name, _)| *name == "without");
    let without = without.iter().flat_map(|(_, items)| items.split(',')).map(String::from).collect();
    let mut walk =
        Plain { rules, without, visits: HashMap::from([(here, 1)]), path: vec![here], written: Default::default() };
    for _ in 0..steps {
        let mut open = walk.targets(here);
        open.retain(|&cell| {
            walk.visits.get(&cell).is_none_or(|&count| count < rules.visits) && walk.allows(here, cell)
        });
        let rank = |&cell: &Cell| {
            let values: Vec<_> = rules.keys.iter().copied().map(|key| walk.rank(key, here, cell)).collect();
            (values, board.label(cell))
        };
        if let Some(next) = open.into_iter().min_by_key(rank) {
            *walk.visits.entry(next).or_default() += 1;
            trail.extend(rules.step_back.then_some(here));
            here = next;
        } else if let Some(previous) = trail.pop() {
            here = previous;
        } else {
            break;
        }
        walk.path.push(here);
    }
    walk.path.iter().map(|&cell| board.label(cell).unwrap() + 1).collect()
}

fn divisors(number: u64) -> Vec<u64> {
    let small: Vec<u64> = (1..=number.isqrt()).filter(|&it| number.is_multiple_of(it)).collect();
    let mut all: Vec<u64> = small.iter().copied().chain(small.iter().rev().map(|it| number / it)).collect();
    all.dedup();
    all
}

fn primes_of(number: u64) -> Vec<u64> {
    divisors(number).into_iter().filter(|&it| divisors(it).len() == 2).collect()
}

fn digits(number: u64) -> Vec<u64> {
    number.to_string().bytes().map(|digit| u64::from(digit - b'0')).collect()
}

impl Plain<'_> {
    fn targets(&self, here: Cell) -> Vec<Cell> {
        let moves = self.rules.piece.moves(self.rules.board);
        let mut targets: Vec<Cell> = moves.leaps.iter().map(|&leap| here + leap).collect();
        for &ride in &moves.rides {
            // Far beyond any cell that could win, and beyond the small bounded boards of the tests.
            let farthest = self.path.iter().map(|cell| cell.reach() as i64).max().unwrap();
            targets.extend((1..6 * farthest + 100).map(|times| here + ride * times));
        }
        targets.retain(|&cell| self.has(cell));
        targets
    }

    fn shown(&self, cell: Cell) -> u64 {
        self.rules.board().label(cell).unwrap() + self.rules.first_label()
    }

    fn has(&self, cell: Cell) -> bool {
        let is_left_out = |item: &String| match &**item {
            "prime" => divisors(self.shown(cell)).len() == 2,
            label => label.parse() == Ok(self.shown(cell)),
        };
        self.rules.board().label(cell).is_some() && !self.without.iter().any(is_left_out)
    }

    fn allows(&self, from: Cell, to: Cell) -> bool {
        let is_free = |cell: Cell| cell == from || cell == to || self.has(cell) && !self.visits.contains_key(&cell);
        let row = |y: i64| (from.x.min(to.x)..=from.x.max(to.x)).all(|x| is_free(Cell::new(x, y)));
        let column = |x: i64| (from.y.min(to.y)..=from.y.max(to.y)).all(|y| is_free(Cell::new(x, y)));
        self.rules.forbidden.iter().all(|forbidden| match forbidden {
            Forbidden::Straight => !matches!(self.path[..], [.., before, _] if from - before == to - from),
            Forbidden::Crossing => !self.path.windows(2).any(|earlier| meet(from, to, earlier[0], earlier[1])),
            Forbidden::CommonFactor => {
                let (low, high) = (self.shown(from).min(self.shown(to)), self.shown(from).max(self.shown(to)));
                divisors(high).into_iter().all(|factor| factor == 1 || !low.is_multiple_of(factor))
            }
            Forbidden::Gap(gap) => self.shown(from).abs_diff(self.shown(to)) > *gap,
            Forbidden::Lame => row(from.y) && column(to.x) || column(from.x) && row(to.y),
        })
    }

    fn rank(&mut self, key: Key, from: Cell, cell: Cell) -> (i128, i128) {
        let board = self.rules.board();
        let (label, Cell { x, y }) = (self.shown(cell), cell);
        let squared = (x * x + y * y + if board.is_hex() { x * y } else { 0 }) as u64;
        let value = match key.quantity {
            Quantity::Label => label,
            Quantity::Gap => label.abs_diff(self.shown(from)),
            Quantity::Norm(Norm::Euclidean) => squared,
            Quantity::Norm(_) if board.is_hex() => (x.abs() + y.abs() + (x + y).abs()) as u64 / 2,
            Quantity::Norm(Norm::Taxicab) => (x.abs() + y.abs()) as u64,
            Quantity::Norm(Norm::Sup) => x.abs().max(y.abs()) as u64,
            Quantity::Factors(OfFactors::Prime) => (divisors(label).len() != 2).into(),
            Quantity::Factors(OfFactors::Divisors) => divisors(label).len() as u64,
            Quantity::Factors(OfFactors::DistinctPrimes) => primes_of(label).len() as u64,
            Quantity::Factors(OfFactors::LargestPrime) => primes_of(label).pop().unwrap_or(label),
            Quantity::DigitSum => digits(label).iter().sum(),
            Quantity::DigitProduct => digits(label).iter().product(),
            Quantity::Written(writing) => self.written(writing, board.label(cell).unwrap() as usize),
            Quantity::Crowd(floor) => {
                floor.max(self.targets(cell).iter().filter(|it| self.visits.contains_key(it)).count() as u64)
            }
        };
        let tie = if matches!(key.quantity, Quantity::Norm(_)) { squared } else { 0 };
        let sign = if key.is_reversed { -1 } else { 1 };
        (sign * i128::from(value), sign * i128::from(tie))
    }

    fn written(&mut self, writing: Writing, place: usize) -> u64 {
        let (terms, used) = &mut self.written[writing as usize];
        while terms.len() <= place {
            *used += 1;
            let number = *used;
            let times =
                |prime: u64| (1..).take_while(move |&it| number.is_multiple_of(prime.pow(it))).map(move |_| prime);
            terms.extend(match writing {
                Writing::Digits => digits(number - 1),
                Writing::Factors if number == 1 => vec![1],
                Writing::Factors => primes_of(number).into_iter().flat_map(times).collect(),
                Writing::Divisors => divisors(number),
            });
        }
        terms[place]
    }
}

/// Whether two segments share a point that is inside either.
fn meet(a: Cell, b: Cell, c: Cell, d: Cell) -> bool {
    let (first, second, gap) = (b - a, d - c, c - a);
    let is_inside = |part: i64, whole: i64| part * whole > 0 && part.abs() < whole.abs();
    match first.across(second) {
        // If they overlap on one line, they share a point half way between two of their ends.
        0 if gap.across(first) == 0 => [a + b, c + d, a + c, a + d, b + c, b + d].into_iter().any(|twice| {
            let holds = |start: Cell, step: Cell| is_inside((twice - start * 2).dot(step), 2 * step.dot(step));
            holds(a, first) && holds(c, second)
        }),
        0 => false,
        whole => {
            let parts = [gap.across(second), gap.across(first)];
            let is_on = |part: i64| part == 0 || part == whole || is_inside(part, whole);
            parts.into_iter().all(is_on) && parts.into_iter().any(|part| is_inside(part, whole))
        }
    }
}
