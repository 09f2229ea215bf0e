//! The checker must accept what the search finds, and nothing false.

use super::checked::Proof;
use super::scope::blank_certificate;
use super::search::{self, ProofSearch};
use super::theorem::{Sector, Theorem};
use super::{file, legs};
use crate::board::{Board, Cell, Point};
use crate::budget::Budget;
use crate::place::{Placement, reference_board};
use crate::rules::Game;
use crate::rules::random::random_game;
use crate::source::{Grid, Measure, Source};
use crate::stream::Span;
use caracole_check::{Certificate, Refusal, Segment};
use num_bigint::BigInt;
use rand::{Rng, SeedableRng, rngs::SmallRng};

fn prove(game: &Game, cells: u64) -> Option<Proof> {
    ProofSearch::new(game, cells, &Budget::default()).unwrap().finish().unwrap()
}

fn verdict(certificate: &Certificate) -> Result<u64, Refusal> {
    caracole_check::check(certificate, &mut |_, cells| cells < 100_000_000)
}

fn letters(source: &mut Source, cells: usize) -> Vec<u8> {
    let (mut letters, armies) = (vec![0; cells], source.game().armies().len());
    let keep = |span: &Span| {
        (0..armies).for_each(|army| span.pieces(army).for_each(|label| letters[label as usize] += army as u8 + 1))
    };
    source.scan(0..cells as u64, keep).unwrap();
    letters
}

fn replay(game: &Game) -> Source {
    Source::live(game, &Budget::default())
}

#[test]
fn proofs_of_random_games_agree_with_play_far_past_the_core() {
    let (mut random, mut proved) = (SmallRng::seed_from_u64(5), 0);
    for _ in 0..250 {
        let game = random_game(&mut random, Board::Square, 3, 2);
        let Some(proof) = prove(&game, 150_000) else { continue };
        let mut proved_board = proof.source(&Budget::default());
        let (name, rings) = (game.arguments(), (3 * proof.replayed_rings()).max(150) as i64);
        let cells = Board::Square.cells_within(rings as u64).unwrap() as usize;
        let played = letters(&mut replay(&game), cells);
        assert!(letters(&mut proved_board, cells) == played, "{name}");
        for label in (0..5).map(|_| BigInt::from(random.random_range(0..20 * cells))) {
            assert_eq!(proved_board.ranks(&label).unwrap(), replay(&game).ranks(&label).unwrap(), "{name}");
        }
        for level in [0, 1, 3] {
            let origin = Cell::new(random.random_range(-90..20) >> level, random.random_range(-90..20) >> level);
            let grid = Grid { origin: origin.into(), level, columns: 120 >> level, rows: 96 >> level };
            let (read, played) = (
                proved_board.shares(&grid, None, Measure::Shares).unwrap(),
                replay(&game).shares(&grid, None, Measure::Shares).unwrap(),
            );
            assert!(read.values.iter().zip(played.values).all(|(a, b)| a.abs_diff(b) <= level.min(1) as u8), "{name}");
        }
        // Along a diagonal, the window has corners of the spiral and the edge of the core.
        for level in 0..4 {
            let way = Cell::new(2 * random.random_range(0..2) - 1, 2 * random.random_range(0..2) - 1);
            let middle = way * (proof.certificate().start_ring as i64 + 60);
            let origin = Cell::new((middle.x - 70) >> level, (middle.y - 70) >> level);
            let grid = Grid { origin: origin.into(), level, columns: 152 >> level, rows: 144 >> level };
            let [read, played] =
                [&mut proved_board, &mut replay(&game)].map(|it| it.grain_patch(None, &grid, None).unwrap());
            assert!(read == played, "{name} at level {level}");
        }
        check_theorem(&proof.theorem(&Budget::default()).unwrap(), &played, &name);
        proved += 1;
    }
    assert!(proved > 60, "{proved}");
}

