//! What is drawn is the board.

use crate::drawing::{COLOURS, draw};
use crate::support::Folder;

#[test]
fn a_pixel_for_each_cell_shows_its_owner() {
    let (folder, game) = (Folder::new(), "knight zebra king");
    let expected: Vec<[u8; 3]> =
        folder.cells(&format!("{game} --radius 400")).iter().map(|&owner| COLOURS[usize::from(owner)]).collect();
    folder.ok(&format!("place {game} --radius 400 -o b.caracole"));
    for line in
        [format!("place {game} --radius 400"), format!("render {game} --radius 400"), "render b.caracole".into()]
    {
        assert!(draw(&folder, &format!("{line} --size 801")).pixels == expected, "{line}");
    }
    let window = draw(&folder, "render b.caracole --center 250,-100 --radius 50 --size 101");
    assert!(window.pixels.chunks(101).zip(450..).all(|(row, at)| *row == expected[801 * at + 600..][..101]));
    assert_eq!(folder.json("place picture.png --radius 9"), folder.json(&format!("place {game} --radius 9")));
}

#[test]
fn a_png_carries_its_size_and_view() {
    let folder = Folder::new();
    folder.ok("prove wazir ferz -o proof.json");
    for (line, view) in [
        ("place --cells 5000 --circles", "v=3&cells=5000&exact=1&shape=circles"),
        ("render --radius 20", "v=3&cells=1681&exact=1"),
        ("render --center 30,-20 --radius 9", "v=3&cells=6241&x=30&y=-20&radius=9"),
        ("render proof.json --center 1e20,0 --radius 9", "v=3&x=100000000000000000000&y=0&radius=9&proved=1"),
        ("render --move 9 --blank --attacked --view grain", "v=3&cells=81&x=0&y=0&radius=4&move=8&view=grain&closed=1"),
        ("walk knight", "v=3"),
        ("render --walk knight --move 40", "v=3&move=40"),
    ] {
        folder.ok(&format!("{line} -o view.png"));
        let found = caracole::open::InputFile::open(folder.path("view.png")).unwrap().view().unwrap();
        assert_eq!(caracole::format::Link { play: None, view: found }.fields(), view, "{line}");
    }
}

#[test]
fn place_and_render_draw_the_same_picture() {
    let folder = Folder::new();
    for (options, name) in [
        ("three-knights --radius 600 --size 1100", "a.png"),
        ("knight zebra --radius 700 --size 200 --legend", "a.png"),
        ("knight knight --board hex --radius 90", "a.png"),
        ("queen queen --board diamond --radius 300 --size 250", "a.svg"),
        ("--radius 5", "a.svg"),
    ] {
        let [placed, rendered] = ["place", "render"].map(|command| {
            folder.ok(&format!("{command} {options} -o {name}"));
            folder.read(name)
        });
        assert!(placed == rendered, "{options}");
    }
    for command in ["place", "render"] {
        folder.fails(&format!("{command} --radius 2000 --size 50000 -o large.svg"), 2, "write a PNG or a PDF instead");
    }
}

#[test]
fn each_palette_has_its_own_colours() {
    let (folder, game) = (Folder::new(), "knight zebra king --radius 40");
    let owners = folder.cells(game);
    for (palette, colours) in [
        ("classic", [0xf7f3e8, 0x1b1b1f, 0xd7263d, 0x1e74d8]),
        // These three are Okabe and Ito's black, vermilion and blue.
        ("colourblind", [0xf8f8f8, 0x000000, 0xd55e00, 0x0072b2]),
        ("dark", [0x1d1f26, 0xe8e6df, 0xd7263d, 0x1e74d8]),
        ("grey", [0xf8f8f8, 0x141414, 0x6e6e6e, 0xbababa]),
    ] {
        let picture = draw(&folder, &format!("render {game} --size 81 --palette {palette}"));
        let drawn = picture.pixels.iter().map(|&[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
        assert!(drawn.eq(owners.iter().map(|&owner| colours[usize::from(owner)])), "{palette}");
    }
}

#[test]
fn far_out_a_texture_is_one_even_mix() {
    let folder = Folder::new();
    for command in ["place", "render"] {
        let picture = draw(&folder, &format!("{command} wazir wazir --radius 1500 --size 333"));
        let row = &picture.pixels[40 * picture.width + 100..][..130];
        let spread = row.iter().map(|pixel| pixel[1]).max().unwrap() - row.iter().map(|pixel| pixel[1]).min().unwrap();
        assert!(spread <= 4 && (165..195).contains(&row[0][1]), "{command}: {row:?}");
    }
}

#[test]
fn riders_stay_visible_from_afar() {
    for command in
        ["place queen queen --radius 50000", "place queen queen --radius 290", "render queen queen --radius 465"]
    {
        let picture = draw(&Folder::new(), &format!("{command} --size 200"));
        let dark = |pixels: &[[u8; 3]]| pixels.iter().any(|pixel| pixel[1] < 170);
        // Red's line runs up the picture, and Black's across it.
        let column: Vec<[u8; 3]> = picture.pixels.iter().copied().skip(30).step_by(picture.width).collect();
        assert!(dark(&picture.pixels[30 * picture.width..][..picture.width]) && dark(&column), "{command}");
    }
}

#[test]
fn a_line_of_riders_has_one_shade_all_along() {
    for radius in [1000, 3000, 7000] {
        let picture = draw(&Folder::new(), &format!("place queen queen --radius {radius} --size 450"));
        let darkest = |row: usize| picture.pixels[row * picture.width..][..picture.width].iter().map(|it| it[1]).min();
        assert!((10..215).all(|row| darkest(row) == darkest(10)), "{radius}");
        assert!(darkest(10) >= Some(0x26), "it is stronger than Red itself");
    }
}

#[test]
fn names_stay_text_in_an_svg() {
    let (folder, name) = (Folder::new(), "</text><script>&\"]]>");
    folder.write("game.toml", format!("[[army]]\npiece = 'knight'\nname = '{name}'"));
    folder.ok("render game.toml --move 1..3 --legend -o sheet.svg");
    let text = folder.text("sheet.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    assert!(!svg.descendants().any(|node| node.has_tag_name("script")));
    assert!(
        svg.descendants().any(|node| node.has_tag_name("text") && node.text().is_some_and(|text| text.contains(name)))
    );
}
