//! A walk's moves, kept so that any of them can be looked at without walking again.

use super::bans::Bans;
use super::bounds::Bounds;
use super::surroundings::{Choice, choices_among, in_reach};
use super::visits::Visits;
use super::walker::{Step, Walk};
use crate::board::Cell;
use crate::rules::{Forbidden, Moves, WalkRules};

/// So many moves share a rectangle, by which a search can pass over them all.
const CHUNK: usize = 256;

/// The cells of a walk so far. A cell's index is the number of moves made to get there.
///
/// ```
/// use caracole::{Budget, rules::WalkRules, walk::{Walk, WalkPath}};
/// let mut walk = Walk::new(&WalkRules::new("knight".parse()?))?;
/// let mut path = WalkPath::of(&walk);
/// walk.advance(100, &Budget::default(), |step| Ok(path.push(step)))?;
/// assert_eq!(path.choices(1).iter().filter(|choice| choice.is_open).count(), 7);
/// # Ok::<(), caracole::Error>(())
/// ```
#[derive(Debug)]
pub struct WalkPath {
    rules: WalkRules,
    piece: Moves,
    cells: Vec<Cell>,
    /// For each cell, whether the piece came to it by stepping back.
    retraced: Vec<bool>,
    /// Around each `CHUNK` of cells and the first of the next, so that every move lies within one.
    chunks: Vec<Bounds>,
}

impl WalkPath {
    /// The memory that it takes for each move, near enough.
    pub const BYTES_PER_MOVE: u64 = (size_of::<Cell>() + size_of::<bool>()) as u64;

    /// The start of a walk.
    ///
    /// # Panics
    /// If the walk has made a move.
    pub fn of(walk: &Walk) -> WalkPath {
        assert_eq!(walk.moves(), 0);
        WalkPath {
            rules: walk.rules.clone(),
            piece: walk.piece.clone(),
            cells: vec![walk.cell()],
            retraced: vec![false],
            chunks: vec![Bounds::of(walk.cell())],
        }
    }

    /// Adds the walk's next move.
    pub fn push(&mut self, step: Step) {
        let last = self.chunks.last_mut().expect("the start has a chunk");
        *last = last.with(step.cell);
        if self.cells.len().is_multiple_of(CHUNK) {
            self.chunks.push(Bounds::of(step.cell));
        }
        self.cells.push(step.cell);
        self.retraced.push(step.back);
    }

    /// The start, and the cell after each move.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Whether a move was a step back.
    ///
    /// # Panics
    /// Like all that take `moves`, if it does not have that many.
    pub fn is_retraced(&self, moves: usize) -> bool {
        self.retraced[moves]
    }

    /// The rectangle that holds its first moves.
    pub fn bounds(&self, moves: usize) -> Bounds {
        let whole_chunks = moves / CHUNK;
        let of_chunks = self.chunks[..whole_chunks].iter().copied().fold(Bounds::of(self.cells[0]), Bounds::joined);
        let rest = self.cells[whole_chunks * CHUNK..=moves].iter().copied();
        rest.fold(of_chunks, Bounds::with)
    }

    /// The indices of the cells that may lie in an area, or whose next move may pass through it, in order.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = usize> {
        let chunks = (0..self.chunks.len()).filter(move |&chunk| self.chunks[chunk].overlaps(area));
        chunks.flat_map(|chunk| chunk * CHUNK..self.cells.len().min((chunk + 1) * CHUNK))
    }

    /// What [`Walk::choices`] was after some moves. It depends only on the moves that came near the piece.
    pub fn choices(&self, moves: usize) -> Vec<Choice> {
        let board = self.rules.board();
        let from = self.cells[moves];
        let last_ring = || self.cells[..=moves].iter().filter_map(|&cell| board.ring_at(cell)).max();
        let targets = in_reach(board, &self.piece, from, last_ring);
        let area = targets.iter().copied().fold(Bounds::of(from), Bounds::with);
        // A lame leap also depends on the cells that it passes over.
        let is_lame = self.rules.forbidden.contains(&Forbidden::Lame);
        let matters = |cell: Cell| area.overlaps(Bounds::of(cell)) && (is_lame || targets.binary_search(&cell).is_ok());

        let mut visits = Visits::new(self.rules.visits, true);
        let mut bans = Bans::new(&self.rules, &self.piece);
        for index in self.near(area).take_while(|&index| index <= moves) {
            let cell = self.cells[index];
            if matters(cell) && !self.retraced[index] {
                visits.add(board.label(cell).expect("the path is on the board"), 0);
            }
            if index < moves && !bans.is_empty() {
                let next = self.cells[index + 1];
                if Bounds::of(cell).with(next).overlaps(area) {
                    bans.record(cell, next, self.retraced[index + 1]);
                }
            }
        }
        choices_among(&self.rules, from, targets, &visits, Some(&bans))
    }
}
