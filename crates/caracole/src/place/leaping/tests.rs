//! Leaps against play, cell for cell.

use super::allowance::Allowance;
use super::machine::Machine;
use super::played::{Output, Played};
use super::player::{Leaping, MAX_FAR_CELLS};
use super::rule::Counters;
use super::rulebook::Rulebook;
use super::window::Attacks;
use crate::board::Board;
use crate::budget::Budget;
use crate::cpu::Cpu;
use crate::place::Placement;
use crate::place::leapers::Leapers;
use crate::rules::random::{random_game, random_piece, with_random_attacks};
use crate::rules::{Game, Rotation};
use crate::spelling::{Repeat, Speller, first_difference};
use crate::stage::legs;
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IndexedRandom};

const MEMORY: u64 = 1 << 30;
/// So much work for each cell that the machine is always worth trying.
const EAGER: u64 = 2000;

fn assert_alike(one: &[Repeat], other: &[Repeat], what: &str) {
    assert_eq!(one.last().map(|it| it.cells.end), other.last().map(|it| it.cells.end), "{what}");
    assert_eq!(first_difference(one, other, 0..i64::MAX, |a, b| a != b), None, "{what}");
}

/// The next cells of a game that only ever has a sink, and so never leaps.
fn played_to(game: &mut Placement, label: u128) -> Vec<Repeat<'static>> {
    let mut speller = Speller::default();
    game.play_to(label as u64, |span| speller.add_span(span)).unwrap();
    assert!(!game.is_derived());
    speller.finish()
}

#[derive(Debug, Default)]
struct Seen {
    leaps: u64,
    leapt_rings: i64,
    hand_backs: u64,
}

/// Compares every cell of a game's stages, and its counts after each, with the engine's.
fn check_stages(game: &Game, rings: i64, seen: &mut Seen) {
    let budget = Budget::default();
    let (mut leaping, mut playing) = (Placement::new(game), Placement::new(game));
    leaping.value_stages(EAGER);
    let mut ring = 0;
    while ring < rings {
        let was_derived = leaping.is_derived();
        let stage = leaping.stage_from(ring, &budget).unwrap();
        let end = stage.end_ring().map_or(rings, |end| end.min(rings));
        for (ring, side) in legs::of(ring..end) {
            let played = played_to(&mut playing, legs::start(ring, side + 1));
            assert!(stage.matches(ring, side, &played), "{} on ring {ring}", game.arguments());
        }
        leaping.play_within(legs::start(end, 0), &budget, None).unwrap();
        assert_eq!(leaping.ranks(), playing.ranks(), "{} on ring {end}", game.arguments());
        if end - ring >= 2 * stage.period {
            seen.leaps += 1;
            seen.leapt_rings += end - ring;
        }
        seen.hand_backs += u64::from(was_derived && !leaping.is_derived());
        ring = end;
    }
}

fn check_many(seed: u64, games: usize, rings: i64, make: impl Fn(&mut SmallRng) -> Game) {
    let (mut random, mut seen) = (SmallRng::seed_from_u64(seed), Seen::default());
    (0..games).for_each(|_| check_stages(&make(&mut random), rings, &mut seen));
    assert!(seen.leaps > games as u64 / 4 && seen.leapt_rings > games as i64 * rings / 8, "{seen:?}");
    assert!(seen.hand_backs > 3, "{seen:?}");
}

fn with_turns_and_sequences(random: &mut SmallRng) -> Game {
    let mut sequence = |_| {
        let kinds = random.random_range(1..=2);
        (0..kinds).map(|_| random_piece(random, Board::Square, 2)).collect::<Vec<_>>().join("/")
    };
    let pieces = (0..2).map(&mut sequence).collect();
    let turns = *["1,2", "1,2,2", "2,1,1", "1,2,2,1"].choose(random).unwrap();
    with_random_attacks(random, Board::Square, pieces).with_options([("turns", turns)]).unwrap()
}

#[test]
fn the_stages_of_small_leapers_are_what_the_engine_plays() {
    check_many(1, 100, 400, |random| random_game(random, Board::Square, 3, 2));
}

#[test]
fn so_are_those_of_turn_orders_and_sequences() {
    check_many(2, 40, 700, with_turns_and_sequences);
}

#[test]
#[ignore = "slow"]
fn so_are_those_of_longer_leaps_and_more_armies() {
    check_many(3, 30, 900, |random| random_game(random, Board::Square, 5, 4));
}

