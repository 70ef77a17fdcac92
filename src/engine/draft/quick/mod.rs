//! A quick battle. It is fair because it is the same from either side: whatever is made for the south of the table
//! is turned about its centre to make the north.

mod armies;
mod land;

use super::{CheckedDraft, Edit, rng::MapRng, scatter};
use crate::engine::{
    geometry::{Point, Solid, rounded},
    rules::RuleSet,
    scenario::Scenario,
};

/// The plan is drawn on a table of this size, and scaled for Brigades.
const TABLE: Point = Point::new(25.0, 18.0);

const OPEN_PAIRS: u8 = 2;

struct QuickLayout {
    scenario: Scenario,
    rng: MapRng,
    scale: f64,
    /// Discs that nothing else may be built on, on both halves of the table.
    taken: Vec<(Point, f64)>,
}

pub fn quick_battle(rules: RuleSet, seed: u64) -> Scenario {
    let scale = if rules == RuleSet::Brigades { 2.0 } else { 1.0 };
    let mut plan = QuickLayout {
        scenario: Scenario::blank("", rules, TABLE * scale),
        rng: MapRng::new(seed),
        scale,
        taken: Vec::new(),
    };
    plan.muster();
    plan.landscape();
    plan.mark(seed);
    let about = "Two equal armies meet on ground that is the same from either side, and that neither has scouted.";
    Scenario { about: format!("Quick battle {seed}. {about}"), starts_at: Some("9:00".to_owned()), ..plan.scenario }
}

fn opposite(point: Point) -> Point {
    TABLE - point
}

impl QuickLayout {
    /// Where a point of the plan lies on the table, for the south and then for the north.
    fn both(&self, point: Point) -> [Point; 2] {
        let south = rounded(point * self.scale, 1);
        [south, rounded(TABLE * self.scale - south, 1)]
    }

    fn reserve(&mut self, at: Point, radius: f64) {
        self.taken.extend([(at, radius), (opposite(at), radius)]);
    }

    /// Of the markers that a scatter gives, one of each pair is kept and turned about. Open ones lie between the armies.
    fn mark(&mut self, seed: u64) {
        let Ok(CheckedDraft { setup, .. }) = CheckedDraft::of(&self.scenario, None) else { return };
        let spots = scatter(&setup.battle.setting, &setup.rules, seed).into_iter().map(|at| at / self.scale);
        let (mut kept, mut open) = (Vec::<Point>::new(), 0);
        for at in spots {
            let is_open = setup.battle.setting.areas.iter().all(|it| !it.region.collider().contains(at * self.scale));
            let is_wanted = !is_open || open < OPEN_PAIRS && (at.y - TABLE.y / 2.0).abs() < 5.0;
            if is_wanted && kept.iter().chain([&at]).all(|&other| opposite(other).distance(at) > 3.0) {
                kept.push(at);
                open += u8::from(is_open);
            }
        }
        Edit::PlaceMarkers(kept.into_iter().flat_map(|at| self.both(at)).collect()).apply(&mut self.scenario);
    }
}
