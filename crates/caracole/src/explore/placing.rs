//! A placement game in the explorer: a board that grows in memory, or a proof.

use super::request::{Request, place};
use super::view;
use crate::error::{Error, Result, refuse};
use crate::place::MAX_CELLS;
use crate::proof::{Proof, Search, default_effort};
use crate::source::{self, Point, Source, explain, terms};
use crate::text::grouped;
use crate::tiles::{Header, MemoryStore, Recorder, Store, Tiled};
use crate::{Cell, Game};
use num_bigint::BigInt;
use serde_json::{Value, json};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const MOST_STEPS: u8 = 32;
const MOST_TERMS: u32 = 100_000;
/// How far a rider's line is marked.
const RIDE_MARKS: i64 = 150;

/// Cells that are known before the page asks.
pub enum Stock {
    Saved(Box<dyn Store>, Header),
    Proved(Box<Proof>),
}

pub struct Placing {
    pub game: Game,
    store: MemoryStore,
    board: Tiled,
    recorder: Option<Recorder>,
    memory_budget: u64,
    full: bool,
    search: Option<Search>,
    /// With its theorem.
    proof: Option<(Box<Proof>, Value)>,
    /// The cells that are counted, and that the timeline covers.
    cells: u64,
}

fn with_theorem(proof: Box<Proof>) -> Result<(Box<Proof>, Value)> {
    let theorem = proof.theorem()?;
    let words = json!({"sectors": theorem.sector_lines(), "bands": theorem.band_lines()});
    Ok((proof, json!({"facts": theorem.json(), "words": words})))
}

impl Placing {
    pub fn new(game: &Game, stock: Option<Stock>, memory_budget: u64) -> Result<Placing> {
        let (store, header, proof) = match stock {
            Some(Stock::Saved(store, header)) => (MemoryStore::over(store), header, None),
            Some(Stock::Proved(proof)) => (MemoryStore::default(), Header::default(), Some(with_theorem(proof)?)),
            None => (MemoryStore::default(), Header::default(), None),
        };
        let (board, game, cells) = (store.board(game, header)?, game.clone(), header.cells);
        Ok(Placing { game, store, board, recorder: None, memory_budget, full: false, search: None, proof, cells })
    }

    fn source(&mut self) -> &mut dyn Source {
        match &mut self.proof {
            Some((proof, _)) => &mut **proof,
            None => &mut self.board,
        }
    }

    pub fn answer(&mut self, request: Request, cancelled: &AtomicBool, data: &mut Vec<u8>) -> Result<Value> {
        let board = self.game.board();
        match request {
            Request::Size(cells) => Ok(self.whole_rings(cells.clamped())),
            Request::Cover(places) => {
                let label = |point: Point| {
                    let within =
                        |value: BigInt| i64::try_from(value.clamp((-1 << 30).into(), (1 << 30).into())).unwrap_or(0);
                    board.label(Cell::new(within(point.x), within(point.y)))
                };
                Ok(self.whole_rings(places.iter().filter_map(|it| label(it.point())).max().unwrap_or(0) + 1))
            }
            Request::Grow { cells, steps } => {
                self.grow(cells.clamped().min(MAX_CELLS), steps.min(MOST_STEPS))?;
                self.progress()
            }
            Request::Tiles { level, tiles, cuts } => {
                let cuts: Option<Vec<u64>> = cuts.map(|cuts| cuts.iter().map(|cut| cut.clamped()).collect());
                let grids = view::grids(level, &tiles, self.game.armies().len() + 1)?;
                grids.iter().map(|grid| view::tile(self.source(), grid, cuts.as_deref(), data)).collect()
            }
            Request::Cell(at) => self.cell(&at.point()),
            Request::Moment(moves) => self.moment(moves.clamped()),
            Request::Terms { view, count } => self.terms(&view, count.min(MOST_TERMS)),
            Request::Prove {} => self.prove(cancelled),
            Request::ProofFile {} => Ok(self.proof.as_ref().map(|(proof, _)| proof.to_json()).into()),
            _ => refuse!("that request is for walks"),
        }
    }

    fn whole_rings(&self, cells: u64) -> Value {
        let board = self.game.board();
        let ring = board.shell(cells.clamp(1, MAX_CELLS) - 1);
        let cells = Some(board.shell_start(ring + 1)).filter(|&it| it <= MAX_CELLS).unwrap_or(board.shell_start(ring));
        let cells = if self.proof.is_some() { cells } else { cells.max(self.cells) };
        json!({"cells": cells.to_string(), "corners": view::corners(board, cells)})
    }

    fn grow(&mut self, cells: u64, steps: u8) -> Result<()> {
        if self.proof.is_some() {
            self.cells = cells;
        }
        if cells <= self.cells || self.full {
            return Ok(());
        }
        let mut recorder = self.recorder.take().map_or_else(|| Recorder::resume(&mut self.board), Ok)?;
        recorder.placement().set_memory_limit(self.memory_budget / 2);
        for _ in 0..steps {
            // A checkpoint copies the open tiles, and the reader holds on to the last copy for a while.
            let stepped = recorder.step(cells, &mut |_| {}, &mut self.store.writer());
            self.full = stepped.is_err() || self.store.bytes() + 2 * recorder.memory() > self.memory_budget;
            if self.full || recorder.cells() >= cells {
                break;
            }
        }
        self.board.advance(recorder.checkpoint(&mut self.store.writer())?);
        self.cells = recorder.cells();
        self.recorder = (!self.full).then_some(recorder);
        Ok(())
    }

