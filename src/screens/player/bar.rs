//! The controls beneath the picture.

use std::time::Duration;

use bevy_egui::egui::{Align, Button, ComboBox, Label, Layout, Rect, Sense, Ui, vec2};

use super::{PlayerRequest, PlayerState, Replay, StepDirection, Timing};
use crate::{
    engine::{rules::Switch, save::RuleBook, umpire::Seat},
    film::{
        export::clock,
        timeline::{Film, Shot, Viewpoint},
    },
    screens::Screen,
    ui::{
        finger,
        theme::{BRASS, CREAM, DESK, DIM, EDGE, INK, bold, italic, plain},
        widgets,
    },
};

const SPEEDS: [f64; 5] = [0.5, 1.0, 1.5, 2.0, 4.0];
const BUTTON: f32 = 34.0;
/// In points. An upright phone has less, and shows only what is needed to watch.
const NARROWEST_FULL_BAR: f32 = 860.0;
const STILL_GOING: &str = "This match is still going, so it keeps its secrets.";

pub enum Opens {
    Export,
    Recording,
    Commentary,
    Graph,
}

pub fn height(ui: &Ui) -> f32 {
    2.0 * finger::at_least(ui, BUTTON) + 18.0
}

pub fn player(
    ui: &mut Ui,
    (player, book): (&PlayerState, &RuleBook),
    time: Duration,
    asked: &mut Vec<PlayerRequest>,
) -> Option<Opens> {
    let (replay, film) = (&player.replay, &player.replay.film);
    finger::set_row_height(ui, BUTTON);
    let is_narrow = ui.available_width() < NARROWEST_FULL_BAR;
    let mut toggles_graph = false;
    ui.horizontal(|ui| {
        transport(ui, player, is_narrow, asked);
        finger::add_sized(
            ui,
            [104.0, BUTTON],
            Label::new(plain(format!("{} / {}", clock(time), clock(film.length())))),
        );
        if replay.takes_a_report() && !is_narrow {
            asked.extend(length(ui, replay).map(PlayerRequest::Report));
        }
        (!is_narrow).then(|| asked.extend(narrate(ui, replay, "Narrate")));
        if player.graph.is_some() && !is_narrow {
            toggles_graph = ui.button("Chances").on_hover_text("Show or hide the graph of who was winning.").clicked();
        }
        asked.extend(scrubber(ui, film, time).map(PlayerRequest::Seek));
    });
    let row = ui.horizontal(|ui| {
        let back = match player.back {
            Screen::Play if replay.is_lesson() => "Back to the steps",
            Screen::Play => "Back to the game",
            Screen::Editor => "Back to the editor",
            Screen::Lab => "Back to the lab",
            Screen::TerrainTable => "Terrain table",
            _ => "Main menu",
        };
        asked.extend(ui.button(back).clicked().then_some(PlayerRequest::Back));
        if is_narrow {
            asked.extend(narrate(ui, replay, "Narrate"));
        } else {
            choices(ui, (player, book), time, asked);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let export =
                ui.add(widgets::brass_button("Export", vec2(110.0, BUTTON))).on_hover_text("Make a video of this.");
            let share = ui.button("Share").on_hover_text("Make a page that shows this in a friend's browser.");
            asked.extend(share.clicked().then_some(PlayerRequest::Share));
            if is_narrow {
                return export.clicked().then_some(Opens::Export);
            }
            let tip = "Play a recording of yours, and tap Space to start each step in time with it.";
            let voice = replay.is_lesson() && ui.button("Add your voice").on_hover_text(tip).clicked();
            let tip = "Add your own words, chalk and camera to any moment.";
            let comments = replay.commentary().is_some() && ui.button("Commentary").on_hover_text(tip).clicked();
            if replay.is_lesson() && player.back == Screen::Lab {
                let edit = ui.button("Open in the editor").on_hover_text("Reword it or cut it, as any lesson.");
                asked.extend(edit.clicked().then_some(PlayerRequest::EditLesson));
            // A lesson that is being made has a table of its own to go back to.
            } else if !(replay.is_lesson() && matches!(player.back, Screen::Play | Screen::Editor)) {
                let take_over = ui.add_enabled(!replay.is_confined(), Button::new("Take over from here"));
                let take_over = take_over
                    .on_hover_text("Go on from this moment on the demonstration table.")
                    .on_disabled_hover_text(STILL_GOING);
                asked.extend(take_over.clicked().then_some(PlayerRequest::TakeOver));
            }
            export
                .clicked()
                .then_some(Opens::Export)
                .or(voice.then_some(Opens::Recording))
                .or(comments.then_some(Opens::Commentary))
        })
    });
    row.inner.inner.or(toggles_graph.then_some(Opens::Graph))
}

