//! Colourings by the least excluded value.

use super::draw::Draw;
use super::runs::time_lines;
use super::table::{Row, print_rows, verdict};
use crate::bench::harness::Bench;
use anyhow::{Result, ensure};

const TERMS: usize = 1_000_000;
const DRAWN: usize = 4;

pub fn run(bench: &Bench, draw: &mut Draw) -> Result<()> {
    let knight = colouring(bench, "knight")?;
    let is_met = knight.run.is_done() && knight.run.seconds < 1.0;
    let mut rows = vec![knight];
    for _ in 0..DRAWN {
        rows.push(colouring(bench, &draw.colouring())?);
    }
    print_rows(&format!("Least excluded values: the knight's in under a second ({})", verdict(is_met)), &rows);
    Ok(())
}

/// The cells of value 0 are those that one army of the piece takes, so that game checks them.
fn colouring(bench: &Bench, words: &str) -> Result<Row> {
    let line = format!("terms --mex {words} -n {TERMS} --json");
    let one_army = format!("place {words} --cells {TERMS} --json");
    let [run, game] = time_lines(bench, [&line, &one_army])?;
    if run.is_done() && game.is_done() {
        let values: Vec<u64> = serde_json::from_str(&run.output)?;
        ensure!(values.len() == TERMS, "caracole {line} has {} terms", values.len());
        let zeros = values.iter().filter(|&&value| value == 0).count();
        ensure!(game.counts() == [zeros as u64], "caracole {line} differs from {one_army}");
    }
    Ok(Row::new(&line, run, None))
}
