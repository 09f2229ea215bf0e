//! Share links: the part of the explorer's address after `#`. `docs/explorer.md` describes them.

use super::play::Play;
use super::prose;
use crate::board::{Board, MAX_LABEL, Window};
use crate::error::{Error, Result, refuse};
use crate::number;
use crate::rules::options::switch;
use crate::rules::{GAME_OPTIONS, Game, Piece, WALK_OPTIONS, WalkRules};
use crate::text::{self, grouped, quoted};
use num_bigint::BigInt;
use num_traits::Signed;
use std::fmt;

const NEWEST_VERSION: u64 = 3;
/// In bytes.
const LONGEST: usize = 200_000;
/// A message may quote its link again. This many are compared with the first.
const MOST_REPEATS: usize = 20;
const PLAY_FIELDS: [&str; 5] = ["v", "piece", "name", "colour", "walk"];
const VIEW_FIELDS: [&str; 12] =
    ["cells", "exact", "x", "y", "zoom", "radius", "move", "shape", "view", "closed", "proved", "tour"];

/// A game or a walk, and what the explorer is to show of it. Its text is the link from `#` on.
///
/// ```
/// use caracole::format::{Link, Play};
///
/// let link = Link::find("https://example.org/#v=1&piece=knight&piece=zebra&move=40").unwrap()?;
/// assert_eq!(link.play, Some(Play::Game("knight zebra".parse()?)));
/// assert_eq!(link.to_string(), "#v=3&piece=knight&piece=zebra&move=40");
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// A link to a tour's stop, and the view that a picture carries, have none.
    pub play: Option<Play>,
    /// What to show.
    pub view: LinkView,
}

/// What a link asks the explorer to show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinkView {
    /// The size of the board.
    pub cells: Option<BigInt>,
    /// Whether that size is exact. Otherwise it is rounded up to whole rings.
    pub is_exact: bool,
    /// The x and y of the middle of the screen, in thousandths of a cell.
    pub centre: Option<(BigInt, BigInt)>,
    /// The logarithm, to base 2, of the pixels to a cell.
    pub zoom: Option<f64>,
    /// If there is no zoom, the cells to fit on each side of the centre.
    pub radius: Option<BigInt>,
    /// The move to show the board just after.
    pub on_move: Option<BigInt>,
    /// Whether pieces are discs.
    pub has_circles: bool,
    /// Whether it is coloured by grain.
    pub has_grain: bool,
    /// Whether it marks who is kept out of each cell.
    pub marks_closed: bool,
    /// Whether to look for a proof at once.
    pub is_proved: bool,
    /// A tour's stop.
    pub tour: Option<String>,
}

impl Link {
    /// Reads a text, if it is a link or a message with one in it. Mail may have put it in brackets, or broken its line.
    pub fn find(text: &str) -> Option<Result<Link>> {
        match Link::alone(text) {
            Some(Ok(link)) => Some(Ok(link)),
            refused => Link::among_words(text).or(refused),
        }
    }

    fn among_words(text: &str) -> Option<Result<Link>> {
        if !prose::is_prose(text) {
            return None;
        }
        let after_each_hash = text.match_indices('#').map(|(at, _)| &text[at + 1..]);
        let mut links = after_each_hash.filter(|rest| starts_with_field(rest)).map(prose::leading_fields);
        let first = links.next()?;
        if links.take(MOST_REPEATS).any(|other| other != first) {
            return Some(Err(Error::input("that text has several links; give one at a time")));
        }
        Some(Link::if_ours(&first))
    }

    fn alone(text: &str) -> Option<Result<Link>> {
        let joined: String = text.lines().map(str::trim).collect();
        let link = joined.trim_start_matches('<').trim_end_matches('>');
        let (address, fields) = link.split_once('#').unwrap_or((link, ""));
        let is_address = ["http://", "https://", "file:"].iter().any(|scheme| address.starts_with(scheme));
        // A game file may start with a comment such as `# name = mine`, or `#name=mine`.
        let starts_as_link = starts_with_field(fields);
        let is_file = text.trim().contains('\n') && joined.contains([' ', '"']);
        let is_link = is_address || starts_as_link && !address.contains(' ') && !is_file;
        let has_another = fields.split('#').skip(1).any(starts_with_field);
        (is_link && !has_another).then(|| Link::if_ours(fields))
    }

