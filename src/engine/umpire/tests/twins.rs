//! The fifth law: change any secret that an army has not met, and all that it can see stays the same.

use std::sync::Arc;

use strum::VariantArray;

use crate::engine::{
    prose,
    prose::LoggedKnowledge,
    rules::{Feature, Going, HIGHEST_NUMBER, Inches, MarkerGround, Quality, clause::When},
    scenario::{AreaId, Army, Battle, MarkerId, Scenario},
    testing::{
        random_clauses::under_random_clauses,
        random_play::{RandomPlayer, every_battle, play_out, snapshot},
    },
    umpire::{Decision, Event, GameSetup, MarkerView, Seat, Umpire},
};

/// Another number for a marker, under which the enemy's orders so far would have done visibly the same.
fn other_number(marker: MarkerView, setup: &GameSetup) -> u8 {
    let (number, find) = (marker.number.unwrap(), marker.find.unwrap());
    let has_had_effect = find.going == Going::Impassable
        || find.feature == Some(Feature::Trail)
        || marker.site.ground == MarkerGround::River;
    let awaited = setup.battle.listed_pieces.iter().any(|listed_piece| listed_piece.base.overlaps(marker.ground));
    match marker.known_to == [false; 2] && !awaited && marker.site.ground != MarkerGround::River {
        true => number % HIGHEST_NUMBER + 1,
        false if has_had_effect => number,
        false => HIGHEST_NUMBER,
    }
}

/// The areas, and markers in the open, in which a unit has come under fire. Their cover has told, if not their finds.
fn fired_into(game: &Umpire) -> Vec<Result<AreaId, MarkerId>> {
    let (mut truth, mut places) = (game.knowledge(Seat::Umpire, 0), Vec::new());
    for event in game.seen_by(Seat::Umpire, 0..game.journal().len()) {
        if let Event::VolleyFired { target, .. } | Event::RoundRolled { pieces: [_, target], .. } = event {
            let view = truth.view();
            places.extend(view.markers_under(view.piece(target).unwrap()).map(|it| it.site.area.ok_or(it.id)));
        }
        truth.witness(&event);
    }
    places
}

/// The scenario of `game` with every secret changed that `army` has not met by now.
fn twin_of(game: &Umpire, army: Army) -> Scenario {
    let (truth, setup) = (game.view(Seat::Umpire), game.setup());
    let mut twin = setup.battle.scenario.clone();
    twin.house_rules.clone_from(&setup.rules.switches);
    let fired_into = fired_into(game);
    for (listed, marker) in twin.markers.iter_mut().zip(truth.markers()) {
        let number = if marker.known_to[army] || fired_into.contains(&marker.site.area.ok_or(marker.id)) {
            marker.number.unwrap()
        } else {
            other_number(marker, setup)
        };
        (listed.number, listed.one_of) = (Some(number.into()), None);
    }
    let seen: Vec<_> = game.seen_by(Seat::Army(army), 0..game.journal().len()).collect();
    let was_shown =
        |key: &str| seen.iter().any(|event| matches!(event, Event::Shown { identity, .. } if identity.key == key));
    let enemies = &mut twin.armies[army.enemy() as usize].units;
    for unit in enemies.iter_mut().filter(|unit| !was_shown(&unit.id)) {
        unit.quality = if unit.quality == Quality::Elite { Quality::Militia } else { Quality::Elite };
        unit.tags = if unit.tags.is_empty() { vec!["light".to_owned(), "tired".to_owned()] } else { Vec::new() };
        (unit.id, unit.name) = (format!("{} in disguise", unit.id), Some("Somebody else".to_owned()));
    }
    // The order of the list is a secret too, wherever it decides nothing that has been seen.
    if !seen.iter().any(|event| matches!(event, Event::WorksShown { .. })) {
        enemies.reverse();
    }
    twin
}

/// The same orders, in a scenario with other secrets.
pub fn play_twin(game: &Umpire, army: Army) -> Umpire {
    let battle = Arc::new(
        Battle::survey(twin_of(game, army), &game.setup().rules, None).and_then(|(it, flaws)| flaws.or(it)).unwrap(),
    );
    let mut twin = Umpire::deal(GameSetup { battle, ..game.setup().clone() });
    // The enemy's orders about works or trails that the twin lacks are its own affair.
    game.journal().iter().filter_map(|entry| entry.order.clone()).for_each(|order| _ = twin.order(order));
    twin
}

