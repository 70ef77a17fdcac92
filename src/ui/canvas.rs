//! Painting in units that scale with the picture, and words that shrink to fit their place.

use std::sync::Arc;

use bevy_egui::egui::{
    Align, Align2, Color32, CornerRadius, Galley, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2,
    text::{LayoutJob, TextWrapping},
    vec2,
};

use crate::{
    engine::prose::RolledDie,
    render::paint::{Art, Font},
    ui::{dice, signs, theme},
};

/// Words shrink in these steps, and are then cut short.
const SHRINKING: [f32; 5] = [1.0, 0.92, 0.84, 0.76, 0.68];
/// More letters than fit anywhere. A text is laid out whole, and many times over, before it is cut short.
const MOST_LETTERS: usize = 1000;

#[derive(Clone)]
pub struct Canvas {
    painter: Painter,
    origin: Pos2,
    unit: f32,
    /// In units.
    pub size: Vec2,
}

/// A face, a size in units, and a colour.
#[derive(Clone, Copy)]
pub struct Typeface(pub Font, pub f32, pub Color32);

impl Canvas {
    pub fn new(painter: &Painter, place: Rect, unit: f32) -> Self {
        Self { painter: painter.clone(), origin: place.min, unit, size: place.size() / unit }
    }

    /// A row across a panel, so many units high, at so many points to the unit.
    pub fn allocate(ui: &mut Ui, height: f32, unit: f32) -> Self {
        let (place, _) = ui.allocate_exact_size(vec2(ui.available_width(), height * unit), Sense::hover());
        Self::new(ui.painter(), place, unit)
    }

    /// A canvas of that many units in the middle of this, shrunk if it would not fit.
    pub fn fitted(&self, size: Vec2) -> Self {
        let unit = self.unit * (self.size / size).min_elem().clamp(0.01, 1.0);
        Self { origin: self.at((self.size / 2.0).to_pos2()) - size * unit / 2.0, unit, size, ..self.clone() }
    }

    pub fn part(&self, place: Rect) -> Self {
        Self { origin: self.at(place.min), size: place.size(), ..self.clone() }
    }

    pub fn whole(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.size)
    }

    pub fn is_tall(&self) -> bool {
        self.size.y > 400.0
    }

    /// `edge` is a width and a colour.
    pub fn rect(&self, place: Rect, radius: f32, fill: Color32, edge: (f32, Color32)) {
        let radius = CornerRadius::from(radius * self.unit);
        self.painter.rect(self.on_screen(place), radius, fill, self.stroke(edge), StrokeKind::Inside);
    }

    pub fn fill(&self, place: Rect, fill: Color32) {
        self.painter.rect_filled(self.on_screen(place), 0.0, fill);
    }

    pub fn line(&self, points: impl IntoIterator<Item = Pos2>, pen: (f32, Color32)) {
        self.painter.add(Shape::line(points.into_iter().map(|point| self.at(point)).collect(), self.stroke(pen)));
    }

    pub fn polygon(&self, points: impl IntoIterator<Item = Pos2>, fill: Color32) {
        self.painter.add(Shape::convex_polygon(
            points.into_iter().map(|point| self.at(point)).collect(),
            fill,
            Stroke::NONE,
        ));
    }

    pub fn circle(&self, centre: Pos2, radius: f32, fill: Color32, edge: (f32, Color32)) {
        self.painter.circle(self.at(centre), radius * self.unit, fill, self.stroke(edge));
    }

    pub fn die(&self, centre: Pos2, size: f32, rolled: RolledDie, spots: Color32) {
        dice::paint(&self.painter, self.on_screen(Rect::from_center_size(centre, Vec2::splat(size))), rolled, spots);
    }

    pub fn art(&self, art: Art, centre: Pos2, height: f32) {
        signs::paint_art(&self.painter, art, self.at(centre), height * self.unit);
    }

    /// One line, no wider than `width`. Returns where it went.
    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, style: Typeface, width: f32) -> Rect {
        let width = width.max(1.0) * self.unit;
        let fits = |share: &f32| self.painter.layout_job(self.job(text, style, *share)).size().x <= width;
        let share = SHRINKING.into_iter().find(fits).unwrap_or(SHRINKING[SHRINKING.len() - 1]);
        let line = self.painter.layout_job(LayoutJob {
            wrap: TextWrapping::truncate_at_width(width + 1.0),
            ..self.job(text, style, share)
        });
        let place = anchor.anchor_size(at, line.size() / self.unit);
        self.painter.galley(self.at(place.min), line, style.2);
        place
    }

    /// Centred lines of about equal length, in the middle of `place`.
    pub fn paragraph(&self, place: Rect, text: &str, style: Typeface) {
        let block = self.block(place.size(), text, style);
        self.painter.galley(self.at(place.center()) - Vec2::DOWN * block.size().y / 2.0, block, style.2);
    }

    /// How high a paragraph would be, in no more room than that.
    pub fn height_of(&self, room: Vec2, text: &str, style: Typeface) -> f32 {
        self.block(room, text, style).size().y / self.unit
    }

    fn block(&self, room: Vec2, text: &str, style: Typeface) -> Arc<Galley> {
        let room = room.max(Vec2::splat(1.0)) * self.unit;
        let set = |share: f32, max_width: f32| {
            let max_rows = (room.y / (style.1 * share * self.unit * 1.15)).max(1.0) as usize;
            let wrap = TextWrapping { max_width, max_rows, ..TextWrapping::default() };
            self.painter.layout_job(LayoutJob { wrap, halign: Align::Center, ..self.job(text, style, share) })
        };
        let fits = |block: &Arc<Galley>| !block.elided && block.size().y <= room.y;
        let share =
            SHRINKING.into_iter().find(|&share| fits(&set(share, room.x))).unwrap_or(SHRINKING[SHRINKING.len() - 1]);
        let full = set(share, room.x);
        let narrower = (11..20_u8).map(|twentieths| set(share, room.x * f32::from(twentieths) / 20.0));
        narrower
            .take(if full.rows.len() > 1 { 9 } else { 0 })
            .find(|block| !block.elided && block.rows.len() == full.rows.len())
            .unwrap_or(full)
    }

    fn job(&self, text: &str, Typeface(font, size, colour): Typeface, share: f32) -> LayoutJob {
        let text = text.char_indices().nth(MOST_LETTERS).map_or(text, |(end, _)| &text[..end]);
        // Every size takes its own room among the glyphs that are kept.
        let points = (size * share * self.unit * 2.0).round().max(2.0) / 2.0;
        match font {
            Font::Title => theme::title(text, points, colour),
            _ => LayoutJob::simple_singleline(text.to_owned(), theme::font(font, points), colour),
        }
    }

    fn stroke(&self, (width, colour): (f32, Color32)) -> Stroke {
        Stroke::new(width * self.unit, colour)
    }

    pub fn on_screen(&self, place: Rect) -> Rect {
        Rect::from_min_max(self.at(place.min), self.at(place.max))
    }

    fn at(&self, point: Pos2) -> Pos2 {
        self.origin + point.to_vec2() * self.unit
    }
}
