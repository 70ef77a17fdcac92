//! Going paid by the inch, formations, and the terrain table.

use super::*;
use crate::engine::{
    rules::{Formation, Going, Inches, Quality, Rules, State, brigades::share_of},
    umpire::{
        Answer, Move, Refusal, Topic,
        tests::variable_terrain::{cells, ground},
    },
};

fn limbered(arm: &str) -> TestUnit {
    unit(arm, "a", (12.0, 4.0), 0).and("formation: Limbered")
}

#[test]
fn each_arm_has_its_move_and_its_prices() {
    let column = |unit: TestUnit| unit.and("formation: Column");
    for (unit, [full, road, rough, ford]) in [
        (column(infantry("a", 2, (12.0, 4.0), 0)), [12.0, 3.0, 2.0, 3.0]),
        (column(cavalry("a", 2, (12.0, 4.0), 0)), [18.0, 3.0, 3.0, 3.0]),
        (column(cavalry("a", 2, (12.0, 4.0), 0)).and("dismounted: true"), [12.0, 3.0, 2.0, 3.0]),
        (limbered("Artillery"), [8.0, 2.0, 4.0, 4.0]),
        (limbered("HorseArtillery"), [12.0, 2.0, 6.0, 6.0]),
    ] {
        let six_inches = |field: TestTable| {
            let play = field.blue(unit.clone()).demonstration();
            (play.cost(&play.route("a", &[(12.0, 10.0)])), play.truth().allowance(play.piece("a")).0)
        };
        assert_eq!(six_inches(brigades()), (6.0, full));
        assert_eq!(six_inches(brigades().terrain("Road(id: \"r\", line: [(12, 0), (12, 18)])")).0, road);
        assert_eq!(six_inches(brigades().area("Wood", [0.0, 0.0, 24.0, 18.0])).0, rough * 6.0);
        assert_eq!(six_inches(brigades().river(7.0).terrain("Ford(id: \"f\", at: (12, 7))")).0, 6.0 + ford);
    }
}

#[test]
fn a_pivot_costs_what_a_corner_travels_and_an_about_face_two_inches() {
    let play = brigades().blue(infantry("a", 6, (12.0, 9.0), 0)).demonstration();
    let turning = |facing: f64| play.cost(&Move { facing: Some(facing.into()), ..play.route("a", &[]) });
    assert_eq!([turning(90.0), turning(180.0)], [4.75, 2.0]);
}

#[test]
fn a_brigade_re_forms_about_its_front_if_it_has_room() {
    let mut play =
        brigades().blue(infantry("a", 5, (12.0, 9.0), 0)).blue(infantry("b", 2, (12.0, 7.2), 0)).demonstration();
    play.form("a", Formation::DoubleLine).unwrap();
    play.assert_at("a", (12.0, 8.625));
    assert_eq!(play.piece("a").base.size.frontage, Inches(3.0));
    assert_eq!(
        [play.form("a", Formation::Column), play.form("a", Formation::Limbered)],
        [Err(Refusal::NoRoomToForm), Err(Refusal::NoSuchFormation)]
    );
}

#[test]
fn a_battery_limbers_for_half_its_move_and_otherwise_only_pivots() {
    let mut play = brigades().blue(guns("g", (12.0, 4.0), 0)).game();
    assert_eq!(play.go("g", (12.0, 5.0)), Err(Refusal::Unlimbered));
    play.form("g", Formation::Limbered).unwrap();
    assert!(matches!(play.go("g", (12.0, 8.1)), Err(Refusal::TooFar { .. })));
    play.go("g", (12.0, 8.0)).unwrap();
}

#[test]
fn only_an_attack_ends_within_an_inch_and_contact_pins() {
    let mut play =
        brigades().blue(infantry("a", 4, (12.0, 4.0), 0)).red(infantry("d", 4, (12.0, 9.0), 180)).demonstration();
    assert_eq!(play.go("a", (12.0, 8.25)), Err(Refusal::TooNearEnemy(Inches(1.0))));
    play.go("a", (12.0, 7.25)).unwrap();
    play.attack("a", "d").unwrap();
    assert_eq!(play.go("d", (12.0, 12.0)), Err(Refusal::Pinned));
}

