//! Writing each unit's name on the unit itself, wherever it can be read there.

use super::{PlacedSprite, Scene, SpriteId, layout::rectangle, upright};
use crate::{
    engine::{
        geometry::{Base, Point, Pose},
        prose,
        rules::{Degrees, State},
        scenario::Army,
        umpire::Piece,
    },
    render::paint::{
        Look,
        looks::Face,
        nameplate::{NARROWEST, Nameplate, PlateEnd, PlateStyle},
        palette::Livery,
        stand::tile_colours,
    },
};

/// In pixels: the least size of a name on a block's own face, and the sizes of a nameplate's, best first.
const FACE_PIXELS: f64 = 10.5;
const PLATE_PIXELS: [f64; 5] = [14.0, 12.5, 11.0, 10.2, 9.0];
/// In pixels an inch. From any nearer, a name that would need the smallest size is better on a label.
const SMALLEST_BELOW: f64 = 34.0;
/// A name is any larger than this only if it needs no squeezing.
const USUAL_PIXELS: f64 = 11.0;
/// A block's name may shrink to this share, while its signs keep their size.
const SMALLEST_NAME: f64 = 0.82;
/// In inches. The ends of a block tell its army, and a tall letter may stand a little proud of it.
const BLOCK_MARGINS: Point = Point::new(0.17, -0.04);
const RIM: f64 = 0.3;

pub(super) struct PlacedPlate {
    plate: Nameplate,
    /// The size of its text, in inches.
    scale: f64,
    /// To the right of the piece's centre, and ahead of it.
    offset: Point,
    /// It runs from front to rear, along a column.
    is_lengthwise: bool,
}

impl Scene<'_> {
    pub(super) fn has_name_on_its_face(&self, piece: Piece) -> bool {
        let size =
            piece.identity.filter(|_| !piece.condition.has_stands()).map(|it| Face::size_of(&it.name, it.quality));
        size.is_some_and(|size| size * self.pixels_per_inch >= FACE_PIXELS * self.emphasis.min(1.0))
    }

    /// None for a piece that is near enough to have a face of its own, or has no room that is clear of the HQs.
    pub(super) fn nameplate(&self, piece: Piece) -> Option<PlacedPlate> {
        let has_stands = piece.condition.has_stands();
        piece.identity.filter(|_| if has_stands { self.is_far_off() } else { !self.has_name_on_its_face(piece) })?;
        let (name, style) = (prose::short_name(self.view, piece.id), self.plate_style(piece));
        let whole = Point::new(piece.base.size.frontage.0, piece.base.size.depth.0);
        let is_lengthwise = whole.y > whole.x * 1.2;
        let turned = |point: Point| if is_lengthwise { Point::new(point.y, point.x) } else { point };
        let room = turned(whole) - if has_stands { Point::new(RIM, 0.0) } else { BLOCK_MARGINS };
        // A leader may be drawn some way from its true place.
        let near = self.view.pieces_near(piece.base.bounds().grown(2.0 * self.hq_scale()));
        let leaders: Vec<_> = near.filter(|it| it.leads.is_some()).map(|it| self.footprint(it)).collect();
        let names = [name.clone(), prose::abbreviated(&name)];
        let sizes =
            &PLATE_PIXELS[..PLATE_PIXELS.len() - usize::from(has_stands || self.pixels_per_inch >= SMALLEST_BELOW)];
        names.iter().flat_map(|name| sizes.iter().map(move |&pixels| (name, pixels))).find_map(|(name, pixels)| {
            // In steps, so that a zoom does not make a new picture for every frame.
            let scale =
                2_f64.powf(((pixels * self.emphasis.min(1.0) / self.pixels_per_inch).log2() * 12.0).round() / 12.0);
            let shrinking = if has_stands || pixels < USUAL_PIXELS { 1.0 } else { SMALLEST_NAME };
            let narrowest = if pixels <= USUAL_PIXELS { NARROWEST * shrinking } else { 1.0 };
            let plate =
                Nameplate::fitted(name.clone(), self.shown_arm(piece)?, style.clone(), room / scale, narrowest)?;
            let (size, slack) = (turned(plate.size() * scale), turned(room - plate.size() * scale) / 2.0);
            let is_clear = |offset: &Point| {
                let place = rectangle(piece.base.point(*offset), piece.pose().facing, size * 0.9);
                leaders.iter().all(|leader| !place.overlaps(leader))
            };
            let ways = [0.0, 1.0, -1.0].into_iter().flat_map(|x| [0.0, 0.9, -0.9].map(|y| Point::new(x, y)));
            let offset = ways.map(|way| way * slack).find(is_clear)?;
            Some(PlacedPlate { plate, scale, offset, is_lengthwise })
        })
    }

    fn plate_style(&self, piece: Piece) -> PlateStyle {
        let (setting, is_spent) = (self.view.setting(), piece.condition.state == State::Spent);
        let livery = Livery::of(setting.armies[piece.army].colour);
        // A block is dark in either army, since its ends tell them apart.
        let shade = if piece.condition.has_stands() { piece.army } else { Army::First };
        let (face, letters) = tile_colours(livery, shade, is_spent);
        let end = match piece.condition.has_stands() {
            true => PlateEnd::Brigade(self.chip_of(piece)),
            false => PlateEnd::Block(piece.identity.and_then(|it| Face::mark_of(it.quality, livery, is_spent))),
        };
        PlateStyle { face, letters, coin: self.coin_of(piece), end }
    }
}

impl PlacedPlate {
    pub fn on(self, of: SpriteId, base: Base) -> Vec<PlacedSprite> {
        let facing = base.pose.facing + Degrees(if self.is_lengthwise { 90.0 } else { 0.0 });
        let (at, angle) = (base.point(self.offset), upright(Pose { facing, ..base.pose }));
        let parts = self.plate.upright_parts().into_iter().map(|(look, place, scale)| {
            PlacedSprite::new(of, 1, look, at + Point::from_angle(angle).rotate(place) * self.scale).scaled(scale)
        });
        let plate = PlacedSprite { angle, ..PlacedSprite::new(of, 1, Look::Nameplate(self.plate), at) };
        [plate].into_iter().chain(parts).map(|it| it.scaled(self.scale)).collect()
    }
}