/// Under clauses, a disguised block may have to turn face up, or be unable to make a move that the original made.
pub fn has_shown_its_difference(game: &Umpire, twin: &Umpire, army: Army) -> bool {
    let has_clauses = When::VARIANTS.iter().any(|&when| game.setup().rules.has_clauses(when));
    let is_disguised = |event| matches!(event, Event::Shown { identity, .. } if identity.key.ends_with("in disguise"));
    has_clauses
        && (twin.journal().len() != game.journal().len()
            || twin.seen_by(Seat::Army(army), 0..twin.journal().len()).any(is_disguised))
}

/// Everything that the army could be shown, or could ask.
fn all_it_can_tell(game: &Umpire, army: Army) -> Vec<String> {
    let record = LoggedKnowledge::after(game.setup(), Seat::Army(army), game.journal());
    let view = record.view();
    let mut told: Vec<_> = record.log.lines.iter().map(|line| format!("{line:?}")).chain([snapshot(view)]).collect();
    told.extend(game.seen_by(Seat::Army(army), 0..game.journal().len()).map(|event| format!("{event:?}")));
    for piece in view.units_of(army).filter(|&piece| view.has_orders_left(piece)).take(3) {
        told.push(format!("{:?}", view.reach(piece, &[], false)));
        for enemy in view.units_of(army.enemy()) {
            told.push(format!("{:?}", (view.volley(&[piece.id], enemy), view.uncounted_in_fire(piece, enemy))));
            told.push(format!(
                "{:?}",
                (
                    view.plan_attack(piece, enemy),
                    view.forecast(piece, enemy).map(|it| (it.fight, it.odds, it.uncounted)),
                    prose::explain_piece(view, enemy)
                )
            ));
        }
    }
    told.extend(view.markers().map(|marker| format!("{:?}", prose::explain_ground(view, marker.site.at, Inches(0.5)))));

    let mut player = RandomPlayer::new(1);
    for order in (0..30).filter_map(|_| player.choose(view)) {
        told.push(format!("{order:?} {:?}", game.view(Seat::Army(army)).check(&order)));
    }
    told
}

/// Hands `compare` a game and its twin, at many moments of many games, with the army that must not tell them apart.
pub fn for_each_twin(mut compare: impl FnMut(&Umpire, &Umpire, Army)) {
    let mut compared = 0;
    for setup in every_battle(4).chain(under_random_clauses(every_battle(4))) {
        let whole = play_out(setup.clone());
        let mut game = Umpire::deal(setup.clone());
        let mut last = (0, None);
        for entry in &whole.journal()[1..] {
            game.order(entry.order.clone().unwrap()).unwrap();
            let view = game.view(Seat::Umpire);
            let Decision::Move(chit) = view.decision() else { continue };
            let (army, turn) = (chit.army(view.setting()), view.progress().turn);
            // Once for each army in every other turn.
            if turn % 2 == 0 || last.0 == turn && last.1 != Some(army.enemy()) {
                continue;
            }
            last = (turn, (last.0 != turn).then_some(army));
            let twin = play_twin(&game, army);
            if has_shown_its_difference(&game, &twin, army) {
                continue;
            }
            // Late in a small battle there may be no secret left.
            if snapshot(view) != snapshot(twin.view(Seat::Umpire)) {
                compare(&game, &twin, army);
                compared += 1;
            }
        }
    }
    assert!(compared >= 80, "only {compared} twins were compared");
}

pub fn assert_alike(game: &Umpire, twin: &Umpire, army: Army) {
    let [original, changed] = [game, twin].map(|game| all_it_can_tell(game, army));
    let clauses = || prose::rule_sheet(&game.setup().battle.setting.title, &game.setup().rules);
    original.iter().zip(&changed).for_each(|(original, changed)| assert_eq!(original, changed, "{}", clauses()));
    assert_eq!(original.len(), changed.len());
}

#[test]
fn twins_look_alike() {
    for_each_twin(assert_alike);
}
