//! How long each shot lasts.

use std::time::Duration;

use super::{Voice, captioner::Caption, shot::Shot, voice};
use crate::engine::script::PlayHistory;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilmPace {
    /// Every roll and every hit has its own caption.
    Lesson,
    /// A whole combat, or a whole fire phase, has one.
    Battle,
}

impl FilmPace {
    pub fn of(history: &PlayHistory) -> Self {
        if history.script.is_empty() { Self::Battle } else { Self::Lesson }
    }
}

/// How long words must stay up. Subtitles for adults are commonly set at 17 to 20 letters a second.
pub fn reading_time(text: &str, pace: FilmPace) -> Duration {
    let (to_notice, letters_a_second) = match pace {
        FilmPace::Lesson => (0.9, 17.0),
        FilmPace::Battle => (0.5, 20.0),
    };
    Duration::from_secs_f64(to_notice + super::subtitles::length_of(text.chars()) as f64 / letters_a_second)
}

/// Keeps each caption and each card up until it has been read or spoken.
pub fn hold_for_captions(shots: &mut [Shot], captions: &[Caption], voice: &Voice) {
    for shot in &mut *shots {
        shot.rest =
            shot.card.iter().map(|card| voice::length_of(&voice.lines(card.spoken()))).fold(shot.rest, Duration::max);
    }
    for run in shots.chunk_by_mut(|a, b| a.caption == b.caption) {
        let Some(caption) = run[0].caption.map(|caption| &captions[caption]) else { continue };
        let narrated = Some(voice::length_of(&voice.lines_for(caption))).filter(|it| !it.is_zero());
        let spoken = voice.clip_for(caption).map(|clip| clip.length()).or(narrated);
        let needed = spoken.unwrap_or(caption.reading) + caption.delay(&run[0]);
        let lacking = |run: &[Shot]| needed.saturating_sub(run.iter().map(Shot::length).sum());
        // Eyes cannot read and watch at once, but a voice can speak over the action.
        let least = if spoken.is_some() { Duration::ZERO } else { needed.mul_f64(0.55) };
        if caption.leads {
            run[0].rest += lacking(run).clamp(least, needed.mul_f64(0.7));
        }
        run[run.len() - 1].rest += lacking(run);
    }
}

/// Lays the shots end to end, so that each starts when the author said, and the last outlasts the recording.
pub fn keep_appointments(shots: &mut [Shot], recording: Duration) {
    let (mut clock, mut first) = (Duration::ZERO, 0);
    while first < shots.len() {
        let next = (first + 1..shots.len()).find(|&nth| shots[nth].appointment.is_some()).unwrap_or(shots.len());
        let natural: Duration = shots[first..next].iter().map(Shot::length).sum();
        let due = shots.get(next).and_then(|shot| shot.appointment).unwrap_or(recording.max(clock + natural));
        fit(&mut shots[first..next], due.saturating_sub(clock));
        for shot in &mut shots[first..next] {
            shot.start = clock;
            clock = shot.end();
        }
        first = next;
    }
}

/// Time to spare goes to every shot, by its length.
pub fn fill(shots: &mut [Shot], length: Duration) {
    let natural: Duration = shots.iter().map(Shot::length).sum();
    let stretch = length.saturating_sub(natural).div_duration_f64(natural.max(Duration::from_secs(1)));
    shots.iter_mut().for_each(|shot| shot.rest += shot.length().mul_f64(stretch));
    fit(shots, length);
}

/// How much of `whole` there is in `part`, from 0 to 1.
pub fn share(part: Duration, whole: Duration) -> f64 {
    if part < whole { part.div_duration_f64(whole) } else { 1.0 }
}

/// Too little time is taken first from the rests, and then by playing faster.
fn fit(shots: &mut [Shot], available: Duration) {
    let busy: Duration = shots.iter().map(|shot| shot.glide + shot.action).sum();
    let resting: Duration = shots.iter().map(|shot| shot.rest).sum();
    let (of_action, of_rest) = (share(available, busy), share(available.saturating_sub(busy), resting));
    for shot in &mut *shots {
        (shot.glide, shot.action) = (shot.glide.mul_f64(of_action), shot.action.mul_f64(of_action));
        (shot.rest, shot.haste) = (shot.rest.mul_f64(of_rest), 1.0 / of_action.max(1e-6) as f32);
    }
    let spare = available.saturating_sub(shots.iter().map(Shot::length).sum());
    shots.last_mut().into_iter().for_each(|last| last.rest += spare);
}
