//! Step 7: reads the sectors, their borders and the shares off the nodes.
//!
//! Each ring is the oldest of some node that has an edge. It is fields, which are mostly hidden, with short *walls* between.

use crate::certificate::{Certificate, Field, Node};
use crate::form::Form;
use crate::int::int;
use crate::refusal::{Checked, needed, require};
use crate::window::letter;

/// What an accepted certificate shows. Ring r has the cells with max(|x|,|y|) = r.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theorem {
    /// The sectors and borders hold from this ring on.
    pub from_ring: u64,
    /// Each army's share of the cells within a ring tends to this numerator over this denominator.
    pub share: (i64, i64),
    /// Counterclockwise. Each ring is these in turn.
    pub sectors: Vec<Sector>,
    /// The ring up to which the machine's own run was followed.
    pub followed_to: i64,
}

/// A stretch of each ring, and the border that ends it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sector {
    /// All that its cells hold, in order: 0 for nothing, and n for a piece of the n-th army.
    pub letters: Vec<usize>,
    /// The direction (x,y) of the border's ray from the origin.
    pub ray: (i64, i64),
    /// On ring r, every cell of the border is within `most` × √r / 100 + `margin` cells of that ray, along the ring.
    pub most: i64,
    /// See `most`.
    pub margin: i64,
}

/// Bit n is set if some cell has the letter n.
fn letters_in(cells: &str) -> u64 {
    cells.bytes().fold(0, |set, byte| set | 1 << letter(byte))
}

/// The block of a field on a node's oldest ring.
fn block_of<'a>(certificate: &'a Certificate, node: &Node, field: usize) -> &'a str {
    let Field { side, block, .. } = certificate.fields[field];
    let (at, _) = node.folds[field];
    &certificate.legs[node.legs[side]][at - block..at]
}

pub fn read(certificate: &Certificate, followed_to: i64) -> Checked<Theorem> {
    let nodes: Vec<&Node> = certificate.nodes.iter().filter(|node| node.edges.iter().any(Option::is_some)).collect();
    let fields = certificate.fields.len();
    let letters_of =
        |field: usize| nodes.iter().fold(0, |set, node| set | letters_in(block_of(certificate, node, field)));
    let mut sectors = Vec::new();
    for field in 0..fields {
        let letters = letters_of(field);
        let (in_wall, border) = wall_after(certificate, &nodes, field)?;
        if letters != letters_of((field + 1) % fields) || in_wall & !letters != 0 {
            sectors.push(Sector { letters: (0..64).filter(|letter| letters >> letter & 1 == 1).collect(), ..border });
        }
    }
    require(!sectors.is_empty(), "it has no border")?;
    Ok(Theorem { from_ring: certificate.start.ring.into(), share: share(certificate, &nodes)?, sectors, followed_to })
}

/// Ranks differ by O(m), so all armies have the share of any one that has a fixed multiple of m pieces on each ring, and O(d) more.
fn share(certificate: &Certificate, nodes: &[&Node]) -> Checked<(i64, i64)> {
    let mut steady = None;
    for army in 0..certificate.offsets.len() {
        let mut multiples = Vec::new();
        for node in nodes {
            let pieces = |field: usize| {
                block_of(certificate, node, field).bytes().filter(|&byte| letter(byte) == army + 1).count()
            };
            let in_fields =
                certificate.fields.iter().enumerate().map(|(index, field)| int(field.per_ring) * pieces(index) as i64);
            multiples.push(in_fields.fold(int(0), |sum, multiple| sum + multiple).get()?);
        }
        multiples.dedup();
        if let [only] = multiples[..] {
            steady = Some(only);
        }
    }
    let steady = needed(steady, "no army has the same part of every ring")?;
    // A ring has about 8m cells.
    Ok((steady, (int(certificate.denominator) * 8).get()?))
}

/// The letters in the wall between a field and the next, and where it lies, as the border of a sector with no letters.
fn wall_after(certificate: &Certificate, nodes: &[&Node], field: usize) -> Checked<(u64, Sector)> {
    let Certificate { fields, denominator, bounds, .. } = certificate;
    let next = (field + 1) % fields.len();
    let side = fields[field].side;
    let is_corner = fields[next].side != side;
    let reach = certificate.reach() as i64;
    // The cells that its side hides before it.
    let hidden_before = |node: &Node| {
        let earlier = (0..=field).filter(|&earlier| fields[earlier].side == side);
        let cells =
            earlier.map(|earlier| Form::hidden(&fields[earlier], node.folds[earlier].1) * fields[earlier].block as i64);
        cells.fold(Form::constant(0), |sum, cells| sum + cells)
    };

    let mut letters = 0;
    let mut margin = int(0);
    let mut per_ring = int(*denominator) * 2;
    let mut per_offset = int(0);
    for node in nodes {
        let leg = &certificate.legs[node.legs[side]];
        let start = node.folds[field].0;
        let end = node.folds[next].0;
        if is_corner {
            letters |= letters_in(&leg[start..]) | letters_in(&certificate.legs[node.legs[fields[next].side]][..end]);
            margin = margin.max((leg.len() - start).max(end) as i64);
        } else {
            letters |= letters_in(&leg[start..end]);
            let hidden = hidden_before(node);
            [_, per_ring, per_offset, _] = hidden.0;
            for place in [start, end] {
                // The oldest ring is m - reach.
                margin =
                    margin.max((hidden.at(reach, 0, 0) + int(place as i64) * *denominator).abs().div_up(*denominator));
            }
        }
    }

    // |d| is at most the ceiling and twice the slack. The rest allows for the two ways of counting rings.
    let beyond_barrier = per_offset.abs() * (int(bounds.slack) * 2 + reach);
    let margin = (margin + beyond_barrier.div_up(*denominator) + 2).get()?;
    let (numerator, under) = bounds.ceiling;
    let squared_hundredths =
        (per_offset * per_offset * 10_000 * under).div_down(int(*denominator) * *denominator * numerator);
    let most = if per_offset.get()? == 0 { 0 } else { (squared_hundredths.root() + 1).get()? };

    let along = per_ring - *denominator;
    let out = int(*denominator);
    let (x, y) = [(along, -out), (out, along), (-along, out), (-out, -along)][side];
    Ok((letters, Sector { letters: Vec::new(), ray: (x.get()?, y.get()?), most, margin }))
}
