//! An analysis must agree with what is proved, find what is not, and guess nothing about noise.

use super::ring_shape::{Directions, RingShape};
use super::{Analysis, Border, Growth, RegionKind, Weave};
use crate::board::{Board, Cell};
use crate::budget::Budget;
use crate::place::{Placement, reference_board};
use crate::proof::Proof;
use crate::rules::Game;
use crate::rules::random::random_game;
use num_rational::BigRational;
use rand::{Rng, SeedableRng, rngs::SmallRng};

fn analysed(game: &Game, radius: u64) -> Analysis {
    Analysis::of(game, game.board().cells_within(radius).unwrap(), &Budget::default()).unwrap()
}

fn weaves(analysis: &Analysis) -> impl Iterator<Item = (f64, f64, &Weave)> {
    analysis.regions.iter().filter_map(|region| match &region.kind {
        RegionKind::Sector(weave) => Some((region.from, region.to, weave)),
        _ => None,
    })
}

fn conjectured_shares(analysis: &Analysis) -> Vec<Option<BigRational>> {
    analysis.limits.iter().map(|limit| limit.conjecture.clone().map(|it| it.value)).collect()
}

fn along(analysis: &Analysis, ray: Cell) -> Option<&Border> {
    analysis.borders.iter().find(|border| border.conjecture.is_some_and(|it| it.value == ray))
}

#[test]
fn three_knights_have_simple_slopes_and_a_sawtooth() {
    let analysis = analysed(&"three-knights".parse().unwrap(), 100_000);
    assert_eq!(
        conjectured_shares(&analysis),
        [(3, 52), (49, 156), (49, 156), (49, 156)].map(|it| Some(BigRational::new(it.0.into(), it.1.into())))
    );
    assert_eq!(along(&analysis, Cell::new(1, -3)).unwrap().wanders, Some(Growth::Bounded));
    let root = 100_000f64.sqrt();
    for (ray, amplitude) in [(Cell::new(-39, 20), 0.1007), (Cell::new(39, -11), 0.403)] {
        let border = along(&analysis, ray).unwrap();
        let swing = border.swing.unwrap();
        assert!(border.wanders == Some(Growth::SquareRoot) && swing.is_sawtooth, "{ray:?}");
        assert!(
            (swing.period / root / 3.976 - 1.0).abs() < 0.02 && (swing.amplitude / root / amplitude - 1.0).abs() < 0.05
        );
    }
    let words = [analysis.sentences(), analysis.border_lines(), analysis.region_lines()].concat().join(" ");
    assert!(words.contains("proves nothing") && !words.contains("for ever"));
}

/// Whatever it says of a proved game must be what the theorem says. It returns whether it said all of that.
fn agrees_with_proof(proof: &Proof, radius: u64) -> bool {
    let (theorem, analysis) = (proof.theorem(&Budget::default()).unwrap(), analysed(proof.game(), radius));
    let (name, degrees) = (proof.game().arguments(), |ray: Cell| RingShape(Board::Square).degrees(ray));
    for (from, to, weave) in weaves(&analysis) {
        let middle = from + 0.45 * (if to > from { to - from } else { to + 360.0 - from });
        let past = |ray: Cell| (middle - degrees(ray)).rem_euclid(360.0);
        let sector =
            theorem.sectors.iter().min_by(|one, other| past(one.from.ray).total_cmp(&past(other.from.ray))).unwrap();
        let turned = |word: &Vec<u8>, other: &Vec<u8>| {
            word.len() == other.len() && word.repeat(2).windows(word.len()).any(|it| it == other)
        };
        assert!(
            weave.words.iter().all(|word| sector.words.iter().any(|other| turned(word, other))),
            "{name} at {from}"
        );
        assert!(weave.shift.is_none() || weave.shares == sector.shares, "{name} at {from}");
    }
    for border in &analysis.borders {
        let ray = border.conjecture.map(|it| it.value);
        assert!(ray.is_none_or(|ray| theorem.sectors.iter().any(|it| it.from.ray == ray)), "{name}: {ray:?}");
        assert_eq!(border.wanders, Some(Growth::Bounded), "{name} at {}", border.angle);
    }
    let shares = conjectured_shares(&analysis);
    assert!(
        shares.iter().zip(&theorem.shares).all(|(guess, share)| guess.as_ref().is_none_or(|it| it == share)),
        "{name}"
    );
    assert!(analysis.rhythms[0].is_exact && (2 * theorem.period) % analysis.rhythms[0].period as i64 == 0, "{name}");
    // A theorem cuts a weave at each corner, since its words along the rings change there.
    let is_in_one_weave = |ray: Cell| {
        let past = |from: f64| (degrees(ray) - from).rem_euclid(360.0);
        ray.x.abs() == ray.y.abs()
            && weaves(&analysis).any(|(from, to, _)| past(from) < 360.0 - (from - to).rem_euclid(360.0))
    };
    let is_found = |ray: Cell| along(&analysis, ray).is_some() || is_in_one_weave(ray);
    let has_every_border = theorem.sectors.len() == 1 || theorem.sectors.iter().all(|it| is_found(it.from.ray));
    has_every_border
        && shares.iter().all(Option::is_some)
        && analysis.regions.iter().all(|it| it.kind != RegionKind::Noise)
}

