//! `caracole pieces` and `caracole presets`

use crate::console::say;
use caracole::{NamedPiece, Preset, Result};
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Args {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

pub fn pieces(args: Args) -> Result<()> {
    if args.json {
        let piece =
            |it: &NamedPiece| json!({"name": it.name, "leaps": it.leaps, "rider": it.rides, "aliases": it.aliases});
        say!("{}", NamedPiece::all().iter().map(piece).collect::<Value>());
        return Ok(());
    }
    for piece in NamedPiece::all() {
        let leaps = piece.leaps.iter().map(|(m, n)| format!("{m},{n}")).collect::<Vec<_>>().join(" + ");
        let notes = [
            piece.rides.then(|| "repeated without end".to_owned()),
            (!piece.aliases.is_empty()).then(|| format!("also called {}", piece.aliases.join(", "))),
            piece.plays_on_hex().then(|| "has a form on hex".to_owned()),
        ];
        say!(
            "{}",
            format!("{:<12} {leaps:<10} {}", piece.name, notes.into_iter().flatten().collect::<Vec<_>>().join("; "))
                .trim_end()
        );
    }
    say!("\nAny m,n is a leaper, @dx,dy is a single offset, and + joins them: knight+2,5+@0,-1");
    Ok(())
}

pub fn presets(args: Args) -> Result<()> {
    if args.json {
        let entry = |preset: &Preset| {
            let game = preset.game();
            let armies: Vec<String> = game.armies().iter().map(|army| army.piece().to_string()).collect();
            json!({"name": preset.name(), "group": preset.group(), "armies": armies, "attacks": game.attack_matrix()})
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
