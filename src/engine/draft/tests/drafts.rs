//! Editing: the history, the files that come of it, and what survives a crash.

use std::{fs, path::Path};

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use strum::VariantArray;

use crate::engine::{
    draft::{CheckedDraft, Draft, Edit, ScenarioItem, UndoGroup, scatter},
    geometry::Point,
    ron::{Source, tidy},
    rules::{Arm, Bearing, Degrees, Inches, MarkerGround, RuleSet},
    save::{EditedScenario, Folders, Game, OverwriteWarning},
    scenario::{Army, Battle, BuiltIn, Picture, Scan, Scenario, Step, Terrain, TerrainKind},
    umpire::{Mode, Seating, Umpire, laid_out},
};

fn built_in(name: &str) -> EditedScenario {
    EditedScenario::open(BuiltIn::named(name).unwrap().source()).unwrap()
}

fn reopened(path: &Path) -> EditedScenario {
    EditedScenario::open(Source::read(path, Battle::LIMIT).unwrap()).unwrap()
}

fn edited(name: &str, edits: impl IntoIterator<Item = Edit>) -> Scenario {
    let mut scenario = Scenario::clone(built_in(name).scenario());
    edits.into_iter().for_each(|edit| _ = edit.apply(&mut scenario));
    scenario
}

fn named(scenario: &Scenario, id: &str) -> ScenarioItem {
    ScenarioItem::all(scenario).into_iter().find(|thing| thing.id(scenario) == Some(id)).unwrap()
}

/// An edit that is made to suit whatever scenario it meets.
#[derive(Clone, Debug)]
struct Whim {
    kind: u8,
    things: Vec<Index>,
    shares: Vec<(f64, f64)>,
    words: String,
}

fn whim() -> impl Strategy<Value = Whim> {
    let (things, shares) =
        (prop::collection::vec(any::<Index>(), 1..5), prop::collection::vec((-0.1..1.1, -0.1..1.1), 1..7));
    (0..15_u8, things, shares, "[a-c\"\\\\'/é́\n\r\t木 ]{0,6}").prop_map(|(kind, things, shares, words)| Whim {
        kind,
        things,
        shares,
        words,
    })
}

