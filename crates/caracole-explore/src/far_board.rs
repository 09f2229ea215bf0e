//! The cells beyond a board in memory, for a game that leaps to them.

use caracole::board::{Point, Window};
use caracole::budget::Progress;
use caracole::measure::{Grid, Measure};
use caracole::source::Source;
use caracole::{BigInt, Budget, Game, Result};

/// A step of a growing board takes about as long as this many of these.
const STEPS_PER_STEP: u64 = 4;
/// A board with no more blocks across than this is measured whole, for all its tiles at once.
const WHOLE_BOARD_BLOCKS: u32 = 2048;
/// Blocks round the tiles that are measured with them, for their grain and for judging the view.
const MARGIN: usize = 256;

pub struct FarBoard {
    pub source: Source,
    /// The cells that it has come to.
    pub cells: BigInt,
    /// How far it has got with more.
    pub progress: Option<Progress>,
    /// Whether the game has shown that it leaps.
    leaps: bool,
    /// The most cells that it has been found not to leap to.
    played_instead: BigInt,
}

impl FarBoard {
    pub fn new(game: &Game, budget: &Budget) -> FarBoard {
        let source = Source::live(game, budget);
        FarBoard { source, cells: BigInt::ZERO, progress: None, leaps: false, played_instead: BigInt::ZERO }
    }

    /// Takes some steps towards a size. It returns false if that is better played ring by ring.
    pub fn grow(&mut self, cells: &BigInt, steps: u64) -> Result<bool> {
        for _ in 0..STEPS_PER_STEP * steps {
            if *cells <= self.cells {
                break;
            }
            let leaps = if self.leaps { Some(true) } else { self.scout(cells)? };
            if leaps == Some(false) {
                return Ok(false);
            } else if leaps == Some(true) {
                self.progress = self.source.approach(cells).inspect_err(|_| self.progress = None)?;
                if self.progress.is_none() {
                    self.cells = cells.clone();
                    self.leaps = true;
                    self.source.draw_by_leaps();
                }
            }
        }
        Ok(true)
    }

    fn scout(&mut self, cells: &BigInt) -> Result<Option<bool>> {
        if *cells <= self.played_instead {
            return Ok(Some(false));
        }
        let leaps = self.source.scout(cells)?;
        if leaps == Some(false) {
            self.played_instead = cells.clone();
        }
        Ok(leaps)
    }

    /// Readies some tiles of one level, since each on its own would leap over the same rings again.
    pub fn expect(&mut self, tiles: &[Grid], edge: Option<&BigInt>) -> Result<()> {
        let (Some(first), Some(edge)) = (tiles.first(), edge) else { return Ok(()) };
        let level = first.level;
        let board = Window::of_first(self.source.game().board(), edge.clone())?;
        let mut corners: Vec<Point> = tiles.iter().map(|tile| tile.origin.clone()).collect();
        if board.columns() >> level <= WHOLE_BOARD_BLOCKS.into() {
            let of_tile = |cell: &BigInt| cell >> level >> first.columns.ilog2() << first.columns.ilog2();
            corners
                .extend([board.low(), board.high()].map(|corner| Point::new(of_tile(&corner.x), of_tile(&corner.y))));
        }
        let span = |of: fn(&Point) -> &BigInt| {
            let low = corners.iter().map(of).min().expect("there is a tile");
            let high = corners.iter().map(of).max().expect("there is a tile");
            let blocks = u32::try_from(high - low).ok().filter(|&blocks| blocks <= 2 * WHOLE_BOARD_BLOCKS)?;
            Some((low - MARGIN, blocks as usize + first.columns + 2 * MARGIN))
        };
        let (Some((x, columns)), Some((y, rows))) = (span(|it| &it.x), span(|it| &it.y)) else { return Ok(()) };
        let grid = Grid { origin: Point::new(x, y), level, columns, rows };
        match self.source.expect(&grid, Some(edge), Measure::Shares) {
            // Each tile can still be measured alone.
            Err(error) if matches!(error.kind(), caracole::error::ErrorKind::TooLarge { .. }) => Ok(()),
            outcome => outcome,
        }
    }
}