/// Counting skips rings unseen, stops anywhere, and is followed by each other way to go on.
#[test]
fn counts_letters_and_spans_may_take_turns_anywhere() {
    let (mut random, budget) = (SmallRng::seed_from_u64(4), Budget::default());
    let mut hand_backs = 0;
    for round in 0..40 {
        let game = match round % 3 {
            0 => with_turns_and_sequences(&mut random),
            _ => random_game(&mut random, Board::Square, 3, 2),
        };
        let (mut leaping, mut playing) = (Placement::new(&game), Placement::new(&game));
        leaping.value_stages(EAGER / 20);
        for _ in 0..8 {
            let from = leaping.reached() + random.random_range(0..400_000);
            let to = from + random.random_range(1..9000);
            leaping.play_within(from, &budget, None).unwrap();
            playing.play_to(from as u64, |_| {}).unwrap();
            assert_eq!(leaping.ranks(), playing.ranks(), "{} at {from}", game.arguments());
            let cells = if random.random_bool(0.5) {
                leaping.spell(from..to, &budget).unwrap()
            } else {
                hand_backs += u32::from(leaping.is_derived());
                played_to(&mut leaping, to)
            };
            assert_alike(&cells, &played_to(&mut playing, to), &game.arguments());
            leaping = leaping.clone();
        }
    }
    assert!(hand_backs > 40, "{hand_backs}");
}

/// A game that has been counted to a ring.
fn counted_to(name: &str, ring: i64) -> (Rotation, Leaping) {
    let rules = Rotation::of(name.parse::<Game>().unwrap().rules()).unwrap();
    let mut game = Leaping::new(&rules, Cpu::best(), Leapers::new(&rules, Cpu::best()));
    game.allowance.aim_at(MAX_FAR_CELLS);
    game.play(legs::start(ring, 0), u64::MAX, MEMORY, Output::Nothing).unwrap();
    (rules, game)
}

/// The engine, where a machine stands.
fn engine_at(machine: &Machine, rules: &Rotation) -> Played {
    let last = machine.last_rings(rules.reach() as usize + 1);
    Played::after(&Leapers::new(rules, Cpu::best()), rules, &last, legs::start(machine.ring, 0), MEMORY).unwrap()
}

/// Takes a machine on to a ring, whatever that costs. It returns whether it got there.
fn run_to(ring: i64, machine: &mut Machine, book: &mut Rulebook) -> bool {
    let mut allowance = Allowance::default();
    allowance.engine_worked(1 << 40);
    while machine.ring < ring && machine.look_ahead(book, &mut allowance, MEMORY).is_ok() {
        machine.move_towards(ring, &mut allowance);
    }
    machine.ring == ring
}

/// Compares a machine's next rings with the engine's, for as long as it goes on.
fn check_next_rings(rings: i64, machine: &mut Machine, book: &mut Rulebook, rules: &Rotation) {
    let mut engine = engine_at(machine, rules);
    for ring in machine.ring + 1..=machine.ring + rings {
        if !run_to(ring, machine, book) {
            return;
        }
        let mut speller = Speller::default();
        engine.play(legs::start(ring, 0), u64::MAX, MEMORY, &mut Output::Letters(&mut speller)).unwrap();
        assert_alike(&machine.last_rings(1).cells, &speller.finish(), &format!("ring {ring}"));
        assert_eq!(machine.counters.unsigned_ranks(), engine.counts());
    }
}

/// How far each guard of a machine's next rule is from failing, and the army that would be too early.
fn margins(machine: &Machine, book: &mut Rulebook) -> Vec<(i64, usize)> {
    let Machine { state, counters, .. } = machine;
    let Some(rule) = book.find(state, counters, &mut Counters::default(), &mut 0) else { return Vec::new() };
    let mut marks = Vec::new();
    rule.zones.mark(counters, &mut marks);
    let armies = counters.ranks.len();
    rule.guards.iter().map(|guard| (guard.gap(&marks) + guard.slack, guard.late as usize % armies)).collect()
}

