//! The table as it is being shown, which lags the umpire's by whatever is still to be animated.

use std::collections::VecDeque;

use bevy::{prelude::*, window::RequestRedraw};

use super::{BlocksRound, EventAnimation, Phase, TableCamera, TableSound, fight::LastRoll};
use crate::{
    engine::{
        prose::{LogLine, LoggedKnowledge},
        umpire::{Event, Manner, View},
    },
    render::paint::{Motion, Scene},
};

/// In seconds.
const LINGERING: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_message::<TableSound>()
        .insert_resource(Tempo(1.0))
        .add_systems(Update, (animate, glide).chain().in_set(Phase::Animate));
}

/// How much faster than usual events are shown.
#[derive(Resource)]
pub struct Tempo(pub f32);

/// While this is present the camera cuts, and there is no smoke or shaking.
#[derive(Resource)]
pub struct ReducedMotion;

#[derive(Component)]
pub struct Stage {
    record: LoggedKnowledge,
    queue: VecDeque<Event>,
    animation: Option<EventAnimation>,
    /// What a film has under way. A film keeps its own time, and so queues nothing.
    motions: Vec<Motion>,
    fight: Option<LastRoll>,
    /// The line of the log that the animation is about.
    news: Option<LogLine>,
    /// Events that have begun to be shown since [`Self::take_shown`].
    shown: Vec<Event>,
    revision: u64,
    cuts: u64,
}

impl Stage {
    /// `bare` has seen nothing yet.
    pub fn new(bare: LoggedKnowledge) -> Self {
        Self {
            record: bare,
            queue: default(),
            animation: None,
            motions: Vec::new(),
            fight: None,
            news: None,
            shown: Vec::new(),
            revision: 0,
            cuts: 0,
        }
    }

    /// Jumps to another seat or moment, keeping nothing of this one.
    pub fn cut(&mut self, bare: LoggedKnowledge, past: impl IntoIterator<Item = Event>) {
        *self = Self { revision: self.revision + 1, cuts: self.cuts + 1, ..Self::new(bare) };
        for event in past {
            self.fight = LastRoll::after(self.fight.take(), &event, &self.record);
            self.record.witness(&event);
        }
    }

    /// Shows an edited table in place of this one, whose map stays until the new is painted.
    pub fn redraft(&mut self, bare: LoggedKnowledge, set_up: impl IntoIterator<Item = Event>) {
        let cuts = self.cuts;
        self.cut(bare, set_up);
        self.cuts = cuts;
    }

    pub fn enqueue(&mut self, events: impl IntoIterator<Item = Event>) {
        self.queue.extend(events);
        self.advance(0.0);
    }

    /// Takes these events in at once, and shows those motions.
    pub fn pose(&mut self, events: &[Event], motions: Vec<Motion>) {
        events.iter().for_each(|event| self.witness(event));
        self.motions = motions;
    }

