//! Rectangles, windows, words and keys.

use crate::drawing::{COLOURS, Picture, draw, texts, words};
use crate::support::{Folder, can_run, digits, succeeds};

const GAME: &str = "knight zebra king";

#[test]
fn a_window_is_exactly_its_cells_as_pixels_as_an_array_and_as_a_table() {
    let (folder, window) = (Folder::new(), "--window 33,20,-7,-45");
    folder.ok(&format!("place {GAME} --radius 60 -o all.csv -o board.caracole"));
    let all = folder.cells(&format!("{GAME} --radius 60"));
    let expected: Vec<u8> = (40..=105).flat_map(|row| all[121 * row + 53..=121 * row + 93].to_vec()).collect();
    let is_inside = |row: &&str| {
        let [x, y] = [1, 2].map(|column| row.split(',').nth(column).unwrap().parse::<i64>().unwrap_or(0));
        (-7..=33).contains(&x) && (-45..=20).contains(&y)
    };
    for game in [GAME, "board.caracole"] {
        let picture = draw(&folder, &format!("render {game} {window} --size 41"));
        assert!(picture.pixels.iter().eq(expected.iter().map(|&owner| &COLOURS[usize::from(owner)])));
        folder.ok(&format!("render {game} {window} -o cells.npy"));
        assert!(folder.read("cells.npy")[128..] == expected);
        assert!(String::from_utf8_lossy(&folder.read("cells.npy")).contains("(66, 41)"));
        folder.ok(&format!("render {game} {window} -o cells.csv"));
        assert!(folder.text("cells.csv").lines().eq(folder.text("all.csv").lines().filter(is_inside)));
    }
    assert_eq!(draw(&folder, &format!("render {window}")).size(), (41 * 18, 66 * 18));
}

#[test]
fn a_table_has_the_cells_of_a_window_on_every_board_and_at_a_move() {
    let folder = Folder::new();
    for board in [
        "square",
        "hex",
        "diamond",
        "quadrant",
        "antidiagonal",
        "half-plane",
        "hilbert",
        "triangle",
        "round",
        "pyramid",
        "hex-corner",
        "arms:2",
    ] {
        folder.ok(&format!("place --board {board} --cells 20000 -o all.csv"));
        let at_move_50 = |row: &str| {
            let fields: Vec<i64> = row.split(',').map(|field| field.parse().unwrap_or(0)).collect();
            let row = if fields[4] > 50 { format!("{},{},{},0,", fields[0], fields[1], fields[2]) } else { row.into() };
            ((-3..=9).contains(&fields[1]) && (-2..=6).contains(&fields[2])).then_some(row)
        };
        let expected: Vec<String> = folder.text("all.csv").lines().filter_map(at_move_50).collect();
        let line = format!("render --board {board} --window -3,-2,9,6 --move 50");
        folder.ok(&format!("{line} -o cells.csv"));
        assert!(folder.text("cells.csv").lines().eq(&expected), "{board}");
        folder.ok(&format!("{line} -o cells.npy"));
        let pieces = folder.read("cells.npy")[128..].iter().filter(|owner| (1..255).contains(*owner)).count();
        assert_eq!(pieces, expected[1..].iter().filter(|row| !row.ends_with(',')).count(), "{board}");
    }
}

#[test]
fn the_cells_of_a_far_window_are_those_that_cell_tells() {
    let (folder, window) = (Folder::new(), "render proof.json --window 1e100-2,1e100-1,1e100+2,1e100+1");
    folder.ok("prove ferz knight -o proof.json");
    folder.ok(&format!("{window} -o far.csv"));
    folder.ok(&format!("{window} -o far.npy"));
    let (table, mut cells) = (folder.text("far.csv"), Vec::new());
    for row in table.lines().skip(1) {
        let [label, x, y, army, on_move] = row.split(',').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let told = folder.json(&format!("cell proof.json --at {x},{y}"));
        assert_eq!(["label", "army", "move"].map(|key| digits(&told[key]).replace("null", "")), [label, army, on_move]);
        cells.push((std::cmp::Reverse((y.len(), y)), (x.len(), x), army.parse::<u8>().unwrap()));
    }
    cells.sort();
    assert_eq!(folder.read("far.npy")[128..], cells.iter().map(|cell| cell.2).collect::<Vec<_>>());
    assert_eq!(cells.len(), 15);
}

