//! Ways to restate a certificate, and to damage one. The fuzzer includes this file too, so it uses only the checker.

use caracole_check::{Certificate, Segment, Stage};

pub type Damage = Box<dyn Fn(&mut Certificate)>;

/// Every letter that a certificate claims, from its start ring on.
pub fn claimed(certificate: &Certificate) -> impl Iterator<Item = u8> {
    certificate.stages.iter().flat_map(|stage| {
        (0..stage.periods.unwrap_or(u32::MAX)).flat_map(move |k| {
            let words =
                stage.legs.iter().flatten().flat_map(move |it| std::iter::repeat_n(&it.word, repeats(it, k) as usize));
            words.flat_map(|word| word.chars()).map(|letter| letter.to_digit(36).unwrap() as u8)
        })
    })
}

/// The ring on which the last stage starts.
pub fn last_start(certificate: &Certificate) -> u32 {
    certificate.start_ring + certificate.stages.iter().map(|it| it.period * it.periods.unwrap_or(0)).sum::<u32>()
}

/// Its game, as a piece for each army and an attack matrix.
pub fn game_of(certificate: &Certificate) -> (String, String) {
    let piece = |offsets: &Vec<_>| offsets.iter().map(|(x, y)| format!("@{x},{y}")).collect::<Vec<_>>().join("+");
    let rows: Vec<String> = certificate.keeps_out.iter().map(|row| row.iter().map(u8::to_string).collect()).collect();
    (certificate.offsets.iter().map(piece).collect::<Vec<_>>().join(" "), rows.join(","))
}

fn repeats(segment: &Segment, k: u32) -> u32 {
    (i64::from(segment.a) + segment.b * i64::from(k)) as u32
}

/// A stage's pattern from its period `from`, for some periods or for ever.
pub fn part(stage: &Stage, from: u32, periods: Option<u32>) -> Stage {
    let segment = |it: &Segment| Segment {
        word: it.word.clone(),
        a: repeats(it, from),
        b: if periods == Some(1) { 0 } else { it.b },
    };
    let leg = |leg: &Vec<Segment>| leg.iter().map(segment).filter(|it| it.a > 0 || it.b > 0).collect();
    Stage { period: stage.period, periods, legs: stage.legs.iter().map(leg).collect() }
}

/// Says the same in another way. `choose` gives a number below the one that it is given.
pub fn restate(certificate: &mut Certificate, choose: &mut dyn FnMut(u32) -> u32) {
    certificate.version = 2;
    let index = choose(certificate.stages.len() as u32) as usize;
    let stage = &mut certificate.stages[index];
    let parts = match (stage.periods, choose(3)) {
        (Some(2..), 0) => return split_a_segment(stage, choose),
        (Some(1), _) if stage.period == 1 => return,
        (Some(1), _) => {
            let (first, rest) = stage.legs.split_at(4 * (1 + choose(stage.period - 1)) as usize);
            [first, rest].map(|legs| Stage { period: legs.len() as u32 / 4, periods: Some(1), legs: legs.to_vec() })
        }
        (periods, _) => {
            let first = 1 + choose(periods.map_or(12, |periods| periods - 1));
            [part(stage, 0, Some(first)), part(stage, first, periods.map(|periods| periods - first))]
        }
    };
    certificate.stages.splice(index..=index, parts);
}

/// Puts a border in a segment, which may move either way, or fast enough that one part shrinks.
fn split_a_segment(stage: &mut Stage, choose: &mut dyn FnMut(u32) -> u32) {
    let leg = &mut stage.legs[choose(4 * stage.period) as usize];
    let index = choose(leg.len() as u32) as usize;
    let whole = leg[index].clone();
    let first = Segment { a: choose(whole.a + 1), b: i64::from(choose(7)) - 3, ..whole.clone() };
    let second = Segment { a: whole.a - first.a, b: whole.b - first.b, ..whole };
    let last = i64::from(stage.periods.unwrap() - 1);
    if [&first, &second].iter().all(|it| (it.a > 0 || it.b > 0) && i64::from(it.a) + it.b * last >= 0) {
        leg.splice(index..=index, [first, second]);
    }
}

/// Every way of changing one field a little, some that keep a leg's length, and some that move a join.
pub fn damages(good: &Certificate) -> Vec<Damage> {
    let mut all: Vec<Damage> = vec![Box::new(|it| it.version ^= 3), Box::new(|it| it.stages.clear())];
    let armies = good.ranks.len();
    for by in [-1i32, 1, 2] {
        all.push(Box::new(move |it| it.start_ring = it.start_ring.wrapping_add_signed(by)));
        all.push(Box::new(move |it| it.ranks.iter_mut().for_each(|rank| *rank = rank.wrapping_add_signed(by.into()))));
        for army in 0..armies {
            all.push(Box::new(move |it| it.ranks[army] = it.ranks[army].wrapping_add_signed(by.into())));
            for index in 0..good.offsets[army].len() {
                all.push(Box::new(move |it| it.offsets[army][index].0 += by));
                all.push(Box::new(move |it| it.offsets[army][index].1 += by));
            }
            for victim in 0..armies {
                all.push(Box::new(move |it| it.keeps_out[army][victim] ^= by.unsigned_abs() as u8));
            }
        }
    }
    for (index, stage) in good.stages.iter().enumerate() {
        at_joins(index, good.stages.len(), &mut all);
        for (leg, segments) in stage.legs.iter().enumerate() {
            all.push(Box::new(move |it| drop(it.stages[index].legs.remove(leg))));
            all.push(Box::new(move |it| it.stages[index].legs.swap(leg, leg ^ 1)));
            in_leg(segments, armies, |change| all.push(Box::new(move |it| change(&mut it.stages[index].legs[leg]))));
        }
    }
    all
}

