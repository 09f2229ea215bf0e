//! Reads a game from the arguments. Only the benchmark writes them, so a bad one panics.

use super::board::{Board, Point};
use super::cursor::{Axes, EAST};
use std::collections::HashMap;
use std::str::FromStr;

pub struct Piece {
    pub leaps: Vec<Point>,
    pub rides: Vec<Point>,
    pub one_way_rides: Vec<Point>,
}

pub struct Army {
    pub kinds: Vec<Piece>,
    /// Bit j is set if it keeps army j out.
    pub victims: u32,
    pub axes: Axes,
}

pub struct Game {
    pub cells: u64,
    /// That of the last of the cells.
    pub ring: i64,
    pub board: Board,
    pub armies: Vec<Army>,
    pub turns: Vec<usize>,
    pub opening: Vec<u64>,
    pub within: Option<i64>,
    pub shared_cursor: bool,
    pub without_labels: Vec<u64>,
    pub without_primes: bool,
}

impl Game {
    pub fn read(mut arguments: impl Iterator<Item = String>) -> Game {
        let mut words = Vec::new();
        let mut flags = HashMap::new();
        while let Some(word) = arguments.next() {
            match word.strip_prefix("--") {
                Some(name @ "shared-cursor") => _ = flags.insert(name.to_string(), String::new()),
                Some(name) => _ = flags.insert(name.to_string(), arguments.next().expect("a flag has a value")),
                None => words.push(word),
            }
        }
        let list = |name: &str| flags.get(name).into_iter().flat_map(|items| items.split(','));
        let mut spirals = list("spirals").map(axes);
        let mut armies = Vec::new();
        for (row, kinds) in words[2].split(',').zip(&words[3..]) {
            armies.push(Army {
                kinds: kinds.split('/').map(piece).collect(),
                victims: row.chars().rfold(0, |set, digit| set << 1 | u32::from(digit == '1')),
                axes: spirals.next().unwrap_or(EAST),
            });
        }
        let mut turns: Vec<usize> = list("turns").map(|army| number::<usize>(army) - 1).collect();
        if turns.is_empty() {
            turns.extend(0..armies.len());
        }
        Game {
            cells: number(&words[0]),
            ring: number(&words[1]),
            board: flags.get("board").map_or(Board::Square, |name| board(name)),
            armies,
            turns,
            opening: list("opening").map(number).collect(),
            within: list("within").map(number).next(),
            shared_cursor: flags.contains_key("shared-cursor"),
            without_labels: list("without").filter(|&item| item != "prime").map(number).collect(),
            without_primes: list("without").any(|item| item == "prime"),
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.armies.iter().flat_map(|army| &army.kinds)
    }
}

fn number<T: FromStr>(text: &str) -> T {
    text.parse().unwrap_or_else(|_| panic!("{text} is not a number"))
}

fn piece(text: &str) -> Piece {
    let point = |offset: &str| offset.split_once(',').map(|(x, y)| (number(x), number(y))).expect("an offset is X,Y");
    Piece {
        leaps: text.split_whitespace().filter(|offset| !offset.starts_with(['r', 'o'])).map(point).collect(),
        rides: text.split_whitespace().filter_map(|offset| offset.strip_prefix('r')).map(point).collect(),
        one_way_rides: text.split_whitespace().filter_map(|offset| offset.strip_prefix('o')).map(point).collect(),
    }
}

fn axes(spiral: &str) -> Axes {
    let (x, y) = match spiral.trim_end_matches("-cw") {
        "east" => (1, 0),
        "north" => (0, 1),
        "west" => (-1, 0),
        "south" => (0, -1),
        _ => panic!("{spiral} is not a spiral"),
    };
    [(x, y), if spiral.ends_with("-cw") { (y, -x) } else { (-y, x) }]
}

fn board(name: &str) -> Board {
    match name.split_once(':').unwrap_or((name, "")) {
        ("square", _) => Board::Square,
        ("hex", _) => Board::Hex,
        ("diamond", _) => Board::Diamond,
        ("quadrant", _) => Board::Quadrant,
        ("antidiagonal", _) => Board::Antidiagonal,
        ("half-plane", _) => Board::HalfPlane,
        ("hilbert", _) => Board::Hilbert,
        ("rows", width) => Board::Rows(number(width)),
        ("snake", width) => Board::Snake(number(width)),
        ("inward", side) => Board::Inward(number(side)),
        ("round", _) => Board::Round,
        ("hex-corner", _) => Board::HexCorner,
        ("triangle", _) => Board::Triangle,
        ("quadrant-oneway", _) => Board::QuadrantOneway,
        ("antidiagonal-snake", _) => Board::AntidiagonalSnake,
        ("pyramid", _) => Board::Pyramid,
        ("arms", arms @ ("2" | "4")) => Board::Arms(number(arms)),
        _ => panic!("{name} is not a board"),
    }
}
