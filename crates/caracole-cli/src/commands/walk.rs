//! `caracole walk`

use crate::args::{BoardArgs, WalkArgs, WalkPlan};
use crate::console::say;
use crate::failure::{Result, refuse};
use crate::output::{self, OutputFile};
use crate::picture::frame::Frame;
use crate::picture::path::{PathScene, Route};
use crate::picture::sheet::Sheet;
use crate::picture::{self, Metadata, Style};
use crate::subject::{self, Loaded};
use caracole::__private::oeis;
use caracole::__private::text::{grouped, listed};
use caracole::{Cell, Walk, WalkRules};
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const FIRST_TERMS: usize = 20;
pub const DEFAULT_WIDTH: u32 = 1200;

/// Walk one piece to the lowest unvisited cell, until it is trapped
#[derive(clap::Args)]
#[command(after_help = "Examples:
  caracole walk knight -o trapped.png
  caracole walk 5,12 --json
  caracole walk knight --board hex -o b327131.txt
  caracole walk knight --visits 3")]
pub struct Args {
    /// A leaper (knight, 2,5 or knight+camel), or a PNG of a walk
    #[arg(default_value = "knight")]
    piece: String,
    #[command(flatten)]
    board: BoardArgs,
    /// Write a .png, .svg, .csv, .npy or a b-file (.txt); may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: WalkArgs,
    #[command(flatten)]
    style: Style,
}

pub fn run(args: Args) -> Result<()> {
    let rules = match (args.piece.parse(), Path::new(&args.piece)) {
        (Err(_), path) if path.is_file() => match subject::load(path)? {
            Loaded::Walk(rules) => rules,
            Loaded::Game(..) => refuse!("{} holds a placement game, not a walk; try caracole place", path.display()),
        },
        (piece, _) => WalkRules::new(piece?),
    };
    let plan = args.variant.plan(rules, &args.board)?;
    let open =
        |path: &PathBuf| Ok((output::kind_of(path, &["png", "svg", "csv", "npy", "txt"])?, OutputFile::create(path)?));
    let files: Vec<(&str, OutputFile)> = args.output.iter().map(open).collect::<Result<_>>()?;
    let mut terms = vec![plan.shown(plan.rules.start)];
    plan.run(FIRST_TERMS as u64 - 1, |step| terms.push(plan.shown(step.label)))?;
    let walk = plan.run(u64::MAX, |_| {})?;
    for (kind, mut file) in files {
        match kind {
            "txt" | "csv" => write_list(&plan, kind, &mut file)?,
            "npy" => write_array(&plan, &walk, &mut file)?,
            _ => {
                let (route, width) =
                    (Rc::new(Route::trace(&plan, u64::MAX)?), args.style.size.unwrap_or(DEFAULT_WIDTH));
                let mut sheet = Sheet::new(width, 1, false, &args.style, None);
                let frame = Frame::new(&route.window(), width, 1.into());
                sheet.add(frame, String::new(), |frame| PathScene::new(route, frame, &args.style, u64::MAX));
                picture::write(&mut sheet, &Metadata::walk(&plan.rules), kind, &mut file)?;
            }
        }
        file.commit()?;
    }
    report(&plan, &walk, &terms, args.json)
}

fn write_list(plan: &WalkPlan, kind: &str, file: &mut OutputFile) -> Result<()> {
    let mut written = if kind == "csv" { writeln!(file, "move,label,x,y") } else { Ok(()) };
    let mut moves = 0;
    let mut line = |label: u64, Cell { x, y }| {
        if written.is_ok() && kind == "csv" {
            written = writeln!(file, "{moves},{},{x},{y}", plan.shown(label));
        } else if written.is_ok() {
            written = writeln!(file, "{} {}", moves + u64::from(plan.first), plan.shown(label));
        }
        moves += 1;
    };
    line(plan.rules.start, plan.rules.board.cell(plan.rules.start - 1));
    plan.run(u64::MAX, |step| line(step.label, step.cell))?;
    Ok(written?)
}

/// 1 for each visited cell, out to the highest one's ring.
fn write_array(plan: &WalkPlan, walk: &Walk, file: &mut OutputFile) -> Result<()> {
    let mut array = crate::export::Array::new(plan.rules.board, walk.highest())?;
    array.set(plan.rules.board.cell(plan.rules.start - 1), 1);
    plan.run(u64::MAX, |step| array.set(step.cell, 1))?;
    array.write(file)
}

fn report(plan: &WalkPlan, walk: &Walk, terms: &[u64], as_json: bool) -> Result<()> {
    let (last, highest, Cell { x, y }) = (plan.shown(walk.label()), plan.shown(walk.highest()), walk.cell());
    let (moves, entries) = (walk.moves(), oeis::for_walk(&plan.rules));
    if as_json {
        let summary = json!({
            "trapped": walk.is_trapped(), "squares": moves + 1, "moves": moves, "last": last, "highest": highest,
            "x": x, "y": y, "piece": plan.rules.piece.to_string(), "board": plan.rules.board.to_string(),
            "first_terms": terms, "oeis": entries,
        });
        say!("{summary}");
        return Ok(());
    }
    match walk.is_trapped() {
        true => say!("{}: trapped on {} at ({x},{y})", plan.rules, grouped(last)),
        false => say!("{}: not trapped within {} moves (--max-steps raises the limit)", plan.rules, grouped(moves)),
    }
    for (name, value) in [("Squares", moves + 1), ("Moves", moves), ("Last", last), ("Highest", highest)] {
        let repeats = name == "Squares" && (plan.rules.visits > 1 || plan.rules.step_back);
        say!("  {name:<8} {}{}", grouped(value), if repeats { " (counting each visit)" } else { "" });
    }
    let more = if moves >= terms.len() as u64 { ", ..." } else { "" };
    say!("  {:<8} {}{more}", "Terms", terms.iter().map(u64::to_string).collect::<Vec<_>>().join(", "));
    if !entries.is_empty() {
        say!("In the OEIS: {}", listed(entries));
    }
    Ok(())
}
