//! A number for each label, which starts as 0. Only the pages that are written to take room, since riders leave most of the
//! board empty.

const PAGE: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct LabelMap {
    pages: Vec<Option<Box<[u32; PAGE]>>>,
    /// How many pages take room.
    held: u64,
}

impl LabelMap {
    pub fn get(&self, label: u64) -> u32 {
        let Ok(label) = u32::try_from(label).map(|label| label as usize) else { return 0 };
        self.pages.get(label / PAGE).and_then(Option::as_ref).map_or(0, |page| page[label % PAGE])
    }

    #[inline(always)]
    pub fn set(&mut self, label: u32, value: u32) {
        let index = label as usize / PAGE;
        if index >= self.pages.len() {
            self.pages.resize(index + 1, None);
        }
        let page = self.pages[index].get_or_insert_with(|| {
            self.held += 1;
            Box::new([0; PAGE])
        });
        page[label as usize % PAGE] = value;
    }

    pub fn bytes(&self) -> u64 {
        (self.pages.capacity() * size_of::<usize>()) as u64 + self.held * (16 + size_of::<[u32; PAGE]>() as u64)
    }
}
