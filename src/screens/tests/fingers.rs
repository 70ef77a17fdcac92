//! On a tablet, everything that is pressed is large enough for a finger.

use bevy_egui::egui::accesskit::{Action, Role};

use super::driver::{Driver, label_of};
use crate::{
    engine::{
        bot::{NavGrid, Skill, play_out},
        testing::{
            bench::{foot, table},
            random_play::every_battle,
        },
        umpire::{Order, Umpire},
    },
    screens::{Start, editor::Editing},
    ui::finger::FINGERTIP,
};

const TABLET: [u32; 2] = [1180, 820];

fn tablet(home: &std::path::Path, start: Option<Start>) -> Driver {
    let mut window = Driver::sized(home, start, TABLET, 1);
    window.touch_the_screen();
    window
}

impl Driver {
    /// With their sizes in pixels. A narrow word may be a little less wide than a fingertip.
    fn small_targets(&mut self) -> Vec<String> {
        self.pass(0.3);
        let pixels = f64::from(TABLET[0]) / self.size_in_points().x / f64::from(FINGERTIP);
        let nodes = self.nodes();
        let pressed = nodes.iter().filter(|it| it.supports_action(Action::Click) && it.role() != Role::ScrollBar);
        let sized = pressed.filter_map(|it| Some((it, it.bounds()?.size())));
        let small = sized.filter(|(_, size)| size.height * pixels < 0.99 || size.width * pixels < 0.8);
        small.map(|(it, size)| format!("{:?} {:?} is {size:.0?} points", it.role(), label_of(it))).collect()
    }

    /// On this screen, and after each of those clicks.
    fn small_targets_along(&mut self, labels: &[&str]) -> Vec<String> {
        let mut small = self.small_targets();
        for label in labels {
            self.click(label);
            small.extend(self.small_targets().into_iter().map(|it| format!("after {label}: {it}")));
        }
        small
    }
}

#[test]
fn targets_grow_only_once_the_screen_is_touched() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Driver::sized(home.path(), None, TABLET, 1);
    assert!(window.small_targets().iter().any(|it| it.contains("Settings")));
    window.touch_the_screen();
    let way = ["Settings", "Close", "Saved games", "Close", "Quick battle"];
    assert_eq!(window.small_targets_along(&way), [""; 0]);
}

#[test]
fn in_a_battle() {
    let home = tempfile::tempdir().unwrap();
    let (mut window, mut small) = (tablet(home.path(), None), Vec::new());
    for setup in every_battle(1).take(4) {
        let game = play_out(setup.clone(), [Skill::Quick; 2], &NavGrid::of(&setup.battle.setting).into()).unwrap();
        for entries in (1..game.journal().len()).step_by(game.journal().len() / 6) {
            window.take_the_seat(Umpire::resume(setup.clone(), game.journal()[..entries].to_vec()));
            small.extend(window.small_targets());
        }
    }
    small.extend(window.small_targets_along(&["Armies", "Menu", "Close", "Help", "Close"]));
    assert_eq!(small, [""; 0]);
    assert!(window.camera().is_touched);
}

#[test]
fn in_the_lab() {
    let home = tempfile::tempdir().unwrap();
    let way = ["Rule lab", "Add a clause", "In a fight", "Add an effect", "Rolls one die fewer", "Figures"];
    assert_eq!(tablet(home.path(), None).small_targets_along(&way), [""; 0]);
}

#[test]
fn in_the_editor_and_on_the_demonstration_table() {
    let home = tempfile::tempdir().unwrap();
    let mut window = tablet(home.path(), Some(Start::Edit(Editing::Resumed)));
    let mut small = window.small_targets_along(&["Cavalry"]);
    window.click_table((12.0, 4.5));
    small.extend(window.small_targets_along(&["Demonstrate", "Record", "House rules*"]));
    assert_eq!(small, [""; 0]);
}

#[test]
fn in_the_player() {
    let home = tempfile::tempdir().unwrap();
    let mut window = tablet(home.path(), Some(Start::Address("play/forts".to_owned())));
    window.wait_for("Export");
    assert_eq!([window.misfits(), window.small_targets_along(&["Export"])].concat(), [""; 0]);
}

#[test]
fn a_piece_is_put_down_or_given_waypoints_with_no_key() {
    let home = tempfile::tempdir().unwrap();
    let mut window = tablet(home.path(), None);
    window.take_the_seat(table().blue(foot("a", (12.0, 6.0), 0)).red(foot("d", (12.0, 15.0), 180)).game().0);
    window.click_table((12.0, 6.0));
    window.click("Put down");
    window.click_table((12.0, 8.0));
    window.click_table((12.0, 6.0));
    window.click("Waypoints");
    window.click_table((12.0, 8.0));
    assert_eq!(window.view().units().next().unwrap().pose().at, (12.0, 6.0).into());
    assert_eq!([window.misfits(), window.small_targets_along(&["Waypoints"])].concat(), [""; 0]);
    window.click_table((13.0, 9.0));
    let game = window.autosaved().umpire;
    let Some(Order::Move(step)) = &game.journal().last().unwrap().order else { panic!("it has not moved") };
    assert_eq!(step.waypoints.len(), 2);
}

#[test]
fn an_outline_outlasts_a_pinch_and_is_finished_and_pruned_with_no_key() {
    let home = tempfile::tempdir().unwrap();
    let mut window = tablet(home.path(), Some(Start::Edit(Editing::Resumed)));
    window.click("Wood");
    [(2.0, 2.0), (6.0, 2.0), (6.0, 6.0), (12.0, 12.0)].into_iter().for_each(|at| window.click_table(at));
    let before = window.camera().points_per_inch();
    window.pinch_table((10.0, 8.0));
    assert!(window.camera().points_per_inch() > before * 1.2);
    assert_eq!(window.small_targets_along(&["Take one back", "Finish"]), [""; 0]);
    assert!(matches!(&window.view().setting().areas[..], [wood] if wood.region.bounds().max.x < 7.0));
    window.click("⛶");
    window.pass(0.6);
    window.drag_table((4.0, 4.0), (2.0, 6.0));
    let area = |window: &mut Driver| window.view().setting().areas[0].outline.area();
    let with_four_points = area(&mut window);
    window.click("Remove a point");
    window.click_table((6.0, 6.0));
    assert!(area(&mut window) < with_four_points * 0.7);
}
