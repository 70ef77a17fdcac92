//! The slides and pivots of a move, and what they sweep.

use serde::{Deserialize, Serialize};

use super::{
    Along, Base, Bounds, Point, Pose, Solid, Span, Spans, distance,
    solid::{Silhouette, is_clear_of, sweep},
};
use crate::engine::rules::{Bearing, Degrees, Inches, Size};

/// The furthest that a corner travels between two looks during a pivot.
const PIVOT_STEP: Inches = Inches(0.03);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stride {
    Slide,
    Pivot,
    /// In place, sweeping nothing.
    AboutFace,
    /// Lifted and set down, as in squaring up.
    Shift,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leg {
    pub stride: Stride,
    pub from: Pose,
    pub to: Pose,
}

impl Leg {
    pub fn slide(from: Pose, to: Point) -> Self {
        Self { stride: Stride::Slide, from, to: Pose { at: to, ..from } }
    }

    pub fn pivot(from: Pose, facing: Bearing) -> Self {
        Self { stride: Stride::Pivot, from, to: Pose { facing, ..from } }
    }

    pub fn about_face(from: Pose) -> Self {
        Self { stride: Stride::AboutFace, from, to: Pose { facing: from.facing.reversed(), ..from } }
    }

    pub fn shift(from: Pose, to: Pose) -> Self {
        Self { stride: Stride::Shift, from, to }
    }

    /// How far the centre goes.
    pub fn length(self) -> Inches {
        distance(self.from.at, self.to.at)
    }

    pub fn turn(self) -> Degrees {
        self.from.facing.turn_to(self.to.facing)
    }

    /// How far a corner of such a base swings.
    pub fn swing(self, size: Size) -> Inches {
        Base { pose: self.from, size }.radius() * self.turn().0.abs().to_radians()
    }

    pub fn pose_at(self, share: f64) -> Pose {
        if share >= 1.0 {
            return self.to;
        }
        let turned = if self.stride == Stride::AboutFace { 0.0 } else { self.turn().0 * share };
        Pose { at: self.from.at.lerp(self.to.at, share), facing: self.from.facing + Degrees(turned) }
    }

    fn swept(self, size: Size, radius: Inches, solid: &(impl Solid + ?Sized), found: &mut dyn FnMut(Span)) {
        let base = Base { pose: self.from, size };
        let (ends, mut corners) = ([self.from.at, self.to.at], None);
        solid.parts(Bounds::of(ends).grown(radius.0), &mut |part| match self.stride {
            _ if is_clear_of(part, ends, radius) => {}
            Stride::Pivot => self.pivot_through(base, part, found),
            _ => sweep(corners.get_or_insert_with(|| base.corners()), ends[1] - ends[0], part)
                .into_iter()
                .for_each(&mut *found),
        });
    }

    /// Looks in small steps, skipping those in which nothing can change, then halves each in which the overlap
    /// began or ended.
    fn pivot_through(self, base: Base, part: &[Point], found: &mut dyn FnMut(Span)) {
        let (part, swing, turn) = (Silhouette::of(part), self.swing(base.size), self.turn());

        if self.from.at == self.to.at && part.surrounds(self.from.at) {
            return found(Span { from: 0.0, to: 1.0 });
        }
        let clearance = |share: f64| {
            let angle = (self.from.facing.degrees() + turn.0 * share).to_radians();
            part.clearance(self.from.at.lerp(self.to.at, share), Point::from(libm::sincos(angle)), base.half())
        };
        let overlaps = |share| clearance(share) < 0.0;
        let steps = (swing / PIVOT_STEP).ceil().clamp(1.0, 2000.0);
        let (mut step, mut last) = (0.0, clearance(0.0));
        let mut since = (last < 0.0).then_some(0.0);
        loop {
            step += (last.abs() * steps / swing.0).ceil().max(1.0);
            if step > steps {
                break;
            }
            let (mut before, mut after) = ((step - 1.0) / steps, step / steps);
            last = clearance(after);
            if (last < 0.0) == since.is_some() {
                continue;
            }
            for _ in 0..10 {
                let middle = f64::midpoint(before, after);
                *(if overlaps(middle) == since.is_some() { &mut before } else { &mut after }) = middle;
            }
            match since.take() {
                Some(from) => found(Span { from, to: after }),
                None => since = Some(before),
            }
        }
        since.into_iter().for_each(|from| found(Span { from, to: 1.0 }));
    }
}

/// Legs laid end to end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Route(Vec<Leg>);

impl From<Vec<Leg>> for Route {
    fn from(legs: Vec<Leg>) -> Self {
        Self(legs)
    }
}

impl From<Leg> for Route {
    fn from(leg: Leg) -> Self {
        Self(vec![leg])
    }
}

impl Route {
    pub fn legs(&self) -> &[Leg] {
        &self.0
    }

    /// Each leg of the route, with the distance at which it starts.
    pub fn placed_legs(&self) -> impl DoubleEndedIterator<Item = (Along, Leg)> {
        self.0.iter().enumerate().map(|(index, &leg)| (index as Along, leg))
    }

    pub fn end(&self) -> Along {
        self.0.len() as Along
    }

    pub fn destination(&self) -> Option<Pose> {
        self.0.last().map(|leg| leg.to)
    }

    pub fn length(&self) -> Inches {
        self.0.iter().map(|leg| leg.length()).sum()
    }

    /// The leg that a place is on, and the share of it that is done there.
    pub fn leg_at(&self, place: Along) -> Option<(Leg, f64)> {
        let index = (place as usize).min(self.0.len().checked_sub(1)?);
        Some((self.0[index], (place - index as Along).clamp(0.0, 1.0)))
    }

    pub fn pose_at(&self, place: Along) -> Pose {
        self.leg_at(place).map(|(leg, share)| leg.pose_at(share)).unwrap_or_default()
    }

    /// The way from one place to another, backwards if need be.
    pub fn between(&self, from: Along, to: Along) -> Self {
        let part = |(start, leg): (Along, Leg)| {
            let [first, last] = [from, to].map(|place| (place - start).clamp(0.0, 1.0));
            let part = Leg { from: leg.pose_at(first), to: leg.pose_at(last), ..leg };
            (part.from != part.to).then_some(part)
        };
        let mut legs: Vec<_> = self.placed_legs().filter_map(part).collect();
        if to < from {
            legs.reverse();
        }
        Self(legs)
    }

    /// The place that the centre reaches `distance` further on, or the end.
    pub fn after(&self, place: Along, distance: Inches) -> Along {
        let mut left = distance;
        for (start, leg) in self.placed_legs().filter(|&(start, _)| start + 1.0 > place) {
            let done = (place - start).max(0.0);
            let rest = leg.length() * (1.0 - done);
            if rest > left {
                return start + done + left / leg.length();
            }
            left = left - rest;
        }
        self.end()
    }

    /// The place at which a base of this size has gone `by` further, or less far if negative, on the same leg.
    pub fn nudged(&self, place: Along, by: Inches, size: Size) -> Along {
        let Some((leg, share)) = self.leg_at(place) else { return place };
        let travel = leg.length().max(leg.swing(size)).max(Inches::STOP_SHORT);
        place + (by / travel).clamp(-share, 1.0 - share)
    }

    /// All that a base of this size could touch along it.
    pub fn bounds(&self, size: Size) -> Bounds {
        let reach = Base { pose: Pose::default(), size }.radius() + Inches::SLACK;
        Bounds::of(self.0.iter().flat_map(|leg| [leg.from.at, leg.to.at])).grown(reach.0)
    }

    /// Where a base of this size overlaps `solid`.
    pub fn swept(&self, size: Size, solid: &(impl Solid + ?Sized)) -> Spans {
        let (mut spans, radius) = (Vec::new(), Base { pose: Pose::default(), size }.radius());
        for (start, leg) in self.placed_legs() {
            leg.swept(size, radius, solid, &mut |span| {
                spans.push(Span { from: start + span.from, to: start + span.to })
            });
        }
        spans.into_iter().collect()
    }

    /// Where the centre is inside `solid`.
    pub fn centred_on(&self, solid: &(impl Solid + ?Sized)) -> Spans {
        let on_leg = |(start, leg): (Along, Leg)| -> Spans {
            let inside = solid.crossed_by(leg.from.at, leg.to.at);
            inside.iter().map(|span| Span { from: start + span.from, to: start + span.to }).collect()
        };
        self.placed_legs().map(on_leg).collect()
    }
}
