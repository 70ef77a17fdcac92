//! The shape of a whole piece, in a form that can be hashed.

use super::looks::Thousandths;
use crate::engine::{
    geometry::{Base, Point, Region, Ring},
    rules::Inches,
};

/// The corners of each of its parts, from its centre, as if it faced up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PieceOutline(Vec<[Thousandths; 4]>);

impl PieceOutline {
    pub fn of(parts: impl IntoIterator<Item = Base>, whole: Base) -> Self {
        let upright = Point::from_angle(whole.pose.facing.degrees().to_radians());
        let corners = |part: Base| part.corners().map(|corner| upright.rotate(corner - whole.pose.at).into());
        Self(parts.into_iter().map(corners).collect())
    }

    /// Its parts, with the seams between them closed.
    pub fn region(&self) -> Region {
        let rings: Vec<_> = self.0.iter().map(|corners| Ring::new(corners.map(Point::from).into())).collect();
        Region::inside_any(&rings).grown(Inches(0.01))
    }
}
