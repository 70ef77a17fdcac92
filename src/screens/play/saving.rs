//! Every order is on the disk before it is drawn, and a game that is not there is never left without a warning.

use bevy::{ecs::system::SystemParam, prelude::*, window::WindowCloseRequested};

use super::{intent::Intent, session::Session, suspended::SuspendedGame};
use crate::{
    engine::{
        machine::{IS_A_BROWSER, storage},
        save::{AutosaveError, Folders},
    },
    render::table::Phase,
    screens::Screen,
    ui::Notices,
};

const ELSEWHERE: &str =
    "To save it somewhere else, give a whole path as its name under the game's Menu, such as ~/game.ron.";

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (save.run_if(resource_exists::<Session>), leave).chain().in_set(Phase::Animate));
}

/// The way out of a game, whether it is on the table or has been put aside.
#[derive(SystemParam)]
pub struct ExitGuard<'w> {
    session: Option<ResMut<'w, Session>>,
    suspended: Option<ResMut<'w, SuspendedGame>>,
    folders: Res<'w, Folders>,
    notices: ResMut<'w, Notices>,
}

impl ExitGuard<'_> {
    /// If not, the player has been told why.
    pub fn opens(&mut self) -> bool {
        let session = self.session.as_deref_mut().or(self.suspended.as_deref_mut().map(|it| &mut it.session));
        let Some(why) = session.and_then(|session| session.host.objection_to_leaving(&self.folders)) else {
            return true;
        };
        let advice = "Try again, and you will leave, losing every order since the last good save.";
        self.notices.warn("This game is not saved", format!("{why}\n\n{advice} {ELSEWHERE}"));
        false
    }
}

/// A failing autosave is told of once, and the game goes on.
fn save(
    mut intents: MessageReader<Intent>,
    mut session: ResMut<Session>,
    folders: Res<Folders>,
    mut notices: ResMut<Notices>,
) {
    match session.host.autosave(&folders) {
        Some(fork @ AutosaveError::Forked(_)) => notices.warn("This game is open twice", fork),
        Some(why) => notices.warn(
            "The game could not be autosaved",
            format!(
                "{why}\n\nYou can play on. Vedette will try again after every order, and the last good save is \
                 untouched. {ELSEWHERE}"
            ),
        ),
        None => {}
    }
    for intent in intents.read() {
        let Intent::SaveAs(name) = intent else { continue };
        let path = folders.named_save(name);
        // A browser's own keeping is out of the player's reach, so the file is downloaded too.
        let download = IS_A_BROWSER.then(|| folders.document(name, "ron"));
        match session
            .host
            .save_as(&path)
            .and_then(|()| download.iter().try_for_each(|copy| storage::keep_copy(&path, copy)))
        {
            Ok(()) => notices.tell("Saved", path.display()),
            Err(why) => {
                notices.warn("The game could not be saved", format!("{}: {why}\n\n{ELSEWHERE}", path.display()))
            }
        }
    }
}

fn leave(
    (mut intents, mut closings): (MessageReader<Intent>, MessageReader<WindowCloseRequested>),
    mut exit_guard: ExitGuard,
    (mut screen, mut exit): (ResMut<NextState<Screen>>, MessageWriter<AppExit>),
) {
    let asked = intents.read().filter(|intent| matches!(intent, Intent::Leave(_) | Intent::Quit)).last();
    match closings.read().last().map(|_| &Intent::Quit).or(asked).filter(|_| exit_guard.opens()) {
        Some(Intent::Leave(to)) => screen.set(*to),
        Some(_) => _ = exit.write(AppExit::Success),
        None => {}
    }
}
