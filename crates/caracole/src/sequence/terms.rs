//! Integer sequences read off a board.

use super::batches::{Emit, collected, emit_all, one_by_one};
use super::cells::CellReader;
use super::nonzero;
use super::reshaping::reshaped;
use super::rings;
use super::selection::{Ending, Selection};
use super::stopped::Stopped;
use super::term::Term;
use super::view::{View, signed};
use crate::board::{Cell, Point};
use crate::budget::{Reservation, Unit};
use crate::error::Result;
use crate::source::{Source, out_of_reach};
use crate::stage::Holder;
use num_bigint::BigInt;
use num_traits::Zero;

/// The most terms held at once, for each army.
const BATCH: u64 = 1 << 18;
/// After so many cells with no term, it finds out whether the game leaps a thousand times as far.
const LONG_GAP: u64 = 1 << 27;

impl View {
    /// The first `count` terms of a sequence, or all of them if the game ends sooner.
    ///
    /// ```
    /// use caracole::{sequence::View, source::Source};
    ///
    /// let mut board = Source::live(&Default::default(), &Default::default());
    /// assert_eq!(View::Army(0).terms(&mut board, 5)?, [0, 2, 5, 9, 11].map(Into::into));
    /// assert_eq!("turns".parse::<View>()?.terms(&mut board, 4)?, [0, -1, 2, -3].map(Into::into));
    /// # Ok::<(), caracole::Error>(())
    /// ```
    pub fn terms(self, source: &mut Source, count: u64) -> Result<Vec<BigInt>> {
        collected(count, &source.budget().clone(), |emit| self.each_batch(source, &Selection::first(count), emit))
    }

    /// Hands `emit` any terms of a sequence, as they are found. If the source's limit or the selection's effort comes
    /// first, it fails with [`OutOfReach`](crate::error::ErrorKind::OutOfReach).
    pub fn each_term(
        self,
        source: &mut Source,
        selection: &Selection,
        emit: impl FnMut(BigInt) -> Result<()>,
    ) -> Result<Ending> {
        self.each_batch(source, selection, &mut one_by_one(emit))
    }

    pub(crate) fn each_batch(self, source: &mut Source, selection: &Selection, emit: Emit) -> Result<Ending> {
        self.check(source.game())?;
        let stopped = selection.last_move.as_ref().map(|moves| Stopped::new(source, moves)).transpose()?;
        let shortcut = match self.counted() {
            Some(holder) => rings::shortcut(source, holder, selection, stopped.as_ref())?,
            None => nonzero::shortcut(source, self, selection, stopped.as_ref())?,
        };
        let mut list = |selection: &Selection, emit: Emit| {
            let mut reader = TermReader { source, selection };
            match (selection.along, self, &stopped) {
                (Some(step), View::Owner | View::Move | View::Rank | View::Signed, _) => {
                    reader.spoke(self, step, stopped.as_ref(), emit)
                }
                (_, _, Some(stopped)) => reader.read_stopped(self, stopped, emit),
                _ => reader.read(self, emit),
            }
        };
        reshaped(selection, shortcut, &mut list, emit)
    }
}

/// A term in a list that may have doubled, apart from its digits.
const TERM_BYTES: u64 = 96;

/// Takes some labels, as people see them: one label, and the distance of each from it.
type LabelSink<'a> = &'a mut dyn FnMut(&Term, &[u64]) -> Result<()>;

struct TermReader<'a> {
    source: &'a mut Source,
    selection: &'a Selection,
}

