//! Who has won.

use crate::engine::{
    rules::{Arm, State},
    scenario::Army,
    umpire::{Outcome, Reason, View},
};

pub fn verdict(view: View, points: [u32; 2]) -> Option<Outcome> {
    let (winner, reason) = match Army::BOTH.map(|army| outright(view, army)) {
        [Some(reason), None] => (Some(Army::First), reason),
        [None, Some(reason)] => (Some(Army::Second), reason),
        [Some(_), Some(_)] => (on_objectives(view, points), Reason::BothQualified),
        [None, None] if view.progress().turn >= view.setting().turns => {
            (on_objectives(view, points), Reason::Objectives)
        }
        [None, None] => return None,
    };
    Some(Outcome { winner, reason, points })
}

fn outright(view: View, army: Army) -> Option<Reason> {
    let mut baggage = view.units_of(army.enemy()).filter(|enemy| enemy.is_unpacked());
    if baggage.any(|baggage| view.units_of(army).any(|unit| unit.base.touches(baggage.base))) {
        return Some(Reason::BaggageTaken);
    }
    let (lost, breaking_point) = view.infantry_losses(army.enemy());
    (lost >= breaking_point).then_some(Reason::InfantryBroken)
}

/// By an army's `wins_with` where that settles it, and otherwise by the higher total.
fn on_objectives(view: View, points: [u32; 2]) -> Option<Army> {
    let reached = Army::BOTH.map(|army| view.setting().armies[army].wins_with.map(|needed| points[army] >= needed));
    match reached {
        [Some(true), None | Some(false)] | [None, Some(false)] => Some(Army::First),
        [None | Some(false), Some(true)] | [Some(false), None] => Some(Army::Second),
        _ => Army::BOTH.into_iter().find(|&army| points[army] > points[army.enemy()]),
    }
}

impl View<'_> {
    /// How many infantry blocks an army has lost, and how many would beat it.
    /// The second is right only for a seat that is privy to that army.
    pub fn infantry_losses(self, army: Army) -> (usize, usize) {
        let listed = self.roll().filter(|piece| piece.army == army && piece.arm() == Some(Arm::Infantry));
        let lost = listed.clone().filter(|block| block.condition.state == State::Eliminated).count();
        (lost, self.rules().blocks.breaking_point(listed.count()))
    }
}
