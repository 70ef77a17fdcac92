//! The form that asks for a video.

use std::{path::PathBuf, sync::Arc, time::Duration};

use bevy_egui::egui::{Button, ComboBox, DragValue, Grid, Id, Ui, vec2};
use strum::VariantArray;

use super::{PlayerRequest, Replay, bar};
use crate::{
    engine::{machine::storage, save::Folders},
    film::{
        export,
        export::{ExportJob, Format, Pixels},
        timeline::Film,
    },
    ui::{
        finger,
        guard::ClickedOnPurpose,
        theme::{DIM, SMALL, italic, plain},
        widgets,
    },
};

const SIZES: [(&str, [u32; 2]); 5] = [
    ("Small", [800, 450]),
    ("720p", [1280, 720]),
    ("1080p", [1920, 1080]),
    ("Upright", [1080, 1920]),
    ("Square", [1080, 1080]),
];

/// Where egui keeps the size and the frame rate of the last export, for the next.
const LAST_PICTURE: &str = "the last export's picture";

pub struct ExportForm {
    format: Format,
    size: [u32; 2],
    fps: u32,
    captions: bool,
    has_effects: bool,
    /// The first and the last.
    chapters: [usize; 2],
    /// The length of the film that those are chapters of.
    length: Duration,
    pub path: String,
    /// It has not been shown yet.
    is_new: bool,
}

impl ExportForm {
    pub fn new(film: &Film, folders: &Folders) -> Self {
        let path = folders.video(&film.setting.title, Format::Mp4.ending()).display().to_string();
        Self {
            format: Format::Mp4,
            size: [1280, 720],
            fps: 30,
            captions: true,
            has_effects: true,
            chapters: [0, film.chapters.len() - 1],
            length: film.length(),
            path,
            is_new: true,
        }
    }

    /// Also returns whether the author wants to browse for the file.
    pub fn show(&mut self, ui: &mut Ui, replay: &Replay) -> (Option<PlayerRequest>, bool) {
        let (film, mut browse, mut change) = (&replay.film, false, None);
        if std::mem::take(&mut self.is_new) {
            (self.size, self.fps) = ui.data(|it| it.get_temp(Id::new(LAST_PICTURE))).unwrap_or((self.size, self.fps));
        }
        if std::mem::replace(&mut self.length, film.length()) != film.length()
            || self.chapters[1] >= film.chapters.len()
        {
            self.chapters = [0, film.chapters.len() - 1];
        }
        finger::set_row_height(ui, 30.0);
        Grid::new("export").spacing([18.0, 10.0]).show(ui, |ui| {
            let mut row = |label: &str, contents: &mut dyn FnMut(&mut Ui)| {
                ui.label(plain(label).color(DIM));
                ui.horizontal(contents);
                ui.end_row();
            };
            if replay.takes_a_report() {
                row("Length", &mut |ui| change = bar::length(ui, replay).map(PlayerRequest::Report));
            }
            row("Format", &mut |ui| self.formats(ui));
            row("Size", &mut |ui| {
                SIZES.iter().for_each(|&(name, size)| _ = ui.selectable_value(&mut self.size, size, name))
            });
            row("", &mut |ui| {
                self.size.iter_mut().for_each(|side| {
                    _ = ui.add(DragValue::new(side).range(Pixels::SIDES).speed(finger::drag_speed(ui, 1.0)))
                });
                ui.label(plain("pixels, at").color(DIM));
                ui.add(
                    DragValue::new(&mut self.fps).range(1..=self.format.most_fps()).speed(finger::drag_speed(ui, 1.0)),
                );
                ui.label(plain("frames a second").color(DIM));
            });
            row("Chapters", &mut |ui| self.range(ui, film));
            row("", &mut |ui| _ = ui.checkbox(&mut self.captions, "Captions in the picture"));
            row("Sound", &mut |ui| {
                change = change.take().or(bar::narrate(ui, replay, "A narrator"));
                ui.checkbox(&mut self.has_effects, "The sounds of the table");
            });
            row("File", &mut |ui| {
                if ui.add(finger::text_field(ui, &mut self.path).desired_width(440.0).margin(6)).changed() {
                    self.format = Format::of(self.path.trim().as_ref()).unwrap_or(self.format);
                }
                browse = ui.button("Choose…").clicked();
            });
        });
        let job = self.job(film);
        let about = format!(
            "{} long. Its subtitles, and any chapter list, are written beside it.",
            export::clock(job.span.end - job.span.start)
        );
        ui.add_space(8.0);
        ui.label(italic(about).size(SMALL).color(DIM));
        let label = if storage::exists(&job.output) { "Replace that video" } else { "Export" };
        let has_a_name = !self.path.trim().is_empty();
        let buttons = ui.horizontal(|ui| {
            let video = widgets::brass_if(ui, has_a_name, label, vec2(240.0, 40.0));
            let picture = Button::new("Save this moment as a PNG").min_size(vec2(0.0, 40.0));
            match [video, ui.add_enabled(has_a_name, picture)].map(|it| it.clicked_on_purpose()) {
                [true, _] => Some(PlayerRequest::Export(job)),
                [_, is_a_picture] => is_a_picture.then_some(PlayerRequest::SavePicture(job)),
            }
        });
        buttons.inner.is_some().then(|| ui.data_mut(|it| it.insert_temp(Id::new(LAST_PICTURE), (self.size, self.fps))));
        (change.or(buttons.inner), browse)
    }

    fn formats(&mut self, ui: &mut Ui) {
        for (format, name) in Format::VARIANTS.iter().copied().zip(["MP4", "WebM", "GIF, with no sound"]) {
            if ui.selectable_value(&mut self.format, format, name).changed() {
                self.path = self.output().display().to_string();
            }
        }
    }

    fn range(&mut self, ui: &mut Ui, film: &Film) {
        for (end, word) in ["from", "to"].into_iter().enumerate() {
            let (name, mut chosen) = (|nth: usize| film.chapters[nth].title.clone(), self.chapters[end]);
            ui.label(plain(word).color(DIM));
            ComboBox::from_id_salt(word).width(220.0).truncate().show_index(ui, &mut chosen, film.chapters.len(), name);
            self.chapters =
                if end == 0 { [chosen, chosen.max(self.chapters[1])] } else { [chosen.min(self.chapters[0]), chosen] };
        }
    }

    /// The output path with this format's ending, in place of another format's.
    fn output(&self) -> PathBuf {
        let path = PathBuf::from(self.path.trim());
        if Format::of(&path).is_some() {
            path.with_extension(self.format.ending())
        } else {
            path.with_added_extension(self.format.ending())
        }
    }

    fn job(&self, film: &Arc<Film>) -> ExportJob {
        let Self { format, captions, chapters: [first, last], .. } = *self;
        let (size, span) =
            (format.nearest(Pixels(self.size)), film.chapters[first].span.start..film.chapters[last].span.end);
        ExportJob {
            film: film.clone(),
            span,
            output: self.output(),
            inputs: Vec::new(),
            format,
            size,
            fps: self.fps.min(format.most_fps()),
            captions,
            has_effects: self.has_effects,
        }
    }
}
