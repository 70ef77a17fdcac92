//! What lies along a route, as far as one army knows.

use std::cell::LazyCell;

use super::{MarkerView, Piece, Refusal, View};
use crate::engine::{
    geometry::{Along, Base, Bounds, Collider, Leg, Route, Solid, Spans},
    rules::{AreaKind, Find, Going, Inches, MarkerGround, Size},
    scenario::{AreaId, MarkerId, RoadUse},
};

/// The table as it bears on one piece. Even in the umpire's world it uses only what that piece's army knows.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub view: View<'a>,
    pub piece: Piece<'a>,
    /// Markers that the piece is in the middle of blundering into.
    pub meeting: &'a [MarkerId],
    /// Markers whose ground costs this move nothing.
    pub waived: &'a [MarkerId],
    /// It goes by every marker that the view knows, and not just those that the piece's army does. This is for odds.
    pub foresees: bool,
    /// Pieces that are taken to be like this, and not as the table has them.
    pub supposed: &'a [Piece<'a>],
}

/// An area, or a marker's share of one.
struct GroundPiece<'a> {
    collider: &'a Collider,
    area: Option<AreaId>,
    is_water: bool,
    /// None for a marker that the army does not know.
    going: Option<Going>,
    marker: Option<MarkerId>,
}

/// What a base would meet along a route.
#[derive(Default)]
pub struct RouteTerrain {
    pub on_road: Spans,
    pub rough: Spans,
    pub fords: Spans,
    pub unknown: Vec<(MarkerId, Spans)>,
}

/// Something that a piece may never enter, and where a route would.
pub struct Obstacle<'a> {
    pub shape: ObstacleShape<'a>,
    pub spans: Spans,
    pub refusal: Refusal,
}

pub enum ObstacleShape<'a> {
    Ground(&'a Collider),
    Piece(Base),
}

impl ObstacleShape<'_> {
    pub fn solid(&self) -> &dyn Solid {
        match self {
            Self::Ground(collider) => *collider,
            Self::Piece(base) => base,
        }
    }
}

impl RouteTerrain {
    /// The first place from `start` on that touches unknown ground, and every marker touched there.
    pub fn first_unknown(&self, route: &Route, size: Size, start: Along) -> Option<(Along, Vec<MarkerId>)> {
        let entries = self.unknown.iter().filter_map(|(marker, spans)| Some((*marker, spans.first_from(start)?)));
        let first = entries.clone().map(|(_, entry)| entry).min_by(f64::total_cmp)?;
        let at_once = route.nudged(first, Inches::STOP_SHORT, size);
        Some((first, entries.filter(|&(_, entry)| entry <= at_once).map(|(marker, _)| marker).collect()))
    }
}

impl<'a> Ground<'a> {
    pub fn of(view: View<'a>, piece: Piece<'a>) -> Self {
        Self { view, piece, meeting: &[], waived: &[], foresees: false, supposed: &[] }
    }

    pub fn route_terrain(&self, route: &Route) -> RouteTerrain {
        self.terrain_of(route, self.patches(route))
    }

    /// Only what bears on the cost, which leaves out the ground that the army does not know.
    pub fn known_terrain(&self, route: &Route) -> RouteTerrain {
        self.terrain_of(
            route,
            self.patches(route)
                .filter(|patch| patch.going.is_some() || patch.is_water)
                .map(|patch| GroundPiece { going: patch.going.or(Some(Going::Clear)), ..patch }),
        )
    }

    fn terrain_of(&self, route: &Route, patches: impl Iterator<Item = GroundPiece<'a>>) -> RouteTerrain {
        let mut route_terrain = RouteTerrain::default();
        let road_use = self.road_use(route, self.piece.base.size);
        for GroundPiece { collider, area, is_water, going, marker } in
            patches.take_while(|_| self.piece.leads.is_none())
        {
            if is_water {
                route_terrain.fords = route_terrain.fords.or(&road_use.wades(collider, area));
            }
            let felt = || road_use.feels(collider, area, is_water);
            match (going, marker) {
                (Some(Going::Rough | Going::Steep), _) => route_terrain.rough = route_terrain.rough.or(&felt()),
                (Some(Going::Ford), _) => route_terrain.fords = route_terrain.fords.or(&felt()),
                (None, Some(marker)) => {
                    route_terrain.unknown.extend(Some((marker, felt())).filter(|(_, on)| !on.is_empty()))
                }
                _ => {}
            }
        }
        RouteTerrain { on_road: road_use.on_road, ..route_terrain }
    }

    /// The markers that the piece would stand on there, and that its army does not know.
    pub fn unknown_under(&self, base: Base) -> Vec<MarkerId> {
        self.route_terrain(&standing(base)).unknown.into_iter().map(|(marker, _)| marker).collect()
    }