/// An army's clock is put back, so that a guard of a known rule comes within a round of failing some rings later.
#[test]
fn near_ties_between_clocks_go_as_they_do_in_play() {
    let mut ties = 0;
    for (name, ring) in [("knight knight", 3000), ("three-knights", 30_000), ("zebra alfil", 9000)] {
        let (rules, game) = counted_to(name, ring);
        let Machine { state, counters, .. } = game.machine().expect(name);
        let mut book = Rulebook::new(Attacks::new(&rules));
        let start = Machine::new(ring, book.state_of((*state.rim).clone()), counters.clone());
        for tie_ring in ring + 9..ring + 21 {
            let mut later = start.clone();
            assert!(run_to(tie_ring + 1, &mut start.clone(), &mut book) && run_to(tie_ring, &mut later, &mut book));
            let nearest = margins(&later, &mut book).into_iter().filter(|&(margin, _)| margin > 1).take(4);
            for ((margin, army), left) in nearest.flat_map(|guard| [(guard, -1), (guard, 0), (guard, 1)]) {
                let mut machine = start.clone();
                machine.counters.ranks[army] -= i128::from(margin - left);
                // By then, its whole rim has been made with the new clocks.
                if run_to(ring + 8, &mut machine, &mut book) {
                    let mut at_tie = machine.clone();
                    run_to(tie_ring, &mut at_tie, &mut book);
                    ties += u32::from(margins(&at_tie, &mut book).contains(&(0, army)));
                    check_next_rings(16, &mut machine, &mut book, &rules);
                }
            }
        }
    }
    assert!(ties > 10, "{ties}");
}

#[test]
fn play_goes_on_and_leaps_again_beyond_64_bit_labels() {
    for (name, ring, rings) in [("knight knight", 3_000_000_000, 300), ("ferz knight", 1_500_000_000_000, 7000)] {
        let (_, mut leaping) = counted_to(name, ring);
        let mut playing = leaping.clone();
        assert!(playing.finished() > u64::MAX.into());
        // A debt keeps it on the engine, which at the second size has to be replaced twice.
        playing.allowance.machine_worked(1 << 50);
        playing.hand_back(None, MEMORY).unwrap();
        let last = legs::start(ring + rings, 1) + 12_345;
        let [derived, played] = [&mut leaping, &mut playing].map(|game| {
            let mut speller = Speller::default();
            game.play(legs::start(ring + rings - 3, 2), u64::MAX, MEMORY, Output::Nothing).unwrap();
            game.play(last, u64::MAX, MEMORY, Output::Letters(&mut speller)).unwrap();
            speller.finish()
        });
        assert!(leaping.machine().is_some() && playing.machine().is_none());
        assert_alike(&derived, &played, name);
        assert_eq!(leaping.counts(), playing.counts());

        playing.allowance.engine_worked(1 << 60);
        for game in [&mut leaping, &mut playing] {
            game.play(legs::start(ring + ring / 20, 3), u64::MAX, MEMORY, Output::Nothing).unwrap();
        }
        assert_eq!(leaping.counts(), playing.counts());
    }
}

/// The counts are from a separate counter machine in C++, which starts from a plain simulation.
#[test]
fn three_knights_agree_with_another_program() {
    let (_, mut game) = counted_to("three-knights", 299_999);
    assert_eq!(game.counts(), [113_073_316_661, 113_073_187_798, 113_073_616_728]);
    game.play(legs::start(100_000_000, 0), u64::MAX, MEMORY, Output::Nothing).unwrap();
    assert_eq!(game.counts(), [12_564_101_613_097_823, 12_564_101_582_406_835, 12_564_101_713_097_893]);
}

#[test]
#[ignore = "slow"]
fn a_rare_near_tie_of_three_knights_goes_as_it_does_in_play() {
    let ring = 3_487_844_012 - 100;
    let (rules, game) = counted_to("three-knights", ring);
    let mut book = Rulebook::new(Attacks::new(&rules));
    let Machine { state, counters, .. } = game.machine().unwrap();
    let mut machine = Machine::new(ring, book.state_of((*state.rim).clone()), counters.clone());
    check_next_rings(300, &mut machine, &mut book, &rules);
    assert_eq!(machine.ring, ring + 300);
}

#[test]
fn forgetting_every_rule_changes_no_count() {
    let (rules, roomy) = counted_to("three-knights", 40_000);
    let mut cramped = Leaping::new(&rules, Cpu::best(), Leapers::new(&rules, Cpu::best()));
    cramped.allowance.aim_at(MAX_FAR_CELLS);
    cramped.play(roomy.finished(), u64::MAX, 1 << 20, Output::Nothing).unwrap();
    assert!(cramped.shared_memory() < roomy.shared_memory() / 4);
    assert_eq!(cramped.counts(), roomy.counts());
}
