//! The one system that acts on the viewer's requests, and the one that keeps the picture in time.

use std::{sync::Arc, time::Duration};

use bevy::{
    prelude::*,
    window::RequestRedraw,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::{Export, PlayerRequest, PlayerState, Replay, Timing, clock, narrating::Narrating};
use crate::{
    engine::{
        prose,
        ron::Faults,
        save::{Folders, Game},
    },
    film::{
        export::{Error, ExportJob, Exported},
        projection::Projector,
        sound::Speakers,
        speech::Narration,
        timeline::Shot,
    },
    render::{table, table::Phase},
    screens::{
        Screen,
        play::{ExitGuard, OpenGame, SuspendedGame},
    },
    ui::{Notices, Settings},
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (await_graph, act, narrate, await_export, run)
            .chain()
            .in_set(Phase::Act)
            .distributive_run_if(resource_exists::<PlayerState>),
    );
}

fn await_graph(mut player: ResMut<PlayerState>) {
    let PlayerState { graph: Some(graph), replay, .. } = &mut *player else { return };
    graph.poll();
    graph.chances.iter().for_each(|chances| replay.take_chances(chances));
}

fn act(
    mut commands: Commands,
    mut requests: MessageReader<PlayerRequest>,
    (player, mut notices): (ResMut<PlayerState>, ResMut<Notices>),
    (event_loop, folders): (Option<Res<EventLoopProxyWrapper>>, Res<Folders>),
) {
    let player = player.into_inner();
    for request in requests.read().cloned() {
        let span = player.span();
        let PlayerState { replay, transport, timing, export, narrating, .. } = player;
        let (film, is_playing) = (replay.film.clone(), transport.is_playing());
        let time = transport.time().min(span.end);
        match request {
            PlayerRequest::PlayOrPause => transport.set(if time < span.end { time } else { span.start }, !is_playing),
            PlayerRequest::Seek(time) => transport.set(time, is_playing),
            PlayerRequest::Step(way) => transport.set(clock::step(&film, time, way), false),
            PlayerRequest::Chapter(way) => transport.set(clock::chapter(&film, time, way), is_playing),
            PlayerRequest::Speed(speed) => {
                transport.set(time, is_playing);
                transport.speed = speed;
            }
            PlayerRequest::WatchAs(viewpoint) => replay.watch_as(viewpoint),
            PlayerRequest::Compare(rule) => {
                replay.compare(rule).unwrap_or_else(|why| notices.tell("That cannot be compared", why))
            }
            PlayerRequest::Narrate(is_on) => {
                *narrating = None;
                replay.narrate(is_on.then(default));
            }
            PlayerRequest::Pause => transport.set(time, false),
            PlayerRequest::Report(length) => {
                replay.cut_down_to(length);
                transport.set(Duration::ZERO, is_playing);
                continue;
            }
            PlayerRequest::Remark(moment, remark) => {
                replay
                    .remark(&moment, *remark, &folders)
                    .unwrap_or_else(|why| notices.tell("The commentary could not be saved", why));
                let same = replay.film.shots.iter().find(|shot| shot.moment.as_ref() == Some(&moment));
                transport.set(same.map_or_else(|| film.same_place(time, &replay.film), Shot::settled), false);
                continue;
            }
            PlayerRequest::EditLesson => {
                let Some(edited) = replay.lesson_to_edit() else { continue };
                commands.queue(leave);
                commands.insert_resource(edited);
                commands.set_state(Screen::Editor);
                return;
            }
            PlayerRequest::TakeOver => {
                let Some(game) = replay.take_over(time) else { continue };
                commands.run_system_cached_with(take_over, game);
            }
            PlayerRequest::Export(job) => {
                let proxy = event_loop.as_ref().map(|it| (***it).clone());
                let wake = move || proxy.iter().for_each(|proxy| _ = proxy.send_event(WinitUserEvent::WakeUp));
                transport.set(time, false);
                export.get_or_insert_with(|| {
                    Export::start(ExportJob { inputs: replay.files(), ..job }, folders.clone(), wake)
                });
            }
            PlayerRequest::SavePicture(job) => match job.save_picture(time) {
                Ok(path) => notices.tell("The picture is ready", path.display().to_string()),
                Err(error) => notices.warn("The picture could not be saved", error.to_string()),
            },
            PlayerRequest::Share => {
                transport.set(time, false);
                commands.insert_resource(replay.sharing());
            }
            PlayerRequest::CancelExport => export.iter().for_each(Export::cancel),
            PlayerRequest::TimeTo(recording) => {
                transport.set(Duration::ZERO, false);
                *timing =
                    Timing::begin(replay, &recording).map_err(|why| notices.tell("That cannot be played", why)).ok();
            }
            PlayerRequest::Tap => timing.iter_mut().for_each(Timing::tap),
            PlayerRequest::StopTiming => *timing = None,
            PlayerRequest::Back => {
                let back = player.back;
                commands.queue(move |world: &mut World| go_back(world, back));
                return;
            }
        }
        if !Arc::ptr_eq(&film, &replay.film) {
            transport.set(film.same_place(time, &replay.film), is_playing);
        }
    }
}

