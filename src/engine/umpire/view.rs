//! A read-only handle to one seat's world.

use bevy::ecs::prelude::*;

use super::{
    Condition, Decision, Event, Mode, Seat,
    clauses::History,
    components::{Effort, FoundAt, Index, PieceRecord, PieceToken, Roadway, TerrainArea},
    knowledge::SeatContext,
    progress::Progress,
};
use crate::engine::{
    geometry::{Base, Bounds, Collider, Line, Point, Pose},
    rules::{Arm, Find, Formation, Inches, Rules, State},
    scenario::{Army, CommandId, Identity, MarkerId, MarkerSite, PieceId, Setting, Works},
};

/// What a search for things nearby adds, to be sure of whatever only touches.
const MARGIN: f64 = 2.0 * Inches::SLACK.0;

#[derive(Clone, Copy)]
pub struct View<'w> {
    world: &'w World,
    context: &'w SeatContext,
    index: &'w Index,
    progress: &'w Progress,
    /// The figures as clauses have changed them, for one unit on one occasion.
    changed: Option<&'w Rules>,
}

/// A unit or an HQ, as one seat knows it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece<'w> {
    pub id: PieceId,
    pub army: Army,
    /// The command of which it is the HQ.
    pub leads: Option<CommandId>,
    /// None for an HQ, or a blank block that this seat has never seen face up.
    pub identity: Option<&'w Identity>,
    pub base: Base,
    pub condition: Condition,
    pub effort: Effort,
    /// The turn on which a reinforcement is due.
    pub due: Option<u16>,
}

/// A marker, as one seat knows it.
#[derive(Clone, Copy)]
pub struct MarkerView<'w> {
    pub id: MarkerId,
    pub site: &'w MarkerSite,
    pub ground: &'w Collider,
    pub number: Option<u8>,
    pub find: Option<Find>,
    pub known_to: [bool; 2],
    pub met_at: [Option<Point>; 2],
    pub has_found: [bool; 2],
}

/// Works or a roadway, and the marker that turned it up unless it was on the map.
pub struct PlacedFeature<'w, T> {
    pub it: &'w T,
    pub ground: &'w Collider,
    pub found_at: Option<MarkerId>,
}

impl<'w> View<'w> {
    pub(super) fn of(world: &'w World) -> Self {
        Self { world, context: world.resource(), index: world.resource(), progress: world.resource(), changed: None }
    }

