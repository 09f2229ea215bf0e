//! The armies, and the lines from the hindmost to the farthest that is attacked. It keeps their layouts in order.
//!
//! Lines that work on each other must share a layout. They are a *band*: those on one side, from just inside some
//! armies to just outside them. An army that lags far behind has a band, and so folds, of its own.

use super::army::{Army, Clock};
use super::geometry::Geometry;
use super::layout::{Layout, Run};
use super::line::Line;
use super::repeats::Finder;
use super::transfer::Transfer;
use crate::bits::{self, LANES};
use crate::board::Leg;
use crate::place::engine::Halt;
use std::collections::VecDeque;
use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

/// A new layout has room for its legs to grow this many cells at each end. Then its folds are found afresh.
const GROWTH: i64 = 96;
/// Columns between a fold's guard and the end of its run, in which a border can move without a new layout.
const SLACK: usize = 1;
/// The work of looking through one word for repeats, and moving it.
const WORK_PER_WORD: u64 = 3;

/// The fewest columns that a fold must hide. Now and then it forces a new layout, which copies every slot.
fn least_saving(layout: &Layout) -> usize {
    4 + layout.slots / 32
}

/// Lines by the numbers of their legs.
#[derive(Clone, Debug)]
pub struct Lines {
    first: u64,
    held: VecDeque<Line>,
}

impl Lines {
    pub fn legs(&self) -> Range<u64> {
        self.first..self.first + self.held.len() as u64
    }
}

impl Index<u64> for Lines {
    type Output = Line;

    #[inline(always)]
    fn index(&self, leg: u64) -> &Line {
        &self.held[(leg - self.first) as usize]
    }
}