/// Every cell outside the central square is in a band, or in a sector whose words have its letter.
fn check_theorem(theorem: &Theorem, played: &[u8], name: &str) {
    for (label, letter) in played.iter().enumerate().step_by(7) {
        let cell = Board::Square.cell(label as u64);
        let ahead = |ray: Cell| ray.x * cell.x + ray.y * cell.y >= 0;
        let in_band = theorem.bands().any(|it| ahead(it.ray) && (it.low..=it.high).contains(&it.offset(cell)));
        let holds = |sector: &&Sector| {
            let (past, before) = (sector.from.offset(cell) > sector.from.high, sector.to.offset(cell) < sector.to.low);
            let is_obtuse = sector.from.ray.x * sector.to.ray.x + sector.from.ray.y * sector.to.ray.y < 0;
            match sector.from.ray.across(sector.to.ray) {
                // In a sector of nearly half the plane, a band's line may run back through it, beside the other band.
                1.. if ahead(sector.from.ray) != ahead(sector.to.ray) && is_obtuse => {
                    if ahead(sector.from.ray) {
                        past
                    } else {
                        before
                    }
                }
                1.. => past && before,
                _ => past || before,
            }
        };
        if !in_band && cell.reach() as i64 >= theorem.central_radius {
            let mut sectors = theorem.sectors.iter().filter(holds);
            assert!(sectors.any(|sector| sector.words.concat().contains(letter)), "{name} at {cell:?}");
        }
    }
}

#[test]
fn far_windows_and_far_labels_agree() {
    for name in ["knight", "wazir ferz", "alfil knight"] {
        let mut proof = prove(&name.parse().unwrap(), 1 << 30).unwrap().source(&Budget::default());
        let far = BigInt::from(10).pow(100);
        for (x, y) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (2, 1)] {
            let origin = Point { x: &far * x - 5, y: &far * y - 4 };
            let shares = proof
                .shares(&Grid { origin: origin.clone(), level: 0, columns: 11, rows: 9 }, None, Measure::Shares)
                .unwrap();
            for (column, row) in (0..99).map(|index| (index % 11, index / 11)) {
                let label = origin.offset(Cell::new(column as i64, row as i64)).label(Board::Square).unwrap();
                let (before, after) = (proof.ranks(&label).unwrap(), proof.ranks(&(&label + 1)).unwrap());
                let by_rank = (0..before.len()).find(|&army| after[army] != before[army]);
                assert_eq!(proof.owner(label).unwrap(), by_rank, "{name}");
                assert_eq!(shares.leader(column, row), by_rank, "{name}");
            }
        }
    }
}

/// Every way of changing one field a little, and some that keep a leg's length.
fn damaged(good: &Certificate, random: &mut SmallRng) -> Vec<Certificate> {
    let mut all = Vec::new();
    let mut damage = |change: &mut dyn FnMut(&mut Certificate)| {
        let mut copy = good.clone();
        change(&mut copy);
        all.push(copy);
    };
    for by in [-1i32, 1, 2] {
        damage(&mut |it| it.start_ring = it.start_ring.wrapping_add_signed(by));
        damage(&mut |it| it.period = it.period.wrapping_add_signed(by));
        for army in 0..good.ranks.len() {
            damage(&mut |it| it.ranks[army] = it.ranks[army].wrapping_add_signed(by.into()));
            damage(&mut |it| it.ranks.iter_mut().for_each(|rank| *rank = rank.wrapping_add_signed(by.into())));
            for index in 0..good.offsets[army].len() {
                damage(&mut |it| it.offsets[army][index].0 += by);
                damage(&mut |it| it.offsets[army][index].1 += by);
            }
            for victim in 0..good.ranks.len() {
                damage(&mut |it| it.keeps_out[army][victim] ^= by.unsigned_abs() as u8);
            }
        }
    }
    for (leg, segments) in good.legs.iter().enumerate() {
        damage(&mut |it| drop(it.legs.remove(leg)));
        damage(&mut |it| it.legs[leg].reverse());
        damage(&mut |it| it.legs.swap(leg, leg ^ 1));
        for (index, segment) in segments.iter().enumerate() {
            damage(&mut |it| it.legs[leg][index].a += 1);
            damage(&mut |it| it.legs[leg][index].b += 1);
            damage(&mut |it| drop(it.legs[leg].remove(index)));
            damage(&mut |it| it.legs[leg].swap(index, 0));
            for letter in ["0", "1", "2", "3"] {
                let at = random.random_range(0..segment.word.len());
                damage(&mut |it| it.legs[leg][index].word.replace_range(at..=at, letter));
            }
            for other in (0..index).filter(|&other| segments[other].word.len() == segment.word.len()) {
                damage(&mut |it| {
                    it.legs[leg][index].a += 1;
                    it.legs[leg][other].a = it.legs[leg][other].a.wrapping_sub(1);
                });
                damage(&mut |it| {
                    it.legs[leg][index].b += 1;
                    it.legs[leg][other].b = it.legs[leg][other].b.wrapping_sub(1);
                });
            }
        }
    }
    all
}

