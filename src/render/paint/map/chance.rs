//! The randomness that makes a map look drawn by hand.

use std::collections::HashMap;

use bevy::math::IVec2;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::engine::geometry::{Bounds, Point};

/// Random wobbles, seeded by a name, so that a map never changes.
pub struct HandDrawnRng(Xoshiro256PlusPlus);

impl HandDrawnRng {
    pub fn of(key: &str) -> Self {
        let seed = key.bytes().fold(17_u64, |seed, byte| seed.wrapping_mul(131).wrapping_add(byte.into()));
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Points about `spacing` apart, from north to south, each with dice of its own. They do not hang on the bounds.
    pub fn lattice(key: &str, bounds: Bounds, spacing: f64) -> impl Iterator<Item = (Point, Self)> + use<> {
        let (seed, pitch) = (Self::of(key).0.random::<u64>(), Point::new(1.0, 0.87) * spacing);
        let [first, last] = [bounds.min / pitch - 1.0, bounds.max / pitch + 1.0].map(|corner| corner.as_ivec2());
        let cells = (first.y..=last.y).rev().flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        cells.map(move |cell| {
            let mut chance =
                Self(Xoshiro256PlusPlus::seed_from_u64(seed ^ ((cell.x as u64) << 32).wrapping_add(cell.y as u64)));
            let off = Point::new(chance.between(-0.3, 0.3) + f64::from(cell.y & 1) / 2.0, chance.between(-0.3, 0.3));
            ((cell.as_dvec2() + off) * pitch, chance)
        })
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.random::<f64>()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    /// Points at least `spacing` apart, from north to south so that nearer sprites overlap further ones.
    pub fn scatter(&mut self, bounds: Bounds, spacing: f64, allowed: impl Fn(Point) -> bool) -> Vec<Point> {
        let cell = |point: Point| (point / spacing).floor().as_ivec2();
        let (mut cells, mut points) = (HashMap::<IVec2, Vec<Point>>::new(), Vec::new());
        let tries = bounds.size().max(Point::ZERO).element_product() / (spacing * spacing) * 5.0;
        for _ in 0..(tries as usize).min(200_000) {
            let point = Point::new(self.between(bounds.min.x, bounds.max.x), self.between(bounds.min.y, bounds.max.y));
            let around = (-1..=1).flat_map(|x| (-1..=1).map(move |y| cell(point) + IVec2::new(x, y)));
            let crowded =
                around.filter_map(|cell| cells.get(&cell)).flatten().any(|other| other.distance(point) < spacing);
            if !crowded && allowed(point) {
                cells.entry(cell(point)).or_default().push(point);
                points.push(point);
            }
        }
        points.sort_by(|a, b| b.y.total_cmp(&a.y));
        points
    }
}