impl Whim {
    fn edit(self, scenario: &Scenario) -> Edit {
        let (all, first) = (ScenarioItem::all(scenario), self.things[0]);
        let things: Vec<_> = self.things.iter().filter(|_| !all.is_empty()).map(|index| *index.get(&all)).collect();
        let points: Vec<_> = self.shares.into_iter().map(|share| Point::from(share) * scenario.table).collect();
        let (army, at) = (*first.get(&Army::BOTH), points[0]);
        match self.kind {
            0 => Edit::Draw(*first.get(TerrainKind::VARIANTS), points),
            1 => Edit::PlaceMarkers(points),
            2 => Edit::PlaceObjective(at),
            3 => Edit::PlaceCommand(army, at),
            4 => Edit::PlaceUnit(
                army,
                *first.get(&[Arm::Infantry, Arm::Cavalry, Arm::Artillery, Arm::Baggage]),
                at,
                None,
            ),
            5 => Edit::Reshape(first.index(scenario.terrain.len() + 1), points),
            6 => Edit::Shift(things, at / 4.0),
            7 => Edit::Turn(things, Degrees(at.x * 20.0)),
            8 => Edit::Duplicate(things, at / 4.0),
            9 => Edit::Delete(things),
            10 => Edit::ChangeSides(things),
            11 => Edit::Rename(things.first().copied().unwrap_or(ScenarioItem::Marker(0)), self.words),
            12 => Edit::RenameArmy(army, self.words),
            13 => Edit::ChangeRules(*first.get(&RuleSet::BOTH)),
            _ => Edit::Revise(Box::new(Scenario { about: self.words, ..scenario.clone() })),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_edits_undo_to_the_start_and_every_state_saves_faults_and_all(
        built_in in select(BuiltIn::all()),
        whims in prop::collection::vec(whim(), 1..16),
    ) {
        let mut draft = Draft::new(Scenario::parse(&built_in.source()).unwrap()).unwrap();
        let mut states = vec![draft.scenario().clone()];
        for whim in whims {
            draft.change(None, |scenario| whim.edit(scenario).apply(scenario)).unwrap();
            let text = tidy(draft.scenario()).unwrap();
            prop_assert_eq!(&Scenario::parse(&Source::new("draft", &text)).unwrap(), &**draft.scenario(), "{}", text);
            states.push(draft.scenario().clone());
        }
        states.dedup();
        let checked = CheckedDraft::of(draft.scenario(), None).unwrap().rehearsed();
        prop_assert!(laid_out(&checked.setup.battle).len() >= checked.setup.battle.listed_pieces.len());
        for state in states.iter().rev().skip(1) {
            draft.undo();
            prop_assert_eq!(draft.scenario(), state);
        }
        prop_assert!(draft.before().is_none());
        for state in &states[1..] {
            draft.redo();
            prop_assert_eq!(draft.scenario(), state);
        }
    }
}

#[test]
fn every_built_in_file_opens_saves_and_reopens_the_same() {
    let folder = tempfile::tempdir().unwrap();
    for BuiltIn { name, .. } in BuiltIn::all() {
        let (mut copy, path) = (built_in(name), folder.path().join(format!("{name}.ron")));
        assert_eq!(copy.path(), None, "a copy has no file");
        copy.save(&path).unwrap();
        assert_eq!(reopened(&path).scenario(), built_in(name).scenario());
        assert!(reopened(&path).finished().is_ok());
        let text = fs::read_to_string(&path).unwrap();
        assert!(
            ["None", "Some(", ".0,", ".0)", "false", "[]", "\\'"]
                .iter()
                .all(|clutter| !text.contains(clutter) || *clutter == "false" && text.contains("entrenching: false")),
            "{text}"
        );
    }
}

#[test]
fn a_file_is_written_as_a_person_would_write_it() {
    let mut scenario =
        Scenario { script: vec![Step::Rewind, Step::Say("It's \"hot\".".into())], ..Scenario::empty_table() };
    let outline = (0..14).map(|nth| Point::splat(7.0) + Bearing::from(f64::from(nth) * 25.0).direction() * 3.0);
    Edit::Draw(TerrainKind::Field, outline.collect()).apply(&mut scenario);
    Edit::PlaceUnit(Army::First, Arm::Cavalry, Point::new(2.004, 1.5), None).apply(&mut scenario);
    let expected = r#"(
    format: 1,
    title: "Untitled",
    rules: Blocks,
    house_rules: [VariableTerrain, Fortifications],
    table: (20, 15),
    terrain: [
        Field(id: "field-1", outline: [(7, 10), (8.27, 9.72), (9.3, 8.93), (9.9, 7.78), (9.95, 6.48), (9.46, 5.28),
            (8.5, 4.4), (7.26, 4.01), (5.97, 4.18), (4.88, 4.88), (4.18, 5.97), (4.01, 7.26), (4.4, 8.5),
            (5.28, 9.46)]),
    ],
    armies: [
        (
            name: "Blue",
            units: [
                (id: "horse-1", name: "1st Hussars", arm: Cavalry, at: (2, 1.5), facing: 0),
            ],
        ),
        (name: "Red"),
    ],
    script: [
        Rewind,
        Say("It's \"hot\"."),
    ],
)
"#;
    assert_eq!(tidy(&scenario).unwrap(), expected);
}

#[test]
fn the_letters_of_one_name_are_undone_together_and_a_limit_refuses_an_edit() {
    let mut draft = Draft::new(Scenario::empty_table()).unwrap();
    ["A", "Ab", "Abc"]
        .into_iter()
        .for_each(|title| draft.change(Some(UndoGroup(1)), |it| it.title = title.into()).unwrap());
    assert!(draft.change(None, |scenario| scenario.table.x = 241.0).is_err());
    assert_eq!((draft.scenario().title.as_str(), draft.scenario().table.x), ("Abc", 20.0));
    draft.undo();
    assert_eq!(**draft.scenario(), Scenario::empty_table());
}

#[test]
fn a_fault_is_traced_to_its_thing() {
    let start = edited("first-battle", []);
    let [guards, bridge] = ["guards", "bridge"].map(|id| named(&start, id));
    let flawed = edited(
        "first-battle",
        [Edit::Shift(vec![guards], Point::new(0.0, -5.0)), Edit::Shift(vec![bridge], Point::X * 9.0)],
    );
    let at_fault: Vec<_> =
        CheckedDraft::of(&flawed, None).unwrap().flaws.iter().map(|flaw| ScenarioItem::at(&flaw.place)).collect();
    assert_eq!(at_fault, [Some(bridge), Some(guards)]);
}

#[test]
fn a_fault_in_the_set_up_bars_a_deal_and_one_in_the_script_does_not() {
    let unknown_unit = Scenario { script: vec![Step::Rally { unit: "nobody".into() }], ..edited("first-battle", []) };
    let stray_marker = edited("first-battle", [Edit::PlaceMarkers(vec![Point::splat(-3.0)])]);
    let proofs = [unknown_unit, stray_marker].map(|scenario| CheckedDraft::of(&scenario, None).unwrap());
    assert!(proofs.iter().all(|checked| !checked.flaws.is_empty()));
    assert_eq!(proofs.map(|checked| checked.dealable().is_ok()), [true, false]);
}

#[test]
fn whatever_names_a_thing_follows_its_new_name_and_its_copies_stay_together() {
    for BuiltIn { name, .. } in BuiltIn::all() {
        let start = edited(name, []);
        let renames = ScenarioItem::all(&start)
            .into_iter()
            .zip(0..)
            .map(|(thing, nth)| Edit::Rename(thing, format!("new {nth}")));
        let renamed = edited(name, renames.chain(Army::BOTH.map(|army| Edit::RenameArmy(army, format!("{army:?}")))));
        assert_eq!(CheckedDraft::of(&renamed, None).unwrap().rehearsed().flaws, [], "{name}");
    }
    let start = edited("first-battle", []);
    let things = vec![named(&start, "guards"), named(&start, "vanguard")];
    let copied = edited("first-battle", [Edit::Duplicate(things.clone(), Point::NEG_Y * 0.6)]);
    let blue = copied.force(Army::First);
    assert_eq!((blue.units[4].id.as_str(), blue.units[4].command.as_deref()), ("guards-1", Some("vanguard-1")));
    let turned = edited("first-battle", [Edit::ChangeSides(things)]);
    let deserter = turned.force(Army::Second).units.last().unwrap();
    assert_eq!((deserter.id.as_str(), deserter.command.as_deref()), ("guards", Some("vanguard")));
    assert!([copied, turned].iter().all(|scenario| CheckedDraft::of(scenario, None).unwrap().flaws.is_empty()));
}

#[test]
fn a_scatter_marks_each_field_wood_and_slope_and_makes_no_fault() {
    for (BuiltIn { name, .. }, seed) in BuiltIn::all().into_iter().take(6).zip(0..) {
        let mut scenario = Scenario { markers: Vec::new(), ..edited(name, []) };
        let CheckedDraft { setup, .. } = CheckedDraft::of(&scenario, None).unwrap();
        Edit::PlaceMarkers(scatter(&setup.battle.setting, &setup.rules, seed)).apply(&mut scenario);
        let CheckedDraft { setup, flaws } = CheckedDraft::of(&scenario, None).unwrap();
        assert_eq!(flaws, [], "{name}");
        let (setting, kinds) = (&setup.battle.setting, MarkerGround::AREAS.map(|(kind, _)| kind));
        let markable =
            setting.areas.iter().enumerate().filter(|(_, it)| kinds.contains(&it.kind) && it.course.is_none());
        let unmarked =
            markable.filter(|(id, _)| setting.markers.iter().all(|it| it.area.is_none_or(|area| area.0 != *id)));
        assert_eq!(unmarked.map(|(_, area)| &area.key).collect::<Vec<_>>(), [""; 0], "{name}");
    }
}

#[test]
fn saving_is_queried_for_comments_for_changes_on_disk_and_for_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let [path, other] = ["mine.ron", "other.ron"].map(|name| folder.path().join(name));
    let text = tidy(&Scenario { about: "http://not /* a comment".into(), ..Scenario::empty_table() }).unwrap();
    [&path, &other].into_iter().for_each(|path| fs::write(path, &text).unwrap());
    let mine = reopened(&path);
    assert_eq!([&path, &other].map(|path| mine.objection(path)), [None, Some(OverwriteWarning::AnotherFile)]);
    fs::write(&path, text.replace("Untitled", "Titled")).unwrap();
    assert_eq!(mine.objection(&path), Some(OverwriteWarning::ChangedSinceOpened));
    for commented in [format!("{text}// The end"), text.replace("format:", "format /* one */ :")] {
        fs::write(&path, commented).unwrap();
        assert_eq!(reopened(&path).objection(&path), Some(OverwriteWarning::Comments));
    }
}

