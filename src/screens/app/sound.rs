//! The sounds of the table, in the window.

use bevy::prelude::*;

use crate::{
    film::sound::Speakers,
    render::table::{Phase, TableSound},
    ui::Settings,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Speakers::of_this_machine()).add_systems(Update, play.after(Phase::Animate));
}

fn play(mut sounds: MessageReader<TableSound>, speakers: Res<Speakers>, settings: Res<Settings>) {
    sounds
        .read()
        .filter_map(|&sound| Some((sound, settings.loudness()?)))
        .for_each(|(sound, volume)| speakers.sound(sound, volume));
}
