//! Moves, explained or left for the reader.

use crate::drawing::{BLACK, COLOURS, GOLD, PAPER, Picture, RED, Rgb, draw, words};
use crate::support::Folder;

const BLUE: Rgb = [0x3f, 0xa0, 0xff];
const TRAP: Rgb = [0xe0, 0x16, 0x2b];
/// A hundred pixels to a cell.
const CLOSE_UP: &str = "--radius 3 --size 700 --no-labels";

/// In cells from the middle of a close-up.
fn at(picture: &Picture, x: f64, y: f64) -> Rgb {
    picture.at((350.0 + 100.0 * x) as usize, (350.0 - 100.0 * y) as usize)
}

#[test]
fn a_move_is_marked_in_gold() {
    let picture = draw(&Folder::new(), &format!("render --move 2 {CLOSE_UP}"));
    let spots = [(1.46, 0.0), (2.42, 2.0), (0.4, 0.4), (1.35, 0.35), (1.0, 1.0)];
    assert_eq!(spots.map(|(x, y)| at(&picture, x, y)), [GOLD, GOLD, COLOURS[1], COLOURS[2], COLOURS[0]]);
}

#[test]
fn a_single_move_has_its_caption_and_marks_what_it_skipped() {
    let (folder, line) = (Folder::new(), format!("render --move 5 {CLOSE_UP}"));
    assert!(words(&folder, &line).contains("Move 5: Black skips 4, attacked by Red's knight on 1, and takes 5."));
    // Cell 4 is ringed, and an arrow runs from it to cell 1.
    let picture = draw(&folder, &line);
    assert_eq!([at(&picture, -1.31, 1.0), at(&picture, 0.0, 0.5), at(&picture, 0.6, 0.2)], [BLUE; 3]);
}

#[test]
fn every_attacked_cell_is_crossed_for_the_armies_that_are_kept_out() {
    let folder = Folder::new();
    let picture = draw(&folder, &format!("render --move 9 --attacked {CLOSE_UP}"));
    folder.ok("render --move 9 --radius 5 -o cells.npy");
    let cells = folder.read("cells.npy").split_off(128);
    let owner = |x: i32, y: i32| cells[((5 - y) * 11 + x + 5) as usize];
    let mut crosses = 0;
    for (x, y) in (0..49).map(|index| (index % 7 - 3, index / 7 - 3)).filter(|&(x, y)| owner(x, y) == 0) {
        let leaps = (0..25).map(|it| (it % 5 - 2, it / 5 - 2)).filter(|(dx, dy): &(i32, i32)| (dx * dy).abs() == 2);
        let attackers: Vec<u8> = leaps.map(|(dx, dy)| owner(x + dx, y + dy)).collect();
        for (attacker, colour, aside) in [(2, BLACK, -0.205), (1, RED, 0.205)] {
            let is_crossed = at(&picture, f64::from(x) + aside, y.into()) == colour;
            assert_eq!(is_crossed, attackers.contains(&attacker), "{x},{y}");
            crosses += usize::from(is_crossed);
        }
    }
    assert!(crosses > 25);
}

#[test]
fn a_blank_panel_stops_before_its_move_and_does_not_give_it_away() {
    let folder = Folder::new();
    let sheet = words(&folder, "render --move 4..5 --blank --no-labels");
    assert!(sheet.contains("Move 4: which cell does Red take?|") && !sheet.contains("takes"), "{sheet}");
    let picture = draw(&folder, &format!("render --move 5 --blank {CLOSE_UP}"));
    assert_eq!([at(&picture, -1.0, 0.0), at(&picture, 0.4, 1.4)], [PAPER, RED]);
    assert_eq!((picture.count(GOLD), picture.count(BLUE)), (0, 0));

    let walk = "render --walk knight --move 2 --blank";
    assert!(words(&folder, walk).contains("Move 2: where does it go from 10?|"));
    assert_eq!(draw(&folder, walk).count(GOLD), 0);
    assert!(draw(&folder, &format!("{walk} --attacked")).count(GOLD) > 1000);
}

#[test]
fn a_walk_shows_its_piece_and_the_cells_that_it_chooses_among() {
    let (folder, line) = (Folder::new(), format!("render --walk knight --move 1 {CLOSE_UP}"));
    assert_eq!(words(&folder, &line), "♞|Move 1: on 10|");
    // From (2,-1), the start is used, (3,1) is open, and an arrow goes to (1,1).
    let picture = draw(&folder, &line);
    assert_eq!([at(&picture, 0.0, 0.0), at(&picture, 3.0, 1.47), at(&picture, 1.5, 0.0)], [TRAP, GOLD, GOLD]);
}

#[test]
fn a_trap_has_its_blockers_crossed_out_and_only_a_trapped_walk_has_one_in_its_key() {
    let folder = Folder::new();
    let picture = draw(&folder, &format!("render --walk knight --center 10,23 {CLOSE_UP}"));
    for (x, y) in [(1.0, 2.0), (2.0, 1.0)].into_iter().flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]) {
        assert_eq!(at(&picture, x + 0.12, y + 0.12), TRAP);
    }
    for (line, has_trap) in
        [("walk knight", true), ("walk king --max-steps 9000", false), ("render --walk knight --move 1..6", false)]
    {
        assert_eq!(words(&folder, &format!("{line} --legend")).contains("trap|"), has_trap, "{line}");
    }
}

#[test]
fn an_empty_cell_of_a_finished_board_is_closed_to_all_even_by_pieces_out_of_view() {
    let picture = draw(&Folder::new(), "render queen knight --radius 6 --attacked --no-labels --size 1300");
    // Cell 92, at (3,5), is closed to Black by a knight in ring 7.
    assert_eq!([930, 970].map(|x| picture.at(x, 150)), [BLACK, RED]);
}

#[test]
fn a_forbidden_move_is_barred_and_not_crossed_out_as_visited() {
    let folder = Folder::new();
    // It is trapped on 53, having been to 10 and never to 12.
    let line = format!("render --walk knight --forbid crossing --center 4,0 {CLOSE_UP}");
    let picture = draw(&folder, &line);
    assert_eq!([at(&picture, -1.88, -0.88), at(&picture, -1.88, 0.88)], [TRAP, BLUE]);
    assert!(words(&folder, &format!("{line} --move 30 --legend")).contains("forbidden|"));
}

#[test]
fn a_tour_of_every_cell_is_not_called_a_trap() {
    let folder = Folder::new();
    assert!(folder.ok("walk wazir --within 2").contains("visits every cell, and ends on 25"));
    assert!(folder.ok("walk ferz --within 2").contains("trapped on"));
    let told = words(&folder, "render --walk wazir --within 2 --move 24 --legend");
    assert!(told.contains("tour of every cell ends on 25") && !told.contains("trap"), "{told}");
}
