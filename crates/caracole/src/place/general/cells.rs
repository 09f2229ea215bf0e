//! What is known of each label that is still in play: the armies that it is closed to, and the piece on it.
//!
//! Labels come in *pages*, and a page is kept in the way that suits its use:
//!
//! | Page | For | Kept as |
//! |---|---|---|
//! | Absent | Cells that nothing has touched | Nothing |
//! | Sparse | The odd piece, as riders leave them | A sorted list |
//! | Dense | The cells round an army | A run of the *arena*, where a label is reached by its *index* |
//! | Packed | The cells between a leading army and one that lags | The same bytes, compressed |

use super::mask::{self, Mask};
use crate::bits;
use crate::board::{Board, Cell, Numbering, with_numbering};
use crate::rules::LeftOut;
use bytemuck::Pod;
use std::collections::BTreeMap;
use std::ops::Range;

/// Tests cross many pages on small boards.
pub const PAGE: usize = if cfg!(test) { 1 << 9 } else { 1 << 14 };
const PAGE_LABELS: u64 = PAGE as u64;
/// A page with more cells than this becomes dense.
const MOST_SPARSE_CELLS: usize = PAGE / 256;
/// Dense pages whose place in the arena is remembered.
const SHORTCUTS: usize = 256;
/// The arena goes on for this many cells, so that a whole word of them can be read from any index.
const PADDING: usize = 64;
/// A page's entry in the tree, with what the allocator adds.
const BYTES_PER_PAGE: usize = 200;

#[derive(Clone, Copy, Debug)]
struct SparseCell<M> {
    offset: u16,
    owner: Option<u8>,
    closed: M,
}

#[derive(Clone, Debug)]
enum Page<M> {
    Sparse(Vec<SparseCell<M>>),
    /// The index of its first label.
    Dense(usize),
    Packed {
        closed: Box<[u8]>,
        pieces: Box<[u8]>,
    },
}

impl<M> Page<M> {
    /// Outside the arena.
    fn bytes(&self) -> usize {
        BYTES_PER_PAGE
            + match self {
                Page::Sparse(cells) => size_of_val(&cells[..]),
                Page::Dense(_) => 0,
                Page::Packed { closed, pieces } => closed.len() + pieces.len(),
            }
    }
}

#[derive(Clone, Debug)]
pub struct Cells<M> {
    armies: usize,
    /// A dense page has these closed to every army. On any other, they are passed over.
    left_out: LeftOut,
    pages: BTreeMap<u64, Page<M>>,
    /// By index: the armies that a leap keeps out, or all of them if the cell is taken.
    pub closed: Vec<M>,
    /// For each 64 indices, a word of each army's pieces.
    pub pieces: Vec<u64>,
    /// The number of the page that has each run of the arena.
    tenants: Vec<Option<u64>>,
    /// The first indices of runs that no page has.
    free: Vec<usize>,
    /// Pages' numbers and first indices, by the low bits of the numbers.
    shortcuts: Box<[(u64, usize); SHORTCUTS]>,
    /// Nobody will look at a lower label, so there is no need to close one.
    pub held_from: u64,
    page_bytes: usize,
}

const NO_SHORTCUT: (u64, usize) = (u64::MAX, 0);

fn offset(label: u64) -> usize {
    (label % PAGE_LABELS) as usize
}

/// The labels of the page that holds one.
pub fn page_of(label: u64) -> Range<u64> {
    let start = label - label % PAGE_LABELS;
    start..start + PAGE_LABELS
}

impl<M: Mask> Cells<M> {
    pub fn new(armies: usize, left_out: LeftOut) -> Cells<M> {
        assert!(armies <= 8 * size_of::<M>());
        Cells {
            armies,
            left_out,
            pages: BTreeMap::new(),
            closed: Vec::new(),
            pieces: Vec::new(),
            tenants: Vec::new(),
            free: Vec::new(),
            shortcuts: Box::new([NO_SHORTCUT; SHORTCUTS]),
            held_from: 0,
            page_bytes: 0,
        }
    }

    /// A label's index, if its page is dense and was lately used. It holds until pages are released or packed.
    #[inline(always)]
    pub fn shortcut(&self, label: u64) -> Option<usize> {
        let number = label / PAGE_LABELS;
        let (known, first) = self.shortcuts[number as usize % SHORTCUTS];
        (known == number).then(|| first + offset(label))
    }

    /// A label's index, for which its page is made dense.
    #[inline(always)]
    pub fn index(&mut self, label: u64) -> usize {
        self.shortcut(label).unwrap_or_else(|| self.make_dense(label))
    }

    #[inline(never)]
    fn make_dense(&mut self, label: u64) -> usize {
        let number = label / PAGE_LABELS;
        let first = match self.pages.get(&number) {
            Some(&Page::Dense(first)) => first,
            _ => self.move_to_arena(number),
        };
        self.shortcuts[number as usize % SHORTCUTS] = (number, first);
        first + offset(label)
    }

