//! Game files and numbers, as people save and type them.

use crate::support::Folder;

const NAMED: &str = "# Ход\n[[army]]\npiece = 'knight'\nname = 'Café'\n";

fn name_in(folder: &Folder, contents: &[u8]) -> String {
    folder.write("g.toml", contents);
    folder.json("place g.toml --radius 1")["armies"][0]["name"].as_str().unwrap().into()
}

#[test]
fn a_file_is_utf_8_or_what_its_mark_says() {
    let folder = Folder::new();
    let marked = format!("\u{feff}{NAMED}");
    let utf_16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let stray_byte = [b"# \xe9\n", NAMED.as_bytes()].concat();
    for contents in
        [NAMED.into(), marked.clone().into(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes), stray_byte]
    {
        assert_eq!(name_in(&folder, &contents), "Café");
    }
    folder.write("g.toml", b"# \xd5\xee\xe4\r\n[[army]]\r\npiece = 'knight'\r\nname = '\xca\xee\xed\xfc'\r\n");
    folder.fails("place g.toml", 2, "line 4 has letters that are not UTF-8; save the file as UTF-8");
    folder.write("g.toml", &utf_16(u16::to_le_bytes)[2..]);
    folder.fails("place g.toml", 2, "save the file as UTF-8");

    folder.ok("prove wazir ferz -o p.json");
    let proof = folder.text("p.json");
    let (before, after) = proof.split_once("Black").unwrap();
    folder.write("p.json", [before.as_bytes(), b"Caf\xe9", after.as_bytes()].concat());
    folder.fails("verify p.json", 2, "line 4 has letters that are not UTF-8");
}

#[test]
fn a_list_is_read_as_its_flag_would_be() {
    let folder = Folder::new();
    let expected = folder.json("place 2,5 knight --attacks 01,11 --radius 9");
    for attacks in ["[[0, 1], [1, 1]]", "['01', '11']", "[[false, true], [true, true]]"] {
        folder.write("g.toml", format!("attacks = {attacks}\n[[army]]\npiece = [2, 5]\n[[army]]\npiece = 'knight'"));
        assert_eq!(folder.json("place g.toml --radius 9"), expected, "{attacks}");
    }
}

#[test]
fn any_error_names_its_key() {
    let folder = Folder::new();
    let game_keys = "version board attacks within turns opening spirals blocking moves first".split(' ');
    for value in ["[[7, 3], 2]", "{ a = 1 }", "-1.5", "1979-05-27T07:32:00Z"] {
        let of_game = game_keys.clone().map(|key| (key, format!("{key} = {value}\n[[army]]\npiece = 'knight'")));
        let of_army = ["colour", "keeps_out"].map(|key| (key, format!("[[army]]\npiece = 'knight'\n{key} = {value}")));
        for (key, text) in of_game.chain(of_army).chain([("piece", format!("[[army]]\npiece = {value}"))]) {
            folder.write("g.toml", text);
            folder.fails("place g.toml", 2, key);
        }
    }
}

#[test]
fn what_could_be_meant_in_two_ways_gets_both_readings() {
    let folder = Folder::new();
    folder.fails("place --radius 2.000", 2, "could be 2 or 2000");
    folder.write("g.toml", "within = 2.000\n[[army]]\npiece = 'knight'");
    folder.fails("place g.toml", 2, "could be 2 or 2000");
    folder.fails("place Knights", 2, "write knight for one, or knight knight for two");
    for game in ["ibis", "knights knights", "courteous-knights"] {
        folder.ok(&format!("place {game} --radius 3"));
    }
}

#[test]
fn an_army_without_a_name_gets_one_that_fits() {
    let folder = Folder::new();
    let armies = ["name = 'Red'", "", "colour = 'teal'", "colour = '#123456'\nkeeps_out = ['Green']"];
    folder.write("g.toml", armies.map(|keys| format!("[[army]]\npiece = 'N'\n{keys}\n")).concat());
    let reply = folder.json("place g.toml --radius 2");
    let names: Vec<_> = reply["armies"].as_array().unwrap().iter().map(|army| &army["name"]).collect();
    assert_eq!(names, ["Red", "Army 2", "Teal", "Army 4"]);
}

#[test]
fn a_key_in_the_wrong_place_or_with_curly_quotes_is_named() {
    let folder = Folder::new();
    for (text, cause) in [("piece = 'N'\nfirst = 1", "before the first [[army]]"), ("piece = “N”", "line 2: piece: ")]
    {
        folder.write("g.toml", format!("[[army]]\n{text}"));
        folder.fails("place g.toml", 2, cause);
    }
}
