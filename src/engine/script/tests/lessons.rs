//! Each built-in lesson comes out as its captions say.

use std::time::Duration;

use strum::VariantArray;

use crate::engine::{
    rules::{Fortification, Going, MarkerGround, RuleSet, State, WorksKind},
    save::LoadedScenario,
    scenario::{BuiltIn, BuiltInKind, Finder, Overrides, Step, TerrainExample},
    script::{PlayHistory, PlayedEntries, PlayedStep},
    testing::bench::*,
    umpire::{Event, Umpire},
};
#[cfg(feature = "gui")]
use crate::film::timeline::tests::silent_film;

struct Lesson(PlayHistory);

impl Lesson {
    fn named(name: &str) -> Self {
        Self(built_in_lesson(name).perform(0, None).unwrap().history)
    }

    /// The `nth` step, from 1, that orders this unit.
    fn take(&self, unit: &str, nth: usize) -> &PlayedStep {
        let orders = |step: &Step| step.pieces().first().is_some_and(|&(_, key)| key == unit);
        self.0.takes.iter().filter(|take| self.0.step(take).is_some_and(orders)).nth(nth - 1).unwrap()
    }

    fn table(&self, footage: &PlayedEntries) -> Play {
        let track = &self.0.tracks[footage.track];
        Play(Umpire::resume(track.setup.clone(), track.journal[..footage.entries.end].to_vec()))
    }

    fn after(&self, unit: &str, nth: usize) -> Play {
        self.table(&self.take(unit, nth).own)
    }

    /// The same, on the other side of a comparison.
    fn rival_after(&self, unit: &str, nth: usize) -> Play {
        self.table(self.take(unit, nth).rival.as_ref().unwrap())
    }

    fn before_the_rewind(&self) -> Play {
        let rewind = self.0.takes.iter().position(|take| self.0.step(take) == Some(&Step::Rewind));
        self.table(&self.0.takes[rewind.unwrap() - 1].own)
    }

    fn end(&self) -> Play {
        self.table(&self.0.takes.last().unwrap().own)
    }
}

fn y_of(play: &Play, unit: &str) -> f64 {
    play.piece(unit).pose().at.y
}

fn stands(play: &Play, unit: &str) -> (u8, bool) {
    (play.piece(unit).condition.stands, play.piece(unit).condition.disordered)
}

#[cfg(feature = "gui")]
#[test]
fn there_are_twelve_and_each_lasts_one_to_three_minutes() {
    let lessons: Vec<_> =
        BuiltIn::all().into_iter().filter(|built_in| built_in.shelf == BuiltInKind::Lessons).collect();
    assert_eq!(lessons.len(), 12, "a new lesson needs a test of its own here");
    for BuiltIn { name, .. } in lessons {
        let length = silent_film(&Lesson::named(name).0).length();
        assert!((Duration::from_secs(60)..=Duration::from_secs(180)).contains(&length), "{name}: {length:?}");
    }
}

#[test]
fn scouting_tells_one_army_until_the_other_looks() {
    let lesson = Lesson::named("scouting");
    assert_eq!(lesson.after("rifles", 1).marker("rye").known_to, [true, false]);
    assert!(y_of(&lesson.after("rifles", 1), "rifles") < 3.6 && lesson.after("ninth", 1).marker("rye").is_face_up());
    assert!(!lesson.after("hussars", 1).marker("copse").is_face_up());
    assert!(lesson.rival_after("hussars", 1).marker("copse").is_face_up());
}

#[test]
fn blundering_guns_stick_fire_and_are_captured() {
    let (lesson, end) = (Lesson::named("blundering-guns"), Lesson::named("blundering-guns").end());
    assert!(end.marker("corn").is_face_up() && !end.piece("first").condition.immobilized);
    assert_eq!(stands(&lesson.after("foot", 1), "foot"), (4, false));
    assert!(end.piece("second").condition.immobilized && end.piece("rebels").condition.disordered);
    assert_eq!(end.piece("second").condition.captured_by, Some(RED));
}

#[test]
fn a_charge_into_a_river_loses_a_quarter_where_a_scout_loses_nothing() {
    let lesson = Lesson::named("impassable-charge");
    assert_eq!([1, 2].map(|nth| stands(&lesson.after("dragoons", nth), "dragoons")), [(6, false), (8, false)]);
    assert!(y_of(&lesson.after("dragoons", 1), "dragoons") < 9.4);
    assert_eq!([stands(&lesson.end(), "lancers"), stands(&lesson.end(), "east")], [(6, false), (4, true)]);
}

#[test]
fn at_ditches_a_recoil_keeps_order_and_pressing_on_loses_the_melee() {
    let (lesson, recoiled) = (Lesson::named("ditches"), Lesson::named("ditches").before_the_rewind());
    assert_eq!(stands(&recoiled, "dragoons"), (6, false));
    assert!(recoiled.piece("dragoons").base.gap(recoiled.piece("foot").base).0 > 8.0);
    assert_eq!([stands(&lesson.end(), "dragoons"), stands(&lesson.end(), "foot")], [(6, true), (5, false)]);
}

#[test]
fn hidden_works_show_when_scouted_and_absorb_a_hit() {
    let lesson = Lesson::named("hidden-works");
    let held = lesson.after("ninth", 2);
    assert_eq!(held.truth().fortification(held.piece("ninth")), Some(Fortification::Works(WorksKind::Breastworks)));
    assert_eq!([&held, &lesson.after("guards", 1)].map(|play| play.seen_by(BLUE).works().count()), [0, 1]);
    assert_eq!(["ninth", "guards"].map(|unit| lesson.end().state(unit)), [State::Fresh, State::Spent]);
}

