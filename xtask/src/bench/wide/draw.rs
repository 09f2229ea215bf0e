//! Draws games and walks, as the words of a command line.

use crate::bench::variants::game;
use caracole::Game;
use rand::rngs::SmallRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};

const BOARDS: [&str; 10] =
    ["square", "hex", "diamond", "quadrant", "antidiagonal", "half-plane", "hilbert", "rows", "snake", "inward"];
const RARE_BOARDS: [&str; 8] =
    ["round", "hex-corner", "triangle", "quadrant-oneway", "antidiagonal-snake", "pyramid", "arms:2", "arms:4"];
const WIDEST_STRIP: f64 = 5000.0;
const RIDERS: [&str; 8] =
    ["rook", "bishop", "queen", "nightrider", "zebrarider", "dabbabarider", "amazon", "archbishop"];
const RARE_LEAPERS: [&str; 3] = ["pawn", "blank", "R4"];
const SPIRALS: [&str; 8] = ["east", "north", "west", "south", "east-cw", "north-cw", "west-cw", "south-cw"];
const WALK_RULES: [&str; 16] = [
    "--start 1000",
    "--visits 3",
    "--step-back",
    "--within 300",
    "--prefer euclidean",
    "--prefer prime",
    "--prefer divisors,max:label",
    "--prefer written:digits",
    "--prefer crowd:1",
    "--forbid straight",
    "--forbid crossing",
    "--forbid lame",
    "--forbid common-factor",
    "--forbid gap:2",
    "--without 10,2084",
    "--without prime",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Crowds,
    Riders,
    LongLeaps,
    SmallLineUps,
    Variants,
}

pub const FAMILIES: [Family; 5] =
    [Family::Crowds, Family::Riders, Family::LongLeaps, Family::SmallLineUps, Family::Variants];

/// A game and a size.
pub struct Case {
    pub words: String,
    pub game: Game,
    pub cells: u64,
}

impl Case {
    pub fn new(words: &str, cells: u64) -> anyhow::Result<Case> {
        Ok(Case { words: words.into(), game: game(words)?, cells })
    }

    /// That of the last cell.
    pub fn ring(&self) -> u64 {
        self.game.board().ring(self.cells - 1)
    }

    pub fn counting(&self) -> String {
        format!("place {} --cells {} --json", self.words, self.cells)
    }
}

pub struct Draw {
    rng: SmallRng,
    /// The boards take turns, so that a few games cover them all. Every third turn goes to a rare one.
    turn: usize,
}

impl Draw {
    pub fn new(seed: u64) -> Draw {
        let mut rng = SmallRng::seed_from_u64(seed);
        Draw { turn: rng.random_range(0..3 * BOARDS.len() * RARE_BOARDS.len()), rng }
    }

    /// A game of `side` squared cells. With an odd side those are whole rings of the square spiral, as `--spirals` needs.
    pub fn case(&mut self, family: Family, side: u64) -> Case {
        let board = self.board(side);
        self.case_on(&board, family, side)
    }

    pub fn case_on(&mut self, board: &str, family: Family, side: u64) -> Case {
        // Some rules have no meaning together, and the library knows which.
        loop {
            let pieces = self.pieces(family);
            let mut words = pieces.join(" ") + &self.attacks(pieces.len());
            if family == Family::Variants {
                words += &self.rules(board, pieces.len(), side);
            }
            if board != "square" {
                words += &format!(" --board {board}");
            }
            if let Ok(case) = Case::new(&words, side * side) {
                return case;
            }
        }
    }

    pub fn blocked_riders(&mut self) -> String {
        loop {
            let words = self.case(Family::Riders, 101).words + " --blocking";
            if game(&words).is_ok() {
                return words;
            }
        }
    }

    /// The command may refuse it.
    pub fn walk(&mut self) -> String {
        let piece = match self.rng.random_range(0..16) {
            0 => self.pick(&["pawn", "R4", "@1,0-rider"]).into(),
            _ => self.symmetric_piece(),
        };
        let rule = if self.rng.random() { format!(" {}", self.pick(&WALK_RULES)) } else { String::new() };
        format!("{piece} --board {}{rule}", self.board(1001))
    }

