//! A placement game as people describe it: its rules, each army's name, piece and colour, and its first label.

use super::attacks;
use super::first_label::FirstLabel;
use super::moves::Moves;
use super::piece::Piece;
use super::place_rules::{ArmyRules, MAX_ARMIES, MAX_REACH, Rules};
use super::turns::{Turns, shortest_period};
use crate::board::Board;
use crate::colour::Colour;
use crate::error::{Result, refuse, setting};
use crate::text::{self, is_unprintable, listed, quoted};

const MAX_NAME: usize = 60;

/// The name and colour of each army that is not given its own.
#[rustfmt::skip]
const DEFAULTS: [(&str, Colour); MAX_ARMIES] = {
    const fn army(name: &str, rgb: u32) -> (&str, Colour) { (name, Colour::hex(rgb)) }
    [
        army("Black", 0x1b1b1f), army("Red", 0xd7263d), army("Blue", 0x1e74d8), army("Green", 0x2a9d55),
        army("Orange", 0xf28c1b), army("Purple", 0x8246c4), army("Cyan", 0x1fbfd1), army("Pink", 0xf277b5),
        army("Brown", 0x86512b), army("Lime", 0x9bcf2f), army("Navy", 0x1d2f7a), army("Yellow", 0xf0d22e),
        army("Teal", 0x0f7a78), army("Maroon", 0x7c1531), army("Grey", 0x858992), army("Magenta", 0xcf2bbd),
        army("Olive", 0x77791f), army("Sky", 0x84bdf5), army("Coral", 0xfa7a62), army("Mint", 0x7fe0ae),
        army("Indigo", 0x4f3fd1), army("Tan", 0xcda672), army("Forest", 0x17502b), army("Lilac", 0xbc9df0),
        army("Rust", 0xb8460f), army("Slate", 0x465a70), army("Rose", 0xc96880), army("Sage", 0x8fae86),
        army("Plum", 0x5c2160), army("Peach", 0xffbd94), army("Steel", 0x5d90ad), army("Mustard", 0xb8920a),
    ]
};

/// One player of a placement game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Army {
    name: String,
    piece: Piece,
    colour: Colour,
}

impl Army {
    /// What the army is called, such as "Black".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The piece it places, or the [sequence](Piece::kinds) of them.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// Its colour in pictures.
    pub fn colour(&self) -> Colour {
        self.colour
    }
}

/// A placement game. Armies are numbered from 0.
///
/// ```
/// # use caracole::Game;
/// let cycle = "knight zebra antelope".parse::<Game>()?.with_attacks("previous")?;
/// assert!(cycle.keeps_out(1, 0) && !cycle.keeps_out(0, 1));
/// assert_eq!(cycle, "cycle-knight-zebra-antelope".parse()?);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Game {
    pub(super) rules: Rules,
    armies: Vec<Army>,
    /// `None` if nobody has said.
    pub(super) first_label: Option<FirstLabel>,
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        self.rules == other.rules && self.armies == other.armies && self.first_label() == other.first_label()
    }
}

impl Game {
    /// A game with one army for each piece. Each keeps all others out; a single army keeps itself out.
    pub fn new(board: Board, pieces: impl IntoIterator<Item = Piece>) -> Result<Game> {
        let pieces: Vec<Piece> = pieces.into_iter().collect();
        let count = pieces.len();
        if !(1..=MAX_ARMIES).contains(&count) {
            refuse!("a game has 1 to {MAX_ARMIES} armies, not {count}");
        }
        let rules = Rules {
            board,
            armies: vec![ArmyRules { kinds: Vec::new(), victims: 0, spiral: Default::default() }; count],
            turns: Turns::rotation(count),
            opening: Vec::new(),
            left_out: Default::default(),
            blocking: false,
            last_move: None,
            shared_cursor: false,
        };
        let army = |(piece, (name, colour)): (Piece, (&str, Colour))| Army { name: name.into(), piece, colour };
        let armies = pieces.into_iter().zip(DEFAULTS).map(army).collect();
        Game { rules, armies, first_label: None }.on(board)?.with_attacks(attacks::default_rule(count))
    }