    fn if_ours(fields: &str) -> Result<Link> {
        if is_foreign(fields) { Err(Link::foreign()) } else { Link::from_fields(fields) }
    }

    /// The error for the address of some other page.
    pub(crate) fn foreign() -> Error {
        Error::input(
            "that link cannot be opened: it is not a Caracole link; those have their game after a #, like \
             #v=3&piece=knight&piece=zebra",
        )
    }

    /// Reads what follows the `#`.
    pub fn from_fields(text: &str) -> Result<Link> {
        let read = |fields: Fields| Ok(Link { play: fields.play()?, view: fields.view()? });
        let link = Fields::split(text).and_then(read);
        link.map_err(|error| error.reworded(|cause| format!("that link cannot be opened: {cause}")))
    }

    /// What follows the `#`. The rules come first, so that a link that is cut after them is of no other game.
    pub fn fields(&self) -> String {
        let mut fields = form_urlencoded::Serializer::new(format!("v={NEWEST_VERSION}"));
        match &self.play {
            Some(Play::Game(game)) => fields.extend_pairs(game_fields(game)),
            Some(Play::Walk(rules)) => {
                fields.append_pair("walk", &rules.piece.to_string()).extend_pairs(rules.options())
            }
            None => &mut fields,
        };
        fields.extend_pairs(self.view.fields()).finish()
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.fields())
    }
}

fn game_fields(game: &Game) -> Vec<(&'static str, String)> {
    let armies = game.armies();
    let mut fields: Vec<_> = armies.iter().map(|army| ("piece", army.piece().to_string())).collect();
    fields.extend(game.options());
    if !(0..armies.len()).all(|army| game.has_default_name(army)) {
        fields.extend(armies.iter().map(|army| ("name", army.name().into())));
    }
    if !(0..armies.len()).all(|army| game.has_default_colour(army)) {
        fields.extend(armies.iter().map(|army| ("colour", army.colour().to_string())));
    }
    fields
}

impl LinkView {
    /// The view that frames a window.
    pub fn of_window(window: &Window) -> LinkView {
        let x = &window.low().x + window.columns() / 2;
        let y = &window.low().y + window.rows() / 2;
        let radius = window.columns().max(window.rows()) / 2;
        LinkView { centre: Some((x * 1000, y * 1000)), radius: Some(radius), ..LinkView::default() }
    }

    /// The same, with a frame of its own if it is of a whole board with more cells than every explorer can count. One that
    /// settles for fewer then still shows all of it.
    pub fn keeping_far_frame(self, board: Board) -> Result<LinkView> {
        let is_of_whole_board = self.zoom.is_none() && self.radius.is_none() && self.on_move.is_none();
        match &self.cells {
            Some(cells) if is_of_whole_board && board.is_classic() && *cells > MAX_LABEL.into() => {
                let LinkView { centre, radius, .. } = LinkView::of_window(&Window::of_first(board, cells.clone())?);
                Ok(LinkView { centre, radius, ..self })
            }
            _ => Ok(self),
        }
    }

    fn fields(&self) -> impl Iterator<Item = (&'static str, String)> {
        let when = |is_on: bool, value: &str| is_on.then(|| value.to_owned());
        let all = [
            ("cells", self.cells.as_ref().map(BigInt::to_string)),
            ("exact", when(self.is_exact, "1")),
            ("x", self.centre.as_ref().map(|(x, _)| write_thousandths(x))),
            ("y", self.centre.as_ref().map(|(_, y)| write_thousandths(y))),
            ("zoom", self.zoom.map(|zoom| zoom.to_string())),
            ("radius", self.radius.as_ref().map(BigInt::to_string)),
            ("move", self.on_move.as_ref().map(BigInt::to_string)),
            ("shape", when(self.has_circles, "circles")),
            ("view", when(self.has_grain, "grain")),
            ("closed", when(self.marks_closed, "1")),
            ("proved", when(self.is_proved, "1")),
            ("tour", self.tour.clone()),
        ];
        all.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }
}

