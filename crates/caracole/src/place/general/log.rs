//! The record of a game's moves. It plays on whenever it is asked about more than it has.

use super::engine::next_spell;
use super::label_map::LabelMap;
use super::player::Player;
use crate::budget::{Budget, Reservation, Unit};
use crate::cpu::Cpu;
use crate::error::{Result, refuse};
use crate::place::engine::out_of_labels;
use crate::rules::{MAX_RECORDED_CELLS, Rules};
use crate::text::grouped;

/// Moves between checkpoints.
const STRIDE: usize = 128;

/// One move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoggedMove {
    /// Counting from 1. A pass is no move.
    pub on_move: u64,
    pub army: usize,
    pub label: u64,
}

/// What one army has done by some move.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArmyRecord {
    pub pieces: u32,
    /// The move of its newest piece, or 0.
    pub last_move: u32,
    /// The label just after its highest piece.
    pub reach: u32,
}

impl ArmyRecord {
    fn add(&mut self, on_move: usize, label: u32) {
        self.pieces += 1;
        self.last_move = on_move as u32;
        self.reach = self.reach.max(label + 1);
    }
}

#[derive(Debug)]
pub struct MoveLog {
    player: Player<u32>,
    /// The label and the army of each move.
    labels: Vec<u32>,
    movers: Vec<u8>,
    /// For each label, its move, or 0.
    moves_at: LabelMap,
    standings: Vec<ArmyRecord>,
    /// The armies' standings before each `STRIDE` of moves.
    checkpoints: Vec<ArmyRecord>,
    budget: Budget,
    memory: Reservation,
}

impl MoveLog {
    pub fn new(rules: &Rules, budget: &Budget) -> MoveLog {
        let standings = vec![ArmyRecord::default(); rules.armies.len()];
        MoveLog {
            player: Player::new(rules, Cpu::best(), true),
            labels: Vec::new(),
            movers: Vec::new(),
            moves_at: LabelMap::default(),
            checkpoints: standings.clone(),
            standings,
            budget: budget.clone(),
            memory: Reservation::default(),
        }
    }

    /// The moves recorded so far.
    pub fn moves(&self) -> u64 {
        self.labels.len() as u64
    }

    /// Plays until `progress` reaches `goal`, or the game is over.
    fn play_until(&mut self, unit: Unit, goal: u64, progress: impl Fn(&MoveLog) -> u64) -> Result<()> {
        /// Work between reports.
        const QUIET: u64 = 10_000_000;
        let mut reported = self.player.work;
        while progress(self) < goal && !self.player.is_over() {
            let bytes = self.bytes();
            if !self.budget.resize(&mut self.memory, bytes) {
                let goal = format!("to go beyond move {}", grouped(self.moves()));
                return Err(self.budget.exceeded("the record of this game", &goal));
            } else if self.player.work > reported + QUIET {
                reported = self.player.work;
                self.budget.report(unit, progress(self), goal)?;
            }
            let MoveLog { player, labels, movers, moves_at, standings, checkpoints, .. } = self;
            let played = player.play(next_spell(player.work));
            player.cells.release(player.cells.held_from);
            for (army, label) in player.record.as_mut().expect("the player records").drain(..) {
                labels.push(label);
                movers.push(army);
                moves_at.set(label, labels.len() as u32);
                standings[usize::from(army)].add(labels.len(), label);
                if labels.len().is_multiple_of(STRIDE) {
                    checkpoints.extend_from_slice(standings);
                }
            }
            played.map_err(|_| out_of_labels())?;
        }
        self.budget.check()
    }

    /// Room that a list has yet to use takes no memory.
    fn bytes(&self) -> u64 {
        5 * self.moves() + size_of_val(&self.checkpoints[..]) as u64 + self.moves_at.bytes() + self.player.bytes()
    }

    /// Records this many moves, or as many as the game has, and returns how many that is.
    pub fn play_moves(&mut self, moves: u64) -> Result<u64> {
        self.play_until(Unit::Moves, moves, MoveLog::moves)?;
        Ok(moves.min(self.moves()))
    }

    /// Like [`play_moves`](Self::play_moves), but it is an error if the game has fewer.
    pub fn demand_moves(&mut self, moves: u64) -> Result<()> {
        if moves > MAX_RECORDED_CELLS {
            refuse!("a game with these rules is played to at most {} moves", grouped(MAX_RECORDED_CELLS));
        } else if self.play_moves(moves)? < moves {
            refuse!("this game ends after move {}", grouped(self.moves()));
        }
        Ok(())
    }

    /// Records every move on the first `cells` cells.
    pub fn play_cells(&mut self, cells: u64) -> Result<()> {
        self.play_until(Unit::Cells, cells, |log| log.player.final_cells())
    }

    /// How many moves are made before any piece goes beyond the first `cells` cells.
    pub fn moves_within(&mut self, cells: u64) -> Result<u64> {
        let reach = |standings: &[ArmyRecord]| standings.iter().map(|it| u64::from(it.reach)).fold(0, u64::max);
        self.play_until(Unit::Cells, cells + 1, |log| reach(&log.standings))?;
        let within =
            self.checkpoints.chunks(self.standings.len()).take_while(|checkpoint| reach(checkpoint) <= cells).count();
        let from = (within - 1) * STRIDE;
        let since = self.labels[from..].iter().take_while(|&&label| u64::from(label) < cells).count();
        Ok((from + since) as u64)
    }

    /// Whether it is known that the game ends with this move.
    pub fn ends_with(&self, on_move: u64) -> bool {
        self.player.is_over() && on_move == self.moves()
    }

    /// A move that has been recorded.
    pub fn entry(&self, on_move: u64) -> LoggedMove {
        let index = on_move as usize - 1;
        LoggedMove { on_move, army: self.movers[index].into(), label: self.labels[index].into() }
    }

    /// The piece on a label, if it is there after this many moves.
    pub fn entry_on(&self, label: u64, moves: u64) -> Option<LoggedMove> {
        let on_move = u64::from(self.moves_at.get(label));
        (1..=moves).contains(&on_move).then(|| self.entry(on_move))
    }

    /// The first moves, in order.
    pub fn entries(&self, moves: u64) -> impl Iterator<Item = LoggedMove> {
        (1..=moves).map(|on_move| self.entry(on_move))
    }

    /// Each army's standing after some of the recorded moves.
    pub fn standings_after(&self, moves: u64) -> Vec<ArmyRecord> {
        debug_assert!(moves <= self.moves());
        let checkpoint = moves as usize / STRIDE;
        let armies = self.standings.len();
        let mut standings = self.checkpoints[checkpoint * armies..][..armies].to_vec();
        for index in checkpoint * STRIDE..moves as usize {
            standings[usize::from(self.movers[index])].add(index + 1, self.labels[index]);
        }
        standings
    }

    /// The pieces that its army placed before it.
    pub fn rank(&self, LoggedMove { on_move, army, .. }: LoggedMove) -> u64 {
        let checkpoint = (on_move as usize - 1) / STRIDE;
        let since =
            self.movers[checkpoint * STRIDE..on_move as usize - 1].iter().filter(|&&it| usize::from(it) == army);
        u64::from(self.checkpoints[checkpoint * self.standings.len() + army].pieces) + since.count() as u64
    }
}
