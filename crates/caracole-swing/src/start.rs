//! Step 3: node 0 describes the board that plain play gives at the start ring.

use crate::certificate::{Certificate, Start};
use crate::edges::unfold;
use crate::form::Form;
use crate::int::int;
use crate::refusal::{Checked, Meter, needed, require};
use caracole_check::{Segment, Stage};
use std::ops::Range;

pub fn check(certificate: &Certificate, meter: &Meter, span: Range<u64>) -> Checked {
    let Certificate { start: Start { ring, offset, lead, ranks }, denominator, fields, .. } = certificate;
    let node = &certificate.nodes[0];
    let value = |form: Form| form.at((*ring).into(), *offset, *lead).div_whole(*denominator);
    for (form, rank) in node.ranks.iter().zip(ranks) {
        let ahead = value(Form(form.map(int)) - Form(node.ranks[0].map(int)))?;
        let truly_ahead = i128::from(*rank) - i128::from(ranks[0]);
        require(ahead.map(i128::from) == Some(truly_ahead), "node 0 does not give the ranks at the start")?;
    }
    let mut blocks = Vec::new();
    for (field, &(_, constant)) in fields.iter().zip(&node.folds) {
        let hidden = value(Form::hidden(field, constant))?;
        blocks.push(needed(hidden, "a fold hides part of a block at the start")?);
    }
    let mut legs = Vec::new();
    for (leg, &number) in node.legs.iter().enumerate() {
        let (word, _) = unfold(certificate, node, number, leg, &blocks)?;
        legs.push(vec![Segment { word, a: 1, b: 0 }]);
    }
    let rings = certificate.reach() as u32;
    let described = caracole_check::Certificate {
        version: 2,
        offsets: certificate.offsets.clone(),
        keeps_out: certificate.keeps_out.clone(),
        start_ring: ring - rings,
        ranks: ranks.clone(),
        stages: vec![Stage { period: rings, periods: Some(1), legs }],
    };
    caracole_check::check_finite(&described, meter.memory, &mut |done, total| {
        meter.advance(&span, done, total);
        meter.ask()
    })
}
