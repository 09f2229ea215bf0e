//! Step 1: the certificate is well formed. Later steps index by its numbers, and rely on this.

use crate::certificate::{Bounds, Certificate, FORMAT, Node};
use crate::refusal::{Checked, Refusal};
use caracole_check::spiral;

const MAX_SMALL_RING: u32 = 10_000;
const MAX_FIELDS: usize = 64;
const MAX_PAUSES: usize = 64;
const MAX_BLOCK: usize = 1000;
/// The most rings that an edge may give.
const MAX_EDGE_RINGS: usize = 8;
const MAX_MODULUS: i64 = 10_000;

fn expect(holds: bool, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(Refusal::Malformed(fault.into())) }
}

/// The rules are well formed, and so is all the rest. That says nothing of whether it is true.
pub fn check(certificate: &Certificate) -> Checked {
    let Certificate { format, version, offsets, keeps_out, start, small_ring, fields, legs, nodes, .. } = certificate;
    expect(format == FORMAT && *version == 1, "its format is not version 1 of caracole-swing")?;
    caracole_check::check_rules(offsets, keeps_out)?;
    expect(start.ranks.len() == offsets.len(), "its start must have a rank for each army")?;
    expect(*small_ring <= MAX_SMALL_RING.min(start.ring), "its small ring is beyond its start, or ring 10,000")?;
    expect(*small_ring as usize > certificate.reach(), "its small ring is within a leap of the centre")?;
    expect(certificate.denominator > 0, "its denominator must be positive")?;
    expect(certificate.narrowness > 0, "its narrowness must be positive")?;

    let mut sides: Vec<usize> = fields.iter().map(|field| field.side).collect();
    sides.dedup();
    expect(sides == [0, 1, 2, 3], "its fields must go round the four sides in order")?;
    expect(fields.len() <= MAX_FIELDS, "it may have at most 64 fields")?;
    expect(fields.iter().all(|it| it.per_ring > 0), "each field must grow with the ring")?;
    expect(fields.iter().all(|it| (1..=MAX_BLOCK).contains(&it.block)), "a block must have 1 to 1,000 cells")?;
    let is_letter = |letter: char| !letter.is_uppercase() && letter.is_digit(offsets.len() as u32 + 1);
    expect(legs.iter().all(|leg| leg.chars().all(is_letter)), "a leg has a letter that is no army")?;

    expect(!nodes.is_empty(), "it has no node")?;
    for (number, node) in nodes.iter().enumerate() {
        check_node(certificate, node).map_err(|fault| Refusal::Malformed(format!("in node {number}, {fault}")))?;
    }
    check_hints(certificate)
}

/// The cycles and the bounds.
pub fn check_hints(Certificate { nodes, cycles, bounds, .. }: &Certificate) -> Checked {
    let &Bounds { modulus, slack, leap_from, floor, ceiling, small, .. } = bounds;
    expect(cycles.iter().all(|cycle| cycle.head < nodes.len()), "a cycle's head is no node")?;
    expect(cycles.is_sorted_by(|one, next| one.head < next.head), "its cycles must be in the order of their heads")?;
    expect(cycles.iter().all(|cycle| cycle.rate > 0 && cycle.rings > 0), "a cycle's rate and rings must be positive")?;
    expect((1..=MAX_MODULUS).contains(&modulus), "its modulus must be from 1 to 10,000")?;
    // So that a stage takes sizes a modulus apart to sizes a modulus apart.
    let divides = |shift: i64| (2 * modulus).checked_rem(shift) == Some(0);
    expect(cycles.iter().all(|cycle| divides(cycle.shift)), "each cycle's shift must divide twice the modulus")?;
    expect(bounds.pauses.len() <= MAX_PAUSES, "it may have at most 64 pauses")?;
    expect(slack > 0 && slack <= leap_from / 4, "its slack must be positive, and at most a quarter of leap_from")?;
    expect(leap_from <= floor, "its floor is below leap_from")?;
    expect(ceiling.0 > 0 && ceiling.1 > 0 && small > 0, "its ceiling and its bound on small swings must be positive")
}

fn check_node(certificate: &Certificate, node: &Node) -> Checked {
    let Certificate { offsets, small_ring, fields, legs, nodes, .. } = certificate;
    let reach = certificate.reach();
    let are_legs_from = |first_ring: usize, numbers: &[usize]| {
        let length = |leg: usize| spiral::length(leg % 4, (first_ring + leg / 4) as i64) as usize;
        numbers.iter().enumerate().all(|(leg, &number)| legs.get(number).is_some_and(|it| it.len() == length(leg)))
    };
    expect(node.legs.len() == 4 * reach, "there must be four legs for each ring that a leap crosses")?;
    expect(are_legs_from(*small_ring as usize - reach, &node.legs), "a leg is missing, or has the wrong length")?;
    expect(node.ranks.len() == offsets.len(), "there must be a rank for each army")?;
    expect(node.folds.len() == fields.len(), "there must be a fold for each field")?;

    // The margins of two folds do not meet, and each leaves a cell spare at a corner.
    let mut first_free = [1; 4];
    for (field, &(at, _)) in fields.iter().zip(&node.folds) {
        let margin = certificate.margin(field);
        let length = legs[node.legs[field.side]].len();
        expect(at >= first_free[field.side] + margin, "a fold is too near a corner or the fold before")?;
        expect(at < length.saturating_sub(margin), "a fold is too near the end of its leg")?;
        first_free[field.side] = at + margin;
    }

    expect(node.cuts.len() == node.edges.len() + 1, "there must be one more cut than there are edges")?;
    for edge in node.edges.iter().flatten() {
        let has_rings = edge.legs.len() % 4 == 0 && (2..=MAX_EDGE_RINGS).contains(&(edge.legs.len() / 4));
        expect(has_rings, "an edge must have the legs of 2 to 8 rings")?;
        expect(are_legs_from(*small_ring as usize, &edge.legs), "an edge's leg is missing, or has the wrong length")?;
        expect(edge.next < nodes.len(), "an edge leads to no node")?;
    }
    Ok(())
}
