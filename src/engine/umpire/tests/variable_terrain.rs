//! Markers: their ground, scouting and blundering.

use crate::engine::{
    geometry::{Point, Solid},
    rules::{Feature, Find, Going, MarkerGround, Rules, State, Switch, WorksKind},
    testing::bench::*,
    umpire::{Answer, Order, Refusal, Topic},
};

/// The terrain table as the manual prints it: a row for each number.
const TABLE: [[&str; 5]; 12] = [
    ["ditches", "rough trenches", "rough +1 breastworks", "impassable", "impassable"],
    ["sunken +1", "rough breastworks", "rough +1", "impassable", "steep +2"],
    ["rough", "rough sunken +1", "rough +1", "impassable", "steep +1 trenches"],
    ["rough", "rough wall +1", "rough +1", "impassable", "steep +1 breastworks"],
    ["", "walled +1", "rough +1", "impassable", "steep +1"],
    ["", "rough", "rough +1", "impassable", "steep +1"],
    ["", "rough", "rough +1", "ford +1", "steep +1"],
    ["", "", "rough +1 trail", "ford +1", ""],
    ["", "", "", "ford +1", ""],
    ["", "", "", "ford +1", ""],
    ["", "", "", "ford +1", ""],
    ["", "", "", "ford +1", ""],
];

pub fn cells() -> impl Iterator<Item = (MarkerGround, u8, Find)> {
    let find = |cell: &str| {
        cell.split_whitespace().fold(Find::default(), |find, word| match word {
            "rough" => Find { going: Going::Rough, ..find },
            "steep" => Find { going: Going::Steep, ..find },
            "ford" => Find { going: Going::Ford, ..find },
            "impassable" => Find { going: Going::Impassable, ..find },
            "ditches" => Find { feature: Some(Feature::Ditches), ..find },
            "sunken" => Find { feature: Some(Feature::SunkenRoad), ..find },
            "wall" => Find { feature: Some(Feature::StoneWall), ..find },
            "walled" => Find { feature: Some(Feature::Walled), ..find },
            "trail" => Find { feature: Some(Feature::Trail), ..find },
            "breastworks" => Find { works: Some(WorksKind::Breastworks), ..find },
            "trenches" => Find { works: Some(WorksKind::Trenches), ..find },
            bonus => Find { bonus: bonus.parse().unwrap(), ..find },
        })
    };
    (1..).zip(TABLE).flat_map(move |(number, row)| {
        MarkerGround::ALL.into_iter().zip(row).map(move |(ground, cell)| (ground, number, find(cell)))
    })
}

/// Ground whose southern edge is at y = 7, with marker "m" at (12, 9).
pub fn ground(ground: MarkerGround, number: u8) -> TestTable {
    let edges = [8.0, 7.0, 16.0, 11.0];
    let field = match ground {
        MarkerGround::Open => table(),
        MarkerGround::River => table().terrain("River(id: \"r\", line: [(0, 9), (24, 9)], width: 4)"),
        MarkerGround::Slope => table().terrain(&format!("Slope(id: \"s\", downhill: 180, {})", rectangle(edges))),
        MarkerGround::Field | MarkerGround::Wood => table().area(&format!("{ground:?}"), edges),
    };
    field.marker("m", (12.0, 9.0), number)
}

#[test]
fn the_table_has_all_sixty_cells() {
    let rules = Rules::with([Switch::VariableTerrain]);
    assert_eq!(cells().count(), 60);
    cells().for_each(|(ground, number, find)| {
        assert_eq!(rules.variable_terrain.find(ground, number), find, "{ground:?} {number}")
    });
}

#[test]
fn a_scout_halts_at_every_cell_and_then_pays_for_it() {
    for (kind, number, find) in cells() {
        let (mut play, cell) =
            (ground(kind, number).blue(foot("a", (12.0, 5.0), 0)).demonstration(), format!("{kind:?} {number}"));
        play.go("a", (12.0, 8.0)).unwrap();
        play.assert_at("a", (12.0, 6.81));
        let on_show = kind == MarkerGround::Slope && find.works.is_some();
        assert_eq!((play.state("a"), play.marker("m").known_to), (State::Fresh, [true, on_show]), "{cell}");
        assert_eq!(play.seen_by(BLUE).works().map(|works| works.it.kind).next(), find.works, "{cell}");
        assert_eq!(play.seen_by(BLUE).trails().count(), usize::from(find.feature == Some(Feature::Trail)), "{cell}");
        let cost = play.cost(&play.route("a", &[(12.0, 7.8025)]));
        let expected = match find.going {
            Going::Impassable => Err(Refusal::Impassable),
            Going::Clear => Ok(1.0),
            _ => Ok(2.75),
        };
        assert_eq!(play.go("a", (12.0, 7.8)).map(|()| cost), expected, "{cell}");
    }
}

