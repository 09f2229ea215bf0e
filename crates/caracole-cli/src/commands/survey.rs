//! `caracole survey`

use crate::args::{BoardArgs, RuleArgs, cores, from_1_to, mention_limit};
use crate::atlas::{self, Class, Folder, Plan, Sample};
use crate::console::{refuse, say, tell};
use crate::files::pasteable;
use crate::server;
use crate::style::ViewArg;
use caracole::text::grouped;
use caracole::{Analysis, Board, Budget, Error, Game, Piece, ProofSearch, Result, Source, Unit, number};
use std::ops::ControlFlow;
use std::path::PathBuf;

const DEFAULT_RADIUS: u64 = 2000;
const MOST_UNASKED: u64 = 100_000;
const MOST_GAMES: u64 = 1_000_000_000;
const LARGEST_RADIUS: u64 = 10_000_000;
/// Each of its shells has four times the cells of the last.
const DEFAULT_HILBERT_RADIUS: u64 = 11;

/// Play every line-up of some pieces, and make an atlas of them
#[derive(clap::Args)]
#[command(mut_arg("first", |arg| arg.hide(true)))]
#[command(after_help = "Run it again to resume. The status is 1 if any game failed.

Examples:
  caracole survey --pieces wazir ferz knight --radius 20000 -o atlas
  caracole survey --pieces knight --armies 3 --every-matrix --shard 1/8 -o all
  caracole survey --pieces W F N C Z --armies 4 --sample 50 -o hunt
  caracole explore atlas")]
pub struct Args {
    /// The pieces to choose from; riders need --blocking
    #[arg(long, value_name = "PIECE", num_args = 1.., required = true)]
    pieces: Vec<String>,
    /// The folder to fill
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The armies in each game
    #[arg(long, value_name = "K", default_value_t = 2, value_parser = from_1_to::<32>)]
    armies: u16,
    /// Play rings 0 to R of each game; at least 16 on the square spiral [default: 2000, or that of the survey in the folder]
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
    /// Which random sample
    #[arg(long, value_name = "S", default_value = "1", value_parser = number::count, requires = "sample")]
    seed: u64,
    /// Look through this many cells for a proof, up to 4e10; 0 looks for none [default: those within the radius]
    #[arg(long, value_name = "N", value_parser = number::count)]
    prove_cells: Option<u64>,
    /// Play only every N-th game, starting with the I-th
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: (u64, u64),
    /// Games to play at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = from_1_to::<4096>)]
    jobs: Option<u16>,
    /// Go ahead with more than 100,000 games in this shard
    #[arg(long)]
    yes: bool,
    /// How the cells of each picture become colours [default: auto]
    #[arg(long, value_enum, ignore_case = true)]
    view: Option<ViewArg>,
    /// Link each picture to an explorer hosted here
    #[arg(long, value_name = "URL", value_parser = server::explorer_url)]
    explorer_url: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
}

fn shard(text: &str) -> Result<(u64, u64), &'static str> {
    let parts = text.split_once('/').and_then(|(i, n)| Some((number::count(i).ok()?, number::count(n).ok()?)));
    parts.filter(|&(i, n)| (1..=n).contains(&i)).ok_or("write I/N with I from 1 to N, such as 2/8")
}

/// A game of the family, in which every army has this piece.
fn game_of(piece: &Piece, args: &Args) -> Result<Game> {
    let mut options = [args.board.options(), args.rules.options()].concat();
    options.extend(args.attacks.clone().map(|rule| ("attacks", rule)));
    options.extend(args.rules.moves.map(|moves| ("moves", moves.to_string())));
    let game = Game::new(Board::Square, vec![piece.clone(); args.armies as usize])?.with_options(options)?;
    if game.has_riders() && !game.has_blocking() {
        refuse!("surveys are of leapers, or of riders with --blocking, and '{piece}' is a rider");
    }
    Ok(game)
}

fn radius(args: &Args, game: &Game) -> Result<u64> {
    let board = game.arena();
    let usual = if board.kind() == Board::Hilbert { DEFAULT_HILBERT_RADIUS } else { DEFAULT_RADIUS };
    let radius = args.radius.or_else(|| atlas::radius_in(&args.output)).unwrap_or(usual);
    let fewest = Analysis::FEWEST_CELLS;
    let least = (0..=fewest).find(|&it| board.cells_within(it).is_some_and(|cells| cells >= fewest));
    let Some(least) = least else { refuse!("a survey needs a board of at least {} cells", grouped(fewest)) };
    if game.has_blocking() && args.radius.is_some() {
        refuse!("blocked riders can reopen any cell, so no region is final: give --moves N in place of a size");
    } else if !(least..=LARGEST_RADIUS).contains(&radius) {
        refuse!("--radius must be from {least} to {} for a survey", grouped(LARGEST_RADIUS));
    }
    let most = Source::live(game, &Budget::default()).most_cells();
    if board.cells_within(radius).is_none_or(|cells| cells > most) {
        refuse!("that radius is too far to play: the limit for these games is {} cells", grouped(most));
    }
    Ok(radius)
}

