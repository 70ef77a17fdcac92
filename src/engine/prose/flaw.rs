//! A flaw as the editor tells it. A file's faults go by ids and step numbers, which its author never sees.

use super::step;
use crate::engine::{ron::Flaw, scenario::Scenario};

pub fn flaw(scenario: &Scenario, flaw: &Flaw) -> String {
    let (words, field) = (flaw.to_string(), flaw.place.keys().last());
    match (flaw.step().and_then(|nth| scenario.script.get(nth)), field) {
        (Some(it), Some("unit" | "target" | "friend")) => {
            format!("“{}” names a unit that has gone.", step(scenario, it))
        }
        (Some(it), _) => {
            let refusal = flaw.cause.strip_prefix("step ").and_then(|cause| Some(cause.split_once(". ")?.1));
            format!("“{}” cannot be done. {}", step(scenario, it), refusal.unwrap_or(&words))
        }
        (None, Some("at")) => with_names(scenario, &words),
        (None, _) => words,
    }
}

fn with_names(scenario: &Scenario, words: &str) -> String {
    let name = |id: &str| scenario.armies.iter().flat_map(|it| &it.units).find(|it| it.id == id)?.name.clone();
    let parts = words.split('"').enumerate().map(|(nth, part)| match nth % 2 {
        1 => name(part).unwrap_or_else(|| format!("\"{part}\"")),
        _ => part.to_owned(),
    });
    parts.collect()
}

/// One to a line.
pub fn flaws(scenario: &Scenario, flaws: &[Flaw]) -> String {
    flaws.iter().map(|it| flaw(scenario, it)).collect::<Vec<_>>().join("\n")
}
