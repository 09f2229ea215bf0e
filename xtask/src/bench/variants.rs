//! Variants of both games, each beside what it should keep up with.

use super::figures::{median, timed};
use super::harness::Bench;
use anyhow::{Result, ensure};
use caracole::place::{reference_board, reference_moves};
use caracole::rules::WalkRules;
use caracole::sequence::View;
use caracole::source::Source;
use caracole::walk::Walk;
use caracole::{Budget, Game};

const FAST_CELLS: u64 = 10_000_000_000;
const GENERAL_CELLS: u64 = 100_000_000;
const BLOCKED_MOVES: u64 = 10_000;
const STEPS: u64 = 10_000_000;

fn split(line: &str) -> (&str, Vec<(&str, &str)>) {
    let mut chunks = line.split(" --");
    (chunks.next().unwrap_or_default(), chunks.map(|flag| flag.split_once(' ').unwrap_or((flag, "true"))).collect())
}

/// The game of a command line's pieces and flags.
pub fn game(line: &str) -> Result<Game> {
    let (pieces, options) = split(line);
    Ok(pieces.parse::<Game>()?.with_options(options)?)
}

fn live(game: &Game) -> Source {
    Source::live(game, &Budget::default())
}

/// The plain reference is too slow to follow a whole run, so it checks the first moves.
fn check_start(game: &Game, cells: u64) -> Result<()> {
    let expected: Vec<_> = reference_moves(game, cells).into_iter().map(|(_, label)| label.into()).collect();
    ensure!(View::Labels.terms(&mut live(game), expected.len() as u64)? == expected, "{} differs", game.arguments());
    Ok(())
}

fn seconds<T>(bench: &Bench, work: impl Fn() -> caracole::Result<T>) -> Result<(f64, T)> {
    let (first, result) = timed(&work);
    let times = (1..bench.args.runs).map(|_| timed(&work).0).chain([first]).collect();
    Ok((median(times), result?))
}

pub fn run(bench: &Bench) -> Result<()> {
    fast(bench)?;
    general(bench)?;
    walks(bench)
}

fn fast(bench: &Bench) -> Result<()> {
    println!("{:<46} {:>8} {:>8}  beside", "Counting 10^10 cells, seconds", "variant", "plain");
    // A turn order or a sequence is set beside the allied armies that fill the board alike.
    for (variant, plain, are_allies) in [
        ("knight knight --turns 1,2,2", "knight knight knight --attacks 011,100,100", true),
        ("knight/zebra knight", "knight knight zebra knight --attacks 0101,1010,0101,1010", true),
        ("knight knight --board rows:100000", "knight knight", false),
        ("knight knight --board snake:100000", "knight knight", false),
        ("knight antelope --board rows:100000", "knight antelope", false),
        ("knight antelope --board snake:100000", "knight antelope", false),
        ("knight zebra antelope --board rows:100000", "knight zebra antelope", false),
        ("knight zebra antelope --board snake:100000", "knight zebra antelope", false),
    ] {
        let games = [game(variant)?, game(plain)?];
        check_start(&games[0], 400_000)?;
        let [own, other] = games.each_ref().map(|game| seconds(bench, || live(game).counts(FAST_CELLS)));
        let ((own, counts), (other, other_counts)) = (own?, other?);
        let totals = [counts, other_counts].map(|counts| counts.into_iter().sum::<caracole::BigInt>());
        ensure!(!are_allies || totals[0] == totals[1], "{variant} has other counts than its allies");
        println!("{variant:<46} {own:>8.3} {other:>8.3}  {plain}");
    }
    Ok(())
}

fn general(bench: &Bench) -> Result<()> {
    let (reference, owners) = seconds(bench, || Ok(reference_board(&Game::default(), GENERAL_CELLS as usize)))?;
    let reference_counts = [1, 2].map(|army| owners.iter().filter(|&&owner| owner == army).count().into());
    println!("\n{:<46} {:>8} {:>8}", "Recorded games, seconds", "counting", "recording");
    println!("{:<46} {reference:>8.3}", "The reference, 10^8 cells of two knights");
    for rule in ["opening 0,1", "spirals east,west", "shared-cursor", "within 5000", "board inward:10000"] {
        let game = game(&format!("knight knight --{rule}"))?;
        check_start(&game, 100_000)?;
        let (counting, counts) = seconds(bench, || live(&game).counts(GENERAL_CELLS))?;
        let (recording, _) = seconds(bench, || live(&game).cell(GENERAL_CELLS - 1))?;
        ensure!(rule != "opening 0,1" || counts == reference_counts, "the usual opening changes the counts");
        println!("{:<46} {counting:>8.3} {recording:>8.3}", game.arguments());
    }
    for pieces in ["queen queen", "bishop knight rook", "amazon knight/camel/zebra", "nightrider queen"] {
        let blocked = |moves: u64| game(&format!("{pieces} --blocking --moves {moves}"));
        check_start(&blocked(200)?, u64::MAX)?;
        let game = blocked(BLOCKED_MOVES)?;
        let (recording, _) = seconds(bench, || live(&game).moment(BLOCKED_MOVES))?;
        println!("{:<46} {:>8} {recording:>8.3}", format!("{pieces}, blocked, 10,000 moves"), "");
    }
    Ok(())
}

/// Each steps back when it is trapped, so that it lasts.
fn walks(bench: &Bench) -> Result<()> {
    println!("\n{:<46} {:>8} {:>8}", "Walking with --step-back, ns a step", "variant", "plain");
    for line in [
        "knight --prefer divisors",
        "king --prefer max:divisors",
        "ferz --prefer divisors",
        "knight --prefer prime",
        "knight --prefer digit-sum",
        "knight --prefer crowd:6",
        "knight --forbid straight",
    ] {
        let (piece, options) = split(line);
        let plain = WalkRules::new(piece.parse()?).with_options([("step-back", "true")])?;
        let [own, plain] = [plain.clone().with_options(options)?, plain].map(|rules| {
            let (time, walk) = seconds(bench, || {
                let mut walk = Walk::new(&rules)?;
                walk.skip(STEPS, &Budget::default()).map(|()| walk)
            })?;
            ensure!(walk.moves() == STEPS, "{rules} ends early");
            Ok(1e9 * time / STEPS as f64)
        });
        println!("{line:<46} {:>8.1} {:>8.1}", own?, plain?);
    }
    // Its every move depends on the divisors, and A333713 has where it ends.
    let mut walk = Walk::new(&WalkRules::new("king".parse()?).with_options([("prefer", "max:divisors")])?)?;
    walk.skip(STEPS, &Budget::default())?;
    ensure!((walk.moves(), walk.label()) == (1784, 1478), "the king takes another path by divisors");
    Ok(())
}
