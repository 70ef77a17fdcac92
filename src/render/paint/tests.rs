//! Slivers, repeated and collinear points, pieces exactly touching, and markers on an edge.

use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    engine::{
        rules::Switch,
        save::tests::mutations::play_on,
        testing::{bench::*, random_play::snapshot},
        umpire::{Mode, Seat, Umpire},
    },
    render::paint::picture,
};

struct Lattice {
    random: Xoshiro256PlusPlus,
    /// Half a base each way, so that pieces meet exactly.
    step: (f64, f64),
}

impl Lattice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.random).unwrap()
    }

    /// On the lattice, or a hair off it.
    fn point(&mut self) -> (f64, f64) {
        let step = self.step;
        let mut along = |step: f64| {
            let hair = self.pick(&[0.0, 0.0, 0.0, 0.0, 1e-9, -1e-6, 1e-4, -0.01, 0.02]);
            f64::from(self.random.random_range(0..=12)) * step + hair
        };
        (along(step.0), along(step.1))
    }

    /// Some repeat the last, or go on in line with it, or double back along it.
    fn points(&mut self, count: usize) -> Vec<(f64, f64)> {
        let mut points = vec![self.point(), self.point()];
        while points.len() < count {
            let [(x, y), (to_x, to_y)] = points[points.len() - 2..] else { unreachable!() };
            let (share, hair) = (self.pick(&[0.0, 0.5, 1.0, 2.0]), self.pick(&[0.0, 1e-5, 1e-3]));
            let choices = [(x + (to_x - x) * share + hair, y + (to_y - y) * share), self.point()];
            points.push(self.pick(&choices));
        }
        points
    }

    fn terrain(&mut self, id: usize) -> String {
        let (count, smooth) = (self.random.random_range(2..7), self.random.random_bool(0.3));
        let (points, width, facing) = (self.points(count), self.pick(&[0.01, 0.375, 1.0]), self.pick(&[0, 90, 225]));
        let (kind, fields) = match self.random.random_range(0..10) {
            0..5 => (
                self.pick(&["Wood", "Field", "Town", "Fort", "Slope"]),
                format!("outline: {points:?}, smooth: {smooth}"),
            ),
            5 => ("River", format!("line: {points:?}, smooth: {smooth}, width: {width}")),
            6 => ("Road", format!("line: {points:?}, smooth: {smooth}")),
            7 => (self.pick(&["Breastworks", "Trenches"]), format!("line: {points:?}, facing: {facing}")),
            _ => (self.pick(&["Bridge", "Ford"]), format!("at: {:?}", points[0])),
        };
        format!("{kind}(id: \"{id}\", {fields})")
    }

    /// The table, with one more thing on it.
    fn add(&mut self, view: TestTable, nth: usize, more: &str) -> TestTable {
        let (id, at, facing) = (nth.to_string(), self.point(), self.pick(&[0, 0, 90, 180, 180, 45]));
        let unit = match self.pick(&["Infantry", "Cavalry", "Artillery"]) {
            "Artillery" => guns(&id, at, facing),
            arm => unit(arm, &id, at, facing).and(more),
        };
        match nth {
            0..10 => view.terrain(&self.terrain(nth)),
            10..15 => view.marker(&id, at, self.pick(&[1, 1, 2, 3, 4, 8])),
            _ if nth.is_multiple_of(2) => view.blue(unit),
            _ => view.red(unit),
        }
    }
}

/// Whatever the check refuses is left out, so that there is always something to play on.
fn awkward_table(seed: u64) -> TestTable {
    let (mut field, step, more) = match seed % 2 {
        0 => (table().sized(12, 9), (0.9375, 0.75), ""),
        _ => (brigades().sized(12, 9), (1.0, 0.75), "stands: 2"),
    };
    let mut lattice = Lattice { random: Xoshiro256PlusPlus::seed_from_u64(seed), step };
    field = field.seed(seed).with(Switch::Fortifications);
    (0..29).fold(field, |field, nth| {
        Some(lattice.add(field.clone(), nth, more)).filter(|more| more.setup(Mode::Match).is_ok()).unwrap_or(field)
    })
}

#[test]
fn can_be_checked_played_on_painted_and_saved() {
    let config = ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1815),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    };
    proptest!(config, |(seed: u32, is_match: bool)| {
        let setup = awkward_table(seed.into()).setup(if is_match { Mode::Match } else { Mode::Demonstration }).unwrap();
        prop_assume!(setup.battle.listed_pieces.len() > 2);
        let game = play_on(Umpire::deal(setup), 120);
        let view = game.view(Seat::Umpire);
        for piece in view.pieces().take(2) {
            prop_assert!(view.reach(piece, &[], false).iter().all(|point| point.is_finite()));
        }
        prop_assert!(picture(view, [120, 90]).is_some());
        let before = snapshot(view);
        prop_assert_eq!(snapshot(reloaded(game).view(Seat::Umpire)), before);
    });
}
