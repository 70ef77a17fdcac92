//! A film at one instant.

use std::time::Duration;

use super::{Annotations, Film, Pane, Shot, timing::share};
use crate::{
    engine::{scenario::PieceId, umpire::Event},
    render::{paint::Motion, table::EventAnimation},
};

/// How long a card takes to come or go.
const FADE: Duration = Duration::from_millis(200);
/// Dice tumble in so many jerks, and are still for the last quarter of their beat.
const TUMBLES: f32 = 12.0;

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub index: usize,
    pub shot: &'a Shot,
    /// Where the camera is coming from.
    pub before: &'a Shot,
    /// How far it has come, from 0 to 1.
    pub glide: f64,
    /// Seconds of the action, which has not begun while this is None.
    pub elapsed: Option<f32>,
    pub card_opacity: f32,
    pub caption: Option<&'a str>,
}

/// One table at one instant.
pub struct TableMoment<'a> {
    /// How many of its strip's events it has taken in.
    pub heard: usize,
    pub motions: Vec<Motion>,
    pub annotations: &'a Annotations,
    /// How far the dice have rolled, or the marker has turned, from 0 to 1.
    pub rolling: f32,
    /// The block that is taking hits, and how many have landed.
    pub landing: Option<(PieceId, usize)>,
}

/// Equal moments look the same.
impl PartialEq for Moment<'_> {
    fn eq(&self, other: &Self) -> bool {
        let looks = |it: &Self| (it.index, it.glide, it.card_opacity, it.chalked(), it.is_settled(), it.caption);
        let table = |it: &Self, nth: usize| {
            let TableMoment { heard, motions, annotations, rolling, landing } = it.table_moment(&it.shot.panes[nth]);
            (heard, motions, std::ptr::from_ref(annotations), rolling, landing)
        };
        looks(self) == looks(other) && (0..self.shot.panes.len()).all(|nth| table(self, nth) == table(other, nth))
    }
}

impl Film {
    pub fn at(&self, time: Duration) -> Moment<'_> {
        let index = self.shots.partition_point(|shot| shot.start <= time).max(1) - 1;
        let (shot, is_last) = (&self.shots[index], index + 1 == self.shots.len());
        let into = time.saturating_sub(shot.start);
        let glide = share(into, shot.glide);
        let elapsed = into.checked_sub(shot.glide).map(|acted| match acted < shot.action {
            true => acted.as_secs_f32() * shot.haste,
            false => f32::INFINITY,
        });
        // The film neither opens nor closes on a fade, and one card gives way to the next without one.
        let has_card = |nth: usize| self.shots.get(nth).is_some_and(|shot| shot.card.is_some());
        let coming = if index == 0 || has_card(index - 1) { 1.0 } else { share(into, FADE) };
        let going = if is_last || has_card(index + 1) { 1.0 } else { share(shot.end().saturating_sub(time), FADE) };
        let page = self.subtitles.get(self.subtitles.partition_point(|page| page.span.end <= time));
        Moment {
            index,
            shot,
            before: &self.shots[index.saturating_sub(1)],
            glide: glide * glide * (3.0 - 2.0 * glide),
            elapsed,
            card_opacity: if shot.card.is_some() { coming.min(going) as f32 } else { 0.0 },
            caption: page.filter(|page| page.span.contains(&time)).map(|page| page.text.as_str()),
        }
    }
}

impl<'a> Moment<'a> {
    pub fn table_moment(&self, pane: &'a Pane) -> TableMoment<'a> {
        let Some(now) = self.elapsed else {
            // A panel that is sliding in already has its dice in the air.
            let coming = pane
                .cues
                .iter()
                .map(|cue| &cue.annotations)
                .find(|it| it.exhibit.is_some())
                .filter(|_| pane.annotations.exhibit.is_none());
            return TableMoment {
                heard: pane.first,
                motions: Vec::new(),
                annotations: coming.unwrap_or(&pane.annotations),
                rolling: if coming.is_some() { 0.0 } else { 1.0 },
                landing: None,
            };
        };
        let heard = pane.cues.iter().take_while(|cue| cue.taken_in <= now).count();
        // A move that has been taken in holds its piece at the start until it is under way.
        let unfinished = pane
            .cues
            .iter()
            .filter(|cue| cue.starts.min(cue.taken_in) <= now && now < cue.starts + cue.animation.seconds);
        let mut beats: Vec<_> = unfinished
            .map(|cue| EventAnimation { elapsed: (now - cue.starts).max(0.0), ..cue.animation.clone() })
            .collect();
        beats.sort_by_key(|animation| !matches!(animation.event, Event::Moved { .. }));
        let begun = pane.cues.iter().take_while(|cue| cue.starts.min(cue.taken_in) <= now).last();
        TableMoment {
            heard: pane.first + heard,
            motions: beats.iter().flat_map(EventAnimation::motions).collect(),
            annotations: begun.map_or(&pane.annotations, |cue| &cue.annotations),
            rolling: beats.iter().find(|animation| reveals(&animation.event)).map_or(1.0, |animation| match animation
                .share()
            {
                share @ ..0.75 => (share * TUMBLES).floor() / TUMBLES,
                _ => 1.0,
            }),
            landing: beats.iter().find_map(|animation| match animation.event {
                Event::HitsTaken { piece, .. } => Some((piece, animation.hits_landed())),
                _ => None,
            }),
        }
    }

    /// How much of the last chalk mark has been drawn, from 0 to 1.
    pub fn chalked(&self) -> f32 {
        let drawn = |seconds: f32| (seconds / self.shot.haste / self.shot.action.as_secs_f32().max(0.001)).min(1.0);
        if self.shot.chalking { self.elapsed.map_or(0.0, drawn) } else { 1.0 }
    }

    /// Whether all that happens in the shot has happened.
    pub fn is_settled(&self) -> bool {
        self.elapsed == Some(f32::INFINITY)
    }
}

/// Whether an event has dice or a number to show, as it goes.
fn reveals(event: &Event) -> bool {
    match event {
        Event::RoundRolled { .. }
        | Event::MeleeRolled { .. }
        | Event::Maneuvered { .. }
        | Event::VolleyFired { .. }
        | Event::Disclosed { .. } => true,
        Event::WorksShown { dice, .. } | Event::TrailShown { dice, .. } => !dice.is_empty(),
        _ => false,
    }
}
