//! Chalk over the table: who is fighting or firing, what is being asked, and the tool in hand.

mod flags;
mod orders;

use bevy_egui::egui::{Painter, Stroke};

pub use self::flags::light_the_flags;
use super::hand::Grip;
use crate::{
    engine::{
        geometry::{Point, Sector},
        rules::Inches,
        umpire::{Decision, Event, Order, Topic, View},
    },
    screens::play::context::PanelContext,
    ui::{
        chalk::{Chalk, Mark, closed, rounded},
        theme,
        theme::{AMBER, CREAM, INK, OCHRE, REFUSED, TEAL, colour, veil},
    },
};

pub fn paint(painter: &Painter, panel: &PanelContext) {
    let (chalk, view) = (Chalk { painter, camera: panel.camera, weight: 1.0 }, panel.view);
    chalk.contacts(panel);
    chalk.fire(panel);
    panel.demonstration.iter().flat_map(|it| &it.chalk).for_each(|&mark| chalk.mark(mark, 1.0));
    if panel.session.is_live(panel.stage) {
        chalk.question(view);
        chalk.orders(panel);
        panel.opinion.advice.iter().for_each(|advice| chalk.advice(view, &advice.order));
    }
    match (panel.hand.ruler, panel.hand.grip, panel.preview.pointer) {
        (Some(Some(from)), _, Some(to)) => chalk.ruler(from, to),
        (_, Grip::Boxing(from), Some(to)) => chalk.selection_box(from, to),
        (_, Grip::Chalking(from), Some(to)) => chalk.mark(Mark::Arrow([from, to]), 1.0),
        _ => {}
    }
}

impl Chalk<'_> {
    /// The piece that the computer would order, and where to or at what.
    fn advice(&self, view: View, order: &Order) {
        let Some(piece) = order.piece().and_then(|piece| view.on_table(piece)) else { return };
        self.halo(piece.base, Stroke::new(3.0, TEAL));
        let (way, end) = match *order {
            Order::Move(ref step) => (step.waypoints.clone(), Some(view.plan_move(piece, step, &[]).end)),
            Order::Attack { target, .. } | Order::Shoot { target, .. } => {
                (view.on_table(target).map(|it| it.pose().at).into_iter().collect(), None)
            }
            _ => return,
        };
        end.inspect(|&end| self.dashed(&closed(piece.base.placed(end).corners().into()), Stroke::new(2.5, TEAL)));
        if way.last().is_some_and(|&end| end != piece.pose().at) {
            self.arrow(&[vec![piece.pose().at], way].concat(), TEAL);
        }
    }

    /// An arrow for each unit that is aimed, or is firing now.
    fn fire(&self, panel: &PanelContext) {
        let view = panel.view;
        let aimed = view.progress().aims().filter_map(|aim| Some([aim.piece, aim.target?]));
        let firing: Vec<_> =
            match (panel.stage.animation().map(|animation| &animation.event), panel.stage.blocks_round()) {
                (Some(Event::VolleyFired { shares, target, .. }), _) => {
                    shares.iter().map(|share| [share.piece, *target]).collect()
                }
                (Some(_), Some(blocks_round)) if blocks_round.matchup.bombardment => vec![blocks_round.pieces],
                _ => Vec::new(),
            };
        for pair in aimed.chain(firing) {
            let [Some(shooter), Some(target)] = pair.map(|piece| view.on_table(piece)) else { continue };
            let (front, tint) =
                (shooter.base.edge(Sector::Front).middle, colour(theme::livery(view.setting(), shooter.army).dark));
            let touching = shooter.base.touches(target.base);
            self.arrow(
                &if touching { [shooter.pose().at, target.pose().at] } else { [front, target.base.nearest_to(front)] },
                tint,
            );
        }
    }

    /// A ring round the two that are fighting.
    fn contacts(&self, panel: &PanelContext) {
        let view = panel.view;
        for contact in view.progress().contacts.iter().filter(|it| it.open) {
            let [Some(attacker), Some(defender)] = contact.pieces().map(|piece| view.on_table(piece)) else {
                continue;
            };

            let radius = self.width(attacker.base.radius().max(defender.base.radius()).0 + 0.55, 0.0);
            let middle = attacker.pose().at.midpoint(defender.pose().at);
            self.painter.circle_stroke(self.at(middle), radius, (6.0, veil(CREAM, 0.7)));
            self.painter.circle_stroke(self.at(middle), radius, (2.5, REFUSED));
        }
    }

    fn question(&self, view: View) {
        let Decision::Question(question) = view.decision() else { return };
        let pick_out = |piece| view.on_table(piece).inspect(|piece| self.halo(piece.base, Stroke::new(3.0, AMBER)));
        match question.topic {
            Topic::Breakthrough { piece } => _ = pick_out(piece),
            Topic::Ditch { piece, ends } => {
                let Some(piece) = pick_out(piece) else { return };
                for (end, words) in ends.into_iter().zip(["Recoil", "Press on"]) {
                    let (ghost, beside) = (piece.base.placed(end), 44.0 / self.camera.points_per_inch());
                    self.dashed(&closed(rounded(ghost, Inches(0.05))), Stroke::new(1.6, INK));
                    self.arrow(&[piece.pose().at, end.at], OCHRE);
                    self.label(end.at + Point::X * (ghost.radius().0 + beside), words);
                }
            }
            Topic::Trail { marker, towns: [from, to] } => {
                self.dashed(&[from, view.setting().marker(marker).at, to], Stroke::new(3.0, TEAL))
            }
            Topic::NextAttacker { ref candidates, .. } => candidates.iter().for_each(|&piece| _ = pick_out(piece)),
            Topic::Support { place, ref candidates, .. } => {
                for piece in candidates.iter().filter_map(|&piece| pick_out(piece)) {
                    self.dashed(&closed(piece.base.placed(place).corners().into()), Stroke::new(2.0, INK));
                }
            }
        }
    }
}
