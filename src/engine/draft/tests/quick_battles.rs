//! Quick battles are sound, fair and open to both armies.

use std::collections::HashSet;

use bevy::math::IVec2;

use crate::engine::{
    draft::{CheckedDraft, quick_battle},
    geometry::{Point, Solid},
    rules::{AreaKind, Inches, RuleSet},
    scenario::{Army, Battle, Scenario, Terrain},
    testing::{bench::checked, random_play::play_out},
    umpire::{Mode, Seat},
};

const SEEDS: u64 = 200;

/// Whether all the units stand on one stretch of ground along which a column fits, under the worst deal that there
/// could be: with every slope a cliff, and every river crossed only where the map has a bridge or a ford.
fn all_can_meet(battle: &Battle) -> bool {
    const CELL: f64 = 0.5;
    const HALF_A_COLUMN: Inches = Inches(1.0);
    let setting = &battle.setting;
    let is_open = |at: Point| {
        let is_crossing = setting.crossings.iter().any(|it| {
            let mut approach = it.deck;
            approach.size.depth += HALF_A_COLUMN * 3.0;
            approach.contains(at)
        });
        let mut barriers =
            setting.areas.iter().filter(|it| it.kind == AreaKind::Slope || it.kind == AreaKind::River && !is_crossing);
        at.min(setting.table - at).min_element() >= HALF_A_COLUMN.0
            && barriers.all(|it| it.region.collider().distance_to(at) > HALF_A_COLUMN)
    };
    let cells: Vec<_> =
        battle.listed_pieces.iter().map(|listed_piece| (listed_piece.base.pose.at / CELL).round().as_ivec2()).collect();
    let (mut seen, mut reached, mut frontier) = (HashSet::new(), HashSet::new(), vec![cells[0]]);
    while let Some(cell) = frontier.pop() {
        if seen.insert(cell) && is_open(cell.as_dvec2() * CELL) {
            reached.insert(cell);
            frontier.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step));
        }
    }
    cells.iter().all(|cell| reached.contains(cell))
}

fn is_the_same_from_either_side(scenario: &Scenario) -> bool {
    let faces = |a: Point, b: Point| (a + b).abs_diff_eq(scenario.table, 1e-9);
    let [south, north] = Army::BOTH.map(|army| &scenario.force(army).units);
    let has_a_twin = |feature: &Terrain| {
        let mut alike = scenario.terrain.iter().filter(|other| other.kind() == feature.kind());
        alike.any(|other| feature.points().iter().all(|&a| other.points().iter().any(|&b| faces(a, b))))
    };
    south.len() == north.len()
        && south
            .iter()
            .zip(north)
            .all(|(a, b)| faces(a.at, b.at) && (a.arm, a.quality, a.stands) == (b.arm, b.quality, b.stands))
        && scenario.terrain.iter().all(has_a_twin)
        && scenario.markers.iter().all(|a| scenario.markers.iter().any(|b| faces(a.at, b.at)))
        && scenario
            .objectives
            .iter()
            .all(|a| scenario.objectives.iter().any(|b| faces(a.at, b.at) && a.points == b.points))
}

fn try_every_seed(rules: RuleSet) {
    let (setup, mut maps) = (|seed| checked(&quick_battle(rules, seed), seed, Mode::Match), HashSet::new());
    for seed in 0..SEEDS {
        let battle = setup(seed).battle;
        let scenario = &battle.scenario;
        assert!(all_can_meet(&battle) && is_the_same_from_either_side(scenario), "seed {seed}");
        let counts = (scenario.markers.len(), scenario.objectives.len(), battle.listed_pieces.len());
        assert!(matches!(counts, (6.., 3.., 24..)), "seed {seed}: {counts:?}");
        maps.insert(format!("{:?}", scenario.terrain));
    }
    assert_eq!(maps.len() as u64, SEEDS);
    assert_eq!(quick_battle(rules, 7), setup(7).battle.scenario);
    assert!((0..2).all(|seed| play_out(setup(seed)).view(Seat::Shared).progress().outcome.is_some()));
}

#[test]
fn two_hundred_of_blocks() {
    try_every_seed(RuleSet::Blocks);
}

#[test]
fn two_hundred_of_brigades() {
    try_every_seed(RuleSet::Brigades);
}

#[test]
fn armies_that_a_river_parts_are_seen_not_to_meet() {
    let has_river = |scenario: &Scenario| scenario.terrain.iter().any(|it| it.label().0 == "river-1");
    let mut parted = (0..).map(|seed| quick_battle(RuleSet::Blocks, seed)).find(has_river).unwrap();
    parted.terrain.retain(|feature| feature.points().len() > 1);
    assert!(!all_can_meet(&CheckedDraft::of(&parted, None).unwrap().setup.battle));
}
