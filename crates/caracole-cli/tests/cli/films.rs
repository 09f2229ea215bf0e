//! Films, by what their frames show.

use crate::drawing::{GOLD, PAPER, Picture, RED, draw, film, gif};
use crate::support::{Folder, can_run, succeeds};

#[test]
fn a_film_runs_from_the_first_piece_to_the_whole_board() {
    let (folder, options) = (Folder::new(), "--slow-moves 2 --seconds 3 --size 120");
    let reds: Vec<usize> =
        gif(&folder, &format!("--radius 60 {options}")).iter().map(|frame| frame.0.count(RED)).collect();
    assert!(reds.len() == 17 && reds[0] == 0 && reds[1] > 20 && reds[16] > 1500, "{reds:?}");
    assert_eq!(film(&folder, &format!("--walk knight {options}")).len(), 17);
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
        let frames = film(&Folder::new(), &format!("--board {board} --slow-moves 16 --seconds 7 --fps 5 --size 320"));
        assert!(frames[..16].iter().all(|frame| frame.count(GOLD) > 10), "{board}");
    }
}

#[test]
fn a_gif_keeps_its_colours_and_its_time() {
    let folder = Folder::new();
    let frames = gif(&folder, "--walk knight --size 400 --seconds 7 --slow-moves 3 --no-labels --fps 30");
    let (start, rush) = ([0x14, 0xa0, 0x4a], &frames[3..frames.len() - 1]);
    assert!(rush.iter().all(|(frame, _)| frame.count(start) > 5));
    // Close up, the piece is a knight and not a marker.
    assert!(rush[45..].iter().all(|(frame, _)| frame.count(GOLD) > 5));
    assert_eq!(frames.iter().map(|frame| frame.1).sum::<u16>(), 700);
}

/// One of each kind of film.
const FILMS: [&str; 8] = [
    "--radius 60",
    "--board hex --radius 30 --view grain",
    "--move 1..900",
    "--center 30,0 --radius 9",
    "--zoom 200..9",
    "--zoom 9..40 --move 1..3000",
    "--walk knight",
    "--walk knight --zoom 30..5",
];

