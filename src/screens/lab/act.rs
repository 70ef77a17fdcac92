//! The systems that act on what is asked of the lab, and keep its charts up to date.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, futures::check_ready},
    window::RequestRedraw,
};

use super::{
    Lab, LabRequest, OddsResult, Page, PaintedChart, experiment::Experiment, film::FilmInTheMaking, study,
    study::BattleStudy,
};
use crate::{
    engine::{
        duel::Duel,
        machine::background::BackgroundJob,
        machine::storage,
        rules::{HouseRule, Switch},
        save::{Folders, LoadedScenario, every_scenario},
        scenario::Overrides,
    },
    render::paint::chart::Chart,
    screens::{Screen, player::OpenPlayer, sharing::Sharing},
    ui::{Notices, rule_form::RuleDraft},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, load_variants).add_systems(OnEnter(Screen::Lab), list_battles);
    app.add_systems(
        Update,
        (act, work_out_odds, await_study, await_example, await_film).chain().run_if(in_state(Screen::Lab)),
    );
}

fn load_variants(mut lab: ResMut<Lab>, folders: Res<Folders>, mut notices: ResMut<Notices>) {
    for variant in folders.variants() {
        match variant {
            Ok(rule) => lab.variants.push(Switch::Own(rule)),
            Err(faults) => notices.warn("One of your variants is left out", faults),
        }
    }
}

fn list_battles(mut lab: ResMut<Lab>, folders: Res<Folders>) {
    let sound = every_scenario(&folders).filter_map(|source| LoadedScenario::read(source, &Overrides::default()).ok());
    lab.battles = sound.filter(|scenario| !scenario.is_lesson()).collect();
    lab.battle = lab.battle.min(lab.battles.len().saturating_sub(1));
}

fn act(
    mut commands: Commands,
    mut requests: MessageReader<LabRequest>,
    (mut lab, mut work, mut notices): (ResMut<Lab>, ResMut<RuleDraft>, ResMut<Notices>),
    folders: Res<Folders>,
) {
    for request in requests.read() {
        match request {
            LabRequest::Open(switch) => lab.open(switch.as_ref(), &mut work, &folders, &mut notices),
            LabRequest::KeepVariant => lab.rival = Some(lab.keep_variant(&work, &folders, &mut notices)),
            LabRequest::DeleteVariant => {
                lab.delete_rival().unwrap_or_else(|why| notices.tell("The variant could not be deleted", why))
            }
            LabRequest::MakeFilm => lab.film = Some(FilmInTheMaking::begin(lab.film_job(&work))),
            LabRequest::Share => commands.insert_resource(Sharing::of_rule(lab.film_job(&work))),
            LabRequest::Watch => {
                let example = lab.simulated.as_ref().zip(lab.example);
                let job =
                    example.map(|((rivals, battle, plan), example)| study::play_again(battle, rivals, *plan, example));
                lab.replaying =
                    job.and_then(|job| job.inspect_err(|why| notices.tell("That cannot be shown", why)).ok());
            }
            LabRequest::Simulate => {
                let begin = |battle| BattleStudy::begin(battle, lab.rivals(&work), lab.plan);
                lab.study = lab.battles.get(lab.battle).map(begin);
                lab.simulated = lab.battles.get(lab.battle).map(|battle| (lab.rivals(&work), battle.clone(), lab.plan));
                (lab.results, lab.example, lab.replaying) = (None, None, None);
            }
            LabRequest::Stop if lab.page == Page::OneFight => lab.film = None,
            LabRequest::Stop => lab.study = None,
            LabRequest::SaveChart(path) => {
                match lab.painted().and_then(|it| it.as_ref().ok()).map(|it| it.save(path)) {
                    Some(Ok(path)) => notices.tell("Saved", path.display()),
                    Some(Err(why)) => {
                        notices.tell("The chart could not be saved", format!("{}: {why}", path.display()))
                    }
                    None => {}
                }
            }
            LabRequest::Back => {
                (lab.film, lab.replaying) = (None, None);
                commands.set_state(Screen::Menu)
            }
        }
    }
}

/// Opens the lab on that rule.
pub fn open_rule(rule: Switch) -> impl Command<Out = ()> {
    |world: &mut World| world.commands().run_system_cached_with(enter_with, rule)
}

fn enter_with(
    In(rule): In<Switch>,
    (mut lab, mut work): (ResMut<Lab>, ResMut<RuleDraft>),
    (folders, mut notices): (Res<Folders>, ResMut<Notices>),
    mut commands: Commands,
) {
    lab.open(Some(&rule), &mut work, &folders, &mut notices);
    commands.set_state(Screen::Lab);
}

/// One calculation runs at a time, so that a figure which is being dragged never piles them up.
fn work_out_odds(mut lab: ResMut<Lab>, work: Res<RuleDraft>, mut redraw: MessageWriter<RequestRedraw>) {
    if let Some(result) = lab.calculation.as_mut().and_then(check_ready) {
        let is_still_wanted = lab.experiment.as_ref() == Some(&lab.experiment_for(&work));
        lab.tells = result.as_ref().is_ok_and(|&(.., tells)| tells);
        if let (true, Ok((_, found, _))) = (is_still_wanted, &result) {
            lab.duel = found.clone();
            lab.experiment = Some(lab.experiment_for(&work));
        }
        (lab.odds, lab.calculation) = (Some(result.map(|(painted, ..)| painted)), None);
    }
    let experiment = lab.experiment_for(&work);
    if lab.calculation.is_none() && lab.experiment.as_ref() != Some(&experiment) {
        lab.experiment = Some(experiment.clone());
        lab.calculation = Some(AsyncComputeTaskPool::get().spawn(async move { charted(&experiment) }));
    }
    lab.calculation.is_some().then(|| redraw.write(RequestRedraw));
}

