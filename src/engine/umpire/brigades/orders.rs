//! Checking the orders that only Brigades has.

use super::{Brigades, BrigadesTask, Change, FireAim, losses::resized};
use crate::engine::{
    rules::{Arm, Formation},
    scenario::PieceId,
    umpire::{
        Chit, Event, Order, Piece, Refusal, View,
        agenda::Task as Any,
        check::{Checked, exertion, piece, touching_enemy},
        drill::RuleSystem,
        ground::{Ground, standing},
        refusal::require,
    },
};

pub fn check(table: View, order: &Order) -> Checked {
    match *order {
        Order::Form { piece: id, formation } => form(table, piece(table, id)?, formation),
        Order::Shoot { piece: id, target } => shoot(table, piece(table, id)?, Some(target)),
        Order::HoldFire { piece: id } => shoot(table, piece(table, id)?, None),
        Order::Fire => {
            let phase = table.progress().fire.as_ref().ok_or(Refusal::NotFiring)?;
            let volleys =
                phase.volleys().into_iter().map(|(target, shooters)| BrigadesTask::Volley { shooters, target }.into());
            Ok([Any::Announce(vec![Event::FireClosed])]
                .into_iter()
                .chain(volleys)
                .chain([BrigadesTask::CloseFire(phase.army).into()])
                .collect())
        }
        Order::Fight { piece: id, to_the_end } => {
            require(!table.is_match(), Refusal::NotFighting)?;
            let (contact, made) = touching_enemy(table, piece(table, id)?)?;
            Ok(made
                .into_iter()
                .chain([BrigadesTask::Melee { defender: contact.defender, to_the_end }.into()])
                .collect())
        }
        Order::EndMove => {
            require(table.is_match(), Refusal::MatchOnly)?;
            let next = match table.progress().cup.drawn.ok_or(Refusal::NotItsTurn)? {
                Chit::Breakthrough(..) => BrigadesTask::NextMelee,
                chit => BrigadesTask::OpenFire(chit.army(table.setting()).enemy()),
            };
            Ok(vec![Any::Announce(vec![Event::MoveEnded]), next.into()])
        }
        _ => Err(Refusal::NotInTheseRules),
    }
}

/// In a match this only aims. On the demonstration table it fires, or for a silenced battery is the fire that it misses.
fn shoot(table: View, unit: Piece, target: Option<PieceId>) -> Checked {
    if let Some(target) = target {
        table.share(unit, table.on_table(target).ok_or(Refusal::NoSuchTarget)?)?;
    }
    let has_aim = table.progress().aims().any(|aim| aim.piece == unit.id);
    let announce = |event| vec![Any::Announce(vec![event])];
    Ok(match target {
        _ if has_aim => announce(Event::Aimed(FireAim { piece: unit.id, target })),
        Some(_) if !table.is_match() && unit.condition.silenced => {
            announce(Event::Changed { piece: unit.id, change: Change::Unsilenced })
        }
        Some(target) if !table.is_match() => vec![BrigadesTask::Volley { shooters: vec![unit.id], target }.into()],
        _ => return Err(Refusal::NotFiring),
    })
}

/// The unit re-forms about the middle of its front edge, and must have room to.
fn form(table: View, unit: Piece, formation: Formation) -> Checked {
    let (figures, piece, mut formed) = (&table.rules().brigades, unit.id, unit);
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
    Brigades.may_act(table, unit)?;
    require(formed != unit, Refusal::NothingToDo)?;
    require(!unit.condition.immobilized || formation == Formation::Unlimbered, Refusal::Immobilized)?;
    let [before, after] = [unit, formed].map(|it| table.troops(it).full_move);
    let (cost, left) = (table.cost_of_forming(unit, formation).unwrap_or(before), table.allowance_left(unit));
    require(cost.within(left), Refusal::TooFar { cost, left })?;
    formed.base =
        resized(unit.base, figures.size(table.troops(formed), unit.condition.stands, formed.condition.formation));
    if !unit.condition.immobilized {
        let (ground, here) = (Ground::of(table, formed), standing(formed.base));
        ground.obstacles(&here).into_iter().next().map_or(Ok(()), |obstacle| Err(obstacle.refusal))?;
        // Ground that nobody has scouted might not bear it.
        let is_sure = ground.unknown_under(formed.base).is_empty();
        require(ground.crowded(&here).is_empty(), Refusal::NoRoomToForm)
            .and(require(is_sure, Refusal::UnscoutedUnderfoot))?;
    }
    // What is used up is a share of the move, whether it goes on from here mounted or on foot.
    let spent = (unit.effort.spending.spent + cost) * (after / before);
    let events = [event, Event::Reshaped { piece, base: formed.base }];
    Ok(vec![exertion(table, unit, spent, unit.effort.done, events)])
}