#[test]
fn a_damaged_certificate_is_refused_or_still_true() {
    let (mut random, mut refused) = (SmallRng::seed_from_u64(9), 0);
    for name in ["knight", "wazir wazir", "ferz knight", "dabbaba ferz", "@1,0", "@1,0+@0,1 ferz"] {
        let good = prove(&name.parse().unwrap(), 10_000_000).expect(name).certificate().clone();
        for certificate in damaged(&good, &mut random) {
            let Ok(rings) = verdict(&certificate) else {
                refused += 1;
                continue;
            };
            // It may now be about another game, and must then be true of that one.
            let json = file::write(&Game::default(), &certificate);
            let unnamed: Vec<&str> = json.lines().filter(|line| !line.starts_with("  \"game\"")).collect();
            let proof = Proof::from_json(unnamed.concat().as_bytes(), &Budget::default()).unwrap();
            let cells = legs::start(2 * rings as i64 + 60, 0) as usize;
            assert!(
                letters(&mut proof.source(&Budget::default()), cells) == reference_board(proof.game(), cells),
                "{name}"
            );
        }
    }
    assert!(refused > 1000, "{refused}");
}

#[test]
fn two_knights_only_look_settled_at_ring_1500() {
    let (game, ring) = (Game::default(), 1500);
    let mut placement = Placement::new(&game);
    placement.play_to(legs::start(ring, 0), |_| {}).unwrap();
    let fitted = search::describe(&placement, ring, 2, &Budget::default()).unwrap().expect("it looks settled");
    let refusal = verdict(&fitted.certificate(&blank_certificate(game.rules()).unwrap(), &placement.counts()));
    assert!(matches!(refusal, Err(Refusal::Unproved(_))), "{refusal:?}");
}

/// One army that fills the board.
fn filled(offsets: &[(i32, i32)], keeps_out: u8) -> Certificate {
    let leg = |a| vec![Segment { word: "1".into(), a, b: 2 }];
    let (offsets, keeps_out) = (vec![offsets.to_vec()], vec![vec![keeps_out]]);
    Certificate { offsets, keeps_out, start_ring: 0, period: 1, ranks: vec![0], legs: [1, 1, 2, 2].map(leg).into() }
}

#[test]
fn negative_offsets_count_towards_the_replay() {
    assert!(verdict(&filled(&[(-1, -2)], 0)).unwrap() >= 4);
    assert!(verdict(&filled(&[(-1, -2)], 1)).is_err());
    assert!(matches!(verdict(&filled(&[(i32::MIN, 0)], 0)), Err(Refusal::Malformed(_))));
}

#[test]
fn a_letter_for_no_army_is_refused_even_where_it_never_shows() {
    let mut certificate = filled(&[(1, 2)], 0);
    certificate.legs[0][0].b = 1;
    certificate.legs[0].push(Segment { word: "2".into(), a: 0, b: 1 });
    assert!(matches!(verdict(&certificate), Err(Refusal::Malformed(cause)) if cause.contains("no army")));
}

#[test]
fn a_certificate_that_would_take_too_much_is_refused() {
    let line: Vec<(i32, i32)> = (-64..=64).filter(|&dx| dx != 0).map(|dx| (dx, 0)).collect();
    let segment = |a, b| Segment { word: "1".into(), a, b };
    let solid = |start_ring: u32, period: u32| {
        let leg = |index: u32| vec![segment(2 * (start_ring + index / 4) + 1 + index % 4 / 2, 2 * period)];
        Certificate { start_ring, period, legs: (0..4 * period).map(leg).collect(), ..filled(&line, 0) }
    };
    let mut finely_cut = solid(0, 20_000);
    finely_cut.legs[0] = [vec![segment(1, 0)], vec![segment(0, 1); 40_000]].concat();
    for certificate in [finely_cut, solid(99_000, 1)] {
        assert!(matches!(caracole_check::check(&certificate, &mut |_, _| true), Err(Refusal::TooLarge(_))));
    }
    let mut padded = solid(0, 1);
    assert!(verdict(&padded).is_ok());
    padded.legs[0].push(segment(0, 0));
    assert!(matches!(verdict(&padded), Err(Refusal::Malformed(_))));
}

#[test]
fn a_proof_cannot_borrow_another_games_name() {
    let proof = prove(&"wazir wazir".parse().unwrap(), 1_000_000).unwrap();
    let read =
        |json: String| Proof::from_json(json.as_bytes(), &Budget::default()).map(|proof| proof.certificate().clone());
    assert_eq!(read(proof.to_json()), Ok(proof.certificate().clone()));
    assert!(read(proof.to_json().replace("wazir", "knight")).unwrap_err().to_string().contains("not the one"));
}
