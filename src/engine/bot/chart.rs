//! The map as a grid, and how far it is from anywhere to a goal, as far as one army knows.

use std::{collections::HashMap, sync::Arc};

use bevy::math::IVec2;
use strum::VariantArray;

use crate::engine::{
    geometry::{Base, Point, Region, Solid},
    rules::{
        Going, HIGHEST_NUMBER, Inches, RuleSet,
        clause::{GroundKind, When},
    },
    scenario::{AreaId, Setting},
    umpire::{MarkerView, Piece, View},
};

const MOST_CELLS: f64 = 6000.0;
/// East and north, to each of a cell's neighbours.
const STEPS: [(i32, i32); 8] = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
/// What an inch costs in bad going, where a flank would scrape something impassable, and on ground that may turn out so.
const SLOW: f32 = 1.6;
const TIGHT: f32 = 10.0;
const DOUBTFUL: f32 = 6.0;
/// The cost to guns of ground in which they would stick fast.
const DREADED: f32 = 25.0;

/// It holds only what anyone can see before the first piece is placed, so every game of a battle can share one.
pub struct NavGrid {
    /// In inches.
    pub cell: f64,
    size: IVec2,
    areas: Vec<(GroundKind, GroundCells)>,
    markers: Vec<GroundCells>,
    /// The bridge or ford, if any, whose approach each cell is on.
    lanes: Vec<Option<usize>>,
}

/// The cells of some ground, and those too near it for a unit to pass if it is impassable.
struct GroundCells {
    within: Vec<usize>,
    near: Vec<usize>,
}

/// What each cell costs to cross, and the cost from each to one goal.
pub struct DistanceField {
    pub going: Arc<[f32]>,
    pub left: Vec<f32>,
}

/// The ground that one piece must keep out of, beyond what any must.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wariness {
    /// Guns would stick fast in ground that turned out impassable.
    is_a_gun: bool,
    /// Clauses keep it out of these.
    barred: Vec<GroundKind>,
}

impl Wariness {
    pub fn of<'w>(view: View<'w>, piece: Piece<'w>) -> Self {
        let kinds = GroundKind::VARIANTS.iter().copied().filter(|_| view.rules().has_clauses(When::Move));
        Self { is_a_gun: piece.is_battery(), barred: kinds.filter(|&kind| view.is_barred_from(piece, kind)).collect() }
    }
}

/// The fields that have been worked out since anything was last learnt of the ground.
pub struct DistanceCache {
    pub chart: Arc<NavGrid>,
    /// The cost of each cell: to any troops, and then to guns.
    going: [Arc<[f32]>; 2],
    known: Option<Vec<Option<Going>>>,
    fields: HashMap<(usize, Wariness), Arc<DistanceField>>,
}

impl NavGrid {
    pub fn of(setting: &Setting) -> Self {
        let (finest, clearance) = if setting.rule_set == RuleSet::Blocks { (0.6, 1.0) } else { (1.2, 2.4) };
        let cell = (setting.table.element_product() / MOST_CELLS).sqrt().max(finest);
        let size = (setting.table / cell).ceil().as_ivec2();
        let mut chart = Self {
            cell,
            size,
            areas: Vec::new(),
            markers: Vec::new(),
            lanes: vec![None; size.element_product() as usize],
        };
        chart.areas = setting
            .areas
            .iter()
            .map(|area| (GroundKind::of(area.kind), chart.patch(&area.region, clearance)))
            .collect();
        chart.markers = setting.markers.iter().map(|site| chart.patch(&site.region, clearance)).collect();
        for (nth, crossing) in setting.crossings.iter().enumerate() {
            let mut lane: Base = crossing.deck;
            (lane.size.frontage, lane.size.depth) =
                (Inches(cell * 1.5), lane.size.depth + Inches((clearance + cell) * 2.0));
            let cells: Vec<_> = (0..chart.lanes.len()).filter(|&cell| lane.contains(chart.centre(cell))).collect();
            cells.into_iter().for_each(|cell| chart.lanes[cell] = Some(nth));
        }
        chart
    }

