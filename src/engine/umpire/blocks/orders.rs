//! Checking the orders that only Blocks has.

use super::{Blocks, BlocksTask, Chit, support::Regroup};
use crate::engine::{
    geometry::Sector,
    rules::{Arm, Formation, Inches, Side, State},
    scenario::{CommandId, PieceId},
    umpire::{
        Contact, Event, Manner, Order, Piece, Refusal, View,
        agenda::Task as Any,
        check::{Checked, exertion, piece, touching_enemy},
        drill::RuleSystem,
        ground::{Ground, standing},
        recoil::{Retreat, ways_out, withdrawal},
        refusal::require,
    },
};

pub fn check(table: View, order: &Order) -> Checked {
    match *order {
        Order::Shoot { piece: gun, target } => bombard(table, piece(table, gun)?, target),
        Order::Form { piece: id, formation } => form(table, piece(table, id)?, formation),
        Order::Entrench { piece: id } => entrench(table, piece(table, id)?),
        Order::Rally { piece: id } => {
            let block = piece(table, id)?;
            may_rally(table, block).map(|()| vec![instead_of_moving(table, block, [Event::Rallied { piece: id }])])
        }
        Order::Fight { piece: id, to_the_end } => fight(table, piece(table, id)?, to_the_end),
        Order::BreakOff { piece: id } => break_off(table, piece(table, id)?),
        Order::Alter { command } => alter(table, command),
        Order::EndMove => {
            require(table.is_match(), Refusal::MatchOnly)?;
            require(table.progress().cup.drawn.is_some(), Refusal::NotItsTurn)
                .map(|()| vec![BlocksTask::EndMove.into()])
        }
        _ => Err(Refusal::NotInTheseRules),
    }
}

fn has_whole_move(table: View, block: Piece) -> Result<(), Refusal> {
    Blocks.may_act(table, block)?;
    require(block.effort.began.is_none(), if block.effort.done { Refusal::Done } else { Refusal::NeedsWholeMove })
}

fn instead_of_moving(table: View, block: Piece, events: impl IntoIterator<Item = Event>) -> Any {
    exertion(table, block, table.allowance(block), true, events)
}

fn is_clear_of_enemies(table: View, block: Piece) -> Result<(), Refusal> {
    let range = table.rules().blocks.clear_of_enemy;
    // "Over" a limit allows the same slack as "within" one.
    let too_near = |enemy: Piece| enemy.base.gap(block.base) < range - Inches::SLACK;
    require(!table.enemies_near(block.army, block.base, range).any(too_near), Refusal::EnemyTooNear(range))
}

fn bombard(table: View, gun: Piece, target: PieceId) -> Checked {
    let is_fresh_gun = gun.arm().is_some_and(Arm::is_artillery) && gun.condition.state == State::Fresh;
    require(is_fresh_gun, Refusal::CannotBombard)?;
    has_whole_move(table, gun)?;
    let target = table.units_of(gun.army.enemy()).find(|enemy| enemy.id == target).ok_or(Refusal::NoSuchTarget)?;
    require(!target.is_unpacked(), Refusal::NeverFought)?;
    let (distance, range) = (gun.base.gap(target.base), table.rules().blocks.bombard_range);
    require(distance.within(range), Refusal::OutOfRange { distance, range })?;
    require(gun.base.sector_of(target.pose().at) == Sector::Front, Refusal::NotInFront)?;
    require(table.sees(gun, gun.base, target), Refusal::OutOfSight)?;
    Ok(vec![instead_of_moving(table, gun, []), BlocksTask::Bombard { gun: gun.id, target: target.id }.into()])
}

