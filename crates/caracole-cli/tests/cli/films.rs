//! Films, by what their frames show.

use crate::drawing::{GOLD, Picture, RED, draw, film, gif};
use crate::support::{Folder, can_run, succeeds};

#[test]
fn a_film_runs_from_the_first_piece_to_the_whole_board() {
    let (folder, options) = (Folder::new(), "--slow-moves 2 --seconds 1 --size 120");
    let reds: Vec<usize> =
        gif(&folder, &format!("--radius 60 {options}")).iter().map(|frame| frame.0.count(RED)).collect();
    assert!(reds.len() == 23 && reds[0] == 0 && reds[1] > 20 && reds[22] > 1500, "{reds:?}");
    assert_eq!(film(&folder, &format!("--walk knight {options}")).len(), 23);
}

#[test]
fn the_opening_has_its_rings_in_view_and_the_rush_never_stalls() {
    let frames = film(&Folder::new(), "--radius 200 --size 200");
    for (index, frame) in frames[..25].iter().enumerate() {
        let edges = (0..200)
            .flat_map(|along| [frame.at(along, 0), frame.at(along, 199), frame.at(0, along), frame.at(199, along)]);
        let is_gold = |[red, _, blue]: [u8; 3]| red > 220 && blue < 150;
        assert!(frame.count(GOLD) > 20 && !edges.into_iter().any(is_gold), "frame {index}");
    }
    assert!(frames.windows(2).all(|pair| pair[0].pixels[..200 * 200] != pair[1].pixels[..200 * 200]));
}

#[test]
fn the_camera_keeps_up_with_a_first_row_that_crosses_the_board() {
    for board in ["inward:16", "rows:16"] {
        let frames = film(&Folder::new(), &format!("--board {board} --slow-moves 16 --seconds 1 --size 320"));
        assert!(frames[..16].iter().all(|frame| frame.count(GOLD) > 10), "{board}");
    }
}

#[test]
fn a_gif_keeps_its_colours_and_its_time() {
    let folder = Folder::new();
    let frames = gif(&folder, "--walk knight --size 400 --seconds 3 --slow-moves 3 --no-labels --fps 30");
    let (start, rush) = ([0x14, 0xa0, 0x4a], &frames[3..frames.len() - 1]);
    assert!(rush.iter().all(|(frame, _)| frame.count(start) > 5));
    // Close up, the piece is a knight and not a marker.
    assert!(rush[45..].iter().all(|(frame, _)| frame.count(GOLD) > 5));
    assert_eq!(frames.iter().map(|frame| frame.1).sum::<u16>(), 3 * 90 + 300 + 300);
}

#[test]
fn a_range_of_moves_starts_and_ends_on_its_moves() {
    let (folder, view) = (Folder::new(), "--center 20,-3 --radius 15 --size 124");
    let frames = film(&folder, &format!("--move 1500..4000 --slow-moves 0 --seconds 1 --fps 5 {view}"));
    assert_eq!(frames.len(), 6);
    for (frame, on_move) in [(&frames[0], 1500), (&frames[5], 4000)] {
        let still = draw(&folder, &format!("render --move {on_move} {view}"));
        let middles = (0..31 * 31).map(|cell| (cell % 31 * 4 + 2, cell / 31 * 4 + 2));
        assert!(middles.filter(|&(x, y)| frame.at(x, y) != still.at(x, y)).count() < 20, "move {on_move}");
    }
}

/// Without the edges of cells, which a film spreads over more pixels than a picture does.
fn blurred(picture: &Picture) -> Picture {
    let ((width, height), light) = (picture.size(), |value: u8| f64::from(value).powf(2.2));
    let mean = |square: usize, channel: usize| {
        let (left, top) = (square % (width / 10) * 10, square / (width / 10) * 10);
        let sum: f64 = (0..100).map(|it| light(picture.at(left + it % 10, top + it / 10)[channel])).sum();
        (sum / 100.0).powf(1.0 / 2.2) as u8
    };
    Picture {
        width: width / 10,
        pixels: (0..width / 10 * (height / 10)).map(|it| [0, 1, 2].map(|channel| mean(it, channel))).collect(),
    }
}

