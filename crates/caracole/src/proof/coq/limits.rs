//! The largest proof that is written for Coq.

use crate::error::{Result, action, refuse};
use crate::text::grouped;
use caracole_check::Certificate;

/// Coq plays the centre and checks each of its cells. This many cells, times the armies, take ten minutes or so and 3 GB.
const MOST_CENTRAL_CELLS: u64 = 1 << 26;
/// Reading this many takes it 1 GB.
const MOST_LETTERS: usize = 250_000;
/// Its parser runs out of stack on a list or a string about twice as long.
const LONGEST_LIST: usize = 20_000;

pub fn check(certificate: &Certificate, reach: u64) -> Result<()> {
    match excess(certificate, reach) {
        None => Ok(()),
        Some(excess) => refuse!(
            "the game is proved, but its proof is too large for Coq: {excess}; as a .json, {} can check it",
            action("verify")
        ),
    }
}

fn excess(certificate: &Certificate, reach: u64) -> Option<String> {
    let armies = certificate.offsets.len() as u64;
    // Each army plays on for a leap, so that none lacks a piece that another would have placed.
    let centre = u64::from(certificate.start_ring) + armies * reach.max(1);
    let largest_centre = (MOST_CENTRAL_CELLS / armies).isqrt() / 2;
    if centre > largest_centre {
        let limit = grouped(largest_centre);
        return Some(format!(
            "its centre reaches ring {}, and the limit for its number of armies is {limit}",
            grouped(centre)
        ));
    }
    let stages = || certificate.stages.iter();
    let legs = || stages().flat_map(|stage| &stage.legs);
    let words = || legs().flatten().map(|segment| segment.word.len());
    let sizes = [
        ("its stages have", words().sum(), "letters", MOST_LETTERS),
        ("a stage has", stages().map(|stage| stage.legs.len()).fold(0, usize::max), "legs", LONGEST_LIST),
        ("a leg has", legs().map(Vec::len).fold(0, usize::max), "segments", LONGEST_LIST),
        ("a word has", words().fold(0, usize::max), "letters", LONGEST_LIST),
    ];
    let (subject, size, things, limit) = sizes.into_iter().find(|&(_, size, _, limit)| size > limit)?;
    Some(format!("{subject} {} {things}, and the limit is {}", grouped(size), grouped(limit)))
}
