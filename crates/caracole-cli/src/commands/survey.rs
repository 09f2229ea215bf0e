//! `caracole survey`

use crate::atlas::{Class, Folder, Plan};
use crate::console::{Meter, say, tell};
use crate::failure::{Failure, Result, refuse};
use crate::{output, parallel, server};
use caracole::__private::text::grouped;
use caracole::__private::{game, number, piece};
use caracole::{Board, Game};
use std::path::PathBuf;

const MOST_UNASKED: u64 = 100_000;
const MOST_GAMES: u64 = 1_000_000_000;
/// A smaller board has too few cells in a ring to measure.
const RADII: std::ops::RangeInclusive<u64> = 16..=10_000_000;

/// Play every line-up of some pieces, and make an atlas of them
#[derive(clap::Args)]
#[command(after_help = "Run it again to resume. The status is 1 if any game failed.

Examples:
  caracole survey --pieces wazir ferz knight --armies 2 --radius 2000 -o atlas
  caracole survey --pieces knight --armies 3 --every-matrix --radius 1000 --shard 1/4 -o matrices
  caracole explore atlas")]
pub struct Args {
    /// The leapers to choose from
    #[arg(long, value_name = "PIECE", num_args = 1.., required = true)]
    pieces: Vec<String>,
    /// The armies in each game
    #[arg(long, value_name = "K", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=32))]
    armies: u32,
    /// Play rings 0 to R of each game; at least 16
    #[arg(long, value_name = "R", default_value_t = 500, value_parser = number::count, allow_hyphen_values = true)]
    radius: u64,
    /// Who keeps out whom: others, previous, next, all, none, or a matrix
    #[arg(long, value_name = "RULE")]
    attacks: Option<String>,
    /// Play each line-up with all 2^(K*K) attack matrices
    #[arg(long, conflicts_with = "attacks")]
    every_matrix: bool,
    /// Look through this many cells for a proof, up to 4e10; 0 looks for none [default: those within the radius]
    #[arg(long, value_name = "N", value_parser = number::count)]
    prove_cells: Option<u64>,
    /// Play only every N-th game, starting with the I-th
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: (u64, u64),
    /// Games to play at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    jobs: Option<u16>,
    /// Go ahead with more than 100,000 games
    #[arg(long)]
    yes: bool,
    /// Link each picture to an explorer hosted here
    #[arg(long, value_name = "URL", value_parser = server::explorer_url)]
    explorer_url: Option<String>,
    /// The folder to fill
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let parts = text.split_once('/').and_then(|(i, n)| Some((number::count(i).ok()?, number::count(n).ok()?)));
    parts.filter(|&(i, n)| (1..=n).contains(&i)).ok_or("write I/N with I from 1 to N, such as 2/8")
}

fn plan(args: &Args) -> Result<Plan> {
    let mut pieces: Vec<String> = Vec::new();
    for piece in piece::line_up(&args.pieces.join(" "))? {
        if game::has_riders(&Game::new(Board::Square, [piece.clone()])?) {
            refuse!("surveys are of leapers, and '{piece}' is a rider");
        } else if !pieces.contains(&piece.to_string()) {
            pieces.push(piece.to_string());
        }
    }
    let Some(first) = pieces.first() else { refuse!("--pieces names no piece") };
    if !RADII.contains(&args.radius) {
        refuse!("--radius must be from {} to {} for a survey", RADII.start(), grouped(RADII.end()));
    }
    let sample = Game::new(Board::Square, vec![first.parse()?; args.armies as usize])?;
    let sample = args.attacks.iter().try_fold(sample, |sample, rule| sample.with_attacks(rule))?;
    let attacks = (!args.every_matrix).then(|| game::attack_rule(&sample));
    let plan = Plan { pieces, armies: args.armies, attacks, radius: args.radius, prove_cells: 0 };
    Ok(Plan { prove_cells: args.prove_cells.unwrap_or(plan.cells()), ..plan })
}

pub fn run(args: Args) -> Result<()> {
    let plan = plan(&args)?;
    let count = match u64::try_from(plan.count()) {
        Ok(count @ ..=MOST_GAMES) if args.yes || count <= MOST_UNASKED => count,
        Ok(count @ ..=MOST_GAMES) => refuse!("that is {} games; add --yes to play them all", grouped(count)),
        _ => refuse!("that is {} games, and the limit, even with --yes, is 10^9", grouped(plan.count())),
    };
    let (folder, (shard, shards)) = (Folder::open(&args.output, plan)?, args.shard);
    let (mine, jobs) =
        (count.saturating_sub(shard - 1).div_ceil(shards), args.jobs.map_or_else(parallel::cores, usize::from));
    let memory = output::memory_budget() / mine.clamp(1, jobs as u64);
    let (mut meter, mut played, mut failed) = (Meter::new("games"), 0, 0);
    let outcome = parallel::in_order(
        jobs,
        mine,
        |turn, wanted| {
            let index = shard - 1 + turn * shards;
            (!folder.is_done(index)).then(|| folder.survey(index, memory, wanted))
        },
        |turn, result| {
            meter.update(turn + 1, mine)?;
            let error = match result {
                None => return Ok(true),
                Some(Ok(record)) => record.error.map(|error| format!("{}: {error}", record.game)),
                Some(Err(failure)) => Some(failure.message().into()),
            };
            played += 1;
            if let Some(error) = error {
                failed += 1;
                meter.tell(format!("Game {} failed: {error}", shard + turn * shards));
            }
            Ok(true)
        },
    );
    drop(meter);
    let records = folder.publish(args.explorer_url.as_deref())?;
    outcome.map_err(|failure| Failure::Failed(format!("{}; run the same command to resume", failure.message())))?;
    let tally = |class: Class| {
        let games = records.iter().filter(|record| record.class == class).count();
        (games > 0).then(|| format!("  {:<14} {}", class.name(), grouped(games)))
    };
    let shown = args.output.display();
    say!("Played {} now. {shown} holds {} of {} games.", grouped(played), grouped(records.len()), grouped(count));
    for line in Class::ALL.into_iter().filter_map(tally) {
        say!("{line}");
    }
    tell(format!("To browse them: caracole explore {shown}"));
    if failed > 0 { Err(Failure::Failed(format!("{} of the games failed", grouped(failed)))) } else { Ok(()) }
}
