//! An author's remarks on a game. They are kept beside its journal, and change nothing in it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::engine::{geometry::Point, rules::is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Commentary(Vec<Remark>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Remark {
    /// Its moment starts with this event, counted through the whole journal, so that it is the same for every seat.
    pub event: usize,
    /// In place of the umpire's words.
    #[serde(skip_serializing_if = "is_default")]
    pub caption: String,
    /// The title of a chapter that starts here.
    #[serde(skip_serializing_if = "is_default")]
    pub chapter: String,
    #[serde(skip_serializing_if = "is_default")]
    pub arrows: Vec<[Point; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub rings: Vec<Point>,
    /// Opposite corners of what the camera is held on.
    #[serde(skip_serializing_if = "is_default")]
    pub camera: Option<[Point; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub interest: Interest,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interest {
    #[default]
    Usual,
    /// Every report has it.
    Starred,
    /// No film has it.
    Dropped,
}

impl Remark {
    pub fn is_blank(&self) -> bool {
        *self == Self { event: self.event, ..Self::default() }
    }
}

impl Commentary {
    pub const NONE: Self = Self(Vec::new());

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// All that is said of these events, as one remark. A seat that sees less may have several in one moment.
    pub fn on(&self, events: &Range<usize>) -> Remark {
        let mut remarks = self.0.iter().filter(|it| events.contains(&it.event)).cloned();
        let first = remarks.next().unwrap_or(Remark { event: events.start, ..Remark::default() });
        remarks.fold(first, |all, next| Remark {
            caption: [all.caption, next.caption].join(" ").trim().to_owned(),
            chapter: if all.chapter.is_empty() { next.chapter } else { all.chapter },
            arrows: [all.arrows, next.arrows].concat(),
            rings: [all.rings, next.rings].concat(),
            camera: all.camera.or(next.camera),
            interest: if all.interest == next.interest { all.interest } else { Interest::Usual },
            event: all.event,
        })
    }

    /// It takes the place of all that was said of these events.
    pub fn set(&mut self, events: &Range<usize>, remark: Remark) {
        self.0.retain(|it| !events.contains(&it.event));
        self.0.extend((!remark.is_blank()).then_some(remark));
        self.0.sort_by_key(|it| it.event);
    }
}
