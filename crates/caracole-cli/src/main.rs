//! The `caracole` command.

mod args;
mod atlas;
mod commands;
mod console;
mod export;
mod failure;
mod output;
mod parallel;
mod picture;
mod published;
mod saved;
mod sequence;
mod server;
mod subject;

use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};
use commands::*;
use failure::{Failure, Result};
use std::io::Write;
use std::process::ExitCode;

/// Red and black knights and the trapped knight, on a chessboard numbered along a spiral
#[derive(Parser)]
#[command(
    name = "caracole",
    version,
    max_term_width = 120,
    after_help = "Examples:
  caracole explore                                      watch and zoom in a browser
  caracole place knight knight --cells 1e10 -o out.png  draw ten billion cells
  caracole walk knight                                  trap the knight
  caracole terms --of army:1 -n 20                      Black's cells, A392177

Numbers may be typed as 1000000, 1,000,000, 1e6, 10^6, 2^20 or 1M."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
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

fn run() -> Result<()> {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if !error.use_stderr() => return Ok(error.print()?),
        Err(error) if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => error.exit(),
        Err(error) => return Err(Failure::Input(one_line(&error))),
    };
    console::catch_interrupts();
    match cli.command {
        Command::Explore(args) => explore::run(args),
        Command::Place(args) => place::run(args),
        Command::Walk(args) => walk::run(args),
        Command::Terms(args) => terms::run(args),
        Command::Render(args) => render::run(args),
        Command::Animate(args) => animate::run(args),
        Command::Cell(args) => cell::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Oeis(args) => oeis::run(args),
        Command::Survey(args) => survey::run(args),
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

fn main() -> ExitCode {
    let (failure, status) = match run() {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(failure) if console::interrupted() => (failure, console::INTERRUPTED_STATUS),
        Err(failure @ Failure::Input(_)) => (failure, 2),
        Err(failure) => (failure, 1),
    };
    console::tell(format!("caracole: {}", failure.message().replace(char::is_control, " ")));
    ExitCode::from(status)
}
