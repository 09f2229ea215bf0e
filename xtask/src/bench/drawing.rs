//! The cost of grain, and of a film that zooms.

use super::figures::{figure, median};
use super::harness::Bench;
use anyhow::{Context, Result, ensure};
use std::process::Command;

/// The colours of a PNG, channel by channel.
fn pixels(bench: &Bench, name: &str) -> Result<Vec<u8>> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(bench.file(name))?)).read_info()?;
    let mut bytes = vec![0; reader.output_buffer_size().context("the picture is too large")?];
    reader.next_frame(&mut bytes)?;
    Ok(bytes)
}

fn mean_difference(one: &[u8], other: &[u8]) -> Result<f64> {
    ensure!(one.len() == other.len(), "two pictures differ in size");
    Ok(one.iter().zip(other).map(|(one, other)| f64::from(one.abs_diff(*other))).sum::<f64>() / one.len() as f64)
}

/// Each source's grain is checked against the live game's.
pub fn grain(bench: &Bench) -> Result<()> {
    println!("{:<52} {:>8} {:>8}", "A picture of the default size, seconds", "shares", "grain");
    for (game, largest) in
        [("cycle-knights", 20_000), ("cycle-knight-zebra-antelope", 20_000), ("ferz knight", 200_000)]
    {
        bench.once(&format!("place {game} --radius {largest} --force -o grain.caracole"))?;
        let mut sources = vec![("live", game), ("saved", "grain.caracole")];
        if game == "ferz knight" {
            bench.once(&format!("prove {game} -o proof.json"))?;
            sources.push(("proved", "proof.json"));
        }
        for radius in [500, 4000, largest] {
            let mut expected = None;
            for (kind, source) in &sources {
                let (mut shares, mut grain) = (Vec::new(), Vec::new());
                for _ in 0..bench.args.runs {
                    for (times, view) in [(&mut shares, "shares"), (&mut grain, "grain")] {
                        let line = format!("render {source} --radius {radius} --view {view} -o {view}.png");
                        times.push(bench.once(&line)?.0);
                    }
                }
                let drawn = pixels(bench, "grain.png")?;
                let difference = mean_difference(&drawn, expected.get_or_insert_with(|| drawn.clone()))?;
                ensure!(difference < 1.0, "the grain of {game} to {radius}, {kind}, is not the live game's");
                let (name, shares, grain) = (format!("{game}, radius {radius}, {kind}"), median(shares), median(grain));
                println!("{name:<52} {shares:>8.2} {grain:>8.2} {:>6.2}x", grain / shares);
            }
        }
    }
    Ok(())
}

/// Each film's length is checked, and its last frame against the picture of that window.
pub fn film(bench: &Bench) -> Result<()> {
    bench.once("place --cells 1e12 -o film.caracole")?;
    bench.once("prove -o film.json")?;
    println!("{:<44} {:>8} {:>8} {:>8}", "Ten seconds of 1080p, from 10^12 cells", "own CPU", "wall", "memory");
    for (source, view, rate) in [
        ("film.caracole", "shares", 30),
        ("film.caracole", "grain", 30),
        ("film.caracole", "shares", 60),
        ("film.json", "shares", 30),
    ] {
        let options = format!("{source} --center 400000,0 --size 1920x1080 --view {view}");
        let run = bench.watched(&format!(
            "animate {options} --zoom 500000..150 --start-center 0,0 --seconds 10 --fps {rate} -o film.mp4"
        ))?;
        let last = format!(
            "-v error -y -i film.mp4 -vf select=gte(n\\,{}) -fps_mode passthrough -pix_fmt rgb24 last%d.png",
            10 * rate - 1
        );
        ensure!(
            Command::new("ffmpeg").args(last.split(' ')).current_dir(&bench.folder).status()?.success(),
            "ffmpeg failed"
        );
        bench.once(&format!("render {options} --radius 150 -o still.png"))?;
        let difference = mean_difference(&pixels(bench, "last1.png")?, &pixels(bench, "still.png")?)?;
        ensure!(
            difference < 6.0 && !bench.file("last2.png").exists(),
            "the film of {options} ends wrongly ({difference})"
        );
        std::fs::remove_file(bench.file("last1.png"))?;
        let (cpu, megabytes) = (figure(run.own_cpu_seconds, 0, " s"), figure(run.peak_megabytes, 0, " MB"));
        println!(
            "{:<44} {cpu:>8} {:>6.0} s {megabytes:>8}",
            format!("{source}, {view}, {rate} frames a second"),
            run.seconds
        );
    }
    Ok(())
}
