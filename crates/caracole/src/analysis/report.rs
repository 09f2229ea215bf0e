//! What an analysis finds.

use super::charting::{HeadStartRange, MapRow};
use crate::board::Cell;
use crate::rules::Game;
use num_rational::BigRational;
use num_traits::ToPrimitive;

/// A border that keeps within this many cells of a line is merely jagged.
pub const JAGGED: f64 = 6.0;

/// What a game does within some radius, as measured. It proves nothing about the rings beyond.
///
/// Angles are degrees counterclockwise from east, from 0 to 360. Shares list the empty cells first, then each army.
///
/// ```
/// use caracole::analysis::{Analysis, Growth};
/// use caracole::Budget;
///
/// let analysis = Analysis::of(&"wazir ferz".parse()?, 4_000_000, &Budget::default())?;
/// assert!(analysis.borders.iter().all(|border| border.wanders == Some(Growth::Bounded)));
/// println!("{}", analysis.sentences().join(" "));
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "picture"), expect(dead_code, reason = "only charts read the last three fields"))]
#[non_exhaustive]
pub struct Analysis {
    /// The game, whose armies' names the sentences use.
    pub game: Game,
    /// The last ring.
    pub radius: u64,
    /// The share of the rim that is noise, unless the game is [not judged](Class::NotJudged).
    pub disorder: Option<f64>,
    pub(super) is_proved: bool,
    /// Which armies are in which directions, whatever their pattern. A board without directions has none.
    pub territories: Vec<Territory>,
    /// The sectors on the rim and what lies between them, counterclockwise.
    pub regions: Vec<Region>,
    /// Where sectors end, counterclockwise.
    pub borders: Vec<Border>,
    /// The counts within many radii. The last is the whole board.
    pub standings: Vec<Standing>,
    /// The power of the radius with which the largest head start has lately grown, if the armies have a race.
    pub head_start_power: Option<f64>,
    /// The share that new rings are heading for, of empty cells and then of each army. There are none unless the board
    /// goes on, looks settled, and has had its present borders since a quarter of the radius.
    pub limits: Vec<Limit>,
    /// Any rhythm in each army's pieces per ring, and any slower one beneath it.
    pub rhythms: Vec<Rhythm>,
    /// The first of the last few thousand rings, and each army's pieces on each of them.
    pub(crate) ring_counts: (u64, Vec<Vec<u64>>),
    /// Rows at steady ratios of the radius.
    pub(crate) map: Vec<MapRow>,
    pub(crate) head_start_ranges: Vec<HeadStartRange>,
}

/// The verdict on a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Class {
    /// The analysis was [given its proof](Analysis::with_proven_shares).
    Proved,
    /// Nearly all of its rim is sectors and bands.
    LooksSettled,
    /// It is not chaotic, but much of its rim is [patches](RegionKind::Patches), or many of its borders are new.
    StillChanging,
    /// Its [disorder](Analysis::disorder) is [`CHAOTIC_FROM`](Analysis::CHAOTIC_FROM) or more.
    Chaotic,
    /// Its board's rings never repeat, whatever is played, so it has no [disorder](Analysis::disorder).
    NotJudged,
}

/// Directions in which the same armies are present.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Territory {
    /// Its clockwise edge.
    pub from: f64,
    /// Its counterclockwise edge.
    pub to: f64,
    /// Those that hold more than 5% of its cells, counting from 0.
    pub armies: Vec<usize>,
}

/// A stretch of the rim.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// What it is.
    pub kind: RegionKind,
    /// Its clockwise edge.
    pub from: f64,
    /// Its counterclockwise edge.
    pub to: f64,
    /// Its length along the last ring.
    pub cells: u64,
    /// Its shares on the last few rings.
    pub shares: Vec<f64>,
}

/// A [`Region`] before it is measured: what lies between two positions of the last ring.
pub(super) struct RimStretch {
    pub kind: RegionKind,
    pub from: f64,
    pub to: f64,
}

