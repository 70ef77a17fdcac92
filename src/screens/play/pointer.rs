//! The label at the pointer: an order's cost or refusal, a measurement, or what lies there.

use bevy_egui::egui::{Align2, Area, Color32, Context, Frame, Id, Label, Order, Pos2, Rect, Ui, Vec2, vec2};

use super::{
    hand::{Grip, piece_at},
    meaning::AimedOrder,
    move_all,
    note_place::NoteSurroundings,
};
use crate::{
    engine::{
        geometry::{Base, Line, Point, distance},
        prose,
        prose::Explanation,
        rules::Inches,
        umpire::{Piece, Plan, Threat},
    },
    screens::play::context::PanelContext,
    ui::{
        theme,
        theme::{AMBER, CREAM, INK, OCHRE, REFUSED, SMALL, SOFT_INK, TEAL, bold, plain},
    },
};

const WIDEST: f32 = 300.0;
/// In points: how closely a path is followed, and the room that is left round a piece.
const PACE: f64 = 24.0;
const MARGIN: f32 = 5.0;
/// What a hand hides, below its finger.
const HAND: Vec2 = vec2(160.0, 300.0);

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
    let threats = panel.preview.aim.as_ref().zip(panel.preview.view()).map(|(aim, view)| aim.threats(view));
    let (id, threats) = (Id::new("pointer"), threats.unwrap_or_default());
    let (size, last) = context.data(|data| data.get_temp::<(Vec2, usize)>(id)).unzip();
    let (place, choice) = surroundings(position, frame, panel, &threats).place(size.unwrap_or(Vec2::ZERO), last);
    let area = Area::new(id).order(Order::Tooltip).interactable(false).fade_in(false).constrain(false);
    let shown = area.fixed_pos(place.min).show(context, |ui| {
        ui.set_max_width(WIDEST);
        match (last_refusal, hand.ruler, &panel.preview.aim, at) {
            (Some(why), ..) => refusal(ui, why),
            (_, Some(Some(from)), _, Some(to)) => pill(ui, &format!("{:.2} in", distance(from, to).0), INK),
            (_, Some(_), ..) => pill(ui, "Click where to measure from", INK),
            (_, _, Some(aim), _) => order(ui, aim, &threats, panel),
            // A piece that has just been put down is not explained, which would hide what it is doing.
            _ if let Some(done) = last_drop => done.iter().for_each(|words| meaning(ui, words)),
            (.., Some(at)) if panel.stage.is_still() && !matches!(hand.grip, Grip::Boxing(_)) => explain(ui, at, panel),
            _ => {}
        }
    });
    // Their size is known only once they are written, so new words take their place in the next frame.
    let written = shown.response.rect.size().round();
    (size != Some(written)).then(|| context.request_repaint());
    context.data_mut(|data| data.insert_temp(id, (written, choice)));
}

fn surroundings(pointer: Pos2, frame: Rect, panel: &PanelContext, threats: &[(Piece, Threat)]) -> NoteSurroundings {
    let (view, aim, scene) = (panel.view, panel.preview.aim.as_ref(), panel.stage.scene(panel.camera));
    let on_screen = |at: Point| Pos2::from(panel.camera.to_screen(at).as_vec2().to_array());
    let room = |base: Base| Rect::from_points(&base.corners().map(on_screen)).expand(MARGIN);
    let pointed_at = panel.preview.pointer.and_then(|at| piece_at(view, at, panel.camera)).map(|piece| piece.id);
    let together = move_all::pointed_troops(panel);
    let is_a_subject = |piece: &Piece| {
        panel.hand.pieces.contains(&piece.id)
            || threats.iter().map(|(enemy, _)| enemy).chain(&together).any(|it| it.id == piece.id)
            || [pointed_at, aim.and_then(|it| it.target), aim.and_then(|it| it.supports)].contains(&Some(piece.id))
    };
    let (subjects, others): (Vec<_>, Vec<_>) = view.pieces().partition(is_a_subject);
    let [mut subjects, other_pieces]: [Vec<_>; 2] =
        [subjects, others].map(|all| all.into_iter().map(|piece| room(scene.footprint(piece))).collect());
    for plan in aim.iter().flat_map(|it| &it.plans) {
        subjects.extend(view.on_table(plan.piece).map(|piece| room(piece.base.placed(plan.end))));
        let path = Line::new(plan.route.legs().iter().map(|leg| leg.from.at).chain([plan.end.at]).collect());
        let paces = path.paced(PACE / panel.camera.points_per_inch());
        subjects.extend(paces.into_iter().map(|(at, _)| Rect::from_pos(on_screen(at)).expand(MARGIN)));
    }
    subjects.extend(panel.camera.is_touched.then(|| Align2::CENTER_TOP.anchor_size(pointer, HAND)));
    NoteSurroundings { frame, pointer, subjects, other_pieces }
}

fn order(ui: &mut Ui, aim: &AimedOrder, threats: &[(Piece, Threat)], panel: &PanelContext) {
    let in_hand = aim.plans.iter().filter(|plan| panel.hand.pieces.contains(&plan.piece));
    let dearest = in_hand.max_by(|a, b| (a.cost - a.left).0.total_cmp(&(b.cost - b.left).0));
    let mover = |plan: &Plan| panel.preview.view()?.on_table(plan.piece);
    if let Some((plan, piece)) = dearest.and_then(|plan| Some((plan, mover(plan)?))) {
        // A blank block's allowance would tell its arm.
        let left = (plan.left.0 * 100.0).round() / 100.0;
        let of = if piece.is_blank() { String::new() } else { format!(" of {left}") };
        let tint = if aim.refusal.is_some() { SOFT_INK } else { theme::army_colour(panel.view.setting(), piece.army) };
        let why = if plan.tolled && !piece.is_blank() { ", with bad going" } else { "" };
        // The price of a blank block's pivots and of bad going would give its arm away.
        let cost = if piece.is_blank() { plan.route.length() } else { plan.cost };
        // A move that is within the allowance must not be rounded up beyond it.
        let tenths = (cost.0 * 10.0).round() / 10.0;
        let cost = if tenths > left && cost.within(plan.left) && !piece.is_blank() {
            left.to_string()
        } else {
            format!("{tenths:.1}")
        };
        pill(ui, &format!("{cost}{of} in{why}"), tint);
    }
    if panel.hand.single().and(dearest).and_then(mover).is_some_and(|piece| piece.effort.scouted) {
        meaning(ui, "It halted to scout, and has some move left. Click to send it on.");
    }
    if let Some(words) = aim.note.as_ref().filter(|_| aim.refusal.is_none()) {
        meaning(ui, words);
    }
    if let Some(view) = panel.preview.view().filter(|_| !threats.is_empty()) {
        note(ui, CREAM, SOFT_INK, |ui| _ = ui.label(plain(prose::threats(view, threats)).size(SMALL).color(INK)));
        if aim.turns_its_back(view, threats) {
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
    let together = move_all::pointed_troops(panel);
    if !together.is_empty() {
        let pieces: Vec<_> = together.iter().map(|piece| prose::piece(panel.view, piece.id)).collect();
        return meaning(ui, &format!("Drag to move {} together.", prose::listed(&pieces)));
    }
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