#[test]
fn it_finds_the_theorems_of_proved_games() {
    for name in ["knight knight", "knight", "wazir wazir", "ferz zebra", "alfil wazir", "alfil knight", "wazir ferz"] {
        let proof = Proof::find(&name.parse().unwrap(), &Budget::default()).unwrap().unwrap();
        assert!(agrees_with_proof(&proof, 20_000), "{name}");
    }
}

#[test]
fn it_contradicts_no_theorem_of_a_random_game() {
    let (mut random, mut whole) = (SmallRng::seed_from_u64(8), 0);
    for _ in 0..120 {
        let game = random_game(&mut random, Board::Square, 3, 2);
        let found = crate::proof::ProofSearch::new(&game, 150_000, &Budget::default()).unwrap().finish().unwrap();
        whole += usize::from(found.is_some_and(|proof| agrees_with_proof(&proof, random.random_range(2000..4000))));
    }
    assert!(whole > 15, "{whole}");
}

#[test]
fn it_conjectures_nothing_for_noise() {
    let noisy = [
        "knight-antelope",
        "knight-zebra",
        "knight-dabbaba-wazirs",
        "cycle-knight-zebra-antelope",
        "cycle-wazir-knight-ferz",
    ];
    for (name, radius) in noisy.into_iter().flat_map(|name| [(name, 500), (name, 4000)]) {
        assert_eq!(analysed(&name.parse().unwrap(), radius).conjecture_lines(), [""; 0], "{name} at {radius}");
    }
}

#[test]
fn every_board_is_counted_exactly_and_its_rim_is_covered() {
    let mut random = SmallRng::seed_from_u64(2);
    let boards = [
        "square",
        "hex",
        "diamond",
        "quadrant",
        "antidiagonal",
        "half-plane",
        "hilbert",
        "rows:7",
        "snake:500",
        "triangle",
        "hex-corner",
        "pyramid",
        "antidiagonal-snake",
        "round",
        "arms:2",
    ];
    for board in boards.into_iter().cycle().take(90) {
        let arena: crate::board::Board = board.parse().unwrap();
        let pieces = random_game(&mut random, if arena.is_hex() { Board::Hex } else { Board::Square }, 3, 2);
        let game = pieces.with_options([("board", board)]).unwrap();
        let analysis = Analysis::of(&game, random.random_range(1089..400_000), &Budget::default()).unwrap();
        assert_eq!(
            Some(analysis.totals().cells),
            arena.cells_within(analysis.radius).map(u128::from),
            "{}",
            game.arguments()
        );
        let limits = analysis.limits.iter().map(|it| it.share);
        assert!(analysis.limits.is_empty() || (limits.sum::<f64>() - 1.0).abs() < 0.005, "{}", game.arguments());
        let played = reference_board(&game, analysis.totals().cells as usize);
        for standing in analysis.standings.iter().step_by(17).take(20).chain([analysis.totals()]) {
            let count = |army: usize| {
                played[..standing.cells as usize].iter().filter(|&&it| usize::from(it) == army + 1).count() as u128
            };
            assert!(standing.counts.iter().copied().eq((0..standing.counts.len()).map(count)), "{}", game.arguments());
        }
        let rim = RingShape::of(arena).map_or(0, |shape| shape.len(analysis.radius));
        assert_eq!(analysis.regions.iter().map(|it| it.cells).sum::<u64>(), rim as u64, "{}", game.arguments());
        assert!(analysis.sentences().iter().chain(&analysis.border_lines()).all(|it| !it.contains("NaN")));
    }
}

#[test]
fn a_strip_is_counted_to_its_last_whole_row() {
    let game = "knight knight".parse::<Game>().unwrap().with_options([("board", "snake:400")]).unwrap();
    // They are whole rings of the square spiral, and one cell more than whole rows.
    let analysis = Analysis::of(&game, 201 * 201, &Budget::default()).unwrap();
    assert_eq!((analysis.radius, analysis.totals().cells), (100, 40_400));
}

#[test]
fn a_board_that_ends_is_heading_nowhere() {
    let analysis = analysed(&"wazir ferz".parse::<Game>().unwrap().with_options([("within", "500")]).unwrap(), 500);
    assert!(!analysis.borders.is_empty() && analysis.limits.is_empty() && analysis.conjecture_lines().is_empty());
}

#[test]
fn a_ring_is_read_counterclockwise_and_counted_by_direction() {
    for (board, ring) in [
        ("square", 700),
        ("hex", 90),
        ("quadrant", 300),
        ("quadrant", 301),
        ("half-plane", 20),
        ("triangle", 70),
        ("hex-corner", 90),
        ("pyramid", 301),
        ("pyramid", 300),
    ] {
        let game = "knight knight".parse::<Game>().unwrap().with_options([("board", board)]).unwrap();
        let (shape, played) = (RingShape::of(game.board()).unwrap(), reference_board(&game, 2_000_000));
        let directions = Directions::new(shape, ring, 360);
        let (mut together, mut alone) = (directions.blank(3), directions.blank(3));
        directions.count(&shape.read(&mut Placement::new(&game), ring, &Budget::default()).unwrap(), &mut together);
        for label in shape.labels(ring).map(|label| label as u64) {
            let degree = (shape.degrees(game.board().cell(label)) + 1e-6) as usize % 360;
            alone[degree][usize::from(played[label as usize])] += 1;
        }
        assert_eq!(together, alone, "{board}");
    }
}
