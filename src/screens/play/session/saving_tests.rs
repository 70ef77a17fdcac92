//! A saving match that is killed, runs out of room, or is open twice.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::Stdio,
    thread,
    time::Duration,
};

use bevy::window::WindowCloseRequested;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use tempfile::TempDir;

use super::*;
use crate::{
    engine::{
        save::{Autosave, Folders, locate},
        testing::{
            random_play::{RandomPlayer, every_battle},
            second_process,
            second_process::this_test,
        },
    },
    render::table::Phase,
    screens::{
        Screen,
        play::{SuspendedGame, intent::Intent, saving},
    },
    ui::Notices,
};

/// The game screen's saving, with nothing drawn.
struct Window(App);

impl Window {
    fn on(game: Game, resumed: Option<PathBuf>, folders: &Folders) -> Self {
        let mut app = App::new();
        app.insert_resource(Session::open(game, resumed)).insert_resource(folders.clone());
        app.configure_sets(Update, (Phase::Act, Phase::Animate).chain());
        app.init_resource::<Notices>().init_resource::<NextState<Screen>>();
        app.add_message::<Intent>().add_message::<WindowCloseRequested>().add_plugins(saving::plugin).update();
        Self(app)
    }

    fn begin(battle: usize, folders: &Folders) -> Self {
        let setup = every_battle(1).nth(battle % every_battle(1).count()).unwrap();
        let mut game = Game::new(Umpire::deal(setup), Seating::OpenTable);
        // A game is saved from its first order.
        game.umpire.order(Order::Sit(Seating::OpenTable)).unwrap();
        Self::on(game, None, folders)
    }

    fn continued(folders: &Folders) -> Self {
        Self::on(latest(folders), Some(folders.autosaves().remove(0).path), folders)
    }

    /// Returns the length of the journal, or None if the game is over. No frame has yet passed.
    fn give_an_order(&mut self) -> Option<usize> {
        let mut session = self.0.world_mut().resource_mut::<Session>();
        let (mut player, mut stage) =
            (RandomPlayer::new(session.entries() as u64), Stage::new(session.empty_record(session.seat())));
        loop {
            let order = player.next(session.truth())?;
            if session.order(vec![order], &mut stage).is_ok() {
                return Some(session.entries());
            }
        }
    }

    /// Returns what the player is told in it.
    fn frame(&mut self) -> Vec<String> {
        self.0.update();
        self.0.world_mut().resource_mut::<Notices>().take()
    }

    fn play(&mut self) -> Vec<String> {
        self.give_an_order().unwrap();
        self.frame()
    }

    fn close(&mut self) -> Vec<String> {
        self.0.world_mut().write_message(WindowCloseRequested { window: Entity::PLACEHOLDER });
        self.frame()
    }
}

fn home() -> (TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::within(home.path());
    (home, folders)
}

/// What Continue would open.
fn latest(folders: &Folders) -> Game {
    Game::read(&locate(&folders.autosaves()[0].path).unwrap()).unwrap()
}

