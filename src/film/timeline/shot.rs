//! What a film is made of.

use std::{ops::Range, sync::Arc, time::Duration};

use super::{Annotations, Card, SeatTrack};
use crate::{
    engine::{geometry::Bounds, rules::Switch},
    render::table::EventAnimation,
    ui::chalk::Mark,
};

/// The camera glides, then the action plays, and then all is still until the next shot.
#[derive(Clone)]
pub struct Shot {
    pub start: Duration,
    pub glide: Duration,
    pub action: Duration,
    pub rest: Duration,
    /// How much faster than its beats the action plays.
    pub haste: f32,
    /// The second of the author's recording at which it must start.
    pub appointment: Option<Duration>,

    /// One, or the sides without and with a rule.
    pub panes: Vec<Pane>,
    pub compared: Option<Switch>,
    pub card: Option<Card>,
    pub caption: Option<usize>,
    /// What happens, in the umpire's words, whether or not they are the caption.
    pub told: String,
    pub chalk: Vec<Mark>,
    /// The last of the chalk marks is drawn as the action.
    pub chalking: bool,

    pub aim: CameraAim,
    /// What the camera must show.
    pub framing: Bounds,
    /// The part of that which a narrow picture may not crop. None if it may crop any.
    pub essential: Option<Bounds>,

    pub chapter: usize,
    /// The step of the script that starts with this shot.
    pub step: Option<usize>,
    /// The script's step and the journal's entry, which are the same in any cut.
    pub place: (usize, usize),
    /// The events of the whole journal that it shows, if it is one moment of a saved game.
    pub moment: Option<Range<usize>>,
}

/// What the camera is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CameraAim {
    /// Where things happen.
    pub action: Option<Bounds>,
    /// The author's own choice, which has a width and no height.
    pub look: Option<Bounds>,
    /// What a commentary holds it on, whatever happens elsewhere.
    pub held: Option<Bounds>,
    pub whole_table: bool,
    /// It shows what came of the shot before, from the same place.
    pub follows_on: bool,
}

/// One table during one shot.
#[derive(Clone)]
pub struct Pane {
    pub strip: Arc<SeatTrack>,
    /// How many of the strip's events came before.
    pub first: usize,
    /// One for each event from then on.
    pub cues: Vec<EventCue>,
    /// What is shown until the first cue.
    pub annotations: Arc<Annotations>,
    /// In a comparison: how this side comes out of the shot, if the other comes out differently.
    pub verdict: String,
    pub verdict_before: String,
    /// In a comparison: why this side holds.
    pub notice: Option<String>,
}

#[derive(Clone)]
pub struct EventCue {
    pub animation: EventAnimation,
    /// In seconds of the action. A move may be taken in before it starts, to play beside others.
    pub starts: f32,
    pub taken_in: f32,
    pub annotations: Arc<Annotations>,
}

impl Shot {
    pub fn length(&self) -> Duration {
        self.glide + self.action + self.rest
    }

    pub fn end(&self) -> Duration {
        self.start + self.length()
    }

    /// A time at which all of it has happened.
    pub fn settled(&self) -> Duration {
        self.end().saturating_sub((self.rest / 2).max(Duration::from_micros(1)))
    }

    pub fn has_exhibit(&self) -> bool {
        self.dressings().any(|annotations| annotations.exhibit.is_some())
            || self.panes.iter().any(|pane| pane.notice.is_some())
    }

    pub fn has_odds(&self) -> bool {
        self.dressings().any(|annotations| annotations.odds.get().is_some())
    }

    fn dressings(&self) -> impl Iterator<Item = &Arc<Annotations>> {
        self.panes.iter().flat_map(|pane| pane.cues.iter().map(|cue| &cue.annotations).chain([&pane.annotations]))
    }
}

impl Pane {
    pub fn seconds(&self) -> f32 {
        self.cues.iter().map(|cue| cue.starts + cue.animation.seconds).fold(0.0, f32::max)
    }
}

pub fn span(shots: &[Shot]) -> Range<Duration> {
    shots.first().map(|shot| shot.start).unwrap_or_default()..shots.last().map(Shot::end).unwrap_or_default()
}
