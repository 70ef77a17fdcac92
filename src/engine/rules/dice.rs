//! Chance as a pure function, so that a seed gives the same game on any machine.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::patch::plain_figures;

plain_figures!(Roll as 0.0..=24.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    pub faces: u8,
}

impl Die {
    pub const D6: Self = Self { faces: 6 };
    pub const D10: Self = Self { faces: 10 };

    pub fn can_show(self, face: i64) -> bool {
        (1..=i64::from(self.faces)).contains(&face)
    }
}

/// So many D6, plus a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roll {
    pub dice: u8,
    pub plus: u8,
}

impl Roll {
    pub fn total(self, faces: &[u8]) -> u8 {
        faces.iter().fold(self.plus, |total, &face| total.saturating_add(face))
    }
}

/// The `counter`th draw of a stream: a number below `choices`.
pub fn draw(seed: u64, stream: u64, counter: u64, choices: usize) -> usize {
    let mix = |state: u64, word: u64| Xoshiro256PlusPlus::seed_from_u64(state ^ word).next_u64();
    let bits = mix(mix(mix(0, seed), stream), counter);
    // Our own mapping, because rand's samplers may change between its releases.
    ((u128::from(bits) * choices as u128) >> 64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_falls_about_as_often() {
        let mut counts = [0_i32; 6];
        (0..60_000).for_each(|counter| counts[draw(7, 1, counter, 6)] += 1);
        assert!(counts.iter().all(|count| (count - 10_000).abs() < 350), "{counts:?}");
    }

    #[test]
    fn the_dice_of_a_seed_never_change() {
        let faces: Vec<_> = (0..12).map(|counter| draw(1815, 3, counter, 6) + 1).collect();
        assert_eq!(faces, [6, 3, 5, 4, 1, 3, 1, 2, 5, 1, 2, 3]);
    }
}
