//! The terrain table, any cell of which can be seen found.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass, egui,
    egui::{Align, Color32, Id, Layout, Margin, Sense, Ui},
};
use strum::VariantArray;

use crate::{
    engine::{
        prose,
        rules::{MarkerGround, RuleSet, Rules, Switch},
        save::LoadedScenario,
        scenario::{Finder, Overrides, TerrainExample},
    },
    screens::{
        Screen,
        player::{OpenPlayer, Replay},
    },
    ui,
    ui::{
        Notices, Pass,
        canvas::Canvas,
        finger,
        terrain_table::TerrainTable,
        theme::{BRASS, DIM, italic, plain, title},
        widgets,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Choices>().add_message::<Request>().add_systems(Update, act);
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(in_state(Screen::TerrainTable)));
}

#[derive(Resource)]
struct Choices {
    rules: Rules,
    finder: Finder,
    rule_set: RuleSet,
    last: Option<(MarkerGround, u8)>,
}

#[derive(Message)]
enum Request {
    Show(TerrainExample),
    Back,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            rules: Rules::with([Switch::VariableTerrain]),
            finder: Finder::Scout,
            rule_set: RuleSet::Blocks,
            last: None,
        }
    }
}

fn act(mut commands: Commands, mut requests: MessageReader<Request>, mut notices: ResMut<Notices>) {
    match requests.read().last() {
        Some(Request::Show(terrain_example)) => {
            match LoadedScenario::read(terrain_example.source(), &Overrides::default())
                .and_then(|it| Replay::lesson(it, 0))
            {
                Ok(replay) => commands.queue(OpenPlayer::new(replay, Screen::TerrainTable)),
                Err(faults) => notices.tell("That cannot be shown", faults),
            }
        }
        Some(Request::Back) => commands.set_state(Screen::Menu),
        None => {}
    }
}

fn show(mut contexts: EguiContexts, mut choices: ResMut<Choices>, mut requests: MessageWriter<Request>) -> Result {
    let (context, mut asked) = (contexts.ctx_mut()?, None);
    egui::CentralPanel::default().frame(ui::widgets::bare(Margin::same(26))).show(&mut ui::screen(context), |ui| {
        finger::set_row_height(ui, 34.0);
        ui.horizontal(|ui| {
            ui.label(title("The Terrain Table", 44.0, BRASS));
            ui.add_space(10.0);
            ui.label(italic("Click any cell to see that find on the table.").size(18.0).color(DIM));
            asked = ui
                .with_layout(Layout::right_to_left(Align::Center), |ui| ui.button("Main menu").clicked())
                .inner
                .then_some(Request::Back);
        });
        ui.horizontal(|ui| {
            ui.label(plain("Found by").color(DIM));
            Finder::VARIANTS
                .iter()
                .copied()
                .for_each(|finder| _ = ui.radio_value(&mut choices.finder, finder, finder.name()));
            ui.add_space(40.0);
            ui.label(plain("Under").color(DIM));
            RuleSet::BOTH
                .into_iter()
                .for_each(|set| _ = ui.radio_value(&mut choices.rule_set, set, format!("{set:?}")));
        });
        if let Some((ground, number)) = cells(ui, &choices) {
            choices.last = Some((ground, number));
            asked = Some(Request::Show(TerrainExample {
                ground,
                number,
                finder: choices.finder,
                rule_set: choices.rule_set,
            }));
        }
    });
    if let Some(request) = asked {
        requests.write(request);
        context.request_repaint();
    }
    Ok(())
}

/// Returns the one that is clicked.
fn cells(ui: &mut Ui, choices: &Choices) -> Option<(MarkerGround, u8)> {
    let (canvas, mut clicked) = (Canvas::new(ui.painter(), ui.available_rect_before_wrap(), 0.78), None);
    for (ground, number, place) in
        (TerrainTable { rules: &choices.rules, focus: None, lit: choices.last, ink: BRASS }).paint(&canvas)
    {
        let cell = ui.interact(canvas.on_screen(place), Id::new((ground, number)), Sense::click());
        widgets::name(&cell, &format!("{ground:?} {number}"));
        if cell.hovered() {
            canvas.rect(place, 4.0, Color32::TRANSPARENT, (3.0, BRASS));
        }
        let effects =
            prose::effects(choices.rules.variable_terrain.find(ground, number), &choices.rules, choices.rule_set);
        clicked = clicked.or(cell.on_hover_text(effects.join(" ")).clicked().then_some((ground, number)));
    }
    clicked
}
