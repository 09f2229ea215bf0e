//! A walk's rules beyond its piece, to and from text.

use super::first_label::FirstLabel;
use super::options::{self, ON, RuleOption, items, list};
use super::walk_keys::{Forbidden, Key, Quantity};
use super::walk_rules::{WalkRule, WalkRules};
use crate::error::Result;
use crate::text;
use std::fmt;

pub const OPTIONS: [&str; 9] =
    ["board", "within", "without", "start", "visits", "step-back", "prefer", "forbid", "first"];

fn read_rule(name: &str, value: &str) -> Result<WalkRule> {
    Ok(match name {
        "board" => WalkRule::Board(value.parse()?),
        "within" => WalkRule::Within(options::count(value)?),
        "without" => WalkRule::Without(value.parse()?),
        "start" => WalkRule::Start(options::count(value)?),
        "visits" => WalkRule::Visits(options::count(value)?.unwrap_or(1)),
        "step-back" => WalkRule::StepBack(options::switch(value)?),
        "prefer" => WalkRule::Prefer(items(value).map(str::parse).collect::<Result<_>>()?),
        "forbid" => WalkRule::Forbid(items(value).map(str::parse).collect::<Result<_>>()?),
        "first" => WalkRule::First(options::first_label(value)?.unwrap_or(FirstLabel::One)),
        _ => unreachable!("every option is read"),
    })
}

impl WalkRules {
    /// Like [`with_rules`](Self::with_rules), for rules as people type them, by the names `board`, `within`, `without`, `start`,
    /// `visits`, `step-back`, `prefer`, `forbid` and `first`. A blank restores the usual rule.
    ///
    /// ```
    /// use caracole::{Budget, rules::WalkRules, walk::Walk};
    /// let rules = WalkRules::new("knight".parse()?).with_options([("prefer", "prime")])?;
    /// let mut walk = Walk::new(&rules)?;
    /// walk.skip(1000, &Budget::default())?;
    /// assert_eq!((walk.moves(), walk.label()), (208, 147));
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn with_options(
        self,
        options: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<WalkRules> {
        let mut rules = Vec::new();
        for (name, value) in options {
            let name = name.as_ref();
            if !OPTIONS.contains(&name) {
                return Err(text::unknown("rule of a walk", name, OPTIONS));
            }
            rules.push(read_rule(name, value.as_ref()).map_err(|error| error.in_setting(name))?);
        }
        self.with_rules(rules)
    }

    /// The rules in which it differs from [the classic walk](Self::new) of its piece, as
    /// [`with_options`](Self::with_options) takes them.
    pub fn options(&self) -> Vec<RuleOption> {
        let [board, within] = options::of_board(self.board);
        let start = self.shown(self.start);
        let all = [
            board,
            within,
            self.left_out.option(self.first_label),
            (self.start != 1).then(|| ("start", start.to_string())),
            (self.visits != 1).then(|| ("visits", self.visits.to_string())),
            self.step_back.then(|| ("step-back", ON.into())),
            (!self.keys.is_empty()).then(|| ("prefer", list(&self.keys))),
            (!self.forbidden.is_empty()).then(|| ("forbid", list(&self.forbidden))),
            (self.first_label == FirstLabel::Zero).then(|| ("first", "0".into())),
        ];
        all.into_iter().flatten().collect()
    }

    /// How it chooses among open cells, what it may not do and where its board ends, as sentences. The classic walk has none.
    pub fn variant_sentences(&self) -> Vec<String> {
        let mut keys = self.keys.clone();
        if keys.last().is_some_and(|key| key.quantity != Quantity::Label) {
            keys.push(Key::least(Quantity::Label));
        }
        let choice = keys.iter().map(|key| key.words()).collect::<Vec<_>>().join(", then ");
        let choice = (!keys.is_empty()).then(|| format!("Of the open cells it prefers {choice}."));
        let bans = self.forbidden.iter().map(|&it| Forbidden::sentence(it));
        let left_out = self.left_out.sentence(self.first_label, "");
        choice.into_iter().chain(bans).chain(left_out).chain(self.board.bound_sentence()).collect()
    }
}

/// The rules as arguments of `caracole walk`.
impl fmt::Display for WalkRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.piece, options::flags(&self.options()))
    }
}
