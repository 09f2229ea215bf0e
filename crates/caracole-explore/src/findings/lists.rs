//! A line on each part of the board's edge, each border and each guess.

use super::directions::{course, degrees, side};
use caracole::Game;
use caracole::analysis::{Analysis, Border, Growth, Region, RegionKind};
use caracole::proof::Sector;
use caracole::text::{counted, listed};

/// A pattern of more cells than this is too long to spell out.
const LONGEST_PATTERN: usize = 6;
/// A border that keeps within this many cells of a line is as straight as whole cells allow.
const STRAIGHT: f64 = 1.0;

/// Letter 0 is the empty cells, and letter k is the k-th army.
fn name(game: &Game, letter: usize) -> &str {
    letter.checked_sub(1).map_or("empty", |army| game.armies()[army].name())
}

/// Each army and then the empty cells, after its amount. Those with none are left out.
fn amounts(game: &Game, amount: impl Fn(usize) -> Option<String>) -> String {
    let letters = (1..=game.armies().len()).chain([0]);
    listed(letters.filter_map(|letter| Some(format!("{} {}", amount(letter)?, name(game, letter)))))
}

/// Such as "49% Black, 49% Red and 2% empty". Those that have no share are left out.
pub fn percentages(game: &Game, shares: &[f64], decimals: usize) -> String {
    amounts(game, |letter| {
        let percent = format!("{:.decimals$}%", 100.0 * shares[letter]);
        let least = 0.1f64.powi(decimals as i32);
        let rounds_to_nothing = 100.0 * shares[letter] <= least / 2.0;
        (shares[letter] > 0.0).then(|| if rounds_to_nothing { format!("under {least:.decimals$}%") } else { percent })
    })
}

/// What fills a wedge whose rings repeat these words, in this mix of armies.
fn pattern(game: &Game, words: &[Vec<u8>], mix: String) -> String {
    let letters = words.concat();
    let names: Vec<&str> = letters.iter().map(|&letter| name(game, letter.into())).collect();
    if !letters.is_empty() && letters.iter().all(|&letter| letter == letters[0]) {
        format!("all {}", names[0])
    } else if words.len() == 1 && letters.len() <= LONGEST_PATTERN {
        format!("{}, over and over", names.join(", "))
    } else {
        format!("a repeating pattern, {mix}")
    }
}

/// What fills a sector of a proved game.
pub fn proved_contents(game: &Game, sector: &Sector) -> String {
    let fraction = |letter: usize| Some(sector.shares[letter].to_string()).filter(|share| share != "0");
    pattern(game, &sector.words, amounts(game, fraction))
}

pub fn region_lines(analysis: &Analysis) -> Vec<String> {
    let line = |region: &Region| {
        let mix = percentages(&analysis.game, &region.shares, 0);
        let contents = match &region.kind {
            RegionKind::Sector(weave) => pattern(&analysis.game, &weave.words, mix),
            RegionKind::Band => format!("a band about {} wide", counted(region.cells, "cell")),
            RegionKind::Patches => format!("patches that come and go, {mix}"),
            _ => format!("a jumble, {mix}"),
        };
        let place = if analysis.regions.len() == 1 { "All along it".into() } else { place(region) };
        format!("{place}: {contents}")
    };
    analysis.regions.iter().map(line).collect()
}

fn place(region: &Region) -> String {
    let turn = (region.to - region.from).rem_euclid(360.0);
    let (from, to) = (degrees(region.from), degrees(region.to));
    let angles = if from == to { from } else { format!("{from} to {to}") };
    if turn <= 90.0 {
        format!("At the {} ({angles})", side(region.from + turn / 2.0))
    } else {
        format!("From the {} round to the {} ({angles})", side(region.from), side(region.to))
    }
}

/// What a border is called, in its line and on the board. Unlike an angle, that holds all along it.
pub fn border_name(index: usize) -> String {
    format!("Border {}", index + 1)
}

pub fn border_lines(analysis: &Analysis) -> Vec<String> {
    let line = |(index, border): (usize, &Border)| {
        let spread = counted(border.spread.ceil(), "cell");
        let shape = match border.wanders {
            Some(Growth::Bounded) if border.spread <= STRAIGHT => "It is straight.".into(),
            Some(Growth::Bounded) => format!("It keeps within {spread} of a straight line."),
            Some(_) => format!("It strays {spread} from side to side, and more as the board grows."),
            None => "It is too soon to tell its shape.".into(),
        };
        let swing = match border.swing {
            Some(swing) if swing.is_sawtooth => " It zigzags like the teeth of a saw.",
            Some(_) => " It swings in regular waves.",
            None => "",
        };
        let place = format!("the {} ({})", side(border.rim_angle), degrees(border.rim_angle));
        format!("{} meets the edge at {place}. {shape}{swing}", border_name(index))
    };
    analysis.borders.iter().enumerate().map(line).collect()
}

/// None is proved.
pub fn conjecture_lines(analysis: &Analysis) -> Vec<String> {
    let mut lines = Vec::new();
    let share = |letter: usize| Some(analysis.limits.get(letter)?.conjecture.as_ref()?.value.to_string());
    let fractions = amounts(&analysis.game, |letter| share(letter).filter(|share| share.contains('/')));
    if !fractions.is_empty() {
        lines.push(format!("Far out, the cells may be exactly {fractions}."));
    }
    let vanishing = (0..analysis.limits.len()).filter(|&letter| share(letter).is_some_and(|share| share == "0"));
    let vanishing = listed(vanishing.map(|letter| name(&analysis.game, letter)));
    if !vanishing.is_empty() {
        lines.push(format!("The share of {vanishing} cells may shrink to nothing."));
    }
    for (index, border) in analysis.borders.iter().enumerate() {
        let Some(guess) = border.conjecture else { continue };
        // A hexagon's neighbours are not up and across.
        let is_hex = analysis.game.board().is_hex();
        let way =
            if is_hex { format!("in a fixed direction, near {}", degrees(border.angle)) } else { course(guess.value) };
        lines.push(format!("{} may end up running {way}.", border_name(index)));
    }
    lines
}
