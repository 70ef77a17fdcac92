//! The game screen's panels. They read the stage's view, and change nothing but their own dialogs.

use super::context::PanelContext;
mod combat;
mod curtain;
mod dialogs;
mod ending;
mod fire;
mod overrule;
mod piece;
mod prompt;
mod prospect;
mod roster;
mod top_bar;
mod victory;

use bevy::{
    prelude::*,
    window::{PrimaryWindow, RequestRedraw},
};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass, egui,
    egui::{Frame, Margin, Panel, ScrollArea, Ui},
};

use super::{
    aim::OrderPreview,
    board,
    demonstration::{Demonstration, cards, steps, strip},
    hand::{Hand, Tool},
    hints::Hints,
    intent::Intent,
    session::Session,
};
use crate::{
    engine::{
        save::{EditedScenario, Folders, RuleBook},
        umpire::View,
    },
    render::table::{Stage, TableCamera},
    screens::play::dialogs::{Dialogs, Open},
    ui,
    ui::{Pass, Settings, log, rule_form::RuleDraft, widgets::bare},
};

const SIDE_WIDTH: f32 = 372.0;
/// The log is left out when there is less room than this for it.
const LEAST_LOG: f32 = 76.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(resource_exists::<Session>));
}

fn show(
    (mut contexts, window): (EguiContexts, Single<&Window, With<PrimaryWindow>>),
    (session, stage, hand, hints): (Res<Session>, Single<&Stage>, Res<Hand>, Res<Hints>),
    (demonstration, edited, book): (Option<Res<Demonstration>>, Option<Res<EditedScenario>>, Res<RuleBook>),
    (mut preview, mut camera, mut work): (ResMut<OrderPreview>, Single<&mut TableCamera>, ResMut<RuleDraft>),
    (mut dialogs, mut settings, folders): (ResMut<Dialogs>, ResMut<Settings>, Res<Folders>),
    (mut intents, mut redraw): (MessageWriter<Intent>, MessageWriter<RequestRedraw>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let (view, hint) = (stage.view(), hints.showing());
    let mut panel = PanelContext {
        view,
        stage: &stage,
        session: &session,
        hand: &hand,
        preview: &preview,
        camera: &camera,
        hint,
        book: &book,
        demonstration: demonstration.as_deref(),
        edited: edited.as_deref(),
        intents: Vec::new(),
    };
    let (mut screen, mut framed, mut over_table) = (ui::screen(context), camera.clone(), false);
    let top = Panel::top("top").exact_size(52.0).show_separator_line(false).frame(bare(Margin::symmetric(12, 8)));
    top.show(&mut screen, |ui| top_bar::show(ui, &mut panel, &mut dialogs));
    if let Some(army) = session.curtain(&stage) {
        egui::CentralPanel::default()
            .frame(egui::Frame::new().fill(ui::theme::DESK))
            .show(&mut screen, |ui| curtain::show(ui, &mut panel, army));
    } else {
        panel.demonstration.inspect(|it| demonstrator(&mut screen, &mut panel, it, &mut dialogs));
        let side = Panel::right("side").exact_size(SIDE_WIDTH).resizable(false).show_separator_line(false);
        side.frame(bare(Margin { left: 10, right: 12, top: 4, bottom: 10 }))
            .show(&mut screen, |ui| side_panel(ui, &mut panel, &mut dialogs));
        let frame = screen.available_rect_before_wrap();
        over_table = board::show(&mut screen, frame, &mut panel);
        if ui::fits_window(context, &window) {
            framed.set_frame(ui::board::bounds(frame), context.pixels_per_point().into());
        }
    }
    dialogs::show(context, &mut panel, &mut dialogs, (&mut settings, &mut work), &folders);
    let asked = panel.intents;
    if camera.set_if_neq(framed)
        | (std::mem::replace(&mut preview.over_table, over_table) != over_table)
        | !asked.is_empty()
    {
        redraw.write(RequestRedraw);
    }
    intents.write_batch(asked);
    Ok(())
}

/// The strip of tools and, once there is a lesson, its steps.
fn demonstrator(screen: &mut Ui, panel: &mut PanelContext, table: &Demonstration, dialogs: &mut Dialogs) {
    let top = Panel::top("strip").exact_size(strip::HEIGHT).show_separator_line(false);
    top.frame(bare(Margin { left: 12, right: 12, top: 0, bottom: 6 }))
        .show(screen, |ui| strip::show(ui, panel, table, &mut dialogs.open));
    let lesson = panel.edited.filter(|it| table.has_lesson && (table.is_recording || !it.scenario().script.is_empty()));
    if let Some(lesson) = lesson {
        let left = Panel::left("steps").exact_size(steps::WIDTH).resizable(false).show_separator_line(false);
        left.frame(bare(Margin { left: 12, right: 10, top: 4, bottom: 10 }))
            .show(screen, |ui| steps::show(ui, panel, (table, lesson), &mut dialogs.caption));
    }
}

fn side_panel(ui: &mut Ui, panel: &mut PanelContext, dialogs: &mut Dialogs) {
    ui.spacing_mut().item_spacing.y = 8.0;
    let foot = Panel::bottom("victory")
        .resizable(false)
        .show_separator_line(false)
        .frame(Frame::new().outer_margin(Margin { top: 8, ..Margin::ZERO }));
    foot.show(ui, |ui| victory::card(ui, panel.view));
    ScrollArea::vertical().id_salt("cards").show(ui, |ui| {
        if prospect::card(ui, panel).is_some() {
            return;
        }
        if panel.hand.tool == Tool::Overruling {
            return overrule::card(ui, panel);
        }
        prompt::card(ui, panel, dialogs);
        cards::marker(ui, panel);
        if !combat::card(ui, panel) {
            roster::card(ui, panel);
            piece::card(ui, panel);
        }
        prompt::hint(ui, panel);
    });
    if ui.available_height() >= LEAST_LOG {
        panel.intents.extend(log::card(ui, panel.view.setting(), panel.stage.log()).map(Intent::LookBack));
    }
}
