//! A fire phase: the umpire proposes each unit's target, and one order fires them all.

use serde::{Deserialize, Serialize};

use super::{BrigadesTask, Change, Losses};
use crate::engine::{
    geometry::Sector,
    rules::{
        Bearing, Inches, Side, UnitEnd,
        clause::{CombatResult, Effect, When},
    },
    scenario::{Army, PieceId},
    umpire::{
        Event, Piece, View,
        agenda::{Ruling, Task as Any, Truth},
        clauses::{Facts, OrderClauses, after_fire, fall_of},
        pairing::Occasion,
        recoil::Retreat,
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

/// Nothing secret bears on the aims that are proposed.
pub fn open(view: View, army: Army) -> Ruling {
    let aim = |unit: Piece| Some(FireAim { piece: unit.id, target: Some(proposed_target(view, unit, None)?) });
    let aims: Vec<_> = view.units_of(army).filter_map(aim).collect();
    if aims.is_empty() { close(view, army) } else { Ruling::of([Event::FireOpened(FirePhase { army, aims })]) }
}

/// An enemy that the unit is in contact with, or else the one on which it does most, or else the nearest.
/// `moved` is an enemy as it will stand by then.
pub fn proposed_target<'w>(view: View<'w>, unit: Piece<'w>, moved: Option<Piece<'w>>) -> Option<PieceId> {
    let merit = |enemy: Piece<'w>| {
        // This is much quicker than to be refused the share.
        (unit.base.sector_of(enemy.pose().at) == Sector::Front).then_some(())?;
        let (points, gap) = (view.share(unit, enemy).ok()?.points, unit.base.gap(enemy.base));
        Some(((gap.within(Inches::ZERO), points, -gap), enemy.id))
    };
    // A clause can let a unit fire that otherwise could not, or give it a longer range against some targets.
    let (rules, moments) = (view.rules(), [When::Fire, When::UnderFire]);
    let range = match view.bands_under(unit, &OrderClauses::default()).last() {
        Some(band) if !moments.iter().any(|&when| rules.changes_figures(when)) => band.range,
        None if !moments.iter().any(|&when| rules.has_clauses(when)) => return None,
        _ => Inches(view.setting().table.length()),
    };
    let enemies = view
        .enemies_near(unit.army, unit.base, range)
        .filter(|enemy| moved.is_none_or(|it| it.id != enemy.id))
        .chain(moved);
    let best = enemies
        .filter(|_| !unit.condition.silenced)
        .filter_map(merit)
        .reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.map(|(_, target)| target)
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
    let (shares, firing) = view.volley(shooters, target)?;
    let chief = view.on_table(shares.first()?.piece)?;
    let (face, dice) = truth.dice.roll_d10(
        &mut ruling,
        Occasion::Volley { by: chief.id, on: target.id },
        chief.id,
        &firing.effects[0],
    );
    let (harm, mut named) = (firing.step(face), Vec::new());
    let leader = view.leaders_touching(target).next().filter(|_| firing.effects[1].fells_a_leader(harm.due));
    if firing.effects.iter().any(|effects| !effects.0.is_empty()) {
        let situation = view.under_fire([chief, target]);
        let is_on_a_flank = target.base.sector_of(chief.pose().at) != Sector::Front;
        for (situation, effects) in [&situation, &situation.reversed()].into_iter().zip(&firing.effects) {
            situation.name_each(effects, harm.due, &mut named, |effect| {
                let acted = match *effect {
                    Effect::RollTwice(_) => return Some((effect.clone(), dice.clone())),
                    Effect::Roll(_) | Effect::FireTimes(_) | Effect::Change(_) | Effect::Allow => true,
                    Effect::MostHits(_) => harm.is_capped,
                    Effect::IgnoreHits(_) => harm.excused > 0,
                    Effect::NoFlanks => is_on_a_flank,
                    Effect::Instead(from, _) => from == CombatResult::Eliminated && harm.instead.is_some(),
                    Effect::LeaderFalls => leader.is_some(),
                    _ => false,
                };
                acted.then(|| (effect.clone(), Vec::new()))
            });
        }
    }
    let fired: Vec<_> =
        shares.iter().map(|share| Event::Changed { piece: share.piece, change: Change::Fired }).collect();
    let runs_low = face >= firing.figures.low_on_ammunition && !chief.condition.low_on_ammunition;
    let low = runs_low.then_some(Event::Changed { piece: chief.id, change: Change::LowOnAmmunition });
    let (effect, away) = (harm.result, Bearing::of(target.pose().at - chief.pose().at));
    let losses = Losses { stands: effect.stands, disorders: effect.disorders, ..Losses::none(target.id) };
    let retreat = (harm.instead == Some(CombatResult::Retreat)).then(|| {
        Any::Retreat(Retreat::after_a_roll(target.id, UnitEnd::Retreats, away, view.troops(target).full_move))
    });
    let afterwards = after_fire(view, [chief, target], |side, facts| {
        let fate = harm.instead.or((effect.stands >= firing.strength).then_some(CombatResult::Eliminated));
        let results = effect.disorders.then_some(CombatResult::Disordered).into_iter().chain(fate).collect();
        if side == Side::Attacker {
            Facts { faces: vec![face], ..facts }
        } else {
            Facts { hits: effect.stands, results, ..facts }
        }
    });
    let rolled = Event::VolleyFired { shares, target: target.id, volley: firing.volley, face, effect };
    Some(
        ruling
            .and([rolled])
            .and(named)
            .and(fired)
            .and(low)
            .and(leader.as_ref().map(fall_of))
            .then([Any::Losses(losses)])
            .then(retreat)
            .then(afterwards),
    )
}
