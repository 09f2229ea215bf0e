//! Every question that a source answers. They come in a random order of labels, since a source may keep its place.

use crate::oracle::{Oracle, Piece};
use caracole::board::{Cell, Point, Window};
use caracole::error::ErrorKind;
use caracole::measure::{Grid, Measure};
use caracole::sequence::{Ending, Selection, View};
use caracole::source::Cutoff;
use caracole::source::{Placed, Source};
use caracole::{BigInt, Budget};
use rand::{Rng, SeedableRng, rngs::SmallRng, seq::IndexedRandom};

/// How often each question is asked.
const ROUNDS: usize = 12;

pub fn run(source: &mut Source, oracle: &Oracle, budget: &Budget) {
    fn is_send(_: &impl Send) {}
    is_send(source);
    let mut trial = Trial { source, oracle, random: SmallRng::seed_from_u64(oracle.cells) };
    trial.counts();
    trial.scans();
    trial.windows();
    trial.patches();
    trial.cells();
    trial.moves();
    trial.terms();
    trial.table();
    #[cfg(feature = "picture")]
    trial.picture();
    trial.mistakes();
    budget.cancel();
    assert_eq!(*source.counts(oracle.cells / 2).unwrap_err().kind(), ErrorKind::Cancelled);
}

struct Trial<'a> {
    source: &'a mut Source,
    oracle: &'a Oracle,
    random: SmallRng,
}

fn big<T: Into<BigInt> + Copy>(numbers: &[T]) -> Vec<BigInt> {
    numbers.iter().map(|&number| number.into()).collect()
}