fn charted(experiment: &Experiment) -> OddsResult {
    let findings = experiment.findings().map_err(|flaws| flaws.to_string())?;
    Ok((PaintedChart::of(&findings.chart)?, findings.duel, findings.tells))
}

fn await_study(mut lab: ResMut<Lab>) {
    let Some(study) = &mut lab.study else { return };
    let result = study.result();
    let is_over = result.is_some();
    if let Some(result) = result.or_else(|| study.firmer().map(Ok)) {
        lab.example = result.as_ref().ok().and_then(|&(_, example)| example);
        lab.results = Some(result.and_then(|(chart, _)| PaintedChart::of(&chart)));
    }
    lab.study.take_if(|_| is_over);
}

fn await_example(mut commands: Commands, mut lab: ResMut<Lab>, mut notices: ResMut<Notices>) {
    let Some(game) = lab.replaying.as_mut().and_then(BackgroundJob::result) else { return };
    lab.replaying = None;
    let Some(((rivals, ..), example)) = lab.simulated.as_ref().zip(lab.example) else { return };
    let game = game.ok().flatten().ok_or("The game broke down.".to_owned());
    match game.and_then(|game| study::watch(game, rivals, example)) {
        Ok((replay, time)) => commands.queue(OpenPlayer::new(replay, Screen::Lab).starting_at(time)),
        Err(why) => notices.tell("That cannot be shown", why),
    }
}

fn await_film(mut commands: Commands, mut lab: ResMut<Lab>, mut notices: ResMut<Notices>) {
    let Some(result) = lab.film.as_mut().and_then(FilmInTheMaking::result) else { return };
    lab.film = None;
    match result {
        Ok(replay) => commands.queue(OpenPlayer::new(replay, Screen::Lab)),
        Err(why) => notices.tell("This rule has no film", why),
    }
}

impl Lab {
    /// Whatever was in the form stays within reach, as a variant.
    fn open(&mut self, switch: Option<&Switch>, work: &mut RuleDraft, folders: &Folders, notices: &mut Notices) {
        let is_kept = self.original.as_ref().and_then(Switch::rule) == Some(&work.rule)
            || work.rule.path.as_deref().is_some_and(|path| HouseRule::locate(path).is_ok_and(|it| *it == work.rule));
        if !work.is_blank() && !is_kept {
            self.keep_variant(work, folders, notices);
        }
        *work = switch.and_then(Switch::rule).cloned().map(RuleDraft::new).unwrap_or_default();
        // Saving a variant makes a rule of it, and does not change the variant.
        work.rule.path.take_if(|_| switch.is_some_and(|switch| self.variants.contains(switch)));
        (self.original, self.is_duel_chosen) = (switch.cloned(), false);
        self.duel = Duel::plain(work.rule.rule_set().unwrap_or(self.duel.rule_set));
        if self.battles.get(self.battle).is_some_and(|it| it.battle.setting.rule_set != self.duel.rule_set) {
            self.battle = self
                .battles
                .iter()
                .position(|it| it.battle.setting.rule_set == self.duel.rule_set)
                .unwrap_or(self.battle);
        }
    }

    fn keep_variant(&mut self, work: &RuleDraft, folders: &Folders, notices: &mut Notices) -> Switch {
        let mut rule = work.rule.clone();
        rule.clauses.retain(|clause| clause.errors().is_empty());
        let mut names = (1..).map(|nth| format!("{} (variant {nth})", work.rule.name.trim()));
        rule.name = names.find(|name| self.variants.iter().all(|other| other.name() != name)).unwrap_or_default();
        rule.path = folders
            .keep_variant(&rule)
            .map_err(|why| notices.warn("This variant will be lost when you quit", why))
            .ok();
        self.variants.push_mut(Switch::Own(Arc::new(rule))).clone()
    }

    /// Deletes the variant that the rule is being measured against.
    fn delete_rival(&mut self) -> io::Result<()> {
        let Some(variant) = self.rival.clone().filter(|rival| self.variants.contains(rival)) else { return Ok(()) };
        variant.rule().and_then(|rule| rule.path.as_deref()).map_or(Ok(()), storage::remove)?;
        self.variants.retain(|other| *other != variant);
        self.original.take_if(|original| *original == variant);
        self.rival = None;
        Ok(())
    }
}

impl PaintedChart {
    fn of(chart: &Chart) -> Result<Self, String> {
        Ok(Self {
            title: chart.title.clone(),
            pixmap: chart.pixmap().ok_or("The chart cannot be drawn.")?,
            texture: None,
        })
    }

    /// The dialog has asked before replacing `chosen`, but not any file of that name with its ending added.
    fn save(&self, chosen: &Path) -> io::Result<PathBuf> {
        let has_ending = chosen.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
        let path = if has_ending { chosen.to_owned() } else { chosen.with_added_extension("png") };
        if !has_ending && storage::exists(&path) {
            return Err(io::Error::other("there is a picture of that name. To replace it, end the name with .png"));
        }
        storage::write(&path, &self.pixmap.encode_png().map_err(io::Error::other)?).map(|()| path)
    }
}
