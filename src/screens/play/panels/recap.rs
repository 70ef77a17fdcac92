//! What has happened since a player last had the screen. It stands above the log until he gives an order.

use bevy_egui::egui::{Button, Label, Sense, Sides, Ui};

use super::LEAST_LOG;
use crate::{
    engine::{prose, prose::LogLine},
    screens::play::{context::PanelContext, intent::Intent},
    ui::{
        theme::{BRASS, CREAM, DARK_CARD, DIM, SMALL, italic, plain, title},
        widgets,
    },
};

const FEWEST_LINES: usize = 5;
const MOST_LINES: usize = 6;
/// In points.
const LINE: f32 = 23.0;

pub fn card(ui: &mut Ui, panel: &mut PanelContext) {
    let Some(since) = panel.session.missed_since().filter(|_| !panel.session.is_looking_back()) else { return };
    let missed = panel.stage.log().iter().filter(|line| line.moment > since);
    let (routine, notable): (Vec<&LogLine>, Vec<_>) = missed.partition(|line| line.is_routine);
    let fitting = |height: f32| ((height - 56.0) / LINE) as usize;
    // Where the log would not fit beneath, its room is taken too.
    let spares_the_log = fitting(ui.available_height() - LEAST_LOG) >= FEWEST_LINES;
    let room = if spares_the_log {
        fitting(ui.available_height() - LEAST_LOG).min(MOST_LINES)
    } else {
        fitting(ui.available_height()).max(1)
    };
    // Plain moves are told only where there is room left over.
    let moves = routine.iter().filter(|line| {
        line.army.is_some_and(|army| !panel.view.seat().is_privy_to(army))
            && line.detail.is_empty()
            && !line.headline.ends_with("to move")
    });
    let room = if notable.len() > room { room.max(2) - 1 } else { room };
    let mut lines: Vec<_> = notable.iter().rev().chain(moves.rev()).collect();
    lines.sort_by_key(|line| !line.is_a_result);
    lines.truncate(room);
    lines.sort_by_key(|line| line.moment);
    widgets::tinted_card(ui, DARK_CARD, BRASS, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let replay = Sides::new()
            .show(
                ui,
                |ui| ui.label(title("Since your last move", 22.0, BRASS)),
                |ui| ui.add(Button::new(italic("Replay it")).frame(false)),
            )
            .1;
        panel.on_click(&replay, Intent::Recap);
        if notable.len() > room {
            let earlier = prose::counted((notable.len() - room) as u64, "more event");
            ui.label(italic(format!("The log has {earlier}.")).color(DIM));
        }
        for line in lines {
            let label =
                ui.add(Label::new(plain(&line.headline).size(SMALL).color(CREAM)).truncate().sense(Sense::click()));
            panel.on_click(
                &label.on_hover_text(format!("{line}\nClick to see that moment.")),
                Intent::LookBack(line.moment),
            );
        }
    });
}
