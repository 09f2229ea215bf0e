//! Options that several commands share.

use caracole::source::Size;
use caracole::{BigInt, Result, number};
use clap::Args;
use std::ffi::OsString;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = None::<&str>)]
pub struct GameArgs {
    /// A piece for each army (knight zebra), a preset's name, a share link, a game file, a saved board, a proof, a PNG
    /// or a .uls [default: knight knight]
    #[arg(value_name = "GAME")]
    pub words: Vec<OsString>,
    /// Who keeps out whom: others, previous (or rps), next, all, none, arrows (1>2,2>3) or a matrix (011,101,110)
    #[arg(long, value_name = "RULE")]
    pub attacks: Option<String>,
    #[command(flatten)]
    pub board: BoardArgs,
    #[command(flatten)]
    pub rules: RuleArgs,
}

const VARIANTS: &str = "Variants of placement";

#[derive(Args, Clone, Default)]
pub struct RuleArgs {
    /// The order in which the armies move, over and over, such as 1,2,2
    #[arg(long, value_name = "ORDER", help_heading = VARIANTS)]
    pub turns: Option<String>,
    /// The labels of the first moves, attacked or not, such as 0,1,2
    #[arg(long, value_name = "LABELS", help_heading = VARIANTS)]
    pub opening: Option<String>,
    /// A spiral for each army: east, north, west or south, with -cw for clockwise
    #[arg(long, value_name = "LIST", help_heading = VARIANTS)]
    pub spirals: Option<String>,
    /// A piece must lie beyond the last one that anybody placed
    #[arg(long, help_heading = VARIANTS)]
    pub shared_cursor: bool,
    /// A rider attacks only as far as the first piece on each line
    #[arg(long, help_heading = VARIANTS)]
    pub blocking: bool,
    /// The move after which a game with --blocking stops [default: 1000]
    #[arg(long, value_name = "N", value_parser = number::natural, help_heading = VARIANTS)]
    pub moves: Option<BigInt>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = None::<&str>)]
pub struct BoardArgs {
    /// square, hex, diamond, round, triangle, quadrant, antidiagonal, half-plane, pyramid, hilbert, hex-corner,
    /// quadrant-oneway, antidiagonal-snake, arms:2, arms:4, rows:W, snake:W or inward:N [default: square]
    #[arg(long, value_name = "NAME")]
    pub board: Option<String>,
    /// Bound the board: only rings 0 to R exist
    #[arg(long, value_name = "R")]
    pub within: Option<String>,
    /// Leave cells out of the board: labels such as 10,2084, or prime
    #[arg(long, value_name = "LABELS")]
    pub without: Option<String>,
    /// The label of the first cell [default: GAME's own; else 0 for placement, and 1 for walks]
    #[arg(long, value_name = "0|1")]
    pub first: Option<String>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Walks")]
pub struct WalkArgs {
    /// The label to start on [default: the first]
    #[arg(long, value_name = "LABEL")]
    pub start: Option<String>,
    /// Stop after this many moves [default: 1e8, or 1e5 for a rider]
    #[arg(long, value_name = "N")]
    pub max_steps: Option<String>,
    /// Let each cell be visited this many times, up to 255
    #[arg(long, value_name = "N")]
    pub visits: Option<String>,
    /// When trapped, retrace the path until a cell is open
    #[arg(long)]
    pub step_back: bool,
    /// Take the cell that is least by these keys, in order; max:KEY reverses one. They are label, gap, euclidean,
    /// taxicab, sup, prime, divisors, distinct-primes, largest-prime, digit-sum, digit-product, written:digits,
    /// written:factors, written:divisors and crowd:N [default: label]
    #[arg(long, value_name = "KEYS")]
    pub prefer: Option<String>,
    /// Rule out moves: straight (the same twice running), crossing (its own path), lame (no free L-shaped route),
    /// common-factor (of the two labels) or gap:N (the labels differ by N or less)
    #[arg(long, value_name = "LIST")]
    pub forbid: Option<String>,
}

/// A game, or a walk in its place.
#[derive(Args, Clone)]
pub struct PlayArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// A walk in place of a placement game: a piece, or the PNG or the link of a walk
    #[arg(long, value_name = "PIECE", conflicts_with_all = ["words", "attacks"], help_heading = "Walks")]
    pub walk: Option<OsString>,
    #[command(flatten)]
    pub variant: WalkArgs,
}

#[derive(Args, Clone, Default)]
pub struct SizeArgs {
    /// Rings 0 to R [default: 500, or all of a saved or bounded board; a strip and hilbert have their own]
    #[arg(long, value_name = "R", value_parser = number::natural, allow_hyphen_values = true)]
    pub radius: Option<BigInt>,
    /// Exactly the first N cells
    #[arg(long, value_name = "N", value_parser = number::natural, allow_hyphen_values = true)]
    pub cells: Option<BigInt>,
}

impl SizeArgs {
    /// Here `--moves` is a size, so it is taken from among the rules.
    pub fn size(&self, rules: &mut RuleArgs) -> Result<Size> {
        Size::one_of(self.radius.clone(), self.cells.clone(), rules.moves.take())
    }
}

/// Leaves some options out of a command's help. If one is given all the same, the library says why it has no use there.
pub fn hide_if(names: &[&str], arg: clap::Arg) -> clap::Arg {
    let is_useless = names.contains(&arg.get_id().as_str());
    arg.hide(is_useless)
}
