//! A film's frames, painted on the processor. Only what differs from the last frame is painted again.

use std::{collections::HashMap, ops::Range, sync::Arc, time::Duration};

use bevy_egui::{
    egui,
    egui::{
        Context, ImageData, RawInput, TextureId, TexturesDelta, ViewportId,
        epaint::{ClippedShape, Primitive, Tessellator},
    },
};

use super::{
    ExportJob,
    raster::{Item, Rasterizer, Texture},
    table_picture::TablePainter,
};
use crate::{
    film::{projection, projection::Projector, timeline::one_line},
    ui::{Alphabets, theme},
};

pub struct Recorder {
    projector: Projector,
    context: Context,
    alphabets: Alphabets,
    tables: TablePainter,
    /// egui's letters and pictures.
    textures: HashMap<TextureId, Arc<Texture>>,
    canvas: Rasterizer,
}

#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Red, green, blue and alpha, row by row from the top.
    pub rgba: &'a [u8],
    /// The rows that may differ from the last frame's.
    pub changed: &'a [Range<usize>],
}

impl Recorder {
    pub fn new(job: &ExportJob, title: Option<&str>) -> Self {
        // A point is one unit of the picture's layout, so that a video looks the same at any size.
        let pixels = egui::vec2(job.size.0[0] as f32, job.size.0[1] as f32);
        let pixels_per_point = projection::unit_for(pixels);
        let projector = Projector {
            captions: job.captions && title.is_none(),
            progress: !job.span.is_empty(),
            title: title.map(one_line),
            screen: egui::Rect::from_min_size(egui::Pos2::ZERO, pixels / pixels_per_point),
            pixels_per_point,
            ..Projector::new(job.film.clone(), job.span.start)
        };
        let context = Context::default();
        theme::dress(&context);
        Self {
            projector,
            context,
            alphabets: Alphabets::default(),
            tables: TablePainter::default(),
            textures: HashMap::new(),
            canvas: Rasterizer::new(job.size.0),
        }
    }

    /// Whether the same moment would look the same again. New ground takes a few frames to fade in.
    pub fn is_settled(&self) -> bool {
        self.tables.is_settled()
    }

    pub fn draw(&mut self, time: Duration) -> Frame<'_> {
        self.projector.time = time;
        let mut items = self.tables.items(&self.projector);
        let mut input =
            RawInput { screen_rect: Some(self.projector.screen), max_texture_side: Some(4096), ..RawInput::default() };
        input.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.projector.pixels_per_point);
        let mut output = self.context.run_ui(input, |ui| {
            projection::paint_frame(
                &ui.ctx().layer_painter(egui::LayerId::background()),
                &self.projector,
                self.tables.all(),
            );
            self.alphabets.mend(ui.ctx());
        });
        self.take_in(&output.textures_delta);
        items.extend(self.meshes(std::mem::take(&mut output.shapes)));
        output.textures_delta.free.iter().for_each(|id| _ = self.textures.remove(id));
        output.textures_delta.clear();
        let (rgba, changed) = self.canvas.paint(&items);
        Frame { rgba, changed }
    }

    fn take_in(&mut self, delta: &TexturesDelta) {
        for (id, change) in delta.set.iter().flat_map(|(id, changes)| changes.iter().map(move |it| (*id, it))) {
            let ImageData::Color(image) = &change.image;
            let part = Texture::new(image.size, image.as_raw());
            match change.pos.zip(self.textures.get_mut(&id)) {
                Some((corner, whole)) => Arc::make_mut(whole).paste(&part, corner),
                None => _ = self.textures.insert(id, Arc::new(part)),
            }
        }
    }

    /// One for each shape, so that one which changes leaves the rest alone.
    fn meshes(&self, shapes: Vec<ClippedShape>) -> Vec<Item> {
        let (scale, options) = (self.projector.pixels_per_point, self.context.tessellation_options(|it| *it));
        let mut tessellator =
            Tessellator::new(scale, options, self.context.fonts(|it| it.font_image_size()), Vec::new());
        let mut items = Vec::new();
        for shape in shapes {
            let mut primitives = Vec::new();
            tessellator.tessellate_clipped_shape(shape, &mut primitives);
            for clipped in primitives {
                let Primitive::Mesh(mesh) = clipped.primitive else { continue };
                let texture = self.textures.get(&mesh.texture_id).cloned();
                items.extend(texture.map(|texture| Item::of_mesh(mesh, texture, clipped.clip_rect, scale)));
            }
        }
        items
    }
}
