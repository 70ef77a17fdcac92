//! Every order is on the disk before it is drawn, and a game that is not there is never left without a warning.

use bevy::{prelude::*, window::WindowCloseRequested};

use super::{Screen, intent::Intent, session::Session};
use crate::{
    save::{Folders, Setback},
    table::Phase,
    ui::Notices,
};

const ELSEWHERE: &str = "To save it somewhere else, give a whole path as its name under Menu, such as ~/game.ron.";

pub fn plugin(app: &mut App) {
    app.init_resource::<Peril>().add_systems(Update, close_window.before(Phase::Act));
    app.add_systems(Update, (autosave, act).chain().in_set(Phase::Animate).run_if(resource_exists::<Session>));
}

/// Whether the autosave is behind the game, and how often the player has been told.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Peril {
    #[default]
    None,
    Told,
    WarnedOnLeaving,
}

fn close_window(
    mut requests: MessageReader<WindowCloseRequested>,
    session: Option<Res<Session>>,
    (mut intents, mut exit): (MessageWriter<Intent>, MessageWriter<AppExit>),
) {
    match (requests.read().last(), session) {
        (Some(_), Some(_)) => _ = intents.write(Intent::Quit),
        (Some(_), None) => _ = exit.write(AppExit::Success),
        (None, _) => {}
    }
}

/// A failure is told once, and the game goes on.
fn autosave(
    mut session: ResMut<Session>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
    mut peril: ResMut<Peril>,
) {
    let Some(kept) = session.autosave(&folders, false) else { return };
    match (&kept, *peril) {
        (Err(fork @ Setback::Forked(_)), _) => notices.warn("This game is open twice", fork),
        (Err(why), Peril::None) => notices.warn(
            "The game could not be autosaved",
            format!(
                "{why}\n\nYou can play on. Vedette will try again after every order, and the last good save is \
                 untouched. {ELSEWHERE}"
            ),
        ),
        _ => {}
    }
    *peril = if matches!(kept, Err(Setback::Unwritten(..))) { Peril::Told } else { Peril::None };
}

fn act(
    mut intents: MessageReader<Intent>,
    (mut session, folders, mut notices, mut peril): (ResMut<Session>, Res<Folders>, ResMut<Notices>, ResMut<Peril>),
    (mut screen, mut exit): (ResMut<NextState<Screen>>, MessageWriter<AppExit>),
) {
    for intent in intents.read() {
        if matches!(intent, Intent::Leave(_) | Intent::Quit)
            && *peril != Peril::None
            && let Some(Err(why @ Setback::Unwritten(..))) = session.autosave(&folders, true)
            && std::mem::replace(&mut *peril, Peril::WarnedOnLeaving) == Peril::Told
        {
            let advice = "If you go on and leave, every order since the last good save is lost.";
            return notices.warn("This game is not saved", format!("{why}\n\n{advice} {ELSEWHERE}"));
        }
        match intent {
            Intent::Leave(to) => screen.set(*to),
            Intent::Quit => _ = exit.write(AppExit::Success),
            Intent::SaveAs(name) => {
                let path = folders.named_save(name);
                match session.save_as(&path) {
                    Ok(()) => {
                        notices.tell("Saved", path.display());
                        // There is nothing to lose until the next order.
                        *peril = if *peril == Peril::None { Peril::None } else { Peril::WarnedOnLeaving };
                    }
                    Err(why) => {
                        notices.warn("The game could not be saved", format!("{}: {why}\n\n{ELSEWHERE}", path.display()))
                    }
                }
            }
            _ => {}
        }
    }
}
