//! The lab's charts, which set two series side by side. Lengths are points, down from the top left corner.

use serde::{Deserialize, Serialize};
use std::ops::Range;

use tiny_skia::Pixmap;

use super::{
    Drawing, Font, Shape,
    drawing::{Stamps, onto},
    lettering::Lettering,
    palette::{AMBER, CREAM, INK, PAPER, SOFT_INK, TEAL, Tint},
};
use crate::engine::{
    geometry::{Bounds, Point},
    prose::percent,
};

const SIZE: Point = Point::new(840.0, 470.0);
const PIXELS_PER_POINT: f64 = 2.0;
const MARGIN: f64 = 22.0;
/// Where the two halves begin.
const TOP: f64 = 112.0;
const RIGHT_HALF: f64 = 384.0;
const SERIES: [Tint; 2] = [Tint::hex(0xA8926C), TEAL];
const TRACK: Tint = Tint::hex(0xE6D9B8);

#[derive(Serialize, Deserialize)]
pub struct Chart {
    pub title: String,
    pub series: [String; 2],
    pub bars: Section<Vec<Bars>>,
    pub table: Section<ChartTable>,
    pub footnotes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Section<T> {
    pub heading: String,
    pub content: T,
}

/// Two chances, each with its interval if it is an estimate.
#[derive(Serialize, Deserialize)]
pub struct Bars {
    pub label: String,
    pub chances: [f64; 2],
    pub intervals: Option<[Range<f64>; 2]>,
}

#[derive(Serialize, Deserialize)]
pub struct ChartTable {
    pub columns: Vec<String>,
    pub rows: Vec<(String, Vec<Cell>)>,
}

#[derive(Serialize, Deserialize)]
pub enum Cell {
    /// In each series.
    Chances([f64; 2]),
    Figure(f64),
}

struct Paper(Drawing);

impl Chart {
    pub fn pixmap(&self) -> Option<Pixmap> {
        let (mut paper, wide) = (Paper(Drawing::default()), SIZE.x - 2.0 * MARGIN);
        paper.block(Point::ZERO, SIZE, PAPER);
        paper.write(&self.title, Font::Title, 27.0, INK, Point::new(MARGIN, 30.0), wide);
        let mut x = MARGIN;
        for (name, tint) in self.series.iter().zip(SERIES) {
            paper.block(Point::new(x, 56.0), Point::new(22.0, 13.0), tint);
            x += 54.0 + paper.write(name, Font::Plain, 16.0, INK, Point::new(x + 29.0, 62.5), wide / 2.0 - 54.0);
        }
        paper.write(
            &self.bars.heading,
            Font::Bold,
            16.0,
            INK,
            Point::new(MARGIN, TOP - 14.0),
            RIGHT_HALF - 2.0 * MARGIN,
        );
        paper.write(
            &self.table.heading,
            Font::Bold,
            16.0,
            INK,
            Point::new(RIGHT_HALF, TOP - 14.0),
            SIZE.x - RIGHT_HALF - MARGIN,
        );
        let bottom = SIZE.y - 14.0 - 21.0 * self.footnotes.len() as f64;
        paper.bars(&self.bars.content, bottom);
        paper.table(&self.table.content, bottom);
        for (line, note) in (0..).zip(&self.footnotes) {
            paper.write(
                note,
                Font::Italic,
                15.0,
                INK,
                Point::new(MARGIN, bottom + 14.0 + 21.0 * f64::from(line)),
                wide,
            );
        }
        let pixels = (SIZE * PIXELS_PER_POINT).as_uvec2();
        let (mut pixmap, sheet) = (Pixmap::new(pixels.x, pixels.y)?, Bounds::of([Point::ZERO, upright(SIZE)]));
        paper.0.render(&mut pixmap, onto(sheet, PIXELS_PER_POINT), &mut Stamps::new());
        Some(pixmap)
    }
}

impl Paper {
    fn bars(&mut self, pairs: &[Bars], bottom: f64) {
        let (pitch, full) = (((bottom - TOP) / pairs.len().max(1) as f64).min(84.0), RIGHT_HALF - MARGIN - 86.0);
        for (nth, pair) in pairs.iter().enumerate() {
            let top = TOP + 12.0 + pitch * nth as f64;
            self.write(&pair.label, Font::Plain, 15.0, INK, Point::new(MARGIN, top), full + 56.0);
            let thickness = ((pitch - 27.0) / 2.0).min(14.0);
            for (series, y) in [top + 11.0, top + 13.0 + thickness].into_iter().enumerate() {
                let (corner, chance) = (Point::new(MARGIN, y), pair.chances[series]);
                self.block(corner, Point::new(full, thickness), TRACK);
                for segment in bar_segments(full, [chance]) {
                    self.block(corner, Point::new(segment.end, thickness), SERIES[series]);
                }
                self.write(
                    &percent(chance),
                    Font::Bold,
                    thickness + 1.0,
                    INK,
                    corner + Point::new(full + 8.0, thickness / 2.0),
                    56.0,
                );
                if let Some(Range { start, end }) = pair.intervals.as_ref().map(|both| &both[series]) {
                    let [from, to] = [start, end].map(|share| corner + Point::new(full * share, 2.0));
                    self.block(from + Point::new(0.0, 4.0), Point::new(to.x - from.x, 2.0), Tint::hex(0x14100A));
                    [from, to]
                        .into_iter()
                        .for_each(|end| self.block(end - Point::X, Point::new(2.0, 10.0), Tint::hex(0x14100A)));
                }
            }
        }
    }