    pub fn view(&self) -> View<'_> {
        self.record.view()
    }

    pub fn scene(&self, camera: &TableCamera) -> Scene<'_> {
        let motions = self.animation.iter().flat_map(EventAnimation::motions).chain(self.motions.iter().copied());
        let motions =
            motions.filter(|it| !camera.is_calm || !matches!(it, Motion::Effect(..) | Motion::Shaken(..))).collect();
        camera.scene(self.view(), motions)
    }

    pub fn log(&self) -> &[LogLine] {
        &self.record.log.lines
    }

    pub fn animation(&self) -> Option<&EventAnimation> {
        self.animation.as_ref()
    }

    pub fn blocks_round(&self) -> Option<&BlocksRound> {
        if let Some(LastRoll::Blocks(blocks_round)) = &self.fight { Some(blocks_round) } else { None }
    }

    pub fn brigades_roll(&self) -> Option<&Event> {
        if let Some(LastRoll::Brigades(rolled)) = &self.fight { Some(rolled) } else { None }
    }

    pub fn news(&self) -> Option<&LogLine> {
        self.news.as_ref()
    }

    /// The player has moved on from the last find and the last dice.
    pub fn dismiss_news(&mut self) {
        self.news = None;
        self.fight.take_if(|fight| !fight.may_go_on());
    }

    pub fn take_shown(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.shown)
    }

    /// Goes up whenever the view changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn cuts(&self) -> u64 {
        self.cuts
    }

    pub fn is_still(&self) -> bool {
        self.animation.is_none()
    }

    /// Whether nothing but plain moves remains to be shown, so that the player need not wait.
    pub fn is_ready(&self) -> bool {
        let is_plain = |event: &Event| {
            matches!(
                event,
                Event::Moved { manner: Manner::March | Manner::Attack | Manner::SquareUp | Manner::Follow, .. }
                    | Event::Exerted { .. }
                    | Event::Aimed(_)
                    | Event::Overruled { .. }
                    | Event::Disengaged { .. }
                    | Event::Contacted(_)
            )
        };
        self.animation.iter().map(|animation| &animation.event).chain(&self.queue).all(is_plain)
    }

    /// Skips to the next combat, or else to the end.
    pub fn skip(&mut self) {
        self.end_animation();
        while self.queue.front().is_some_and(|next| !matches!(next, Event::CombatOpened { .. })) {
            self.begin_animation();
            self.end_animation();
        }
        self.advance(0.0);
    }

    pub fn advance(&mut self, seconds: f32) {
        self.animation.iter_mut().for_each(|animation| animation.elapsed += seconds);
        while self.animation.as_ref().map_or(!self.queue.is_empty(), |animation| animation.elapsed >= animation.seconds)
        {
            self.end_animation();
            self.begin_animation();
        }
    }

    fn begin_animation(&mut self) {
        let Some(event) = self.queue.pop_front() else { return };
        let mut animation = EventAnimation::of(event, self.view());
        // The last fight of a turn stays up long enough to be read before a curtain falls.
        if matches!(animation.event, Event::TurnBegan { .. } | Event::HalfTurnBegan(_)) && self.fight.is_some() {
            animation.seconds += LINGERING;
        }
        self.fight = LastRoll::after(self.fight.take(), &animation.event, &self.record);
        self.shown.push(animation.event.clone());
        if !animation.tells_at_its_end() {
            let before = self.log().last().cloned();
            self.witness(&animation.event);
            let is_news = animation.seconds > 0.5 && !matches!(animation.event, Event::Moved { .. });
            let told = self.log().last().filter(|&line| is_news && before.as_ref() != Some(line));
            self.news =
                told.cloned().or(self.news.take().filter(|_| !matches!(animation.event, Event::CombatOpened { .. })));
        }
        self.animation = Some(animation);
    }

    fn end_animation(&mut self) {
        let Some(animation) = self.animation.take() else { return };
        if animation.tells_at_its_end() {
            self.witness(&animation.event);
        }
        // A find stays up to be read. The panels already say whose move it is.
        if matches!(
            animation.event,
            Event::ChitDrawn { .. } | Event::TurnBegan { .. } | Event::HalfTurnBegan(_) | Event::Ended(_)
        ) {
            self.news = None;
        }
    }

    fn witness(&mut self, event: &Event) {
        self.record.witness(event);
        self.revision += 1;
    }
}

/// A table that is still asks for no frames, and so sleeps.
fn animate(
    table: Single<(&mut Stage, &mut TableCamera)>,
    (time, tempo): (Res<Time>, Res<Tempo>),
    (mut sounds, mut redraw): (MessageWriter<TableSound>, MessageWriter<RequestRedraw>),
) {
    let (mut stage, mut camera) = table.into_inner();
    let Some(animation) = stage.animation() else { return };
    if let Some(focus) = animation.focus(stage.view()).filter(|_| animation.elapsed == 0.0) {
        camera.reveal(focus);
    }
    // An animation that is skipped is never the one at its start here, and so is silent.
    sounds.write_batch(animation.sound.filter(|_| animation.elapsed == 0.0));
    // The first frame after a sleep is as long as the sleep.
    let seconds = time.delta_secs().min(if animation.elapsed == 0.0 { 0.03 } else { 0.25 });
    stage.advance(seconds * tempo.0);
    redraw.write(RequestRedraw);
}

fn glide(
    mut cameras: Query<&mut TableCamera>,
    time: Res<Time>,
    calm: Option<Res<ReducedMotion>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for mut camera in cameras.iter_mut().filter(|camera| camera.is_gliding() || camera.is_calm != calm.is_some()) {
        camera.is_calm = calm.is_some();
        // The first frame after a sleep is as long as the sleep.
        camera.glide(time.delta_secs_f64().min(0.06));
        redraw.write(RequestRedraw);
    }
}
