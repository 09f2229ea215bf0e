//! The engine against the reference, on boards large enough for its short cuts, and against proofs far beyond that.

use super::Leapers;
use crate::board::Board;
use crate::budget::Budget;
use crate::cpu::Cpu;
use crate::place::engine::{Engine, Limits};
use crate::place::{Placement, reference_board};
use crate::proof::ProofSearch;
use crate::rules::random::{random_game, with_random_attacks};
use crate::rules::{Game, Rotation};
use crate::stream::Span;
use num_bigint::BigInt;
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use std::collections::BTreeSet;

/// Which short cuts a game took.
#[derive(Debug, Default)]
struct ShortCuts {
    /// The cells that were handed out as repeats.
    repeated: u64,
    /// The columns that contests jumped over.
    skipped: u64,
    /// The periods of the folds, in words.
    periods: BTreeSet<usize>,
    used_automata: bool,
    /// The words of noise that other threads played.
    shared: u64,
}

/// Plays with pauses by cells and by work, and goes on from a copy after some.
fn check(random: &mut SmallRng, game: &Game, cells: u64) -> ShortCuts {
    check_on_threads(random, game, cells, 1)
}

fn check_on_threads(random: &mut SmallRng, game: &Game, cells: u64, threads: usize) -> ShortCuts {
    let (expected, cpu) = (reference_board(game, cells as usize), *Cpu::available().choose(random).unwrap());
    let (mut engine, mut owners, mut cuts) =
        (Leapers::new(&Rotation::of(game.rules()).unwrap(), cpu), vec![0; cells as usize], ShortCuts::default());
    while engine.finished() < cells {
        let goal = cells.min(engine.finished() + random.random_range(1..cells / 8));
        let limits = Limits { cells: goal, work: engine.work() + random.random_range(1..1 << 20), memory: u64::MAX };
        let mut record = |span: &Span| {
            cuts.repeated += if span.repeats() { span.leg.len } else { 0 };
            for army in 0..game.armies().len() {
                span.pieces(army).for_each(|label| owners[label as usize] += army as u8 + 1);
            }
        };
        engine.allow_threads(threads);
        engine.play(limits, Some(&mut record)).unwrap();
        cuts.shared += std::mem::take(&mut engine.sweeper.solver.noise.shared_words);
        let lines = &engine.board.lines;
        cuts.periods.extend(lines.legs().flat_map(|leg| &lines[leg].layout.folds).map(|fold| fold.period));
        cuts.used_automata |= engine.sweeper.solver.has_automata();
        if random.random_bool(0.05) {
            engine = engine.clone();
        }
    }
    let wrong = owners.iter().zip(&expected).position(|(owner, expected)| owner != expected);
    assert_eq!(wrong, None, "{} on {}", game.arguments(), cpu.name());
    let count = |army| expected.iter().filter(|&&owner| usize::from(owner) == army).count() as u64;
    assert_eq!(engine.counts(), (1..=game.armies().len()).map(count).collect::<Vec<_>>(), "{}", game.arguments());
    ShortCuts { skipped: engine.sweeper.skipped_columns, ..cuts }
}

fn long_legged_boards() -> impl Iterator<Item = Board> {
    Board::all().filter(|board| board.has_long_legs())
}

fn check_random_games(seed: u64, games_per_board: usize, cells: u64) {
    let mut random = SmallRng::seed_from_u64(seed);
    let mut all = Vec::new();
    for board in long_legged_boards() {
        let mut cuts = Vec::new();
        for _ in 0..games_per_board {
            let (armies, reach) = *[(2, 2), (2, 3), (3, 2), (4, 2), (2, 9)].choose(&mut random).unwrap();
            let game = random_game(&mut random, board, armies, reach);
            cuts.push(check(&mut random, &game, cells));
        }
        assert!(cuts.iter().any(|cuts| cuts.repeated > cells / 8), "nothing repeats on {board}");
        all.extend(cuts);
    }
    assert!(all.iter().filter(|cuts| cuts.skipped > 0).count() >= 3, "few contests were skipped");
    assert!(all.iter().any(|cuts| cuts.periods.len() > 1), "no period changed");
}

#[test]
fn repeats_are_skipped_exactly() {
    check_random_games(1, 6, 3_000_000);
}

#[test]
#[ignore = "slow"]
fn repeats_are_skipped_exactly_on_larger_boards() {
    check_random_games(2, 6, 12_000_000);
}

#[test]
fn it_finds_each_games_periods_and_follows_them() {
    let mut random = SmallRng::seed_from_u64(3);
    let crowd = ["knight"; 6].join(" ");
    for (game, period) in [("wazir dabbaba", 7), (&crowd[..], 3)] {
        let cuts = check(&mut random, &game.parse().unwrap(), 12_000_000);
        assert!(cuts.periods.contains(&period) && cuts.skipped > 0, "{game}: {cuts:?}");
    }
}

#[test]
fn noise_is_played_exactly_by_automata() {
    let mut random = SmallRng::seed_from_u64(4);
    for name in ["knight-dabbaba-wazirs", "cycle-knight-zebra-antelope", "cycle-wazir-knight-ferz", "cycle-knights"] {
        assert!(check(&mut random, &name.parse().unwrap(), 4_000_000).used_automata, "{name}");
    }
    let mut used = 0;
    for _ in 0..12 {
        let pieces = ["wazir", "dabbaba", "knight", "king", "ferz", "zebra", "@2,0+@1,1"];
        let pieces = (0..random.random_range(2..=4)).map(|_| pieces.choose(&mut random).unwrap().to_string()).collect();
        let game = with_random_attacks(&mut random, Board::Antidiagonal, pieces);
        used += usize::from(check(&mut random, &game, 2_000_000).used_automata);
    }
    assert!(used > 1);
}