/// As the file itself says.
fn seconds_of(folder: &Folder, line: &str, kind: &str) -> f64 {
    if kind == "gif" {
        return gif(folder, line).iter().map(|frame| f64::from(frame.1) / 100.0).sum();
    }
    folder.ok(&format!("animate {line} -o film.{kind}"));
    if kind == "mp4" {
        let probe = "ffprobe -v error -show_entries stream=duration -of csv=p=0 film.mp4";
        return succeeds(&mut folder.shell(probe)).trim().parse().unwrap();
    }
    let mut reader = png::Decoder::new(std::io::Cursor::new(folder.read("film.apng"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let mut seconds = 0.0;
    while reader.next_frame(&mut pixels).is_ok() {
        let control = reader.info().frame_control.unwrap();
        seconds += f64::from(control.delay_num) / f64::from(control.delay_den);
    }
    seconds
}

#[test]
fn a_film_lasts_its_seconds_in_every_format() {
    let folder = Folder::new();
    let kinds = ["gif", "apng", "mp4"].into_iter().filter(|&kind| kind != "mp4" || can_run("ffprobe -version"));
    for kind in kinds {
        for options in FILMS {
            for (seconds, rate, more) in [(8.0, 7.0, ""), (2.5, 29.97, " --loop --slow-moves 2")] {
                let line = format!("{options}{more} --seconds {seconds} --fps {rate} --size 48");
                let found = seconds_of(&folder, &line, kind);
                assert!((found - seconds).abs() < 0.5 / rate, "{kind} {line}: {found}");
            }
        }
    }
    // Each move lasts longer than one frame of an APNG can.
    for rate in [29.97, 240.0] {
        let found = seconds_of(&folder, &format!("--move 1..1 --seconds 300 --fps {rate} --size 48"), "apng");
        assert!((found - 300.0).abs() < 0.01, "{found}");
    }
}

#[test]
fn a_loop_has_no_jump_and_no_stall_at_its_seam() {
    let folder = Folder::new();
    for options in FILMS {
        for rate in [15, 30] {
            let frames = film(&folder, &format!("{options} --loop --seconds 3 --fps {rate} --size 128x96"));
            let last = frames.len() - 1;
            let step = |frame: usize| frames[frame].mean_difference(&frames[(frame + 1) % frames.len()]);
            let [before, seam, after] = [last - 1, last, 0].map(step);
            assert!(before.min(seam).min(after) > 0.0, "{options} at {rate}: {before} {seam} {after}");
            assert!(seam < 1.2 * before, "{options} at {rate}: {before} {seam}");
        }
    }
}

#[test]
fn a_looping_zoom_goes_all_the_way_and_comes_back() {
    let (folder, options) = (Folder::new(), "rook knight --zoom 9..300 --size 96x54 --fps 5");
    let there = film(&folder, &format!("{options} --seconds 1.2"));
    let round = film(&folder, &format!("{options} --seconds 2 --loop"));
    assert_eq!(round.len(), 10);
    for (frame, same) in round.iter().zip([0, 1, 2, 3, 4, 5, 4, 3, 2, 1]) {
        assert!(frame.worst_difference(&there[same]) <= 1, "frame {same}");
    }
}

#[test]
fn a_film_with_a_height_fills_its_frame_to_the_end() {
    let folder = Folder::new();
    folder.ok("place --radius 70 -o board.caracole");
    // Nobody is kept out in these, so only a cell that has not been played is empty.
    let full = ["square", "hex", "diamond"].map(|board| format!("--attacks none --board {board} --radius 90"));
    let others = ["board.caracole", "--move 1..500", "--board hex --move 1..99 --radius 6", "--walk knight"];
    for options in full.iter().map(String::as_str).chain(others) {
        for size in ["160x90", "90x160", "100x100"] {
            let frames = film(&folder, &format!("{options} --size {size} --no-captions --seconds 4 --fps 8"));
            let (width, height) = frames[0].size();
            let corners = [(0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)];
            let has_corner = |frame: &Picture, colour| corners.iter().any(|&(x, y)| frame.at(x, y) == colour);
            assert!(!frames.iter().any(|frame| has_corner(frame, [255; 3])), "{options} {size}");
            if options.starts_with("--attacks") {
                let [.., almost, last] = &frames[..] else { panic!("it has two frames") };
                assert!(last.count(PAPER) == 0 && almost.count(PAPER) < width * height / 15, "{options} {size}");
            }
        }
    }
}

#[test]
fn a_film_ends_on_the_picture_of_its_size() {
    let folder = Folder::new();
    folder.ok("place --radius 300 -o board.caracole");
    for game in ["--radius 300", "board.caracole", "--board quadrant --radius 300", "--within 200", "--radius 1e30"] {
        for size in ["320x180", "180x320"] {
            let options = format!("{game} --size {size} --title Knights");
            let last = film(&folder, &format!("{options} --no-captions --seconds 1 --fps 3")).pop().unwrap();
            let difference = blurred(&last).mean_difference(&blurred(&draw(&folder, &format!("render {options}"))));
            assert!(difference < 3.0, "{options}: {difference}");
        }
    }
}

#[test]
fn the_margins_of_a_board_with_edges_never_move() {
    for game in ["--board quadrant --radius 50", "--board half-plane --radius 50", "--within 50"] {
        let frames = film(&Folder::new(), &format!("{game} --size 240x90 --no-captions --seconds 4 --fps 8"));
        let margins = |frame: &Picture| (0..240).filter(|&x| (0..90).all(|y| frame.at(x, y) == [255; 3])).count();
        assert!(margins(&frames[0]) > 50, "{game}");
        assert!(frames.iter().all(|frame| margins(frame) == margins(&frames[0])), "{game}");
    }
}

#[test]
fn where_the_camera_rests_each_detail_is_whole_or_absent() {
    let folder = Folder::new();
    for cell in [16, 23, 24, 25, 28, 33] {
        for game in ["knight knight", "--walk knight"] {
            let view = format!("{game} --center 0,0 --size {} --no-captions --seconds 1 --fps 3", 9 * cell);
            // A picture has details from 24 pixels to a cell.
            let forced = if cell < 24 { " --no-labels --no-grid" } else { " --labels --grid" };
            for (aim, frame) in [("--radius 4 --move 3..9", 1), ("--zoom 4..30", 0), ("--zoom 30..4", 2)] {
                let [usual, forced] = ["", forced].map(|flags| film(&folder, &format!("{view} {aim}{flags}")));
                assert_eq!(usual[frame].worst_difference(&forced[frame]), 0, "{view} {aim}");
            }
        }
    }
}

#[test]
fn slow_moves_are_fully_labelled_at_common_sizes() {
    let folder = Folder::new();
    for size in ["320", "480x270", "640x360", "360x640", "854x480"] {
        for game in ["--radius 40", "--move 1..12", "--walk knight"] {
            let line = format!("{game} --size {size} --title Knights --slow-moves 10 --seconds 12 --fps 1");
            let [usual, forced] = ["", " --labels --grid"].map(|flags| film(&folder, &format!("{line}{flags}")));
            assert!((0..10).all(|frame| usual[frame].worst_difference(&forced[frame]) == 0), "{line}");
        }
    }
}

#[test]
fn the_board_takes_the_room_of_the_caption() {
    for game in ["--radius 30", "--walk knight"] {
        let first = |flags: &str| film(&Folder::new(), &format!("{game} {flags} --seconds 1 --fps 2")).swap_remove(0);
        assert!(first("--size 200").size().1 > 215, "{game}");
        assert_eq!(first("--size 200 --no-captions").size(), (200, 200), "{game}");
        assert_eq!(first("--size 200x120").at(0, 119), [255; 3], "{game}");
        assert_ne!(first("--size 200x120 --no-captions").at(0, 119), [255; 3], "{game}");
    }
}

#[test]
fn a_range_of_moves_starts_and_ends_on_its_moves() {
    let (folder, view) = (Folder::new(), "--center 20,-3 --radius 15 --size 124");
    let frames = film(&folder, &format!("--move 1500..4000 --slow-moves 0 --seconds 2 --fps 3 {view}"));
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
            film(&folder, &format!("{options} --zoom 4000..22 --start-center 0,0 --center 90,70 --seconds 1 --fps 9"));
        assert_eq!((frames.len(), frames[0].size()), (9, (160, 90)));
        for (frame, window) in [(&frames[0], "--radius 4000"), (&frames[8], "--center 90,70 --radius 22")] {
            let difference =
                blurred(frame).mean_difference(&blurred(&draw(&folder, &format!("render {options} {window}"))));
            assert!(difference < 3.0, "{options} {window}: {difference}");
        }
        let backwards = film(&folder, &format!("{options} --zoom 22..4000 --start-center 90,70 --seconds 1 --fps 9"));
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
    let mut film =
        FilmRequest { zoom: Some((1_000_000.into(), 5.into())), seconds: Some(1.0), ..FilmRequest::default() };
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
        ("--seconds 0.5 -o x.gif", "--seconds must be from 1 to 300"),
        ("--seconds NaN -o x.gif", "--seconds must be from 1 to 300"),
        ("--seconds 8 --slow-moves 30 -o x.gif", "at least 12 seconds; raise --seconds, or lower --slow-moves"),
        ("--seconds 4 --slow-moves 4 --fps 1 -o x.gif", "showing 4 moves one by one needs a film of at least 5"),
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
