//! Checking and painting a smooth wood, which should cost little more for having more points.

use super::{Measure, timed};
use crate::{
    engine::{
        geometry::Point,
        rules::{RuleSet, Rules},
        scenario::{Battle, Marker, Scenario, Terrain, TerrainKind},
        umpire::{GameSetup, Mode, Seat, Umpire},
    },
    render::paint::picture,
};

pub fn measure(setup: &GameSetup, measure: Measure) {
    let checked = |scenario: &Scenario| {
        Battle::survey(scenario.clone(), &Rules::with([]), None).expect("the wood is within the limits").0
    };
    for points in [10, 300] {
        let scenario = wood(points, 0);
        measure(&format!("painting a wood/{points} points"), &mut || {
            let game = Umpire::deal(GameSetup {
                battle: checked(&scenario).into(),
                mode: Mode::Demonstration,
                ..setup.clone()
            });
            timed(|| picture(game.view(Seat::Umpire), [1280, 720]))
        });
    }
    let crowded = wood(1000, 2000);
    measure("checking a wood/1000 points and 2000 markers", &mut || timed(|| checked(&crowded)));
}

fn wood(points: u32, markers: u32) -> Scenario {
    let mut scenario = Scenario::blank("A wood", RuleSet::Blocks, Point::new(48.0, 36.0));
    let round =
        |turns: f64, radius: f64| Point::new(24.0, 18.0) + Point::from_angle(turns * std::f64::consts::TAU) * radius;
    let outline = (0..points).map(|nth| round(f64::from(nth) / f64::from(points), 17.0)).collect();
    let mut wood = Terrain::new(TerrainKind::Wood, "wood".to_owned(), outline);
    if let Terrain::Wood { smooth, .. } = &mut wood {
        *smooth = Some(true);
    }
    scenario.terrain.push(wood);
    // As the seeds of a sunflower lie.
    let spot = |nth: u32| round(f64::from(nth) * 0.381_966, 16.5 * (f64::from(nth) / f64::from(markers)).sqrt());
    scenario.markers = (0..markers).map(|nth| Marker::new(nth.to_string(), spot(nth))).collect();
    scenario
}
