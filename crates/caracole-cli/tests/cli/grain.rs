//! The grain, and that every kind of board gives the same picture.

use crate::drawing::{BLACK, Picture, RED, draw};
use crate::support::Folder;

/// How many colours each cover a hundredth of a picture, if those that look alike count as one.
fn regions(picture: &Picture) -> usize {
    let mut counts = std::collections::HashMap::<_, usize>::new();
    picture.pixels.iter().for_each(|pixel| *counts.entry(pixel.map(|channel| channel / 40)).or_default() += 1);
    counts.values().filter(|&&count| count > picture.pixels.len() / 100).count()
}

#[test]
fn grain_tells_apart_regions_whose_shares_are_alike() {
    let folder = Folder::new();
    let [shares, grain, auto] = ["shares", "grain", "auto"]
        .map(|view| draw(&folder, &format!("place cycle-knights --radius 1500 --size 200 --view {view}")));
    assert!(regions(&shares) <= 3 && regions(&grain) >= 7, "{} and {}", regions(&shares), regions(&grain));
    assert!(auto.pixels == grain.pixels);
    let [shares, auto] =
        ["shares", "auto"].map(|view| draw(&folder, &format!("place --radius 1500 --size 200 --view {view}")));
    assert!(auto.worst_difference(&shares) <= 1);
}

#[test]
fn solid_territory_keeps_its_colour_to_the_edge_of_the_board() {
    for size in [100, 750, 3001] {
        let picture = draw(&Folder::new(), &format!("place --radius 1500 --size {size} --view grain"));
        let (shares, last) = (draw(&Folder::new(), &format!("place --radius 1500 --size {size}")), size - 2);
        assert_eq!([picture.at(1, 1), picture.at(size / 4, size / 8)], [RED; 2], "{size}");
        assert_eq!([picture.at(1, last), shares.at(1, last)], [BLACK; 2], "{size}");
    }
}

#[test]
fn a_weave_has_one_even_colour_at_every_zoom_and_of_any_pieces() {
    let folder = Folder::new();
    // Nobody is kept out, so three armies take the cells in turn, and make a weave of period 3 in each quarter.
    folder.ok("prove wazir wazir wazir --attacks none -o proof.json");
    let colour =
        draw(&folder, "render king king king --attacks none --center 900,0 --radius 99 --size 199 --view grain")
            .at(9, 9);
    for radius in ["30", "100", "150", "290", "600", "1300", "2500", "5100", "9000", "1e5", "1e30"] {
        let picture =
            draw(&folder, &format!("render proof.json --center 1e31,0 --radius {radius} --size 150 --view grain"));
        let even = Picture { pixels: vec![colour; picture.pixels.len()], ..picture };
        assert!(picture.worst_difference(&even) <= 4, "radius {radius}: {}", picture.worst_difference(&even));
    }
}

#[test]
fn a_live_game_a_saved_board_and_a_proof_give_the_same_pixels() {
    let (folder, game) = (Folder::new(), "ferz zebra");
    folder.ok(&format!("place {game} --radius 21000 -o board.caracole"));
    folder.ok(&format!("prove {game} -o proof.json"));
    // Up to 16 cells to a pixel, every block is counted exactly.
    for (window, rounding) in [
        ("--radius 7", 0),
        ("--radius 100 --size 201", 0),
        ("--radius 290 --size 230", 0),
        ("--window -900,-1400,1700,333 --size 300", 0),
        ("--center 2000,2000 --radius 800 --size 320x120", 0),
        ("--radius 3000 --size 300", 6),
        ("--radius 21000 --size 300", 6),
        ("--center 100,-50 --radius 20000 --size 200", 6),
    ] {
        for view in ["shares", "grain"] {
            let [live, saved, proved] = [game, "board.caracole", "proof.json"]
                .map(|it| draw(&folder, &format!("render {it} {window} --view {view}")));
            assert!(live.worst_difference(&saved) <= rounding, "{window} {view}: {}", live.worst_difference(&saved));
            // A proof samples the grain of large blocks, so a line that is thinner than those may be a little off.
            let far_off = live.differences(&proved).filter(|&difference| difference > rounding).count();
            let is_exact = rounding == 0 || view == "shares";
            assert!(far_off <= if is_exact { 0 } else { live.pixels.len() / 50 }, "{window} {view}: {far_off}");
        }
    }
}

#[test]
fn a_small_budget_gives_the_same_grain() {
    let (folder, line) = (Folder::new(), "place cycle-knight-zebra-antelope --radius 4000 --size 520 --view grain");
    assert!(draw(&folder, line).pixels == draw(&folder, &format!("{line} --memory 32M")).pixels);
}

#[test]
fn a_survey_shows_each_game_in_the_view_that_tells_more() {
    let (folder, survey) = (Folder::new(), "survey --pieces knight --armies 3 --radius 1200 --prove-cells 0");
    for (options, has_grain) in
        [("--attacks previous", true), ("--attacks others", false), ("--attacks previous --view shares", false)]
    {
        let name = options.replace(' ', "");
        folder.ok(&format!("{survey} {options} --explorer-url https://example.org/ -o .{name}"));
        let record: serde_json::Value = serde_json::from_str(&folder.text(&format!(".{name}/games.jsonl"))).unwrap();
        let page = folder.text(&format!(".{name}/index.html"));
        assert_eq!(
            [record["view"] == "grain", page.contains("view=grain"), page.contains("--view grain")],
            [has_grain; 3],
            "{options}"
        );
        let command =
            record["command"].as_str().unwrap().replace("caracole ", "").replace("-o board.png", "--size 320");
        let thumbnail = Picture::of_png(&folder.read(&format!(".{name}/{}", record["picture"].as_str().unwrap())));
        assert!(thumbnail.worst_difference(&draw(&folder, &command)) <= 1, "{options}");
    }
}

#[test]
fn ground_that_is_still_to_be_played_has_no_grain() {
    let folder = Folder::new();
    // The pieces of these moves are within radius 10 and 300.
    for (aim, margin) in [("--move 300 --radius 30", 60), ("--move 300000 --radius 330", 10)] {
        let line = format!("render knight zebra {aim} --size 305 --no-labels --view");
        let [grain, shares] = ["grain", "shares"].map(|view| draw(&folder, &format!("{line} {view}")));
        assert_ne!(grain.at(152, 150), shares.at(152, 150), "{aim}");
        for (x, y) in (0..305).flat_map(|x| (0..margin).map(move |y| (x, y))) {
            assert_eq!(grain.at(x, y), shares.at(x, y), "{aim} at {x},{y}");
        }
    }
}

#[test]
fn pieces_on_grain_are_squares_unless_circles_are_asked_for() {
    let line = "render --radius 3 --size 700 --no-labels --view grain";
    let [squares, circles] = ["", " --circles"].map(|flag| draw(&Folder::new(), &format!("{line}{flag}")));
    // This is near a corner of the first cell.
    assert_eq!(squares.at(386, 386), BLACK);
    assert_ne!(circles.at(386, 386), BLACK);
}
