//! A survey's gallery: one file, which works from a disk or any host.

use super::plan::SurveyPlan;
use super::record::{ArmyResult, GameRecord, PictureView};
use super::report::{shapes, verdicts};
use crate::analysis::Analysis;
use crate::format::{Link, LinkView, Play};
use crate::proof::{Shape, Theorem};
use crate::shading::{Palette, WeaveSwatch};
use crate::text::{counted, escaped, grouped};

pub fn html(plan: &SurveyPlan, records: &[GameRecord], explorer_url: Option<&str>) -> String {
    let option = |name: &str, games: usize| format!("<option value=\"{name}\">{name} ({})</option>", grouped(games));
    let goes_further = records.iter().any(|record| record.cells > plan.cells());
    format!(
        include_str!("../../web/gallery.html"),
        style = include_str!("../../web/gallery.css"),
        script = include_str!("../../web/gallery.js"),
        played = grouped(records.len()),
        games = grouped(plan.count()),
        sampled = plan.sample.map_or(String::new(), |_| format!(", picked at random from {}", grouped(plan.family()))),
        size = match plan.rules.get("moves") {
            Some(moves) => format!("{} moves", escaped(moves)),
            None => format!("{} cells{}", grouped(plan.cells()), if goes_further { " or more" } else { "" }),
        },
        command = escaped(&format!("caracole survey {} -o DIR", plan.arguments())),
        grain_key =
            if records.iter().any(|record| record.view == PictureView::Grain) { grain_key() } else { String::new() },
        threshold = 100.0 * Analysis::CHAOTIC_FROM,
        old_note = old_note(records),
        classes = verdicts(records).map(|(class, games)| option(class.name(), games)).collect::<String>(),
        shapes = shapes(records).map(|(shape, games)| option(shape.name(), games)).collect::<String>(),
        cards = records.iter().map(|record| card(plan, record, explorer_url)).collect::<String>(),
    )
}

fn old_note(records: &[GameRecord]) -> String {
    match records.iter().filter(|record| record.is_old()).count() {
        0 => String::new(),
        old => format!(
            "<p>An earlier release measured {} here, and so left no shape or shades. The command above adds them.</p>",
            counted(old, "game")
        ),
    }
}

fn grain_key() -> String {
    let entry =
        |it: WeaveSwatch| format!(r#"<span class="swatch" style="background:{}"></span>&nbsp;{}"#, it.colour, it.name);
    let entries: Vec<String> = Palette::new(Default::default(), None).weaves().into_iter().map(entry).collect();
    format!(
        "<p class=\"note\">A picture marked “grain” gives each weave a colour of its own: {}. Solid territories keep \
         their army’s colour.</p>",
        entries.join(", ")
    )
}

fn link(plan: &SurveyPlan, record: &GameRecord) -> Option<Link> {
    let view = LinkView {
        // A link should open in seconds, however far the survey went.
        cells: Some(record.cells.min(1_000_000_000).into()),
        has_grain: record.view == PictureView::Grain,
        is_proved: record.proof.is_some(),
        ..LinkView::default()
    };
    Some(Link { play: Some(Play::Game(plan.game(record.number.checked_sub(1)?).ok()?)), view })
}

/// What the analysis of a game says, folded away.
fn findings(analysis: &str) -> String {
    let analysis: serde_json::Value = serde_json::from_str(analysis).unwrap_or_default();
    let lines =
        |key: &str| analysis[key].as_array().into_iter().flatten().filter_map(|line| line.as_str()).map(escaped);
    let conjectures: String = lines("conjectures").map(|line| format!("<p>Conjecture: {line}.</p>")).collect();
    let summary = if conjectures.is_empty() { "Analysis" } else { "Analysis and conjectures" };
    format!(
        "<details><summary>{summary}</summary><p>{}</p>{conjectures}</details>",
        lines("statement").collect::<Vec<_>>().join(" ")
    )
}

fn card(plan: &SurveyPlan, record: &GameRecord, explorer_url: Option<&str>) -> String {
    let (game, class, command) = (escaped(&record.game), record.class.name(), escaped(&record.command));
    let explore = explorer_url.and_then(|url| Some(escaped(&format!("{url}{}", link(plan, record)?))));
    let picture = record.picture.as_deref().map(escaped).map_or(String::new(), |name| {
        let target = explore.as_ref().unwrap_or(&name);
        let (what, tag) = match record.view {
            PictureView::Shares => ("board", ""),
            PictureView::Grain => ("grain", r#"<span class="tag">grain</span>"#),
        };
        format!(r#"<a href="{target}"><img src="{name}" alt="The {what} of {game}" loading="lazy">{tag}</a>"#)
    });
    let finding = match (&record.error, &record.theorem) {
        (Some(error), _) => escaped(error),
        (_, Some(it)) => {
            format!("Period {} from ring {}", grouped(it.period), grouped(Theorem::first_whole_ring(it.start_ring)))
        }
        _ => record.disorder.map_or(String::new(), |disorder| format!("Measured disorder {:.1}%", 100.0 * disorder)),
    };
    let shades =
        record.shades.map_or(String::new(), |shades| format!(r#" <span class="note">{shades:.1}&nbsp;shades</span>"#));
    let shape = record.shape.map_or("", Shape::name);
    let borders = match record.slopes.as_deref() {
        None => String::new(),
        Some([]) => format!("<p><b>{shape}</b></p>"),
        Some([slope]) => format!("<p><b>{shape}</b> Slope {}</p>", escaped(slope)),
        Some(slopes) => format!("<p><b>{shape}</b> Slopes {}</p>", escaped(&slopes.join(", "))),
    };
    let army = |(army, number): (&ArmyResult, usize)| {
        let (colour, name, sectors) = (escaped(&army.colour), escaped(&army.name), record.sectors_of(number));
        let share = 100.0 * army.share?;
        Some(format!(
            r#"<li><span class="swatch" style="background:{colour}"></span> {name} {share:.1}% <span class="note">{sectors}</span></li>"#
        ))
    };
    let armies: String = record.armies.iter().zip(1..).filter_map(army).collect();
    let analysis =
        record.analysis.as_ref().filter(|_| record.proof.is_none()).map_or(String::new(), |it| findings(it.get()));
    let links = [
        explore.map(|target| format!(r#"<a href="{target}">Explore</a>"#)),
        record.proof.as_ref().map(|name| format!(r#"<a href="{}">Proof</a>"#, escaped(name))),
    ];
    let links = links.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let keys = serde_json::json!({
        "number": record.number, "class": record.class as u8, "disorder": record.disorder, "empty": record.empty,
        "shades": record.shades, "sectors": record.sectors.len(), "period": record.theorem.as_ref().map(|it| it.period),
    });
    format!(
        "<article class=\"card\" data-class=\"{class}\" data-shape=\"{shape}\" data-keys=\"{}\">{picture}<h2>{game}</h2>\
         <p><b>{class}</b> {finding}{shades}</p>{borders}<ul>{armies}</ul>{analysis}<code>{command}</code><p>{links}</p></article>\n",
        escaped(&keys.to_string())
    )
}
