//! Opening a combat, and rolling its rounds.

use serde::{Deserialize, Serialize};

use super::{BlocksTask, support::Regroup};
use crate::engine::{
    rules::{
        Bearing, Die, Modifier, ModifierSource, Next, Side, UnitEnd,
        blocks::{BlocksFight, Damage},
    },
    scenario::PieceId,
    umpire::{
        Contact, Event, Loss, Piece, View,
        agenda::{Ruling, Task as Any, Truth},
        finds::turn_up,
        pairing::Occasion,
        recoil::{Retreat, ways_out},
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
    /// As it is told to a firer who has not scouted the target's ground.
    pub fn veiled(&self) -> Self {
        let veiled = |&modifier: &Modifier| match modifier.source {
            ModifierSource::Cover(from) => Modifier { source: ModifierSource::Cover(from.veiled()), ..modifier },
            _ => modifier,
        };
        Self { modifiers: self.modifiers.iter().map(veiled).collect(), ..self.clone() }
    }

    pub fn hits(&self) -> u8 {
        self.faces.iter().filter(|&&face| face >= self.hits_on).count() as u8
    }
}

fn attack_by(view: View, attacker: PieceId) -> Option<(Contact, [Piece; 2])> {
    let contact = *view.progress().contacts.iter().find(|contact| contact.attacker == attacker)?;
    Some((contact, [view.on_table(contact.attacker)?, view.on_table(contact.defender)?]))
}

/// Both blocks, and the markers under them, turn face up.
pub fn open(view: View, attacker: PieceId) -> Option<Ruling> {
    let (contact, [attacker, defender]) = attack_by(view, attacker).filter(|(contact, _)| !contact.open)?;
    let opened = Event::CombatOpened { attacker: attacker.id, defender: defender.id };
    let beneath = view.markers_under(attacker).map(|marker| marker.id).collect();
    let markers =
        turn_up(attacker, beneath).chain(turn_up(defender, view.defence_in_contact(defender, contact.from).markers));
    Some(Ruling::of(attacker.shown()).and(defender.shown()).and([opened]).then(markers))
}

pub fn round(truth: &Truth, attacker: PieceId, to_the_end: bool) -> Option<Ruling> {
    let view = truth.view();
    let (contact, pieces) = attack_by(view, attacker)?;
    let (fight, defender) = (view.combat(pieces, contact), pieces[Side::Defender]);
    if fight.matchup.is_an_overrun() {
        let piece = defender.id;
        let fate = if defender.is_unpacked() {
            Event::Disengaged { piece }
        } else {
            Event::Eliminated { piece, loss: Loss::Overrun }
        };
        return Some(Ruling::of([fate]).then(view.is_match().then_some(BlocksTask::NextCombat.into())));
    }
    let (ruling, damage) = resolve(truth, contact.pieces(), fight, ways_out(defender.base, contact.from));
    let after = match fight.step(damage.each_ref()) {
        Next::Again(_) => to_the_end.then_some(BlocksTask::Round { attacker, to_the_end }),
        Next::Over(_) => {
            let fought = Contact { tallies: damage.each_ref().map(|it| it.walk.tally), ..contact };
            Some(BlocksTask::Regroup(Regroup::new(view, fought, damage.map(|it| it.end != UnitEnd::Stays))))
        }
    };
    Some(ruling.then(after.map(Into::into)))
}

/// A bombardment is a combat of its own, in which only the gun rolls. It turns both blocks face up, but no marker.
pub fn bombard(truth: &Truth, gun: PieceId, target: PieceId) -> Option<Ruling> {
    let view = truth.view();
    let pieces = [view.on_table(gun)?, view.on_table(target)?];
    let shown: Vec<_> = pieces.iter().filter_map(Piece::shown).collect();
    if !shown.is_empty() {
        return Some(Ruling::of(shown).then([BlocksTask::Bombard { gun, target }.into()]));
    }
    let away = Bearing::of(pieces[1].pose().at - pieces[0].pose().at);
    Some(resolve(truth, [gun, target], view.bombardment(pieces), [away.reversed(), away]).0)
}

/// Rolls both sides' dice, the attacker's first. Their hits fall at once, so neither leaves before taking its own.
fn resolve(truth: &Truth, pieces: [PieceId; 2], fight: BlocksFight, away: [Bearing; 2]) -> (Ruling, [Damage; 2]) {
    let (BlocksFight { matchup, figures, .. }, mut ruling) = (fight, Ruling::default());
    let throws = Side::BOTH.map(|side| Throw {
        faces: truth.dice.roll(&mut ruling, Occasion::round(pieces, side), Die::D6, matchup.dice(side, figures)),
        hits_on: matchup.hits_on(side, figures),
        modifiers: matchup.modifiers(side, figures),
    });
    let damage = Side::BOTH.map(|side| fight.damage(side, throws[side.other()].hits()));
    ruling.events.push(Event::RoundRolled { pieces, matchup, throws });
    // The attacker's dice are read first, so the defender is first to suffer.
    for side in [Side::Defender, Side::Attacker].into_iter().filter(|&side| !damage[side].walk.hits.is_empty()) {
        ruling.events.push(Event::HitsTaken { piece: pieces[side], walk: damage[side].walk.clone() });
    }
    for side in Side::BOTH {
        let (piece, distance) = (pieces[side], truth.view().rules().blocks.retreat);
        match damage[side].end {
            UnitEnd::Stays => {}
            UnitEnd::Destroyed => ruling.events.push(Event::Eliminated { piece, loss: Loss::Hits }),
            end => ruling.next.push(Any::Retreat(Retreat::after_a_roll(piece, end, away[side], distance))),
        }
    }
    (ruling, damage)
}
