//! Finding the few things that are near a place, among many.

use super::{Bounds, Point};

/// The table is cut into so many strips each way.
const STRIPS: usize = 32;
const BATCH: usize = u64::BITS as usize;

/// Things are known by their numbers, and are found in that order.
#[derive(Clone, Default)]
pub struct BoundsIndex {
    strips_per_inch: Point,
    batches: Vec<[Axis; 2]>,
}

/// For each strip, a bit for each thing of one batch.
#[derive(Clone, Default)]
struct Axis {
    starts_by: [u64; STRIPS],
    ends_from: [u64; STRIPS],
}

#[derive(Clone)]
pub struct Nearby<'a> {
    batches: &'a [[Axis; 2]],
    strips: [[usize; 2]; 2],
    next_batch: usize,
    found: u64,
}

impl BoundsIndex {
    pub fn of(table: Point, things: impl IntoIterator<Item = Bounds>) -> Self {
        let mut index = Self { strips_per_inch: STRIPS as f64 / table, batches: Vec::new() };
        things.into_iter().enumerate().for_each(|(nth, bounds)| index.place(nth, bounds));
        index
    }

    /// Adds a thing, or moves it.
    pub fn place(&mut self, nth: usize, bounds: Bounds) {
        let (strips, bit) = (self.strips(bounds), 1 << (nth % BATCH));
        self.batches.resize_with(self.batches.len().max(nth / BATCH + 1), Default::default);
        for (axis, [first, last]) in self.batches[nth / BATCH].iter_mut().zip(strips) {
            for strip in 0..STRIPS {
                axis.starts_by[strip] = axis.starts_by[strip] & !bit | if first <= strip { bit } else { 0 };
                axis.ends_from[strip] = axis.ends_from[strip] & !bit | if last >= strip { bit } else { 0 };
            }
        }
    }

    /// Each thing that reaches into those bounds, and some that only come close.
    pub fn near(&self, bounds: Bounds) -> Nearby<'_> {
        Nearby { batches: &self.batches, strips: self.strips(bounds), next_batch: 0, found: 0 }
    }

    fn strips(&self, Bounds { min, max }: Bounds) -> [[usize; 2]; 2] {
        let (strip, scale) = (|at: f64| usize::from(at as u8).min(STRIPS - 1), self.strips_per_inch);
        [[strip(min.x * scale.x), strip(max.x * scale.x)], [strip(min.y * scale.y), strip(max.y * scale.y)]]
    }
}

impl Iterator for Nearby<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.found == 0 {
            let ([x, y], [[west, east], [south, north]]) = (self.batches.get(self.next_batch)?, self.strips);
            self.found = x.starts_by[east] & x.ends_from[west] & y.starts_by[north] & y.ends_from[south];
            self.next_batch += 1;
        }
        let nth = self.found.trailing_zeros() as usize;
        self.found &= self.found - 1;
        Some((self.next_batch - 1) * BATCH + nth)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn it_finds_all_that_meets_some_bounds_and_little_else() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut bounds = || {
            let centre = Point::new(random.random_range(-5.0..65.0), random.random_range(-5.0..45.0));
            Bounds::of([centre]).grown(random.random_range(0.0..3.0))
        };
        let mut things: Vec<_> = (0..200).map(|_| bounds()).collect();
        let mut index = BoundsIndex::of(Point::new(60.0, 40.0), things.clone());
        for nth in 0..200 {
            things[nth] = bounds();
            index.place(nth, things[nth]);
            let asked = bounds();
            let (found, meets): (Vec<_>, _) = (index.near(asked).collect(), |it: &usize| things[*it].meets(asked));
            assert!(found.iter().copied().filter(meets).eq((0..200).filter(meets)));
            assert!(found.len() < 25);
        }
    }
}