#[test]
fn a_window_of_a_walk_has_its_squares() {
    let (folder, window) = (Folder::new(), "render --walk knight --window -1,-1,2,0 --move 3");
    folder.ok(&format!("{window} -o walk.csv"));
    assert_eq!(folder.text("walk.csv"), "move,label,x,y\n0,1,0,0\n1,10,2,-1\n3,6,-1,0\n");
    folder.ok(&format!("{window} -o walk.npy"));
    assert_eq!(folder.read("walk.npy")[128..], [1, 1, 0, 0, 0, 0, 0, 1]);
}

#[test]
fn a_rectangle_is_the_whole_picture_and_a_radius_fills_it() {
    let folder = Folder::new();
    for line in ["place", "render --move 1..5", "walk knight", "render --board hex", "render --window 0,0,9,300"] {
        let picture = draw(&folder, &format!("{line} --size 640x360 --title Knights --axes --scale-bar --legend"));
        assert_eq!(picture.size(), (640, 360), "{line}");
    }
    let filled = draw(&folder, "render --radius 20 --size 91X41");
    assert!(filled.pixels == draw(&folder, "render --window -45,-20,45,20 --size 91").pixels);
    for size in ["--radius 20", "--cells 1681"] {
        assert!(draw(&folder, &format!("place {size} --size 91x41")).pixels == filled.pixels, "{size}");
    }
    assert!(draw(&folder, "place --size 91x41").pixels == draw(&folder, "render --radius 500 --size 91x41").pixels);
}

#[test]
fn a_filled_picture_opens_with_all_the_cells_that_it_shows() {
    let folder = Folder::new();
    folder.ok("place --radius 20 --size 91x41 -o wide.png");
    let png = folder.read("wide.png");
    let text = String::from_utf8_lossy(&png);
    let (_, after) = text.split_once("cells=").unwrap();
    let cells: u64 = after.split(|letter: char| !letter.is_ascii_digit()).next().unwrap().parse().unwrap();
    assert!((91 * 91..2 * 91 * 91).contains(&cells), "{cells}");
}

#[test]
fn axes_and_the_scale_bar_tell_the_truth() {
    let folder = Folder::new();
    let found = texts(&folder, "render --center 100,-40 --radius 25 --axes --scale-bar --labels --size 1500");
    let place = |text: &str| {
        found.iter().rfind(|it| it.0 == text).map(|it| (it.1, it.2)).unwrap_or_else(|| panic!("no {text}"))
    };
    let label = folder.json("cell --at 110,-30")["label"].to_string();
    let cell = (place("120").0 - place("110").0) / 10.0;
    assert!((place(&label).0 - place("110").0).abs() < 0.1 && (place(&label).1 - place("−30").1).abs() < cell / 2.0);
    assert!(found.iter().any(|it| it.0 == "10 cells"));
    let svg = folder.text("picture.svg");
    let bar = svg.rsplit_once("<polyline points=\"").unwrap().1;
    let xs: Vec<f64> = bar.split([' ', ',']).step_by(2).take(3).map(|x| x.parse().unwrap()).collect();
    assert!((xs[2] - xs[0] - 10.0 * cell).abs() < 0.1);

    folder.ok("prove wazir ferz -o proof.json");
    let far = words(&folder, "render proof.json --center 1e100,-5e20 --radius 1e5 --axes --scale-bar --size 500");
    assert!(["x − 1e100|", "y + 5e20|", "|−50,000|", "20,000 cells|"].iter().all(|it| far.contains(it)), "{far}");
}

#[test]
fn a_title_stays_text() {
    let (folder, title) = (Folder::new(), "--</text><b>&\"é");
    assert!(words(&folder, &format!("render --radius 3 --title {title}")).starts_with(&format!("{title}|")));
    folder.fails(&format!("render --title {} -o x.png", "x".repeat(201)), 2, "at most 200 printable");
    folder.fails("render --title a\u{1}b -o x.png", 2, "at most 200 printable");
}

