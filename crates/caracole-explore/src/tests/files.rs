//! Files that the page is given, and the proofs that it saves.

use super::asking::{ask, ask_with};
use crate::protocol::Spec;
use crate::session::Session;
use caracole::proof::Proof;
use caracole::{Budget, Game};
use serde_json::{Value, json};

fn read(session: &mut Session, name: &str, bytes: &[u8]) -> Value {
    for (index, part) in bytes.chunks(100).enumerate() {
        assert_eq!(ask_with(session, json!({"upload": 100 * index}), part).0, Value::Null);
    }
    ask(session, json!({"read": name})).0
}

#[test]
fn a_file_is_read_by_what_it_holds() {
    let mut session = Session::new(&Budget::default(), None);
    let game: Game = "knight zebra".parse().unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{}", game.to_toml()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(&mut session, "game.txt", &utf16)["description"]["arguments"], "knight zebra");
    for (name, bytes, cause) in [
        ("a.png", &b"\x89PNG\r\n"[..], "not a whole PNG"),
        ("b", b"SQLite format 3\0", "caracole explore"),
        ("c.json", b"{}", "cannot read c.json"),
        ("photo.jpg", b"\xff\xd8\xff", "the page opens a game file"),
        ("d.toml", b"", "cannot read d.toml"),
    ] {
        let reply = read(&mut session, name, bytes);
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
}

#[test]
fn a_proof_is_checked_and_then_follows_its_games_names() {
    let (game, budget): (Game, _) = ("wazir ferz".parse().unwrap(), Budget::default());
    let json = Proof::find(&game, &budget).unwrap().unwrap().to_json();
    let mut session = Session::new(&budget, None);

    let mut false_proof: Value = serde_json::from_str(&json).unwrap();
    false_proof["ranks"][0] = json!(false_proof["ranks"][0].as_u64().unwrap() + 1);
    assert!(read(&mut session, "false.json", false_proof.to_string().as_bytes())["error"].is_string());
    assert_eq!(ask(&mut session, json!({"proof_file": {}})).0["lost"], true);

    assert_eq!(read(&mut session, "proof.json", json.as_bytes())["proved"], true);
    let renamed = game.with_name(0, "Ash").unwrap().with_colour(1, "teal").unwrap();
    ask(&mut session, json!({"open": Spec::of_game(&renamed)}));
    let theorem = ask(&mut session, json!({"grow": {"cells": "9", "steps": 1}})).0["theorem"].to_string();
    assert!(theorem.contains("Ash") && !theorem.contains("Black"), "{theorem}");
    let saved = ask(&mut session, json!({"proof_file": {}})).0;
    let saved = Proof::from_json(saved.as_str().unwrap().as_bytes(), &budget).unwrap();
    assert_eq!(saved.game(), &renamed);
    assert!(saved.for_game(&Game::default()).is_err());
}

#[test]
fn what_holds_no_game_is_named_and_gets_no_complaint_about_its_syntax() {
    let mut session = Session::new(&Budget::default(), None);
    for (name, bytes, what) in [
        ("renamed.png", &b"\xff\xd8\xff\xe0"[..], "it is a JPEG"),
        ("image", b"RIFF\0\0\0\0WEBP", "it is a WebP picture"),
        ("index.html", b"<!DOCTYPE html>\n<a href=\"/#v=3&piece=knight\">", "it is a web page"),
        ("note.txt", b"Dear Ada,\nis 1 + 1 = 2?", "it is neither a game file nor a link"),
    ] {
        assert_eq!(ask(&mut session, json!({"read_link": String::from_utf8_lossy(bytes)})).0, Value::Null);
        let error = read(&mut session, name, bytes)["error"].to_string();
        assert!(error.contains(what) && error.contains("the page opens"), "{error}");
    }
}

#[test]
fn a_command_line_opens_as_the_link_that_shows_the_same() {
    let mut session = Session::new(&Budget::default(), None);
    let mut opened = |text: &str| ask(&mut session, json!({"read_link": text})).0;
    for (line, fields) in [
        ("place knight knight --cells 10000000 -o board.png", "piece=knight&piece=knight&cells=1e7&exact=1"),
        ("place -o a.png --circles zebra --radius=2  # small", "piece=zebra&cells=25&exact=1&shape=circles"),
        ("place rook rook --blocking --moves 50", "piece=rook&piece=rook&blocking=1&moves=50"),
        ("place 2,5 N --attacks '1>2' --moves 9", "piece=2,5&piece=N&attacks=1>2&move=9&cells=1e7"),
        (
            "render three-knights --center -3,5000 --radius 9 --move 40 --view grain --attacked -o board.png",
            "piece=N&piece=N&piece=N&x=-3&y=5000&radius=9&cells=100380361&move=40&view=grain&closed=1",
        ),
        ("render --window 0,-8,4,0", "piece=N&piece=N&x=2&y=-4&radius=4&cells=1e7"),
        ("walk zebra --step-back --within 9 -o walk.png", "walk=zebra&step-back=1&within=9"),
        ("render --walk knight --visits 2 --move 7 -o walk.png", "walk=knight&visits=2&move=7"),
    ] {
        let expected = opened(&format!("#{fields}"));
        assert!(expected["description"].is_object(), "{expected}");
        assert_eq!(opened(&format!("caracole {line}\n")), expected, "{line}");
    }
    for (line, cause) in [
        ("render knights-proof.json --radius 9", "it reads the file knights-proof.json, so open that file instead"),
        ("place --attack none", "nothing like --attack"),
        ("place --cells", "--cells has no value"),
        ("place knigt", "knigt"),
        ("survey --pieces N Z", "it is for a terminal"),
    ] {
        let reply = opened(&format!("$ caracole {line}"));
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
}