#[test]
fn a_zoom_goes_from_one_picture_to_the_other_on_any_kind_of_board() {
    let (folder, game) = (Folder::new(), "ferz knight");
    folder.ok(&format!("place {game} --radius 8000 -o board.caracole"));
    folder.ok(&format!("prove {game} -o proof.json"));
    for (source, view) in
        [(game, "shares"), ("board.caracole", "grain"), ("proof.json", "shares"), ("proof.json", "grain")]
    {
        let options = format!("{source} --size 160x90 --view {view}");
        let frames =
            film(&folder, &format!("{options} --zoom 4000..30 --start-center 0,0 --center 90,70 --seconds 1 --fps 9"));
        assert_eq!((frames.len(), frames[0].size()), (9, (160, 90)));
        for (frame, window) in [(&frames[0], "--radius 4000"), (&frames[8], "--center 90,70 --radius 30")] {
            let difference =
                blurred(frame).mean_difference(&blurred(&draw(&folder, &format!("render {options} {window}"))));
            assert!(difference < 3.0, "{options} {window}: {difference}");
        }
        let backwards = film(&folder, &format!("{options} --zoom 30..4000 --start-center 90,70 --seconds 1 --fps 9"));
        assert!(frames.iter().rev().zip(&backwards).all(|(one, other)| one.worst_difference(other) <= 1), "{options}");
    }
}

#[test]
fn a_film_of_a_quarter_plane_is_filled_by_it() {
    for options in ["--zoom 50..9", "--radius 50"] {
        let frames =
            film(&Folder::new(), &format!("--board quadrant {options} --seconds 1 --fps 5 --size 100 --slow-moves 2"));
        let is_filled = |frame: &Picture| [(1, 1), (1, 98), (98, 98)].iter().all(|&(x, y)| frame.at(x, y) != [255; 3]);
        assert!(frames.iter().all(is_filled), "{options}");
    }
}

#[test]
fn a_zoom_has_no_jump() {
    let folder = Folder::new();
    folder.ok("place cycle-knights --radius 9000 -o board.caracole");
    for options in ["--view shares", "--view grain", "--circles"] {
        let frames = film(
            &folder,
            &format!("board.caracole {options} --zoom 4000..0 --center 500,250 --size 96x54 --seconds 10 --fps 60"),
        );
        let steps: Vec<f64> = frames.windows(2).map(|pair| pair[0].mean_difference(&pair[1])).collect();
        // A level or a detail that popped in would change one frame far more than those around it.
        for (index, around) in steps.windows(3).enumerate() {
            assert!(around[1] < 1.5 * around[0].max(around[2]) + 0.3, "{options} at {index}: {around:?}");
        }
    }
}

#[test]
fn a_weave_does_not_shimmer_as_the_camera_draws_back_to_any_distance() {
    let folder = Folder::new();
    // Nobody is kept out, so the armies alternate, and the board is a chessboard.
    folder.ok("prove wazir wazir --attacks none -o proof.json");
    for (view, zoom) in [("shares", "33..9000"), ("grain", "9..9000"), ("shares", "1e4..1e90"), ("grain", "1e4..1e90")]
    {
        let frames =
            film(&folder, &format!("proof.json --view {view} --zoom {zoom} --center 1e100,7 --size 64 --seconds 3"));
        let even = Picture { width: 64, pixels: vec![frames[0].at(0, 0); 64 * 64] };
        assert!(frames.iter().all(|frame| frame.worst_difference(&even) <= 2), "{view} {zoom}");
    }
}

