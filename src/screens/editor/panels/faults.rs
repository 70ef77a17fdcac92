//! All that `check` would say, as a list.

use bevy_egui::egui::{Label, ScrollArea, Ui};

use super::EditorContext;
use crate::{
    engine::{draft::ScenarioItem, prose::counted},
    screens::editor::EditorIntent,
    ui::{
        finger,
        theme::{AMBER, CREAM, DARK_CARD, DIM, SMALL, bold, italic, plain},
        widgets,
    },
};

const HEIGHT: f32 = 150.0;

pub fn card(ui: &mut Ui, panel: &mut EditorContext) {
    let flaws = &panel.showing.checked.flaws;
    if flaws.is_empty() {
        return widgets::dark_card(ui, |ui| _ = ui.label(italic("✔ No faults").color(DIM)));
    }
    widgets::tinted_card(ui, DARK_CARD, AMBER, |ui| {
        ui.label(bold(counted(flaws.len() as u64, "fault")).color(AMBER));
        ScrollArea::vertical().id_salt("faults").max_height(HEIGHT).min_scrolled_height(HEIGHT).show(ui, |ui| {
            for flaw in flaws {
                let line =
                    finger::line(ui, Label::new(plain(panel.showing.words(flaw)).size(SMALL).color(CREAM)).wrap());
                let go = flaw
                    .step()
                    .map_or(EditorIntent::Select(ScenarioItem::at(&flaw.place).into_iter().collect()), |_| {
                        EditorIntent::Demonstrate
                    });
                panel.on_click(&line.on_hover_text("Click to go to it."), go);
            }
        });
    });
}