#[test]
fn noise_has_the_same_cells_on_any_number_of_threads() {
    let mut random = SmallRng::seed_from_u64(7);
    let two_rivals = "dabbaba zebra".parse::<Game>().unwrap().with_attacks("11,11").unwrap();
    let presets = ["knight-dabbaba-wazirs", "cycle-knight-zebra-antelope", "cycle-wazir-knight-ferz"];
    for game in presets.map(|name| name.parse().unwrap()).into_iter().chain([two_rivals]) {
        // Its rows are long from the start.
        let game = game.with_options([("board", "rows:20000")]).unwrap();
        let shared = [2, 3, 8].map(|threads| check_on_threads(&mut random, &game, 3_000_000, threads).shared);
        assert!(shared.iter().sum::<u64>() > 1000, "{}: {shared:?}", game.arguments());
    }
    for name in presets {
        let shared = check_on_threads(&mut random, &name.parse().unwrap(), 16_000_000, 8).shared;
        assert!(shared > 1000, "{name}: {shared}");
    }
}

/// Their contests are on every other cell, so a copy's first has yet to be settled when the copy before it has been.
#[test]
fn a_weave_with_spaced_contests_folds() {
    let mut random = SmallRng::seed_from_u64(8);
    for (pieces, attacks) in [("wazir knight", "01,11"), ("wazir eland", "11,00")] {
        let game = pieces.parse::<Game>().unwrap().with_attacks(attacks).unwrap();
        assert!(check(&mut random, &game, 8_000_000).skipped > 0, "{pieces}");
        let mut engine = Leapers::new(&Rotation::of(game.rules()).unwrap(), Cpu::best());
        let [near, far] = [100_000_000, 10_000_000_000].map(|cells| {
            engine.play(Limits { cells, work: u64::MAX, memory: u64::MAX }, None).unwrap();
            engine.work()
        });
        assert!(far < 13 * near, "{pieces}: {near}, then {far}");
    }
}

#[test]
fn armies_that_meet_head_on_keep_the_cells_that_they_passed_too_soon() {
    let mut random = SmallRng::seed_from_u64(5);
    let game: Game = "dabbaba+knight ferz ferz knight+dabbaba".parse().unwrap();
    check(&mut random, &game.with_attacks("previous").unwrap().with_board(Board::Quadrant).unwrap(), 100_000);
    for _ in 0..150 {
        let game = random_game(&mut random, Board::Quadrant, 8, 3);
        check(&mut random, &game, 20_000);
    }
}

fn counts(game: &Game, cells: u64) -> Vec<u64> {
    let mut placement = Placement::new(game);
    placement.play_within(cells, &Budget::default(), None).unwrap();
    placement.counts()
}

#[test]
fn far_out_it_agrees_with_the_proofs_of_random_games() {
    let (mut random, budget, mut proved) = (SmallRng::seed_from_u64(6), Budget::new(64 << 20), 0);
    while proved < 10 {
        let game = random_game(&mut random, Board::Square, 3, 3);
        let Some(proof) = ProofSearch::new(&game, 1_000_000, &budget).unwrap().finish().unwrap() else { continue };
        let cells = random.random_range(2_000_000_000..6_000_000_000);
        let (mut placement, mut source) = (Placement::new(&game), proof.source(&budget));
        placement.play_within(cells, &Budget::default(), None).unwrap();
        let played: Vec<BigInt> = placement.counts().into_iter().map(BigInt::from).collect();
        assert_eq!(played, source.counts(cells).unwrap(), "{}", game.arguments());
        // A whole ring, cell for cell.
        let mut owners = vec![None; 320_000];
        let record = |span: &Span| {
            span.labels().for_each(|label| owners[(label - cells) as usize] = span.owner(label).map(|it| it as u8))
        };
        placement.play_to(cells + 320_000, record).unwrap();
        assert!(owners == source.owners(&cells.into(), owners.len()).unwrap(), "{}", game.arguments());
        proved += 1;
    }
}

/// The counts are from a separate program, which plays runs in another way.
#[test]
#[ignore = "slow"]
fn far_out_it_agrees_with_another_engine() {
    for (game, radius, expected) in [
        ("wazir dabbaba", 400_000, &[274_285_313_787, 274_285_313_785][..]),
        ("alfil wazir", 400_000, &[312_876_544_435, 312_876_144_578]),
        ("three-knights", 500_000, &[314_098_312_256, 314_097_754_810, 314_098_645_585]),
    ] {
        assert_eq!(counts(&game.parse().unwrap(), Board::Square.cells_within(radius).unwrap()), expected, "{game}");
    }
}

/// Work is counted and not timed, so these are the same on every machine.
#[test]
fn work_follows_the_radius_where_rings_repeat_and_is_foretold_either_way() {
    let budget = Budget::default().with_threads(Some(1)).unwrap();
    for (game, cells, growth) in
        [("three-knights", 10_000_000_000u64, 8..13), ("cycle-wazir-knight-ferz", 400_000_000, 25..110)]
    {
        let mut placement = Placement::new(&game.parse().unwrap());
        placement.play_within(cells / 100, &budget, None).unwrap();
        let early = placement.work();
        placement.play_within(cells / 10, &budget, None).unwrap();
        let foretold = placement.progress(cells).effort_total;
        placement.play_within(cells, &budget, None).unwrap();
        assert!(growth.contains(&(placement.work() / early)), "{game}: {early}, then {}", placement.work());
        assert!(
            foretold.abs_diff(placement.work()) < placement.work() / 3,
            "{game}: {foretold}, not {}",
            placement.work()
        );
    }
}
