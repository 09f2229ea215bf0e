//! Two cells speak for all that a fold hides between them.

use super::samples::THREE_KNIGHTS;
use crate::form::Region;
use crate::window::{SmallBoard, Window};

/// Of the one edge of node 0, for leads up to some multiple of the ring over the denominator.
fn with_window(most_lead: i64, test: impl FnOnce(&Window)) {
    let node = &THREE_KNIGHTS.nodes[0];
    let board = SmallBoard::new(&THREE_KNIGHTS, 2);
    let region = Region::between(&THREE_KNIGHTS, node.cuts[0], [0, most_lead, 0]);
    test(&Window::new(&THREE_KNIGHTS, &board, &region, node, node.edges[0].as_ref().unwrap()).unwrap());
}

#[test]
fn each_new_cell_is_checked_alone_or_lies_between_a_pair() {
    with_window(0, |window| {
        let pairs = window.pairs();
        let apart: Vec<[usize; 2]> = pairs.iter().copied().filter(|[first, last]| first != last).collect();
        let blocks = THREE_KNIGHTS.fields.iter().flat_map(|field| vec![field.block; field.block]);
        assert_eq!(apart.len(), 2 * blocks.clone().count());
        let mut cells: Vec<usize> = pairs.iter().filter(|[first, last]| first == last).map(|pair| pair[0]).collect();
        cells
            .extend(apart.iter().zip(blocks.cycle()).flat_map(|(&[first, last], block)| (first..=last).step_by(block)));
        cells.sort_unstable();
        // Rings 93 and 94 have 1,508 cells.
        assert_eq!(cells, (1508..window.cells()).collect::<Vec<_>>());
    });
}

#[test]
fn a_pair_is_refused_if_either_cell_is() {
    let mut lopsided = 0;
    for most_lead in (500..3000).step_by(50) {
        with_window(most_lead, |window| {
            for [first, last] in window.pairs() {
                if window.check_rule(first, first).is_ok() != window.check_rule(last, last).is_ok() {
                    assert!(window.check_rule(first, last).is_err() && window.check_rule(last, first).is_err());
                    lopsided += 1;
                }
            }
        });
    }
    assert!(lopsided > 0);
}
