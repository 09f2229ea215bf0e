//! The game in a share link. `docs/explorer.md` describes links; their size and view are for the explorer alone.

use super::subject::Subject;
use crate::board::Board;
use crate::error::{Result, refuse};
use crate::rules::{GAME_OPTIONS, Game, WALK_OPTIONS, WalkRules};
use crate::text::quoted;

const NEWEST_VERSION: u32 = 3;

/// The fields of a link, if that is what a text is. Mail may have put it in brackets, or broken its line.
pub fn fields_of(text: &str) -> Option<String> {
    let joined: String = text.lines().map(str::trim).collect();
    let link = joined.trim_start_matches('<').trim_end_matches('>');
    let (address, fields) = link.split_once('#').unwrap_or((link, ""));
    let is_address = ["http://", "https://"].iter().any(|scheme| address.starts_with(scheme));
    let has_fields = ["v=", "piece=", "walk=", "tour="].iter().any(|name| fields.starts_with(name));
    (is_address || has_fields).then(|| fields.into())
}

pub fn read(fields: &str) -> Result<Subject> {
    subject(fields).map_err(|error| error.reworded(|cause| format!("that link cannot be opened: {cause}")))
}

fn subject(text: &str) -> Result<Subject> {
    let fields: Vec<(String, String)> = form_urlencoded::parse(text.as_bytes()).into_owned().collect();
    let all = |name: &'static str| fields.iter().filter(move |it| it.0 == name).map(|it| &*it.1);
    // A plus that was typed into an address arrives as a space.
    let piece = |name: &str| name.replace(' ', "+").parse();
    let options = |names: &'static [&'static str]| {
        let named = fields.iter().map(|(name, value)| (if name == "stepback" { "step-back" } else { name }, value));
        named.filter(|(name, _)| names.contains(name))
    };
    let last = text.rsplit('&').next().unwrap_or_default();
    let ends_in_escape = last.rfind('%').is_some_and(|at| at + 2 >= last.len());
    match all("v").next() {
        Some(version) if !version.parse().is_ok_and(|it: u32| (1..=NEWEST_VERSION).contains(&it)) => {
            refuse!("its version is {}, and this caracole reads up to version {NEWEST_VERSION}", quoted(version))
        }
        _ if ends_in_escape
            || !last.is_empty() && last != "name=" && last.split_once('=').is_none_or(|it| it.1.is_empty()) =>
        {
            refuse!("it has been cut short")
        }
        _ => {}
    }
    if let Some(walker) = all("walk").next() {
        return WalkRules::new(piece(walker)?).with_options(options(&WALK_OPTIONS)).map(Subject::Walk);
    } else if all("piece").next().is_none() {
        refuse!("it names no game; put all of it in quotes, since a shell stops at &");
    }
    let mut game = Game::new(Board::Square, all("piece").map(piece).collect::<Result<Vec<_>>>()?)?;
    let armies = game.armies().len();
    for (army, name) in all("name").take(armies).enumerate() {
        game = game.with_name(army, name)?;
    }
    for (army, colour) in all("colour").take(armies).enumerate() {
        game = game.with_colour(army, colour)?;
    }
    game.with_options(options(&GAME_OPTIONS)).map(Subject::Game)
}
