//! The house rules as tick boxes.

use bevy_egui::egui::{Button, Checkbox, Popup, PopupCloseBehavior, Ui};

use super::theme::{SMALL, plain};
use crate::engine::{rules::Switch, save::RuleBook};

/// Every rule that there is. Returns the one that was clicked, and whether it is now on.
pub fn switches(ui: &mut Ui, on: &[Switch], book: &RuleBook) -> Option<(Switch, bool)> {
    let built_in = built_in(ui, on);
    ui.separator();
    own(ui, on, book).or(built_in)
}

/// The user's own are in a list that drops down, since there may be many.
pub fn switches_form(ui: &mut Ui, on: &mut Vec<Switch>, book: &RuleBook) {
    let mut clicked = built_in(ui, on);
    let chosen: Vec<_> = on.iter().filter(|switch| !Switch::BUILT_IN.contains(switch)).map(Switch::name).collect();
    let label = if chosen.is_empty() { "More rules".to_owned() } else { chosen.join(", ") };
    ui.spacing_mut().button_padding.y = 2.0;
    let button = ui.add(Button::new(plain(format!("⏷ {label}")).size(SMALL)).truncate());
    let list = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    list.show(|ui| clicked = own(ui, on, book).or(clicked.take()));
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

fn own(ui: &mut Ui, on: &[Switch], book: &RuleBook) -> Option<(Switch, bool)> {
    book.offered(on).into_iter().skip(Switch::BUILT_IN.len()).filter_map(|switch| row(ui, switch, on)).last()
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
