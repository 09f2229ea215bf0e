//! Settles a long contest of two or three rivals with an [`Automaton`], on as many cores as are free.
//!
//! The contest is cut into *parts*, one for each thread. A later part starts early, from a guessed state. It is kept only if it
//! comes to its *seam* in the very state that the part before it has there. So the cells are the same for any number of threads.
//!
//! ```text
//! first part    |=========================|-|
//! second part                     |-------|=========================|
//!                                 run-up  seam
//! ```
//!
//! Here armies are numbered from 0 among those in the contest.

use super::army::ROUND;
use super::automaton::{ARMIES, AttackMasks, Automaton, AutomatonState, LAG, REACH};
use super::chunks::{self, Chunks, Rows};
use super::cluster::Cluster;
use super::crew::{Crew, Job};
use crate::bits::ArmySet;
use crate::cpu::Cpu;
use std::array::from_fn;
use std::ops::Range;
use std::time::Instant;

/// The most words that one thread takes on at once.
const MOST_WORDS: usize = 1 << 10;
/// Nearly every wrong guess is forgotten within so many words.
const RUN_UP: usize = if cfg!(test) { 3 } else { 16 };
/// A shorter part would not repay its run-up and its handing over.
const SHORTEST_PART: usize = if cfg!(test) { chunks::FEWEST_WORDS } else { 128 };
/// A worker is waited for this many times as long as the first part took.
const PATIENCE: u32 = if cfg!(test) { 1000 } else { 1 };
/// Groups of rivals that get an automaton. Each may take 2 MB on each thread.
const MOST_AUTOMATA: usize = 8;

/// A worker's part of a contest.
#[derive(Debug, Default)]
struct Part {
    cpu: Option<Cpu>,
    automata: Vec<Automaton>,
    automaton: usize,
    rows: [Vec<u64>; ARMIES],
    /// A guess at each army's round.
    rounds: [u64; ARMIES],
    chunks: Chunks,
    /// The states at the seam after its run-up and at the next part's, if it got so far.
    seams: [Option<AutomatonState>; 2],
}

impl Job for Part {
    fn run(&mut self) {
        let automaton = &mut self.automata[self.automaton];
        let rows = self.rows.each_ref().map(Vec::as_slice);
        self.chunks.play(self.cpu.expect("it has been filled in"), automaton, rows, 0, self.rounds);
        self.seams = [RUN_UP, rows[0].len() - 1].map(|word| self.chunks.state_before(automaton, word));
    }
}

pub struct NoisePlayed {
    /// Where the cells that are now final end. `None` if that would be less than a word.
    pub end: Option<usize>,
    /// Counting every pass.
    pub words_read: usize,
}

#[derive(Debug, Default)]
pub struct NoisePlayer {
    /// The most that it may use, with its own.
    pub threads: usize,
    automata: Vec<Automaton>,
    chunks: Chunks,
    crew: Crew<Part>,
    /// The most words to take on at once. Those after armies part are read in vain, so it shrinks when they do.
    batch_words: usize,
    /// Those whose result came from another thread. Only tests read it.
    pub shared_words: u64,
}

/// A copy learns its steps afresh.
impl Clone for NoisePlayer {
    fn clone(&self) -> NoisePlayer {
        NoisePlayer::default()
    }
}

impl NoisePlayer {
    pub fn bytes(&self) -> u64 {
        let own = self.automata.iter().map(Automaton::bytes).sum::<u64>() + self.chunks.bytes();
        own * (1 + self.crew.size() as u64)
    }

    /// How many threads a long contest would now be shared among.
    pub fn threads_in_use(&self) -> usize {
        if self.crew.is_helping() { self.threads } else { 1 }
    }

    /// Whether it can play some armies, on enough cells to be worth while.
    #[inline(always)]
    pub fn suits(cluster: &Cluster, armies: ArmySet, reach: usize, cells: usize) -> bool {
        (2..=ARMIES).contains(&armies.len())
            && cluster.are_rivals(armies)
            && reach <= REACH
            && cells >= 64 * (chunks::FEWEST_WORDS + 1)
    }

