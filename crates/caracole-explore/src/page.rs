//! The files of the page.

use crate::inlining::{page_with_modules, sealed_page};
use crate::protocol::{Decimal, Setup, Spec, Start};
use caracole::Game;
use caracole::rules::WalkRules;
use include_dir::{Dir, include_dir};
use std::sync::LazyLock;

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");
static INDEX: LazyLock<String> =
    LazyLock::new(|| page_with_modules(&read).expect("the page has every module that it imports"));
/// The page for a frame in a notebook's cell. `work/notebook.js` looks for the mark.
static FOR_NOTEBOOK: LazyLock<String> = LazyLock::new(|| {
    sealed_page(&read, r#"<meta name="in-notebook" content="">"#).expect("the page has every file that it names")
});

fn read(path: &str) -> Option<String> {
    Some(WEB.get_file(path)?.contents_utf8()?.to_owned())
}

/// A file of the page, by its path, such as `index.html`. A server answers for `start.json` with a [`Home`].
pub fn page_file(path: &str) -> Option<&'static [u8]> {
    match path {
        "index.html" => Some(INDEX.as_bytes()),
        "internal/notebook.html" => Some(FOR_NOTEBOOK.as_bytes()),
        _ => WEB.get_file(path).map(|file| file.contents()),
    }
}

/// What the page shows if its address names no game. The default is two knights.
#[derive(Clone, Default)]
pub struct Home(Option<Start>);

impl Home {
    /// A game, at this size or else the page's own.
    pub fn game(game: &Game, cells: Option<u64>) -> Home {
        Home(Some(Start { spec: Spec::of_game(game), cells: cells.map(Decimal::of) }))
    }

    /// A walk.
    pub fn walk(rules: &WalkRules) -> Home {
        Home(Some(Start { spec: Spec::of_walk(rules), cells: None }))
    }

    /// The `start.json` of a page whose engine is behind its server.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&Setup { engine: "server", start: self.0.clone() }).expect("it is plain data")
    }
}
