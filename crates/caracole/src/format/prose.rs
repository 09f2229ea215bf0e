//! Text that somebody wrote to be read, such as a message with a link in it.

/// What a sentence, a chat program or Markdown may put straight after a link.
const CLOSERS: &str = ".,;:!?)]>*_`'\"”’";

/// Whether a text is something other than a game file, a proof, a web page or binary data. Any of those may have a link in
/// a comment or a name.
pub fn is_prose(text: &str) -> bool {
    let starts_army = |line: &str| {
        let key = line.trim_start_matches([' ', '\t', '[', '"', '\'']);
        key.strip_prefix("army").is_some_and(|rest| rest.trim_start().starts_with([']', '=', '"', '\'']))
    };
    let is_markup = ["{", "<!", "<?", "<svg"].iter().any(|start| text.trim_start().starts_with(start));
    !is_markup && !text.contains('\0') && !text.lines().any(starts_army)
}

/// As much of the start of a text as belongs to a link's fields. Mail may have broken the link, so it goes on for as long
/// as the next word has more of them.
pub fn leading_fields(text: &str) -> String {
    let before_markdown = text.split_once("](").map_or(text, |(before, _)| before);
    let mut fields = String::new();
    for (starts_line, word) in words(before_markdown) {
        let is_another_link = word.starts_with('#') || word.contains("://");
        let has_fields = word.contains(['&', '=']) && word.len() > 1 && !is_another_link;
        if !fields.is_empty() && !has_fields {
            break;
        } else if !fields.is_empty() && !starts_line {
            fields.push(' ');
        }
        fields.push_str(word);
    }
    fields.trim_end_matches(|letter| CLOSERS.contains(letter)).into()
}

/// Each word, and whether it starts a line.
fn words(text: &str) -> impl Iterator<Item = (bool, &str)> {
    text.lines().flat_map(|line| line.split_whitespace().enumerate().map(|(index, word)| (index == 0, word)))
}
