//! Every public item of `caracole` and `caracole-check` as released in version 0.1.0, with its exact type.
//!
//! This file compiles and passes against that release. If a change makes it fail, the change breaks programs: add to
//! this file, but never edit it to fit.

use caracole::{
    Army, Board, Cell, Error, Game, Piece, Placement, Preference, Result, Span, Step, Walk, WalkRules, reference_board,
};
use caracole_check::{Certificate, MAX_BYTES, Refusal, Segment, check};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Add, Mul, Neg, Range, Sub};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

/// Fails to compile unless the type has these traits, and those that the compiler gives by itself.
macro_rules! has_traits {
    ($name:ty: $($bounds:tt)*) => {
        const _: fn() = || {
            fn has<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)*>() {}
            has::<$name>();
        };
    };
}

has_traits!(Army: Clone + Eq);
has_traits!(Board: Copy + Default + Eq + Hash + Display + FromStr<Err = Error>);
has_traits!(Cell: Copy + Default + Ord + Hash + Neg<Output = Cell> + Mul<i64, Output = Cell>);
has_traits!(Cell: Add<Output = Cell> + Sub<Output = Cell>);
has_traits!(Error: Clone + Eq + std::error::Error);
has_traits!(Game: Clone + Default + Eq + FromStr<Err = Error>);
has_traits!(Piece: Clone + Eq + Hash + Display + FromStr<Err = Error>);
has_traits!(Placement: Clone);
has_traits!(Preference: Copy + Default + Eq + Display + FromStr<Err = Error>);
has_traits!(Span<'static>: Copy);
has_traits!(Step: Copy + Eq);
has_traits!(Walk: Sized);
has_traits!(WalkRules: Clone + Eq + Display);
has_traits!(Certificate: Clone + Eq);
has_traits!(Refusal: Clone + Eq + std::error::Error);
has_traits!(Segment: Clone + Eq + serde::de::DeserializeOwned);

/// Fails to compile unless each function has exactly its type.
macro_rules! has_types {
    ($($function:expr => $kind:ty;)*) => { $(const _: $kind = $function;)* };
}

type SpanSink = fn(&Span);
type StepSink = fn(Step);
type Listener = dyn FnMut(u64, u64) -> bool;

has_types! {
    Army::name => fn(&Army) -> &str;
    Army::piece => fn(&Army) -> &Piece;
    Army::colour => fn(&Army) -> [u8; 3];
    Board::cell => fn(Board, u64) -> Cell;
    Board::label => fn(Board, Cell) -> Option<u64>;
    Board::shell => fn(Board, u64) -> u64;
    Board::cells_within => fn(Board, u64) -> Option<u64>;
    Cell::new => fn(i64, i64) -> Cell;
    Game::new => fn(Board, Vec<Piece>) -> Result<Game>;
    Game::with_attacks => fn(Game, &str) -> Result<Game>;
    Game::with_board => fn(Game, Board) -> Result<Game>;
    Game::board => fn(&Game) -> Board;
    Game::armies => fn(&Game) -> &[Army];
    Game::keeps_out => fn(&Game, usize, usize) -> bool;
    Game::from_toml => fn(&str) -> Result<Game>;
    Game::to_toml => fn(&Game) -> String;
    Placement::new => fn(&Game) -> Placement;
    Placement::set_memory_limit => fn(&mut Placement, u64);
    Placement::play_to => fn(&mut Placement, u64, SpanSink) -> Result<()>;
    Placement::cells => fn(&Placement) -> u64;
    Placement::counts => fn(&Placement) -> Vec<u64>;
    Span::labels => fn(&Span<'static>) -> Range<u64>;
    Span::owner => fn(&Span<'static>, u64) -> Option<usize>;
    reference_board => fn(&Game, usize) -> Vec<u8>;
    Walk::new => fn(&WalkRules) -> Result<Walk>;
    Walk::advance => fn(&mut Walk, u64, StepSink) -> Result<()>;
    Walk::is_trapped => fn(&Walk) -> bool;
    Walk::moves => fn(&Walk) -> u64;
    Walk::label => fn(&Walk) -> u64;
    Walk::cell => fn(&Walk) -> Cell;
    Walk::highest => fn(&Walk) -> u64;
    WalkRules::new => fn(Piece) -> WalkRules;
    Certificate::from_json => fn(&[u8]) -> Result<Certificate, Refusal>;
    |certificate, go_on| check(certificate, go_on) => fn(&Certificate, &mut Listener) -> Result<u64, Refusal>;
}

const ORIGIN: Cell = Cell::new(0, 0);

#[test]
fn boards_and_cells() {
    use Board::{Antidiagonal, Diamond, HalfPlane, Hex, Hilbert, Quadrant, Square};
    let boards = [Square, Hex, Diamond, Quadrant, Antidiagonal, HalfPlane, Hilbert];
    let names = ["square", "hex", "diamond", "quadrant", "antidiagonal", "half-plane", "hilbert"];
    assert!(Board::all().take(7).eq(boards));
    for (index, (board, name)) in boards.into_iter().zip(names).enumerate() {
        assert_eq!((board as usize, board.to_string(), name.parse()), (index, name.into(), Ok(board)));
        assert_eq!((board.cell(0), board.label(board.cell(99))), (ORIGIN, Some(99)));
    }
    assert_eq!((Board::default(), Square.shell(9), Square.cells_within(2)), (Square, 2, Some(25)));
    assert_eq!((Square.cells_within(u64::MAX), Quadrant.label(Cell::new(-1, 0))), (None, None));
    let Cell { x, y } = -(Cell { x: 1, y: 2 } * 3 + Cell::new(1, 1) - Cell::default());
    assert_eq!((x, y), (-4i64, -7i64));
}

#[test]
fn games() -> Result<()> {
    let pieces = ["knight".parse::<Piece>()?, "2,3".parse()?];
    let game = Game::new(Board::Square, pieces)?.with_attacks("01,00")?.with_board(Board::Diamond)?;
    assert_eq!((game.board(), game.keeps_out(0, 1), game.keeps_out(1, 0)), (Board::Diamond, true, false));
    let red = &game.armies()[1];
    assert_eq!((red.name(), red.piece().to_string(), red.colour()), ("Red", "zebra".into(), [0xd7, 0x26, 0x3d]));
    assert_eq!(Game::from_toml(&game.to_toml())?, game);
    assert_eq!(["knight knight".parse(), "two-knights".parse()], [Ok(Game::default()), Ok(Game::default())]);
    Ok(())
}

/// The labels outlive the borrow of the span.
fn first_army<'a>(span: Span<'a>) -> impl Iterator<Item = u64> + 'a {
    span.pieces(0)
}

#[test]
fn placements() -> Result<()> {
    let mut placement = Placement::new(&Game::default());
    let (mut black, mut owners) = (Vec::new(), vec![0; 25]);
    placement.play_to(25, |span| {
        black.extend(first_army(*span));
        span.labels().for_each(|label| owners[label as usize] = span.owner(label).map_or(0, |army| army as u8 + 1));
    })?;
    assert_eq!((black, owners), (vec![0, 2, 5, 9, 11, 15, 20, 21], reference_board(&Game::default(), 25)));
    assert_eq!((placement.clone().cells(), placement.counts()[0]), (25, 8));
    Ok(())
}

#[test]
fn walks() -> Result<()> {
    let mut rules = WalkRules::new("knight".parse()?);
    let (mut walk, mut steps) = (Walk::new(&rules)?, Vec::new());
    walk.advance(u64::MAX, |Step { label, cell, back, .. }| steps.push((label, cell, back)))?;
    assert_eq!((steps[0], walk.cell()), ((10u64, Cell::new(2, -1), false), Cell::new(10, 23)));
    assert_eq!((walk.is_trapped(), walk.moves(), walk.label(), walk.highest()), (true, 2015, 2084, 3199));

    (rules.piece, rules.board, rules.preference) = ("king".parse()?, Board::Hex, Preference::Sup);
    (rules.start, rules.visits, rules.step_back) = (3u64, 2u32, true);
    assert_eq!(rules.to_string(), "king --board hex --start 3 --visits 2 --step-back --prefer sup");
    let preferences = [Preference::Label, Preference::Euclidean, Preference::Taxicab, Preference::Sup];
    assert_eq!(["label", "euclidean", "taxicab", "sup"].map(str::parse), preferences.map(Ok));
    assert_eq!((Preference::default(), preferences.map(|it| it as usize)), (Preference::Label, [0, 1, 2, 3]));
    Ok(())
}

#[test]
fn each_call_fails_with_the_same_variant() {
    let game = Game::default;
    let walk = |piece: &str| Walk::new(&WalkRules::new(piece.parse()?)).map(drop);
    let mistakes: [Result<(), Error>; 10] = [
        "hexx".parse::<Board>().map(drop),
        "knigt".parse::<Piece>().map(drop),
        "knigt knight".parse::<Game>().map(drop),
        "far".parse::<Preference>().map(drop),
        Game::new(Board::Square, []).map(drop),
        game().with_attacks("0").map(drop),
        "64,64".parse::<Game>().and_then(|game| game.with_board(Board::Hex)).map(drop),
        Game::from_toml("version = 9").map(drop),
        Placement::new(&game()).play_to(u64::MAX, |_| {}),
        walk("0,0"),
    ];
    for mistake in mistakes {
        assert!(matches!(mistake, Err(Error::Input(_))), "{mistake:?}");
    }
    let mut lagging = Placement::new(&"king knight".parse::<Game>().unwrap().with_attacks("10,00").unwrap());
    lagging.set_memory_limit(1 << 20);
    assert!(matches!(lagging.play_to(1 << 40, |_| {}), Err(Error::Failed(_))));
    assert_eq!([Error::Input("a".into()), Error::Failed("b".into())].map(|error| error.to_string()), ["a", "b"]);
}

#[test]
fn the_checker() {
    let leg = |a: u32| vec![Segment { word: String::from("1"), a, b: 2u32 }];
    let filled = Certificate {
        offsets: vec![vec![(1i32, 2i32)]],
        keeps_out: vec![vec![0u8]],
        start_ring: 0u32,
        period: 1u32,
        ranks: vec![0u64],
        legs: [1, 1, 2, 2].map(leg).into(),
    };
    let mut questions = 0;
    let mut count_questions = |_, _| {
        questions += 1;
        true
    };
    assert!(check(&filled, &mut count_questions).is_ok() && questions > 0);
    assert_eq!(check(&filled, &mut |_, _| false), Err(Refusal::Stopped));
    let untrue = Certificate { keeps_out: vec![vec![1]], ..filled };
    assert!(matches!(check(&untrue, &mut |_, _| true), Err(Refusal::Unproved(_))));
    assert!(matches!(Certificate::from_json(b"{"), Err(Refusal::Malformed(_))));
    assert!(matches!(Certificate::from_json(&vec![b' '; MAX_BYTES + 1]), Err(Refusal::TooLarge(_))));
    assert_ne!(Refusal::Phase, Refusal::TooLarge("a static cause"));
    assert_eq!([Refusal::Malformed("a".into()), Refusal::Unproved("b".into())].map(|it| it.to_string()), ["a", "b"]);
    assert_eq!(MAX_BYTES, 32usize << 20);
}
