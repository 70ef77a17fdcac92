//! Letters that egui cannot show by itself: those that need a font of the system's, and those that run from the right.

use std::collections::{HashMap, HashSet};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass, egui,
    egui::{
        Color32, Context, FontData, FontFamily, Id, LayerId, Rect, Shape, TextureHandle,
        epaint::{
            TextShape,
            text::{FontInsert, FontPriority, InsertFontFamily},
        },
        layers::ShapeIdx,
        pos2,
    },
};

use super::{Notices, Pass, signs, theme};
use crate::{
    engine::geometry::{Bounds, Point},
    render::{
        paint::{Drawing, Font, Fonts, Lettering, palette::Tint},
        table::Stage,
    },
};

const LINE_HEIGHT: f64 = 1.25;

pub fn plugin(app: &mut App) {
    app.init_resource::<Alphabets>().add_systems(EguiPrimaryContextPass, mend_text.in_set(Pass::Letters));
    app.add_systems(Update, check_the_map.run_if(resource_exists::<Notices>));
}

#[derive(Resource, Default)]
pub struct Alphabets {
    met: HashSet<char>,
    runs_from_the_right: HashSet<char>,
    /// The pictures that stand in for texts on screen now.
    pictures: HashMap<Id, TextureHandle>,
    has_warned: bool,
}

fn mend_text(
    mut contexts: EguiContexts,
    mut alphabets: ResMut<Alphabets>,
    mut notices: Option<ResMut<Notices>>,
) -> Result {
    let new = alphabets.mend(contexts.ctx_mut()?);
    notices.iter_mut().for_each(|notices| alphabets.warn(notices, &new));
    Ok(())
}

fn check_the_map(stages: Query<&Stage, Added<Stage>>, mut alphabets: ResMut<Alphabets>, mut notices: ResMut<Notices>) {
    for view in stages.iter().map(Stage::view) {
        let (setting, units) = (view.setting(), view.units().filter_map(|unit| Some(&unit.identity?.name)));
        let names = setting.areas.iter().map(|it| &it.name).chain(setting.roads.iter().map(|it| &it.name));
        alphabets.warn(&mut notices, &names.flatten().chain(units).cloned().collect::<String>());
    }
}

impl Alphabets {
    /// Mends the text that has been drawn in this pass. Returns the letters that are met for the first time.
    pub fn mend(&mut self, context: &Context) -> String {
        let (mut old_pictures, mut met) = (std::mem::take(&mut self.pictures), String::new());
        for (layer, nth, text) in texts_beyond_ascii(context) {
            let new: String =
                text.galley.text().chars().filter(|&letter| !letter.is_ascii() && self.met.insert(letter)).collect();
            new.chars().for_each(|letter| self.learn(context, letter));
            met += &new;
            if !text.galley.text().chars().any(|letter| self.runs_from_the_right.contains(&letter)) {
                continue;
            }
            let id = Id::new((&*text.galley.job, context.pixels_per_point().to_bits()));
            let known = old_pictures.remove(&id).or_else(|| self.pictures.get(&id).cloned());
            let Some(picture) = known.or_else(|| picture_of(context, &text)) else { continue };
            let own =
                text.galley.job.sections.first().map(|it| it.format.color).filter(|&it| it != Color32::PLACEHOLDER);
            let tint =
                text.override_text_color.or(own).unwrap_or(text.fallback_color).gamma_multiply(text.opacity_factor);
            let place = Rect::from_center_size(
                text.pos + text.galley.rect.center().to_vec2(),
                picture.size_vec2() / context.pixels_per_point(),
            );
            let shape = Shape::image(picture.id(), place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), tint);
            context.graphics_mut(|all| all.entry(layer).mutate_shape(nth, |it| it.shape = shape));
            self.pictures.insert(id, picture);
        }
        met
    }

    fn learn(&mut self, context: &Context, letter: char) {
        let mut fonts = Fonts::shared();
        if fonts.is_built_in(letter) {
            return;
        }
        let lines = fonts.lines(&letter.to_string(), Font::Plain, 1.0, None);
        self.runs_from_the_right
            .extend(lines.iter().flat_map(|line| &line.glyphs).any(|it| it.level.is_rtl()).then_some(letter));
        if context.fonts_mut(|known| known.has_glyph(&theme::font(Font::Plain, theme::TEXT), letter)) {
            return;
        }
        let is_new = |name: &str| {
            context.data_mut(|data| !std::mem::replace(data.get_temp_mut_or_default(Id::new(("font", name))), true))
        };
        let Some(font) = fonts.system_font_for(letter, is_new) else { return };
        let families = Font::ALL.map(theme::family).into_iter().chain([FontFamily::Monospace]);
        let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest }).collect();
        context.add_font(FontInsert::new(
            &font.name,
            FontData { index: font.index, ..FontData::from_owned(font.bytes) },
            families,
        ));
        context.request_discard("a font was added");
    }

    fn warn(&mut self, notices: &mut Notices, text: &str) {
        if let Some(advice) =
            Fonts::shared().missing_letters(text).filter(|_| !std::mem::replace(&mut self.has_warned, true))
        {
            notices.warn("A letter cannot be shown", advice);
        }
    }
}

fn texts_beyond_ascii(context: &Context) -> Vec<(LayerId, ShapeIdx, TextShape)> {
    let layers: HashSet<_> = context.memory(|memory| memory.layer_ids().chain([LayerId::background()]).collect());
    context.graphics(|all| {
        let lists = layers.into_iter().filter_map(|layer| Some((layer, all.get(layer)?)));
        let shapes = lists
            .flat_map(|(layer, list)| list.all_entries().enumerate().map(move |(nth, it)| (layer, nth, &it.shape)));
        shapes
            .filter_map(|(layer, nth, shape)| match shape {
                Shape::Text(text) if !text.galley.text().is_ascii() => Some((layer, ShapeIdx(nth), text.clone())),
                _ => None,
            })
            .collect()
    })
}

/// The text in white, in its proper order, within the room that egui has given it.
fn picture_of(context: &Context, text: &TextShape) -> Option<TextureHandle> {
    let galley = &text.galley;
    let format = &galley.job.sections.first()?.format.font_id;
    let font = Font::ALL.into_iter().find(|&font| theme::family(font) == format.family).unwrap_or(Font::Plain);
    let (room, size) = (Point::new(galley.size().x.into(), galley.size().y.into()), f64::from(format.size));
    let width = (galley.rows.len() > 1).then_some(room.x / size * 1.05);
    let lines: Vec<_> = galley.text().lines().flat_map(|paragraph| Lettering::lines(paragraph, font, width)).collect();
    let whole = Point::new(lines.iter().map(|line| line.width).fold(0.0, f64::max), lines.len() as f64 * LINE_HEIGHT);
    let (size, mut drawing) = (size.min((room * Point::new(1.0, 1.15) / whole).min_element()), Drawing::default());
    for (nth, line) in (0..).zip(&lines) {
        let x = if galley.job.halign == egui::Align::Center { 0.0 } else { (whole.x - line.width) / 2.0 };
        let y = whole.y / 2.0 - (f64::from(nth) + 0.5) * LINE_HEIGHT;
        drawing.text(line, Point::new(x, y) * size, Point::X * size, Tint::hex(0xFFFFFF), None);
    }
    let half = (whole + Point::new(0.2, 0.8)) * size / 2.0;
    drawing
        .rasterise_within(Bounds { min: -half, max: half }, context.pixels_per_point().into())
        .map(|(pixmap, _)| signs::texture(context, &pixmap))
}
