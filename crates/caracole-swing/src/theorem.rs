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
    /// Its cells hold nothing but these, which are in order: 0 for nothing, and n for a piece of the n-th army. If there are
    /// several, then it is a *mixture*: on every ring, each of its fields has at least two.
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

/// The letters that a field may have. It is solid in all nodes or in none.
fn letters_of(certificate: &Certificate, nodes: &[&Node], field: usize) -> Checked<u64> {
    let each = || nodes.iter().map(|node| letters_in(block_of(certificate, node, field)));
    let all = each().fold(0, |all, letters| all | letters);
    let is_steady = all.count_ones() == 1 || each().all(|letters| letters.count_ones() > 1);
    require(is_steady, "a field is neither always one solid colour nor always mixed")?;
    Ok(all)
}

pub fn read(certificate: &Certificate, followed_to: i64) -> Checked<Theorem> {
    let nodes: Vec<&Node> = certificate.nodes.iter().filter(|node| node.edges.iter().any(Option::is_some)).collect();
    let fields = certificate.fields.len();
    let letters = (0..fields).map(|field| letters_of(certificate, &nodes, field)).collect::<Checked<Vec<u64>>>()?;
    let mut sectors = Vec::new();
    let mut held = 0;
    // A sector may go on from the last field to the first, so only the second time round counts.
    for step in 0..2 * fields {
        let own = letters[step % fields];
        let next = letters[(step + 1) % fields];
        let (in_wall, border) = wall_after(certificate, &nodes, step % fields)?;
        let are_mixed = own.count_ones() > 1 && next.count_ones() > 1;
        held |= own;
        if are_mixed || own == next && in_wall == own {
            held |= in_wall;
        } else {
            let letters = (0..64).filter(|letter| held >> letter & 1 == 1).collect();
            sectors.extend((step >= fields).then_some(Sector { letters, ..border }));
            held = 0;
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

    // |d| is at most the ceiling on ring m and twice the slack, and m is a reach beyond this ring. The last 2 allows for the two
    // ways of counting rings.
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
