//! What a brigade, a battery or a leader does with its move.

use super::{DecisionContext, aims::strength};
use crate::engine::{
    geometry::Sector,
    rules::{Degrees, Formation, State},
    umpire::{Move, Order, Piece},
};

/// What a charge must expect to suffer from the enemy's fire before the melee, and what disorder adds to that.
const DEFENSIVE_FIRE: f64 = 0.15;
const DISORDER: f64 = 0.2;

impl<'a> DecisionContext<'a> {
    pub(super) fn brigade(&mut self, piece: Piece<'a>) -> Option<Order> {
        match piece.arm() {
            None => self.leader(piece),
            Some(_) if piece.is_battery() => self.battery(piece),
            Some(_) => self.line(piece),
        }
    }

    fn line(&mut self, brigade: Piece<'a>) -> Option<Order> {
        let (is_posted, gap) = (self.is_posted(brigade), self.nearest_enemy(brigade).map_or(f64::MAX, |(_, gap)| gap));
        let caution = DEFENSIVE_FIRE + DISORDER * f64::from(brigade.condition.disordered) + f64::from(is_posted) * 0.8;
        let is_exposed = brigade.condition.formation == Formation::Column && gap < self.aims.march * 1.7;
        let deploys = || self.form(brigade, Formation::DoubleLine).filter(|_| is_exposed);
        if let Some(order) = self.attack(brigade, caution).or_else(deploys) {
            return Some(order);
        }
        let is_shattered = brigade.condition.state == State::Spent && self.aims.turns_left > 1;
        if is_posted || is_shattered {
            return self.face_the_enemy(brigade, 2.0, Degrees(40.0)).filter(|_| !self.view.is_behind_works(brigade));
        }
        // Muskets at their best range are left to their work, until time presses.
        let is_firing = self.fire_of(brigade) >= f64::from(brigade.condition.stands) * 0.4;
        let (goal, stays) = (self.aims.goal_of(brigade), is_firing && (self.aims.is_ahead || self.aims.turns_left > 2));
        let order = self.seize(brigade).or_else(|| self.outflank(brigade).filter(|_| !stays));
        let order = order.or_else(|| if stays { None } else { self.march(brigade, goal, self.aims.march * 0.3) });
        order.or_else(|| self.face_the_enemy(brigade, 2.0, Degrees(40.0)))
    }

    /// It comes up until it has something to fire at, and then unlimbers.
    fn battery(&mut self, battery: Piece<'a>) -> Option<Order> {
        let mut ready = battery;
        ready.condition.formation = Formation::Unlimbered;
        let gap = self.nearest_enemy(battery).map_or(f64::MAX, |(_, gap)| gap);
        let is_limbered = battery.condition.formation == Formation::Limbered;
        let has_work = self.fire_of(ready) >= if is_limbered { 3.0 } else { 1.0 };
        let is_in_place = has_work
            || gap < self.aims.march * 1.3
            || self.is_posted(battery)
            || self.way_to_go(battery) < self.aims.march;
        match (is_in_place, is_limbered) {
            (true, true) => self.form(battery, Formation::Unlimbered),
            (true, false) => self.face_the_enemy(battery, 3.5, Degrees(30.0)).filter(|_| !has_work),
            (false, true) => self.march(battery, self.aims.goal_of(battery), self.aims.march * 0.8),
            (false, false) => self.form(battery, Formation::Limbered).filter(|_| self.aims.turns_left > 1),
        }
    }

    /// Only at the start of its move, so that it never changes back and forth.
    fn form(&self, piece: Piece, formation: Formation) -> Option<Order> {
        self.legal(Order::Form { piece: piece.id, formation }).filter(|_| piece.effort.began.is_none())
    }

    /// The most fire points that it could bring to bear from where it stands.
    fn fire_of(&self, unit: Piece<'a>) -> f64 {
        self.enemies_within(4.5, unit.pose().at)
            .filter(|enemy| unit.base.sector_of(enemy.pose().at) == Sector::Front)
            .filter_map(|enemy| self.view.share(unit, enemy).ok())
            .fold(0.0, |most, share| share.points.max(most))
    }

    /// He joins a brigade of his own that is going into a melee, or else the strongest that is near the enemy.
    fn leader(&mut self, leader: Piece<'a>) -> Option<Order> {
        let (view, here) = (self.view, leader.pose().at);
        let need = |unit: Piece<'a>| {
            let gap = self.nearest_enemy(unit).map_or(0.0, |(_, gap)| gap / self.aims.march);
            (
                unit,
                strength(unit) - gap
                    + 3.0 * f64::from(view.progress().contact_of(unit.id).is_some())
                    + f64::from(unit.condition.disordered),
            )
        };
        let own = view.units_of(self.army).filter(|unit| unit.command() == leader.leads && !unit.is_battery());
        let (brigade, _) =
            own.map(need).max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(it, _)| !it.base.touches(leader.base))?;
        let to = here.move_towards(brigade.base.edge(Sector::Rear).middle, view.allowance_left(leader).0 - 0.02);
        self.legal(Order::Move(Move { piece: leader.id, waypoints: vec![to], facing: None, keep_facing: false }))
    }
}
