//! A half-turn: maneuver rolls, the moves, the enemy's fire, the army's own, and then melees.

use super::{BrigadesTask, Change, Losses};
use crate::engine::{
    rules::{Bearing, Die, Formation, Inches, Modifier, ModifierSource, brigades::Withdrawal},
    scenario::Army,
    umpire::{
        Chit, Event, Loss, Manner, Piece, View,
        agenda::{Ruling, Task as Any, Truth},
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

/// Only the most helpful leader counts.
fn maneuver_modifiers(view: View, brigade: Piece) -> Vec<Modifier> {
    let (rules, figures) = (&view.rules().brigades, &view.rules().brigades.maneuver);
    let help = |range, reason, value| {
        view.leaders_within(range, brigade).filter_map(|leader| leader.leads).map(move |command| {
            let rating = view.setting().command(command).rating;
            Modifier::list([
                (true, reason, value),
                (rating >= figures.exceptional_rating, ModifierSource::ExceptionalLeader, figures.exceptional),
            ])
        })
    };
    let leaders = help(figures.leader_range, ModifierSource::LeaderNear, figures.leader_near).chain(help(
        Inches::ZERO,
        ModifierSource::LeaderAttached,
        figures.leader_attached,
    ));
    let column = (brigade.condition.formation == Formation::Column, ModifierSource::Column, figures.column);
    let mut modifiers = Modifier::list(rules.vigour(brigade.condition.state).into_iter().chain([column]));
    modifiers.extend(leaders.max_by_key(|help| Modifier::total(0, help)).unwrap_or_default());
    modifiers
}

pub fn maneuver(truth: &Truth, brigade: Piece) -> Ruling {
    let (view, piece, mut ruling) = (truth.view(), brigade.id, Ruling::default());
    let (face, modifiers) =
        (truth.dice.roll_one(&mut ruling, Occasion::Maneuver(piece), Die::D10), maneuver_modifiers(view, brigade));
    let result = view.rules().brigades.maneuver.result(Modifier::total(face, &modifiers), brigade.condition.disordered);
    let ruling = ruling.and([Event::Maneuvered { piece, face, modifiers, result }]);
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
