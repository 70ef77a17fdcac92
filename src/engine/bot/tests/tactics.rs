//! What the strong player is seen to do.

use std::sync::Arc;

use crate::engine::{
    bot::{Advice, Bot, NavGrid, Skill, next_order},
    machine::background::block_on,
    rules::Switch,
    scenario::Army,
    testing::{bench::*, random_play::every_battle},
    umpire::{Order, Umpire},
};

/// It makes that army's next move.
fn strong_move(play: &mut Play, army: Army) {
    let mut bot = Bot::new(army, Skill::Strong, Arc::new(NavGrid::of(play.truth().setting())));
    while let Some(order) = bot.order(play.seen_by(army)).filter(|it| *it != Order::EndMove) {
        play.order(order).unwrap();
    }
}

#[test]
fn a_garrison_stays_in_its_fort_when_it_is_offered_a_flank() {
    let table = table()
        .with(Switch::Fortifications)
        .area("Fort", [10.0, 11.0, 14.0, 14.0])
        .and(r#"objectives: [(name: "Fort", at: (12, 12), points: 3, held_by: "Red")]"#);
    let table =
        table.red(foot("garrison", (12.0, 12.0), 180)).blue(foot("bait", (12.0, 8.0), 90).and("quality: Militia"));
    let mut play = table.blue(foot("a", (7.0, 11.0), 90)).blue(foot("b", (17.0, 11.0), 270)).game();
    play.wait_for(RED, 1);
    strong_move(&mut play, RED);
    assert!(play.truth().defended_by(play.piece("garrison")).is_some());
}

#[test]
fn horse_do_not_charge_a_fort_alone_when_their_friends_have_better_to_do() {
    let table = table()
        .with(Switch::Fortifications)
        .area("Fort", [10.0, 11.0, 14.0, 14.0])
        .and(r#"turns: 3, objectives: [(name: "Fort", at: (12, 12), points: 3, held_by: "Red")]"#);
    let table = table.red(foot("garrison", (12.0, 11.6), 180)).blue(horse("horse", (12.0, 10.0), 0));
    let table = table.red(foot("bait", (6.0, 9.0), 0).and("quality: Militia")).blue(foot("a", (9.0, 9.0), 270));
    let mut play =
        table.red(foot("lure", (18.0, 9.0), 0).and("quality: Militia")).blue(foot("b", (15.0, 9.0), 90)).game();
    play.wait_for(BLUE, 1);
    strong_move(&mut play, BLUE);
    let contacts = &play.truth().progress().contacts;
    let on_the_fort: Vec<_> =
        contacts.iter().filter(|it| it.defender == play.id("garrison")).map(|it| it.attacker).collect();
    assert!(!contacts.is_empty() && on_the_fort != [play.id("horse")], "{contacts:?}");
}

#[test]
fn it_suggests_an_open_flank_and_says_why() {
    let mut play = table().blue(foot("a", (8.0, 9.0), 90)).red(foot("d", (12.0, 9.0), 180)).and("turns: 2").game();
    play.wait_for(BLUE, 1);
    let view = play.seen_by(BLUE);
    let advice = block_on(Advice::for_army(BLUE, view, Arc::new(NavGrid::of(view.setting())))).unwrap();
    assert_eq!(advice.order, Order::Attack { piece: play.id("a"), target: play.id("d") });
    assert!(advice.words.starts_with("Attack") && advice.words.contains('%'), "{}", advice.words);
}

#[test]
fn it_rolls_to_move_after_the_enemy() {
    let setup = every_battle(1).next().unwrap();
    let chart = Arc::new(NavGrid::of(&setup.battle.setting));
    let (mut game, mut bots) =
        (Umpire::deal(setup), Army::BOTH.map(|army| Bot::new(army, Skill::Strong, chart.clone())));
    let mut orders = std::iter::from_fn(|| {
        next_order(|seat| game.view(seat), &mut bots).inspect(|it| game.order(it.clone()).unwrap())
    });
    assert!(orders.any(|order| matches!(order, Order::Alter { .. })));
}

#[test]
fn a_spent_brigade_clears_a_bridge_that_a_fresh_one_could_use() {
    let field = brigades().sized(36, 36).terrain(r#"Bridge(id: "b", at: (12, 14))"#).river(14.0);
    let field = field.and(r#"turns: 6, objectives: [(name: "Hill", at: (12, 30), points: 3, held_by: "Red")]"#);
    let field = field
        .blue(foot("spent", (12.0, 14.0), 0).and("stands: 8, lost: 5, formation: Column"))
        .blue(foot("fresh", (12.0, 7.0), 0).and("stands: 6, formation: Column"))
        .red(foot("d", (12.0, 30.0), 180).and("stands: 6"));
    let may_move = |play: &Play| play.truth().may_move(play.piece("spent")).is_ok();
    for mut play in (0..).map(|seed| field.clone().seed(seed).game()).filter(may_move).take(3) {
        let bridge = play.truth().setting().crossings[0].deck;
        strong_move(&mut play, BLUE);
        assert!(!play.piece("spent").base.overlaps(&bridge));
    }
}
