//! Who can see whom.

use super::{Piece, View};
use crate::engine::{
    geometry::{Bounds, Point, Sector, Solid, distance},
    rules::{AreaKind, Inches},
};

impl<'w> View<'w> {
    /// Whether a clear line runs from the middle of the watcher's front to the target's nearest point or centre.
    pub(super) fn sees(self, watcher: Piece, target: Piece) -> bool {
        let eye = watcher.base.edge(Sector::Front).middle;
        [target.base.nearest_to(eye), target.pose().at]
            .into_iter()
            .any(|mark| self.is_clear([watcher, target], eye, mark))
    }

    /// Ground that blocks sight hides what is beyond it. A piece that stands in it can look out and be seen,
    /// though through only so much of a wood.
    fn is_clear(self, ends: [Piece; 2], eye: Point, mark: Point) -> bool {
        let figures = &self.rules().ground;
        let mut through_woods = Inches::ZERO;
        for (terrain, collider) in self.areas_near(Bounds::of([eye, mark])) {
            let kind = self.setting().area(terrain.id).kind;
            let depth = || distance(eye, mark) * collider.crossed_by(eye, mark).total();
            if !figures.of(kind).blocks_sight || depth().within(Inches::ZERO) {
                continue;
            }
            if !ends.iter().any(|end| end.base.overlaps(collider)) {
                return false;
            }
            through_woods += if kind == AreaKind::Wood { depth() } else { Inches::ZERO };
        }
        let mut others =
            self.units_near(Bounds::of([eye, mark])).filter(|unit| ends.iter().all(|end| end.id != unit.id));
        through_woods.within(figures.sight_into_wood)
            && others.all(|unit| unit.base.core().crossed_by(eye, mark).is_empty())
    }
}
