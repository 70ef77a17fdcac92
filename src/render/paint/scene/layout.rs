//! One layout for all labels, so that none covers another, a piece, or the place being aimed at.

use super::{PlacedSprite, SpriteId, upright};
use crate::{
    engine::{
        geometry::{Base, Bounds, Point, Pose, Sector, Solid},
        rules::{Bearing, Inches, Size},
    },
    render::paint::{Look, label::PieceLabel, map::PlaceName},
};

/// Above the pieces that stand, and below one that is being carried.
pub const STOREY: u8 = 7;
const BENEATH_PIECES: u8 = 3;
/// How far a label may stand off from its piece, in sizes of its text.
const STAND_OFFS: &[f64] = &[0.25, 0.8, 1.6, 2.6, 3.8, 5.2, 7.0, 9.0, 12.0];
const DIRECTIONS: u8 = 16;
const MOST_STEPS: u8 = 9;
/// The sine of the angle beyond which a label looks askew beside the others, and had better stand off level.
const MOST_SLANT: f64 = 0.06;

pub struct LabelLayout<'a> {
    /// Farms and bridges, which a label covers only if it would otherwise be far from its piece.
    landmarks: &'a [Base],
    table: Bounds,
    /// Each with its bounds, which spare most of the exact tests.
    taken: Vec<(Bounds, Base)>,
}

impl<'a> LabelLayout<'a> {
    pub fn new(table: Bounds, taken: impl IntoIterator<Item = Base>, landmarks: &'a [Base]) -> Self {
        Self { table, landmarks, taken: taken.into_iter().map(|base| (Bounds::of(base.corners()), base)).collect() }
    }

    /// Beside the piece if there is room, and otherwise as near as can be, with a line to it. `scale` is its text's size.
    /// Unless it `is_needed`, a label is left out where it would stand far off, or its line would cross something.
    pub fn beside(
        &mut self,
        of: SpriteId,
        piece: Base,
        label: PieceLabel,
        scale: f64,
        is_needed: bool,
    ) -> Vec<PlacedSprite> {
        // A mark with no name all but touches its piece, or it could be taken for a neighbour's.
        let (size, gap) = (label.size() * scale, if label.name.is_some() { 0.4 } else { 0.08 } * scale);
        let touching = touching(piece, size, gap, label.name.is_some()).into_iter().map(|place| (place, false));
        let (level, slanting): (Vec<_>, Vec<_>) =
            touching.partition(|(place, _)| place.pose.facing.direction().x.abs() < MOST_SLANT);
        let apart = |offs: &'static [f64]| {
            offs.iter().flat_map(|off| around(piece, size, gap + off * scale)).map(|place| (place, true))
        };
        let (near, far) = STAND_OFFS.split_at(4);
        let landmarks = self.landmarks;
        let spares_landmarks =
            |(place, _): &(Base, bool)| label.name.is_none() || landmarks.iter().all(|it| !place.overlaps(it));
        let is_in_plain_reach = |(place, _): &(Base, bool)| {
            self.has_a_clear_line(piece, *place) && (is_needed || place.is_within(Inches(1.5 * scale), piece))
        };
        // What lies near another piece would seem to be that piece's.
        let unmistakable = if label.name.is_some() {
            let places =
                level.iter().copied().chain(apart(&STAND_OFFS[..5])).filter(spares_landmarks).filter(is_in_plain_reach);
            self.first_well_clear(piece, places, 0.5 * scale)
        } else {
            let snug = || level.iter().copied().chain(around(piece, size, gap).map(|place| (place, false)));
            [2.0, 1.0].into_iter().find_map(|moat| self.first_well_clear(piece, snug(), moat * scale))
        };
        let places = level
            .iter()
            .copied()
            .chain(apart(&STAND_OFFS[..7]))
            .filter(spares_landmarks)
            .chain(level.iter().copied())
            .chain(apart(near))
            .chain(slanting)
            .chain(apart(far))
            .filter(|&(place, _)| self.is_free(place));
        let Some((place, is_apart)) = unmistakable
            .or_else(|| places.clone().find(is_in_plain_reach))
            .or_else(|| places.clone().next().filter(|_| is_needed))
        else {
            return Vec::new();
        };
        self.keep_off(place);
        // A bare mark, or a name that is near anything but its own piece, could be taken for another's.
        let is_in_doubt = label.name.is_none() || self.near_count(place, scale) > 2;
        // A name that came too near would seem to own the mark.
        label.name.is_none().then(|| self.keep_off(place.grown(Inches(0.7 * scale))));
        let tip = piece.grown(Inches(-0.1 * scale)).nearest_to(place.pose.at);
        let pointer = pointer(of, [place.nearest_to(tip), tip], scale);
        // A mark's line is only a stem, which goes under its piece.
        let pointer = if label.name.is_none() { PlacedSprite { storey: BENEATH_PIECES, ..pointer } } else { pointer };
        let label = PlacedSprite {
            angle: upright(place.pose),
            ..PlacedSprite::new(of, STOREY, Look::PieceLabel(label), place.pose.at)
        };
        [label.scaled(scale)].into_iter().chain((is_apart || is_in_doubt).then_some(pointer)).collect()
    }

    /// A name with no room is left out.
    pub fn name(&mut self, nth: usize, name: &PlaceName) -> Option<PlacedSprite> {
        let place = self.first_free(name.places.iter().copied())?;
        let sprite = PlacedSprite::new(SpriteId::Place(nth), 0, Look::PlaceLabel(name.label.clone()), place.pose.at);
        Some(PlacedSprite { angle: upright(place.pose), ..sprite }.scaled(name.scale))
    }

    /// That place if it is free, or else the nearest that is, in steps of so many inches.
    pub fn near(&mut self, wanted: Base, step: f64) -> Option<Base> {
        self.first_free([wanted].into_iter().chain(rings(Point::Y, step).map(|by| wanted.shifted(by))))
    }

    pub fn first_free(&mut self, places: impl IntoIterator<Item = Base>) -> Option<Base> {
        places.into_iter().find(|&place| self.claim(place))
    }

    pub fn keep_off(&mut self, place: Base) {
        self.taken.push((Bounds::of(place.corners()), place));
    }

    /// The first place that is free, and has nothing but its own piece within so many inches.
    fn first_well_clear(
        &self,
        own: Base,
        mut places: impl Iterator<Item = (Base, bool)>,
        inches: f64,
    ) -> Option<(Base, bool)> {
        places.find(|&(place, _)| {
            let is_near_its_own = place.grown(Inches(inches)).overlaps(&own);
            self.is_free(place) && self.near_count(place, inches) <= usize::from(is_near_its_own)
        })
    }

    /// Whether a line from a label's place to its piece would cross nothing else.
    fn has_a_clear_line(&self, own: Base, place: Base) -> bool {
        let tip = own.nearest_to(place.pose.at);
        let root = place.nearest_to(tip);
        let mut near =
            self.taken.iter().filter(|(bounds, other)| *other != own && bounds.meets(Bounds::of([root, tip])));
        near.all(|(_, other)| other.crossed_by(root, tip).total() == 0.0)
    }

    /// How many things lie within so many inches of a place.
    fn near_count(&self, place: Base, inches: f64) -> usize {
        let near = place.grown(Inches(inches));
        self.taken.iter().filter(|(bounds, other)| bounds.meets(near.bounds()) && near.overlaps(other)).count()
    }

    fn is_free(&self, place: Base) -> bool {
        let bounds = Bounds::of(place.corners());
        bounds.min.cmpge(self.table.min).all()
            && bounds.max.cmple(self.table.max).all()
            && self.taken.iter().all(|(near, other)| !near.meets(bounds) || !place.overlaps(other))
    }

    fn claim(&mut self, place: Base) -> bool {
        let is_free = self.is_free(place);
        is_free.then(|| self.keep_off(place));
        is_free
    }
}

