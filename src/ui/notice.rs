//! Messages that the player must see, such as a bad file or a failed save.

use std::{collections::VecDeque, io, io::Write};

use anstream::StripStream;
use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{FontId, ScrollArea},
};

use super::{Pass, theme::plain, widgets};

/// In letters. A fault may quote any amount of a file, and laying out megabytes would freeze the window.
const LONGEST: usize = 20_000;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(EguiPrimaryContextPass, show.in_set(Pass::Notices));
}

#[derive(Resource, Default)]
pub struct Notices(VecDeque<(String, String)>);

impl Notices {
    pub fn tell(&mut self, heading: &str, message: impl ToString) {
        self.0.push_back((heading.to_owned(), message.to_string().chars().take(LONGEST).collect()));
    }

    /// For trouble with the player's files, which the terminal hears of too.
    pub fn warn(&mut self, heading: &str, message: impl ToString) {
        _ = writeln!(StripStream::new(io::stderr()), "vedette: {heading}. {}", message.to_string());
        self.tell(heading, message);
    }

    #[cfg(test)]
    pub fn take(&mut self) -> Vec<String> {
        self.0.drain(..).map(|(heading, message)| format!("{heading}. {message}")).collect()
    }
}

fn show(mut contexts: EguiContexts, mut notices: ResMut<Notices>) -> Result {
    let Some((heading, message)) = notices.0.front() else { return Ok(()) };
    let closed = widgets::dialog(contexts.ctx_mut()?, heading, 680.0, |ui| {
        ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for line in message.lines() {
                // A line of source must stay aligned with the mark under it.
                let is_source = line.trim_start_matches(|it: char| it == ' ' || it.is_ascii_digit()).starts_with('|');
                ui.label(if is_source { plain(line).font(FontId::monospace(12.0)) } else { plain(line) });
            }
        });
    });
    if closed {
        notices.0.pop_front();
    }
    Ok(())
}
