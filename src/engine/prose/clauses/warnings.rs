//! What players should hear of their house rules before a battle begins.

use super::{clause, figure_name};
use crate::engine::{
    prose::words::listed,
    rules::{
        HouseRule, Rules, Switch,
        clause::{Effect, When, is_same_name},
    },
    scenario::Scenario,
};

/// A sentence or two for each way in which two of these rules disagree.
pub fn contradictions(rules: &Rules) -> Vec<String> {
    let all: Vec<_> = rules.switches.iter().filter_map(Switch::rule).collect();
    let pairs =
        all.iter().enumerate().flat_map(|(nth, first)| all[nth + 1..].iter().map(move |second| [*first, *second]));
    pairs.flat_map(|pair| over_figures(pair).into_iter().chain(over_clauses(pair))).collect()
}

/// A sentence for each part of these rules that can do nothing in this battle.
pub fn idle_parts(scenario: &Scenario, rules: &[&HouseRule]) -> Vec<String> {
    let clauses = || rules.iter().flat_map(|rule| rule.clauses.iter().map(move |clause| (&rule.name, clause)));
    let carried = scenario
        .armies
        .iter()
        .flat_map(|army| army.units.iter().flat_map(|it| &it.tags).chain(army.commands.iter().flat_map(|it| &it.tags)));
    let given = clauses()
        .flat_map(|(_, it)| &it.then)
        .filter_map(|it| if let Effect::Tag(tag) = it.on_whoever() { Some(tag) } else { None });
    let (tags, mut warnings): (Vec<_>, _) = (carried.chain(given).collect(), Vec::new());
    for (name, clause) in clauses() {
        let foreign = clause
            .words_foreign_to(scenario.rules)
            .into_iter()
            .map(|word| format!("`{word}` means nothing in {:?}", scenario.rules));
        let unknown_tags = clause.tags().filter(|tag| !tags.iter().any(|it| is_same_name(it, tag)));
        let armies = clause.groups().into_iter().flat_map(|tests| &tests.army);
        let unknown_armies = armies.filter(|army| !scenario.armies.iter().any(|it| is_same_name(&it.name, army)));
        let lifts_nothing = clause.then.contains(&Effect::Allow)
            && !clause.unit.asks(&|it| !it.arm.is_empty() || !it.state.is_empty() || !it.formation.is_empty());
        let causes = foreign
            .chain(unknown_tags.map(|tag| format!("no unit carries the tag \"{tag}\", and no clause gives it")))
            .chain(unknown_armies.map(|army| format!("no army is called \"{army}\"")))
            .chain(
                lifts_nothing
                    .then(|| "`Allow` lifts no bar, since its clause tests no arm, state or formation".to_owned()),
            );
        for warning in causes.map(|cause| format!("In \"{name}\", {cause}.")) {
            warnings.extend((!warnings.contains(&warning)).then_some(warning));
        }
    }
    warnings
}

fn over_figures([first, second]: [&HouseRule; 2]) -> Option<String> {
    let named = |path: &Vec<String>| format!("{} ({})", figure_name(path), path.join("."));
    let figures: Vec<_> =
        first.changes.figures().iter().filter(|path| second.changes.figures().contains(path)).map(named).collect();
    (!figures.is_empty()).then(|| {
        format!(
            "\"{}\" and \"{}\" both change {}. \"{1}\" has the last word.",
            first.name,
            second.name,
            listed(&figures)
        )
    })
}

fn over_clauses([first, second]: [&HouseRule; 2]) -> Option<String> {
    let mut pairs = first.clauses.iter().flat_map(|own| second.clauses.iter().map(move |other| (own, other)));
    let (own, other, [effect, _]) =
        pairs.find_map(|(own, other)| Some((own, other, own.contradiction_with(other)?)))?;
    let winner = if *effect == Effect::Forbid { &first.name } else { &second.name };
    Some(format!(
        "\"{}\" and \"{}\" disagree. {} {} Where both hold, \"{winner}\" wins.",
        first.name,
        second.name,
        clause(own),
        clause(other)
    ))
}

/// What a rule bears on, such as "rallying", for one that changes no fight.
pub fn subjects_of(rule: &HouseRule) -> Vec<String> {
    let of_clauses = rule.clauses.iter().map(|clause| moment(clause.when)[1].to_owned());
    let mut all = Vec::new();
    for subject in of_clauses.chain(rule.changes.figures().iter().map(|path| figure_name(path))) {
        all.extend((!all.contains(&subject)).then_some(subject));
    }
    all
}

/// What a menu calls a moment, and what a clause of that moment bears on.
pub fn moment(when: When) -> [&'static str; 2] {
    match when {
        When::Fight => ["In a fight", "fights"],
        When::Fire => ["When it fires", "fire"],
        When::UnderFire => ["When it is fired on", "fire"],
        When::Move => ["When it moves", "moving"],
        When::Attack => ["When it is ordered to attack", "who may attack"],
        When::Rally => ["When it rallies", "rallying"],
        When::Entrench => ["When it digs in", "digging in"],
        When::Maneuver => ["On its maneuver roll", "the maneuver roll"],
        When::Lead => ["When a leader leads", "leaders"],
        When::AfterMove => ["After it moves", "what follows a move"],
        When::AfterFire => ["After it fires", "what follows fire"],
        When::AfterFight => ["After a fight", "what follows a fight"],
        When::TurnEnd => ["At the end of a turn", "the end of a turn"],
    }
}