fn at_joins(index: usize, stages: usize, all: &mut Vec<Damage>) {
    all.push(Box::new(move |it| drop(it.stages.remove(index))));
    all.push(Box::new(move |it| it.stages.insert(index, it.stages[index].clone())));
    all.push(Box::new(move |it| it.stages.insert(index, Stage { periods: Some(0), ..it.stages[index].clone() })));
    for periods in [None, Some(0), Some(1), Some(u32::MAX)] {
        all.push(Box::new(move |it| it.stages[index].periods = periods));
    }
    // The pattern of this stage is said to last for ever.
    all.push(Box::new(move |it| {
        it.stages.truncate(index + 1);
        it.stages[index].periods = None;
    }));
    for by in [-1, 1] {
        all.push(Box::new(move |it| it.stages[index].period = it.stages[index].period.wrapping_add_signed(by)));
        all.push(Box::new(move |it| {
            it.stages[index].periods.iter_mut().for_each(|it| *it = it.wrapping_add_signed(by))
        }));
    }
    for periods in [1, 2, 5].into_iter().filter(|_| index + 1 < stages) {
        all.push(Box::new(move |it| it.stages.swap(index, index + 1)));
        all.push(Box::new(move |it| overrun(it, index, periods)));
    }
}

/// A stage goes on for some periods more, in place of the rings after it. Every leg keeps its length.
fn overrun(certificate: &mut Certificate, index: usize, periods: u32) {
    let stages = &mut certificate.stages;
    stages[index].periods.iter_mut().for_each(|it| *it += periods);
    for _ in 0..periods * stages[index].period {
        // The first ring of the next stage goes, and the others move up.
        let next = &mut stages[index + 1];
        if next.periods != Some(1) {
            let parts = [part(next, 0, Some(1)), part(next, 1, next.periods.map(|periods| periods - 1))];
            stages.splice(index + 1..=index + 1, parts);
        }
        let next = &mut stages[index + 1];
        next.legs.drain(..4);
        next.period -= 1;
        if next.period == 0 {
            stages.remove(index + 1);
        }
    }
}

fn in_leg(segments: &[Segment], armies: usize, mut add: impl FnMut(Box<dyn Fn(&mut Vec<Segment>)>)) {
    add(Box::new(|leg| leg.reverse()));
    for (index, segment) in segments.iter().enumerate() {
        add(Box::new(move |leg| leg[index].a += 1));
        add(Box::new(move |leg| leg[index].b += 1));
        add(Box::new(move |leg| leg[index].b = -leg[index].b - 1));
        add(Box::new(move |leg| drop(leg.remove(index))));
        add(Box::new(move |leg| leg.swap(index, 0)));
        // These keep the counts, so that no later rank gives them away.
        add(Box::new(move |leg| leg[index].word = leg[index].word.chars().rev().collect()));
        add(Box::new(move |leg| leg[index].word = format!("{}{}", &leg[index].word[1..], &leg[index].word[..1])));
        for (letter, at) in
            (0..=armies + 1).zip([0, segment.word.len() / 2, segment.word.len() - 1].into_iter().cycle())
        {
            add(Box::new(move |leg| leg[index].word.replace_range(at..=at, &letter.to_string())));
        }
        // One cell is wrong, in the middle of a repeat.
        for letter in (0..=armies).filter(|_| segment.a > 2) {
            add(Box::new(move |leg| {
                let whole = leg[index].clone();
                let odd = Segment { word: format!("{letter}{}", &whole.word[1..]), a: 1, b: 0 };
                let rest = Segment { a: whole.a - whole.a / 2 - 1, b: 0, ..whole.clone() };
                leg.splice(index..=index, [Segment { a: whole.a / 2, ..whole }, odd, rest]);
            }));
        }
        for other in (0..index).rev().filter(|&other| segments[other].word.len() == segment.word.len()).take(2) {
            add(Box::new(move |leg| (leg[index].a, leg[other].a) = (leg[index].a + 1, leg[other].a.wrapping_sub(1))));
            add(Box::new(move |leg| (leg[index].b, leg[other].b) = (leg[index].b + 1, leg[other].b - 1)));
        }
    }
}
