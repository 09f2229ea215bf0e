//! `caracole survey`

use crate::args::{BoardArgs, RuleArgs};
use crate::console::{say, tell};
use crate::files::pasteable;
use crate::game::given;
use crate::server;
use caracole::picture::Colouring;
use caracole::survey::Survey;
use caracole::text::grouped;
use caracole::{Budget, Error, Result, number};
use std::path::PathBuf;

/// Play every line-up of some pieces, and make an atlas of them
#[derive(clap::Args)]
#[command(mut_arg("first", |arg| arg.hide(true)))]
#[command(after_help = "Run it again to resume, or with a larger --radius or --prove-cells to deepen it.
The status is 1 if any game failed.

Examples:
  caracole survey --pieces wazir ferz knight --radius 20000 -o atlas
  caracole survey --pieces knight --armies 3 --every-matrix --shard 1/8 -o all
  caracole survey --pieces W F N C Z --armies 4 --sample 50 -o hunt
  caracole explore atlas")]
pub struct Args {
    /// The pieces to choose from; leapers:4 is every (a,b)-leaper with a ≤ b ≤ 4; riders need --blocking
    #[arg(long, value_name = "PIECE", num_args = 1.., required = true)]
    pieces: Vec<String>,
    /// The folder to make the atlas in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The armies in each game [default: 2]
    #[arg(long, value_name = "K", value_parser = number::count)]
    armies: Option<u64>,
    /// Play rings 0 to R of each game; at least 16 on the square spiral [default: that of the atlas in the folder, or
    /// 2000; 11 on hilbert]
    #[arg(long, value_name = "R", value_parser = number::count, allow_hyphen_values = true)]
    radius: Option<u64>,
    /// Who keeps out whom: others, previous, next, all, none, or a matrix
    #[arg(long, value_name = "RULE")]
    attacks: Option<String>,
    /// Play each line-up with all 2^(K*K) attack matrices
    #[arg(long, conflicts_with = "attacks")]
    every_matrix: bool,
    #[command(flatten)]
    board: BoardArgs,
    /// Play only this many games of the family, picked at random; a larger sample can follow in the same folder
    #[arg(long, value_name = "N", value_parser = number::count)]
    sample: Option<u64>,
    /// Which random sample [default: 1]
    #[arg(long, value_name = "S", value_parser = number::count, requires = "sample")]
    seed: Option<u64>,
    /// Look through at least this many cells for a proof, up to 1e15, and further while that is cheap; 0 looks for none
    /// [default: those within the radius]
    #[arg(long, value_name = "N", value_parser = number::count)]
    prove_cells: Option<u64>,
    /// Play only every N-th game, starting with the I-th
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// Go ahead with more than 100,000 games in this shard
    #[arg(long)]
    yes: bool,
    /// How the cells of each picture become colours: shares, grain or auto [default: auto]
    #[arg(long)]
    view: Option<Colouring>,
    /// Link each picture to an explorer hosted here
    #[arg(long, value_name = "URL", value_parser = server::explorer_url)]
    explorer_url: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
}

fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let parts = text.split_once('/').and_then(|(i, n)| Some((number::count(i).ok()?, number::count(n).ok()?)));
    parts.ok_or("write I/N with I from 1 to N, such as 2/8")
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let rules = [args.board.options(), args.rules.options(), given([("attacks", args.attacks)])].concat();
    let survey = Survey {
        folder: args.output,
        pieces: args.pieces.join(" "),
        armies: args.armies,
        rules: rules.into_iter().map(|(name, value)| (name.into(), value)).collect(),
        every_matrix: args.every_matrix,
        radius: args.radius,
        sample: args.sample,
        seed: args.seed,
        prove_cells: args.prove_cells,
        shard: args.shard,
        is_confirmed: args.yes,
        colouring: args.view,
        explorer_url: args.explorer_url,
    };
    let report = survey.run(budget, |failure| tell(failure))?;
    say!("{}", report.text());
    tell(format!("To browse them: caracole explore {}", pasteable(&survey.folder)));
    match report.failed {
        0 => Ok(()),
        failed => Err(Error::failed(format!("{} of the games failed", grouped(failed)))),
    }
}
