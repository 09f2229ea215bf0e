//! The checker must accept true certificates however they are cut into stages, and nothing false.

use super::certificates::{certificate, claim_of};
use super::read::checked::Proof;
use super::read::file;
use super::scope::blank_certificate;
use super::search::gathering::Gathering;
use super::search::steps::ProofSearch;
use super::tampering::{Damage, claimed, damages, game_of, last_start, part, restate};
use crate::board::Board;
use crate::budget::Budget;
use crate::place::{Placement, reference_board};
use crate::rules::Game;
use crate::rules::random::random_game;
use crate::source::Replay;
use crate::stage::{Description, legs};
use caracole_check::{Certificate, Refusal, Segment, Stage};
use rand::{Rng, SeedableRng, rngs::SmallRng};

pub fn prove(game: &Game, cells: u64) -> Option<Proof> {
    ProofSearch::new(game, cells, &Budget::default()).unwrap().finish().unwrap()
}

fn verdict(certificate: &Certificate) -> Result<u64, Refusal> {
    caracole_check::check(certificate, u64::MAX, &mut |_, cells| cells < 100_000_000)
}

/// A proof of one stage, with every steady stage that can be found before it, and then some rings written out.
pub fn in_stages(proof: &Proof, written_rings: i64) -> Certificate {
    let (game, budget) = (proof.game(), Budget::default());
    let mut replay = Replay::new(Placement::new(game), game, &budget).unwrap();
    replay.value_stages(2000);
    let endless = claim_of(proof.certificate()).descriptions().next().unwrap().clone();
    let mut stages = Gathering::stages_before(endless.start_ring, &mut replay, game, &budget).unwrap();
    stages.push(endless);
    let rings = (stages[0].start_ring - written_rings).max(0)..stages[0].start_ring;
    if !rings.is_empty() {
        let mut placement = Placement::new(game);
        let legs = rings.clone().flat_map(|ring| placement.ring(ring, &budget).unwrap().legs).collect();
        let period = rings.end - rings.start;
        stages.insert(0, Description { start_ring: rings.start, period, periods: Some(1), extra_rings: 0, legs });
    }
    let ranks = replay.counts(legs::start(stages[0].start_ring, 0)).unwrap();
    certificate(&blank_certificate(game.rules()).unwrap(), &ranks, &stages)
}

/// Whether it is refused. If not, it must be true of its game, which may now be another, well past its last stage.
fn is_refused_or_true(certificate: &Certificate) -> bool {
    let Ok(replayed) = verdict(certificate) else { return true };
    let (pieces, attacks) = game_of(certificate);
    let game = pieces.parse::<Game>().unwrap().with_attacks(&attacks).unwrap();
    let rings = 2 * i64::from(last_start(certificate)).max(replayed as i64) + 60;
    let played = reference_board(&game, legs::start(rings, 0) as usize);
    let described = &played[legs::start(certificate.start_ring.into(), 0) as usize..];
    assert!(claimed(certificate).zip(described).all(|(claimed, &played)| claimed == played), "{certificate:?}");
    false
}

fn refusals<'a>(good: &Certificate, damages: impl Iterator<Item = &'a Damage>) -> usize {
    assert_eq!(verdict(good).map(drop), Ok(()));
    let damaged = damages.map(|damage| {
        let mut copy = good.clone();
        damage(&mut copy);
        copy
    });
    damaged.filter(|copy| copy != good && is_refused_or_true(copy)).count()
}

#[test]
fn a_damaged_certificate_is_refused_or_still_true() {
    let (mut random, mut refused) = (SmallRng::seed_from_u64(9), 0);
    for name in ["knight", "wazir wazir", "ferz knight", "dabbaba ferz", "@1,0", "@1,0+@0,1 ferz"] {
        let proof = prove(&name.parse().unwrap(), 10_000_000).expect(name);
        let mut staged = in_stages(&proof, 3);
        (0..3).for_each(|_| restate(&mut staged, &mut |below| random.random_range(0..below)));
        let version_1 = Certificate { version: 1, ..proof.certificate().clone() };
        for good in [&version_1, &staged] {
            refused += refusals(good, damages(good).iter());
        }
    }
    assert!(refused > 5000, "{refused}");
}

/// Here the stages really differ, so a join that moves makes a false claim about rings that are never replayed.
#[test]
fn damage_to_a_game_that_changes_its_pattern_is_refused() {
    let (mut random, mut refused, mut joins) = (SmallRng::seed_from_u64(10), 0, 0);
    for name in ["wazir knight", "dabbaba zebra"] {
        let good = in_stages(&prove(&name.parse().unwrap(), 10_000_000).expect(name), 2);
        let all = damages(&good);
        let moves_a_join = |damage: &&Damage| {
            let mut copy = good.clone();
            damage(&mut copy);
            !copy
                .stages
                .iter()
                .map(|it| (it.period, it.periods))
                .eq(good.stages.iter().map(|it| (it.period, it.periods)))
        };
        joins += good.stages.iter().filter(|stage| stage.periods > Some(1)).count();
        refused += refusals(
            &good,
            all.iter().filter(moves_a_join).chain((0..600).map(|_| &all[random.random_range(0..all.len())])),
        );
    }
    assert!(refused > 1000 && joins >= 2, "{refused}, {joins}");
}

