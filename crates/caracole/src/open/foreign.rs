//! Files that hold no game, but are easily taken for one that does.

use std::path::Path;

/// What each is called, the extension of its name, and bytes that it has at some offset.
const KINDS: [(&str, &str, usize, &[u8]); 12] = [
    ("a JPEG", "jpg", 0, b"\xff\xd8\xff"),
    ("a GIF", "gif", 0, b"GIF8"),
    ("a WebP picture", "webp", 8, b"WEBP"),
    ("a photo in HEIC", "heic", 4, b"ftyphei"),
    ("a film", "mp4", 4, b"ftyp"),
    ("an SVG", "svg", 0, b"<svg"),
    ("a PDF", "pdf", 0, b"%PDF"),
    ("a ZIP archive", "zip", 0, b"PK\x03\x04"),
    ("a web page", "html", 0, b"<!doctype html"),
    ("a NumPy array", "npy", 0, b"\x93NUMPY"),
    ("a table", "csv", 0, b"label,x,y"),
    ("a file for Coq, which `cargo xtask formal` checks", "v", 0, b"(** What the game"),
];

/// What a file is, by its first bytes.
pub fn by_contents(start: &[u8]) -> Option<&'static str> {
    let has = |offset: usize, mark: &[u8]| {
        start.get(offset..offset + mark.len()).is_some_and(|bytes| bytes.eq_ignore_ascii_case(mark))
    };
    KINDS.into_iter().find(|&(_, _, offset, mark)| has(offset, mark)).map(|(what, ..)| what)
}

/// What a file is, by its name.
pub fn by_name(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?;
    KINDS.into_iter().find(|(_, usual, ..)| extension.eq_ignore_ascii_case(usual)).map(|(what, ..)| what)
}
