//! Exporting a video in the background.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
    thread,
    thread::JoinHandle,
    time::{Duration, Instant},
};

use bevy_egui::egui::{ProgressBar, Ui};

use super::Request;
use crate::{
    film::export::{Error, Job},
    ui::{
        theme::{BRASS, DIM, plain},
        widgets,
    },
};

/// How often the window is woken to move the progress bar. Each frame that it draws slows the export.
const WAKING: Duration = Duration::from_millis(500);

/// Dropped, it is cancelled, and waited for so that it can clear up.
pub struct Export {
    pub job: Job,
    done: Arc<AtomicU32>,
    cancelled: Arc<AtomicBool>,
    ended: Arc<AtomicBool>,
    worker: Option<JoinHandle<Result<(), Error>>>,
}

impl Export {
    pub fn start(job: Job, wake: impl Fn() + Send + 'static) -> Self {
        let (done, cancelled, ended) =
            (Arc::<AtomicU32>::default(), Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
        let shared = (job.clone(), done.clone(), cancelled.clone(), ended.clone());
        let worker = thread::spawn(move || {
            let ((job, done, cancelled, ended), mut woken) = (shared, Instant::now());
            let exported = job.export(&cancelled, |frames| {
                done.store(frames, Ordering::Relaxed);
                if woken.elapsed() > WAKING {
                    woken = Instant::now();
                    wake();
                }
            });
            ended.store(true, Ordering::Relaxed);
            wake();
            exported
        });
        Self { job, done, cancelled, ended, worker: Some(worker) }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// None while it is still going.
    pub fn result(&mut self) -> Option<Result<(), Error>> {
        let worker = self.worker.take_if(|worker| self.ended.load(Ordering::Relaxed) || worker.is_finished())?;
        Some(worker.join().unwrap_or_else(|_| Err(Error::Drawing("the graphics adapter gave up".to_owned()))))
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Request> {
        let (done, frames) = (self.done.load(Ordering::Relaxed), self.job.frames());
        ui.spacing_mut().item_spacing.y = 12.0;
        ui.label(plain(self.job.output.display().to_string()).color(DIM));
        ui.add(ProgressBar::new(done as f32 / frames as f32).fill(BRASS).corner_radius(4).desired_height(22.0));
        ui.label(plain(format!("Frame {done} of {frames}")));
        widgets::wide_button(ui, "Cancel", 140.0).clicked().then_some(Request::CancelExport)
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        self.cancel();
        _ = self.worker.take().map(JoinHandle::join);
    }
}
