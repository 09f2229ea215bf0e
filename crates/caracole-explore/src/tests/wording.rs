//! Messages name the page's controls, and no flag or command.

use super::asking::ask;
use crate::page::page_file;
use crate::session::Session;
use crate::wording::{LABELS, message};
use caracole::error::ErrorKind;
use caracole::{Budget, Error, Game, request};
use serde_json::json;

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
