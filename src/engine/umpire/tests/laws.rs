//! Four of the five laws, over seeded random games of every battle. `twins` has the fifth.

use std::collections::BTreeSet;

use crate::engine::{
    geometry::{Point, Solid},
    rules::{Going, Inches},
    scenario::Army,
    testing::{
        bench::reloaded,
        random_clauses::under_random_clauses,
        random_play::{RandomPlayer, every_battle, play_out, snapshot},
    },
    umpire::{Decision, Event, GameSetup, Manner, Order, Seat, Umpire, View},
};

const SEATS: [Seat; 4] = [Seat::Army(Army::First), Seat::Army(Army::Second), Seat::Shared, Seat::Umpire];

/// Each battle with so many seeds, and then as many again under random clauses.
fn games(seeds: u64) -> impl Iterator<Item = GameSetup> {
    every_battle(seeds).chain(under_random_clauses(every_battle(seeds)))
}

/// No unit overlaps another, leaves the table, or has its centre on ground that it cannot enter.
pub fn assert_lawful(view: View) {
    // A charge that waits on a question is in mid-stride, and may be passing through anything.
    if view.progress().cup.drawn.is_some() && view.progress().question.is_some() {
        return;
    }
    for unit in view.units() {
        let (core, centre) = (unit.base.core().grown(Inches(-0.002)), unit.pose().at);
        assert!(
            view.units().all(|other| other.id == unit.id || !core.overlaps(&other.base.core())),
            "{unit:?} overlaps another"
        );
        assert!(
            core.corners()
                .iter()
                .all(|corner| corner.cmpge(Point::ZERO).all() && corner.cmple(view.setting().table).all())
        );
        let barred = view
            .markers()
            .any(|marker| marker.find.unwrap().going == Going::Impassable && marker.ground.contains(centre));
        let spared = unit.condition.immobilized
            || unit.keeps_to_roads()
            || view.setting().crossings.iter().any(|way| way.deck.contains(centre));
        assert!(!barred || spared, "{unit:?} is on impassable ground");
    }
}

#[test]
fn one_door_the_preview_is_the_check_and_a_refusal_changes_nothing() {
    let (mut refused, mut kinds) = (0, BTreeSet::new());
    for setup in games(8) {
        let (mut player, mut umpire) = (RandomPlayer::new(setup.seed), Umpire::deal(setup));
        while let Some(order) = player.next(&umpire) {
            let (own, entries) = (umpire.view(umpire.acting_seat(&order)), umpire.journal().len());
            let plan = match order {
                Order::Move(ref order) => Some(own.plan_move(own.piece(order.piece).unwrap(), order, &[])),
                Order::Attack { piece, target } => {
                    Some(own.plan_attack(own.piece(piece).unwrap(), own.piece(target).unwrap()))
                }
                _ => None,
            };
            let foreseen = own.check(&order);
            let before = (foreseen.is_err() && refused % 16 == 0).then(|| snapshot(umpire.view(Seat::Umpire)));
            assert_eq!(umpire.order(order), foreseen);
            assert_eq!(umpire.journal().len(), entries + usize::from(foreseen.is_ok()));
            assert!(before.is_none_or(|before| before == snapshot(umpire.view(Seat::Umpire))));
            assert!(plan.as_ref().is_none_or(|plan| plan.refusal == foreseen.clone().err()));
            refused += usize::from(foreseen.is_err());
            if foreseen.is_ok() {
                let (truth, events) = (umpire.view(Seat::Umpire), &umpire.journal()[entries].events);
                if let Some(plan) = plan.filter(|_| {
                    !events.iter().any(|event| {
                        matches!(
                            event,
                            Event::Discovered { .. }
                                | Event::StandsLost { .. }
                                | Event::Moved { manner: Manner::Retreat, .. }
                        )
                    })
                }) {
                    assert!(truth.piece(plan.piece).unwrap().pose().at.distance(plan.end.at) < 0.002, "{plan:?}");
                }
                assert_lawful(truth);
                kinds.extend(
                    events.iter().map(|event| format!("{event:?}").split([' ', '(']).next().unwrap().to_owned()),
                );
            }
        }
    }
    let unseen: Vec<_> = [
        "ChargeWrecked",
        "WorksShown",
        "TrailShown",
        "BrokeOff",
        "Asked",
        "Eliminated",
        "Ended",
        "VolleyFired",
        "MeleeRolled",
        "StandsLost",
        "Reshaped",
        "RuleApplied",
        "Became",
        "Tagged",
    ]
    .into_iter()
    .filter(|&kind| !kinds.contains(kind))
    .collect();
    assert!(refused > 1000 && unseen.is_empty(), "the games never had {unseen:?}");
}

#[test]
fn events_are_the_only_writers() {
    for setup in games(4) {
        let (mut player, mut umpire) = (RandomPlayer::new(setup.seed), Umpire::deal(setup));
        while let Some(order) = player.next(&umpire) {
            let is_over = |umpire: &Umpire| umpire.view(Seat::Shared).progress().outcome.is_some();
            if umpire.order(order).is_ok() && (umpire.journal().len() % 10 == 0 || is_over(&umpire)) {
                for seat in SEATS {
                    assert_eq!(
                        snapshot(umpire.knowledge(seat, umpire.journal().len()).view()),
                        snapshot(umpire.view(seat))
                    );
                }
            }
        }
    }
}

#[test]
fn a_game_reopened_in_mid_question_or_mid_combat_goes_on_as_if_it_had_not_been() {
    let mut reopenings = [0; 2];
    for setup in games(3) {
        let unbroken = play_out(setup.clone());
        let (mut umpire, mut left) = (Umpire::deal(setup), [3; 2]);
        for entry in &unbroken.journal()[1..] {
            umpire.order(entry.order.clone().unwrap()).unwrap();
            let kind = match umpire.view(Seat::Umpire).decision() {
                Decision::Question(_) => 0,
                Decision::Combat(_) | Decision::Fire(_) => 1,
                _ => continue,
            };
            if left[kind] > 0 {
                (umpire, left[kind], reopenings[kind]) = (reloaded(umpire), left[kind] - 1, reopenings[kind] + 1);
            }
        }
        let umpire = reloaded(umpire);
        assert!(umpire.journal() == unbroken.journal());
        assert_eq!(SEATS.map(|seat| snapshot(umpire.view(seat))), SEATS.map(|seat| snapshot(unbroken.view(seat))));
    }
    assert!(reopenings.iter().all(|&count| count >= 3), "{reopenings:?}");
}

#[test]
fn the_same_seed_and_orders_give_the_same_game_whatever_is_undone_on_the_way() {
    let mut undos = 0;
    for setup in games(3) {
        let (first, mut second) = (play_out(setup.clone()), Umpire::deal(setup));
        for (index, order) in first.journal().iter().filter_map(|entry| entry.order.clone()).enumerate() {
            second.order(order).unwrap();
            if index % 9 == 0
                && let Some(undone) = second.undo()
            {
                second.order(undone).unwrap();
                undos += 1;
            }
        }
        assert!(first.journal() == second.journal());
    }
    assert!(undos > 0, "nothing was undone");
}
