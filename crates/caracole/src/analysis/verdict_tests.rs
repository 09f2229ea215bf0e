//! A verdict agrees with the board, and an error covers what is measured later.

use super::{Analyser, Analysis, Class, RegionKind};
use crate::budget::Budget;
use crate::proof::ProofSearch;
use crate::rules::{Game, Preset};

const PIECES: [&str; 7] = ["wazir", "ferz", "dabbaba", "knight", "alfil", "zebra", "antelope"];

fn analysed(game: &Game, radius: u64) -> Analysis {
    let cells = game.board().cells_within(radius).unwrap().max(Analysis::FEWEST_CELLS);
    Analyser::new(game, cells, &Budget::default()).unwrap().without_charts().run().unwrap()
}

fn pairs_and_presets() -> Vec<Game> {
    let mut games: Vec<Game> =
        PIECES.iter().flat_map(|a| PIECES.map(|b| format!("{a} {b}").parse().unwrap())).collect();
    let presets: Vec<Game> = Preset::all().iter().map(Preset::game).filter(|game| !games.contains(game)).collect();
    games.extend(presets.into_iter().filter(|game| !game.has_blocking()));
    games
}

#[test]
#[ignore = "slow"]
fn a_proved_game_is_never_chaotic_once_its_sectors_hold() {
    let mut proved = 0;
    for game in pairs_and_presets() {
        let Ok(mut search) = ProofSearch::new(&game, 4_000_000, &Budget::default()) else { continue };
        let Some(proof) = search.finish().unwrap() else { continue };
        let centre = proof.theorem(&Budget::default()).unwrap().central_radius as u64;
        for radius in [40, 70, 149, 150, 500, 1580, 2000, 10_000].into_iter().filter(|radius| 4 * radius >= 5 * centre)
        {
            let class = analysed(&game, radius).class();
            let is_early = radius < 3 * centre && class == Class::StillChanging;
            assert!(class == Class::LooksSettled || is_early, "{} at {radius}", game.arguments());
        }
        proved += 1;
    }
    assert!(proved >= 25, "{proved}");
}

#[test]
fn a_string_of_islands_in_a_solid_sector_moves_no_border() {
    let game = "knight camel".parse::<Game>().unwrap().with_options([("turns", "2,1,1,2")]).unwrap();
    for radius in [3000, 20_000, 158_113, 5_000_000] {
        let borders = analysed(&game, radius).borders;
        assert!(borders.len() == 6 && borders.iter().all(|border| border.is_straight()), "{radius}: {borders:?}");
    }
}

#[test]
fn the_class_follows_the_rim() {
    let class = |game: &str, radius| analysed(&game.parse().unwrap(), radius).class();
    for (game, radius) in [("knight knight", 700), ("knight knight", 1580), ("knight dabbaba", 2000), ("N N N", 2000)] {
        assert_eq!(class(game, radius), Class::LooksSettled, "{game}");
    }
    for game in ["zebra knight", "knight antelope", "cycle-knight-zebra-antelope", "karlsson-3", "antelope-on-a-strip"]
    {
        assert!(
            [16, 21, 100, 149, 500, 2000].iter().all(|&radius| class(game, radius) != Class::LooksSettled),
            "{game}"
        );
        assert_eq!(class(game, 2000), Class::Chaotic, "{game}");
    }
    let bishops = "bishop bishop".parse::<Game>().unwrap().with_options([("blocking", "true")]).unwrap();
    assert!(matches!(&analysed(&bishops, 16).regions[..], [only] if matches!(only.kind, RegionKind::Sector(_))));
}

#[test]
fn a_weave_that_turns_a_corner_has_no_border_there_and_one_that_is_turned_has() {
    let has_border = |game: &str, angle: f64| {
        analysed(&game.parse().unwrap(), 3000).borders.iter().any(|border| (border.rim_angle - angle).abs() < 1.0)
    };
    assert!(!has_border("three-knights", 315.0) && has_border("wazir dabbaba", 315.0));
}