#[test]
fn guns_blunder_into_every_cell() {
    for (kind, number, find) in cells() {
        let mut play = ground(kind, number).blue(guns("g", (12.0, 6.0), 0)).demonstration();
        play.go("g", (12.0, 9.0)).unwrap();
        let stuck = find.going == Going::Impassable;
        play.assert_at("g", (12.0, if stuck { 7.81 } else { 9.0 }));
        assert_eq!(
            (play.piece("g").condition.immobilized, play.marker("m").is_face_up()),
            (stuck, true),
            "{kind:?} {number}"
        );
    }
}

#[test]
fn a_charge_blunders_into_every_cell() {
    for (kind, number, find) in cells() {
        let mut play =
            ground(kind, number).blue(horse("h", (12.0, 6.5), 0)).red(foot("d", (12.0, 11.6), 180)).demonstration();
        play.attack("h", "d").unwrap();
        let (y, state) = match find.going {
            Going::Impassable => (6.81, State::Spent),
            _ if find.trips_horses() => (7.81, State::Spent),
            _ => (11.225, State::Fresh),
        };
        play.assert_at("h", (12.0, y));
        let asked = matches!(play.topic(), Some(Topic::Ditch { .. }));
        assert_eq!(
            (play.state("h"), asked, play.marker("m").is_face_up()),
            (state, find.trips_horses(), true),
            "{kind:?} {number}"
        );
    }
}

#[test]
fn every_cell_with_a_bonus_is_cover() {
    for (kind, number, find) in cells().filter(|(_, _, find)| find.going != Going::Impassable) {
        let play =
            ground(kind, number).blue(foot("a", (12.0, 5.0), 0)).red(foot("d", (12.0, 10.5), 180)).demonstration();
        let held = play.truth().works().any(|works| works.it.is_held_by(play.piece("d").base, play.truth().rules()));
        assert_eq!(play.hits_on("a", "d")[0], if find.bonus > 0 || held { 5 } else { 4 }, "{kind:?} {number}");
    }
}

#[test]
fn markers_split_an_area_by_nearness_and_never_take_a_town() {
    let field = table()
        .area("Wood", [2.0, 2.0, 12.0, 8.0])
        .area("Town", [2.0, 6.0, 4.0, 9.0])
        .area("Field", [0.0, 0.0, 14.0, 4.0]);
    let play = field
        .marker("west", (4.0, 3.0), 5)
        .marker("east", (10.0, 3.0), 5)
        .marker("open", (13.0, 7.0), 5)
        .demonstration();
    let holder =
        |x, y| ["west", "east", "open"].into_iter().find(|id| play.marker(id).ground.contains(Point::new(x, y)));
    assert_eq!(play.marker("west").site.ground, MarkerGround::Wood);
    assert_eq!([holder(6.9, 7.0), holder(7.1, 7.0), holder(3.0, 7.0)], [Some("west"), Some("east"), None]);
    assert_eq!(
        [holder(11.9, 7.0), holder(12.1, 7.0), holder(14.9, 7.0), holder(15.1, 7.0)],
        [Some("east"), Some("open"), Some("open"), None]
    );
}

#[test]
fn discs_that_overlap_are_split_by_nearness_too() {
    let play = table().marker("west", (10.0, 9.0), 5).marker("east", (12.0, 9.0), 5).demonstration();
    let holds = |id, x| play.marker(id).ground.contains(Point::new(x, 9.0));
    assert_eq!(
        [holds("west", 10.9), holds("east", 10.9), holds("west", 11.1), holds("east", 11.1)],
        [true, false, false, true]
    );
}

#[test]
fn a_pivot_finds_a_marker_too() {
    let mut play = ground(MarkerGround::Wood, 5).blue(foot("a", (12.0, 6.4), 0)).demonstration();
    play.turn("a", 90.0).unwrap();
    assert_eq!(play.marker("m").known_to, [true, false]);
    assert!((20.0..35.0).contains(&play.piece("a").pose().facing.degrees()));
}

#[test]
fn a_scout_at_the_join_of_two_markers_finds_both() {
    let field = table().river(8.0).marker("west", (10.0, 8.0), 1).marker("east", (14.0, 8.0), 9);
    let mut play = field.blue(foot("a", (12.0, 6.0), 0)).demonstration();
    play.go("a", (12.0, 9.0)).unwrap();
    assert!(play.marker("west").known_to[BLUE] && play.marker("east").known_to[BLUE]);
}

