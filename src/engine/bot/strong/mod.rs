//! The strong player. It weighs each unit's orders by the exact odds, and then tries whole moves on copies of the game.

mod choice;
mod doctrine;
#[cfg(test)]
mod fitting;
mod guess;

mod leaders;
mod lookahead;
mod options;
mod steadiness;
mod threats;
mod worth;

pub use choice::Purpose;
use doctrine::Doctrine;
pub use guess::Likeliest;

use self::{
    lookahead::{CourseOfAction, Lookahead},
    steadiness::StartingPlaces,
    worth::Scales,
};
use super::quick::Staff;
use crate::engine::{
    rules::{Inches, Side},
    scenario::PieceId,
    umpire::{Chit, FirePhase, Order, Piece, View},
};

/// What it is worth to win outright.
const VICTORY: f64 = 20.0;
/// A command waits for the enemy to move first if one is within so many marches.
const WORTH_WAITING: f64 = 2.2;

#[derive(Default)]
pub struct Strong {
    /// In place of the rule set's own, while doctrines are being fitted. Such a player does not look ahead.
    on_trial: Option<Doctrine>,
    /// For this move, once the search has chosen it.
    chosen: Option<CourseOfAction>,
    search: Option<Lookahead>,
    /// Of its last move, and of this one.
    starts: [StartingPlaces; 2],
    /// The units that it has aimed in this fire phase.
    aimed: Vec<PieceId>,
    pub purpose: Option<Purpose>,
}

impl Strong {
    /// Returns whether there may be more to think about.
    pub fn think(&mut self, view: View, staff: &mut Staff, chit: Chit) -> bool {
        let doctrine = self.doctrine(view);
        if staff.begin_move(view, chit, &doctrine.ambition) {
            self.chosen = None;
            self.starts = [self.starts[1].clone(), StartingPlaces::of(view, staff.army)];
            let usual = CourseOfAction::new(doctrine, staff, self.starts[0].clone());
            self.search = (self.on_trial.is_none() && move_later(view, staff, chit).is_none())
                .then(|| Lookahead::new(view, staff, chit, &usual));
        }
        let Some(search) = &mut self.search else { return false };
        if let Some(course) = search.step(view, staff) {
            (staff.aims, self.search) = (course.aims.clone(), None);
            self.chosen = Some(course);
        }
        true
    }

    pub fn order(&mut self, view: View, staff: &mut Staff, chit: Chit) -> Order {
        if let Some(order) = move_later(view, staff, chit) {
            staff.put_off_move();
            self.purpose = Some(Purpose::MoveLater);
            return order;
        }
        let usual = self.doctrine(view);
        let course = self.chosen.get_or_insert_with(|| CourseOfAction::new(usual, staff, self.starts[0].clone()));
        self.purpose = None;
        staff.next_order(view, |context, piece| {
            let choice = course.choices(context, piece).into_iter().next()?;
            self.purpose = choice.order.is_some().then_some(choice.purpose);
            choice.order
        })
    }

    /// Each unit in turn takes the target on which it adds most to what the others do.
    pub fn better_aim(&mut self, view: View, staff: &Staff, phase: &FirePhase) -> Option<Order> {
        let doctrine = self.doctrine(view);
        let scales = Scales { view, army: staff.army, doctrine: &doctrine, aims: &staff.aims };
        self.purpose = Some(Purpose::Fire);
        while let Some(aim) = phase.aims.iter().find(|aim| !self.aimed.contains(&aim.piece)) {
            self.aimed.push(aim.piece);
            let gain = |target: Piece| {
                let worth = |firers: &[PieceId]| {
                    view.volley(firers, target)
                        .map_or(0.0, |(_, firing)| scales.harm(target, &firing.estimate(), Side::Defender))
                };
                let others: Vec<_> = phase
                    .aims
                    .iter()
                    .filter(|it| it.piece != aim.piece && it.target == Some(target.id))
                    .map(|it| it.piece)
                    .collect();
                // Disorder and losses tell on the melee that follows.
                let urgency = if view.progress().contact_of(target.id).is_some() { 2.5 } else { 1.0 };
                (
                    target.id,
                    urgency * (worth(&[&others[..], &[aim.piece]].concat()) - worth(&others))
                        + 1e-6 * f64::from(aim.target == Some(target.id)),
                )
            };
            let firer = view.on_table(aim.piece)?;
            let targets = view.units_of(staff.army.enemy()).filter(|&it| view.share(firer, it).is_ok());
            let best =
                targets.map(gain).max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(target, _)| aim.target != Some(target));
            if let Some((target, _)) = best {
                return Some(Order::Shoot { piece: aim.piece, target });
            }
        }
        self.aimed.clear();
        None
    }

    fn doctrine(&self, view: View) -> Doctrine {
        self.on_trial.unwrap_or_else(|| Doctrine::of(view.setting().rule_set))
    }
}

/// Fights wait for the end of the turn, so whoever moves last chooses them.
fn move_later(view: View, staff: &Staff, chit: Chit) -> Option<Order> {
    let Chit::Of(command) = chit else { return None };
    let order = Some(Order::Alter { command }).filter(|order| view.check(order).is_ok())?;
    let has_an_enemy_to_wait_for = |own: Piece| {
        view.enemies_near(own.army, own.base, Inches(WORTH_WAITING * staff.aims.march))
            .any(|it| it.effort.began.is_none())
    };
    let enemy_is_to_come = view.progress().cup.waiting.iter().any(|it| it.army(view.setting()) != staff.army);
    (enemy_is_to_come
        && view.units_of(staff.army).filter(|it| it.command() == Some(command)).any(has_an_enemy_to_wait_for))
    .then_some(order)
}
