//! Takes planes from one layout to another. The copying is worked out once, and then done to each plane.

use super::column::Column;
use super::layout::{FoldLayout, LayoutPart};
use std::ops::Range;

/// Where the next slots of the new layout come from.
enum Copying {
    /// So many zeros, since the old layout lacks their columns.
    Zeros(usize),
    Slots(Range<usize>),
    /// `len` words of a fold, going round its block from the slot `first`.
    Repeats {
        block: Range<usize>,
        first: usize,
        len: usize,
    },
}

impl Copying {
    /// For some columns that lie within a part of the old layout.
    fn from_part(part: &LayoutPart, columns: Range<Column>) -> Copying {
        let len = columns.end.since(columns.start);
        let offset = columns.start.since(part.columns.start);
        let period = part.slots.len();
        // Dividing is slow, and most parts are not folds.
        let first = part.slots.start + if offset < period { offset } else { offset % period };
        if first + len <= part.slots.end {
            Copying::Slots(first..first + len)
        } else {
            Copying::Repeats { block: part.slots.clone(), first, len }
        }
    }
}

pub struct Transfer {
    steps: Vec<Copying>,
    /// In the new layout.
    slots: usize,
}

impl Transfer {
    pub fn new(old: &FoldLayout, new: &FoldLayout) -> Transfer {
        let mut transfer = Transfer { steps: Vec::new(), slots: new.slots };
        let mut old_parts = old.parts().peekable();
        for part in new.parts() {
            // Of a fold, only the first copy is stored.
            let end = part.columns.start + part.slots.len();
            let mut column = part.columns.start;
            while column < end {
                while old_parts.next_if(|old_part| old_part.columns.end <= column).is_some() {}
                let stop;
                match old_parts.peek() {
                    Some(old_part) if old_part.columns.start <= column => {
                        stop = old_part.columns.end.min(end);
                        transfer.push(Copying::from_part(old_part, column..stop));
                    }
                    later_part => {
                        stop = later_part.map_or(end, |it| it.columns.start.min(end));
                        transfer.push(Copying::Zeros(stop.since(column)));
                    }
                }
                column = stop;
            }
        }
        transfer
    }

    /// Adds a step, as part of the last if it can.
    fn push(&mut self, step: Copying) {
        match (self.steps.last_mut(), step) {
            (Some(Copying::Slots(last)), Copying::Slots(next)) if last.end == next.start => last.end = next.end,
            (_, step) => self.steps.push(step),
        }
    }

    /// `spare` is left with the plane's old memory.
    pub fn apply(&self, plane: &mut Vec<u64>, spare: &mut Vec<u64>) {
        if spare.capacity() < self.slots || spare.capacity() > 2 * self.slots + 64 {
            *spare = Vec::with_capacity(self.slots + self.slots / 8 + 32);
        }
        spare.clear();
        for step in &self.steps {
            match step {
                Copying::Zeros(len) => spare.resize(spare.len() + len, 0),
                Copying::Slots(slots) => spare.extend_from_slice(&plane[slots.clone()]),
                Copying::Repeats { block, len, .. } if block.len() == 1 => {
                    spare.resize(spare.len() + len, plane[block.start])
                }
                Copying::Repeats { block, first, len } => {
                    let mut slot = *first;
                    spare.extend((0..*len).map(|_| {
                        let word = plane[slot];
                        slot = if slot + 1 == block.end { block.start } else { slot + 1 };
                        word
                    }));
                }
            }
        }
        debug_assert_eq!(spare.len(), self.slots);
        std::mem::swap(plane, spare);
    }
}
