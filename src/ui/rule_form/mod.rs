//! The form in which a house rule is written, and the saving of it.

mod clause;
mod effect;
mod field;
mod figures;
mod tests_form;

use std::{mem, sync::Arc};

use bevy::prelude::*;
use bevy_egui::egui::{Button, ScrollArea, Ui};

use super::{
    Notices,
    theme::{AMBER, SMALL, plain},
};
use crate::{
    engine::{
        rules::{HouseRule, RuleSet, Rules, Switch},
        save::{Folders, LoadedScenario, RuleBook},
    },
    ui::finger,
};

/// The rule that is being written. The lab and the demonstration table share it.
#[derive(Resource)]
pub struct RuleDraft {
    pub rule: HouseRule,
    /// Why the last change was not made.
    objection: Option<String>,
    /// Whether it has changed since its recovery file was last written.
    is_edited: bool,
    wants_saving: bool,
    /// As it was when it was last saved.
    saved: Option<HouseRule>,
    shows_figures: bool,
    /// The clause whose slots are showing.
    open_clause: Option<usize>,
}

/// What the form offers hangs on these.
pub struct RuleContext<'a> {
    /// The rules that it is laid over.
    pub others: &'a Rules,
    pub rule_set: RuleSet,
    /// Their tags and their armies' names are offered.
    pub battles: &'a [LoadedScenario],
}

pub fn plugin(app: &mut App) {
    app.init_resource::<RuleDraft>()
        .add_systems(Startup, recover)
        .add_systems(Update, (keep_recovery_file, save).chain());
}

fn recover(mut work: ResMut<RuleDraft>, folders: Res<Folders>, mut notices: ResMut<Notices>) {
    match folders.unsaved_rule() {
        Ok(rule) => *work = rule.map(RuleDraft::new).unwrap_or_default(),
        Err(faults) => notices.warn("Your unsaved house rule cannot be read", faults),
    }
}

/// A failure is told once, and the work goes on.
fn keep_recovery_file(
    mut work: ResMut<RuleDraft>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut failing: Local<bool>,
) {
    if mem::take(&mut work.is_edited) {
        let kept = folders.keep_unsaved_rule(Some(&work.rule).filter(|_| !work.is_blank()));
        if let (false, Err(why)) = (mem::replace(&mut *failing, kept.is_err()), kept) {
            notices.warn("No spare copy of the rule can be kept", why);
        }
    }
}

fn save(mut work: ResMut<RuleDraft>, mut book: ResMut<RuleBook>, folders: Res<Folders>, mut notices: ResMut<Notices>) {
    if mem::take(&mut work.wants_saving) {
        let old = work.rule.path.clone();
        match book.keep(&mut work.rule, &folders) {
            Ok(path) => {
                _ = folders.keep_unsaved_rule(None);
                work.saved = Some(work.rule.clone());
                if let Some(old) = old.filter(|old| *old != path) {
                    let why = "It has changed since you opened it, has comments, or holds a rule of another name.";
                    notices.tell("Saved", format!("{}\n\n{} is left as it was. {why}", path.display(), old.display()));
                }
            }
            Err(why) => notices.tell("The rule could not be saved", why),
        }
    }
}

impl Default for RuleDraft {
    fn default() -> Self {
        Self::new(HouseRule::blank(HouseRule::UNNAMED))
    }
}

impl RuleDraft {
    pub fn new(rule: HouseRule) -> Self {
        Self {
            shows_figures: rule.clauses.is_empty() && !rule.changes.is_empty(),
            open_clause: (rule.clauses.len() == 1).then_some(0),
            rule,
            objection: None,
            is_edited: false,
            wants_saving: false,
            saved: None,
        }
    }

    pub fn switch(&self) -> Switch {
        Switch::Own(Arc::new(self.rule.clone()))
    }

    /// Whether it can be saved, or tried.
    pub fn is_ready(&self) -> bool {
        !self.is_blank() && !self.rule.name.trim().is_empty() && self.rule.errors().is_empty()
    }

    pub fn is_blank(&self) -> bool {
        self.rule.changes.is_empty() && self.rule.clauses.is_empty()
    }

    /// Shows the rule's name and description, and the button that saves it.
    pub fn heading(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let name = finger::text_field(ui, &mut self.rule.name).hint_text("A name for the rule").char_limit(60);
            self.is_edited |=
                ui.add(name.desired_width(ui.available_width() - 90.0).margin(6)).changed() && !self.is_blank();
            let save = ui.add_enabled(self.is_ready(), Button::new("Save"));
            if save.on_disabled_hover_text("A rule needs a name, and a clause or a figure that it changes.").clicked() {
                self.wants_saving = true;
                ui.ctx().request_repaint();
            }
        });
        let about = finger::text_area(ui, &mut self.rule.about).hint_text("What it does, in a sentence");
        self.is_edited |= ui.add(about.desired_rows(1).desired_width(f32::INFINITY)).changed() && !self.is_blank();
        self.is_edited.then(|| ui.ctx().request_repaint());
        if let Some(path) = self.saved.as_ref().filter(|&saved| *saved == self.rule).and_then(|it| it.path.as_ref()) {
            ui.label(plain("Saved. The menu offers it under More rules.").size(SMALL))
                .on_hover_text(path.display().to_string());
        }
        self.objection.iter().for_each(|why| _ = ui.label(plain(why.replace('`', "")).size(SMALL).color(AMBER)));
    }

    /// The clauses or the figures, whichever is chosen.
    pub fn body(&mut self, ui: &mut Ui, context: &RuleContext) {
        let count = |name: &str, count: usize| if count == 0 { name.to_owned() } else { format!("{name} ({count})") };
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.shows_figures, false, count("Clauses", self.rule.clauses.len()));
            ui.selectable_value(&mut self.shows_figures, true, count("Figures", self.rule.changes.figures().len()));
        });
        ui.separator();
        let before = self.rule.clone();
        ScrollArea::vertical().id_salt(self.shows_figures).auto_shrink(false).show(ui, |ui| {
            if !self.shows_figures {
                return clause::list(ui, &mut self.rule.clauses, &mut self.open_clause, context);
            }
            if let Some((path, value)) = figures::show(ui, &self.rule.changes, context.others) {
                self.objection = self.rule.changes.set(&path, value).err();
            }
        });
        if self.rule != before {
            // What was written of another rule may no longer be true of this one.
            if HouseRule::library().iter().any(|(_, it)| **it == before) {
                (self.rule.about, self.rule.credit) = Default::default();
            }
            self.rule.rules = self.rule.rules.or((!self.rule.clauses.is_empty()).then_some(context.rule_set));
            self.is_edited = true;
            ui.ctx().request_repaint();
        }
    }
}
