//! Plays a game on the engine or on the machine, and hands it from one to the other in folded form.
//!
//! ```text
//!            a sample of its last rings is folded into a rim
//!   engine  ------------------------------------------------->  machine
//!           <-------------------------------------------------
//!            a ring is unsteady, or too dear, or spans are wanted
//! ```

use super::allowance::Allowance;
use super::machine::{Machine, Stall};
use super::played::{LastRings, Output, Played};
use super::refolding::{MOST_COLUMNS, fold_legs};
use super::rim::Margins;
use super::rule::Counters;
use super::rulebook::Rulebook;
use super::window::Attacks;
use crate::cpu::Cpu;
use crate::place::engine::{Engine, Halt};
use crate::place::leapers::Leapers;
use crate::rules::Rotation;
use crate::spelling::Speller;
use crate::stage::{Description, legs};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

/// The most cells that a game can leap to, unless it settles: 10^25. The engine counts a leg's cells in a `usize`, so
/// in a browser it is 4×10^18.
pub const MAX_FAR_CELLS: u128 = if usize::BITS == 64 { 10u128.pow(25) } else { 4 * 10u128.pow(18) };
/// No side is long enough to fold before this ring.
const FIRST_TRY: i64 = 24;
/// The machine is started only if it can afford to derive this many rules.
const FEWEST_RULES: u64 = 24;
const MOST_RULEBOOK_BYTES: u64 = 96 << 20;

/// What all the copies of a game have in common.
#[derive(Debug)]
struct Shared {
    rules: Rotation,
    cpu: Cpu,
    book: OnceLock<Mutex<Rulebook>>,
    /// An engine to make others from.
    model: OnceLock<Leapers>,
}

impl Shared {
    fn book(&self) -> MutexGuard<'_, Rulebook> {
        let book = self.book.get_or_init(|| Mutex::new(Rulebook::new(Attacks::new(&self.rules))));
        book.lock().expect("no rule is derived after a panic")
    }
}

#[derive(Clone, Debug)]
enum Mode {
    Engine(Box<Played>),
    Machine(Box<Machine>),
}

/// A game of leapers on the square spiral.
#[derive(Clone, Debug)]
pub struct Leaping {
    shared: Arc<Shared>,
    mode: Mode,
    /// The cells that have been passed. If the machine has the game, they end in its newest ring or at either end of it.
    finished: u128,
    /// The ring at whose start the engine next thinks of the machine.
    next_try: i64,
    pub allowance: Allowance,
}

impl Leaping {
    /// Goes on from an engine whose labels and counts are the true ones.
    pub fn new(rules: &Rotation, cpu: Cpu, engine: Leapers) -> Leaping {
        let finished = engine.finished().into();
        let ring = legs::ring_of(finished);
        Leaping {
            shared: Arc::new(Shared { rules: rules.clone(), cpu, book: OnceLock::new(), model: OnceLock::new() }),
            mode: Mode::Engine(Box::new(Played::new(engine))),
            finished,
            next_try: ring + FIRST_TRY,
            allowance: Allowance::from_ring(ring),
        }
    }

    pub fn finished(&self) -> u128 {
        self.finished
    }

    /// Each seat's pieces among the cells that have been passed.
    pub fn counts(&self) -> Vec<u128> {
        match &self.mode {
            Mode::Engine(played) => played.counts(),
            Mode::Machine(machine) if self.finished == legs::start(machine.ring, 0) => {
                machine.counters.unsigned_ranks()
            }
            Mode::Machine(machine) => machine.last_rings(1).ranks_at(self.finished),
        }
    }

    /// What a copy takes.
    pub fn memory(&self) -> u64 {
        match &self.mode {
            Mode::Engine(played) => played.engine.memory(),
            Mode::Machine(machine) => size_of::<Leaping>() as u64 + machine.bytes(),
        }
    }

    /// What all the copies take between them, besides.
    pub fn shared_memory(&self) -> u64 {
        self.shared.book.get().map_or(0, |_| self.shared.book().bytes())
    }