#[test]
fn a_lesson_that_has_no_steps_yet_is_not_saved_over_its_battle() {
    let home = tempfile::tempdir().unwrap();
    let ([battle, lesson], mut mine) = (["a.ron", "b.ron"].map(|it| home.path().join(it)), built_in("first-battle"));
    mine.save(&battle).unwrap();
    mine.branch_off();
    assert_eq!(mine.path(), None);
    mine.save(&lesson).unwrap();
    assert_eq!(mine.path(), Some(&*lesson));
}

#[test]
fn unsaved_work_is_recovered_from_its_spare_until_it_is_saved() {
    let home = tempfile::tempdir().unwrap();
    let (folders, path, mut mine) =
        (Folders::within(home.path()), home.path().join("mine.ron"), built_in("first-battle"));
    mine.save(&path).unwrap();
    mine.draft
        .change(None, |it| Edit::PlaceUnit(Army::First, Arm::Infantry, Point::splat(-3.0), None).apply(it))
        .unwrap();
    mine.keep_recovery_file(&folders).unwrap();
    let recovery_file = &folders.recovery_files()[0].path;
    assert!(reopened(&path).would_be_replaced_by(&folders.unsaved()[0]));
    let mut recovered = EditedScenario::recover(recovery_file).unwrap();
    assert_eq!((recovered.scenario(), recovered.path()), (mine.scenario(), Some(&*path)));
    recovered.keep_recovery_file(&folders).unwrap();
    assert_eq!(folders.recovery_files().len(), 1);
    recovered.save(&path).and_then(|()| recovered.keep_recovery_file(&folders)).unwrap();
    assert_eq!((folders.recovery_files().len(), reopened(&path).scenario()), (0, mine.scenario()));
}

