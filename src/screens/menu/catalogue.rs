//! The battles and lessons that the menu offers, each with its picture.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_egui::egui::{Context, TextureHandle};
use tiny_skia::Pixmap;

use crate::{
    engine::{
        bot::Skill,
        machine::background::pause,
        ron::{Faults, Source},
        rules::Switch,
        save::{Document, LoadedScenario, Parcel},
        scenario::{Army, Overrides},
        umpire::{Mode, Seat, Seating, Umpire},
    },
    render::paint::{Map, picture},
    screens::{Seeds, Start, sharing::Sharing},
    ui::signs,
};

/// A thumbnail's width and the briefing's, in pixels.
const PICTURES: [f64; 2] = [200.0, 1000.0];

pub struct Listing {
    pub scenario: LoadedScenario,
    /// The house rules as the players have set them.
    pub switches: Vec<Switch>,
    /// The army that they have given to the computer.
    pub computer: Option<Army>,
    pub skill: Skill,
    pub source: Source,
    painting: Option<Task<[Option<Pixmap>; 2]>>,
    pictures: Option<[Option<TextureHandle>; 2]>,
}

impl Listing {
    pub fn new(scenario: LoadedScenario, source: Source) -> Self {
        let switches = scenario.setup(0, Mode::Demonstration).rules.switches.clone();
        // A guided battle is for a newcomer.
        let skill = if scenario.battle.setting.hints.is_empty() { Skill::Strong } else { Skill::Quick };
        Self { scenario, switches, computer: None, skill, source, painting: None, pictures: None }
    }

    /// Both players look at the menu, so the picture shows only what both will know.
    fn paint(&self) -> Task<[Option<Pixmap>; 2]> {
        let setup = self.scenario.setup(0, Mode::Demonstration);
        AsyncComputeTaskPool::get().spawn(async move {
            // In a browser, each picture would otherwise be painted before the menu was next drawn.
            pause().await;
            let sheet = Map::sheet_of(&setup.battle.setting).size();
            let umpire = Umpire::deal(setup);
            let pixels = |longest: f64| (sheet * longest / sheet.max_element()).as_uvec2().max(UVec2::ONE).to_array();
            PICTURES.map(|longest| picture(umpire.view(Seat::Shared), pixels(longest)))
        })
    }

    /// None, and another frame is asked for, until it has been painted.
    pub fn picture(&mut self, context: &Context, width: f32) -> Option<&TextureHandle> {
        if self.pictures.is_none() {
            let mut task = self.painting.take().unwrap_or_else(|| self.paint());
            let textured = |pixmap: Option<Pixmap>| pixmap.map(|pixmap| signs::texture(context, &pixmap));
            self.pictures = check_ready(&mut task).map(|painted| painted.map(textured));
            self.painting = self.pictures.is_none().then_some(task);
            context.request_repaint();
        }
        self.pictures.as_ref()?[usize::from(f64::from(width) > PICTURES[0])].as_ref()
    }

    /// With the house rules as they are set.
    pub fn sharing(&self) -> Sharing {
        let scenario =
            self.scenario.under(&Overrides::exactly(&self.switches, &self.scenario.battle.scenario.house_rules));
        Sharing::of(scenario.map_err(std::io::Error::other).and_then(|it| Parcel::of_scenario(&it)), "")
    }

    /// The scenario is checked again, since what is legal can hang on the house rules.
    pub fn open(&self, seeds: &mut Seeds, seating: Seating) -> Result<Start, Faults> {
        let overrides = Overrides::exactly(&self.switches, &self.scenario.battle.scenario.house_rules);
        Ok(Start::new(Document::read(self.source.clone(), &overrides)?, None, seeds, seating)?
            .against(self.computer, self.skill))
    }
}
