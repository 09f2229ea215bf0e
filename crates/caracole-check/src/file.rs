//! Reads a proof file.
//!
//! In place of an object it also takes an array of the values: `word`, `a`, `b` for a segment, and `period`, `periods`,
//! `legs` for a stage, with null for no `periods`.

use crate::certificate::{Certificate, Segment, Stage};
use crate::refusal::{Refusal, require};
use serde::{Deserialize, de::DeserializeOwned, de::IgnoredAny};

/// The largest proof file.
pub const MAX_BYTES: usize = 128 << 20;

/// Read first, so that a newer file is refused for its version and not for its contents.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

/// `game` has names and colours for people. The game that is checked is `offsets` and `keeps_out`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "the first three fields are only allowed, not read")]
struct Version1 {
    format: IgnoredAny,
    version: IgnoredAny,
    game: Option<IgnoredAny>,
    offsets: Vec<Vec<(i32, i32)>>,
    keeps_out: Vec<Vec<u8>>,
    start_ring: u32,
    period: u32,
    ranks: Vec<u64>,
    legs: Vec<Vec<Segment>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "the first three fields are only allowed, not read")]
struct Version2 {
    format: IgnoredAny,
    version: IgnoredAny,
    game: Option<IgnoredAny>,
    offsets: Vec<Vec<(i32, i32)>>,
    keeps_out: Vec<Vec<u8>>,
    start_ring: u32,
    ranks: Vec<u64>,
    stages: Vec<Stage>,
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<T, Refusal> {
    serde_json::from_slice(json).map_err(|error| {
        let cause: String = error.to_string().chars().take(200).collect();
        Refusal::Malformed(format!("it is not a whole proof: {cause}"))
    })
}

impl Certificate {
    /// Reads a proof file of any version, without checking it.
    pub fn from_json(json: &[u8]) -> Result<Certificate, Refusal> {
        if json.len() > MAX_BYTES {
            return Err(Refusal::TooLarge("a proof may be at most 128 MB"));
        }
        let Heading { format, version } = parse(json)?;
        require(format == "caracole-proof", "its format is not caracole-proof")?;
        let is_known = (1..=2).contains(&version);
        require(is_known, &format!("it is a version {version} proof, and this checker reads versions 1 and 2"))?;
        if version == 2 {
            let Version2 { offsets, keeps_out, start_ring, ranks, stages, .. } = parse(json)?;
            return Ok(Certificate { version: 2, offsets, keeps_out, start_ring, ranks, stages });
        }
        let Version1 { offsets, keeps_out, start_ring, period, ranks, legs, .. } = parse(json)?;
        let are_unsigned = legs.iter().flatten().all(|segment| u32::try_from(segment.b).is_ok());
        require(are_unsigned, "it is not a whole proof: in version 1, b is from 0 to 2^32 - 1")?;
        let stages = vec![Stage { period, periods: None, legs }];
        Ok(Certificate { version: 1, offsets, keeps_out, start_ring, ranks, stages })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_has_no_b_that_only_version_2_allows() {
        let read = |b: i64| {
            let json = format!(
                r#"{{"format": "caracole-proof", "version": 1, "offsets": [[]], "keeps_out": [[0]], "start_ring": 0,
                "period": 1, "ranks": [0], "legs": [[{{"word": "1", "a": 1, "b": {b}}}]]}}"#
            );
            Certificate::from_json(json.as_bytes()).is_ok()
        };
        assert_eq!([-1, 0, (1 << 32) - 1, 1 << 32].map(read), [false, true, true, false]);
    }
}
