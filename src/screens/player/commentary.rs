//! The tools with which an author adds to a finished game: words, chalk, the camera, stars and chapters.

use std::{ops::Range, path::Path, time::Duration};

use bevy_egui::egui::{Button, Label, Painter, Pos2, Rect, Response, StrokeKind, Ui};

use super::{PlayerRequest, Replay};
use crate::{
    engine::script::{Interest, Remark},
    film::projection::Projector,
    ui::{
        finger,
        theme::{DIM, OCHRE, SMALL, italic},
    },
};

const BUTTON: f32 = 32.0;

pub fn height(ui: &Ui) -> f32 {
    2.0 * finger::at_least(ui, BUTTON) + 20.0
}

#[derive(Default)]
pub struct CommentaryBar {
    tool: Option<CommentaryTool>,
    /// The remark as it is being typed, until its field is left.
    typed: Option<Remark>,
    /// Where a drag on the picture began.
    dragged_from: Option<Pos2>,
}

#[derive(Clone, Copy, PartialEq)]
enum CommentaryTool {
    Arrow,
    Ring,
    Camera,
}

/// The part of the film that is on screen.
pub struct CurrentMoment<'a> {
    /// None on a card, or while quiet moves pass.
    events: Option<Range<usize>>,
    remark: Remark,
    /// What is said if the author says nothing.
    told: &'a str,
    file: Option<&'a Path>,
}

impl<'a> CurrentMoment<'a> {
    /// None if the film takes no commentary.
    pub fn of(replay: &'a Replay, time: Duration) -> Option<Self> {
        let (commentary, shot) = (replay.commentary()?, replay.film.at(time).shot);
        let remark = shot.moment.as_ref().map(|events| commentary.on(events)).unwrap_or_default();
        let file = replay.game()?.file.as_deref().filter(|_| !commentary.is_empty());
        Some(Self { events: shot.moment.clone(), remark, told: &shot.told, file })
    }

    fn changed(&self, change: impl FnOnce(&mut Remark)) -> Option<PlayerRequest> {
        let mut remark = self.remark.clone();
        change(&mut remark);
        self.events
            .clone()
            .filter(|_| remark != self.remark)
            .map(|events| PlayerRequest::Remark(events, Box::new(remark)))
    }
}

impl CommentaryBar {
    pub fn has_a_tool(&self) -> bool {
        self.tool.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, moment: &CurrentMoment, asked: &mut Vec<PlayerRequest>) {
        finger::set_row_height(ui, BUTTON);
        ui.add_enabled_ui(moment.events.is_some(), |ui| {
            ui.horizontal(|ui| self.words(ui, moment, asked));
            ui.horizontal(|ui| {
                self.buttons(ui, moment, asked);
                ui.add(Label::new(italic(self.advice(moment)).size(SMALL).color(DIM)).truncate());
            });
        });
    }

    fn words(&mut self, ui: &mut Ui, moment: &CurrentMoment, asked: &mut Vec<PlayerRequest>) {
        let mut typed =
            self.typed.take().filter(|it| it.event == moment.remark.event).unwrap_or_else(|| moment.remark.clone());
        let width = ui.available_width() - 330.0;
        let caption = ui.add(
            finger::text_field(ui, &mut typed.caption)
                .hint_text("Your words for this moment")
                .desired_width(width)
                .margin(6),
        );
        if ui
            .add_enabled(!moment.told.is_empty(), Button::new("Reword"))
            .on_hover_text("Start from the umpire's words.")
            .clicked()
        {
            moment.told.clone_into(&mut typed.caption);
            caption.request_focus();
        }
        let chapter = ui.add(
            finger::text_field(ui, &mut typed.chapter)
                .hint_text("Start a chapter, named…")
                .desired_width(f32::INFINITY)
                .margin(6),
        );
        let fields = caption | chapter;
        asked.extend(fields.clicked().then_some(PlayerRequest::Pause));
        if ui.ctx().text_edit_focused() && !ui.input(|input| input.pointer.any_pressed()) {
            self.typed = Some(typed);
        } else {
            // It comes first, since whatever has taken the focus may move the film on.
            asked.splice(
                0..0,
                moment.changed(|remark| (remark.caption, remark.chapter) = (typed.caption, typed.chapter)),
            );
        }
    }

