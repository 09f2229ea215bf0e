//! `caracole pieces` and `caracole presets`

use crate::console::say;
use caracole::Result;
use caracole::rules::{NamedPiece, Nickname, Preset};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Args {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

const NOTATIONS: &str = "Notations
2,5                    a leaper; so are [2,5], 2x5, 2:5 and (2,5)-leaper
zebrarider, 2,5-rider  the rider of any leaper
@0,-1                  a single offset
@0,-1-rider            a rider in that one direction
knight+2,5+@0,-1       a compound, with all the moves of its parts
knight/camel/zebra     a sequence, which an army places in rotation
N, WF, NN              Betza's letters W F D N A H C Z G K R B Q, in capitals; a doubled one rides
R4, B4N                a letter with a range: a rider of at most that many steps, never blocked
3 knights              a count before a name, for that many armies";

/// Its leaps and offsets, in the notation that is read.
fn spelled(leaps: &[(i64, i64)], offsets: &[(i64, i64)]) -> String {
    let leaps = leaps.iter().map(|(m, n)| format!("{m},{n}"));
    let offsets = offsets.iter().map(|(x, y)| format!("@{x},{y}"));
    leaps.chain(offsets).collect::<Vec<_>>().join(" + ")
}

fn piece_json(piece: &NamedPiece) -> Value {
    let mut entry = json!({"name": piece.name, "leaps": piece.leaps, "rider": piece.rides, "aliases": piece.aliases});
    if !piece.offsets.is_empty() {
        entry["offsets"] = json!(piece.offsets);
    }
    entry
}

pub fn pieces(args: Args) -> Result<()> {
    if args.json {
        say!("{}", NamedPiece::all().iter().map(piece_json).collect::<Value>());
        return Ok(());
    }
    for piece in NamedPiece::all() {
        let leaps = spelled(piece.leaps, piece.offsets);
        let notes = [
            leaps.is_empty().then(|| "attacks nothing".to_owned()),
            (!piece.hex_offsets.is_empty()).then(|| format!("on hex, {}", spelled(&[], piece.hex_offsets))),
            piece.rides.then(|| "repeated without end".to_owned()),
            (!piece.aliases.is_empty()).then(|| format!("also called {}", piece.aliases.join(", "))),
        ];
        say!(
            "{}",
            format!("{:<12} {leaps:<13} {}", piece.name, notes.into_iter().flatten().collect::<Vec<_>>().join("; "))
                .trim_end()
        );
    }
    say!("\nNames for longer spellings");
    for Nickname { name, aliases, spelling, .. } in Nickname::all() {
        let others = if aliases.is_empty() { String::new() } else { format!("also called {}", aliases.join(", ")) };
        say!("{}", format!("{name:<12} {spelling:<20} {others}").trim_end());
    }
    say!("\n{NOTATIONS}");
    Ok(())
}

pub fn presets(args: Args) -> Result<()> {
    if args.json {
        let entry = |preset: &Preset| {
            let game = preset.game();
            let armies: Vec<String> = game.armies().iter().map(|army| army.piece().to_string()).collect();
            json!({
                "name": preset.name(), "group": preset.group(), "armies": armies, "attacks": game.attack_matrix(),
                "game": game.arguments(),
            })
        };
        say!("{}", Preset::all().iter().map(entry).collect::<Value>());
        return Ok(());
    }
    for group in Preset::all().chunk_by(|a, b| a.group() == b.group()) {
        say!("{}", group[0].group());
        for preset in group {
            say!("  {:<28} {}", preset.name(), preset.game().arguments());
        }
    }
    Ok(())
}
