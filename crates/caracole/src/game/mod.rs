//! What is played: a board, armies in turn order, and who keeps out whom.

mod attacks;
pub mod colour;
pub mod file;
pub mod presets;

use crate::error::{Error, Result, refuse};
use crate::piece::{self, Moves};
use crate::text::{self, listed, quoted};
use crate::{Board, Piece};
use colour::Colour;
use std::str::FromStr;

/// A set of armies fits one 32-bit word.
pub const MAX_ARMIES: usize = 32;
/// The longest leap in a placement game. An army's memory grows with this many rings.
pub const MAX_REACH: u64 = 64;

/// One player of a placement game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Army {
    name: String,
    piece: Piece,
    colour: Colour,
    pub(crate) moves: Moves,
    /// Bit j is set when this army keeps army j out.
    pub(crate) victims: u32,
}

impl Army {
    /// What the army is called, such as "Black".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The piece it places.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// Its colour in pictures, as sRGB.
    pub fn colour(&self) -> [u8; 3] {
        self.colour.0
    }
}

/// A placement game. Armies are numbered from 0, in turn order.
///
/// ```
/// # use caracole::Game;
/// let cycle = "knight zebra antelope".parse::<Game>()?.with_attacks("previous")?;
/// assert!(cycle.keeps_out(1, 0) && !cycle.keeps_out(0, 1));
/// assert_eq!(cycle, "cycle-knight-zebra-antelope".parse()?);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    armies: Vec<Army>,
}

impl Game {
    /// A game with one army for each piece. Each keeps all others out; a single army keeps itself out.
    pub fn new(board: Board, pieces: impl IntoIterator<Item = Piece>) -> Result<Game> {
        let pieces: Vec<Piece> = pieces.into_iter().collect();
        if !(1..=MAX_ARMIES).contains(&pieces.len()) {
            refuse!("a game has 1 to {MAX_ARMIES} armies, not {}", pieces.len());
        }
        let army = |(index, piece): (usize, Piece)| {
            let moves = Moves::of(&piece, board)?;
            if moves.reach() > MAX_REACH {
                refuse!("{} leaps too far: placement allows {MAX_REACH} cells", quoted(&piece.to_string()));
            }
            let (name, colour) = colour::DEFAULTS[index];
            Ok(Army { name: name.into(), piece, colour, moves, victims: 0 })
        };
        let game = Game { board, armies: pieces.into_iter().enumerate().map(army).collect::<Result<_>>()? };
        let rule = attacks::default_rule(game.armies.len());
        game.with_attacks(rule)
    }

    /// Sets who keeps out whom: `others`, `previous`, `next`, `all`, or a matrix such as `011,101,110`,
    /// where row i, column j is 1 when army i keeps army j out.
    pub fn with_attacks(mut self, rule: &str) -> Result<Game> {
        let rows = attacks::parse(rule, self.armies.len())?;
        self.armies.iter_mut().zip(rows).for_each(|(army, row)| army.victims = row);
        Ok(self)
    }

    /// The same armies on another board.
    pub fn with_board(mut self, board: Board) -> Result<Game> {
        for army in &mut self.armies {
            army.moves = Moves::of(&army.piece, board)?;
        }
        Ok(Game { board, ..self })
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The armies, in turn order.
    pub fn armies(&self) -> &[Army] {
        &self.armies
    }

    /// Whether army `victim` must stay off the cells that army `attacker` attacks.
    pub fn keeps_out(&self, attacker: usize, victim: usize) -> bool {
        victim < self.armies.len() && self.armies.get(attacker).is_some_and(|army| army.victims >> victim & 1 == 1)
    }

    pub(crate) fn has_riders(&self) -> bool {
        self.armies.iter().any(|army| !army.moves.rides.is_empty())
    }

    pub(crate) fn reach(&self) -> u64 {
        self.armies.iter().map(|army| army.moves.reach()).max().unwrap_or(0)
    }
}

/// Two knights on the square spiral.
impl Default for Game {
    fn default() -> Game {
        "knight knight".parse().expect("two knights are a game")
    }
}

/// Reads a preset's name, or one piece for each army on the square spiral.
impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Game> {
        if let Some(preset) = presets::find(text) {
            return Ok(preset.game());
        }
        let pieces = piece::line_up(text).map_err(|error| match text::closest(text, presets::names()) {
            Some(preset) => Error::Input(format!("unknown preset {}; did you mean '{preset}'?", quoted(text))),
            None => error,
        })?;
        Game::new(Board::Square, pieces)
    }
}

pub fn has_riders(game: &Game) -> bool {
    game.has_riders()
}

pub fn moves(army: &Army) -> &Moves {
    &army.moves
}

/// Whether two games fill the board alike. Names, colours and the spelling of pieces do not matter.
pub fn same_rules(a: &Game, b: &Game) -> bool {
    let rules = |game: &Game| game.armies.iter().map(|army| (army.moves.clone(), army.victims)).collect::<Vec<_>>();
    a.board == b.board && rules(a) == rules(b)
}

/// Who keeps out whom, as `--attacks` takes it: by name if it has one.
pub fn attack_rule(game: &Game) -> String {
    attacks::name(&game.armies.iter().map(|army| army.victims).collect::<Vec<_>>())
}

/// Who keeps out whom, as a matrix.
pub fn attack_matrix(game: &Game) -> String {
    attacks::matrix(&game.armies.iter().map(|army| army.victims).collect::<Vec<_>>())
}

/// The game as arguments of the command line.
pub fn arguments(game: &Game) -> String {
    let mut words: Vec<String> = game.armies.iter().map(|army| army.piece.to_string()).collect();
    if attack_rule(game) != attacks::default_rule(game.armies.len()) {
        words.push(format!("--attacks {}", attack_rule(game)));
    }
    if game.board != Board::Square {
        words.push(format!("--board {}", game.board));
    }
    words.join(" ")
}

/// Whom an army avoids, as a sentence.
pub fn avoids(game: &Game, victim: usize) -> String {
    let attackers = (0..game.armies.len()).filter(|&attacker| game.keeps_out(attacker, victim));
    let names: Vec<&str> =
        attackers.map(|index| if index == victim { "its own pieces" } else { game.armies[index].name() }).collect();
    let name = game.armies[victim].name();
    if names.is_empty() {
        format!("{name} takes any empty cell.")
    } else {
        format!("{name} avoids cells attacked by {}.", listed(names))
    }
}
