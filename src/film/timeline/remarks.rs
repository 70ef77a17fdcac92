//! Showing one moment of a saved game as its commentary would have it.

use std::{ops::Range, time::Duration};

use super::{director::Director, incident::Incident, one_line};
use crate::{
    engine::{geometry::Bounds, script::Interest},
    ui::chalk::Mark,
};

/// Chalk needs time to be looked at, and a moment that is dropped time to be found again in the player.
const LOOKING: Duration = Duration::from_millis(1500);
const PASSING: f32 = 0.25;
/// In inches.
const SMALLEST_VIEW: f64 = 3.0;

impl Director<'_> {
    /// `words` are a report's, which the author's own come before.
    pub fn show_with_remarks(&mut self, incident: &Incident, words: Option<&str>) {
        let moment = self.tables[0].strip.in_the_journal(&incident.events);
        let (remark, first) = (self.commentary.on(&moment), self.shots.len());
        if !remark.chapter.trim().is_empty() {
            self.open_chapter(None, one_line(&remark.chapter)).is_named = true;
        }
        if remark.interest == Interest::Dropped {
            self.pass_over(incident.events.clone(), PASSING);
        } else {
            self.chalk = remark
                .arrows
                .iter()
                .copied()
                .map(Mark::Arrow)
                .chain(remark.rings.iter().copied().map(Mark::Ring))
                .collect();
            let own = Some(remark.caption.as_str()).filter(|it| !it.trim().is_empty());
            self.show(&[Some(incident)], &[None], own.or(words));
        }
        let has_chalk = !std::mem::take(&mut self.chalk).is_empty();
        if let Some(shot) = self.shots.get_mut(first) {
            shot.moment = Some(moment);
            shot.rest += if has_chalk { LOOKING } else { Duration::ZERO };
            shot.aim.held = remark
                .camera
                .map(Bounds::of)
                .map(|it| it.grown((SMALLEST_VIEW - it.size().min_element()).max(0.0) / 2.0));
            words.into_iter().for_each(|words| words.clone_into(&mut shot.told));
        }
    }

    /// With no word, and no move of the camera.
    pub fn pass_over(&mut self, events: Range<usize>, seconds: f32) {
        let pane = self.tables[0].pass(events, seconds, false).pane;
        self.captioner.clear();
        let (action, shot) = (Duration::from_secs_f32(pane.seconds().max(PASSING)), self.shot());
        (shot.panes, shot.action) = (vec![pane], action);
    }
}
