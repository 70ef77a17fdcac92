//! Opening a combat, and rolling its rounds.

use serde::{Deserialize, Serialize};

use super::{Task, support::Regroup};
use crate::engine::{
    rules::{
        Arm, Bearing, Die, Side,
        blocks::{Matchup, Modifier, Walk},
    },
    scenario::PieceId,
    umpire::{
        Contact, Event, Loss, Piece, View,
        agenda::{Ruling, Task as Any, Truth},
        finds::turn_up,
        hits::Round,
        pairing::Occasion,
        recoil::ways_out,
    },
};

/// One side's dice in one round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throw {
    pub faces: Vec<u8>,
    pub hits_on: u8,
    pub modifiers: Vec<Modifier>,
}

impl Throw {
    pub fn hits(&self) -> u8 {
        self.faces.iter().filter(|&&face| face >= self.hits_on).count() as u8
    }
}

fn attack_by(table: View, attacker: PieceId) -> Option<(Contact, [Piece; 2])> {
    let contact = *table.progress().contacts.iter().find(|contact| contact.attacker == attacker)?;
    Some((contact, [table.on_table(contact.attacker)?, table.on_table(contact.defender)?]))
}

/// Both blocks, and the markers under them, turn face up.
pub fn open(table: View, attacker: PieceId) -> Option<Ruling> {
    let (contact, [attacker, defender]) = attack_by(table, attacker).filter(|(contact, _)| !contact.open)?;
    let opened = Event::CombatOpened { attacker: attacker.id, defender: defender.id };
    let beneath = table.markers_under(attacker).map(|marker| marker.id).collect();
    let markers =
        turn_up(attacker, beneath).chain(turn_up(defender, table.defence_in_contact(defender, contact.from).markers));
    Some(Ruling::of(attacker.shown()).and(defender.shown()).and([opened]).then(markers))
}

pub fn round(truth: &Truth, attacker: PieceId, to_the_end: bool) -> Option<Ruling> {
    let table = truth.table();
    let (mut contact, [attacker, defender]) = attack_by(table, attacker)?;
    let next_combat = table.is_match().then_some(Task::NextCombat.into());
    if defender.arm() == Some(Arm::Baggage) {
        let piece = defender.id;
        let fate = if defender.is_unpacked() {
            Event::Disengaged { piece }
        } else {
            Event::Eliminated { piece, loss: Loss::Overrun }
        };
        return Some(Ruling::of([fate]).then(next_combat));
    }
    let (ruling, walks) = throw(truth, contact.pieces(), table.matchup(attacker, defender));
    let leaves = walks.each_ref().map(|walk| !walk.fate.stands());
    contact.tallies = walks.each_ref().map(|walk| walk.tally);
    let after = match leaves {
        [false, false] => to_the_end.then_some(Task::Round { attacker: attacker.id, to_the_end }),
        _ => Some(Task::Regroup(Regroup::new(table, contact, leaves))),
    };
    let hits = Any::Hits(Round { pieces: contact.pieces(), walks, away: ways_out(table, &contact)? });
    Some(ruling.then([hits]).then(after.map(Into::into)))
}

/// A bombardment is a combat of its own, in which only the gun rolls.
pub fn bombard(truth: &Truth, gun: PieceId, target: PieceId) -> Option<Ruling> {
    let table = truth.table();
    let (gun, target) = (table.on_table(gun)?, table.on_table(target)?);
    let hidden = table.face_down(table.defence(target, gun.pose().at, None).markers);
    let shown: Vec<_> = [gun, target].iter().filter_map(Piece::shown).collect();
    if !shown.is_empty() || !hidden.is_empty() {
        return Some(
            Ruling::of(shown)
                .then(turn_up(target, hidden))
                .then([Task::Bombard { gun: gun.id, target: target.id }.into()]),
        );
    }
    let (ruling, walks) = throw(truth, [gun.id, target.id], table.bombardment(gun, target));
    let away = Bearing::of(target.pose().at - gun.pose().at);
    Some(ruling.then([Any::Hits(Round { pieces: [gun.id, target.id], walks, away: [away.reversed(), away] })]))
}

/// Both sides roll at once, the attacker's dice first. Returns what each suffers.
fn throw(truth: &Truth, pieces: [PieceId; 2], matchup: Matchup) -> (Ruling, [Walk; 2]) {
    let (combat, mut ruling) = (&truth.table().rules().blocks.combat, Ruling::default());
    let throws = Side::BOTH.map(|side| Throw {
        faces: truth.dice.roll(&mut ruling, Occasion::round(pieces, side), Die::D6, matchup.dice(side, combat)),
        hits_on: matchup.hits_on(side, combat),
        modifiers: matchup.modifiers(side, combat),
    });
    let walks = Side::BOTH.map(|side| matchup.walk(side, throws[side.other()].hits(), combat));
    (ruling.and([Event::RoundRolled { pieces, matchup, throws }]), walks)
}
