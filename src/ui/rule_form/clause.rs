//! A rule's clauses, each as its sentence, with the slots of the one that is open.

use bevy_egui::egui::{Align, Button, DragValue, Label, Layout, Ui, vec2};
use serde_json::json;
use strum::VariantArray;

use super::{RuleContext, effect, tests_form::TestsForm};
use crate::{
    engine::{
        prose,
        rules::{
            HouseRule, Inches, Switch,
            clause::{Clause, MOST_CLAUSES, Tests, When, vocabulary, vocabulary::Tested},
        },
    },
    ui,
    ui::{
        finger, inputs,
        theme::{AMBER, BRASS, CREAM, DARK_CARD, DIM, EDGE, SMALL, italic, plain},
        widgets,
    },
};

pub fn list(ui: &mut Ui, clauses: &mut Vec<Clause>, open: &mut Option<usize>, context: &RuleContext) {
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.button_padding) = (vec2(5.0, 5.0), vec2(7.0, 2.0));
    finger::set_row_height(ui, 25.0);
    let mut removed = None;
    for (nth, clause) in clauses.iter_mut().enumerate() {
        let is_open = *open == Some(nth);
        ui.push_id(nth, |ui| {
            widgets::tinted_card(ui, DARK_CARD, if is_open { BRASS } else { EDGE }, |ui| {
                let sentence = Label::new(plain(prose::clause(clause)).size(17.0).color(CREAM)).wrap();
                if finger::line(ui, sentence).on_hover_text("Click to open or close its slots.").clicked() {
                    *open = (!is_open).then_some(nth);
                }
                is_open.then(|| slots(ui, clause, context));
                let fault = clause.errors().into_iter().next().filter(|_| !clause.then.is_empty());
                fault.map(|it| ui.label(plain(it.cause.replace('`', "")).size(SMALL).color(AMBER)));
                if is_open && ui.button(plain("Remove this clause").size(SMALL)).clicked() {
                    removed = Some(nth);
                }
            })
        });
    }
    if let Some(nth) = removed {
        clauses.remove(nth);
        *open = None;
    }
    let added =
        ui.add_enabled_ui(clauses.len() < MOST_CLAUSES, |ui| ui.horizontal(|ui| additions(ui, context)).inner).inner;
    if !added.is_empty() {
        *open = Some(clauses.len());
        clauses.extend(added);
    }
    if clauses.is_empty() {
        ui.label(italic("A clause says when something happens, to whom, and what. To change a number for everybody, use Figures.").color(DIM));
    }
}

fn additions(ui: &mut Ui, context: &RuleContext) -> Vec<Clause> {
    let mut added = Vec::new();
    inputs::menu(ui, Button::new("Add a clause"), |ui| {
        added.extend(moments(ui, None, context).map(|when| Clause::new(when, Vec::new())))
    });
    inputs::menu(ui, Button::new("Borrow from the library"), |ui| {
        let library = HouseRule::library()
            .iter()
            .filter(|(_, rule)| !rule.clauses.is_empty())
            .map(|(_, rule)| Switch::Own(rule.clone()));
        if let Some(switch) = ui::rule_list(ui, &library.collect::<Vec<_>>(), Some(context.rule_set), |ui, switch| {
            ui.button(switch.name()).clicked()
        }) {
            added.extend(switch.rule().into_iter().flat_map(|rule| rule.clauses.clone()));
            ui.close();
        }
    });
    added
}

/// A menu of those that the rule set has. Returns the one that was clicked.
fn moments(ui: &mut Ui, now: Option<When>, context: &RuleContext) -> Option<When> {
    let offered = When::VARIANTS
        .iter()
        .filter(|when| vocabulary::only_in(&format!("{when:?}")).is_none_or(|it| it == context.rule_set));
    let chosen = offered
        .copied()
        .filter(|&when| ui.selectable_label(now == Some(when), prose::moment(when)[0]).clicked())
        .last();
    chosen.inspect(|_| ui.close())
}

fn slots(ui: &mut Ui, clause: &mut Clause, context: &RuleContext) {
    row(ui, "When", |ui| {
        inputs::menu(ui, Button::new(prose::moment(clause.when)[0]), |ui| {
            moments(ui, Some(clause.when), context).into_iter().for_each(|when| clause.move_to(when));
        });
    });
    let form = TestsForm { when: clause.when, context };
    let tests = |ui: &mut Ui, tests: &mut Tests, whom, name| {
        let mut fields = json!(tests);
        form.group(ui, &mut fields, whom, name);
        *tests = serde_json::from_value(fields).unwrap_or_else(|_| tests.clone());
    };
    row(ui, "Who", |ui| tests(ui, &mut clause.unit, Tested::Unit, "Add a test of the unit"));
    if clause.when.has_foe() {
        row(ui, "Against", |ui| tests(ui, &mut clause.foe, Tested::Foe, "Add a test of its foe"));
    }
    row(ui, "Only", |ui| limits(ui, clause, context));
    row(ui, "Then", |ui| effect::slots(ui, clause, context));
    effect::changed_figures(ui, clause, context);
}

/// The turns, the range and the roll.
fn limits(ui: &mut Ui, clause: &mut Clause, context: &RuleContext) {
    let faces = context.rule_set.die().faces;
    for (label, turns) in [("on turn", &mut clause.turns), ("except on turn", &mut clause.except_turns)] {
        let said = format!("{label} {}", turns.iter().map(u16::to_string).collect::<Vec<_>>().join(", "));
        if !turns.is_empty() {
            inputs::menu(ui, Button::new(said), |ui| {
                ui.horizontal_wrapped(|ui| {
                    (1..=24).for_each(|turn| _ = inputs::toggle_in(ui, turns, turn, turn.to_string()))
                });
            });
            turns.sort_unstable();
        }
    }
    if let Some(range) = &mut clause.within {
        ui.add(
            DragValue::new(&mut range.0)
                .range(0.0..=240.0)
                .speed(finger::drag_speed(ui, 0.05))
                .max_decimals(1)
                .prefix("within ")
                .suffix("\""),
        );
        clause.within.take_if(|_| ui.add(finger::button(ui, "×")).clicked());
    }
    if let Some(least) = &mut clause.roll {
        ui.add(
            DragValue::new(least)
                .range(2..=faces)
                .speed(finger::drag_speed(ui, 0.03))
                .prefix("on a roll of ")
                .suffix("+"),
        );
        clause.roll.take_if(|_| ui.add(finger::button(ui, "×")).clicked());
    }
    inputs::plus_menu(ui, "Add a limit", |ui| {
        ui.menu_button("On a turn", |ui| {
            ui.horizontal_wrapped(|ui| {
                (1..=12).for_each(|turn| _ = inputs::toggle_in(ui, &mut clause.turns, turn, turn.to_string()))
            })
        });
        ui.menu_button("Except on a turn", |ui| {
            ui.horizontal_wrapped(|ui| {
                (1..=12).for_each(|turn| _ = inputs::toggle_in(ui, &mut clause.except_turns, turn, turn.to_string()))
            })
        });
        if clause.when.has_foe() && !matches!(clause.when, When::Fight) && ui.button("Within a range").clicked() {
            clause.within = Some(Inches(2.0));
            ui.close();
        }
        if clause.when.is_afterwards() && ui.button("On a roll of the die").clicked() {
            clause.roll = Some(faces - 1);
            ui.close();
        }
    });
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.push_id(label, |ui| {
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(54.0, 25.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_width(54.0);
                ui.label(plain(label).size(SMALL).color(DIM));
            });
            ui.vertical(|ui| ui.horizontal_wrapped(contents));
        })
    });
}
