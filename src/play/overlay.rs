//! Chalk over the table: selections, reach, ranges and the path of the order being aimed.

use bevy_egui::egui::{Color32, Mesh, Painter, Shape, Stroke};

use super::{
    aim::Aim,
    hand::{Grip, Tool, handle_of},
    panels::Desk,
};
use crate::{
    geometry::{Base, Point, Route, Sector, Stride},
    paint::Art,
    rules::{Degrees, Inches, RuleSet},
    ui::{
        chalk::{Chalk, Mark, closed, rounded},
        signs::paint_art,
        theme::{self, AMBER, BRASS, CREAM, INK, OCHRE, REFUSED, SOFT_INK, TEAL, colour, veil},
    },
    umpire::{Decision, Event, Marker, Piece, Plan, Topic, View},
};

pub fn paint(painter: &Painter, desk: &Desk) {
    let (chalk, table) = (Chalk { painter, lens: desk.lens, weight: 1.0 }, desk.table);
    chalk.contacts(desk);
    chalk.fire(desk);
    desk.demonstration.iter().flat_map(|it| &it.chalk).for_each(|&mark| chalk.mark(mark, 1.0));
    if desk.session.is_live(desk.stage) {
        chalk.question(table);
        chalk.orders(desk);
    }
    match (desk.hand.ruler, desk.hand.grip, desk.sights.pointer) {
        (Some(Some(from)), _, Some(to)) => chalk.ruler(from, to),
        (_, Grip::Boxing(from), Some(to)) => chalk.selection_box(from, to),
        (_, Grip::Chalking(from), Some(to)) => chalk.mark(Mark::Arrow([from, to]), 1.0),
        _ => {}
    }
}