#[test]
fn the_enemy_sees_that_it_was_scouted_but_not_what_was_found() {
    let mut play =
        ground(MarkerGround::Wood, 5).blue(foot("a", (12.0, 5.0), 0)).red(foot("d", (12.0, 13.0), 180)).demonstration();
    play.go("a", (12.0, 8.0)).unwrap();
    let to_red = play.seen_by(RED).marker(play.marker_id("m"));
    assert_eq!((to_red.number, to_red.known_to), (None, [true, false]));
    assert_eq!(play.cost(&play.route("d", &[(12.0, 10.0)])), 3.0);
    play.go("d", (12.0, 10.0)).unwrap();
    play.assert_at("d", (12.0, 11.19));
    assert_eq!(play.seen_by(RED).marker(play.marker_id("m")).number, Some(5));
}

#[test]
fn open_scouting_turns_it_face_up() {
    let mut play =
        ground(MarkerGround::Wood, 5).with(Switch::OpenScouting).blue(foot("a", (12.0, 5.0), 0)).demonstration();
    play.go("a", (12.0, 8.0)).unwrap();
    assert!(play.marker("m").is_face_up());
}

#[test]
fn a_scout_goes_on_with_what_is_left_but_cavalry_may_not_then_charge() {
    let mut play =
        ground(MarkerGround::Open, 9).blue(horse("h", (12.0, 5.0), 0)).red(foot("d", (12.0, 12.0), 0)).game();
    play.go("h", (12.0, 9.0)).unwrap();
    assert_eq!(play.attack("h", "d"), Err(Refusal::HasScouted));
    assert!(matches!(play.go("h", (17.8, 6.8)), Err(Refusal::TooFar { .. })));
    play.go("h", (17.6, 6.8)).unwrap();
    assert_eq!(play.go("h", (17.7, 6.8)), Err(Refusal::Done));
}

#[test]
fn a_halt_on_a_friend_backs_to_the_last_clear_spot() {
    let mut play =
        ground(MarkerGround::Wood, 5).blue(foot("a", (12.0, 5.0), 0)).blue(foot("b", (12.0, 6.7), 0)).demonstration();
    play.go("a", (12.0, 9.0)).unwrap();
    play.assert_at("a", (12.0, 6.32));
    assert_eq!(play.marker("m").known_to, [true, false]);
}

#[test]
fn fighting_turns_the_marker_under_a_block_face_up_and_firing_does_not() {
    let field = ground(MarkerGround::Open, 3).blue(guns("g", (12.0, 3.0), 0)).red(foot("d", (12.0, 8.0), 180));
    let mut play = field.demonstration();
    assert_eq!(play.marker("m").known_to, [false, true]);
    play.shoot("g", "d", MISSES).unwrap();
    assert_eq!(play.marker("m").known_to, [false, true]);
    let mut play =
        ground(MarkerGround::Wood, 5).blue(foot("a", (12.0, 5.0), 0)).red(foot("d", (12.0, 7.1), 180)).demonstration();
    play.attack("a", "d").unwrap();
    assert!(!play.marker("m").is_face_up());
    play.round("a", MISSES, MISSES);
    assert!(play.marker("m").is_face_up());
}

#[test]
fn an_attacker_finds_a_marker_where_it_squares_up() {
    let field = table().area("Wood", [8.0, 7.0, 11.2, 8.7]).marker("m", (9.0, 8.0), 5).red(foot("d", (12.0, 9.0), 180));
    let mut play = field.blue(foot("a", (14.0, 6.0), 0)).demonstration();
    play.attack("a", "d").unwrap();
    play.assert_at("a", (12.0, 8.625));
    assert_eq!((play.marker("m").known_to, play.truth().progress().contacts.len()), ([true, false], 1));
}

#[test]
fn a_blunder_goes_less_than_its_inch_if_the_move_ends() {
    let mut play = ground(MarkerGround::Slope, 1).blue(guns("g", (12.0, 6.0), 0)).demonstration();
    play.go("g", (12.0, 7.1)).unwrap();
    play.assert_at("g", (12.0, 7.1));
    assert!(play.piece("g").condition.immobilized);
}

#[test]
fn a_charge_through_rough_stops_when_its_allowance_is_spent() {
    let mut play = ground(MarkerGround::Open, 3)
        .blue(horse("h", (12.0, 4.5), 0))
        .red(foot("d", (12.0, 12.0), 180))
        .demonstration();
    play.attack("h", "d").unwrap();
    play.assert_at("h", (12.0, 9.5));
    assert!(play.truth().progress().contacts.is_empty());
}

