//! Dealing the markers.

use crate::engine::{testing::bench::*, umpire::Mode};

fn numbers(field: &TestTable, seed: u64) -> Vec<u8> {
    field.clone().seed(seed).demonstration().truth().markers().map(|marker| marker.number.unwrap()).collect()
}

fn row(mut field: TestTable, count: u8, y: f64, more: &str) -> TestTable {
    for nth in 0..count {
        field = field.marker_with(&format!(
            "id: \"{nth} at {y}\", at: ({}, {y}), radius: 0.4, {more}",
            1.0 + 1.8 * f64::from(nth)
        ));
    }
    field
}

#[test]
fn markers_draw_from_shuffled_sets_of_twelve() {
    let field = row(row(table(), 12, 3.0, ""), 12, 6.0, "");
    let deal = numbers(&field, 1);
    for set in deal.chunks(12) {
        assert!((1..=12).all(|number| set.contains(&number)), "{deal:?}");
    }
    assert_ne!(deal, numbers(&field, 2));
}

#[test]
fn markers_that_name_one_list_share_it() {
    for seed in 0..10 {
        let mut deal = numbers(&row(table(), 4, 3.0, "one_of: [1, 9, 3, 1]"), seed);
        deal.sort_unstable();
        assert_eq!(deal, [1, 1, 3, 9]);
    }
}

fn river(min_fords: u8, markers: u8) -> TestTable {
    row(
        table().terrain(&format!("River(id: \"r\", line: [(0, 9), (24, 9)], width: 1, min_fords: {min_fords})")),
        markers,
        9.0,
        "",
    )
}

#[test]
fn each_river_gets_its_fords_however_unlikely() {
    for seed in 0..10 {
        assert!(numbers(&river(6, 6), seed).iter().all(|&number| number >= 7));
    }
}

#[test]
fn nobody_starts_or_arrives_on_impassable_ground() {
    let field = river(0, 1).blue(foot("late", (5.0, 9.0), 0).and("arrives: 3"));
    assert!((0..20).all(|seed| numbers(&field, seed)[0] >= 7));
}

#[test]
fn a_deal_that_cannot_be_met_is_a_fault() {
    assert!(river(7, 8).setup(Mode::Match).err().unwrap().to_string().contains("min_fords"));
}

#[test]
fn the_first_unit_listed_on_a_marker_is_its_finder() {
    let field = table().area("Field", [8.0, 7.0, 16.0, 11.0]).marker("m", (12.0, 9.0), 2);
    let play = field.blue(foot("listed first", (14.0, 9.0), 90)).blue(foot("second", (10.0, 9.0), 0)).demonstration();
    assert_eq!(play.marker("m").known_to, [true, false]);
    assert_eq!(play.truth().works().next().map(|works| works.it.bearing().degrees().round()), Some(90.0));
}