    /// The table's edge, known impassable ground and enemies, wherever the route meets one.
    pub fn obstacles(&self, route: &Route) -> Vec<Obstacle<'a>> {
        let core = self.piece.base.core().size;
        let off_table = self.view.setting().off_table.collider();
        let (near, mut all) = (route.bounds(core), Vec::new());
        if near.min.min_element() < 0.0 || (near.max - self.view.setting().table).max_element() > 0.0 {
            all.push(Obstacle {
                shape: ObstacleShape::Ground(off_table),
                spans: route.swept(core, off_table),
                refusal: Refusal::OffTable,
            });
        }
        if self.piece.leads.is_none() {
            let road_use = LazyCell::new(|| self.road_use(route, core));
            all.extend(self.patches(route).filter(|patch| patch.going == Some(Going::Impassable)).map(|patch| {
                Obstacle {
                    shape: ObstacleShape::Ground(patch.collider),
                    spans: road_use.feels(patch.collider, patch.area, patch.is_water),
                    refusal: Refusal::Impassable,
                }
            }));
            all.extend(self.units_near(near).filter(|unit| unit.army != self.piece.army).map(|enemy| Obstacle {
                shape: ObstacleShape::Piece(enemy.base),
                spans: route.swept(core, &enemy.base),
                refusal: Refusal::EnemyInTheWay,
            }));
        }
        all.retain(|obstacle| !obstacle.spans.is_empty());
        all
    }

    /// Where the route is on some obstacle.
    pub fn barred(&self, route: &Route) -> Spans {
        self.obstacles(route).into_iter().map(|obstacle| obstacle.spans).collect()
    }

    /// Where the route is on a friend.
    pub fn crowded(&self, route: &Route) -> Spans {
        let core = self.piece.base.core().size;
        self.friends(route.bounds(core)).map(|friend| route.swept(core, &friend.base)).collect()
    }

    pub fn friends(&self, near: Bounds) -> impl Iterator<Item = Piece<'a>> {
        let piece = self.piece;
        self.units_near(near)
            .filter(move |friend| friend.army == piece.army && friend.id != piece.id && piece.leads.is_none())
    }

    /// The last place, up to `place`, at which the piece can stand.
    pub fn last_clear(&self, route: &Route, place: Along) -> Along {
        let taken = self.barred(route).or(&self.crowded(route));
        let mut clear = place;
        while let Some(span) = taken.around(clear).filter(|span| span.from < clear) {
            clear = route.nudged(span.from, -(Inches::SLACK + Inches::STOP_SHORT), self.piece.base.size);
        }
        clear
    }

    /// Whether the piece, where it stands, is on this ground and does not ignore it.
    pub fn stands_in(&self, ground: &Collider, area: Option<AreaId>) -> bool {
        let is_water = area.is_some_and(|area| self.view.setting().area(area).kind == AreaKind::River);
        let (base, here) = (self.piece.base, standing(self.piece.base));
        ground.contains(base.pose.at) && !self.road_use(&here, base.size).feels(ground, area, is_water).is_empty()
    }

    fn units_near(&self, near: Bounds) -> impl Iterator<Item = Piece<'a>> + use<'a> {
        let supposed = self.supposed;
        let others = self.view.units_near(near).filter(move |unit| supposed.iter().all(|it| it.id != unit.id));
        others.chain(supposed.iter().copied().filter(Piece::is_on_table))
    }

    pub(super) fn road_use<'r>(&self, route: &'r Route, size: Size) -> RoadUse<'r>
    where
        'a: 'r,
    {
        let known = self
            .view
            .roadways_near(route.bounds(size))
            .filter(|way| way.found_at.is_none_or(|marker| self.knows(marker)));
        let roads = self.piece.keeps_to_roads().then(|| known.map(|way| way.ground));
        RoadUse::new(route, size, roads, self.view.setting().crossings.iter())
    }

    fn knows(&self, marker: MarkerId) -> bool {
        let MarkerView { known_to, find, .. } = self.view.marker(marker);
        known_to[self.piece.army] || self.meeting.contains(&marker) || self.foresees && find.is_some()
    }

    fn patches(&self, route: &Route) -> impl Iterator<Item = GroundPiece<'a>> {
        let (view, rules, near) = (self.view, self.view.rules(), route.bounds(self.piece.base.size));
        let plain = view.areas_near(near).filter(|(area, _)| !(area.marked && rules.variable_terrain.on));
        let plain = plain.map(move |(terrain, collider)| {
            let area = view.setting().area(terrain.id);
            let is_water = area.kind == AreaKind::River;
            GroundPiece { collider, area: Some(terrain.id), is_water, going: Some(area.going(rules)), marker: None }
        });
        plain.chain(view.markers_near(near).map(|marker| GroundPiece {
            collider: marker.ground,
            area: marker.site.area,
            is_water: marker.site.ground == MarkerGround::River,
            // A seat that is not told the army's secrets takes them for nothing.
            going: self.knows(marker.id).then(|| self.going(marker.id, marker.find.unwrap_or_default())),
            marker: Some(marker.id),
        }))
    }

    fn going(&self, marker: MarkerId, find: Find) -> Going {
        let waived = self.waived.contains(&marker) || self.meeting.contains(&marker);
        let trips = find.trips_horses() && self.piece.is_mounted();
        match find.going {
            Going::Impassable if waived => Going::Clear,
            // A charge that trips pays with its losses, and then either recoils or is completed.
            _ if trips && waived => Going::Clear,
            going if trips => going.max(Going::Rough),
            going => going,
        }
    }
}

/// A route that stays where it is.
pub fn standing(base: Base) -> Route {
    Leg::slide(base.pose, base.pose.at).into()
}
