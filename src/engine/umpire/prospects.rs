//! What a player would want pointed out: who threatens a place, what is going unused, and when there is no choice.

use super::{
    Decision, Event, Move, Order, Piece, View,
    agenda::Task,
    check,
    ground::Ground,
    plan::{first_bar, lay_route},
};
use crate::engine::{
    rules::{Arm, Formation, State},
    scenario::PieceId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threat {
    Fire,
    Attack,
}

/// Something that a piece could still do in this move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnusedChance {
    Attack {
        piece: PieceId,
        target: PieceId,
    },
    Bombard {
        piece: PieceId,
        target: PieceId,
    },
    /// A block rallies by itself, but only near baggage that has unpacked.
    Unpack {
        piece: PieceId,
        spent: PieceId,
    },
}

impl UnusedChance {
    pub fn piece(self) -> PieceId {
        let (Self::Attack { piece, .. } | Self::Bombard { piece, .. } | Self::Unpack { piece, .. }) = self;
        piece
    }
}

impl<'w> View<'w> {
    /// The enemies that could fire on a unit as it is given, or reach it in a whole move. A blank block is taken to ride.
    pub fn threats_to(self, unit: Piece<'w>) -> Vec<(Piece<'w>, Threat)> {
        let could_reach = |enemy: Piece<'w>| {
            let straight = Move { piece: enemy.id, waypoints: vec![unit.pose().at], facing: None, keep_facing: false };
            let is_open = || {
                let (route, supposed) = (lay_route(enemy, &straight, self.rules()), [unit]);
                let touch = route.swept(enemy.base.size, &unit.base).first_from(0.0).unwrap_or(route.end());
                first_bar(Ground { supposed: &supposed, ..Ground::of(self, enemy) }, &route)
                    .is_none_or(|(bar, _)| bar >= touch)
            };
            enemy.arm().is_none_or(Arm::can_attack)
                && !enemy.condition.immobilized
                && enemy.base.is_within(self.allowance(enemy), unit.base)
                && is_open()
        };
        let threat = |enemy: Piece<'w>| match self.rule_system().could_fire_on(self, [enemy, unit]) {
            true => Some((enemy, Threat::Fire)),
            false => could_reach(enemy).then_some((enemy, Threat::Attack)),
        };
        self.units_of(unit.army.enemy()).filter(|_| unit.leads.is_none()).filter_map(threat).collect()
    }

    /// At most one for each piece of the command that is moving.
    pub fn unused_chances(self) -> Vec<UnusedChance> {
        let chance = |unit: Piece<'w>| {
            let (piece, is_legal) = (unit.id, |order| self.check(&order).is_ok());
            let mut enemies = self.units_of(unit.army.enemy()).map(|enemy| enemy.id);
            let mut spent = self.units_of(unit.army).filter(|it| it.condition.state == State::Spent);
            match unit.arm()? {
                Arm::Baggage if is_legal(Order::Form { piece, formation: Formation::Unpacked }) => spent
                    .find(|&it| self.rally_range(it).is_some_and(|range| it.base.is_within(range, unit.base)))
                    .map(|it| UnusedChance::Unpack { piece, spent: it.id }),
                _ if unit.is_battery() => enemies
                    .find(|&target| is_legal(Order::Shoot { piece, target }))
                    .map(|target| UnusedChance::Bombard { piece, target }),
                // A garrison is doing what it was put there for.
                _ if self.defended_by(unit).is_some() => None,
                _ => enemies
                    .find(|&target| is_legal(Order::Attack { piece, target }))
                    .map(|target| UnusedChance::Attack { piece, target }),
            }
        };
        let is_fighting = |unit: Piece| self.progress().contacts.iter().any(|it| it.pieces().contains(&unit.id));
        self.units().filter(|&unit| self.has_orders_left(unit) && !is_fighting(unit)).filter_map(chance).collect()
    }

    /// The order that has to be given, if the players have no other: a chit has nothing to move, or neither block can break off.
    pub fn forced_order(self) -> Option<Order> {
        let is_legal = |order| self.check(&order).is_ok();
        match self.decision() {
            Decision::Move(chit) => {
                let own = || self.pieces().filter(|&piece| chit.may_move(piece, self.setting()));
                let is_idle = |piece: Piece<'w>| {
                    !self.has_orders_left(piece)
                        || self.may_move(piece).is_err()
                            && piece.condition.immobilized
                            && piece.arm().is_some_and(Arm::can_attack)
                };
                // Once something has moved, its player may still want to take that back.
                own().all(|piece| piece.effort.began.is_none() && is_idle(piece)).then_some(Order::EndMove)
            }
            Decision::Combat(contact)
                if self.is_match()
                    && !contact.pieces().into_iter().any(|piece| is_legal(Order::BreakOff { piece })) =>
            {
                Some(Order::Fight { piece: contact.attacker, to_the_end: false })
            }
            _ => None,
        }
    }

    /// The unit as it would be once it had taken that formation, if it may.
    pub fn after_forming(self, mut unit: Piece<'w>, formation: Formation) -> Option<Piece<'w>> {
        let tasks = check::order(self, &Order::Form { piece: unit.id, formation }).ok()?;
        for event in tasks.iter().flat_map(|task| if let Task::Announce(events) = task { &events[..] } else { &[] }) {
            match *event {
                Event::Formed { formation, .. } => unit.condition.formation = formation,
                Event::Changed { change, .. } => change.apply(&mut unit.condition),
                Event::Reshaped { base, .. } => unit.base = base,
                Event::Exerted { effort, .. } => unit.effort = effort,
                _ => {}
            }
        }
        Some(unit)
    }
}
