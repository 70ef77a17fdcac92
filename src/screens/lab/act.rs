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

use super::{Lab, Plate, Reckoned, Request, campaign::Campaign, experiment::Experiment};
use crate::{
    engine::{
        ron::{Source, tidy},
        rules::{HouseRule, Switch},
        save::{Folders, Unplayed, every_scenario, write_atomically},
        scenario::Overrides,
    },
    render::paint::chart::Chart,
    screens::{
        Screen,
        player::{Programme, Viewing},
    },
    ui::{Notices, rule_form::Workpiece},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Lab), list_battles);
    app.add_systems(Update, (act, reckon, await_campaign).chain().run_if(in_state(Screen::Lab)));
}

fn list_battles(mut lab: ResMut<Lab>, folders: Res<Folders>) {
    let sound = every_scenario(&folders).filter_map(|source| Unplayed::read(source, &Overrides::default()).ok());
    lab.battles = sound.filter(|scenario| !scenario.is_lesson()).collect();
    lab.battle = lab.battle.min(lab.battles.len().saturating_sub(1));
}

fn act(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    (mut lab, mut work, mut notices): (ResMut<Lab>, ResMut<Workpiece>, ResMut<Notices>),
) {
    for request in requests.read() {
        match request {
            Request::Open(switch) => lab.open(switch.as_ref(), &mut work),
            Request::KeepVariant => lab.rival = Some(lab.keep_variant(&work)),
            Request::ShowMe => match lab.programme() {
                Ok(programme) => commands.queue(Viewing::new(programme, Screen::Lab)),
                Err(why) => notices.tell("That cannot be shown", why),
            },
            Request::Simulate => {
                let begin = |battle| Campaign::begin(battle, lab.rivals(&work), lab.games);
                lab.campaign = lab.battles.get(lab.battle).map(begin);
                (lab.simulated, lab.results) = (Some(lab.rivals(&work)), None);
            }
            Request::Stop => lab.campaign = None,
            Request::SaveChart(path) => match lab.plate().and_then(|it| it.as_ref().ok()).map(|it| it.save(path)) {
                Some(Ok(path)) => notices.tell("Saved", path.display()),
                Some(Err(why)) => notices.tell("The chart could not be saved", format!("{}: {why}", path.display())),
                None => {}
            },
            Request::Back => commands.set_state(Screen::Menu),
        }
    }
}

/// One reckoning runs at a time, so that a figure which is being dragged never piles them up.
fn reckon(mut lab: ResMut<Lab>, work: Res<Workpiece>, mut redraw: MessageWriter<RequestRedraw>) {
    if let Some(reckoned) = lab.reckoning.as_mut().and_then(check_ready) {
        lab.telling = reckoned.as_ref().ok().and_then(|&(_, telling)| telling);
        (lab.odds, lab.reckoning) = (Some(reckoned.map(|(plate, _)| plate)), None);
    }
    let experiment = Experiment { rivals: lab.rivals(&work), duel: lab.duel };
    if lab.reckoning.is_none() && lab.experiment.as_ref() != Some(&experiment) {
        lab.experiment = Some(experiment.clone());
        lab.reckoning = Some(AsyncComputeTaskPool::get().spawn(async move { reckoned(&experiment) }));
    }
    lab.reckoning.is_some().then(|| redraw.write(RequestRedraw));
}

fn reckoned(experiment: &Experiment) -> Reckoned {
    let findings = experiment.findings().map_err(|flaws| flaws.to_string())?;
    Ok((Plate::of(&findings.chart)?, findings.telling))
}

fn await_campaign(mut lab: ResMut<Lab>) {
    if let Some(campaign) = lab.campaign.take_if(|campaign| campaign.is_over()) {
        lab.results = Some(campaign.result().and_then(|chart| Plate::of(&chart)));
    }
}

impl Lab {
    /// Whatever was in the form stays within reach, as a variant.
    fn open(&mut self, switch: Option<&Switch>, work: &mut Workpiece) {
        let is_kept = self.original.as_ref().and_then(Switch::rule) == Some(&work.rule)
            || work.rule.path.as_deref().is_some_and(|path| HouseRule::locate(path).is_ok_and(|it| *it == work.rule));
        (!work.is_blank() && !is_kept).then(|| self.keep_variant(work));
        *work = switch.and_then(Switch::rule).cloned().map(Workpiece::new).unwrap_or_default();
        self.original = switch.cloned();
    }

    fn keep_variant(&mut self, work: &Workpiece) -> Switch {
        let mut rule = work.rule.clone();
        (rule.name, rule.path) = (format!("{} (variant {})", rule.name.trim(), self.variants.len() + 1), None);
        let variant = Switch::Own(Arc::new(rule));
        self.variants.push(variant.clone());
        variant
    }

    fn programme(&self) -> Result<Programme, String> {
        let (experiment, duel) = self.experiment.as_ref().zip(self.telling).ok_or("The rule changes no fight here.")?;
        let (lesson, seed) = experiment.showing(duel).map_err(|flaws| flaws.to_string())?;
        let source = Source::new("the lab", &tidy(&lesson).map_err(|why| why.to_string())?);
        let lesson = Unplayed::read(source, &Overrides::default());
        lesson.and_then(|lesson| Programme::lesson(lesson, seed)).map_err(|faults| faults.to_string())
    }
}

impl Plate {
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
        if !has_ending && path.exists() {
            return Err(io::Error::other("there is a picture of that name. To replace it, end the name with .png"));
        }
        write_atomically(&path, &self.pixmap.encode_png().map_err(io::Error::other)?).map(|()| path)
    }
}
