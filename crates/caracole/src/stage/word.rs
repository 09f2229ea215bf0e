//! The letters of a run.

use std::ops::Deref;
use std::sync::Arc;

/// With their number, they are copied as two whole machine words.
const MOST_INLINE: usize = 15;

/// A picture or a proof may copy a hundred million words, nearly all short. So those are kept in place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Short(Inline),
    Long(Arc<[u8]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Inline {
    len: u8,
    letters: [u8; MOST_INLINE],
}

impl From<&[u8]> for Word {
    fn from(word: &[u8]) -> Word {
        if word.len() > MOST_INLINE {
            return Word::Long(word.into());
        }
        let mut letters = [0; MOST_INLINE];
        letters[..word.len()].copy_from_slice(word);
        Word::Short(Inline { len: word.len() as u8, letters })
    }
}

impl Deref for Word {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Word::Short(Inline { len, letters }) => &letters[..usize::from(*len)],
            Word::Long(letters) => letters,
        }
    }
}
