//! A placement game.

use crate::errors::Outcome;
use crate::keywords::{self, named};
use caracole::BigInt;
use caracole::board::Point;
use caracole::request::WhichCell;
use caracole::rules::{NamedPiece, Nickname, Preset, RuleOption};
use caracole::sequence::oeis::Entry;
use pyo3::prelude::*;

#[pyclass(frozen, module = "caracole._native")]
#[derive(Clone)]
pub struct Game {
    pub game: caracole::Game,
}

#[pymethods]
impl Game {
    /// A pickle of version 0.2.0 has the first label beside a game file that lacks it.
    #[new]
    #[pyo3(signature = (toml, first = 0))]
    fn from_toml(toml: &str, first: u8) -> Outcome<Game> {
        let game = caracole::Game::from_toml(toml)?;
        Ok(Game { game: game.with_options((first != 0).then(|| ("first", first.to_string())))? })
    }

    #[getter]
    fn first(&self) -> u8 {
        self.game.first_label() as u8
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

    fn board(&self) -> String {
        self.game.board().to_string()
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
        armies.map(|army| (army.name().into(), army.piece().to_string(), army.colour().to_string())).collect()
    }

    fn sentences(&self) -> Vec<String> {
        let avoiding = (0..self.game.armies().len()).map(|army| self.game.avoids(army));
        avoiding.chain(self.game.variant_sentences()).collect()
    }

    fn oeis(&self) -> Vec<&'static str> {
        Entry::of_game(&self.game).into_iter().map(Entry::id).collect()
    }

    fn label(&self, point: &Bound<PyAny>) -> Outcome<BigInt> {
        Ok(WhichCell::At(keywords::point(point)?).label(&self.game)? + self.game.first_label())
    }

    fn point(&self, label: &Bound<PyAny>) -> Outcome<(BigInt, BigInt)> {
        let label = WhichCell::Label(named("label", keywords::natural(label))?).label(&self.game)?;
        let Point { x, y } = Point::of_label(self.game.board(), &label)?;
        Ok((x, y))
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
