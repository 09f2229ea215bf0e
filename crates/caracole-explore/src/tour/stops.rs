//! Lists the tours, and finds the one that a link names.

use super::guide::Guide;
use super::{knights, settling, three_knights, trapped};
use crate::describe;
use crate::protocol::{TourEntry, TourStop};
use caracole::{Budget, Error, Game, Result};

pub fn entries() -> Result<Vec<TourEntry>> {
    let entry = |question, first_stop, description| TourEntry { question, first_stop, description };
    Ok(vec![
        entry("Why do two knights split the board in half?", "spiral", describe::game(&Game::default())),
        entry("Why do three knights make slanting borders?", "three-sectors", describe::game(&three_knights::game()?)),
        entry("Why is the lone knight trapped?", "trapped-choice", describe::walk(&trapped::rules()?)),
    ])
}

pub fn with_stop(name: &str, budget: &Budget) -> Result<Vec<TourStop>> {
    let stops = match name.split('-').next() {
        Some("trapped") => trapped::stops()?,
        Some("three") => three_knights::stops(budget)?,
        _ => {
            let mut guide = Guide::new(Game::default(), settling::FAR_RING, budget)?;
            [knights::stops(&mut guide)?, settling::stops(&mut guide)?].concat()
        }
    };
    match stops.iter().any(|stop| stop.name == name) {
        true => Ok(stops),
        false => Err(Error::input("no tour has that stop")),
    }
}
