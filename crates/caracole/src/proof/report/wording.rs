//! A theorem in plain words.

use super::changes::{Change, HeadStart, Stage};
use super::shape::{Shape, slope};
use super::theorem::{Band, Sector, Theorem, degrees};
use crate::analysis::letters;
use crate::board::Cell;
use crate::text::{counted, grouped, listed, with_lists};

/// A sector's words are listed if they take no more characters than this.
const LONGEST_WEAVE: usize = 36;
const COMPASS: [&str; 9] =
    ["south-west", "west", "north-west", "south", "", "north", "south-east", "east", "north-east"];

fn direction(ray: Cell) -> String {
    match ray.reach() {
        1 => COMPASS[(3 * ray.x + ray.y + 4) as usize].into(),
        _ => format!("({},{})", ray.x, ray.y),
    }
}

/// Such as "east to north (0° to 90°)".
pub(super) fn between(from: Cell, to: Cell) -> String {
    let end = if degrees(to) == 0.0 { 360.0 } else { degrees(to) };
    let angles = format!("{:.1}° to {end:.1}°", degrees(from)).replace(".0°", "°");
    format!("{} to {} ({angles})", direction(from), direction(to))
}

/// The line that a ray runs along.
pub(super) fn line(ray: Cell) -> String {
    let Some(slope) = slope(ray) else { return "the y-axis".into() };
    let rise = match &*slope.numer().to_string() {
        "0" => return "the x-axis".into(),
        "1" => "x".into(),
        "-1" => "-x".into(),
        factor => format!("{factor}x"),
    };
    if slope.is_integer() { format!("the line y = {rise}") } else { format!("the line y = {rise}/{}", slope.denom()) }
}

/// What follows "every".
fn rings(period: i64) -> String {
    if period == 1 { "ring".into() } else { format!("{} rings", grouped(period)) }
}

impl Band {
    /// Its cells, as in "-231 ≤ y ≤ 247".
    pub(crate) fn condition(&self) -> String {
        let flip = if self.ray.x < 0 || self.ray.x == 0 && self.ray.y > 0 { -1 } else { 1 };
        let term =
            |factor: i64, name: &str| if factor.abs() == 1 { name.into() } else { format!("{}{name}", factor.abs()) };
        let sum = match (flip * self.ray.x, -flip * self.ray.y) {
            (0, x) => term(x, "x"),
            (y, 0) => term(y, "y"),
            (y, x) => format!("{} {} {}", term(y, "y"), if x < 0 { '-' } else { '+' }, term(x, "x")),
        };
        let one = flip * self.low;
        let other = flip * self.high;
        format!("{} ≤ {sum} ≤ {}", one.min(other), one.max(other))
    }
}

/// A proof may have thousands of stages.
const MOST_STAGE_LINES: usize = 16;

impl Theorem {
    /// The first ring, counted as a radius is, that lies wholly in the checker's rings from `ring` on. Each of those
    /// has the south side of one such ring, and the other three sides of the next. All words count rings this way.
    pub fn first_whole_ring(ring: i64) -> i64 {
        if ring == 0 { 0 } else { ring + 1 }
    }

    fn texture(&self, sector: &Sector) -> String {
        let mix = letters::mixture(&self.game, &sector.shares);
        let lengths = sector.words.iter().map(Vec::len);
        if sector.solid().is_some() {
            mix
        } else if lengths.clone().map(|len| len + 2).sum::<usize>() <= LONGEST_WEAVE {
            format!("{mix}, in rings that repeat {}", letters::spelled_words(&sector.words).join(", then "))
        } else {
            format!("{mix}, in words of up to {} cells", lengths.max().unwrap_or(0))
        }
    }

    /// What lies on each side of the line between two halves.
    fn half_planes(&self, mut halves: [&Sector; 2]) -> String {
        // A half lies counterclockwise of its first ray, so this puts the upper or the left one first.
        halves.sort_by_key(|half| (-half.from.ray.x, -half.from.ray.y));
        let border = halves[0].from;
        let line = line(border.ray);
        let [near, far] = if border.ray.x == 0 { ["left of", "right of"] } else { ["above", "below"] };
        // Otherwise a strip beside the line belongs to the half across it.
        let is_on_line = halves.iter().all(|half| half.from.low <= 1 && half.from.high >= -1);
        if is_on_line && self.shape() == Shape::HalfPlanes {
            let [one, other] = halves.map(|half| letters::name(&self.game, half.solid().expect("both are solid")));
            return format!(": {one} holds every cell {near} {line}, and {other} holds every cell {far} it");
        }
        let [one, other] = halves.map(|half| letters::mixture(&self.game, &half.shares));
        format!(", with {one} {near} a border that keeps near {line}, and {other} {far} it")
    }

