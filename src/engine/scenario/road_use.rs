//! Which ground a moving base really feels, given the roads and crossings that spare it.

use super::{AreaId, Crossing, CrossingKind};
use crate::engine::{
    geometry::{Base, Collider, Route, Spans},
    rules::Size,
};

/// One base's way along a route.
pub struct RoadUse<'a> {
    route: &'a Route,
    size: Size,
    /// Empty unless the piece is in a formation that keeps to roads.
    pub on_road: Spans,
    crossings: Vec<(&'a Crossing, Spans)>,
}

impl<'a> RoadUse<'a> {
    /// `roads` are the roads and trails that the piece may use, or None if it cannot keep to one.
    pub fn new<'r>(
        route: &'a Route,
        size: Size,
        roads: Option<impl Iterator<Item = &'r Collider>>,
        crossings: impl Iterator<Item = &'a Crossing>,
    ) -> Self {
        // A base meets the water before its centre reaches the bank, so each crossing has an approach that long.
        let approach = Base { pose: route.pose_at(0.0), size }.radius();
        let used = |crossing: &'a Crossing| {
            let size = Size { depth: crossing.deck.size.depth + approach * 2.0, ..crossing.deck.size };
            let spans = route.centred_on(&Base { size, ..crossing.deck });
            (!spans.is_empty()).then_some((crossing, spans))
        };
        let near = route.bounds(size);
        let crossings: Vec<_> = crossings.filter(|it| it.deck.bounds().meets(near)).filter_map(used).collect();
        let bridges = crossings.iter().filter(|(crossing, _)| crossing.kind == CrossingKind::Bridge);
        let on_road = roads.map(|roads| {
            let decks = bridges.map(|(bridge, _)| route.centred_on(&bridge.deck));
            roads.map(|road| route.centred_on(road)).chain(decks).collect()
        });
        Self { route, size, on_road: on_road.unwrap_or_default(), crossings }
    }

    /// Where the base is on `ground`, which is a stretch of `area` if it has one, and does not ignore it.
    pub fn feels(&self, ground: &Collider, area: Option<AreaId>, is_water: bool) -> Spans {
        let touched = self.route.swept(self.size, ground);
        if touched.is_empty() {
            return touched;
        }
        if !is_water {
            return touched.minus(&self.on_road);
        }
        // A road spares a column the water beside it, but is no bridge.
        let beside = self.on_road.minus(&self.route.centred_on(ground));
        touched.minus(&beside).minus(&self.crossing(area, |_| true))
    }

    /// Where the base is in the water of `ground` by way of a placed ford.
    pub fn wades(&self, ground: &Collider, area: Option<AreaId>) -> Spans {
        let on_ford = self.crossing(area, |kind| kind == CrossingKind::Ford);
        if on_ford.is_empty() { on_ford } else { on_ford.and(&self.route.swept(self.size, ground)) }
    }

    fn crossing(&self, river: Option<AreaId>, wanted: impl Fn(CrossingKind) -> bool) -> Spans {
        let over = self.crossings.iter().filter(|(crossing, _)| Some(crossing.river) == river && wanted(crossing.kind));
        over.map(|(_, spans)| spans.clone()).collect()
    }
}
