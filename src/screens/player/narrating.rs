//! Having a film's lines spoken while the window goes on.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy_egui::egui::{ProgressBar, Ui};

use super::{PlayerRequest, Replay};
use crate::{
    engine::{machine::background::BackgroundJob, save::Folders},
    film::speech::{Narration, NarrationStep, USUAL_VOICE},
    ui::{
        guard::ClickedOnPurpose,
        theme::{BRASS, plain},
        widgets,
    },
};

/// Dropping it stops it.
pub struct Narrating {
    /// Whether the film was playing, and so goes on afterwards.
    pub was_playing: bool,
    step: Arc<Mutex<Option<NarrationStep>>>,
    work: BackgroundJob<Result<Narration, String>>,
}

impl Narrating {
    pub fn start(replay: &Replay, folders: Folders, was_playing: bool) -> Self {
        let (step, lines, names) =
            (Arc::<Mutex<_>>::default(), replay.film.lines.clone(), replay.pronunciations().clone());
        let shared = Arc::clone(&step);
        let work = BackgroundJob::start(
            move |progress| {
                let mut goes_on = |now| {
                    *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(now);
                    !progress.is_cancelled()
                };
                Narration::of(&lines, &names, USUAL_VOICE, &folders, &mut goes_on).map_err(|why| why.to_string())
            },
            || (),
        );
        Self { was_playing, step, work }
    }

    /// None while it is still going.
    pub fn result(&mut self) -> Option<Result<Narration, String>> {
        Some(self.work.result()?.unwrap_or_else(|_| Err("the voice broke down".to_owned())))
    }

    pub fn show(&self, ui: &mut Ui) -> Option<PlayerRequest> {
        let (words, done, all) = match *self.step.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(NarrationStep::Fetching { done, size }) => (
                format!(
                    "Fetching the voice, for this first time only: {} of {} MB",
                    done / 1_000_000,
                    size / 1_000_000
                ),
                done,
                size,
            ),
            Some(NarrationStep::Speaking { done, lines }) => {
                (format!("Speaking line {} of {lines}", done + 1), done, lines)
            }
            None => ("Looking for the voice".to_owned(), 0, 1),
        };
        ui.spacing_mut().item_spacing.y = 12.0;
        ui.add(ProgressBar::new(done as f32 / all.max(1) as f32).fill(BRASS).corner_radius(4).desired_height(22.0));
        ui.label(plain(words));
        ui.ctx().request_repaint_after(Duration::from_millis(300));
        widgets::wide_button(ui, "Cancel", 140.0).clicked_on_purpose().then_some(PlayerRequest::Narrate(false))
    }
}
