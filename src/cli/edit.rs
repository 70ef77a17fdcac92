//! `vedette edit`

use std::path::PathBuf;

use clap::Args;

use super::{Failure, play::window};
use crate::{
    engine::{
        save::{EditedScenario, Game, locate},
        umpire::Seat,
    },
    screens::{
        Screen, Start,
        editor::Editing,
        player::{OpenPlayer, Replay},
    },
};

#[derive(Args)]
pub struct EditArgs {
    /// A path, or the name of a built-in battle or lesson, which opens as a copy. A saved game opens for commentary
    file: Option<PathBuf>,
}

impl EditArgs {
    pub fn execute(self) -> Result<(), Failure> {
        let source = self.file.as_deref().map(locate).transpose()?;
        if let Some(save) = source.as_ref().filter(|it| Game::is_in(it)) {
            let game = Game::read(save)?;
            if game.is_going_on() {
                return Err(Failure::Other(
                    "this match is still going. A game opens for commentary once it is over".to_owned(),
                ));
            }
            return window(Some(Start::Watch(Box::new(
                OpenPlayer::new(Replay::of_game(game, Seat::Open), Screen::Menu).commenting(),
            ))));
        }
        let opened = source.map(EditedScenario::open).transpose()?;
        window(Some(Start::Edit(opened.map_or(Editing::Resumed, |it| Editing::Opened(Box::new(it))))))
    }
}
