//! What a run of a survey did, and what its folder then holds.

use super::record::{GameRecord, Verdict};
use crate::proof::Shape;
use crate::text::{grouped, with_lists};
use std::path::PathBuf;

const MOST_HALVES_LISTED: usize = 40;
const BEST_LISTED: usize = 5;

/// How a run of a [`Survey`](super::Survey) went.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SurveyReport {
    /// The games that this run played or deepened.
    pub played: u64,
    /// Those of them that failed.
    pub failed: u64,
    /// The games of the whole survey.
    pub games: u64,
    /// Every record in the folder, whoever made it.
    pub records: Vec<GameRecord>,
    pub(super) folder: PathBuf,
    pub(super) is_sample: bool,
    /// That of this run, unless its games set their own.
    pub(super) radius: Option<u64>,
}

/// How many games have each verdict, for those that any has.
pub fn verdicts(records: &[GameRecord]) -> impl Iterator<Item = (Verdict, usize)> {
    let with = |verdict| (verdict, records.iter().filter(|record| record.class == verdict).count());
    Verdict::ALL.into_iter().map(with).filter(|&(_, games)| games > 0)
}

/// The same for shapes.
pub fn shapes(records: &[GameRecord]) -> impl Iterator<Item = (Shape, usize)> {
    let with = |shape| (shape, records.iter().filter(|record| record.shape == Some(shape)).count());
    Shape::ALL.into_iter().map(with).filter(|&(_, games)| games > 0)
}

impl SurveyReport {
    /// How many games have each class and each shape. It then names the best of a sample, or else the half-planes.
    pub fn text(&self) -> String {
        let mut text = format!(
            "Played {} now. {} holds {} of {} games.",
            grouped(self.played),
            self.folder.display(),
            grouped(self.records.len()),
            grouped(self.games)
        );
        let deeper: Vec<u64> =
            self.records.iter().map(|it| it.radius).filter(|&it| self.radius.is_some_and(|asked| it > asked)).collect();
        if let Some(farthest) = deeper.iter().max() {
            text += &format!(
                " An earlier run took {} of them further, up to ring {}.",
                grouped(deeper.len()),
                grouped(farthest)
            );
        }
        for (verdict, games) in verdicts(&self.records) {
            text += &format!("\n  {:<14} {}", verdict.name(), grouped(games));
        }
        let shapes = shapes(&self.records).map(|(shape, games)| format!("{:<17} {}", shape.name(), grouped(games)));
        let named = match self.is_sample {
            true => ("Most to see", self.best_lines()),
            false => ("Half-planes, with the slope of the border", self.half_plane_lines()),
        };
        with_lists(text, [("Shapes of the proved games", shapes.collect()), named])
    }

    fn half_plane_lines(&self) -> Vec<String> {
        let halves: Vec<&GameRecord> = self.records.iter().filter(|it| it.shape == Some(Shape::HalfPlanes)).collect();
        let (listed, rest) = halves.split_at(halves.len().min(MOST_HALVES_LISTED));
        let width = listed.iter().map(|record| record.game.len()).max().unwrap_or(0);
        let mut lines: Vec<String> =
            listed.iter().map(|it| format!("{:<width$}  {}", it.game, it.slope_list())).collect();
        if !rest.is_empty() {
            lines.push(format!("and {} more, in games.csv", grouped(rest.len())));
        }
        lines
    }

    fn best_lines(&self) -> Vec<String> {
        let mut ranked: Vec<&GameRecord> = self.records.iter().collect();
        ranked.sort_by(|one, other| one.by_shades(other));
        let line = |record: &GameRecord| {
            Some(format!("{:4.1} shades  {}", record.shades?, self.folder.join(record.picture.as_ref()?).display()))
        };
        ranked.into_iter().filter_map(line).take(BEST_LISTED).collect()
    }
}