fn write_thousandths(value: &BigInt) -> String {
    let sign = if value.is_negative() { "-" } else { "" };
    let text = format!("{sign}{}.{:03}", value.abs() / 1000, value.abs() % 1000);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

fn read_thousandths(text: &str) -> Result<BigInt> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if fraction.len() > 3 || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        refuse!("it has at most three decimals");
    }
    let fraction = number::natural(&format!("{fraction:0<3}"))?;
    Ok(number::integer(whole)? * 1000 + if whole.starts_with('-') { -fraction } else { fraction })
}

fn all_names() -> impl Iterator<Item = &'static str> {
    PLAY_FIELDS.into_iter().chain(GAME_OPTIONS).chain(WALK_OPTIONS).chain(VIEW_FIELDS)
}

/// Letter case and hyphens make no difference.
fn known_name(name: &str) -> Option<&'static str> {
    all_names().find(|known| text::letters(known) == text::letters(name))
}

/// The names that a mistyped one is compared with. Any short word would be near to `x` or `v`.
fn long_names() -> impl Iterator<Item = &'static str> {
    all_names().filter(|known| known.len() > 3)
}

/// Whether what follows a `#` is not ours, nor what is left of one of ours. The explorer may be hosted anywhere, so only
/// the fields can tell.
fn is_foreign(text: &str) -> bool {
    let fields: Vec<(&str, &str)> = text.split('&').filter_map(|field| field.split_once('=')).collect();
    let is_surely_ours = |&(name, value): &(&str, &str)| match known_name(name) {
        Some("piece" | "walk" | "tour") => true,
        // A newer link may name its game in some other way.
        Some("v") => value.parse().is_ok_and(|version: u64| version > NEWEST_VERSION),
        _ => false,
    };
    let is_strange =
        |(name, _): &(&str, &str)| known_name(name).or_else(|| text::closest(name, long_names())).is_none();
    fields.is_empty() || fields.iter().any(is_strange) && !fields.iter().any(is_surely_ours)
}

fn starts_with_field(text: &str) -> bool {
    let name_end = text.find(['=', ' ', '#']).unwrap_or(text.len());
    text[name_end..].starts_with('=') && known_name(&text[..name_end]).is_some()
}

