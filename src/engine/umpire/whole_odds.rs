//! The odds of a fight with all that will join in, and of each answer to the umpire's questions.

use super::{Answer, Contact, Piece, Topic, View, ground::Ground, plan::first_bar};
use crate::engine::{
    rules::{Odds, Side, brigades::Allowance},
    scenario::PieceId,
};

/// Who is left holding the spot, if every friend that can join in does, and nobody breaks off.
#[derive(Clone, Debug, PartialEq)]
pub struct WholeOdds {
    /// Only `holds` and `neither` are given.
    pub odds: Odds,
    /// The supports and the other attackers that are counted.
    pub joining: Vec<PieceId>,
    /// The units whose fire before a melee is counted.
    pub firing: Vec<PieceId>,
}

impl<'w> View<'w> {
    /// Of the attack that has been made or, failing that, of one from where the attacker stands. None if the two fight alone.
    pub fn whole_odds(self, pieces: [Piece<'w>; 2]) -> Option<WholeOdds> {
        self.rule_system().whole_odds(self, pieces, self.contact_between(pieces[0], pieces[1]))
    }

    /// The fight that an answer leads to, if it leads to one: the enemy in it, and the chance of beating him.
    pub fn odds_of_answer(self, topic: &Topic, answer: Answer) -> Option<(PieceId, f64)> {
        match (topic, answer) {
            (&Topic::Ditch { piece, ends: [_, end] }, Answer::PressOn) => {
                let mut charger = self.on_table(piece)?;
                let target =
                    self.units_of(charger.army.enemy()).find(|enemy| enemy.base.touches(charger.base.placed(end)))?;
                (charger.condition.pressed_on, charger.condition.disordered) = (true, charger.condition.has_stands());
                Some((
                    target.id,
                    self.chance_of(Side::Attacker, [charger, target], self.contact_between(charger, target))?,
                ))
            }
            (&Topic::Breakthrough { piece }, Answer::BreakThrough) => {
                let mut victor = self.on_table(piece)?;
                (victor.condition.broke_through, victor.condition.allowance) = (true, Allowance::Half);
                victor.effort = victor.effort.for_a_breakthrough();
                // It is not yet the victor's move, so the plan's own refusal would say only that.
                let in_reach = self.units_of(victor.army.enemy()).filter(|&enemy| {
                    let plan = self.plan_attack(victor, enemy);
                    plan.cost.within(plan.left) && first_bar(Ground::of(self, victor), &plan.route).is_none()
                });
                let chances = in_reach.filter_map(|enemy| {
                    Some((enemy.id, self.forecast(victor, enemy).ok()?.odds.holds[Side::Attacker]))
                });
                chances.max_by(|a, b| a.1.total_cmp(&b.1))
            }
            (&Topic::NextAttacker { defender, .. }, Answer::Piece(piece)) => {
                let pieces = [self.on_table(piece)?, self.on_table(defender)?];
                Some((defender, self.chance_of(Side::Attacker, pieces, self.contact_between(pieces[0], pieces[1]))?))
            }
            (&Topic::Support { place, fight: Some((side, mut contact)), .. }, Answer::Piece(piece)) => {
                let (support, enemy) = (self.on_table(piece)?, self.on_table(contact.pieces()[side.other()])?);
                let mut pieces = [enemy; 2];
                pieces[side] = Piece { base: support.base.placed(place), ..support };
                (contact.attacker, contact.defender, contact.tallies[side]) =
                    (pieces[0].id, pieces[1].id, Default::default());
                Some((enemy.id, self.chance_of(side, pieces, contact)?))
            }
            _ => None,
        }
    }

    fn chance_of(self, side: Side, pieces: [Piece<'w>; 2], contact: Contact) -> Option<f64> {
        let alone = || self.rule_system().odds(self, pieces, contact).ok().map(|(_, odds)| odds);
        self.rule_system()
            .whole_odds(self, pieces, contact)
            .map(|it| it.odds)
            .or_else(alone)
            .map(|odds| odds.holds[side])
    }
}
