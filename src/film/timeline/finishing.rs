//! From the director's shots to a film: their framing, their times, their subtitles and their sound.

use std::{ops::Range, sync::Arc, time::Duration};

use super::{Film, Shot, Subtitle, Voice, director::UnframedShots, framing, shot, subtitles, timing, voice::VoiceLine};
use crate::{film::sound::Clip, render::table::TableSound};

/// The same sound is not made again any sooner, as it would be for a group that moves together.
const LEAST_GAP: Duration = Duration::from_millis(300);

/// What is said, as it is gathered.
#[derive(Default)]
struct Speech {
    subtitles: Vec<Subtitle>,
    card_readings: Vec<Subtitle>,
    voices: Vec<(Range<Duration>, Arc<Clip>)>,
    lines: Vec<String>,
}

impl UnframedShots {
    /// With a length, the shots are stretched to fill it, or hurried unless that would cut the narrator short.
    pub(super) fn finished(self, voice: &Voice, length: Option<Duration>) -> Film {
        let Self { mut shots, captions, mut chapters, setting, pace } = self;
        framing::choose(&mut shots, &setting, pace);
        timing::hold_for_captions(&mut shots, &captions, voice);
        let natural = voice.narrator().map(|_| shots.iter().map(Shot::length).sum()).unwrap_or_default();
        length.into_iter().for_each(|length| timing::fill(&mut shots, length.max(natural)));
        let recording = voice.recording.as_ref().map(|it| (Duration::ZERO..it.clip.length(), it.clip.clone()));
        timing::keep_appointments(&mut shots, recording.as_ref().map(|it| it.0.end).unwrap_or_default());
        for (chapter, run) in chapters.iter_mut().zip(shots.chunk_by(|a, b| a.chapter == b.chapter)) {
            chapter.span = shot::span(run);
        }
        let mut speech = Speech { voices: recording.into_iter().collect(), ..Speech::default() };
        for run in shots.chunk_by(|a, b| a.caption == b.caption) {
            let Some(caption) = run[0].caption.map(|nth| &captions[nth]) else {
                let cards =
                    run.iter().filter_map(|shot| Some((shot.card.as_ref()?, shot.start + shot.glide..shot.end())));
                for (card, span) in cards {
                    let pages = speech.narrate(voice.lines(card.spoken()), span);
                    speech.card_readings.extend(pages);
                }
                continue;
            };
            let span = run[0].start + caption.delay(&run[0])..shot::span(run).end;
            let pages = speech.narrate(voice.lines_for(caption), span.clone());
            speech.subtitles.extend(if pages.is_empty() {
                subtitles::pages(&caption.text, span.clone())
            } else {
                pages
            });
            speech.voices.extend(
                voice
                    .clip_for(caption)
                    .map(|clip| (span.start..span.end.min(span.start + clip.length()), clip.clone())),
            );
        }
        let Speech { subtitles, card_readings, voices, lines } = speech;
        Film { setting, effects: effects(&shots), shots, chapters, subtitles, card_readings, voices, lines }
    }
}

impl Speech {
    /// Lays the lines end to end. Returns their subtitles, of which the last stays up.
    fn narrate(&mut self, lines: Vec<VoiceLine>, span: Range<Duration>) -> Vec<Subtitle> {
        let (mut start, mut pages) = (span.start, Vec::new());
        for VoiceLine { text, length, clip } in lines {
            self.voices.extend(
                clip.filter(|_| start < span.end).map(|clip| (start..span.end.min(start + clip.length()), clip)),
            );
            self.lines.push(text.clone());
            pages.extend((start < span.end).then(|| Subtitle { text, span: start..span.end.min(start + length) }));
            start += length;
        }
        pages.last_mut().into_iter().for_each(|last| last.span.end = span.end);
        pages
    }
}

/// Of a comparison, the side with the rule is heard, or the other if that one has nothing to do.
fn effects(shots: &[Shot]) -> Vec<(Duration, TableSound)> {
    let mut all: Vec<(Duration, TableSound)> = Vec::new();
    for (nth, shot) in shots.iter().enumerate() {
        let cues = shot.panes.iter().rev().map(|pane| &pane.cues).find(|cues| !cues.is_empty()).into_iter().flatten();
        let time =
            |seconds: f32| shot.start + shot.glide + Duration::from_secs_f32(seconds / shot.haste).min(shot.action);
        let own = cues
            .filter(|cue| cue.animation.seconds > 0.0)
            .filter_map(|cue| Some((time(cue.starts), cue.animation.sound?)));
        let has_ended = || shot.panes.iter().any(|pane| pane.strip.has_ended(pane.first));
        let herald = match nth.checked_sub(1).map(|before| &shots[before]) {
            Some(_) if nth + 1 == shots.len() && has_ended() => Some(TableSound::Bugle),
            Some(before) if before.chapter != shot.chapter && shot.card.is_none() => Some(TableSound::Drum),
            _ => None,
        };
        for (time, sound) in herald.map(|it| (shot.start, it)).into_iter().chain(own) {
            let is_an_echo =
                all.iter().rev().take(4).any(|&(last, other)| other == sound && time.abs_diff(last) < LEAST_GAP);
            all.extend((!is_an_echo).then_some((time, sound)));
        }
    }
    all
}
