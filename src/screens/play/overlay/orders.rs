//! The selection, its reach and ranges, and the path of the order being aimed.

use bevy_egui::egui::{Align2, Color32, Mesh, Rect, Shape, Stroke, StrokeKind, vec2};

use crate::{
    engine::{
        geometry::{Base, Point, Route, Sector, Stride},
        rules::{Degrees, Inches},
        umpire::{MarkerView, Piece, Plan, Range, RangeShape, Threat, View},
    },
    render::paint::{Art, Font},
    screens::play::{
        context::PanelContext,
        hand::{Grip, Tool, centre_of, group_handle, handle_of},
        meaning::AimedOrder,
        move_all,
    },
    ui::{
        chalk::{Chalk, closed, rounded},
        signs::paint_art,
        theme,
        theme::{AMBER, BRASS, CREAM, INK, REFUSED, SOFT_INK, TEAL, veil},
    },
};

impl Chalk<'_> {
    pub(super) fn orders(&self, panel: &PanelContext) {
        let hand = panel.hand;
        hand.marker.inspect(|&marker| self.unscouted(&panel.view.setting().marker(marker).region));
        if panel.stage.is_still() {
            self.halos(panel);
        }
        let Some(planning) = panel.preview.view() else { return };
        if hand.is_aiming() && hand.tool != Tool::Overruling {
            self.limits(panel, planning);
        }
        turnable(panel, planning).inspect(|&it| self.knob(it.edge(Sector::Front).middle, handle_of(it, self.camera)));
        if hand.pieces.len() > 1 && hand.grip == Grip::Aiming {
            let group = hand.pieces.iter().filter_map(|&it| planning.on_table(it));
            self.knob(centre_of(group.clone()), group_handle(group, hand.turn, self.camera));
        }
        let piece = hand.pieces.first().and_then(|&it| planning.on_table(it)).filter(|_| hand.tool != Tool::Overruling);
        panel.preview.aim.as_ref().zip(piece).inspect(|&(aim, piece)| self.aim(planning, aim, piece));
    }

    /// Round the pieces in hand.
    fn halos(&self, panel: &PanelContext) {
        let (view, hand) = (panel.view, panel.hand);
        if view.is_match() && hand.tool == Tool::Orders && !hand.is_aiming() {
            self.move_all(view);
        }
        let together = move_all::pointed_troops(panel);
        if !hand.pieces.is_empty() || !together.is_empty() {
            let scene = panel.stage.scene(self.camera);
            hand.pieces
                .iter()
                .filter_map(|&it| view.on_table(it))
                .chain(together)
                .for_each(|it| self.selected(scene.footprint(it)));
        }
    }

    /// The handle by which a whole command is dragged.
    fn move_all(&self, view: View) {
        if let Some(handle) = move_all::handle(view, self.camera) {
            let (at, size) = (self.at(handle.pose.at), move_all::size(self.camera).as_vec2());
            let place = Rect::from_center_size(at, vec2(size.x, size.y));
            self.painter.rect(place, size.y / 2.0, BRASS, (1.0, INK), StrokeKind::Inside);
            self.painter.text(at, Align2::CENTER_CENTER, "Move all", theme::font(Font::Bold, theme::SMALL - 2.0), INK);
        }
    }

    /// Where the pieces in hand may go, and how far one of them commands or fires.
    fn limits(&self, panel: &PanelContext, view: View) {
        let hand = panel.hand;
        if let Some(unit) = hand.pieces.iter().filter_map(|&it| view.on_table(it)).find(|it| it.leads.is_none()) {
            let ends: Vec<_> =
                panel.preview.aim.iter().flat_map(|aim| &aim.plans).map(|plan| unit.base.placed(plan.end)).collect();
            // The zone does not bar an attack on that enemy, and would only dim the ghost.
            let target = panel.preview.aim.as_ref().and_then(|aim| aim.target);
            let is_near = |enemy: &Piece| {
                Some(enemy.id) != target && ends.iter().any(|end| end.is_within(Inches(2.5), enemy.base))
            };
            view.units_of(unit.army.enemy()).filter(is_near).for_each(|enemy| self.front_zone(view, enemy));
        }
        if let Some(piece) = hand.single().and_then(|piece| view.on_table(piece)) {
            panel
                .preview
                .reach
                .iter()
                .for_each(|outline| self.reach(outline, theme::army_colour(view.setting(), piece.army)));
            self.ranges(view, piece, panel.preview.aim.as_ref());
        }
    }

    fn aim(&self, view: View, aim: &AimedOrder, piece: Piece) {
        let tint = theme::army_colour(view.setting(), piece.army);
        let is_met =
            |marker: &MarkerView| aim.plans.iter().flat_map(|plan| &plan.unknown).any(|&(met, _)| met == marker.id);
        view.markers().filter(is_met).for_each(|marker| self.unscouted(&marker.site.region));
        for (enemy, threat) in aim.threats(view) {
            let stroke = Stroke::new(1.4, if threat == Threat::Fire { REFUSED } else { veil(REFUSED, 0.6) });
            self.halo(enemy.base, Stroke::new(2.0, REFUSED));
            // A group would be lost in a web of lines.
            if let [plan] = &aim.plans[..] {
                let ghost = piece.base.placed(plan.end);
                self.dashed(&[enemy.base.nearest_to(plan.end.at), ghost.nearest_to(enemy.pose().at)], stroke);
            }
        }
        aim.plans.iter().for_each(|plan| self.plan(view, plan, tint));
        if let Some(target) = aim.target.and_then(|target| view.on_table(target)).filter(|_| aim.plans.is_empty()) {
            let tint = if aim.refusal.is_some() { SOFT_INK } else { tint };
            self.arrow(&[piece.base.edge(Sector::Front).middle, target.base.nearest_to(piece.pose().at)], tint);
        }
    }

    /// A line, with a pale band inside it.
    fn reach(&self, outline: &[Point], tint: Color32) {
        let mut band = Mesh::default();
        for nth in 0..=outline.len() {
            let [before, point, after] =
                [nth + outline.len() - 1, nth, nth + 1].map(|index| outline[index % outline.len()]);
            let index = band.vertices.len() as u32;
            band.colored_vertex(self.at(point), veil(tint, 0.45));
            band.colored_vertex(
                self.at(point + (after - before).normalize_or_zero().perp() * 0.16),
                Color32::TRANSPARENT,
            );
            if index > 0 {
                band.add_triangle(index - 2, index - 1, index);
                band.add_triangle(index - 1, index, index + 1);
            }
        }
        self.painter.add(band);
        self.painter.add(Shape::closed_line(self.all(outline), (2.2, tint)));
    }

    /// The range of the piece's HQ, or of its own fire, as far as it bears on what is being decided.
    fn ranges(&self, view: View, piece: Piece, aim: Option<&AimedOrder>) {
        let (all, is_firing) = (view.ranges(piece), view.progress().fire.is_some());
        let longest =
            all.iter().filter(|it| it.shape != RangeShape::AllRound).map(|it| it.reach).fold(Inches::ZERO, Inches::max);
        let bears_on_it = |range: &Range| match range.shape {
            RangeShape::AllRound => {
                piece.leads.is_some() || !piece.condition.has_stands() && aim.is_some_and(|it| it.target.is_some())
            }
            RangeShape::Ahead(_) => is_firing || range.reach == longest,
        };
        for Range { from, reach, shape } in all.into_iter().filter(bears_on_it) {
            let Some(from) = view.on_table(from) else { continue };
            let planned = aim.and_then(|aim| aim.plans.iter().find(|plan| plan.piece == from.id));
            let base = planned.map_or(from.base, |plan| from.base.placed(plan.end));
            let RangeShape::Ahead(points) = shape else {
                self.dashed(&closed(rounded(base, reach)), Stroke::new(1.6, TEAL));
                continue;
            };
            self.arc(base, reach);
            if let Some(points) = points.filter(|_| is_firing) {
                let (front, each) = (base.edge(Sector::Front), if from.is_battery() { "" } else { " a stand" });
                self.label(
                    front.middle + front.outward.direction() * reach.0,
                    &format!("To {reach}: fire of {points}{each}"),
                );
            }
        }
    }

    /// The front sector, out to a range.
    fn arc(&self, base: Base, range: Inches) {
        let [right, left, ..] = base.corners();
        let sweep = |corner: Point, from: i16| {
            let bearings = (from..=from + 45).step_by(5).map(|turn| base.pose.facing + Degrees(turn.into()));
            bearings.map(move |bearing| corner + bearing.direction() * range.0).collect::<Vec<_>>()
        };
        self.dashed(&[vec![left], sweep(left, -45), sweep(right, 0), vec![right]].concat(), Stroke::new(1.6, REFUSED));
    }

    /// The ground near an enemy where no move may end.
    fn front_zone(&self, view: View, enemy: Piece) {
        let (base, margin) = view.keep_off_zone(enemy);
        let tint = theme::army_colour(view.setting(), enemy.army);
        if margin == Inches::ZERO {
            self.painter.add(Shape::convex_polygon(self.all(&base.corners()), veil(tint, 0.22), Stroke::NONE));
        } else if view.progress().fire.is_none() {
            // This zone surrounds the enemy, whom a wash would dim.
            self.painter.add(Shape::closed_line(self.all(&rounded(base, margin)), (1.2, tint)));
        }
    }

    fn plan(&self, view: View, plan: &Plan, tint: Color32) {
        let Some(piece) = view.on_table(plan.piece) else { return };
        let (tint, route) = (if plan.refusal.is_some() { SOFT_INK } else { tint }, &plan.route);
        // The path is drawn from the piece's edge to its ghost's, so that both can be read.
        let [piece_on, ghost_on] =
            [piece.pose(), plan.end].map(|pose| route.centred_on(&piece.base.placed(pose).grown(Inches(0.08))));
        let first = piece_on.around(0.0).map_or(0.0, |span| span.to);
        let last = ghost_on.around(route.end()).map_or(route.end(), |span| span.from).max(first);
        self.arrow(&centres(&route.between(first, last)), tint);
        let neck = route.nudged(last, Inches(-0.26), piece.base.size);
        for span in plan
            .unknown
            .iter()
            .flat_map(|(_, spans)| spans.iter())
            .filter(|span| span.from.max(first) < span.to.min(neck))
        {
            let over = centres(&route.between(span.from.max(first), span.to.min(neck)));
            self.painter.add(Shape::line(self.all(&over), (self.width(0.07, 3.5) + 4.0, INK)));
            self.painter.add(Shape::line(self.all(&over), (self.width(0.07, 3.5) + 1.5, AMBER)));
        }
        let inches = (1..route.length().0.min(200.0).ceil() as u32).map(|inch| route.after(0.0, Inches(inch.into())));
        let inches = inches.filter(|place| (first..neck).contains(place)).map(|place| route.pose_at(place).at);
        inches.for_each(|at| _ = self.painter.circle(self.at(at), 2.8, CREAM, (1.0, INK)));
        if let Some(entry) = plan.unknown.iter().filter_map(|(_, spans)| spans.first_from(0.0)).min_by(f64::total_cmp) {
            paint_art(
                self.painter,
                Art::named("badge-warning"),
                self.at(route.pose_at(entry.clamp(first, last)).at),
                26.0,
            );
        }
        self.dashed(&closed(rounded(piece.base.placed(plan.end), Inches(0.05))), Stroke::new(1.6, tint));
    }
}

/// The base of the unit that shows its handle. A handle that is held turns with the ghost.
fn turnable(panel: &PanelContext, planning: View) -> Option<Base> {
    let (hand, id) = (panel.hand, panel.hand.single()?);
    let base = panel.view.on_table(id).filter(|piece| piece.leads.is_none())?.base;
    if hand.grip == Grip::Turning {
        let aim = panel.preview.aim.as_ref()?;
        return Some(base.placed(aim.plans.first().map(|plan| plan.end).or(aim.placed.map(|(_, pose)| pose))?));
    }
    let is_free = match hand.tool {
        Tool::Overruling => hand.grip == Grip::Resting,
        _ => {
            let is_held = matches!(hand.grip, Grip::Dragging(_));
            !is_held && panel.stage.is_still() && planning.may_move(planning.on_table(id)?).is_ok()
        }
    };
    is_free.then_some(base)
}

/// The way that a piece's centre goes.
fn centres(route: &Route) -> Vec<Point> {
    let slides = route.legs().iter().filter(|leg| leg.stride == Stride::Slide);
    slides.clone().take(1).map(|leg| leg.from.at).chain(slides.map(|leg| leg.to.at)).collect()
}
