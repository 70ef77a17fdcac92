//! The pieces of the command that is moving.

use bevy_egui::egui::{Align2, Button, Sense, Sides, Stroke, StrokeKind, Ui, vec2};

use crate::{
    engine::{
        prose,
        rules::{State, brigades::Allowance},
        umpire::{Decision, Piece, Seating},
    },
    render::paint::{Art, Font, palette, palette::Livery},
    screens::play::{context::PanelContext, intent::Intent},
    ui::{
        finger, signs, theme,
        theme::{AMBER, CREAM, INK, SMALL, SOFT_INK, TRACK, colour, font, italic, title},
        widgets,
    },
};

pub fn card(ui: &mut Ui, panel: &mut PanelContext) {
    let view = panel.view;
    let Decision::Move(chit) = view.decision() else { return };
    let (setting, army) = (view.setting(), chit.army(view.setting()));
    if !view.seat().is_privy_to(army) && panel.session.seating() != Seating::SideBySide {
        return;
    }
    let mut pieces: Vec<_> = view
        .pieces()
        .filter(|&piece| (!piece.is_blank() || view.is_surely_waiting(piece)) && chit.may_move(piece, setting))
        .collect();
    pieces.sort_by_key(|piece| piece.leads.is_some());
    let waiting: Vec<_> = pieces.iter().filter(|&&piece| view.may_move(piece).is_ok()).map(|piece| piece.id).collect();
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(5.0, 4.0);
        let all = Sides::new().show(
            ui,
            |ui| ui.label(title("Still to move", 22.0, INK)),
            |ui| ui.add_enabled(waiting.len() > 1, Button::new(italic("Select all")).frame(false)),
        );
        panel.on_click(
            &all.1
                .on_hover_text("Move them together (G). N takes them one by one. You can also drag a box round some."),
            Intent::Select(waiting),
        );
        if view.units_of(army).any(|unit| unit.is_blank()) {
            ui.label(italic("Hold Tab to see your blocks' names.").color(SOFT_INK));
        }
        let columns = if pieces.len() > if finger::is_touched(ui) { 12 } else { 14 } { 3_u8 } else { 2 };
        let width = (ui.available_width() + 5.0) / f32::from(columns) - 5.0;
        for pair in pieces.chunks(columns.into()) {
            ui.horizontal(|ui| {
                pair.iter().for_each(|&piece| tag(ui, panel, piece, theme::livery(setting, army), width))
            });
        }
    });
}

/// A piece that has finished its move loses its colour, and is ticked. One that may not move has a dash.
fn tag(ui: &mut Ui, panel: &mut PanelContext, piece: Piece, livery: Livery, width: f32) {
    let (place, response) = ui.allocate_exact_size(finger::size(ui, width, 25.0), Sense::click());
    let (spent, waiting) = (piece.condition.state == State::Spent, panel.view.has_orders_left(piece));
    let (fill, sign, words) = match (waiting, spent) {
        (false, _) => (TRACK, livery.main, SOFT_INK),
        (true, true) => (colour(livery.pale), livery.main, INK),
        (true, false) => (colour(livery.main), palette::CREAM, CREAM),
    };
    let painter = ui.painter_at(place);
    let lit = panel.hand.pieces.contains(&piece.id) || response.hovered();
    painter.rect(place, 4.0, fill, if lit { Stroke::new(2.0, AMBER) } else { Stroke::NONE }, StrokeKind::Inside);
    let hq = Art::uniformed("hq-*", piece.army, panel.view.setting().armies[piece.army].colour);
    let (art, height) = piece.arm().map_or((hq, 21.0), |arm| (Art::of_arm(arm, sign), 15.0));
    if !piece.is_blank() {
        signs::paint_art(&painter, art, place.left_center() + vec2(17.0, 0.0), height);
    }
    let half = if piece.condition.allowance == Allowance::Half && width > 110.0 { "½ " } else { "" };
    let name = format!("{half}{}", prose::short_name(panel.view, piece.id));
    let (left, room) = (place.left_center() + vec2(33.0, 0.0), width - if waiting { 38.0 } else { 54.0 });
    widgets::paint_cut_short(&painter, left, &name, font(Font::Bold, SMALL), words, room);
    if !waiting {
        ui.painter().text(
            place.right_center() - vec2(6.0, 0.0),
            Align2::RIGHT_CENTER,
            if piece.condition.allowance == Allowance::Nothing { "–" } else { "✔" },
            font(Font::Plain, 13.0),
            words,
        );
    }
    let about = prose::explain_piece(panel.view, piece);
    widgets::name(&response, &about.heading);
    panel.on_click(
        &response.on_hover_text(format!("{}\n{}", about.heading, about.lines.join("\n"))),
        Intent::Select(vec![piece.id]),
    );
}
