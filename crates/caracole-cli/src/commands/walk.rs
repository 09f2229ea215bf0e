//! `caracole walk`

use crate::args::{BoardArgs, WalkArgs, hide_if};
use crate::console::say;
use crate::files;
use crate::game::path_of;
use crate::style::StyleArgs;
use caracole::open::open_walk;
use caracole::picture::PictureRequest;
use caracole::request::{Export, WalkReport};
use caracole::rules::WalkRules;
use caracole::text::{grouped, listed};
use caracole::{Budget, Result};
use std::ffi::OsString;
use std::path::PathBuf;

/// Walk one piece to the lowest unvisited cell, until it is trapped
#[derive(clap::Args)]
#[command(mut_args(|arg| hide_if(&["view", "circles", "true_shades"], arg)))]
#[command(after_help = "Examples:
  caracole walk knight -o trapped.png
  caracole walk 5,12 --json
  caracole walk knight --board hex -o b327131.txt
  caracole walk knight --visits 3
  caracole walk king --prefer divisors,max:label --within 50")]
pub struct Args {
    /// A piece (knight, 2,5, knight+camel or queen), or the PNG or the link of a walk
    #[arg(default_value = "knight")]
    piece: OsString,
    /// Write a .png, .svg, .pdf, .csv, .npy or a b-file (.txt); may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    variant: WalkArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let subject =
        open_walk(&args.piece, budget)?.with_options(&[args.variant.options(), args.board.options()].concat())?;
    let plan = subject.walk()?;
    let export = Export {
        paths: args.output,
        picture: PictureRequest { style: args.style.style(), ..PictureRequest::default() },
        force: false,
        input: path_of(&args.piece).map(PathBuf::from),
    };
    files::export(&export, |listen| export.write(&subject, budget, listen))?;
    let report = WalkReport::of(plan, budget)?;
    if args.json {
        say!("{}", report.to_json());
        return Ok(());
    }
    print(&report, &plan.rules)
}

fn print(report: &WalkReport, rules: &WalkRules) -> Result<()> {
    let WalkReport { walk, squares, moves, last, highest, x, y, first_terms, .. } = report;
    match report.trapped {
        true if report.is_whole_tour => say!("{walk}: visits every cell, and ends on {} at ({x},{y})", grouped(last)),
        true => say!("{walk}: trapped on {} at ({x},{y})", grouped(last)),
        false if rules.is_never_trapped() => {
            say!("{walk}: known never to be trapped; stopped after {} moves", grouped(moves))
        }
        false => say!("{walk}: not trapped within {} moves (--max-steps raises the limit)", grouped(moves)),
    }
    say!("  Cells    {}{}", grouped(squares), if rules.revisits() { " (counting each visit)" } else { "" });
    say!("  Moves    {}", grouped(moves));
    say!("  Last     {}", grouped(last));
    say!("  Highest  {}", grouped(highest));
    let more = if *squares > first_terms.len() as u64 { ", ..." } else { "" };
    say!("  Terms    {}{more}", first_terms.iter().map(u64::to_string).collect::<Vec<_>>().join(", "));
    if !report.oeis.is_empty() {
        say!("In the OEIS: {}", listed(&report.oeis));
    }
    Ok(())
}