impl IndexMut<u64> for Lines {
    #[inline(always)]
    fn index_mut(&mut self, leg: u64) -> &mut Line {
        &mut self.held[(leg - self.first) as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub geometry: Arc<Geometry>,
    pub armies: Vec<Army>,
    pub lines: Lines,
    /// Every earlier move has been made.
    pub now: Clock,
    /// See [`Engine::work`](crate::place::engine::Engine::work).
    pub work: u64,
    pub bytes: u64,
    /// The leg that the next line is for.
    next_leg: Leg,
    /// For each side, the layout of its last line.
    newest: Vec<Option<Edition>>,
    editions: u64,
    /// Finished lines, whose memory is used again.
    spare: Vec<Line>,
}

/// A layout, as legs that run counterclockwise and clockwise see it.
#[derive(Clone, Debug)]
struct Edition {
    number: u64,
    views: [Arc<Layout>; 2],
}

impl Field {
    /// With no lines yet. The first will be the leg that starts at `label`.
    pub fn new(geometry: Geometry, armies: Vec<Army>, label: u64) -> Field {
        let (first, next_leg) = geometry.locate(label);
        Field {
            newest: vec![None; 2 * geometry.legs_per_ring as usize + 1],
            geometry: Arc::new(geometry),
            armies,
            lines: Lines { first, held: VecDeque::new() },
            now: 0,
            work: 0,
            bytes: 0,
            next_leg,
            editions: 0,
            spare: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn line_of(&self, army: usize) -> &Line {
        &self.lines[self.armies[army].leg]
    }

    /// Lets go of the first line.
    pub fn drop_line(&mut self) {
        let line = self.lines.held.pop_front().expect("there is a line for each army");
        self.lines.first += 1;
        self.bytes -= line.bytes();
        if self.spare.len() < 2 * self.geometry.legs_per_ring as usize {
            self.spare.push(line);
        }
    }

    /// Adds every line that a piece on a leg could attack, while the lines fit in `memory`.
    #[inline(always)]
    pub fn lay_lines_around(&mut self, leg: u64, memory: u64) -> Result<(), Halt> {
        while self.lines.legs().end < leg + (self.geometry.depth + 1) * self.geometry.legs_per_ring + 1 {
            // One line of a wide strip takes megabytes. The next is like the last, and the first has no folds.
            let slots = self.lines.held.back().map_or(self.next_leg.len as usize / 64, |last| last.layout.slots);
            if self.bytes + Line::bytes_for(self.armies.len(), slots) > memory {
                return Err(Halt::OutOfMemory);
            }
            self.lay_line(false);
        }
        Ok(())
    }

    /// Adds a line in the layout of the last on its side, or else with nothing folded. Returns its leg's number.
    pub fn lay_line(&mut self, unfolded: bool) -> u64 {
        let (number, leg) = (self.lines.legs().end, self.next_leg);
        let kind = self.geometry.kind_index(number);
        let (side, view) = (self.geometry.kind(kind).side, usize::from(self.geometry.kind(kind).is_reversed));
        let needed = self.columns_for(leg.places(), 0);
        let has_room = |edition: &Option<Edition>| {
            let columns = edition.as_ref().map(|edition| &edition.views[view].columns);
            columns.is_some_and(|columns| columns.start <= needed.start && needed.end <= columns.end)
        };
        // A strip never outgrows its layout.
        let is_due = self.geometry.board.is_strip() && number.is_multiple_of(GROWTH as u64);
        if !unfolded && (is_due || !has_room(&self.newest[side])) {
            let last = self.lines.legs().rev().find(|&leg| self.side_of(leg) == side);
            last.inspect(|&last| self.refold(last));
        }
        if unfolded || !has_room(&self.newest[side]) {
            let layout = Layout::new(self.columns_for(leg.places(), GROWTH), []);
            self.newest[side] = Some(self.publish(if view == 1 { layout.mirrored() } else { layout }));
        }

        let edition = self.newest[side].as_ref().expect("the side has a layout by now");
        let layout = edition.views[view].clone();
        let mut line = match self.spare.pop() {
            Some(line) => Line { layout, edition: edition.number, ..line },
            None => Line::blank(self.armies.len(), layout, edition.number),
        };
        line.reset(leg, kind);
        self.bytes += line.bytes();
        self.work += 64 + (line.layout.slots * self.armies.len()) as u64 / 2;
        self.lines.held.push_back(line);
        self.next_leg = self.geometry.board.leg(leg.end());
        number
    }

    /// The columns of a leg that has grown by some cells, with zeros on both sides for whole blocks to be read from.
    fn columns_for(&self, places: Range<i64>, growth: i64) -> Range<i64> {
        let padding = (self.geometry.guard + LANES + 2) as i64;
        ((places.start - growth) >> 6) - padding..((places.end - 1 + growth) >> 6) + 1 + padding
    }

    fn side_of(&self, leg: u64) -> usize {
        self.geometry.kind(self.lines[leg].kind).side
    }

    fn is_reversed(&self, leg: u64) -> bool {
        self.geometry.kind(self.lines[leg].kind).is_reversed
    }

    /// Places or columns of a leg, as a leg that runs counterclockwise would number them. It is its own inverse.
    fn upright(&self, leg: u64, range: Range<i64>) -> Range<i64> {
        if self.is_reversed(leg) { -range.end..-range.start } else { range }
    }

    /// The legs of the band that holds a leg.
    fn band(&self, leg: u64) -> Vec<u64> {
        let reach = self.geometry.depth + 2;
        let around = |leg: u64| self.geometry.ring(leg).saturating_sub(reach)..self.geometry.ring(leg) + reach;
        let mut rings = around(leg);
        let overlaps_an_end = |rings: &Range<u64>, other: &Range<u64>| {
            other.start <= rings.end && rings.start <= other.end && (other.start < rings.start || other.end > rings.end)
        };
        while let Some(other) = self.armies.iter().map(|it| around(it.leg)).find(|it| overlaps_an_end(&rings, it)) {
            rings = rings.start.min(other.start)..rings.end.max(other.end);
        }
        let (legs, held) = (self.geometry.legs_of_rings(rings.start, rings.end), self.lines.legs());
        let legs = legs.start.max(held.start)..legs.end.min(held.end);
        legs.filter(|&other| self.side_of(other) == self.side_of(leg)).collect()
    }

    /// Gives a leg's band one layout, with every fold that pays, and all of them guarded.
    #[inline(never)]
    pub fn refold(&mut self, leg: u64) {
        self.refold_lines(&self.band(leg));
    }

    pub fn refold_lines(&mut self, band: &[u64]) {
        self.lay_out(band, |field, common| {
            let places = || band.iter().map(|&leg| field.upright(leg, field.lines[leg].places.clone()));
            let widest = places().reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).expect("a band has a leg");
            let shared = places().fold(widest.clone(), |a, b| a.start.max(b.start)..a.end.min(b.end));
            Layout::new(field.columns_for(widest, GROWTH), field.runs_to_fold(band, common, shared))
        });
    }

    /// Unfolds some columns of a leg's band. See [`Layout::opened`].
    #[inline(never)]
    pub fn unfold(&mut self, leg: u64, columns: Range<i64>, period: usize) {
        let is_reversed = self.is_reversed(leg);
        self.lay_out(&self.band(leg), |_, common| match is_reversed {
            true => common.mirrored().opened(columns, period, least_saving(common)).mirrored(),
            false => common.opened(columns, period, least_saving(common)),
        });
    }

    /// Unfolds the columns around one, far enough for it to have guards and slack.
    pub fn unfold_around(&mut self, leg: u64, column: i64) {
        let margin = (2 * self.geometry.guard + 2 * SLACK) as i64;
        self.unfold(leg, column - margin..column + 1 + margin, 1);
    }

    /// `places` are those that every leg of the band has.
    fn runs_to_fold(&self, band: &[u64], layout: &Layout, places: Range<i64>) -> Vec<Run> {
        let margin = (self.geometry.guard + SLACK) as i64;
        let excess = 2 * margin as usize + least_saving(layout);
        // Single cells are closed near the corners, and plans start and end at single cells, so those stay unfolded.
        let corner = self.geometry.corner_cells as i64;
        let inner = ((places.start + corner) >> 6) + 1..(places.end - 1 - corner) >> 6;
        let armies = self.armies.iter().filter(|army| band.contains(&army.leg));
        let ends =
            armies.flat_map(|army| [army.start, army.front].map(|it| self.upright(army.leg, it.place..it.place + 1)));
        let mut breaks: Vec<i64> = ends.map(|it| it.start >> 6).filter(|column| inner.contains(column)).collect();
        breaks.sort_unstable();

        let planes: Vec<&[u64]> = band.iter().flat_map(|&leg| self.lines[leg].planes()).collect();
        let (finder, mut runs, mut start) = (Finder::new(layout, &planes), Vec::new(), inner.start);
        for end in breaks.into_iter().chain([inner.end]) {
            finder.find(start..end, excess, &mut runs);
            start = end + 1;
        }
        runs.iter_mut().for_each(|run| run.columns = run.columns.start + margin..run.columns.end - margin);
        runs
    }

    /// Moves lines to the layout that `choose` makes from one that can hold them all, and which they are in meanwhile.
    fn lay_out(&mut self, band: &[u64], choose: impl FnOnce(&Field, &Layout) -> Layout) {
        let mut layouts: Vec<(u64, Layout)> = Vec::new();
        for &leg in band {
            let (is_reversed, line) = (self.is_reversed(leg), &self.lines[leg]);
            self.bytes -= line.bytes();
            if layouts.iter().all(|(edition, _)| *edition != line.edition) {
                layouts.push((line.edition, if is_reversed { line.layout.mirrored() } else { (*line.layout).clone() }));
            }
            self.turn_if_reversed(leg);
        }
        let mut scratch = Vec::new();
        let common = layouts[1..].iter().fold(layouts[0].1.clone(), |common, (_, layout)| common.meet(layout));
        for (edition, layout) in layouts.iter().filter(|(_, layout)| *layout != common) {
            let transfer = Transfer::new(layout, &common);
            for &leg in band {
                let line = &mut self.lines[leg];
                if line.edition == *edition {
                    line.planes_mut().for_each(|plane| transfer.apply(plane, &mut scratch));
                }
            }
        }
        let chosen = choose(self, &common);
        let transfer = Transfer::new(&common, &chosen);
        let edition = self.publish(chosen);
        for &leg in band {
            self.lines[leg].planes_mut().for_each(|plane| transfer.apply(plane, &mut scratch));
            self.turn_if_reversed(leg);
            let view = usize::from(self.is_reversed(leg));
            let line = &mut self.lines[leg];
            (line.layout, line.edition) = (edition.views[view].clone(), edition.number);
            line.locate_ends();
            self.bytes += line.bytes();
            self.work += WORK_PER_WORD * (line.planes().count() * (32 + common.slots)) as u64;
        }
        let last = *band.last().expect("a band has a leg");
        let side = self.side_of(last);
        if (last + 1..self.lines.legs().end).all(|leg| self.side_of(leg) != side) {
            self.newest[side] = Some(edition);
        }
    }

    fn turn_if_reversed(&mut self, leg: u64) {
        if self.is_reversed(leg) {
            self.lines[leg].planes_mut().for_each(|plane| bits::reverse(plane));
        }
    }

    fn publish(&mut self, layout: Layout) -> Edition {
        self.editions += 1;
        let layout = Arc::new(layout);
        let mirrored = if self.geometry.has_reversed_legs { Arc::new(layout.mirrored()) } else { layout.clone() };
        Edition { number: self.editions, views: [layout, mirrored] }
    }
}
