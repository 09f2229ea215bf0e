//! Shows that a window obeys the game's local rule, and notes each comparison of clocks that this relies on.
//!
//! The local rule is that of `docs/checker.md`: an army takes a cell exactly when no rival piece came first. A board that
//! obeys it as far as each army has gone is the board of a game in which the armies stop there. That game has the true
//! ring 0, if each army stops either after all have left that ring, or [too far out](super::window::Attacks::safe_rings)
//! to matter.
//!
//! Along a fold, cells that are whole blocks apart have the same pieces round them, and their times are linear. So what
//! holds for the first and the last of them, by the same pieces, holds for all between, however many are hidden.

use super::refolding::{Refolded, refold};
use super::rim::{Fold, OUTSIDE, Rim, Side};
use super::rule::{Counters, Guard, Inheritance, Rule, State, Zones};
use super::window::{Crossing, ROUND, Window};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// An army's clock at a cell.
#[derive(Clone, Copy)]
struct Reading {
    army: usize,
    cell: usize,
    time: i64,
}

struct Checker<'a> {
    window: &'a Window<'a>,
    /// Of each cell.
    zones: Vec<u32>,
    /// For an early mark and a late one, the fewest rounds that any comparison of them has to spare.
    spare: FxHashMap<(u32, u32), i64>,
    /// For each early mark, the last of those entries that was looked at. Most comparisons are like one just before.
    recent: Vec<(u32, i64)>,
}

impl Checker<'_> {
    /// `None` if the one is not before the other.
    #[inline(always)]
    fn rely_on(&mut self, early: Reading, late: Reading) -> Option<()> {
        let rounds = (late.time - early.time - 1).div_euclid(ROUND);
        // An army's own moves are in the order of their cells, whatever the counters.
        if early.army != late.army {
            let armies = self.window.attacks.armies as u32;
            let mark = |reading: Reading| self.zones[reading.cell] * armies + reading.army as u32;
            let recent = &mut self.recent[mark(early) as usize];
            if recent.0 != mark(late) || rounds < recent.1 {
                let spare = self.spare.entry((mark(early), mark(late))).or_insert(rounds);
                *spare = rounds.min(*spare);
                *recent = (mark(late), *spare);
            }
        }
        (rounds >= 0).then_some(())
    }

    #[inline(always)]
    fn piece(&self, cell: usize) -> Reading {
        Reading { army: usize::from(self.window.letters[cell]) - 1, cell, time: self.window.times[cell] }
    }

    /// Shows the rule for an army at one cell, or at the two ends of a fold and all the like cells between.
    #[inline(always)]
    fn check<const N: usize>(&mut self, looks: [Reading; N]) -> Option<()> {
        let window = self.window;
        let Reading { army, cell, .. } = looks[0];
        let neighbour = |look: Reading, offset: usize| window.neighbours_of(look.cell)[offset] as usize;
        if usize::from(window.letters[cell]) == army + 1 {
            for (offset, _) in window.rivals(army, cell).filter(|&(offset, _)| offset > 0) {
                for look in looks {
                    self.rely_on(look, self.piece(neighbour(look, offset)))?;
                }
            }
            return Some(());
        }
        // The piece that is furthest ahead will keep it out for longest, and its own for ever.
        let mut best = None;
        let mut longest_lead = 0;
        for (offset, rival) in window.rivals(army, cell) {
            if self.piece(rival).army == army && rival < cell {
                return Some(());
            }
            let leads = looks.map(|look| look.time - window.times[neighbour(look, offset)]);
            let lead = leads.into_iter().fold(i64::MAX, i64::min);
            if lead > longest_lead {
                best = Some(offset);
                longest_lead = lead;
            }
        }
        let offset = best?;
        looks.into_iter().try_for_each(|look| self.rely_on(self.piece(neighbour(look, offset)), look))
    }

    /// Shows the rule for an army on every cell before `stop`, and returns its clock at each new cell up to that one.
    fn check_army(&mut self, army: usize, first_time: i64, stop: usize) -> Option<Vec<i64>> {
        let window = self.window;
        let first = window.ring_start(0);
        let crossings = &window.crossings[window.zone(first)..window.zone(stop)];
        let times = clock_readings(window, army, first_time, crossings, stop);
        let look = |cell: usize| Reading { army, cell, time: times[cell - first] };
        let mut done = first;
        for Crossing { cells, block, .. } in crossings {
            (done..cells.start).try_for_each(|cell| self.check([look(cell)]))?;
            for cell in cells.start..cells.start + block {
                let last_alike = cell + (cells.end - 1 - cell) / block * block;
                self.check([look(cell), look(last_alike)])?;
            }
            done = cells.end;
        }
        (done..stop).try_for_each(|cell| self.check([look(cell)]))?;
        Some(times)
    }

    fn check_all(&mut self, counters: &Counters, stops: &[usize]) -> Option<()> {
        let window = self.window;
        let mut leavings = Vec::new();
        let mut stoppings = Vec::new();
        for (army, first_time) in Window::first_times(counters).into_iter().enumerate() {
            let times = self.check_army(army, first_time, stops[army])?;
            let reading = |cell: usize| Reading { army, cell, time: times[cell - window.ring_start(0)] };
            leavings.push(reading(window.ring_start(1)));
            if stops[army] < window.end() || window.rings < window.attacks.safe_rings() {
                stoppings.push(reading(stops[army]));
            }
        }
        for stopping in stoppings {
            for &leaving in leavings.iter().filter(|leaving| leaving.army != stopping.army) {
                self.rely_on(leaving, stopping)?;
            }
        }
        Some(())
    }
}

