//! What each kind of block does with its move, and when a combat is given up.

use super::{
    DecisionContext,
    aims::{objectives_near, strength},
};
use crate::engine::{
    geometry::{Line, Point, Sector, Solid},
    rules::{Arm, Degrees, Formation, Side, State, blocks::Fate, clause::When},
    scenario::Army,
    umpire::{Contact, Move, Order, Piece, View, Wayfinder},
};

/// In marches. Unpacked baggage loses the battle if it is touched, so it keeps this far from any enemy.
const SAFE_FOR_BAGGAGE: f64 = 2.1;

impl<'a> DecisionContext<'a> {
    pub(super) fn block(&mut self, piece: Piece<'a>) -> Option<Order> {
        match piece.arm() {
            None => self.headquarters(piece, |context, unit| {
                let reach = context.view.allowance(unit);
                let can_strike = context
                    .view
                    .enemies_near(context.army, unit.base, reach)
                    .any(|enemy| unit.base.is_within(reach, enemy.base));
                if can_strike && !context.is_posted(unit) { 4.0 * strength(unit) } else { 1.0 }
            }),
            Some(Arm::Baggage) => self.baggage(piece),
            _ if self.view.progress().contact_of(piece.id).is_some() && piece.effort.began.is_some() => None,
            Some(arm) if arm.is_artillery() => self.guns(piece),
            Some(_) => self.fighter(piece),
        }
    }

    fn fighter(&mut self, piece: Piece<'a>) -> Option<Order> {
        let (is_posted, is_spent) = (self.is_posted(piece), piece.condition.state == State::Spent);
        if let Some(attack) = self.attack(piece, if is_posted { 0.9 } else { 0.0 }) {
            return Some(attack);
        }
        let may_shoot = self.view.rules().has_clauses(When::Fire)
            && self.view.clauses_for_fire(piece, None).lifts_the_bar_on_its_arm();
        if let Some(target) = may_shoot.then(|| target_for_guns(self.view, piece)).flatten() {
            return Some(Order::Shoot { piece: piece.id, target: target.id });
        }
        if is_posted {
            return self.stand(piece);
        }
        if !is_spent && let Some(order) = self.support(piece) {
            return Some(order);
        }
        if is_spent
            && self.aims.turns_left >= 3
            && let Some(baggage) = self.supplies(piece)
            && let Some(range) = self.view.rally_range(piece)
        {
            if piece.base.is_within(range, baggage.base) {
                return self.legal(Order::Rally { piece: piece.id }).or_else(|| self.stand(piece));
            } else if piece.base.is_within(range + self.view.allowance(piece) * 1.5, baggage.base) {
                return self.straight(piece, baggage.pose().at, range.0 * 0.7);
            }
        }
        let is_engaged = |friend: Piece| piece.supports(friend) && self.view.progress().contact_of(friend.id).is_some();
        if self.view.units_near(piece.base.bounds()).any(is_engaged) {
            return None;
        }
        let goal = self.aims.goal_of(piece);
        self.seize(piece)
            .or_else(|| self.outflank(piece))
            .or_else(|| self.march(piece, goal, self.aims.march * 0.3))
            .or_else(|| self.stand(piece))
    }

    /// It moves up behind a friend who is in contact and has nobody there.
    fn support(&self, piece: Piece<'a>) -> Option<Order> {
        let (view, finder) = (self.view, Wayfinder::straight(piece, &[], false));
        let reach = (view.allowance_left(piece) + piece.base.size.depth).0;
        let engaged = view
            .units_of_near(self.army, piece.base.bounds().grown(reach))
            .filter(|it| view.progress().contacts.iter().any(|contact| contact.involves(it.id)));
        let near = engaged.filter(|friend| {
            friend.id != piece.id && friend.base.edge(Sector::Rear).middle.distance(piece.pose().at) < reach
        });
        let is_alone = |friend: &Piece| {
            !view.units_of_near(self.army, friend.base.bounds()).any(|it| it.id != piece.id && it.supports(*friend))
        };
        let mut ways = near.filter(is_alone).filter_map(|friend| finder.support(view, piece, friend).ok());
        ways.find(|way| way.plan.target.is_none()).map(|way| Order::Move(way.order))
    }

    /// A block that has works keeps its front to them.
    fn stand(&self, piece: Piece<'a>) -> Option<Order> {
        let turn = || {
            self.face_the_enemy(piece, 1.7, Degrees(50.0)).or_else(|| self.legal(Order::Entrench { piece: piece.id }))
        };
        if self.view.is_behind_works(piece) { None } else { turn() }
    }

    fn straight(&self, piece: Piece<'a>, to: Point, short: f64) -> Option<Order> {
        let way = Line::new(vec![piece.pose().at, to]);
        self.follow(piece, &way, (way.length().0 - short).min(self.view.allowance_left(piece).0))
    }

    fn guns(&mut self, gun: Piece<'a>) -> Option<Order> {
        if let Some(target) = target_for_guns(self.view, gun) {
            return Some(Order::Shoot { piece: gun.id, target: target.id });
        }
        let range = self.view.bombard_range(gun).0;
        let gap = self.nearest_enemy(gun).map_or(f64::MAX, |(_, gap)| gap);
        match self.is_posted(gun) || gap < range {
            true => self.face_the_enemy(gun, 1.5, Degrees(if self.view.is_behind_works(gun) { 80.0 } else { 35.0 })),
            false => self.march(gun, self.aims.goal_of(gun), range * 0.75),
        }
    }

