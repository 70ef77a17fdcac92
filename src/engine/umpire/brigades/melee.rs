//! Fighting a melee, a pair of dice at a time.

use super::{BrigadesTask, Change, Losses, matchup::MeleeSides};
use crate::engine::{
    rules::{
        Modifier, Next, Side, UnitEnd,
        brigades::{Bout, Harm, Melee},
        clause::{CombatResult, Effect, When},
    },
    scenario::PieceId,
    umpire::{
        Answer, Chit, Contact, Event, Piece, Question, Topic, View,
        agenda::{Ruling, Task as Any, Truth},
        clauses::{Facts, after_a_fight, fall_of},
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
    let rollers = [melee.lead(), sides.contacts.len()];
    let afterwards = |results: &dyn Fn(Side, Facts) -> Facts| {
        after_a_fight(view, |side| (pieces[side], results(side, sides.facts(rollers[side], melee.lead(), melee.round))))
    };
    if melee.is_a_stalemate() {
        let retreats = sides.contacts.iter().enumerate().map(|(nth, contact)| {
            Any::Retreat(Retreat::after_a_roll(
                contact.attacker,
                UnitEnd::Retreats,
                sides.way_out(nth, melee.lead()),
                melee.figures.melee.repulse,
            ))
        });
        return Ruling::of([Event::Stalemate { pieces }])
            .then(retreats)
            .then(afterwards(&|_, facts| facts))
            .then(next_melee(view));
    }
    let throws = Side::BOTH.map(|side| {
        truth.dice.roll_d10(&mut ruling, Occasion::round(pieces, side), pieces[side], &melee.roller(side).effects)
    });
    let (faces, mut modifiers) =
        (throws.each_ref().map(|(face, _)| *face), Side::BOTH.map(|side| melee.modifiers(side)));
    let [attack, defence] = Side::BOTH.map(|side| Modifier::total(faces[side], &modifiers[side]));
    let bout = melee.step(attack - defence);
    let harms = rollers.map(|nth| bout.harms[nth]);
    let named = name_clauses(view, &sides, &melee, harms, throws.map(|(_, dice)| dice), &mut modifiers);
    let saved_by = melee.position().shelter.filter(|_| bout.saved > 0).map(|shelter| shelter.kind);
    let rolled = Event::MeleeRolled {
        pieces,
        faces,
        modifiers,
        saved_by,
        saved: bout.saved,
        excused: harms.map(|it| it.excused),
    };
    let fallen = Side::BOTH
        .into_iter()
        .filter(|&side| harms[side].fells_a_leader)
        .filter_map(|side| sides.leaders_of(sides.units[rollers[side]]).next());
    let mut ruling = ruling.and([rolled]).and(named).and(fallen.map(|leader| fall_of(&leader))).then(harm(
        &sides,
        &bout,
        melee.lead(),
    ));
    let is_over = matches!(bout.next, Next::Over(_));
    if is_over {
        ruling.next.extend(afterwards(&|side, facts| {
            let Harm { loses, result, is_beaten, end, .. } = harms[side];
            let result = if end.is_eliminated() { Some(CombatResult::Eliminated) } else { result };
            Facts {
                hits: loses,
                results: is_beaten.then_some(CombatResult::Disordered).into_iter().chain(result).collect(),
                faces: vec![faces[side]],
                ..facts
            }
        }));
    }
    if !is_over || melee.loser(attack - defence).is_none() {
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

/// The events that name each clause that has acted. A modifier that would give hidden ground away is veiled.
fn name_clauses<'w>(
    view: View<'w>,
    sides: &MeleeSides<'w>,
    melee: &Melee,
    harms: [Harm; 2],
    dice: [Vec<u8>; 2],
    modifiers: &mut [Vec<Modifier>; 2],
) -> Vec<Event> {
    let leaders = [melee.lead(), sides.contacts.len()].into_iter().flat_map(|nth| sides.leaders_of(sides.units[nth]));
    let mut events: Vec<_> = leaders.flat_map(|leader| view.clauses_for(When::Lead, leader).named()).collect();
    let Some(attacker) = melee.has_clauses.then(|| sides.situation(melee.lead(), melee.round)) else { return events };
    for (side, situation) in Side::BOTH.into_iter().zip([&attacker, &attacker.reversed()]) {
        let (effects, harm) = (&melee.roller(side).effects, harms[side]);
        situation.veil(effects, &mut modifiers[side]);
        situation.name_each(effects, harm.due, &mut events, |effect| {
            let acted = match *effect {
                Effect::RollTwice(_) => return Some((effect.clone(), dice[side].clone())),
                Effect::Roll(_) | Effect::Change(_) => true,
                Effect::MostHits(_) => harms[side.other()].is_capped,
                Effect::IgnoreHits(_) => harm.excused > 0,
                Effect::CountsAs(quality) => situation.unit().identity.is_some_and(|it| it.quality != quality),
                Effect::NoFlanks => {
                    side == Side::Defender && sides.facts(sides.contacts.len(), melee.lead(), 1).flanked == Some(true)
                }
                Effect::Instead(from, _) => harm.swapped == Some(from),
                Effect::LeaderFalls => harm.fells_a_leader,
                _ => false,
            };
            acted.then(|| (effect.clone(), Vec::new()))
        });
    }
    events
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
pub fn offer_breakthrough(view: View, piece: PieceId, answer: Option<Answer>) -> Ruling {
    let Some(unit @ Piece { army, .. }) = view.on_table(piece) else { return Ruling::doing(next_melee(view)) };
    match answer {
        None => Ruling::asking(Question { army, private: false, topic: Topic::Breakthrough { piece } }),
        Some(Answer::BreakThrough) => {
            let effort = unit.effort.for_a_breakthrough();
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
