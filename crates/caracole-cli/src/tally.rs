//! The counts that `caracole place` prints.

use crate::console::say;
use crate::game::caveat;
use crate::json;
use caracole::oeis::Entry;
use caracole::text::{grouped, listed};
use caracole::{Army, BigInt, Board, Colour, Game, Result};
use num_traits::ToPrimitive;
use serde_json::{Value, json};

pub struct Tally<'a> {
    pub game: &'a Game,
    pub cells: BigInt,
    pub counts: Vec<BigInt>,
    /// The moves after which it was counted, if its cells are not all final.
    pub moves: Option<BigInt>,
}

impl Tally<'_> {
    pub fn print(&self, as_json: bool) -> Result<()> {
        let radius = self.game.arena().ring_of(&(&self.cells - 1))?;
        let empty = &self.cells - self.counts.iter().sum::<BigInt>();
        if !as_json {
            return self.report(&radius, &empty);
        }
        say!("{}", self.json(&radius, &empty));
        Ok(())
    }

    fn json(&self, radius: &BigInt, empty: &BigInt) -> Value {
        let army = |(army, count): (&Army, &BigInt)| {
            let (piece, colour) = (army.piece().to_string(), Colour(army.colour()).to_string());
            json!({"piece": piece, "count": json::number(count), "name": army.name(), "colour": colour})
        };
        json!({
            "radius": json::number(radius),
            "cells": json::number(&self.cells),
            "armies": self.game.armies().iter().zip(&self.counts).map(army).collect::<Value>(),
            "empty": json::number(empty),
            "board": self.game.arena().to_string(),
            "game": self.game.arguments(),
            "moves": self.moves.as_ref().map(json::number),
            "attacks": self.game.attack_matrix(),
            "oeis": json::ids(Entry::of_game(self.game)),
        })
    }

    fn report(&self, radius: &BigInt, empty: &BigInt) -> Result<()> {
        let Tally { game, cells, counts, moves } = self;
        let plural = if cells.bits() == 1 { "" } else { "s" };
        let extent = match game.arena() {
            board if board.cells().is_some_and(|all| *cells == all.into()) => "the whole board".into(),
            board if board.is_strip() => format!("down to row {}", grouped(radius)),
            board if board.kind() == Board::Inward => "from the edge in".into(),
            _ => format!("out to ring {}", grouped(radius)),
        };
        say!("{}: {} cell{plural}, {extent}", game.arguments(), grouped(cells));
        let mut names: Vec<String> =
            game.armies().iter().map(|army| format!("{} ({})", army.name(), army.piece())).collect();
        names.push("Empty".into());
        let name_width = names.iter().map(|name| name.chars().count()).fold(0, usize::max);
        let count_width = grouped(cells).len();
        for (name, count) in names.iter().zip(counts.iter().chain([empty])) {
            let percent = (count * 1_000_000u32 / cells).to_f64().expect("it is at most a million") / 10_000.0;
            say!("  {name:<name_width$}  {:>count_width$}  {percent:>6.2}%", grouped(count));
        }
        match (caveat(game), moves) {
            (Some(caveat), _) => say!("{caveat}"),
            (_, Some(moves)) => say!("This is the board after move {}.", grouped(moves)),
            _ => {}
        }
        let entries = json::ids(Entry::of_game(game));
        if !entries.is_empty() {
            say!("In the OEIS: {}", listed(entries));
        }
        Ok(())
    }
}
