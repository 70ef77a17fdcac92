//! The game screen. Panels and keys send [`Intent`]s, and one system acts on them.

mod act;
mod aim;
mod board;
mod cameras;
mod context;
mod demonstration;
mod dialogs;
pub(super) mod hand;
mod headquarters;
mod hints;
mod intent;
mod keys;
mod meaning;
mod messages;
pub(super) mod move_all;
mod note_place;
mod opponent;
mod overlay;
mod panels;
mod pointer;
mod reminder;
mod saving;
mod second_opinion;
mod session;
mod suspended;

use std::path::PathBuf;

use bevy::prelude::*;

use self::{
    demonstration::Demonstration, dialogs::SidePage, hand::Hand, hints::Hints, intent::Intent, session::Session,
};
pub use self::{demonstration::LessonPreview, saving::ExitGuard, second_opinion::ReplayStart};
use crate::{
    engine::{
        save::{EditedScenario, Game},
        umpire::{GameSetup, Seating, Umpire},
    },
    render::{table, table::Slot},
    screens::Screen,
};

/// Something to put on the table.
pub enum OpenGame {
    Game {
        game: Box<Game>,
        autosave: Option<PathBuf>,
    },
    /// The edited scenario, on the demonstration table.
    Lesson(GameSetup),
    Resumed(Box<SuspendedGame>),
}

pub fn plugin(app: &mut App) {
    app.add_message::<Intent>().add_systems(OnExit(Screen::Play), leave);
    app.add_plugins((act::plugin, aim::plugin, demonstration::plugin, hints::plugin, keys::plugin, panels::plugin));
    app.add_plugins((cameras::plugin, opponent::plugin, saving::plugin, second_opinion::plugin));
}

impl Command for OpenGame {
    type Out = ();

    fn apply(self, world: &mut World) {
        table::clear(world);
        let SuspendedGame { mut session, hints } = match self {
            Self::Game { game, autosave } => open(world, *game, autosave),
            Self::Lesson(setup) => {
                let cursor = setup.battle.scenario.script.len();
                let opened = open(world, Game::new(Umpire::deal(setup), Seating::OpenTable), None);
                let mut table = world.resource_mut::<Demonstration>();
                (table.has_lesson, table.cursor) = (true, cursor);
                opened
            }
            Self::Resumed(suspended) => *suspended,
        };
        world.spawn(table::table(session.set_stage(), Slot(0)));
        world.insert_resource(hints);
        world.insert_resource(cameras::Cameras::default());
        world.insert_resource(Hand::default());
        world.insert_resource(opponent::Opponent::default());
        world.insert_resource(second_opinion::SecondOpinion::default());
        world.insert_resource(aim::OrderPreview::default());
        // A trial from the editor starts at once, since its author needs no briefing.
        let is_new =
            session.public().is_match() && session.entries() == 1 && !world.contains_resource::<EditedScenario>();
        world.insert_resource(dialogs::Dialogs {
            page: if is_new { SidePage::Briefing } else { SidePage::Orders },
            ..default()
        });
        world.insert_resource(reminder::Reminder::default());
        world.insert_resource(session);
        // A rematch stays on this screen, and leaving it would clear the new table.
        world.resource_mut::<NextState<Screen>>().into_inner().set_if_neq(Screen::Play);
    }
}

fn open(world: &mut World, game: Game, autosave: Option<PathBuf>) -> SuspendedGame {
    let session = Session::open(game, autosave);
    match session.demonstration() {
        Some(game) => world.insert_resource(Demonstration::new(game.journal().len())),
        None => _ = world.remove_resource::<Demonstration>(),
    }
    SuspendedGame { session, hints: default() }
}

fn leave(world: &mut World) {
    let game = world.remove_resource::<Session>().zip(world.remove_resource::<Hints>());
    if let Some((session, hints)) = game.filter(|_| *world.resource::<State<Screen>>() == Screen::Player) {
        world.insert_resource(SuspendedGame { session, hints });
    }
    table::clear(world);
}

pub use self::suspended::SuspendedGame;
