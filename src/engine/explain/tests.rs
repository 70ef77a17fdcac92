//! Every explanation is true: the rule acts in its scenes, and its figures are those of the odds and the study.

use strum::VariantArray;

use super::*;
use crate::engine::{
    bot::{RuleStudy, StudyPlan},
    ron::{Source, tidy},
    rules::clause::When,
    save::LoadedScenario,
    scenario::{Army, BuiltIn, Overrides, Step},
    script,
    testing::{
        bench::{clauses, library_rule},
        random_clauses::random_clauses,
    },
    umpire::{Event, Knowledge, Mode, Seat},
};

#[cfg(feature = "gui")]
fn length_of(history: &PlayHistory) -> Duration {
    crate::film::timeline::Film::length_of(history)
}

#[cfg(not(feature = "gui"))]
fn length_of(history: &PlayHistory) -> Duration {
    Duration::from_secs(history.takes.len() as u64 * 4)
}

fn explained(rule: Switch, games: u64) -> Result<LoadedScenario, ExplainError> {
    let job = ExplainJob { games, ..ExplainJob::new(rule) };
    let text = tidy(&job.lesson(length_of, &JobProgress::default())?).unwrap();
    Ok(LoadedScenario::read(Source::new("explained", &text), &Overrides::default())
        .unwrap_or_else(|faults| panic!("{faults}\n{text}")))
}

/// Holds each chapter to what it says, and returns how many show the rule at work.
fn checked_scenes(lesson: &LoadedScenario) -> usize {
    let history = lesson.perform(7, None).unwrap().history;
    let chapters = history.takes.chunk_by(|_, next| !matches!(history.step(next), Some(Step::Chapter(_))));
    let acts = |takes: &&[script::PlayedStep]| {
        let side = |rival: bool| -> Vec<_> {
            let parts = takes
                .iter()
                .filter(|it| it.rival.is_some())
                .filter_map(|it| if rival { it.rival.as_ref() } else { Some(&it.own) });
            let events = parts.flat_map(|it| history.entries(it)).flat_map(|entry| entry.events.clone());
            events
                .filter(|it| {
                    !matches!(
                        it,
                        Event::DiceLoaded(_) | Event::DiceUsed { .. } | Event::RulesChanged(_) | Event::RuleApplied(_)
                    )
                })
                .collect()
        };
        let says = |words: &str| takes.iter().filter_map(|it| history.step(it)?.caption()).any(|it| it.contains(words));
        assert!(!says("Here the two games part") || side(false) != side(true), "{}", lesson.battle.setting.title);
        says("Here the two games part")
    };
    // The lesson's own dice decide it, whatever the seed. Only the deal, which comes first, may differ.
    let played = |history: &PlayHistory| history.tracks.iter().map(|it| it.journal[1..].to_vec()).collect::<Vec<_>>();
    assert_eq!(played(&history), played(&lesson.perform(0, None).unwrap().history), "{}", lesson.battle.setting.title);
    check_odds(lesson, &history);
    chapters.filter(acts).count()
}

/// Each card of a fight has the umpire's own forecast, as `vedette odds` prints it.
fn check_odds(lesson: &LoadedScenario, history: &PlayHistory) {
    let mut last_attack = None;
    for take in &history.takes {
        match history.step(take) {
            Some(Step::Attack { unit, target }) => {
                last_attack = Some((take, [unit, target].map(|key| lesson.battle.piece_named(key).unwrap())))
            }
            Some(Step::Card { bars, .. })
                if let Some(bar) = bars.iter().find(|it| it.label == "The defender holds it") =>
            {
                let (attack, pieces) = last_attack.unwrap();
                for (side, shown) in [(&attack.own, bar.without), (attack.rival.as_ref().unwrap(), bar.with)] {
                    let knowledge =
                        Knowledge::after(&history.tracks[side.track].setup, Seat::Umpire, history.past(side));
                    let view = knowledge.view();
                    let [attacker, defender] = pieces.map(|id| view.piece(id).unwrap());
                    let holds = if side.halt.is_some() {
                        1.0
                    } else {
                        view.forecast(attacker, defender).unwrap().odds.holds[1]
                    };
                    assert!((holds - shown).abs() < 1e-5, "{}: {holds} against {shown}", lesson.battle.setting.title);
                }
            }
            _ => {}
        }
    }
}