    fn patch(&self, region: &Region, clearance: f64) -> GroundCells {
        let (bounds, mut patch) =
            (region.bounds().grown(clearance), GroundCells { within: Vec::new(), near: Vec::new() });
        let [first, last] = [bounds.min, bounds.max].map(|corner| self.place_of(corner));
        for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (y * self.size.x + x) as usize)) {
            // Wide enough that no diagonal step slips across a narrow river.
            match region.collider().distance_to(self.centre(cell)).0 {
                gap if gap < self.cell * 0.6 => patch.within.push(cell),
                gap if gap < clearance => patch.near.push(cell),
                _ => {}
            }
        }
        patch
    }

    fn place_of(&self, at: Point) -> IVec2 {
        (at / self.cell).floor().as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    pub fn cell_at(&self, at: Point) -> usize {
        self.place_of(at).dot(IVec2::new(1, self.size.x)) as usize
    }

    pub fn centre(&self, cell: usize) -> Point {
        (IVec2::new(cell as i32 % self.size.x, cell as i32 / self.size.x).as_dvec2() + 0.5) * self.cell
    }

    pub fn lane(&self, cell: usize) -> Option<usize> {
        self.lanes[cell]
    }

    /// The cells next to this one, each with its distance in inches.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, f32)> {
        let place = (cell as i32 % self.size.x, cell as i32 / self.size.x);
        STEPS.iter().filter_map(move |&step| self.neighbour(place, step))
    }

    #[inline(always)]
    fn neighbour(&self, (x, y): (i32, i32), (east, north): (i32, i32)) -> Option<(usize, f32)> {
        let (x, y, side) = (x + east, y + north, self.cell as f32);
        let step = if east == 0 || north == 0 { side } else { side * std::f32::consts::SQRT_2 };
        (x >= 0 && y >= 0 && x < self.size.x && y < self.size.y).then_some(((y * self.size.x + x) as usize, step))
    }

    fn going(&self, view: View, is_wary: bool) -> Arc<[f32]> {
        let mut going = vec![1.0_f32; self.lanes.len()];
        let mut lay = |patch: &GroundCells, [within, near]: [f32; 2]| {
            patch.within.iter().for_each(|&cell| going[cell] = going[cell].max(within));
            patch.near.iter().for_each(|&cell| going[cell] = going[cell].max(near));
        };
        let price = |going| match going {
            Going::Clear => [1.0; 2],
            Going::Impassable => [f32::INFINITY, TIGHT],
            _ => [SLOW, 1.0],
        };
        let unmarked = view
            .setting()
            .areas
            .iter()
            .enumerate()
            .filter(|(id, _)| view.markers().all(|it| it.site.area != Some(AreaId(*id))));
        unmarked.for_each(|(id, area)| lay(&self.areas[id].1, price(area.going(view.rules()))));
        for marker in view.markers() {
            let doubt = chance_of_a_bar(view, marker) as f32;
            let unknown = if is_wary && doubt > 0.0 { [DREADED; 2] } else { [1.2 + doubt * DOUBTFUL, 1.0] };
            lay(&self.markers[marker.id.index()], marker.find.map_or(unknown, |find| price(find.going)));
        }
        going.into_iter().zip(&self.lanes).map(|(cost, lane)| if lane.is_some() { 1.0 } else { cost }).collect()
    }

    /// Barred ground is very dear but not impassable, so that a piece which starts in it can find its way out.
    fn without(&self, going: &Arc<[f32]>, barred: &[GroundKind]) -> Arc<[f32]> {
        if barred.is_empty() {
            return going.clone();
        }
        let mut going = going.to_vec();
        for (_, patch) in self.areas.iter().filter(|(kind, _)| barred.contains(kind)) {
            patch
                .within
                .iter()
                .chain(&patch.near)
                .filter(|&&cell| self.lanes[cell].is_none())
                .for_each(|&cell| going[cell] = going[cell].max(DREADED));
        }
        going.into()
    }

    fn field(&self, going: Arc<[f32]>, goal: usize) -> DistanceField {
        // No step costs less than a cell's side, so the cells in a ring of that width need no sorting among themselves.
        let (mut left, mut rings, mut nth) = (vec![f32::INFINITY; going.len()], vec![vec![(goal, 0.0)]], 0);
        left[goal] = 0.0;
        while nth < rings.len() {
            let Some((cell, so_far)) = rings[nth].pop() else {
                nth += 1;
                continue;
            };
            let place = (cell as i32 % self.size.x, cell as i32 / self.size.x);
            for &way in if so_far == left[cell] { &STEPS[..] } else { &[] } {
                let Some((next, step)) = self.neighbour(place, way) else { continue };
                let cost = so_far + step * going[next];
                if cost < left[next] {
                    left[next] = cost;
                    let ring = nth.max((cost / self.cell as f32) as usize);
                    rings.resize_with(rings.len().max(ring + 1), Vec::new);
                    rings[ring].push((next, cost));
                }
            }
        }
        DistanceField { going, left }
    }
}

/// The share of the terrain table's numbers that would make a marker's ground impassable.
pub fn chance_of_a_bar(view: View, marker: MarkerView) -> f64 {
    let finds = (1..=HIGHEST_NUMBER).map(|number| view.rules().variable_terrain.find(marker.site.ground, number));
    finds.filter(|find| find.going == Going::Impassable).count() as f64 / f64::from(HIGHEST_NUMBER)
}

impl DistanceCache {
    pub fn new(chart: Arc<NavGrid>) -> Self {
        Self { chart, going: Default::default(), known: None, fields: HashMap::new() }
    }

    /// Starts afresh if ground that might have been impassable has become known. Other finds are not worth it.
    pub fn survey(&mut self, view: View) {
        let doubtful = view.markers().filter(|&marker| chance_of_a_bar(view, marker) > 0.0);
        let known = Some(doubtful.map(|marker| marker.find.map(|find| find.going)).collect());
        if known != self.known {
            (self.going, self.known) = ([false, true].map(|is_wary| self.chart.going(view, is_wary)), known);
            self.fields.clear();
        }
    }

    pub fn field(&mut self, goal: Point, wariness: Wariness) -> Arc<DistanceField> {
        let (chart, going) = (&self.chart, &self.going[usize::from(wariness.is_a_gun)]);
        let field =
            |(goal, wariness): &(usize, Wariness)| Arc::new(chart.field(chart.without(going, &wariness.barred), *goal));
        self.fields.entry((chart.cell_at(goal), wariness)).or_insert_with_key(field).clone()
    }

    /// In inches of clear going. It is infinite if there is no way.
    pub fn distance(&mut self, from: Point, goal: Point) -> f64 {
        let (field, cell) = (self.field(goal, Wariness::default()), self.chart.cell_at(from));
        self.chart.neighbours(cell).map(|(next, step)| field.left[next] + step).fold(field.left[cell], f32::min).into()
    }
}
