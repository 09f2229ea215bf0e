//! The first byte picks a decoder, and the rest is its input. None may panic, hang or run away with memory.
#![no_main]

#[path = "../../crates/caracole/src/proof/tampering.rs"]
mod tampering;

use caracole::place::reference_board;
use caracole::proof::Proof;
use caracole::{Budget, Game, number};
use caracole_check::{Certificate, Refusal, Segment, Stage};
use caracole_explore::Session;
use std::sync::LazyLock;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((which, bytes)) = input.split_first() else { return };
    match which % 6 {
        0 => game_file(&String::from_utf8_lossy(bytes)),
        1 => words(&String::from_utf8_lossy(bytes)),
        2 => proof_file(bytes),
        3 => certificate(bytes),
        4 => staged_certificate(bytes),
        _ => requests(bytes),
    }
});

fn game_file(text: &str) {
    if let Ok(game) = Game::from_toml(text) {
        assert_eq!(Game::from_toml(&game.to_toml()), Ok(game));
    }
}

fn proof_file(bytes: &[u8]) {
    if let Ok(certificate) = caracole_swing::Certificate::from_json(bytes) {
        _ = caracole_swing::check(&certificate, 1 << 24, &|_| false);
    }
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
        cells < 200_000 && questions < 200
    };
    caracole_check::check(certificate, u64::MAX, &mut go_on).is_ok()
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
            if a + b > 0 {
                segments.push(Segment { word, a, b: b.into() });
            }
        }
        segments
    };
    let legs = (0..4 * period).map(&mut leg).collect();
    let stages = vec![Stage { period, periods: None, legs }];
    let version = 1 + next(2) as u8;
    assert_refused_or_true(&Certificate { version, offsets, keeps_out, start_ring, ranks, stages });
}

/// True proofs of small games, the last of which changes its pattern.
static PROOFS: LazyLock<Vec<Certificate>> = LazyLock::new(|| {
    let proof = |name: &str| Proof::find(&name.parse().unwrap(), &Budget::default()).unwrap().unwrap().to_json();
    let found =
        ["knight", "wazir wazir", "wazir ferz", "ferz knight", "knight wazir", "@1,0", "@1,0+@0,1 ferz"].map(proof);
    let saved = include_str!("../../crates/caracole-cli/tests/data/v2/proof.json");
    found
        .iter()
        .map(String::as_str)
        .chain([saved])
        .map(|json| Certificate::from_json(json.as_bytes()).unwrap())
        .collect()
});

/// A true certificate, cut into stages at will, which must be accepted. Then it is damaged, up to three times.
fn staged_certificate(bytes: &[u8]) {
    let mut pairs = bytes.chunks_exact(2).map(|pair| u32::from(u16::from_le_bytes([pair[0], pair[1]])));
    let mut next = |below: u32| pairs.next().unwrap_or(0) % below;
    let mut certificate = PROOFS[next(PROOFS.len() as u32) as usize].clone();
    (0..next(8)).for_each(|_| tampering::restate(&mut certificate, &mut next));
    assert!(accepted(&certificate), "{certificate:?}");
    for _ in 0..=next(3) {
        let damages = tampering::damages(&certificate);
        damages[next(damages.len() as u32) as usize](&mut certificate);
        // More damage can be done only to what still has its shape.
        if caracole_check::rings_to_replay(&certificate, &mut || false) != Err(Refusal::Stopped) {
            return;
        }
        assert_refused_or_true(&certificate);
    }
}

fn assert_refused_or_true(certificate: &Certificate) {
    if accepted(certificate) {
        let (pieces, attacks) = tampering::game_of(certificate);
        let game = pieces.parse::<Game>().unwrap().with_attacks(&attacks).unwrap();
        let cells_before = |ring: u32| (2 * ring * (2 * ring + 1)) as usize;
        let played = reference_board(&game, cells_before(tampering::last_start(certificate).min(400) + 80));
        let mut pairs = tampering::claimed(certificate).zip(&played[cells_before(certificate.start_ring)..]);
        assert!(pairs.all(|(claimed, &played)| claimed == played), "{certificate:?}");
    }
}
