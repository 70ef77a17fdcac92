//! Dice, as they fell.

use bevy_egui::egui::{Align2, Color32, Painter, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::theme::{CREAM, INK, font, veil};
use crate::{
    engine::{prose::RolledDie, rules::Die},
    render::paint::Font,
};

pub fn die(ui: &mut Ui, rolled: RolledDie, size: f32, spots: Color32) {
    let (place, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    paint(ui.painter(), place, rolled, spots);
}

/// A miss is faded.
pub fn paint(painter: &Painter, place: Rect, rolled: RolledDie, spots: Color32) {
    let (size, edge) = (place.width(), (place.width() / 34.0).max(1.0));
    let faded = |tint: Color32| if rolled.missed { veil(tint, 0.58) } else { tint };
    if rolled.die == Die::D10 {
        let kite = [(0.0, -0.52), (0.5, -0.1), (0.5, 0.16), (0.0, 0.52), (-0.5, 0.16), (-0.5, -0.1)];
        let kite = kite.map(|corner| place.center() + Vec2::from(corner) * size);
        painter.add(Shape::convex_polygon(kite.into(), CREAM, Stroke::new(edge, INK)));
        painter.text(
            place.center(),
            Align2::CENTER_CENTER,
            rolled.face.to_string(),
            font(Font::Bold, size * 0.56),
            spots,
        );
        return;
    }
    painter.rect(place, size * 0.18, faded(CREAM), Stroke::new(edge, faded(INK)), StrokeKind::Inside);
    let pairs = [(2, vec2(1.0, -1.0)), (4, vec2(1.0, 1.0)), (6, vec2(1.0, 0.0))];
    let round_the_edge = pairs.into_iter().filter(|&(from, _)| rolled.face >= from).flat_map(|(_, spot)| [spot, -spot]);
    for spot in round_the_edge.chain((rolled.face % 2 == 1).then_some(Vec2::ZERO)) {
        painter.circle_filled(place.center() + spot * size * 0.25, size * 0.09, faded(spots));
    }
}

/// What a die shows `share` of the way through its roll. Later dice settle later.
pub fn tumbling(rolled: RolledDie, nth: usize, share: f32) -> RolledDie {
    if share >= 0.35 + 0.08 * (nth as f32).min(5.0) {
        return rolled;
    }
    let tumbles = (share * 22.0) as usize;
    RolledDie { face: [3, 6, 2, 5, 1, 4][(tumbles + nth * 2) % 6], missed: false, ..rolled }
}
