//! The slots for what a clause does.

use std::fmt::Debug;

use bevy_egui::egui::{Button, DragValue, Ui};
use strum::VariantArray;

use super::{RuleContext, figures};
use crate::{
    engine::{
        prose,
        rules::{
            Quality, RuleSet,
            clause::{Clause, CombatResult, Effect, Keep, vocabulary},
        },
    },
    ui::{finger, inputs},
};

/// A button for each effect, and one that adds another of those that mean something here.
pub fn slots(ui: &mut Ui, clause: &mut Clause, context: &RuleContext) {
    let when = clause.when;
    clause.then.retain_mut(|effect| {
        let mut is_kept = true;
        inputs::menu(ui, Button::new(prose::effect_label(effect, when)), |ui| {
            particulars(ui, effect, context);
            is_kept = !ui.button("Remove").clicked();
            (!is_kept).then(|| ui.close());
        });
        is_kept
    });
    let is_late = clause.unit.hits.is_some() && !when.is_afterwards();
    let is_offered = |effect: &Effect| {
        effect.fits(when)
            && effect.only_in().is_none_or(|only| only == context.rule_set)
            && (!is_late || effect.may_follow_the_dice())
    };
    inputs::plus_menu(ui, "Add an effect", |ui| {
        for effect in vocabulary::effects().into_iter().filter(is_offered) {
            if ui.button(prose::effect_label(&effect, when)).clicked() {
                clause.then.push(effect);
                ui.close();
            }
        }
    });
}

/// The form of figures, for each `Change`.
pub fn changed_figures(ui: &mut Ui, clause: &mut Clause, context: &RuleContext) {
    for (nth, effect) in clause.then.iter_mut().enumerate() {
        if let Effect::Change(patch) = effect
            && let Some((path, value)) = ui.push_id(nth, |ui| figures::show(ui, patch, context.others)).inner
        {
            // A value that is out of range is simply not taken.
            _ = patch.set(&path, value);
        }
    }
}

fn particulars(ui: &mut Ui, effect: &mut Effect, context: &RuleContext) {
    let results = || {
        CombatResult::VARIANTS.iter().copied().filter(|&it| {
            it != CombatResult::Disordered && (it != CombatResult::Spent || context.rule_set == RuleSet::Blocks)
        })
    };
    match effect {
        Effect::Roll(amount) | Effect::MoreDice(amount) => few(ui, amount, [-3, -2, -1, 1, 2, 3]),
        Effect::Dice(count) | Effect::Reroll(count) | Effect::IgnoreHits(count) | Effect::Lose(count) => {
            few(ui, count, 1..=6)
        }
        Effect::MostHits(count) => few(ui, count, 0..=5),
        Effect::RollTwice(keep) => few(ui, keep, Keep::VARIANTS.iter().copied()),
        Effect::FireTimes(factor) => few(ui, factor, [0.25, 0.5, 0.75, 1.25, 1.5, 2.0, 3.0]),
        Effect::CountsAs(quality) => few(ui, quality, Quality::ALL),
        Effect::Instead(from, to) => {
            ui.label("In place of");
            few(ui, from, results().filter(|it| it != to));
            ui.label("the result is");
            few(ui, to, results().filter(|it| it != from));
        }
        Effect::Retreat(distance) => {
            _ = ui.add(
                DragValue::new(&mut distance.0).range(0.1..=240.0).speed(finger::drag_speed(ui, 0.05)).suffix("\""),
            )
        }
        Effect::Tag(tag) | Effect::Untag(tag) => {
            context.names("tag").into_iter().for_each(|name| _ = ui.selectable_value(tag, name.clone(), name));
            inputs::entered_word(ui, "Or type one, then Enter").into_iter().for_each(|typed| *tag = typed);
        }
        Effect::Foe(effect) => particulars(ui, effect, context),
        Effect::RerollMisses
        | Effect::NoFlanks
        | Effect::Change(_)
        | Effect::Forbid
        | Effect::Allow
        | Effect::Become(_)
        | Effect::LeaderFalls => {}
    }
}

fn few<T: Copy + Debug + PartialEq>(ui: &mut Ui, chosen: &mut T, all: impl IntoIterator<Item = T>) {
    ui.horizontal(|ui| all.into_iter().for_each(|it| _ = ui.selectable_value(chosen, it, format!("{it:?}"))));
}
