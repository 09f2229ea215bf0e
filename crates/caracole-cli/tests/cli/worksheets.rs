//! Moves, explained or left for the reader.

use crate::drawing::{BLACK, COLOURS, GOLD, PAPER, Picture, RED, Rgb, draw, texts, words};
use crate::support::Folder;
use std::collections::BTreeSet;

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
    // The cell at (1,1) is open, and has a circle only if that is asked for.
    let edges = ["", " --attacked"].map(|marks| at(&draw(&folder, &format!("{walk} {CLOSE_UP}{marks}")), 1.0, 1.47));
    assert!(edges[0] != GOLD && edges[1] == GOLD);
}

/// The labels that hold pieces on a sheet, panel by panel. A piece's label is written under its glyph.
fn pieces_shown(folder: &Folder, line: &str) -> Vec<Vec<u64>> {
    let mut panels = Vec::new();
    let (mut glyphs, mut labels) = (Vec::new(), Vec::new());
    for (text, x, y) in texts(folder, &format!("{line} --size 2400")) {
        if text == "♞" {
            glyphs.push((x, y));
        } else if let Ok(label) = text.parse::<u64>() {
            labels.push((label, x, y));
        } else if text.starts_with("Move") && !labels.is_empty() {
            let under = |(x, y): (f64, f64)| {
                labels.iter().filter(|it| it.1 == x && it.2 > y).min_by_key(|it| it.2 as u64).unwrap().0
            };
            panels.push(glyphs.drain(..).map(under).collect::<BTreeSet<u64>>().into_iter().collect());
            labels.clear();
        }
    }
    panels
}

#[test]
fn no_question_shows_the_answer_to_another() {
    let folder = Folder::new();
    // Moves 1 to 9 take 0, 1, 2, 3, 5, 4, 9, 6 and 11.
    assert_eq!(pieces_shown(&folder, "render --move 5,9"), [vec![0, 1, 2, 3, 5], vec![0, 1, 2, 3, 4, 5, 6, 9, 11]]);
    let questions = pieces_shown(&folder, "render --move 5,7,9 --blank");
    assert_eq!(questions, [vec![0, 1, 2, 3], vec![0, 1, 2, 3, 4], vec![0, 1, 2, 3, 4, 6]]);
    assert_eq!(pieces_shown(&folder, "render --move 3..9 --blank"), [[0, 1]]);
    let sheet = words(&folder, "render --move 5,7..8 --blank --no-labels");
    assert!(sheet.contains("answer to move 5.|Move 7: which cell does Black take?|Move 8: which cell does Red take?"));

    // The knight goes to 10, 3, 6, 9, 4 and 7.
    let walk = words(&folder, "render --walk knight --move 2..3,6 --blank --no-labels");
    let asked: Vec<&str> = walk.split('|').filter_map(|text| text.split_once("go ")).map(|it| it.1).collect();
    assert_eq!(asked, ["from 10?", "next?", "from 4?"]);
    // Of its first five moves, only the first and the last have both ends on show.
    folder.ok("render --walk knight --move 2..3,6 --blank --no-labels -o walk.svg");
    let second_panel =
        folder.text("walk.svg").split("<clipPath").last().unwrap().split("</g>").next().unwrap().to_owned();
    assert_eq!(second_panel.matches("<polyline").count(), 2);
}

#[test]
fn a_long_row_of_moves_has_a_list_of_answers_that_matches_its_questions() {
    let folder = Folder::new();
    for (game, last) in [("knight knight", "Move 9: Black takes 11"), ("--walk knight", "Move 9: it goes to 8")] {
        for paper in ["A4", "letter-landscape"] {
            let [questions, answers] = [" --blank", ""].map(|blank| {
                let all = texts(&folder, &format!("render {game} --move 1..20 --size {paper}{blank}"));
                all.into_iter().map(|text| text.0).filter(|text| text.starts_with("Move")).collect::<Vec<_>>()
            });
            assert_eq!((questions.len(), answers.len(), &*answers[8]), (20, 20, last));
            assert!(questions.iter().zip(&answers).all(|(one, other)| other.rsplit_once(' ').unwrap().0 == one));
        }
    }
}

