//! Type and colour. Sizes are points on a screen 900 high, and everything scales with the window.

use std::sync::Arc;

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContext, EguiPreUpdateSet, egui,
    egui::{
        Color32, FontData, FontDefinitions, FontFamily, FontId, RichText, Stroke, Style, TextFormat, TextStyle,
        ecolor::{gamma_u8_from_linear_f32, linear_f32_from_gamma_u8},
        text::LayoutJob,
        vec2,
    },
};

use super::Settings;
use crate::{
    engine::{
        rules::{Find, Going},
        scenario::{Army, Setting},
    },
    render::paint::{
        Font, palette,
        palette::{Livery, Tint},
    },
};

/// The layout fits a window of this many points, or any larger.
const LAID_OUT_FOR: Vec2 = Vec2::new(1500.0, 860.0);
pub const TEXT: f32 = 16.0;
pub const SMALL: f32 = 15.0;

pub const fn colour(Tint { rgb: [red, green, blue], alpha }: Tint) -> Color32 {
    Color32::from_rgba_unmultiplied_const(red, green, blue, alpha)
}

pub const DESK: Color32 = colour(palette::DESK);
pub const DARK_CARD: Color32 = colour(palette::DARK_CARD);
pub const EDGE: Color32 = colour(palette::EDGE);
pub const BRASS: Color32 = colour(palette::BRASS);
pub const CREAM: Color32 = colour(palette::CREAM);
pub const DIM: Color32 = colour(palette::DIM);
pub const PAPER: Color32 = colour(palette::PAPER);
pub const INK: Color32 = colour(palette::INK);
pub const SOFT_INK: Color32 = colour(palette::SOFT_INK);
pub const AMBER: Color32 = colour(palette::AMBER);
pub const TEAL: Color32 = colour(palette::TEAL);
pub const TRACK: Color32 = colour(Tint::hex(0xE0D1AC));
/// Amber that can be read on paper.
pub const OCHRE: Color32 = colour(Tint::hex(0x94600A));
pub const REFUSED: Color32 = colour(Tint::hex(0x8E1F14));

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (dress_new_contexts, scale).after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::ProcessInput),
    );
}

/// A see-through colour. bevy_egui blends in linear light, where egui's own fading comes out grey.
pub fn veil(tint: Color32, opacity: f32) -> Color32 {
    let faded = |channel: u8| gamma_u8_from_linear_f32(linear_f32_from_gamma_u8(channel) * opacity);
    Color32::from_rgba_premultiplied(faded(tint.r()), faded(tint.g()), faded(tint.b()), (opacity * 255.0) as u8)
}

pub fn livery(setting: &Setting, army: Army) -> Livery {
    Livery::of(setting.armies[army].colour)
}

pub fn army_colour(setting: &Setting, army: Army) -> Color32 {
    colour(livery(setting, army).main)
}

/// The colour of a cell of the terrain table.
pub fn swatch(find: Find) -> Color32 {
    colour(match find.going {
        Going::Impassable => Tint::hex(0x9A8872),
        Going::Ford => palette::WATER,
        _ if find.works.is_some() => palette::EARTH,
        _ if find.feature.is_some() => palette::WOOD,
        Going::Rough | Going::Steep => palette::ROUGH,
        Going::Clear => palette::PAPER,
    })
}

pub fn font(font: Font, size: f32) -> FontId {
    FontId::new(size, family(font))
}

pub fn plain(text: impl Into<String>) -> RichText {
    RichText::new(text).font(font(Font::Plain, TEXT))
}

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).font(font(Font::Bold, TEXT))
}

pub fn italic(text: impl Into<String>) -> RichText {
    RichText::new(text).font(font(Font::Italic, SMALL))
}

