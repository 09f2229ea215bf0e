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
