//! The games that the checker covers, and how it is told about one.

use crate::board::BoardKind;
use crate::error::{Error, Result, refuse};
use crate::rules::{ArmyRules, Moves, Rules};
use caracole_check::{Certificate, Refusal};

/// A certificate with the rules, and no claim yet. It is an error if the checker could not be told every rule.
pub fn blank_certificate(rules: &Rules) -> Result<Certificate> {
    let Rules { board, left_out, armies, turns, opening, blocking, last_move: _, shared_cursor } = rules;
    let uncovered = [
        (board.cells().is_some(), "a bounded board"),
        (!left_out.is_empty(), "cells that are left out"),
        (!turns.is_rotation(), "an order of turns"),
        (!opening.is_empty(), "a forced opening"),
        (*blocking, "blocking"),
        (*shared_cursor, "a shared cursor"),
    ];
    if board.kind() != BoardKind::Square {
        refuse!("proofs cover the square spiral only, not the {board} board");
    } else if let Some((_, rule)) = uncovered.into_iter().find(|&(is_used, _)| is_used) {
        refuse!("proofs do not cover {rule}");
    }
    let mut offsets = Vec::new();
    let mut keeps_out = Vec::new();
    for ArmyRules { kinds, victims, spiral } in armies {
        let [Moves { leaps, rides }] = &kinds[..] else { refuse!("proofs do not cover a sequence of pieces") };
        if !spiral.is_ordinary() {
            refuse!("proofs do not cover a spiral for each army");
        } else if !rides.is_empty() {
            refuse!("proofs cover leapers only; a rider attacks from any distance, so no local rule holds");
        }
        offsets.push(leaps.iter().map(|leap| (leap.x as i32, leap.y as i32)).collect());
        keeps_out.push((0..armies.len()).map(|victim| (victims >> victim & 1) as u8).collect());
    }
    Ok(Certificate { version: 2, offsets, keeps_out, start_ring: 0, ranks: Vec::new(), stages: Vec::new() })
}

pub fn refused(refusal: Refusal) -> Error {
    match refusal {
        Refusal::Malformed(cause) => Error::input(cause),
        other => Error::failed(format!("the proof is refused: {other}")),
    }
}
