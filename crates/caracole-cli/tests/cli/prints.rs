//! Pictures for print: paper, PDFs, crisp cells and chosen colours.

use crate::drawing::{COLOURS, Picture, Rgb, draw, words};
use crate::support::{Folder, can_run, succeeds};
use std::io::Cursor;

const NAVY: Rgb = [0, 0, 0x80];
const YELLOW: Rgb = [0xff, 0xd7, 0];
const IVORY: Rgb = [0xff, 0xff, 0xf0];

/// What one of poppler's programs prints. It must find nothing to complain of.
fn poppler(folder: &Folder, line: &str) -> String {
    succeeds(&mut folder.shell(&format!("{line} 2>complaints && ! grep . complaints >&2")))
}

/// Requires that the middle of a picture is the board within a radius, cell for cell, and returns the pixels to a cell.
/// Half of the outermost cells may be cut off.
fn pixels_to_a_cell(folder: &Folder, picture: &Picture, radius: usize) -> usize {
    let cells = folder.cells(&format!("--radius {radius}"));
    let (side, (width, height)) = (2 * radius + 1, picture.size());
    let matches = |scale: usize, left: isize, top: isize| {
        (1..side - 1).flat_map(|row| (1..side - 1).map(move |column| (column, row))).all(|(column, row)| {
            let (x, y) = ((left + (scale * column) as isize) as usize, (top + (scale * row) as isize) as usize);
            let colour = COLOURS[usize::from(cells[row * side + column])];
            picture.at(x, y) == colour && picture.at(x + scale - 1, y + scale - 1) == colour
        })
    };
    let corners = |length: usize, scale: usize| {
        let spare = length as isize - (scale * side) as isize;
        [spare.div_euclid(2), (spare + 1).div_euclid(2)]
    };
    let is_drawn_at = |&scale: &usize| {
        corners(width, scale).iter().any(|&left| corners(height, scale).iter().any(|&top| matches(scale, left, top)))
    };
    (1..=width.min(height) / (side - 1)).find(is_drawn_at).expect("the cells have whole pixels")
}

#[test]
fn a_picture_with_a_frame_gives_each_cell_whole_pixels() {
    let folder = Folder::new();
    for (width, height) in [(300, 200), (301, 201), (250, 333), (402, 599), (600, 600), (1001, 733), (1500, 2100)] {
        let picture = draw(&folder, &format!("render --radius 100 --size {width}x{height}"));
        assert_eq!(picture.size(), (width, height));
        assert_eq!(pixels_to_a_cell(&folder, &picture, 100), width.min(height) / 200, "{width}x{height}");
        assert!(picture.pixels.iter().all(|pixel| COLOURS.contains(pixel)), "{width}x{height} is not filled");
    }
    assert_eq!(pixels_to_a_cell(&folder, &draw(&folder, "place --radius 400 --size 2100"), 400), 2);
    // On a screen, nearly twice the radius would be too high a price.
    let [near, far] = [110, 190].map(|radius| draw(&folder, &format!("render --radius {radius} --size 600x400")));
    assert!(near.pixels != far.pixels);
    let fitted = draw(&folder, "render --window -100,-100,100,100 --size 700x500");
    assert_eq!(pixels_to_a_cell(&folder, &fitted, 100), 2);
    assert_eq!(fitted.pixels.len() - fitted.count([255; 3]), 402 * 402);
}

#[test]
fn a_cell_size_is_exact_or_refused() {
    let folder = Folder::new();
    for (options, size) in [("--radius 30", (183, 183)), ("--size 320x200", (320, 200)), ("--size 200", (200, 200))] {
        let picture = draw(&folder, &format!("render {options} --cell-size 3"));
        assert_eq!((picture.size(), pixels_to_a_cell(&folder, &picture, 30)), (size, 3), "{options}");
    }
    assert_eq!(draw(&folder, "render --window 0,0,9,4 --cell-size 7").size(), (70, 35));
    assert_eq!(draw(&folder, "render --walk knight --radius 20 --cell-size 5").size(), (205, 205));
    folder.fails("render --radius 99 --size 320x200 --cell-size 3 -o x.png", 2, "do not fit");
    folder.fails("render --radius 1e9 --cell-size 3 -o x.png", 2, "over 50,000 pixels");
    folder.fails("render --cell-size 0 -o x.png", 2, "from 1 to 1,000");
    folder.fails("animate --cell-size 3 -o x.gif", 2, "takes no --cell-size");
}

