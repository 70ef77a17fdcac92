//! Having a film's lines spoken while the window goes on.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc, time::Duration};

use bevy_egui::egui::{ProgressBar, Ui};
use serde::{Deserialize, Serialize};

use super::{PlayerRequest, Replay};
use crate::{
    engine::{
        machine::background::{BackgroundJob, JobProgress, JobStatus, Work},
        save::Folders,
    },
    film::{
        sound::Clip,
        speech::{Narration, NarrationStep, USUAL_VOICE},
    },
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
    work: BackgroundJob<Result<SpokenLines, String>>,
}

#[derive(Serialize, Deserialize)]
pub struct Speaking {
    lines: Vec<String>,
    names: BTreeMap<String, String>,
    folders: Folders,
}

#[derive(Serialize, Deserialize)]
pub struct SpokenLines {
    /// Where each is cached.
    clips: Vec<(String, Option<PathBuf>)>,
    unspoken: Vec<String>,
}

impl Work for Speaking {
    type Output = Result<SpokenLines, String>;

    fn run(self, progress: &JobProgress) -> Self::Output {
        let mut goes_on = |step| {
            let (stage, steps, steps_in_all) = match step {
                NarrationStep::Fetching { done, size } => (
                    format!(
                        "Fetching the voice, for this first time only: {} of {} MB",
                        done / 1_000_000,
                        size / 1_000_000
                    ),
                    done,
                    size,
                ),
                NarrationStep::Speaking { done, lines } => {
                    (format!("Speaking line {} of {lines}", done + 1), done, lines)
                }
            };
            progress.change(|status| *status = JobStatus { steps, steps_in_all, stage, interim: String::new() });
            !progress.is_cancelled()
        };
        let Narration { lines, unspoken } =
            Narration::of(&self.lines, &self.names, USUAL_VOICE, &self.folders, &mut goes_on)
                .map_err(|why| why.to_string())?;
        Ok(SpokenLines {
            clips: lines.into_iter().map(|(line, clip)| (line, clip.map(|it| it.path().to_owned()))).collect(),
            unspoken,
        })
    }
}

impl Narrating {
    pub fn start(replay: &Replay, folders: Folders, was_playing: bool) -> Self {
        let (lines, names) = (replay.film.lines.clone(), replay.pronunciations().clone());
        Self { was_playing, work: BackgroundJob::of(Speaking { lines, names, folders }) }
    }

    /// None while it is still going.
    pub fn result(&mut self) -> Option<Result<Narration, String>> {
        let spoken = self.work.result()?.unwrap_or_else(|_| Err("the voice broke down".to_owned()));
        Some(spoken.map(|SpokenLines { clips, unspoken }| Narration {
            lines: clips.into_iter().map(|(line, path)| (line, path.and_then(Clip::kept_in).map(Arc::new))).collect(),
            unspoken,
        }))
    }

    pub fn show(&self, ui: &mut Ui) -> Option<PlayerRequest> {
        let JobStatus { steps: done, steps_in_all: all, stage, .. } = self.work.status();
        let words = if stage.is_empty() { "Looking for the voice" } else { &stage };
        ui.spacing_mut().item_spacing.y = 12.0;
        ui.add(ProgressBar::new(done as f32 / all.max(1) as f32).fill(BRASS).corner_radius(4).desired_height(22.0));
        ui.label(plain(words));
        ui.ctx().request_repaint_after(Duration::from_millis(300));
        widgets::wide_button(ui, "Cancel", 140.0).clicked_on_purpose().then_some(PlayerRequest::Narrate(false))
    }
}
