//! What was asked for is kept: names, modes, the first label and offsets.

use crate::drawing::words;
use crate::support::Folder;

const NAMED: &str = "[[army]]\npiece = 'knight'\nname = 'Ash'\n[[army]]\npiece = 'knight'\ncolour = 'teal'";

fn looks(folder: &Folder, board: &str) -> [String; 3] {
    let found = folder.json(&format!("place {board}"));
    [&found["armies"][0]["name"], &found["armies"][1]["colour"], &found["game"]].map(|it| it.as_str().unwrap().into())
}

#[test]
fn a_board_keeps_its_looks_until_it_is_given_others() {
    let folder = Folder::new();
    folder.write("named.toml", NAMED);
    folder.ok("place named.toml --first 1 --radius 20 -o b.caracole");
    folder.ok("place knight knight --radius 60 -o b.caracole");
    assert_eq!(looks(&folder, "b.caracole"), ["Ash", "#008080", "knight knight --first 1"]);
    folder.write("named.toml", NAMED.replace("Ash", "Oak").replace("colour = 'teal'", ""));
    folder.ok("place named.toml --first 0 --radius 5 -o b.caracole");
    assert_eq!(looks(&folder, "b.caracole"), ["Oak", "#008080", "knight knight"]);
    assert_eq!(folder.saved_cells("b.caracole"), 121 * 121);

    folder.write("named.toml", NAMED.replace("knight", "rook"));
    folder.ok("place named.toml --blocking --moves 50 -o r.caracole");
    folder.ok("place rook rook --blocking --moves 90 -o r.caracole");
    assert_eq!(looks(&folder, "r.caracole"), ["Ash", "#008080", "rook rook --blocking --moves 90"]);
}

#[test]
#[cfg(unix)]
fn a_file_that_is_replaced_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, long) = (Folder::new(), "n".repeat(245));
    for (name, first, second) in [
        ("a.caracole".into(), "knight --radius 9", "zebra --radius 9 --force"),
        ("b.caracole".into(), "rook rook --blocking --moves 9", "rook rook --blocking --moves 30"),
        (format!("{long}.caracole"), "knight --radius 9", "knight --radius 30"),
        (format!("{long}long.png"), "knight --radius 9", "zebra --radius 9"),
    ] {
        folder.ok(&format!("place {first} -o {name}"));
        std::fs::set_permissions(folder.path(&name), PermissionsExt::from_mode(0o600)).unwrap();
        folder.ok(&format!("place {second} -o {name}"));
        assert_eq!(folder.path(&name).metadata().unwrap().permissions().mode() & 0o777, 0o600, "{second}");
    }
    assert_eq!(folder.names("").len(), 4);
}

#[test]
fn the_first_label_travels_with_a_game() {
    let folder = Folder::new();
    folder.ok("place --first 1 --radius 9 -o g.toml -o g.png -o g.caracole");
    let expected = folder.json("cell --first 1 --label 10");
    assert_ne!(expected["army"], folder.json("cell --label 10")["army"]);
    for game in ["g.toml", "g.png", "g.caracole", "#v=3&piece=knight&piece=knight&first=1"] {
        assert_eq!(folder.json(&format!("cell {game} --label 10")), expected, "{game}");
        assert_eq!(folder.ok(&format!("terms {game} -n 3")), "1, 3, 6\n", "{game}");
        assert_eq!(folder.ok(&format!("terms {game} -n 3 --first 0")), "0, 2, 5\n", "{game}");
        assert!(words(&folder, &format!("render {game} --move 1")).contains("Black takes 1."), "{game}");
    }
    folder.ok("prove wazir ferz --first 1 -o p.json");
    assert_eq!(folder.json("cell p.json --at 0,0")["label"], 1);

    // The game that a result names can be given back.
    let played = folder.json("place --first 1 --opening 5,2 --radius 9");
    assert_eq!(played["game"], "knight knight --opening 5,2 --first 1");
}

#[test]
fn the_first_label_travels_with_a_walk() {
    let folder = Folder::new();
    for start in [0, 1, 7] {
        let walk = folder.json(&format!("walk knight --first 0 --start {start} -o w.png"));
        assert_eq!(walk["first_terms"][0], start);
        for same in ["w.png", walk["walk"].as_str().unwrap(), &format!("#v=2&walk=knight&first=0&start={start}")] {
            assert_eq!(folder.json(&format!("walk {same}")), walk, "{same}");
        }
    }
    assert_eq!(folder.json("walk knight --first 0")["last"], 2083);
}

#[test]
fn a_b_file_starts_at_the_views_own_index() {
    let folder = Folder::new();
    for (view, index) in [
        ("--of army:1", "1"),
        ("--of turns", "1"),
        ("--of owner", "0"),
        ("--of owner --first 1", "1"),
        ("--of owner --from 11", "10"),
        ("--of owner --offset 5", "5"),
        ("--of owner --then nonzero", "1"),
        ("--of lead --then differences", "0"),
        ("--of move --along 1,0 --first 1", "0"),
        ("--of ring:1", "0"),
        ("--walk knight", "1"),
        ("--walk knight --first 0", "0"),
        ("--walk knight --first 0 --of unvisited", "1"),
    ] {
        let b_file = folder.ok(&format!("terms {view} -n 2 --format bfile"));
        assert_eq!(b_file.split(' ').next(), Some(index), "{view}");
    }
}

#[test]
fn an_array_tells_an_empty_cell_from_none() {
    let folder = Folder::new();
    for board in ["square", "hex", "diamond", "half-plane", "hilbert", "snake:9", "inward:9", "square --within 4"] {
        for size in ["--cells 50", "--moves 11"] {
            let game = format!("--board {board} {size}");
            let (counted, cells) = (folder.json(&format!("place {game}")), folder.cells(&game));
            assert_eq!(counted["empty"], cells.iter().filter(|&&it| it == 0).count(), "{game}");
            assert_eq!(counted["cells"], cells.iter().filter(|&&it| it != 255).count(), "{game}");
        }
    }
    folder.ok("render --walk knight --board quadrant --window -1,-1,1,1 -o w.npy");
    assert_eq!(folder.read("w.npy")[128..], [255, 1, 1, 255, 1, 1, 255, 255, 255]);
}

#[test]
fn every_output_of_a_run_follows_the_board_that_it_extends() {
    let folder = Folder::new();
    folder.write("g.toml", "first = 1\n[[army]]\npiece = 'N'\nname = 'Ours'\n[[army]]\npiece = 'N'");
    folder.ok("place g.toml --radius 5 -o g.caracole");
    assert!(folder.ok("place --radius 9 -o g.caracole -o g.csv").contains("Ours"));
    assert_eq!(folder.text("g.csv").lines().nth(1), Some("1,0,0,1,1"));
}