fn at_the_ditch(enemy_at: f64) -> Play {
    let mut play = ground(MarkerGround::Open, 1)
        .blue(horse("h", (12.0, 4.5), 0))
        .red(foot("d", (12.0, enemy_at), 180))
        .demonstration();
    play.attack("h", "d").unwrap();
    play
}

#[test]
fn a_recoil_goes_clear_of_the_ditch_and_just_beyond_every_enemy() {
    for (enemy_at, recoils_to) in [(12.0, 6.8), (8.5, 6.355)] {
        let mut play = at_the_ditch(enemy_at);
        assert_eq!(play.go("d", (12.0, 14.0)), Err(Refusal::QuestionOpen));
        play.answer(Answer::Recoil);
        play.assert_at("h", (12.0, recoils_to));
    }
}

#[test]
fn pressing_on_is_free_of_the_ditch_but_costs_one_in_the_first_round() {
    let mut play = at_the_ditch(12.0);
    play.answer(Answer::PressOn);
    play.assert_at("h", (12.0, 11.625));
    assert_eq!(play.hits_on("h", "d"), [6, 4]);
    play.round("h", MISSES, MISSES);
    assert_eq!(play.hits_on("h", "d"), [5, 4]);
}

#[test]
fn a_spent_block_loses_nothing_more_to_a_blunder() {
    let field = ground(MarkerGround::Slope, 1).blue(horse("h", (12.0, 6.0), 0).and("spent: true"));
    let mut play = field.red(foot("d", (12.0, 12.0), 180)).demonstration();
    play.attack("h", "d").unwrap();
    assert_eq!(play.state("h"), State::Spent);
}

#[test]
fn a_known_ditch_causes_no_loss_and_is_rough_for_cavalry() {
    let field = ground(MarkerGround::Open, 1).blue(horse("h", (12.0, 6.7), 0)).blue(foot("a", (9.5, 9.0), 0));
    let mut play = field.red(foot("d", (12.0, 11.5), 180)).demonstration();
    assert_eq!(play.cost(&play.route("h", &[(12.0, 7.7)])), 3.5);
    play.attack("h", "d").unwrap();
    assert_eq!((play.state("h"), play.topic()), (State::Fresh, None));
}

fn stuck_guns() -> Play {
    let mut play = ground(MarkerGround::Slope, 1)
        .blue(guns("g", (12.0, 6.0), 0))
        .red(guns("r", (12.0, 12.0), 180))
        .demonstration();
    play.go("g", (12.0, 9.0)).unwrap();
    play
}

#[test]
fn immobilized_guns_fire_but_never_move_and_a_retreat_eliminates_them() {
    let mut play = stuck_guns();
    assert_eq!(
        [play.go("g", (12.0, 5.0)), play.turn("g", 10.0)],
        [Err(Refusal::Immobilized), Err(Refusal::Immobilized)]
    );
    play.shoot("g", "r", MISSES).unwrap();
    play.shoot("r", "g", [6, 6, 1]).unwrap();
    assert_eq!(play.state("g"), State::Eliminated);
}

#[test]
fn only_the_losers_immobilized_guns_are_captured() {
    for (loser, captor) in [(BLUE, Some(RED)), (RED, None)] {
        let mut play = stuck_guns();
        play.order(Order::Concede(loser)).unwrap();
        assert_eq!(play.piece("g").condition.captured_by, captor);
    }
}

#[test]
fn a_retreat_scouts_and_goes_on_unless_the_ground_is_impassable() {
    for (number, ends_at) in [(9, 10.75), (1, 9.8)] {
        let field = table().river(10.5).marker("m", (12.0, 10.5), number);
        let mut play = field.blue(foot("a", (12.0, 6.0), 0)).red(foot("d", (12.0, 9.0), 180)).demonstration();
        play.attack("a", "d").unwrap();
        play.round("a", [6, 6, 1], MISSES);
        play.assert_at("d", (12.0, ends_at));
        assert_eq!(play.marker("m").known_to, [false, true]);
    }
}

#[test]
fn with_the_rule_off_a_marked_wood_is_a_plain_wood() {
    let mut play = ground(MarkerGround::Wood, 9).blue(foot("a", (12.0, 5.0), 0)).demonstration();
    play.order(Order::Flip { switch: Switch::VariableTerrain, on: false }).unwrap();
    assert_eq!(play.cost(&play.route("a", &[(12.0, 8.0)])), 4.75);
    play.go("a", (12.0, 8.0)).unwrap();
    play.assert_at("a", (12.0, 8.0));
}