#[test]
fn killed_at_200_random_moments_a_match_loses_at_most_its_last_order() {
    if let Some(folders) = second_process::folders() {
        let mut window = Window::continued(&folders);
        while let Some(entries) = window.give_an_order() {
            eprintln!("{entries}");
            assert_eq!(window.frame(), [""; 0]);
        }
        return;
    }
    let ((home, folders), mut random) = (home(), Xoshiro256PlusPlus::seed_from_u64(1815));
    let (mut before, mut behind) = (None::<Game>, 0);
    for kill in 0..200 {
        let earlier = before.filter(Game::is_going_on).unwrap_or_else(|| {
            Window::begin(kill, &folders);
            latest(&folders)
        });
        let mut game = this_test(&[], home.path()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut orders = BufReader::new(game.stderr.take().unwrap()).lines().map(|line| line.unwrap());
        let first = orders.next().unwrap();
        thread::sleep(Duration::from_micros(random.random_range(0..40_000)));
        game.kill().unwrap();
        game.wait().unwrap();
        // The kill may cut the last line short.
        let given = orders.chain([first]).map(|line| line.parse::<usize>().expect(&line)).max().unwrap();
        let opened = latest(&folders);
        let (saved, earlier) = (opened.umpire.journal(), earlier.umpire.journal());
        assert!(saved.len() + 1 >= given && saved.starts_with(earlier), "kill {kill}: {} of {given}", saved.len());
        (behind, before) = (behind + usize::from(saved.len() < given), Some(opened));
    }
    println!("{behind} kills lost the last order");
    assert!(behind > 0, "no kill fell while an order was being saved");
}

/// A cap on the size of a file fails a write half-way, as a full disk does.
#[cfg(unix)]
#[test]
fn with_no_room_the_player_is_told_once_and_the_last_good_save_survives() {
    if let Some(folders) = second_process::folders() {
        let mut window = Window::continued(&folders);
        let told = [window.play(), window.play()].concat();
        return assert!(matches!(&told[..], [told] if told.contains("could not be autosaved")), "{told:?}");
    }
    let (home, folders) = home();
    Window::begin(0, &folders).play();
    let good = latest(&folders).to_text().unwrap();
    second_process::must_pass(&mut this_test(
        &["sh", "-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"],
        home.path(),
    ));
    assert_eq!(latest(&folders).to_text().unwrap(), good);
    assert_eq!(Game::before(&folders.autosaves()[0].path).unwrap().1.umpire.journal().len(), 2);
    let mut files = fs::read_dir(home.path().join("autosaves")).unwrap();
    assert!(!files.any(|file| file.unwrap().file_name().to_string_lossy().starts_with('.')), "half a save was left");
}

/// A file stands in the folder's place, since no permission binds the superuser.
#[test]
fn a_game_that_cannot_be_written_is_not_left_unwarned_and_is_saved_once_it_can_be() {
    let (home, folders) = home();
    let blocker = home.path().join("autosaves");
    fs::write(&blocker, "").unwrap();
    let mut window = Window::begin(0, &folders);
    assert!(window.play()[0].contains(blocker.to_str().unwrap()));
    assert!(window.close()[0].contains("not saved") && window.0.should_exit().is_none());
    fs::remove_file(blocker).unwrap();
    assert!(window.close().is_empty() && window.0.should_exit().is_some());
    assert_eq!(latest(&folders).umpire.journal().len(), 3);
}

#[test]
fn nor_is_one_that_has_been_put_aside_for_its_replay() {
    let (home, folders) = home();
    fs::write(home.path().join("autosaves"), "").unwrap();
    let mut window = Window::begin(0, &folders);
    window.play();
    let session = window.0.world_mut().remove_resource().unwrap();
    window.0.insert_resource(SuspendedGame { session, hints: default() });
    assert!(window.close()[0].contains("not saved") && window.0.should_exit().is_none());
    assert!(window.close().is_empty() && window.0.should_exit().is_some());
}

#[test]
fn a_game_that_is_open_twice_goes_on_in_two_autosaves() {
    let (_home, folders) = home();
    let mut first = Window::begin(0, &folders);
    let mut second = Window::continued(&folders);
    assert!(second.frame()[0].contains("open in another window"));
    assert_eq!([first.play(), second.play(), first.play()].concat(), [""; 0]);
    let entries = |save: &Path| Game::read(&locate(save).unwrap()).unwrap().umpire.journal().len();
    let mut lengths: Vec<_> = folders.autosaves().iter().map(|save| entries(&save.path)).collect();
    lengths.sort();
    assert_eq!(lengths, [3, 4]);
}

#[test]
fn no_game_is_deleted_to_make_room_but_litter_is() {
    let (home, folders) = home();
    let (_in_play, game) = (Window::begin(0, &folders), latest(&folders));
    let in_play = folders.autosaves().remove(0).path;
    let litter = [".vedette-left", "map-unused.png"].map(|name| home.path().join("autosaves").join(name));
    for path in litter.iter().chain([&in_play]) {
        let file = fs::File::options().create(true).append(true).open(path).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    (0..35).for_each(|_| Autosave::new(None).keep(&game, &folders).unwrap());
    assert_eq!(folders.autosaves().len(), 36);
    assert!(in_play.exists() && !litter.iter().any(|path| path.exists()));
}

#[test]
fn a_game_with_no_order_leaves_no_autosave_and_trials_share_one() {
    let (_home, folders) = home();
    let fresh = || Game::new(Umpire::deal(every_battle(1).next().unwrap()), Seating::OpenTable);
    drop(Window::on(fresh(), None, &folders));
    assert_eq!(folders.autosaves(), []);
    (0..3).for_each(|_| assert_eq!(Window::on(fresh(), Some(folders.trial_autosave()), &folders).play(), [""; 0]));
    assert_eq!(folders.autosaves().into_iter().map(|it| it.path).collect::<Vec<_>>(), [folders.trial_autosave()]);
}

/// Bevy drops the world, and asks nobody, when a Mac quits the program.
#[test]
fn a_game_that_is_not_saved_when_the_program_ends_unasked_is_rescued() {
    let (home, folders) = home();
    fs::write(home.path().join("autosaves"), "").unwrap();
    let mut window = Window::begin(0, &folders);
    window.play();
    drop(window);
    assert_eq!(Game::read(&locate(&folders.rescued_games()[0].path).unwrap()).unwrap().umpire.journal().len(), 3);
}
