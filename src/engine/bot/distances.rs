//! How far it is to a goal, as far as one army knows the ground.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use strum::VariantArray;

use super::chart::{DistanceField, NavGrid, Price};
use crate::engine::{
    geometry::{Bounds, Point},
    rules::{
        Going, HIGHEST_NUMBER, RuleSet,
        clause::{GroundKind, When},
    },
    umpire::{MarkerView, Piece, View},
};

/// A field is worked out for ways so many times as long as its finds are heeded, and further only if it must be.
const DETOUR: f64 = 1.6;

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

/// Only finds that decide whether there is a way at all are heeded, and only near enough to lie on it. So most games of a
/// battle can share their fields.
#[derive(Clone)]
pub struct DistanceCache {
    pub chart: Arc<NavGrid>,
    areas: Vec<(GroundKind, Price)>,
    markers: Vec<MarkerGoing>,
    /// How many markers had been found when those were last read.
    found: Option<usize>,
    /// In inches. Finds are heeded within a whole number of these from a goal.
    stride: f64,
    /// By the goal's cell, the strides from it, and who is going.
    fields: HashMap<(usize, u8, Wariness), Arc<DistanceField>>,
}

#[derive(Clone, Copy, PartialEq)]
struct MarkerGoing {
    bounds: Bounds,
    bars: u8,
    /// None until it is found, and for ground that could never be impassable.
    is_impassable: Option<bool>,
}

/// How many of the terrain table's numbers would make a marker's ground impassable.
pub fn bars(view: View, marker: MarkerView) -> u8 {
    let finds = (1..=HIGHEST_NUMBER).map(|number| view.rules().variable_terrain.find(marker.site.ground, number));
    finds.filter(|find| find.going == Going::Impassable).count() as u8
}

impl MarkerGoing {
    fn price(self, is_heeded: bool, is_a_gun: bool) -> Price {
        match (self.bars, self.is_impassable.filter(|_| is_heeded)) {
            (0, _) => Price::Unknown(0),
            (_, Some(true)) => Price::Impassable,
            (_, None) if is_a_gun => Price::Dreaded,
            (2.., None) => Price::Unknown(self.bars),
            _ => Price::Slow,
        }
    }
}

impl DistanceCache {
    pub fn new(chart: Arc<NavGrid>) -> Self {
        Self { chart, areas: Vec::new(), markers: Vec::new(), found: None, stride: 1.0, fields: HashMap::new() }
    }

    /// Takes in whatever has been found since it last looked.
    pub fn survey(&mut self, view: View) {
        match self.found.replace(view.markers_found()) {
            None => self.read_the_map(view),
            before if before == self.found => return,
            Some(_) => {}
        }
        for (known, marker) in self.markers.iter_mut().zip(view.markers()).filter(|(it, _)| it.bars > 0) {
            let is_impassable = marker.find.map(|find| find.going == Going::Impassable);
            if std::mem::replace(&mut known.is_impassable, is_impassable) != is_impassable {
                let changes_for = |is_a_gun| known.price(true, is_a_gun) != known.price(false, is_a_gun);
                self.fields.retain(|(goal, strides, wariness), _| {
                    !(*strides > 0
                        && changes_for(wariness.is_a_gun)
                        && known.bounds.meets(heeded(&self.chart, *goal, self.stride * f64::from(*strides))))
                });
            }
        }
    }

    /// It is good from as far off as `from`.
    pub fn field(&mut self, from: Point, goal: Point, wariness: Wariness) -> Arc<DistanceField> {
        let mut strides = ((from.distance(goal) / self.stride + 0.6).ceil() as u8).max(1);
        loop {
            let field = self.field_heeding(strides, goal, wariness.clone());
            if field.is_whole || strides == u8::MAX || self.chart.distance(&field, from).is_finite() {
                return field;
            }
            strides = strides.saturating_mul(2);
        }
    }

    fn field_heeding(&mut self, strides: u8, goal: Point, wariness: Wariness) -> Arc<DistanceField> {
        let Self { chart, areas, markers, stride, fields, .. } = self;
        let field = |(goal, strides, wariness): &(usize, u8, Wariness)| {
            let near = heeded(chart, *goal, *stride * f64::from(*strides));
            let area = |&(kind, price): &(GroundKind, Price)| {
                if price != Price::Impassable && wariness.barred.contains(&kind) { Price::Barred } else { price }
            };
            let markers = markers.iter().map(|it| it.price(*strides > 0 && it.bounds.meets(near), wariness.is_a_gun));
            let furthest = if *strides == 0 { u32::MAX } else { (*stride * f64::from(*strides) * DETOUR) as u32 };
            chart.field_to(*goal, furthest, areas.iter().map(area).chain(markers).collect())
        };
        fields.entry((chart.cell_at(goal), strides, wariness)).or_insert_with_key(field).clone()
    }

    /// In inches of clear going, on average. It heeds no finds, and from far off it is only a guess.
    pub fn distance(&mut self, from: &[Point], goal: Point) -> f64 {
        if let Some(far) = from.first().map(|it| it.distance(goal)).filter(|&it| it > self.stride * 3.5) {
            return far * 1.5;
        }
        let field = self.field_heeding(0, goal, Wariness::default());
        from.iter().map(|&at| self.chart.distance(&field, at)).sum::<f64>() / from.len() as f64
    }

    fn read_the_map(&mut self, view: View) {
        let price = |going| match going {
            Going::Clear => Price::Clear,
            Going::Impassable => Price::Impassable,
            _ => Price::Slow,
        };
        self.areas =
            view.setting().areas.iter().map(|it| (GroundKind::of(it.kind), price(it.going(view.rules())))).collect();
        view.markers().filter_map(|marker| marker.site.area).for_each(|area| self.areas[area.0].1 = Price::Clear);
        let unknown =
            |it: MarkerView| MarkerGoing { bounds: it.site.region.bounds(), bars: bars(view, it), is_impassable: None };
        self.markers = view.markers().map(unknown).collect();
        self.stride = if view.setting().rule_set == RuleSet::Blocks { 10.0 } else { 20.0 };
    }
}

fn heeded(chart: &NavGrid, goal: usize, inches: f64) -> Bounds {
    Bounds::of([chart.centre(goal)]).grown(inches)
}