#[test]
fn a_true_certificate_is_accepted_however_it_is_cut() {
    let (mut random, mut proved, mut shrinking) = (SmallRng::seed_from_u64(6), 0, 0);
    for _ in 0..150 {
        let game = random_game(&mut random, Board::Square, 3, 2);
        let Some(proof) = prove(&game, 100_000) else { continue };
        let mut staged = in_stages(&proof, random.random_range(0..12));
        (0..random.random_range(1..20)).for_each(|_| restate(&mut staged, &mut |below| random.random_range(0..below)));
        assert!(!is_refused_or_true(&staged), "{}: {:?}", game.arguments(), verdict(&staged));
        assert_eq!(file::read(file::write(&game, &staged).as_bytes()).unwrap().1, staged);
        proved += 1;
        shrinking += staged.stages.iter().flat_map(|it| it.legs.iter().flatten()).filter(|it| it.b < 0).count();
    }
    assert!(proved > 30 && shrinking > 10, "{proved}, {shrinking}");
}

#[test]
fn the_last_stage_may_start_ten_million_rings_out() {
    let proof = prove(&"ferz knight".parse().unwrap(), 1_000_000).unwrap();
    let split_at = |rings: u32| {
        let (whole, periods) = (&proof.certificate().stages[0], rings / proof.certificate().stages[0].period);
        let stages = vec![part(whole, 0, Some(periods)), part(whole, periods, None)];
        Certificate { version: 2, stages, ..proof.certificate().clone() }
    };
    let (late, budget) = (split_at(10_000_000), Budget::default());
    let loaded = Proof::from_json(file::write(proof.game(), &late).as_bytes(), &budget).unwrap();
    assert!(loaded.replayed_rings() < 30);
    for cells in [1u64 << 40, legs::start(last_start(&late).into(), 0) as u64, 1 << 60] {
        assert_eq!(loaded.source(&budget).counts(cells), proof.source(&budget).counts(cells));
    }
    assert!(damages(&late).iter().filter(|damage| !is_harmless(&late, damage)).count() > 100);
    assert!(matches!(verdict(&split_at(20_000_000)), Err(Refusal::TooLarge(_))));
}

/// Whether the checker still accepts a certificate. If so, it must say what it did about its first rings and about
/// those round its last join, which is too far out to play.
fn is_harmless(good: &Certificate, damage: &Damage) -> bool {
    let mut copy = good.clone();
    damage(&mut copy);
    if verdict(&copy).is_err() {
        return false;
    }
    let (one, other) = (claim_of(good), claim_of(&copy));
    let join = i64::from(last_start(good));
    for ring in (one.start_ring()..50).chain(join - 20..join + 20) {
        for side in 0..4 {
            let leg = one.description_of(&ring.into()).leg(ring, side);
            assert!(other.description_of(&ring.into()).matches(ring, side, &leg), "{copy:?}");
        }
    }
    true
}

#[test]
fn two_knights_only_look_settled_at_ring_1500() {
    let (game, ring) = (Game::default(), 1500);
    let mut placement = Placement::new(&game);
    placement.value_stages(2000);
    placement.play_within(legs::start(ring, 0), &Budget::default(), None).unwrap();
    let ranks = placement.ranks();
    let stage = placement.stage_from(ring, &Budget::default()).unwrap();
    assert!(stage.is_steady());
    let certificate = certificate(&blank_certificate(game.rules()).unwrap(), &ranks, &[stage.restated(ring, 1)]);
    for version in [1, 2] {
        let refusal = verdict(&Certificate { version, ..certificate.clone() });
        assert!(matches!(refusal, Err(Refusal::Unproved(_))), "{refusal:?}");
    }
}

/// One army that fills the board.
fn filled(offsets: &[(i32, i32)], keeps_out: u8) -> Certificate {
    let leg = |a| vec![Segment { word: "1".into(), a, b: 2 }];
    let (offsets, keeps_out) = (vec![offsets.to_vec()], vec![vec![keeps_out]]);
    let stages = vec![Stage { period: 1, periods: None, legs: [1, 1, 2, 2].map(leg).into() }];
    Certificate { version: 1, offsets, keeps_out, start_ring: 0, ranks: vec![0], stages }
}

#[test]
fn negative_offsets_count_towards_the_replay() {
    assert!(verdict(&filled(&[(-1, -2)], 0)).unwrap() >= 4);
    assert!(verdict(&filled(&[(-1, -2)], 1)).is_err());
    assert!(matches!(verdict(&filled(&[(i32::MIN, 0)], 0)), Err(Refusal::Malformed(_))));
}