impl Chalk<'_> {
    fn orders(&self, desk: &Desk) {
        let (table, hand) = (desk.table, desk.hand);
        let tint_of = |piece: &Piece| theme::army_colour(table.setting(), piece.army);
        hand.marker.inspect(|&marker| self.unscouted(&table.setting().marker(marker).region));
        if table.is_match() && desk.stage.is_still() && hand.tool == Tool::Orders {
            let waiting =
                table.pieces().filter(|&piece| table.is_surely_waiting(piece) && !hand.pieces.contains(&piece.id));
            waiting.for_each(|piece| self.halo(piece.base, Stroke::new(2.5, AMBER.lerp_to_gamma(BRASS, 0.3))));
        }
        for piece in hand.pieces.iter().filter_map(|&piece| table.on_table(piece)).filter(|_| desk.stage.is_still()) {
            self.selected(piece.base);
        }
        let Some(planning) = desk.sights.table() else { return };
        if hand.tool == Tool::Overruling {
            let unit = hand
                .single()
                .and_then(|piece| table.on_table(piece))
                .filter(|it| it.leads.is_none() && hand.grip == Grip::Resting);
            unit.inspect(|&unit| self.knob(unit.base.edge(Sector::Front).middle, handle_of(unit, self.lens)));
            return;
        }
        if let Some(mover) =
            hand.pieces.iter().filter_map(|&it| planning.on_table(it)).find(|it| hand.is_aiming() && it.leads.is_none())
        {
            planning.units_of(mover.army.enemy()).for_each(|enemy| self.front_zone(planning, enemy));
        }
        if let Some(piece) = hand.single().and_then(|piece| planning.on_table(piece)) {
            if hand.is_aiming() {
                self.reach(
                    &desk.sights.reach,
                    hand.waypoints.last().copied().unwrap_or(piece.pose().at),
                    tint_of(&piece),
                );
                self.ranges(planning, piece, desk.sights.aim.as_ref());
            }
            let turnable = piece.leads.is_none() && planning.may_move(piece).is_ok() && desk.stage.is_still();
            let shown = table
                .on_table(piece.id)
                .filter(|_| turnable && !matches!(hand.grip, Grip::Dragging(_) | Grip::Turning));
            shown.inspect(|&piece| self.knob(piece.base.edge(Sector::Front).middle, handle_of(piece, self.lens)));
        }
        let Some((aim, piece)) =
            desk.sights.aim.as_ref().zip(hand.pieces.first().and_then(|&it| planning.on_table(it)))
        else {
            return;
        };
        let is_met =
            |marker: &Marker| aim.plans.iter().flat_map(|plan| &plan.unknown).any(|&(met, _)| met == marker.id);
        planning.markers().filter(is_met).for_each(|marker| self.unscouted(&marker.site.region));
        aim.plans.iter().for_each(|plan| self.plan(planning, plan, tint_of(&piece)));
        if let Some(target) = aim.target.and_then(|target| planning.on_table(target)).filter(|_| aim.plans.is_empty()) {
            let tint = if aim.refusal.is_some() { SOFT_INK } else { tint_of(&piece) };
            self.arrow(&[piece.base.edge(Sector::Front).middle, target.base.nearest_to(piece.pose().at)], tint);
        }
    }

    /// A line, with a pale band inside it.
    fn reach(&self, outline: &[Point], origin: Point, tint: Color32) {
        let mut band = Mesh::default();
        for &point in outline.iter().chain(outline.first()) {
            let index = band.vertices.len() as u32;
            band.colored_vertex(self.at(point), veil(tint, 0.45));
            band.colored_vertex(self.at(point.move_towards(origin, 0.3)), Color32::TRANSPARENT);
            if index > 0 {
                band.add_triangle(index - 2, index - 1, index);
                band.add_triangle(index - 1, index, index + 1);
            }
        }
        self.painter.add(band);
        self.painter.add(Shape::closed_line(self.all(outline), (2.2, tint)));
    }

    /// The range of the piece's HQ, or of its own fire.
    fn ranges(&self, table: View, piece: Piece, aim: Option<&Aim>) {
        let (rules, ghost) = (table.rules(), |of: Piece| {
            aim.and_then(|aim| aim.plans.iter().find(|plan| plan.piece == of.id))
                .map_or(of.base, |plan| of.base.placed(plan.end))
        });
        let ring = |base, range| self.dashed(&closed(rounded(base, range)), Stroke::new(1.6, TEAL));
        match table.setting().rule_set {
            RuleSet::Blocks if piece.is_battery() => self.arc(piece.base, rules.blocks.bombard_range),
            RuleSet::Blocks => {
                let hq = piece.command().and_then(|command| table.headquarters(command)).filter(|_| table.is_match());
                hq.into_iter().for_each(|hq| ring(ghost(hq), rules.blocks.command_range));
            }
            RuleSet::Brigades if piece.leads.is_some() => ring(ghost(piece), rules.brigades.maneuver.leader_range),
            RuleSet::Brigades => {
                for band in table.bands(piece) {
                    let (front, base) = (ghost(piece).edge(Sector::Front), ghost(piece));
                    self.arc(base, band.range);
                    self.label(
                        front.middle + front.outward.direction() * band.range.0,
                        &format!("{}: fire {}", band.range, band.points),
                    );
                }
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

    /// An arrow for each unit that is aimed, or is firing now.
    fn fire(&self, desk: &Desk) {
        let table = desk.table;
        let aimed = table.progress().aims().filter_map(|aim| Some([aim.piece, aim.target?]));
        let firing: Vec<_> = match (desk.stage.beat().map(|beat| &beat.event), desk.stage.clash()) {
            (Some(Event::VolleyFired { shares, target, .. }), _) => {
                shares.iter().map(|share| [share.piece, *target]).collect()
            }
            (Some(_), Some(clash)) if clash.matchup.bombardment => vec![clash.pieces],
            _ => Vec::new(),
        };
        for pair in aimed.chain(firing) {
            let [Some(shooter), Some(target)] = pair.map(|piece| table.on_table(piece)) else { continue };
            let (front, tint) =
                (shooter.base.edge(Sector::Front).middle, colour(theme::livery(table.setting(), shooter.army).dark));
            let touching = shooter.base.touches(target.base);
            self.arrow(
                &if touching { [shooter.pose().at, target.pose().at] } else { [front, target.base.nearest_to(front)] },
                tint,
            );
        }
    }

    /// The ground near an enemy where no move may end.
    fn front_zone(&self, table: View, enemy: Piece) {
        let zone = match table.setting().rule_set {
            RuleSet::Blocks => enemy.base.beyond(Sector::Front, table.rules().blocks.front_zone).corners().into(),
            RuleSet::Brigades if table.progress().fire.is_some() => return,
            RuleSet::Brigades => rounded(enemy.base, table.rules().brigades.keep_off),
        };
        let tint = theme::army_colour(table.setting(), enemy.army);
        if enemy.condition.has_stands() {
            // This zone surrounds the enemy, whom a wash would dim.
            self.painter.add(Shape::closed_line(self.all(&zone), (1.2, tint)));
        } else {
            self.painter.add(Shape::convex_polygon(self.all(&zone), veil(tint, 0.22), Stroke::NONE));
        }
    }

    fn plan(&self, table: View, plan: &Plan, tint: Color32) {
        let Some(piece) = table.on_table(plan.piece) else { return };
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

    /// A mark where blocks touch, and a ring round the two that are fighting.
    fn contacts(&self, desk: &Desk) {
        let table = desk.table;
        for contact in &table.progress().contacts {
            let [Some(attacker), Some(defender)] = contact.pieces().map(|piece| table.on_table(piece)) else {
                continue;
            };
            if contact.open {
                let radius = self.width(attacker.base.radius().max(defender.base.radius()).0 + 0.55, 0.0);
                let middle = attacker.pose().at.midpoint(defender.pose().at);
                self.painter.circle_stroke(self.at(middle), radius, (6.0, veil(CREAM, 0.7)));
                self.painter.circle_stroke(self.at(middle), radius, (2.5, REFUSED));
            }
            let corner = defender.base.nearest_to(attacker.base.corners()[1]);
            paint_art(self.painter, Art::named("badge-fight"), self.at(corner), self.width(0.36, 19.0));
        }
    }

    fn question(&self, table: View) {
        let Decision::Question(question) = table.decision() else { return };
        let pick_out = |piece| table.on_table(piece).inspect(|piece| self.halo(piece.base, Stroke::new(3.0, AMBER)));
        match question.topic {
            Topic::Breakthrough { piece } => _ = pick_out(piece),
            Topic::Ditch { piece, ends } => {
                let Some(piece) = pick_out(piece) else { return };
                for (end, words) in ends.into_iter().zip(["Recoil", "Press on"]) {
                    let (ghost, beside) = (piece.base.placed(end), 44.0 / self.lens.points_per_inch());
                    self.dashed(&closed(rounded(ghost, Inches(0.05))), Stroke::new(1.6, INK));
                    self.arrow(&[piece.pose().at, end.at], OCHRE);
                    self.label(end.at + Point::X * (ghost.radius().0 + beside), words);
                }
            }
            Topic::Trail { marker, towns: [from, to] } => {
                self.dashed(&[from, table.setting().marker(marker).at, to], Stroke::new(3.0, TEAL))
            }
            Topic::NextAttacker { ref candidates, .. } => candidates.iter().for_each(|&piece| _ = pick_out(piece)),
            Topic::Support { place, ref candidates } => {
                for piece in candidates.iter().filter_map(|&piece| pick_out(piece)) {
                    self.dashed(&closed(piece.base.placed(place).corners().into()), Stroke::new(2.0, INK));
                }
            }
        }
    }
}

/// The way that a piece's centre goes.
fn centres(route: &Route) -> Vec<Point> {
    let slides = route.legs().iter().filter(|leg| leg.stride == Stride::Slide);
    slides.clone().take(1).map(|leg| leg.from.at).chain(slides.map(|leg| leg.to.at)).collect()
}
