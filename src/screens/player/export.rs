//! Exporting a video in the background.

use std::time::Duration;

use bevy_egui::egui::{ProgressBar, Ui};

use super::PlayerRequest;
use crate::{
    engine::{
        machine::{
            background::{BackgroundJob, JobProgress},
            time::Instant,
        },
        save::Folders,
    },
    film::export::{Error, ExportJob, Exported},
    ui::{
        guard::ClickedOnPurpose,
        theme::{BRASS, DIM, plain},
        widgets,
    },
};

/// How often the window is woken to move the progress bar. Each frame that it draws slows the export.
const WAKING: Duration = Duration::from_millis(500);

/// Dropped, it is cancelled, and waited for so that it can clear up.
pub struct Export {
    pub job: ExportJob,
    work: BackgroundJob<Result<Exported, Error>>,
}

impl Export {
    pub fn start(job: ExportJob, folders: Folders, wake: impl Fn() + Clone + Send + 'static) -> Self {
        let (own, on_end) = (job.clone(), wake.clone());
        let work = async move |progress: &JobProgress| {
            let mut woken = Instant::now();
            own.export(&folders, &progress.cancelled, |_| {
                progress.step();
                if woken.elapsed() > WAKING {
                    woken = Instant::now();
                    wake();
                }
            })
            .await
        };
        Self { job, work: BackgroundJob::in_steps(work, on_end) }
    }

    pub fn cancel(&self) {
        self.work.cancel();
    }

    /// None while it is still going.
    pub fn result(&mut self) -> Option<Result<Exported, Error>> {
        Some(self.work.result()?.unwrap_or(Err(Error::Drawing)))
    }

    pub fn show(&self, ui: &mut Ui) -> Option<PlayerRequest> {
        let (done, frames) = (self.work.steps_done(), self.job.frames());
        ui.spacing_mut().item_spacing.y = 12.0;
        ui.label(plain(self.job.output.display().to_string()).color(DIM));
        ui.add(ProgressBar::new(done as f32 / frames as f32).fill(BRASS).corner_radius(4).desired_height(22.0));
        ui.label(plain(format!("Frame {done} of {frames}")));
        widgets::wide_button(ui, "Cancel", 140.0).clicked_on_purpose().then_some(PlayerRequest::CancelExport)
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        self.work.stop();
    }
}