#[test]
fn shares_of_stands_go_to_the_nearest_with_halves_up() {
    assert_eq!([share_of(6, 0.25), share_of(5, 0.25), share_of(5, 0.7)], [2, 1, 4]);
    let states = |quality, mustered: u8| {
        (1..=mustered).map(|left| Rules::with([]).brigades.state(quality, left, mustered)).collect::<Vec<_>>()
    };
    for (quality, spent, worn) in [(Quality::Elite, 4, 7), (Quality::Regular, 5, 8), (Quality::Militia, 7, 9)] {
        assert_eq!(
            states(quality, 10),
            [vec![State::Spent; spent], vec![State::Worn; worn - spent], vec![State::Fresh; 10 - worn]].concat()
        );
    }
    assert_eq!(states(Quality::Militia, 2), [State::Spent, State::Fresh]);
}

#[test]
fn all_sixty_cells_bear_on_a_scout_a_gun_and_a_charge() {
    for (kind, number, find) in cells() {
        let (field, cell) = (|| ground(kind, number).of_brigades(), format!("{kind:?} {number}"));
        let impassable = find.going == Going::Impassable;

        let mut play = field().blue(infantry("a", 2, (12.0, 5.0), 0)).demonstration();
        play.go("a", (12.0, 8.0)).unwrap();
        play.assert_at("a", (12.0, 6.62));
        let expected = [(Going::Clear, 1.0), (Going::Ford, 4.0)]
            .into_iter()
            .find(|&(going, _)| going == find.going)
            .map_or(2.0, |it| it.1);
        assert!(impassable || (play.cost(&play.route("a", &[(12.0, 7.625)])) - expected).abs() < 0.03, "{cell}");
        assert_eq!(play.go("a", (12.0, 7.625)).is_err(), impassable, "{cell}");
        assert_eq!(
            play.truth().works().map(|works| works.it.line.length().0.round() as u16 == works.it.stands).next(),
            find.works.map(|_| true)
        );

        let mut play = field().blue(guns("g", (12.0, 6.0), 0).and("formation: Limbered")).demonstration();
        play.go("g", (12.0, 7.5)).unwrap();
        assert_eq!(
            (play.piece("g").condition.immobilized, play.marker("m").is_face_up()),
            (impassable, true),
            "{cell}"
        );

        let mut play =
            field().blue(cavalry("h", 6, (12.0, 6.0), 0)).red(infantry("d", 2, (12.0, 11.6), 180)).demonstration();
        play.attack("h", "d").unwrap();
        let asked = matches!(play.topic(), Some(Topic::Ditch { .. }));
        assert_eq!(
            (stands(&play, "h"), asked),
            (if impassable || find.trips_horses() { 4 } else { 6 }, find.trips_horses()),
            "{cell}"
        );
        assert_eq!(play.truth().progress().contacts.is_empty(), impassable || asked, "{cell}");
    }
}

#[test]
fn the_ditch_question_shows_where_each_answer_ends() {
    for (index, answer) in [Answer::Recoil, Answer::PressOn].into_iter().enumerate() {
        let mut play = brigades()
            .marker("m", (12.0, 11.0), 1)
            .blue(cavalry("h", 4, (12.0, 3.0), 0))
            .red(infantry("d", 4, (12.0, 15.0), 180))
            .demonstration();
        play.attack("h", "d").unwrap();
        let Some(&Topic::Ditch { ends, .. }) = play.topic() else { panic!("no ditch") };
        play.answer(answer);
        play.assert_at("h", ends[index].at.into());
        assert_eq!(play.piece("h").condition.disordered, answer == Answer::PressOn);
    }
}

#[test]
fn dismounted_cavalry_scouts_even_as_it_attacks() {
    let horse = cavalry("h", 4, (12.0, 6.0), 0).and("dismounted: true");
    let mut play =
        brigades().marker("m", (12.0, 11.0), 1).blue(horse).red(infantry("d", 4, (12.0, 15.0), 180)).demonstration();
    play.attack("h", "d").unwrap();
    assert_eq!((stands(&play, "h"), play.marker("m").known_to), (4, [true, false]));
}

#[test]
fn an_attached_leader_goes_with_his_brigade_forwards_and_back() {
    let field = brigades()
        .army(BLUE, "commands: [(id: \"on\", rating: 3, at: (13, 4)), (id: \"off\", rating: 3, at: (12, 2))]");
    let mut play = field.blue(infantry("a", 4, (12.0, 4.0), 0)).red(infantry("d", 4, (12.0, 9.0), 180)).demonstration();
    play.attack("a", "d").unwrap();
    play.assert_at("on", (13.0, 8.25));
    play.load(&[1, 3]);
    play.fight_it_out("a");
    play.assert_at("on", (13.0, 6.25));
    play.assert_at("off", (12.0, 2.0));
}
