//! Choosing a lesson's scenes.

use std::sync::Arc;

use super::{
    ExplainJob, candidates, exceptions,
    exceptions::Difference,
    parts::RulePart,
    plot::{Action, ScenePlot},
    staging::Staging,
    trial::Trials,
};
use crate::engine::{
    duel::{telling_duel, variations},
    machine::background::JobProgress,
    rules::{RuleSet, Rules, Side, Switch, clause::When},
};

/// What a film of three minutes has left for its scenes.
const SECONDS: u32 = 140;
const MOST_PARTS: usize = 12;
const MOST_PLOTS_A_PART: usize = 260;

pub struct ExampleScene {
    pub plot: ScenePlot,
    pub point: ScenePoint,
}

pub enum ScenePoint {
    /// It shows what this sentence of the rule says.
    Acts(String),
    /// It is the scene before with this changed, and the rule does nothing.
    Exception(Difference),
}

pub struct SceneSearch<'a> {
    pub job: &'a ExplainJob,
    pub rules: &'a [Arc<Rules>; 2],
    pub rule_set: RuleSet,
    pub progress: &'a JobProgress,
}

impl SceneSearch<'_> {
    pub fn scenes(&self) -> Vec<ExampleScene> {
        let parts = self.job.rule.rule().map(|rule| RulePart::all_of(rule, self.rules)).unwrap_or_default();
        let chosen = self.job.fight.clone().filter(|it| it.rule_set == self.rule_set).map(ScenePlot::of_duel);
        let chosen = chosen.filter(|plot| self.acts(&self.job.rule, plot) == Some(true));
        let mut scenes: Vec<_> =
            chosen.map(|plot| ExampleScene { plot, point: ScenePoint::Acts(String::new()) }).into_iter().collect();
        // A cell of the terrain table does nothing while the table is not in use.
        let has_parts = self.rules[0].variable_terrain.on || !self.rules[1].variable_terrain.on;
        parts.iter().take(MOST_PARTS).filter(|_| has_parts).for_each(|part| self.add(part, &mut scenes));
        if scenes.is_empty() {
            self.add(&RulePart::whole(&self.job.rule), &mut scenes);
        }
        scenes
    }

    fn add(&self, part: &RulePart, scenes: &mut Vec<ExampleScene>) {
        let fits = |scenes: &[ExampleScene], plot: &ScenePlot| {
            scenes.iter().map(|it| &it.plot).chain([plot]).map(seconds).sum::<u32>() <= SECONDS
        };
        if scenes.last().is_some_and(|last| !fits(scenes, &ScenePlot { action: Action::Entrench, ..last.plot.clone() }))
        {
            return;
        }
        let tells = |(plot, _): &(ScenePlot, Side)| {
            [&part.alone, &self.job.rule].iter().all(|rule| self.acts(rule, plot) == Some(true))
        };
        let Some((plot, side)) = self.plots(part).take(MOST_PLOTS_A_PART).find(tells) else { return };
        if scenes.iter().any(|it| it.plot == plot) || !fits(scenes, &plot) {
            return;
        }
        scenes.push(ExampleScene { plot: plot.clone(), point: ScenePoint::Acts(part.sentence.clone()) });
        // The end of a turn would act on the first scene's units again.
        let has_room = fits(scenes, &plot) && plot.action != Action::EndTurn;
        if let Some(clause) =
            part.clause.as_ref().filter(|_| has_room && scenes.iter().all(|it| matches!(it.point, ScenePoint::Acts(_))))
        {
            let spared = exceptions::of(&plot, clause, side)
                .into_iter()
                .find(|(plot, _)| self.acts(&self.job.rule, plot) == Some(false));
            scenes.extend(
                spared.map(|(plot, difference)| ExampleScene { plot, point: ScenePoint::Exception(difference) }),
            );
        }
    }

    /// Each with the side that a clause's unit is on.
    fn plots<'p>(&'p self, part: &'p RulePart) -> impl Iterator<Item = (ScenePlot, Side)> + 'p {
        let rules = [self.rules[0].clone(), Arc::new(self.rules[0].flipped(&part.alone, true))];
        let direct = match &part.clause {
            Some(clause) => candidates::for_clause(clause, self.rule_set),
            None => candidates::for_figures(&part.figures, self.rule_set, [&rules[0], &rules[1]])
                .into_iter()
                .map(|it| (it, Side::Attacker))
                .collect(),
        };
        let side = direct.first().map_or(Side::Attacker, |&(_, side)| side);
        let varied: Vec<_> = match (&part.clause, direct.first()) {
            (Some(clause), Some((first, _))) if matches!(clause.when, When::AfterFight | When::AfterFire) => {
                variations(&first.duel, &rules)
            }
            _ => Vec::new(),
        };
        let by_the_odds =
            std::iter::once_with(move || telling_duel(part.alone.rule()?, &rules, self.rule_set)).flatten();
        let fights = by_the_odds
            .filter(|it| it.rule_set == self.rule_set)
            .chain(varied)
            .map(move |it| (ScenePlot::of_duel(it), side));
        // The likeliest few come before the search by odds, which is slow when it fails.
        let mut direct = direct.into_iter();
        let likeliest: Vec<_> = direct.by_ref().take(if direct_comes_first(part) { 40 } else { 0 }).collect();
        likeliest.into_iter().chain(fights).chain(direct).take_while(|_| !self.progress.is_cancelled())
    }

    /// None if the plot cannot be played.
    fn acts(&self, rule: &Switch, plot: &ScenePlot) -> Option<bool> {
        let scene = ExampleScene { plot: plot.clone(), point: ScenePoint::Acts(String::new()) };
        let staging = Staging::of(&[scene], &self.rules[0], self.rule_set)?;
        Trials { staging: &staging, scene: &staging.scenes[0], rule }.ever_part()
    }
}

fn direct_comes_first(part: &RulePart) -> bool {
    let bears_on_fights = |path: &Vec<String>| {
        path.iter().any(|key| ["fortifications", "combat", "melee", "fire"].contains(&key.as_str()))
    };
    !part.figures.iter().any(bears_on_fights)
}

/// Roughly, with its captions and its card.
fn seconds(plot: &ScenePlot) -> u32 {
    match plot.action {
        Action::Fight => 45,
        Action::Fire | Action::DefensiveFire | Action::Maneuver | Action::Explore { .. } => 34,
        _ => 24,
    }
}
