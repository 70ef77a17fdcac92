//! What opening a file leads to.

use std::path::Path;

use bevy::prelude::*;

use crate::{
    engine::{
        bot::Skill,
        ron::Faults,
        save::{Document, EditedScenario, Folders, Game},
        scenario::Army,
        umpire::{Mode, Seating, Umpire},
    },
    screens::{
        Screen, Seeds,
        editor::Editing,
        play::OpenGame,
        player::{OpenPlayer, Replay},
    },
};

pub enum Start {
    Play(OpenGame),
    Watch(Box<OpenPlayer>),
    Edit(Editing),
    /// As in the address of a page.
    Address(String),
}

impl Start {
    /// A battle becomes a new match, and a lesson goes to the player. A save keeps its own seating.
    pub fn new(document: Document, seed: Option<u64>, seeds: &mut Seeds, seating: Seating) -> Result<Self, Faults> {
        let game = match document {
            Document::Save(game) => return Ok(Self::of_game(game)),
            Document::Scenario(lesson) if lesson.is_lesson() => {
                let replay = Replay::lesson(lesson, seed.unwrap_or(0))?;
                return Ok(Self::Watch(Box::new(OpenPlayer::new(replay, Screen::Menu))));
            }
            Document::Scenario(battle) => {
                let umpire = Umpire::deal(battle.setup(seed.unwrap_or_else(|| seeds.for_a_game()), Mode::Match));
                Box::new(Game::new(umpire, seating))
            }
        };
        Ok(Self::Play(OpenGame::Game { game, autosave: None }))
    }

    /// A game that holds only what one seat knows cannot go on, and is watched.
    pub fn of_game(game: Box<Game>) -> Self {
        match game.known_to {
            Some(seat) => Self::Watch(Box::new(OpenPlayer::new(Replay::of_game(*game, seat), Screen::Menu))),
            None => Self::Play(OpenGame::Game { game, autosave: None }),
        }
    }

    /// Gives that army to the computer.
    pub fn against(mut self, computer: Option<Army>, skill: Skill) -> Self {
        if let Self::Play(OpenGame::Game { game, .. }) = &mut self {
            (game.computer, game.skill) = (computer, skill);
        }
        self
    }

    /// A game that was opened from its autosave goes on saving there.
    pub fn resumed_from(mut self, path: &Path, folders: &Folders) -> Self {
        if let Self::Play(OpenGame::Game { autosave, .. }) = &mut self {
            *autosave = folders.is_own_autosave(path).then(|| path.to_owned());
        }
        self
    }
}

impl Command for Start {
    type Out = ();

    fn apply(self, world: &mut World) {
        if !matches!(self, Self::Edit(_)) {
            // It has nothing to do with this game, and any unsaved work lives on in its recovery file.
            world.remove_resource::<EditedScenario>();
        }
        match self {
            Self::Play(opening) => opening.apply(world),
            Self::Watch(viewing) => viewing.apply(world),
            Self::Edit(editing) => editing.apply(world),
            Self::Address(address) => {
                let open = move |mut commands: Commands| {
                    commands.run_system_cached_with(super::arrival::open, address.clone())
                };
                world.resource_mut::<Schedules>().add_systems(PostStartup, open);
            }
        }
    }
}
