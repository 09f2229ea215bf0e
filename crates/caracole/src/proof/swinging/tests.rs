//! Compares the machine in a certificate, and its theorem, with the game itself. The machine is run here by code of its own.

use super::checked::{self, SwingProof};
use super::search::{self, LEAST_WATCHED_RING};
use crate::board::{Board, Cell};
use crate::budget::Budget;
use crate::place::{MAX_FAR_CELLS, Placement};
use crate::proof::Proof;
use crate::rules::Game;
use crate::source::Replay;
use crate::spelling::{Repeat, first_difference};
use crate::stage::legs;
use caracole_swing::{Certificate, Sector, Theorem};
use serde_json::{Value, json};
use std::collections::HashSet;

const STORED: &[u8] = include_bytes!("../../../../caracole-cli/tests/data/v1/swings.json");
/// The rings of a node.
const REACH: i64 = 2;
/// The first near-tie, and the ring on which it heals.
const NEAR_TIE: i64 = 3_487_844_012;
const HEALING: i64 = 3_488_035_764;

fn replay_of(game: &Game) -> Replay {
    let mut start = Placement::new(game);
    start.aim_at(MAX_FAR_CELLS);
    Replay::new(start, game, &Budget::default()).unwrap()
}

#[derive(Clone, Copy, Debug)]
struct State<'a> {
    certificate: &'a Certificate,
    node: usize,
    ring: i64,
    offset: i64,
    lead: i64,
}

impl<'a> State<'a> {
    fn start(certificate: &'a Certificate) -> State<'a> {
        let start = &certificate.start;
        State { certificate, node: 0, ring: start.ring.into(), offset: start.offset, lead: start.lead }
    }

    /// A form's value, times the denominator.
    fn value(&self, form: &[i64]) -> i64 {
        form.iter().zip([1, self.ring, self.offset, self.lead]).map(|(factor, counter)| factor * counter).sum()
    }

    fn run_to(&mut self, ring: i64) {
        while self.ring < ring {
            let node = &self.certificate.nodes[self.node];
            let cuts = node.cuts.iter().filter(|cut| self.value(*cut) <= self.lead * self.certificate.denominator);
            let edge = node.edges[cuts.count() - 1].as_ref().unwrap();
            self.node = edge.next;
            self.lead += edge.rate * self.offset + edge.gain;
            self.offset += edge.shift;
            self.ring += 1;
        }
    }

    /// Its rings, unless some fold would not be whole.
    fn cells(&self) -> Option<Vec<Repeat<'static>>> {
        let Certificate { fields, legs, nodes, denominator, .. } = self.certificate;
        let mut cells: Vec<Repeat> = Vec::new();
        let mut add = |word: &str, times: i64| {
            let start = cells.last().map_or(0, |last| last.cells.end);
            let word: Vec<u8> = word.bytes().map(|letter| letter - b'0').collect();
            cells.push(Repeat::new(start..start + times * word.len() as i64, word));
        };
        for (leg, &number) in nodes[self.node].legs.iter().enumerate() {
            let mut done = 0;
            for (field, &(at, constant)) in fields.iter().zip(&nodes[self.node].folds) {
                let hidden = self.value(&[constant, field.per_ring, field.per_offset]);
                if hidden % denominator != 0 || hidden <= 0 {
                    return None;
                } else if field.side == leg % 4 {
                    let fold = at + leg / 4;
                    add(&legs[number][done..fold], 1);
                    add(&legs[number][fold - field.block..fold], hidden / denominator);
                    done = fold;
                }
            }
            add(&legs[number][done..], 1);
        }
        Some(cells)
    }

    fn describes(&self, Played { cells, leads }: &Played) -> bool {
        let ranks = &self.certificate.nodes[self.node].ranks;
        let own_leads = ranks.iter().map(|rank| self.value(rank) - self.value(&ranks[0]));
        let is_alike = |own: Vec<Repeat>| {
            own.last().unwrap().cells.end == cells.last().unwrap().cells.end
                && first_difference(&own, cells, 0..i64::MAX, |one, other| one != other).is_none()
        };
        own_leads.eq(leads.iter().map(|lead| lead * self.certificate.denominator)) && self.cells().is_some_and(is_alike)
    }
}