    /// Works out what each piece does on a board, and checks the rules as a whole.
    pub(super) fn on(mut self, board: Board) -> Result<Game> {
        for (rules, army) in self.rules.armies.iter_mut().zip(&self.armies) {
            let kinds: Vec<Moves> = army.piece.kinds().iter().map(|kind| kind.moves(board)).collect();
            if kinds.iter().flat_map(|it| it.leaps.iter().chain(&it.rides)).any(|step| step.reach() > MAX_REACH) {
                let how = if board.is_hex() { " on hex, where m,n reaches m+n" } else { "" };
                refuse!("{} leaps too far{how}: placement allows {MAX_REACH} cells", quoted(&army.piece.to_string()));
            }
            if self.rules.blocking && army.piece.has_range() {
                refuse!(
                    "{} has a range, and {} stops only riders that have none; write its steps as leaps, like \
                     0,1+0,2 for R2, to let it pass over pieces",
                    quoted(&army.piece.to_string()),
                    setting("blocking")
                );
            }
            rules.kinds = shortest_period(&kinds).to_vec();
        }
        self.rules.board = board;
        self.rules.check(self.first_label()).map(|()| self)
    }

    /// Sets who keeps out whom: `others`, `previous`, `next`, `all`, arrows such as `1>2,2>3`, or a matrix such as
    /// `011,101,110`, where row i, column j is 1 when army i keeps army j out.
    pub fn with_attacks(self, rule: &str) -> Result<Game> {
        let rows = attacks::parse(rule, self.armies.len())?;
        Ok(rows.into_iter().enumerate().fold(self, |game, (army, row)| game.with_victims(army, row)))
    }

    pub(crate) fn with_victims(mut self, army: usize, victims: u32) -> Game {
        self.rules.armies[army].victims = victims;
        self
    }

    /// Renames an army, with up to 60 printable characters. A blank name changes nothing.
    pub fn with_name(mut self, army: usize, name: &str) -> Result<Game> {
        self.check_army(army)?;
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        if name.chars().count() > MAX_NAME || name.contains(is_unprintable) {
            refuse!("the name {} must be at most {MAX_NAME} printable characters", quoted(&name));
        } else if !name.is_empty() {
            self.armies[army].name = name;
        }
        Ok(self)
    }

    /// Gives an army a CSS colour, such as `#d7263d` or `teal`.
    pub fn with_colour(mut self, army: usize, colour: &str) -> Result<Game> {
        self.check_army(army)?;
        self.armies[army].colour = colour.trim().parse()?;
        Ok(self)
    }

    /// Gives the first armies these colours. One that has not been named is then called by its colour.
    pub fn with_colours(mut self, colours: &[Colour]) -> Result<Game> {
        if colours.len() > self.armies.len() {
            refuse!("there are more colours than armies, of which this game has {}", self.armies.len());
        }
        for (index, (army, &colour)) in self.armies.iter_mut().zip(colours).enumerate() {
            let is_named_for_colour = army.colour.name().is_some_and(|name| name == army.name);
            if is_named_for_colour && army.colour != colour {
                army.name = DEFAULTS[index].0.into();
            }
            army.colour = colour;
        }
        // An army that is left as it was gives way if another is given the colour that it is called by.
        let is_taken = |name: &str| colours.iter().any(|colour| colour.name().as_deref() == Some(name));
        let mut spare = DEFAULTS[self.armies.len()..].iter().filter(|(name, _)| !is_taken(name));
        for (army, usual) in self.armies.iter_mut().zip(DEFAULTS).skip(colours.len()) {
            if (&*army.name, army.colour) == usual
                && is_taken(usual.0)
                && let Some(&(name, colour)) = spare.next()
            {
                army.name = name.into();
                army.colour = colour;
            }
        }
        Ok(self.with_fitting_names(|army| army >= colours.len()))
    }

    /// Replaces each default name that was not chosen, if another army has taken it or it is no longer the army's colour.
    /// The army is then called by its colour, if that has a name, or else by its number.
    pub fn with_fitting_names(mut self, is_chosen: impl Fn(usize) -> bool) -> Game {
        for army in (0..self.armies.len()).filter(|&army| !is_chosen(army)) {
            let is_free = |name: &str| {
                self.armies.iter().enumerate().all(|(other, it)| other == army || !it.name.eq_ignore_ascii_case(name))
            };
            let Army { name, colour, .. } = &self.armies[army];
            if self.has_default_name(army) && !(is_free(name) && *colour == DEFAULTS[army].1) {
                let by_colour = colour.name().filter(|name| is_free(name));
                self.armies[army].name = by_colour.unwrap_or_else(|| format!("Army {}", army + 1));
            }
        }
        self
    }

    /// Refuses to show the cells of this game, which a board or a proof holds, as those of a game with other rules.
    pub(crate) fn check_same_rules(&self, holder: &str, other: &Game) -> Result<()> {
        if self.rules != other.rules {
            refuse!("that {holder} is of {}, not of {}", self.arguments(), other.arguments());
        }
        Ok(())
    }

