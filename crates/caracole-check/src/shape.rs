//! Step 1: the certificate is well formed. Every later step relies on these checks.

use crate::certificate::{Certificate, Segment, Stage, reach};
use crate::refusal::{MAX_RING, Refusal, require, within_replay};
use crate::spiral;

const MAX_ARMIES: usize = 32;
const MAX_REACH: i128 = 64;
/// The most letters that a certificate's words may have in all, times its armies.
pub const MAX_LETTERS: usize = 1 << 26;
/// The most segments that it may have, times its armies.
pub const MAX_SEGMENTS: usize = 1 << 24;

pub fn check(certificate: &Certificate) -> Result<(), Refusal> {
    let Certificate { version, offsets, keeps_out, stages, .. } = certificate;
    check_rules(offsets, keeps_out)?;
    let Some((endless, finite)) = stages.split_last() else { return require(false, "it has no stage") };
    require(*version == 2 || *version == 1 && finite.is_empty(), "it must be of version 2, or 1 with one stage")?;
    require(endless.periods.is_none(), "its last stage must last for ever")?;
    require(finite.iter().all(ends), "each stage but the last must end, after one period or more")?;
    check_stages(certificate).map(drop)
}

/// For stages that all end. Returns the ring after the last.
pub fn check_finite(certificate: &Certificate) -> Result<i128, Refusal> {
    let Certificate { offsets, keeps_out, stages, .. } = certificate;
    check_rules(offsets, keeps_out)?;
    require(!stages.is_empty() && stages.iter().all(ends), "it must have stages that end, after one period or more")?;
    check_stages(certificate)
}

fn ends(stage: &Stage) -> bool {
    stage.periods.is_some_and(|periods| periods >= 1)
}

/// Returns the ring after the last stage, or after its first period if it has no end.
fn check_stages(certificate: &Certificate) -> Result<i128, Refusal> {
    let Certificate { version, offsets, start_ring, ranks, stages, .. } = certificate;
    let armies = offsets.len();
    require(ranks.len() == armies, "it must have a rank for each army")?;
    let segments = || stages.iter().flat_map(|stage| stage.legs.iter().flatten());
    let letters: usize = segments().map(|segment| segment.word.len()).sum();
    if letters > MAX_LETTERS / armies || segments().count() > MAX_SEGMENTS / armies {
        return Err(Refusal::TooLarge("it has more than 2^26 letters or 2^24 segments, times its armies"));
    }
    let is_word = |it: &Segment| !it.word.is_empty() && it.letters().all(|letter| letter <= armies);
    require(segments().all(is_word), "a word is empty, or has a letter that is no army")?;

    let mut start = i128::from(*start_ring);
    for (index, stage) in stages.iter().enumerate() {
        let name = if stages.len() == 1 { String::new() } else { format!(" of stage {}", index + 1) };
        let has_legs = stage.period >= 1 && stage.legs.len() as i128 == 4 * i128::from(stage.period);
        require(has_legs, &format!("it must have four legs for each ring of a period{name}"))?;
        let end = start + stage.rings().unwrap_or(stage.period.into());
        if *version == 1 {
            within_replay(end)?;
        }
        if end > MAX_RING {
            return Err(Refusal::TooLarge("the first period of its last stage ends beyond ring 20,000,000"));
        }
        check_legs(stage, start, &name)?;
        start = end;
    }
    Ok(start)
}

/// Accepts a game's offsets and matrix if they are well formed, and within the limits.
pub fn check_rules(offsets: &[Vec<(i32, i32)>], keeps_out: &[Vec<u8>]) -> Result<(), Refusal> {
    let armies = offsets.len();
    require((1..=MAX_ARMIES).contains(&armies), "it must have 1 to 32 armies")?;
    require(reach(offsets) <= MAX_REACH, "an offset reaches more than 64 cells")?;
    for offsets in offsets {
        let distinct: std::collections::BTreeSet<_> = offsets.iter().collect();
        require(distinct.len() == offsets.len() && !distinct.contains(&(0, 0)), "an offset is repeated or 0,0")?;
    }
    let is_row = |row: &Vec<u8>| row.len() == armies && row.iter().all(|&entry| entry <= 1);
    require(
        keeps_out.len() == armies && keeps_out.iter().all(is_row),
        "keeps_out is not a square of 0s and 1s with a row for each army",
    )
}

/// In every period of a stage, no segment has a negative length, and each leg has its own.
fn check_legs(stage: &Stage, start: i128, name: &str) -> Result<(), Refusal> {
    let stays = |segment: &Segment| match stage.periods {
        None => segment.b >= 0,
        Some(1) => segment.b == 0,
        Some(periods) => segment.repeats(i128::from(periods) - 1) >= 0,
    };
    let segments = || stage.legs.iter().flatten();
    require(segments().all(|it| it.a > 0 || it.b > 0), &format!("a segment{name} is never repeated"))?;
    require(segments().all(stays), &format!("a segment{name} shrinks below nothing, or changes in a lone period"))?;
    // Lengths are linear in k, so two periods speak for all.
    for k in 0..stage.periods.map_or(2, |periods| i128::from(periods.min(2))) {
        for (index, leg) in stage.legs.iter().enumerate() {
            let cells: i128 = leg.iter().map(|segment| segment.repeats(k) * segment.word.len() as i128).sum();
            let ring = start + i128::from(stage.period) * k + index as i128 / 4;
            require(cells == spiral::length(index % 4, ring), &format!("leg {index}{name} has the wrong length"))?;
        }
    }
    Ok(())
}
