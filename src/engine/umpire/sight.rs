//! Who can see whom.

use super::{Piece, View};
use crate::engine::{
    geometry::{Base, Bounds, Point, Sector, Solid, distance},
    rules::{AreaKind, Inches},
};

impl View<'_> {
    /// Whether a clear line runs from the middle of `stand`'s front to the target's nearest point or centre.
    /// `stand` is the watcher's base, or a part of it.
    pub(super) fn sees(self, watcher: Piece, stand: Base, target: Piece) -> bool {
        let eye = stand.edge(Sector::Front).middle;
        [target.base.nearest_to(eye), target.pose().at]
            .into_iter()
            .any(|mark| self.is_clear([watcher, target], eye, mark))
    }

    /// Ground that blocks sight hides what is beyond it. A piece whose centre is in it can look out and be seen, though
    /// through only so much of a wood. One that merely overlaps it is seen through just the part under its own base.
    fn is_clear(self, ends: [Piece; 2], eye: Point, mark: Point) -> bool {
        let (figures, length, mut through_woods) = (&self.rules().ground, distance(eye, mark), Inches::ZERO);
        for (terrain, collider) in self.areas_near(Bounds::of([eye, mark])) {
            let kind = self.setting().area(terrain.id).kind;
            if !figures.of(kind).blocks_sight {
                continue;
            }
            let crossed = collider.crossed_by(eye, mark);
            if ends.iter().any(|end| collider.contains(end.pose().at)) {
                through_woods += if kind == AreaKind::Wood { length * crossed.total() } else { Inches::ZERO };
            } else {
                let beyond_the_bases =
                    ends.iter().fold(crossed, |left, end| left.minus(&end.base.crossed_by(eye, mark)));
                if !(length * beyond_the_bases.total()).within(Inches::ZERO) {
                    return false;
                }
            }
        }
        let mut others =
            self.units_near(Bounds::of([eye, mark])).filter(|unit| ends.iter().all(|end| end.id != unit.id));
        through_woods.within(figures.sight_into_wood)
            && others.all(|unit| unit.base.core().crossed_by(eye, mark).is_empty())
    }
}
