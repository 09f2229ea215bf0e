//! Games and walks through Python, beside the command.

use super::draw::{Draw, FAMILIES};
use super::runs::{Ending, Job, time};
use super::table::{Row, print_summary};
use crate::bench::harness::Bench;
use crate::bench::python::with_package;
use crate::paths;
use anyhow::{Result, ensure};
use serde_json::json;
use xshell::Shell;

const SIDES: [u64; 2] = [201, 3001];

pub fn run(bench: &Bench, shell: &Shell) -> Result<()> {
    let python = with_package(bench, shell)?;
    std::fs::copy(paths::root().join("xtask/src/bench/wide/asking.py"), bench.file("asking.py"))?;
    let mut draw = Draw::new(bench.args.seed);
    let mut lines: [Vec<String>; 4] = Default::default();
    let [counts, arrays, terms, walks] = &mut lines;
    for side in SIDES {
        for family in FAMILIES {
            let case = draw.case(family, side);
            counts.push(case.counting());
            arrays.push(format!("{} -o board.npy", case.counting()));
            terms.push(format!("terms {} --of labels --count {} --json", case.words, case.cells / 100));
            walks.push(format!("walk {} --max-steps {} --json", draw.walk(), case.cells / 10));
        }
    }
    for (what, lines) in ["Counts", "Arrays", "Terms", "Walks"].into_iter().zip(lines) {
        let mut rows = Vec::new();
        for line in lines {
            let command = Job::new(bench, &line);
            let script = Job { program: python.clone(), ..Job::new(bench, &format!("asking.py {line}")) };
            rows.extend(compare(bench, &line, &command, script)?);
        }
        print_summary(&format!("{what} from Python, beside the command"), &rows, None);
    }
    Ok(())
}

/// The row has the time of the call, without that of starting Python.
fn compare(bench: &Bench, line: &str, command: &Job, mut script: Job) -> Result<Option<Row>> {
    let [told] = time(bench, [command], bench.args.runs)?;
    if !told.is_done() {
        return Ok(None);
    }
    // The script reads the command's array, which a job would remove if it followed -o.
    script.words.iter_mut().filter(|word| *word == "-o").for_each(|word| *word = "--array".into());
    let mut runs = Vec::new();
    for _ in 0..bench.args.runs {
        let mut run = script.run()?;
        if run.ending != Ending::Stopped {
            let reply = told.json();
            let expected = match script.words[1].as_str() {
                "place" => json!(told.counts()),
                "walk" => json!([reply["moves"], reply["last"]]),
                _ => reply,
            };
            ensure!(run.json()["answer"] == expected, "{script} failed, or differs from the command");
            run.seconds = run.json()["seconds"].as_f64().expect("the script tells it");
        }
        runs.push(run);
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(Some(Row::new(line, runs.swap_remove(runs.len() / 2), Some(&told))))
}
