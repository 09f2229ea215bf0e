//! A placement game's rules, to and from text.

use super::attacks;
use super::first_label::FirstLabel;
use super::game::Game;
use super::options::{self, ON, RuleOption, items, list};
use super::place_rules::{ArmyRules, Rules};
use super::variants::Rule;
use crate::error::{Result, refuse};
use crate::number;
use crate::text::{self, grouped};

pub const OPTIONS: [&str; 11] = [
    "attacks",
    "board",
    "within",
    "without",
    "turns",
    "opening",
    "spirals",
    "blocking",
    "moves",
    "shared-cursor",
    "first",
];
/// The most items in a turn order or an opening.
const MOST_ITEMS: usize = 10_000;

impl Game {
    /// Like [`with_rules`](Self::with_rules), for rules as people type them, by the names `attacks`, `board`, `within`,
    /// `without`, `turns`, `opening`, `spirals`, `blocking`, `moves`, `shared-cursor` and `first`. One that is on or off takes
    /// `true` or `false`, and a blank restores the usual rule.
    ///
    /// ```
    /// let game = caracole::Game::default().with_options([("turns", "1,2,2"), ("shared-cursor", "true")])?;
    /// assert_eq!(game.arguments(), "knight knight --turns 1,2,2 --shared-cursor");
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn with_options(self, options: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> Result<Game> {
        let mut rules = Vec::new();
        for (name, value) in options {
            let name = name.as_ref();
            if !OPTIONS.contains(&name) {
                return Err(text::unknown("rule of a placement game", name, OPTIONS));
            }
            rules.push(self.read_rule(name, value.as_ref()).map_err(|error| error.in_setting(name))?);
        }
        self.with_rules(rules)
    }

    fn read_rule(&self, name: &str, value: &str) -> Result<Rule> {
        if items(value).count() > MOST_ITEMS {
            refuse!("it may have at most {} items", grouped(MOST_ITEMS));
        }
        Ok(match name {
            "attacks" => Rule::Attacks(attacks::table(&attacks::parse(value, self.armies().len())?)),
            "board" => Rule::Board(value.parse()?),
            "within" => Rule::Within(options::count(value)?),
            "without" => Rule::Without(value.parse()?),
            "turns" => Rule::Turns(self.read_turns(value)?),
            "opening" => Rule::Opening(items(value).map(number::count).collect::<Result<_>>()?),
            "spirals" => Rule::Spirals(items(value).map(str::parse).collect::<Result<_>>()?),
            "blocking" => Rule::Blocking(options::switch(value)?),
            "moves" => Rule::LastMove(options::count(value)?),
            "shared-cursor" => Rule::SharedCursor(options::switch(value)?),
            "first" => Rule::First(options::first_label(value)?),
            _ => unreachable!("every option is read"),
        })
    }

    fn read_turns(&self, order: &str) -> Result<Vec<usize>> {
        // A space separates armies too, unless it is part of a name.
        let split = |part| if self.army_called(part).is_ok() { vec![part] } else { items(part).collect() };
        order.split(',').flat_map(split).map(|item| self.find_army(item)).collect()
    }

    /// The rules in which it differs from [a new game](Self::new) of its pieces on the square spiral, as
    /// [`with_options`](Self::with_options) takes them.
    pub fn options(&self) -> Vec<RuleOption> {
        let Rules { board, left_out, armies, turns, opening, blocking, last_move, shared_cursor } = &self.rules;
        let spirals = armies.iter().map(|ArmyRules { kinds: _, victims: _, spiral }| spiral);
        let [name, within] = options::of_board(*board);
        let all = [
            (self.attack_rule() != attacks::default_rule(armies.len())).then(|| ("attacks", self.attack_rule())),
            name,
            within,
            left_out.option(self.first_label()),
            (!turns.is_rotation()).then(|| ("turns", list(turns.round().iter().map(|army| army + 1)))),
            (!opening.is_empty()).then(|| ("opening", list(self.shown_opening()))),
            self.rules.has_own_spirals().then(|| ("spirals", list(spirals))),
            blocking.then(|| ("blocking", ON.into())),
            last_move.map(|moves| ("moves", moves.to_string())),
            shared_cursor.then(|| ("shared-cursor", ON.into())),
            (self.first_label() == FirstLabel::One).then(|| ("first", self.first_label().to_string())),
        ];
        all.into_iter().flatten().collect()
    }

    /// The game as arguments of the command line, such as `knight zebra --board hex`.
    pub fn arguments(&self) -> String {
        let pieces: Vec<String> = self.armies().iter().map(|army| army.piece().to_string()).collect();
        pieces.join(" ") + &options::flags(&self.options())
    }
}
