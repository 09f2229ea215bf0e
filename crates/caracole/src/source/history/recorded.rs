//! The history of a game whose moves are in a log.

use super::types::{CellHistory, MOST_LOOKS, MOST_SKIPS, Moment, MoveHistory, Placed, Skipped};
use crate::board::Cell;
use crate::error::Result;
use crate::measure::{Grid, Shares};
use crate::place::{LoggedMove, MoveLog};
use crate::rules::{ArmyRules, Rules};
use crate::source::reading::Source;
use num_bigint::BigInt;

pub struct Record<'a> {
    rules: &'a Rules,
    log: &'a mut MoveLog,
}

impl Source {
    /// `None` if the board tells the order of play.
    pub(crate) fn record(&mut self) -> Option<Record<'_>> {
        self.rules_and_log().map(|(rules, log)| Record { rules, log })
    }
}

impl Record<'_> {
    /// Records this many moves, which must not be negative.
    fn demand(&mut self, moves: &BigInt) -> Result<u64> {
        let moves = u64::try_from(moves).unwrap_or(u64::MAX);
        self.log.demand_moves(moves).map(|()| moves)
    }

    /// The moves up to a moment.
    pub fn entries(&mut self, moment: &Moment) -> Result<impl Iterator<Item = LoggedMove>> {
        let moves = self.demand(&moment.moves)?;
        Ok(self.log.entries(moves))
    }

    fn kind(&self, entry: LoggedMove) -> usize {
        self.rules.armies[entry.army].kind_of(&self.log.rank(entry))
    }

    fn placed(&self, entry: LoggedMove) -> Placed {
        let LoggedMove { on_move, army, label } = entry;
        let point = self.rules.board.cell(label).into();
        Placed { army, label: label.into(), point, on_move: on_move.into(), kind: self.kind(entry) }
    }

    fn entry_at(&self, cell: Cell, moves: u64) -> Option<LoggedMove> {
        self.log.entry_on(self.rules.board.label(cell)?, moves)
    }

    fn used_cells(&self, moves: u64) -> u64 {
        self.log.standings_after(moves).iter().map(|it| u64::from(it.reach)).fold(0, u64::max)
    }

    /// The pieces that a ride from a cell lands on after some moves, nearest first. If they block, there is at most one.
    fn met(&self, from: Cell, ride: Cell, moves: u64) -> impl Iterator<Item = LoggedMove> {
        let board = self.rules.board;
        let last_ring = Some(board.ring(self.used_cells(moves)));
        let may_meet_more = move |&cell: &Cell| {
            board.label(cell).is_some() && board.ring_at(cell) <= board.ring_at(cell - ride).max(last_ring)
        };
        let cells = (1..).map(move |times| from + ride * times).take_while(may_meet_more);
        cells.filter_map(move |cell| self.entry_at(cell, moves)).take(if self.rules.blocking { 1 } else { usize::MAX })
    }

    /// The pieces that attack a cell after some moves, earliest first.
    fn attackers(&self, cell: Cell, moves: u64) -> Vec<LoggedMove> {
        let mut found = Vec::new();
        for (army, rules) in self.rules.armies.iter().enumerate() {
            for (kind, piece) in rules.kinds.iter().enumerate() {
                let leapers = piece.leaps.iter().filter_map(|&leap| self.entry_at(cell - leap, moves));
                let riders = piece.rides.iter().flat_map(|&ride| self.met(cell, -ride, moves));
                found.extend(leapers.chain(riders).filter(|&it| it.army == army && self.kind(it) == kind));
            }
        }
        found.sort_unstable_by_key(|entry| entry.on_move);
        found
    }

    fn blocker(&self, attackers: &[LoggedMove], victim: usize) -> Option<Placed> {
        attackers.iter().find(|it| self.rules.armies[it.army].keeps_out(victim)).map(|&entry| self.placed(entry))
    }

    /// The label must be within reach.
    pub fn cell(&mut self, label: &BigInt) -> Result<CellHistory> {
        let label = u64::try_from(label).expect("the label is within reach");
        self.log.play_cells(label + 1)?;
        let (cell, mut moves) = (self.rules.board.cell(label), self.log.moves());
        let piece = self.log.entry_on(label, moves).map(|entry| self.placed(entry));
        let mut blockers = Vec::new();
        if piece.is_none() {
            if self.rules.shared_cursor {
                // What attacks it once the cursor has passed is no reason.
                let passing = self
                    .log
                    .entries(moves)
                    .skip(self.rules.opening.len().saturating_sub(1))
                    .find(|it| it.label > label);
                moves = passing.map_or(moves, |entry| entry.on_move - 1);
            }
            let attackers = if self.rules.left_out.holds(label) { Vec::new() } else { self.attackers(cell, moves) };
            blockers.extend((0..self.rules.armies.len()).map(|victim| self.blocker(&attackers, victim)));
        }
        Ok(CellHistory { label: label.into(), point: cell.into(), piece, blockers })
    }

    /// The place in its own spiral from which an army looks on after some moves. Blocked riders may reopen lower ones.
    fn cursor(&self, army: usize, moves: u64) -> u64 {
        let Rules { board, armies, opening, shared_cursor, .. } = self.rules;
        let last_move = if *shared_cursor { moves } else { self.log.standings_after(moves)[army].last_move.into() };
        // The opening moves no army's own cursor.
        if last_move == 0 || last_move + u64::from(*shared_cursor) <= opening.len() as u64 {
            return 0;
        }
        self.place(board.cell(self.log.entry(last_move).label), &armies[army]) + 1
    }

    fn place(&self, cell: Cell, army: &ArmyRules) -> u64 {
        self.rules.board.label(army.spiral.lift(cell)).expect("a turned spiral has the same cells")
    }

    pub fn moment(&mut self, moves: &BigInt) -> Result<Moment> {
        let made = self.demand(moves)?;
        // One more shows whether the game is over.
        self.log.play_moves(made + 1)?;
        let (board, standings) = (self.rules.board, self.log.standings_after(made));
        let passed = |army: usize| match self.cursor(army, made) {
            _ if self.log.ends_with(made) => board.cells().unwrap_or(self.used_cells(made)),
            _ if self.rules.blocking && !self.rules.shared_cursor => 0,
            place if self.rules.armies[army].spiral.is_ordinary() => place,
            place => board.ring_start(board.ring(place)),
        };
        let cut = |last_move: u32| if last_move == 0 { 0 } else { self.log.entry(last_move.into()).label + 1 };
        Ok(Moment {
            moves: moves.clone(),
            pieces: standings.iter().map(|it| it.pieces.into()).collect(),
            cuts: standings.iter().map(|it| cut(it.last_move).into()).collect(),
            final_cells: (0..standings.len()).map(passed).min().expect("a game has an army").into(),
            used_cells: self.used_cells(made).into(),
        })
    }

    pub fn one_move(&mut self, on_move: &BigInt) -> Result<MoveHistory> {
        let before = self.demand(on_move)? - 1;
        let (board, entry) = (self.rules.board, self.log.entry(before + 1));
        let (cell, army) = (board.cell(entry.label), &self.rules.armies[entry.army]);
        let taken = self.place(cell, army);
        let mut place = if before < self.rules.opening.len() as u64 { taken } else { self.cursor(entry.army, before) };
        let mut skipped = Vec::new();
        for _ in 0..MOST_LOOKS {
            if place >= taken || skipped.len() == MOST_SKIPS {
                break;
            }
            let passed = army.spiral.lay(board.cell(place));
            let label = board.label(passed).expect("a turned spiral has the same cells");
            if self.entry_at(passed, before).is_none() && !self.rules.left_out.holds(label) {
                let blocker = self.blocker(&self.attackers(passed, before), entry.army);
                skipped.extend(blocker.map(|blocker| Skipped { label: label.into(), point: passed.into(), blocker }));
            }
            place += 1;
        }
        let rides = army.kinds[self.kind(entry)].rides.iter().filter(|_| self.rules.blocking);
        let stops =
            rides.flat_map(|&ride| self.met(cell, ride, before)).map(|it| board.cell(it.label) - cell).collect();
        Ok(MoveHistory { piece: self.placed(entry), skipped, skipped_more: place < taken, stops })
    }

    /// Each army's share of each block at a moment.
    pub fn shares(&mut self, grid: &Grid, moment: &Moment) -> Result<Shares> {
        let (moves, board) = (self.demand(&moment.moves)?, self.rules.board);
        let mut shares = Shares::empty(self.rules.armies.len(), grid.columns, grid.rows);
        let (least, most) = board.bounds(board.ring(self.used_cells(moves)));
        // A larger block holds every piece on its side of the axes all the same.
        let (Some(origin), level) = (grid.origin.to_cell(), grid.level.min(32)) else { return Ok(shares) };
        let span = |low: i64, blocks: usize, least: i64, most: i64| {
            let edge = |block: i64| block.saturating_mul(1 << level);
            edge(low).max(least)..edge(low.saturating_add(blocks as i64)).min(most + 1)
        };
        let (xs, ys) = (span(origin.x, grid.columns, least.x, most.x), span(origin.y, grid.rows, least.y, most.y));
        if xs.is_empty() || ys.is_empty() {
            return Ok(shares);
        }
        let mut counts = vec![0u32; shares.values.len()];
        let mut add = |army: usize, Cell { x, y }: Cell| {
            let (column, row) = (((x >> level) - origin.x) as usize, ((y >> level) - origin.y) as usize);
            counts[(army * grid.rows + row) * grid.columns + column] += 1;
        };
        // Whichever are fewer: the cells, or the pieces.
        if ((xs.end - xs.start) as u64) * ((ys.end - ys.start) as u64) < 2 * moves {
            for cell in ys.flat_map(|y| xs.clone().map(move |x| Cell::new(x, y))) {
                self.entry_at(cell, moves).inspect(|entry| add(entry.army, cell));
            }
        } else {
            for (army, cell) in self.log.entries(moves).map(|entry| (entry.army, board.cell(entry.label))) {
                if xs.contains(&cell.x) && ys.contains(&cell.y) {
                    add(army, cell);
                }
            }
        }
        let area = 4f32.powi(level as i32);
        shares.values.iter_mut().zip(counts).for_each(|(share, count)| *share = Shares::quantise(count as f32 / area));
        Ok(shares)
    }
}