impl TermReader<'_> {
    fn read(&mut self, view: View, emit: Emit) -> Result<Ending> {
        let skip = &self.selection.skip;
        self.selection.check_not_along()?;
        let count = self.available(view)?;
        match (view, view.holder()) {
            _ if count == 0 => Ok(()),
            (View::Turns | View::Labels, _) => self.turns(view, count, emit),
            (_, Some(holder)) => {
                let mut from = if skip.is_zero() { BigInt::ZERO } else { self.source.nth(holder, skip)? };
                self.labels(holder, &mut from, count, &mut |base, offsets| emit_all(at_offsets(base, offsets), emit))
            }
            (_, None) => match view.counted() {
                Some(holder) => rings::each_count(self.source, holder, skip, count, emit),
                None => self.each_cell(view, count, emit),
            },
        }?;
        Ok(if count < self.selection.count { Ending::Over } else { Ending::Complete })
    }

    fn read_stopped(&mut self, view: View, stopped: &Stopped, emit: Emit) -> Result<Ending> {
        let Selection { skip, count, .. } = self.selection;
        let lasting = stopped.lasting_terms(self.source, view)?;
        let early = u64::try_from((&lasting - skip).clamp(BigInt::ZERO, (*count).into())).expect("it is a count");
        let selection = &Selection { count: early, ..self.selection.clone() };
        TermReader { source: self.source, selection }.read(view, emit)?;

        let mut to_skip = u64::try_from((skip - lasting).max(BigInt::ZERO)).unwrap_or(u64::MAX);
        let left = std::cell::Cell::new(count - early);
        stopped.later_terms(self.source, view, &|| left.get() > 0, &mut |terms| {
            let skipped = to_skip.min(terms.len() as u64);
            let taken = left.get().min(terms.len() as u64 - skipped);
            to_skip -= skipped;
            left.set(left.get() - taken);
            if taken == 0 { Ok(()) } else { emit(&terms[skipped as usize..][..taken as usize]) }
        })?;
        Ok(if left.get() > 0 { Ending::Over } else { Ending::Complete })
    }

    /// How many of the terms that are asked for exist. That is all of them, unless the game ends.
    fn available(&mut self, view: View) -> Result<u64> {
        let Selection { skip, count, .. } = self.selection;
        let skip = u64::try_from(skip).unwrap_or(u64::MAX);
        let needed = skip.saturating_add(*count);
        let board = self.source.game().board();
        if board.cells().is_none() && self.source.game().last_move().is_none() {
            return Ok(*count);
        }
        let terms = match (view, &mut self.source.log) {
            (View::Turns | View::Labels, Some(log)) => log.play_moves(needed)?,
            _ => {
                let cells = self.source.whole_game()?.expect("the game ends");
                match (view, view.holder()) {
                    (_, Some(holder)) => {
                        let found = self.source.count_up_to(holder, &needed.into(), &cells.into())?;
                        found.try_into().expect("they are no more than the cells")
                    }
                    (View::Ring(_) | View::EmptyInRing, _) => board.ring(cells - 1) + 1,
                    _ => cells,
                }
            }
        };
        Ok(terms.saturating_sub(skip).min(*count))
    }

    /// Hands `take` the first `count` labels of a kind from `from` on, and moves that past them.
    fn labels(&mut self, holder: Holder, from: &mut BigInt, mut count: u64, take: LabelSink) -> Result<()> {
        let limit = self.source.limit();
        let effort = self.selection.effort;
        let end_of_effort = limit.clone().min(&*from + effort);
        let mut len = count.clamp(64, BATCH);
        let mut found = Vec::new();
        while count > 0 {
            // A game may be found to settle on the way.
            let is_endless = self.source.is_endless();
            let end = if is_endless { &limit } else { &end_of_effort };
            len = u64::try_from(end - &*from).map_or(len, |left| left.min(len));
            if *from >= *end {
                return Err(out_of_reach(&limit.min(effort.into())));
            }
            let most = count.min(BATCH) as usize;
            self.find_offsets(holder, from, len, most, &mut found)?;
            take(&(&*from + self.source.game().first_label()).into(), &found)?;
            count -= found.len() as u64;
            *from += if found.len() == most { found[most - 1] + 1 } else { len };
            if found.is_empty() && (is_endless || len >= LONG_GAP && self.source.leaps_to(&(&*from << 10))?) {
                // The next may be 10^100 cells away.
                let passed = holder.among(from, &self.source.ranks(from)?);
                *from = self.source.nth(holder, &passed)?;
            } else if found.len() <= most / 4 && (len < BATCH || !is_endless) {
                len *= 2;
            }
        }
        Ok(())
    }

    /// Fills `found` with the first `most` cells of a kind among `len` cells, each as its distance from `from`.
    fn find_offsets(
        &mut self,
        holder: Holder,
        from: &BigInt,
        len: u64,
        most: usize,
        found: &mut Vec<u64>,
    ) -> Result<()> {
        found.clear();
        let mut after_last_span = 0;
        self.source.scan_from(from, len, &mut |span, base| {
            if holder == Holder::Nobody {
                found.extend((after_last_span..span.leg.start - base).take(most - found.len()));
                after_last_span = span.leg.end() - base;
            }
            let room = most - found.len();
            // Unlike `extend`, `for_each` reads a word's bits in one loop.
            let keep = |label| found.push(label - base);
            match holder {
                _ if room == 0 => {}
                Holder::Army(army) => span.pieces(army).take(room).for_each(keep),
                _ => span.cells(holder == Holder::AnyArmy).take(room).for_each(keep),
            }
            Ok(())
        })?;
        if holder == Holder::Nobody {
            found.extend((after_last_span..len).take(most - found.len()));
        }
        Ok(())
    }

    /// The label of each move. Unless they are in a log, it reads a batch of each army's labels, and deals them out in
    /// order of play.
    fn turns(&mut self, view: View, count: u64, emit: Emit) -> Result<()> {
        let turns = self.source.game().rules().turns.clone();
        let first = self.source.game().first_label();
        let armies = self.source.game().armies().len();
        let shown = |label: Term, army| if view == View::Turns { signed(label, army, armies) } else { label };
        let mut made = self.selection.skip.clone();
        if let Some(log) = &mut self.source.log {
            let last = u64::try_from(&made + count).unwrap_or(u64::MAX);
            log.demand_moves(last)?;
            let moves = (last - count + 1..=last).map(|on_move| log.entry(on_move));
            return emit_all(moves.map(|it| shown((it.label + first).into(), it.army)), emit);
        }
        let mut cursors = Vec::new();
        for (army, pieces) in turns.pieces_after(&made).iter().enumerate() {
            cursors.push(self.source.nth(Holder::Army(army), pieces)?);
        }
        let (batch, _memory) = self.batch_of_terms(BATCH * armies as u64);
        let mut terms = vec![Vec::new(); armies];
        let mut left = count;
        while left > 0 {
            let moves = left.min(batch);
            let before = turns.pieces_after(&made);
            let after = turns.pieces_after(&(&made + moves));
            for (army, own) in terms.iter_mut().enumerate() {
                let count = u64::try_from(&after[army] - &before[army]).expect("they are no more than the moves");
                self.labels(Holder::Army(army), &mut cursors[army], count, &mut |base, offsets| {
                    own.extend(at_offsets(base, offsets).map(|label| shown(label, army)));
                    Ok(())
                })?;
            }
            let mut hands: Vec<_> = terms.iter_mut().map(|own| own.drain(..)).collect();
            let deal = |army: usize| hands[army].next().expect("it has a label for each of its moves");
            emit_all(turns.movers_after(&made).take(moves as usize).map(deal), emit)?;
            made += moves;
            left -= moves;
        }
        Ok(())
    }

    /// How many terms to hold at once, up to `most`, and the memory for them.
    fn batch_of_terms(&self, most: u64) -> (u64, Reservation) {
        let term_bytes = TERM_BYTES + self.selection.skip.bits() / 4;
        let memory = self.source.budget().reserve_cache(most * term_bytes);
        ((memory.bytes() / term_bytes).max(64), memory)
    }

    fn each_cell(&mut self, view: View, count: u64, emit: Emit) -> Result<()> {
        let mut reader = CellReader::new(self.source, view, self.selection.skip.clone(), None)?;
        let mut left = count;
        while left > 0 {
            // The cells up to the limit come first, so that they are listed before the error.
            let room = u64::try_from(self.source.limit() - &reader.label).unwrap_or(u64::MAX);
            let len = left.min(BATCH).min(room.max(1));
            reader.read(self.source, len, emit)?;
            left -= len;
        }
        Ok(())
    }

    fn spoke(&mut self, view: View, step: Cell, stopped: Option<&Stopped>, emit: Emit) -> Result<Ending> {
        self.selection.check_spoke_moves()?;
        let Selection { skip, count, .. } = self.selection;
        let board = self.source.game().board();
        let end = stopped.map(|it| it.cells.clone()).or(self.source.whole_game()?.map(BigInt::from));
        let last_move = stopped.map(|it| it.moment.moves());
        let mut point = Point::new(skip * step.x, skip * step.y);
        for done in 1..=*count {
            let label = match point.label(board) {
                Some(label) if end.as_ref().is_none_or(|end| label < *end) => label,
                None if point.is_too_far_for(board) && end.is_none() => return Err(out_of_reach(&self.source.limit())),
                _ => return Ok(Ending::Over),
            };
            CellReader::new(self.source, view, label, last_move)?.read(self.source, 1, emit)?;
            self.source.budget().report(Unit::Terms, done, *count)?;
            point = point.offset(step);
        }
        Ok(Ending::Complete)
    }
}

