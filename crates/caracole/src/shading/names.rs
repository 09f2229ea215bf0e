//! An army's default name is its colour, so a palette that changes the colour changes the name.

use super::palette::{OKABE_ITO, Palette, PaletteName};
use crate::rules::Game;

impl PaletteName {
    /// The game as pictures in this palette name its armies. Default names give way to ones that fit the colours, so
    /// Black is White on a dark board. Names that were chosen stay.
    ///
    /// ```
    /// let game = caracole::shading::PaletteName::Grey.rename(&Default::default());
    /// assert_eq!([0, 1].map(|army| game.armies()[army].name()), ["Black", "Grey"]);
    /// ```
    pub fn rename(self, game: &Game) -> Game {
        Palette::new(self, Some(game)).rename(game)
    }
}

impl Palette {
    pub(crate) fn rename(&self, game: &Game) -> Game {
        let has_chosen_name = (0..game.armies().len()).filter(|&army| !game.has_default_name(army));
        let chosen: Vec<&str> = has_chosen_name.map(|army| game.armies()[army].name()).collect();
        let mut renamed = game.clone();
        for (army, own) in game.armies().iter().enumerate() {
            if game.has_default_name(army) && self.armies[army] != own.colour() {
                let name = self.name.name_of(army, game.armies().len());
                let name = if chosen.contains(&&*name) { format!("Army {}", army + 1) } else { name };
                renamed = renamed.with_name(army, &name).expect("these names are short");
            }
        }
        renamed
    }
}

impl PaletteName {
    /// For an army whose colour it has changed.
    fn name_of(self, army: usize, armies: usize) -> String {
        match (self, army) {
            (PaletteName::Colourblind, ..8) => OKABE_ITO[army].0.into(),
            (PaletteName::Colourblind, _) => {
                let hue = if army.is_multiple_of(8) { "Grey" } else { OKABE_ITO[army % 8].0 };
                format!("{} {}", ["Light", "Pale", "Faint"][army / 8 - 1], hue.to_lowercase())
            }
            (PaletteName::Dark, 0) => "White".into(),
            (PaletteName::Grey, 0) => "Black".into(),
            (PaletteName::Grey, _) if armies == 2 => "Grey".into(),
            (PaletteName::Grey, _) if armies == 3 => ["Dark grey", "Light grey"][army - 1].into(),
            (PaletteName::Grey, _) => format!("Grey {army}"),
            _ => format!("Army {}", army + 1),
        }
    }
}
