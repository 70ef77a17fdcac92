//! The selected piece, and what it can do besides move.

use bevy_egui::egui::{Button, Ui, vec2};

use crate::{
    engine::{
        prose,
        rules::{Arm, Formation, Fortification, State},
        umpire::{Order, Piece, Refusal, View},
    },
    screens::play::{context::PanelContext, intent::Intent},
    ui::{
        finger,
        keys::TURN_STEP,
        theme::{SMALL, SOFT_INK, bold, plain, title},
        widgets,
    },
};

pub fn card(ui: &mut Ui, panel: &mut PanelContext) {
    let view = panel.view;
    let Some(piece) = panel.hand.single().and_then(|piece| view.on_table(piece)) else { return };
    let command =
        piece.command().filter(|_| piece.leads.is_none()).map(|command| view.setting().command(command).name.as_str());
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        widgets::heading(ui, &prose::piece(view, piece.id), command.unwrap_or_default());
        match piece.identity {
            Some(identity) => {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing = vec2(17.0, 0.0);
                    // What an enemy has left of its move is its own secret.
                    let left = view.seat().is_privy_to(piece.army).then(|| view.allowance_left(piece));
                    let left =
                        left.filter(|_| view.may_move(piece).is_ok()).map_or("–".to_owned(), |left| left.to_string());
                    let arm = if identity.arm.is_artillery() { Arm::Artillery } else { identity.arm };
                    for (label, value) in [
                        ("Arm", arm.name()),
                        ("Quality", identity.quality.name()),
                        ("State", piece.condition.state.name()),
                        ("Move", &left),
                    ] {
                        ui.vertical(|ui| (ui.label(title(label, 16.0, SOFT_INK)), ui.label(bold(value))));
                    }
                })
                .response
            }
            None => ui.label(plain(prose::explain_piece(view, piece).lines.join(" ")).size(SMALL)),
        };
        if piece.condition.has_stands() {
            ui.label(plain(prose::explain_piece(view, piece).lines[1..].join(" ")).size(SMALL));
        }
        if panel.is_live() && piece.leads.is_none() {
            ui.horizontal_wrapped(|ui| buttons(ui, panel, piece));
        }
    });
}

fn buttons(ui: &mut Ui, panel: &mut PanelContext, piece: Piece) {
    let view = panel.view;
    (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) = (vec2(7.0, 3.0), vec2(4.0, 4.0));
    let button = |label: &str| Button::new(plain(label).size(SMALL));
    if view.may_move(piece).is_ok() || panel.preview.replacing {
        panel.on_click(
            &ui.add(finger::button(ui, plain("⟲").size(SMALL))).on_hover_text("Turn left (Q)"),
            Intent::Turn(-TURN_STEP),
        );
        panel.on_click(
            &ui.add(finger::button(ui, plain("⟳").size(SMALL))).on_hover_text("Turn right (E)"),
            Intent::Turn(TURN_STEP),
        );
    }
    if view.may_move(piece).is_ok() && panel.hand.is_aiming() {
        let keep = ui.add(button("Keep facing").selected(panel.hand.keep_facing));
        panel.on_click(&keep.on_hover_text(prose::explain_sidestep(view.rules())), Intent::ToggleKeepFacing);
    }
    for (label, tip, order) in offers(view, piece) {
        let tip = format!("{tip}{}", cost(view, piece, &order).map_or(String::new(), |cost| format!(" Costs {cost}.")));
        match view.check(&order) {
            Ok(()) => panel.on_click(&ui.add(button(label)).on_hover_text(&tip), Intent::Order(order)),
            Err(
                Refusal::NotItsTurn
                | Refusal::NoEntrenching
                | Refusal::NotFighting
                | Refusal::QuestionOpen
                | Refusal::GameOver,
            ) => {}
            Err(refusal) => {
                _ = ui.add_enabled(false, button(label)).on_disabled_hover_text(format!("{tip}\n{refusal}"))
            }
        }
    }
}

fn cost(view: View, piece: Piece, order: &Order) -> Option<String> {
    let Order::Form { formation, .. } = *order else { return None };
    Some(
        view.cost_of_forming(piece, formation)
            .map_or("the whole move".to_owned(), |cost| format!("{cost} of its move")),
    )
}

/// The orders that a piece of this kind might have: each one's label, meaning and order.
fn offers(view: View, piece: Piece) -> Vec<(&'static str, String, Order)> {
    let (id, now, rules) = (piece.id, piece.condition, view.rules());
    let formations = formations(piece).into_iter().map(|(label, formation)| {
        (
            label,
            prose::words_for(view.setting().rule_set).formation(rules, piece, formation),
            Order::Form { piece: id, formation },
        )
    });
    let can_dig = piece.arm() == Some(Arm::Infantry)
        && !now.improved
        && rules.fortifications.of(Fortification::Improved).fortifies();
    let others = [
        (
            can_dig && !now.has_stands(),
            "Entrench",
            "Spend the whole move to make an Improved Position.",
            Order::Entrench { piece: id },
        ),
        (
            now.state == State::Spent && !now.has_stands(),
            "Rally",
            "Stay still near unpacked baggage, and become fresh.",
            Order::Rally { piece: id },
        ),
        (
            !view.is_match(),
            "Fight",
            if now.has_stands() { "Fight the melee." } else { "Fight a round." },
            Order::Fight { piece: id, to_the_end: now.has_stands() },
        ),
    ];
    formations
        .chain(others.into_iter().filter(|offer| offer.0).map(|(_, label, tip, order)| (label, tip.to_owned(), order)))
        .collect()
}

/// The formations that a piece is not already in.
fn formations(piece: Piece) -> Vec<(&'static str, Formation)> {
    use Formation::*;
    let (now, arm) = (piece.condition, piece.arm());
    let is_a_change = |formation: Formation| match (formation, now.has_stands()) {
        (Mounted | Dismounted, true) => arm == Some(Arm::Cavalry) && now.dismounted == (formation == Mounted),
        (_, true) => formation != now.formation && arm.is_some_and(|arm| formation.suits_brigades(arm)),
        (Line, false) => now.formation == Column,
        (Column, false) => now.formation == Line,
        (Unpacked, false) => arm == Some(Arm::Baggage) && !piece.is_unpacked(),
        (Packed, false) => piece.is_unpacked(),
        _ => false,
    };
    let all = [
        ("Line", Line),
        ("Double line", DoubleLine),
        ("Column", Column),
        ("Limber", Limbered),
        ("Unlimber", Unlimbered),
        ("Mount", Mounted),
        ("Dismount", Dismounted),
        ("Unpack", Unpacked),
        ("Pack", Packed),
    ];
    all.into_iter().filter(|&(_, formation)| is_a_change(formation)).collect()
}
