//! Work that goes on beside the window, or on every core.

#[cfg(not(target_family = "wasm"))]
mod on_threads;
#[cfg(target_family = "wasm")]
mod on_workers;

use std::{
    collections::HashMap,
    num::NonZeroUsize,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, TryRecvError},
    },
};

#[cfg(not(target_family = "wasm"))]
pub use on_threads::{block_on, breathe, pause};
#[cfg(target_family = "wasm")]
pub use on_workers::{breathe, pause, serve};
use rayon::{ThreadPoolBuilder, prelude::*};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Work that shares no memory with the window, and so can be sent to one of a browser's workers.
pub trait Work: Serialize + DeserializeOwned + Send + 'static {
    type Output: Serialize + DeserializeOwned + Send + 'static;

    fn run(self, progress: &JobProgress) -> Self::Output;
}

/// Long work, which counts its steps and checks between them whether it is still wanted. Dropping it cancels it.
pub struct BackgroundJob<T> {
    progress: Arc<JobProgress>,
    result: Mutex<Receiver<T>>,
    #[cfg(target_family = "wasm")]
    worker: Option<u32>,
}

#[derive(Default)]
pub struct JobProgress {
    pub cancelled: AtomicBool,
    status: Mutex<JobStatus>,
    /// In a worker, it tells the window of each change.
    listener: Option<fn(&JobStatus)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct JobStatus {
    pub steps: u64,
    /// These are for work that goes in stages, and learns the length of each as it comes to it.
    pub steps_in_all: u64,
    pub stage: String,
    /// What the work has to show so far, as RON.
    pub interim: String,
}

/// The work panicked.
#[derive(Debug)]
pub struct BrokeDown;

impl JobProgress {
    pub fn step(&self) {
        self.change(|status| status.steps += 1);
    }

    pub fn change(&self, change: impl FnOnce(&mut JobStatus)) {
        let mut status = self.status.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut status);
        self.listener.inspect(|listener| listener(&status));
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

impl<T> BackgroundJob<T> {
    pub fn steps_done(&self) -> u64 {
        self.status().steps
    }

    pub fn status(&self) -> JobStatus {
        self.progress.status.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn cancel(&self) {
        self.progress.cancelled.store(true, Ordering::Relaxed);
        #[cfg(target_family = "wasm")]
        self.worker.into_iter().for_each(super::browser::cancel);
    }

    /// None while it is still going. The result is given only once.
    pub fn result(&mut self) -> Option<Result<T, BrokeDown>> {
        match self.result.get_mut().ok()?.try_recv() {
            Ok(result) => Some(Ok(result)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(BrokeDown)),
        }
    }

    /// Cancels it, and returns once it has cleared up. A page has nothing to clear up, and may not wait.
    pub fn stop(&mut self) {
        self.cancel();
        if !super::IS_A_BROWSER {
            _ = self.result.get_mut().map(|result| result.recv());
        }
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
    let mut results = Vec::new();
    in_order(count, threads, work, |result| {
        results.push(result);
        true
    })?;
    Ok(results)
}

/// The same, but `take` has each result as soon as it has had those before, and says whether to go on.
pub fn in_order<T: Send, E: Send>(
    count: u64,
    threads: Option<NonZeroUsize>,
    work: impl Fn(u64) -> Result<T, E> + Sync,
    mut take: impl FnMut(T) -> bool,
) -> Result<(), E> {
    let mut drain = |results: &mut dyn Iterator<Item = Result<T, E>>| {
        results.map(|result| result.map(&mut take)).find(|it| !matches!(it, Ok(true))).transpose().map(drop)
    };
    // A page has no threads.
    let Ok(pool) = ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZeroUsize::get)).build() else {
        return drain(&mut (0..count).map(work));
    };
    pool.in_place_scope(|scope| {
        let ((sender, results), work, mut early) = (mpsc::channel(), &work, HashMap::new());
        // A send fails once nobody is listening, which stops the rest.
        scope
            .spawn(move |_| _ = (0..count).par_bridge().panic_fuse().try_for_each(|nth| sender.send((nth, work(nth)))));
        drain(&mut (0..count).map_while(|nth| {
            loop {
                if let Some(result) = early.remove(&nth) {
                    return Some(result);
                }
                early.extend([results.recv().ok()?]);
            }
        }))
    })
}
