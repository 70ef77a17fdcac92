//! Anything that has a place on the table, by where its scenario lists it.

use crate::engine::{
    geometry::{Bounds, Point, rounded},
    ron::Place,
    rules::Degrees,
    scenario::{Army, Scenario},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ScenarioItem {
    Terrain(usize),
    Objective(usize),
    Marker(usize),
    Unit(Army, usize),
    Command(Army, usize),
}

impl ScenarioItem {
    pub fn all(scenario: &Scenario) -> Vec<Self> {
        let mut all: Vec<_> = (0..scenario.terrain.len()).map(Self::Terrain).collect();
        all.extend((0..scenario.objectives.len()).map(Self::Objective));
        all.extend((0..scenario.markers.len()).map(Self::Marker));
        for army in Army::BOTH {
            all.extend((0..scenario.force(army).units.len()).map(|nth| Self::Unit(army, nth)));
            all.extend((0..scenario.force(army).commands.len()).map(|nth| Self::Command(army, nth)));
        }
        all
    }

    /// The one that a flaw is about, unless that is about the battle as a whole.
    pub fn at(place: &Place) -> Option<Self> {
        let army = |key: &str| Army::BOTH.get(key.parse::<usize>().ok()?).copied();
        Some(match place.keys().collect::<Vec<_>>()[..] {
            ["terrain", nth, ..] => Self::Terrain(nth.parse().ok()?),
            ["objectives", nth, ..] => Self::Objective(nth.parse().ok()?),
            ["markers", nth, ..] => Self::Marker(nth.parse().ok()?),
            ["armies", side, "units", nth, ..] => Self::Unit(army(side)?, nth.parse().ok()?),
            ["armies", side, "commands", nth, ..] => Self::Command(army(side)?, nth.parse().ok()?),
            _ => return None,
        })
    }

    /// A unit, or a command's HQ.
    pub fn is_piece(self) -> bool {
        matches!(self, Self::Unit(..) | Self::Command(..))
    }

    /// None if the scenario no longer lists it.
    pub fn points(self, scenario: &Scenario) -> Option<&[Point]> {
        Some(std::slice::from_ref(match self {
            Self::Terrain(nth) => return Some(scenario.terrain.get(nth)?.points()),
            Self::Objective(nth) => &scenario.objectives.get(nth)?.at,
            Self::Marker(nth) => &scenario.markers.get(nth)?.at,
            Self::Unit(army, nth) => &scenario.force(army).units.get(nth)?.at,
            Self::Command(army, nth) => &scenario.force(army).commands.get(nth)?.at,
        }))
    }

    /// An objective has none.
    pub fn id(self, scenario: &Scenario) -> Option<&str> {
        Some(match self {
            Self::Terrain(nth) => scenario.terrain.get(nth)?.label().0,
            Self::Objective(_) => return None,
            Self::Marker(nth) => &scenario.markers.get(nth)?.id,
            Self::Unit(army, nth) => &scenario.force(army).units.get(nth)?.id,
            Self::Command(army, nth) => &scenario.force(army).commands.get(nth)?.id,
        })
    }

    /// What they turn about: the middle of their points, which no turn about it shifts.
    pub fn centre(things: &[Self], scenario: &Scenario) -> Option<Point> {
        let points: Vec<_> = things.iter().filter_map(|thing| thing.points(scenario)).flatten().collect();
        (!points.is_empty()).then(|| points.iter().copied().sum::<Point>() / points.len() as f64)
    }

    pub fn bounds(things: &[Self], scenario: &Scenario) -> Bounds {
        Bounds::of(things.iter().filter_map(|thing| thing.points(scenario)).flatten().copied())
    }

    /// Takes each of its points to a new place, and turns whatever it has of a facing.
    pub(super) fn carry(self, scenario: &mut Scenario, turn: Degrees, to: impl Fn(Point) -> Point) -> Option<()> {
        let carry = |point: &mut Point| *point = rounded(to(*point), 2);
        let facing = match self {
            Self::Terrain(nth) => {
                let feature = scenario.terrain.get_mut(nth)?;
                feature.set_points(feature.points().iter().map(|&point| rounded(to(point), 2)).collect());
                feature.bearing_mut()
            }
            Self::Objective(nth) => return scenario.objectives.get_mut(nth).map(|objective| carry(&mut objective.at)),
            Self::Command(army, nth) => {
                return scenario.force_mut(army).commands.get_mut(nth).map(|it| carry(&mut it.at));
            }
            Self::Marker(nth) => {
                let marker = scenario.markers.get_mut(nth)?;
                let found = marker.found.iter_mut().flat_map(|found| found.works.iter_mut().chain(&mut found.trail));
                found.flatten().chain([&mut marker.at]).for_each(carry);
                None
            }
            Self::Unit(army, nth) => {
                let unit = scenario.force_mut(army).units.get_mut(nth)?;
                carry(&mut unit.at);
                Some(&mut unit.facing)
            }
        };
        facing.filter(|_| turn != Degrees(0.0)).map(|facing| *facing = (*facing + turn).rounded(1))
    }
}