#[test]
fn default_names_fit_the_colours_of_a_palette() {
    let (folder, nine) = (Folder::new(), ["knight"; 9].join(" "));
    let key = words(&folder, &format!("render {nine} --radius 300 --size 400 --palette colourblind --legend"));
    assert!(key.contains("|Orange: knight|Pink: knight|Sky: knight|Yellow: knight|Light grey: knight|"), "{key}");
    assert!(folder.ok(&format!("place {nine} --radius 9 --palette colourblind -o x.png")).contains("Yellow (knight)"));
    assert_eq!(folder.json("place x.png --radius 1")["armies"][7]["name"], "Pink");
    assert!(words(&folder, "render --move 1..2 --palette dark").contains("Move 1: White takes 0.|"));
    folder.write("named.toml", "[[army]]\npiece = 'knight'\nname = 'Grey'\n[[army]]\npiece = 'knight'");
    assert!(
        words(&folder, "render named.toml --radius 99 --palette grey --legend")
            .contains("Grey: knight|Army 2: knight|")
    );
}

#[test]
fn the_grey_palette_has_only_grey() {
    let folder = Folder::new();
    for line in [
        "render three-knights --move 5..8 --attacked --spiral",
        "render --walk knight --move 1..2",
        "render --walk knight --center 10,23 --radius 4",
        "place cycle-knights --radius 200 --view grain",
    ] {
        let picture = draw(&folder, &format!("{line} --palette grey --legend --axes --size 700"));
        assert!(picture.pixels.iter().all(|&[red, green, blue]| red == green && green == blue), "{line}");
    }
}

#[test]
fn riders_are_strengthened_only_where_they_would_vanish() {
    let folder = Folder::new();
    let change = |line: &str| draw(&folder, line).mean_difference(&draw(&folder, &format!("{line} --true-shades")));
    for game in ["queen queen --board hex", "nightrider nightrider"] {
        assert!(change(&format!("place {game} --radius 900 --size 200")) < 0.1, "{game}");
    }
    let line = "place queen queen --radius 9000 --size 200";
    assert!(change(line) > 0.3 && words(&folder, &format!("{line} --legend")).contains("more strongly"));
}

#[test]
fn a_weave_that_is_too_fine_to_show_has_no_ripples() {
    let folder = Folder::new();
    // Its stripes are 7 cells apart.
    for size in [780, 600, 370, 180, 80] {
        let picture = draw(&folder, &format!("render wazir dabbaba --center 0,3500 --radius 1500 --size {size}"));
        assert_eq!(picture.count(picture.pixels[0]), picture.pixels.len(), "{size}");
    }
}

#[test]
fn a_title_in_another_script_is_shaped_or_refused() {
    let folder = Folder::new();
    let titled = |title: &str| draw(&folder, &format!("place --radius 3 --size 300 --title {title}")).pixels;
    // The marks force the order from left to right, and the second forms are the joined ones.
    assert!(titled("אב") == titled("\u{202d}בא\u{202c}") && titled("אב") != titled("בא"));
    assert!(titled("\u{628}\u{628}") == titled("\u{fe91}\u{fe90}"));
    folder.write("g.toml", "[[army]]\npiece = 'knight'\nname = '日本'");
    for line in ["place --title 日本 -o x.png", "place g.toml --legend -o x.png", "animate g.toml -o x.gif"] {
        folder.fails(line, 2, "the built-in font has no '日'");
    }
    folder.fails("analyse g.toml -o x.png", 2, "the built-in font has no '日'");
    assert!(words(&folder, "place g.toml --radius 3 --legend").contains("日本"));
}

