//! The card beside the table that shows why something happened. Each has a tall form and a low one.

mod odds;
mod rolls;
mod round;
mod terrain;

use bevy_egui::egui::{Color32, Painter, pos2};

use super::{canvas::Canvas, layout::PaneLayout};
use crate::{
    film::{Exhibit, Tableau},
    scenario::Army,
    table::Beat,
    ui::theme::{self, CREAM, INK, colour},
    umpire::{Event, View},
};

pub fn paint(painter: &Painter, place: &PaneLayout, unit: f32, table: View, tableau: &Tableau) {
    let [card, odds] = [place.exhibit, place.odds].map(|part| Canvas::new(painter, part, unit));
    card.fill(card.whole(), CREAM);
    let is_beside = place.exhibit.left() > place.map.left();
    card.line([pos2(0.0, 0.0), if is_beside { pos2(0.0, 1e4) } else { pos2(1e4, 0.0) }], (2.0, INK));
    let beat = tableau.beat.as_ref();
    let rolling = beat.filter(|beat| throws_dice(&beat.event)).map_or(1.0, Beat::share);
    match &tableau.dressing.exhibit {
        Some(Exhibit::Terrain { marker, number }) => {
            // The cell lights up as the marker comes face up.
            let is_turning =
                beat.is_some_and(|beat| matches!(beat.event, Event::Disclosed { .. }) && beat.share() < 0.25);
            terrain::table(&card, table, *marker, number.filter(|_| !is_turning));
        }
        Some(Exhibit::Works { kind, dice, stands }) => terrain::works(&card, table, *kind, dice, *stands, rolling),
        Some(Exhibit::Trail { hours, dice }) => terrain::clock(&card, table, *hours, dice, rolling),
        Some(Exhibit::Round(clash)) => round::paint(&card, table, clash, beat, rolling),
        Some(Exhibit::Rolls { heading, rolls }) => rolls::paint(&card, table, heading, rolls, rolling),
        None => {}
    }
    odds.fill(odds.whole(), CREAM);
    tableau
        .dressing
        .odds
        .iter()
        .filter(|_| place.odds.is_positive())
        .for_each(|chances| odds::paint(&odds, table, chances));
}

fn throws_dice(event: &Event) -> bool {
    match event {
        Event::RoundRolled { .. } | Event::MeleeRolled { .. } | Event::VolleyFired { .. } => true,
        Event::WorksShown { dice, .. } | Event::TrailShown { dice, .. } => !dice.is_empty(),
        _ => false,
    }
}

fn tint(table: View, army: Army) -> Color32 {
    colour(theme::livery(table.setting(), army).main)
}
