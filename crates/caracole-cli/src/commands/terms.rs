//! `caracole terms`

use crate::aim;
use crate::args::PlayArgs;
use crate::console::tell;
use crate::sequence::{FormatArgs, terms_before};
use caracole::board::Point;
use caracole::request::{Listing, Terms};
use caracole::sequence::{Sweep, Transform};
use caracole::{BigInt, Budget, Result, number};

/// Print an integer sequence from a game, a walk or a colouring
#[derive(clap::Args)]
#[command(mut_arg("moves", |arg| arg.help("List the terms of the board as it stands after N moves")))]
// Clap turns an n in braces into a new line, unless an empty style stands between them.
#[command(after_help = "Views of a game:
  army:K     the labels that army K holds; K is its number or its name
  empty      the labels that stay empty
  occupied   the labels that any army holds
  turns      labels in order of play, negated for army 2 of two
  labels     the same, never negated
  ring:K     army K's pieces in each ring, or with ring:0 its empty cells
  owner      each cell's army, or 0
  move       the move that fills each cell, or 0
  rank       each piece's number in its army, negated for army 2 of two, or 0
  signed     each label, negated for army 2, or 0
  lead       army 1's pieces less army 2's, up to each cell

Views of a walk:
  path       its labels
  x, y       its coordinates along the path
  key        its first key's value along the path
  retreats   the labels that it steps back from
  unvisited  the labels that it never visits

Views of a colouring:
  value      each cell's value; values start at 0, or at 1 with --first 1
  value:V    the labels that have the value V

A sweep has a walk for each term. In its piece or options, {\x1b[mn}, {n+1} and {n-1}
stand for the term's number, and {row} and {column} for its place in a
triangle. Its views are squares, moves, last and highest.

Examples:
  caracole terms --of army:1 -n 20
  caracole terms knight --of army:1 -n 10000 --format bfile
  caracole terms --of signed --along 1,0 --then nonzero,abs
  caracole terms --mex queen --along 1,0
  caracole terms --walk zebra -n 100
  caracole terms --walk knight --start \"{\x1b[mn}\" --of last")]
pub struct Args {
    /// Which sequence [default: army:1; path for a walk; squares for a sweep; value for a colouring]
    #[arg(long, value_name = "VIEW")]
    of: Option<String>,
    /// A colouring in place of a game: each cell gets the least value that no earlier cell a move away has
    #[arg(long, value_name = "PIECE", conflicts_with_all = ["words", "walk"])]
    mex: Option<String>,
    /// How many terms [default: 50]
    #[arg(short = 'n', long, value_name = "COUNT", value_parser = number::count)]
    count: Option<u64>,
    /// Read a view of cells (owner, move, rank, signed or value) at n times this step, from n = 0
    #[arg(long, value_name = "DX,DY", value_parser = aim::point, allow_hyphen_values = true)]
    along: Option<Point>,
    /// Make another sequence of it: any of differences, sums, runs, abs and nonzero, in order
    #[arg(long, value_name = "STEPS")]
    then: Option<String>,
    /// Start at the N-th term, counting from 1
    #[arg(long = "from", value_name = "N", default_value = "1", value_parser = terms_before)]
    skip: BigInt,
    /// The b-file index of the sequence's first term [default: the label of its cell, 0 by ring or with --along,
    /// a path's first label, and 1 for a list]
    #[arg(long, value_name = "N", value_parser = number::integer, allow_hyphen_values = true)]
    offset: Option<BigInt>,
    /// Give up after this many cells, up to 1e16 [default: 1e14, or as far as the game leaps; 1e16 with riders; 1e10 on hilbert].
    /// A colouring has at most 1e9, and 1e8 by default for value:V
    #[arg(long, value_name = "N", value_parser = number::count)]
    max_cells: Option<u64>,
    #[command(flatten, next_help_heading = "Output")]
    format: FormatArgs,
    #[command(flatten)]
    play: PlayArgs,
    /// In a sweep, the term for a walk that is known never to be trapped, such as the ferz's
    #[arg(long, value_name = "TERM", allow_hyphen_values = true, help_heading = "Walks")]
    never: Option<i64>,
}

fn listing(args: &mut Args, budget: &Budget) -> Result<Listing> {
    let terms = Terms {
        of: args.of.clone(),
        count: args.count,
        skip: args.skip.clone(),
        along: args.along.clone(),
        then: Transform::list(args.then.as_deref().unwrap_or_default())?,
        moves: args.play.game.rules.moves.take(),
        is_of_own_board: false,
        max_cells: args.max_cells,
        never: args.never,
    };
    let options = args.play.options();
    if let Some(piece) = &args.mex {
        return terms.of_mex(piece, &options);
    }
    match args.play.walk.as_ref().map(|piece| piece.to_string_lossy()) {
        Some(piece) if Sweep::is_among(&piece, &options) => terms.of_sweep(&piece, &options),
        _ => terms.of(&args.play.subject(budget)?),
    }
}

pub fn run(mut args: Args, budget: &Budget) -> Result<()> {
    let listing = listing(&mut args, budget)?;
    listing.caveat.iter().for_each(tell);
    let index = args.offset.map_or(listing.first_index.clone(), |offset| offset + args.skip);
    args.format.write(index, args.play.path(), |emit| listing.run(budget, emit))?;
    for entry in listing.oeis() {
        let extent = entry.length().map_or(String::new(), |length| format!(" and {length} terms"));
        tell(format!("This is {} in the OEIS, where it has offset {}{extent}.", entry.id(), entry.offset()));
    }
    Ok(())
}
