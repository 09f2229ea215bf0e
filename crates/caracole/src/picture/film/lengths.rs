//! How the parts of a film share its time.

use crate::error::{Result, refuse, setting};
use crate::text::counted;

pub const MOST_SLOW_MOVES: u64 = 200;
const USUAL_SLOW_MOVES: u64 = 10;

// The seconds that each part takes, unless the film is given a length.
const SLOW_MOVE_SECONDS: f64 = 0.9;
const FAST_SECONDS: f64 = 6.0;
const ENDING_SECONDS: f64 = 3.0;

/// If every move can have this many seconds, none is hurried.
const UNHURRIED_SECONDS: f64 = 0.8;
/// A film needs this many seconds for each slow move that it is asked for...
const SECONDS_FOR_A_SLOW_MOVE: f64 = 0.4;
/// ...and gives them at most this share of its time, if other moves follow.
const MOST_SLOW_SHARE: f64 = 2.0 / 3.0;

/// What is asked of a film's time.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The length of the whole film.
    pub seconds: Option<f64>,
    /// The moves shown one by one.
    pub slow_moves: Option<u64>,
    /// Frames, or *ticks*, a second.
    pub rate: f64,
    pub zooms: bool,
    pub loops: bool,
}

/// The ticks of each part of a film.
#[derive(Clone, Copy, Debug)]
pub struct Lengths {
    /// The moves that share `slow`.
    pub slow_moves: u32,
    pub slow: u32,
    pub fast: u32,
    pub pause: u32,
    pub dissolve: u32,
}

impl Timing {
    fn ticks(self, seconds: f64) -> u32 {
        (seconds * self.rate).round() as u32
    }

    /// Fails if the slow moves that are asked for, out of this many, do not fit.
    pub fn check(self, moves: u64) -> Result<()> {
        let Some((seconds, slow_moves)) = self.seconds.zip(self.slow_moves) else { return Ok(()) };
        let count = if self.is_frozen(moves) { 0.0 } else { slow_moves.min(moves) as f64 };
        // Each takes a frame, and so does the end.
        let least = (count * SECONDS_FOR_A_SLOW_MOVE).max((count + 1.0) / self.rate);
        if seconds < least - 1e-9 {
            refuse!(
                "showing {} one by one needs a film of at least {} seconds; raise {}, or lower {}",
                counted(count, "move"),
                (10.0 * least - 1e-9).ceil() / 10.0,
                setting("seconds"),
                setting("slow-moves")
            );
        }
        Ok(())
    }

    /// Whether it zooms over something that does not change, given how many moves it shows.
    pub fn is_frozen(self, moves: u64) -> bool {
        self.zooms && moves == 1
    }

    /// For a film of this many moves, which has passed its [check](Self::check).
    pub fn lengths(self, moves: u64, starts_in_view: bool) -> Lengths {
        if self.is_frozen(moves) {
            let ways = if self.loops { 2.0 } else { 1.0 };
            let fast = self.ticks(self.seconds.unwrap_or(ways * FAST_SECONDS));
            return Lengths { slow_moves: 0, slow: 0, fast, pause: 0, dissolve: 0 };
        }
        let ending = self.ending_seconds();
        let usual = if starts_in_view && !self.zooms { self.usual_slow_moves(moves) } else { 0 };
        let slow_moves = self.slow_moves.unwrap_or(usual).min(moves) as u32;
        let has_fast = self.zooms || u64::from(slow_moves) < moves;
        let mut slow_seconds = f64::from(slow_moves) * SLOW_MOVE_SECONDS;
        if let Some(seconds) = self.seconds {
            slow_seconds = slow_seconds.min(MOST_SLOW_SHARE * seconds);
        }
        let fast_seconds = if has_fast { FAST_SECONDS } else { 0.0 };
        let all = self.ticks(self.seconds.unwrap_or(slow_seconds + fast_seconds + ending)).max(slow_moves + 1);

        // The last move has a tick, whatever else is squeezed out. A zoom has it as the last of its fast ticks.
        let ending = self.ticks(ending).clamp(1, all - slow_moves);
        let dissolve = if self.loops { 2 * ending / 3 } else { 0 };
        let pause = if self.zooms { 0 } else { ending - dissolve };
        let slow = if has_fast { self.ticks(slow_seconds).clamp(slow_moves, all - ending) } else { all - ending };
        Lengths { slow_moves, slow, fast: all - slow - pause - dissolve, pause, dissolve }
    }

    /// The pause, and the dissolve of a loop.
    fn ending_seconds(self) -> f64 {
        let share = match (self.loops, self.zooms) {
            (true, _) => 1.0 / 4.0,
            (false, false) => 1.0 / 6.0,
            (false, true) => return 0.0,
        };
        self.seconds.map_or(ENDING_SECONDS, |seconds| ENDING_SECONDS.min(share * seconds))
    }

    /// All of the moves, if there is time. Otherwise a few, in up to half of the film, and none where a loop would
    /// seem to stall on them.
    fn usual_slow_moves(self, moves: u64) -> u64 {
        let usual_seconds = USUAL_SLOW_MOVES as f64 * SLOW_MOVE_SECONDS + FAST_SECONDS + ENDING_SECONDS;
        let seconds = self.seconds.unwrap_or(usual_seconds);
        let unhurried = (seconds - self.ending_seconds()) / UNHURRIED_SECONDS.max(1.0 / self.rate);
        if moves <= MOST_SLOW_MOVES.min(unhurried as u64) && moves < self.ticks(seconds).into() {
            moves
        } else if self.loops {
            0
        } else {
            USUAL_SLOW_MOVES.min((seconds / 2.0 / SLOW_MOVE_SECONDS) as u64)
        }
    }
}
