//! The player's screen: the picture, the bar beneath it, the keys and the dialogs.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, RequestRedraw},
};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass, egui,
    egui::{Context, Frame, Id, Key, Margin, Panel, Sense},
};

use super::{
    PlayerRequest, PlayerState, StepDirection, TryRule, bar, commentary,
    commentary::{CommentaryBar, CurrentMoment},
    form::ExportForm,
    rule_heading,
};
use crate::{
    engine::save::{Folders, RuleBook},
    film::projection::{FramePainter, Projector},
    ui,
    ui::{FileBrowser, Pass, theme::DESK, widgets},
};

const GRAPH_HEIGHT: f32 = 104.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(resource_exists::<PlayerState>));
}

#[derive(Resource)]
pub struct PlayerDialogs {
    export: Option<ExportForm>,
    destination: FileBrowser,
    recording: FileBrowser,
    commentary: Option<CommentaryBar>,
    hides_graph: bool,
}

impl PlayerDialogs {
    pub fn new(export: Option<ExportForm>, comments: bool) -> Self {
        let recording = FileBrowser::of(
            "Choose your recording. It starts to play at once",
            "Sound",
            &["wav", "mp3", "m4a", "ogg", "opus", "flac", "aiff"],
        );
        Self {
            export,
            destination: FileBrowser::new("Where shall the video go?"),
            recording,
            commentary: comments.then(default),
            hides_graph: false,
        }
    }
}

fn show(
    (mut contexts, window): (EguiContexts, Single<&Window, With<PrimaryWindow>>),
    (player, folders, book, picture): (Res<PlayerState>, Res<Folders>, Res<RuleBook>, FramePainter),
    (mut projector, mut dialogs): (ResMut<Projector>, ResMut<PlayerDialogs>),
    (mut requests, mut tries, mut redraw): (
        MessageWriter<PlayerRequest>,
        MessageWriter<TryRule>,
        MessageWriter<RequestRedraw>,
    ),
) -> Result {
    let (context, mut asked) = (contexts.ctx_mut()?, Vec::new());
    let (mut screen, frame) = (ui::screen(context), Frame::new().fill(DESK).inner_margin(Margin::symmetric(16, 6)));
    let foot =
        Panel::bottom("bar").exact_size(bar::height(&screen)).resizable(false).show_separator_line(false).frame(frame);
    foot.show(&mut screen, |ui| match &player.timing {
        Some(timing) => bar::timing(ui, timing, &mut asked),
        None => match bar::player(ui, (&player, &book), projector.time, &mut asked) {
            Some(bar::Opens::Export) => {
                dialogs.export = Some(ExportForm::new(&player.replay.film, &folders));
                asked.push(PlayerRequest::Pause);
            }
            Some(bar::Opens::Commentary) => {
                dialogs.commentary = dialogs.commentary.take().xor(Some(default()));
                asked.push(PlayerRequest::Pause);
            }
            Some(bar::Opens::Graph) => dialogs.hides_graph ^= true,
            Some(bar::Opens::Recording) => dialogs.recording.ask_which(),
            None => {}
        },
    });
    if let Some(asked) = player.rule.as_ref().and_then(|rule| rule_heading::show(&mut screen, rule)) {
        tries.write(asked);
        redraw.write(RequestRedraw);
    }
    let has_room = !dialogs.hides_graph && dialogs.commentary.is_none() && player.replay.compared.is_none();
    if let Some(graph) = player.graph.as_ref().filter(|_| has_room) {
        let (replay, panel) = (&player.replay, Panel::bottom("chances").exact_size(GRAPH_HEIGHT).resizable(false));
        panel.show_separator_line(false).frame(frame).show(&mut screen, |ui| {
            let clicked = graph.show(ui, &replay.film.setting, ui.available_height(), replay.entry_at(projector.time));
            asked.extend(clicked.map(|entry| PlayerRequest::Seek(replay.time_of_entry(entry))));
        });
    }
    let mut commenting = dialogs.commentary.as_mut().zip(CurrentMoment::of(&player.replay, projector.time));
    if let Some((bar, moment)) = &mut commenting {
        let panel = Panel::bottom("commentary")
            .exact_size(commentary::height(&screen))
            .resizable(false)
            .show_separator_line(false);
        panel.frame(frame).show(&mut screen, |ui| bar.show(ui, moment, &mut asked));
    }
    let place = screen.available_rect_before_wrap();
    let space = if player.timing.is_some() { PlayerRequest::Tap } else { PlayerRequest::PlayOrPause };
    let pointer = screen.interact(place, Id::new("picture"), Sense::click_and_drag());
    picture.paint(screen.painter(), &projector);
    match commenting.filter(|(bar, _)| bar.has_a_tool()) {
        Some((bar, moment)) => asked.extend(bar.draw(screen.painter(), &pointer, &projector, &moment)),
        None => asked.extend(pointer.clicked().then(|| space.clone())),
    }
    if !dialogs.are_open(context) {
        keys(context, &player, space, &mut asked);
    }
    dialogs.show(context, &player, &mut asked);
    let wanted = (place, context.pixels_per_point());
    let resized = ui::fits_window(context, &window) && (projector.screen, projector.pixels_per_point) != wanted;
    if resized {
        (projector.screen, projector.pixels_per_point) = wanted;
    }
    if resized || !asked.is_empty() {
        redraw.write(RequestRedraw);
    }
    requests.write_batch(asked);
    Ok(())
}

