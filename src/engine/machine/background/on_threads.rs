//! Background work on the desktop, where each job has a thread.

use std::{
    pin::pin,
    sync::{Arc, Mutex, mpsc},
    task::{Context, Poll, Waker},
    thread,
    time::Duration,
};

use super::{BackgroundJob, JobProgress, Work};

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

    pub fn of(work: impl Work<Output = T>) -> Self {
        Self::start(|progress| work.run(progress), || ())
    }

    /// For work that needs the window's memory. It must call [`breathe`] often.
    pub fn in_steps(
        work: impl AsyncFnOnce(&JobProgress) -> T + Send + 'static,
        on_end: impl FnOnce() + Send + 'static,
    ) -> Self {
        Self::start(|progress| block_on(work(progress)), on_end)
    }
}

/// Lets a page draw and listen, if it has not lately. A thread keeps nobody waiting.
pub async fn breathe() {}

/// A short wait for something that goes on elsewhere.
pub async fn pause() {
    thread::sleep(Duration::from_millis(2));
}

/// For work that awaits only those two.
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("nothing that it awaits is ever pending on a thread"),
    }
}
