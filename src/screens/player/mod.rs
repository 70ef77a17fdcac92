//! The player for lessons and replays. Its panels send [`Request`]s, and one system acts on them.

mod act;
mod bar;
mod clock;
mod commentary;
mod export;
mod form;
mod narrating;
mod panels;
mod replay;
mod rule_heading;
mod speaker;
mod timing;

use std::{ops::Range, path::PathBuf, time::Duration};

use bevy::prelude::*;
pub use replay::Replay;

pub use self::act::leave;
#[cfg(target_family = "wasm")]
pub use self::narrating::Speaking;

use self::{clock::PlaybackClock, export::Export, form::ExportForm, speaker::Speaker, timing::Timing};
use crate::{
    engine::{rules::Switch, script::Remark},
    film::{
        export::ExportJob,
        projection::Projector,
        timeline::{Shot, Viewpoint},
    },
    screens::{
        Screen,
        play::{LessonPreview, ReplayStart, SuspendedGame},
    },
    ui::{Notices, chance_graph::ChanceGraph},
};

pub fn plugin(app: &mut App) {
    app.add_message::<PlayerRequest>()
        .add_message::<TryRule>()
        .add_systems(OnEnter(Screen::Player), replay.run_if(resource_exists::<SuspendedGame>));
    app.add_plugins((act::plugin, panels::plugin));
}

/// Something to watch.
pub struct OpenPlayer {
    replay: Replay,
    /// Where Back leads.
    back: Screen,
    /// A recording to time the lesson to, at once.
    pub recording: Option<PathBuf>,
    from_step: usize,
    from_time: Option<Duration>,
    /// It opens on the form for a video.
    exports: bool,
    comments: bool,
    rule: Option<Switch>,
}

/// What the viewer of a shared rule's film wants to do with that rule.
#[derive(Message)]
pub enum TryRule {
    Play(Switch),
    Change(Switch),
}

impl OpenPlayer {
    pub fn new(replay: Replay, back: Screen) -> Self {
        Self {
            replay,
            back,
            recording: None,
            from_step: 0,
            from_time: None,
            exports: false,
            comments: false,
            rule: None,
        }
    }

    /// It opens paused, with the tools for a commentary.
    pub fn commenting(self) -> Self {
        Self { comments: true, ..self }
    }

    /// The rule's sentences stand above its film.
    pub fn about(self, rule: Switch) -> Self {
        Self { rule: Some(rule), ..self }
    }

    pub fn starting_at(self, time: Duration) -> Self {
        Self { from_time: Some(time), ..self }
    }
}

#[derive(Resource)]
struct PlayerState {
    replay: Replay,
    back: Screen,
    transport: PlaybackClock,
    speaker: Speaker,
    timing: Option<Timing>,
    export: Option<Export>,
    narrating: Option<narrating::Narrating>,
    graph: Option<ChanceGraph>,
    rule: Option<Switch>,
}

#[derive(Message, Clone)]
enum PlayerRequest {
    PlayOrPause,
    Seek(Duration),
    Step(StepDirection),
    Chapter(StepDirection),
    Speed(f64),
    WatchAs(Viewpoint),
    Compare(Option<Switch>),
    Report(Option<Duration>),
    /// On the moment that has these events.
    Remark(Range<usize>, Box<Remark>),
    Narrate(bool),
    Pause,
    EditLesson,
    TakeOver,
    Share,
    Export(ExportJob),
    /// Of the moment that is showing, at that job's size.
    SavePicture(ExportJob),
    CancelExport,
    TimeTo(PathBuf),
    Tap,
    StopTiming,
    Back,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum StepDirection {
    Back,
    On,
}

impl PlayerState {
    /// A cell of the terrain table has been asked for by name, so it plays without its title and its result.
    fn span(&self) -> Range<Duration> {
        match &self.replay.film.shots[..] {
            [title, .., result] if self.back == Screen::TerrainTable => {
                title.end()..result.start - Duration::from_millis(1)
            }
            _ => Duration::ZERO..self.replay.film.length(),
        }
    }
}

impl Command for OpenPlayer {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Self { replay, back, recording, from_step, from_time, exports, comments, rule } = self;
        replay
            .silence
            .iter()
            .for_each(|why| world.resource_mut::<Notices>().tell("This lesson will play without its sound", why));
        let (transport, speaker) = (PlaybackClock::playing_from(Duration::ZERO), Speaker::default());
        let mut player = PlayerState {
            graph: replay.begin_graph(),
            replay,
            back,
            transport,
            speaker,
            timing: None,
            export: None,
            narrating: None,
            rule,
        };
        let film = player.replay.film.clone();
        let asked_for = film.shots.iter().find(|shot| from_step > 0 && shot.place.0 > from_step);
        let start = from_time.or(asked_for.map(|shot| shot.start)).unwrap_or(player.span().start);
        let first_moment = film.shots.iter().find(|shot| comments && shot.moment.is_some());
        let start = first_moment.map_or(start, Shot::settled);
        player.transport.set(start, !exports && !comments);
        world.insert_resource(Projector::new(film.clone(), start));
        world.insert_resource(panels::PlayerDialogs::new(
            exports.then(|| ExportForm::new(&film, world.resource())),
            comments,
        ));
        world.insert_resource(player);
        world.write_message_batch(recording.map(PlayerRequest::TimeTo));
        NextState::set_if_neq(&mut world.resource_mut(), Screen::Player);
    }
}

/// The game screen has put its game aside, to watch that or else the lesson that is being made of it.
fn replay(world: &mut World) -> Result {
    let viewing = match world.remove_resource::<LessonPreview>() {
        Some(LessonPreview { lesson, from_step, exports }) => {
            OpenPlayer { from_step, exports, ..OpenPlayer::new(Replay::lesson(lesson, 0)?, Screen::Play) }
        }
        None => {
            let (game, seat) = world.resource::<SuspendedGame>().for_replay();
            let replay = Replay::of_game(game, seat);
            let from_time = world.remove_resource::<ReplayStart>().map(|start| replay.time_of_entry(start.0));
            OpenPlayer { from_time, ..OpenPlayer::new(replay, Screen::Play) }
        }
    };
    viewing.apply(world);
    Ok(())
}