/// The whole game, or a report of it. Returns any other choice.
pub fn length(ui: &mut Ui, replay: &Replay) -> Option<Option<Duration>> {
    let lengths = [0, 1, 2, 3, 5].map(|minutes| Some(Duration::from_mins(minutes)).filter(|it| !it.is_zero()));
    let name = |length: Option<Duration>| {
        length.map_or("The whole game".to_owned(), |it| format!("A {}-minute report", it.as_secs() / 60))
    };
    choose(ui, 200.0, replay.report, &lengths, name)
}

pub fn narrate(ui: &mut Ui, replay: &Replay, label: &str) -> Option<PlayerRequest> {
    let mut is_on = replay.is_narrated();
    let tick = ui
        .checkbox(&mut is_on, label)
        .on_hover_text("Have every caption spoken. The first time, it fetches a voice of 64 MB.");
    tick.changed().then_some(PlayerRequest::Narrate(is_on))
}

fn transport(ui: &mut Ui, player: &PlayerState, is_narrow: bool, asked: &mut Vec<PlayerRequest>) {
    let part = if player.replay.is_lesson() { "chapter" } else { "turn" };
    let (sign, verb) = if player.transport.is_playing() { ("⏸", "Pause") } else { ("⏵", "Play") };
    for (sign, tip, request) in [
        ("⏮", format!("Back a {part} (Page Up)"), PlayerRequest::Chapter(StepDirection::Back)),
        ("⏪", "Back a step (Left)".to_owned(), PlayerRequest::Step(StepDirection::Back)),
        (sign, format!("{verb} (Space)"), PlayerRequest::PlayOrPause),
        ("⏩", "On a step (Right)".to_owned(), PlayerRequest::Step(StepDirection::On)),
        ("⏭", format!("On a {part} (Page Down)"), PlayerRequest::Chapter(StepDirection::On)),
    ] {
        let button = match request {
            // The scrubber needs the room.
            PlayerRequest::Chapter(_) if is_narrow => continue,
            PlayerRequest::PlayOrPause => {
                finger::add_sized(ui, [64.0, BUTTON], Button::new(plain(sign).size(20.0).color(INK)).fill(BRASS))
            }
            _ => finger::add_sized(ui, [44.0, BUTTON], Button::new(plain(sign).size(18.0))),
        };
        asked.extend(button.on_hover_text(tip).clicked().then_some(request));
    }
}

/// With a gap at each chapter. Returns the time that is clicked or dragged to.
fn scrubber(ui: &mut Ui, film: &Film, time: Duration) -> Option<Duration> {
    let (place, response) =
        ui.allocate_exact_size(finger::size(ui, ui.available_width(), BUTTON), Sense::click_and_drag());
    let track = Rect::from_center_size(place.center(), vec2((place.width() - 18.0).max(1.0), 8.0));
    let x_of = |time: Duration| track.left() + track.width() * time.div_duration_f32(film.length()).min(1.0);
    let time_at = |x: f32| film.length().mul_f32(((x - track.left()) / track.width()).clamp(0.0, 1.0));
    ui.painter().rect_filled(track, 3.0, EDGE);
    ui.painter().rect_filled(track.with_max_x(x_of(time)), 3.0, BRASS);
    film.chapters
        .iter()
        .skip(1)
        .for_each(|chapter| _ = ui.painter().vline(x_of(chapter.span.start), track.y_range(), (4.0, DESK)));
    ui.painter().circle([x_of(time), track.center().y].into(), 8.0, CREAM, (1.0, INK));
    let sought = response.interact_pointer_pos().map(|pointer| time_at(pointer.x));
    if let Some(pointed) = response.hover_pos().map(|pointer| time_at(pointer.x)) {
        response.on_hover_text_at_pointer(format!(
            "{}  {}",
            clock(pointed),
            film.chapters[film.at(pointed).shot.chapter].title
        ));
    }
    sought
}