    /// Each army's pieces, and the moves made before any army leaves the cells.
    fn counts(&mut self) -> Result<(Vec<u64>, u64)> {
        let cells = self.cells.into();
        let counts: Vec<u64> = self.source().ranks(&cells)?.iter().filter_map(|it| it.try_into().ok()).collect();
        let moves = counts.iter().zip(0..).map(|(count, army)| count * counts.len() as u64 + army).min();
        Ok((counts, moves.unwrap_or(0)))
    }

    fn progress(&mut self) -> Result<Value> {
        let (counts, moves) = self.counts()?;
        let budget = grouped(self.memory_budget >> 20);
        Ok(json!({
            "cells": self.cells.to_string(), "moves": moves.to_string(),
            "counts": counts.iter().map(u64::to_string).collect::<Value>(),
            "corners": view::corners(self.game.board(), self.cells),
            "full": self.full.then(|| format!("This board has used its {budget} MB of memory, so it stops growing.")),
            "theorem": self.proof.as_ref().map(|(_, theorem)| theorem), "walk": null,
        }))
    }

    fn cell(&mut self, point: &Point) -> Result<Value> {
        let Some(label) = point.label(self.game.board()) else { return Ok(Value::Null) };
        let mut reply = json!({"label": label.to_string(), "army": null, "move": null, "reasons": [], "blockers": []});
        if self.proof.is_none() && label >= self.cells.into() {
            reply["reasons"] = json!(["The board has not been played this far."]);
            return Ok(reply);
        }
        let story = explain::cell(self.source(), &label)?;
        if let Some(piece) = &story.piece {
            (reply["army"], reply["move"]) = (piece.army.into(), piece.on_move.to_string().into());
        }
        reply["reasons"] = story.sentences(&self.game, 0).into_iter().skip(1).collect();
        reply["blockers"] = story.blockers.into_iter().map(|piece| place(piece.point)).collect();
        Ok(reply)
    }

    fn moment(&mut self, moves: u64) -> Result<Value> {
        let (moves, board) = (moves.min(self.counts()?.1), self.game.board());
        let cuts = source::cuts_after(self.source(), &moves.into())?;
        let reached = cuts.iter().max().and_then(|cut| cut.try_into().ok()).unwrap_or(0);
        let armies = cuts.len() as u64;
        let mut reply = json!({
            "move": moves.to_string(), "cuts": cuts.iter().map(BigInt::to_string).collect::<Value>(),
            "counts": (1..=armies).map(|army| ((moves + armies - army) / armies).to_string()).collect::<Value>(),
            "corners": view::corners(board, reached), "sentence": "The board is empty.", "piece": null,
            "attacked": [], "skipped": [],
        });
        if moves > 0 {
            let story = explain::one_move(self.source(), &moves.into())?;
            let (at, steps) = (&story.piece.point, &self.game.armies()[story.piece.army].moves);
            let rides = steps.rides.iter().flat_map(|&ride| (1..=RIDE_MARKS).map(move |times| ride * times));
            let attacked = steps.leaps.iter().copied().chain(rides).map(|step| at.offset(step));
            reply["attacked"] = attacked.filter(|point| point.label(board).is_some()).map(place).collect();
            reply["sentence"] = story.sentence(&self.game, 0).into();
            reply["piece"] = place(at.clone());
            reply["skipped"] =
                story.skipped.into_iter().map(|(_, at, by)| json!([place(at), place(by.point)])).collect();
        }
        Ok(reply)
    }

    /// As many as the board holds, up to `count`.
    fn terms(&mut self, view: &str, count: u32) -> Result<Value> {
        let (view, most_cells) = (view.parse()?, self.cells.min(1 << 31));
        let wanted = terms::Wanted { view, skip: BigInt::ZERO, count: count.into(), first: 0, most_cells };
        let mut found = Vec::new();
        let outcome = terms::terms(self.source(), &wanted, &mut |term| {
            found.push(term.to_string());
            Ok(())
        });
        match outcome {
            Err(error @ Error::Input(_)) => Err(error),
            _ => Ok(found.into()),
        }
    }

    fn prove(&mut self, cancelled: &AtomicBool) -> Result<Value> {
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(Search::new(&self.game, default_effort(&self.game))?),
        };
        if self.proof.is_none() && !search.is_over() {
            search.set_memory_limit(self.memory_budget / 6);
            let mut watch = |_, _| if cancelled.load(Relaxed) { Err(Error::Failed("stopped".into())) } else { Ok(()) };
            self.proof = search.stage(&mut watch)?.map(Box::new).map(with_theorem).transpose()?;
        }
        let (rings, last) = search.rings();
        Ok(json!({"proved": self.proof.is_some(), "over": search.is_over(), "rings": rings, "last": last}))
    }
}