    pub(super) fn context(self) -> &'w SeatContext {
        self.context
    }

    pub fn setting(self) -> &'w std::sync::Arc<Setting> {
        &self.context.setting
    }

    pub fn rules(self) -> &'w Rules {
        self.changed.unwrap_or(&self.context.rules)
    }

    /// The same table, with the figures as the clauses of those numbers change them.
    pub(super) fn changed_by(self, clauses: impl IntoIterator<Item = usize>) -> Self {
        clauses.into_iter().fold(self, |view, number| Self { changed: Some(view.rules().changed_by(number)), ..view })
    }

    pub(super) fn is_changed(self) -> bool {
        self.changed.is_some()
    }

    pub(super) fn unchanged(self) -> Self {
        Self { changed: None, ..self }
    }

    pub(super) fn history(self, piece: Piece) -> History {
        let entity = self.index.pieces.get(piece.id.index()).copied().flatten();
        entity.and_then(|entity| self.world.get(entity)).copied().unwrap_or_default()
    }

    pub fn seat(self) -> Seat {
        self.context.seat
    }

    pub fn is_match(self) -> bool {
        self.context.mode == Mode::Match
    }

    pub fn progress(self) -> &'w Progress {
        self.progress
    }

    pub fn decision(self) -> Decision<'w> {
        self.progress().decision()
    }

    /// Any piece that this seat has heard of, on the table or not.
    pub fn piece(self, id: PieceId) -> Option<Piece<'w>> {
        self.index.records.get(id.index())?.as_ref().map(Piece::from)
    }

    pub fn on_table(self, id: PieceId) -> Option<Piece<'w>> {
        self.piece(id).filter(Piece::is_on_table)
    }

    /// Every piece that this seat has heard of, by id.
    pub fn roll(self) -> impl Iterator<Item = Piece<'w>> + Clone {
        self.index.records.iter().flatten().map(Piece::from)
    }

    /// The units and HQs on the table.
    pub fn pieces(self) -> impl Iterator<Item = Piece<'w>> + Clone {
        self.on_table_where(|_| true)
    }

    /// The pieces on the table that take up room.
    pub fn units(self) -> impl Iterator<Item = Piece<'w>> + Clone {
        self.on_table_where(|it| it.leads.is_none())
    }

    pub fn units_of(self, army: Army) -> impl Iterator<Item = Piece<'w>> + Clone {
        self.on_table_where(move |it| it.leads.is_none() && it.army == army)
    }

    /// Every unit or HQ on the table that reaches into those bounds, and perhaps some that are only close.
    pub fn pieces_near(self, bounds: Bounds) -> impl Iterator<Item = Piece<'w>> + Clone {
        self.near_where(bounds, |_| true)
    }

    pub fn units_near(self, bounds: Bounds) -> impl Iterator<Item = Piece<'w>> + Clone {
        self.near_where(bounds, |token| token.leads.is_none())
    }

    /// Every enemy unit that may be within that range of a base.
    pub fn enemies_near(self, army: Army, base: Base, range: Inches) -> impl Iterator<Item = Piece<'w>> + Clone {
        self.units_of_near(army.enemy(), base.bounds().grown(range.0))
    }

    pub fn units_of_near(self, army: Army, bounds: Bounds) -> impl Iterator<Item = Piece<'w>> + Clone {
        self.near_where(bounds, move |token| token.leads.is_none() && token.army == army)
    }

    pub fn headquarters(self, command: CommandId) -> Option<Piece<'w>> {
        self.on_table_where(|it| it.leads == Some(command)).next()
    }

    pub fn marker(self, id: MarkerId) -> MarkerView<'w> {
        let (_, face, ground) = &self.index.markers[id.index()];
        let site = self.setting().marker(id);
        let find = face.number.map(|number| self.rules().variable_terrain.find(site.ground, number));
        MarkerView {
            id: face.id,
            site,
            ground,
            number: face.number,
            find,
            known_to: face.known_to,
            met_at: face.met_at,
            has_found: face.has_found,
        }
    }

    /// None at all while Variable Terrain is off.
    pub fn markers(self) -> impl Iterator<Item = MarkerView<'w>> {
        let in_play = if self.rules().variable_terrain.on { self.index.markers.len() } else { 0 };
        (0..in_play).map(move |index| self.marker(MarkerId::new(index)))
    }

    /// A count that rises whenever this seat learns a marker's number.
    pub fn markers_found(self) -> usize {
        self.index.markers_found
    }

    pub(super) fn markers_near(self, bounds: Bounds) -> impl Iterator<Item = MarkerView<'w>> {
        let (near, sites) = (bounds.grown(MARGIN), &self.setting().markers);
        let meets = move |&index: &usize| self.rules().variable_terrain.on && sites[index].region.bounds().meets(near);
        self.index.marker_bounds.near(near).filter(meets).map(move |index| self.marker(MarkerId::new(index)))
    }

    /// Keeps the markers that are not yet known to both armies.
    pub(super) fn face_down(self, mut markers: Vec<MarkerId>) -> Vec<MarkerId> {
        markers.retain(|&marker| !self.marker(marker).is_face_up());
        markers
    }

    pub fn works(self) -> impl Iterator<Item = PlacedFeature<'w, Works>> {
        self.features(self.index.works.iter())
    }

    pub(super) fn works_near(self, bounds: Bounds) -> impl Iterator<Item = PlacedFeature<'w, Works>> {
        self.features(
            self.index.works_bounds.near(bounds.grown(MARGIN)).filter_map(move |index| self.index.works.get(index)),
        )
    }

    pub fn trails(self) -> impl Iterator<Item = (MarkerId, &'w Line)> {
        self.roadways().filter_map(|way| Some((way.found_at?, &way.it.0)))
    }

    pub(super) fn roadways(self) -> impl Iterator<Item = PlacedFeature<'w, Roadway>> {
        self.features(self.index.roads.iter())
    }

    pub(super) fn roadways_near(self, bounds: Bounds) -> impl Iterator<Item = PlacedFeature<'w, Roadway>> {
        let is_near = move |&(nth, _): &(usize, _)| {
            self.setting().roads.get(nth).is_none_or(|it| it.region.bounds().meets(bounds))
        };
        self.features(self.index.roads.iter().enumerate().filter(is_near).map(|(_, entity)| entity))
    }

    pub(super) fn areas_near(self, bounds: Bounds) -> impl Iterator<Item = (&'w TerrainArea, &'w Collider)> {
        let (near, areas) = (bounds.grown(MARGIN), &self.setting().areas);
        let found = self.index.area_bounds.near(near).filter(move |&index| areas[index].region.bounds().meets(near));
        found.map(move |index| &self.index.areas[index]).map(|(_, area, collider)| (area, collider))
    }

    fn features<T: Component>(
        self,
        entities: impl Iterator<Item = &'w Entity>,
    ) -> impl Iterator<Item = PlacedFeature<'w, T>> {
        let all = entities.map(move |&entity| {
            let (it, ground) =
                self.world.get(entity).zip(self.world.get(entity)).expect("it is spawned with its collider");
            PlacedFeature { it, ground, found_at: self.world.get::<FoundAt>(entity).map(|found| found.0) }
        });
        all.filter(move |feature| feature.found_at.is_none() || self.rules().variable_terrain.on)
    }

    fn on_table_where(
        self,
        is_wanted: impl Fn(&PieceToken) -> bool + Clone,
    ) -> impl Iterator<Item = Piece<'w>> + Clone {
        self.index.records.iter().flatten().filter(move |it| is_wanted(&it.token) && it.is_on_table()).map(Piece::from)
    }

    fn near_where(
        self,
        bounds: Bounds,
        is_wanted: impl Fn(&PieceToken) -> bool + Clone,
    ) -> impl Iterator<Item = Piece<'w>> + Clone {
        let (near, records) = (bounds.grown(MARGIN), &self.index.records);
        let wanted = move |index: usize| {
            records[index].as_ref().filter(|it| is_wanted(&it.token) && it.is_on_table() && it.footprint.meets(near))
        };
        self.index.piece_bounds.near(near).filter_map(wanted).map(Piece::from)
    }
}

