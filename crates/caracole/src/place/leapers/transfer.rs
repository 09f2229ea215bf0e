//! Takes planes from one layout to another.

use super::layout::Layout;
use std::ops::Range;

/// Where some slots of the new layout come from.
enum Source {
    /// The old layout lacks their columns.
    Zeros(usize),
    Slots(Range<usize>),
    /// So many words of a fold, from one slot of its block on.
    Repeats {
        block: Range<usize>,
        first: usize,
        len: usize,
    },
}

pub struct Transfer {
    sources: Vec<Source>,
    slots: usize,
}

impl Transfer {
    pub fn new(old: &Layout, new: &Layout) -> Transfer {
        let (mut sources, mut old_segments) = (Vec::new(), old.segments().peekable());
        for segment in new.segments() {
            let (mut column, end) = (segment.columns.start, segment.columns.start + segment.slots.len() as i64);
            while column < end {
                while old_segments.next_if(|it| it.columns.end <= column).is_some() {}
                let (source, stop) = match old_segments.peek() {
                    None => (Source::Zeros((end - column) as usize), end),
                    Some(next) if column < next.columns.start => {
                        (Source::Zeros((next.columns.start.min(end) - column) as usize), next.columns.start.min(end))
                    }
                    Some(held) => {
                        let (offset, stop) = ((column - held.columns.start) as usize, held.columns.end.min(end));
                        let (period, len) = (held.slots.len(), (stop - column) as usize);
                        let first = held.slots.start + if offset < period { offset } else { offset % period };
                        match first + len <= held.slots.end {
                            true => (Source::Slots(first..first + len), stop),
                            false => (Source::Repeats { block: held.slots.clone(), first, len }, stop),
                        }
                    }
                };
                match (sources.last_mut(), source) {
                    (Some(Source::Slots(last)), Source::Slots(next)) if last.end == next.start => last.end = next.end,
                    (_, source) => sources.push(source),
                }
                column = stop;
            }
        }
        Transfer { sources, slots: new.slots }
    }

    /// `spare` is left with the plane's old memory.
    pub fn apply(&self, plane: &mut Vec<u64>, spare: &mut Vec<u64>) {
        if spare.capacity() < self.slots || spare.capacity() > 2 * self.slots + 64 {
            *spare = Vec::with_capacity(self.slots + self.slots / 8 + 32);
        }
        spare.clear();
        for source in &self.sources {
            match source {
                Source::Zeros(len) => spare.resize(spare.len() + len, 0),
                Source::Slots(slots) => spare.extend_from_slice(&plane[slots.clone()]),
                Source::Repeats { block, len, .. } if block.len() == 1 => {
                    spare.resize(spare.len() + len, plane[block.start])
                }
                Source::Repeats { block, first, len } => {
                    let mut slot = *first;
                    spare.extend((0..*len).map(|_| {
                        let next = if slot + 1 == block.end { block.start } else { slot + 1 };
                        plane[std::mem::replace(&mut slot, next)]
                    }));
                }
            }
        }
        std::mem::swap(plane, spare);
    }
}
