//! `caracole walk`

use crate::args::{BoardArgs, WalkArgs};
use crate::console::{refuse, say};
use crate::files::{self, Outputs};
use crate::game::{WalkPlan, walk_of};
use crate::json;
use crate::style::StyleArgs;
use caracole::oeis::Entry;
use caracole::text::{grouped, listed};
use caracole::{Array, Budget, Cell, OutputFile, Picture, PictureFormat, Result, Subject, Walk, WalkView};
use serde_json::json;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const FIRST_TERMS: u64 = 20;

/// Walk one piece to the lowest unvisited cell, until it is trapped
#[derive(clap::Args)]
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
    /// Write a .png, .svg, .csv, .npy or a b-file (.txt); may be repeated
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
    let (word, path) = (args.piece.to_string_lossy(), Path::new(&args.piece));
    let (rules, input) = match walk_of(&word) {
        Err(_) if path.exists() || word.contains('#') => match caracole::open(path, budget)? {
            Subject::Walk(rules) => (rules, path.exists().then_some(path)),
            _ => refuse!("{} holds a placement game, not a walk; try caracole place", path.display()),
        },
        rules => (rules?, None),
    };
    let plan = args.variant.plan(rules, &args.board)?;
    let mut outputs = Outputs::new(input);
    let files = args.output.iter().map(|path| outputs.create(path, &["png", "svg", "csv", "npy", "txt"]));
    for (kind, mut file) in files.collect::<Result<Vec<_>>>()? {
        match kind {
            "txt" => write_b_file(&plan, budget, &mut file)?,
            "csv" => write_csv(&plan, budget, &mut file)?,
            "npy" => Array::of_walk(&plan.rules, plan.max_steps, budget)?.write_npy(&mut file)?,
            _ => {
                let picture = Picture::of_walk(&plan.rules, plan.max_steps, budget);
                picture.style(args.style.style()).write(PictureFormat::of(file.path())?, &mut file)?;
            }
        }
        files::commit(file)?;
    }
    let mut walk = Walk::new(&plan.rules)?;
    let mut terms = vec![plan.rules.shown(walk.label())];
    walk.advance_within(plan.max_steps.min(FIRST_TERMS - 1), budget, |step| terms.push(plan.rules.shown(step.label)))?;
    walk.skip_within(plan.max_steps - walk.moves(), budget)?;
    report(&plan, &walk, &terms, args.json)
}

fn write_b_file(plan: &WalkPlan, budget: &Budget, file: &mut OutputFile) -> Result<()> {
    each_square(plan, budget, |moves, label, _| {
        writeln!(file, "{} {label}", moves + u64::from(WalkView::Path.offset(&plan.rules)))
    })
}

fn write_csv(plan: &WalkPlan, budget: &Budget, file: &mut OutputFile) -> Result<()> {
    writeln!(file, "move,label,x,y")?;
    each_square(plan, budget, |moves, label, Cell { x, y }| writeln!(file, "{moves},{label},{x},{y}"))
}

/// Hands `write` the moves so far, the label as it is shown, and the cell, for each square in turn.
fn each_square(
    plan: &WalkPlan,
    budget: &Budget,
    mut write: impl FnMut(u64, u64, Cell) -> io::Result<()>,
) -> Result<()> {
    let mut walk = Walk::new(&plan.rules)?;
    let mut moves = 0;
    let mut written = write(moves, plan.rules.shown(walk.label()), walk.cell());
    walk.advance_within(plan.max_steps, budget, |step| {
        moves += 1;
        if written.is_ok() {
            written = write(moves, plan.rules.shown(step.label), step.cell);
        }
    })?;
    Ok(written?)
}

fn report(plan: &WalkPlan, walk: &Walk, terms: &[u64], as_json: bool) -> Result<()> {
    let (last, highest, Cell { x, y }) =
        (plan.rules.shown(walk.label()), plan.rules.shown(walk.highest()), walk.cell());
    let (moves, entries) = (walk.moves(), json::ids(Entry::of_walk(&plan.rules)));
    if as_json {
        let summary = json!({
            "trapped": walk.is_trapped(), "squares": moves + 1, "moves": moves, "last": last, "highest": highest,
            "x": x, "y": y, "piece": plan.rules.piece.to_string(), "board": plan.rules.arena().to_string(),
            "walk": plan.rules.to_string(), "first_terms": terms, "oeis": entries,
        });
        say!("{summary}");
        return Ok(());
    }
    match walk.is_trapped() {
        true => say!("{}: trapped on {} at ({x},{y})", plan.rules, grouped(last)),
        false if plan.rules.is_never_trapped() => {
            say!("{}: known never to be trapped; stopped after {} moves", plan.rules, grouped(moves))
        }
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
