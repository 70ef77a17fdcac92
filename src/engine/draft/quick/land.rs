//! The ground of a quick battle. A highway runs from one army to the other, and nothing is let bar it.

use super::{QuickLayout, TABLE, opposite};
use crate::engine::{
    draft::fresh,
    geometry::{Line, Point, rounded},
    rules::{Bearing, Inches},
    scenario::{Objective, RoadStyle, Terrain, TerrainKind},
};

const CENTRE: Point = Point::new(TABLE.x / 2.0, TABLE.y / 2.0);
const TRIES: usize = 120;
const SHRINKING: [f64; 4] = [1.0, 0.88, 0.76, 0.66];
const STEMS: [&str; 24] = [
    "Alder", "Ash", "Birch", "Bram", "Carden", "Cold", "Dun", "Elm", "Fern", "Gale", "Hart", "Hazel", "Kings", "Lark",
    "Marl", "Nether", "Oak", "Pen", "Raven", "Rush", "Stone", "Thorn", "Willow", "Wren",
];

/// Whether ground of that kind has an objective on it.
fn is_a_prize(kind: TerrainKind) -> bool {
    matches!(kind, TerrainKind::Slope | TerrainKind::Fort | TerrainKind::Town)
}

impl QuickLayout {
    pub(super) fn landscape(&mut self) {
        let mut names = self.names();
        let sway = self.rng.between(-2.5, 2.5);
        let bend = Point::new(CENTRE.x + sway * 0.6 + self.rng.between(-0.8, 0.8), 4.8);
        let highway = [Point::new(CENTRE.x + sway, 0.0), bend];
        self.through_the_centre(TerrainKind::Road, &highway, 0.9);
        let highway = Line::new([&highway[..], &[CENTRE]].concat());
        let (has_river, name) = (!self.rng.one_in(3), names.pop().unwrap_or_default());
        let place = if has_river { "Bridge" } else { "Cross" };
        self.scenario.title = format!("{name}wick {place}");
        let centre = Objective { name: self.scenario.title.clone(), at: CENTRE * self.scale, points: 2, held_by: None };
        self.scenario.objectives.push(centre);
        self.cross_country(has_river.then(|| format!("{name} Water")));
        use TerrainKind::{Field, Fort, Slope, Wood};
        self.village(&highway, &mut names);
        for (kind, radius) in [(Slope, 3.0), (Fort, 1.6), (Wood, 2.2), (Field, 1.8), (Wood, 1.6), (Field, 1.4)] {
            let Some(site) = self.site(radius, is_a_prize(kind)) else { continue };
            self.area(kind, site, &mut names);
            (kind == Fort).then(|| self.lane(site.0, &highway));
        }
        self.forest(&mut names);
    }

