//! The terrain table, any cell of which can be seen found.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{
        Align, Button, Grid, Label, Layout, Margin, Ui, vec2, {self},
    },
};

use crate::{
    engine::{
        prose,
        rules::{HIGHEST_NUMBER, MarkerGround, RuleSet, Rules, Switch},
        save::Unplayed,
        scenario::{Finder, Overrides, Specimen},
    },
    screens::{
        Screen,
        player::{Programme, Viewing},
    },
    ui::{
        Notices, Pass,
        theme::{BRASS, CREAM, DESK, DIM, INK, bold, italic, plain, swatch, title},
        {self},
    },
};

const GAP: f32 = 5.0;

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
    Show(Specimen),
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
        Some(Request::Show(specimen)) => {
            match Unplayed::read(specimen.source(), &Overrides::default()).and_then(|it| Programme::lesson(it, 0)) {
                Ok(programme) => commands.queue(Viewing::new(programme, Screen::TerrainTable)),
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
        ui.spacing_mut().interact_size.y = 34.0;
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
            Finder::ALL.into_iter().for_each(|finder| _ = ui.radio_value(&mut choices.finder, finder, finder.name()));
            ui.add_space(40.0);
            ui.label(plain("Under").color(DIM));
            RuleSet::BOTH
                .into_iter()
                .for_each(|set| _ = ui.radio_value(&mut choices.rule_set, set, format!("{set:?}")));
        });
        if let Some((ground, number)) = cells(ui, &choices) {
            choices.last = Some((ground, number));
            asked =
                Some(Request::Show(Specimen { ground, number, finder: choices.finder, rule_set: choices.rule_set }));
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
    let size =
        ((ui.available_size() - vec2(44.0, 0.0)) / vec2(5.0, 13.0) - egui::Vec2::splat(GAP)).max(vec2(40.0, 20.0));
    let mut clicked = None;
    (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.x) = (size.y, 2.0);
    Grid::new("cells").spacing([GAP, GAP]).show(ui, |ui| {
        ui.label("");
        MarkerGround::ALL
            .into_iter()
            .for_each(|ground| _ = ui.add_sized(size, Label::new(title(&format!("{ground:?}"), 27.0, CREAM))));
        ui.end_row();
        for number in 1..=HIGHEST_NUMBER {
            ui.add_sized([36.0, size.y], Label::new(bold(number.to_string()).size(20.0).color(BRASS)));
            for ground in MarkerGround::ALL {
                let find = choices.rules.variable_terrain.find(ground, number);
                let words = plain(prose::capitalised(&prose::find(find, ground))).color(INK);
                let edge = if choices.last == Some((ground, number)) { (3.0, BRASS) } else { (0.0, DESK) };
                let cell = ui.add_sized(
                    size,
                    Button::new(words).truncate().fill(swatch(find).lerp_to_gamma(CREAM, 0.3)).stroke(edge),
                );
                let cell = cell.on_hover_text(prose::effects(find, choices.rule_set).join(" "));
                clicked = clicked.or(cell.clicked().then_some((ground, number)));
            }
            ui.end_row();
        }
    });
    clicked
}