#[test]
fn works_on_a_slope_are_public_can_be_turned_and_win_the_melee() {
    let lesson = Lesson::named("works-on-a-slope");
    let facing = |play: Play| play.seen_by(BLUE).works().next().map(|works| works.it.bearing().degrees().round());
    assert_eq!([facing(lesson.after("holders", 1)), facing(lesson.end())], [Some(180.0), Some(160.0)]);
    assert_eq!(["holders", "attackers"].map(|unit| stands(&lesson.end(), unit).1), [false, true]);
}

#[test]
fn trails_follow_the_clock_or_link_two_towns() {
    let lesson = Lesson::named("trails");
    let events = lesson.0.takes.iter().flat_map(|take| lesson.0.entries(&take.own)).flat_map(|entry| &entry.events);
    let hours =
        events.filter_map(|event| if let Event::TrailShown { hours, .. } = event { Some(*hours) } else { None });
    assert_eq!(hours.collect::<Vec<_>>(), [Some([3, 8]), Some([6, 11]), None]);
    lesson.after("column", 1).assert_at("column", (8.6, 11.1));
    assert_near(lesson.end().truth().trails().last().unwrap().1.points()[0], (26.0, 12.0));
}

#[test]
fn a_fort_holds_against_two_hits_and_falls_to_four() {
    let lesson = Lesson::named("forts");
    let (with, without) = (lesson.after("fourth", 2), lesson.rival_after("fourth", 2));
    assert_eq!([with.state("ninth"), without.state("ninth")], [State::Spent; 2]);
    assert!(y_of(&with, "ninth") == 3.95 && y_of(&without, "ninth") > 5.2);
    assert_eq!((y_of(&lesson.after("fourth", 3), "ninth"), lesson.end().state("ninth")), (3.95, State::Eliminated));
}

#[test]
fn an_improved_position_holds_even_flanked_unless_the_switch_is_on() {
    let lesson = Lesson::named("improved-positions");
    let tables = [
        lesson.after("fourth", 2),
        lesson.rival_after("fourth", 2),
        lesson.after("rifles", 4),
        lesson.rival_after("rifles", 4),
    ];
    assert_eq!(tables.map(|play| play.piece("ninth").condition.improved), [true, false, true, false]);
    assert_eq!(lesson.after("rifles", 1).hits_on("rifles", "ninth"), [3, 5]);
}

#[test]
fn behind_walls_elite_is_only_spent_by_three_hits_and_militia_stays_for_two() {
    let lesson = Lesson::named("elite-and-militia");
    assert_eq!(lesson.after("fourth", 2).state("guards"), State::Spent);
    assert_eq!(lesson.after("fifth", 2).state("levy"), State::Fresh);
    assert!(y_of(&lesson.rival_after("fifth", 2), "levy") > 6.0);
    assert_eq!((lesson.end().state("levy"), y_of(&lesson.end(), "levy")), (State::Spent, 4.55));
}

#[test]
fn with_both_house_rules_found_works_fortify_and_the_farm_holds() {
    let end = Lesson::named("both-house-rules").end();
    assert_eq!(["hussars", "fusiliers", "guards"].map(|unit| end.state(unit)), [State::Spent; 3]);
    assert!(end.truth().fortification(end.piece("rifles")).is_some() && y_of(&end, "fusiliers") == 7.5);
}

#[test]
fn the_tour_shows_the_lot() {
    let end = Lesson::named("tour").end();
    assert_eq!(
        [end.truth().works().count(), end.seen_by(RED).works().count(), end.truth().trails().count()],
        [2, 1, 1]
    );
    assert!(end.piece("battery").condition.immobilized && end.piece("hussars").condition.pressed_on);
    assert_eq!(
        ["lancers", "ninth", "levy", "guards"].map(|unit| end.state(unit) == State::Spent),
        [true, true, true, false]
    );
    assert_eq!(["ninth", "levy"].map(|unit| y_of(&end, unit)), [11.95, 3.4]);
}

#[test]
fn every_cell_of_the_terrain_table_can_be_found_in_every_way() {
    for (ground, number) in
        MarkerGround::ALL.into_iter().flat_map(|ground| (1..=12).map(move |number| (ground, number)))
    {
        for (finder, rule_set) in
            Finder::VARIANTS.iter().copied().flat_map(|it| [(it, RuleSet::Blocks), (it, RuleSet::Brigades)])
        {
            let terrain_example = TerrainExample { ground, number, finder, rule_set };
            let lesson = LoadedScenario::read(terrain_example.source(), &Overrides::default())
                .and_then(|it| it.perform(0, None));
            let play = Play(lesson.unwrap_or_else(|faults| panic!("{terrain_example:?}: {faults}")).umpire);
            let (marker, unit) = (play.marker("m"), play.piece("finder").condition);
            let (is_barred, trips) =
                (marker.find.unwrap().going == Going::Impassable, marker.find.unwrap().trips_horses());
            assert_eq!((marker.site.ground, marker.number, marker.known_to[BLUE]), (ground, Some(number), true));
            assert_eq!(unit.immobilized, is_barred && finder == Finder::Gun, "{terrain_example:?}");
            assert_eq!(
                unit.state != State::Fresh,
                (is_barred || trips) && finder == Finder::Charge,
                "{terrain_example:?}"
            );
        }
    }
}
