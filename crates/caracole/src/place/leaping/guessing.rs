//! Plays a window's new rings a move at a time, and guesses that each army crosses each fold as it came up to it.
//! Nothing rests on the guess until [`deriving`](super::deriving) has shown it.

use super::rule::Counters;
use super::window::{ROUND, Window};

#[derive(Clone, Copy)]
struct Runner {
    /// The next cell that it looks at, and when.
    cell: usize,
    clock: i64,
    /// The next crossing.
    crossing: usize,
    has_left_ring_0: bool,
    has_stopped: bool,
}

/// How far each army goes on, once ring 0 is full.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    NextFold,
    WindowEnd,
}

/// Returns the cell at which each army stopped, or `None` if the window has too few rings to fill ring 0.
pub fn play(window: &mut Window, counters: &Counters, until: Until) -> Option<Vec<usize>> {
    let cell = window.ring_start(0);
    let crossing = window.zone(cell);
    let runner = |clock| Runner { cell, clock, crossing, has_left_ring_0: false, has_stopped: false };
    let mut runners: Vec<Runner> = Window::first_times(counters).into_iter().map(runner).collect();
    let mut on_ring_0 = runners.len();
    while let Some(army) =
        (0..runners.len()).filter(|&army| !runners[army].has_stopped).min_by_key(|&army| runners[army].clock)
    {
        let runner = &mut runners[army];
        take_turn(window, army, runner, &mut on_ring_0, until);
        if runner.has_stopped && on_ring_0 > 0 && window.rings < window.attacks.safe_rings() {
            return None;
        }
    }
    Some(runners.iter().map(|runner| runner.cell).collect())
}

/// Moves an army on until it has placed a piece, crossed a fold or stopped.
fn take_turn(window: &mut Window, army: usize, runner: &mut Runner, on_ring_0: &mut usize, until: Until) {
    let crossing_start = window.crossings.get(runner.crossing).map_or(usize::MAX, |crossing| crossing.cells.start);
    // From here its pieces would attack the crossing.
    let last_stop = crossing_start - window.attacks.reach;
    let ring_1 = window.ring_start(1);
    loop {
        let cell = runner.cell;
        if cell == ring_1 && !runner.has_left_ring_0 {
            runner.has_left_ring_0 = true;
            *on_ring_0 -= 1;
        }
        if cell == window.end() || cell == last_stop && *on_ring_0 == 0 && until == Until::NextFold {
            runner.has_stopped = true;
            return;
        } else if cell == crossing_start {
            return cross(window, army, runner);
        }
        runner.cell += 1;
        let is_taken = window.letters[cell] > 0;
        if !is_taken && window.rivals(army, cell).all(|(_, rival)| window.times[rival] > runner.clock) {
            return place(window, army, cell, runner);
        }
    }
}

fn place(window: &mut Window, army: usize, cell: usize, runner: &mut Runner) {
    window.letters[cell] = army as u8 + 1;
    window.times[cell] = runner.clock;
    runner.clock += ROUND;
}

/// Repeats an army's last block all through a crossing. Those pieces keep their true times, which are still to come.
fn cross(window: &mut Window, army: usize, runner: &mut Runner) {
    let crossing = window.crossings[runner.crossing].clone();
    for cell in crossing.cells.clone() {
        if cell == crossing.middle() {
            runner.clock += ROUND * crossing.hidden * window.pieces_per_block(army, &crossing);
        }
        if usize::from(window.letters[cell - crossing.block]) == army + 1 {
            place(window, army, cell, runner);
        }
    }
    runner.cell = crossing.cells.end;
    runner.crossing += 1;
}
