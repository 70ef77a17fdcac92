//! House rules in English, as a club's rule sheet would have them.

mod effects;
mod figure_names;
mod figures;
mod sentence;
mod units;
mod warnings;

pub use self::{
    effects::{brief_effect, effect_label, rule_use},
    figure_names::figure_name,
    figures::{figure_changes, spaced},
    sentence::clause,
    warnings::{contradictions, idle_parts, moment, subjects_of},
};
use crate::engine::rules::{HouseRule, Rules, Switch};

/// A sentence for each figure that a rule changes from those rules', and then one for each clause.
pub fn sentences(rule: &HouseRule, over: &Rules) -> Vec<String> {
    let own_name =
        |name: &Option<String>| name.as_ref().filter(|name| **name != rule.name).map(|name| format!("{name}: "));
    let clauses = rule.clauses.iter().map(|it| own_name(&it.name).unwrap_or_default() + &clause(it));
    figure_changes(&rule.changes, over).into_iter().chain(clauses).collect()
}

/// The same for a rule by itself, laid over Variable Terrain and Fortifications unless it is one of those.
pub fn sentences_alone(switch: &Switch) -> Vec<String> {
    let usual = Rules::with([Switch::VariableTerrain, Switch::Fortifications].into_iter().filter(|it| it != switch));
    switch.rule().map(|rule| sentences(rule, &usual)).unwrap_or_default()
}

/// Each house rule in force, with what it says. Ours go by their descriptions, unless a later rule has made one untrue.
pub fn house_rules(rules: &Rules) -> Vec<(String, Vec<String>)> {
    let said = |(nth, switch): (usize, &Switch)| {
        let disagrees = |later: &&Switch| {
            later
                .rule()
                .zip(switch.rule())
                .is_some_and(|(later, own)| !own.changes.disagreements(&later.changes).is_empty())
        };
        let later: Vec<_> = rules.switches[nth + 1..].iter().filter(disagrees).map(|it| it.name().to_owned()).collect();
        let overruled = (!later.is_empty())
            .then(|| format!("Some of its figures are changed by {}.", super::words::listed(&later)));
        let own = match switch {
            Switch::Own(rule) => sentences(rule, &Rules::with(rules.switches[..nth].iter().cloned())),
            _ if overruled.is_some() => Vec::new(),
            _ => vec![switch.about().to_owned()],
        };
        (switch.name().to_owned(), own.into_iter().chain(overruled).collect())
    };
    rules.switches.iter().enumerate().map(said).collect()
}

/// A battle's house rules as plain text, to paste into a blog or a forum.
pub fn rule_sheet(title: &str, rules: &Rules) -> String {
    let entry = |((name, sentences), switch): ((String, Vec<String>), &Switch)| {
        let credit =
            switch.rule().filter(|rule| !rule.credit.is_empty()).map(|rule| format!("  From {}.\n", rule.credit));
        format!(
            "\n{name}\n{}{}",
            sentences.iter().map(|it| format!("- {it}\n")).collect::<String>(),
            credit.unwrap_or_default()
        )
    };
    let entries: String = house_rules(rules).into_iter().zip(&rules.switches).map(entry).collect();
    format!("{title}: house rules\n{}", if entries.is_empty() { "\nNone.\n" } else { &entries })
}
