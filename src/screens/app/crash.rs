//! After a panic, the player is told where the game is: in the terminal at once, and in the next window.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy::prelude::*;

use crate::{
    engine::{
        machine::storage,
        save::{Folders, StoredFile},
    },
    ui::Notices,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, show_note);
}

#[derive(Debug, thiserror::Error)]
#[error("a fault in Vedette stopped it: {cause}{whereabouts}")]
pub struct Crash {
    cause: String,
    whereabouts: String,
}

impl Crash {
    /// It leaves a note for the next window, if it can.
    pub fn noted(cause: &str, folders: &Folders) -> Self {
        let crash = Self { cause: cause.to_owned(), whereabouts: whereabouts(folders) };
        let note = format!("The fault was: {}{}", crash.cause, crash.whereabouts);
        _ = storage::write_in_new_folder(&folders.crash_note(), note.as_bytes());
        crash
    }
}

pub fn guard(folders: &Folders, run: impl FnOnce()) -> Result<(), Crash> {
    catch_unwind(AssertUnwindSafe(run)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Crash::noted(cause.unwrap_or("no reason was given"), folders)
    })
}

fn whereabouts(folders: &Folders) -> String {
    let kept = [
        (folders.autosaves(), "Your last game", "Continue, in the menu, opens it"),
        (folders.recovery_files(), "Your unsaved work", "Open, in the editor, brings it back"),
    ];
    let sentence = |(files, what, how): (Vec<StoredFile>, _, _)| {
        Some(format!("\n\n{what} is safe in {}. {how}.", files.first()?.path.display()))
    };
    kept.into_iter().filter_map(sentence).collect()
}

fn show_note(folders: Res<Folders>, mut notices: ResMut<Notices>) {
    if let Ok(note) = storage::read(&folders.crash_note(), u64::MAX) {
        notices.tell("Vedette crashed last time", String::from_utf8_lossy(&note));
        _ = storage::remove(&folders.crash_note());
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use bevy::winit::WinitPlugin;

    use super::*;
    use crate::{
        engine::{
            save::{Game, locate},
            testing::{random_play::every_battle, second_process},
            umpire::{Order, Seating, Umpire},
        },
        screens::{Start, app::desktop::assemble, play::OpenGame},
    };

    #[test]
    fn a_panic_in_the_window_leaves_the_autosave_and_says_where_it_is_now_and_next_time() {
        let Some(folders) = second_process::folders() else {
            let home = tempfile::tempdir().unwrap();
            return second_process::must_pass(&mut second_process::this_test(&["xvfb-run", "-a"], home.path()));
        };
        let mut game = Box::new(Game::new(Umpire::deal(every_battle(1).next().unwrap()), Seating::OpenTable));
        game.umpire.order(Order::EndMove).unwrap();
        let (dealt, start) = (game.umpire.journal().to_vec(), Start::Play(OpenGame::Game { game, autosave: None }));
        let mut window = assemble(folders.clone(), Some(start), WinitPlugin { run_on_any_thread: true });
        window.add_systems(Update, |mut frames: Local<u8>| {
            *frames += 1;
            assert!(*frames < 5, "on purpose");
        });
        let crash = guard(&folders, || _ = window.run()).unwrap_err().to_string();
        let path = folders.autosaves().remove(0).path;
        assert_eq!(Game::read(&locate(&path).unwrap()).unwrap().umpire.journal(), dealt);

        let next_time = || {
            let mut app = App::new();
            app.insert_resource(folders.clone()).init_resource::<Notices>().add_plugins(plugin).update();
            app.world_mut().resource_mut::<Notices>().take()
        };
        for told in [crash, next_time().remove(0)] {
            assert!(told.contains("on purpose") && told.contains(path.to_str().unwrap()), "{told}");
        }
        assert_eq!(next_time(), [""; 0]);
    }
}