#[test]
fn a_proof_is_checked_once_for_a_film() {
    use caracole::Budget;
    use caracole::budget::Unit;
    use caracole::picture::{FilmFormat, FilmRequest};
    let (folder, units) = (Folder::new(), std::sync::Arc::new(std::sync::Mutex::new(Vec::new())));
    folder.ok("prove ferz knight -o proof.json");
    let heard = units.clone();
    let budget = Budget::default().on_progress(move |progress| heard.lock().unwrap().push(progress.unit));
    let mut board = caracole::open(folder.path("proof.json"), &budget).unwrap().source(&budget).unwrap();
    assert!(std::mem::take(&mut *units.lock().unwrap()).contains(&Unit::Cells), "checking reports its cells");
    let mut film = FilmRequest { zoom: Some((1_000_000.into(), 5.into())), seconds: Some(1), ..FilmRequest::default() };
    film.picture.style.width = Some(32);
    film.write_board(&mut board, FilmFormat::Apng, &mut std::io::sink()).unwrap();
    assert_eq!(*units.lock().unwrap(), [Unit::Frames; 30]);
}

#[test]
fn an_mp4_is_tagged_and_keeps_its_red() {
    let (folder, line) =
        (Folder::new(), "animate --zoom 90..9 --center -900,1500 --seconds 2 --fps 12.5 --size 320x180 -o film.mp4");
    let without = folder.command(line).env("PATH", "").output().unwrap();
    assert!(!without.status.success() && String::from_utf8_lossy(&without.stderr).contains("ffmpeg"));
    if !can_run("ffprobe -version") {
        return;
    }
    folder.ok(line);
    let probed = succeeds(&mut folder.shell("ffprobe -v error -show_streams film.mp4"));
    let facts = "width=320 height=180 nb_frames=25 duration=2.000000 color_space=bt709 color_primaries=bt709 color_transfer=bt709";
    assert!(facts.split(' ').all(|fact| probed.lines().any(|line| line == fact)), "{probed}");
    succeeds(&mut folder.shell("ffmpeg -v error -i film.mp4 -frames:v 1 frame.png"));
    let middle = Picture::of_png(&folder.read("frame.png")).at(30, 90);
    assert!((0..3).all(|channel| middle[channel].abs_diff(RED[channel]) <= 3), "{middle:?}");
    assert!(probed.contains("codec_name=h264"));

    folder.ok("animate --radius 9 --seconds 1 --fps 2 --slow-moves 0 --palette dark --size 201 -o odd.mp4");
    succeeds(&mut folder.shell("ffmpeg -v error -i odd.mp4 -frames:v 1 odd.png"));
    let padded = Picture::of_png(&folder.read("odd.png"));
    assert!(padded.width == 202 && padded.at(201, 3).iter().all(|&channel| channel < 60));
}

#[test]
#[cfg(unix)]
fn an_ffmpeg_without_h264_is_refused() {
    let folder = Folder::new();
    folder.write("ffmpeg", "#!/bin/sh\necho ' V.S... mpeg4  MPEG-4 part 2'\n");
    let script = "chmod +x ffmpeg; PATH=$PWD:$PATH caracole animate -o film.mp4";
    crate::support::fails(&mut folder.shell(script), 2, "libx264, which this ffmpeg was built without");
}

#[test]
fn a_film_that_cannot_be_made_is_refused() {
    let folder = Folder::new();
    folder.ok("place --radius 50 -o board.caracole");
    for (line, cause) in [
        ("--zoom 500 -o x.gif", "from one radius to another"),
        ("rook knight --zoom 1e20..5 -o x.gif", "too far to play"),
        ("--move 9..3 -o x.gif", "goes upwards"),
        ("--fps 60 -o x.gif", "more than 50 frames a second"),
        ("--fps 0 -o x.apng", "1 to 240 frames"),
        ("--fps NaN -o x.apng", "1 to 240 frames"),
        ("--size 600x5000 -o x.gif", "4,096 pixels"),
        ("--walk knight --move 1..3000 -o x.gif", "only 2,015 moves"),
        ("--walk knight --zoom 1e30..5 -o x.gif", "farther out than any walk"),
        ("--cells 10201 --center 900,0 --window 900,0,909,9 -o x.gif", "not both"),
        ("--cells 10201 --window 900,0,909,9 -o x.gif", "beyond the 10,201 cells"),
        ("board.caracole --slow-moves 201 -o x.gif", "--slow-moves must be from 0 to 200"),
    ] {
        let output = folder.run(&format!("animate {line}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{line}: {message}");
    }
    assert_eq!(folder.names(""), ["board.caracole"]);
}
