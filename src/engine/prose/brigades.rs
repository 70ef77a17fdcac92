//! The rolls and results of Brigades in words.

use super::{Line, Pip, capitalised, combat, counted, names, signed};
use crate::engine::{
    rules::{
        CoverFrom, Die, Fortification, Side, State,
        blocks::Cause,
        brigades::{Allowance, Effect, Factor, Maneuver, Reason, Withdrawal},
    },
    scenario::Army,
    umpire::{Change, Event, Share, View},
};

pub fn factor(reason: Reason) -> String {
    let words = match reason {
        Reason::Ground(CoverFrom::Crossing) => "Attacked across water",
        Reason::Ground(from) => return combat::cause(Cause::Cover(from)),
        Reason::Works(kind) => return capitalised(kind.name()),
        Reason::Fresh => "Fresh",
        Reason::Spent => "Spent",
        Reason::LeaderNear => "Leader near",
        Reason::LeaderAttached => "Leader attached",
        Reason::ExceptionalLeader => "Exceptional leader",
        Reason::Column => "In column",
        Reason::DenseTarget => "Dense target",
        Reason::LightCover => "Light cover",
        Reason::HeavyCover => "Heavy cover",
        Reason::DoubleLine => "Double line",
        Reason::MountedCharge => "Mounted charge",
        Reason::Breakthrough => "Breakthrough",
        Reason::Ferocious => "Ferocious",
        Reason::Outnumbered => "Outnumbered",
        Reason::Disordered => "Disordered",
        Reason::LowOnAmmunition => "Low on ammunition",
        Reason::StandsLost => "Stands just lost",
        Reason::Exposed => "Flanked or on the march",
    };
    words.to_owned()
}

/// What a volley does to a brigade, or to a battery.
pub fn effect(effect: Effect, on_battery: bool) -> String {
    match (effect.stands, effect.disorders, on_battery) {
        (0, false, _) => "No effect".to_owned(),
        (0, true, true) => "Silenced".to_owned(),
        (0, true, false) => "Disordered".to_owned(),
        (1, _, true) => "1 loss".to_owned(),
        (_, _, true) => "Wrecked".to_owned(),
        (stands, ..) => format!("−{}", counted(stands, "stand")),
    }
}

/// What has halved or doubled a unit's fire, such as " (damaged)".
pub fn multipliers(share: &Share) -> String {
    let all = [(share.enfilade, " (from the flank)"), (share.shaken, " (halved)"), (share.damaged, " (damaged)")];
    all.into_iter().filter(|&(applies, _)| applies).map(|(_, words)| words).collect()
}

fn sum(total: i32, factors: &[Factor]) -> String {
    let each = factors.iter().map(|it| format!("{} {}. ", factor(it.reason), signed(it.value)));
    format!("{}Total {total}.", each.collect::<String>())
}

fn saving(by: Option<Fortification>) -> String {
    by.map(|kind| format!(" A stand is saved by the {}.", kind.name())).unwrap_or_default()
}

fn rolled(line: Line, face: u8) -> Line {
    Line { dice: vec![Pip { face, missed: false, die: Die::D10 }], ..line }
}

fn maneuver(result: Maneuver, was_disordered: bool) -> String {
    let deed = match (result.withdraws, result.allowance) {
        _ if result.quits => "broke",
        (Some(Withdrawal::FullMove), _) => "fled",
        (Some(Withdrawal::OutOfRange), _) => "wavered",
        (None, Allowance::Nothing) => "held",
        (None, Allowance::Half) => "got a half move",
        (None, Allowance::Full) => "got a full move",
    };
    if was_disordered && !result.disordered { format!("rallied and {deed}") } else { deed.to_owned() }
}

/// `table` is the view just before the event.
pub(super) fn lines(table: View, event: &Event) -> Option<Vec<Line>> {
    let army = |army: Army| &table.setting().armies[army].name;
    Some(vec![match *event {
        Event::HalfTurnBegan(moving) => Line::new(format!("{} maneuver rolls", army(moving))).by(moving),
        Event::Maneuvered { piece, face, ref factors, result } => {
            let deed = Line::deed(table, piece, maneuver(result, table.piece(piece)?.condition.disordered));
            rolled(deed.detail(sum(Factor::total(face, factors), factors)), face)
        }
        Event::StandsLost { piece, .. } if table.piece(piece)?.is_battery() => {
            Line::deed(table, piece, "damaged").detail("Half fire.")
        }
        Event::StandsLost { piece, lost, stands, state, .. } => {
            let now = if state == State::Fresh { String::new() } else { format!(" {}.", state.name()) };
            Line::deed(table, piece, format!("lost {}", counted(lost, "stand"))).detail(format!("{stands} left.{now}"))
        }
        Event::Changed { piece, change } => Line::deed(
            table,
            piece,
            match change {
                Change::Disordered => "fell into disorder",
                Change::Silenced => "silenced",
                Change::LowOnAmmunition => "ran low on ammunition",
                Change::Resupplied => "drew ammunition",
                Change::Mounted => "mounted",
                Change::Dismounted => "dismounted",
                Change::BrokeThrough => "broke through",
                Change::Reformed | Change::Unsilenced | Change::Fired | Change::Settled => return None,
            },
        ),
        Event::VolleyFired { ref shares, target, ref volley, face, effect: result } => {
            let others = if shares.len() > 1 {
                format!("and {} ", counted(shares.len() as u64 - 1, "other"))
            } else {
                String::new()
            };
            let deed =
                Line::deed(table, shares.first()?.piece, format!("{others}fired on {}", names::piece(table, target)));
            let saved = saving(volley.shelter.filter(|_| result.saved > 0).map(|it| it.kind));
            let (total, result) =
                (volley.roll(face, &table.rules().brigades.fire), effect(result, table.piece(target)?.is_battery()));
            let detail = format!("Fire {}. {} {result}.{saved}", volley.points, sum(total, &volley.factors));
            rolled(deed.detail(detail), face)
        }
        Event::MeleeRolled { pieces, faces, ref factors, saved_by } => {
            let totals = Side::BOTH.map(|side| Factor::total(faces[side], &factors[side]));
            let line = |side: Side| {
                let verdict = match table.rules().brigades.melee.lead_of(side, totals) {
                    0 => " A tie.".to_owned(),
                    margin @ 1.. => format!(" It wins by {margin}."),
                    _ => String::new(),
                };
                let (verb, saved) = [("attacked", None), ("defended against", saved_by)][side];
                let deed =
                    Line::deed(table, pieces[side], format!("{verb} {}", names::piece(table, pieces[side.other()])));
                rolled(deed.detail(sum(totals[side], &factors[side]) + &verdict + &saving(saved)), faces[side])
            };
            return Some(Side::BOTH.map(line).into());
        }
        _ => return None,
    }])
}
