//! Checking the orders that only Blocks has.

use super::{Blocks, BlocksTask, Chit, support::Regroup};
use crate::engine::{
    geometry::Sector,
    rules::{
        Arm, Formation, Inches, Side, State,
        clause::{CombatResult, When},
    },
    scenario::{CommandId, PieceId},
    umpire::{
        Contact, Event, Manner, Order, Piece, Refusal, View,
        agenda::Task as Any,
        check::{Checked, exertion, piece, touching_enemy},
        clauses::{Facts, after_a_fight},
        ground::{Ground, standing},
        recoil::{Retreat, withdrawal},
        refusal::require,
        rule_system::RuleSystem,
    },
};

pub fn check(view: View, order: &Order) -> Checked {
    match *order {
        Order::Shoot { piece: gun, target } => bombard(view, piece(view, gun)?, target),
        Order::Form { piece: id, formation } => form(view, piece(view, id)?, formation),
        Order::Entrench { piece: id } => entrench(view, piece(view, id)?),
        Order::Rally { piece: id } => {
            let block = piece(view, id)?;
            rally(view, block).map(|events| vec![instead_of_moving(view, block, events)])
        }
        Order::Fight { piece: id, to_the_end } => fight(view, piece(view, id)?, to_the_end),
        Order::BreakOff { piece: id } => break_off(view, piece(view, id)?),
        Order::Alter { command } => alter(view, command),
        Order::EndMove => {
            require(view.is_match(), Refusal::MatchOnly)?;
            require(view.progress().cup.drawn.is_some(), Refusal::NotItsTurn).map(|()| vec![BlocksTask::EndMove.into()])
        }
        _ => Err(Refusal::NotInTheseRules),
    }
}

fn has_whole_move(view: View, block: Piece) -> Result<(), Refusal> {
    Blocks.may_act(view, block)?;
    require(block.effort.began.is_none(), if block.effort.done { Refusal::Done } else { Refusal::NeedsWholeMove })
}

fn instead_of_moving(view: View, block: Piece, events: impl IntoIterator<Item = Event>) -> Any {
    exertion(view, block, view.allowance(block), true, events)
}

fn is_clear_of_enemies(view: View, block: Piece) -> Result<(), Refusal> {
    let range = view.rules().blocks.clear_of_enemy;
    // "Over" a limit allows the same slack as "within" one.
    let too_near = |enemy: Piece| enemy.base.gap(block.base) < range - Inches::SLACK;
    require(!view.enemies_near(block.army, block.base, range).any(too_near), Refusal::EnemyTooNear(range))
}

fn bombard(view: View, gun: Piece, target: PieceId) -> Checked {
    let target = view.units_of(gun.army.enemy()).find(|enemy| enemy.id == target);
    let clauses = view.clauses_for_fire(gun, target);
    let view = view.changed_by(clauses.effects.changes());
    require(
        gun.arm().is_some_and(Arm::is_artillery) || gun.leads.is_none() && clauses.lifts_the_bar_on_its_arm(),
        Refusal::CannotBombard,
    )?;
    require(gun.condition.state == State::Fresh || clauses.lifts_the_bar_on_its_state(), Refusal::CannotBombard)?;
    has_whole_move(view, gun)?;
    clauses.permit()?;
    let target = target.ok_or(Refusal::NoSuchTarget)?;
    require(!target.is_unpacked(), Refusal::NeverFought)?;
    has_in_its_sights(view, gun, target)?;
    Ok(vec![instead_of_moving(view, gun, []), BlocksTask::Bombard { gun: gun.id, target: target.id }.into()])
}

pub fn has_in_its_sights(view: View, gun: Piece, target: Piece) -> Result<(), Refusal> {
    let (distance, range) = (gun.base.gap(target.base), view.rules().blocks.bombard_range);
    require(distance.within(range), Refusal::OutOfRange { distance, range })?;
    require(gun.base.sector_of(target.pose().at) == Sector::Front, Refusal::NotInFront)?;
    require(view.sees(gun, gun.base, target), Refusal::OutOfSight)
}

fn form(view: View, block: Piece, asked: Formation) -> Checked {
    let arm = block.arm().or(block.is_blank().then_some(Arm::Infantry));
    let formation = arm.and_then(|arm| asked.of_block(arm)).ok_or(Refusal::NoSuchFormation)?;
    Blocks.may_act(view, block)?;
    require(formation != block.condition.formation, Refusal::NothingToDo)?;
    require(!block.condition.immobilized, Refusal::Immobilized)?;
    // Out of column, a block on a road feels the ground beside it.
    let mut formed = block;
    formed.condition.formation = formation;
    require(Ground::of(view, formed).obstacles(&standing(block.base)).is_empty(), Refusal::Impassable)?;
    let events = [Event::Formed { piece: block.id, formation }];
    let announced = if let Some(cost) = view.cost_of_forming(block, formation) {
        let left = view.allowance_left(block);
        require(cost.within(left), Refusal::TooFar { cost, left })?;
        exertion(view, block, block.effort.spending.spent + cost, block.effort.done, events)
    } else {
        has_whole_move(view, block)?;
        require(formation != Formation::Column, Refusal::Unpacked)?;
        instead_of_moving(view, block, block.shown().into_iter().chain(events))
    };
    Ok(vec![announced, Any::LookAround(vec![block.id])])
}

