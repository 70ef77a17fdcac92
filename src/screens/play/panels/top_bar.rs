//! The battle, the turn, whose decision it is, and the buttons that are always in the same place.

use bevy_egui::egui::{Align, Atom, Button, Frame, Label, Layout, Sense, Ui, Vec2, vec2};

use super::SIDE_WIDTH;
use crate::{
    engine::{
        draft::{Draft, lesson},
        prose,
        ron::Flaw,
        scenario::Army,
        umpire::{Decision, View},
    },
    screens::{
        Screen,
        play::{
            context::PanelContext,
            demonstration::Demonstration,
            dialogs::{Dialogs, Open},
            hand::Tool,
            intent::{DemoIntent, Intent},
        },
    },
    ui::{
        finger, signs, theme,
        theme::{BRASS, CREAM, DARK_CARD, EDGE, REFUSED, bold, colour, plain, title},
        widgets,
    },
};

const HEIGHT: f32 = 36.0;
const TITLE: f32 = 26.0;
const SMALLEST_TITLE: f32 = 19.0;
/// The turn's own words, and the buttons left of the title.
const BESIDE_THE_TITLE: f32 = 460.0;
const MAIN_BUTTON: Vec2 = vec2(SIDE_WIDTH - 126.0, HEIGHT);

pub fn show(ui: &mut Ui, panel: &mut PanelContext, dialogs: &mut Dialogs) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        match panel.demonstration {
            Some(table) => record(ui, panel, table),
            None => end_move(ui, panel),
        }
        undo(ui, panel);
        ui.add_space(12.0);
        whose(ui, panel.view);
        ui.add_space(12.0);
        let lesson = panel.edited.filter(|_| panel.demonstration.is_some_and(|table| table.has_lesson));
        let name = lesson.map_or(&panel.view.setting().title, |it| &it.scenario().title).clone();
        let width = ui.painter().layout_job(title(&name, TITLE, CREAM)).size().x;
        turn(ui, panel.view, width * SMALLEST_TITLE / TITLE);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            if finger::add_sized(ui, [72.0, HEIGHT], Button::new("Menu"))
                .on_hover_text("Save, settings, or leave the battle.")
                .clicked()
            {
                dialogs.open = Open::Menu;
            }
            if finger::add_sized(ui, [66.0, HEIGHT], Button::new("Help"))
                .on_hover_text("The keys, and the rules in force (F1).")
                .clicked()
            {
                dialogs.open = Open::Help;
            }
            let replay = finger::add_sized(ui, [80.0, HEIGHT], Button::new("Replay"));
            panel.on_click(&replay.on_hover_text("Watch the game so far, or export it as a video."), Intent::Replay);
            departures(ui, panel);
            ui.add_space(8.0);
            if panel.session.is_autosave_failing() {
                ui.label(bold("Not saved").color(theme::AMBER)).on_hover_text("The autosave is failing. See Menu.");
            }
            let size = (TITLE * (ui.available_width() - 8.0) / width).floor().clamp(SMALLEST_TITLE, TITLE);
            ui.add(Label::new(title(&name, size, CREAM)).truncate());
        });
    });
}

/// Only a lesson's steps can be redone.
fn undo(ui: &mut Ui, panel: &mut PanelContext) {
    let lesson = panel.edited.filter(|_| panel.demonstration.is_some_and(|table| table.has_lesson));
    let [has_past, has_future] = [Draft::before, Draft::after].map(|other| {
        lesson.is_some_and(|it| {
            other(&it.draft).is_some_and(|then| lesson::differs_in_script_or_title(then, it.scenario()))
        })
    });
    let can_undo = panel
        .demonstration
        .map_or(panel.is_live() && panel.session.can_undo(), |table| table.has_strayed() || has_past);
    let undo = ui.add_enabled_ui(can_undo, |ui| finger::add_sized(ui, [96.0, HEIGHT], Button::new("Undo"))).inner;
    let why_not =
        if panel.view.is_match() { "A die or a discovery cannot be undone." } else { "Nothing has been done yet." };
    panel.on_click(
        &undo.on_hover_text("Take back the last order (Ctrl+Z).").on_disabled_hover_text(why_not),
        Intent::Undo,
    );
    if has_future {
        let redo = finger::add_sized(ui, [72.0, HEIGHT], Button::new("Redo"))
            .on_hover_text("Put back what was undone (Ctrl+Y).");
        panel.on_click(&redo, Intent::Direct(DemoIntent::Redo));
    }
}

fn end_move(ui: &mut Ui, panel: &mut PanelContext) {
    let can_end = panel.is_live() && matches!(panel.view.decision(), Decision::Move(_));
    let end = widgets::brass_if(ui, can_end, "End move", MAIN_BUTTON);
    let tip = "Finish this move (Enter). Pieces that have no orders stay where they are.";
    panel.on_sure_click(&end.on_hover_text(tip), Intent::EndMove);
}

