//! Where each part of the picture goes, at any size and shape. Sizes are in units, of which 1600 x 900 fill it.

use bevy_egui::egui::{Rect, Vec2, vec2};

use super::Projector;
use crate::{
    engine::geometry::{Bounds, Point},
    film::timeline::{Moment, Shot},
    render::paint::Map,
};

const MARGIN: f32 = 20.0;
const HEADING: f32 = 50.0;
const SIDE_EXHIBIT: f32 = 660.0;
const ODDS: f32 = 68.0;
/// The camera comes no nearer than this unasked, in units an inch.
const CLOSEST: f64 = 130.0;

pub struct Layout {
    /// In points.
    pub unit: f32,
    pub shape: FrameShape,
    pub header: Rect,
    pub body: Rect,
    pub panes: Vec<PaneLayout>,
    pub caption: Rect,
    pub progress: Rect,
    /// Every pane shares it.
    pub camera: Camera,
    /// The scale at which the camera will come to rest.
    pub bound_for: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrameShape {
    Wide,
    Square,
    Upright,
}

impl FrameShape {
    fn of(size: Vec2) -> Self {
        match size.x / size.y {
            ..0.85 => Self::Upright,
            ..1.2 => Self::Square,
            _ => Self::Wide,
        }
    }

    /// The narrower shapes are watched on a phone.
    pub fn caption_size(self) -> f32 {
        match self {
            Self::Wide => 31.0,
            Self::Square => 40.0,
            Self::Upright => 44.0,
        }
    }

    fn caption_height(self) -> f32 {
        match self {
            Self::Wide => 108.0,
            Self::Square => 170.0,
            Self::Upright => 290.0,
        }
    }

    /// An upright film has its title on a line of its own.
    fn header_height(self) -> f32 {
        if self == Self::Upright { 132.0 } else { 76.0 }
    }
}

/// An exhibit that is put away lies outside `whole`.
#[derive(Clone, Copy)]
pub struct PaneLayout {
    pub whole: Rect,
    pub heading: Rect,
    pub map: Rect,
    pub exhibit: Rect,
    pub odds: Rect,
}

#[derive(Clone, Copy)]
pub struct Camera {
    pub centre: Point,
    /// In points an inch.
    pub scale: f64,
}

/// How many points, or pixels, a unit is on a screen of this size. Any shape has about the area of 1600 x 900.
pub fn unit_for(size: Vec2) -> f32 {
    ((size.x * size.y).sqrt() / 1200.0).min(size.min_elem() / 900.0).max(0.001)
}

pub fn bounds(rect: Rect) -> Bounds {
    let [min, max] = [rect.min, rect.max].map(|corner| Point::new(corner.x.into(), corner.y.into()));
    Bounds { min, max }
}

impl Layout {
    pub fn at(projector: &Projector, moment: Moment) -> Self {
        let (from, to) = (Self::of(projector, moment.before), Self::of(projector, moment.shot));
        if moment.glide >= 1.0 || from.panes.len() != to.panes.len() {
            return to;
        }
        let share = moment.glide as f32;
        let slid = |(from, to): (&PaneLayout, &PaneLayout)| PaneLayout {
            map: from.map.lerp_towards(&to.map, share),
            exhibit: from.exhibit.lerp_towards(&to.exhibit, share),
            odds: from.odds.lerp_towards(&to.odds, share),
            ..*to
        };
        // The width that shows changes evenly, so that whatever is in both shots goes straight from place to place.
        let inches_a_point = (1.0 - moment.glide) / from.camera.scale + moment.glide / to.camera.scale;
        let camera =
            Camera { centre: from.camera.centre.lerp(to.camera.centre, moment.glide), scale: 1.0 / inches_a_point };
        Self { panes: from.panes.iter().zip(&to.panes).map(slid).collect(), camera, ..to }
    }

