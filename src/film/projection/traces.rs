//! What a film marks on the table: the umpire's traces, and the author's chalk.

use bevy_egui::egui::{Align2, Color32, Shape, Stroke};

use super::tint;
use crate::{
    engine::{
        geometry::Solid,
        prose::report::ReportedMarch,
        rules::{AreaKind, Bearing, Inches},
        scenario::{MarkerId, PieceId},
        umpire::View,
    },
    film::timeline::{Moment, TableMoment, Trace},
    render::paint::{Font, Motion},
    ui::{
        chalk::{Chalk, closed},
        theme,
        theme::{AMBER, CREAM, INK, OCHRE, TEAL, veil},
    },
};

pub fn paint(chalk: &Chalk, view: View, moment: Moment, table_moment: &TableMoment) {
    let is_moving =
        |piece| table_moment.motions.iter().any(|motion| matches!(*motion, Motion::Moving(it, _) if it == piece));
    for trace in &table_moment.annotations.traces {
        match *trace {
            Trace::Ground(marker) => {
                let outlines = view.setting().marker(marker).region.outlines();
                outlines.for_each(|outline| chalk.dashed(&closed(outline), Stroke::new(2.0 * chalk.weight, OCHRE)));
            }
            Trace::Clock { marker, hours } => clock(chalk, view, marker, hours),
            Trace::Fire { army, line } => chalk.arrow(&line, tint(view, army)),
            Trace::March(march) => broad_arrow(chalk, march, tint(view, march.army)),
            Trace::Shield(piece) => shield(chalk, view, piece),
            Trace::Withdrawal { piece, from, .. } => {
                let Some(now) = view.on_table(piece).filter(|_| !is_moving(piece)) else { continue };
                chalk.dashed(&closed(from.corners().into()), Stroke::new(1.5 * chalk.weight, tint(view, now.army)));
                let tip = now.base.grown(Inches(0.14)).nearest_to(from.pose.at);
                if tip.distance(from.pose.at) > 0.4 {
                    chalk.arrow(&[from.pose.at, tip], tint(view, now.army));
                }
            }
        }
    }
    let last = moment.shot.chalk.len().saturating_sub(1);
    for (nth, &mark) in moment.shot.chalk.iter().enumerate() {
        let share = if nth == last { moment.chalked().into() } else { 1.0 };
        if share > 0.0 {
            chalk.mark(mark, share);
        }
    }
}

/// As on a staff map. The more units, the broader.
fn broad_arrow(chalk: &Chalk, ReportedMarch { from, to, units, .. }: ReportedMarch, tint: Color32) {
    let (tail, tip) = (chalk.at(from), chalk.at(to));
    let half = (chalk.weight * (5.0 + 2.0 * f32::from(units.min(6)))).min(tail.distance(tip) / 5.5);
    let (way, fill) = ((tip - tail).normalized(), veil(tint, 0.8));
    let (side, neck) = (way.rot90() * half, tip - way * half * 3.2);
    let (shaft, head) =
        ([tail + side * 0.5, neck + side, neck - side, tail - side * 0.5], [neck + side * 2.1, tip, neck - side * 2.1]);
    chalk
        .painter
        .extend([shaft.to_vec(), head.to_vec()].map(|corners| Shape::convex_polygon(corners, fill, Stroke::NONE)));
    chalk.painter.add(Shape::closed_line([&shaft[..2], &head, &shaft[2..]].concat(), (1.2 * chalk.weight, CREAM)));
}

/// A halo round the fort that the piece is in. One round the piece itself would cover its attacker.
fn shield(chalk: &Chalk, view: View, piece: PieceId) {
    let Some(piece) = view.on_table(piece) else { return };
    let forts = view.setting().areas.iter().filter(|area| area.kind == AreaKind::Fort);
    for fort in forts.filter(|fort| fort.region.collider().contains(piece.pose().at)) {
        fort.region
            .grown(Inches(0.22))
            .outlines()
            .for_each(|outline| chalk.cased(&closed(outline), 2.6 * chalk.weight, TEAL));
    }
}

/// The hours stand round the wood, with a hand to each of the trail's exits.
fn clock(chalk: &Chalk, view: View, marker: MarkerId, hours: [u8; 2]) {
    let Some(wood) = view.setting().marker(marker).area.map(|area| view.setting().area(area)) else { return };
    let (centre, radius) = (wood.outline.centroid(), 12.0 * chalk.weight);
    for hour in 1..=12 {
        let (way, is_exit) =
            (Bearing::from(f64::from(hour) * 30.0).direction(), hours.iter().any(|exit| exit % 12 == hour % 12));
        let edge = wood.outline.last_meeting(centre, way).unwrap_or(centre + way);
        // An hour steps inside the wood to keep off a piece at its edge.
        let gap = way * f64::from(radius * 1.5) / chalk.camera.points_per_inch();
        let is_taken = view.units().any(|unit| unit.base.distance_to(edge + gap).0 < gap.length() * 0.7);
        let place = chalk.at(if is_taken { edge - gap } else { edge + gap });
        if is_exit {
            chalk.dashed(&[centre, edge], Stroke::new(1.6 * chalk.weight, INK));
        }
        chalk.painter.circle(place, radius, if is_exit { AMBER } else { veil(CREAM, 0.95) }, (1.2, INK));
        chalk.painter.text(
            place,
            Align2::CENTER_CENTER,
            hour,
            theme::font(Font::Bold, (radius * 1.15).round().max(1.0)),
            INK,
        );
    }
}
