//! What is written for Coq must be true. These tests need no Coq; `cargo xtask test formal` has those that do.

use super::regions::{HalfPlane, Property, regions};
use crate::board::{Board, Cell};
use crate::budget::Budget;
use crate::place::reference_board;
use crate::proof::Proof;
use crate::proof::checker_tests::prove;
use crate::proof::report::theorem::{Slice, slices};
use crate::proof::tampering::part;
use crate::rules::random::random_game;
use crate::stage::{Description, Run, legs};
use caracole_check::{Certificate, Segment, Stage};
use rand::{SeedableRng, rngs::SmallRng};

#[test]
fn each_region_is_as_play_has_it_and_they_leave_no_gap() {
    let (mut random, mut solid, mut repeating) = (SmallRng::seed_from_u64(32), 0, 0);
    for _ in 0..150 {
        let game = random_game(&mut random, Board::Square, 3, 2);
        let Some(proof) = prove(&game, 100_000) else { continue };
        let theorem = proof.theorem(&Budget::default()).unwrap();
        let regions = regions(&theorem, &proof.claim().endless().description);
        // A band along a diagonal begins where one coordinate is far enough out, so its other half begins later.
        let widest_band = theorem.bands().map(|band| band.width()).fold(0, i64::max);
        let covered_from = theorem.central_radius.max(theorem.start_ring + 1) + widest_band;
        let radius = covered_from + 12;
        let played = reference_board(&game, legs::start(radius + 150, 0) as usize);
        let letter = |cell| played.get(legs::label(cell) as usize).map(|&letter| usize::from(letter));
        for cell in (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |y| Cell::new(x, y))) {
            let holds = |bound: &HalfPlane| bound.least <= bound.normal.x * cell.x + bound.normal.y * cell.y;
            let mut is_covered = false;
            for region in regions.iter().filter(|region| region.bounds.iter().all(holds)) {
                is_covered = true;
                let (expected, tally) = match region.property {
                    Property::Solid(expected) => (Some(expected), &mut solid),
                    Property::Repeats(shift) => (letter(cell + shift), &mut repeating),
                };
                *tally += usize::from(expected.is_some());
                assert!(expected.is_none() || letter(cell) == expected, "{}: {region:?} at {cell:?}", game.arguments());
            }
            assert!(is_covered || (cell.reach() as i64) < covered_from, "{}: {cell:?}", game.arguments());
        }
    }
    assert!(solid > 10_000 && repeating > 10_000, "{solid}, {repeating}");
}

/// One leg has a border that moves a cell in each period, and the next ring's has a word of two letters across it.
#[test]
fn a_field_that_slides_past_a_band_makes_it_repeat_later() {
    let field = |word: &[u8], a, b| Run { word: word.into(), a, b };
    let mut legs: Vec<Vec<Run>> = (0..8).map(|leg| vec![field(&[1], 21 + leg / 2, 4)]).collect();
    legs[0] = vec![field(&[1], 10, 1), field(&[0], 11, 3)];
    legs[4] = vec![field(&[1], 1, 0), field(&[0, 1], 11, 2)];
    let description = Description { start_ring: 10, period: 2, periods: None, extra_rings: 0, legs };
    let periods: Vec<i64> = slices(&description).iter().map(Slice::periods_to_repeat).collect();
    assert_eq!(periods, [1, 2, 1, 1, 1]);
}

#[test]
fn an_inequality_is_written_with_a_positive_first_term() {
    let written = |x, y, least| HalfPlane { normal: Cell::new(x, y), least }.to_string();
    assert_eq!(written(0, 1, 248), "248 <= y");
    assert_eq!(written(-1, 0, 396), "x <= -396");
    assert_eq!(written(1, -1, 1), "y - x <= -1");
    assert_eq!(written(3, 7, -2), "-2 <= 7 * y + 3 * x");
}

/// What is said of a proof that one army fills the board, once it is restated.
fn written(restate: impl FnOnce(&mut Certificate)) -> Result<String, String> {
    let (game, budget) = ("blank".parse().unwrap(), Budget::default());
    let mut certificate = prove(&game, 100_000).unwrap().certificate().clone();
    restate(&mut certificate);
    let proof = Proof::check(&game, certificate, &budget).unwrap().unwrap();
    proof.to_coq(&budget).map_err(|error| error.to_string())
}

#[test]
fn a_centre_beyond_the_limit_is_refused() {
    let from_ring = |ring: u32| {
        written(|certificate| {
            certificate.stages = vec![part(&certificate.stages[0], ring, None)];
            certificate.start_ring = ring;
            certificate.ranks = vec![legs::start(ring.into(), 0) as u64];
        })
    };
    assert!(from_ring(4095).unwrap().contains("described board 4095 stages"));
    let refusal = from_ring(4096).unwrap_err();
    assert!(refusal.contains("reaches ring 4,097, and the limit for its number of armies is 4,096"), "{refusal}");
}

#[test]
fn stages_with_too_many_letters_are_refused() {
    let refusal = written(|certificate| {
        let endless = part(&certificate.stages[0], 300, None);
        let spelled = |leg: u32| vec![Segment { word: "1".repeat(leg as usize / 2 + 1), a: 1, b: 0 }];
        let first = Stage { period: 300, periods: Some(1), legs: (0..1200).map(spelled).collect() };
        certificate.stages = vec![first, endless];
    });
    assert!(refusal.as_ref().is_err_and(|it| it.contains("letters, and the limit is 250,000")), "{refusal:?}");
}

#[test]
fn a_stage_with_too_many_legs_is_refused() {
    let with_period = |period: u32| {
        written(|certificate| {
            let leg = |leg: u32| vec![Segment { word: "1".into(), a: leg / 2 + 1, b: 2 * i64::from(period) }];
            certificate.stages = vec![Stage { period, periods: None, legs: (0..4 * period).map(leg).collect() }];
        })
    };
    assert!(with_period(5000).is_ok());
    assert!(with_period(5001).is_err_and(|it| it.contains("a stage has 20,004 legs, and the limit is 20,000")));
}
