//! The letters of a run.

use std::ops::Deref;
use std::sync::Arc;

/// So that a word takes 24 bytes.
const MOST_INLINE: usize = 22;

/// A picture or a proof may copy a hundred million words, nearly all short. So those are kept in place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Short { len: u8, letters: [u8; MOST_INLINE] },
    Long(Arc<[u8]>),
}

impl From<&[u8]> for Word {
    fn from(word: &[u8]) -> Word {
        if word.len() > MOST_INLINE {
            return Word::Long(word.into());
        }
        let mut letters = [0; MOST_INLINE];
        letters[..word.len()].copy_from_slice(word);
        Word::Short { len: word.len() as u8, letters }
    }
}

impl Deref for Word {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Word::Short { len, letters } => &letters[..usize::from(*len)],
            Word::Long(letters) => letters,
        }
    }
}
