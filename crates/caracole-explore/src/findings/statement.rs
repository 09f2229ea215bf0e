//! The main findings. They say what was measured, and never that something is so for ever.

use super::lists::percentages;
use caracole::analysis::{Analysis, Class, RegionKind, Standing};
use caracole::text::{counted, grouped, listed};

/// A forecast of the shares that may be further off than this is not worth a sentence.
const VAGUEST: f64 = 0.01;
/// A lead that grows more slowly than this power of the radius is steady.
const STEADY_POWER: f64 = 0.05;

pub fn statement(analysis: &Analysis) -> Vec<String> {
    let totals = analysis.standings.last().expect("the whole board is counted");
    let sentences = [
        Some(verdict(analysis, totals)),
        edge(analysis),
        Some(format!("Its cells are {}.", percentages(&analysis.game, &totals.shares(), 1))),
        forecast(analysis),
        lead(analysis, totals),
        Some("This is only what was measured. A larger board may do something else.".into()),
    ];
    sentences.into_iter().flatten().collect()
}

fn verdict(analysis: &Analysis, totals: &Standing) -> String {
    let look = match analysis.class() {
        Class::StillChanging => "is still changing: new patterns keep appearing near its edge",
        Class::Chaotic if analysis.disorder < Some(0.5) => {
            "looks partly chaotic: some of it has no pattern that repeats"
        }
        Class::Chaotic => "looks chaotic: much of it has no pattern that repeats",
        Class::NotJudged => "cannot be called settled or chaotic, since its rings never repeat whatever is played",
        _ => "looks settled: near its edge, it keeps to the same patterns as it grows",
    };
    format!("At {} cells, the board {look}.", grouped(totals.cells))
}

fn edge(analysis: &Analysis) -> Option<String> {
    let regions = &analysis.regions;
    let of_kind = |kind: RegionKind| regions.iter().filter(move |region| region.kind == kind);
    let wedges = regions.iter().filter(|region| matches!(region.kind, RegionKind::Sector(_))).count();
    let bands = of_kind(RegionKind::Band).count();
    let length: u64 = regions.iter().map(|region| region.cells).sum();
    let part = |kind: RegionKind, what: &str| {
        let cells: u64 = of_kind(kind).map(|region| region.cells).sum();
        let percent = (100.0 * cells as f64 / length as f64).round();
        (percent >= 1.0).then(|| format!("{percent}% is {what}"))
    };
    let unsettled = [part(RegionKind::Patches, "patches that come and go"), part(RegionKind::Noise, "a jumble")];
    let unsettled = listed(unsettled.into_iter().flatten());

    let mut sentences = Vec::new();
    if wedges == 1 && regions.len() == 1 {
        sentences.push("One pattern runs all along the edge.".into());
    } else if wedges > 0 {
        let between = if bands > 0 { format!(", with {} between", counted(bands, "band")) } else { String::new() };
        let wedges = counted(wedges, "wedge");
        sentences.push(format!("The edge crosses {wedges} of one colour or one repeating pattern{between}."));
    }
    if !unsettled.is_empty() {
        sentences.push(format!("Of the edge, {unsettled}."));
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn forecast(analysis: &Analysis) -> Option<String> {
    let limits = &analysis.limits;
    let is_clear = !limits.is_empty() && limits.iter().all(|limit| limit.error <= VAGUEST);
    let shares: Vec<f64> = limits.iter().map(|limit| limit.share).collect();
    is_clear
        .then(|| format!("If it goes on like this, they will be about {}.", percentages(&analysis.game, &shares, 0)))
}

fn lead(analysis: &Analysis, totals: &Standing) -> Option<String> {
    let head_starts = analysis.head_starts(totals)?;
    let (leader, turns) = head_starts.iter().enumerate().max_by(|one, other| one.1.total_cmp(other.1))?;
    if turns.round() == 0.0 {
        return None;
    }
    let armies = analysis.game.armies();
    let name = armies[leader].name();
    let rivals = if armies.len() == 2 { armies[1 - leader].name() } else { "the others, on average" };
    let turns = counted(turns.round(), "turn");
    let trend = match analysis.head_start_power {
        Some(..STEADY_POWER) => " That lead has not grown lately.",
        Some(_) => " That lead has been growing.",
        None => "",
    };
    Some(format!("Each army works its way outwards. {name} gets to the edge {turns} before {rivals}.{trend}"))
}
