//! Reads a command line, such as Share offers, as the link that shows the same.

use caracole::board::{Point, Window};
use caracole::format::{Link, LinkView, Play};
use caracole::rules::WalkRules;
use caracole::{BigInt, Board, Error, Game, Result, number, refuse};

const COMMANDS: [&str; 4] = ["place", "render", "walk", "explore"];
/// The flags that take no value.
const SWITCHES: [&str; 5] = ["blocking", "shared-cursor", "step-back", "circles", "attacked"];
/// The flags that set a rule.
const RULES: [&str; 16] = [
    "attacks",
    "board",
    "within",
    "without",
    "first",
    "turns",
    "opening",
    "spirals",
    "blocking",
    "shared-cursor",
    "moves",
    "start",
    "visits",
    "step-back",
    "prefer",
    "forbid",
];
/// The other flags that it reads. Any that is left might change what is shown, so it is refused.
const VIEW_FLAGS: [&str; 11] =
    ["walk", "cells", "radius", "center", "window", "move", "view", "circles", "attacked", "output", "size"];
/// A command need not say how large a board its move needs. This is enough unless most cells stay empty.
const CELLS_PER_MOVE: u32 = 4;
/// A board this small is played at once, and leaves room to look around a part of it.
const FEWEST_CELLS_AROUND: u32 = 10_000_000;

/// `None` if the text is not a command of Caracole's.
pub fn read(text: &str) -> Option<Result<Link>> {
    let line = text.trim().trim_start_matches(['$', ' ']).strip_prefix("caracole ")?;
    let link = Command::split(line).and_then(|command| command.link());
    Some(link.map_err(|error| error.reworded(|cause| format!("that command cannot be shown here: {cause}"))))
}

struct Command<'a> {
    name: &'a str,
    /// The words that name the game.
    game: Vec<&'a str>,
    flags: Vec<(&'a str, &'a str)>,
}

impl<'a> Command<'a> {
    fn split(line: &'a str) -> Result<Command<'a>> {
        let unquoted = |word: &'a str| word.trim_matches(['"', '\'']);
        let before_comment = line.split_whitespace().take_while(|&word| word != "#");
        let mut words = before_comment.filter(|&word| word != "\\").map(unquoted);
        let name = words.next().unwrap_or_default();
        if !COMMANDS.contains(&name) {
            refuse!("it is for a terminal, and the page follows only caracole place, render, walk and explore");
        }
        let mut command = Command { name, game: Vec::new(), flags: Vec::new() };
        while let Some(word) = words.next() {
            let Some(flag) = (if word == "-o" { Some("output") } else { word.strip_prefix("--") }) else {
                command.game.push(word);
                continue;
            };
            let (flag, attached) = flag.split_once('=').map_or((flag, None), |(flag, value)| (flag, Some(value)));
            if !RULES.contains(&flag) && !VIEW_FLAGS.contains(&flag) {
                refuse!("the page has nothing like --{flag}");
            }
            let value = if SWITCHES.contains(&flag) { Some("true") } else { attached.or_else(|| words.next()) };
            let value = value.ok_or_else(|| Error::input(format!("{word} has no value")))?;
            command.flags.push((flag, unquoted(value)));
        }
        Ok(command)
    }

    fn value(&self, flag: &str) -> Option<&'a str> {
        self.flags.iter().find(|(name, _)| *name == flag).map(|&(_, value)| value)
    }

    fn number(&self, flag: &str) -> Result<Option<BigInt>> {
        self.value(flag).map(number::natural).transpose()
    }

    /// Only blocked riders have a last move among their rules. For any other game, `--moves` is the move to show.
    fn shows_moves(&self) -> bool {
        self.value("blocking").is_none()
    }

    fn link(&self) -> Result<Link> {
        let play = self.play()?;
        let view = match &play {
            Play::Game(game) => self.game_view(game.board())?,
            Play::Walk(_) => self.view()?,
        };
        Ok(Link { play: Some(play), view })
    }

    fn play(&self) -> Result<Play> {
        let game = self.value("walk").map_or(self.game.join(" "), Into::into);
        if game.contains('.') {
            refuse!("it reads the file {game}, so open that file instead");
        }
        let is_rule = |flag: &str| RULES.contains(&flag) && !(flag == "moves" && self.shows_moves());
        let rules = self.flags.iter().copied().filter(|(flag, _)| is_rule(flag));
        if self.name == "walk" || self.value("walk").is_some() {
            let piece = if game.is_empty() { "knight" } else { &game };
            return WalkRules::new(piece.parse()?).with_options(rules).map(Play::Walk);
        }
        let game = if game.is_empty() { Game::default() } else { game.parse()? };
        game.with_options(rules).map(Play::Game)
    }

    /// The cells to look at, if it says where they are.
    fn window(&self) -> Result<Option<Window>> {
        if let Some(corners) = self.value("window") {
            let numbers = corners.split(',').map(number::integer).collect::<Result<Vec<_>>>()?;
            let Ok([x0, y0, x1, y1]) = <[BigInt; 4]>::try_from(numbers) else { refuse!("a window is four numbers") };
            return Ok(Some(Window::between(Point::new(x0, y0), Point::new(x1, y1))));
        }
        let Some(centre) = self.value("center") else { return Ok(None) };
        let (x, y) = number::pair(centre)?;
        let Some(radius) = self.number("radius")? else { refuse!("give --radius as well as --center") };
        Ok(Some(Window::around(Point::new(x, y), radius)))
    }

    fn view(&self) -> Result<LinkView> {
        let last_move = if self.shows_moves() { self.number("moves")? } else { None };
        let framed = self.window()?.as_ref().map(LinkView::of_window);
        Ok(LinkView {
            on_move: self.number("move")?.or(last_move),
            has_circles: self.value("circles").is_some(),
            has_grain: self.value("view") == Some("grain"),
            marks_closed: self.value("attacked").is_some(),
            ..framed.unwrap_or_default()
        })
    }

    fn game_view(&self, board: Board) -> Result<LinkView> {
        let view = self.view()?;
        let window = self.window()?;
        let radius = self.number("radius")?.filter(|_| window.is_none());
        let in_rings = radius.map(|radius| board.big_ring_start(&(radius + 1))).transpose()?;
        let whole_board = self.number("cells")?.or(in_rings);
        if whole_board == Some(BigInt::ZERO) {
            refuse!("a board has at least one cell");
        }
        let for_window = window.map(|window| window.cells_needed(board).unwrap_or(u64::MAX).into());
        let for_move = view.on_move.as_ref().map(|moves| moves * CELLS_PER_MOVE);
        let needed = for_window.max(for_move).map(|cells| cells.max(FEWEST_CELLS_AROUND.into()));
        let view = LinkView { is_exact: whole_board.is_some(), cells: whole_board.or(needed), ..view };
        view.keeping_far_frame(board)
    }
}
