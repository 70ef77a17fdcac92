//! The player for lessons and replays. Its panels send [`Request`]s, and one system acts on them.

mod act;
mod bar;
mod export;
mod form;
mod panels;
mod playback;
mod programme;
mod speaker;
mod timing;
mod transport;

use std::{ops::Range, path::PathBuf, time::Duration};

use bevy::prelude::*;
pub use programme::Programme;

use self::{export::Export, form::Form, playback::Playback, speaker::Speaker, timing::Timing, transport::Transport};
use crate::{
    engine::rules::Switch,
    film::{export::Job, projection::Projector, timeline::Viewpoint},
    screens::{
        Screen,
        play::{Adjourned, Screening},
    },
    ui::Notices,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Request>().add_systems(OnEnter(Screen::Studio), replay.run_if(resource_exists::<Adjourned>));
    app.add_plugins((act::plugin, panels::plugin));
}

/// Something to watch.
pub struct Viewing {
    programme: Programme,
    /// Where Back leads.
    back: Screen,
    /// A recording to time the lesson to, at once.
    pub recording: Option<PathBuf>,
    from_step: usize,
    /// It opens on the form for a video.
    exports: bool,
}

impl Viewing {
    pub fn new(programme: Programme, back: Screen) -> Self {
        Self { programme, back, recording: None, from_step: 0, exports: false }
    }
}

#[derive(Resource)]
struct Studio {
    programme: Programme,
    back: Screen,
    transport: Transport,
    speaker: Speaker,
    timing: Option<Timing>,
    export: Option<Export>,
}

#[derive(Message, Clone)]
enum Request {
    PlayOrPause,
    Seek(Duration),
    Step(Way),
    Chapter(Way),
    Speed(f64),
    WatchAs(Viewpoint),
    Compare(Option<Switch>),
    TakeOver,
    Export(Job),
    CancelExport,
    TimeTo(PathBuf),
    Tap,
    StopTiming,
    Back,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Back,
    On,
}

impl Studio {
    /// A cell of the terrain table has been asked for by name, so it plays without its title and its result.
    fn span(&self) -> Range<Duration> {
        match &self.programme.film.shots[..] {
            [title, .., result] if self.back == Screen::TerrainTable => {
                title.end()..result.start - Duration::from_millis(1)
            }
            _ => Duration::ZERO..self.programme.film.length(),
        }
    }
}

impl Command for Viewing {
    type Out = ();

    fn apply(self, world: &mut World) {
        let Self { programme, back, recording, from_step, exports } = self;
        programme
            .silence
            .iter()
            .for_each(|why| world.resource_mut::<Notices>().tell("This lesson will play without its sound", why));
        let (transport, speaker) = (Transport::playing_from(Duration::ZERO), Speaker::default());
        let mut studio = Studio { programme, back, transport, speaker, timing: None, export: None };
        let film = studio.programme.film.clone();
        let asked_for = film.shots.iter().find(|shot| from_step > 0 && shot.place.0 > from_step);
        let start = asked_for.map_or(studio.span().start, |shot| shot.start);
        studio.transport.set(start, !exports);
        world.insert_resource(Projector::new(film.clone(), start));
        world.insert_resource(panels::Dialogs::new(exports.then(|| Form::new(&film, world.resource()))));
        world.insert_resource(studio);
        world.write_message_batch(recording.map(Request::TimeTo));
        NextState::set_if_neq(&mut world.resource_mut(), Screen::Studio);
    }
}

/// The game screen has put its game aside, to watch that or else the lesson that is being made of it.
fn replay(world: &mut World) -> Result {
    let viewing = match world.remove_resource::<Screening>() {
        Some(Screening { lesson, from_step, exports }) => {
            Viewing { from_step, exports, ..Viewing::new(Programme::lesson(lesson, 0)?, Screen::Play) }
        }
        None => {
            let (game, seat) = world.resource::<Adjourned>().for_replay();
            Viewing::new(Programme::replay(game, seat), Screen::Play)
        }
    };
    viewing.apply(world);
    Ok(())
}
