//! The `caracole` command as a function, for the binary and for the Python package. To play games from Rust, use the
//! crate `caracole`.

#![deny(missing_docs)]

mod aim;
mod args;
mod atlas;
mod commands;
mod console;
mod files;
mod game;
mod json;
mod memory;
mod meter;
mod published;
mod sequence;
mod server;
mod signals;
mod style;
mod tally;

use caracole::{Budget, Error, Result};
use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};
use commands::*;
use std::ffi::OsString;
use std::io::Write;

pub use memory::{machine_memory, memory_limit, parse_memory};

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
}

#[derive(Subcommand)]
enum Command {
    Explore(explore::Args),
    Place(place::Args),
    Walk(walk::Args),
    Terms(terms::Args),
    Render(render::Args),
    Animate(animate::Args),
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

fn parse_and_dispatch(words: Vec<OsString>) -> Result<()> {
    let cli = match Cli::try_parse_from(words) {
        Ok(cli) => cli,
        Err(error) if !error.use_stderr() => return Ok(error.print()?),
        Err(error) if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => error.exit(),
        Err(error) => return Err(Error::Input(one_line(&error))),
    };
    let (budget, _program) = memory::budget(cli.memory)?;
    signals::cancel_on_interrupt(&budget);
    let budget = budget.on_progress(console::show_progress);
    // An interrupt may also reach a helper such as ffmpeg, whose failure is then noticed first.
    dispatch(cli.command, &budget).map_err(|error| match error {
        Error::ClosedPipe(_) => error,
        _ if budget.is_cancelled() => Error::Cancelled(error.to_string()),
        _ => console::with_advice(error),
    })
}

fn dispatch(command: Command, budget: &Budget) -> Result<()> {
    match command {
        Command::Explore(args) => explore::run(args, budget),
        Command::Place(args) => place::run(args, budget),
        Command::Walk(args) => walk::run(args, budget),
        Command::Terms(args) => terms::run(args, budget),
        Command::Render(args) => render::run(args, budget),
        Command::Animate(args) => animate::run(args, budget),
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

/// Clap's complaint and its tips, without the usage.
fn one_line(error: &clap::Error) -> String {
    if let (Some(cause), Some(option)) =
        (std::error::Error::source(error), error.get(clap::error::ContextKind::InvalidArg))
    {
        let option = option.to_string();
        return option
            .split(' ')
            .next()
            .filter(|name| name.starts_with('-'))
            .map_or(cause.to_string(), |name| format!("{name}: {cause}"));
    }
    let text = error.to_string();
    let lines =
        text.lines().map(str::trim).take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    lines
        .filter(|line| !line.is_empty() && !line.starts_with("tip: to pass"))
        .collect::<Vec<_>>()
        .join(" ")
        .replacen("error: ", "", 1)
        .replace(" tip: ", "; ")
}

/// Runs a command line, whose first word is the program's name, and returns its exit status. It takes over the process's
/// signals and may end the process, so it is the last thing that a program does.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = parse_and_dispatch(words.into_iter().collect());
    console::clear_progress();
    let status = match &outcome {
        // Whoever read our output has what they wanted.
        Ok(()) | Err(Error::ClosedPipe(_)) => 0,
        Err(Error::Cancelled(_)) => signals::INTERRUPTED_STATUS,
        Err(error) if error.is_bad_input() => 2,
        Err(_) => 1,
    };
    if let Some(error) = outcome.err().filter(|_| status != 0) {
        console::tell(format!("caracole: {}", error.to_string().replace(char::is_control, " ")));
    }
    signals::end_if_interrupted();
    status
}
