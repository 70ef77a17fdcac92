//! Lengths and angles.

use std::{
    fmt,
    ops::{Add, Div, Neg},
};

use bevy::math::DVec2;
use derive_more::{AddAssign, Mul, Sub, Sum};
use serde::{Deserialize, Serialize};

use super::patch::plain_figures;

plain_figures!(Inches as 0.0..=240.0, Degrees as 0.0..=180.0, Size as 0.1..=12.0);

/// A length on the table.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    PartialOrd,
    Serialize,
    Deserialize,
    derive_more::Add,
    AddAssign,
    Sub,
    Mul,
    Sum,
)]
#[serde(transparent)]
pub struct Inches(pub f64);

impl Inches {
    pub const ZERO: Self = Self(0.0);
    /// What every limit allows. Bases this close are touching.
    pub const SLACK: Self = Self(0.02);
    /// How far short of an edge a piece is stopped.
    pub const STOP_SHORT: Self = Self(0.01);

    /// Whether this is at most `limit`, give or take the slack.
    pub fn within(self, limit: Self) -> bool {
        // The last term keeps rounding from spoiling a length of exactly limit + slack.
        self.0 <= limit.0 + Self::SLACK.0 + 1e-6
    }

    pub fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    pub fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
}

/// Up to two decimals and an inch mark, such as `5.25"`.
impl fmt::Display for Inches {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\"", (self.0 * 100.0).round() / 100.0)
    }
}

impl Neg for Inches {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Div for Inches {
    type Output = f64;

    fn div(self, other: Self) -> f64 {
        self.0 / other.0
    }
}

/// The extent of a rectangular base.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Size {
    pub frontage: Inches,
    pub depth: Inches,
}

/// A turn, clockwise when positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Degrees(pub f64);

impl Degrees {
    /// Whether this turn, either way, is no more than `limit`.
    pub fn within(self, limit: Self) -> bool {
        self.0.abs() <= limit.0 + 1e-6
    }
}

impl Neg for Degrees {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// A compass bearing: 0 is north and 90 east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Bearing(f64);

impl Bearing {
    pub fn of(direction: DVec2) -> Self {
        Self::from(libm::atan2(direction.x, direction.y).to_degrees())
    }

    pub fn degrees(self) -> f64 {
        self.0
    }

    /// The unit vector that points this way.
    pub fn direction(self) -> DVec2 {
        let (sin, cos) = libm::sincos(self.0.to_radians());
        DVec2::new(sin, cos)
    }

    /// The bearing rounded to so many decimals of a degree.
    pub fn rounded(self, decimals: i32) -> Self {
        let unit = 10_f64.powi(decimals);
        Self::from((self.0 * unit).round() / unit)
    }

    pub fn reversed(self) -> Self {
        self + Degrees(180.0)
    }

    /// The shorter turn from this bearing to `other`.
    pub fn turn_to(self, other: Self) -> Degrees {
        Degrees(180.0 - wrapped(180.0 - (other.0 - self.0)))
    }
}

impl From<f64> for Bearing {
    fn from(degrees: f64) -> Self {
        // A tiny negative angle rounds up to 360 at the first step.
        Self(wrapped(wrapped(degrees)) + 0.0)
    }
}

/// From 0 to 360. Most angles are so already, and the division is slow.
fn wrapped(degrees: f64) -> f64 {
    if (0.0..360.0).contains(&degrees) { degrees } else { degrees.rem_euclid(360.0) }
}

impl From<Bearing> for f64 {
    fn from(bearing: Bearing) -> Self {
        bearing.0
    }
}

impl Add<Degrees> for Bearing {
    type Output = Self;

    fn add(self, turn: Degrees) -> Self {
        Self::from(self.0 + turn.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bearings_wrap_round_the_compass() {
        assert_eq!(Bearing::from(-90.0), Bearing::from(270.0));
        assert_eq!(Bearing::from(450.0).degrees(), 90.0);
        assert_eq!(Bearing::from(-1e-20).degrees(), 0.0);
        assert_eq!(Bearing::from(350.0).turn_to(Bearing::from(10.0)), Degrees(20.0));
        assert_eq!(Bearing::from(10.0).turn_to(Bearing::from(350.0)), Degrees(-20.0));
    }

    #[test]
    fn every_limit_allows_two_hundredths() {
        assert!(Inches(5.27).within(Inches(5.25)));
        assert!(!Inches(5.28).within(Inches(5.25)));
    }
}