/// In the title face, whose own digits are hard to read.
pub fn title(text: &str, size: f32, color: Color32) -> LayoutJob {
    let (mut job, letters) = (LayoutJob::default(), text.chars().collect::<Vec<_>>());
    for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let font_id = if run[0].is_ascii_digit() { font(Font::Plain, size * 0.9) } else { font(Font::Title, size) };
        job.append(
            &String::from_iter(run),
            0.0,
            TextFormat { font_id, color, valign: egui::Align::Center, ..default() },
        );
    }
    job
}

pub fn family(font: Font) -> FontFamily {
    if font == Font::Plain { FontFamily::Proportional } else { FontFamily::Name(format!("{font:?}").into()) }
}

fn dress_new_contexts(mut contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    contexts.iter_mut().for_each(|mut context| dress(context.get_mut()));
}

pub fn dress(context: &egui::Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for font in Font::ALL {
        let name = format!("{font:?}");
        fonts.font_data.insert(name.clone(), Arc::new(FontData::from_static(font.bytes())));
        let plain = (font != Font::Plain).then(|| format!("{:?}", Font::Plain));
        fonts.families.insert(family(font), [name].into_iter().chain(plain).chain(fallbacks.clone()).collect());
    }

    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(style);
    // They would come from among the letters, which are not filtered.
    context.tessellation_options_mut(|options| options.prerasterized_discs = false);
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

fn style(style: &mut Style) {
    for (kind, size) in
        [(TextStyle::Body, TEXT), (TextStyle::Button, TEXT), (TextStyle::Small, SMALL), (TextStyle::Heading, 24.0)]
    {
        style.text_styles.insert(kind, font(Font::Plain, size));
    }
    (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(8.0, 5.0), vec2(12.0, 5.0));
    (style.spacing.icon_width, style.spacing.icon_width_inner, style.spacing.icon_spacing) = (19.0, 11.0, 8.0);
    (style.spacing.tooltip_width, style.spacing.scroll) = (340.0, egui::style::ScrollStyle::thin());
    (style.interaction.selectable_labels, style.interaction.tooltip_delay, style.animation_time) = (false, 0.25, 0.0);
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (DESK, DARK_CARD, DESK);
    (visuals.window_stroke, visuals.selection.bg_fill, visuals.selection.stroke) =
        (Stroke::new(1.0, BRASS), EDGE, Stroke::new(1.0, CREAM));
    // A blinking cursor would keep the table awake.
    (visuals.text_cursor.blink, visuals.disabled_alpha) = (false, 0.62);
    visuals.interact_cursor = Some(egui::CursorIcon::PointingHand);
    widgets(&mut visuals.widgets, CREAM, [DARK_CARD, EDGE], EDGE);
}

/// `fills` are at rest and under the pointer.
pub fn widgets(widgets: &mut egui::style::Widgets, text: Color32, fills: [Color32; 2], rule: Color32) {
    let egui::style::Widgets { noninteractive, inactive, hovered, active, open } = widgets;
    for (state, lit) in
        [(&mut *noninteractive, false), (inactive, false), (hovered, true), (active, true), (open, true)]
    {
        (state.bg_fill, state.weak_bg_fill) = (fills[usize::from(lit)], fills[usize::from(lit)]);
        (state.fg_stroke, state.bg_stroke) =
            (Stroke::new(1.5, text), Stroke::new(1.0, if lit { BRASS } else { SOFT_INK }));
        (state.corner_radius, state.expansion) = (5.into(), 0.0);
    }
    noninteractive.bg_stroke = Stroke::new(1.0, rule);
}

/// The window's size is in logical pixels, so this is on top of the system's own scale.
fn scale(mut contexts: Query<&mut EguiContext>, window: Single<&Window, With<PrimaryWindow>>, settings: Res<Settings>) {
    // An upright phone is for watching, where the few controls must still suit a finger.
    let least = if window.height() > window.width() { 0.72 } else { 0.6 };
    let zoom = ((window.size() / LAID_OUT_FOR).min_element().max(least) * settings.scale * 100.0).round() / 100.0;
    for mut context in &mut contexts {
        context.get_mut().set_zoom_factor(zoom);
    }
}
