//! The house rules as tick boxes.

use std::sync::Arc;

use bevy_egui::egui::{Button, Checkbox, Id, Label, Popup, PopupCloseBehavior, ScrollArea, Ui};

use super::{
    finger, inputs,
    theme::{AMBER, BRASS, DIM, SMALL, plain, title},
};
use crate::engine::{
    prose,
    rules::{HouseRule, RuleSet, Rules, Switch},
    save::RuleBook,
    scenario::Scenario,
};

/// Every rule that there is. Returns the one that was clicked, and whether it is now on.
pub fn switches(ui: &mut Ui, on: &[Switch], book: &RuleBook, rule_set: Option<RuleSet>) -> Option<(Switch, bool)> {
    let built_in = built_in(ui, on);
    ui.separator();
    own(ui, on, book, rule_set).or(built_in)
}

/// The user's own are in a list that drops down, since there may be many.
pub fn switches_form(ui: &mut Ui, on: &mut Vec<Switch>, book: &RuleBook, rule_set: RuleSet) {
    let mut clicked = built_in(ui, on);
    let chosen: Vec<_> = on.iter().filter(|switch| !Switch::BUILT_IN.contains(switch)).map(Switch::name).collect();
    let label = if chosen.is_empty() { "More rules".to_owned() } else { chosen.join(", ") };
    ui.spacing_mut().button_padding.y = 2.0;
    let button = ui.add(Button::new(plain(format!("⏷ {label}")).size(SMALL)).truncate());
    let list = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    list.show(|ui| clicked = own(ui, on, book, Some(rule_set)).or(clicked.take()));
    if let Some((switch, is_on)) = clicked {
        on.retain(|other| *other != switch);
        on.extend(is_on.then_some(switch));
    }
}

fn built_in(ui: &mut Ui, on: &[Switch]) -> Option<(Switch, bool)> {
    let heads = Switch::BUILT_IN.into_iter().filter(|rule| rule.refines().is_none());
    let family = |head: Switch| {
        Switch::BUILT_IN.into_iter().filter(move |it| *it == head || it.refines().as_ref() == Some(&head))
    };
    heads.flat_map(family).filter_map(|switch| row(ui, switch, on)).last()
}

fn own(ui: &mut Ui, on: &[Switch], book: &RuleBook, rule_set: Option<RuleSet>) -> Option<(Switch, bool)> {
    let offered = book.offered(on);
    let clicked = rule_list(ui, &offered[Switch::BUILT_IN.len()..], rule_set, |ui, switch| {
        row(ui, switch.clone(), on).is_some()
    })?;
    Some((clicked.clone(), !on.contains(&clicked)))
}

/// Rules under their rule sets, that one first, each with its sentences, and a box to search them.
/// `heading` shows a rule's name, and says whether it was clicked.
pub fn rule_list(
    ui: &mut Ui,
    rules: &[Switch],
    first: Option<RuleSet>,
    mut heading: impl FnMut(&mut Ui, &Switch) -> bool,
) -> Option<Switch> {
    const MOST_SENTENCES: usize = 4;
    ui.set_width(470.0);
    let (search, mut clicked) = (inputs::search_box(ui, "Search the rules"), None);
    let mut shelves =
        [(Some(RuleSet::Blocks), "For Blocks"), (Some(RuleSet::Brigades), "For Brigades"), (None, "For either")];
    shelves.sort_by_key(|&(set, _)| (set != first, first.is_some() && set.is_some()));
    // The switches above it and the buttons below take more room for a finger.
    let height = (ui.ctx().content_rect().height() * 0.55 - 5.0 * finger::growth(ui, 28.0)).max(200.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for (set, name) in shelves {
            let mut is_headed = false;
            for switch in rules {
                let (own_set, sentences) = summary(ui, switch);
                if own_set != set
                    || !inputs::has_each_word(
                        &format!("{} {} {}", switch.name(), switch.about(), sentences.join(" ")),
                        &search,
                    )
                {
                    continue;
                }
                (!std::mem::replace(&mut is_headed, true)).then(|| ui.label(title(name, 21.0, BRASS)));
                clicked = heading(ui, switch).then(|| switch.clone()).or(clicked.take());
                let more = if sentences.len() > MOST_SENTENCES {
                    format!(" And {} more.", sentences.len() - MOST_SENTENCES)
                } else {
                    String::new()
                };
                ui.add(
                    Label::new(
                        plain(sentences[..sentences.len().min(MOST_SENTENCES)].join(" ") + &more)
                            .size(SMALL)
                            .color(DIM),
                    )
                    .wrap(),
                );
            }
        }
    });
    clicked
}

/// What a battle's rules say, and where they disagree or can do nothing.
pub fn rules_in_force(ui: &mut Ui, scenario: &Scenario, rules: &Rules) {
    let all: Vec<_> = rules.switches.iter().filter_map(Switch::rule).collect();
    for warning in prose::contradictions(rules).into_iter().chain(prose::idle_parts(scenario, &all)) {
        ui.label(plain(warning.replace('`', "")).size(SMALL).color(AMBER));
    }
    let own = prose::house_rules(rules)
        .into_iter()
        .zip(&rules.switches)
        .filter(|(_, switch)| matches!(switch, Switch::Own(_)));
    own.for_each(|((name, sentences), _)| {
        _ = ui.label(plain(format!("{name}. {}", sentences.join(" "))).size(SMALL).color(DIM))
    });
}

pub fn copy_button(ui: &mut Ui, battle: &str, rules: &Rules) {
    let button =
        ui.button(plain("Copy the rule sheet").size(SMALL)).on_hover_text("As plain text, for a blog or a forum.");
    button.clicked().then(|| ui.ctx().copy_text(prose::rule_sheet(battle, rules)));
}

/// A rule's rule set and its sentences. They are kept, since a list asks for them in every frame.
fn summary(ui: &Ui, switch: &Switch) -> (Option<RuleSet>, Arc<[String]>) {
    type Kept = (Switch, Option<RuleSet>, Arc<[String]>);
    let id = Id::new(("summary", switch.name()));
    let kept = ui.data(|data| data.get_temp::<Kept>(id)).filter(|(own, ..)| own == switch).unwrap_or_else(|| {
        let sentences =
            if let Switch::Own(_) = switch { prose::sentences_alone(switch) } else { vec![switch.about().to_owned()] };
        let kept = (switch.clone(), switch.rule().and_then(HouseRule::rule_set), sentences.into());
        ui.data_mut(|data| data.insert_temp::<Kept>(id, kept.clone()));
        kept
    });
    (kept.1, kept.2)
}

fn row(ui: &mut Ui, switch: Switch, on: &[Switch]) -> Option<(Switch, bool)> {
    let (mut checked, refines) = (on.contains(&switch), switch.refines());
    let row = ui.horizontal(|ui| {
        // A menu's style would leave an empty box with no outline.
        ui.visuals_mut().widgets.inactive.bg_stroke = ui.ctx().global_style().visuals.widgets.inactive.bg_stroke;
        ui.add_space(if refines.is_some() { 26.0 } else { 0.0 });
        let label = plain(switch.name()).size(if refines.is_some() { SMALL } else { 17.0 });
        let matters = refines.is_none_or(|rule| on.contains(&rule));
        ui.add_enabled(matters, Checkbox::new(&mut checked, label)).on_hover_text(switch.about()).changed()
    });
    row.inner.then_some((switch, checked))
}
