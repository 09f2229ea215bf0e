//! `caracole oeis`

use crate::console::{Meter, check_interrupt, say, tell};
use crate::failure::{Failure, Result, refuse};
use crate::sequence::{Emit, FormatArgs};
use crate::{parallel, published};
use caracole::__private::oeis::{self, CATALOGUE, Entry, Family, Recipe};
use caracole::__private::source::{Replay, terms};
use caracole::__private::text::{grouped, listed};
use caracole::__private::walk::terms::{self as walk_terms, Ending};
use caracole::__private::{number, place::MAX_CELLS};
use num_bigint::BigInt;
use serde_json::{Value, json};

/// The moves that `--check` spends on one table. The knight with up to four visits takes 104 million.
const CHECK_STEPS: u64 = 110_000_000;

/// Compute a sequence of the OEIS, with its own offset and conventions
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("which").required(true).multiple(true),
    after_help = "Examples:
  caracole oeis A392177 -n 20
  caracole oeis A392177 -n 100k -o b392177.txt
  caracole oeis --list
  caracole oeis --check"
)]
pub struct Args {
    /// The sequence, such as A392177
    #[arg(group = "which")]
    id: Option<String>,
    /// How many terms [default: 50, or 4 of A306421]
    #[arg(short = 'n', long, value_name = "COUNT", value_parser = number::count, requires = "id")]
    count: Option<u64>,
    /// Give up on a walk after this many moves [default: no limit]
    #[arg(long, value_name = "N", value_parser = number::count, requires = "id")]
    max_steps: Option<u64>,
    /// List the sequences, each with its general command
    #[arg(long, group = "which", conflicts_with_all = ["id", "check", "output"])]
    list: bool,
    /// Compare every sequence with its published terms; with an ID, that one's whole b-file
    #[arg(long, group = "which")]
    check: bool,
    #[command(flatten, next_help_heading = "Output")]
    format: FormatArgs,
}

struct Limits {
    count: u64,
    /// For each walk.
    max_steps: u64,
    /// A table ends quietly once its walks together pass this many moves.
    table_steps: u64,
    threads: usize,
}

pub fn run(args: Args) -> Result<()> {
    let Some(id) = &args.id else {
        if args.format.output.is_some() {
            refuse!("-o needs the ID of a sequence");
        }
        return if args.list { list(args.format.json) } else { check_all(args.format.json) };
    };
    let entry = oeis::find(id)?;
    let count = args.count.unwrap_or(match entry.recipe {
        Recipe::Table(Family::Visits, _) => 4,
        _ if args.check => published::find(entry.id).extent(true),
        _ => 50,
    });
    let max_steps = args.max_steps.unwrap_or(u64::MAX);
    let limits = Limits { count, max_steps, table_steps: u64::MAX, threads: parallel::cores() };
    if !args.check {
        return args.format.write(entry.offset.into(), |emit| compute(entry, &limits, true, emit));
    }
    let mut terms = Vec::new();
    let mut collect = |emit: Emit| {
        compute(entry, &limits, true, &mut |term| {
            terms.push(term.clone());
            emit(term)
        })
    };
    match args.format.output {
        Some(_) => args.format.write(entry.offset.into(), collect)?,
        None => collect(&mut |_| Ok(()))?,
    }
    let verdict = published::find(entry.id).compare(entry.offset, &terms);
    say!("{}  {}", entry.id, verdict.map_err(|cause| Failure::Failed(format!("{}: {cause}", entry.id)))?);
    Ok(())
}

fn compute(entry: &Entry, limits: &Limits, talkative: bool, emit: Emit) -> Result<()> {
    let Limits { count, max_steps, .. } = *limits;
    let meter = |unit| if talkative { Meter::new(unit).into_progress() } else { Box::new(|_, _| check_interrupt()) };
    let gave_up = |what: String| {
        let moves = grouped(max_steps);
        Failure::Failed(format!("{what} is not trapped within {moves} moves; --max-steps raises the limit"))
    };
    match &entry.recipe {
        Recipe::Place(game, view) => {
            let wanted =
                terms::Wanted { view: *view, skip: BigInt::ZERO, count, first: entry.first, most_cells: MAX_CELLS };
            Ok(terms::terms(&mut Replay::new(game, MAX_CELLS, meter("cells")), &wanted, emit)?)
        }
        Recipe::Walk(rules, view) => {
            let wanted = walk_terms::Wanted { view: *view, skip: 0, count, first: entry.first, max_steps };
            let mut progress = meter("steps");
            match walk_terms::terms(rules, &wanted, emit, &mut |moves| progress(moves, count.max(moves)))? {
                Ending::StepLimit => return Err(gave_up(rules.to_string())),
                Ending::Trapped if talkative => tell("The piece is trapped there, so the sequence ends."),
                _ => {}
            }
            Ok(())
        }
        Recipe::Table(family, measure) => {
            let (mut spent, mut progress) = (0, meter("terms"));
            let steps = max_steps.min(limits.table_steps);
            parallel::in_order(
                limits.threads,
                count,
                |index, wanted| measure.of(&family.rules(index)?, entry.first, steps, wanted),
                |index, outcome| {
                    let (term, moves) = outcome?;
                    spent += moves;
                    match term {
                        _ if spent >= limits.table_steps => return Ok(false),
                        Some(term) => emit(term.into())?,
                        None => return Err(gave_up(family.rules(index)?.to_string())),
                    }
                    Ok(progress(index + 1, count).map(|()| true)?)
                },
            )
        }
    }
}

fn list(as_json: bool) -> Result<()> {
    if as_json {
        let entry = |it: &Entry| {
            let authors = &published::find(it.id).authors;
            json!({"id": it.id, "offset": it.offset, "command": it.command(), "authors": authors})
        };
        say!("{}", CATALOGUE.iter().map(entry).collect::<Value>());
        return Ok(());
    }
    for entry in CATALOGUE.iter() {
        say!("{}  {}", entry.id, entry.description());
    }
    Ok(())
}

fn check_all(as_json: bool) -> Result<()> {
    let check = |index: u64, _: &dyn Fn() -> caracole::Result<()>| {
        let (entry, mut terms) = (&CATALOGUE[index as usize], Vec::new());
        let published = published::find(entry.id);
        let count = published.extent(!matches!(entry.recipe, Recipe::Table(..)));
        let limits = Limits { count, max_steps: u64::MAX, table_steps: CHECK_STEPS, threads: 1 };
        let mut keep = |term| {
            terms.push(term);
            Ok(())
        };
        compute(entry, &limits, false, &mut keep)
            .map(|()| (entry.id, terms.len(), published.compare(entry.offset, &terms)))
    };
    let (mut wrong, mut rows) = (Vec::new(), Vec::new());
    parallel::in_order(parallel::cores(), CATALOGUE.len() as u64, check, |_, outcome| {
        let (id, terms, verdict) = outcome?;
        wrong.extend(verdict.is_err().then_some(id));
        rows.push(json!({"id": id, "terms": terms, "agrees": verdict.is_ok()}));
        if !as_json {
            say!("{id}  {}", verdict.unwrap_or_else(|cause| format!("DIFFERS: {cause}")));
        }
        Ok(true)
    })?;
    match as_json {
        true => say!("{}", Value::from(rows)),
        false if wrong.is_empty() => say!("All {} sequences agree with the OEIS.", rows.len()),
        false => {}
    }
    if wrong.is_empty() { Ok(()) } else { Err(Failure::Failed(format!("the terms differ in {}", listed(wrong)))) }
}
