//! A placement game's rules beyond its pieces, to and from text.

use super::attacks;
use super::game::Game;
use super::options::{self, ON, RuleOption, items, list};
use super::place_rules::{ArmyRules, MAX_RECORDED_CELLS, Rules};
use super::turns::Turns;
use crate::board::{Arena, Spiral};
use crate::error::{Error, Result, refuse};
use crate::number;
use crate::text::{self, grouped, quoted};

pub const OPTIONS: [&str; 10] =
    ["attacks", "board", "within", "turns", "opening", "spirals", "blocking", "moves", "shared-cursor", "first"];
/// The most items in a turn order or an opening.
const MOST_ITEMS: usize = 10_000;
/// Where blocked riders stop, unless they are told.
const DEFAULT_LAST_MOVE: u64 = 1000;

impl Game {
    /// Changes rules, each by the name and the value that its flag has: `attacks`, `board`, `within`, `turns`, `opening`,
    /// `spirals`, `blocking`, `moves`, `shared-cursor` and `first`. One that is on or off takes `true` or `false`, and a
    /// blank restores the usual rule. `blocking` on a board without end stops after 1,000 moves, unless `moves` says
    /// otherwise. An `opening` counts from the [first label](Self::first_label).
    ///
    /// ```
    /// let game = caracole::Game::default().with_options([("turns", "1,2,2"), ("shared-cursor", "true")])?;
    /// assert_eq!(game.arguments(), "knight knight --turns 1,2,2 --shared-cursor");
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn with_options<Name: AsRef<str>, Value: AsRef<str>>(
        mut self,
        options: impl IntoIterator<Item = (Name, Value)>,
    ) -> Result<Game> {
        let (mut board, mut within) = (self.arena(), self.arena().last_shell());
        let (mut last_move, mut opening) = (None, None);
        for (name, value) in options {
            let (name, value) = (name.as_ref(), value.as_ref());
            if items(value).count() > MOST_ITEMS {
                refuse!("--{name} may have at most {} items", grouped(MOST_ITEMS));
            }
            let named = |error: Error| error.reworded(|cause| format!("{name}: {cause}"));
            match name {
                "attacks" => self = self.with_attacks(value).map_err(named)?,
                "board" => board = value.parse::<Arena>()?,
                "within" => within = options::count(name, value)?,
                "turns" => self.rules.turns = self.read_turns(value).map_err(named)?,
                "opening" => {
                    opening = Some(items(value).map(number::count).collect::<Result<Vec<_>>>().map_err(named)?)
                }
                "first" => self.first_label = options::first_label(value)?,
                "spirals" => self.set_spirals(value).map_err(named)?,
                "blocking" => self.rules.blocking = options::switch(name, value)?,
                "moves" => last_move = Some(options::count(name, value)?),
                "shared-cursor" => self.rules.shared_cursor = options::switch(name, value)?,
                _ => return Err(text::unknown("rule of a placement game", name, OPTIONS)),
            }
        }
        if let Some(labels) = opening {
            let first = u64::from(self.first_label());
            if labels.iter().any(|&label| label < first) {
                refuse!("labels start at {first}, in the opening too");
            }
            self.rules.opening = labels.iter().map(|label| label - first).collect();
        }
        let board = board.with_last_shell(within)?;
        let rules = &mut self.rules;
        let default = (rules.blocking && board.cells().is_none()).then_some(DEFAULT_LAST_MOVE);
        rules.last_move = last_move.unwrap_or(rules.last_move.filter(|_| rules.blocking)).or(default);
        if rules.last_move.is_some_and(|moves| !(1..=MAX_RECORDED_CELLS).contains(&moves)) {
            refuse!("blocked riders make 1 to {} moves", grouped(MAX_RECORDED_CELLS));
        }
        self.on(board)
    }

    fn read_turns(&self, order: &str) -> Result<Turns> {
        let armies = self.armies().len();
        // A space separates armies too, unless it is part of a name.
        let split = |part| if self.army_called(part).is_ok() { vec![part] } else { items(part).collect() };
        let round =
            order.split(',').flat_map(split).map(|item| self.find_army(item)).collect::<Result<Vec<usize>>>()?;
        match (0..armies).find(|army| !round.contains(army)) {
            _ if round.is_empty() => Ok(Turns::rotation(armies)),
            Some(army) => refuse!("the turns {} leave out army {}; each must move", quoted(order), army + 1),
            None => Ok(Turns::new(&round, armies)),
        }
    }

