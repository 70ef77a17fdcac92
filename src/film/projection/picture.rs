//! Painting all of the picture but the tables themselves.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Align2, Color32, Painter, Rect, pos2, vec2};

use super::{
    Projector, cards, exhibits,
    layout::{Layout, PaneLayout},
    traces,
};
use crate::{
    engine::{
        prose,
        umpire::{Seat, View},
    },
    film::{
        timeline,
        timeline::{Card, Film, Moment, Pane},
    },
    render::{
        paint::Font,
        table::{Slot, Stage, TableCamera},
    },
    ui::{
        canvas::{Canvas, Typeface},
        chalk::Chalk,
        theme::{BRASS, CREAM, DIM, EDGE, TEAL},
    },
};

/// The heading of the side without the rule.
const UMBER: Color32 = Color32::from_rgb(0x5A, 0x46, 0x2F);

#[derive(SystemParam)]
pub struct FramePainter<'w, 's> {
    tables: Query<'w, 's, (&'static Slot, &'static Stage, &'static TableCamera)>,
}

impl FramePainter<'_, '_> {
    pub fn paint(&self, painter: &Painter, projector: &Projector) {
        let tables = self.tables.iter().sort_by_key::<&Slot, _>(|slot| slot.0);
        paint_frame(painter, projector, tables.map(|(_, stage, camera)| (stage, camera)));
    }
}

/// The tables are in the order of the shot's panes.
pub fn paint_frame<'a>(
    painter: &Painter,
    projector: &Projector,
    tables: impl Iterator<Item = (&'a Stage, &'a TableCamera)>,
) {
    let (film, painter) = (&projector.film, painter.with_clip_rect(projector.screen));
    let moment = film.at(projector.time);
    let layout = Layout::at(projector, moment);
    let canvas = |place| Canvas::new(&painter, place, layout.unit);
    for (slot, (((stage, camera), pane), place)) in tables.zip(&moment.shot.panes).zip(&layout.panes).enumerate() {
        let (view, table_moment) = (stage.view(), moment.table_moment(pane));
        let on_map = painter.with_clip_rect(place.map);
        traces::paint(&Chalk { painter: &on_map, camera, weight: 1.6 * layout.unit }, view, moment, &table_moment);
        exhibits::paint(&painter.with_clip_rect(place.whole), place, layout.unit, view, pane, &table_moment);
        heading(&canvas(place.heading), view, moment, pane, place);
        if slot == 0 {
            header(&canvas(layout.header), film, moment, view);
        }
    }
    if let Some(text) = moment.caption.filter(|_| projector.captions) {
        let band = canvas(layout.caption);
        band.paragraph(
            band.whole().shrink2(vec2(36.0, 8.0)),
            text,
            Typeface(Font::Plain, layout.shape.caption_size(), CREAM),
        );
    }
    match (&projector.title, &moment.shot.card) {
        (Some(title), _) => cards::thumbnail_title(&canvas(projector.screen), title),
        (None, Some(card)) => {
            cards::paint(&canvas(layout.body), card, moment.card_opacity, layout.shape.caption_size())
        }
        (None, None) => {}
    }
    if projector.progress {
        progress(&canvas(layout.progress), film, moment);
    }
}

fn header(canvas: &Canvas, film: &Film, moment: Moment, view: View) {
    let (setting, chapter) = (view.setting(), &film.chapters[moment.shot.chapter]);
    let (place, title) = match (view.is_match(), chapter.number.filter(|_| moment.index > 0)) {
        (true, _) => (
            format!("Turn {} of {}", view.progress().turn.max(1), setting.turns),
            if chapter.is_named { &chapter.title } else { &setting.title },
        ),
        (false, Some(number)) => (Card::chapter_name(number), &chapter.title),
        (false, None) => (String::new(), &setting.title),
    };
    let note = match view.seat() {
        Seat::Army(army) => format!("As {} sees it", setting.armies[army].name),
        Seat::Shared => "As both armies see it".to_owned(),
        Seat::Umpire => "As the umpire sees it".to_owned(),
        Seat::Open if moment.shot.panes.len() > 1 => "Same orders, same dice".to_owned(),
        Seat::Open => prose::time_of_day(view).unwrap_or_default(),
    };
    let (has_two_lines, top) = (canvas.size.y > 100.0, pos2(canvas.size.x / 2.0, 38.0));
    let side = if has_two_lines { canvas.size.x * 0.45 } else { (canvas.size.x * 0.25).min(360.0) };
    let (room, middle) = (
        canvas.size.x - if has_two_lines { 40.0 } else { side * 2.0 + 70.0 },
        pos2(top.x, canvas.size.y - if has_two_lines { 32.0 } else { 38.0 }),
    );
    canvas.text(pos2(28.0, middle.y + 2.0), Align2::LEFT_CENTER, &place, Typeface(Font::Title, 29.0, BRASS), side);
    canvas.text(top, Align2::CENTER_CENTER, &timeline::one_line(title), Typeface(Font::Title, 46.0, CREAM), room);
    canvas.text(
        pos2(canvas.size.x - 28.0, middle.y + 2.0),
        Align2::RIGHT_CENTER,
        &note,
        Typeface(Font::Italic, 25.0, DIM),
        side,
    );
}

/// A side of a comparison, with how it differs once that has been seen.
fn heading(canvas: &Canvas, view: View, moment: Moment, pane: &Pane, place: &PaneLayout) {
    let Some(rule) = moment.shot.compared.as_ref().filter(|_| place.heading.is_positive()) else { return };
    let (middle, fill) = (canvas.size.y / 2.0, if view.rules().has(rule) { TEAL } else { UMBER });
    canvas.rect(canvas.whole(), 6.0, fill, (0.0, fill));
    canvas.fill(canvas.whole().with_min_y(middle), fill);
    let verdict = if moment.is_settled() { &pane.verdict } else { &pane.verdict_before };
    let name = timeline::side_name(view, rule);
    let name = canvas.text(
        pos2(20.0, middle),
        Align2::LEFT_CENTER,
        &name,
        Typeface(Font::Title, 33.0, CREAM),
        canvas.size.x * 0.46,
    );
    let room = canvas.size.x - name.right() - 40.0;
    canvas.text(
        pos2(canvas.size.x - 20.0, middle),
        Align2::RIGHT_CENTER,
        verdict,
        Typeface(Font::Bold, 25.0, CREAM),
        room,
    );
}

/// It moves on with each shot, and not with each frame, so that a still picture need be drawn only once.
fn progress(canvas: &Canvas, film: &Film, moment: Moment) {
    let x_of = |time: std::time::Duration| canvas.size.x * time.div_duration_f32(film.length());
    for chapter in &film.chapters {
        let (from, to) = (x_of(chapter.span.start), x_of(chapter.span.end));
        let part = |to: f32| Rect::from_x_y_ranges(from..=to.max(from), 0.0..=canvas.size.y);
        let to = if chapter.span.end < film.length() { to - 5.0 } else { to };
        canvas.fill(part(to), EDGE);
        canvas.fill(part(to.min(x_of(moment.shot.end()))), BRASS);
    }
}
