//! The analysis of the board on show, a few steps at a time.

use crate::findings;
use crate::protocol::{AnalysisState, Findings, Place, Trail};
use caracole::analysis::{Analyser, Analysis, Border};
use caracole::error::ErrorKind;
use caracole::{BigInt, Budget, Game, Result};

const STEPS_PER_REQUEST: usize = 2;
/// More borders than this would hide the board. The oldest are drawn.
const MOST_TRAILS: usize = 32;
const MOST_TRAIL_POINTS: usize = 2000;

#[derive(Default)]
pub struct Analysing {
    /// The cells that the rest is about.
    cells: BigInt,
    analyser: Option<Analyser>,
    /// It is kept, so that new names cost nothing.
    outcome: Option<Result<Analysis>>,
}

impl Analysing {
    /// Works on the analysis of a game's first cells. The game must have the rules that it had.
    pub fn go_on(&mut self, game: &Game, cells: BigInt, budget: &Budget) -> Result<AnalysisState> {
        if cells != self.cells {
            *self = Analysing { cells, ..Analysing::default() };
        }
        if self.outcome.is_none() {
            self.outcome = self.step(game, budget).transpose();
        }
        match &mut self.outcome {
            None => Ok(AnalysisState { over: false, findings: None }),
            Some(Ok(analysis)) => {
                analysis.game = game.clone();
                Ok(AnalysisState { over: true, findings: Some(findings_of(analysis)) })
            }
            Some(Err(error)) if *error.kind() == ErrorKind::Cancelled => Err(error.clone()),
            // The board is too small, or has taken the memory. The analysis is an extra, so it is just left out.
            Some(Err(_)) => Ok(AnalysisState { over: true, findings: None }),
        }
    }

    fn step(&mut self, game: &Game, budget: &Budget) -> Result<Option<Analysis>> {
        let begin = || Analyser::new(game, self.cells.clone(), budget).map(Analyser::without_charts);
        let mut analyser = self.analyser.take().map_or_else(begin, Ok)?;
        for _ in 0..STEPS_PER_REQUEST {
            if analyser.step()? {
                return Ok(Some(analyser.finish()));
            }
        }
        self.analyser = Some(analyser);
        Ok(None)
    }
}

fn findings_of(analysis: &Analysis) -> Findings {
    let mut borders: Vec<(usize, &Border)> = analysis.borders.iter().enumerate().collect();
    borders.sort_by_key(|(_, border)| border.points[0].ring);
    let trail = |&(index, border): &(usize, &Border)| {
        let stride = border.points.len().div_ceil(MOST_TRAIL_POINTS);
        let points = border.points.iter().rev().step_by(stride).map(|point| Place::of(point.cell));
        Trail { caption: findings::border_name(index), points: points.collect() }
    };
    Findings {
        statement: findings::statement(analysis),
        region_lines: findings::region_lines(analysis),
        border_lines: findings::border_lines(analysis),
        conjecture_lines: findings::conjecture_lines(analysis),
        trails: borders.iter().take(MOST_TRAILS).map(trail).collect(),
    }
}
