//! Fighting a melee, a pair of dice at a time.

use super::{BrigadesTask, Change, Losses, matchup::MeleeSides};
use crate::engine::{
    rules::{Die, Modifier, Side, UnitEnd, brigades::Bout},
    scenario::PieceId,
    umpire::{
        Answer, Chit, Contact, Event, Piece, Question, Topic, View,
        agenda::{Ruling, Task as Any, Truth},
        components::Effort,
        finds::turn_up,
        pairing::Occasion,
        recoil::Retreat,
    },
};

pub fn bout(truth: &Truth, defender: PieceId, to_the_end: bool) -> Ruling {
    let (view, again) = (truth.view(), Any::from(BrigadesTask::Melee { defender, to_the_end }));
    let Some(sides) = MeleeSides::round(view, defender) else { return Ruling::doing(next_melee(view)) };
    let (melee, mut ruling) = (sides.melee(), Ruling::default());
    let lead = sides.contacts[melee.lead()];
    if let Some(opening) = opening(view, &sides, lead) {
        return opening.then([again]);
    }

    let pieces = lead.pieces();
    let faces = Side::BOTH.map(|side| truth.dice.roll_one(&mut ruling, Occasion::round(pieces, side), Die::D10));
    let modifiers = Side::BOTH.map(|side| melee.modifiers(side));
    let [attack, defence] = Side::BOTH.map(|side| Modifier::total(faces[side], &modifiers[side]));
    let bout = melee.step(attack - defence);
    let saved_by = melee.position().shelter.filter(|_| bout.saved > 0).map(|shelter| shelter.kind);
    let rolled = Event::MeleeRolled { pieces, faces, modifiers, saved_by, saved: bout.saved };
    let ruling = ruling.and([rolled]).then(harm(&sides, &bout, melee.lead()));
    if melee.figures.melee.loser(attack - defence).is_none() {
        return ruling.then(to_the_end.then_some(again));
    }

    // With no half-turns, the demonstration table forgets at the end of each melee.
    let settled = sides
        .units
        .iter()
        .filter(|_| !view.is_match())
        .map(|unit| Event::Changed { piece: unit.id, change: Change::Settled });
    let next = if bout.breaks_through {
        Some(BrigadesTask::OfferBreakthrough(lead.attacker).into())
    } else {
        next_melee(view)
    };
    ruling.and(settled).then(next)
}

fn next_melee(view: View) -> Option<Any> {
    view.is_match().then_some(BrigadesTask::NextMelee.into())
}

/// Whatever must be shown before the dice are rolled: that the melee has begun, and the markers under it.
fn opening(view: View, sides: &MeleeSides, lead: Contact) -> Option<Ruling> {
    let beneath = |unit: Piece| match unit.id == lead.defender {
        true => view.defence_in_contact(unit, lead.from).markers,
        false => view.markers_under(unit).map(|marker| marker.id).collect(),
    };
    let hidden: Vec<_> = sides.units.iter().flat_map(|&unit| turn_up(unit, view.face_down(beneath(unit)))).collect();
    let opened = (!lead.under_way).then_some(Event::CombatOpened { attacker: lead.attacker, defender: lead.defender });
    (opened.is_some() || !hidden.is_empty()).then(|| Ruling::of(opened).then(hidden))
}

/// All the losses fall, and then those who must retreat do.
fn harm(sides: &MeleeSides, bout: &Bout, lead: usize) -> Vec<Any> {
    let all = || sides.units.iter().map(|unit| unit.id).zip(&bout.harms);
    let losses = all().filter(|(_, harm)| harm.is_beaten);
    let losses =
        losses.map(|(piece, harm)| Any::Losses(Losses { piece, stands: harm.loses, disorders: true, in_melee: true }));
    let retreats = all().enumerate().filter(|(_, (_, harm))| matches!(harm.end, UnitEnd::Retreats | UnitEnd::Cornered));
    let retreats = retreats.map(|(nth, (piece, harm))| {
        Any::Retreat(Retreat::after_a_roll(piece, harm.end, sides.way_out(nth, lead), harm.distance))
    });
    losses.chain(retreats).collect()
}

/// A breakthrough is a half move, which may be one more charge. The melees go on once it has ended.
pub fn offer_breakthrough(view: View, unit: Piece, answer: Option<Answer>) -> Ruling {
    let (piece, army) = (unit.id, unit.army);
    match answer {
        None => Ruling::asking(Question { army, private: false, topic: Topic::Breakthrough { piece } }),
        Some(Answer::BreakThrough) => {
            let effort = Effort { scouted: unit.effort.scouted, ..Effort::default() };
            let its_move = [
                Event::Exerted { piece, army, effort },
                Event::ChitDrawn { chit: Chit::Breakthrough(army, piece), alterable: false },
            ];
            Ruling::of([Event::Changed { piece, change: Change::BrokeThrough }])
                .and(its_move.into_iter().filter(|_| view.is_match()))
        }
        Some(_) => Ruling::doing(next_melee(view)),
    }
}
