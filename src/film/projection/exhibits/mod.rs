//! The card beside the table that shows why something happened. Each has a tall form and a low one.

mod round;
mod terrain;

use bevy_egui::egui::{Painter, Pos2, Rect, vec2};

use super::{layout::PaneLayout, tint};
use crate::{
    engine::umpire::View,
    film::timeline::{Exhibit, Pane, TableMoment},
    render::paint::Font,
    ui::{
        canvas::{Canvas, Typeface},
        odds_bar, rolls,
        theme::{AMBER, CREAM, INK, OCHRE},
    },
};

pub fn paint(painter: &Painter, place: &PaneLayout, unit: f32, view: View, pane: &Pane, table_moment: &TableMoment) {
    let [card, odds] = [place.exhibit, place.odds].map(|part| Canvas::new(painter, part, unit));
    card.fill(card.whole(), CREAM);
    let is_beside = place.exhibit.left() > place.map.left();
    let edge = if is_beside { vec2(2.0, card.size.y + odds.size.y) } else { vec2(card.size.x, 2.0) };
    let rolling = table_moment.rolling;
    match &table_moment.annotations.exhibit {
        _ if let Some(text) = &pane.notice => notice(&card, text),
        // The cell lights up as the marker comes face up.
        Some(Exhibit::Terrain { marker, number }) => {
            terrain::table(&card, view, *marker, number.filter(|_| rolling >= 0.25))
        }
        Some(Exhibit::Works { kind, dice, stands }) => terrain::works(&card, view, *kind, dice, *stands, rolling),
        Some(Exhibit::Trail { hours, dice }) => terrain::clock(&card, view, *hours, dice, rolling),
        Some(Exhibit::Round(blocks_round)) => round::paint(&card, view, blocks_round, table_moment.landing, rolling),
        Some(Exhibit::Rolls { heading, rolls }) => rolls::exhibit(&card, view, heading, rolls, rolling),
        None => {}
    }
    odds.fill(odds.whole(), CREAM);
    if place.whole.intersect(place.exhibit).size().min_elem() > 1.0 {
        card.fill(Rect::from_min_size(Pos2::ZERO, edge), INK);
    }
    if let Some(chances) = table_moment.annotations.odds.get().filter(|_| place.odds.is_positive()) {
        odds_bar::strip(&odds, view, chances);
    }
}

/// Why a side of a comparison holds.
fn notice(card: &Canvas, text: &str) {
    let place = card.whole().shrink2(vec2(26.0, 40.0));
    card.rect(place, 6.0, AMBER.lerp_to_gamma(CREAM, 0.7), (2.0, OCHRE));
    card.paragraph(place.shrink2(vec2(20.0, 6.0)), text, Typeface(Font::Bold, 26.0, INK));
}

/// Whether dice that have rolled so far may be read.
fn has_settled(rolling: f32) -> bool {
    rolling > 0.6
}