    fn table(&mut self, table: &ChartTable, bottom: f64) {
        const LABELS: f64 = 148.0;
        let room = Point::new(SIZE.x - MARGIN - RIGHT_HALF - LABELS, bottom - TOP - 28.0);
        let pitch = room / Point::new(table.columns.len() as f64, table.rows.len() as f64).max(Point::ONE);
        let corner = |column: usize, row: usize| {
            Point::new(RIGHT_HALF + LABELS, TOP + 26.0) + pitch * Point::new(column as f64, row as f64)
        };
        for (column, name) in table.columns.iter().enumerate() {
            self.centre(name, Font::Italic, 15.0, INK, corner(column, 0) + Point::new(pitch.x / 2.0, -13.0));
        }
        for (row, (name, cells)) in table.rows.iter().enumerate() {
            let left = Point::new(RIGHT_HALF, corner(0, row).y + pitch.y / 2.0 - 2.0);
            self.write(name, Font::Plain, 15.0, INK, left, LABELS - 8.0);
            cells.iter().enumerate().for_each(|(column, cell)| self.cell(cell, corner(column, row), pitch - 4.0));
        }
    }

    fn cell(&mut self, cell: &Cell, corner: Point, size: Point) {
        let centre = corner + size / 2.0;
        self.block(corner, size, CREAM);
        match *cell {
            Cell::Figure(figure) => self.centre(&format!("{figure:.2}"), Font::Bold, 16.0, INK, centre),
            Cell::Chances([before, after]) if percent(before) == percent(after) => {
                self.centre(&percent(after), Font::Plain, 16.0, SOFT_INK, centre)
            }
            Cell::Chances([before, after]) => {
                let depth = (0.12 + (after - before).abs() as f32 * 0.7).min(0.45);
                self.block(corner, size, if after > before { TEAL.at(depth) } else { AMBER.at(depth + 0.15) });
                self.centre(&percent(after), Font::Bold, 17.0, INK, centre - Point::new(0.0, 9.0));
                self.centre(
                    &format!("from {}", percent(before)),
                    Font::Italic,
                    14.0,
                    INK,
                    centre + Point::new(0.0, 11.0),
                );
            }
        }
    }

    fn block(&mut self, corner: Point, size: Point, tint: Tint) {
        self.0.fill(&Shape::rectangle(Bounds::of([corner, corner + size].map(upright))), tint);
    }

    fn centre(&mut self, text: &str, font: Font, size: f64, tint: Tint, at: Point) {
        Lettering::new(text, font).inspect(|line| _ = self.0.text(line, upright(at), Point::X * size, tint, None));
    }

    /// Text shrinks to fit its room. Returns its width.
    fn write(&mut self, text: &str, font: Font, size: f64, tint: Tint, left: Point, room: f64) -> f64 {
        let Some(line) = Lettering::new(text, font) else { return 0.0 };
        let size = size.min(room / line.width);
        self.0.text(&line, upright(left + Point::X * line.width * size / 2.0), Point::X * size, tint, None);
        line.width * size
    }
}

fn upright(point: Point) -> Point {
    Point::new(point.x, -point.y)
}

/// Where each of these chances lies along a bar of that length, one after another. Every odds bar is laid out by this.
pub fn bar_segments(length: f64, chances: impl IntoIterator<Item = f64>) -> impl Iterator<Item = Range<f64>> {
    chances.into_iter().scan(0.0, move |end, chance| {
        let start = *end;
        *end = (start + length * chance.max(0.0)).min(length);
        Some(start..*end)
    })
}
