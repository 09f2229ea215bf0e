//! Decides when the machine is worth trying, and how much it may spend. No cell depends on this.
//!
//! Deriving a rule costs as much as the engine takes for a hundred rings, and pays only if the rule is used again. So the
//! machine has an account. It is paid a small part of what the engine spends or would have to, and half of what it
//! saves. All sums are in [work](crate::place::Engine::work).

use crate::stage::legs;

/// The machine may add one part in this many to the engine's work.
const PART: u64 = 24;
/// Old savings do not excuse much waste later.
const MOST_BALANCE: i64 = 2_000_000_000;
/// What it may borrow at the very start of a long way.
const FIRST_LOAN: u64 = 10_000_000;
/// It may borrow twice what the engine has spent, up to about this much, which is enough for a period in the thousands.
const LARGE_LOAN: u64 = 3_000_000_000;
/// The rings that the engine plays before the machine is tried again. Each failure doubles them.
const SHORTEST_WAIT: i64 = 8;
/// The rings that it takes to tell the engine's pace.
const WARM_UP: u64 = 16;
const MOST_CAUTION: u32 = 3;

#[derive(Clone, Debug, Default)]
pub struct Allowance {
    balance: i64,
    /// The work of the engine, and that of the machine.
    pub played: u64,
    spent: u64,
    /// What the engine would have taken for the machine's rings.
    pub saved: u64,
    /// What it has lately taken for a ring.
    pub ring_work: u64,
    /// Its ring and its work when that was last measured.
    last_reading: (i64, u64),
    /// The farthest ring that will be asked for.
    goal_ring: i64,
    /// The first label after it.
    goal_end: u128,
    /// What it is worth to have a cell derived and not played, over and above the time.
    pub worth_of_a_cell: u64,
    /// `saved` and `spent` when the machine last started.
    at_start: (u64, u64),
    wait: i64,
    /// See [`Margins`](super::rim::Margins).
    pub caution: u32,
    /// The ring on which that last changed.
    cautioned_on: i64,
}

impl Allowance {
    pub fn from_ring(ring: i64) -> Allowance {
        Allowance { last_reading: (ring, 0), ..Allowance::default() }
    }

    pub fn aim_at(&mut self, cells: u128) {
        if cells > self.goal_end {
            self.goal_ring = legs::ring_of(cells);
            self.goal_end = legs::start(self.goal_ring + 1, 0);
        }
    }

    pub fn work(&self) -> u64 {
        self.played + self.spent
    }

    fn pay(&mut self, work: u64) {
        self.balance = self.balance.saturating_add_unsigned(work).min(MOST_BALANCE);
    }

    pub fn engine_worked(&mut self, work: u64) {
        self.played += work;
        self.pay(work / PART);
    }

    pub fn machine_worked(&mut self, work: u64) {
        self.spent += work;
        self.balance -= work as i64;
    }

    fn worth_of_rings(&self, ring: i64, rings: i64) -> u64 {
        (rings as u64).saturating_mul(8 * ring as u64).saturating_mul(self.worth_of_a_cell)
    }

    /// The engine has come to a ring.
    pub fn engine_reached(&mut self, ring: i64) {
        let (last_ring, last_work) = self.last_reading;
        let rings = (ring - last_ring) as u64;
        let work = self.played - last_work;
        if rings >= WARM_UP || self.spent == 0 && rings > 0 {
            self.ring_work = work / rings;
        } else {
            // An engine is slow on its first rings, and that is the fault of the machine that had the game before.
            self.balance -= work.saturating_sub(rings * self.ring_work) as i64;
        }
        self.pay(self.worth_of_rings(ring, ring - last_ring));
        self.last_reading = (ring, self.played);
    }

    /// The machine has gone so many rings, to one.
    pub fn machine_reached(&mut self, ring: i64, rings: i64) {
        let saved = (rings as u64).saturating_mul(self.ring_work);
        self.saved = self.saved.saturating_add(saved);
        self.pay((saved / 2).saturating_add(self.worth_of_rings(ring, rings)));
        self.last_reading = (ring, self.played);
    }

    /// The least that the engine would take from a ring to the goal.
    pub fn work_to_play(&self, ring: i64) -> u64 {
        ((self.goal_ring - ring).max(0) as u64).saturating_mul(self.ring_work)
    }

    /// What the machine may yet spend on a ring. It may borrow against the way that is left.
    pub fn credit(&self, ring: i64) -> i64 {
        let most_loan = (FIRST_LOAN + 2 * self.played).min(LARGE_LOAN + self.played / 8);
        self.balance + (self.work_to_play(ring) / PART).min(most_loan) as i64
    }

    pub fn machine_starts(&mut self) {
        self.at_start = (self.saved, self.spent);
    }

    /// Whether the machine has saved more than it cost since it last started.
    pub fn is_paying(&self) -> bool {
        self.saved - self.at_start.0 > self.spent - self.at_start.1
    }

    /// The machine has given up on a ring, or could not start there. It returns the ring on which to try again.
    pub fn machine_stops(&mut self, ring: i64, was_unsteady: bool) -> i64 {
        if self.is_paying() {
            self.wait = SHORTEST_WAIT;
        } else {
            self.wait = (2 * self.wait).min(ring / 16).max(SHORTEST_WAIT);
            if was_unsteady {
                self.caution = (self.caution + 1) % (MOST_CAUTION + 1);
                self.cautioned_on = ring;
            } else if ring > 2 * self.cautioned_on {
                // What called for it may be long past.
                self.caution = self.caution.saturating_sub(1);
                self.cautioned_on = ring;
            }
        }
        ring + self.wait
    }
}