fn choices(ui: &mut Ui, (player, book): (&PlayerState, &RuleBook), time: Duration, asked: &mut Vec<PlayerRequest>) {
    let (replay, film) = (&player.replay, &player.replay.film);
    let chapters: Vec<_> = (0..film.chapters.len()).collect();
    let chapter = choose(ui, 190.0, film.at(time).shot.chapter, &chapters, |nth| film.chapters[nth].title.clone());
    asked.extend(chapter.map(|nth| PlayerRequest::Seek(film.chapters[nth].span.start)));
    asked.extend(
        choose(ui, 140.0, player.transport.speed, &SPEEDS, |speed| format!("Speed {speed}×")).map(PlayerRequest::Speed),
    );
    let secretive = ui.add_enabled_ui(!replay.is_confined(), |ui| {
        let viewpoint = choose(ui, 225.0, replay.viewpoint, &replay.viewpoints(), |it| viewpoint_name(replay, it));
        let rules: Vec<_> = [None].into_iter().chain(book.offered(replay.switches()).into_iter().map(Some)).collect();
        let unchosen = if replay.is_lesson() { "Compare as written" } else { "Compare no rule" };
        let name = |rule: Option<Switch>| rule.map_or(unchosen.to_owned(), |rule| format!("Compare {}", rule.name()));
        let rule = choose(ui, 240.0, replay.compared.clone(), &rules, name);
        asked.extend(viewpoint.map(PlayerRequest::WatchAs).into_iter().chain(rule.map(PlayerRequest::Compare)));
    });
    secretive.response.on_disabled_hover_text(STILL_GOING);
}

fn viewpoint_name(replay: &Replay, viewpoint: Viewpoint) -> String {
    match viewpoint {
        Viewpoint::AsWritten if replay.is_lesson() => "Watch as written".to_owned(),
        Viewpoint::AsWritten | Viewpoint::Fixed(Seat::Open) => "Watch an open table".to_owned(),
        Viewpoint::Fixed(Seat::Army(army)) => format!("Watch as {}", replay.film.setting.armies[army].name),
        Viewpoint::Fixed(Seat::Shared) => "What both know".to_owned(),
        Viewpoint::Fixed(Seat::Umpire) => "Watch as the umpire".to_owned(),
    }
}

/// A drop-down list. Returns what is picked from it.
fn choose<T: Clone + PartialEq>(ui: &mut Ui, width: f32, now: T, all: &[T], name: impl Fn(T) -> String) -> Option<T> {
    let list = ComboBox::from_id_salt(std::any::type_name::<T>())
        .width(width)
        .height(520.0)
        .truncate()
        .selected_text(name(now.clone()));
    let picked = ui.allocate_ui(finger::size(ui, width, BUTTON), |ui| {
        list.show_ui(ui, |ui| {
            all.iter().filter(|&it| ui.selectable_label(*it == now, name(it.clone())).clicked()).last().cloned()
        })
    });
    picked.inner.inner.flatten()
}

pub fn timing(ui: &mut Ui, timing: &Timing, asked: &mut Vec<PlayerRequest>) {
    finger::set_row_height(ui, BUTTON);
    ui.horizontal(|ui| {
        ui.label(bold(format!("Step {} of {}", timing.times.len() + 1, timing.cues().count())).color(BRASS));
        let next = timing.next().map(|shot| describe(&timing.film, shot)).unwrap_or_default();
        ui.add(Label::new(plain(format!("Next: {next}")).size(18.0)).truncate());
    });
    ui.horizontal(|ui| {
        let tap = ui.add(widgets::brass_button("Next step (Space)", vec2(240.0, BUTTON)));
        asked.extend(tap.clicked().then_some(PlayerRequest::Tap));
        let heard = clock(timing.heard.time().min(timing.recording.clip.length()));
        ui.label(plain(format!("{heard} / {}", clock(timing.recording.clip.length()))));
        ui.label(
            italic("Tap as your recording reaches each step. After the last, the lesson keeps your times.").color(DIM),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            asked.extend(ui.button("Cancel").clicked().then_some(PlayerRequest::StopTiming));
            asked.extend(
                ui.button("Start again").clicked().then(|| PlayerRequest::TimeTo(timing.recording.path.clone())),
            );
        });
    });
}

/// What a step's first shot will bring.
fn describe(film: &Film, shot: &Shot) -> String {
    let page = film.subtitles.iter().find(|page| page.span.start == shot.start);
    match (&shot.card, page) {
        (Some(card), _) => format!("{}, {}", card.kicker, card.title),
        (_, Some(page)) => format!("“{}”", page.text),
        _ => shot.told.clone(),
    }
}