#[test]
fn a_picture_goes_wherever_its_battle_its_spare_or_a_game_of_it_is_written() {
    let [source, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    image::RgbImage::new(40, 30).save(source.path().join("map.png")).unwrap();
    let (scan, mut mine) = (Scan::read(&source.path().join("map.png")).unwrap(), built_in("first-battle"));
    drop(source);
    let picture =
        Picture { file: "map.png".into(), at: Point::ZERO, width: Inches(19.0), turn: Degrees(0.0), tracing: false };
    mine.lend(picture.file.clone(), scan.clone());
    mine.draft.change(None, |scenario| scenario.picture = Some(picture)).unwrap();
    let (folders, [battle, save]) =
        (Folders::within(home.path()), ["a/mine.ron", "b/game.ron"].map(|it| home.path().join(it)));
    mine.keep_recovery_file(&folders).unwrap();
    let mut recovered = EditedScenario::recover(&folders.recovery_files()[0].path).unwrap();
    recovered.save(&battle).and_then(|()| recovered.keep_recovery_file(&folders)).unwrap();
    let umpire = Umpire::deal(reopened(&battle).finished().unwrap().setup(0, Mode::Match));
    Game::new(umpire, Seating::default()).store(&save).unwrap();
    fs::remove_dir_all(home.path().join("a")).unwrap();
    let game = Game::read(&Source::read(&save, Game::LIMIT).unwrap()).unwrap();
    assert_eq!(game.umpire.setup().battle.setting.picture.as_ref().unwrap().scan.bytes, scan.bytes);
    assert_eq!(fs::read_dir(home.path().join("unsaved")).unwrap().count(), 0);
}

/// Its file could not be opened again.
#[test]
fn a_draft_takes_no_outline_that_is_over_the_limit() {
    let mut draft = Draft::new(Scenario::empty_table()).unwrap();
    let mut draw = |corners: u32| {
        let corner = |nth| Point::splat(8.0) + Point::from_angle(f64::from(nth) * 6.0 / f64::from(corners)) * 5.0;
        let wood = Terrain::new(TerrainKind::Wood, format!("w{corners}"), (0..corners).map(corner).collect());
        draft.change(None, |scenario| scenario.terrain.push(wood))
    };
    assert!(draw(1000).is_ok() && draw(1001).unwrap_err().to_string().contains("1,000 points"));
}