    /// Makes some of the first cells final, for armies that it [suits](Self::suits).
    #[inline(always)]
    pub fn play(&mut self, cpu: Cpu, cluster: &mut Cluster, armies: ArmySet, cells: Range<usize>) -> NoisePlayed {
        debug_assert!(Self::suits(cluster, armies, cluster.reach(armies), cells.len()));
        let Some(automaton) = automaton_for(&mut self.automata, cluster, armies) else {
            return NoisePlayed { end: None, words_read: chunks::FEWEST_WORDS / 2 };
        };
        self.batch_words = self.batch_words.clamp(2 * chunks::FEWEST_WORDS, MOST_WORDS * self.threads_in_use());
        let first_word = cells.start / 64;
        let words = (cells.end / 64 - first_word).min(self.batch_words);
        let mut rounds = [0; ARMIES];
        let mut rows: Rows = [&[]; ARMIES];
        for (rank, army) in armies.iter().enumerate() {
            let member = &cluster.members[army];
            rounds[rank] = member.clock / ROUND;
            rows[rank] = &member.row[first_word..][..words];
        }

        let workers = self.crew.call((words / SHORTEST_PART).min(self.threads).saturating_sub(1));
        // The first part has no run-up, and is that much longer.
        let seam = |part: usize| RUN_UP + (words - RUN_UP) * part / (workers + 1);
        let started = (workers > 0).then(Instant::now);
        let mut posted = 0;
        let mut counted = 0;
        let mut moves = rounds.iter().sum::<u64>();
        while posted < workers {
            let start = seam(posted + 1) - RUN_UP;
            moves += chunks::count_open(rows, counted..start, if counted == 0 { cells.start } else { 0 });
            counted = start;
            let part_rows = part_of(rows, start..words.min(seam(posted + 2) + 1));
            let automaton = &self.automata[automaton];
            if !self.crew.post(posted, |part| part.prepare(cpu, automaton, part_rows, moves)) {
                break;
            }
            posted += 1;
        }

        let automaton = &mut self.automata[automaton];
        let own_words = if workers == 0 { words } else { seam(1) + 1 };
        self.chunks.play(cpu, automaton, part_of(rows, 0..own_words), cells.start % 64, rounds);
        let mut words_read = self.chunks.words_read;
        let mut played = self.chunks.played;
        let mut has_parted = played < own_words;
        if let Some(started) = started {
            let deadline = Instant::now() + PATIENCE * started.elapsed();
            let mut state = self.chunks.state_before(automaton, seam(1));
            for worker in 0..posted {
                let Some(part) = self.crew.collect(worker, deadline) else { break };
                if state.is_none() || part.seams[0] != state {
                    break;
                }
                self.chunks.join(seam(worker + 1), &part.chunks, RUN_UP);
                self.shared_words += (self.chunks.played - played) as u64;
                played = self.chunks.played;
                words_read += part.chunks.words_read - RUN_UP;
                has_parted = part.chunks.played < part.rows[0].len();
                state = part.seams[1];
            }
        }

        self.batch_words = if has_parted { self.batch_words / 4 } else { 2 * self.batch_words };
        if played < 2 {
            return NoisePlayed { end: None, words_read };
        }
        // The moves on the last cells may still be waiting.
        let settled = cells.start % 64..64 * played - LAG;
        for (rank, army) in armies.iter().enumerate() {
            let row = &mut cluster.members[army].row[first_word..][..played];
            self.chunks.keep_pieces(row, rank, settled.clone());
        }
        NoisePlayed { end: Some(64 * first_word + settled.end), words_read }
    }
}

impl Part {
    /// `moves` is a guess at the sum of the armies' rounds.
    #[inline(always)]
    fn prepare(&mut self, cpu: Cpu, automaton: &Automaton, rows: Rows, moves: u64) {
        self.cpu = Some(cpu);
        // A worker starts with the steps that have been learned so far, and learns the rest for itself.
        self.automaton = self.automata.iter().position(|own| own.attacks == automaton.attacks).unwrap_or_else(|| {
            self.automata.push(automaton.clone());
            self.automata.len() - 1
        });
        for (own, row) in self.rows.iter_mut().zip(rows) {
            own.clear();
            own.extend_from_slice(row);
        }
        self.rounds = chunks::rounds_after(moves, automaton.armies());
    }
}

#[inline(always)]
fn part_of(rows: Rows<'_>, words: Range<usize>) -> Rows<'_> {
    from_fn(|army| if rows[army].is_empty() { &[] } else { &rows[army][words.clone()] })
}

/// The index of the automaton for the way that some rivals attack. It is made if it is new, unless there are too many.
fn automaton_for(automata: &mut Vec<Automaton>, cluster: &Cluster, armies: ArmySet) -> Option<usize> {
    let own_cell = 1 << REACH;
    let mut attacks: AttackMasks = [[0; ARMIES]; ARMIES];
    attacks[..armies.len()].fill([own_cell; ARMIES]);
    for link in cluster.links_between(armies, armies) {
        attacks[armies.rank(link.from)][armies.rank(link.to)] |= 1 << (REACH as i32 + link.shift);
    }
    if automata.len() < MOST_AUTOMATA && automata.iter().all(|it| it.attacks != attacks) {
        automata.push(Automaton::new(attacks));
    }
    automata.iter().position(|it| it.attacks == attacks)
}
