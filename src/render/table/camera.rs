//! Which part of the table is on screen, and where.

use bevy::prelude::*;

use crate::{
    engine::{
        geometry::{Bounds, Point},
        rules::Inches,
        umpire::View,
    },
    render::paint::{Motion, Scene},
};

/// The closest look, in points an inch.
const CLOSEST: f64 = 320.0;
/// A battle opens no closer than this.
const CLOSEST_OPENING: f64 = 45.0;
/// In seconds.
const GLIDE: f64 = 0.45;

/// Screen positions are in the panels' points, from the window's top left corner.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct TableCamera {
    /// How much larger than in a game the smallest signs and names are kept.
    pub emphasis: f64,
    /// The player has asked for less motion.
    pub is_calm: bool,
    /// The player points with a finger, which is less exact than a mouse.
    pub is_touched: bool,
    sheet: Bounds,
    /// The part of the window that the panels leave for the table.
    frame: Bounds,
    pixels_per_point: f64,
    /// 1 shows the whole table.
    zoom: f64,
    centre: Point,
    /// The points an inch at which a moving camera will come to rest, if that is known.
    bound_for: Option<f64>,
    /// From where it is gliding and to where, and the share of the way that it has come.
    glide: Option<([CameraPlace; 2], f64)>,
}

/// Where a camera is looking, and how closely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraPlace {
    zoom: f64,
    centre: Point,
}

/// A change of view. Distances and places are in the screen's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CameraMove {
    Pan(Point),
    Zoom { factor: f64, about: Option<Point> },
    Fit,
}

impl TableCamera {
    pub fn new(sheet: Bounds) -> Self {
        Self {
            emphasis: 1.0,
            sheet,
            frame: Bounds { min: Point::ZERO, max: Point::ZERO },
            pixels_per_point: 1.0,
            zoom: 1.0,
            centre: sheet.centre(),
            bound_for: None,
            is_calm: false,
            is_touched: false,
            glide: None,
        }
    }

    /// A sheet of another size is fitted afresh.
    pub fn set_sheet(&mut self, sheet: Bounds) {
        if std::mem::replace(&mut self.sheet, sheet) != sheet {
            self.return_to(self.whole());
        }
    }

    pub fn set_frame(&mut self, frame: Bounds, pixels_per_point: f64) {
        (self.frame, self.pixels_per_point) = (frame, pixels_per_point);
    }

