//! Reads a proof file.

use crate::certificate::{Certificate, Segment, Stage, StagedCertificate};
use crate::refusal::{Refusal, require};
use serde::{Deserialize, de::DeserializeOwned, de::IgnoredAny};

/// The largest proof file.
pub const MAX_BYTES: usize = 32 << 20;

/// Read first, so that a newer file is refused for its version and not for its contents.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1 {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    _version: IgnoredAny,
    /// Names and colours for people. The game that is checked is `offsets` and `keeps_out`.
    #[serde(rename = "game")]
    _game: Option<IgnoredAny>,
    offsets: Vec<Vec<(i32, i32)>>,
    keeps_out: Vec<Vec<u8>>,
    start_ring: u32,
    period: u32,
    ranks: Vec<u64>,
    legs: Vec<Vec<Segment>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Version2 {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "version")]
    _version: IgnoredAny,
    #[serde(rename = "game")]
    _game: Option<IgnoredAny>,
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

fn version(json: &[u8]) -> Result<u64, Refusal> {
    if json.len() > MAX_BYTES {
        return Err(Refusal::TooLarge("a proof may be at most 32 MB"));
    }
    let Heading { format, version } = parse(json)?;
    require(format == "caracole-proof", "its format is not caracole-proof")?;
    let is_known = (1..=2).contains(&version);
    require(is_known, &format!("it is a version {version} proof, and this checker reads versions 1 and 2"))?;
    Ok(version)
}

impl Certificate {
    /// Reads a proof file of version 1, without checking it. [`StagedCertificate::from_json`] reads every version.
    pub fn from_json(json: &[u8]) -> Result<Certificate, Refusal> {
        require(version(json)? == 1, "it is a version 2 proof, which only a StagedCertificate can hold")?;
        let Version1 { offsets, keeps_out, start_ring, period, ranks, legs, .. } = parse(json)?;
        Ok(Certificate { offsets, keeps_out, start_ring, period, ranks, legs })
    }
}

impl StagedCertificate {
    /// Reads a proof file of any version, without checking it.
    pub fn from_json(json: &[u8]) -> Result<StagedCertificate, Refusal> {
        if version(json)? == 1 {
            return Certificate::from_json(json).map(StagedCertificate::from);
        }
        let Version2 { offsets, keeps_out, start_ring, ranks, stages, .. } = parse(json)?;
        Ok(StagedCertificate { version: 2, offsets, keeps_out, start_ring, ranks, stages })
    }
}
