//! Work that goes on beside the window, or on every core.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering},
        mpsc,
        mpsc::{Receiver, TryRecvError},
    },
    thread,
};

use rayon::{ThreadPoolBuilder, prelude::*};

/// Long work, which counts its steps and checks between them whether it is still wanted. Dropping it cancels it.
pub struct BackgroundJob<T> {
    progress: Arc<JobProgress>,
    result: Mutex<Receiver<T>>,
}

#[derive(Default)]
pub struct JobProgress {
    pub cancelled: AtomicBool,
    steps: AtomicU64,
}

/// The work panicked.
#[derive(Debug)]
pub struct BrokeDown;

impl JobProgress {
    pub fn step(&self) {
        self.steps.fetch_add(1, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

impl<T: Send + 'static> BackgroundJob<T> {
    /// `on_end` is called once the result can be had.
    pub fn start(
        work: impl FnOnce(&JobProgress) -> T + Send + 'static,
        on_end: impl FnOnce() + Send + 'static,
    ) -> Self {
        let (progress, (sender, result)) = (Arc::<JobProgress>::default(), mpsc::channel());
        let shared = progress.clone();
        thread::spawn(move || {
            // Nobody is listening if the job has been dropped.
            _ = sender.send(work(&shared));
            on_end();
        });
        Self { progress, result: Mutex::new(result) }
    }
}

impl<T> BackgroundJob<T> {
    pub fn steps_done(&self) -> u64 {
        self.progress.steps.load(Ordering::Relaxed)
    }

    pub fn cancel(&self) {
        self.progress.cancelled.store(true, Ordering::Relaxed);
    }

    /// None while it is still going. The result is given only once.
    pub fn result(&mut self) -> Option<Result<T, BrokeDown>> {
        match self.result.get_mut().ok()?.try_recv() {
            Ok(result) => Some(Ok(result)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(BrokeDown)),
        }
    }

    /// Cancels it, and returns once it has cleared up.
    pub fn stop(&mut self) {
        self.cancel();
        _ = self.result.get_mut().map(|result| result.recv());
    }
}

impl<T> Drop for BackgroundJob<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// `work` for each number below `count`, in order, or else an error that stopped the rest. With no number of threads
/// given, there is one for each core.
pub fn in_parallel<T: Send, E: Send>(
    count: u64,
    threads: Option<NonZeroUsize>,
    work: impl Fn(u64) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    match ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get)).build() {
        Ok(pool) => pool.install(|| (0..count).into_par_iter().map(&work).collect()),
        Err(_) => (0..count).map(work).collect(),
    }
}