/// The kinds of [`Region`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RegionKind {
    /// One weave, which has lasted, and whose edges are not parallel.
    Sector(Weave),
    /// What lies between two sectors, if its width is steady.
    Band,
    /// A few large weaves or solid patches that have not lasted, or that keep moving.
    Patches,
    /// Anything else.
    Noise,
}

/// The weave of a sector.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weave {
    /// The word that repeats counterclockwise along each of some consecutive rings, going outwards. All start in the
    /// same row or column. A letter is 0 for empty and k for the k-th army.
    pub words: Vec<Vec<u8>>,
    /// The next rings have the same words, this many cells further counterclockwise. `None` if the rim is too thin to
    /// show them come round.
    pub shift: Option<u64>,
    /// The exact shares of those words.
    pub shares: Vec<BigRational>,
}

/// The edge of a sector, or the middle of a band, followed across the rings.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Border {
    /// The direction of the straight line that fits it best.
    pub angle: f64,
    /// How far off that may prove, four times as far out. It is 180 if the border is too young, or the board too
    /// chaotic, to say.
    pub error: f64,
    /// The direction from the centre in which it meets the rim. That differs if its line misses the centre.
    pub rim_angle: f64,
    /// How its distance from a straight line grows. `None` if it is too young to tell, or has only lately bent.
    pub wanders: Option<Growth>,
    /// How widely it strays about a straight line, from side to side, in the outer half of the rings, in cells along
    /// the ring.
    pub spread: f64,
    /// Its swing from side to side, if that is regular.
    pub swing: Option<Swing>,
    /// A simple direction that fits it far better than chance would.
    pub conjecture: Option<Conjecture<Cell>>,
    /// Where it is on many rings, from the first that it could be followed to.
    pub points: Vec<BorderPoint>,
}

/// Where a [`Border`] crosses a ring.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BorderPoint {
    /// The ring.
    pub ring: u64,
    /// The nearest cell.
    pub cell: Cell,
    /// The cells along the ring by which it is counterclockwise of the line that fits it.
    pub offset: f64,
}

/// How something grows with the radius r.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Growth {
    /// It does not.
    Bounded,
    /// Like √r.
    SquareRoot,
    /// Like r.
    Linear,
}

/// A regular swing, as it is at the rim. Its period and its amplitude both grow as its border wanders.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swing {
    /// In rings.
    pub period: f64,
    /// Half the way from one extreme to the other, in cells along the ring.
    pub amplitude: f64,
    /// Whether it drifts slowly one way, and comes back fast.
    pub is_sawtooth: bool,
    /// How many were measured.
    pub count: u64,
}

/// A guess at an exact value. It is not proved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conjecture<T> {
    /// The value.
    pub value: T,
    /// The chance that a measurement at random would have fitted so simple a value so well.
    pub chance: f64,
}

/// The share that new rings are heading for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Limit {
    /// As measured.
    pub share: f64,
    /// How far from that the rings may prove to be, four times as far out.
    pub error: f64,
    /// A fraction that fits it far better than chance would.
    pub conjecture: Option<Conjecture<BigRational>>,
}

/// The counts within a radius.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The radius.
    pub ring: u64,
    /// The cells within it.
    pub cells: u128,
    /// Each army's pieces on them.
    pub counts: Vec<u128>,
}

/// A period in each army's pieces per ring.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rhythm {
    /// In rings.
    pub period: u64,
    /// Whether every count grew by exactly the same amount with each period.
    pub is_exact: bool,
    /// The correlation of the counts with those a period before, once their trend is taken out.
    pub correlation: f64,
    /// The rings that it was measured on.
    pub rings: u64,
}

impl Analysis {
    /// The [`disorder`](Self::disorder) from which a board is called chaotic.
    pub const CHAOTIC_FROM: f64 = 0.1;

    /// The verdict.
    pub fn class(&self) -> Class {
        if self.is_proved { Class::Proved } else { Class::of(self.disorder, &self.regions, &self.borders, self.radius) }
    }

    /// For a game that is proved, given its [theorem's](crate::proof::Theorem) shares. They take the place of every guess about
    /// the rings beyond.
    pub fn with_proven_shares(mut self, shares: &[BigRational]) -> Analysis {
        let limit = |share: &BigRational| Limit { share: share.to_f64().unwrap_or(0.0), error: 0.0, conjecture: None };
        self.borders.iter_mut().for_each(|border| border.conjecture = None);
        Analysis { is_proved: true, limits: shares.iter().map(limit).collect(), ..self }
    }

