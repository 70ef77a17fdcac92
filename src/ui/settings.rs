//! The player's own preferences.

use std::{io, path::Path};

use bevy::prelude::*;
use bevy_egui::egui::{Slider, Ui};
use serde::{Deserialize, Serialize};

use super::{
    Notices, finger,
    theme::{BRASS, DIM, italic, plain, title},
};
use crate::{
    engine::{
        machine::storage,
        prose,
        ron::{Faults, Megabytes, Source},
        save::Folders,
        umpire::Seating,
    },
    render::table::{ReducedMotion, Tempo},
};

const FORMAT: u32 = 1;
const SCALES: [f32; 5] = [0.8, 0.9, 1.0, 1.15, 1.3];
const TEMPOS: [(f32, &str); 3] = [(0.7, "Slow"), (1.0, "Normal"), (2.0, "Fast")];

pub fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_systems(PreStartup, load);
    app.add_systems(Update, keep.run_if(resource_changed::<Settings>));
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    format: u32,
    /// The size of the panels, on top of the system's and the window's scale.
    pub scale: f32,
    pub tempo: f32,
    /// The seating for the next game.
    pub seating: Seating,
    /// Ending a move first points out any attack or rally that is going unused.
    #[serde(default)]
    pub warns_of_unused_chances: bool,
    pub reduces_motion: bool,
    /// From 0 to 1.
    pub volume: f32,
    pub is_muted: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: FORMAT,
            scale: 1.0,
            tempo: 1.0,
            seating: Seating::default(),
            warns_of_unused_chances: true,
            reduces_motion: false,
            volume: 0.8,
            is_muted: false,
        }
    }
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self, Faults> {
        let stored: Self = Source::read(path, Megabytes(1))?.parse(FORMAT)?;
        let sane = |value: f32, least: f32, most: f32| if value.is_finite() { value.clamp(least, most) } else { 1.0 };
        Ok(Self {
            scale: sane(stored.scale, 0.5, 2.0),
            tempo: sane(stored.tempo, 0.25, 50.0),
            volume: sane(stored.volume, 0.0, 1.0),
            ..stored
        })
    }

    /// None if nothing is to be heard.
    pub fn loudness(&self) -> Option<f32> {
        Some(self.volume.powi(2)).filter(|&it| it > 0.0 && !self.is_muted)
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        storage::write_in_new_folder(
            path,
            ron::ser::to_string_pretty(self, default()).map_err(io::Error::other)?.as_bytes(),
        )
    }
}

fn load(folders: Res<Folders>, mut settings: ResMut<Settings>, mut notices: ResMut<Notices>) {
    match storage::exists(&folders.settings()).then(|| Settings::read(&folders.settings())) {
        Some(Ok(stored)) => *settings = stored,
        Some(Err(faults)) => {
            // The next change would write over it.
            let copy = storage::read(&folders.settings(), u64::MAX).and_then(|old| {
                storage::write_without_replacing(&folders.settings().with_added_extension("bak"), &old)
            });
            let kept = copy.map(|copy| format!(" Yours are kept as {}.", copy.display()));
            let advice = format!("The usual ones are in use.{}", kept.unwrap_or_default());
            notices.warn("Your settings could not be read", format!("{faults}\n\n{advice}"));
        }
        None => {}
    }
}

/// Nothing is written until the player changes something.
fn keep(
    mut commands: Commands,
    settings: Res<Settings>,
    folders: Res<Folders>,
    mut tempo: ResMut<Tempo>,
    mut notices: ResMut<Notices>,
) {
    tempo.0 = settings.tempo;
    if settings.reduces_motion {
        commands.insert_resource(ReducedMotion)
    } else {
        commands.remove_resource::<ReducedMotion>()
    }
    if !settings.is_added()
        && let Err(error) = settings.write(&folders.settings())
    {
        notices.warn("Your settings could not be saved", format!("{}: {error}", folders.settings().display()));
    }
}

/// Changes the resource only if the player does.
pub fn settings_form(ui: &mut Ui, settings: &mut ResMut<Settings>) {
    let mut chosen = settings.clone();
    finger::set_row_height(ui, 30.0);
    ui.horizontal(|ui| {
        ui.label(plain("Interface size"));
        SCALES
            .iter()
            .for_each(|&scale| _ = ui.selectable_value(&mut chosen.scale, scale, format!("{:.0}%", scale * 100.0)));
    });
    ui.horizontal(|ui| {
        ui.label(plain("Animation"));
        TEMPOS.iter().for_each(|&(tempo, name)| _ = ui.selectable_value(&mut chosen.tempo, tempo, name));
    });
    ui.checkbox(&mut chosen.warns_of_unused_chances, "Warn me of an unused attack or rally");
    ui.checkbox(&mut chosen.reduces_motion, "Reduce motion: no smoke, shaking or gliding camera");
    ui.horizontal(|ui| {
        ui.label(plain("Volume"));
        ui.add_enabled(
            !chosen.is_muted,
            Slider::new(&mut chosen.volume, 0.0..=1.0).step_by(0.05).show_value(false).trailing_fill(true),
        );
        ui.checkbox(&mut chosen.is_muted, "Mute");
    });
    settings.set_if_neq(chosen);
}

pub fn seating_form(ui: &mut Ui, seating: &mut Seating) {
    let ways = [Seating::TakingTurns, Seating::SideBySide, Seating::OpenTable]
        .map(|way| (way, prose::seating(way).0, prose::seating(way).1));
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.label(title("How you sit", 22.0, BRASS));
    ways.iter().for_each(|&(way, name, about)| _ = ui.radio_value(seating, way, name).on_hover_text(about));
    ways.iter().filter(|way| way.0 == *seating).for_each(|&(.., about)| _ = ui.label(italic(about).color(DIM)));
}

#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn those_of_format_1_open_whole() {
        let settings =
            Settings::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/settings.ron").as_ref()).unwrap();
        assert_eq!((settings.scale, settings.tempo, settings.seating), (1.15, 2.0, Seating::SideBySide));
    }
}
