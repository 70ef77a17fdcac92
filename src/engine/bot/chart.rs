//! The map as a grid, and how far it is from anywhere to a goal.

use std::{f32::consts::SQRT_2, sync::Arc};

use bevy::math::IVec2;

use crate::engine::{
    geometry::{Base, Point, Region, Solid},
    machine::memo::Memo,
    rules::{HIGHEST_NUMBER, Inches, RuleSet},
    scenario::Setting,
};

const MOST_CELLS: f64 = 6000.0;
/// East and north, to each of a cell's neighbours.
const STEPS: [(i32, i32); 8] = [(1, 0), (1, 1), (1, -1), (0, 1), (0, -1), (-1, 0), (-1, -1), (-1, 1)];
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
    areas: Vec<GroundCells>,
    markers: Vec<GroundCells>,
    /// The bridge or ford, if any, whose approach each cell is on.
    lanes: Vec<Option<usize>>,
    fields: Memo<FieldKey, Arc<DistanceField>, 512>,
}

/// The prices, the goal's cell, and how far from it the field goes.
type FieldKey = (Box<[Price]>, usize, u32);

/// What one area, or one marker's ground, is taken to cost.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Price {
    Clear,
    Slow,
    Impassable,
    Dreaded,
    /// It is barred to a piece, and so very dear. It is not impassable, so that a piece which starts in it can get out.
    Barred,
    /// So many of the terrain table's numbers would make it impassable.
    Unknown(u8),
}

/// The cells of some ground, and those too near it for a unit to pass if it is impassable.
struct GroundCells {
    within: Vec<usize>,
    near: Vec<usize>,
}

/// What each cell costs to cross, and the cost from each to one goal.
pub struct DistanceField {
    pub going: Vec<f32>,
    pub left: Vec<f32>,
    /// If not, it stops short, and the cells beyond have no cost.
    pub is_whole: bool,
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
            fields: Memo::default(),
        };
        chart.areas = setting.areas.iter().map(|area| chart.patch(&area.region, clearance)).collect();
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

    /// To a field's goal. A piece may stand in a cell that is too near something impassable to be entered.
    pub fn distance(&self, field: &DistanceField, from: Point) -> f64 {
        let cell = self.cell_at(from);
        let by_a_neighbour =
            || self.neighbours(cell).map(|(next, step)| field.left[next] + step).fold(field.left[cell], f32::min);
        f64::from(if field.going[cell] <= SLOW && field.left[cell].is_finite() {
            field.left[cell]
        } else {
            by_a_neighbour()
        })
    }

    /// The cells next to this one, each with its distance in inches.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, f32)> {
        let place = (cell as i32 % self.size.x, cell as i32 / self.size.x);
        STEPS.iter().filter_map(move |&step| self.neighbour(place, step))
    }

    #[inline(always)]
    fn neighbour(&self, (x, y): (i32, i32), (east, north): (i32, i32)) -> Option<(usize, f32)> {
        let (x, y, side) = (x + east, y + north, self.cell as f32);
        let step = if east == 0 || north == 0 { side } else { side * SQRT_2 };
        (x >= 0 && y >= 0 && x < self.size.x && y < self.size.y).then_some(((y * self.size.x + x) as usize, step))
    }

    /// `prices` are of each area, and then of each marker. It goes only so many inches from the goal.
    pub fn field_to(&self, goal: usize, furthest: u32, prices: Box<[Price]>) -> Arc<DistanceField> {
        self.fields.get_or((prices, goal, furthest), |(prices, ..)| {
            Arc::new(self.field(self.going(prices), goal, furthest as f32))
        })
    }

    fn going(&self, prices: &[Price]) -> Vec<f32> {
        let mut going = vec![1.0_f32; self.lanes.len()];
        for (patch, &price) in self.areas.iter().chain(&self.markers).zip(prices) {
            let [within, near] = match price {
                Price::Clear => continue,
                Price::Slow => [SLOW, 1.0],
                Price::Impassable => [f32::INFINITY, TIGHT],
                Price::Dreaded | Price::Barred => [DREADED; 2],
                Price::Unknown(bars) => [1.2 + DOUBTFUL * f32::from(bars) / f32::from(HIGHEST_NUMBER), 1.0],
            };
            patch.within.iter().for_each(|&cell| going[cell] = going[cell].max(within));
            patch.near.iter().for_each(|&cell| going[cell] = going[cell].max(near));
        }
        going.into_iter().zip(&self.lanes).map(|(cost, lane)| if lane.is_some() { 1.0 } else { cost }).collect()
    }

    fn field(&self, going: Vec<f32>, goal: usize, furthest: f32) -> DistanceField {
        // No step costs less than a cell's side, so the cells in a ring of that width need no sorting among themselves.
        let (mut left, mut rings, mut nth) = (vec![f32::INFINITY; going.len()], vec![vec![(goal, 0.0)]], 0);
        left[goal] = 0.0;
        let (side, width) = (self.cell as f32, self.size.x as usize);
        let steps = STEPS.map(|(east, north)| {
            (east + north * self.size.x, if east == 0 || north == 0 { side } else { side * SQRT_2 })
        });
        while nth < rings.len() && nth as f32 * side < furthest {
            let Some((cell, so_far)) = rings[nth].pop() else {
                nth += 1;
                continue;
            };
            if so_far != left[cell] {
                continue;
            }
            // The steps run from east to west, so a cell at the table's side can leave out just those that would wrap round.
            let ways = match cell % width {
                0 => &steps[..5],
                x if x == width - 1 => &steps[3..],
                _ => &steps[..],
            };
            for &(shift, step) in ways {
                let next = cell.wrapping_add_signed(shift as isize);
                let Some(cost) = going.get(next).map(|going| so_far + step * going).filter(|&cost| cost < left[next])
                else {
                    continue;
                };
                left[next] = cost;
                let ring = nth.max((cost / side) as usize);
                if ring >= rings.len() {
                    rings.resize_with(ring + 1, Vec::new);
                }
                rings[ring].push((next, cost));
            }
        }
        DistanceField { going, left, is_whole: nth == rings.len() }
    }
}