    pub(crate) fn check_army(&self, army: usize) -> Result<()> {
        if army >= self.armies.len() {
            refuse!("there is no army {}; this game has {}", army.saturating_add(1), self.armies.len());
        }
        Ok(())
    }

    /// An army by its number, counting from 1, or else by its name.
    pub(crate) fn find_army(&self, word: &str) -> Result<usize> {
        match word.trim().parse::<usize>() {
            Ok(0) => refuse!("armies count from 1"),
            Ok(number) => self.check_army(number - 1).map(|()| number - 1),
            Err(_) => self.army_called(word),
        }
    }

    pub(crate) fn army_called(&self, name: &str) -> Result<usize> {
        let wanted = name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let mut matches = (0..self.armies.len()).filter(|&index| self.armies[index].name.to_lowercase() == wanted);
        match (matches.next(), matches.next()) {
            (Some(index), None) => Ok(index),
            (Some(_), Some(_)) => refuse!("two armies are called {}, so the name cannot tell them apart", quoted(name)),
            (None, _) => Err(text::unknown("army", name, self.armies.iter().map(Army::name))),
        }
    }

    pub(crate) fn has_default_colour(&self, army: usize) -> bool {
        self.armies[army].colour == DEFAULTS[army].1
    }

    pub(crate) fn has_default_name(&self, army: usize) -> bool {
        self.armies[army].name == DEFAULTS[army].0
    }

    /// Takes the names, the colours and the first label of a game with the same armies, wherever it has none of its own.
    #[cfg(feature = "saved")]
    pub(crate) fn dressed_like(mut self, other: &Game) -> Game {
        for ((own, others), (name, colour)) in self.armies.iter_mut().zip(&other.armies).zip(DEFAULTS) {
            if own.name == name {
                own.name = others.name.clone();
            }
            if own.colour == colour {
                own.colour = others.colour;
            }
        }
        Game { first_label: self.first_label.or(other.first_label), ..self }
    }

    /// The label that people see on the first cell: 0 as in the OEIS, or 1. Terms, tables, pictures and sentences count
    /// from it. Labels that are given to the library, or that it returns as numbers, always count from 0.
    pub fn first_label(&self) -> FirstLabel {
        self.first_label.unwrap_or(FirstLabel::Zero)
    }

    /// What is played, apart from names, colours and the first label.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The cells that it has, and their labels.
    pub fn board(&self) -> Board {
        self.rules.board
    }

    /// The armies.
    pub fn armies(&self) -> &[Army] {
        &self.armies
    }

    /// What an army's piece does on this board. `kind` is its place in the army's sequence, and 0 if there is none.
    ///
    /// # Panics
    /// If the game has no such army.
    pub fn moves(&self, army: usize, kind: usize) -> &Moves {
        let kinds = &self.rules.armies[army].kinds;
        &kinds[kind % kinds.len()]
    }

    /// Whether any army's piece is a rider.
    pub fn has_riders(&self) -> bool {
        self.rules.has_riders()
    }

    /// Whether army `victim` must stay off the cells that army `attacker` attacks.
    pub fn keeps_out(&self, attacker: usize, victim: usize) -> bool {
        victim < self.armies.len() && self.rules.armies.get(attacker).is_some_and(|army| army.keeps_out(victim))
    }

    fn attack_rows(&self) -> Vec<u32> {
        self.rules.armies.iter().map(|army| army.victims).collect()
    }

    /// Who keeps out whom, as [`with_attacks`](Self::with_attacks) takes it: by name if it has one.
    pub fn attack_rule(&self) -> String {
        attacks::name(&self.attack_rows())
    }

    /// Who keeps out whom, as a matrix such as `011,101,110`.
    pub fn attack_matrix(&self) -> String {
        attacks::matrix(&self.attack_rows())
    }

    /// Whom an army avoids, as a sentence.
    ///
    /// # Panics
    /// If the game has no such army.
    pub fn avoids(&self, army: usize) -> String {
        let attackers = (0..self.armies.len()).filter(|&attacker| self.keeps_out(attacker, army));
        let name_of = |attacker: usize| if attacker == army { "its own pieces" } else { self.armies[attacker].name() };
        match (self.armies[army].name(), listed(attackers.map(name_of))) {
            (name, attackers) if attackers.is_empty() => format!("{name} takes any empty cell."),
            (name, attackers) => format!("{name} avoids cells attacked by {attackers}."),
        }
    }
}

/// Two knights on the square spiral.
impl Default for Game {
    fn default() -> Game {
        let pieces = Piece::line_up("knight knight");
        pieces.and_then(|pieces| Game::new(Board::Square, pieces)).expect("two knights are a game")
    }
}
