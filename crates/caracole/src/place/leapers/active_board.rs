//! The part of the board that is in play, and the armies on it.
//!
//! ```text
//! leg number -->   handed out  |               held as lines                |  not yet added
//!                              | hindmost army ... foremost army ... within |
//!                              |                                 its leaps  |
//! ```

use super::army::{ArmyState, Clock};
use super::geometry::{Geometry, LegKind};
use super::layout::FoldLayout;
use super::line::{BitLine, LayoutId};
use crate::board::Leg;
use std::collections::VecDeque;
use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

/// The lines of consecutive legs, indexed by the legs' numbers.
#[derive(Clone, Debug)]
pub struct HeldLines {
    first: u64,
    held: VecDeque<BitLine>,
}

impl HeldLines {
    pub fn legs(&self) -> Range<u64> {
        self.first..self.first + self.held.len() as u64
    }

    pub fn last(&self) -> Option<&BitLine> {
        self.held.back()
    }

    pub fn push(&mut self, line: BitLine) {
        self.held.push_back(line);
    }

    pub fn pop_first(&mut self) -> BitLine {
        self.first += 1;
        self.held.pop_front().expect("there is a line for each army")
    }
}

impl Index<u64> for HeldLines {
    type Output = BitLine;

    #[inline(always)]
    fn index(&self, leg: u64) -> &BitLine {
        &self.held[(leg - self.first) as usize]
    }
}

impl IndexMut<u64> for HeldLines {
    #[inline(always)]
    fn index_mut(&mut self, leg: u64) -> &mut BitLine {
        &mut self.held[(leg - self.first) as usize]
    }
}

/// A layout for the lines of one side, whichever way each of them runs.
#[derive(Clone, Debug)]
pub struct SharedLayout {
    pub id: LayoutId,
    counterclockwise: Arc<FoldLayout>,
    clockwise: Arc<FoldLayout>,
}

impl SharedLayout {
    #[inline(always)]
    pub fn for_leg(&self, is_clockwise: bool) -> &Arc<FoldLayout> {
        if is_clockwise { &self.clockwise } else { &self.counterclockwise }
    }
}

#[derive(Clone, Debug)]
pub struct ActiveBoard {
    pub geometry: Arc<Geometry>,
    pub armies: Vec<ArmyState>,
    pub lines: HeldLines,
    /// Every earlier move has been made.
    pub now: Clock,
    /// See [`Engine::work`](crate::place::engine::Engine::work).
    pub work: u64,
    /// The memory of the lines.
    pub bytes: u64,
    /// The leg that the next line is for.
    pub next_leg: Leg,
    /// For each side, the layout of its last line.
    pub newest_layouts: Vec<Option<SharedLayout>>,
    /// Finished lines, whose memory is used again.
    pub spare_lines: Vec<BitLine>,
    layouts_made: u64,
}

impl ActiveBoard {
    /// With no lines yet. The first will be for `next_leg`, whose number is `first`.
    pub fn new(geometry: Arc<Geometry>, armies: Vec<ArmyState>, first: u64, next_leg: Leg) -> ActiveBoard {
        ActiveBoard {
            newest_layouts: vec![None; 2 * geometry.legs_per_ring as usize + 1],
            geometry,
            armies,
            lines: HeldLines { first, held: VecDeque::new() },
            now: 0,
            work: 0,
            bytes: 0,
            next_leg,
            spare_lines: Vec::new(),
            layouts_made: 0,
        }
    }

    /// The line that an army is on.
    #[inline(always)]
    pub fn line_of(&self, army: usize) -> &BitLine {
        &self.lines[self.armies[army].leg]
    }

    /// The kind of a leg that is held.
    #[inline(always)]
    pub fn kind(&self, leg: u64) -> &LegKind {
        self.geometry.kind(self.lines[leg].kind)
    }

    /// Gives an id to a layout, which is as a leg that runs counterclockwise sees it.
    pub fn share(&mut self, layout: FoldLayout) -> SharedLayout {
        self.layouts_made += 1;
        let counterclockwise = Arc::new(layout);
        let clockwise = if self.geometry.has_clockwise_legs {
            Arc::new(counterclockwise.mirrored())
        } else {
            counterclockwise.clone()
        };
        SharedLayout { id: LayoutId(self.layouts_made), counterclockwise, clockwise }
    }
}
