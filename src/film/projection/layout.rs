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

/// How many points, or pixels, a unit is on a screen of this size, whether it is wide or upright.
pub fn unit_for(size: Vec2) -> f32 {
    (size / vec2(1600.0, 900.0)).min_elem().max((size / vec2(900.0, 1600.0)).min_elem()).max(0.001)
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
        let is_upright = screen.height() > screen.width() * 1.1;
        let words = if !projector.captions {
            16.0
        } else if is_upright {
            200.0
        } else {
            108.0
        };
        let (header, rest) = screen.split_top_bottom_at_y(screen.top() + 76.0 * unit);
        let (rest, progress) = rest.split_top_bottom_at_y(screen.bottom() - 7.0 * unit);
        let (body, caption) = rest.split_top_bottom_at_y(progress.top() - words * unit);
        let (body, gap) = (body.shrink2(vec2(MARGIN * unit, 0.0)), MARGIN * unit / 2.0);
        let wholes = match (shot.panes.len(), is_upright) {
            (1, _) => vec![body],
            (_, true) => vec![body.with_max_y(body.center().y - gap), body.with_min_y(body.center().y + gap)],
            (_, false) => vec![body.with_max_x(body.center().x - gap), body.with_min_x(body.center().x + gap)],
        };
        let panes: Vec<_> = wholes.into_iter().map(|whole| PaneLayout::of(whole, shot, unit)).collect();
        let closest = if shot.aim.look.is_some() { f64::INFINITY } else { CLOSEST * f64::from(unit) };
        let camera =
            Camera::on(shot.framing, closest, bounds(panes[0].map).size(), Map::sheet_of(&projector.film.setting));
        Self { unit, header, body, panes, caption, progress, camera, bound_for: camera.scale }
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
        let height = unit * if rest.height() > 1000.0 * unit { 560.0 } else { 216.0 };
        let odds = Rect::from_min_size(rest.left_bottom() - vec2(0.0, odds_height), vec2(rest.width(), ODDS * unit));
        let map = rest.with_max_y(odds.top() - f32::from(shows) * height);
        Self { whole, heading, map, exhibit: Rect::from_min_size(map.left_bottom(), vec2(rest.width(), height)), odds }
    }
}

impl Camera {
    /// As near as shows all of `framing`, and no further off the sheet than it must be.
    fn on(framing: Bounds, closest: f64, points: Point, sheet: Bounds) -> Self {
        let points = points.max(Point::ONE);
        let fit = |inches: Point| (points / inches.max(Point::splat(1e-9))).min_element();
        let scale = fit(framing.size().max(Point::X)).min(closest).max(fit(sheet.size()));
        let play = ((sheet.size() - points / scale) / 2.0).max(Point::ZERO);
        Self { centre: framing.centre().clamp(sheet.centre() - play, sheet.centre() + play), scale }
    }
}
