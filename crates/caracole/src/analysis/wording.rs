//! An analysis in plain words. They say what was measured, and never that something is so for ever.

use super::letters;
use super::report::{Analysis, Border, Class, Growth, Region, RegionKind, Rhythm, Swing, Weave, share_of};
use crate::board::Cell;
use crate::text::{counted, grouped, listed, with_lists};
use num_rational::BigRational;
use num_traits::ToPrimitive;
use std::collections::BTreeSet;

/// Words are listed if they take no more characters than this.
const LONGEST_WEAVE: usize = 48;
/// A region's lesser letters are left unsaid.
const LEAST_SHARE: f64 = 0.005;
/// A limit with a larger error than this says nothing worth a sentence.
const VAGUEST: f64 = 0.05;

/// With the decimals that its error leaves it, up to `most`.
fn measured(value: f64, error: f64, most: usize) -> String {
    let decimals = (-error.log10()).ceil().clamp(1.0, most as f64) as usize;
    format!("{value:.decimals$}")
}

/// An error of a percentage, to one significant figure.
fn rounded_up(error: f64) -> String {
    let unit = 10f64.powf(error.max(1e-5).log10().floor());
    measured((error / unit).ceil().max(1.0) * unit, unit, 5)
}

/// To four significant figures.
fn figures(value: f64) -> String {
    let decimals = (3.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    if decimals == 0 { grouped(value.round()) } else { format!("{value:.decimals$}") }
}

impl Analysis {
    fn percentages(&self, share: impl Fn(usize) -> f64) -> String {
        letters::each(&self.game, |letter| {
            (share(letter) >= LEAST_SHARE).then(|| format!("{:.0}%", 100.0 * share(letter)))
        })
    }

    /// All of it in words.
    pub fn text(&self) -> String {
        let lists = [
            ("The rim, counterclockwise", self.region_lines()),
            ("Borders", self.border_lines()),
            ("Conjectures, which fit far better than chance and are not proved", self.conjecture_lines()),
        ];
        with_lists(format!("Measured: {}\n  {}", self.game.arguments(), self.sentences().join("\n  ")), lists)
    }

    /// The main findings. Unless the game is proved, the last says that they are no proof.
    pub fn sentences(&self) -> Vec<String> {
        let shares = self.totals().shares();
        let held = letters::each(&self.game, |letter| Some(format!("{:.2}%", 100.0 * shares[letter])));
        let extent = match self.radius {
            0 => format!("On {} cells", grouped(self.totals().cells)),
            radius => format!("Within radius {}", grouped(radius)),
        };
        let sentences = [
            Some(match self.class() {
                Class::Proved => format!("The game is proved to settle. {extent}, this is what it has come to."),
                Class::LooksSettled => format!("{extent}, the board looks settled."),
                Class::StillChanging => format!("{extent}, the board is still changing."),
                Class::Chaotic if self.disorder < Some(0.5) => format!("{extent}, the board looks partly chaotic."),
                Class::Chaotic => format!("{extent}, the board looks chaotic."),
                Class::NotJudged => {
                    format!("{extent}, its order is not judged, since this board's rings never repeat.")
                }
            }),
            self.disorder.map(|disorder| self.rim_sentence(disorder)),
            Some(format!("The shares are {held}.")),
            self.limits_sentence(),
            self.head_start_sentence(),
            self.disorder.map(|_| self.rhythm_sentence()),
            (!self.is_proved).then(|| "All this is measured, and proves nothing about the rings beyond.".into()),
        ];
        sentences.into_iter().flatten().collect()
    }

    fn rim_sentence(&self, disorder: f64) -> String {
        let of_kind = |is: fn(&RegionKind) -> bool| self.regions.iter().filter(move |region| is(&region.kind));
        let sectors = of_kind(|kind| matches!(kind, RegionKind::Sector(_))).count();
        let bands = of_kind(|kind| *kind == RegionKind::Band).count();
        let noise = 100.0 * disorder;
        let patches = 100.0 * share_of(&self.regions, RegionKind::Patches);
        if self.regions.is_empty() {
            return format!("Of the cells on its rim, {noise:.0}% are in stretches that never come again.");
        } else if sectors == 0 && self.regions.len() == 1 {
            let all = if patches > 0.0 { "patches that have not lasted" } else { "noise" };
            return format!("The rim is all {all}, with no sector of one lasting weave.");
        }
        let along = |what: &str, percent: f64| match percent {
            0.0 => None,
            ..0.05 => Some(format!("{what} along under 0.1% of its length")),
            _ => Some(format!("{what} along {percent:.1}% of its length")),
        };
        let parts = [
            Some(if sectors == 0 { "no sector".into() } else { counted(sectors, "sector") }),
            (bands > 0).then(|| counted(bands, "band")),
            along("changing patches", patches),
            along("noise", noise),
        ];
        format!("The rim has {}.", listed(parts.into_iter().flatten()))
    }

    fn limits_sentence(&self) -> Option<String> {
        let error = self.limits.iter().map(|limit| limit.error).max_by(f64::total_cmp).filter(|&it| it <= VAGUEST)?;
        let limit = |letter: usize| Some(measured(100.0 * self.limits[letter].share, 100.0 * error, 5) + "%");
        Some(match self.is_proved {
            true => format!("By the proof, they tend to {}.", letters::each(&self.game, limit)),
            false => {
                let points = rounded_up(100.0 * error);
                let limits = letters::each(&self.game, limit);
                format!("On the present trend they are heading for {limits}, give or take {points} percentage points.")
            }
        })
    }

    fn head_start_sentence(&self) -> Option<String> {
        // Far out, a head start has more digits than a float.
        let counts = self.game.has_race().then_some(&self.totals().counts)?;
        let (army, &fewest) = counts.iter().enumerate().rev().min_by_key(|it| it.1)?;
        let rivals = counts.len() as u128 - 1;
        let over_all: u128 = counts.iter().map(|count| count - fewest).sum();
        let others = if rivals > 1 { " of the others' average" } else { "" };
        let standing = match (over_all + rivals / 2) / rivals {
            0 => "Nobody is ahead at the rim".into(),
            turns => {
                format!("{} reaches the rim {} ahead{others}", self.game.armies()[army].name(), counted(turns, "turn"))
            }
        };
        let growth = self.head_start_power.map(|power| match power {
            ..0.05 => ", and the largest head start has not grown lately".into(),
            _ => format!(", and the largest head start has lately grown like r^{power:.1}"),
        });
        Some(format!("{standing}{}.", growth.unwrap_or_default()))
    }

    fn rhythm_sentence(&self) -> String {
        let rough = |it: &Rhythm| format!("{} (correlation {:.2})", counted(it.period, "ring"), it.correlation);
        match self.rhythms[..] {
            [] => "The counts per ring show no rhythm.".into(),
            [Rhythm { is_exact: true, period, rings, .. }] => {
                let period = counted(period, "ring");
                let rings = grouped(rings);
                format!("Over {rings} outer rings, the counts per ring grow in an exact rhythm of {period}.")
            }
            [only] => format!("The counts per ring have a rough rhythm of {}.", rough(&only)),
            _ => format!("The counts per ring have rough rhythms of {}.", listed(self.rhythms.iter().map(rough))),
        }
    }

    /// A line on each sector, band, and stretch of patches or of noise.
    pub fn region_lines(&self) -> Vec<String> {
        let line = |region: &Region| {
            let what = match &region.kind {
                RegionKind::Sector(weave) => self.weave(weave),
                RegionKind::Band => format!("a band about {} wide", counted(region.cells, "cell")),
                RegionKind::Patches => format!("changing, {}", self.percentages(|letter| region.shares[letter])),
                RegionKind::Noise => format!("noise, {}", self.percentages(|letter| region.shares[letter])),
            };
            let [from, to] = [region.from, region.to].map(|angle| format!("{angle:.2}°"));
            let is_at_east = from == "360.00°" && to == "0.00°";
            if from == to || is_at_east { format!("{to}: {what}") } else { format!("{from} to {to}: {what}") }
        };
        self.regions.iter().map(line).collect()
    }

    fn weave(&self, weave: &Weave) -> String {
        let mix = letters::mixture(&self.game, &weave.shares);
        let words = letters::spelled_words(&weave.words).join(", then ");
        match weave.shift {
            _ if letters::solid(&weave.shares).is_some() => mix,
            None => {
                let mix = self.percentages(|letter| weave.shares[letter].to_f64().unwrap_or(0.0));
                format!("{mix}, in words that do not come round within the rim")
            }
            Some(_) if words.len() > LONGEST_WEAVE => {
                let longest = counted(weave.words.iter().map(Vec::len).max().unwrap_or(0), "cell");
                format!("{mix}, in a weave {} deep and {longest} long", counted(weave.words.len(), "ring"))
            }
            Some(0) => format!("{mix}, in rings that repeat {words}"),
            Some(shift) => format!("{mix}, in rings that repeat {words}, each time {} on", counted(shift, "cell")),
        }
    }

    /// A line on each border.
    pub fn border_lines(&self) -> Vec<String> {
        let line = |border: &Border| {
            let spread = counted(border.spread.ceil() as usize, "cell");
            let strays = match border.wanders {
                Some(Growth::Bounded) if border.is_straight() => "straight".into(),
                Some(growth) => {
                    format!("its distance from a straight line spans {spread}, and has {}", growth_words(growth))
                }
                None => format!("its distance from a straight line spans {spread}, and it is too soon to say more"),
            };
            let swing = border.swing.zip(border.wanders).map(|(swing, growth)| self.swing(swing, growth));
            let since = grouped(border.points[0].ring);
            format!("{}, from ring {since}: {strays}{}", place(border), swing.unwrap_or_default())
        };
        self.borders.iter().map(line).collect()
    }

    fn swing(&self, swing: Swing, growth: Growth) -> String {
        let unit = ["", "√r", "r"][(2.0 * growth.power()) as usize];
        let [amplitude, period] =
            [swing.amplitude, swing.period].map(|it| figures(it / (self.radius as f64).powf(growth.power())));
        let shape = if swing.is_sawtooth { "a sawtooth" } else { "a wave" };
        format!(
            "; it swings in {shape}, with an amplitude of {amplitude}{unit} cells and a period of {period}{unit} rings"
        )
    }

    /// A line on each conjecture. None is proved.
    pub fn conjecture_lines(&self) -> Vec<String> {
        let rays = self.borders.iter().filter_map(|border| Some((border, border.conjecture?.value)));
        let (plain, slanted): (Vec<_>, Vec<_>) = rays.partition(|(border, ray)| border.is_radial() && ray.reach() == 1);
        let of_slanted = |(border, ray): (&Border, Cell)| {
            let slope = self.slope(ray).map(|(slope, axis)| format!(", a slope of {slope} to the {axis}-axis"));
            let direction = format!("({},{}){}", ray.x, ray.y, slope.unwrap_or_default());
            format!("the border at {} tends to the direction {direction}", place(border))
        };
        let angles: BTreeSet<u32> = plain.iter().map(|(border, _)| border.angle.round() as u32 % 360).collect();
        let list = listed(angles.iter().map(|angle| format!("{angle}°")));
        let of_plain = match angles.len() {
            0 => None,
            1 => Some(format!("the border near {list} tends to exactly that angle")),
            _ => Some(format!("the borders near {list} tend to exactly those angles")),
        };
        self.share_conjecture().into_iter().chain(slanted.into_iter().map(of_slanted)).chain(of_plain).collect()
    }

    fn share_conjecture(&self) -> Option<String> {
        let share = |letter: usize| Some(self.limits.get(letter)?.conjecture.as_ref()?.value.to_string());
        match (0..self.limits.len()).filter(|&letter| share(letter).is_some()).collect::<Vec<_>>()[..] {
            [] => None,
            [0] => Some(format!("the share of empty cells tends to {}", share(0)?)),
            [army] => Some(format!("{}'s share tends to {}", letters::name(&self.game, army), share(army)?)),
            _ => Some(format!("the shares tend to {}", letters::each(&self.game, share))),
        }
    }

    /// How steep a direction is, from 0 to 1, against the nearer axis, which is `x` or `y`. `None` on `hex`.
    pub(super) fn slope(&self, ray: Cell) -> Option<(BigRational, char)> {
        let (x, y) = (ray.x.abs(), ray.y.abs());
        let slope = BigRational::new(x.min(y).into(), x.max(y).max(1).into());
        (!self.game.board().is_hex()).then_some((slope, if x >= y { 'x' } else { 'y' }))
    }
}

/// What a border is called.
fn place(border: &Border) -> String {
    let angle = measured(border.angle, border.error, 3);
    if border.is_radial() { format!("{angle}°") } else { format!("{:.1}° heading {angle}°", border.rim_angle) }
}

fn growth_words(growth: Growth) -> &'static str {
    match growth {
        Growth::Bounded => "been bounded so far",
        Growth::SquareRoot => "grown like √r",
        Growth::Linear => "grown like r",
    }
}
