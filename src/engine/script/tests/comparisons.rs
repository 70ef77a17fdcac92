//! The same orders and the same dice, with and without a rule.

use crate::engine::{
    rules::Switch,
    script,
    script::PlayHistory,
    testing::{
        bench::{library_rule, *},
        random_play::{every_battle, play_out},
    },
    umpire::{Entry, Event, Refusal, dice_in},
};
#[cfg(feature = "gui")]
use crate::film::timeline::tests::silent_film;

/// Blue's `a` faces `d` in a fort, and `b` faces `e` in the open.
fn two_fights() -> TestTable {
    let field =
        table().area("Fort", [3.0, 8.0, 7.0, 11.0]).blue(foot("a", (5.0, 6.0), 0)).blue(foot("b", (15.0, 6.0), 0));
    field.red(foot("d", (5.0, 8.4), 180)).red(foot("e", (15.0, 8.4), 180))
}

const ATTACKS: &str = r#"Attack(unit: "a", target: "d"), Attack(unit: "b", target: "e"),"#;

/// The dice of each round of each step that has any, on the script's own side and on its rival's.
fn rounds(history: &PlayHistory) -> [Vec<Vec<Vec<u8>>>; 2] {
    let thrown = |entries: &[Entry]| {
        let events = entries.iter().flat_map(|entry| &entry.events);
        let throws =
            events.filter_map(|event| if let Event::RoundRolled { throws, .. } = event { Some(throws) } else { None });
        throws.map(|[attacker, defender]| [&attacker.faces[..], &defender.faces].concat()).collect::<Vec<_>>()
    };
    [false, true].map(|rival| {
        let footage = history.takes.iter().filter_map(|take| if rival { take.rival.as_ref() } else { Some(&take.own) });
        footage.map(|footage| thrown(history.entries(footage))).filter(|rounds| !rounds.is_empty()).collect()
    })
}

#[test]
fn an_extra_round_on_one_side_never_shifts_the_later_dice() {
    let script = format!(
        r#"{ATTACKS} Dice([6, 5, 1, 1, 1, 1,  6, 6, 4, 2, 2, 2,  6, 6, 6, 3, 3, 3]), Fight(unit: "a"), Fight(unit: "b")"#
    );
    let [own, rival] = rounds(&two_fights().scripted(&script, Some(Switch::Fortifications)).unwrap().history);
    assert_eq!(own, [[[6, 5, 1, 1, 1, 1]], [[6, 6, 4, 2, 2, 2]]]);
    // The fort holds, so the rival needs a second round. It takes the dice that the script never uses.
    assert_eq!(rival, [vec![[6, 5, 1, 1, 1, 1], [6, 6, 6, 3, 3, 3]], vec![[6, 6, 4, 2, 2, 2]]]);
}

