//! Figures from the On-Line Encyclopedia of Integer Sequences (oeis.org), with each entry's authors. They serve
//! only to check computed terms against. `data/README.md` has their licence.

use caracole::BigInt;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use std::sync::LazyLock;

#[derive(Deserialize)]
pub struct Published {
    id: String,
    pub authors: Vec<String>,
    terms: Vec<i64>,
    /// Indices and terms that the entry's text gives, beyond those that it lists.
    #[serde(default)]
    later: Vec<(u64, i64)>,
    /// The terms of a finite sequence.
    length: Option<u64>,
    bfile: Option<BFile>,
    published_file: Option<PublishedFile>,
}

/// A b-file with plain line feeds.
#[derive(Deserialize)]
struct BFile {
    first: u64,
    count: u64,
    sha256: String,
}

/// A b-file as it was downloaded.
#[derive(Deserialize)]
struct PublishedFile {
    first: u64,
    last: u64,
    sha256: String,
}

static ALL: LazyLock<Vec<Published>> = LazyLock::new(|| {
    let lines = include_str!("../data/published.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).expect("the figures are well formed")).collect()
});

pub fn find(id: &str) -> &'static Published {
    ALL.iter().find(|it| it.id == id).expect("every entry of the catalogue is published")
}

fn hash(terms: &[BigInt], first: u64, line_end: &str, blank_lines: isize) -> String {
    let mut text: String = (first..).zip(terms).map(|(index, term)| format!("{index} {term}{line_end}")).collect();
    match usize::try_from(blank_lines) {
        Ok(count) => text += &line_end.repeat(count),
        Err(_) => text.truncate(text.trim_end().len()),
    }
    format!("{:x}", Sha256::digest(text))
}

impl Published {
    /// How many terms there are to compare with, leaving out a downloaded file unless `whole`.
    fn extent(&self, offset: u64, whole: bool) -> u64 {
        let file = self.published_file.as_ref().filter(|_| whole).map(|file| file.last - file.first + 1);
        let later = self.later.last().map(|(index, _)| index + 1 - offset);
        [self.bfile.as_ref().map(|file| file.count), file, later]
            .into_iter()
            .flatten()
            .fold(self.terms.len() as u64, u64::max)
    }

    /// How many terms to compute: one more than a finite sequence has, to see that it ends.
    pub fn terms_to_check(&self, offset: u64, whole: bool) -> u64 {
        self.extent(offset, whole) + u64::from(self.length.is_some())
    }

    /// What agrees, or what does not. Having fewer terms than were `asked` for, and than are published, is a difference.
    pub fn compare(&self, offset: u64, terms: &[BigInt], asked: u64) -> Result<String, String> {
        let due = asked.min(self.extent(offset, true)).max(1);
        if (terms.len() as u64) < due {
            return Err(format!("there are {} terms to compare, and there should be {due}", terms.len()));
        }
        let published = (offset..).zip(self.terms.iter().copied()).chain(self.later.iter().copied());
        let mut pairs =
            published.filter_map(|(index, theirs)| Some((index, terms.get((index - offset) as usize)?, theirs)));
        if let Some((index, ours, theirs)) = pairs.find(|&(_, ours, theirs)| *ours != BigInt::from(theirs)) {
            return Err(format!("a({index}) is {ours}, and the OEIS has {theirs}"));
        } else if let Some(length) = self.length.filter(|&length| terms.len() as u64 > length) {
            return Err(format!("it goes on beyond {length} terms, and in the OEIS it ends there"));
        }
        let whole = |count: u64| terms.get(..count as usize);
        let mut verdict = format!("{} of {} terms agree", terms.len().min(self.terms.len()), self.terms.len());
        if let Some((index, _)) = self.later.last().filter(|(index, _)| index - offset < terms.len() as u64) {
            verdict += &format!(", and so does a({index}){}", if self.length.is_some() { ", the last" } else { "" });
        }
        if let Some((file, terms)) = self.bfile.as_ref().and_then(|file| Some((file, whole(file.count)?))) {
            if hash(terms, file.first, "\n", 0) != file.sha256 {
                return Err(format!("the b-file of {} terms has a different hash", file.count));
            }
            verdict = format!("all {} terms of the b-file agree", file.count);
        }
        let file = self.published_file.as_ref();
        let Some((file, terms)) = file.and_then(|file| Some((file, whole(file.last - file.first + 1)?))) else {
            return Ok(verdict);
        };
        for (first, (line_end, name)) in [file.first, 1].into_iter().flat_map(|it| LINE_ENDS.map(|end| (it, end))) {
            if let Some(blank) = (-1..=4).find(|&blank| hash(terms, first, line_end, blank) == file.sha256) {
                let tail =
                    if blank < 0 { "no final line end".into() } else { format!("{blank} blank lines at the end") };
                return Ok(format!("all {} terms of the b-file agree (from {first}, {name}, {tail})", terms.len()));
            }
        }
        Err(format!("{verdict}, but the published file of {} terms has a different hash", terms.len()))
    }
}

const LINE_ENDS: [(&str, &str); 2] = [("\n", "LF"), ("\r\n", "CRLF")];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_term_or_file_is_noticed() {
        let published = find("A316667");
        let mut terms: Vec<BigInt> = published.terms.iter().map(|&term| term.into()).collect();
        assert!(published.compare(1, &terms, terms.len() as u64).is_ok());
        terms.resize(2016, 7.into());
        assert!(published.compare(1, &terms, 2016).unwrap_err().contains("different hash"));
        terms[1] += 1;
        assert_eq!(published.compare(1, &terms, 2016).unwrap_err(), "a(2) is 11, and the OEIS has 10");
    }

    #[test]
    fn a_wrong_end_is_noticed() {
        let published = find("A330008");
        let mut terms: Vec<BigInt> = published.terms.iter().map(|&term| term.into()).collect();
        terms.resize(209, 147.into());
        assert!(published.compare(1, &terms, 210).unwrap().ends_with("a(209), the last"));
        terms.push(5.into());
        assert!(published.compare(1, &terms, 210).unwrap_err().contains("beyond 209"));
        terms[208] += 1;
        assert_eq!(published.compare(1, &terms, 210).unwrap_err(), "a(209) is 148, and the OEIS has 147");
    }

    #[test]
    fn a_sequence_that_is_cut_short_does_not_agree() {
        let published = find("A316667");
        let terms: Vec<BigInt> = published.terms.iter().map(|&term| term.into()).collect();
        assert!(published.compare(1, &terms[..5], 5).is_ok());
        assert!(published.compare(1, &terms[..5], 6).unwrap_err().contains("should be 6"));
        assert!(published.compare(1, &terms, u64::MAX).unwrap_err().contains("should be 2016"));
        assert!(published.compare(1, &[], 0).is_err());
    }
}
