//! A value for each label. Only the pages that are written to take room, since riders leave most of the board empty.

use std::ops::Range;

pub const PAGE: u64 = 256;

type LabelPage<T> = [T; PAGE as usize];

#[derive(Clone, Debug, Default)]
pub struct Pages<T> {
    pages: Vec<Option<Box<LabelPage<T>>>>,
    /// The pages before this one have been let go.
    released: usize,
    /// How many pages take room.
    held: u64,
}

impl<T: Copy + Default> Pages<T> {
    #[inline(always)]
    pub fn page_of(&self, label: u64) -> Option<&LabelPage<T>> {
        self.pages.get(usize::try_from(label / PAGE).ok()?)?.as_deref()
    }

    #[inline(always)]
    pub fn get(&self, label: u64) -> T {
        self.page_of(label).map_or_else(T::default, |page| page[(label % PAGE) as usize])
    }

    /// The label must not have been released.
    #[inline(always)]
    pub fn get_mut(&mut self, label: u64) -> &mut T {
        let index = (label / PAGE) as usize;
        if self.pages.get(index).is_none_or(Option::is_none) {
            self.add_page(index);
        }
        &mut self.pages[index].as_mut().expect("the page is there by now")[(label % PAGE) as usize]
    }

    #[cold]
    fn add_page(&mut self, index: usize) {
        debug_assert!(index >= self.released);
        if index >= self.pages.len() {
            self.pages.resize(index + 1, None);
        }
        self.pages[index] = Some(Box::new([T::default(); PAGE as usize]));
        self.held += 1;
    }

    /// The first run of labels among these whose pages are all there.
    pub fn first_written(&self, labels: Range<u64>) -> Option<Range<u64>> {
        let pages = labels.start / PAGE..labels.end.div_ceil(PAGE).min(self.pages.len() as u64);
        let first = pages.clone().find(|&page| self.pages[page as usize].is_some())?;
        let end = (first..pages.end).find(|&page| self.pages[page as usize].is_none()).unwrap_or(pages.end);
        let run = labels.start.max(first * PAGE)..labels.end.min(end * PAGE);
        (!run.is_empty()).then_some(run)
    }

    /// Lets go of the labels below `label`.
    pub fn release(&mut self, label: u64) {
        let end = (label / PAGE).min(self.pages.len() as u64) as usize;
        for page in self.pages.get_mut(self.released..end).into_iter().flatten() {
            if page.take().is_some() {
                self.held -= 1;
            }
        }
        self.released = self.released.max(end);
    }

    pub fn bytes(&self) -> u64 {
        (self.pages.capacity() * size_of::<usize>()) as u64 + self.held * (16 + size_of::<LabelPage<T>>() as u64)
    }
}
