//! The files that `place` fills as the cells stream by.

use crate::failure::{Result, refuse};
use crate::output::{self, OutputFile};
use crate::picture::board::{BoardScene, Cells};
use crate::picture::frame::{Frame, Window};
use crate::picture::sheet::Sheet;
use crate::picture::{self, Metadata, Style};
use caracole::__private::board::{MAX_LABEL, bounds};
use caracole::__private::place::cell_in;
use caracole::__private::source::{Tally, shell_of};
use caracole::{Board, Cell, Game, Span};
use num_bigint::BigInt;
use std::io::Write;
use std::rc::Rc;

const MOST_CSV_ROWS: u64 = 1_000_000_000;
/// The counts that a picture of default size may take.
const TALLY_BUDGET: f64 = (1 << 25) as f64;

pub trait Export {
    fn add(&mut self, span: &Span);
    fn finish(self: Box<Self>) -> Result<()>;
}

/// A picture of the first cells of a game.
pub struct Portrait {
    pub game: Game,
    pub cells: BigInt,
    pub style: Style,
    pub first: u8,
}

impl Portrait {
    fn window(&self) -> Window {
        Window::whole(self.game.board(), &shell_of(self.game.board(), &(&self.cells - 1)))
    }

    fn width(&self) -> u32 {
        self.style.size.unwrap_or_else(|| self.window().natural_width(self.style.wants_detail()))
    }

    /// A frame for reading from a source.
    pub fn stored_frame(&self) -> Frame {
        Frame::at_level(&self.window(), self.width(), self.window().level_for(self.width()))
    }

    pub fn write(&self, frame: Frame, cells: Cells, kind: &str, file: &mut dyn Write) -> Result<()> {
        let mut sheet = Sheet::new(frame.width, 1, false, &self.style, Some(&self.game));
        // Far out, the cells missing from the last ring are far less than a pixel.
        let end = frame.small_bounds().map(|_| self.cells.clone());
        let (game, style) = (self.game.clone(), self.style.clone());
        sheet.add(frame, String::new(), |frame| BoardScene {
            game,
            frame,
            cells,
            style,
            first: self.first,
            end,
            moment: None,
        });
        picture::write(&mut sheet, &Metadata::game(&self.game), kind, file)
    }

    /// A frame to count cells into as they are played, and the counts.
    pub fn tally(&self) -> Result<(Frame, Tally)> {
        let (window, armies) = (self.window(), self.game.armies().len());
        let affordable = (TALLY_BUDGET / armies as f64).sqrt() as u32;
        let width = self.style.size.unwrap_or(self.width().min(affordable.max(1200)));
        let frame = Frame::new(&window, width, window.cells_per_pixel(width));
        output::check_memory(
            "a picture that large (try caracole render)",
            5 * (frame.columns * frame.rows * armies) as u64,
        )?;
        let (low, high) = (window.low.small().unwrap_or_default(), window.high.small().unwrap_or_default());
        let tally = Tally::new(armies, low, high, u64::try_from(&frame.block).unwrap_or(1));
        Ok((frame, tally))
    }
}

pub struct Picture {
    portrait: Rc<Portrait>,
    frame: Frame,
    tally: Tally,
    kind: &'static str,
    file: OutputFile,
}

impl Picture {
    pub fn new(portrait: Rc<Portrait>, kind: &'static str, file: OutputFile) -> Result<Picture> {
        portrait.tally().map(|(frame, tally)| Picture { portrait, frame, tally, kind, file })
    }
}

impl Export for Picture {
    fn add(&mut self, span: &Span) {
        self.tally.add(span);
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.portrait.write(self.frame, Cells::Held(Rc::new(self.tally.finish())), self.kind, &mut self.file)?;
        self.file.commit()
    }
}

/// A row for each cell, in label order.
pub struct Csv {
    game: Game,
    cells: u64,
    first: u8,
    next: u64,
    ranks: Vec<u64>,
    file: OutputFile,
    written: std::io::Result<()>,
}

impl Csv {
    pub fn new(game: &Game, cells: u64, first: u8, mut file: OutputFile) -> Result<Csv> {
        if cells > MOST_CSV_ROWS {
            refuse!("a CSV has a row for each cell, and may have at most 10^9; save a .caracole board instead");
        }
        let written = writeln!(file, "label,x,y,army,move");
        Ok(Csv { game: game.clone(), cells, first, next: 0, ranks: vec![0; game.armies().len()], file, written })
    }

    fn rows_to(&mut self, end: u64, span: Option<&Span>) {
        while self.next < end && self.written.is_ok() {
            let (label, Cell { x, y }) = (self.next + u64::from(self.first), self.game.board().cell(self.next));
            self.written = match span.and_then(|span| span.owner(self.next)) {
                Some(army) => {
                    self.ranks[army] += 1;
                    let on_move = (self.ranks[army] - 1) * self.ranks.len() as u64 + army as u64 + 1;
                    writeln!(self.file, "{label},{x},{y},{},{on_move}", army + 1)
                }
                None => writeln!(self.file, "{label},{x},{y},0,"),
            };
            self.next += 1;
        }
    }
}

impl Export for Csv {
    fn add(&mut self, span: &Span) {
        self.rows_to(span.labels().end, Some(span));
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.rows_to(self.cells, None);
        self.written?;
        self.file.commit()
    }
}

/// A byte for each cell of the rings that hold the first `cells`, top row first.
pub struct Array {
    top_left: Cell,
    columns: usize,
    values: Vec<u8>,
}

impl Array {
    pub fn new(board: Board, cells: u64) -> Result<Array> {
        let (low, high) = bounds(board, board.shell((cells - 1).min(MAX_LABEL)));
        let (columns, rows) = ((high.x - low.x + 1) as u64, (high.y - low.y + 1) as u64);
        output::check_memory("an NPY of that many cells", columns * rows)?;
        Ok(Array {
            top_left: Cell::new(low.x, high.y),
            columns: columns as usize,
            values: vec![0; (columns * rows) as usize],
        })
    }

    pub fn set(&mut self, cell: Cell, value: u8) {
        self.values[(self.top_left.y - cell.y) as usize * self.columns + (cell.x - self.top_left.x) as usize] = value;
    }

    /// In NumPy's format, version 1.
    pub fn write(&self, file: &mut OutputFile) -> Result<()> {
        let shape = (self.values.len() / self.columns, self.columns);
        // With the ten bytes before it, the header fills 128.
        let header = format!("{:<117}\n", format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape:?}, }}"));
        Ok([b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), &self.values]
            .iter()
            .try_for_each(|part| file.write_all(part))?)
    }
}

pub struct Npy {
    armies: usize,
    owners: Array,
    file: OutputFile,
}

impl Npy {
    pub fn new(game: &Game, cells: u64, file: OutputFile) -> Result<Npy> {
        Ok(Npy { armies: game.armies().len(), owners: Array::new(game.board(), cells)?, file })
    }
}

impl Export for Npy {
    fn add(&mut self, span: &Span) {
        for army in 0..self.armies {
            span.pieces(army).for_each(|label| self.owners.set(cell_in(span, label), army as u8 + 1));
        }
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.owners.write(&mut self.file)?;
        self.file.commit()
    }
}