    fn supplies(&self, piece: Piece) -> Option<Piece<'a>> {
        let near = self.view.units_of_near(self.army, piece.base.bounds().grown(self.aims.march * 3.5));
        near.filter(Piece::is_unpacked)
            .min_by(|a, b| piece.base.distance_to(a.pose().at).0.total_cmp(&piece.base.distance_to(b.pose().at).0))
    }

    /// It comes up to spent blocks while it safely can, and unpacks for them.
    fn baggage(&mut self, baggage: Piece<'a>) -> Option<Order> {
        let (here, safe) = (baggage.pose().at, SAFE_FOR_BAGGAGE * self.aims.march);
        let (enemy, gap) = self.nearest_enemy(baggage)?;
        let form = |formation| self.legal(Order::Form { piece: baggage.id, formation });
        if baggage.is_unpacked() {
            return form(Formation::Packed).filter(|_| gap < safe);
        }
        let spent = self
            .view
            .units_of(self.army)
            .filter(|it| it.condition.state == State::Spent && it.arm().is_some_and(Arm::can_attack));
        let needy = spent.map(|it| it.pose().at).min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)));
        match needy.filter(|_| self.aims.turns_left >= 3) {
            _ if gap < safe * 0.8 => {
                self.straight(baggage, here + (here - enemy.pose().at).normalize_or_zero() * safe, 0.0)
            }
            Some(at) if at.distance(here) < self.aims.march * 1.8 => {
                form(Formation::Unpacked).filter(|_| gap > safe * 1.15)
            }
            Some(at) => {
                self.straight(baggage, here.move_towards(at, gap - safe * 1.2), 0.0).filter(|_| gap > safe * 1.3)
            }
            None => None,
        }
    }

    /// It goes to where most of its blocks are in command, each counting for its `weight`.
    pub fn headquarters(&self, hq: Piece<'a>, weight: impl Fn(&Self, Piece<'a>) -> f64) -> Option<Order> {
        let (view, here) = (self.view, hq.pose().at);
        let own = self
            .command
            .iter()
            .filter_map(|&id| view.on_table(id))
            .filter(|unit| unit.arm().is_some_and(Arm::can_attack));
        let weight = |unit| (unit, weight(self, unit));
        let (own, range): (Vec<_>, _) = (own.map(weight).collect(), view.rules().blocks.command_range.0 + 0.25);
        let places = own
            .iter()
            .enumerate()
            .flat_map(|(nth, (a, _))| own[nth..].iter().map(|(b, _)| a.pose().at.midpoint(b.pose().at)));
        let (reach, margin) = (view.allowance_left(hq).0 - 0.02, Point::splat(hq.base.radius().0));
        // A little to the rear, so as not to hide a block.
        let back = (here - self.aims.goal_of(hq)).normalize_or_zero() * 0.8;
        let places =
            places.map(|at| here.move_towards((at + back).min(view.setting().table - margin).max(margin), reach));
        let merit = |at: Point| {
            let covered = own.iter().map(|(unit, weight)| {
                weight * (f64::from(unit.base.distance_to(at).0 < range) - unit.pose().at.distance(at) * 0.001)
            });
            covered.sum::<f64>()
        };
        let best =
            places.max_by(|&a, &b| merit(a).total_cmp(&merit(b))).filter(|&at| merit(at) > merit(here) + 0.004)?;
        self.legal(Order::Move(Move { piece: hq.id, waypoints: vec![best], facing: None, keep_facing: false }))
    }
}

pub fn targets_for_guns<'a>(view: View<'a>, gun: Piece<'a>) -> impl Iterator<Item = Piece<'a>> {
    let range = view.bombard_range(gun);
    let in_range = view.enemies_near(gun.army, gun.base, range).filter(move |it| gun.base.is_within(range, it.base));
    in_range.filter(move |target| view.check(&Order::Shoot { piece: gun.id, target: target.id }).is_ok())
}

/// The one that it is likeliest to harm.
fn target_for_guns<'a>(view: View<'a>, gun: Piece<'a>) -> Option<Piece<'a>> {
    let targets: Vec<_> = targets_for_guns(view, gun).collect();
    if let [only] = targets[..] {
        return Some(only);
    }
    let unharmed = |target: Piece<'a>| {
        let outcomes = view.bombardment([gun, target]).fight().next_round(Side::Defender);
        (target, outcomes.get(&Fate::Unharmed).copied().unwrap_or(0.0))
    };
    targets.into_iter().map(unharmed).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(target, _)| target)
}

/// A block gives up a fight that is likelier to destroy it than to be won, unless an objective hangs on it.
pub fn break_off(view: View, army: Army, contact: &Contact) -> Option<Order> {
    let [attacker, defender] = [view.on_table(contact.attacker)?, view.on_table(contact.defender)?];
    let (side, own) = if attacker.army == army { (Side::Attacker, attacker) } else { (Side::Defender, defender) };
    let odds = view.combat([attacker, defender], *contact).estimate();
    let range = view.rules().movement.objective_range;
    let is_for_a_prize = objectives_near(view, defender.base, range).next().is_some();
    let gain = odds.holds[side] * if is_for_a_prize { 3.0 } else { 0.7 } + odds.eliminated[side.other()];
    let order = Order::BreakOff { piece: own.id };
    (odds.eliminated[side] > gain && view.check(&order).is_ok()).then_some(order)
}