/// Any game that was put aside is left for this one.
fn take_over(In(game): In<Game>, mut exit_guard: ExitGuard, mut commands: Commands) {
    if exit_guard.opens() {
        commands.queue(leave);
        commands.queue(OpenGame::Game { game: Box::new(game), autosave: None });
    }
}

fn go_back(world: &mut World, to: Screen) {
    let mut suspended = world.remove_resource::<SuspendedGame>();
    if let Some((suspended, copy)) = suspended.as_mut().zip(world.resource::<PlayerState>().replay.game()) {
        suspended.take_commentary(copy);
    }
    leave(world);
    match suspended {
        Some(suspended) => OpenGame::Resumed(Box::new(suspended)).apply(world),
        None => world.resource_mut::<NextState<Screen>>().set(to),
    }
}

pub fn leave(world: &mut World) {
    world.remove_resource::<SuspendedGame>();
    world.remove_resource::<PlayerState>();
    world.remove_resource::<Projector>();
    table::clear(world);
}

/// The film waits while any line of it is still to be spoken.
fn narrate(player: ResMut<PlayerState>, folders: Res<Folders>, mut notices: ResMut<Notices>) {
    let PlayerState { replay, transport, narrating, .. } = player.into_inner();
    if let Some(result) = narrating.as_mut().and_then(Narrating::result) {
        let (before, narration) = (
            replay.film.clone(),
            result.map_err(|why| notices.tell("There is no narrator", prose::capitalised(&why))).ok(),
        );
        narration
            .iter()
            .filter_map(Narration::warning)
            .for_each(|warning| notices.warn("Some words are not spoken", prose::capitalised(&warning)));
        let was_playing = narrating.take().is_some_and(|it| it.was_playing);
        replay.narrate(narration);
        transport.set(before.same_place(transport.time(), &replay.film), was_playing);
    }
    if narrating.is_none() && replay.has_lines_to_speak() {
        *narrating = Some(Narrating::start(replay, folders.clone(), transport.is_playing()));
        transport.set(transport.time(), false);
    }
}

fn await_export(mut player: ResMut<PlayerState>, mut notices: ResMut<Notices>) {
    let Some((output, exported)) = player.export.as_mut().and_then(|it| Some((it.job.output.clone(), it.result()?)))
    else {
        return;
    };
    player.export = None;
    match exported {
        Ok(Exported { files, notes }) => {
            let (files, notes) = (
                files.iter().map(|it| it.display().to_string()),
                notes.iter().map(|it| format!("\n{}.", prose::capitalised(it))),
            );
            notices.tell("The video is ready", files.chain(notes).collect::<Vec<_>>().join("\n"))
        }
        Err(Error::Cancelled) => {}
        Err(why) => notices
            .tell("The video could not be made", format!("{}: {why}.\n\nNo file has been changed.", output.display())),
    }
}

/// A paused film asks for no frames.
fn run(
    (player, mut projector): (ResMut<PlayerState>, ResMut<Projector>),
    (speakers, settings): (Option<Res<Speakers>>, Res<Settings>),
    mut notices: ResMut<Notices>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let end = player.span().end;
    let PlayerState { replay, transport, speaker, timing, .. } = player.into_inner();
    if let Some(timed) = timing.take_if(|timing| timing.next().is_none()) {
        match keep(replay, &timed) {
            Ok(words) => notices.tell("The times are kept", words),
            Err(why) => notices.tell("The times could not be kept", why),
        }
    }
    if transport.time() > end {
        transport.set(end, false);
    }
    let output = speakers.as_deref().zip(settings.loudness());
    match timing {
        Some(timing) => speaker.follow(&timing.film, timing.heard, output, || timing.soundtrack()),
        None => speaker.follow(&replay.film, *transport, output, || replay.film.soundtrack(true)),
    }
    let (film, time) = timing.as_ref().map_or((&replay.film, transport.time()), |timing| (&timing.film, timing.time()));
    if !Arc::ptr_eq(film, &projector.film) || time != projector.time {
        (projector.film, projector.time) = (film.clone(), time);
    }
    if transport.is_playing() || timing.is_some() {
        redraw.write(RequestRedraw);
    }
}

fn keep(replay: &mut Replay, timed: &Timing) -> Result<String, Faults> {
    let (path, names_it) = replay.keep_times(&timed.times, &timed.recording.path)?;
    let then = match names_it {
        true => "It names the recording too, so keep the two together.",
        false => "The recording is outside the lesson's folder, so give it to `vedette record` with --audio.",
    };
    Ok(format!("{}\n\n{then} Press Play to hear how it goes, or Export for the video.", path.display()))
}
