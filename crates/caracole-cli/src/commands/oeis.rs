//! `caracole oeis`

use crate::console::{say, tell};
use crate::published;
use crate::sequence::{FormatArgs, terms_before};
use caracole::refuse;
use caracole::request::Terms;
use caracole::sequence::oeis::{Effort, Entry};
use caracole::sequence::{Emit, Ending, Term};
use caracole::text::listed;
use caracole::{BigInt, Budget, Error, Result, number};
use serde_json::{Value, json};
use std::ops::ControlFlow;

/// The moves that `--check` spends on one table. The knight with up to four visits takes 104 million.
const CHECK_STEPS: u64 = 110_000_000;
/// Enough for most of the commands in `--list`.
const COMMAND_WIDTH: usize = 56;

/// Compute a sequence of the OEIS, with its own offset and conventions
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("which").required(true).multiple(true),
    after_help = "Examples:
  caracole oeis A392177 -n 20
  caracole oeis A392177 -n 100k -o b392177.txt
  caracole oeis A392177 --from 1e12 -n 3 --format bfile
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
    /// Start at the N-th term, counting from 1
    #[arg(long = "from", value_name = "N", value_parser = terms_before, requires = "id", conflicts_with = "check")]
    skip: Option<BigInt>,
    /// Give up on a walk after this many moves [default: no limit]
    #[arg(long, value_name = "N", value_parser = number::count, requires = "id")]
    max_steps: Option<u64>,
    /// List the sequences, each with its general command and what it is
    #[arg(long, group = "which", conflicts_with_all = ["id", "check", "output"])]
    list: bool,
    /// Compare every sequence with its published terms; with an ID, that one's whole b-file
    #[arg(long, group = "which")]
    check: bool,
    #[command(flatten, next_help_heading = "Output")]
    format: FormatArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let Some(id) = &args.id else {
        if args.format.output.is_some() {
            refuse!("-o needs the ID of a sequence");
        }
        return if args.list { list(args.format.json) } else { check_all(args.format.json, budget) };
    };
    let entry = Entry::find(id)?;
    let published = published::find(entry.id());
    let compared = if args.check { published.terms_to_check(entry.offset(), true) } else { 0 };
    let usual_count = Some(compared).filter(|_| args.check && entry.quick_terms().is_none());
    let terms = Terms { count: args.count.or(usual_count), skip: args.skip.unwrap_or_default(), ..Terms::default() };
    let listing = terms.of_entry(entry, args.max_steps);
    let mut to_compare = Vec::new();
    let mut list = |emit: Emit| {
        listing.run(budget, &mut |terms| {
            let lacking = compared as usize - to_compare.len();
            to_compare.extend(terms.iter().take(lacking).map(Term::to_bigint));
            emit(terms)
        })
    };
    match args.check && args.format.output.is_none() {
        true => list(&mut |_| Ok(())).map(drop)?,
        false => args.format.write(listing.first_index.clone(), None, list)?,
    }
    if args.check {
        let verdict = published.compare(entry.offset(), &to_compare, listing.count());
        say!("{}  {}", entry.id(), verdict.map_err(|cause| Error::failed(format!("{}: {cause}", entry.id())))?);
    } else {
        tell(format!("{}, with offset {}: {}.", entry.id(), entry.offset(), entry.description()));
    }
    Ok(())
}

fn list(as_json: bool) -> Result<()> {
    if as_json {
        let row = |entry: &Entry| {
            let authors = &published::find(entry.id()).authors;
            json!({
                "id": entry.id(), "offset": entry.offset(), "command": entry.command(), "authors": authors,
                "description": entry.description(),
            })
        };
        say!("{}", Entry::all().iter().map(row).collect::<Value>());
        return Ok(());
    }
    for entry in Entry::all() {
        // As a comment, so that the rest of the line can still be pasted into a shell.
        say!("{}  {:COMMAND_WIDTH$}  # {}", entry.id(), entry.command(), entry.description());
    }
    Ok(())
}

/// How many terms were computed, and what agrees or does not.
struct Checked {
    terms: usize,
    verdict: Result<String, String>,
}

fn check_quickly(entry: &Entry, budget: &Budget) -> Result<Checked> {
    let published = published::find(entry.id());
    let count = published.terms_to_check(entry.offset(), !entry.is_table());
    let mut effort = Effort::default();
    effort.moves_per_table = CHECK_STEPS;
    let mut terms: Vec<BigInt> = Vec::new();
    let ending = entry.each_term(count, effort, budget, |term| {
        terms.push(term);
        Ok(())
    })?;
    let asked = if ending == Ending::MovesSpent { terms.len() as u64 } else { count };
    Ok(Checked { terms: terms.len(), verdict: published.compare(entry.offset(), &terms, asked) })
}

fn check_all(as_json: bool, budget: &Budget) -> Result<()> {
    let entries = Entry::all();
    let (mut wrong, mut rows) = (Vec::new(), Vec::new());
    let check = |index: u64, budget: &Budget| check_quickly(&entries[index as usize], budget);
    budget.in_parallel(entries.len() as u64, check, |index, checked| {
        let (id, Checked { terms, verdict }) = (entries[index as usize].id(), checked?);
        if verdict.is_err() {
            wrong.push(id);
        }
        rows.push(json!({"id": id, "terms": terms, "agrees": verdict.is_ok()}));
        if !as_json {
            say!("{id}  {}", verdict.unwrap_or_else(|cause| format!("DIFFERS: {cause}")));
        }
        Ok(ControlFlow::Continue(()))
    })?;
    match as_json {
        true => say!("{}", Value::from(rows)),
        false if wrong.is_empty() => say!("All {} sequences agree with the OEIS.", rows.len()),
        false => {}
    }
    if wrong.is_empty() { Ok(()) } else { Err(Error::failed(format!("the terms differ in {}", listed(wrong)))) }
}
