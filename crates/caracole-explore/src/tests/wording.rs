//! Messages name the page's controls, and no flag or command.

use super::asking::{ask, opened};
use crate::describe;
use crate::page::page_file;
use crate::session::Session;
use crate::wording::{LABELS, message};
use caracole::error::ErrorKind;
use caracole::proof::Proof;
use caracole::{Budget, Error, Game, request};
use serde_json::{Value, json};

#[test]
fn each_rule_with_a_control_has_that_controls_label() {
    let page = String::from_utf8_lossy(page_file("index.html").unwrap());
    for (setting, label) in LABELS {
        assert!(page.contains(&format!(">{label}")) || page.contains(&format!("> {label}")), "{setting}");
    }
    for control in page.split("data-rule=\"").skip(1) {
        let (rule, _) = control.split_once('"').unwrap();
        assert!(LABELS.iter().any(|(setting, _)| *setting == rule), "{rule}");
    }
}

#[test]
fn a_refusal_names_a_control_or_leaves_its_advice_out() {
    let mut session = Session::new(&Budget::default(), None);
    for (link, ending) in [
        ("#piece=knight&board=hex:5", "“Board”: the hex board has no width; “The last ring or row” bounds it"),
        ("#piece=rook&board=rows:9", "bound it with “The last ring or row”"),
        ("#piece=knight&moves=5", "only a game with “Pieces block riders” stops after a number of moves"),
        (
            "#piece=knight&piece=knight&spirals=east",
            "“A spiral for each army” needs one for each of the 2 armies, not 1",
        ),
        ("#walk=knight&start=0", "labels of walks start at 1"),
        ("#piece=knigt", "any leaper as m,n"),
    ] {
        let reply = ask(&mut session, json!({"read_link": link})).0;
        assert!(reply["error"].as_str().unwrap().ends_with(ending), "{link} gave {reply}");
    }
}

#[test]
fn limits_that_the_page_cannot_raise_are_not_offered() {
    let full = Error::new(ErrorKind::OutOfMemory { budget: 1 }, "it is full");
    assert_eq!(message(&full), "it is full");
    let unproved = request::prove(&Game::default(), Some(100), &Budget::default()).unwrap_err();
    assert!(message(&unproved).ends_with("That shows nothing either way"), "{}", message(&unproved));
}

/// What the page shows of the analysis of a game's first ten million cells.
fn findings(game: &str) -> Value {
    let mut session = opened(&game.parse().unwrap(), 1 << 30);
    let mut replies = std::iter::repeat_with(|| ask(&mut session, json!({"analyse": "10000000"})).0);
    replies.find(|reply| reply["over"] != false).unwrap()["findings"].clone()
}

#[test]
fn an_analysis_names_armies_and_needs_no_manual() {
    for (game, parts) in [
        (
            "knight knight",
            &["looks settled", "Red gets to the edge 3,788 turns before Black", "(9° to 81°): all Red"][..],
        ),
        ("knight antelope", &["looks chaotic", "25% is patches that come and go and 75% is a jumble"]),
        ("alfil dabbaba", &["All along it: Black, Red, over and over", "exactly 1/2 Black and 1/2 Red."]),
        ("queen", &["Its cells are under 0.1% Black and", "The share of Black cells may shrink to nothing."]),
        ("three-knights", &["a repeating pattern, 17% Red, 50% Blue and 33% empty", "1 cell right for every 3 down"]),
    ] {
        let words = findings(game).to_string();
        for part in parts {
            assert!(words.contains(part), "{part} is not in {words}");
        }
        for jargon in ["isorder", "rim", "sector", "weave", "radius", " ring", "correlation", "√", "^", "heading"] {
            assert!(!words.contains(jargon), "{jargon} is in {words}");
        }
    }
}

#[test]
fn a_borders_caption_names_the_line_that_says_where_it_meets_the_edge() {
    let findings = findings("three-knights");
    let lines = findings["borderLines"].as_array().unwrap();
    let trails = findings["trails"].as_array().unwrap();
    assert_eq!(trails.len(), 7);
    for trail in trails {
        let start = format!("{} meets the edge", trail["caption"].as_str().unwrap());
        let line = lines.iter().filter_map(Value::as_str).find(|line| line.starts_with(&start)).unwrap();
        let told: f64 = line.split(['(', '°']).nth(1).unwrap().parse().unwrap();
        let [x, y] = [0, 1].map(|axis| trail["points"][0][axis].as_str().unwrap().parse::<f64>().unwrap());
        let gap = (y.atan2(x).to_degrees() - told + 180.0).rem_euclid(360.0) - 180.0;
        assert!(gap.abs() <= 0.6, "{line} ends at ({x}, {y})");
    }
}

#[test]
fn a_proofs_sectors_name_their_armies() {
    let budget = Budget::default();
    let proof = Proof::find(&"alfil dabbaba".parse().unwrap(), &budget).unwrap().unwrap();
    let lines = describe::theorem(&proof.theorem(&budget).unwrap()).sector_lines;
    assert_eq!(lines[0], "north-east to north-west (45° to 135°): Black, Red, over and over");
}