/// What a node says of a ring: the cells before it, and each army's pieces before those, less the first army's.
struct Played {
    cells: Vec<Repeat<'static>>,
    leads: Vec<i64>,
}

fn played(replay: &mut Replay, ring: i64) -> Played {
    let first = legs::start(ring - REACH, 0);
    let ranks = replay.counts(first).unwrap();
    let leads = ranks.iter().map(|&rank| (rank as i128 - ranks[0] as i128) as i64).collect();
    Played { cells: replay.spell(first..legs::start(ring, 0)).unwrap(), leads }
}

/// The state that describes a ring of three knights. In these certificates only Red's rank depends on the lead.
fn locate<'a>(certificate: &'a Certificate, replay: &mut Replay, ring: i64) -> State<'a> {
    let played = played(replay, ring);
    let scaled = |army: usize| played.leads[army] * certificate.denominator;
    for (number, node) in certificate.nodes.iter().enumerate() {
        let mut state = State { certificate, node: number, ring, offset: 0, lead: 0 };
        let ahead = |state: &State, army: usize| state.value(&node.ranks[army]) - state.value(&node.ranks[0]);
        if ahead(&state, 2) != scaled(2) {
            continue;
        }
        for offset in -ring.isqrt()..ring.isqrt() {
            state = State { offset, lead: 0, ..state };
            state.lead = (scaled(1) - ahead(&state, 1)) / node.ranks[1][3];
            if ahead(&state, 1) == scaled(1) && state.describes(&played) {
                return state;
            }
        }
    }
    panic!("no node describes ring {ring}");
}

fn assert_follows(state: &mut State, replay: &mut Replay, rings: impl Iterator<Item = i64>) {
    for ring in rings {
        state.run_to(ring);
        assert!(state.describes(&played(replay, ring)), "ring {ring}");
    }
}

#[test]
fn the_stored_machine_and_a_fresh_one_play_the_game() {
    let (game, stored) = checked::read(STORED).unwrap();
    let mut replay = replay_of(&game);
    let mut fresh = Vec::new();
    let keep = |certificate| {
        fresh.push(certificate);
        Ok(None::<()>)
    };
    assert!(search::propose(&game, &mut replay, LEAST_WATCHED_RING, &Budget::default(), keep).is_err());
    assert!(!fresh.is_empty());
    for certificate in [&stored, fresh.last().unwrap()] {
        caracole_swing::check_shape(certificate).unwrap();
        let mut state = State::start(certificate);
        let each_ring = state.ring..state.ring + 500;
        let spread = (0..150).map(|step| (17_000.0 * 1.05f64.powi(step)) as i64);
        assert_follows(&mut state, &mut replay, each_ring.chain(spread));
    }
}

#[test]
#[ignore = "slow"]
fn the_machine_plays_the_game_through_the_first_near_tie() {
    let (game, certificate) = checked::read(STORED).unwrap();
    let mut replay = replay_of(&game);
    let mut state = locate(&certificate, &mut replay, NEAR_TIE - 300_000);
    let nodes_of = |mut state: State, rings: i64| {
        let visit = |_| {
            state.run_to(state.ring + 1);
            state.node
        };
        (0..rings).map(visit).collect::<HashSet<usize>>()
    };
    let usual = nodes_of(State::start(&certificate), 4_000_000);
    let mut is_usual = Vec::new();
    for (from, event) in [(state.ring, NEAR_TIE), (NEAR_TIE, HEALING), (HEALING, HEALING + 600_000)] {
        assert_follows(&mut state, &mut replay, (from + 60..event - 60).step_by(9973));
        is_usual.push(!nodes_of(state, 24).is_disjoint(&usual));
        assert_follows(&mut state, &mut replay, event - 60..event + 60);
    }
    assert_eq!(is_usual, [true, false, true]);
}