fn record(ui: &mut Ui, panel: &mut PanelContext, table: &Demonstration) {
    if table.is_recording {
        let stop = Button::new((Atom::grow(), title("Stop recording", 21.0, CREAM), Atom::grow())).fill(REFUSED);
        return panel.on_click(&ui.add(stop.min_size(MAIN_BUTTON)), Intent::Direct(DemoIntent::Stop));
    }
    let has_steps = table.has_lesson && panel.edited.is_some_and(|it| !it.scenario().script.is_empty());
    let why_not = match table.flaws.iter().filter_map(Flaw::step).any(|step| step < table.cursor) {
        true => Some("Mend the step that is refused first, or choose one before it."),
        false => {
            (!has_steps && panel.view.progress().question.is_some()).then_some("Answer the umpire's question first.")
        }
    };
    let tip = match has_steps {
        true => "Go on recording, from the brass line in the list of steps.",
        false => "Make a lesson of all that you do, from the table as it stands.",
    };
    let button = widgets::brass_if(ui, why_not.is_none(), "Record", MAIN_BUTTON).on_hover_text(tip);
    panel.on_click(&button.on_disabled_hover_text(why_not.unwrap_or_default()), Intent::Direct(DemoIntent::Record));
}

/// The ways of stepping outside the rules.
fn departures(ui: &mut Ui, panel: &mut PanelContext) {
    let (view, is_overruling) = (panel.view, panel.hand.tool == Tool::Overruling);
    let is_the_time = !view.is_match() || panel.is_live() && matches!(view.decision(), Decision::Move(_));
    let button = Button::new("Overrule").selected(is_overruling);
    let button =
        ui.add_enabled_ui(is_the_time || is_overruling, |ui| finger::add_sized(ui, [92.0, HEIGHT], button)).inner;
    let button = button.on_hover_text("Move a piece or change its state, whatever the rules say.");
    panel.on_click(
        &button.on_disabled_hover_text("The umpire can be overruled during a move."),
        Intent::Toggle(Tool::Overruling),
    );
    let to_the_editor = match panel.demonstration {
        Some(_) => Some(Intent::Direct(DemoIntent::Edit)),
        None => panel.edited.map(|_| Intent::Leave(Screen::Editor)),
    };
    if let Some(intent) = to_the_editor {
        panel.on_click(
            &finger::add_sized(ui, [76.0, HEIGHT], Button::new("Editor"))
                .on_hover_text("Change the map or the set-up."),
            intent,
        );
    }
}

fn whose(ui: &mut Ui, view: View) {
    let setting = view.setting();
    let of = |army: Army, doing: &str| (Some(army), format!("{} to {doing}", setting.armies[army].name));
    let (army, text) = match view.decision() {
        Decision::Move(chit) => of(chit.army(setting), "move"),
        Decision::Question(question) => of(question.army, "decide"),
        Decision::Fire(phase) => of(phase.army, "fire"),
        Decision::Combat(_) => (None, "Combat: both armies".to_owned()),
        Decision::Over(outcome) => (outcome.winner, prose::headline(view, outcome)),
        Decision::Free => (None, if view.is_match() { "The umpire" } else { "Demonstration" }.to_owned()),
    };
    let livery = army.map(|army| theme::livery(setting, army));
    let (fill, edge) = livery.map_or((DARK_CARD, BRASS), |livery| (colour(livery.main), colour(livery.light)));
    Frame::new().fill(fill).stroke((1.0, edge)).corner_radius(6).inner_margin(vec2(14.0, 0.0)).show(ui, |ui| {
        ui.label(bold(text).size(19.0).color(CREAM));
        army.inspect(|&army| signs::emblem(ui, army, CREAM));
    });
}

/// Its pips give way to the title.
fn turn(ui: &mut Ui, view: View, title_width: f32) {
    const MOST_PIPS: u16 = 12;
    let (setting, turn) = (view.setting(), view.progress().turn);
    if !view.is_match() {
        return;
    }
    if let Some(time) = prose::time_of_day(view) {
        ui.label(plain(time).size(18.0));
        ui.add_space(12.0);
    }
    let spare = ui.available_width() - BESIDE_THE_TITLE - title_width;
    let has_pips =
        setting.turns <= MOST_PIPS && f32::from(setting.turns) * (6.0 + ui.spacing().item_spacing.x) <= spare;
    for pip in (1..=setting.turns).rev().filter(|_| has_pips) {
        let (place, _) = ui.allocate_exact_size(vec2(6.0, 10.0), Sense::hover());
        ui.painter().circle_filled(place.center(), 4.2, if pip <= turn { BRASS } else { EDGE });
    }
    ui.label(plain(format!("Turn {turn} of {}", setting.turns)).size(18.0));
}