    /// The main statements.
    pub fn sentences(&self) -> Vec<String> {
        let rings = rings(self.period);
        let exceptions = [
            self.bands().next().map(|_| "the bands".to_owned()),
            (self.central_radius > 0)
                .then(|| format!("the central square max(|x|,|y|) < {}", grouped(self.central_radius))),
        ];
        let exceptions = listed(exceptions.into_iter().flatten());
        let opening = if exceptions.is_empty() { "Everywhere".into() } else { format!("Outside {exceptions}") };
        let layout = match (&self.sectors[..], self.halves()) {
            ([only], _) => format!("the board is {}", self.texture(only)),
            (_, Some(halves)) => format!("the board is two half-planes{}", self.half_planes(halves)),
            (sectors, _) => format!("the board is {} sectors, each solid or of one repeating texture", sectors.len()),
        };
        let mut sentences = vec![
            format!(
                "From ring {} on, the pattern repeats every {rings}, for ever.",
                grouped(Theorem::first_whole_ring(self.start_ring))
            ),
            format!("The limiting shares are {}.", letters::fractions(&self.game, &self.shares)),
            format!("{opening}, {layout}."),
        ];
        if let Some(ending) = self.stages.iter().rev().find_map(|stage| self.ending(stage)) {
            sentences.push(format!("The pattern last changes {ending}."));
        }
        sentences
    }

    /// Where and why a stage's pattern gives way.
    fn ending(&self, stage: &Stage) -> Option<String> {
        let Change { cell, head_start, .. } = stage.change?;
        let place = format!("on ring {}, at ({},{})", grouped(cell.reach()), cell.x, cell.y);
        let Some(HeadStart { ahead, behind, loss }) = head_start else { return Some(place) };
        let [ahead, behind] = [ahead, behind].map(|army| self.game.armies()[army].name());
        let turns = counted(loss, "turn");
        let period = rings(stage.period?);
        let head_start = format!("{ahead}'s head start over {behind} in the race for that cell");
        Some(format!("{place}, where {head_start} runs out, after shrinking by {turns} every {period}"))
    }

    /// A line on each of the last stages before the start ring, after one on any that are left out.
    pub fn stage_lines(&self) -> Vec<String> {
        let line = |stage: &Stage| {
            let first = grouped(Theorem::first_whole_ring(stage.first_ring));
            let last = grouped(stage.last_ring + 1);
            let span = if first == last { format!("ring {first}") } else { format!("rings {first} to {last}") };
            let pattern = stage.period.map_or("irregular".into(), |period| format!("repeats every {}", rings(period)));
            let ending =
                self.ending(stage).map_or(String::new(), |ending| format!(", in a pattern that ends {ending}"));
            format!("{span}: {pattern}{ending}")
        };
        let left_out = if self.stages.len() > MOST_STAGE_LINES { self.stages.len() + 1 - MOST_STAGE_LINES } else { 0 };
        let (earlier, later) = self.stages.split_at(left_out);
        let summary = earlier.first().zip(earlier.last()).map(|(first, last)| {
            let first = grouped(Theorem::first_whole_ring(first.first_ring));
            format!("rings {first} to {}: {}", grouped(last.last_ring + 1), counted(left_out, "stage"))
        });
        summary.into_iter().chain(later.iter().map(line)).collect()
    }

    /// A line on each sector, unless there is only one.
    pub fn sector_lines(&self) -> Vec<String> {
        self.sector_lines_with(|sector| self.texture(sector))
    }

    /// The same, with other words for what each holds.
    pub fn sector_lines_with(&self, contents: impl Fn(&Sector) -> String) -> Vec<String> {
        let line = |sector: &Sector| format!("{}: {}", between(sector.from.ray, sector.to.ray), contents(sector));
        self.sectors.iter().filter(|_| self.sectors.len() > 1).map(line).collect()
    }

    /// A line on each band.
    pub fn band_lines(&self) -> Vec<String> {
        let line = |band: Band| {
            format!("{}: {}, {} wide", direction(band.ray), band.condition(), counted(band.width(), "cell"))
        };
        self.bands().map(line).collect()
    }

    /// All of it in words, starting with its game.
    pub fn text(&self) -> String {
        let lists = [
            ("Sectors, counterclockwise", self.sector_lines()),
            ("Bands", self.band_lines()),
            ("Earlier stages", self.stage_lines()),
        ];
        with_lists(format!("{}\n  {}", self.game.arguments(), self.sentences().join("\n  ")), lists)
    }
}
