//! A walk in the explorer.

use super::request::{Request, place};
use super::view::{self, SIDE};
use crate::error::{Result, refuse};
use crate::source::Grid;
use crate::text::grouped;
use crate::{Cell, Walk, WalkRules};
use serde_json::{Value, json};

/// The path takes 16 bytes a move. The knight with three visits to a cell makes 4.7 million.
const MOST_MOVES: u64 = 5_000_000;
const MOVES_PER_STEP: u64 = 1 << 18;
/// With more moves in view, the page draws tiles of the cells visited.
const MOST_SEGMENTS: usize = 30_000;
const CHUNK: usize = 256;

pub struct Walking {
    pub rules: WalkRules,
    walk: Walk,
    path: Vec<Cell>,
    /// The corners around each `CHUNK` of moves, so that a view can pass over most of them.
    boxes: Vec<(Cell, Cell)>,
    stopped: Option<String>,
}

fn around(cells: impl IntoIterator<Item = Cell>) -> (Cell, Cell) {
    cells
        .into_iter()
        .fold((Cell::new(i64::MAX, i64::MAX), Cell::new(i64::MIN, i64::MIN)), |(low, high), Cell { x, y }| {
            (Cell::new(low.x.min(x), low.y.min(y)), Cell::new(high.x.max(x), high.y.max(y)))
        })
}

fn overlap(one: (Cell, Cell), other: (Cell, Cell)) -> bool {
    one.0.x <= other.1.x && other.0.x <= one.1.x && one.0.y <= other.1.y && other.0.y <= one.1.y
}

impl Walking {
    pub fn new(rules: &WalkRules) -> Result<Walking> {
        let walk = Walk::new(rules)?;
        let start = walk.cell();
        Ok(Walking { rules: rules.clone(), walk, path: vec![start], boxes: vec![(start, start)], stopped: None })
    }

    pub fn answer(&mut self, request: Request, data: &mut Vec<u8>) -> Result<Value> {
        match request {
            Request::Grow { steps, .. } => Ok(self.grow(steps.min(8).into())),
            Request::Tiles { level, tiles, cuts } => {
                let moves = cuts.and_then(|cuts| Some(cuts.first()?.clamped())).unwrap_or(u64::MAX);
                Ok(view::grids(level, &tiles, 1)?.iter().map(|grid| self.tile(grid, moves, data)).collect())
            }
            Request::Segments(window) => {
                let low = window.low.point().small().filter(|low| low.reach() < 1 << 40).unwrap_or_default();
                let view = (low, low + Cell::new(window.columns.into(), window.rows.into()));
                let crosses = |&index: &usize| {
                    self.path.get(index..index + 2).is_some_and(|ends| overlap(around(ends.iter().copied()), view))
                };
                let found: Vec<usize> = self.near(view).filter(crosses).take(MOST_SEGMENTS + 1).collect();
                for &index in found.iter().filter(|_| found.len() <= MOST_SEGMENTS) {
                    let (from, to) = (self.path[index], self.path[index + 1]);
                    data.extend(
                        [index as i64, from.x, from.y, to.x, to.y].map(|it| (it as i32).to_le_bytes()).as_flattened(),
                    );
                }
                Ok(json!({"tooMany": found.len() > MOST_SEGMENTS}))
            }
            Request::Cell(at) => Ok(at.point().small().and_then(|cell| self.cell(cell)).into()),
            Request::Moment(moves) => self.moment(moves.clamped().min(self.walk.moves()) as usize),
            Request::Terms { count, .. } => Ok(self.labels(count.min(100_000) as usize)),
            _ => refuse!("that request is for placement games"),
        }
    }

    fn label(&self, cell: Cell) -> u64 {
        self.rules.board.label(cell).map_or(0, |label| label + 1)
    }

    fn labels(&self, count: usize) -> Value {
        self.path.iter().take(count).map(|&cell| self.label(cell).to_string()).collect()
    }

    /// The indices of the squares that may be in view.
    fn near(&self, view: (Cell, Cell)) -> impl Iterator<Item = usize> {
        let chunks = (0..self.boxes.len()).filter(move |&chunk| overlap(self.boxes[chunk], view));
        chunks.flat_map(|chunk| chunk * CHUNK..self.path.len().min((chunk + 1) * CHUNK))
    }