    /// The counts of the whole board.
    pub(crate) fn totals(&self) -> &Standing {
        self.standings.last().expect("the whole board is counted")
    }

    /// Each army's head start: the turns by which it passes the end of a ring before the others do, on average.
    /// `None` unless there are several, and they move in rotation along one spiral.
    pub fn head_starts(&self, standing: &Standing) -> Option<Vec<f64>> {
        self.game.has_race().then(|| standing.head_starts())
    }
}

impl Border {
    /// The error of one whose heading nothing foretells.
    pub(super) const ANYWHERE: f64 = 180.0;

    /// Whether it has lately kept as close to a line as whole cells can.
    pub(super) fn is_straight(&self) -> bool {
        self.spread <= 1.0
    }

    /// Whether it strays by more than its jagged edge would.
    #[cfg(feature = "picture")]
    pub(crate) fn strays(&self) -> bool {
        self.spread > JAGGED
    }

    /// Whether it meets the rim within half a degree of the direction in which it is heading.
    pub(super) fn is_radial(&self) -> bool {
        (self.rim_angle - self.angle + 0.5).rem_euclid(360.0) < 1.0
    }
}

/// The share of the rim that is of one kind, to four decimals.
pub fn share_of(regions: &[Region], kind: RegionKind) -> f64 {
    let own: u64 = regions.iter().filter(|region| region.kind == kind).map(|region| region.cells).sum();
    let all: u64 = regions.iter().map(|region| region.cells).sum();
    (1e4 * own as f64 / all.max(1) as f64).round() / 1e4
}

impl Class {
    /// Of a rim with this share of noise.
    pub(super) fn of(noise: Option<f64>, regions: &[Region], borders: &[Border], radius: u64) -> Class {
        let Some(noise) = noise else { return Class::NotJudged };
        let patches = share_of(regions, RegionKind::Patches);
        let young_borders = borders.iter().filter(|border| 2 * border.points[0].ring > radius).count();
        if noise >= Analysis::CHAOTIC_FROM {
            Class::Chaotic
        } else if noise + patches >= Analysis::CHAOTIC_FROM || 3 * young_borders > borders.len() {
            Class::StillChanging
        } else {
            Class::LooksSettled
        }
    }

    /// `proved`, `looks settled`, `still changing`, `chaotic` or `not judged`.
    pub fn name(self) -> &'static str {
        match self {
            Class::Proved => "proved",
            Class::LooksSettled => "looks settled",
            Class::StillChanging => "still changing",
            Class::Chaotic => "chaotic",
            Class::NotJudged => "not judged",
        }
    }
}

impl Standing {
    /// Of empty cells, then of each army.
    pub fn shares(&self) -> Vec<f64> {
        self.by_letter().map(|cells| cells as f64 / self.cells as f64).collect()
    }

    pub(super) fn by_letter(&self) -> impl Iterator<Item = u128> {
        [self.cells - self.counts.iter().sum::<u128>()].into_iter().chain(self.counts.iter().copied())
    }

    /// The army with the fewest pieces here is in front, since it came this far in the fewest turns.
    pub(super) fn head_starts(&self) -> Vec<f64> {
        let armies = self.counts.len() as i128;
        let all = self.counts.iter().sum::<u128>() as i128;
        self.counts.iter().map(|&own| (all - armies * own as i128) as f64 / (armies - 1) as f64).collect()
    }
}

impl Growth {
    /// The power of the radius.
    pub fn power(self) -> f64 {
        match self {
            Growth::Bounded => 0.0,
            Growth::SquareRoot => 0.5,
            Growth::Linear => 1.0,
        }
    }

    /// `bounded`, `sqrt` or `linear`.
    pub fn name(self) -> &'static str {
        match self {
            Growth::Bounded => "bounded",
            Growth::SquareRoot => "sqrt",
            Growth::Linear => "linear",
        }
    }
}
