//! The odds that a film shows. Each is worked out when it is first asked for, since a replay may never get that far.

use std::sync::{Arc, LazyLock};

use super::SeatTrack;
use crate::engine::{prose::Chances, umpire::View};

type Working = Box<dyn FnOnce() -> Option<Chances> + Send>;

#[derive(Clone, Debug, Default)]
pub struct LazyOdds(Option<Arc<LazyLock<Option<Chances>, Working>>>);

/// A seat's table once it has heard so many events.
#[derive(Clone, Copy)]
pub(super) struct TrackPlace<'a> {
    pub track: &'a Arc<SeatTrack>,
    pub heard: usize,
}

impl LazyOdds {
    pub(super) fn at(place: TrackPlace, work: impl FnOnce(View) -> Option<Chances> + Send + 'static) -> Self {
        let (track, heard) = (place.track.clone(), place.heard);
        Self(Some(Arc::new(LazyLock::new(Box::new(move || work(track.knowledge_after(heard).view()))))))
    }

    pub fn get(&self) -> Option<&Chances> {
        self.0.as_ref()?.as_ref().as_ref()
    }
}
