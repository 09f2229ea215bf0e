//! Each file that `walk` writes shows the same path.

use crate::drawing::draw;
use crate::support::Folder;
use caracole::Board;
use caracole::board::Cell;

/// The knight's squares, from `terms`, which is checked against A316667.
fn squares(folder: &Folder) -> Vec<(u64, Cell)> {
    let terms = folder.json("terms --walk knight -n 3000");
    let labels = terms.as_array().unwrap().iter().map(|term| term.as_u64().unwrap());
    labels.map(|label| (label, Board::Square.cell(label - 1))).collect()
}

#[test]
fn tables_hold_every_square() {
    let folder = Folder::new();
    let squares = squares(&folder);
    folder.ok("walk knight -o w.csv -o w.txt -o w.npy");
    let rows = (0..).zip(&squares).map(|(moves, (label, Cell { x, y }))| format!("{moves},{label},{x},{y}\n"));
    assert_eq!(folder.text("w.csv"), format!("move,label,x,y\n{}", rows.collect::<String>()));
    let lines = (1..).zip(&squares).map(|(index, (label, _))| format!("{index} {label}\n"));
    assert_eq!(folder.text("w.txt"), lines.collect::<String>());

    // The highest square, 3199, is in ring 28.
    let mut visited = vec![0; 57 * 57];
    squares.iter().for_each(|(_, cell)| visited[((28 - cell.y) * 57 + 28 + cell.x) as usize] = 1);
    let array = folder.read("w.npy");
    assert!(String::from_utf8_lossy(&array[..128]).contains("'shape': (57, 57)"));
    assert!(squares.len() == 2016 && array[128..] == visited);
}

#[test]
fn an_svg_has_a_line_for_each_move() {
    let folder = Folder::new();
    folder.ok("walk knight -o w.svg");
    let text = folder.text("w.svg");
    let svg = roxmltree::Document::parse(&text).unwrap();
    let numbers =
        |points: &str| points.split([' ', ',']).filter_map(|number| number.parse().ok()).collect::<Vec<f64>>();
    let lines: Vec<Vec<f64>> = svg.descendants().filter_map(|node| node.attribute("points")).map(numbers).collect();
    // The first move goes two cells to the right, and the last lines cross out the trap and its eight neighbours.
    let (left, top, scale) = (lines[0][0], lines[0][1], (lines[0][2] - lines[0][0]) / 2.0);
    let end = |line: &Vec<f64>| {
        Cell::new(((line[2] - left) / scale).round() as i64, ((top - line[3]) / scale).round() as i64)
    };
    assert!(lines[..lines.len() - 2 - 8 * 4].iter().map(end).eq(squares(&folder)[1..].iter().map(|square| square.1)));
}

#[test]
fn a_png_marks_the_start_and_the_trap_and_the_path_between() {
    let folder = Folder::new();
    let picture = draw(&folder, "walk knight --size 1200");
    let middle_of = |colour: [u8; 3]| {
        // The crosses on the trap's neighbours have its colour, but are thin.
        let is_within = |&at: &usize| picture.pixels.get(at.wrapping_sub(1)..at + 2) == Some(&[colour; 3]);
        let found: Vec<usize> = (0..picture.pixels.len()).filter(is_within).collect();
        assert!(found.len() > 30, "{colour:?}");
        let mean = |part: &dyn Fn(&usize) -> usize| found.iter().map(part).sum::<usize>() as f64 / found.len() as f64;
        (mean(&|at| at % picture.width), mean(&|at| at / picture.width))
    };
    let (start, trap) = (middle_of([0x14, 0xa0, 0x4a]), middle_of([0xe0, 0x16, 0x2b]));
    // The trap is at (10,23).
    let scale = (start.1 - trap.1) / 23.0;
    assert!(scale > 15.0 && (trap.0 - start.0 - 10.0 * scale).abs() < 1.0, "{start:?} {trap:?}");
    let is_paper = |cell: Cell| {
        let (x, y) = (start.0 + scale * cell.x as f64, start.1 - scale * cell.y as f64);
        picture.pixels[y.round() as usize * picture.width + x.round() as usize] == [0xf7, 0xf3, 0xe8]
    };
    assert!(!squares(&folder).iter().any(|square| is_paper(square.1)) && is_paper(Cell::new(-28, -28)));
    assert_eq!(folder.json("walk picture.png"), folder.json("walk knight"));
}
