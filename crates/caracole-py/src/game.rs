//! A placement game.

use crate::errors::{Outcome, refuse};
use crate::keywords::{self, named};
use caracole::oeis::Entry;
use caracole::{BigInt, Colour, NamedPiece, Nickname, Point, Preset, Result, RuleOption};
use pyo3::prelude::*;

#[pyclass(frozen, module = "caracole._native")]
#[derive(Clone)]
pub struct Game {
    pub game: caracole::Game,
}

#[pymethods]
impl Game {
    #[new]
    fn from_toml(toml: &str, first: u8) -> Outcome<Game> {
        let game = caracole::Game::from_toml(toml)?;
        // The game file in a pickle of version 0.2.0 lacks its first label.
        Ok(Game { game: game.with_options((first != 0).then(|| ("first", first.to_string())))? })
    }

    fn __getnewargs__(&self) -> (String, u8) {
        (self.to_toml(), self.first())
    }

    #[getter]
    fn first(&self) -> u8 {
        self.game.first_label()
    }

    fn has_rules_of(&self, other: &Game) -> bool {
        self.game.rules() == other.game.rules()
    }

    fn with_options(&self, options: Vec<(String, String)>) -> Outcome<Game> {
        Ok(Game { game: self.game.clone().with_options(options)? })
    }

    fn with_looks(&self, names: Vec<String>, colours: Vec<String>) -> Outcome<Game> {
        let (named, coloured) = (names.len(), colours.len());
        // With no names given, only an army that is given a colour may be renamed.
        let keeps_name = |army: usize| if named == 0 { army >= coloured } else { army < named };
        let game = (0..).zip(names).try_fold(self.game.clone(), |game, (army, name)| game.with_name(army, &name))?;
        let game = (0..).zip(colours).try_fold(game, |game, (army, colour)| game.with_colour(army, &colour))?;
        Ok(Game { game: game.with_fitting_names(keeps_name) })
    }

    fn to_toml(&self) -> String {
        self.game.to_toml()
    }

    fn arguments(&self) -> String {
        self.game.arguments()
    }

    fn options(&self) -> Vec<RuleOption> {
        self.game.options()
    }

    fn format_version(&self) -> u32 {
        self.game.format_version()
    }

    fn board(&self) -> String {
        self.game.arena().to_string()
    }

    fn attack_matrix(&self) -> String {
        self.game.attack_matrix()
    }

    fn has_blocking(&self) -> bool {
        self.game.has_blocking()
    }

    /// Each one's name, piece and colour.
    fn armies(&self) -> Vec<(String, String, String)> {
        let armies = self.game.armies().iter();
        armies.map(|army| (army.name().into(), army.piece().to_string(), Colour(army.colour()).to_string())).collect()
    }

    fn sentences(&self) -> Vec<String> {
        let avoiding = (0..self.game.armies().len()).map(|army| self.game.avoids(army));
        avoiding.chain(self.game.variant_sentences()).collect()
    }

    fn oeis(&self) -> Vec<&'static str> {
        Entry::of_game(&self.game).into_iter().map(Entry::id).collect()
    }

    pub fn label(&self, point: &Bound<PyAny>) -> Outcome<BigInt> {
        let board = self.game.arena();
        match keywords::point(point)?.label(board) {
            Some(label) => Ok(label + self.first()),
            None => refuse!("that cell is not on the {board} board, or is too far out to number"),
        }
    }

    fn point(&self, label: &Bound<PyAny>) -> Outcome<(BigInt, BigInt)> {
        let label = self.library_label(named("label", keywords::natural(label))?)?;
        let Point { x, y } = Point::of_label(self.game.arena(), &label)?;
        Ok((x, y))
    }
}

impl Game {
    /// A label as it is shown, counted from 0.
    pub fn library_label(&self, shown: BigInt) -> Result<BigInt> {
        let first = self.first();
        if shown < first.into() { refuse!("labels start at {first}") } else { Ok(shown - first) }
    }
}

#[pyfunction]
pub fn pieces() -> Vec<&'static str> {
    NamedPiece::all().iter().map(|it| it.name).chain(Nickname::all().iter().map(|it| it.name)).collect()
}

#[pyfunction]
pub fn presets() -> Vec<&'static str> {
    Preset::all().iter().map(Preset::name).collect()
}
