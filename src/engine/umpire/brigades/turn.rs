//! A half-turn: maneuver rolls, the moves, the enemy's fire, the army's own, and then melees.

use super::{BrigadesTask, Change, Losses};
use crate::engine::{
    rules::{
        Bearing, Formation, Inches, Modifier, ModifierSource,
        brigades::Withdrawal,
        clause::{Effect, When},
    },
    scenario::Army,
    umpire::{
        Chit, Event, Loss, Manner, Piece, View,
        agenda::{Ruling, Task as Any, Truth},
        clauses::{Knowing, Situation},
        pairing::Occasion,
        recoil::{Retreat, out_of_range},
    },
};

/// Batteries and leaders do not roll.
pub fn half_turn(view: View, army: Army) -> Ruling {
    let rolls =
        view.units_of(army).filter(|unit| !unit.is_battery()).map(|brigade| BrigadesTask::Maneuver(brigade.id).into());
    let moves = match view.units_of(army).next() {
        Some(_) => Any::Announce(vec![Event::ChitDrawn { chit: Chit::Whole(army), alterable: false }]),
        None => BrigadesTask::NextMelee.into(),
    };
    Ruling::of([Event::HalfTurnBegan(army)]).then(rolls).then([moves])
}

/// What the most helpful leader adds to a brigade's roll, and who he is.
fn leaders_help<'w>(view: View<'w>, brigade: Piece) -> Option<(Vec<Modifier>, Piece<'w>)> {
    let usual = view.rules().brigades.maneuver.leader_range;
    let furthest = if view.rules().has_clauses(When::Lead) { Inches(view.setting().table.length()) } else { usual };
    let help = |leader: Piece<'w>| {
        let (figures, rating) =
            (&view.for_a_leader(leader).rules().brigades.maneuver, view.setting().command(leader.leads?).rating);
        let ways = [
            (figures.leader_range, ModifierSource::LeaderNear, figures.leader_near),
            (Inches::ZERO, ModifierSource::LeaderAttached, figures.leader_attached),
        ];
        let (_, source, amount) = ways
            .into_iter()
            .filter(|(range, ..)| leader.base.is_within(*range, brigade.base))
            .max_by_key(|(.., amount)| *amount)?;
        let exceptional =
            (rating >= figures.exceptional_rating, ModifierSource::ExceptionalLeader, figures.exceptional);
        Some((Modifier::list([(true, source, amount), exceptional]), leader))
    };
    view.leaders_within(furthest, brigade)
        .filter_map(help)
        .max_by_key(|(help, leader)| (Modifier::total(0, help), leader.base.touches(brigade.base)))
}

pub fn maneuver(truth: &Truth, brigade: Piece) -> Ruling {
    let (piece, now, mut ruling) = (brigade.id, brigade.condition, Ruling::default());
    let situation = Situation::new(truth.view(), brigade.into(), None);
    let effects = situation.effects(When::Maneuver, Knowing::army(brigade.army));
    let view = truth.view().changed_by(effects.changes());
    let (figures, (help, leader)) = (&view.rules().brigades, leaders_help(view, brigade).unzip());
    let column = (now.formation == Formation::Column, ModifierSource::Column, figures.maneuver.column);
    let mut modifiers = Modifier::list(figures.vigour(now.state).into_iter().chain([column]));
    modifiers.extend(help.into_iter().flatten().chain(effects.modifiers()));
    situation.veil(&effects, &mut modifiers);
    let (face, dice) = truth.dice.roll_d10(&mut ruling, Occasion::Maneuver(piece), piece, &effects);
    let mut result = figures.maneuver.result(Modifier::total(face, &modifiers), now.disordered);
    let mut named = leader.map(|leader| view.clauses_for(When::Lead, leader).named()).unwrap_or_default();
    situation.name_each(&effects, 0, &mut named, |effect| {
        Some((effect.clone(), if let Effect::RollTwice(_) = effect { dice.clone() } else { Vec::new() }))
    });
    if now.disordered && !result.disordered {
        let on_rallying = situation.effects(When::Rally, Knowing::army(brigade.army));
        result.disordered = on_rallying.forbidding().is_some();
        situation.name_each(&on_rallying, 0, &mut named, |effect| {
            (*effect == Effect::Forbid).then(|| (Effect::Forbid, Vec::new()))
        });
    }
    let ruling = ruling.and([Event::Maneuvered { piece, face, modifiers, result }]).and(named);
    if result.quits {
        return ruling.and([Event::Eliminated { piece, loss: Loss::Quit }]);
    }
    let reformed = (brigade.condition.disordered && !result.disordered)
        .then_some(Event::Changed { piece, change: Change::Reformed });
    let losses = Losses { stands: result.loses, disorders: result.disordered, ..Losses::none(piece) };
    ruling
        .and(reformed)
        .then([Any::Losses(losses)])
        .then(result.withdraws.map(|how| BrigadesTask::Withdraw { piece, how }.into()))
}

/// Directly away from the nearest enemy or, to get out of range, from the nearest that has muskets.
pub fn withdraw(view: View, brigade: Piece, how: Withdrawal) -> Option<Ruling> {
    let gap = |enemy: &Piece| enemy.base.gap(brigade.base).0;
    let threats =
        view.units_of(brigade.army.enemy()).filter(|enemy| how == Withdrawal::FullMove || enemy.has_muskets());
    let away =
        threats.min_by(|a, b| gap(a).total_cmp(&gap(b))).map(|enemy| Bearing::of(brigade.pose().at - enemy.pose().at));
    let (towards, distance) = match how {
        Withdrawal::FullMove => (away.unwrap_or(brigade.pose().facing.reversed()), view.troops(brigade).full_move),
        Withdrawal::OutOfRange => (away?, out_of_range(view, brigade, None, away?)),
    };
    Some(Ruling::doing([Any::Retreat(Retreat {
        piece: brigade.id,
        towards,
        distance,
        manner: Manner::Retreat,
        forced: false,
    })]))
}

/// After the last melee the other army has its half of the turn, or the turn ends.
pub fn next_melee(view: View) -> Ruling {
    if let Some(contact) = view.progress().contacts.first() {
        return Ruling::doing([BrigadesTask::Melee { defender: contact.defender, to_the_end: true }.into()]);
    }
    if view.progress().half == Some(Army::First) {
        return Ruling::doing([BrigadesTask::HalfTurn(Army::Second).into()]);
    }
    let rested = view.units().filter(|unit| unit.condition.low_on_ammunition && !unit.condition.fired);
    Ruling::of(rested.map(|unit| Event::Changed { piece: unit.id, change: Change::Resupplied })).then([Any::EndTurn])
}
