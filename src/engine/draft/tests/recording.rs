//! What is done on the demonstration table is what its script does again.

use std::collections::HashSet;

use crate::engine::{
    draft::{CheckedDraft, lesson, position},
    rules::{Inches, State},
    scenario::{Army, Scenario, Step},
    script,
    testing::{
        bench::checked,
        random_play::{RandomPlayer, every_battle, play_out, snapshot},
    },
    umpire::{Condition, Event, GameSetup, Mode, Seat, Umpire, View},
};

const ORDERS: usize = 260;

fn setup_of(scenario: &Scenario, seed: u64) -> GameSetup {
    checked(scenario, seed, Mode::Demonstration)
}

#[test]
fn a_random_demonstration_is_played_again_by_its_script_with_no_die_left_to_chance() {
    let mut kinds = HashSet::new();
    for GameSetup { battle, seed, .. } in every_battle(3) {
        let (mut lesson, mut cursor, mut player) = (battle.scenario.clone(), 0, RandomPlayer::new(seed));
        lesson::tell_pieces_apart(&mut lesson);
        let mut game = Umpire::deal(setup_of(&lesson, seed));
        for _ in 0..ORDERS {
            let entry = game.journal().len();
            if game.order(script::writable(player.demonstrate(game.view(Seat::Umpire)))).is_ok() {
                cursor = lesson::record(&mut lesson, cursor, &game, entry..entry + 1);
            }
        }
        let again = script::rehearse(setup_of(&lesson, seed), cursor);
        assert_eq!(snapshot(again.view(Seat::Shared)), snapshot(game.view(Seat::Shared)), "{} {seed}", lesson.title);
        let mut events = again.journal()[1..].iter().flat_map(|entry| &entry.events);
        assert!(events.all(|event| !matches!(event, Event::DiceUsed { drawn: 1.., .. })));
        assert_eq!(script::perform(setup_of(&lesson, seed), None).err(), None);
        kinds.extend(
            lesson
                .script
                .iter()
                .map(|step| format!("{step:?}").chars().take_while(char::is_ascii_alphabetic).collect::<String>()),
        );
    }
    let all = ["Move", "Attack", "Fight", "Shoot", "Form", "Dice", "Choose", "With", "Without", "Marker", "Overrule"];
    assert!(all.iter().all(|&kind| kinds.contains(kind)), "{kinds:?}");
}

/// All that a position keeps of a table, with places to the nearest hundredth of an inch.
fn assert_alike(was: View, now: View) {
    let units = |view: View<'_>| {
        let mut units: Vec<_> =
            view.units().map(|it| (it.identity.unwrap().key.clone(), it.base, it.condition)).collect();
        units.sort_by(|a, b| a.0.cmp(&b.0));
        units
    };
    assert_eq!(was.units().count(), now.units().count());
    for ((key, base, old), (_, new_base, new)) in units(was).into_iter().zip(units(now)) {
        assert!(base.corners().iter().zip(new_base.corners()).all(|(a, b)| a.abs_diff_eq(b, 0.005)), "{key}");
        let kept = |it: Condition| {
            (
                (it.state, it.formation, it.stands, it.mustered),
                [it.improved, it.immobilized, it.disordered, it.silenced, it.dismounted],
            )
        };
        assert_eq!(kept(old), kept(new), "{key}");
    }
    for (old, new) in was.markers().zip(now.markers()) {
        assert!(
            old.number == new.number && Army::BOTH.into_iter().all(|army| new.known_to[army] >= old.known_to[army])
        );
    }
    for old in was.works() {
        assert!(now.works().any(|new| new.found_at == old.found_at
            && (new.it.line.length() - old.it.line.length()).0.abs() < Inches::SLACK.0));
    }
    assert_eq!(was.progress().holders, now.progress().holders);
}

#[test]
fn any_moment_of_a_match_becomes_a_scenario_that_is_set_up_just_so() {
    let mut worn_or_found = 0;
    for setup in every_battle(2) {
        let game = play_out(setup.clone());
        for entries in (1..game.journal().len()).step_by(game.journal().len() / 5) {
            let taken = Umpire::take_over(&setup, &game.journal()[..entries]);
            let (scenario, was) = (position(&taken), taken.view(Seat::Umpire));
            assert_alike(was, Umpire::deal(setup_of(&scenario, 99)).view(Seat::Umpire));
            let attacks = Scenario { script: lesson::attacks(&taken), ..scenario };
            let (again, pairs) = (script::rehearse(setup_of(&attacks, 0), usize::MAX), was.progress().contacts.len());
            assert_eq!(again.view(Seat::Umpire).progress().contacts.len(), pairs, "{} {entries}", attacks.title);
            worn_or_found += was
                .units()
                .filter(|it| it.condition.state != State::Fresh)
                .count()
                .min(was.works().filter(|it| it.found_at.is_some()).count());
        }
    }
    assert!(worn_or_found > 0);
}

#[test]
fn an_order_is_moved_and_deleted_with_its_dice() {
    let (say, dice, fight) =
        (Step::Say("One.".into()), Step::Dice(vec![6]), Step::Fight { unit: "a".into(), rounds: None });
    let mut scenario =
        Scenario { script: vec![say.clone(), dice.clone(), fight.clone(), Step::Rewind], ..Scenario::empty_table() };
    assert_eq!(lesson::exchange(&mut scenario, 1, 0), 0);
    assert_eq!(scenario.script, [dice, fight, say.clone(), Step::Rewind]);
    assert_eq!(CheckedDraft::of(&scenario, None).unwrap().flaws[0].step(), Some(1));
    assert_eq!((lesson::exchange(&mut scenario, 4, 2), lesson::delete(&mut scenario, 4, 0)), (4, 2));
    assert_eq!(scenario.script, [say, Step::Rewind]);
}
