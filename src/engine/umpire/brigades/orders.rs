//! Checking the orders that only Brigades has.

use super::{Brigades, BrigadesTask, Change, FireAim, losses::resized};
use crate::engine::{
    rules::{Arm, Formation},
    scenario::PieceId,
    umpire::{
        Chit, Event, Order, Piece, Refusal, View,
        agenda::Task as Any,
        check::{Checked, exertion, piece, touching_enemy},
        ground::{Ground, standing},
        refusal::require,
        rule_system::RuleSystem,
    },
};

pub fn check(view: View, order: &Order) -> Checked {
    match *order {
        Order::Form { piece: id, formation } => form(view, piece(view, id)?, formation),
        Order::Shoot { piece: id, target } => shoot(view, piece(view, id)?, Some(target)),
        Order::Maneuver { piece: id } => {
            let unit = piece(view, id)?;
            require(!view.is_match(), Refusal::DemonstrationOnly)?;
            require(unit.leads.is_none() && !unit.is_battery(), Refusal::NeverManeuvers)?;
            Ok(vec![BrigadesTask::Maneuver(id).into()])
        }
        Order::HoldFire { piece: id } => shoot(view, piece(view, id)?, None),
        Order::Fire => {
            let phase = view.progress().fire.as_ref().ok_or(Refusal::NotFiring)?;
            let volleys =
                phase.volleys().into_iter().map(|(target, shooters)| BrigadesTask::Volley { shooters, target }.into());
            Ok([Any::Announce(vec![Event::FireClosed])]
                .into_iter()
                .chain(volleys)
                .chain([BrigadesTask::CloseFire(phase.army).into()])
                .collect())
        }
        Order::Fight { piece: id, to_the_end } => {
            require(!view.is_match(), Refusal::NotFighting)?;
            let (contact, made) = touching_enemy(view, piece(view, id)?)?;
            Ok(made
                .into_iter()
                .chain([BrigadesTask::Melee { defender: contact.defender, to_the_end }.into()])
                .collect())
        }
        Order::EndMove => {
            require(view.is_match(), Refusal::MatchOnly)?;
            let next = match view.progress().cup.drawn.ok_or(Refusal::NotItsTurn)? {
                Chit::Breakthrough(..) => BrigadesTask::NextMelee,
                chit => BrigadesTask::OpenFire(chit.army(view.setting()).enemy()),
            };
            Ok(vec![Any::Announce(vec![Event::MoveEnded]), next.into()])
        }
        _ => Err(Refusal::NotInTheseRules),
    }
}

/// In a match this only aims. On the demonstration table it fires, or for a silenced battery is the fire that it misses.
fn shoot(view: View, unit: Piece, target: Option<PieceId>) -> Checked {
    if let Some(target) = target {
        view.share(unit, view.on_table(target).ok_or(Refusal::NoSuchTarget)?)?;
    }
    let has_aim = view.progress().aims().any(|aim| aim.piece == unit.id);
    let announce = |event| vec![Any::Announce(vec![event])];
    Ok(match target {
        _ if has_aim => announce(Event::Aimed(FireAim { piece: unit.id, target })),
        Some(_) if !view.is_match() && unit.condition.silenced => {
            announce(Event::Changed { piece: unit.id, change: Change::Unsilenced })
        }
        Some(target) if !view.is_match() => vec![BrigadesTask::Volley { shooters: vec![unit.id], target }.into()],
        _ => return Err(Refusal::NotFiring),
    })
}

/// The unit re-forms about the middle of its front edge, and must have room to.
fn form(view: View, unit: Piece, formation: Formation) -> Checked {
    let (figures, piece, mut formed) = (&view.rules().brigades, unit.id, unit);
    let event = match (formation, unit.arm()) {
        (Formation::Mounted | Formation::Dismounted, Some(Arm::Cavalry)) => {
            formed.condition.dismounted = formation == Formation::Dismounted;
            Event::Changed {
                piece,
                change: if formed.condition.dismounted { Change::Dismounted } else { Change::Mounted },
            }
        }
        (_, Some(arm)) if formation.suits_brigades(arm) => {
            formed.condition.formation = formation;
            Event::Formed { piece, formation }
        }
        _ => return Err(Refusal::NoSuchFormation),
    };
    Brigades.may_act(view, unit)?;
    require(formed != unit, Refusal::NothingToDo)?;
    require(!unit.condition.immobilized || formation == Formation::Unlimbered, Refusal::Immobilized)?;
    let [before, after] = [unit, formed].map(|it| view.troops(it).full_move);
    let (cost, left) = (view.cost_of_forming(unit, formation).unwrap_or(before), view.allowance_left(unit));
    require(cost.within(left), Refusal::TooFar { cost, left })?;
    formed.base =
        resized(unit.base, figures.size(view.troops(formed), unit.condition.stands, formed.condition.formation));
    if !unit.condition.immobilized {
        let (ground, here) = (Ground::of(view, formed), standing(formed.base));
        ground.obstacles(&here).into_iter().next().map_or(Ok(()), |obstacle| Err(obstacle.refusal))?;
        // Ground that nobody has scouted might not bear it.
        let is_sure = ground.unknown_under(formed.base).is_empty();
        require(ground.crowded(&here).is_empty(), Refusal::NoRoomToForm)
            .and(require(is_sure, Refusal::UnscoutedUnderfoot))?;
    }
    // What is used up is a share of the move, whether it goes on from here mounted or on foot.
    let spent = (unit.effort.spending.spent + cost) * (after / before);
    let events = [event, Event::Reshaped { piece, base: formed.base }];
    Ok(vec![exertion(view, unit, spent, unit.effort.done, events)])
}