impl<'w> From<&'w PieceRecord> for Piece<'w> {
    fn from(record: &'w PieceRecord) -> Self {
        let &PieceRecord { token: PieceToken { id, army, leads }, base, condition, effort, due, .. } = record;
        Self { id, army, leads, identity: record.identity.as_ref(), base, condition, effort, due }
    }
}

impl Piece<'_> {
    pub fn is_on_table(&self) -> bool {
        self.due.is_none() && self.condition.state != State::Eliminated
    }

    pub fn pose(&self) -> Pose {
        self.base.pose
    }

    pub fn arm(&self) -> Option<Arm> {
        self.identity.map(|identity| identity.arm)
    }

    /// The command that it leads or, if this seat knows, belongs to.
    pub fn command(&self) -> Option<CommandId> {
        self.leads.or(self.identity.and_then(|identity| identity.command))
    }

    pub fn is_blank(&self) -> bool {
        self.leads.is_none() && self.identity.is_none()
    }

    /// Whether that seat knows it only from having seen it face up before.
    pub fn is_remembered(&self, seat: Seat) -> bool {
        self.identity.is_some() && !self.condition.face_up && !seat.is_privy_to(self.army)
    }

    /// Whether roads and trails carry it past the ground beside them.
    pub fn keeps_to_roads(&self) -> bool {
        self.leads.is_some() || matches!(self.condition.formation, Formation::Column | Formation::Limbered)
    }

    pub fn is_mounted(&self) -> bool {
        self.arm() == Some(Arm::Cavalry) && !self.condition.dismounted
    }

    pub fn is_unpacked(&self) -> bool {
        self.condition.formation == Formation::Unpacked
    }

    pub(super) fn token(&self) -> PieceToken {
        PieceToken { id: self.id, army: self.army, leads: self.leads }
    }

    /// The event that turns it face up, unless it is so already.
    pub(super) fn shown(&self) -> Option<Event> {
        let identity = self.identity.filter(|_| !self.condition.face_up)?;
        Some(Event::Shown { piece: self.id, identity: identity.clone() })
    }
}

impl MarkerView<'_> {
    pub fn is_face_up(&self) -> bool {
        self.known_to == [true; 2]
    }
}
