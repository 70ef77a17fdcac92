//! Overruling the umpire: the selected piece's state, and the units that could be brought back.

use bevy_egui::egui::{Button, Ui, vec2};

use crate::{
    engine::{
        prose,
        rules::State,
        scenario::Amendment,
        umpire::{Order, Piece, Refusal},
    },
    screens::play::{context::PanelContext, hand::Tool, intent::Intent},
    ui::{
        theme::{AMBER, DARK_CARD, DIM, SMALL, italic, plain},
        widgets,
    },
};

pub fn card(ui: &mut Ui, panel: &mut PanelContext) {
    let view = panel.view;
    widgets::tinted_card(ui, DARK_CARD, AMBER, |ui| {
        widgets::heading(ui, "Overruling the umpire", "");
        let agreement =
            if view.is_match() { "Agree it with your opponent first: the log shows every change. " } else { "" };
        let advice = format!("{agreement}Drag any piece anywhere, or click one to turn it or change its state.");
        ui.label(plain(advice).size(SMALL).color(DIM));
        panel.on_click(
            &ui.add(widgets::brass_button("Done", vec2(ui.available_width(), 32.0))),
            Intent::Toggle(Tool::Overruling),
        );
    });
    if let Some(piece) = panel.hand.single().and_then(|piece| view.on_table(piece)).filter(|it| it.leads.is_none()) {
        widgets::card(ui, |ui| {
            let stands = prose::counted(piece.condition.stands, "stand");
            widgets::heading(
                ui,
                &prose::piece(view, piece.id),
                if piece.condition.has_stands() { &stands } else { "" },
            );
            for offers in [states(piece), flags(piece)] {
                ui.horizontal_wrapped(|ui| offers.into_iter().for_each(|offer| button(ui, panel, piece, offer)));
            }
        });
    }
    let fallen: Vec<_> = view.roll().filter(|piece| piece.condition.state == State::Eliminated).collect();
    if !fallen.is_empty() {
        widgets::dark_card(ui, |ui| {
            ui.label(italic("Bring back").color(DIM));
            ui.horizontal_wrapped(|ui| {
                fallen
                    .into_iter()
                    .for_each(|it| button(ui, panel, it, (&prose::piece(view, it.id), false, restored(it))))
            });
        });
    }
}

/// A label, whether the piece is so now, and what a click would set.
type Offer<'a> = (&'a str, bool, Amendment);

/// The umpire's own check says which states a piece of this kind can have.
fn button(ui: &mut Ui, panel: &mut PanelContext, piece: Piece, (label, is_so, set): Offer) {
    (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) = (vec2(8.0, 3.0), vec2(4.0, 4.0));
    let (order, button) =
        (Order::Overrule { piece: piece.id, set }, Button::new(plain(label).size(SMALL)).selected(is_so));
    match panel.view.check(&order) {
        Ok(()) => panel.on_click(&ui.add(button), Intent::Order(order)),
        Err(Refusal::NoSuchState) => {}
        Err(Refusal::NothingToDo) => _ = ui.add(button),
        Err(refusal) => _ = ui.add_enabled(false, button).on_disabled_hover_text(refusal.to_string()),
    }
}

fn states(piece: Piece) -> Vec<Offer<'static>> {
    let (now, stands) = (piece.condition, |stands| Amendment { stands: Some(stands), ..Amendment::default() });
    let state =
        |state: State| (state.name(), now.state == state, Amendment { state: Some(state), ..Amendment::default() });
    let counts = [
        ("One stand fewer", false, stands(now.stands.saturating_sub(1))),
        ("One more", false, stands(now.stands.saturating_add(1))),
    ];
    counts.into_iter().chain([State::Fresh, State::Worn, State::Spent, State::Eliminated].map(state)).collect()
}

fn flags(piece: Piece) -> Vec<Offer<'static>> {
    let (now, rest) = (piece.condition, Amendment::default());
    vec![
        ("Dug in", now.improved, Amendment { improved: Some(!now.improved), ..rest }),
        ("Stuck fast", now.immobilized, Amendment { immobilized: Some(!now.immobilized), ..rest }),
        ("Disordered", now.disordered, Amendment { disordered: Some(!now.disordered), ..rest }),
        ("Silenced", now.silenced, Amendment { silenced: Some(!now.silenced), ..rest }),
        (
            "Low on ammunition",
            now.low_on_ammunition,
            Amendment { low_on_ammunition: Some(!now.low_on_ammunition), ..rest },
        ),
    ]
}

/// Puts a piece back on the table, as weak as it can be.
fn restored(piece: Piece) -> Amendment {
    match (piece.condition.has_stands(), piece.is_battery()) {
        (true, false) => Amendment { stands: Some(1), ..Amendment::default() },
        (true, true) => Amendment { state: Some(State::Worn), ..Amendment::default() },
        (false, _) => Amendment { state: Some(State::Spent), ..Amendment::default() },
    }
}