impl Trial<'_> {
    /// The first, the last, and some between.
    fn labels(&mut self) -> Vec<u64> {
        let cells = self.oracle.cells;
        (0..ROUNDS).map(|_| self.random.random_range(0..cells)).chain([0, cells - 1]).collect()
    }

    /// The rings that are whole among the cells.
    fn rings(&self) -> u64 {
        self.oracle.game.board().ring(self.oracle.cells)
    }

    fn expect_piece(&self, found: Option<&Placed>, expected: Option<Piece>) {
        let board = self.oracle.game.board();
        let told = |it: Piece| (it.army, it.label.into(), board.cell(it.label).into(), it.on_move.into());
        let found = found.cloned().map(|it| (it.army, it.label, it.point, it.on_move));
        assert_eq!(found, expected.map(told));
    }

    fn counts(&mut self) {
        for cells in self.labels().into_iter().chain([self.oracle.cells]) {
            assert_eq!(self.source.counts(cells).unwrap(), big(&self.oracle.counts(cells)), "{cells} cells");
        }
        let board = self.oracle.game.board();
        let (count, first) = (self.rings().min(5), self.rings().saturating_sub(5));
        let inside =
            |ring: u64| self.oracle.counts(ring.checked_sub(1).map_or(0, |it| board.cells_within(it).unwrap()));
        let in_ring = |ring| inside(ring + 1).iter().zip(inside(ring)).map(|(a, b)| BigInt::from(a - b)).collect();
        let expected: Vec<Vec<BigInt>> = (first..first + count).map(in_ring).collect();
        assert_eq!(self.source.ring_counts(first, count).unwrap(), expected);
        let of_first_army = View::Ring(0).terms(self.source, self.rings()).unwrap();
        assert!(of_first_army[first as usize..].iter().eq(expected.iter().map(|ring| &ring[0])));
    }

    fn scans(&mut self) {
        for pair in self.labels().chunks(2) {
            let labels = pair[0].min(pair[1])..pair[0].max(pair[1]) + 1;
            let (mut found, mut reached) = (Vec::new(), labels.start);
            let scanned = self.source.scan(labels.clone(), |span| {
                assert!(reached <= span.labels().start && span.labels().end <= labels.end);
                reached = span.labels().end;
                found.extend(span.labels().filter_map(|label| Some((label, span.owner(label)?))));
                Ok(())
            });
            let expected = self.oracle.pieces_below(labels.end).filter(|piece| piece.label >= labels.start);
            assert!(scanned.is_ok() && expected.map(|piece| (piece.label, piece.army)).eq(found), "{labels:?}");
        }
    }

    /// Windows may reach off the board, and past the cells of a stored one.
    fn windows(&mut self) {
        let (oracle, board) = (self.oracle, self.oracle.game.board());
        let expect = |array: caracole::measure::Array, end: u64| {
            let (low, high) = (array.window().low().to_cell().unwrap(), array.window().high().to_cell().unwrap());
            let cells = (low.y..=high.y).rev().flat_map(|y| (low.x..=high.x).map(move |x| Cell::new(x, y)));
            let owner = |label| oracle.piece_on(label).map_or(0, |piece| piece.army as u8 + 1);
            let expected = cells.map(|cell| board.label(cell).filter(|&label| label < end).map_or(255, owner));
            assert!(expected.eq(array.values().iter().copied()), "{low:?} to {high:?}");
        };
        for label in self.labels() {
            let corner = board.cell(label);
            let size = Cell::new(self.random.random_range(-6..=6), self.random.random_range(-6..=6));
            expect(self.source.array(&Window::between(corner, corner + size), Cutoff::default()).unwrap(), u64::MAX);
        }
        for cells in [1, oracle.cells / 7, oracle.cells] {
            expect(
                self.source.array(&Window::of_first(board, cells).unwrap(), Cutoff::first(&cells.into())).unwrap(),
                cells,
            );
        }
    }

    fn patches(&mut self) {
        let oracle = self.oracle;
        let moves = oracle.moves().len() as u64 / 2;
        let moment = self.source.moment(moves).unwrap();
        for (level, moment) in [(0, None), (0, Some(&moment)), (1, None), (3, None), (4, None)] {
            let centre = oracle.game.board().cell(self.random.random_range(0..oracle.cells / 4));
            let origin = Cell::new((centre.x >> level) - 4, (centre.y >> level) - 3);
            let patch = self
                .source
                .patch(
                    &Grid { origin: origin.into(), level, columns: 9, rows: 7 },
                    Cutoff { cells: None, moment },
                    Measure::Shares,
                )
                .unwrap();
            for (column, row) in (0..63).map(|index| (index % 9, index / 9)) {
                let (side, low) = (1 << level, origin + Cell::new(column as i64, row as i64));
                let block = (0..side * side).map(|index| low * side + Cell::new(index % side, index / side));
                let Some(labels) = block.map(|cell| oracle.label_of(cell)).collect::<Option<Vec<u64>>>() else {
                    continue;
                };
                assert!(patch.is_shown(column, row));
                let pieces = labels.iter().filter_map(|&label| oracle.piece_on(label));
                let pieces: Vec<Piece> = pieces.filter(|piece| moment.is_none() || piece.on_move <= moves).collect();
                for army in 0..oracle.armies() {
                    let count = pieces.iter().filter(|piece| piece.army == army).count();
                    let (share, exact) = (patch.share(army, column, row), 255.0 * count as f64 / labels.len() as f64);
                    let is_close = (f64::from(share) - exact).abs() < 2.0 && (share == 0) == (count == 0);
                    assert!(is_close, "level {level} at {low:?}: {share} for {exact}");
                }
            }
        }
    }

    fn cells(&mut self) {
        let oracle = self.oracle;
        for label in self.labels().into_iter().chain(0..ROUNDS as u64) {
            let (history, piece) = (self.source.cell(label).unwrap(), oracle.piece_on(label));
            let cell = oracle.game.board().cell(label);
            assert_eq!((&history.label, &history.point), (&label.into(), &Point::from(cell)));
            assert_eq!(self.source.owner(label).unwrap(), piece.map(|piece| piece.army));
            assert_eq!(self.source.cell_at(cell).unwrap(), history);
            self.expect_piece(history.piece.as_ref(), piece);
            assert_eq!(history.blockers.len(), if piece.is_some() { 0 } else { oracle.armies() });
            for (victim, blocker) in history.blockers.iter().enumerate() {
                self.expect_piece(blocker.as_ref(), oracle.blocker(victim, label));
            }
        }
    }

    fn moves(&mut self) {
        let (oracle, moves) = (self.oracle, self.oracle.moves());
        assert_eq!(self.source.moves_within(oracle.cells).unwrap(), moves.len().into());
        let chosen: Vec<&Piece> = (0..ROUNDS).filter_map(|_| moves.choose(&mut self.random)).collect();
        for piece in chosen.into_iter().chain(moves.last()) {
            let history = self.source.one_move(piece.on_move).unwrap();
            self.expect_piece(Some(&history.piece), Some(*piece));
            for skipped in &history.skipped {
                let label = u64::try_from(&skipped.label).unwrap();
                self.expect_piece(Some(&skipped.blocker), oracle.blocker(piece.army, label));
            }
            let made = &moves[..piece.on_move as usize];
            let pieces = (0..oracle.armies()).map(|army| made.iter().filter(|piece| piece.army == army).count());
            let moment = self.source.moment(piece.on_move).unwrap();
            assert_eq!(moment.pieces(), big(&pieces.collect::<Vec<_>>()));
            assert_eq!(*moment.used_cells(), made.iter().map(|piece| piece.label + 1).max().unwrap().into());
        }
    }

    fn terms(&mut self) {
        for (view, all) in self.oracle.sequences().into_iter().filter(|(_, all)| !all.is_empty()) {
            for skip in [0, self.random.random_range(0..all.len()), all.len() - 1] {
                let expected = &all[skip..all.len().min(skip + 200)];
                let (mut selection, mut found) = (Selection::first(expected.len() as u64), Vec::new());
                selection.skip = skip.into();
                let listed = view.parse::<View>().unwrap().each_term(self.source, &selection, |term| {
                    found.push(term);
                    Ok(())
                });
                assert_eq!((listed, found), (Ok(Ending::Complete), big(expected)), "{view} after {skip}");
            }
        }
    }

    fn table(&mut self) {
        let mut csv = Vec::new();
        self.source
            .write_csv(
                &Window::of_first(self.oracle.game.board(), 1000).unwrap(),
                Cutoff::first(&1000.into()),
                &mut csv,
            )
            .unwrap();
        let row = |label| {
            let (Cell { x, y }, piece) = (self.oracle.game.board().cell(label), self.oracle.piece_on(label));
            let ending = piece.map_or("0,".into(), |piece| format!("{},{}", piece.army + 1, piece.on_move));
            format!("{label},{x},{y},{ending}")
        };
        assert!(String::from_utf8(csv).unwrap().lines().skip(1).eq((0..1000).map(row)));
    }

    /// The command line's tests compare a live game's pixels with its cells.
    #[cfg(feature = "picture")]
    fn picture(&mut self) {
        let draw = |source: &mut Source| {
            let (mut svg, mut picture) = (Vec::new(), caracole::Picture::of(source).centre(Cell::default()).radius(4));
            picture.write(caracole::picture::PictureFormat::Svg, &mut svg).map(|()| svg).unwrap()
        };
        assert!(draw(self.source) == draw(&mut Source::live(&self.oracle.game, &Budget::default())));
    }

    fn mistakes(&mut self) {
        let (source, no_army) = (&mut *self.source, View::Army(self.oracle.armies()));
        let outcomes = [
            source.counts(-1).map(drop),
            source.owner(-1).map(drop),
            source.cell(-1).map(drop),
            source.ring_counts(-1, 1).map(drop),
            source.moment(-1).map(drop),
            source.one_move(0).map(drop),
            no_army.terms(source, 1).map(drop),
            source.scan(0..u64::MAX, |_| Ok(())),
        ];
        for (index, outcome) in outcomes.into_iter().enumerate() {
            assert_eq!(*outcome.unwrap_err().kind(), ErrorKind::Input, "mistake {index}");
        }
        let vast = source.array(&Window::around(Cell::default(), 1_000_000), Cutoff::default()).unwrap_err();
        let is_small = source.is_recorded() || source.game().board().cells_within(1_000_000).is_none();
        let is_out_of_reach = is_small && *vast.kind() == ErrorKind::Input;
        assert!(is_out_of_reach || matches!(vast.kind(), ErrorKind::TooLarge { .. }), "{vast:?}");
    }
}
