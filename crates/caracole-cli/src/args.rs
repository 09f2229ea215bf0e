//! Options that several commands share.

use crate::console::{refuse, tell};
use caracole::text::grouped;
use caracole::{BigInt, Board, Extent, Piece, Preference, Result, Source, number};
use clap::Args;
use std::ffi::OsString;

#[derive(Args, Clone, Default)]
pub struct GameArgs {
    /// A piece for each army (knight zebra), a preset's name, or a file: TOML, saved board, proof or PNG
    /// [default: knight knight]
    #[arg(value_name = "GAME")]
    pub words: Vec<OsString>,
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
    pub fn cells(&self, source: &Source) -> Result<BigInt> {
        let board = source.game().board();
        match (&self.cells, &self.radius, source.extent()) {
            (Some(cells), ..) if *cells == BigInt::ZERO => refuse!("--cells must be at least 1"),
            (Some(cells), ..) => Ok(cells.clone()),
            (_, Some(radius), _) => board.ring_start(&(radius + 1)),
            (.., Extent::Stored(cells @ 1..)) => Ok(cells.into()),
            _ => board.ring_start(&(board.default_radius() + 1).into()),
        }
    }
}

/// An effort above its limit does no harm, so the work goes on, but the user should know.
pub fn mention_limit(option: &str, cells: Option<u64>, limit: u64) {
    if cells.is_some_and(|cells| cells > limit) {
        tell(format!("{option} is above the limit of {} cells ({limit:e}), so it stops there.", grouped(limit)));
    }
}

/// The threads for jobs that run side by side.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