#[test]
fn paper_sets_the_pixels_and_is_recorded() {
    let folder = Folder::new();
    let millimetres = || {
        let reader = png::Decoder::new(Cursor::new(folder.read("picture.png"))).read_info().unwrap();
        let info = reader.info();
        [info.width, info.height]
            .map(|side| (1000.0 * f64::from(side) / f64::from(info.pixel_dims.unwrap().xppu)).round())
    };
    assert_eq!(draw(&folder, "render --size A4 --dpi 100").size(), (827, 1169));
    assert_eq!(millimetres(), [210.0, 297.0]);
    // With no resolution given, it takes one at which just this radius is crisp.
    let picture = draw(&folder, "render --radius 200 --size 9x6cm");
    assert_eq!((millimetres(), pixels_to_a_cell(&folder, &picture, 200)), ([90.0, 60.0], 2));
    assert!(picture.size().1 < 2 * 404);
    let [chosen, asked] =
        ["auto", "shares"].map(|view| draw(&folder, &format!("render ferz wazir --size 9x6cm --view {view}")));
    assert!(chosen.size() == asked.size() && chosen.pixels == asked.pixels);
    folder.ok("walk knight --size letter-landscape -o walk.svg");
    assert!(folder.text("walk.svg").contains(r#"width="279.4mm" height="215.9mm""#));
    folder.fails("render --size 24x36 -o x.pdf", 2, "write 24x36cm or 24x36in");
    folder.fails("render --size 8x10 -o x.png", 2, "like 8x10in");
    folder.fails("render --size A4 landscape -o x.pdf", 2, "A4-landscape");
    folder.fails("render --size A0 --dpi 2000 -o x.png", 2, "change --dpi");
}

#[test]
fn chosen_colours_are_drawn_named_and_kept() {
    let folder = Folder::new();
    let line = "place --radius 20 --cell-size 1 --colours navy,rgb(255,215,0) --background ivory";
    let expected = folder.cells("--radius 20").into_iter().map(|owner| [IVORY, NAVY, YELLOW][usize::from(owner)]);
    let expected: Vec<Rgb> = expected.collect();
    for palette in ["classic", "dark", "grey"] {
        assert!(draw(&folder, &format!("{line} --palette {palette}")).pixels == expected, "{palette}");
    }
    let told = folder.ok(&format!("{line} -o game.toml -o first.png -o board.caracole"));
    assert!(told.contains("Navy") && told.contains("Gold"), "{told}");
    for file in ["game.toml", "first.png", "board.caracole"] {
        assert!(
            draw(&folder, &format!("place {file} --radius 20 --cell-size 1 --background ivory")).pixels == expected
        );
    }
    assert!(
        words(&folder, "render first.png --radius 9 --colours teal --legend").contains("Teal: knight|Gold: knight")
    );
    assert!(words(&folder, "render --radius 9 --background black --legend").contains("White: knight|Red: knight"));
    assert!(draw(&folder, "walk knight --colours navy --size 600").count(NAVY) > 5000);
    assert!(words(&folder, "render --radius 9 --colours red --legend").contains("Red: knight|Blue: knight"));
    folder.fails("render --colours red blue -o x.png", 2, "has commas");
    folder.fails("render --colours red,green,blue -o x.png", 2, "more colours than armies");
    assert_eq!(folder.run("render --background transparent -o x.png").status.code(), Some(2));
}

#[test]
fn cells_that_are_small_in_print_or_flat_have_no_pieces_or_labels() {
    let folder = Folder::new();
    for line in ["render --radius 40 --size A4", "walk knight --size A4", "render --radius 3 --flat"] {
        assert_eq!(words(&folder, line), "", "{line}");
    }
    assert!(words(&folder, "render --radius 10 --size A4").contains("♞|"));
}

#[test]
fn grain_keeps_to_chosen_colours() {
    let line = "render cycle-knights --radius 900 --size 200 --view grain --colours navy,blue,deepskyblue";
    let picture = draw(&Folder::new(), line);
    assert!(picture.pixels.iter().all(|&[red, _, blue]| blue >= red));
    let blues = picture.pixels.iter().map(|pixel| pixel[1]);
    assert!(blues.clone().max().unwrap() - blues.min().unwrap() > 100, "its weaves still differ");
}

fn shrunk_to_a_third(picture: &Picture) -> Picture {
    let width = picture.width / 3;
    let mean = |index: usize| {
        let (x, y) = (3 * (index % width), 3 * (index / width));
        let sum = |channel: usize| (0..9).map(|at| u32::from(picture.at(x + at % 3, y + at / 3)[channel])).sum::<u32>();
        [0, 1, 2].map(|channel| (sum(channel) / 9) as u8)
    };
    Picture { width, pixels: (0..picture.pixels.len() / 9).map(mean).collect() }
}

#[test]
fn poppler_draws_a_pdf_as_the_png_is() {
    let folder = Folder::new();
    for (line, most) in [
        ("place cycle-knights --radius 900 --size 400 --view grain", 4.0),
        ("render knight-zebra --radius 12 --circles --spiral --size 750 --title Zèbre", 6.0),
        ("render --board hex --move 3..6 --attacked --legend --axes --rule --size 1200", 2.0),
        ("walk knight --size 900 --scale-bar --background black", 2.0),
        ("analyse three-knights --radius 500", 3.0),
    ] {
        let png = draw(&folder, line);
        folder.ok(&format!("{line} -o picture.pdf"));
        if can_run("pdftoppm -v") {
            // Poppler moves lines to whole pixels, so it is given finer ones.
            let (width, height) = (3 * png.size().0, 3 * png.size().1);
            poppler(
                &folder,
                &format!("pdftoppm -png -singlefile -scale-to-x {width} -scale-to-y {height} picture.pdf drawn"),
            );
            let difference = shrunk_to_a_third(&Picture::of_png(&folder.read("drawn.png"))).mean_difference(&png);
            assert!(difference < most, "{line}: {difference}");
        }
    }
}

#[test]
fn a_pdf_of_moves_is_on_pages_of_a4_with_words_that_can_be_copied() {
    let folder = Folder::new();
    folder.ok("render --move 1..6,8..10 --title (Größe)\\שלום -o moves.pdf");
    // It is too wide to be shapes and a bitmap, so it is all pixels.
    folder.ok("render --radius 20 --size 9000x40 -o strip.pdf");
    if can_run("pdftoppm -v") {
        let about = poppler(&folder, "pdfinfo moves.pdf").split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(about.contains("Pages: 2") && about.contains("(A4)") && about.contains("(Größe)\\שלום"), "{about}");
        let text = poppler(&folder, "pdftotext -f 2 moves.pdf -");
        assert!(text.contains("Größe") && text.contains("Move 8: Red takes 6.") && !text.contains("Move 1:"), "{text}");
        assert!(poppler(&folder, "pdffonts moves.pdf").contains("yes yes yes"), "the font is embedded");
        poppler(&folder, "pdfimages -png strip.pdf strip");
        assert!(
            Picture::of_png(&folder.read("strip-000.png")).pixels
                == draw(&folder, "render --radius 20 --size 9000x40").pixels
        );
    }
    folder.fails("render --title 騎士 -o x.pdf", 2, "font has no '騎'");
}

#[test]
fn a_survey_has_a_labelled_contact_sheet() {
    let folder = Folder::new();
    folder.ok("survey --pieces wazir ferz --radius 100 -o atlas");
    let captions = words(&folder, "render atlas --title Pairs");
    assert!(captions.starts_with("Pairs|wazir wazir") && captions.contains("|uniform|"), "{captions}");
    assert!(captions.contains("|ferz wazir|half-planes, slope -3/7|"), "{captions}");
    assert_eq!(words(&folder, "render atlas --only Half-Planes"), "ferz wazir|half-planes, slope -3/7|");
    assert!(!words(&folder, "render atlas --best 2").contains("uniform"));

    // At its own size, a thumbnail is copied as it is.
    let sheet = draw(&folder, "render atlas --only half-planes --size 320");
    let thumbnail = Picture::of_png(&folder.read("atlas/games/3-ferz-wazir.png"));
    assert!(sheet.pixels.starts_with(&thumbnail.pixels));
    folder.ok("render atlas --size A6 -o sheet.pdf");
    if can_run("pdftoppm -v") {
        assert!(poppler(&folder, "pdftotext sheet.pdf -").contains("half-planes, slope -3/7"));
    }
    // Two knights settle far beyond this radius, where Red is above and Black below.
    folder.ok("survey --pieces knight --radius 100 -o late");
    assert_eq!(words(&folder, "render late"), "knight knight|half-planes, slope 0|to ring 30,000|");
    let late = draw(&folder, "render late --size 320");
    assert_eq!([late.at(100, 130), late.at(100, 190)], [COLOURS[2], COLOURS[1]]);
    folder.fails("render atlas --only half-plane -o x.png", 2, "half-planes");
    folder.fails("render atlas --only chaotic -o x.png", 2, "no game");
    folder.fails("render atlas --view grain -o x.png", 2, "takes only");
    folder.fails("render atlas --radius 9 -o x.png", 2, "takes no window");
    folder.fails("render atlas -o atlas/games/3-ferz-wazir.png", 2, "its own files");
    assert!(folder.ok("survey --pieces wazir ferz --radius 50 -o atlas").contains("4 of them further, up to ring 100"));
    folder.fails("survey --pieces leapers -o other", 2, "leapers:4");
    std::fs::remove_file(folder.path("atlas/games/3-ferz-wazir.png")).unwrap();
    folder.fails("render atlas -o x.png", 2, "run its survey again");
    folder.fails("render atlas/games -o x.png", 2, "not one that a survey wrote");
}

#[test]
fn every_kind_of_sheet_is_drawn_or_refused_on_every_board_at_any_small_size() {
    let folder = Folder::new();
    let boards = [
        "square",
        "hex",
        "diamond",
        "quadrant",
        "half-plane",
        "hilbert",
        "triangle",
        "round",
        "pyramid",
        "rows:3",
        "inward:5",
    ];
    let sizes = ["16", "17x130", "130x16", "333x222", "1cm", "3x9cm", "A6-landscape --dpi 40"];
    let sheets = [
        "knight queen --move 1..9,12 --blank --attacked",
        "@9,0 king/zebra --move 0..8 --rule --axes",
        "--walk knight --move 1,3 --rule --scale-bar",
        "--walk rook --move 1..8 --blank",
        "--radius 0 --cell-size 3 --legend",
        "--radius 4 --title Small",
    ];
    let mut drawn = 0;
    for (board, sheet) in boards.iter().flat_map(|board| sheets.map(|sheet| (board, sheet))) {
        for (size, kind) in sizes.iter().zip(["png", "pdf", "svg"].iter().cycle().skip(drawn % 3)) {
            let line = format!("render {sheet} --board {board} --size {size} -o sheet.{kind}");
            let output = folder.run(&line);
            assert!(matches!(output.status.code(), Some(0 | 2)), "{line}: {}", String::from_utf8_lossy(&output.stderr));
            drawn += usize::from(output.status.success());
        }
    }
    assert!(drawn > 100, "{drawn}");
}
