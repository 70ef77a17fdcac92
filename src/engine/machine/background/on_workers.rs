//! Background work in a browser: on a worker that has its own copy of the program, or in steps between frames.

use std::{
    any::type_name,
    cell::Cell,
    sync::{Arc, Mutex, mpsc},
    time::Duration,
};

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::{BackgroundJob, JobProgress, JobStatus, Work};
use crate::engine::machine::{browser, time::Instant};

/// How long work may keep the page from drawing.
const LONGEST_STEP: Duration = Duration::from_millis(60);

impl<T: Send + 'static> BackgroundJob<T> {
    pub fn of<W: Work<Output = T>>(work: W) -> Self
    where
        T: serde::de::DeserializeOwned,
    {
        let (progress, (sender, result)) = (Arc::<JobProgress>::default(), mpsc::channel());
        let (shared, mut sender) = (progress.clone(), Some(sender));
        let hear = Closure::<dyn FnMut(String, bool)>::new(move |text: String, is_the_end: bool| {
            if is_the_end {
                // A worker that broke down sends nothing that can be read, and the sender goes without a word.
                _ = sender.take().zip(ron::from_str(&text).ok()).map(|(sender, output)| sender.send(output));
            } else if let Ok(now) = ron::from_str(&text) {
                shared.change(|status| *status = now);
            }
        });
        let worker = browser::begin(
            type_name::<W>(),
            &ron::to_string(&work).unwrap_or_default(),
            hear.into_js_value().unchecked_ref(),
        );
        Self { progress, result: Mutex::new(result), worker: Some(worker) }
    }

    pub fn in_steps(
        work: impl AsyncFnOnce(&JobProgress) -> T + Send + 'static,
        on_end: impl FnOnce() + Send + 'static,
    ) -> Self {
        let (progress, (sender, result)) = (Arc::<JobProgress>::default(), mpsc::channel());
        let shared = progress.clone();
        spawn_local(async move {
            pause().await;
            _ = sender.send(work(&shared).await);
            on_end();
        });
        Self { progress, result: Mutex::new(result), worker: None }
    }
}

/// A worker's side of [`BackgroundJob::of`]. None if the work is of another kind.
pub fn serve<W: Work>(name: &str, input: &str) -> Option<String> {
    let work: W = ron::from_str(Some(input).filter(|_| name == type_name::<W>())?).ok()?;
    let tell = |status: &JobStatus| browser::report(&ron::to_string(status).unwrap_or_default());
    ron::to_string(&work.run(&JobProgress { listener: Some(tell), ..JobProgress::default() })).ok()
}

pub async fn breathe() {
    thread_local!(static LAST: Cell<Instant> = Cell::new(Instant::now()));
    if LAST.get().elapsed() > LONGEST_STEP {
        pause().await;
        LAST.set(Instant::now());
    }
}

pub async fn pause() {
    _ = JsFuture::from(browser::pause()).await;
}
