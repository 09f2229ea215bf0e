//! Step 2: each edge plays one ring. If its node describes the board, and the counters are in its region, then its next node
//! describes the board a ring later.

use crate::certificate::{Certificate, Edge, Field, Node};
use crate::form::{Form, Region};
use crate::int::int;
use crate::refusal::{Checked, Meter, Refusal, needed, require};
use crate::window::{SmallBoard, Window};
use std::ops::{Range, RangeInclusive};

/// Every fold hides at least this many cells, so that the next node may have it a little way along.
const SPARE_CELLS: usize = 64;
/// No leg has more when two nodes are compared, or at the start.
const MOST_UNFOLDED_CELLS: i64 = 1 << 20;

pub fn check(certificate: &Certificate, meter: &Meter, span: Range<u64>) -> Checked {
    let edges = certificate.nodes.iter().flat_map(|node| node.edges.iter().flatten());
    let new_rings = edges.map(|edge| edge.legs.len() / 4).fold(0, usize::max);
    let cells = 8 * (certificate.small_ring as usize + new_rings) * (new_rings + certificate.reach());
    let per_cell = certificate.offsets.iter().map(|leaps| leaps.len() + 1).sum::<usize>() + 8;
    meter.hold(cells.saturating_mul(16 * per_cell))?;
    let board = SmallBoard::new(certificate, new_rings);
    for (number, node) in certificate.nodes.iter().enumerate() {
        meter.advance(&span, number as u64, certificate.nodes.len() as u64);
        for (index, edge) in node.edges.iter().enumerate() {
            let Some(edge) = edge else { continue };
            meter.spend(cells as u64 * (board.work() as u64 + 40) / 4)?;
            let region = Region::between(certificate, node.cuts[index], node.cuts[index + 1]);
            check_edge(certificate, &board, &region, node, edge).map_err(|refusal| match refusal {
                Refusal::Unproved(fault) => Refusal::Unproved(format!("on edge {index} of node {number}, {fault}")),
                other => other,
            })?;
        }
    }
    Ok(())
}

fn check_edge(certificate: &Certificate, board: &SmallBoard, region: &Region, node: &Node, edge: &Edge) -> Checked {
    let Certificate { fields, denominator, .. } = certificate;
    let next = &certificate.nodes[edge.next];
    let mut blocks = Vec::new();
    let mut next_blocks = Vec::new();
    for (index, field) in fields.iter().enumerate() {
        let hidden = Form::hidden(field, node.folds[index].1);
        let spare = SPARE_CELLS.div_ceil(field.block) as i64;
        require(region.keeps(hidden, spare)?, "a field may be too short")?;
        // Only the constants differ.
        let gained = (Form::hidden(field, next.folds[index].1).after(edge) - hidden).0[0].div_whole(*denominator)?;
        let gained = needed(gained, "a fold gains part of a block")?;
        blocks.push(spare);
        next_blocks.push((int(spare) + gained).get()?);
    }

    let window = Window::new(certificate, board, region, node, edge)?;
    window.check()?;
    let error = |army: usize| Form(next.ranks[army].map(int)).after(edge) - window.next_rank(army, *denominator);
    for army in 1..next.ranks.len() {
        require((error(army) - error(0)).is_zero()?, "the next node's ranks do not follow")?;
    }

    // If the two have a place in common in each field, then more blocks put in there keep them equal.
    let later_legs = node.legs[4..].iter().chain(&edge.legs);
    for (leg, (&own, &next_own)) in later_legs.zip(&next.legs).enumerate() {
        let (letters, spans) = unfold(certificate, node, own, leg + 4, &blocks)?;
        let (next_letters, next_spans) = unfold(certificate, next, next_own, leg, &next_blocks)?;
        require(letters == next_letters, "the next node has other cells")?;
        let meet = |(one, other): (&RangeInclusive<_>, &RangeInclusive<_>)| {
            one.start() <= other.end() && other.start() <= one.end()
        };
        require(spans.iter().zip(&next_spans).all(meet), "the next node has a fold elsewhere")?;
    }
    Ok(())
}

/// The letters of `certificate.legs[number]`, as leg `leg` of a node's window, when each fold hides so many blocks. With them
/// are the places at which each fold's blocks start and end.
pub fn unfold(
    certificate: &Certificate,
    node: &Node,
    number: usize,
    leg: usize,
    blocks: &[i64],
) -> Checked<(String, Vec<RangeInclusive<usize>>)> {
    let folded = &certificate.legs[number];
    let mut letters = String::new();
    let mut spans = Vec::new();
    let mut done = 0;
    for (index, &Field { side, block, .. }) in certificate.fields.iter().enumerate() {
        if side == leg % 4 {
            let cells = (int(blocks[index]) * block as i64).get()?;
            let room = MOST_UNFOLDED_CELLS - letters.len() as i64;
            require((0..=room).contains(&cells), "a fold hides less than nothing, or jumps in length")?;
            let fold = node.folds[index].0 + leg / 4;
            letters += &folded[done..fold];
            spans.push(letters.len()..=letters.len() + cells as usize);
            letters += &folded[fold - block..fold].repeat(blocks[index] as usize);
            done = fold;
        }
    }
    Ok((letters + &folded[done..], spans))
}
