//! Keeping a film's sound in step with the player.

use std::sync::Arc;

use super::clock::PlaybackClock;
use crate::film::{
    sound::{Playing, Soundtrack, Speakers},
    timeline::Film,
};

#[derive(Default)]
pub struct Speaker {
    /// With the film, the clock and the volume that it was started for.
    playing: Option<(Arc<Film>, PlaybackClock, f32, Playing)>,
}

impl Speaker {
    /// `output` is None if there is nothing to hear it by. `track` is what goes with that film.
    pub fn follow(
        &mut self,
        film: &Arc<Film>,
        clock: PlaybackClock,
        output: Option<(&Speakers, f32)>,
        track: impl FnOnce() -> Soundtrack,
    ) {
        let output = output.filter(|_| clock.is_playing());
        self.playing.take_if(|(own, set, volume, _)| {
            !Arc::ptr_eq(own, film) || *set != clock || Some(*volume) != output.map(|it| it.1)
        });
        if let Some((speakers, volume)) = output.filter(|_| self.playing.is_none()) {
            self.playing =
                Some((film.clone(), clock, volume, speakers.play(track(), clock.time(), clock.speed, volume)));
        }
    }
}
