//! Finds the tour that a link names.

use super::{knights, trapped};
use crate::protocol::TourStop;
use caracole::{Budget, Error, Result};

pub fn with_stop(name: &str, budget: &Budget) -> Result<Vec<TourStop>> {
    let stops = if name.starts_with("trapped") { trapped::stops()? } else { knights::stops(budget)? };
    match stops.iter().any(|stop| stop.name == name) {
        true => Ok(stops),
        false => Err(Error::input("no tour has that stop")),
    }
}
