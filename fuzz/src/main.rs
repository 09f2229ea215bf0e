//! The first byte picks a decoder, and the rest is its input. None may panic, hang or run away with memory.
#![no_main]

use caracole::__private::source::{Grid, Source};
use caracole::__private::tiles::{Header, Node, NodeId, Store, Tiled};
use caracole::__private::{explore::Session, game::file, number};
use caracole::{Cell, Game, Placement, Result, reference_board};
use caracole_check::{Certificate, Segment};
use std::sync::Arc;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((which, bytes)) = input.split_first() else { return };
    match which % 7 {
        0 => {
            _ = Game::from_toml(&file::decode(bytes)).map(|game| assert_eq!(Game::from_toml(&game.to_toml()), Ok(game)))
        }
        1 => words(&String::from_utf8_lossy(bytes)),
        2 => _ = Certificate::from_json(bytes).map(|certificate| accepted(&certificate)),
        3 => certificate(bytes),
        4 => _ = Node::decode(bytes, 1).map(|node| assert_eq!(node.encode(), bytes)),
        5 => forged_board(bytes),
        _ => requests(bytes),
    }
});

fn words(text: &str) {
    _ = (number::integer(text), number::pair(text), Game::default().with_attacks(text));
    if let Ok(game) = text.parse::<Game>() {
        assert_eq!(Game::from_toml(&game.to_toml()), Ok(game));
    }
}

fn requests(bytes: &[u8]) {
    let mut session = Session::new(1 << 24, None);
    // Proving is long by design, and has its own cases above.
    let quick = |line: &&[u8]| !line.windows(5).any(|word| word == b"prove");
    bytes.split(|&byte| byte == b'\n').take(4).filter(quick).for_each(|line| drop(session.handle(line)));
}

fn accepted(certificate: &Certificate) -> bool {
    let mut questions = 0;
    let mut go_on = |_, cells| {
        questions += 1;
        cells < 200_000 && questions < 20
    };
    caracole_check::check(certificate, &mut go_on).is_ok()
}

/// A well-shaped certificate, which reaches the mathematics. If it is accepted it has to be true.
fn certificate(bytes: &[u8]) {
    let mut bytes = bytes.iter().copied();
    let mut next = |below: u32| u32::from(bytes.next().unwrap_or(0)) % below;
    let (armies, start_ring, period) = (1 + next(2), next(3), 1 + next(2));
    let offsets: Vec<Vec<(i32, i32)>> =
        (0..armies).map(|_| (0..=next(2)).map(|_| (next(5) as i32 - 2, next(5) as i32 - 2)).collect()).collect();
    let keeps_out: Vec<Vec<u8>> = (0..armies).map(|_| (0..armies).map(|_| next(2) as u8).collect()).collect();
    let ranks = (0..armies).map(|_| next(21).into()).collect();
    let mut leg = |index: u32| {
        let (mut cells, mut growth, mut segments) =
            (2 * (start_ring + index / 4) + 1 + index % 4 / 2, 2 * period, Vec::new());
        for last in [false, false, true] {
            let len = if last { 1 } else { 1 + next(4) };
            let (a, b) = if last { (cells, growth) } else { (next(cells / len + 1), next(growth / len + 1)) };
            (cells, growth) = (cells - a * len, growth - b * len);
            let word = (0..len).map(|_| next(armies + 1).to_string()).collect();
            segments.extend((a + b > 0).then_some(Segment { word, a, b }));
        }
        segments
    };
    let legs = (0..4 * period).map(&mut leg).collect();
    let certificate = Certificate { offsets, keeps_out, start_ring, period, ranks, legs };
    if accepted(&certificate) {
        let piece = |offsets: &Vec<_>| offsets.iter().map(|(x, y)| format!("@{x},{y}")).collect::<Vec<_>>().join("+");
        let rows: Vec<String> =
            certificate.keeps_out.iter().map(|row| row.iter().map(u8::to_string).collect()).collect();
        let game: Game = certificate.offsets.iter().map(piece).collect::<Vec<_>>().join(" ").parse().unwrap();
        let words = |k| certificate.legs.iter().flatten().map(move |it| it.word.repeat((it.a + it.b * k) as usize));
        let claimed: String = (0..40).flat_map(words).collect();
        let start = (2 * start_ring * (2 * start_ring + 1)) as usize;
        let played = reference_board(&game.with_attacks(&rows.join(",")).unwrap(), start + claimed.len());
        assert!(claimed.bytes().map(|letter| letter - b'0').eq(played[start..].iter().copied()), "{certificate:?}");
    }
}

/// Nodes and counts of any shape, as a file with its hashes made good could hold.
struct Forgery(Vec<u8>);

impl Store for Forgery {
    fn node(&mut self, id: NodeId) -> Result<Arc<Node>> {
        let (height, index) = ((id.0 >> 8) as u8, id.0 as u8);
        let bytes = self.0.iter().copied().cycle().skip(4 * usize::from(index) + 4 * usize::from(height));
        let child = |byte: u8| if byte == 0 { 0 } else { u128::from(height.wrapping_sub(1)) << 8 | u128::from(byte) };
        let mut node = vec![height];
        node.extend(bytes.clone().take(if height > 0 { 4 } else { 0 }).flat_map(|byte| child(byte).to_le_bytes()));
        node.extend(bytes.take([16384, 0].get(usize::from(height)).map_or(8192, |&len| len)));
        Node::decode(&node, 2).map(Arc::new)
    }

    fn rings(&mut self, _: u64) -> Result<Vec<u64>> {
        let counts = self.0.iter().rev().cycle().zip(0..512u64);
        Ok(counts.map(|(&byte, index)| (index / 2).pow(2) * u64::from(byte) / 200).collect())
    }
}

fn forged_board(bytes: &[u8]) {
    let [low, high, rest @ ..] = bytes else { return };
    let header = Header { cells: u64::from(u16::from_le_bytes([*low, *high])), root: NodeId(24 << 8 | 1) };
    let Ok(mut board) = Tiled::new(&Game::default(), header, Box::new(Forgery(rest.to_vec()))) else { return };
    _ = board.verify(&mut |_| Ok(()));
    for level in [0, 3, 4, 9] {
        _ = board.shares(&Grid { origin: Cell::new(-4, -4).into(), level, columns: 8, rows: 8 });
    }
    _ = caracole::__private::source::explain::cell(&mut board, &(header.cells / 2).into());
    _ = caracole::__private::source::explain::one_move(&mut board, &(1 + header.cells / 9).into());
    _ = board.placement().and_then(|mut resumed: Placement| resumed.play_to(header.cells + 500, |_| {}));
}
