//! The label at the pointer: an order's cost or refusal, a measurement, or what lies there.

use bevy_egui::egui::{Align2, Area, Color32, Context, Frame, Id, Label, Order, Rect, Ui, vec2};

use super::{
    aim::AimedOrder,
    hand::{Grip, piece_at},
};
use crate::{
    engine::{
        geometry::{Point, distance},
        prose,
        prose::Explanation,
        rules::Inches,
        umpire::{Piece, Plan},
    },
    screens::play::context::PanelContext,
    ui::{
        theme,
        theme::{AMBER, CREAM, INK, OCHRE, REFUSED, SMALL, SOFT_INK, bold, plain},
    },
};

const WIDEST: f32 = 300.0;

pub fn label(context: &Context, frame: Rect, panel: &PanelContext) {
    let (hand, at) = (panel.hand, panel.preview.pointer);
    // A refusal stays until the pointer has moved on.
    let is_current = |was: Option<Point>| {
        at.zip(was).map_or(at == was, |(at, was)| distance(at, was) < panel.camera.nearness() * 8.0)
    };
    let last_refusal = hand.last_refusal.as_ref().filter(|(_, was)| is_current(*was)).map(|(why, _)| why);
    let Some(position) = context.pointer_latest_pos().filter(|_| at.is_some() || last_refusal.is_some()) else {
        return;
    };
    let (left, above) = (position.x > frame.right() - WIDEST - 40.0, position.y > frame.bottom() - 190.0);
    let pivot = [[Align2::LEFT_TOP, Align2::LEFT_BOTTOM], [Align2::RIGHT_TOP, Align2::RIGHT_BOTTOM]][usize::from(left)]
        [usize::from(above)];
    let clear = (panel.camera.points_per_inch() as f32 * 0.5).clamp(22.0, 60.0);
    let offset = vec2(if left { -18.0 } else { 18.0 }, if above { -clear } else { clear });
    let area = Area::new(Id::new("pointer")).order(Order::Tooltip).interactable(false).fade_in(false);
    area.pivot(pivot).fixed_pos(position + offset).show(context, |ui| {
        ui.set_max_width(WIDEST);
        match (last_refusal, hand.ruler, &panel.preview.aim, at) {
            (Some(why), ..) => refusal(ui, why),
            (_, Some(Some(from)), _, Some(to)) => pill(ui, &format!("{:.2} in", distance(from, to).0), INK),
            (_, Some(_), ..) => pill(ui, "Click where to measure from", INK),
            (_, _, Some(aim), _) => order(ui, aim, panel),
            (.., Some(at)) if panel.stage.is_still() && !matches!(hand.grip, Grip::Boxing(_)) => explain(ui, at, panel),
            _ => {}
        }
    });
}

fn order(ui: &mut Ui, aim: &AimedOrder, panel: &PanelContext) {
    let dearest = aim.plans.iter().max_by(|a, b| (a.cost - a.left).0.total_cmp(&(b.cost - b.left).0));
    let mover = |plan: &Plan| panel.preview.view()?.on_table(plan.piece);
    if let Some((plan, piece)) = dearest.and_then(|plan| Some((plan, mover(plan)?))) {
        // A blank block's allowance would tell its arm.
        let of =
            if piece.is_blank() { String::new() } else { format!(" of {}", (plan.left.0 * 100.0).round() / 100.0) };
        let tint = if aim.refusal.is_some() { SOFT_INK } else { theme::army_colour(panel.view.setting(), piece.army) };
        let why = if plan.tolled && !piece.is_blank() { ", with bad going" } else { "" };
        // The price of a blank block's pivots and of bad going would give its arm away.
        let cost = if piece.is_blank() { plan.route.length() } else { plan.cost };
        pill(ui, &format!("{:.1}{of} in{why}", cost.0), tint);
    }
    if let Some(why) = &aim.refusal {
        refusal(ui, why);
    } else if let Some(piece) = aim.plans.iter().find(|plan| !plan.unknown.is_empty()).and_then(mover) {
        note(ui, AMBER.lerp_to_gamma(CREAM, 0.65), OCHRE, |ui| {
            ui.label(bold("Unscouted ground").color(INK));
            ui.label(plain(risk(piece, aim.target.is_some())).size(SMALL).color(INK));
        });
    }
}

fn risk(piece: Piece, attacks: bool) -> &'static str {
    match piece.arm() {
        None => "It will be found on the way.",
        Some(arm) if arm.is_artillery() => "Guns blunder in, and may stick fast.",
        Some(_) if attacks && piece.is_mounted() => "It may wreck the charge.",
        Some(_) => "It will halt at the edge, and scout.",
    }
}

fn explain(ui: &mut Ui, at: Point, panel: &PanelContext) {
    let piece = piece_at(panel.view, at, panel.camera).map(|piece| vec![prose::explain_piece(panel.view, piece)]);
    let all = piece
        .unwrap_or_else(|| prose::explain_ground(panel.view, at, (panel.camera.nearness() * 3.0).max(Inches(0.45))));
    if all.is_empty() {
        return;
    }
    note(ui, CREAM, SOFT_INK, |ui| {
        for Explanation { heading, lines } in all.iter().take(3) {
            ui.label(bold(heading).color(INK));
            lines.iter().for_each(|line| _ = ui.label(plain(line).size(SMALL).color(INK)));
        }
    });
}

fn refusal(ui: &mut Ui, why: &str) {
    note(ui, CREAM, REFUSED, |ui| _ = ui.label(bold(why).size(SMALL).color(REFUSED)));
}

fn pill(ui: &mut Ui, text: &str, fill: Color32) {
    let frame = Frame::new().fill(fill).stroke((1.5, CREAM)).corner_radius(5).inner_margin(vec2(9.0, 3.0));
    frame.show(ui, |ui| ui.add(Label::new(bold(text).color(CREAM)).extend()));
}

fn note(ui: &mut Ui, fill: Color32, edge: Color32, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(fill).stroke((1.5, edge)).corner_radius(5).inner_margin(vec2(10.0, 6.0)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        contents(ui);
    });
}
