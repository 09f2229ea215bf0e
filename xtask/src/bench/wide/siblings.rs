//! Requests at small and large sizes, each beside another that does much the same work.

use super::draw::{Case, Draw, FAMILIES};
use super::runs::{Job, Run, in_turns, time, time_lines};
use super::table::{Row, print_summary};
use crate::bench::harness::Bench;
use anyhow::{Result, ensure};
use std::fs;

const SIDES: [u64; 2] = [201, 2001];
const LISTED_TERMS: usize = 3_000_000;

type Comparison = fn(&Bench, &Case) -> Result<Vec<Row>>;

/// Each title, its target, and what makes its rows.
const COMPARISONS: [(&str, Option<f64>, Comparison); 4] = [
    ("An array at a move, beside the plain array", Some(2.0), array_at_a_move),
    ("A CSV from a saved board, beside a live one", Some(1.0), saved_table),
    ("Owners that are not zero, beside occupied cells", None, nonzero_owners),
    ("Drawing, saving and analysing, beside counting", None, outputs),
];

pub fn run(bench: &Bench, draw: &mut Draw) -> Result<()> {
    let mut cases = vec![Case::new("knight zebra", 2001 * 2001)?];
    for side in SIDES {
        cases.extend(FAMILIES.map(|family| draw.case(family, side)));
    }
    for (title, target, compare) in COMPARISONS {
        let mut rows = Vec::new();
        for case in &cases {
            rows.extend(compare(bench, case)?);
        }
        print_summary(title, &rows, target);
    }
    let far = Case::new("knight zebra", 400_000_000)?;
    print_summary("A long column from a saved board", &saved_beside_live(bench, &far, &[column(&far)])?, Some(1.0));
    print_summary("Far owners that are not zero", &nonzero_owners(bench, &far)?, None);
    listing(bench)
}

/// Times a line and its sibling, and asks whether they agree if both ended.
fn pair(bench: &Bench, line: &str, sibling: &str, agree: impl Fn(&Run, &Run) -> Result<bool>) -> Result<Row> {
    let [run, other] = time_lines(bench, [line, sibling])?;
    ensure!(!run.is_done() || !other.is_done() || agree(&run, &other)?, "caracole {line} differs from {sibling}");
    Ok(Row::new(line, run, Some(&other)))
}

fn array_at_a_move(bench: &Bench, case: &Case) -> Result<Vec<Row>> {
    let render = format!("render {} --radius {}", case.words, case.cells.isqrt() / 2);
    let at_move = |moves: u64| {
        pair(bench, &format!("{render} --move {moves} -o a.npy"), &format!("{render} -o b.npy"), |_, _| {
            let early = fs::read(bench.file("a.npy"))?;
            let last = fs::read(bench.file("b.npy"))?;
            // Pieces never move, so a cell is as it ends up or still empty.
            let is_early = |(&early, &last): (&u8, &u8)| early == last || early == 0;
            Ok(early.len() == last.len() && early.iter().zip(&last).all(is_early))
        })
    };
    [10, case.cells / 10].into_iter().map(at_move).collect()
}

/// Saves the board, and times requests for a CSV, which have `{}` for the game.
fn saved_beside_live(bench: &Bench, case: &Case, requests: &[String]) -> Result<Vec<Row>> {
    let saving = format!("{} -o x.caracole", case.counting());
    let [saved] = time(bench, [&Job::new(bench, &saving)], 1)?;
    let mut rows = Vec::new();
    for request in requests.iter().filter(|_| saved.is_done()) {
        let line = request.replace("{}", "x.caracole") + " -o a.csv";
        let live = request.replace("{}", &case.words) + " -o b.csv";
        let mut row =
            pair(bench, &line, &live, |_, _| Ok(fs::read(bench.file("a.csv"))? == fs::read(bench.file("b.csv"))?))?;
        row.line = format!("{saving} && caracole {line}");
        rows.push(row);
    }
    Ok(rows)
}

fn column(case: &Case) -> String {
    let half = case.cells.isqrt() / 2 - 1;
    format!("render {{}} --window 0,-{half},0,{half}")
}

fn saved_table(bench: &Bench, case: &Case) -> Result<Vec<Row>> {
    saved_beside_live(bench, case, &[format!("place {{}} --cells {}", case.cells / 4), column(case)])
}

fn nonzero_owners(bench: &Bench, case: &Case) -> Result<Vec<Row>> {
    // Riders fill few cells, so the term is picked by the count of pieces.
    let pieces: u64 = Job::new(bench, &case.counting()).run()?.counts().iter().sum();
    let terms = format!("terms {} --from {} -n 3 --json --of", case.words, pieces / 2 + 1);
    let row = pair(bench, &format!("{terms} owner --then nonzero"), &format!("{terms} occupied"), |owners, labels| {
        let cell = Job::new(bench, &format!("cell {} --label {} --json", case.words, labels.json()[0])).run()?;
        Ok(!cell.is_done() || cell.json()["army"] == owners.json()[0])
    })?;
    Ok(vec![row])
}

fn outputs(bench: &Bench, case: &Case) -> Result<Vec<Row>> {
    // An analysis takes whole rings.
    let rings = format!("{} --radius {} --json", case.words, case.ring());
    let lines =
        ["place {} -o x.png", "place {} -o x.caracole", "analyse {}", "place {}"].map(|it| it.replace("{}", &rings));
    let [picture, saving, analysis, counting] = time_lines(bench, lines.each_ref().map(String::as_str))?;
    let mut rows = Vec::new();
    for (line, run) in lines.iter().zip([picture, saving, analysis]) {
        let counts = serde_json::from_value(run.json()["counts"].take()).unwrap_or_else(|_| run.counts());
        ensure!(!run.is_done() || !counting.is_done() || counts == counting.counts(), "{line} has other counts");
        rows.push(Row::new(line, run, Some(&counting)));
    }
    Ok(rows)
}

/// The other build is the yardstick.
fn listing(bench: &Bench) -> Result<()> {
    let mut rows = Vec::new();
    for source in ["knight knight", "knight zebra --of owner", "--walk wazir"] {
        let mut listed = None;
        for format in ["list", "json", "bfile --offset 1"] {
            let line = format!("terms {source} -n {LISTED_TERMS} --format {format}");
            let job = Job::new(bench, &line);
            let other = job.beside(bench)?;
            let mut runs = in_turns(&[&job].into_iter().chain(&other).collect::<Vec<_>>(), bench.args.runs)?;
            let run = runs.remove(0);
            ensure!(runs.iter().all(|theirs| theirs.output == run.output), "the other build differs on {line}");
            let terms = terms_in(&run.output, format);
            ensure!(terms.len() == LISTED_TERMS, "{line} has {} terms", terms.len());
            ensure!(*listed.get_or_insert(terms.clone()) == terms, "{line} differs from the list");
            rows.push(Row::new(&line, run, runs.first()));
        }
    }
    print_summary("Listing terms, beside the other build", &rows, bench.args.beside.as_ref().map(|_| 0.125));
    Ok(())
}

fn terms_in(text: &str, format: &str) -> Vec<u64> {
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    let numbers = lines.flat_map(|line| line.split(|it: char| !it.is_ascii_digit())).filter_map(|it| it.parse().ok());
    // A b-file has an index before each term.
    let indices = usize::from(format.starts_with("bfile"));
    numbers.skip(indices).step_by(1 + indices).collect()
}
