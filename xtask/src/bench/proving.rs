//! Finding a proof, checking it, and asking it about far cells.

use super::answers::cells_within;
use super::figures::timed;
use super::harness::Bench;
use anyhow::{Result, ensure};
use caracole::board::Point;
use caracole::place::reference_board;
use caracole::{BigInt, Budget, Game};

const QUERIES: i32 = 20_000;

pub fn run(bench: &Bench) -> Result<()> {
    let (seconds, theorem) = bench.caracole("prove -o proof.json --json", None)?;
    ensure!(theorem["period"] == 2 && theorem["start_ring"] == 4110, "that is not the known theorem");
    let (plain, _) = timed(|| reference_board(&Game::default(), cells_within(4200) as usize));
    println!(
        "Proving two knights: {seconds:.2} s; the reference on 4,200 rings: {plain:.2} s ({:.1}x)",
        seconds / plain
    );
    checking(bench)?;

    let budget = Budget::default();
    let mut proved = caracole::open(bench.file("proof.json"), &budget)?.source(&budget)?;
    let mut ask = |power: u32| {
        // Across the east band, and well into both solid halves.
        let cell = |index: i32| Point { x: BigInt::from(10).pow(power) + index, y: (index % 1000 - 500).into() };
        let (seconds, owners) = timed(|| -> Result<Vec<_>> {
            let story = |index| proved.cell_at(cell(index));
            (0..QUERIES).map(story).map(|story| Ok(story?.piece.map(|piece| piece.army))).collect()
        });
        owners.map(|owners| (1e6 * seconds / f64::from(QUERIES), owners))
    };
    let ((near, near_owners), (far, far_owners)) = (ask(10)?, ask(100)?);
    ensure!(near_owners == far_owners && far_owners[0] == Some(0) && far_owners[999] == Some(1), "the band differs");
    println!("A cell's owner and move: {near:.1} µs at x = 10^10, {far:.1} µs at 10^100 ({:.1}x)", far / near);
    Ok(())
}

fn checking(bench: &Bench) -> Result<()> {
    let (seconds, theorem) = bench.caracole("verify proof.json --json", None)?;
    ensure!(theorem["start_ring"] == 4110 && theorem["central_radius"] == 396, "that is not the known theorem");
    println!("Checking two knights: {seconds:.2} s");

    let (finding, theorem) = bench.caracole("prove antelope antelope -o late.json --json", None)?;
    ensure!(theorem["start_ring"] == 165_876, "that is not the known theorem");
    let (checking, _) = bench.caracole("verify late.json --json", None)?;
    println!("Two antelopes: {finding:.1} s to prove, {checking:.1} s to check");
    Ok(())
}
