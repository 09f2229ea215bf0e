//! A placement game's rules beyond its pieces.

use super::first_label::FirstLabel;
use super::game::Game;
use super::left_out::{LeftOut, Without};
use super::place_rules::{ArmyRules, MAX_RECORDED_CELLS};
use super::turns::Turns;
use crate::board::{Board, Spiral};
use crate::error::{Result, refuse, setting};
use crate::text::{self, grouped};

/// Where blocked riders stop, unless they are told.
pub const DEFAULT_LAST_MOVE: u64 = 1000;

/// One rule of a placement game. Armies count from 0, and an empty list or `None` restores the usual rule.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// Row i, column j says whether army i keeps army j out.
    Attacks(Vec<Vec<bool>>),
    /// The numbering. The game keeps its bound, unless this board has one.
    Board(Board),
    /// The last ring that exists.
    Within(Option<u64>),
    /// The labels that are no part of the board.
    Without(Without),
    /// The order in which the armies move, over and over.
    Turns(Vec<usize>),
    /// The labels of the first moves, attacked or not, counting from the [first label](Game::first_label).
    Opening(Vec<u64>),
    /// A spiral for each army.
    Spirals(Vec<Spiral>),
    /// Whether a ride ends at the first piece that it lands on.
    Blocking(bool),
    /// The move after which blocked riders stop. On a board without end, the usual one is 1,000.
    LastMove(Option<u64>),
    /// Whether each piece must lie beyond the last one that anybody placed.
    SharedCursor(bool),
    /// The label that people see on the first cell.
    First(Option<FirstLabel>),
}

impl Game {
    /// Changes some rules at once, and checks that they have a meaning together.
    ///
    /// ```
    /// use caracole::{Board, Game, rules::Rule};
    /// let game = Game::default().with_rules([Rule::Board(Board::Hex), Rule::Turns(vec![0, 1, 1])])?;
    /// assert_eq!(game.arguments(), "knight knight --board hex --turns 1,2,2");
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn with_rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Result<Game> {
        let mut board = self.board();
        let mut within = board.last_ring();
        let mut last_move = None;
        let mut opening = None;
        let mut without = None;
        for rule in rules {
            match rule {
                Rule::Attacks(table) => self.set_attacks(&table)?,
                Rule::Board(new) => board = new,
                Rule::Within(last) => within = last,
                Rule::Without(labels) => without = Some(labels),
                Rule::Turns(round) => self.set_turns(&round).map_err(|error| error.in_setting("turns"))?,
                Rule::Opening(labels) => opening = Some(labels),
                Rule::Spirals(spirals) => self.set_spirals(&spirals)?,
                Rule::Blocking(is_on) => self.rules.blocking = is_on,
                Rule::LastMove(moves) => last_move = Some(moves),
                Rule::SharedCursor(is_on) => self.rules.shared_cursor = is_on,
                Rule::First(first) => self.first_label = first,
            }
        }
        if let Some(labels) = opening {
            let first = self.first_label();
            let Some(labels) = labels.iter().map(|label| label.checked_sub(first as u64)).collect() else {
                refuse!("labels start at {first}, in the opening too");
            };
            self.rules.opening = labels;
        }
        if board == self.board() || board.last_ring().is_none() {
            board = board.with_last_ring(within)?;
        }
        self.rules.left_out = self.rules.left_out.changed(without, self.first_label(), board)?;
        let rules = &mut self.rules;
        let default = (rules.blocking && board.cells().is_none()).then_some(DEFAULT_LAST_MOVE);
        rules.last_move = last_move.unwrap_or(rules.last_move.filter(|_| rules.blocking)).or(default);
        if rules.last_move.is_some_and(|moves| !(1..=MAX_RECORDED_CELLS).contains(&moves)) {
            refuse!("blocked riders make 1 to {} moves", grouped(MAX_RECORDED_CELLS));
        }
        self.on(board)
    }

    /// The same armies on another board.
    pub fn with_board(self, board: Board) -> Result<Game> {
        self.with_rules([Rule::Board(board)])
    }

