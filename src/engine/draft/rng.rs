//! Chance for making maps. The same seed gives the same map on any machine.

use crate::engine::{geometry::Point, rules::draw};

/// No stream of a game has this number.
const STREAM: u64 = u64::MAX;
const FINENESS: usize = 1 << 20;

pub struct MapRng {
    seed: u64,
    drawn: u64,
}

impl MapRng {
    pub fn new(seed: u64) -> Self {
        Self { seed, drawn: 0 }
    }

    pub fn below(&mut self, choices: usize) -> usize {
        self.drawn += 1;
        draw(self.seed, STREAM, self.drawn, choices)
    }

    pub fn one_in(&mut self, choices: usize) -> bool {
        self.below(choices) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.below(FINENESS) as f64 / FINENESS as f64
    }

    pub fn point(&mut self, min: Point, max: Point) -> Point {
        Point::new(self.between(min.x, max.x), self.between(min.y, max.y))
    }
}