fn keys(context: &Context, player: &PlayerState, space: PlayerRequest, asked: &mut Vec<PlayerRequest>) {
    let presses = context.input(|input| input.events.clone());
    asked.extend(presses.into_iter().filter_map(|event| {
        let egui::Event::Key { key, pressed: true, repeat, .. } = event else { return None };
        Some(match (key, player.timing.is_some()) {
            (Key::Space, _) if !repeat => space.clone(),
            (Key::Escape, true) => PlayerRequest::StopTiming,
            (_, true) => return None,
            (Key::ArrowLeft, _) => PlayerRequest::Step(StepDirection::Back),
            (Key::ArrowRight, _) => PlayerRequest::Step(StepDirection::On),
            (Key::PageUp, _) => PlayerRequest::Chapter(StepDirection::Back),
            (Key::PageDown, _) => PlayerRequest::Chapter(StepDirection::On),
            (Key::Home, _) => PlayerRequest::Seek(default()),
            (Key::End, _) => PlayerRequest::Seek(player.replay.film.length()),
            _ => return None,
        })
    }));
}

impl PlayerDialogs {
    fn are_open(&self, context: &Context) -> bool {
        let is_browsing = self.destination.is_open() || self.recording.is_open();
        is_browsing || context.text_edit_focused() || context.memory(|memory| memory.top_modal_layer().is_some())
    }

    fn show(&mut self, context: &Context, player: &PlayerState, asked: &mut Vec<PlayerRequest>) {
        let destination = self.destination.show(context);
        asked.extend(self.recording.show(context).map(PlayerRequest::TimeTo));
        if let Some(export) = &player.export {
            let closed = widgets::dialog(context, "Exporting", 640.0, |ui| asked.extend(export.show(ui)));
            asked.extend(closed.then_some(PlayerRequest::CancelExport));
        }
        if let Some(narrating) = &player.narrating {
            let closed = widgets::dialog(context, "The narrator", 640.0, |ui| asked.extend(narrating.show(ui)));
            return asked.extend(closed.then_some(PlayerRequest::Narrate(false)));
        }
        let Some(form) = self.export.as_mut().filter(|_| !self.destination.is_open()) else {
            return;
        };
        destination.into_iter().for_each(|path| form.path = path.display().to_string());
        let (mut job, mut browse) = (None, false);
        let closed =
            widgets::dialog(context, "Export a video", 700.0, |ui| (job, browse) = form.show(ui, &player.replay));
        if browse {
            self.destination.ask_where(form.path.as_ref());
        }
        self.export
            .take_if(|_| closed || matches!(job, Some(PlayerRequest::Export(_) | PlayerRequest::SavePicture(_))));
        asked.extend(job);
    }
}
