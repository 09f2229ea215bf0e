//! What the page shows about games, pieces, presets and theorems.

use crate::protocol::{self as page, GameSpec, Spec, pair};
use crate::{findings, wording};
use caracole::format::Play;
use caracole::proof::{Proof, Theorem};
use caracole::rules::{NamedPiece, Nickname, Piece, Preset, WalkRules};
use caracole::sequence::oeis::Entry;
use caracole::shading::{Palette, WeaveSwatch};
use caracole::walk::Walk;
use caracole::{Board, Game, Result};

/// The page draws a path in this many colours.
const PATH_SHADES: u32 = 96;
/// As many as a game can have.
const ARMIES: usize = 32;

/// The boards that have a width, each with one to start from.
const SIZED_BOARDS: [&str; 3] = ["rows:100", "snake:100", "inward:301"];

fn is_rider(piece: &str) -> bool {
    piece.parse::<Piece>().is_ok_and(|piece| !piece.moves(Board::Square).rides().is_empty())
}

/// For a sequence, it has the moves of all its pieces.
fn figure(piece: &Piece, board: Board) -> page::Figure {
    let name = piece.to_string();
    let moves = piece.moves(board);
    page::Figure {
        riders: name.split(['+', '/']).filter(|part| is_rider(part)).map(Into::into).collect(),
        name,
        glyph: piece.glyph(),
        leaps: moves.leaps().iter().copied().map(pair).collect(),
        rides: moves.rides().iter().copied().map(pair).collect(),
    }
}

/// It refuses a walk that cannot start, so that the page keeps the board that it has.
pub fn play(play: &Play) -> Result<page::Description> {
    match play {
        Play::Game(it) => Ok(game(it)),
        Play::Walk(rules) => Walk::new(rules).map(|_| walk(rules)),
    }
}

pub fn game(game: &Game) -> page::Description {
    let armies = game.armies().iter().enumerate().map(|(index, army)| page::Army {
        name: army.name().into(),
        colour: army.colour().to_string(),
        ink: army.colour().legible_ink().to_string(),
        avoids: game.avoids(index),
        piece: figure(army.piece(), game.board()),
        keeps_out: (0..game.armies().len()).map(|victim| game.keeps_out(index, victim)).collect(),
    });
    page::Description {
        spec: Spec::of_game(game),
        board: game.board().to_string(),
        numbering: game.board().words(),
        is_hex: game.board().is_hex(),
        width: game.board().width() as u32,
        arguments: game.arguments(),
        variants: game.variant_sentences(),
        has_race: game.has_race(),
        armies: armies.collect(),
        walker: None,
        file: game.to_toml(),
        oeis: Entry::of_game(game).into_iter().map(Entry::id).collect(),
        preset: Preset::of(game).map(Preset::name),
        unprovable: Proof::check_scope(game).err().map(|error| wording::message(&error)),
    }
}

pub fn walk(rules: &WalkRules) -> page::Description {
    page::Description {
        spec: Spec::of_walk(rules),
        board: rules.board().to_string(),
        numbering: rules.board().words(),
        is_hex: rules.board().is_hex(),
        width: rules.board().width() as u32,
        variants: rules.variant_sentences(),
        has_race: false,
        arguments: rules.to_string(),
        armies: Vec::new(),
        walker: Some(figure(rules.piece(), rules.board())),
        file: rules.to_json(),
        oeis: Entry::of_walk(rules).into_iter().map(Entry::id).collect(),
        preset: None,
        unprovable: None,
    }
}

pub fn catalogue() -> page::Catalogue {
    let preset = |it: &Preset| page::Preset { name: it.name(), group: it.group(), game: GameSpec::of(&it.game()) };
    let named = NamedPiece::all().iter().map(|it| (it.name, it.name));
    let pieces = named.chain(Nickname::all().iter().map(|it| (it.name, it.spelling)));
    let piece = |(name, spelling)| page::PieceEntry { name, spelling, rider: is_rider(spelling) };
    let crowd: Game = ["knight"; ARMIES].join(" ").parse().expect("that many knights are a game");
    let armies = crowd
        .armies()
        .iter()
        .map(|army| page::ArmyDefault { name: army.name().into(), colour: army.colour().to_string() });
    page::Catalogue {
        presets: Preset::all().iter().map(preset).collect(),
        pieces: pieces.map(piece).collect(),
        boards: Board::all().map(|board| board.to_string()).chain(SIZED_BOARDS.map(Into::into)).collect(),
        armies: armies.collect(),
        palette: palette(&Palette::new(Default::default(), Some(&crowd))),
    }
}

fn palette(palette: &Palette) -> page::Palette {
    let shade = |index: u32| palette.path(f64::from(index) / f64::from(PATH_SHADES)).to_string();
    let weave = |it: WeaveSwatch| page::Weave {
        name: it.name,
        colour: it.colour.to_string(),
        sample: it.sample.map(Vec::from).into(),
    };
    page::Palette {
        paper: palette.empty.to_string(),
        highlight: palette.highlight.to_string(),
        walker: palette.armies[0].to_string(),
        walker_ink: palette.armies[0].legible_ink().to_string(),
        start: palette.start.to_string(),
        trap: palette.trap.to_string(),
        forbidden: palette.skipped.to_string(),
        path: (0..PATH_SHADES).map(shade).collect(),
        weaves: palette.weaves().into_iter().map(weave).collect(),
    }
}

pub fn theorem(theorem: &Theorem) -> page::Theorem {
    let sectors = theorem.sectors.iter().map(|sector| page::Sector {
        from: page::Edge { ray: pair(sector.from.ray), offset: sector.from.high + 1 },
        to: page::Edge { ray: pair(sector.to.ray), offset: sector.to.low - 1 },
        solid: sector.solid(),
        shares: sector.shares[1..].iter().map(ToString::to_string).collect(),
    });
    page::Theorem {
        statement: theorem.sentences(),
        sector_lines: theorem.sector_lines_with(|sector| findings::proved_contents(&theorem.game, sector)),
        band_lines: theorem.band_lines(),
        stage_lines: theorem.stage_lines(),
        central_radius: theorem.central_radius,
        sectors: sectors.collect(),
        bands: theorem.bands().map(|band| page::Band { ray: pair(band.ray), width: band.width() }).collect(),
    }
}
