//! A survey's gallery: one file, which works from a disk or any host.

use super::record::CHAOTIC_FROM;
use super::{Class, Plan, Record};
use crate::picture::escaped;
use caracole::__private::text::grouped;

const TEMPLATE: &str = include_str!("../../web/atlas/page.html");
const STYLE: &str = concat!(include_str!("../../web/css/controls.css"), include_str!("../../web/atlas/atlas.css"));
const SCRIPT: &str = include_str!("../../web/atlas/atlas.js");

pub fn html(plan: &Plan, records: &[Record], explorer_url: Option<&str>) -> String {
    let option = |class: Class| {
        let count = records.iter().filter(|record| record.class == class).count();
        (count > 0).then(|| format!("<option value=\"{0}\">{0} ({1})</option>", class.name(), grouped(count)))
    };
    let part = |name| match name {
        "style" => format!("<style>\n{STYLE}</style>"),
        "script" => format!("<script type=\"module\">\n{SCRIPT}</script>"),
        "extent" => format!(
            "{} of {} games, each to {} cells",
            grouped(records.len()),
            grouped(plan.count()),
            grouped(plan.cells())
        ),
        "command" => escaped(&format!("caracole survey {} -o DIR", plan.arguments())),
        "threshold" => format!("{}%", 100.0 * CHAOTIC_FROM),
        "classes" => Class::ALL.into_iter().filter_map(option).collect(),
        _ => records.iter().map(|record| card(record, explorer_url)).collect(),
    };
    TEMPLATE.split('$').enumerate().map(|(index, text)| if index % 2 == 0 { text.into() } else { part(text) }).collect()
}

/// The game as the explorer's links have it.
fn link(record: &Record) -> String {
    let pieces = record.armies.iter().map(|army| format!("&piece={}", army.piece.replace('+', "%2B")));
    // A link should open in seconds, however far the survey went.
    let cells = record.cells.min(1_000_000_000);
    let proved = if record.proof.is_some() { "&proved=1" } else { "" };
    format!("#v=1{}&attacks={}&cells={cells}{proved}", pieces.collect::<String>(), record.attacks)
}

fn card(record: &Record, explorer_url: Option<&str>) -> String {
    let (game, class, command) = (escaped(&record.game), record.class.name(), escaped(&record.command));
    let explore = explorer_url.map(|url| escaped(&(url.to_owned() + &link(record))));
    let picture = record.picture.as_deref().map(escaped).map_or(String::new(), |name| {
        let target = explore.as_ref().unwrap_or(&name);
        format!(r#"<a href="{target}"><img src="{name}" alt="The board of {game}" loading="lazy"></a>"#)
    });
    let finding = match (&record.error, &record.theorem) {
        (Some(error), _) => escaped(error),
        (_, Some(it)) => format!("Period {} from ring {}", grouped(it.period), grouped(it.start_ring)),
        _ => format!("Measured disorder {:.1}%", 100.0 * record.disorder.unwrap_or(0.0)),
    };
    let army = |(army, number): (&super::record::Army, usize)| {
        let (colour, name, sectors) = (escaped(&army.colour), escaped(&army.name), record.sectors_of(number));
        let share = 100.0 * army.share?;
        Some(format!(
            r#"<li><span class="swatch" style="background:{colour}"></span> {name} {share:.1}% <span class="note">{sectors}</span></li>"#
        ))
    };
    let armies: String = record.armies.iter().zip(1..).filter_map(army).collect();
    let links = [
        explore.map(|target| format!(r#"<a href="{target}">Explore</a>"#)),
        record.proof.as_ref().map(|name| format!(r#"<a href="{}">Certificate</a>"#, escaped(name))),
    ];
    let links = links.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let keys = serde_json::json!({
        "number": record.number, "class": record.class as u8, "disorder": record.disorder, "empty": record.empty,
        "sectors": record.sectors.len(), "period": record.theorem.as_ref().map(|it| it.period),
    });
    format!(
        "<article class=\"card\" data-class=\"{class}\" data-keys=\"{}\">{picture}<h2>{game}</h2>\
         <p><b>{class}</b> {finding}</p><ul>{armies}</ul><code>{command}</code><p>{links}</p></article>\n",
        escaped(&keys.to_string())
    )
}