fn plan(args: &Args) -> Result<Plan> {
    let (mut pieces, mut example) = (Vec::new(), None);
    for piece in Piece::line_up(&args.pieces.join(" "))? {
        example = Some(game_of(&piece, args)?);
        if !pieces.contains(&piece.to_string()) {
            pieces.push(piece.to_string());
        }
    }
    let Some(example) = example else { refuse!("--pieces names no piece") };
    if args.board.first.is_some() {
        refuse!("a survey shows no labels, so it has no --first");
    } else if args.sample == Some(0) {
        refuse!("--sample must be at least 1");
    }
    let rules = example.options().into_iter().filter(|(name, _)| *name != "attacks");
    let plan = Plan {
        pieces,
        armies: args.armies.into(),
        attacks: (!args.every_matrix).then(|| example.attack_rule()),
        radius: radius(args, &example)?,
        prove_cells: 0,
        rules: rules.map(|(name, value)| (name.into(), value)).collect(),
        sample: args.sample.map(|games| Sample { games, seed: args.seed }),
    };
    Ok(Plan { prove_cells: args.prove_cells.unwrap_or(plan.cells()), ..plan })
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    let plan = plan(&args)?;
    let Ok(count @ ..=MOST_GAMES) = u64::try_from(plan.count()) else {
        refuse!(
            "that is {} games, and the limit, even with --yes, is 10^9; --sample N plays some of them",
            grouped(plan.count())
        );
    };
    let (shard, shards) = args.shard;
    let own_count = count.saturating_sub(shard - 1).div_ceil(shards);
    if own_count > MOST_UNASKED && !args.yes {
        refuse!("that is {} games; add --yes to play them all, or --sample N", grouped(own_count));
    }
    let folder = Folder::open(&args.output, plan)?;
    mention_limit("--prove-cells", args.prove_cells, ProofSearch::MAX_CELLS);
    let jobs = args.jobs.map_or_else(cores, usize::from);
    // Equal parts make a game's result the same whatever is played beside it.
    let memory = budget.spare_memory() / own_count.clamp(1, jobs as u64);
    let index_of = |turn: u64| shard - 1 + turn * shards;
    let play = |turn, budget: &Budget| {
        (!folder.is_done(index_of(turn)))
            .then(|| folder.survey(index_of(turn), args.view.unwrap_or(ViewArg::Auto).into(), &budget.part(memory)))
    };
    let (mut played, mut failed) = (0, 0);
    let outcome = budget.in_parallel(jobs, own_count, play, |turn, result| {
        budget.report(Unit::Games, turn + 1, own_count)?;
        played += u64::from(result.is_some());
        let error = result.and_then(|result| match result {
            Ok(record) => record.error.map(|error| format!("{}: {error}", record.game)),
            Err(error) => Some(error.to_string()),
        });
        if let Some(error) = error {
            failed += 1;
            tell(format!("Game {} failed: {error}", index_of(turn) + 1));
        }
        Ok(ControlFlow::Continue(()))
    });
    let records = folder.publish(args.explorer_url.as_deref(), budget)?;
    outcome.map_err(|error| error.reworded(|text| format!("{text}; run the same command to resume")))?;
    let tally = |class: Class| {
        let games = records.iter().filter(|record| record.class == class).count();
        (games > 0).then(|| format!("  {:<14} {}", class.name(), grouped(games)))
    };
    let shown = args.output.display();
    say!(
        "Played {} now. {shown} holds {} of {} games.",
        grouped(played),
        grouped(records.len()),
        grouped(folder.plan.count())
    );
    for line in Class::ALL.into_iter().filter_map(tally) {
        say!("{line}");
    }
    if args.view.is_some() && played < own_count {
        tell("The games that were played before keep their pictures. To draw all in this view, use a new folder.");
    }
    tell(format!("To browse them: caracole explore {}", pasteable(&args.output)));
    if failed > 0 { Err(Error::Failed(format!("{} of the games failed", grouped(failed)))) } else { Ok(()) }
}