fn at_offsets(base: &Term, offsets: &[u64]) -> impl Iterator<Item = Term> {
    offsets.iter().map(move |&offset| base + &offset.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::error::ErrorKind;
    use crate::place::reference_moves;
    use crate::rules::Game;
    use crate::rules::random::random_variant;
    use crate::sequence::selection::Transform;
    use rand::{Rng, SeedableRng, rngs::SmallRng};

    fn read(game: &Game, view: &str, skip: u64, count: u64) -> Result<Vec<BigInt>> {
        let mut source = Source::live(game, &Budget::default()).with_limit(1 << 30);
        let mut found = Vec::new();
        view.parse::<View>()?.each_term(
            &mut source,
            &Selection { skip: skip.into(), ..Selection::first(count) },
            |term| {
                found.push(term);
                Ok(())
            },
        )?;
        Ok(found)
    }

    #[test]
    #[ignore = "slow"]
    fn starting_later_gives_the_same_terms() {
        for game in ["knight zebra", "queen knight"].map(|game| game.parse::<Game>().unwrap()) {
            for view in "empty occupied turns owner move rank signed lead army:2 ring:1 ring:0".split(' ') {
                let all = read(&game, view, 0, 400).unwrap();
                for skip in [1, 2, 133, 399] {
                    assert_eq!(read(&game, view, skip, 400 - skip).unwrap(), all[skip as usize..], "{view}");
                }
            }
        }
    }

    #[test]
    fn a_board_that_stops_has_the_terms_of_its_own_pieces() {
        let mut random = SmallRng::seed_from_u64(5);
        for _ in 0..60 {
            let game = random_variant(&mut random);
            let moves = reference_moves(&game, random.random_range(1..150));
            let Some(farthest) = moves.iter().map(|it| it.1).max().filter(|&label| label < 20_000) else { continue };
            let board = game.board();
            let cells = 0..board.cells_within(board.ring(farthest)).unwrap();
            let on = |label: u64| moves.iter().position(|it| it.1 == label);
            let is_first_armys = |label: &u64| on(*label).is_some_and(|at| moves[at].0 == 0);
            let by_ring = |is_counted: &dyn Fn(&u64) -> bool| {
                let in_ring =
                    |ring| cells.clone().filter(|it| board.ring(*it) == ring && is_counted(it)).count() as u64;
                (0..=board.ring(farthest)).map(in_ring).collect()
            };
            let views: [(View, Vec<u64>); 6] = [
                (View::Labels, moves.iter().map(|it| it.1).collect()),
                (View::Army(0), cells.clone().filter(is_first_armys).collect()),
                (View::Empty, cells.clone().filter(|&label| on(label).is_none()).collect()),
                (View::Move, cells.clone().map(|label| on(label).map_or(0, |at| at as u64 + 1)).collect()),
                (View::Ring(0), by_ring(&is_first_armys)),
                (View::EmptyInRing, by_ring(&|&label| on(label).is_none())),
            ];
            for (view, all) in views {
                let (skip, count) = (random.random_range(0..=all.len()), random.random_range(1..=all.len() + 2));
                let last_move = Some(moves.len().into());
                let selection = Selection { skip: skip.into(), last_move, ..Selection::first(count as u64) };
                let mut found = Vec::new();
                let ending = view.each_term(&mut Source::live(&game, &Budget::default()), &selection, |term| {
                    found.push(u64::try_from(term).unwrap());
                    Ok(())
                });
                assert!(found.iter().eq(all.iter().skip(skip).take(count)), "{view} of {}", game.arguments());
                assert_eq!(ending.unwrap() == Ending::Over, found.len() < count);
            }
        }
    }

    #[test]
    fn skipping_nonzero_terms_or_sums_is_the_same_as_reading_them() {
        let mut random = SmallRng::seed_from_u64(6);
        for round in 0..120 {
            let game = if round < 10 { Game::default() } else { random_variant(&mut random) };
            let mut source = Source::live(&game, &Budget::default()).with_limit(20_000);
            let last_move = random.random_bool(0.3).then(|| random.random_range(1..40).into());
            let steps = "nonzero abs,nonzero,differences differences,nonzero nonzero,runs sums sums,differences sums,sums \
                nonzero,sums";
            let steps: Vec<&str> = steps.split(' ').collect();
            let then = Transform::list(steps[round % steps.len()]).unwrap();
            for view in "army:1 army:2 empty occupied turns labels owner move rank signed ring:0 ring:1".split(' ') {
                let mut list = |skip: usize, count: u64| {
                    let (last_move, then) = (last_move.clone(), then.clone());
                    let selection = Selection { skip: skip.into(), last_move, then, ..Selection::first(count) };
                    let view: View = view.parse().unwrap();
                    collected(count, &Budget::default(), |emit| view.each_batch(&mut source, &selection, emit))
                };
                let Ok(all) = list(0, 50) else { continue };
                for skip in [1, 2, random.random_range(3..45)] {
                    let expected: Vec<BigInt> = all.iter().skip(skip).take(5).cloned().collect();
                    assert_eq!(list(skip, 5).unwrap(), expected, "{view} of {}", game.arguments());
                }
            }
        }
    }

    #[test]
    fn a_view_without_terms_stops_at_the_limit() {
        let full = Game::default().with_attacks("none").unwrap();
        let outcome = read(&full, "empty", 0, 1);
        let error = outcome.unwrap_err();
        assert_eq!(*error.kind(), ErrorKind::OutOfReach { limit: Some(1 << 30) });
        assert!(error.to_string().contains("1,073,741,824 cells"));
    }
}