#[test]
fn seeded_dice_are_paired_too_and_a_comparison_never_changes_the_lesson() {
    let script = format!(r#"{ATTACKS} Fight(unit: "a"), Fight(unit: "b")"#);
    let mut uneven = 0;
    for seed in 0..40 {
        let field = two_fights().seed(seed);
        let [own, rival] = rounds(&field.scripted(&script, Some(Switch::Fortifications)).unwrap().history);
        assert_eq!(own, rounds(&field.scripted(&script, None).unwrap().history)[0]);
        assert!(own[0].iter().zip(&rival[0]).all(|(a, b)| a == b) && own[1] == rival[1], "seed {seed}");
        uneven += usize::from(own[0].len() != rival[0].len());
    }
    assert!(uneven >= 5, "only {uneven} fights ran to different lengths");
}

#[cfg(feature = "gui")]
#[test]
fn a_side_that_cannot_obey_says_so_and_holds_but_an_order_that_neither_can_is_refused() {
    let round = r#"Dice([6, 5, 1, 1, 1, 1]), Fight(unit: "a", rounds: 1),"#;
    let script = |rounds| format!("{ATTACKS} Compare(Fortifications), {}", round.repeat(rounds));
    let history = two_fights().scripted(&script(2), None).unwrap().history;
    let last = history.takes.last().unwrap();
    assert_eq!(last.own.halt.as_ref().map(|halt| &halt.refusal), Some(&Refusal::NotFighting));
    assert!(last.own.entries.is_empty() && last.rival.as_ref().unwrap().halt.is_none());
    let film = silent_film(&history);
    let [without, with] = &film.shots[film.shots.len() - 2].panes[..] else { panic!("the screen is not split") };
    assert!(without.notice.as_ref().unwrap().ends_with("This side holds.") && with.notice.is_none());
    assert_eq!([&without.verdict, &with.verdict], ["d: spent, and retreats", "d: eliminated"]);
    assert!(two_fights().scripted(&script(3), None).err().unwrap().cause.starts_with("step 9 is refused"));
}

#[cfg(feature = "gui")]
#[test]
fn a_caption_tells_the_difference_and_then_what_is_the_same() {
    let script = r#"Attack(unit: "a", target: "d"), Dice([6, 1, 1, 6, 1, 1]), Fight(unit: "a", rounds: 1)"#;
    let history = two_fights().scripted(script, Some(Switch::Fortifications)).unwrap().history;
    let shots = silent_film(&history).shots;
    assert_eq!(
        shots[shots.len() - 2].told,
        "Without Fortifications: One hit leaves d spent. With the rule: The fort absorbs the hit. \
         Either way: In return, one hit leaves a spent."
    );
}

#[cfg(feature = "gui")]
#[test]
fn what_is_said_of_one_unit_is_not_taken_for_the_same_words_about_the_other() {
    let script = r#"Attack(unit: "a", target: "d"), Dice([6, 6, 1, 6, 6, 1]), Fight(unit: "a", rounds: 1)"#;
    let history = two_fights().scripted(script, Some(Switch::Fortifications)).unwrap().history;
    let shots = silent_film(&history).shots;
    let told = &shots.iter().find(|it| it.told.contains("Either way")).unwrap().told;
    assert!(
        told.starts_with("Without Fortifications: The first hit leaves d spent. The second drives it back."),
        "{told}"
    );
    assert!(
        told.ends_with("Either way: In return, the first hit leaves a spent. The second drives it back."),
        "{told}"
    );
}

#[test]
fn a_comparison_ends_with_its_chapter() {
    let script = format!(r#"Compare(Fortifications), {ATTACKS} Chapter("Alone"), Fight(unit: "a")"#);
    let takes = two_fights().scripted(&script, None).unwrap().history.takes;
    assert_eq!(
        takes.iter().map(|take| take.rival.is_some()).collect::<Vec<_>>(),
        [false, true, true, true, false, false]
    );
}

#[test]
fn a_saved_battle_is_compared_on_the_same_dice_until_the_two_games_part() {
    let (mut paired, mut parted) = (0, 0);
    for setup in every_battle(2) {
        let game = play_out(setup);
        let history = script::replay(&game, Some(&library_rule("stout-forts")));
        let compared = || history.takes.iter().filter_map(|take| Some([&take.own, take.rival.as_ref()?]));
        for sides in compared() {
            let [own, rival] = sides
                .map(|side| history.entries(side).iter().flat_map(|entry| dice_in(&entry.events)).collect::<Vec<_>>());
            assert_eq!(own.first(), rival.first().or(own.first()));
            paired += own.len().min(rival.len());
        }
        assert_eq!(history.takes.last().unwrap().own.entries.end, game.journal().len());
        let history = script::replay(&game, Some(&Switch::VariableTerrain));
        assert!(history.takes.iter().rev().skip(1).all(|take| take.rival.is_some()));
        parted += usize::from(history.takes.last().unwrap().rival.is_none());
        #[cfg(feature = "gui")]
        if history.takes.last().unwrap().rival.is_none() {
            let shots = silent_film(&history).shots;
            let card = shots
                .iter()
                .position(|it| it.card.as_ref().is_some_and(|it| it.title == "The two games part here"))
                .unwrap();
            assert!(
                shots[..=card].iter().all(|it| it.panes.len() == 2)
                    && shots[card + 1..].iter().all(|it| it.panes.len() == 1)
            );
        }
    }
    assert!(paired > 30 && parted > 7, "{paired} dice were paired, and {parted} games parted");
}