    /// The piece and the board of a `terms --mex`. The command may refuse it.
    pub fn colouring(&mut self) -> String {
        format!("{} --board {}", self.symmetric_piece(), self.board(1001))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.rng).expect("there are choices")
    }

    fn board(&mut self, side: u64) -> String {
        self.turn += 1;
        let rare_turns = self.turn / 3;
        if self.turn.is_multiple_of(3) {
            return RARE_BOARDS[rare_turns % RARE_BOARDS.len()].into();
        }
        match BOARDS[(self.turn - rare_turns) % BOARDS.len()] {
            // Narrow strips are as likely as wide ones.
            name @ ("rows" | "snake") => format!("{name}:{}", WIDEST_STRIP.powf(self.rng.random()) as u64),
            "inward" => format!("inward:{side}"),
            name => name.into(),
        }
    }

    fn pieces(&mut self, family: Family) -> Vec<String> {
        let armies = self.rng.random_range(match family {
            Family::Crowds => 6..=32,
            Family::SmallLineUps => 1..=5,
            Family::Riders | Family::LongLeaps | Family::Variants => 2..=4,
        });
        let mut pieces = Vec::new();
        for army in 0..armies {
            pieces.push(match family {
                Family::Riders if army == 0 || self.rng.random_ratio(1, 3) => self.rider(),
                Family::LongLeaps if army == 0 || self.rng.random() => self.leaper(64),
                Family::Variants if self.rng.random_ratio(1, 10) => self.rider(),
                Family::Variants if self.rng.random_ratio(1, 5) => format!("{}/{}", self.leaper(4), self.leaper(4)),
                Family::Crowds => self.leaper(6),
                _ => self.leaper(4),
            });
        }
        pieces.shuffle(&mut self.rng);
        pieces
    }

    fn symmetric_piece(&mut self) -> String {
        if self.rng.random_ratio(1, 8) { self.pick(&RIDERS[..4]).into() } else { self.leap(5) }
    }

    fn rider(&mut self) -> String {
        if self.rng.random_ratio(1, 8) { format!("{}-rider", self.offset(2)) } else { self.pick(&RIDERS).into() }
    }

    fn leaper(&mut self, reach: i32) -> String {
        match self.rng.random_range(0..20) {
            0 | 1 => format!("{}+{}", self.leap(reach), self.leap(reach)),
            2 | 3 => format!("{}+{}", self.offset(reach), self.offset(reach)),
            4 => self.pick(&RARE_LEAPERS).into(),
            _ => self.leap(reach),
        }
    }

    fn leap(&mut self, reach: i32) -> String {
        let long = self.rng.random_range(1..=reach);
        format!("{},{long}", self.rng.random_range(0..=long))
    }

    fn offset(&mut self, reach: i32) -> String {
        format!("@{},{}", self.rng.random_range(-reach..=reach), self.rng.random_range(-reach..=reach))
    }

    fn attacks(&mut self, armies: usize) -> String {
        let rule = match self.rng.random_range(0..6) {
            0 | 1 => return String::new(),
            2 => self.pick(&["previous", "next", "all"]).into(),
            _ => self.list(armies, |draw| (0..armies).map(|_| draw.pick(&['0', '1'])).collect()),
        };
        format!(" --attacks {rule}")
    }

    /// At least one.
    fn rules(&mut self, board: &str, armies: usize, side: u64) -> String {
        let mut turns: Vec<usize> = (1..=armies).collect();
        turns.extend((0..self.rng.random_range(1..=3)).map(|_| self.rng.random_range(1..=armies)));
        turns.shuffle(&mut self.rng);
        let turns: Vec<String> = turns.iter().map(usize::to_string).collect();
        let last_ring = board.parse().map_or(0, |board: caracole::Board| board.ring(side * side - 1));
        let mut rules = [
            format!(" --turns {}", turns.join(",")),
            format!(" --opening {}", self.list(3, |draw| draw.rng.random_range(0..50).to_string())),
            format!(" --within {last_ring}"),
            " --shared-cursor".into(),
            self.without(),
        ];
        // Only one board takes spirals, so it always has them.
        if board == "square" {
            let spirals = self.list(armies, |draw| draw.pick(&SPIRALS).into());
            let without = if self.rng.random_ratio(1, 4) { self.without() } else { String::new() };
            return format!(" --spirals {spirals}{without}");
        }
        rules.shuffle(&mut self.rng);
        rules[..self.rng.random_range(1..=2)].concat()
    }

    fn without(&mut self) -> String {
        if self.rng.random() {
            return " --without prime".into();
        }
        let near = self.rng.random_range(0..50);
        let far = self.rng.random_range(50..5000);
        format!(" --without {near},{far}")
    }

    fn list(&mut self, length: usize, mut item: impl FnMut(&mut Draw) -> String) -> String {
        (0..length).map(|_| item(self)).collect::<Vec<_>>().join(",")
    }
}
