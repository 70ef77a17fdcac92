//! A film's sounds, each played when the player comes to it.

use super::{Playback, PlaybackClock};
use crate::film::{export::Error, timeline::Film};

/// Keeps a film's sound in step with the player.
#[derive(Default)]
pub struct Speaker {
    /// Which of the film's sounds, and for which setting of the clock.
    playing: Option<(usize, PlaybackClock, Playback)>,
    broken: bool,
}

impl Speaker {
    /// A failure is returned once, and the film goes on in silence.
    pub fn follow(&mut self, film: &Film, transport: PlaybackClock) -> Result<(), Error> {
        let time = transport.time();
        let due = film.sounds.iter().position(|(start, sound)| (*start..*start + sound.length).contains(&time));
        let due = due.filter(|_| transport.is_playing() && !self.broken);
        self.playing.take_if(|(nth, set, _)| Some(*nth) != due || *set != transport);
        let followed = match (&mut self.playing, due) {
            (Some((.., playback)), _) => playback.time().map(drop),
            (None, Some(nth)) => {
                let (start, sound) = &film.sounds[nth];
                Playback::start(&sound.path, time - *start, transport.speed)
                    .map(|it| self.playing = Some((nth, transport, it)))
            }
            _ => Ok(()),
        };
        followed.inspect_err(|_| (self.playing, self.broken) = (None, true))
    }

    pub fn stop(&mut self) {
        self.playing = None;
    }
}
