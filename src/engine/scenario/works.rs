//! A line of breastworks or trenches, and who is on which side of it.

use bevy::ecs::component::Component;
use serde::{Deserialize, Serialize};

use crate::engine::{
    geometry::{Base, Line, Point, Region},
    rules::{Bearing, Inches, Rules, WorksKind},
};

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Works {
    pub kind: WorksKind,
    pub stands: u16,
    /// It runs with its front on the left.
    pub line: Line,
}

impl Works {
    /// Works on whichever side of `line` is nearer to `facing`, taken at its middle.
    pub fn facing(kind: WorksKind, stands: u16, line: Line, facing: Bearing) -> Self {
        let faces_left = line.middle().heading.perp().dot(facing.direction()) >= 0.0;
        Self { kind, stands, line: if faces_left { line } else { line.reversed() } }
    }

    /// The strip of ground that the works themselves take up.
    pub fn region(&self) -> Region {
        Region::along(&self.line, Inches(0.25))
    }

    /// The way that the works face at their middle.
    pub fn bearing(&self) -> Bearing {
        Bearing::of(self.line.middle().heading.perp())
    }

    pub fn is_in_front(&self, point: Point) -> bool {
        let foot = self.line.foot_of(point);
        (point - foot.at).dot(foot.heading.perp()) > 0.0
    }

    /// Whether the base's centre is behind the line, and enough of its front edge is close behind it.
    pub fn is_held_by(&self, base: Base, rules: &Rules) -> bool {
        const SAMPLES: u8 = 100;
        let figures = &rules.ground.works;
        let [right, left, ..] = base.corners();
        let samples = (0..SAMPLES).map(|index| right.lerp(left, (f64::from(index) + 0.5) / f64::from(SAMPLES)));

        let behind = samples.filter(|&point| self.is_close_behind(point, figures.depth));
        !self.is_in_front(base.pose.at) && behind.count() as f64 >= figures.front_share * f64::from(SAMPLES)
    }

    fn is_close_behind(&self, point: Point, depth: Inches) -> bool {
        let foot = self.line.foot_of(point);
        let offset = point - foot.at;
        let at_an_end = foot.along.within(Inches::ZERO) || self.line.length().within(foot.along);
        let past_the_end = at_an_end && !self.line.is_closed() && offset.dot(foot.heading).abs() > Inches::SLACK.0;
        let behind = Inches(offset.dot(foot.heading.perp())).within(Inches::ZERO);
        behind && !past_the_end && Inches(offset.length()).within(depth)
    }
}
