//! A walk's rules beyond its piece, to and from text.

use super::options::{self, ON, RuleOption, items, list};
use super::walk_keys::{Forbidden, Key, Quantity};
use super::walk_rules::{Preference, WalkRules};
use crate::board::Arena;
use crate::error::{Result, refuse};
use crate::text;
use std::fmt;

pub const OPTIONS: [&str; 8] = ["board", "within", "start", "visits", "step-back", "prefer", "forbid", "first"];
const MOST_KEYS: usize = 16;

impl WalkRules {
    /// Changes rules, each by the name and the value that its flag has: `board`, `within`, `start`, `visits`,
    /// `step-back`, `prefer`, `forbid` and `first`. A blank restores the usual rule. `first` is the label of the first
    /// cell, from which `start` counts.
    ///
    /// ```
    /// use caracole::{Walk, WalkRules};
    /// let rules = WalkRules::new("knight".parse()?).with_options([("prefer", "prime")])?;
    /// let mut walk = Walk::new(&rules)?;
    /// walk.advance(1000, |_| {})?;
    /// assert_eq!((walk.moves(), walk.label()), (208, 147));
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn with_options<Name: AsRef<str>, Value: AsRef<str>>(
        mut self,
        options: impl IntoIterator<Item = (Name, Value)>,
    ) -> Result<WalkRules> {
        let (mut board, mut within) = (self.arena(), self.shape.last_shell());
        let mut start = None;
        for (name, value) in options {
            let (name, value) = (name.as_ref(), value.as_ref());
            match name {
                "board" => board = value.parse::<Arena>()?,
                "within" => within = options::count(name, value)?,
                "start" => start = Some(options::count(name, value)?),
                "visits" => self.visits = options::count(name, value)?.unwrap_or(1).try_into().unwrap_or(u32::MAX),
                "step-back" => self.step_back = options::switch(name, value)?,
                "prefer" => self.set_keys(items(value).map(str::parse).collect::<Result<_>>()?)?,
                "forbid" => self.forbidden = items(value).map(str::parse).collect::<Result<_>>()?,
                "first" => self.first_label = options::first_label(value)?.unwrap_or(1),
                _ => return Err(text::unknown("rule of a walk", name, OPTIONS)),
            }
        }
        let first = u64::from(self.first_label);
        match start {
            Some(Some(0)) if first == 1 => refuse!("labels of walks start at 1; see --first"),
            Some(start) => self.start = start.map_or(1, |start| start.saturating_add(1 - first)),
            None => {}
        }
        self.forbidden.sort_unstable();
        self.forbidden.dedup();
        (self.board, self.shape) = (board.kind(), board.with_last_shell(within)?);
        self.moves().map(|_| self)
    }

    /// Keeps them in one form, so that equal walks have equal rules.
    fn set_keys(&mut self, mut keys: Vec<Key>) -> Result<()> {
        if keys.len() > MOST_KEYS {
            refuse!("--prefer takes at most {MOST_KEYS} keys");
        }
        // No two cells have the same label, and the lowest wins in any case.
        if let Some(at) = keys.iter().position(|key| key.quantity == Quantity::Label) {
            keys.truncate(at + usize::from(keys[at].is_reversed));
        }
        self.preference = keys.first().and_then(|&key| Preference::of_key(key)).unwrap_or_default();
        self.later_keys = keys.split_off(usize::from(self.preference != Preference::Label));
        Ok(())
    }

    /// The rules in which it differs from [the classic walk](Self::new) of its piece, as
    /// [`with_options`](Self::with_options) takes them.
    pub fn options(&self) -> Vec<RuleOption> {
        let ([board, within], keys) = (options::of_arena(self.arena()), self.keys());
        let start = self.shown(self.start.max(1));
        let all = [
            board,
            within,
            (self.start != 1).then(|| ("start", start.to_string())),
            (self.visits != 1).then(|| ("visits", self.visits.to_string())),
            self.step_back.then(|| ("step-back", ON.into())),
            (!keys.is_empty()).then(|| ("prefer", list(keys))),
            (!self.forbidden.is_empty()).then(|| ("forbid", list(&self.forbidden))),
            (self.first_label == 0).then(|| ("first", "0".into())),
        ];
        all.into_iter().flatten().collect()
    }

    /// The oldest version of the link and of the picture's JSON that can hold it.
    pub fn format_version(&self) -> u32 {
        let is_old = !self.needs_picker() && self.arena().width() == 0 && self.piece.is_in_version_1(self.board);
        if is_old && self.first_label == 1 { 1 } else { 2 }
    }

    /// How it chooses among open cells, and what it may not do, as sentences. The classic walk has none.
    pub fn variant_sentences(&self) -> Vec<String> {
        let mut keys = self.keys();
        if keys.last().is_some_and(|key| key.quantity != Quantity::Label) {
            keys.push(Key::least(Quantity::Label));
        }
        let choice = keys.iter().map(|key| key.words()).collect::<Vec<_>>().join(", then ");
        let choice = (!keys.is_empty()).then(|| format!("Of the open cells it prefers {choice}."));
        choice.into_iter().chain(self.forbidden.iter().map(|&it| Forbidden::sentence(it).into())).collect()
    }
}

/// The rules as arguments of `caracole walk`.
impl fmt::Display for WalkRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.piece, options::flags(&self.options()))
    }
}
