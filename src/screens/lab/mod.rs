//! The lab: a house rule in a form, and what it does to one fight or to whole battles.

mod act;
mod choices;

mod experiment;
mod film;
mod panels;
mod study;
#[cfg(test)]
mod tests;

use std::{path::PathBuf, sync::Arc};

use bevy::{prelude::*, tasks::Task};
use bevy_egui::egui::TextureHandle;
use tiny_skia::Pixmap;

pub use self::act::open_rule;
#[cfg(target_family = "wasm")]
pub use self::study::StudyWork;
use self::{
    experiment::{ComparedRules, Experiment},
    film::FilmInTheMaking,
    study::BattleStudy,
};
use crate::{
    engine::{
        bot::{Influence, StudyPlan},
        duel::Duel,
        machine::background::BackgroundJob,
        rules::{RuleSet, Rules, Switch},
        save::LoadedScenario,
        umpire::Umpire,
    },
    ui::rule_form::RuleDraft,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Lab>().add_message::<LabRequest>().add_plugins((act::plugin, panels::plugin));
}

#[derive(Resource)]
struct Lab {
    page: Page,
    /// In force on both sides.
    others: Vec<Switch>,
    /// The rule that the draft rule is a copy of, which it stands in for.
    original: Option<Switch>,
    /// What the draft rule is measured against, if not simply its absence.
    rival: Option<Switch>,
    /// Earlier versions of rules, kept to measure against.
    variants: Vec<Switch>,
    duel: Duel,
    /// The user has set the fight by hand, so the lab looks for no other.
    is_duel_chosen: bool,
    /// What the odds were last asked for.
    experiment: Option<Experiment>,
    calculation: Option<Task<OddsResult>>,
    odds: Option<Result<PaintedChart, String>>,
    /// Whether the rule changes the odds of the fight.
    tells: bool,
    /// A game of the last study in which the rule came into play.
    example: Option<Influence>,
    battles: Vec<LoadedScenario>,
    battle: usize,
    plan: StudyPlan,
    study: Option<BattleStudy>,
    film: Option<FilmInTheMaking>,
    /// The rules, the battle and the plan of the last study.
    simulated: Option<(ComparedRules, LoadedScenario, StudyPlan)>,
    /// The example, while it is being played again.
    replaying: Option<BackgroundJob<Option<Umpire>>>,
    results: Option<Result<PaintedChart, String>>,
}

type OddsResult = Result<(PaintedChart, Duel, bool), String>;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    OneFight,
    WholeBattles,
}

/// A chart, painted.
struct PaintedChart {
    title: String,
    pixmap: Pixmap,
    texture: Option<TextureHandle>,
}

#[derive(Message)]
enum LabRequest {
    /// Opens a rule in the form. None is a new rule.
    Open(Option<Switch>),
    KeepVariant,
    /// The one that the rule is measured against.
    DeleteVariant,
    MakeFilm,
    Share,
    /// Watches a game of the last study, at the moment when the rule first told.
    Watch,
    Simulate,
    Stop,
    SaveChart(PathBuf),
    Back,
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            page: Page::OneFight,
            others: vec![Switch::VariableTerrain, Switch::Fortifications],
            original: None,
            rival: None,
            variants: Vec::new(),
            duel: Duel::plain(RuleSet::Blocks),
            is_duel_chosen: false,
            experiment: None,
            calculation: None,
            odds: None,
            tells: false,
            example: None,
            battles: Vec::new(),
            battle: 0,
            plan: StudyPlan::quick(100),
            replaying: None,
            study: None,
            film: None,
            simulated: None,
            results: None,
        }
    }
}

impl Lab {
    /// The rules that the draft rule is laid over.
    fn groundwork(&self) -> Rules {
        let is_apart = |switch: &&Switch| ![&self.original, &self.rival].iter().any(|it| it.as_ref() == Some(switch));
        Rules::with(self.others.iter().filter(is_apart).cloned())
    }

    /// The rule in the form, less any clause that is not finished.
    fn drafted(work: &RuleDraft) -> Switch {
        let mut rule = work.rule.clone();
        rule.name = Some(rule.name.trim()).filter(|it| !it.is_empty()).unwrap_or("the rule").to_owned();
        rule.clauses.retain(|clause| clause.errors().is_empty());
        Switch::Own(Arc::new(rule))
    }

    fn rivals(&self, work: &RuleDraft) -> ComparedRules {
        let (groundwork, rule) = (self.groundwork(), Self::drafted(work));
        let rule_name = rule.name().to_owned();
        let before = self.rival.as_ref().map_or_else(|| groundwork.clone(), |rival| groundwork.flipped(rival, true));
        let first = self.rival.as_ref().map_or("Without it".to_owned(), |rival| format!("With {}", rival.name()));
        let after = groundwork.flipped(&rule, true);
        let change = if self.rival.is_some() { format!("the change to {rule_name}") } else { rule_name.clone() };
        ComparedRules { rules: [before, after].map(Arc::new), names: [first, format!("With {rule_name}")], change }
    }

    fn experiment_for(&self, work: &RuleDraft) -> Experiment {
        Experiment { rivals: self.rivals(work), duel: self.duel.clone(), is_chosen: self.is_duel_chosen }
    }

    fn painted(&mut self) -> Option<&mut Result<PaintedChart, String>> {
        if self.page == Page::OneFight { self.odds.as_mut() } else { self.results.as_mut() }
    }
}