    fn set_attacks(&mut self, table: &[Vec<bool>]) -> Result<()> {
        let armies = self.armies().len();
        if table.len() != armies || table.iter().any(|row| row.len() != armies) {
            refuse!("the attack matrix must be {armies} by {armies}: a row and a column for each army");
        }
        for (army, row) in self.rules.armies.iter_mut().zip(table) {
            army.victims = row.iter().rev().fold(0, |victims, &is_kept_out| victims << 1 | u32::from(is_kept_out));
        }
        Ok(())
    }

    fn set_turns(&mut self, round: &[usize]) -> Result<()> {
        let armies = self.armies().len();
        round.iter().try_for_each(|&army| self.check_army(army))?;
        self.rules.turns = match (0..armies).find(|army| !round.contains(army)) {
            _ if round.is_empty() => Turns::rotation(armies),
            Some(army) => refuse!("they leave out army {}; each must move", army + 1),
            None => Turns::new(round, armies),
        };
        Ok(())
    }

    fn set_spirals(&mut self, spirals: &[Spiral]) -> Result<()> {
        let armies = &mut self.rules.armies;
        if ![0, armies.len()].contains(&spirals.len()) {
            refuse!("{} needs one for each of the {} armies, not {}", setting("spirals"), armies.len(), spirals.len());
        }
        for (index, army) in armies.iter_mut().enumerate() {
            army.spiral = spirals.get(index).copied().unwrap_or_default();
        }
        Ok(())
    }

    pub(super) fn shown_opening(&self) -> impl Iterator<Item = String> {
        self.rules.opening.iter().map(|&label| (label + self.first_label()).to_string())
    }

    /// The cells that are no part of its board.
    pub fn left_out(&self) -> &LeftOut {
        &self.rules.left_out
    }

    /// Whether a ride ends at the first piece that it lands on.
    pub fn has_blocking(&self) -> bool {
        self.rules.blocking
    }

    /// Whether several armies move in rotation along one endless numbering, so that the one with the least land is in
    /// front.
    pub fn has_race(&self) -> bool {
        let is_plain = self.options().iter().all(|option| ["attacks", "board", "first"].contains(&option.0));
        is_plain && self.armies().len() > 1 && self.board().cells().is_none()
    }

    /// The move after which its blocked riders stop, if they do.
    pub fn last_move(&self) -> Option<u64> {
        self.rules.last_move
    }

    /// What must be said of any board of it, if anything.
    pub fn caveat(&self) -> Option<String> {
        let moves = grouped(self.last_move()?);
        Some(format!(
            "This is the board after {moves} moves. Blocked riders can reopen cells, so none is known to be final."
        ))
    }

    /// Each rule that sets it apart from the plain game, as a sentence.
    pub fn variant_sentences(&self) -> Vec<String> {
        let rules = &self.rules;
        let name = |&army: &usize| self.armies()[army].name();
        let spiral = |(army, own): (usize, &ArmyRules)| {
            let way = own.spiral.to_string();
            let (start, turn) = way.strip_suffix("-cw").map_or((&*way, "counterclockwise"), |it| (it, "clockwise"));
            (!own.spiral.is_ordinary()).then(|| format!("{}'s spiral starts {start} and turns {turn}.", name(&army)))
        };
        let round = rules.turns.round().iter().map(name).collect::<Vec<_>>().join(", ");
        let all = [
            (!rules.turns.is_rotation()).then(|| format!("The turns go {round}, over and over.")),
            rules.has_sequences().then(|| "An army with several pieces places them in rotation.".into()),
            (!rules.opening.is_empty())
                .then(|| format!("Play opens on {}, attacked or not.", text::listed(self.shown_opening()))),
            rules.shared_cursor.then(|| "Each piece must lie beyond the last one that anybody placed.".into()),
            rules.blocking.then(|| "A rider attacks only as far as the first piece on each line.".into()),
            self.caveat(),
            rules.left_out.sentence(self.first_label(), ". Such a cell takes no piece, and counts as empty"),
            rules.board.bound_sentence(),
            rules.board.cells().map(|_| "An army with no open cell passes, and the game ends when all do.".into()),
        ];
        rules.armies.iter().enumerate().map(spiral).chain(all).flatten().collect()
    }
}