/// What the checker returns for the stored proof. The command's tests run that check.
fn stored_proof() -> SwingProof {
    let (game, certificate) = checked::read(STORED).unwrap();
    let sector = |letters: &[usize], ray, most, margin| Sector { letters: letters.into(), ray, most, margin };
    let sectors = vec![
        sector(&[1], (0, -468), 0, 85),
        sector(&[3], (156, -468), 0, 80),
        sector(&[0, 2, 3], (468, -132), 50, 314),
        sector(&[2], (468, 0), 0, 95),
        sector(&[2], (0, 468), 0, 120),
        sector(&[3], (-468, 240), 13, 132),
        sector(&[1], (-468, 0), 0, 69),
    ];
    let theorem = Theorem { from_ring: 8000, share: (1176, 3744), sectors, followed_to: 289_999_393_148 };
    SwingProof { game, certificate: certificate.into(), theorem }
}

#[test]
fn played_cells_are_in_the_sectors_that_the_json_gives() {
    let proof = stored_proof();
    let theorem: Value = serde_json::from_str(&proof.theorem_json()).unwrap();
    assert_eq!(theorem["shares"], json!({"armies": ["49/156", "49/156", "49/156"], "empty": "3/52"}));
    assert_eq!(theorem["slopes"], json!(["vertical", "-3", "-20/39", "-11/39"]));
    assert_eq!(theorem["shape"], "mixed-sectors");
    let mut replay = replay_of(&proof.game);
    for radius in (8000..8400).chain([20_001, 54_321, 300_007]) {
        let first = Board::Square.cells_within(radius - 1).unwrap();
        let ring = replay.spell(first.into()..(first + 8 * radius).into()).unwrap();
        let letters = crate::spelling::letters_of(&ring);
        // The place on the ring, in cells counterclockwise from its south-east corner, that a ray passes through.
        let place = |ray: &Value| {
            let ray = Cell::new(ray[0].as_i64().unwrap(), ray[1].as_i64().unwrap());
            let [x, y] = [ray.x, ray.y].map(|it| (it * radius as i64) as f64 / ray.reach() as f64);
            (Board::Square.label(Cell::new(x.round() as i64, y.round() as i64)).unwrap() - first) as i64
        };
        let width = |border: &Value| {
            (border["sway"].as_f64().unwrap() * (radius as f64).sqrt()) as i64 + border["margin"].as_i64().unwrap()
        };
        let borders = theorem["borders"].as_array().unwrap();
        for (index, sector) in theorem["sectors"].as_array().unwrap().iter().enumerate() {
            let from = place(&sector["from"]["ray"]) + width(&borders[index]);
            let to = place(&sector["to"]["ray"]) - width(&borders[(index + 1) % borders.len()]);
            let cells = (to - from).rem_euclid(letters.len() as i64) as usize;
            let mut held: Vec<u8> = letters.iter().cycle().skip(from as usize).take(cells).copied().collect();
            held.sort_unstable();
            held.dedup();
            assert_eq!(json!(held), sector["holds"], "sector {index} of ring {radius}");
        }
    }
}

#[test]
fn the_words_name_each_border() {
    let sentences = stored_proof().sentences();
    assert_eq!(sentences[1], "The limiting shares are Black 49/156, Red 49/156, Blue 49/156 and empty 3/52.");
    let east = "On ring r, the border between a mixture and Red is within 0.50√r + 314 cells of the line y = -11x/39.";
    assert_eq!((sentences.len(), sentences[8].as_str()), (9, east));
    assert_eq!(sentences[2], "On ring r, the band that crosses Red is within 95 cells of the x-axis.");
}

#[test]
fn a_stored_proof_is_written_as_it_was_read() {
    assert_eq!(stored_proof().to_json().as_bytes(), STORED);
    assert!(Proof::from_json(STORED, &Budget::default()).unwrap_err().to_string().contains("a proof of swings"));
}