#[test]
fn sizes_and_windows_that_cannot_be_meant_are_refused() {
    let folder = Folder::new();
    for (line, cause) in [
        ("render --radius 300,100", "the radius 300,100, or 300 across and 100 up"),
        ("render --radius 30,10", "for a rectangle, use --window"),
        ("render --size 800,600", "write a rectangle like 1920x1080"),
        ("render --size 800x0", "16 to 50,000 pixels"),
        ("render --window 1,2,3", "four numbers"),
        ("render --window 0,0,5,5 --radius 3", "give --radius or --window, and not both"),
        ("render --window 0,0,9,9000 --size 1000", "50,000 pixels high"),
        ("render --move 1..9 --legend --title Nine --size 40x40", "leaves no room"),
        ("render --size 16 --axes", "leaves no room"),
        ("render --attacked", "12 pixels wide"),
        ("render --move 0..3 --blank", "from 1 on"),
        ("walk knight --view grain", "for placement games"),
    ] {
        let output = folder.run(&format!("{line} -o x.png"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{line}: {message}");
    }
    folder.fails("render --move 1..2 -o x.npy", 2, "of one move");
    folder.fails("render rook knight --center 1e20,0 --radius 2 -o x.csv", 2, "too far to play");
    assert_eq!(folder.names(""), [""; 0]);
    assert!(
        draw(&folder, "render --radius 1,000 --size 50").pixels
            == draw(&folder, "render --radius 1000 --size 50").pixels
    );
}

#[test]
#[ignore = "slow"]
fn librsvg_draws_an_svg_as_the_png_is() {
    let folder = Folder::new();
    for line in [
        // Its bitmap takes over 10 MB.
        "place cycle-knight-zebra-antelope --radius 1200 --size 2100 --view grain",
        // It has so many shapes that the later ones are joined.
        "render knight-zebra --radius 125 --circles --grid --size 1506",
        "render --board hex --move 3..6 --attacked --legend --axes --title Hexagons",
        "render --walk knight --center 10,23 --radius 6 --scale-bar",
    ] {
        let (png, _) = (draw(&folder, line), folder.ok(&format!("{line} -o picture.svg")));
        assert!(folder.text("picture.svg").lines().count() < 101_000, "librsvg loads only a million elements");
        if can_run("rsvg-convert --version") {
            succeeds(&mut folder.shell("rsvg-convert picture.svg -o drawn.png"));
            let difference = Picture::of_png(&folder.read("drawn.png")).mean_difference(&png);
            assert!(difference < if line.contains("--grid") { 25.0 } else { 3.0 }, "{line}: {difference}");
        }
    }
}

#[test]
fn past_the_end_of_a_saved_board_every_command_plays_on() {
    let folder = Folder::new();
    for game in ["knight zebra", "queen knight", "knight knight --board hex --opening 5,9"] {
        folder.ok(&format!("place {game} --cells 1500 --force -o board.caracole"));
        for (command, options, file) in [
            ("place", "--radius 60 -o", "x.npy"),
            ("place", "--radius 30 -o", "x.csv"),
            ("render", "--window 0,0,61,5 -o", "x.npy"),
            ("render", "--center 20,0 --radius 5 -o", "x.csv"),
            ("render", "--center 20,0 --radius 9 -o", "x.svg"),
            ("render", "--radius 99 --view grain --size 64 -o", "x.png"),
            ("render", "--move 900 --size 200 -o", "x.png"),
            ("animate", "--radius 40 --seconds 1 --fps 3 --slow-moves 0 --size 64 -o", "x.gif"),
            ("terms", "--of owner --from 90000 -o", "x.txt"),
        ] {
            let [saved, live] = ["board.caracole", game].map(|it| {
                folder.ok(&format!("{command} {it} {options} {file}"));
                folder.read(file)
            });
            assert!(saved == live, "{command} {game} {options}");
        }
        assert_eq!(
            folder.json("cell board.caracole --label 90000"),
            folder.json(&format!("cell {game} --label 90000"))
        );
        assert_eq!(folder.saved_cells("board.caracole"), 1500);
    }
}

#[test]
fn a_window_that_is_off_the_board_says_so() {
    let folder = Folder::new();
    for (line, note) in [("--board quadrant --window -9,-9,-5,-5", "off the quadrant board"), ("--radius 20", "Wrote")]
    {
        let told = String::from_utf8(folder.run(&format!("render {line} -o x.png")).stderr).unwrap();
        assert!(told.lines().next().unwrap().contains(note), "{line}: {told}");
    }
}