    fn move_to_arena(&mut self, number: u64) -> usize {
        let first = self.blank_run();
        self.tenants[first / PAGE] = Some(number);
        match self.replace(number, Page::Dense(first)) {
            Some(Page::Sparse(cells)) => {
                for SparseCell { offset, owner, closed } in cells {
                    self.closed[first + usize::from(offset)] = closed;
                    if let Some(army) = owner {
                        self.take_index(first + usize::from(offset), army.into());
                    }
                }
            }
            Some(Page::Packed { closed, pieces }) => {
                let words = self.words_of(first);
                unpack(&closed, &mut self.closed[first..first + PAGE]);
                unpack(&pieces, &mut self.pieces[words]);
            }
            _ => {}
        }
        for label in self.left_out.among(page_of(number * PAGE_LABELS)) {
            self.closed[first + offset(label)] = M::ALL;
        }
        first
    }

    /// The first index of a page's worth of untouched cells.
    fn blank_run(&mut self) -> usize {
        let Some(first) = self.free.pop() else {
            let first = self.closed.len().saturating_sub(PADDING);
            self.closed.resize(first + PAGE + PADDING, M::NONE);
            self.pieces.resize(self.closed.len() / 64 * self.armies, 0);
            self.tenants.push(None);
            return first;
        };
        let words = self.words_of(first);
        self.closed[first..first + PAGE].fill(M::NONE);
        self.pieces[words].fill(0);
        first
    }

    /// Where a dense page's pieces are.
    fn words_of(&self, first: usize) -> Range<usize> {
        first / 64 * self.armies..(first + PAGE) / 64 * self.armies
    }

    fn replace(&mut self, number: u64, page: Page<M>) -> Option<Page<M>> {
        self.page_bytes += page.bytes();
        let old = self.pages.insert(number, page)?;
        self.forget(number, &old);
        Some(old)
    }

    fn forget(&mut self, number: u64, page: &Page<M>) {
        self.page_bytes -= page.bytes();
        if let Page::Dense(first) = page {
            self.tenants[first / PAGE] = None;
            self.free.push(*first);
            self.shortcuts[number as usize % SHORTCUTS] = NO_SHORTCUT;
        }
    }

    /// Closes what some leaps from a cell land on, by working out each label.
    #[inline(never)]
    pub fn close_leaps(&mut self, board: &Board, cell: Cell, leaps: &[Cell], victims: M) {
        with_numbering!(*board, numbering => {
            for &leap in leaps {
                if let Some(target) = numbering.label(cell + leap) {
                    self.close(target, victims);
                }
            }
        });
    }

    #[inline(always)]
    pub fn close(&mut self, label: u64, victims: M) {
        match self.shortcut(label) {
            Some(index) => self.closed[index] |= victims,
            None if label < self.held_from => {}
            None => self.mark(label, victims, None),
        }
    }

    #[inline(always)]
    pub fn take(&mut self, label: u64, army: usize) {
        match self.shortcut(label) {
            Some(index) => self.take_index(index, army),
            None => self.mark(label, M::ALL, Some(army as u8)),
        }
    }

    #[inline(always)]
    fn take_index(&mut self, index: usize, army: usize) {
        self.closed[index] = M::ALL;
        self.pieces[index / 64 * self.armies + army] |= 1 << (index % 64);
    }

    /// Records some of the 64 cells from an index as an army's pieces. The caller closes them.
    #[inline(always)]
    pub fn add_pieces(&mut self, index: usize, army: usize, cells: u64) {
        let word = index / 64 * self.armies + army;
        self.pieces[word] |= cells << (index % 64);
        self.pieces[word + self.armies] |= cells >> 1 >> (63 - index % 64);
    }

    /// An army's pieces on the 64 cells from an index.
    #[inline(always)]
    pub fn pieces_at(&self, index: usize, army: usize) -> u64 {
        let word = index / 64 * self.armies + army;
        bits::word_at(&[self.pieces[word], self.pieces[word + self.armies]], index % 64)
    }

    /// Adds each army's pieces on some indices to its count.
    #[inline(always)]
    pub fn count(&self, indices: Range<usize>, counts: &mut [u64]) {
        for word in indices.start / 64..indices.end.div_ceil(64) {
            let within = bits::mask_within(word, indices.clone());
            for (count, pieces) in counts.iter_mut().zip(&self.pieces[word * self.armies..]) {
                *count += u64::from((pieces & within).count_ones());
            }
        }
    }

