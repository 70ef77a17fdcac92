//! A fire phase: the umpire proposes each unit's target, and one order fires them all.

use serde::{Deserialize, Serialize};

use super::{BrigadesTask, Change, Losses};
use crate::engine::{
    rules::Die,
    scenario::{Army, PieceId},
    umpire::{
        Event, Piece, View,
        agenda::{Ruling, Task as Any, Truth},
        pairing::Occasion,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirePhase {
    pub army: Army,
    /// One for each unit that has anything to fire at.
    pub aims: Vec<FireAim>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FireAim {
    pub piece: PieceId,
    /// None to hold fire.
    pub target: Option<PieceId>,
}

impl FirePhase {
    /// Each target of this phase, with the units that fire at it.
    pub fn volleys(&self) -> Vec<(PieceId, Vec<PieceId>)> {
        let mut targets: Vec<_> = self.aims.iter().filter_map(|aim| aim.target).collect();
        targets.sort();
        targets.dedup();
        let at = |target| self.aims.iter().filter(move |aim| aim.target == Some(target)).map(|aim| aim.piece);
        targets.into_iter().map(|target| (target, at(target).collect())).collect()
    }
}

/// Each unit is aimed at an enemy that it is in contact with, or else where it does most, or else at the nearest.
/// Nothing secret bears on that.
pub fn open(view: View, army: Army) -> Ruling {
    let proposal = |unit: Piece| {
        let merit = |enemy: Piece| {
            let (points, gap) = (view.share(unit, enemy).ok()?.points, unit.base.gap(enemy.base));
            Some(((unit.base.touches(enemy.base), points, -gap), enemy.id))
        };
        let best = view
            .enemies_near(army, unit.base, view.bands(unit).last()?.range)
            .filter_map(merit)
            .reduce(|best, next| if next.0 > best.0 { next } else { best });
        best.map(|(_, target)| FireAim { piece: unit.id, target: Some(target) })
    };
    let aims: Vec<_> = view.units_of(army).filter(|unit| !unit.condition.silenced).filter_map(proposal).collect();
    if aims.is_empty() { close(view, army) } else { Ruling::of([Event::FireOpened(FirePhase { army, aims })]) }
}

/// A silenced battery has now missed its fire. The moving army fires second, and then come the melees.
pub fn close(view: View, army: Army) -> Ruling {
    let silenced = view.units_of(army).filter(|unit| unit.condition.silenced);
    let next =
        if view.progress().half == Some(army) { BrigadesTask::NextMelee } else { BrigadesTask::OpenFire(army.enemy()) };
    Ruling::of(silenced.map(|unit| Event::Changed { piece: unit.id, change: Change::Unsilenced })).then([next.into()])
}

pub fn volley(truth: &Truth, shooters: &[PieceId], target: PieceId) -> Option<Ruling> {
    let (view, mut ruling) = (truth.view(), Ruling::default());
    let target = view.on_table(target)?;
    let (shares, volley) = view.volley(shooters, target)?;
    let chief = view.on_table(shares.first()?.piece)?;
    let (fire, face) = (
        &view.rules().brigades.fire,
        truth.dice.roll_one(&mut ruling, Occasion::Volley { by: chief.id, on: target.id }, Die::D10),
    );
    let effect = volley.effect(face, fire);
    let fired: Vec<_> =
        shares.iter().map(|share| Event::Changed { piece: share.piece, change: Change::Fired }).collect();
    let runs_low = face >= fire.low_on_ammunition && !chief.condition.low_on_ammunition;
    let low = runs_low.then_some(Event::Changed { piece: chief.id, change: Change::LowOnAmmunition });
    let losses = Losses { stands: effect.stands, disorders: effect.disorders, ..Losses::none(target.id) };
    Some(
        ruling
            .and([Event::VolleyFired { shares, target: target.id, volley, face, effect }])
            .and(fired)
            .and(low)
            .then([Any::Losses(losses)]),
    )
}