    /// The edge of one, in a corner, as deep as there is room for.
    fn forest(&mut self, names: &mut Vec<&str>) {
        let room = |at: Point| self.taken.iter().map(|(other, its)| other.distance(at) - its).fold(4.5, f64::min);
        let corners = [Point::new(0.2, 1.0), Point::new(TABLE.x - 0.2, 1.0)].map(|at| (at, room(at)));
        if let Some(site) = corners.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, radius)| radius > 2.0) {
            self.area(TerrainKind::Wood, site, names);
        }
    }

    /// It lies astride the highway, short of the middle of the table.
    fn village(&mut self, highway: &Line, names: &mut Vec<&str>) {
        let at = highway.point_at(highway.length() - Inches(self.rng.between(3.5, 3.9)));
        self.reserve(at, 2.0);
        self.area(TerrainKind::Town, (at, 1.7), names);
    }

    /// From a farm's gate to the highway, unless a river is in the way.
    fn lane(&mut self, farm: Point, highway: &Line) {
        let end = highway.foot_of(farm - Point::Y * 3.0).at;
        let gate = farm - Point::Y * 0.8;
        let line = Line::new(vec![
            gate,
            gate - Point::Y * 1.1,
            gate.midpoint(end) - Point::Y * self.rng.between(0.8, 1.4),
            end,
        ]);
        let paces: Vec<_> = line.smoothed().paced(0.5).into_iter().map(|(at, _)| at).collect();
        let mut rivers = self
            .scenario
            .terrain
            .iter()
            .filter(|it| it.kind() == TerrainKind::River)
            .map(|it| Line::new(it.points().to_vec()));
        if rivers.any(|river| {
            paces.iter().any(|&at| river.foot_of(at * self.scale).at.distance(at * self.scale) < self.scale)
        }) {
            return;
        }
        paces.into_iter().for_each(|at| self.reserve(at, 0.2));
        for half in 0..2 {
            let points = line.points().iter().map(|&point| self.both(point)[half]).collect();
            if let Terrain::Road { style, .. } = self.add(TerrainKind::Road, points) {
                *style = Some(RoadStyle::Lane);
            }
        }
    }

    /// Shuffled.
    fn names(&mut self) -> Vec<&'static str> {
        let mut names = STEMS.to_vec();
        (1..names.len()).for_each(|last| names.swap(last, self.rng.below(last + 1)));
        names
    }

    /// A line from the table's edge by these points to its centre, and on to the other edge.
    fn through_the_centre(&mut self, kind: TerrainKind, half: &[Point], clearance: f64) -> &mut Terrain {
        let north = half.iter().rev().map(|&point| self.both(point)[1]);
        let line: Vec<_> = half.iter().chain([&CENTRE]).map(|&point| self.both(point)[0]).chain(north).collect();
        let paces = Line::new(line.clone()).smoothed().paced(0.5 * self.scale);
        self.taken.extend(paces.into_iter().map(|(at, _)| (at / self.scale, clearance)));
        self.add(kind, line)
    }

    /// A river from west to east, with a bridge and two fords, or else a second road.
    fn cross_country(&mut self, river: Option<String>) {
        let tilt = self.rng.between(-2.6, 2.6);
        let meander = self.rng.pick(&[-1.0, 1.0]);
        let half = [(0.0, -meander), (4.2, meander), (8.4, -meander)]
            .map(|(x, side)| Point::new(x, CENTRE.y + tilt * (1.0 - x / CENTRE.x) + side * self.rng.between(0.3, 1.1)));
        let Some(river) = river else {
            self.through_the_centre(TerrainKind::Road, &half, 0.5);
            return;
        };
        let breadth = Inches(self.rng.pick(&[0.7, 0.8, 1.0]) * self.scale);
        if let Terrain::River { name, width, .. } = self.through_the_centre(TerrainKind::River, &half, 1.0) {
            (*name, *width) = (Some(river), breadth);
        }
        self.add(TerrainKind::Bridge, vec![CENTRE * self.scale]);

        self.both(half[1]).into_iter().for_each(|at| _ = self.add(TerrainKind::Ford, vec![at]));
        self.reserve(half[1], 2.2);
    }

    /// A free disc, smaller than was wished for if it must be. It lies ahead of the armies, and an objective well ahead.
    fn site(&mut self, radius: f64, is_a_prize: bool) -> Option<(Point, f64)> {
        let least = if is_a_prize { Point::new(1.9, 4.4) } else { Point::new(0.6, 3.0) };
        let site = (0..TRIES * SHRINKING.len()).find_map(|nth| {
            let (at, radius) =
                (self.rng.point(least, Point::new(TABLE.x - least.x, CENTRE.y)), radius * SHRINKING[nth / TRIES]);
            let mut others = self.taken.iter().copied().chain([(opposite(at), radius)]);
            others.all(|(other, its)| other.distance(at) > radius + its).then_some((at, radius))
        })?;
        self.reserve(site.0, site.1 + 0.1);
        Some(site)
    }

    fn area(&mut self, kind: TerrainKind, (at, radius): (Point, f64), names: &mut Vec<&str>) {
        let (corners, lie) = match kind {
            TerrainKind::Fort => (vec![55.0, 125.0, 235.0, 305.0], 0.0),
            TerrainKind::Field => (vec![50.0, 125.0, 175.0, 235.0, 305.0], self.rng.between(-35.0, 35.0)),
            _ => ((0..10).map(|nth| f64::from(nth) * 36.0).collect(), self.rng.between(0.0, 180.0)),
        };
        let (least, most) = match kind {
            TerrainKind::Fort => (1.6 / radius, 1.6 / radius),
            TerrainKind::Field => (0.8, 1.1),
            _ => (0.8, 1.08),
        };
        // Hills and woods are longer than they are broad.
        let narrowing = if matches!(kind, TerrainKind::Slope | TerrainKind::Wood) { 0.3 } else { 0.0 };
        let spoke = |bearing: f64| {
            let stretch = 1.0 - narrowing * Bearing::from(bearing).direction().x.powi(2);
            at + Bearing::from(bearing + lie).direction() * radius * stretch * self.rng.between(least, most)
        };
        let outline: Vec<_> = corners.into_iter().map(spoke).collect();
        for half in 0..2 {
            let name = names.pop().map(|stem| match kind {
                TerrainKind::Slope => format!("{stem} Hill"),
                TerrainKind::Wood => format!("{stem} Wood"),
                TerrainKind::Fort => format!("{stem} Farm"),
                TerrainKind::Town => format!("{stem}ton"),
                _ => format!("{stem} Field"),
            });
            let points = outline.iter().map(|&point| self.both(point)[half]).collect();
            self.add(kind, points).label_mut().1.clone_from(&name);
            // Off the middle, which a hill's marker wants.
            let flag = rounded(self.both(at + Point::X * f64::from(kind == TerrainKind::Slope))[half], 1);
            let objective =
                name.filter(|_| is_a_prize(kind)).map(|name| Objective { name, at: flag, points: 1, held_by: None });
            self.scenario.objectives.extend(objective);
        }
    }

    fn add(&mut self, kind: TerrainKind, points: Vec<Point>) -> &mut Terrain {
        let nth = self.scenario.terrain.len();
        fresh::terrain(&mut self.scenario, kind, points);
        &mut self.scenario.terrain[nth]
    }
}