    fn of(projector: &Projector, shot: &Shot) -> Self {
        let (screen, unit) = (projector.screen, unit_for(projector.screen.size()));
        let shape = FrameShape::of(screen.size());
        let words = if projector.captions { shape.caption_height() } else { 16.0 };
        let (header, rest) = screen.split_top_bottom_at_y(screen.top() + shape.header_height() * unit);
        let (rest, progress) = rest.split_top_bottom_at_y(screen.bottom() - 7.0 * unit);
        let (body, caption) = rest.split_top_bottom_at_y(progress.top() - words * unit);
        let (body, gap) = (body.shrink2(vec2(MARGIN * unit, 0.0)), MARGIN * unit / 2.0);
        let wholes = match (shot.panes.len(), shape) {
            (1, _) => vec![body],
            (_, FrameShape::Upright) => {
                vec![body.with_max_y(body.center().y - gap), body.with_min_y(body.center().y + gap)]
            }
            _ => vec![body.with_max_x(body.center().x - gap), body.with_min_x(body.center().x + gap)],
        };
        let panes: Vec<_> = wholes.into_iter().map(|whole| PaneLayout::of(whole, shot, unit)).collect();
        let closest = if shot.aim.look.or(shot.aim.held).is_some() { f64::INFINITY } else { CLOSEST * f64::from(unit) };
        let camera = Camera::on(shot, closest, bounds(panes[0].map).size(), Map::sheet_of(&projector.film.setting));
        Self { unit, shape, header, body, panes, caption, progress, camera, bound_for: camera.scale }
    }
}

impl PaneLayout {
    fn of(whole: Rect, shot: &Shot, unit: f32) -> Self {
        let is_compared = shot.panes.len() > 1;
        let (heading, rest) = whole.split_top_bottom_at_y(whole.top() + if is_compared { HEADING * unit } else { 0.0 });
        let (shows, has_odds) = (shot.has_exhibit(), shot.has_odds() && (is_compared || shot.has_exhibit()));
        let odds_height = f32::from(has_odds) * ODDS * unit;
        if rest.width() > 1300.0 * unit && rest.width() > rest.height() * 1.5 {
            let map = rest.with_max_x(rest.right() - f32::from(shows) * SIDE_EXHIBIT * unit);
            let side = Rect::from_min_size(map.right_top(), vec2(SIDE_EXHIBIT * unit, rest.height()));
            let (exhibit, odds) = side.split_top_bottom_at_y(side.bottom() - odds_height);
            return Self { whole, heading, map, exhibit, odds };
        }
        let height = unit
            * match rest.height() / unit {
                1000.0.. => 470.0,
                700.0.. if !is_compared => 290.0,
                _ => 216.0,
            };
        let odds = Rect::from_min_size(rest.left_bottom() - vec2(0.0, odds_height), vec2(rest.width(), ODDS * unit));
        let map = rest.with_max_y(odds.top() - f32::from(shows) * height);
        Self { whole, heading, map, exhibit: Rect::from_min_size(map.left_bottom(), vec2(rest.width(), height)), odds }
    }
}

impl Camera {
    /// As near as shows all that the shot frames, and no further off the sheet than it must be. A narrow picture comes
    /// nearer, to fill itself with the sheet, as long as it crops nothing essential.
    fn on(shot: &Shot, closest: f64, points: Point, sheet: Bounds) -> Self {
        let points = points.max(Point::ONE);
        let fit = |inches: Point| (points / inches.max(Point::splat(1e-9))).min_element();
        let (mut scale, mut centre) =
            (fit(shot.framing.size().max(Point::X)).min(closest).max(fit(sheet.size())), shot.framing.centre());
        if points.x < points.y * 1.3 {
            let filling = (points / sheet.size()).max_element().max(fit(shot.framing.size() * 0.75).min(closest));
            scale = scale.max(shot.essential.map_or(filling, |it| filling.min(fit(it.size()))));
            if let Some(essential) = shot.essential {
                let play = ((points / scale - essential.size()) / 2.0).max(Point::ZERO);
                centre = centre.clamp(essential.centre() - play, essential.centre() + play);
            }
        }
        let play = ((sheet.size() - points / scale) / 2.0).max(Point::ZERO);
        Self { centre: centre.clamp(sheet.centre() - play, sheet.centre() + play), scale }
    }
}
