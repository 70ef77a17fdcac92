//! What the rule does over whole games of a battle that suits it.

use std::sync::Arc;

use super::{ExplainError, ExplainJob};
use crate::engine::{
    bot::{CAVEAT, Influence, RuleStudy, StudyError, StudyPlan},
    machine::background::JobProgress,
    prose,
    rules::{RuleSet, Rules},
    scenario::{Army, Bar, Battle, BuiltIn, BuiltInKind, Scenario, Step},
    umpire::{GameSetup, Mode},
};

/// So many seeds show whether a rule comes into play in a battle at all.
const PROBES: u64 = 2;

pub struct StudyResult {
    pub battle: Scenario,
    pub touched: usize,
    /// Why parts of the rule can do nothing in that battle.
    pub idle_parts: Vec<String>,
    pub card: Step,
}

pub fn of(job: &ExplainJob, rule_set: RuleSet, progress: &JobProgress) -> Result<StudyResult, ExplainError> {
    let battle = job.battle.clone().or_else(|| fitting_battle(job, rule_set));
    let battle = battle.ok_or_else(|| ExplainError::Battle("no battle is built in".to_owned()))?;
    let study = play(job, &battle, job.games, || {
        progress.step();
        !progress.is_cancelled()
    })?;
    Ok(StudyResult {
        card: card(&battle, &study),
        touched: study.touched.len(),
        idle_parts: idle_parts(job, &battle),
        battle,
    })
}

fn idle_parts(job: &ExplainJob, battle: &Scenario) -> Vec<String> {
    prose::idle_parts(battle, job.rule.rule().as_slice())
}

/// The first that has the rule's tags and armies and in which it comes into play, or else the nearest to that.
fn fitting_battle(job: &ExplainJob, rule_set: RuleSet) -> Option<Scenario> {
    let built_in = BuiltIn::all().into_iter().filter(|it| it.shelf == BuiltInKind::Battles);
    let mut battles: Vec<_> =
        built_in.filter_map(|it| Scenario::parse(&it.source()).ok()).filter(|it| it.rules == rule_set).collect();
    // The battles with hints are made to teach, and are not balanced.
    battles.sort_by_cached_key(|it| {
        (!it.hints.is_empty(), idle_parts(job, it).len(), it.table.element_product() as u32 / 1000)
    });
    let is_touched = |battle: &&Scenario| play(job, battle, PROBES, || true).is_ok_and(|it| !it.touched.is_empty());
    battles.iter().find(is_touched).or(battles.first()).cloned()
}

/// As `vedette simulate BATTLE --compare RULE` plays it. `goes_on` is asked after each game.
fn play(
    job: &ExplainJob,
    battle: &Scenario,
    games: u64,
    goes_on: impl Fn() -> bool + Sync,
) -> Result<RuleStudy, ExplainError> {
    let setup = |on: bool| {
        let added = job.others.iter().filter(|it| !ExplainJob::USUAL_OTHERS.contains(it));
        let listed =
            battle.house_rules.iter().filter(|it| job.others.contains(it) || !ExplainJob::USUAL_OTHERS.contains(it));
        let rules = Arc::new(Rules::with(listed.chain(added).cloned()).flipped(&job.rule, on));
        let checked = Battle::survey(battle.clone(), &rules, None).and_then(|(battle, flaws)| flaws.or(battle));
        let battle =
            Arc::new(checked.map_err(|flaws| {
                ExplainError::Battle(format!("{} cannot be played with it: {flaws}", battle.title))
            })?);
        Ok(GameSetup { battle, rules, seed: job.seed, mode: Mode::Match })
    };
    let played = |_, _| if goes_on() { Ok(()) } else { Err(ExplainError::Cancelled) };
    RuleStudy::measuring(
        Influence::first_between,
        &[setup(false)?, setup(true)?],
        StudyPlan::quick(games),
        played,
        |_| true,
    )
    .map_err(|why| match why {
        StudyError::Other(why) => why,
        refused @ StudyError::Refused(..) => ExplainError::Battle(refused.to_string()),
    })
}

fn card(battle: &Scenario, study: &RuleStudy) -> Step {
    let (games, comparison) = (study.studies[0].0.len() as u64, study.comparison());
    let title = format!("{}: {} each way", battle.title, prose::counted(games, "game"));
    if study.touched.is_empty() {
        let lines = vec![
            "The rule never came into play, so these games say nothing of what it does.".to_owned(),
            CAVEAT.to_owned(),
        ];
        return Step::Card { title, lines, bars: Vec::new() };
    }
    let bar = |army: Army| {
        let [without, with] = study.studies.each_ref().map(|it| it.wins(Some(army)));
        let intervals = Some([&without, &with].map(|it| [it.interval.start, it.interval.end].map(written)));
        Bar {
            label: format!("Won by {}", battle.force(army).name),
            without: written(without.share),
            with: written(with.share),
            intervals,
        }
    };
    let favoured =
        if comparison.gained[Army::First] > comparison.gained[Army::Second] { Army::First } else { Army::Second };
    let verdict = match comparison.is_more_than_chance() {
        true => format!("It helps the {} army by more than chance would.", battle.force(favoured).name),
        false => "Any change in who wins could be chance.".to_owned(),
    };
    let touched = format!(
        "The rule came into play in {} of them. {verdict} The thin lines are 95% intervals.",
        study.touched.len()
    );
    Step::Card { title, lines: vec![touched, CAVEAT.to_owned()], bars: Army::BOTH.map(bar).into() }
}

/// With no more digits than a file needs.
pub fn written(chance: f64) -> f64 {
    (chance.clamp(0.0, 1.0) * 1e6).round() / 1e6
}