fn form(table: View, block: Piece, asked: Formation) -> Checked {
    let arm = block.arm().or(block.is_blank().then_some(Arm::Infantry));
    let formation = arm.and_then(|arm| asked.of_block(arm)).ok_or(Refusal::NoSuchFormation)?;
    Blocks.may_act(table, block)?;
    require(formation != block.condition.formation, Refusal::NothingToDo)?;
    require(!block.condition.immobilized, Refusal::Immobilized)?;
    // Out of column, a block on a road feels the ground beside it.
    let mut formed = block;
    formed.condition.formation = formation;
    require(Ground::of(table, formed).obstacles(&standing(block.base)).is_empty(), Refusal::Impassable)?;
    let events = [Event::Formed { piece: block.id, formation }];
    let announced = if let Some(cost) = table.cost_of_forming(block, formation) {
        let left = table.allowance_left(block);
        require(cost.within(left), Refusal::TooFar { cost, left })?;
        exertion(table, block, block.effort.spending.spent + cost, block.effort.done, events)
    } else {
        has_whole_move(table, block)?;
        require(formation != Formation::Column, Refusal::Unpacked)?;
        instead_of_moving(table, block, block.shown().into_iter().chain(events))
    };
    Ok(vec![announced, Any::LookAround(vec![block.id])])
}

fn entrench(table: View, block: Piece) -> Checked {
    require(table.setting().entrenching.unwrap_or(!table.is_match()), Refusal::NoEntrenching)?;
    require(block.arm() == Some(Arm::Infantry) && block.condition.state == State::Fresh, Refusal::CannotEntrench)?;
    has_whole_move(table, block)?;
    require(!block.condition.improved, Refusal::NothingToDo)?;
    is_clear_of_enemies(table, block)?;
    Ok(vec![instead_of_moving(table, block, [Event::Entrenched { piece: block.id }])])
}

pub fn may_rally(table: View, block: Piece) -> Result<(), Refusal> {
    require(block.condition.state == State::Spent, Refusal::NotSpent)?;
    has_whole_move(table, block)?;
    let range = table.rules().blocks.rally_range;
    let supplies = |friend: Piece| friend.is_unpacked() && friend.base.is_within(range, block.base);
    require(table.units_of(block.army).any(supplies), Refusal::NoBaggageNear(range))?;
    is_clear_of_enemies(table, block)
}

fn fight(table: View, block: Piece, to_the_end: bool) -> Checked {
    let (Contact { attacker, open, .. }, made) = touching_enemy(table, block)?;
    require(open || !table.is_match(), Refusal::NotFighting)?;
    Ok(made
        .into_iter()
        .chain([BlocksTask::Open { attacker }.into(), BlocksTask::Round { attacker, to_the_end }.into()])
        .collect())
}

fn break_off(table: View, block: Piece) -> Checked {
    let contact = table.progress().contact_of(block.id).ok_or(Refusal::NotFighting)?;
    require(contact.open, Refusal::NoRoundYet)?;
    let side = if contact.attacker == block.id { Side::Attacker } else { Side::Defender };
    let towards = ways_out(piece(table, contact.defender)?.base, contact.from)[side];
    let distance = table.rules().blocks.retreat;
    let retreat = Retreat { piece: block.id, towards, distance, manner: Manner::Retreat, forced: false };
    require(!withdrawal(table, block, retreat).blocked, Refusal::NoWayBack)?;
    let regroup = Regroup::new(table, *contact, Side::BOTH.map(|each| each == side));
    Ok(vec![
        Any::Announce(vec![Event::BrokeOff { piece: block.id }]),
        Any::Retreat(retreat),
        BlocksTask::Regroup(regroup).into(),
    ])
}

fn alter(table: View, command: CommandId) -> Checked {
    require(table.is_match(), Refusal::MatchOnly)?;
    let (cup, own) = (&table.progress().cup, Chit::Of(command));
    let is_drawn = cup.drawn == Some(own);
    require((is_drawn || cup.waiting.contains(&own)) && !cup.tried.contains(&command), Refusal::CannotAlter)?;
    require(cup.alterable_by[own.army(table.setting())], Refusal::TooLateToAlter)?;
    require(!cup.waiting.is_empty(), Refusal::LastChit)?;
    Ok(vec![BlocksTask::Alter(command).into()])
}
