//! Writes a chart's nodes as a certificate has them: on one small spiral, with only the fields that grow folded.

use super::chart::{Chart, Cut, Form, Node};
use caracole_swing::{Certificate, Edge, Field};
use rustc_hash::FxHashMap;

/// The blocks that are put into view at each fold of a rim.
struct Padding<'a> {
    node: &'a Node,
    /// For each fold: its side, its column, its block, and the blocks that it shows.
    folds: Vec<(usize, usize, usize, usize)>,
}

impl<'a> Padding<'a> {
    /// A fold that never grows shows all of its blocks.
    fn least(node: &'a Node, denominator: i64) -> Padding<'a> {
        let sides = node.forms.state.rim.sides.iter().enumerate();
        let folds = sides.flat_map(|(side, it)| it.folds.iter().map(move |fold| (side, fold)));
        let shown = |form: &Form| if form[1] == 0 { (form[0] / denominator) as usize } else { 0 };
        let folds = folds.zip(&node.forms.hidden).map(|((side, fold), form)| (side, fold.at, fold.block, shown(form)));
        Padding { node, folds: folds.collect() }
    }

    /// The cells that it adds to a side, before a column.
    fn added(&self, side: usize, before: usize) -> usize {
        self.folds
            .iter()
            .filter(|fold| fold.0 == side && fold.1 < before)
            .map(|&(_, _, block, shown)| block * shown)
            .sum()
    }

    fn width(&self, side: usize) -> usize {
        self.node.forms.state.rim.width(side) + self.added(side, usize::MAX)
    }

    /// Makes the rim's newest ring the one before a small ring.
    fn fill(&mut self, small_ring: usize) -> Option<()> {
        for side in 0..4 {
            let lacking = 2 * small_ring - 1 + side / 2 - self.width(side);
            let mut growing = self.folds.iter_mut().zip(&self.node.forms.hidden).filter(|(_, form)| form[1] != 0);
            let ((_, _, block, shown), _) =
                growing.find(|(fold, _)| fold.0 == side && lacking.is_multiple_of(fold.2))?;
            *shown += lacking / *block;
        }
        Some(())
    }

    /// A leg that is so many rings beyond the rim's newest.
    fn leg(&self, mut letters: Vec<u8>, side: usize, ring: isize) -> String {
        for &(_, at, block, shown) in self.folds.iter().rev().filter(|fold| fold.0 == side) {
            let at = at.checked_add_signed(ring).expect("a fold is a leap from its corner");
            letters.splice(at..at, letters[at - block..at].repeat(shown));
        }
        letters.into_iter().map(|letter| char::from_digit(letter.into(), 36).expect("it is an army")).collect()
    }
}

/// Fills in a certificate's small ring, fields, legs and nodes. Node `first` changes places with node 0. `None` if the nodes do
/// not all have the same fields.
pub fn write_nodes(chart: &Chart, first: usize, certificate: &mut Certificate) -> Option<()> {
    let denominator = chart.denominator;
    let reach = chart.learner.margins.reach;
    let renumber = |node: usize| {
        if node == first {
            0
        } else if node == 0 {
            first
        } else {
            node
        }
    };
    let mut paddings: Vec<Padding> = chart.nodes.iter().map(|node| Padding::least(node, denominator)).collect();
    paddings.swap(0, first);
    let widest = paddings.iter().flat_map(|padding| (0..4).map(|side| padding.width(side))).max()?;
    let small_ring = widest / 2 + 1;
    certificate.small_ring = small_ring as u32;

    let mut numbers = FxHashMap::default();
    let mut legs: Vec<String> = Vec::new();
    let mut number = |leg: String| {
        *numbers.entry(leg).or_insert_with_key(|leg| {
            legs.push(leg.clone());
            legs.len() - 1
        })
    };
    for mut padding in paddings {
        padding.fill(small_ring)?;
        let Node { forms, edges: known, .. } = padding.node;
        let mut own_legs = Vec::new();
        let mut ranks = forms.ranks.clone();
        let mut hidden = forms.hidden.iter().zip(&padding.folds);
        for age in (0..reach).rev() {
            for side in 0..4 {
                let letters: Vec<u8> = forms.state.rim.leg(side, age).collect();
                // The certificate's ranks are those before these rings.
                let mut take = |letter: u8, count: &Form| {
                    if let Some(army) = usize::from(letter).checked_sub(1) {
                        ranks[army] = std::array::from_fn(|term| ranks[army][term] - count[term]);
                    }
                };
                letters.iter().for_each(|&letter| take(letter, &[denominator, 0, 0, 0]));
                for (form, &(_, at, block, _)) in hidden.clone().filter(|(_, fold)| fold.0 == side) {
                    letters[at - age - block..at - age].iter().for_each(|&letter| take(letter, form));
                }
                own_legs.push(number(padding.leg(letters, side, -(age as isize))));
            }
        }

        let mut fields = Vec::new();
        let mut folds = Vec::new();
        for (&[one, per_ring, per_offset, _], &(side, at, block, shown)) in
            hidden.by_ref().filter(|(form, _)| form[1] != 0)
        {
            fields.push(Field { side, block, per_ring, per_offset });
            folds.push((at + padding.added(side, at) + 1 - reach, one - shown as i64 * denominator));
        }
        if certificate.nodes.is_empty() {
            certificate.fields = fields;
        } else if certificate.fields != fields {
            return None;
        }

        let mut cuts = vec![known.first().map_or([0; 3], |edge| outermost(edge.from, &edge.floors, 1, certificate))];
        let mut edges = Vec::new();
        for (index, edge) in known.iter().enumerate() {
            if index > 0 && edge.from != known[index - 1].below {
                edges.push(None);
                cuts.push(edge.from);
            }
            let leg =
                |(leg, letters): (usize, &Vec<u8>)| number(padding.leg(letters.clone(), leg % 4, 1 + leg as isize / 4));
            let effect = edge.effect;
            let legs = edge.legs.iter().enumerate().map(leg).collect();
            edges.push(Some(Edge {
                legs,
                next: renumber(effect.next),
                shift: effect.shift,
                rate: effect.rate,
                gain: effect.gain,
            }));
            cuts.push(if index + 1 < known.len() {
                edge.below
            } else {
                outermost(edge.below, &edge.ceilings, -1, certificate)
            });
        }
        certificate.nodes.push(caracole_swing::Node { legs: own_legs, folds, ranks, cuts, edges });
    }
    certificate.legs = legs;
    certificate.cycles.iter_mut().for_each(|cycle| cycle.head = renumber(cycle.head));
    certificate.cycles.sort_by_key(|cycle| cycle.head);
    Some(())
}

/// Which of some cuts is nearest may depend on the offset. So a node's first or last cut is moved `inward`, to a multiple of the ring
/// that is within them all.
fn outermost(nearest: Cut, all: &[Cut], inward: i64, certificate: &Certificate) -> Cut {
    let slope = |&[one, per_ring, per_offset]: &Cut| {
        let for_offset = per_offset.unsigned_abs().div_ceil(certificate.narrowness as u64);
        let for_constant = ((one * inward).max(0) as u64).div_ceil(certificate.start.ring.into());
        per_ring * inward + (for_offset + for_constant) as i64
    };
    if nearest[1] == 0 { nearest } else { [0, inward * all.iter().map(slope).fold(i64::MIN, i64::max), 0] }
}