#[test]
fn every_rule_that_is_built_in_has_a_scene_and_a_film_of_the_right_length() {
    for rule in HouseRule::library().iter().map(|(_, rule)| Switch::Own(rule.clone())).chain(Switch::BUILT_IN) {
        let lesson = explained(rule.clone(), 1).unwrap_or_else(|why| panic!("{}: {why}", rule.name()));
        assert!(checked_scenes(&lesson) > 0, "{}", rule.name());
        let length = length_of(&lesson.perform(0, None).unwrap().history);
        assert!(LENGTH.contains(&length), "{}: {length:?}", rule.name());
    }
}

#[test]
fn random_clauses_act_in_every_scene_that_is_made_for_them() {
    let mut scenes = 0;
    for (seed, &when) in (0..).zip(When::VARIANTS.iter().cycle().take(26)) {
        let mut rule = random_clauses(seed, &[when]).rule().unwrap().clone();
        rule.clauses.truncate(2);
        scenes += explained(Switch::Own(Arc::new(rule)), 1).map_or(0, |lesson| checked_scenes(&lesson));
    }
    assert!(scenes >= 15, "only {scenes} scenes were made");
}

#[test]
fn a_block_is_ridden_down_but_not_when_it_is_supported() {
    let lesson = explained(library_rule("ridden-down"), 1).unwrap();
    let said: Vec<_> = lesson.battle.scenario.script.iter().filter_map(Step::caption).collect();
    assert!(said.iter().any(|it| it.ends_with("With it, the 9th Foot is eliminated.")), "{said:?}");
    assert!(said.contains(&"The same again, but now the Fusiliers are supported."), "{said:?}");
}

#[test]
fn cavalry_dismounts_to_show_its_fire_and_an_army_has_names_of_its_own() {
    let rule = r#"(format: 1, name: "Carbines", rules: Brigades, clauses: [(when: Fire, unit: (arm: Cavalry, army: "Confederate"), then: Roll(3))])"#;
    let lesson = explained(Switch::Own(HouseRule::read(&Source::new("rule", rule)).unwrap()), 1).unwrap();
    let said: Vec<_> = lesson.battle.scenario.script.iter().filter_map(Step::caption).collect();
    assert!(
        checked_scenes(&lesson) > 0 && said.iter().any(|it| it.starts_with("The Virginia Cavalry opens fire")),
        "{said:?}"
    );
}

#[test]
fn the_study_is_the_one_that_simulate_would_play() {
    let rule = library_rule("one-die-combat");
    let battle = LoadedScenario::read(BuiltIn::named("first-battle").unwrap().source(), &Overrides::default()).unwrap();
    let job = ExplainJob {
        games: 12,
        seed: 5,
        battle: Some(battle.battle.scenario.clone()),
        ..ExplainJob::new(rule.clone())
    };
    let Some(Step::Card { bars, lines, .. }) = job.lesson(length_of, &JobProgress::default()).unwrap().script.pop()
    else {
        panic!("no card")
    };
    let with = battle.under(&Overrides { with: vec![rule], without: Vec::new() }).unwrap();
    let study = RuleStudy::of(
        &[battle, with].map(|it| it.setup(5, Mode::Match)),
        StudyPlan::quick(12),
        |_, _| Ok::<_, String>(()),
        |_| true,
    )
    .ok()
    .unwrap();
    let shares = study.studies.each_ref().map(|it| it.wins(Some(Army::First)).share);
    assert!((bars[0].without - shares[0]).abs() < 1e-5 && (bars[0].with - shares[1]).abs() < 1e-5);
    assert!(lines[0].contains(&format!("in {} of them", study.touched.len())));
}

#[test]
fn a_rule_that_can_change_nothing_says_why_and_the_work_can_be_stopped() {
    assert_eq!(
        explained(Switch::Own(Arc::new(HouseRule::blank("Nothing"))), 1).err(),
        Some(ExplainError::ChangesNothing)
    );
    let idle = clauses(
        "(when: Rally, unit: (state: Fresh), then: Allow), (when: Fight, unit: (arm: Cavalry, not: (arm: Cavalry)), then: Roll(1))",
    );
    assert!(matches!(explained(idle, 1), Err(ExplainError::NeverActs { .. })));
    let progress = JobProgress::default();
    progress.cancelled.store(true, std::sync::atomic::Ordering::Relaxed);
    assert_eq!(
        ExplainJob::new(library_rule("ridden-down")).lesson(length_of, &progress).err(),
        Some(ExplainError::Cancelled)
    );
}
