//! `caracole explore`

use crate::args::PlayArgs;
use crate::console::{say, tell};
use crate::failure::{Result, refuse};
use crate::saved::Database;
use crate::server::{self, Site};
use crate::subject::{Origin, Play, Subject};
use caracole::__private::explore::{Stock, Supplier};
use caracole::__private::game::{file::GameFile, same_rules};
use caracole::__private::walk::file::WalkFile;
use caracole::Game;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// Watch, zoom and share both games in a browser
#[derive(clap::Args)]
#[command(mut_arg("first", |arg| arg.hide(true)), mut_arg("max_steps", |arg| arg.hide(true)))]
#[command(after_help = "GAME may also be a folder that caracole survey wrote.

Examples:
  caracole explore
  caracole explore knight zebra antelope --attacks previous
  caracole explore board.caracole
  caracole explore --walk knight")]
pub struct Args {
    #[command(flatten)]
    play: PlayArgs,
    /// The port to listen on; if it is busy, another is taken
    #[arg(long, value_name = "N", default_value_t = 2084, help_heading = "Server")]
    port: u16,
    /// Print the address without opening a browser
    #[arg(long, help_heading = "Server")]
    no_open: bool,
    /// Point a survey's links at an explorer hosted here
    #[arg(long, value_name = "URL", value_parser = server::explorer_url, help_heading = "Server")]
    explorer_url: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    if args.play.game.board.first.is_some() || args.play.variant.max_steps.is_some() {
        refuse!("the explorer has no --first or --max-steps: it numbers cells as the OEIS does, and has a Stop button");
    }
    let atlas = match &args.play.game.words[..] {
        [word] if Path::new(word).is_dir() && word.parse::<Game>().is_err() => Some(PathBuf::from(word)),
        _ => None,
    };
    let (start, supplier) = match &atlas {
        Some(folder) => crate::atlas::check(folder).map(|()| (Value::Null, None))?,
        None if args.explorer_url.is_some() => refuse!("--explorer-url is for a folder that caracole survey wrote"),
        None => opening(args.play.play()?),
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
    server::serve(listener, Site { start, supplier, atlas, explorer_url: args.explorer_url })
}

/// What the page shows first, and where the cells of that game are already known.
fn opening(play: Play) -> (Value, Option<Supplier>) {
    let Subject { game, origin, .. } = match play {
        Play::Walk(plan) => return (json!({"spec": {"walk": WalkFile::of(&plan.rules)}}), None),
        Play::Place(subject) => subject,
    };
    let mut start = json!({"spec": {"game": GameFile::of(&game)}});
    if let Origin::Saved { cells, .. } = origin {
        start["cells"] = cells.max(1).to_string().into();
    }
    let origin = Mutex::new(origin);
    let supplier = move |asked: &Game| {
        Ok(match &*origin.lock().expect("supplying does not panic") {
            Origin::Saved { path, .. } if same_rules(asked, &game) => {
                // The file may have been replaced since.
                let database = Some(Database::open(path)?).filter(|found| same_rules(&found.game, &game));
                database
                    .map(|database| (database.header, database))
                    .map(|(header, it)| Stock::Saved(Box::new(it), header))
            }
            Origin::Proved(proof) if same_rules(asked, &game) => Some(Stock::Proved(Box::new(proof.duplicate()?))),
            _ => None,
        })
    };
    (start, Some(Arc::new(supplier)))
}
