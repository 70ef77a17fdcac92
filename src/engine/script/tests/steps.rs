//! Where a script's table branches: at a rewind, and as a comparison starts.

use crate::engine::{
    rules::Switch,
    testing::bench::*,
    umpire::{Event, Seat, Umpire},
};

#[test]
fn when_a_whole_lesson_is_compared_each_side_rewinds_to_its_own_past() {
    let field = table().area("Fort", [3.0, 8.0, 7.0, 11.0]).blue(foot("a", (5.0, 6.0), 0));
    let field = field.red(foot("d", (5.0, 8.4), 180));
    let script = r#"Attack(unit: "a", target: "d"), Dice([6, 5, 1, 1, 1, 1]), Fight(unit: "a", rounds: 1),
        Chapter("Afterwards"), Dice([1]), Rewind"#;
    let history = field.scripted(script, Some(Switch::Fortifications)).unwrap().history;
    let [began, rewound] = [4, 6].map(|take| history.past(history.takes[take].rival.as_ref().unwrap()));
    assert_eq!(rewound, began);
}

#[test]
fn a_comparison_may_start_on_an_open_question() {
    let field = brigades().sized(40, 18).marker_with(r#"id: "ditches", at: (21, 9.4), radius: 2.4, number: 1"#);
    let field = field.blue(horse("h", (12.0, 9.0), 90).and("stands: 8, formation: DoubleLine"));
    let field = field.red(foot("f", (25.6, 9.0), 270).and("stands: 5"));
    let script = r#"Attack(unit: "h", target: "f"), Compare(Fortifications), Choose(PressOn)"#;
    let history = field.scripted(script, None).unwrap().history;
    let answered = history.takes[3].rival.as_ref().unwrap();
    let mut events = history.entries(answered).iter().flat_map(|entry| &entry.events);
    assert!(events.any(|event| matches!(event, Event::PressedOn { .. })));
    let track = history.tracks[answered.track].clone();
    assert!(Umpire::resume(track.setup, track.journal).view(Seat::Umpire).rules().has(&Switch::Fortifications));
}

#[test]
fn a_script_cannot_copy_its_game_without_end() {
    let field = table().blue(foot("a", (5.0, 6.0), 0)).red(foot("d", (5.0, 12.0), 180));
    let script =
        |rewinds| format!(r#"Dice([{}]), Chapter("Again"), {}"#, "1,".repeat(20_000), "Rewind,".repeat(rewinds));
    assert!(field.scripted(&script(40), None).is_ok());
    assert!(field.scripted(&script(60), None).err().unwrap().cause.contains("too often"));
}