#[test]
fn a_question_can_be_read_and_answered_from_its_board_or_is_refused() {
    let folder = Folder::new();
    let late = words(&folder, "render --walk knight --move 2013..2015 --blank --size A4");
    assert!(late.contains("|2084|") && !late.contains("|1|") && !late.contains("|trap|"), "{late}");
    folder.fails("render --walk knight --move 2013 --radius 5 --blank -o x.pdf", 2, "move 2,013 lies outside");
    folder.fails("render --move 30,40 --blank --radius 2 -o x.pdf", 2, "move 30 lies outside");
    folder.fails("render --move 9000 --blank -o x.pdf", 2, "too small to read");
    folder.fails("render --move 1-10 -o x.pdf", 2, "like 1..10");
}

#[test]
fn a_piece_that_is_left_out_leaves_no_crosses() {
    let folder = Folder::new();
    // Without the piece of the first move, the second panel has just the one of the second.
    for game in ["knight knight", "rook bishop", "knight/zebra queen"] {
        folder.ok(&format!("render {game} --move 1,3 --blank --attacked --radius 4 --no-labels -o sheet.svg"));
        let sheet = folder.text("sheet.svg");
        let crosses = |colour: &str| sheet.lines().filter(|it| it.contains("<polyline") && it.contains(colour)).count();
        assert!(crosses("#1b1b1f") >= 2 * 8, "{game}");
        assert_eq!(crosses("#d7263d"), 0, "{game}");
    }
}

#[test]
fn a_sheet_on_paper_states_the_rule_and_its_answers_match() {
    let folder = Folder::new();
    let questions =
        words(&folder, "render knight zebra --attacks 01,00 --move 5,9 --blank --size A4").replace('|', " ");
    for said in ["Name", "Black takes any empty cell.", "Red avoids cells attacked by Black.", "knight", "zebra"] {
        assert!(questions.contains(said), "{said}");
    }
    let answers = words(&folder, "render --move 5,9 --size A4").replace('|', " ");
    for said in ["Answers", "and takes 5.", "and takes 11.", "the new piece", "what it attacks", "a skipped cell"] {
        assert!(answers.contains(said), "{said}");
    }
    assert!(!words(&folder, "render --move 5,9 --size A4 --no-rule").contains("avoids"));
    assert!(words(&folder, "render --move 5,9 --rule").contains("avoids"));
    let walk = words(&folder, "render --walk king --prefer divisors --move 3 --blank --size letter").replace('|', " ");
    assert!(walk.contains("fewest divisors") && !walk.contains("always goes"), "{walk}");
}

#[test]
fn a_piece_has_its_army_s_colour_and_a_walker_its_own_label() {
    let folder = Folder::new();
    folder.ok("render --move 2 -o pieces.svg");
    let knights: Vec<String> =
        folder.text("pieces.svg").lines().filter(|it| it.contains('♞')).map(Into::into).collect();
    assert!(knights[0].contains("#1b1b1f") && knights[1].contains("#d7263d"), "{knights:?}");
    assert_eq!(pieces_shown(&folder, "render --walk knight --move 1,3"), [[10], [6]]);
    assert!(words(&folder, "walk king --max-steps 900 --legend").contains("where it stands|"));
}

#[test]
fn a_walk_shows_its_piece_and_the_cells_that_it_chooses_among() {
    let (folder, line) = (Folder::new(), format!("render --walk knight --move 2 {CLOSE_UP}"));
    assert_eq!(words(&folder, &line), "♞|Move 2: from 10 it goes to 3.|");
    // From (2,-1), the start was used, (3,1) was open, and an arrow goes to (1,1).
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