    /// Whether it has had to forget rules that it could have kept in more memory than this.
    pub fn is_cramped_in(&self, memory: u64) -> bool {
        rulebook_bytes(memory) < MOST_RULEBOOK_BYTES && self.shared.book().has_forgotten()
    }

    /// For the engine, as long as that has the game.
    pub fn allow_threads(&mut self, threads: usize) {
        if let Mode::Engine(played) = &mut self.mode {
            played.engine.allow_threads(threads);
        }
    }

    /// The machine, if that has the game.
    pub fn machine(&self) -> Option<&Machine> {
        if let Mode::Machine(machine) = &self.mode { Some(machine) } else { None }
    }

    /// Goes on until `cells` cells have been passed, or its work has reached `work`.
    pub fn play(&mut self, cells: u128, work: u64, memory: u64, mut output: Output) -> Result<(), Halt> {
        while self.finished < cells && self.allowance.work() < work {
            match (&self.mode, &output) {
                (Mode::Engine(_), _) => self.run_engine(cells, work, memory, &mut output)?,
                (Mode::Machine(_), Output::Spans(_)) => self.hand_back(None, memory)?,
                (Mode::Machine(_), _) => {
                    if let Err(stall) = self.run_machine(cells, work, memory, &mut output) {
                        self.hand_back(Some(stall), memory)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// A stage that starts with the next cell, which is the first of a ring. `None` if the engine has to play that ring.
    pub fn next_stage(&mut self, memory: u64) -> Result<Option<Description>, Halt> {
        let Mode::Machine(machine) = &mut self.mode else { return Ok(None) };
        if self.finished == legs::start(machine.ring, 0) {
            let outcome = machine.look_ahead(&mut self.shared.book(), &mut self.allowance, rulebook_bytes(memory));
            if let Err(stall) = outcome {
                return self.hand_back(Some(stall), memory).map(|()| None);
            } else if let Some(stage) = machine.stage_ahead() {
                return Ok(Some(stage));
            }
            machine.move_towards(machine.ring + 1, &mut self.allowance);
        }
        debug_assert_eq!(self.finished, legs::start(machine.ring - 1, 0));
        Ok(Some(machine.past_ring(0)))
    }

    fn run_machine(&mut self, cells: u128, work: u64, memory: u64, output: &mut Output) -> Result<(), Stall> {
        let Mode::Machine(machine) = &mut self.mode else { unreachable!("the machine has the game") };
        let mut book = self.shared.book();
        let end_ring =
            if cells <= legs::start(machine.ring + 1, 0) { machine.ring + 1 } else { legs::ring_of(cells - 1) + 1 };
        loop {
            let reached = legs::start(machine.ring, 0).min(cells);
            let mut goal = end_ring;
            if let Output::Letters(speller) = output {
                let first = legs::start(machine.ring - 1, 0);
                machine.past_ring(0).spell((self.finished - first) as i64..(reached - first) as i64, speller);
                goal = machine.ring + 1;
            }
            self.finished = reached;
            if reached == cells || self.allowance.work() >= work {
                return Ok(());
            }
            machine.look_ahead(&mut book, &mut self.allowance, rulebook_bytes(memory))?;
            machine.move_towards(goal, &mut self.allowance);
        }
    }

    /// Plays on the engine, as far as the next thing that has to be decided.
    fn run_engine(&mut self, cells: u128, work: u64, memory: u64, output: &mut Output) -> Result<(), Halt> {
        let Mode::Engine(played) = &mut self.mode else { unreachable!("the engine has the game") };
        let mut next_stop = u128::MAX;
        if matches!(output, Output::Spans(_)) {
            played.sample = None;
        } else if let Some((rings, _)) = &played.sample {
            next_stop = legs::start(rings.end, 0);
        } else {
            if self.finished > legs::start(self.next_try, 0) {
                self.next_try = legs::ring_of(self.finished) + 1;
            }
            next_stop = legs::start(self.next_try, 0);
        }
        let work_before = played.engine.work();
        let outcome = played.play(cells.min(next_stop), work - self.allowance.work(), memory, output);
        self.finished = played.finished();
        self.allowance.engine_worked(played.engine.work() - work_before);
        outcome?;
        if let Some(sample) = played.take_sample() {
            self.hand_over(&sample, memory)?;
        } else if self.finished == next_stop {
            self.think_of_sampling();
        }
        Ok(())
    }

    fn margins(&self) -> Margins {
        Margins { reach: self.shared.rules.reach() as usize, spare_rings: 1, caution: self.allowance.caution }
    }

    /// At the start of a ring, begins a sample if the machine is worth trying.
    fn think_of_sampling(&mut self) {
        let depth = self.margins().depth();
        let Mode::Engine(played) = &mut self.mode else { unreachable!("the engine has the game") };
        let ring = self.next_try;
        self.allowance.engine_reached(ring);
        let credit = self.allowance.credit(ring).max(0) as u64;
        let stored_cells = played.engine.stored_cells();
        let sampling = 4 * stored_cells * depth as u64;
        // The engine folds less closely than a rim does.
        let columns = (stored_cells / 8) as usize;
        let is_worth_trying = columns <= MOST_COLUMNS
            && credit > sampling
            && credit > sampling + FEWEST_RULES * self.shared.book().work_to_derive(columns);
        if is_worth_trying || self.finished >= played.expiry {
            played.sample = Some((ring..ring + depth as i64, Speller::default()));
            self.allowance.machine_starts();
            self.allowance.machine_worked(sampling);
        } else {
            self.next_try = (ring + 8 + ring / 32).min(legs::ring_of(played.expiry) + 1);
        }
    }

    /// Starts the machine from the engine's last rings, if they can be folded and it has a rule for the next.
    fn hand_over(&mut self, last: &LastRings, memory: u64) -> Result<(), Halt> {
        let mut stall = None;
        if let Some((rim, hidden)) = fold_legs(&last.legs(), self.margins()) {
            let counters = Counters { hidden, ranks: last.ranks.iter().map(|&rank| rank as i128).collect() };
            let mut book = self.shared.book();
            let mut machine = Machine::new(last.rings.end, book.state_of(rim), counters);
            stall = machine.look_ahead(&mut book, &mut self.allowance, rulebook_bytes(memory)).err();
            if stall.is_none() {
                self.mode = Mode::Machine(Box::new(machine));
                return Ok(());
            }
        }
        if matches!(&self.mode, Mode::Engine(played) if self.finished >= played.expiry) {
            self.start_engine(last, memory)?;
        }
        self.wait_after(stall);
        Ok(())
    }

    /// Has the engine take over from the machine.
    pub(super) fn hand_back(&mut self, stall: Option<Stall>, memory: u64) -> Result<(), Halt> {
        let machine = self.machine().expect("the machine has the game");
        self.start_engine(&machine.last_rings(self.shared.rules.reach() as usize + 1), memory)?;
        self.wait_after(stall);
        Ok(())
    }

    /// If that runs out of memory, nothing changes.
    fn start_engine(&mut self, last: &LastRings, memory: u64) -> Result<(), Halt> {
        let Shared { rules, cpu, model, .. } = &*self.shared;
        let played =
            Played::after(model.get_or_init(|| Leapers::new(rules, *cpu)), rules, last, self.finished, memory)?;
        self.allowance.machine_worked(played.engine.work());
        self.mode = Mode::Engine(Box::new(played));
        Ok(())
    }

    fn wait_after(&mut self, stall: Option<Stall>) {
        let Mode::Engine(played) = &self.mode else { unreachable!("the engine has the game") };
        let next_try = self.allowance.machine_stops(legs::ring_of(self.finished), stall == Some(Stall::Unsteady));
        self.next_try = next_try.min(legs::ring_of(played.expiry) + 1);
    }
}

/// The rest is for the window in which a rule is derived, and for the engine.
fn rulebook_bytes(memory: u64) -> u64 {
    MOST_RULEBOOK_BYTES.min(memory / 3)
}
