//! `caracole pieces` and `caracole presets`

use crate::console::say;
use crate::failure::Result;
use caracole::__private::game::{self, presets::PRESETS};
use caracole::__private::piece::NAMED;
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Args {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

pub fn pieces(args: Args) -> Result<()> {
    if args.json {
        let piece = |it: &caracole::__private::piece::Named| json!({"name": it.name, "leaps": it.leaps, "rider": it.rides, "aliases": it.aliases});
        say!("{}", NAMED.iter().map(piece).collect::<Value>());
        return Ok(());
    }
    for piece in &NAMED {
        let leaps = piece.leaps.iter().map(|(m, n)| format!("{m},{n}")).collect::<Vec<_>>().join(" + ");
        let notes = [
            piece.rides.then(|| "repeated without end".to_owned()),
            (!piece.aliases.is_empty()).then(|| format!("also called {}", piece.aliases.join(", "))),
            (!piece.on_hex.is_empty()).then(|| "has a form on hex".to_owned()),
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
        let preset = |it: &game::presets::Preset| json!({"name": it.name, "group": it.group, "armies": it.pieces.split(' ').collect::<Vec<_>>(), "attacks": game::attack_matrix(&it.game())});
        say!("{}", PRESETS.iter().map(preset).collect::<Value>());
        return Ok(());
    }
    for group in PRESETS.chunk_by(|a, b| a.group == b.group) {
        say!("{}", group[0].group);
        for preset in group {
            say!("  {:<28} {}", preset.name, game::arguments(&preset.game()));
        }
    }
    Ok(())
}
