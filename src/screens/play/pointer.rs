//! The label at the pointer: an order's cost or refusal, a measurement, or what lies there.

use bevy_egui::egui::{Align2, Area, Color32, Context, Frame, Id, Label, Order, Pos2, Rect, Ui, pos2, vec2};

use super::{
    hand::{Grip, piece_at},
    meaning::AimedOrder,
};
use crate::{
    engine::{
        geometry::{Base, Point, distance},
        prose,
        prose::Explanation,
        rules::Inches,
        umpire::{Piece, Plan},
    },
    screens::play::context::PanelContext,
    ui::{
        theme,
        theme::{AMBER, CREAM, INK, OCHRE, REFUSED, SMALL, SOFT_INK, TEAL, bold, plain},
    },
};

const WIDEST: f32 = 300.0;
const USUAL_HEIGHT: f32 = 120.0;

pub fn label(context: &Context, frame: Rect, panel: &PanelContext) {
    let (hand, at) = (panel.hand, panel.preview.pointer);
    // A refusal stays until the pointer has moved on.
    let is_current = |was: Option<Point>| {
        at.zip(was).map_or(at == was, |(at, was)| distance(at, was) < panel.camera.nearness() * 8.0)
    };
    let last_refusal = hand.last_refusal.as_ref().filter(|(_, was)| is_current(*was)).map(|(why, _)| why);
    let last_drop = hand.last_drop.as_ref().filter(|(_, was)| is_current(*was)).map(|(done, _)| done);
    let Some(position) = context.pointer_latest_pos().filter(|_| at.is_some() || last_refusal.is_some()) else {
        return;
    };
    let (pivot, corner) = clear_place(position, frame, panel);
    let area = Area::new(Id::new("pointer")).order(Order::Tooltip).interactable(false).fade_in(false);
    area.pivot(pivot).fixed_pos(corner).show(context, |ui| {
        ui.set_max_width(WIDEST);
        match (last_refusal, hand.ruler, &panel.preview.aim, at) {
            (Some(why), ..) => refusal(ui, why),
            (_, Some(Some(from)), _, Some(to)) => pill(ui, &format!("{:.2} in", distance(from, to).0), INK),
            (_, Some(_), ..) => pill(ui, "Click where to measure from", INK),
            (_, _, Some(aim), _) => order(ui, aim, panel),
            // A piece that has just been put down is not explained, which would hide what it is doing.
            _ if let Some(done) = last_drop => done.iter().for_each(|words| meaning(ui, words)),
            (.., Some(at)) if panel.stage.is_still() && !matches!(hand.grip, Grip::Boxing(_)) => explain(ui, at, panel),
            _ => {}
        }
    });
}

/// The label goes beside all that it speaks of: the piece under the pointer, and any ghost or firer and its target.
/// It takes the side where it hides the fewest other pieces.
fn clear_place(pointer: Pos2, frame: Rect, panel: &PanelContext) -> (Align2, Pos2) {
    let (view, aim) = (panel.view, panel.preview.aim.as_ref());
    let pointed_at = panel.preview.pointer.and_then(|at| piece_at(view, at, panel.camera)).map(|piece| piece.base);
    let ghosts =
        aim.iter().flat_map(|it| &it.plans).filter_map(|plan| Some(view.on_table(plan.piece)?.base.placed(plan.end)));
    let others = aim.and_then(|it| it.target.or(it.supports)).and_then(|it| view.on_table(it)).map(|it| it.base);
    let firer = aim
        .filter(|it| it.plans.is_empty())
        .and(panel.hand.single())
        .and_then(|it| view.on_table(it))
        .map(|it| it.base);
    let corners = ghosts
        .chain(pointed_at)
        .chain(others)
        .chain(firer)
        .flat_map(Base::corners)
        .map(|corner| panel.camera.to_screen(corner));
    let busy = corners
        .fold(Rect::from_pos(pointer), |all, at| all.union(Rect::from_pos(pos2(at.x as f32, at.y as f32))))
        .expand(16.0);
    let comes_from_the_right = panel
        .hand
        .single()
        .and_then(|it| view.on_table(it))
        .is_some_and(|it| panel.camera.to_screen(it.pose().at).x as f32 > busy.right());
    let mut places = [
        (Align2::LEFT_CENTER, pos2(busy.right(), pointer.y)),
        (Align2::RIGHT_CENTER, pos2(busy.left(), pointer.y)),
        (Align2::CENTER_BOTTOM, pos2(pointer.x, busy.top())),
        (Align2::CENTER_TOP, pos2(pointer.x, busy.bottom())),
    ];
    comes_from_the_right.then(|| places.swap(0, 1));
    let harm = |&(pivot, at): &(Align2, Pos2)| {
        let place = pivot.anchor_size(at, vec2(WIDEST, USUAL_HEIGHT));
        let centres = view.pieces().map(|piece| panel.camera.to_screen(piece.pose().at));
        (!frame.contains_rect(place), centres.filter(|at| place.contains(pos2(at.x as f32, at.y as f32))).count())
    };
    places.into_iter().min_by_key(harm).unwrap_or(places[0])
}

fn order(ui: &mut Ui, aim: &AimedOrder, panel: &PanelContext) {
    let in_hand = aim.plans.iter().filter(|plan| panel.hand.pieces.contains(&plan.piece));
    let dearest = in_hand.max_by(|a, b| (a.cost - a.left).0.total_cmp(&(b.cost - b.left).0));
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
    if panel.hand.single().and(dearest).and_then(mover).is_some_and(|piece| piece.effort.scouted) {
        meaning(ui, "It halted to scout, and has some move left. Click to send it on.");
    }
    if let Some(words) = aim.note.as_ref().filter(|_| aim.refusal.is_none()) {
        meaning(ui, words);
    }
    if let Some((view, threats)) =
        panel.preview.view().map(|view| (view, aim.threats(view))).filter(|(_, threats)| !threats.is_empty())
    {
        note(ui, CREAM, SOFT_INK, |ui| _ = ui.label(plain(prose::threats(view, &threats)).size(SMALL).color(INK)));
        if aim.turns_its_back(view, &threats) {
            let words = "It turns its flank or its back to the enemy. Keep facing, on its card, steps there instead.";
            note(ui, AMBER.lerp_to_gamma(CREAM, 0.65), OCHRE, |ui| _ = ui.label(plain(words).size(SMALL).color(INK)));
        }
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

fn meaning(ui: &mut Ui, words: &str) {
    note(ui, CREAM, TEAL, |ui| _ = ui.label(bold(words).size(SMALL).color(TEAL)));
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
