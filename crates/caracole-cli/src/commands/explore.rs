//! `caracole explore`

use crate::args::PlayArgs;
use crate::console::{say, tell};
use crate::server::{self, Site};
use caracole::open::Subject;
use caracole::proof::Proof;
use caracole::refuse;
use caracole::saved::SavedBoard;
use caracole::source::MemoryBoard;
use caracole::survey;
use caracole::{Budget, Game, Result};
use caracole_explore::{Home, Known, Supplier};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Watch, zoom and share both games in a browser
#[derive(clap::Args)]
#[command(mut_arg("max_steps", |arg| arg.hide(true)))]
#[command(after_help = "GAME may also be an atlas: a folder that caracole survey wrote.

Examples:
  caracole explore
  caracole explore knight zebra antelope --attacks previous
  caracole explore board.caracole
  caracole explore --walk knight")]
pub struct Args {
    /// The port to listen on; if it is busy, another is taken
    #[arg(long, value_name = "N", default_value_t = 2084)]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Point an atlas's links at an explorer hosted here
    #[arg(long, value_name = "URL", value_parser = server::explorer_url)]
    explorer_url: Option<String>,
    #[command(flatten)]
    play: PlayArgs,
}

pub fn run(args: Args, budget: &Budget) -> Result<()> {
    if args.play.variant.max_steps.is_some() {
        refuse!("the explorer has a Stop button in place of --max-steps");
    }
    let atlas = args.play.path().filter(|path| path.is_dir()).map(Path::to_owned);
    let (opening, supplier) = match &atlas {
        Some(folder) => survey::check(folder).map(|()| (Home::default(), Some(survey_supplier(folder.clone()))))?,
        None if args.explorer_url.is_some() => refuse!("--explorer-url is for a folder that caracole survey wrote"),
        None => match args.play.subject(budget)? {
            Subject::Walk(plan) => (Home::walk(&plan.rules), None),
            subject => (opening(&subject, budget)?, Some(supplier(subject))),
        },
    };
    let listener = server::listen(args.port)?;
    let port = listener.local_addr()?.port();
    if ![0, port].contains(&args.port) {
        tell(format!("Port {} is not free, so this is on another.", args.port));
    }
    let address = format!("http://127.0.0.1:{port}/{}", if atlas.is_some() { "atlas/" } else { "" });
    say!("{address}");
    tell("The explorer is at that address. Ctrl-C stops it.");
    if !args.no_open {
        std::thread::spawn(|| open::that(address).map_err(|_| tell("No browser could be started; open it yourself.")));
    }
    server::serve(listener, Site { opening, atlas, explorer_url: args.explorer_url }, supplier, budget)
}

fn opening(subject: &Subject, budget: &Budget) -> Result<Home> {
    if let Subject::Proof(proof) = subject {
        proof.board(budget)?;
    }
    let cells = if let Subject::Saved(board) = subject { Some(board.cells().max(1)) } else { None };
    Ok(Home::game(subject.game()?, cells))
}

/// Gives a page the cells that came with GAME, whenever it opens a game with those rules.
fn supplier(subject: Subject) -> Supplier {
    Arc::new(move |asked: &Game, budget: &Budget| match &subject {
        _ if subject.game()?.rules() != asked.rules() => Ok(None),
        Subject::Saved(board) => known_board(board, budget),
        Subject::Proof(proof) => Ok(proof.board(budget)?.map(Known::Proof)),
        _ => Ok(None),
    })
}

/// Gives a page the proofs that a survey saved, which may have taken more effort than the page would spend.
fn survey_supplier(folder: PathBuf) -> Supplier {
    Arc::new(move |asked: &Game, budget: &Budget| {
        let Some(json) = survey::certificate(&folder, asked) else { return Ok(None) };
        match Proof::from_json(&json, budget).and_then(|proof| proof.for_game(asked)) {
            Ok(proof) => Ok(Some(Known::Proof(proof))),
            Err(error) => {
                budget.check()?;
                tell(format!("The survey's proof of {} is not used: {error}.", asked.arguments()));
                Ok(None)
            }
        }
    })
}

fn known_board(board: &SavedBoard, budget: &Budget) -> Result<Option<Known>> {
    match MemoryBoard::saved(board, budget) {
        Ok(board) => Ok(Some(Known::Board(Box::new(board)))),
        // The file has been moved or replaced since, and the game can be played without it.
        Err(error) => {
            budget.check()?;
            tell(format!("The game is played afresh, since {} is of no use now: {error}.", board.path().display()));
            Ok(None)
        }
    }
}
