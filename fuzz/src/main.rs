//! The first byte picks a decoder, and the rest is its input. None may panic, hang or run away with memory.
#![no_main]

use caracole::{Budget, Game, Proof, number, reference_board};
use caracole_check::{Certificate, Segment};
use caracole_explore::Session;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((which, bytes)) = input.split_first() else { return };
    match which % 5 {
        0 => game_file(&String::from_utf8_lossy(bytes)),
        1 => words(&String::from_utf8_lossy(bytes)),
        2 => proof_file(bytes),
        3 => certificate(bytes),
        _ => requests(bytes),
    }
});

fn game_file(text: &str) {
    if let Ok(game) = Game::from_toml(text) {
        assert_eq!(Game::from_toml(&game.to_toml()), Ok(game));
    }
}

fn proof_file(bytes: &[u8]) {
    if Certificate::from_json(bytes).is_ok_and(|certificate| accepted(&certificate)) {
        _ = Proof::from_json(bytes, &Budget::new(1 << 24));
    }
}

fn words(text: &str) {
    _ = (number::integer(text), number::pair(text), Game::default().with_attacks(text));
    if let Ok(game) = text.parse::<Game>() {
        assert_eq!(Game::from_toml(&game.to_toml()), Ok(game));
    }
}

fn requests(bytes: &[u8]) {
    let mut session = Session::new(&Budget::new(1 << 24), None);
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
