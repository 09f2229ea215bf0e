//! An analysis as a table, with a row for each ring that was measured.

use super::report::Analysis;
use crate::error::Result;
use std::collections::BTreeMap;
use std::io::Write;

impl Analysis {
    /// Writes CSV. A row has a `ring`, the `cells` within it, each army's `count`, `share` and head start (`lead`) there,
    /// and each border's `x`, `y` and `offset` on it. What was not measured on that ring is left blank.
    pub fn write_csv(&self, mut output: impl Write) -> Result<()> {
        let armies = self.game.armies().len();
        let numbered = |names: [&'static str; 3], count: usize| {
            (1..=count).flat_map(move |number| names.map(|name| name.replace('#', &number.to_string())))
        };
        let of_armies = numbered(["count_#", "share_#", "lead_#"], armies);
        let of_borders = numbered(["border_#_x", "border_#_y", "border_#_offset"], self.borders.len());
        let heading: Vec<String> = ["cells".into()].into_iter().chain(of_armies).chain(of_borders).collect();

        let mut rows: BTreeMap<u64, Vec<String>> = BTreeMap::new();
        let mut fill = |ring: u64, column: usize, values: &[String]| {
            rows.entry(ring).or_insert_with(|| vec![String::new(); heading.len()])[column..][..values.len()]
                .clone_from_slice(values);
        };
        for standing in &self.standings {
            fill(standing.ring, 0, &[standing.cells.to_string()]);
            let shares = standing.shares();
            let head_starts = self.head_starts(standing);
            for (army, count) in standing.counts.iter().enumerate() {
                let head_start = head_starts.as_ref().map_or(String::new(), |turns| format!("{:.1}", turns[army]));
                fill(standing.ring, 1 + 3 * army, &[count.to_string(), format!("{:.9}", shares[army + 1]), head_start]);
            }
        }
        for (index, border) in self.borders.iter().enumerate() {
            for point in &border.points {
                let values = [point.cell.x.to_string(), point.cell.y.to_string(), format!("{:.1}", point.offset)];
                fill(point.ring, 1 + 3 * (armies + index), &values);
            }
        }
        writeln!(output, "ring,{}", heading.join(","))?;
        rows.iter().try_for_each(|(ring, row)| writeln!(output, "{ring},{}", row.join(",")))?;
        Ok(())
    }
}
