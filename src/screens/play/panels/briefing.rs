//! What both players need to know of a battle, beside its map.

use bevy_egui::egui::{Frame, Label, Margin, Panel, ScrollArea, Ui, vec2};

use crate::{
    engine::{prose, scenario::Army, umpire::View},
    screens::play::{context::PanelContext, dialogs::SidePage},
    ui::{
        guard::ClickedOnPurpose,
        help, theme,
        theme::{CREAM, DIM, SMALL, colour, plain, title},
        widgets,
    },
};

pub fn page(ui: &mut Ui, panel: &PanelContext, page: &mut SidePage) {
    let (view, setting) = (panel.view, panel.view.setting());
    let label = if panel.session.entries() == 1 { "To battle" } else { "Back to the battle" };
    frame(ui, label, page, |ui| {
        ui.add(Label::new(title(&setting.title, 32.0, CREAM)).wrap());
        ui.label(plain(&setting.about));
        if let Some(army) = panel.session.computer() {
            let [yours, its] = [army.enemy(), army].map(|it| &setting.armies[it].name);
            let skill = panel.session.skill();
            ui.label(
                plain(format!("You have the {yours} army. The computer's {skill} player has the {its} army."))
                    .color(CREAM),
            );
        }
        help::section(ui, "How it is won");
        ui.label(plain(prose::how_it_is_won(view)).size(SMALL));
        for (flag, holder) in setting.objectives.iter().zip(&view.progress().holders) {
            let holder = holder.map_or("nobody", |army| &setting.armies[army].name);
            ui.label(
                plain(format!("{}: {}, held by {holder}", flag.name, prose::counted(flag.points, "point")))
                    .size(SMALL)
                    .color(DIM),
            );
        }
        ui.add_space(6.0);
        widgets::columns::<2>(ui, |ui, column| army(ui, view, Army::BOTH[column]));
        help::house_rules(ui, &setting.title, view.rules());
    });
}

/// A page that scrolls, above the button that closes it.
pub fn frame(ui: &mut Ui, closing: &str, page: &mut SidePage, contents: impl FnOnce(&mut Ui)) {
    let foot = Panel::bottom("closing")
        .resizable(false)
        .show_separator_line(false)
        .frame(Frame::new().outer_margin(Margin { top: 8, ..Margin::ZERO }));
    if foot
        .show(ui, |ui| ui.add(widgets::brass_button(closing, vec2(ui.available_width(), 42.0))))
        .inner
        .clicked_on_purpose()
    {
        *page = SidePage::Orders;
    }
    widgets::dark_card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ScrollArea::vertical().id_salt(closing).auto_shrink(false).show(ui, contents);
    });
}

fn army(ui: &mut Ui, view: View, army: Army) {
    let setting = view.setting();
    ui.label(title(&setting.armies[army].name, 23.0, colour(theme::livery(setting, army).light)));
    let commands: Vec<_> = setting
        .commands
        .iter()
        .filter(|it| it.army == army)
        .map(|it| format!("{} (ability {} of 6)", it.name, it.rating))
        .collect();
    let led = if commands.is_empty() { String::new() } else { format!(" Commands: {}.", prose::listed(&commands)) };
    ui.label(plain(format!("{} on the table.{led}", prose::strength(view, army))).size(SMALL).color(DIM));
    prose::arrivals(view, army)
        .into_iter()
        .for_each(|line| _ = ui.label(plain(format!("{line} to come.")).size(SMALL).color(DIM)));
}
