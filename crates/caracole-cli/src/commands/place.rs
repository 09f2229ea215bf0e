//! `caracole place`

use crate::args::{GameArgs, SizeArgs};
use crate::console::say;
use crate::files;
use crate::style::StyleArgs;
use caracole::picture::{PictureFormat, PictureRequest};
use caracole::request::Export;
use caracole::{Budget, Result};
use std::path::PathBuf;

/// Play a placement game, count its pieces, and draw or save the board
#[derive(clap::Args)]
#[command(mut_arg("moves", |arg| {
    let help = "Stop after N moves; it is the only size that --blocking takes [default with --blocking: 1000]";
    arg.help(help).help_heading(None)
}))]
#[command(after_help = "Examples:
  caracole place three-knights --cells 1e20 -o three.png
  caracole place knight zebra antelope --attacks previous --radius 2000 --json
  caracole place knight knight/zebra --turns 1,2,2 -o turns.png
  caracole place bishop knight rook --blocking --moves 5000 -o blocked.png
  caracole place --cells 1e12 -o board.caracole
  caracole place board.caracole --radius 600k -o board.caracole")]
pub struct Args {
    #[command(flatten)]
    size: SizeArgs,
    /// Write a .png, .svg, .pdf, .csv, .npy, a saved board (.caracole) or a game file (.toml); may be repeated
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// Replace a saved board that holds a different game
    #[arg(long)]
    force: bool,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    style: StyleArgs,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(mut args: Args, budget: &Budget) -> Result<()> {
    let size = args.size.size(&mut args.game.rules)?;
    let subject = args.game.subject(budget)?;
    let export = Export {
        picture: PictureRequest { size, style: args.style.style(), ..PictureRequest::default() },
        force: args.force,
        input: args.game.path().map(PathBuf::from),
        paths: args.output,
    };
    let (subject, tally) = files::export(&export, |listen| export.place(&subject, budget, listen))?;
    // The counts go by the names that the pictures give the armies.
    let has_pictures = export.paths.iter().any(|path| PictureFormat::of(path).is_ok());
    let game = if has_pictures { &export.picture.style.dress(subject.game()?)? } else { subject.game()? };
    say!("{}", if args.json { tally.to_json() } else { tally.text(game) });
    Ok(())
}
