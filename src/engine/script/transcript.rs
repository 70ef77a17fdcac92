//! Writing down what is done on the demonstration table, as steps that do it again under any seed.

use crate::engine::{
    geometry::rounded,
    scenario::{Amendment, Choice, MarkerId, PieceId, Step},
    umpire::{Answer, Event, Move, Order, Seat, Umpire, dice_in},
};

/// The same order in round figures. Given so, it is exactly the one that its step gives.
pub fn writable(order: Order) -> Order {
    match order {
        Order::Move(order) => Order::Move(Move {
            waypoints: order.waypoints.iter().map(|&point| rounded(point, 2)).collect(),
            facing: order.facing.map(|facing| facing.rounded(1)),
            ..order
        }),
        Order::Overrule { piece, set } => {
            let (at, facing) = (set.at.map(|at| rounded(at, 2)), set.facing.map(|facing| facing.rounded(1)));
            Order::Overrule { piece, set: Amendment { at, facing, ..set } }
        }
        order => order,
    }
}

/// The steps for one entry of a game's journal: any dice that fell, and then its order.
pub fn transcribe(game: &Umpire, entry: usize) -> Vec<Step> {
    let dice: Vec<_> = dice_in(&game.journal()[entry].events).into_iter().map(i64::from).collect();
    let order = step(game, entry);
    (order.is_some() && !dice.is_empty()).then_some(Step::Dice(dice)).into_iter().chain(order).collect()
}

/// Every die that has fallen on the demonstration table, in order.
pub fn dice_of(game: &Umpire) -> Vec<u8> {
    game.journal().iter().flat_map(|entry| dice_in(&entry.events)).collect()
}

/// None for dice that are only loaded, and for the orders that only a match has.
fn step(game: &Umpire, entry: usize) -> Option<Step> {
    let battle = &game.setup().battle;
    let key = |piece: PieceId| battle.listed_piece(piece).map(|listed_piece| listed_piece.key.clone());
    let marker_key = |marker: MarkerId| battle.setting.marker(marker).key.clone();
    Some(match game.journal()[entry].order.clone()? {
        Order::Move(Move { piece, waypoints: mut via, facing, keep_facing }) => {
            let here = || Some(rounded(game.knowledge(Seat::Umpire, entry).view().piece(piece)?.pose().at, 4));
            Step::Move { unit: key(piece)?, to: via.pop().or_else(here)?, via, facing, keep_facing }
        }
        Order::Attack { piece, target } => Step::Attack { unit: key(piece)?, target: key(target)? },
        Order::Shoot { piece, target } => Step::Shoot { unit: key(piece)?, target: key(target)? },
        Order::Form { piece, formation } => Step::Form { unit: key(piece)?, formation },
        Order::Entrench { piece } => Step::Entrench { unit: key(piece)? },
        Order::Maneuver { piece } => Step::Maneuver { unit: key(piece)? },
        Order::Rally { piece } => Step::Rally { unit: key(piece)? },
        Order::BreakOff { piece } => Step::BreakOff { unit: key(piece)? },
        Order::Fight { piece, .. } => Step::Fight { unit: key(piece)?, rounds: rounds(game, entry) },
        Order::TurnWorks { marker, facing } => Step::TurnWorks { marker: marker_key(marker), facing },
        Order::Overrule { piece, set } => Step::Overrule { unit: key(piece)?, set },
        Order::Answer(answer) => Step::Choose(match answer {
            Answer::Recoil => Choice::Recoil,
            Answer::PressOn => Choice::PressOn,
            Answer::Roll => Choice::Roll,
            Answer::Link => Choice::Link,
            Answer::BreakThrough => Choice::Breakthrough,
            Answer::Piece(piece) => Choice::Unit(key(piece)?),
            Answer::Decline => Choice::Decline,
        }),
        Order::Concede(army) => Step::Concede(battle.setting.armies[army].name.clone()),
        Order::Flip { switch, on: true } => Step::With(switch),
        Order::Flip { switch, on: false } => Step::Without(switch),
        Order::FixMarker { marker, number } => Step::Marker { id: marker_key(marker), number: number.into() },
        Order::BeginTurn(turn) => Step::Turn(turn),
        Order::EndTurn => Step::EndTurn,
        Order::Sit(_)
        | Order::LoadDice(_)
        | Order::EndMove
        | Order::HoldFire { .. }
        | Order::Fire
        | Order::Alter { .. } => {
            return None;
        }
    })
}

/// None if the fight ended, so that the other side of a comparison fights to its own end too.
fn rounds(game: &Umpire, entry: usize) -> Option<u16> {
    let defenders = game.journal()[entry].events.iter().filter_map(defender_in);
    let (defenders, after) = (defenders.collect::<Vec<_>>(), game.knowledge(Seat::Umpire, entry + 1));
    let progress = after.view().progress();
    let is_engaged = progress.contacts.iter().any(|contact| defenders.contains(&contact.defender));
    let may_go_on = progress.question.as_ref().is_some_and(|question| question.topic.may_renew_a_fight());
    (is_engaged || may_go_on).then_some(defenders.len().max(1) as u16)
}

/// The defender in a round or a melee.
pub fn defender_in(event: &Event) -> Option<PieceId> {
    match *event {
        Event::RoundRolled { pieces: [_, defender], .. } | Event::MeleeRolled { pieces: [_, defender], .. } => {
            Some(defender)
        }
        _ => None,
    }
}
