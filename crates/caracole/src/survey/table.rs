//! A survey's records as CSV and JSON Lines.

use super::plan::SurveyPlan;
use super::record::GameRecord;
use crate::error::Result;
use crate::proof::Shape;

pub fn json_lines(records: &[GameRecord]) -> String {
    records.iter().map(GameRecord::to_json).collect()
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A spreadsheet would take a leading @ for a formula. In brackets, a piece still means the same to caracole.
fn as_text(piece: &str) -> String {
    if piece.starts_with('@') { format!("({piece})") } else { piece.into() }
}

pub fn csv(plan: &SurveyPlan, records: &[GameRecord]) -> Result<Vec<u8>> {
    let of_army = |army| ["piece", "count", "share", "sectors"].map(|column| format!("{column}_{army}"));
    let first = "number attacks class".split(' ').map(String::from);
    let last = "empty radius cells disorder periodic_counts start_ring period picture proof command error shades \
        shape slopes";
    let heading: Vec<String> =
        first.chain((1..=plan.armies).flat_map(of_army)).chain(last.split(' ').map(String::from)).collect();
    let row = |it: &GameRecord| {
        let mut row = vec![it.number.to_string(), it.attacks.clone(), it.class.name().into()];
        for (army, number) in it.armies.iter().zip(1..) {
            row.extend([
                as_text(&army.piece),
                cell(army.count),
                cell(army.share),
                it.sectors_of(number).replace('°', ""),
            ]);
        }
        row.extend([
            cell(it.empty),
            it.radius.to_string(),
            it.cells.to_string(),
            cell(it.disorder),
            cell(it.periodic_counts),
        ]);
        row.extend([cell(it.theorem.as_ref().map(|it| it.start_ring)), cell(it.theorem.as_ref().map(|it| it.period))]);
        row.extend([cell(it.picture.as_ref()), cell(it.proof.as_ref()), it.command.clone(), cell(it.error.as_ref())]);
        row.extend([cell(it.shades), cell(it.shape.map(Shape::name)), it.slope_list()]);
        row
    };
    let mut table = csv::Writer::from_writer(Vec::new());
    for row in [heading].into_iter().chain(records.iter().map(row)) {
        table.write_record(row).map_err(std::io::Error::other)?;
    }
    Ok(table.into_inner().map_err(|error| error.into_error())?)
}