/// An army's clock at each new cell, up to and with `stop`. It counts its pieces afresh, and checks their times.
fn clock_readings(window: &Window, army: usize, first_time: i64, crossings: &[Crossing], stop: usize) -> Vec<i64> {
    let mut crossings = crossings.iter().peekable();
    let mut clock = first_time;
    let mut times = Vec::with_capacity(stop + 1 - window.ring_start(0));
    for cell in window.ring_start(0)..=stop {
        if let Some(crossing) = crossings.next_if(|crossing| crossing.middle() == cell) {
            clock += ROUND * crossing.hidden * window.pieces_per_block(army, crossing);
        }
        times.push(clock);
        if usize::from(window.letters[cell]) == army + 1 {
            assert_eq!(window.times[cell], clock);
            clock += ROUND;
        }
    }
    times
}

/// Whether a crossing repeats, with every cell of its ring that is within a leap of it.
fn repeats(window: &Window, Crossing { cells, block, .. }: &Crossing) -> bool {
    let reach = window.attacks.reach;
    let around = cells.start.checked_sub(reach).and_then(|start| window.letters.get(start..cells.end + reach));
    around.is_some_and(|letters| letters.starts_with(&letters[*block..]))
}

/// The rule for a window that has been played up to `stops`. `None` if the guess was wrong. `state_of` files the next rim.
pub fn derive(
    window: &Window,
    stops: &[usize],
    rim: &Rim,
    counters: &Counters,
    state_of: impl FnOnce(Rim) -> Arc<State>,
) -> Option<Rule> {
    if !window.crossings.iter().all(|crossing| repeats(window, crossing)) {
        return None;
    }
    let mut zones = Vec::with_capacity(window.end() + 1);
    for (zone, crossing) in (0..).zip(&window.crossings) {
        zones.resize(crossing.middle(), zone);
    }
    zones.resize(window.end() + 1, window.crossings.len() as u32);
    let recent = vec![(u32::MAX, 0); (window.crossings.len() + 1) * window.attacks.armies];
    let mut checker = Checker { window, zones, spare: FxHashMap::default(), recent };
    checker.check_all(counters, stops)?;

    let armies = 0..window.attacks.armies;
    let crossed = &window.crossings[..window.zone(stops.iter().copied().max()?)];
    let per_block = |crossing| armies.clone().map(move |army| window.pieces_per_block(army, crossing) as i32);
    let zones = Zones {
        pieces_per_block: crossed.iter().flat_map(per_block).collect(),
        first_new: window.zone(window.ring_start(0)),
    };
    let new_ring = &window.letters[window.ring_start(0)..window.ring_start(1)];
    let in_view = |army: usize| new_ring.iter().filter(|&&letter| usize::from(letter) == army + 1).count() as i64;

    let Refolded { rim: next, hidden, unfolded } = refold(&with_new_ring(rim, window), &counters.hidden);
    let mut next_hidden = Vec::new();
    let mut inheritances = Vec::new();
    for (to, hidden) in hidden.iter().enumerate() {
        let inherited: i64 = hidden.sources.iter().map(|&(from, times)| times * counters.hidden[from]).sum();
        next_hidden.push(hidden.blocks - inherited);
        inheritances.extend(hidden.sources.iter().map(|&(from, times)| Inheritance { from, to, times }));
    }
    Some(Rule {
        guards: guards(checker.spare, &zones, counters),
        zones,
        pins: unfolded.into_iter().map(|fold| (fold, counters.hidden[fold])).collect(),
        pieces_in_view: armies.clone().map(in_view).collect(),
        next: state_of(next),
        next_hidden,
        inheritances,
    })
}

/// The comparisons as guards, the nearest to failing first, without those that others imply.
fn guards(spare: FxHashMap<(u32, u32), i64>, zones: &Zones, counters: &Counters) -> Vec<Guard> {
    let mut marks = Vec::new();
    zones.mark(counters, &mut marks);
    let armies = counters.ranks.len() as u32;
    let mut comparisons: Vec<_> = spare.into_iter().collect();
    comparisons.sort_unstable_by_key(|&((early, late), spare)| (early % armies, late % armies, spare, !early, late));
    let mut guards: Vec<Guard> = Vec::new();
    for pair in comparisons.chunk_by(|(a, _), (b, _)| a.0 % armies == b.0 % armies && a.1 % armies == b.1 % armies) {
        let first = guards.len();
        for &((early, late), spare) in pair {
            let slack = spare - (marks[late as usize] - marks[early as usize]);
            // An army's marks never fall from one zone to the next.
            let implies = |other: &Guard| other.early >= early && other.late <= late && other.slack <= slack;
            if !guards[first..].iter().any(implies) {
                guards.push(Guard { early, late, slack });
            }
        }
    }
    guards.sort_by_key(|guard| guard.gap(&marks) + guard.slack);
    guards.shrink_to_fit();
    guards
}

/// A rim with ring 0 of its window added, and its oldest ring dropped.
fn with_new_ring(rim: &Rim, window: &Window) -> Rim {
    let depth = rim.margins.depth();
    let side = |side: usize| {
        let Side { letters: old, folds } = &rim.sides[side];
        let mut letters = vec![OUTSIDE; old.len() + 2 * depth];
        // Each letter moves one column on, and one ring back.
        letters[depth + 1..][..old.len()].copy_from_slice(old);
        for (column, cell) in letters.chunks_exact_mut(depth).zip(window.new_leg(side)) {
            column[0] = window.letters[cell];
        }
        Side { letters, folds: folds.iter().map(|fold| Fold { at: fold.at + 1, ..*fold }).collect() }
    };
    Rim { margins: rim.margins, sides: [0, 1, 2, 3].map(side) }
}