fn entrench(view: View, block: Piece) -> Checked {
    require(view.setting().entrenching.unwrap_or(!view.is_match()), Refusal::NoEntrenching)?;
    let clauses = view.clauses_for(When::Entrench, block);
    let view = view.changed_by(clauses.effects.changes());
    require(
        block.arm() == Some(Arm::Infantry) || block.leads.is_none() && clauses.lifts_the_bar_on_its_arm(),
        Refusal::CannotEntrench,
    )?;
    require(block.condition.state == State::Fresh || clauses.lifts_the_bar_on_its_state(), Refusal::CannotEntrench)?;
    clauses.permit()?;
    has_whole_move(view, block)?;
    require(!block.condition.improved, Refusal::NothingToDo)?;
    is_clear_of_enemies(view, block)?;
    Ok(vec![instead_of_moving(view, block, [Event::Entrenched { piece: block.id }].into_iter().chain(clauses.named()))])
}

/// The events of a rally, if the block may.
pub fn rally(view: View, block: Piece) -> Result<Vec<Event>, Refusal> {
    require(block.condition.state == State::Spent, Refusal::NotSpent)?;
    has_whole_move(view, block)?;
    let clauses = view.clauses_for(When::Rally, block);
    clauses.permit()?;
    let view = view.changed_by(clauses.effects.changes());
    let range = view.rules().blocks.rally_range;
    let supplies = |friend: Piece| friend.is_unpacked() && friend.base.is_within(range, block.base);
    require(view.units_of(block.army).any(supplies), Refusal::NoBaggageNear(range))?;
    is_clear_of_enemies(view, block)?;
    Ok([Event::Rallied { piece: block.id }].into_iter().chain(clauses.named()).collect())
}

fn fight(view: View, block: Piece, to_the_end: bool) -> Checked {
    let (Contact { attacker, open, .. }, made) = touching_enemy(view, block)?;
    require(open || !view.is_match(), Refusal::NotFighting)?;
    Ok(made
        .into_iter()
        .chain([BlocksTask::Open { attacker }.into(), BlocksTask::Round { attacker, to_the_end }.into()])
        .collect())
}

fn break_off(view: View, block: Piece) -> Checked {
    let contact = view.progress().contact_of(block.id).ok_or(Refusal::NotFighting)?;
    require(contact.open, Refusal::NoRoundYet)?;
    let side = if contact.attacker == block.id { Side::Attacker } else { Side::Defender };
    let sides = view.combat([piece(view, contact.attacker)?, piece(view, contact.defender)?], *contact);
    let fight = sides.fight();
    let (towards, distance) = (sides.ways_out[side], sides.view_for(&fight, side).rules().blocks.retreat);
    let retreat = Retreat { piece: block.id, towards, distance, manner: Manner::Retreat, forced: false };
    require(!withdrawal(view, block, retreat).blocked, Refusal::NoWayBack)?;
    let regroup = Regroup::new(view, *contact, Side::BOTH.map(|each| each == side));
    let afterwards = after_a_fight(view, |each| {
        let results = (each == side).then_some(CombatResult::Retreat).into_iter().collect();
        (contact.pieces()[each], Facts { results, ..sides.facts(&fight, each) })
    });
    let leaving = [Any::Announce(vec![Event::BrokeOff { piece: block.id }]), Any::Retreat(retreat)];
    Ok(leaving.into_iter().chain(afterwards).chain([BlocksTask::Regroup(regroup).into()]).collect())
}

fn alter(view: View, command: CommandId) -> Checked {
    require(view.is_match(), Refusal::MatchOnly)?;
    let (cup, own) = (&view.progress().cup, Chit::Of(command));
    let is_drawn = cup.drawn == Some(own);
    require(view.headquarters(command).is_some(), Refusal::CannotAlter)?;
    require((is_drawn || cup.waiting.contains(&own)) && !cup.tried.contains(&command), Refusal::CannotAlter)?;
    require(cup.alterable_by[own.army(view.setting())], Refusal::TooLateToAlter)?;
    require(!cup.waiting.is_empty(), Refusal::LastChit)?;
    Ok(vec![BlocksTask::Alter(command).into()])
}

impl<'w> View<'w> {
    /// How far a gun reaches, whatever its target.
    pub fn bombard_range(self, gun: Piece<'w>) -> Inches {
        self.changed_by(self.clauses_for_fire(gun, None).effects.changes()).rules().blocks.bombard_range
    }

    /// How near its baggage a block must be to rally. None if a clause forbids it to.
    pub fn rally_range(self, block: Piece<'w>) -> Option<Inches> {
        let clauses = self.clauses_for(When::Rally, block);
        clauses.permit().ok().map(|()| self.changed_by(clauses.effects.changes()).rules().blocks.rally_range)
    }
}
