//! Asks as the page does.

use crate::protocol::Spec;
use crate::session::Session;
use caracole::{Budget, Game};
use serde_json::{Value, json};

pub fn ask(session: &mut Session, request: Value) -> (Value, Vec<u8>) {
    ask_with(session, request, &[])
}

pub fn ask_with(session: &mut Session, request: Value, attached: &[u8]) -> (Value, Vec<u8>) {
    let reply = session.handle(&[request.to_string().as_bytes(), attached].concat());
    let (length, rest) = reply.split_first_chunk().unwrap();
    let (json, data) = rest.split_at(u32::from_le_bytes(*length) as usize);
    (serde_json::from_slice(json).unwrap(), data.to_vec())
}

pub fn opened(game: &Game, budget: u64) -> Session {
    let mut session = Session::new(&Budget::new(budget), None);
    ask(&mut session, json!({"open": Spec::of_game(game)}));
    session
}

pub fn grown(game: &Game, cells: u64) -> Session {
    let mut session = opened(game, 1 << 30);
    let progress = ask(&mut session, json!({"grow": {"cells": cells.to_string(), "steps": 32}})).0;
    assert_eq!(progress["cells"], cells.to_string());
    session
}