    fn buttons(&mut self, ui: &mut Ui, moment: &CurrentMoment, asked: &mut Vec<PlayerRequest>) {
        for (label, tip, interest) in [
            ("Star", "Every report will have this moment.", Interest::Starred),
            ("Drop", "No film will have this moment.", Interest::Dropped),
        ] {
            let is_so = moment.remark.interest == interest;
            if ui.add(Button::new(label).selected(is_so)).on_hover_text(tip).clicked() {
                asked.extend(moment.changed(|remark| remark.interest = if is_so { Interest::Usual } else { interest }));
            }
        }
        for (label, tool) in [
            ("Arrow", CommentaryTool::Arrow),
            ("Ring", CommentaryTool::Ring),
            ("Hold the camera", CommentaryTool::Camera),
        ] {
            if ui.add(Button::new(label).selected(self.tool == Some(tool))).clicked() {
                self.tool = Some(tool).filter(|_| self.tool != Some(tool));
                asked.push(PlayerRequest::Pause);
            }
        }
        let wiped = moment.changed(|remark| (remark.arrows, remark.rings, remark.camera) = Default::default());
        let wipe = ui
            .add_enabled(wiped.is_some(), Button::new("Wipe"))
            .on_hover_text("Rub out this moment's chalk, and free the camera.");
        asked.extend(wiped.filter(|_| wipe.clicked()));
    }

    fn advice(&self, moment: &CurrentMoment) -> String {
        match (self.tool, moment.file.and_then(Path::file_stem)) {
            _ if moment.events.is_none() => "Press Right, or play on, to come to a moment of the game.".to_owned(),
            (Some(CommentaryTool::Arrow), _) => "Drag on the table, from its tail to its head.".to_owned(),
            (Some(CommentaryTool::Ring), _) => "Click what to ring.".to_owned(),
            (Some(CommentaryTool::Camera), _) => "Drag a box round what is to be seen.".to_owned(),
            (None, Some(name)) => format!("Your commentary is saved with the game “{}”.", name.display()),
            (None, None) => "Left and Right step from moment to moment. Enter keeps your words.".to_owned(),
        }
    }

    /// Follows the pointer over the picture, with the tool in hand.
    pub fn draw(
        &mut self,
        painter: &Painter,
        pointer: &Response,
        projector: &Projector,
        moment: &CurrentMoment,
    ) -> Option<PlayerRequest> {
        let (tool, at) = (self.tool?, pointer.interact_pointer_pos()?);
        if pointer.drag_started() {
            self.dragged_from = pointer.ctx.input(|input| input.pointer.press_origin());
        }
        let from = self.dragged_from.filter(|_| pointer.dragged() || pointer.drag_stopped());
        match (tool, from) {
            (CommentaryTool::Ring, _) if pointer.clicked() => {
                projector.to_table(at).and_then(|at| moment.changed(|it| it.rings.push(at)))
            }
            (CommentaryTool::Ring, _) | (_, None) => None,
            (_, Some(from)) if pointer.drag_stopped() => {
                let ends = [projector.to_table(from)?, projector.to_table(at)?];
                self.tool.take_if(|tool| *tool == CommentaryTool::Camera);
                moment.changed(|it| {
                    if tool == CommentaryTool::Arrow { it.arrows.push(ends) } else { it.camera = Some(ends) }
                })
            }
            (CommentaryTool::Arrow, Some(from)) => {
                painter.arrow(from, at - from, (3.0, OCHRE));
                None
            }
            (CommentaryTool::Camera, Some(from)) => {
                painter.rect_stroke(Rect::from_two_pos(from, at), 2.0, (3.0, OCHRE), StrokeKind::Middle);
                None
            }
        }
    }
}
