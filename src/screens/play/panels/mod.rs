//! The game screen's panels. They read the stage's view, and change nothing but their own dialogs.

use super::{
    context::PanelContext, dialogs::SidePage, messages, opponent::Opponent, overlay, reminder::Reminder,
    second_opinion::SecondOpinion,
};
use crate::ui::board::Gesture;
mod armies;
mod briefing;
mod combat;
mod curtain;
mod dialogs;
mod ending;
mod fire;
mod overrule;
mod piece;
mod prompt;
mod prospect;
mod question;
mod recap;
mod roster;
mod suggestion;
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
    ui::{Pass, Settings, log, rule_form::RuleDraft, widgets, widgets::bare},
};

const SIDE_WIDTH: f32 = 372.0;
const WIDE_SIDE: f32 = 560.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(resource_exists::<Session>));
}

fn show(
    (mut contexts, window): (EguiContexts, Single<&Window, With<PrimaryWindow>>),
    (session, stage, hand): (Res<Session>, Single<&Stage>, Res<Hand>),
    (hints, reminder, opinion, opponent): (Res<Hints>, Res<Reminder>, Res<SecondOpinion>, Res<Opponent>),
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
        unused: reminder.showing(&stage),
        book: &book,
        opinion: &opinion,
        is_computer_thinking: opponent.is_thinking(),
        demonstration: demonstration.as_deref(),
        edited: edited.as_deref(),
        intents: Vec::new(),
    };
    let (mut screen, mut framed, mut over_table) = (ui::screen(context), camera.clone(), false);
    let mut flags_names = Vec::new();
    widgets::top_bar(&screen).show(&mut screen, |ui| top_bar::show(ui, &mut panel, &mut dialogs));
    // Until the curtain is lifted the table shows only what both know, so both may read a briefing beside it.
    if let Some(army) = session.curtain(&stage).filter(|_| dialogs.page != SidePage::Briefing) {
        egui::CentralPanel::default()
            .frame(egui::Frame::new().fill(ui::theme::DESK))
            .show(&mut screen, |ui| curtain::show(ui, &mut panel, army));
    } else {
        panel.demonstration.inspect(|it| demonstrator(&mut screen, &mut panel, it, &mut dialogs));
        let side = Panel::right("side")
            .exact_size(if dialogs.page == SidePage::Orders { SIDE_WIDTH } else { WIDE_SIDE })
            .resizable(false)
            .show_separator_line(false);
        side.frame(bare(Margin { left: 10, right: 12, top: 4, bottom: 10 }))
            .show(&mut screen, |ui| side_panel(ui, &mut panel, &mut dialogs, &mut settings));
        if messages::has_a_strip(&panel) {
            let strip =
                Panel::bottom("messages").exact_size(messages::HEIGHT).resizable(false).show_separator_line(false);
            strip
                .frame(bare(Margin { left: 9, right: 0, top: 4, bottom: 4 }))
                .show(&mut screen, |ui| messages::strip(ui, &mut panel));
        }
        let room = screen.available_rect_before_wrap();
        let frame = room.with_min_x(room.left() + board::tools_width(&screen));
        screen.painter().rect_filled(room.with_max_x(frame.left()), 0.0, ui::theme::DESK);
        over_table = board::show(&mut screen, frame, &mut panel);
        if dialogs.page == SidePage::Briefing {
            flags_names = overlay::light_the_flags(&screen.painter_at(frame), &panel);
        }
        if ui::fits_window(context, &window) {
            framed.set_frame(ui::board::bounds(frame), context.pixels_per_point().into());
        }
    }
    dialogs::show(context, &mut panel, &mut dialogs, (&mut settings, &mut work), &folders);
    let asked = panel.intents;
    if asked.iter().any(|it| matches!(it, Intent::Gesture(Gesture::Grab { .. }) | Intent::EndMove)) {
        dialogs.page = SidePage::Orders;
    }
    if camera.set_if_neq(framed)
        | (std::mem::replace(&mut preview.over_table, over_table) != over_table)
        | (std::mem::replace(&mut preview.flags_names, flags_names) != preview.flags_names)
        | !asked.is_empty()
    {
        redraw.write(RequestRedraw);
    }
    intents.write_batch(asked);
    Ok(())
}

/// The strip of tools and, once there is a lesson, its steps.
fn demonstrator(screen: &mut Ui, panel: &mut PanelContext, table: &Demonstration, dialogs: &mut Dialogs) {
    let top = Panel::top("strip").exact_size(strip::height(screen)).show_separator_line(false);
    top.frame(bare(Margin { left: 12, right: 12, top: 0, bottom: 6 }))
        .show(screen, |ui| strip::show(ui, panel, table, &mut dialogs.open));
    let lesson = panel.edited.filter(|it| table.has_lesson && (table.is_recording || !it.scenario().script.is_empty()));
    if let Some(lesson) = lesson {
        let left = Panel::left("steps").exact_size(steps::WIDTH).resizable(false).show_separator_line(false);
        left.frame(bare(Margin { left: 12, right: 10, top: 4, bottom: 10 }))
            .show(screen, |ui| steps::show(ui, panel, (table, lesson), &mut dialogs.caption));
    }
}

fn side_panel(ui: &mut Ui, panel: &mut PanelContext, dialogs: &mut Dialogs, settings: &mut ResMut<Settings>) {
    ui.spacing_mut().item_spacing.y = 8.0;
    match dialogs.page {
        SidePage::Briefing => return briefing::page(ui, panel, &mut dialogs.page),
        SidePage::Armies => return armies::page(ui, panel, &mut dialogs.page),
        SidePage::Orders => {}
    }
    let foot = Panel::bottom("victory")
        .resizable(false)
        .show_separator_line(false)
        .frame(Frame::new().outer_margin(Margin { top: 8, ..Margin::ZERO }));
    foot.show(ui, |ui| victory::card(ui, panel.view, &mut dialogs.page));
    let above_the_log = |ui: &Ui| ui.available_height() - log::least_height(ui) - ui.spacing().item_spacing.y;
    let odds = ScrollArea::vertical().id_salt("odds").max_height(above_the_log(ui));
    if odds.show(ui, |ui| prospect::card(ui, panel)).inner.is_none() {
        if panel.hand.tool != Tool::Overruling {
            prompt::card(ui, panel, dialogs, settings);
        }
        suggestion::card(ui, panel);
        messages::way_back(ui, panel);
        ScrollArea::vertical().id_salt("cards").max_height(above_the_log(ui)).show(ui, |ui| particulars(ui, panel));
        if !messages::side_card(ui, panel) && recap::card(ui, panel) {
            return;
        }
    }
    panel.intents.extend(log::card(ui, panel.view.setting(), panel.stage.log()).map(Intent::LookBack));
}

/// The fight that is under way, or else the pieces that are to move.
fn particulars(ui: &mut Ui, panel: &mut PanelContext) {
    if panel.hand.tool == Tool::Overruling {
        return overrule::card(ui, panel);
    }
    cards::marker(ui, panel);
    if !combat::card(ui, panel) {
        // At a finger's size there is not room for both.
        (!panel.camera.is_touched || panel.hand.single().is_none()).then(|| roster::card(ui, panel));
        piece::card(ui, panel);
    }
}
