//! How large a scenario may be.

use super::{Scenario, Terrain};
use crate::engine::{
    ron::{Flaws, Place, Quota, QuotaKind},
    rules::clause::MOST_CLAUSES,
};

const TABLE: Quota = Quota {
    most: Scenario::LARGEST_TABLE as usize,
    of: QuotaKind::Size,
    cause: "the table is over the limit of 240 x 240 inches",
};
const PIECES: Quota = Quota { most: 2000, of: QuotaKind::AllEntries, cause: "the pieces are over the limit of 2,000" };
const TERRAIN: Quota = Quota::entries(2000, "the terrain features are over the limit of 2,000");
const MARKERS: Quota = Quota::entries(2000, "the markers are over the limit of 2,000");
const OBJECTIVES: Quota = Quota::entries(2000, "the objectives are over the limit of 2,000");
const ARMIES: Quota = Quota::entries(100, "a battle needs two armies, and no more");
const BRANCHES: Quota = Quota::entries(1000, "the rewinds and comparisons are over the limit of 1,000");
const CLAUSES: Quota = Quota::entries(MOST_CLAUSES, "the clauses are over the limit of 100");
const TAGS: Quota = Quota::entries(100, "the tags are over the limit of 100");
const ANY_LIST: Quota = Quota::entries(100_000, "this list is over the limit of 100,000 entries");
pub(super) const POINTS: Quota =
    Quota { most: 1000, of: QuotaKind::Points, cause: "an outline or a line is over the limit of 1,000 points" };
const ALL_POINTS: Quota =
    Quota::entries(2_000_000, "the terrain is over the limit of 2,000,000 points, where a smooth one counts as 8");

impl Scenario {
    /// For refusing a file before it is parsed, by the fields that lead to a value.
    pub fn quota(fields: &[&str]) -> Option<Quota> {
        Some(match fields {
            ["table"] => TABLE,
            ["armies"] => ARMIES,
            ["armies", "units" | "commands"] => PIECES,
            ["terrain"] => TERRAIN,
            ["markers"] => MARKERS,
            ["objectives"] => OBJECTIVES,
            ["terrain", "outline" | "line"] | ["script", "via"] => POINTS,
            [.., "clauses"] => CLAUSES,
            [.., "tags"] => TAGS,
            _ => ANY_LIST,
        })
    }

    /// A scenario's quotas, in a file that holds it as its field `scenario`.
    pub fn quota_when_held(fields: &[&str]) -> Option<Quota> {
        Self::quota(fields.strip_prefix(&["scenario"])?)
    }

    /// The flaws that leave nothing to build on.
    pub fn limits(&self) -> Flaws {
        let (mut flaws, table, place) = (Flaws::default(), self.table, Place::of("table"));
        if super::check::finite(table, &place, &mut flaws) {
            flaws.require(table.min_element() >= 1.0, &place, || "a table must be at least 1 inch each way".into());
            flaws.require(table.max_element() <= Self::LARGEST_TABLE, &place, || TABLE.cause.to_owned());
        }
        self.check_rules(&mut flaws);
        let armies = self.armies.len();
        flaws.require(armies == 2, &Place::of("armies"), || format!("a battle needs two armies, not {armies}"));
        let points = |feature: &Terrain| feature.points().len() * if feature.is_smooth() { 8 } else { 1 };
        for (field, quota, count) in [
            ("armies", PIECES, self.armies.iter().map(|army| army.units.len() + army.commands.len()).sum()),
            ("terrain", TERRAIN, self.terrain.len()),
            ("terrain", ALL_POINTS, self.terrain.iter().map(points).sum()),
            ("markers", MARKERS, self.markers.len()),
            ("objectives", OBJECTIVES, self.objectives.len()),
            ("script", ANY_LIST, self.script.len()),
            ("script", BRANCHES, self.script.iter().filter(|step| step.branches()).count()),
        ] {
            flaws.require(count <= quota.most, &Place::of(field), || quota.cause.to_owned());
        }
        for (nth, points) in self.terrain.iter().map(Terrain::points).enumerate() {
            let distinct = points.len() - usize::from(points.len() > 1 && points.first() == points.last());
            flaws.require(distinct <= POINTS.most, &Place::of("terrain").then(nth), || POINTS.cause.to_owned());
        }
        flaws
    }
}
