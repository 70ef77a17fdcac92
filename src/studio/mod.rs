//! The player for lessons and replays. Its panels send [`Request`]s, and one system acts on them.

mod act;
mod bar;
mod export;
mod panels;
mod programme;
mod speaker;
mod timing;
mod transport;

use std::{ops::Range, path::PathBuf, time::Duration};

use bevy::prelude::*;
pub use programme::Programme;

use self::{export::Export, speaker::Speaker, timing::Timing, transport::Transport};
use crate::{
    film::Viewpoint,
    play::{Adjourned, Screen},
    projection::Projector,
    rules::Switch,
    ui::Notices,
    video::Job,
};

pub fn plugin(app: &mut App) {
    app.add_message::<Request>().add_systems(OnEnter(Screen::Studio), replay.run_if(resource_exists::<Adjourned>));
    app.add_plugins((act::plugin, panels::plugin));
}

/// Something to watch.
pub struct Viewing {
    pub programme: Programme,
    /// Where Back leads.
    pub back: Screen,
    /// A recording to time the lesson to, at once.
    pub recording: Option<PathBuf>,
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
        let Self { programme, back, recording } = self;
        programme
            .silence
            .iter()
            .for_each(|why| world.resource_mut::<Notices>().tell("This lesson will play without its sound", why));
        let (transport, speaker) = (Transport::playing_from(Duration::ZERO), Speaker::default());
        let mut studio = Studio { programme, back, transport, speaker, timing: None, export: None };
        let start = studio.span().start;
        studio.transport.set(start, true);
        world.insert_resource(Projector::new(studio.programme.film.clone(), start));
        world.insert_resource(panels::Dialogs::default());
        world.insert_resource(studio);
        world.write_message_batch(recording.map(Request::TimeTo));
        NextState::set_if_neq(&mut world.resource_mut(), Screen::Studio);
    }
}

/// The game screen has put its game aside, to be watched.
fn replay(mut commands: Commands, adjourned: Res<Adjourned>) {
    let (game, seat) = adjourned.for_replay();
    commands.queue(Viewing { programme: Programme::replay(game, seat), back: Screen::Play, recording: None });
}
