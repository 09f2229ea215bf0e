//! Words with far-flung indices, all of which start as 0.
//!
//! A walk that marches off along a line only ever comes back to its last few. A hash map would miss the cache on every step of it,
//! so the words are kept in order for as long as they come nearly in order.

use rustc_hash::FxHashMap;

/// A word may join the ordered ones this far from their end.
const TAIL: usize = 32;

#[derive(Debug, Default)]
pub struct Scattered {
    hashed: FxHashMap<u64, u64>,
    /// Those from this index on...
    ordered_from: u64,
    /// ...are here instead, each after its index.
    ordered: Vec<(u64, u64)>,
}

impl Scattered {
    /// Where an index is among the ordered ones, or would be.
    fn search(&self, index: u64) -> Result<usize, usize> {
        let tail = self.ordered.len().saturating_sub(TAIL);
        match self.ordered[tail..].iter().rposition(|entry| entry.0 <= index) {
            Some(last) if self.ordered[tail + last].0 == index => Ok(tail + last),
            Some(last) => Err(tail + last + 1),
            None => self.ordered[..tail].binary_search_by_key(&index, |entry| entry.0),
        }
    }

    pub fn get(&self, index: u64) -> u64 {
        if index < self.ordered_from {
            return self.hashed.get(&index).copied().unwrap_or(0);
        }
        self.search(index).map_or(0, |found| self.ordered[found].1)
    }

    pub fn add(&mut self, index: u64, amount: u64) {
        if index >= self.ordered_from {
            match self.search(index) {
                Ok(found) => return self.ordered[found].1 += amount,
                Err(gap) if gap + TAIL >= self.ordered.len() => return self.ordered.insert(gap, (index, amount)),
                Err(_) => self.hash_all(),
            }
        }
        *self.hashed.entry(index).or_default() += amount;
    }

    fn hash_all(&mut self) {
        if let Some(&(last, _)) = self.ordered.last() {
            self.ordered_from = last + 1;
        }
        self.hashed.extend(std::mem::take(&mut self.ordered));
    }

    /// Removes the words below an index, and returns each after its own.
    pub fn take_below(&mut self, end: u64) -> impl Iterator<Item = (u64, u64)> {
        let ordered = self.ordered.partition_point(|entry| entry.0 < end);
        self.hashed.extract_if(move |&index, _| index < end).chain(self.ordered.drain(..ordered))
    }

    /// The most bytes that it can hold while so many more words are added.
    pub fn bytes_after(&self, words: usize) -> u64 {
        /// An entry of the map, with its share of the empty ones.
        const ENTRY: usize = 20;
        // While a table doubles, it holds the old one as well. The ordered words may all have to join it.
        let entries = self.hashed.len() + self.ordered.len() + words;
        let capacity = self.hashed.capacity();
        let hashed = if entries > capacity { capacity + 2 * capacity.max(entries - words) } else { capacity };
        ENTRY as u64 * hashed as u64 + size_of_val(&self.ordered[..]) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng, rngs::SmallRng};
    use std::collections::BTreeMap;

    #[test]
    fn it_agrees_with_a_plain_map_as_a_walk_marches_and_turns_back() {
        let mut random = SmallRng::seed_from_u64(1);
        let mut words = Scattered::default();
        let mut plain = BTreeMap::new();
        for front in 100..20_000u64 {
            let behind = if random.random_bool(0.002) { front } else { 20 };
            let index = front - random.random_range(0..behind);
            words.add(index, front);
            *plain.entry(index).or_insert(0) += front;
            let asked = random.random_range(0..front + 5);
            assert_eq!(words.get(asked), plain.get(&asked).copied().unwrap_or(0));
            assert_eq!(words.get(index), plain[&index]);
        }
        assert!(words.ordered.len() > TAIL && !words.hashed.is_empty());
        assert_eq!(words.take_below(u64::MAX).collect::<BTreeMap<_, _>>(), plain);
    }
}