    /// Closes or takes a cell of any kind of page.
    #[inline(never)]
    fn mark(&mut self, label: u64, closed: M, owner: Option<u8>) {
        let page = self.pages.entry(label / PAGE_LABELS).or_insert_with(|| {
            self.page_bytes += BYTES_PER_PAGE;
            Page::Sparse(Vec::new())
        });
        match page {
            Page::Sparse(cells) if cells.len() < MOST_SPARSE_CELLS => {
                let offset = offset(label) as u16;
                match cells.binary_search_by_key(&offset, |cell| cell.offset) {
                    Ok(found) => {
                        cells[found].closed |= closed;
                        cells[found].owner = cells[found].owner.or(owner);
                    }
                    Err(gap) => {
                        cells.insert(gap, SparseCell { offset, owner, closed });
                        self.page_bytes += size_of::<SparseCell<M>>();
                    }
                }
            }
            _ => {
                let index = self.make_dense(label);
                self.closed[index] |= closed;
                if let Some(army) = owner {
                    self.take_index(index, army.into());
                }
            }
        }
    }

    /// The first of some labels that is not closed to an army, or else their end.
    #[inline(always)]
    pub fn first_open(&mut self, labels: Range<u64>, army: M) -> u64 {
        let mut label = labels.start;
        while label < labels.end {
            let end = labels.end.min(page_of(label).end);
            if let Some(index) = self.shortcut(label) {
                label = self.first_open_from(index, label..end, army);
            } else {
                label = self.first_open_on_page(label..end, army);
                if label < end && self.left_out.holds(label) {
                    label += 1;
                    continue;
                }
            }
            if label < end {
                break;
            }
        }
        label
    }

    #[inline(always)]
    fn first_open_from(&self, index: usize, labels: Range<u64>, army: M) -> u64 {
        let open = mask::first_open(&self.closed, index..index + (labels.end - labels.start) as usize, army);
        labels.start + (open - index) as u64
    }

    #[inline(never)]
    fn first_open_on_page(&mut self, labels: Range<u64>, army: M) -> u64 {
        let mut label = labels.start;
        match self.pages.get(&(label / PAGE_LABELS)) {
            None => label,
            Some(Page::Sparse(cells)) => {
                let from = cells.partition_point(|cell| usize::from(cell.offset) < offset(label));
                for cell in &cells[from..] {
                    if usize::from(cell.offset) > offset(label) || cell.closed & army == M::NONE {
                        break;
                    }
                    label += 1;
                }
                label.min(labels.end)
            }
            Some(_) => {
                let index = self.make_dense(label);
                self.first_open_from(index, labels, army)
            }
        }
    }

    /// The labels of the first page that it has.
    pub fn first_page(&self) -> Option<Range<u64>> {
        self.pages.first_key_value().map(|(number, _)| page_of(number * PAGE_LABELS))
    }

    /// The label and the army of each piece on that page, if it is sparse.
    pub fn first_pieces(&self) -> Option<impl Iterator<Item = (u64, usize)>> {
        let (number, Page::Sparse(cells)) = self.pages.first_key_value()? else { return None };
        let piece =
            move |cell: &SparseCell<M>| Some((number * PAGE_LABELS + u64::from(cell.offset), cell.owner?.into()));
        Some(cells.iter().filter_map(piece))
    }

    /// Lets go of the pages that lie below a label.
    pub fn release(&mut self, label: u64) {
        debug_assert!(label <= self.held_from);
        while let Some(first) = self.pages.first_entry().filter(|first| *first.key() < label / PAGE_LABELS) {
            let (number, page) = first.remove_entry();
            self.forget(number, &page);
        }
    }

    pub fn dense_pages(&self) -> usize {
        self.tenants.len() - self.free.len()
    }

    /// Packs the dense pages whose labels are idle, and returns how many they were.
    pub fn pack(&mut self, is_idle: impl Fn(Range<u64>) -> bool) -> usize {
        let mut packed = 0;
        for run in 0..self.tenants.len() {
            let Some(number) = self.tenants[run].filter(|number| is_idle(page_of(number * PAGE_LABELS))) else {
                continue;
            };
            let closed = pack(&self.closed[run * PAGE..][..PAGE]);
            let pieces = pack(&self.pieces[self.words_of(run * PAGE)]);
            self.replace(number, Page::Packed { closed, pieces });
            packed += 1;
        }
        packed
    }

    pub fn bytes(&self) -> u64 {
        (self.closed.capacity() * size_of::<M>() + self.pieces.capacity() * 8 + self.page_bytes) as u64
    }
}

fn pack<T: Pod>(items: &[T]) -> Box<[u8]> {
    // A copy, since shrinking a buffer in place would leave the heap full of holes.
    lz4_flex::compress(bytemuck::cast_slice(items))[..].into()
}

fn unpack<T: Pod>(bytes: &[u8], items: &mut [T]) {
    lz4_flex::decompress_into(bytes, bytemuck::cast_slice_mut(items)).expect("these bytes never left memory");
}