    fn set_spirals(&mut self, names: &str) -> Result<()> {
        let spirals = items(names).map(str::parse).collect::<Result<Vec<Spiral>>>()?;
        let armies = &mut self.rules.armies;
        if ![0, armies.len()].contains(&spirals.len()) {
            refuse!("it needs one for each of the {} armies, not {}", armies.len(), spirals.len());
        }
        for (index, army) in armies.iter_mut().enumerate() {
            army.spiral = spirals.get(index).copied().unwrap_or_default();
        }
        Ok(())
    }

    /// The rules in which it differs from [a new game](Self::new) of its pieces on the square spiral, as
    /// [`with_options`](Self::with_options) takes them.
    pub fn options(&self) -> Vec<RuleOption> {
        let Rules { board, armies, turns, opening, blocking, last_move, shared_cursor } = &self.rules;
        let spirals = armies.iter().map(|ArmyRules { kinds: _, victims: _, spiral }| spiral);
        let [name, within] = options::of_arena(*board);
        // To `animate`, a lone number after --opening is the moves to show one by one.
        let comma = if opening.len() == 1 { "," } else { "" };
        let all = [
            (self.attack_rule() != attacks::default_rule(armies.len())).then(|| ("attacks", self.attack_rule())),
            name,
            within,
            (!turns.is_rotation()).then(|| ("turns", list(turns.round().iter().map(|army| army + 1)))),
            (!opening.is_empty()).then(|| ("opening", list(self.shown_opening()) + comma)),
            self.rules.has_own_spirals().then(|| ("spirals", list(spirals))),
            blocking.then(|| ("blocking", ON.into())),
            last_move.map(|moves| ("moves", moves.to_string())),
            shared_cursor.then(|| ("shared-cursor", ON.into())),
            (self.first_label() != 0).then(|| ("first", self.first_label().to_string())),
        ];
        all.into_iter().flatten().collect()
    }

    fn shown_opening(&self) -> impl Iterator<Item = String> {
        self.rules.opening.iter().map(|label| (label + u64::from(self.first_label())).to_string())
    }

    /// The game as arguments of the command line, such as `knight zebra --board hex`.
    pub fn arguments(&self) -> String {
        let pieces: Vec<String> = self.armies().iter().map(|army| army.piece().to_string()).collect();
        pieces.join(" ") + &options::flags(&self.options())
    }

    /// The version that a game file, a link or a survey needs to hold it: 1, 2 if version 1 lacks one of its rules, or
    /// 3 if its labels start at 1.
    pub fn format_version(&self) -> u32 {
        if self.first_label() != 0 {
            return 3;
        }
        let has_old_options = self.options().iter().all(|(name, _)| ["attacks", "board"].contains(name));
        let has_old_pieces = self.armies().iter().all(|army| army.piece().is_in_version_1(self.board()));
        if has_old_options && has_old_pieces && self.arena().width() == 0 { 1 } else { 2 }
    }

    /// Whether a ride ends at the first piece that it lands on.
    pub fn has_blocking(&self) -> bool {
        self.rules.blocking
    }

    /// Whether several armies move in rotation along one endless numbering, so that the one with the least land is in
    /// front.
    pub fn has_race(&self) -> bool {
        let is_plain = self.options().iter().all(|option| ["attacks", "board", "first"].contains(&option.0));
        is_plain && self.armies().len() > 1 && self.arena().cells().is_none()
    }

    /// The move after which its blocked riders stop, if they do.
    pub fn last_move(&self) -> Option<u64> {
        self.rules.last_move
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
            rules.last_move.map(|moves| {
                format!(
                    "Cells can reopen, so none is known to be final: this is the board after {} moves.",
                    grouped(moves)
                )
            }),
            rules.board.cells().map(|_| "An army with no open cell passes, and the game ends when all do.".into()),
        ];
        rules.armies.iter().enumerate().map(spiral).chain(all).flatten().collect()
    }
}
