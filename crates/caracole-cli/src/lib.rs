//! The `caracole` command as a function, for the binary and for the Python package. To play games from Rust, use the
//! crate `caracole`.

#![deny(missing_docs)]

mod aim;
mod args;
mod commands;
mod complaints;
mod console;
mod files;
mod game;
mod help;
mod memory;
mod meter;
mod published;
mod sequence;
mod server;
mod signals;
mod style;

use caracole::error::ErrorKind;
use caracole::{Budget, Result};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use commands::*;
use std::ffi::OsString;
use std::io::Write;

pub use memory::{machine_memory, memory_limit, parse_memory};
pub use server::explorer_url;

/// Red and black knights and the trapped knight, on a chessboard numbered along a spiral
#[derive(Parser)]
#[command(
    name = "caracole",
    version,
    max_term_width = 120,
    after_help = "Examples:
  caracole explore                        watch and zoom in a browser
  caracole place --cells 1e10 -o out.png  draw ten billion cells
  caracole walk knight                    trap the knight
  caracole terms --of army:1 -n 20        Black's cells, A392177

Numbers may be typed as 1000000, 1,000,000, 1e6, 1M or, in quotes on Windows, 10^6 and 2^20."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The most memory to use, such as 500M or 4G [default: three quarters of the machine's, or of the job's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_memory, help_heading = "Limits")]
    memory: Option<u64>,
    /// The most threads to keep busy, such as a survey's games at once [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", value_parser = jobs, help_heading = "Limits")]
    #[arg(allow_negative_numbers = true)]
    jobs: Option<u64>,
}

/// Whatever is no count is taken as 0, which is refused with the range that is allowed.
fn jobs(text: &str) -> Result<u64> {
    Ok(caracole::number::count(text).unwrap_or(0))
}

#[derive(Subcommand)]
enum Command {
    Explore(explore::Args),
    Place(place::Args),
    Walk(walk::Args),
    Terms(terms::Args),
    Render(render::Args),
    Animate(Box<animate::Args>),
    Cell(cell::Args),
    Analyse(analyse::Args),
    Prove(prove::Args),
    Verify(verify::Args),
    Oeis(oeis::Args),
    Survey(survey::Args),
    /// List the named pieces
    Pieces(lists::Args),
    /// List the named games
    Presets(lists::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(caracole completions bash)")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs a command within a budget that Ctrl-C cancels, and returns its status.
fn run_command(cli: Cli) -> u8 {
    let budget = memory::budget(cli.memory).on_progress(console::show_progress);
    signals::cancel_on_interrupt(&budget);
    let outcome = budget.clone().with_threads(cli.jobs).and_then(|budget| {
        let _program = memory::reserve_program(&budget)?;
        dispatch(cli.command, &budget)
    });
    let Err(error) = outcome else { return 0 };
    let status = match error.kind() {
        // Whoever read our output has what they wanted.
        ErrorKind::ClosedPipe => return 0,
        // An interrupt may also reach a helper such as ffmpeg, whose failure is then noticed first.
        _ if budget.is_cancelled() => signals::INTERRUPTED_STATUS,
        _ if error.is_bad_input() => complaints::BAD_INPUT_STATUS,
        _ => 1,
    };
    console::tell(format!("caracole: {}", console::worded(&error)));
    status
}

fn dispatch(command: Command, budget: &Budget) -> Result<()> {
    match command {
        Command::Explore(args) => explore::run(args, budget),
        Command::Place(args) => place::run(args, budget),
        Command::Walk(args) => walk::run(args, budget),
        Command::Terms(args) => terms::run(args, budget),
        Command::Render(args) => render::run(args, budget),
        Command::Animate(args) => animate::run(*args, budget),
        Command::Cell(args) => cell::run(args, budget),
        Command::Analyse(args) => analyse::run(args, budget),
        Command::Prove(args) => prove::run(args, budget),
        Command::Verify(args) => verify::run(args, budget),
        Command::Oeis(args) => oeis::run(args, budget),
        Command::Survey(args) => survey::run(args, budget),
        Command::Pieces(args) => lists::pieces(args),
        Command::Presets(args) => lists::presets(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "caracole", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
    }
}

/// Runs a command line, whose first word is the program's name, and returns its exit status. It takes over the process's
/// signals and may end the process, so it is the last thing that a program does.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = help::arranged(Cli::command()).try_get_matches_from(words);
    let status = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => run_command(cli),
        Err(complaint) => complaints::show(&complaint),
    };
    console::clear_progress();
    signals::end_if_interrupted();
    status
}