/// A line that ends in a dot. `scale` is the size of the text that it goes with.
pub fn pointer(of: SpriteId, [root, tip]: [Point; 2], scale: f64) -> PlacedSprite {
    let length = (root.distance(tip) / scale).round().max(1.0);
    PlacedSprite {
        angle: (tip - root).to_angle(),
        scale: Point::new(root.distance(tip) / length, scale),
        ..PlacedSprite::new(of, STOREY - 1, Look::Pointer(length as u16), root)
    }
}

pub fn rectangle(at: Point, facing: Bearing, size: Point) -> Base {
    Base { pose: Pose { at, facing }, size: Size { frontage: Inches(size.x), depth: Inches(size.y) } }
}

/// Along the piece's rear or front, or at either end. A name goes first to the rear, and a small mark to the end
/// that has no coin.
fn touching(piece: Base, size: Point, gap: f64, is_a_name: bool) -> Vec<Base> {
    let half = Point::new(piece.size.frontage.0, piece.size.depth.0) / 2.0;
    let (clear, slide) = (half + size / 2.0 + gap, (half.x - size.x / 2.0).abs());
    let along = [-clear.y, clear.y + gap].into_iter().flat_map(|y| [0.0, -slide, slide].map(|x| Point::new(x, y)));
    let left = if piece.edge(Sector::Left).middle.x < piece.pose.at.x { -clear.x } else { clear.x };
    let [right, left] = [-left, left + left.signum() * size.y * 0.4].map(|x| Point::X * x);
    let offsets: Vec<_> = if is_a_name {
        along.chain([right, left]).collect()
    } else {
        [right].into_iter().chain(along).chain([left]).collect()
    };
    let facing = if size.x < size.y * 1.3 { Bearing::from(0.0) } else { piece.pose.facing };
    offsets.into_iter().map(|offset| rectangle(piece.point(offset), facing, size)).collect()
}

/// Offsets in widening rings, so many inches apart. Each ring begins in the `first` direction.
pub fn rings(first: Point, step: f64) -> impl Iterator<Item = Point> {
    (1..=MOST_STEPS).flat_map(move |steps| fan(first).map(move |way| way * step * f64::from(steps)))
}

/// Every way, from the first to its opposite, to each side in turn.
fn fan(first: Point) -> impl Iterator<Item = Point> + Clone {
    (1..=DIRECTIONS).map(move |nth| {
        let turn = f64::from(nth / 2) * if nth % 2 == 0 { 1.0 } else { -1.0 } / f64::from(DIRECTIONS);
        Point::from_angle(turn * std::f64::consts::TAU).rotate(first)
    })
}

/// Level places all round a piece and so far clear of it, from its rear forwards.
fn around(piece: Base, size: Point, gap: f64) -> impl Iterator<Item = Base> + Clone {
    fan(piece.pose.facing.reversed().direction()).map(move |way| {
        let edge = piece.pose.at
            + way * piece.radius().0 * piece.crossed_by(piece.pose.at, piece.pose.at + way * piece.radius().0).total();
        Base::level(edge + way * gap + way / way.abs().max_element() * size / 2.0, size)
    })
}
