//! The battles and lessons that the menu offers, each with its picture.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_egui::egui::{Context, TextureHandle};
use tiny_skia::Pixmap;

use crate::{
    paint::{Map, picture},
    play::Opening,
    rules::Switch,
    save::{Document, Game, Seating, Unplayed},
    scenario::Overrides,
    text::{Faults, Source},
    ui::widgets,
    umpire::{Mode, Seat, Umpire},
};

const PICTURE_PIXELS: f64 = 900.0;

pub struct Listing {
    pub scenario: Unplayed,
    /// The house rules as the players have set them.
    pub switches: Vec<Switch>,
    source: Source,
    painting: Option<Task<Option<Pixmap>>>,
    picture: Option<TextureHandle>,
}

impl Listing {
    pub fn new(scenario: Unplayed, source: Source) -> Self {
        let terms = scenario.terms(0, Mode::Demonstration);
        let switches = terms.rules.switches.clone();
        // Both players look at the menu, so the picture shows only what both will know.
        let painting = AsyncComputeTaskPool::get().spawn(async move {
            let sheet = Map::sheet_of(&terms.battle.setting).size();
            let pixels = (sheet * PICTURE_PIXELS / sheet.max_element()).as_uvec2().max(UVec2::ONE);
            picture(Umpire::deal(terms).view(Seat::Shared), pixels.to_array())
        });
        Self { scenario, switches, source, painting: Some(painting), picture: None }
    }

    /// None, and another frame is asked for, until it has been painted.
    pub fn picture(&mut self, context: &Context) -> Option<&TextureHandle> {
        if let Some(task) = &mut self.painting {
            context.request_repaint();
            if let Some(painted) = check_ready(task) {
                (self.picture, self.painting) = (painted.map(|pixmap| widgets::texture(context, &pixmap)), None);
            }
        }
        self.picture.as_ref()
    }

    /// The scenario is checked again, since what is legal can hang on the house rules.
    pub fn open(&self, seating: Seating) -> Result<Opening, Faults> {
        opening(Document::read(self.source.clone(), &Overrides::exactly(&self.switches))?, None, seating)
    }
}

/// A battle becomes a new match, and a lesson plays its script. A save keeps its own seating.
pub fn opening(document: Document, seed: Option<u64>, seating: Seating) -> Result<Opening, Faults> {
    Ok(match document {
        Document::Save(game) => Opening::Game { game, autosave: None },
        Document::Scenario(lesson) if lesson.is_lesson() => {
            Opening::Lesson(Box::new(lesson.perform(seed.unwrap_or(0))?))
        }
        Document::Scenario(battle) => {
            let umpire = Umpire::deal(battle.terms(seed.unwrap_or_else(rand::random), Mode::Match));
            Opening::Game { game: Box::new(Game { umpire, seating }), autosave: None }
        }
    })
}
