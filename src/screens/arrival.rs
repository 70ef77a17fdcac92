//! Opening what a page was sent with, or what its address names.

use std::error::Error;

use bevy::prelude::*;

use super::{
    Screen, Seeds, Start, lab,
    player::{OpenPlayer, Replay},
};
use crate::{
    engine::{
        rules::Switch,
        save::{Document, Folders, Parcel, RuleBook, Unpacked},
        scenario::{BuiltIn, Overrides},
        umpire::Seat,
    },
    ui::{Notices, Settings},
};

/// What the page was sent with, which the menu offers again.
#[derive(Resource)]
pub struct SharedAddress(pub String);

/// `address` is `shared/` and a parcel, or `play/` and the name of a built-in battle or lesson.
pub fn open(
    In(address): In<String>,
    mut commands: Commands,
    (folders, settings, mut seeds): (Res<Folders>, Res<Settings>, ResMut<Seeds>),
    (mut book, mut notices): (ResMut<RuleBook>, ResMut<Notices>),
) {
    let mut opened = || -> Result<(), Box<dyn Error>> {
        let Unpacked { document, rule } = contents(&address, &folders)?;
        let rule = rule.map(Switch::Own);
        let unheard_of = rule.clone().filter(|rule| !book.opened.contains(rule));
        book.opened.extend(unheard_of);
        address.starts_with("shared/").then(|| commands.insert_resource(SharedAddress(address.clone())));
        match (document, rule) {
            (Some(Document::Save(game)), _) => {
                let seat = game.known_to.unwrap_or(Seat::Open);
                commands.queue(OpenPlayer::new(Replay::of_game(*game, seat), Screen::Menu));
            }
            (Some(Document::Scenario(lesson)), Some(rule)) => {
                commands.queue(OpenPlayer::new(Replay::lesson(lesson, 0)?, Screen::Menu).about(rule))
            }
            (Some(document), None) => commands.queue(Start::new(document, None, &mut seeds, settings.seating)?),
            (None, Some(rule)) => commands.queue(lab::open_rule(rule)),
            (None, None) => return Err("There is nothing in it.".into()),
        }
        Ok(())
    };
    if let Err(why) = opened() {
        notices.tell("That cannot be opened", why);
    }
}

fn contents(address: &str, folders: &Folders) -> Result<Unpacked, Box<dyn Error>> {
    match address.split_once('/') {
        Some(("shared", packed)) => Ok(Parcel::unpack(packed, folders)?),
        Some(("play", name)) if let Some(built_in) = BuiltIn::named(name) => {
            Ok(Unpacked { document: Some(Document::parse(built_in.source(), &Overrides::default())?), rule: None })
        }
        _ => Err("This page has no battle or lesson at that address.".into()),
    }
}
