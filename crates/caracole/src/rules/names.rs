//! The pieces that have names.

/// A piece with a name of its own.
#[derive(Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct NamedPiece {
    /// Its usual name.
    pub name: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// Each (m,n) stands for all its reflections.
    pub leaps: &'static [(i64, i64)],
    /// The offsets that it has without their reflections, on a board of squares.
    pub offsets: &'static [(i64, i64)],
    /// What it has in place of those on hexagons.
    pub hex_offsets: &'static [(i64, i64)],
    /// Whether the leaps repeat without end.
    pub rides: bool,
}

const fn leaper(name: &'static str, aliases: &'static [&'static str], leaps: &'static [(i64, i64)]) -> NamedPiece {
    NamedPiece { name, aliases, leaps, offsets: &[], hex_offsets: &[], rides: false }
}

const fn rider(name: &'static str, leaps: &'static [(i64, i64)]) -> NamedPiece {
    NamedPiece { rides: true, ..leaper(name, &[], leaps) }
}

/// It attacks the nearest cell on each side in the row above.
const PAWN: NamedPiece =
    NamedPiece { offsets: &[(1, 1), (-1, 1)], hex_offsets: &[(0, 1), (-1, 1)], ..leaper("pawn", &[], &[]) };
/// It attacks nothing.
pub const BLANK: NamedPiece = leaper("blank", &[], &[]);

static NAMED: [NamedPiece; 20] = [
    leaper("wazir", &["vazir"], &[(0, 1)]),
    leaper("ferz", &["fers"], &[(1, 1)]),
    leaper("dabbaba", &["satrap"], &[(0, 2)]),
    leaper("knight", &[], &[(1, 2)]),
    leaper("alfil", &["aspbad", "elephant"], &[(2, 2)]),
    leaper("threeleaper", &["dromedary", "spehbed", "leaper", "trebuchet"], &[(0, 3)]),
    leaper("camel", &[], &[(1, 3)]),
    leaper("zebra", &[], &[(2, 3)]),
    leaper("tripper", &["marzban"], &[(3, 3)]),
    leaper("giraffe", &[], &[(1, 4)]),
    leaper("antelope", &[], &[(3, 4)]),
    leaper("eland", &[], &[(3, 5)]),
    leaper("king", &["guard", "mann"], &[(0, 1), (1, 1)]),
    leaper("gnu", &["wildebeest"], &[(1, 2), (1, 3)]),
    rider("rook", &[(0, 1)]),
    rider("bishop", &[(1, 1)]),
    rider("queen", &[(0, 1), (1, 1)]),
    rider("nightrider", &[(1, 2)]),
    PAWN,
    BLANK,
];

/// A name that stands for a longer spelling. A piece is always written that longer way, which every release reads.
#[derive(Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Nickname {
    /// The usual name.
    pub name: &'static str,
    /// Other names.
    pub aliases: &'static [&'static str],
    /// What it stands for, such as `queen+knight`.
    pub spelling: &'static str,
}

const fn nickname(name: &'static str, aliases: &'static [&'static str], spelling: &'static str) -> Nickname {
    Nickname { name, aliases, spelling }
}

/// Single leaps, then compounds of leaps, then compounds with a rider. Menus list them in this order.
static NICKNAMES: [Nickname; 26] = [
    nickname("stag", &[], "2,4"),
    nickname("fourleaper", &[], "0,4"),
    nickname("ibis", &[], "1,5"),
    nickname("flamingo", &[], "1,6"),
    nickname("alibaba", &[], "alfil+dabbaba"),
    nickname("bison", &[], "camel+zebra"),
    nickname("buffalo", &[], "knight+camel+zebra"),
    nickname("carpenter", &[], "knight+dabbaba"),
    nickname("centaur", &[], "king+knight"),
    nickname("champion", &[], "wazir+alfil+dabbaba"),
    nickname("fad", &[], "ferz+alfil+dabbaba"),
    nickname("fiveleaper", &[], "0,5+antelope"),
    nickname("frog", &[], "ferz+threeleaper"),
    nickname("kirin", &[], "ferz+dabbaba"),
    nickname("okapi", &[], "knight+zebra"),
    nickname("phoenix", &["waffle"], "wazir+alfil"),
    nickname("squirrel", &[], "knight+alfil+dabbaba"),
    nickname("toad", &[], "dabbaba+threeleaper"),
    nickname("wizard", &[], "ferz+camel"),
    nickname("woody-rook", &[], "wazir+dabbaba"),
    nickname("amazon", &[], "queen+knight"),
    nickname("archbishop", &["princess", "cardinal"], "bishop+knight"),
    nickname("bede", &[], "bishop+dabbaba"),
    nickname("chancellor", &["empress", "marshal"], "rook+knight"),
    nickname("dragon-horse", &[], "bishop+wazir"),
    nickname("dragon-king", &[], "rook+ferz"),
];

/// The letters of Ralph Betza's notation.
const BETZA: [(char, &str); 13] = [
    ('W', "wazir"),
    ('F', "ferz"),
    ('D', "dabbaba"),
    ('N', "knight"),
    ('A', "alfil"),
    ('H', "threeleaper"),
    ('C', "camel"),
    ('Z', "zebra"),
    ('G', "tripper"),
    ('K', "king"),
    ('R', "rook"),
    ('B', "bishop"),
    ('Q', "queen"),
];

impl NamedPiece {
    /// Every named piece.
    pub fn all() -> &'static [NamedPiece] {
        &NAMED
    }

    pub(super) fn called(name: &str) -> Option<&'static NamedPiece> {
        NAMED.iter().find(|it| it.name == name || it.aliases.contains(&name))
    }

    pub(super) fn with_moves(leaps: &[(i64, i64)], rides: bool) -> Option<&'static NamedPiece> {
        NAMED.iter().find(|it| it.leaps == leaps && it.rides == rides)
    }

    pub(super) fn of_betza(letter: char) -> Option<&'static NamedPiece> {
        NamedPiece::called(BETZA.iter().find(|it| it.0 == letter)?.1)
    }
}

impl Nickname {
    /// Every nickname.
    pub fn all() -> &'static [Nickname] {
        &NICKNAMES
    }

    pub(super) fn called(name: &str) -> Option<&'static Nickname> {
        NICKNAMES.iter().find(|it| it.name == name || it.aliases.contains(&name))
    }
}

/// Every name, nickname and alias.
pub fn every_name() -> impl Iterator<Item = &'static str> {
    let named = NAMED.iter().map(|it| (it.name, it.aliases));
    let all = named.chain(NICKNAMES.iter().map(|it| (it.name, it.aliases)));
    all.flat_map(|(name, aliases)| std::iter::once(name).chain(aliases.iter().copied()))
}
