//! Options that several commands share.

use crate::failure::{Result, refuse};
use caracole::__private::{number, source};
use caracole::{Board, Piece, Preference, Walk, WalkRules};
use clap::Args;
use num_bigint::BigInt;
use num_traits::Zero;

pub const DEFAULT_MAX_STEPS: u64 = 100_000_000;

#[derive(Args, Clone, Default)]
pub struct GameArgs {
    /// A piece for each army (knight zebra), a preset's name, or a file: TOML, saved board, proof or PNG
    /// [default: knight knight]
    #[arg(value_name = "GAME")]
    pub words: Vec<String>,
    /// Who keeps out whom: others, previous, next, all, none, or a matrix such as 011,101,110
    #[arg(long, value_name = "RULE")]
    pub attacks: Option<String>,
    #[command(flatten)]
    pub board: BoardArgs,
}

#[derive(Args, Clone, Default)]
pub struct BoardArgs {
    /// square, hex, diamond, quadrant, antidiagonal, half-plane or hilbert [default: square]
    #[arg(long, value_name = "NAME")]
    pub board: Option<Board>,
    /// The label of the first cell [default: 0 for placement, 1 for walks]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    pub first: Option<u8>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Walks")]
pub struct WalkArgs {
    /// The label to start on [default: the first]
    #[arg(long, value_name = "LABEL", value_parser = number::count)]
    pub start: Option<u64>,
    /// Stop after this many moves [default: 1e8]
    #[arg(long, value_name = "N", value_parser = number::count)]
    pub max_steps: Option<u64>,
    /// Let each cell be visited this many times, up to 255
    #[arg(long, value_name = "N")]
    pub visits: Option<u32>,
    /// When trapped, retrace the path until a cell is open
    #[arg(long)]
    pub step_back: bool,
    /// Take the cell nearest the centre, by the euclidean, taxicab or sup norm [default: label]
    #[arg(long, value_name = "NORM")]
    pub prefer: Option<Preference>,
}

/// A game, or a walk in its place.
#[derive(Args, Clone)]
pub struct PlayArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// A walk by this piece, in place of a placement game
    #[arg(long, value_name = "PIECE", conflicts_with_all = ["words", "attacks"], help_heading = "Walks")]
    pub walk: Option<Piece>,
    #[command(flatten)]
    pub variant: WalkArgs,
}

/// A walk, and how to show it.
#[derive(Clone)]
pub struct WalkPlan {
    pub rules: WalkRules,
    pub max_steps: u64,
    pub first: u8,
}

impl WalkPlan {
    /// A label of the library's, as the user wants it shown.
    pub fn shown(&self, label: u64) -> u64 {
        label - 1 + u64::from(self.first)
    }

    /// Walks to the end, or to `steps` moves.
    pub fn run(&self, steps: u64, mut sink: impl FnMut(caracole::Step)) -> Result<Walk> {
        let (mut walk, mut meter) = (Walk::new(&self.rules)?, crate::console::Meter::new("steps"));
        let steps = steps.min(self.max_steps);
        while walk.moves() < steps && !walk.is_trapped() {
            walk.advance((steps - walk.moves()).min(1 << 20), &mut sink)?;
            meter.update(walk.moves(), steps)?;
        }
        Ok(walk)
    }
}

impl WalkArgs {
    pub fn is_used(&self) -> bool {
        self.start.is_some()
            || self.max_steps.is_some()
            || self.visits.is_some()
            || self.step_back
            || self.prefer.is_some()
    }

    pub fn plan(&self, mut rules: WalkRules, board: &BoardArgs) -> Result<WalkPlan> {
        let first = board.first.unwrap_or(1);
        if let Some(start) = self.start {
            let Some(index) = start.checked_sub(first.into()) else {
                refuse!("labels of walks start at 1; see --first")
            };
            rules.start = index.saturating_add(1);
        }
        rules.board = board.board.unwrap_or(rules.board);
        rules.visits = self.visits.unwrap_or(rules.visits);
        rules.step_back |= self.step_back;
        rules.preference = self.prefer.unwrap_or(rules.preference);
        Walk::new(&rules)?;
        Ok(WalkPlan { rules, max_steps: self.max_steps.unwrap_or(DEFAULT_MAX_STEPS), first })
    }
}

#[derive(Args, Clone, Default)]
pub struct SizeArgs {
    /// Rings 0 to R [default: 500, or all of a saved board]
    #[arg(long, value_name = "R", value_parser = number::natural, allow_hyphen_values = true)]
    pub radius: Option<BigInt>,
    /// Exactly the first N cells
    #[arg(long, value_name = "N", value_parser = number::natural, conflicts_with = "radius", allow_hyphen_values = true)]
    pub cells: Option<BigInt>,
}

impl SizeArgs {
    pub fn cells(&self, board: Board, saved: Option<u64>) -> Result<BigInt> {
        Ok(match (&self.cells, &self.radius, saved) {
            (Some(cells), ..) if cells.is_zero() => refuse!("--cells must be at least 1"),
            (Some(cells), ..) => cells.clone(),
            (_, Some(radius), _) => source::shell_start(board, &(radius + 1))?,
            (.., Some(cells @ 1..)) => cells.into(),
            _ => source::shell_start(board, &(default_radius(board) + 1).into())?,
        })
    }
}

/// 500, unless the board's shells grow so fast that a few hold a million cells.
pub fn default_radius(board: Board) -> u64 {
    if board.cells_within(500).is_some() { 500 } else { board.shell(1_000_000) }
}