/// It returns how many errors were stated.
fn expect_errors_to_cover(near: &Analysis, far: &Analysis) -> usize {
    let name = format!("{} at {}", near.game.arguments(), near.radius);
    let (before, after) = (near.totals(), far.totals());
    let new_cells = after.by_letter().zip(before.by_letter()).map(|(after, before)| (after - before) as f64);
    for ((letter, limit), new_cells) in near.limits.iter().enumerate().zip(new_cells) {
        let later = [after.shares()[letter], new_cells / (after.cells - before.cells) as f64];
        let mut later = later.into_iter().chain(far.limits.get(letter).map(|it| it.share));
        assert!(later.all(|share| (share - limit.share).abs() <= limit.error + 1e-9), "{name}: {limit:?}");
    }
    let stated: Vec<_> = near.borders.iter().filter(|border| border.error < 180.0).collect();
    for border in &stated {
        let is_covered = |angle: f64| ((angle - border.angle + 180.0).rem_euclid(360.0) - 180.0).abs() <= border.error;
        assert!(far.borders.iter().any(|later| is_covered(later.angle)), "{name}: {}", border.angle);
    }
    near.limits.len() + stated.len()
}

#[test]
#[ignore = "slow"]
fn an_error_covers_four_times_the_radius_and_noise_is_never_settled() {
    let mut stated = 0;
    for game in pairs_and_presets() {
        let is_slow = crate::rules::Rotation::of(game.rules()).is_none();
        let mut near = analysed(&game, 160);
        for radius in [640, 2560, 10_240] {
            let noise = near.regions.iter().filter(|it| it.kind == RegionKind::Noise).map(|it| it.cells).sum::<u64>();
            let rim = near.regions.iter().map(|it| it.cells).sum::<u64>();
            assert!(rim == 0 || (near.class() == Class::Chaotic) == (10 * noise >= rim), "{}", game.arguments());
            if radius > 640 && is_slow || radius > 2560 && near.class() == Class::Chaotic {
                break;
            }
            let far = analysed(&game, radius);
            stated += expect_errors_to_cover(&near, &far);
            near = far;
        }
    }
    assert!(stated > 400, "{stated}");
    for game in ["five-knights", "antelope dabbaba"].map(|name| name.parse().unwrap()) {
        expect_errors_to_cover(&analysed(&game, 20_000), &analysed(&game, 80_000));
    }
}

#[test]
fn a_head_start_that_has_stopped_is_not_said_to_grow() {
    let power = |game: &str, radius| analysed(&game.parse().unwrap(), radius).head_start_power.unwrap();
    // Red's has been the same since ring 1,215.
    assert_eq!(power("knight knight", 1581), 0.0);
    assert!(power("knight knight knight", 20_000) > 0.8);
}

#[test]
fn solid_ground_is_never_noise_and_a_board_that_keeps_changing_is_not_settled() {
    let on_hex = "zebra wazir".parse::<Game>().unwrap().with_options([("board", "hex")]).unwrap();
    for (game, radius) in [("wazir alfil".parse().unwrap(), 8000), (on_hex, 8000)] {
        for analysis in [4, 5, 6].map(|quarters| analysed(&game, radius * quarters / 4)) {
            assert_eq!(analysis.class(), Class::StillChanging, "{} at {}", game.arguments(), analysis.radius);
            let mut noise = analysis.regions.iter().filter(|it| it.kind == RegionKind::Noise && it.cells > 100);
            assert!(noise.all(|region| region.shares.iter().all(|&share| share < 0.99)));
        }
    }
}

#[test]
fn disorder_changes_little_between_nearby_radii_and_the_regions_fill_the_rim() {
    for game in ["knight zebra", "zebra knight", "knight antelope"].map(|name| name.parse::<Game>().unwrap()) {
        let mut before = analysed(&game, 200).disorder.unwrap();
        for radius in (210..=600).step_by(10) {
            let analysis = analysed(&game, radius);
            let name = format!("{} at {radius}", game.arguments());
            assert!(
                (analysis.disorder.unwrap() - before).abs() < 0.5,
                "{name}: {before} to {}",
                analysis.disorder.unwrap()
            );
            assert_eq!(analysis.regions.iter().map(|region| region.cells).sum::<u64>(), 8 * radius, "{name}");
            before = analysis.disorder.unwrap();
        }
    }
}
