//! A certificate of swings that the checker has accepted, and its file.

use crate::budget::{Budget, Unit};
use crate::error::Result;
use crate::format::GameFile;
use crate::proof::read::file::game_of;
use crate::proof::scope::refused;
use crate::rules::Game;
use caracole_swing::{Certificate, Refusal, STEPS, Theorem};
use serde_json::{Value, json};
use std::fmt;
use std::sync::Arc;

/// A proof that a game keeps its sectors for ever, although its borders swing. It gives no cells. Clones are cheap.
#[derive(Clone)]
pub struct SwingProof {
    pub(crate) game: Game,
    pub(crate) certificate: Arc<Certificate>,
    pub(crate) theorem: Theorem,
}

impl fmt::Debug for SwingProof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SwingProof").field("game", &self.game.arguments()).finish_non_exhaustive()
    }
}

/// What a file says, which may be false.
pub fn read(json: &[u8]) -> Result<(Game, Certificate)> {
    let certificate = Certificate::from_json(json).map_err(refused)?;
    caracole_swing::check_shape(&certificate).map_err(refused)?;
    Ok((game_of(json, &certificate.offsets, &certificate.keeps_out)?, certificate))
}

impl SwingProof {
    /// The outer error is for work that could not be finished, and the inner one is the checker's verdict.
    pub(crate) fn check(game: &Game, certificate: Certificate, budget: &Budget) -> Result<Result<SwingProof, Refusal>> {
        // A search's early guesses are refused within the first tenth. With that left out, progress does not go back.
        let go_on = |done: u64| budget.report(Unit::Steps, done.saturating_sub(STEPS / 10), STEPS - STEPS / 10).is_ok();
        let verdict = caracole_swing::check(&certificate, budget.spare_memory(), &go_on);
        budget.check()?;
        match verdict {
            Err(Refusal::Memory) => Err(budget.exceeded("this proof", "to be checked")),
            _ => Ok(verdict.map(|theorem| SwingProof { game: game.clone(), certificate: certificate.into(), theorem })),
        }
    }

    /// The game that it is about.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The same proof, with the names and the colours of `game`. It is an error if that game has other rules.
    pub fn for_game(&self, game: &Game) -> Result<SwingProof> {
        self.game.check_same_rules("proof", game)?;
        Ok(SwingProof { game: game.clone(), ..self.clone() })
    }

    /// The proof file, with a line for each field, and for each cycle, leg and node.
    pub fn to_json(&self) -> String {
        let mut all = json!({"format": null, "version": null, "game": GameFile::of(&self.game)});
        for (name, value) in json!(*self.certificate).as_object().into_iter().flatten() {
            all[name] = value.clone();
        }
        let line = |(name, value): (&String, &Value)| match value.as_array() {
            Some(items) if ["cycles", "legs", "nodes"].contains(&name.as_str()) => {
                let items: Vec<String> = items.iter().map(|item| format!("    {item}")).collect();
                format!("  \"{name}\": [\n{}\n  ]", items.join(",\n"))
            }
            _ => format!("  \"{name}\": {value}"),
        };
        let lines: Vec<String> = all.as_object().into_iter().flatten().map(line).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }
}
