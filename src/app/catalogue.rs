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

/// A thumbnail's width and the briefing's, in pixels.
const PICTURES: [f64; 2] = [200.0, 1000.0];

pub struct Listing {
    pub scenario: Unplayed,
    /// The house rules as the players have set them.
    pub switches: Vec<Switch>,
    source: Source,
    painting: Option<Task<[Option<Pixmap>; 2]>>,
    pictures: [Option<TextureHandle>; 2],
}

impl Listing {
    pub fn new(scenario: Unplayed, source: Source) -> Self {
        let terms = scenario.terms(0, Mode::Demonstration);
        let switches = terms.rules.switches.clone();
        // Both players look at the menu, so the picture shows only what both will know.
        let painting = AsyncComputeTaskPool::get().spawn(async move {
            let sheet = Map::sheet_of(&terms.battle.setting).size();
            let umpire = Umpire::deal(terms);
            let pixels = |longest: f64| (sheet * longest / sheet.max_element()).as_uvec2().max(UVec2::ONE).to_array();
            PICTURES.map(|longest| picture(umpire.view(Seat::Shared), pixels(longest)))
        });
        Self { scenario, switches, source, painting: Some(painting), pictures: [None, None] }
    }

    /// None, and another frame is asked for, until it has been painted.
    pub fn picture(&mut self, context: &Context, width: f32) -> Option<&TextureHandle> {
        if let Some(task) = &mut self.painting {
            context.request_repaint();
            if let Some(painted) = check_ready(task) {
                self.pictures = painted.map(|pixmap| pixmap.map(|pixmap| widgets::texture(context, &pixmap)));
                self.painting = None;
            }
        }
        self.pictures[usize::from(f64::from(width) > PICTURES[0])].as_ref()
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
