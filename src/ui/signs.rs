//! Small pictures in a panel: sprites, the armies' emblems and the chits.

use bevy_egui::egui::{
    Align2, Color32, ColorImage, Context, Id, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, TextureHandle,
    TextureOptions, Ui, Vec2, pos2, vec2,
};
use tiny_skia::Pixmap;

use super::{
    theme,
    theme::{CREAM, INK, colour, font},
};
use crate::{
    engine::{
        scenario::{Army, Setting},
        umpire::Chit,
    },
    render::paint::{Art, Font, palette::command_tint},
};

pub fn texture(context: &Context, pixmap: &Pixmap) -> TextureHandle {
    let size = [pixmap.width() as usize, pixmap.height() as usize];
    context.load_texture("painted", ColorImage::from_rgba_premultiplied(size, pixmap.data()), TextureOptions::LINEAR)
}

/// Paints a sprite so many points high.
pub fn paint_art(painter: &Painter, art: Art, centre: Pos2, height: f32) {
    let (context, pixels) = (painter.ctx(), (height * painter.pixels_per_point() * 2.0).round() as u32);
    let id = Id::new((art, pixels));
    let known = context.data(|data| data.get_temp::<TextureHandle>(id));
    let Some(handle) = known.or_else(|| art.pixmap(pixels).map(|pixmap| texture(context, &pixmap))) else { return };
    let place = Rect::from_center_size(centre, handle.size_vec2() * height / pixels as f32);
    painter.image(handle.id(), place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    context.data_mut(|data| data.insert_temp(id, handle));
}

pub fn art(ui: &mut Ui, art: Art, height: f32) -> Response {
    let (place, response) =
        ui.allocate_exact_size(vec2((art.size().x / art.size().y) as f32 * height, height), Sense::hover());
    paint_art(ui.painter(), art, place.center(), height);
    response
}

/// A ring for the first army and a diamond for the second, so that colour is never the only sign.
pub fn paint_emblem(painter: &Painter, army: Army, centre: Pos2, radius: f32, tint: Color32) {
    let diamond = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius * 1.15);
    painter.add(match army {
        Army::First => Shape::circle_stroke(centre, radius * 0.8, Stroke::new(radius * 0.4, tint)),
        Army::Second => Shape::convex_polygon(diamond.into(), tint, Stroke::NONE),
    });
}

pub fn emblem(ui: &mut Ui, army: Army, tint: Color32) {
    let (place, _) = ui.allocate_exact_size(vec2(14.0, 18.0), Sense::hover());
    paint_emblem(ui.painter(), army, place.center(), 6.0, tint);
}

/// A command's chit, so many points across.
pub fn chit(ui: &mut Ui, setting: &Setting, chit: Chit, size: f32) -> Response {
    let (place, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    let (army, painter, centre) = (chit.army(setting), ui.painter(), place.center());
    let livery = theme::livery(setting, army);
    painter.circle(centre, size / 2.0 - 1.0, colour(livery.main), Stroke::new(1.0, colour(livery.light)));
    match chit {
        Chit::Of(command) => {
            let initials = &setting.command(command).initials;
            painter.circle_filled(centre, size * 0.34, colour(command_tint(setting, command)));
            let letters = font(Font::Bold, size * if initials.chars().count() > 1 { 0.36 } else { 0.46 });
            painter.text(centre, Align2::CENTER_CENTER, initials, letters, INK);
        }
        _ => paint_emblem(painter, army, centre, size * 0.25, CREAM),
    }
    response
}