/// The fields of a link that we know, in order.
struct Fields(Vec<(&'static str, String)>);

impl Fields {
    fn split(text: &str) -> Result<Fields> {
        if text.len() > LONGEST {
            refuse!("it is longer than {} characters", grouped(LONGEST));
        }
        let pairs: Vec<_> = form_urlencoded::parse(text.as_bytes()).collect();
        let known = pairs.iter().filter_map(|(name, value)| Some((known_name(name)?, value.to_string())));
        let fields = Fields(known.collect());
        // A newer link may have fields that we do not know, and its version is the cause to name.
        if let Some(version) = fields.read("v", number::count)?.filter(|it| !(1..=NEWEST_VERSION).contains(it)) {
            refuse!("it is a version {version} link, and this caracole reads up to version {NEWEST_VERSION}");
        } else if is_cut_short(text) {
            refuse!("it has been cut short");
        }
        // Mail and chat programs add fields of their own, but a near miss would silently give another game.
        for (name, _) in pairs.iter().filter(|(name, _)| known_name(name).is_none()) {
            if text::closest(name, long_names()).is_some() {
                return Err(text::unknown("field", name, long_names()));
            }
        }
        Ok(fields)
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |field| field.0 == name).map(|field| &*field.1)
    }

    fn read<T>(&self, name: &str, read: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let value = self.all(name).next().map(read).transpose();
        value.map_err(|error| error.reworded(|cause| format!("the value of '{name}' is damaged: {cause}")))
    }

    fn play(&self) -> Result<Option<Play>> {
        // A plus that was typed into an address arrives as a space.
        let piece = |name: &str| name.replace(' ', "+").parse::<Piece>();
        let is_rule = |name: &str| GAME_OPTIONS.contains(&name) || WALK_OPTIONS.contains(&name);
        let rules = self.0.iter().filter(|(name, _)| is_rule(name)).cloned();
        if let Some(walker) = self.all("walk").next() {
            return Ok(Some(Play::Walk(WalkRules::new(piece(walker)?).with_options(rules)?)));
        }
        let pieces = self.all("piece").map(piece).collect::<Result<Vec<_>>>()?;
        let armies = pieces.len();
        if armies == 0 {
            return Ok(None);
        }
        let mut game = Game::new(Board::Square, pieces)?;
        for (army, name) in self.all("name").take(armies).enumerate() {
            game = game.with_name(army, name)?;
        }
        for (army, colour) in self.all("colour").take(armies).enumerate() {
            game = game.with_colour(army, colour)?;
        }
        Ok(Some(Play::Game(game.with_options(rules)?)))
    }

    fn view(&self) -> Result<LinkView> {
        let is_on = |name| self.read(name, switch).map(Option::unwrap_or_default);
        let is_second = |name, choices: [&'static str; 2]| {
            let chosen = self.read(name, |value| text::choose(name, value, &[(choices[0], false), (choices[1], true)]));
            chosen.map(Option::unwrap_or_default)
        };
        let centre = match (self.read("x", read_thousandths)?, self.read("y", read_thousandths)?) {
            (None, None) => None,
            (x, y) => Some((x.unwrap_or_default(), y.unwrap_or_default())),
        };
        Ok(LinkView {
            cells: self.read("cells", read_cells)?,
            is_exact: is_on("exact")?,
            centre,
            zoom: self.read("zoom", read_zoom)?,
            radius: self.read("radius", number::natural)?,
            on_move: self.read("move", number::natural)?,
            has_circles: is_second("shape", ["squares", "circles"])?,
            has_grain: is_second("view", ["shares", "grain"])?,
            marks_closed: is_on("closed")?,
            is_proved: is_on("proved")?,
            tour: self.read("tour", read_stop)?,
        })
    }
}

fn read_cells(text: &str) -> Result<BigInt> {
    let cells = number::natural(text)?;
    if cells.is_positive() { Ok(cells) } else { refuse!("a board has at least one cell") }
}

fn read_stop(text: &str) -> Result<String> {
    if text.contains(' ') { refuse!("a stop's name has no spaces") } else { Ok(text.to_lowercase()) }
}

fn read_zoom(text: &str) -> Result<f64> {
    match text.parse::<f64>() {
        Ok(zoom) if zoom.is_finite() => Ok(zoom),
        _ => refuse!("{} is not a number", quoted(text)),
    }
}

/// Mail and chat programs cut long links, and what is left may name another game.
fn is_cut_short(text: &str) -> bool {
    let last = text.rsplit('&').next().unwrap_or_default();
    let ends_in_escape = last.rfind('%').is_some_and(|at| at + 2 >= last.len());
    let start_of_field = text::letters(last);
    let ends_in_name = all_names().any(|name| (text::letters(name) + "=").starts_with(&start_of_field));
    ends_in_escape || ends_in_name && !["", "name="].contains(&last)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    const PIECES: [&str; 7] = ["knight", "zebra", "knight+wazir", "2,5", "@1,0", "knight/camel", "rook"];
    const NAMES: [&str; 4] = ["Sea & sky", "100%", "<b>#1+1=2", "Ærø"];
    const BOARDS: &[&str] = &["hex", "quadrant", "diamond", "snake:20"];
    const GAME_RULES: [(&str, &[&str]); 9] = [
        ("attacks", &["all", "none", "previous", "others"]),
        ("board", BOARDS),
        ("within", &["9"]),
        ("turns", &["1,2,2", "2,1"]),
        ("opening", &["5", "3,1"]),
        ("spirals", &["east,west-cw"]),
        ("blocking", &["true"]),
        ("shared-cursor", &["true"]),
        ("first", &["1"]),
    ];
    const WALK_RULES: [(&str, &[&str]); 8] = [
        ("board", BOARDS),
        ("within", &["9"]),
        ("start", &["1", "7"]),
        ("visits", &["3"]),
        ("step-back", &["true"]),
        ("prefer", &["prime", "max:divisors,gap"]),
        ("forbid", &["straight", "crossing,lame"]),
        ("first", &["0"]),
    ];

    fn read(fields: &str) -> Link {
        Link::from_fields(fields).unwrap()
    }

    fn refusal(fields: &str) -> String {
        Link::from_fields(fields).unwrap_err().to_string()
    }

    fn random_rules(random: &mut SmallRng, all: &[(&'static str, &[&'static str])]) -> Vec<(&'static str, String)> {
        let mut rules = Vec::new();
        for (name, values) in all {
            if random.random_bool(0.3) {
                rules.push((*name, values.choose(random).unwrap().to_string()));
            }
        }
        rules
    }

    /// It fails if the rules that it picks do not go together.
    fn random_play(random: &mut SmallRng) -> Result<Play> {
        let armies = random.random_range(0..4);
        let mut piece = || PIECES.choose(random).unwrap().parse::<Piece>().unwrap();
        if armies == 0 {
            return WalkRules::new(piece()).with_options(random_rules(random, &WALK_RULES)).map(Play::Walk);
        }
        let pieces: Vec<Piece> = (0..armies).map(|_| piece()).collect();
        let mut game = Game::new(Board::Square, pieces)?;
        if random.random() {
            game = game.with_name(armies - 1, NAMES.choose(random).unwrap())?;
        }
        if random.random() {
            game = game.with_colour(0, "teal")?;
        }
        game.with_options(random_rules(random, &GAME_RULES)).map(Play::Game)
    }

    fn random_view(random: &mut SmallRng) -> LinkView {
        let number = |random: &mut SmallRng| -> BigInt {
            let power = BigInt::from(10).pow(*[0, 0, 2, 40].choose(random).unwrap());
            power * random.random_range(-2000..2000)
        };
        LinkView {
            cells: random.random_bool(0.5).then(|| number(random).abs() + 1),
            is_exact: random.random(),
            centre: random.random_bool(0.5).then(|| (number(random), number(random))),
            zoom: random.random_bool(0.5).then(|| f64::from(random.random_range(-9000..7500)) / 1000.0),
            radius: random.random_bool(0.5).then(|| number(random).abs()),
            on_move: random.random_bool(0.5).then(|| number(random).abs()),
            has_circles: random.random(),
            has_grain: random.random(),
            marks_closed: random.random(),
            is_proved: random.random(),
            tour: random.random_bool(0.2).then(|| "first-moves".into()),
        }
    }

    #[test]
    fn what_is_written_is_read_back() {
        let mut random = SmallRng::seed_from_u64(1);
        let mut with_play = 0;
        for _ in 0..1000 {
            let link = Link { play: random_play(&mut random).ok(), view: random_view(&mut random) };
            with_play += usize::from(link.play.is_some());
            assert_eq!(Link::find(&link.to_string()), Some(Ok(link.clone())), "{link}");
        }
        assert!(with_play > 300, "{with_play}");
    }

    #[test]
    fn the_farthest_cell_that_can_be_typed_has_a_link() {
        let farthest: BigInt = number::integer(&format!("1e{}", number::MAX_DIGITS - 1)).unwrap() * 9999;
        let view = LinkView { centre: Some((-&farthest, farthest)), ..LinkView::default() };
        let link = Link { play: None, view };
        assert_eq!(read(&link.fields()), link);
    }

    #[test]
    fn a_link_of_each_version_opens_and_is_written_as_the_newest() {
        for (stored, newest) in [
            (
                "v=1&piece=knight%2Bking&piece=zebra&attacks=others&name=Sea+%26+sky&name=Red&cells=91&board=hex&x=-3.25&y=7&zoom=4.5",
                "v=3&piece=knight%2Bking&piece=zebra&board=hex&name=Sea+%26+sky&name=Red&cells=91&x=-3.25&y=7&zoom=4.5",
            ),
            ("v=1&walk=knight&start=5&stepback=1&move=12", "v=3&walk=knight&start=5&step-back=true&move=12"),
            (
                "v=2&piece=bishop&piece=rook&attacks=others&cells=441&blocking=true&moves=50&within=10&shape=circles",
                "v=3&piece=bishop&piece=rook&within=10&blocking=true&moves=50&cells=441&shape=circles",
            ),
            (
                "v=3&piece=knight&piece=zebra&attacks=others&cells=49&first=1&opening=3%2C1&x=0&y=0&radius=4",
                "v=3&piece=knight&piece=zebra&opening=3%2C1&first=1&cells=49&x=0&y=0&radius=4",
            ),
        ] {
            assert_eq!(read(stored).fields(), newest);
        }
        assert!(refusal("v=4&piece=knight&attack=new").contains("version 4"));
    }

    #[test]
    fn a_link_cut_inside_a_name_or_an_escape_is_refused() {
        for end in ["pie", "piece", "piece=", "zoom=", "name=Sea%2", "colour=%"] {
            assert!(refusal(&format!("v=1&piece=knight&{end}")).contains("cut short"), "{end}");
        }
    }

    #[test]
    fn another_programs_link_is_told_from_what_is_left_of_ours() {
        let found = |end: &str| Link::find(&format!("https://example.org/{end}")).unwrap();
        for end in [
            "",
            "?army=knight",
            "#army=knight+zebra",
            "#start",
            "#/game/7",
            "#v=1&army=N&b",
            "#x=1&fill=50%",
            "#s=N&name=",
        ] {
            assert_eq!(found(end), Err(Link::foreign()), "{end}");
        }
        for (end, cause) in [
            ("#v=3&pie", "cut short"),
            ("#piece=", "cut short"),
            ("#v=3&peice=knight", "did you mean 'piece'"),
            ("#v=4&army=knight", "version 4"),
        ] {
            assert!(found(end).unwrap_err().to_string().contains(cause), "{end}");
        }
        for fields in ["v=3", "board=hex", "utm=mail&piece=knight"] {
            assert_eq!(found(&format!("#{fields}")), Ok(read(fields)));
        }
    }

    #[test]
    fn a_field_that_a_later_release_or_a_mail_program_adds_is_ignored() {
        for end in ["glow=3&", "utm", "utm_source=mail"] {
            assert_eq!(read(&format!("v=1&piece=knight&{end}")), read("v=1&piece=knight"));
        }
    }

    #[test]
    fn a_name_may_differ_in_case_and_hyphens_but_a_near_miss_is_refused() {
        for field in ["step-back=1", "stepback=true", "StepBack=1"] {
            assert_eq!(read(&format!("walk=knight&{field}")).fields(), "v=3&walk=knight&step-back=true");
        }
        assert_eq!(read("piece=knight&Board=hex").fields(), "v=3&piece=knight&board=hex");
        assert!(refusal("piece=knight&attack=none").contains("'attack'; did you mean 'attacks'?"));
    }

    #[test]
    fn a_link_is_found_among_other_words() {
        let fields = "v=3&piece=knight&piece=zebra&zoom=4";
        let link = format!("https://example.org/#{fields}");
        for text in [
            format!("Look at this: {link}"),
            format!("{link} is my #1, where x = 3"),
            format!("Hi,\n\nhave you seen {link}?\nAda & Bo"),
            format!("{link}\nThanks"),
            format!("See [{link}]({link})."),
            format!("Try “#{fields}”!"),
            "See <https://example.org/#v=3&piece=knight&pie\r\nce=zebra&zoom=4> now".into(),
        ] {
            assert_eq!(Link::find(&text), Some(Ok(read(fields))), "{text}");
        }
        assert_eq!(Link::find("https://example.org/#tour=solid is neat"), Some(Ok(read("tour=solid"))));
        for (text, cause) in [
            (format!("{link} or #v=3&walk=knight"), "several links"),
            ("See #v=3&piece=knigt now".into(), "knigt"),
            ("#v=3&piece=knight&name=Dark Blue&attack=none".into(), "'attack'"),
        ] {
            assert!(Link::find(&text).unwrap().unwrap_err().to_string().contains(cause), "{text}");
        }
        for file in [format!("# from {link}\n[[army]]\npiece = 'rook'"), format!(r#"{{"name": "a {link}"}}"#)] {
            assert_eq!(Link::find(&file), None, "{file}");
        }
    }

    #[test]
    fn a_link_is_found_as_mail_leaves_it_and_a_game_file_is_not_taken_for_one() {
        let fields = "v=1&piece=knight&piece=zebra";
        for text in [
            &format!("#{fields}"),
            &format!(" <https://example.org/#{fields}>\r\n"),
            "file:///a.html#v=1&piece=knight&pie\r\nce=zebra",
            "#v=1&piece=knight&\n  piece=zebra",
        ] {
            assert_eq!(Link::find(text), Some(Ok(read(fields))), "{text}");
        }
        for text in ["", "#comment\nversion = 1", "# v=1", r#"{"version":1}"#, "#name=mine\n[[army]]\npiece=\"rook\""] {
            assert_eq!(Link::find(text), None, "{text}");
        }
    }
}