    /// A table as it looks from here.
    pub fn scene<'w>(&self, view: View<'w>, motions: Vec<Motion>) -> Scene<'w> {
        // On a dense screen, what is legible goes by apparent size.
        Scene::new(view, motions, self.pixels_per_inch() / self.pixels_per_point.max(1.0), self.emphasis)
    }

    pub fn place(&self) -> CameraPlace {
        CameraPlace { zoom: self.zoom, centre: self.centre }
    }

    pub fn return_to(&mut self, place: CameraPlace) {
        (self.zoom, self.glide) = (place.zoom, None);
        self.look_at(place.centre);
    }

    /// Cuts to the closest view that shows all of those bounds.
    pub fn open_on(&mut self, bounds: Bounds) {
        let scale = (self.frame.size() / bounds.size()).min_element().min(CLOSEST_OPENING);
        let place =
            CameraPlace { zoom: (scale * self.zoom / self.points_per_inch()).max(1.0), centre: bounds.centre() };
        self.return_to(if bounds.centre().is_finite() { place } else { self.whole() });
    }

    pub fn is_gliding(&self) -> bool {
        self.glide.is_some()
    }

    pub fn glide(&mut self, seconds: f64) {
        let Some(([from, to], share)) = self.glide else { return };
        let share = if self.is_calm { 1.0 } else { (share + seconds / GLIDE).min(1.0) };
        let eased = share * share * (3.0 - 2.0 * share);
        self.return_to(CameraPlace {
            zoom: to.zoom * (from.zoom / to.zoom).powf(1.0 - eased),
            centre: to.centre.lerp(from.centre, 1.0 - eased),
        });
        self.glide = (share < 1.0).then_some(([from, to], share));
    }

    /// Sets out for wherever that change would put it.
    fn glide_by(&mut self, change: impl FnOnce(&mut Self)) {
        let mut there = self.clone();
        change(&mut there);
        self.glide = (there.place() != self.place()).then_some(([self.place(), there.place()], 0.0));
    }

    fn whole(&self) -> CameraPlace {
        CameraPlace { zoom: 1.0, centre: self.sheet.centre() }
    }

    pub fn frame(&self) -> Bounds {
        self.frame
    }

    /// Points it exactly so, on its way to another scale. Both are in points an inch.
    pub fn aim(&mut self, centre: Point, scale: f64, bound_for: f64) {
        self.zoom = 1.0;
        (self.centre, self.zoom, self.bound_for) = (centre, scale / self.points_per_inch(), Some(bound_for));
    }

    /// In pixels an inch.
    pub fn bound_for(&self) -> Option<f64> {
        self.bound_for.map(|scale| scale * self.pixels_per_point)
    }

    /// False until the panels have been laid out once.
    pub fn has_frame(&self) -> bool {
        self.frame.size().min_element() > 1.0
    }

    pub fn points_per_inch(&self) -> f64 {
        (self.frame.size().max(Point::ONE) / self.sheet.size()).min_element() * self.zoom
    }

    pub fn pixels_per_inch(&self) -> f64 {
        self.points_per_inch() * self.pixels_per_point
    }

    pub fn pixels_per_point(&self) -> f64 {
        self.pixels_per_point
    }

    pub fn to_screen(&self, at: Point) -> Point {
        self.origin() + at * Point::new(1.0, -1.0) * self.points_per_inch()
    }

    pub fn to_table(&self, screen: Point) -> Point {
        (screen - self.origin()) * Point::new(1.0, -1.0) / self.points_per_inch()
    }

    /// A finger, or else the mouse.
    pub fn pointer(&self, window: &Window, touches: &Touches) -> Option<Point> {
        let finger =
            touches.iter().chain(touches.iter_just_released()).next().map(|it| it.position() * window.scale_factor());
        finger
            .or(window.physical_cursor_position())
            .map(|pixels| self.to_table(pixels.as_dvec2() / self.pixels_per_point))
    }

    /// How near the pointer must come to a thing, whatever the zoom.
    pub fn nearness(&self) -> Inches {
        Inches(if self.is_touched { 14.0 } else { 7.0 } / self.points_per_inch())
    }

    /// The part of the sheet that shows.
    pub fn seen(&self) -> Bounds {
        let frame = Bounds::of([self.frame.min, self.frame.max].map(|corner| self.to_table(corner)));
        Bounds { min: frame.min.max(self.sheet.min), max: frame.max.min(self.sheet.max) }
    }

    pub fn look(&mut self, look: CameraMove) {
        self.glide = None;
        match look {
            CameraMove::Pan(by) => self.look_at(self.centre - by * Point::new(1.0, -1.0) / self.points_per_inch()),
            CameraMove::Zoom { factor, about } => self.zoom_by(factor, about),
            CameraMove::Fit => self.glide_by(|there| there.return_to(there.whole())),
        }
    }

    /// What is under `about`, or else in the middle, stays where it is.
    fn zoom_by(&mut self, factor: f64, about: Option<Point>) {
        let fixed = about.map_or(self.centre, |screen| self.to_table(screen));
        let zoom = (self.zoom * factor).clamp(1.0, (CLOSEST * self.zoom / self.points_per_inch()).max(1.0));
        let centre = fixed + (self.centre - fixed) * self.zoom / zoom;
        self.zoom = zoom;
        self.look_at(centre);
    }

    /// Centres on a point if it is out of sight.
    pub fn reveal(&mut self, at: Point) {
        if !self.seen().grown(-0.5).meets(Bounds::of([at])) {
            self.glide_by(|there| there.look_at(at));
        }
    }

    /// Zooms in if need be, so that a piece there can be read, and centres on it.
    pub fn find(&mut self, at: Point, least_points_per_inch: f64) {
        self.glide_by(|there| {
            there.zoom_by((least_points_per_inch / there.points_per_inch()).max(1.0), None);
            there.look_at(at);
        });
    }

    /// Centres the view as near there as keeps the frame on the sheet.
    fn look_at(&mut self, centre: Point) {
        let play = ((self.sheet.size() - self.frame.size() / self.points_per_inch()) / 2.0).max(Point::ZERO);
        self.centre = centre.clamp(self.sheet.centre() - play, self.sheet.centre() + play);
    }

    /// Where the table's south-west corner is. It falls on a whole pixel, so the map's tiles are never resampled.
    fn origin(&self) -> Point {
        let exact = self.frame.centre() - self.centre * Point::new(1.0, -1.0) * self.points_per_inch();
        (exact * self.pixels_per_point).round() / self.pixels_per_point
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_spot_under_the_pointer() {
        let mut camera = TableCamera::new(Bounds { min: Point::ZERO, max: Point::new(30.0, 20.0) });
        camera.set_frame(Bounds { min: Point::new(0.0, 50.0), max: Point::new(900.0, 650.0) }, 1.0);
        let pointer = Point::new(200.0, 500.0);
        let spot = camera.to_table(pointer);
        camera.zoom_by(3.0, Some(pointer));
        assert_eq!(camera.points_per_inch(), 90.0);
        assert!(camera.to_screen(spot).distance(pointer) < 1.0);
    }
}
