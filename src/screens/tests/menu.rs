//! The menu's saved games, and what it makes of damaged files.

use std::fs;

use super::driver::{Driver, read_game, stored_save};

#[test]
fn a_save_is_renamed_but_never_onto_another_and_a_damaged_one_is_marked() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::launch(home.path(), None);
    let game = read_game(&stored_save("blocks-asking-ditch"));
    game.store(&window.folders.named_save("taken")).unwrap();
    fs::write(window.folders.named_save("cut off"), &game.to_text().unwrap()[..500]).unwrap();
    fs::File::options()
        .append(true)
        .open(window.folders.named_save("taken"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    window.click("Saved games");
    window.wait_for("Damaged: cut off");
    assert!(!window.shows("Damaged: taken"));
    let names = |window: &Driver| window.folders.named_saves().into_iter().map(|it| it.name).collect::<Vec<_>>();
    for (name, expected) in [("taken", "cut off"), ("Friday", "Friday")] {
        window.click("Rename");
        window.type_and_enter(name);
        assert_eq!(names(&window), [expected, "taken"]);
        assert_eq!(window.shows("that name is taken"), name != expected);
    }
}

#[test]
fn corrupt_settings_and_a_cut_off_autosave_are_named_and_kept_and_the_game_goes_on() {
    let (home, good) = (tempfile::tempdir().unwrap(), stored_save("blocks-asking-ditch"));
    let (save, cut, settings) =
        (fs::read(&good).unwrap(), home.path().join("autosaves/game 1.ron"), home.path().join("settings.ron"));
    fs::create_dir(home.path().join("autosaves")).unwrap();
    fs::write(&cut, &save[..save.len() / 2]).unwrap();
    fs::write(cut.with_added_extension("bak"), &save).unwrap();
    fs::write(&settings, "(format: 1, scale: \0\0").unwrap();
    let mut window = Driver::launch(home.path(), None);
    window.wait_for("settings.ron:1:");
    assert_eq!(fs::read(settings.with_added_extension("bak")).unwrap(), fs::read(&settings).unwrap());
    window.escape();
    window.click("Continue");
    window.wait_for("The one before it has been opened");
    assert_eq!(window.autosaved().umpire.journal(), read_game(&good).umpire.journal());
    assert_eq!(fs::read(cut).unwrap().len(), save.len() / 2);
}

#[test]
fn a_cell_of_the_terrain_table_is_shown_on_the_table() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::launch(home.path(), None);
    window.click("Terrain table");
    window.click("Field 1");
    window.wait_for("Take over from here");
    assert_eq!(window.view().setting().markers[0].ground.name(), "field");
}