/// No check of shape is needed for this. The army's time stands still, so the pieces that would block it come too late.
#[test]
fn an_army_that_runs_out_of_pieces_breaks_the_local_rule() {
    let rivals = Certificate { offsets: vec![vec![(1, 0)]; 2], keeps_out: vec![vec![0, 1]; 2], ..filled(&[], 0) };
    for (version, rank) in [(1, 0), (2, 0), (2, 1 << 40)] {
        let starved = Certificate { version, ranks: vec![0, rank], ..rivals.clone() };
        let refusal = caracole_check::rings_to_replay(&starved, &mut || true);
        assert!(matches!(&refusal, Err(Refusal::Unproved(cause)) if cause.contains("army 2 skips")), "{refusal:?}");
    }
}

#[test]
fn a_letter_for_no_army_is_refused_even_where_it_never_shows() {
    let mut certificate = filled(&[(1, 2)], 0);
    certificate.stages[0].legs[0][0].b = 1;
    certificate.stages[0].legs[0].push(Segment { word: "2".into(), a: 0, b: 1 });
    assert!(matches!(verdict(&certificate), Err(Refusal::Malformed(cause)) if cause.contains("no army")));
}

#[test]
fn a_certificate_that_would_take_too_much_is_refused() {
    let line: Vec<(i32, i32)> = (-64..=64).filter(|&dx| dx != 0).map(|dx| (dx, 0)).collect();
    let segment = |a, b| Segment { word: "1".into(), a, b };
    let solid = |start_ring: u32, period: u32| {
        let leg = |index: u32| vec![segment(2 * (start_ring + index / 4) + 1 + index % 4 / 2, 2 * i64::from(period))];
        let stages = vec![Stage { period, periods: None, legs: (0..4 * period).map(leg).collect() }];
        Certificate { start_ring, stages, ..filled(&line, 0) }
    };
    let mut finely_cut = solid(0, 20_000);
    finely_cut.stages[0].legs[0] = [vec![segment(1, 0)], vec![segment(0, 1); 40_000]].concat();
    for certificate in [finely_cut, solid(99_000, 1)] {
        assert!(matches!(caracole_check::check(&certificate, u64::MAX, &mut |_, _| true), Err(Refusal::TooLarge(_))));
    }
    let mut padded = solid(0, 1);
    assert!(verdict(&padded).is_ok());
    padded.stages[0].legs[0].push(segment(0, 0));
    assert!(matches!(verdict(&padded), Err(Refusal::Malformed(_))));
}

#[test]
fn a_late_start_is_refused_before_any_algebra() {
    let stage = part(&filled(&[(1, 2)], 0).stages[0], 200_000, None);
    let late = Certificate { version: 2, start_ring: 200_000, stages: vec![stage], ..filled(&[(1, 2)], 0) };
    assert!(matches!(caracole_check::check(&late, u64::MAX, &mut |_, _| false), Err(Refusal::TooLarge(_))));
}

#[test]
fn reading_and_checking_keep_to_the_budget() {
    let line: Vec<(i32, i32)> = (1..=64).map(|dx| (dx, 0)).collect();
    let mut finely_cut = filled(&line, 0);
    finely_cut.start_ring = 2000;
    (0..4).for_each(|side| finely_cut.stages[0].legs[side][0].a += 4000);
    finely_cut.stages[0].legs[0] =
        [vec![Segment { word: "1".into(), a: 1, b: 0 }; 4001], vec![Segment { word: "1".into(), a: 0, b: 2 }]].concat();
    let refusal = Proof::check(&Game::default(), finely_cut, &Budget::new(32 << 20)).unwrap_err();
    assert!(refusal.to_string().contains("checking that proof"), "{refusal}");
    let lists = format!("{{\"legs\": [{}[]]}}", "[],".repeat(500_000));
    let refusal = Proof::from_json(lists.as_bytes(), &Budget::new(32 << 20)).unwrap_err();
    assert!(refusal.to_string().contains("reading that proof"), "{refusal}");
}

#[test]
fn a_proof_cannot_borrow_another_games_name() {
    let proof = prove(&"wazir wazir".parse().unwrap(), 1_000_000).unwrap();
    let read =
        |json: String| Proof::from_json(json.as_bytes(), &Budget::default()).map(|proof| proof.certificate().clone());
    assert_eq!(read(proof.to_json()), Ok(proof.certificate().clone()));
    let version_1 = Certificate { version: 1, ..proof.certificate().clone() };
    assert_eq!(read(file::write(proof.game(), &version_1)), Ok(version_1));
    assert!(read(proof.to_json().replace("wazir", "knight")).unwrap_err().to_string().contains("not the one"));
}
