//! Games with names.

use super::counts::counted_line_up;
use super::game::Game;
use super::names::every_name;
use super::options::split_flags;
use super::piece::Piece;
use crate::board::Board;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::text::{self, quoted};
use std::str::FromStr;

/// A game with a name, such as `two-knights`.
#[derive(Debug)]
pub struct Preset {
    name: &'static str,
    group: &'static str,
    /// As the command line takes them.
    arguments: &'static str,
}

impl Preset {
    /// Every preset, group by group. The first twelve are the classics, which are also the benchmark.
    pub fn all() -> &'static [Preset] {
        PRESETS
    }

    /// The preset that plays like a game, if there is one.
    pub fn of(game: &Game) -> Option<&'static Preset> {
        PRESETS.iter().find(|preset| preset.game().rules() == game.rules())
    }

    /// Its name, which parses as a [`Game`].
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The heading that it is listed under.
    pub fn group(&self) -> &'static str {
        self.group
    }

    /// The game.
    pub fn game(&self) -> Game {
        let (pieces, options) = split_flags(self.arguments);
        let game = Piece::line_up(pieces).and_then(|pieces| Game::new(Board::Square, pieces));
        game.and_then(|game| game.with_options(options)).expect("every preset is a game")
    }
}

const KNIGHTS: &str = "Knights";
const MIXED: &str = "Mixed pieces";
const CYCLES: &str = "Rock-paper-scissors";
const VARIANTS: &str = "Variants";
const MORE: &str = "More from the OEIS";
const ATLAS: &str = "From the atlas";
const KARLSSON: &str = "Set-ups by Jonas Karlsson";

const fn preset(name: &'static str, group: &'static str, arguments: &'static str) -> Preset {
    Preset { name, group, arguments }
}

const PRESETS: &[Preset] = &[
    preset("two-knights", KNIGHTS, "knight knight"),
    preset("three-knights", KNIGHTS, "knight knight knight"),
    preset("four-knights", KNIGHTS, "knight knight knight knight"),
    preset("five-knights", KNIGHTS, "knight knight knight knight knight"),
    preset("alfil-threeleaper", MIXED, "alfil threeleaper"),
    preset("knight-antelope", MIXED, "knight antelope"),
    preset("knight-zebra", MIXED, "knight zebra"),
    preset("knight-dabbaba-wazirs", MIXED, "knight dabbaba wazir wazir"),
    preset("wazirs-and-ferzes", MIXED, "wazir ferz wazir ferz"),
    preset("cycle-knights", CYCLES, "knight knight knight --attacks previous"),
    preset("cycle-knight-zebra-antelope", CYCLES, "knight zebra antelope --attacks previous"),
    preset("cycle-wazir-knight-ferz", CYCLES, "wazir knight ferz --attacks previous"),
    preset("ferz-knight", ATLAS, "ferz knight"),
    preset("ferz-zebra", ATLAS, "ferz zebra"),
    preset("alfil-antelope", ATLAS, "alfil antelope"),
    preset("wazir-alfil", ATLAS, "wazir alfil"),
    preset("antelope-zebra", ATLAS, "antelope zebra"),
    preset("double-turn", VARIANTS, "knight zebra --turns 1,2,2"),
    preset("two-in-rotation", VARIANTS, "knight/zebra knight"),
    preset("three-in-rotation", VARIANTS, "knight/camel/zebra knight"),
    preset("four-spirals", VARIANTS, "knight knight knight knight --spirals east,north,west,south"),
    // As wkaefer's knights-spiral plays them.
    preset("forced-opening", VARIANTS, "knight knight knight knight knight --opening 0,1,2,3,4"),
    preset("blocked-riders", VARIANTS, "bishop knight rook --opening 0,1,2 --blocking --moves 10000"),
    // As sullerandras's red-and-black-knights plays it.
    preset("antelope-on-a-strip", VARIANTS, "antelope king+dabbaba+alfil --board snake:447"),
    preset("knights-on-a-strip", VARIANTS, "knight knight knight --board snake:400"),
    preset("hex-pinwheel", VARIANTS, "wazir 1,2 --board hex"),
    preset("knights-on-a-triangle", VARIANTS, "knight knight --board triangle"),
    preset("round-arrows", VARIANTS, "knight antelope --board round"),
    preset("two-arms", VARIANTS, "knight zebra --board arms:2"),
    preset("courteous-knights", MORE, "knight"),
    preset("reverse-cycle-knights", MORE, "knight knight knight --attacks next"),
    preset("karlsson-1", KARLSSON, "alfil wazir antelope --attacks 010,001,010"),
    preset("karlsson-2", KARLSSON, "knight eland wazir --attacks 011,001,100"),
    preset("karlsson-3", KARLSSON, "camel zebra alfil --attacks 001,101,000"),
    preset("karlsson-4", KARLSSON, "knight wazir camel --attacks 001,100,110"),
    preset("karlsson-5", KARLSSON, "knight wazir camel --attacks 010,001,110"),
    preset("karlsson-6", KARLSSON, "knight wazir camel --attacks 000,001,010"),
    preset("karlsson-7", KARLSSON, "knight wazir camel --attacks 001,001,010"),
    preset("karlsson-8", KARLSSON, "knight wazir camel --attacks 010,101,010"),
    preset("karlsson-9", KARLSSON, "wazir camel knight camel --attacks 0111,1000,0101,1000"),
    preset("karlsson-10", KARLSSON, "wazir alfil ferz zebra --attacks 0001,0000,1001,1010"),
    preset("karlsson-11", KARLSSON, "wazir dabbaba"),
];

/// Reads a preset's name, or one piece for each army on the square spiral. A name may have a count, as in `3 knights`.
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Game> {
        let name = text.trim().to_lowercase().replace('_', "-");
        if let Some(preset) = PRESETS.iter().find(|preset| preset.name == name) {
            return Ok(preset.game());
        }
        let pieces = counted_line_up(text).map_err(|error| {
            let is_unknown = matches!(error.kind(), ErrorKind::Unknown { .. });
            match text::closest(text, PRESETS.iter().map(Preset::name)).filter(|_| is_unknown) {
                Some(preset) => Error::input(format!("unknown preset {}; did you mean '{preset}'?", quoted(text))),
                None => error,
            }
        })?;
        if let [piece] = &pieces[..]
            && name.ends_with('s')
            && !name.contains(['+', '/', ' '])
            && every_name().all(|known| known != name)
        {
            refuse!("{} could be one army or two; write {piece} for one, or {piece} {piece} for two", quoted(text));
        }
        Game::new(Board::Square, pieces)
    }
}