    fn corners(&self, moves: usize) -> Value {
        let whole = self.boxes[..moves / CHUNK].iter().flat_map(|&(low, high)| [low, high]);
        let (low, high) = around(whole.chain(self.path[moves / CHUNK * CHUNK..=moves].iter().copied()));
        json!([place(low), place(high)])
    }

    fn targets(&self, from: Cell) -> Value {
        let targets = self.rules.leaps().unwrap_or_default().into_iter().map(|leap| from + leap);
        targets.filter(|&cell| self.label(cell) > 0).map(place).collect()
    }

    fn grow(&mut self, steps: u64) -> Value {
        let moves = (MOST_MOVES - self.walk.moves()).min(steps * MOVES_PER_STEP);
        if let Err(error) = self.walk.advance(moves, |step| self.path.push(step.cell)) {
            self.stopped = Some(format!("The walk stops here: {error}."));
        } else if self.walk.moves() == MOST_MOVES {
            self.stopped =
                Some(format!("The explorer stops at {} moves; the command line goes on.", grouped(MOST_MOVES)));
        }
        self.boxes.pop();
        for start in (self.boxes.len() * CHUNK..self.path.len()).step_by(CHUNK) {
            self.boxes.push(around(self.path[start..].iter().take(CHUNK + 1).copied()));
        }
        let walk = &self.walk;
        json!({
            "cells": self.path.len().to_string(), "moves": walk.moves().to_string(), "counts": [],
            "corners": self.corners(self.path.len() - 1), "full": self.stopped, "theorem": null,
            "walk": {
                "trapped": walk.is_trapped(), "last": walk.label().to_string(), "highest": walk.highest().to_string(),
                "start": place(self.path[0]), "end": place(walk.cell()), "neighbours": self.targets(walk.cell()),
                "terms": self.labels(12),
            },
        })
    }

    /// One plane: when each block was last landed on, from 1 to 255, or 0.
    fn tile(&self, grid: &Grid, moves: u64, data: &mut Vec<u8>) -> Value {
        let mut shades = vec![0; SIDE * SIDE];
        if let Some(origin) = grid.origin.small().filter(|origin| grid.level < 40 && origin.reach() < 1 << 40) {
            for index in self.near(grid.bounds()).take_while(|&index| index as u64 <= moves) {
                let block = Cell::new(self.path[index].x >> grid.level, self.path[index].y >> grid.level) - origin;
                if [block.x, block.y].iter().all(|at| (0..SIDE as i64).contains(at)) {
                    shades[block.y as usize * SIDE + block.x as usize] = (1 + 254 * index / self.path.len()) as u8;
                }
            }
        }
        data.extend(shades);
        json!({"needs": null, "settled": false})
    }

    fn cell(&self, cell: Cell) -> Option<Value> {
        let label = self.rules.board.label(cell)? + 1;
        let visit = self.near((cell, cell)).find(|&index| self.path[index] == cell);
        let reason = match visit {
            Some(0) => "The walk starts here.".into(),
            Some(moves) => format!("First visited on move {}.", grouped(moves)),
            None => "The walk has not landed here.".into(),
        };
        let visit = visit.map(|moves| moves.to_string());
        Some(json!({"label": label.to_string(), "army": null, "move": visit, "reasons": [reason], "blockers": []}))
    }

    fn moment(&self, moves: usize) -> Result<Value> {
        let (here, label) = (self.path[moves], grouped(self.label(self.path[moves])));
        let sentence = match moves.checked_sub(1).map(|before| grouped(self.label(self.path[before]))) {
            None => format!("The piece starts on {label}."),
            Some(from) if moves + 1 == self.path.len() && self.walk.is_trapped() => {
                format!("It leaps from {from} to {label}, and is trapped: no cell in reach is open.")
            }
            Some(from) => format!("It leaps from {from} to {label}."),
        };
        Ok(json!({
            "move": moves.to_string(), "cuts": [moves.to_string()], "counts": [], "corners": self.corners(moves),
            "sentence": sentence, "piece": place(here), "attacked": self.targets(here), "skipped": [],
        }))
    }
}
