//! What the strong player is seen to do, and how house rules change it.

use std::sync::Arc;

use crate::engine::{
    bot::{Advice, Bot, NavGrid, Skill, next_order, play_out},
    geometry::Solid,
    machine::background::{block_on, in_parallel},
    rules::{AreaKind, Arm, Switch},
    scenario::Army,
    testing::{bench::*, random_play::every_battle},
    umpire::{Event, GameSetup, Manner, Order, Piece, Refusal, Seat, Umpire, View},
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

/// For each of an army's units at the event that `chances` picks it for, whether it has the habit.
type Habit = fn(View, &Event, Army) -> Vec<bool>;

/// The share of its chances in which a player shows a habit at Hougoumont, without a rule and with it.
fn habit_of(skill: Skill, army: Army, rule: &str, habit: Habit) -> [f64; 2] {
    let setup = every_battle(1).find(|it| it.battle.setting.title == "Hougoumont").unwrap();
    let players = Army::BOTH.map(|each| if each == army { skill } else { Skill::Quick });
    let shares = [false, true].map(|is_on| {
        let setup = GameSetup { rules: setup.rules.flipped(&library_rule(rule), is_on).into(), ..setup.clone() };
        let chart = Arc::new(NavGrid::of(&setup.battle.setting));
        let play = |seed| {
            let game = play_out(GameSetup { seed, ..setup.clone() }, players, &chart)?;
            let (mut truth, mut chances) = (game.knowledge(Seat::Umpire, 0), Vec::new());
            for event in game.journal().iter().flat_map(|entry| &entry.events) {
                truth.witness(event);
                chances.extend(habit(truth.view(), event, army));
            }
            Ok::<_, Refusal>(chances)
        };
        let all = in_parallel(8, None, play).unwrap().concat();
        (all.iter().filter(|&&it| it).count(), all.len())
    });
    println!("{rule}, {skill}: {shares:?}");
    shares.map(|(shown, chances)| shown as f64 / chances as f64)
}

fn is_in(view: View, unit: Piece, kind: AreaKind) -> bool {
    view.setting().areas.iter().any(|it| it.kind == kind && it.region.collider().contains(unit.pose().at))
}

#[test]
#[ignore = "plays 48 games with the strong player"]
fn house_rules_change_its_tactics() {
    let supports_foot_near_horse: Habit = |view, event, army| {
        let is_near_horse = |foot: &Piece| {
            view.units_of(army.enemy()).any(|it| it.is_mounted() && it.base.is_within(view.allowance(it), foot.base))
        };
        let foot =
            view.units_of(army).filter(|it| matches!(event, Event::MoveEnded) && it.arm() == Some(Arm::Infantry));
        foot.filter(is_near_horse).map(|foot| view.units().any(|it| it.supports(foot))).collect()
    };
    let ends_a_move_in_a_wood: Habit = |view, event, army| {
        let Event::Moved { piece, manner: Manner::March | Manner::Attack, .. } = *event else { return Vec::new() };
        let tires =
            |it: &Piece| it.army == army && it.identity.is_some_and(|it| !it.tags.iter().any(|tag| tag == "light"));
        view.on_table(piece).filter(tires).map(|it| is_in(view, it, AreaKind::Wood)).into_iter().collect()
    };
    let attacks_with_horse: Habit = |view, event, army| {
        let Event::Contacted(contact) = *event else { return Vec::new() };
        let is_ferocious = |it: Piece| it.identity.is_some_and(|it| it.tags.iter().any(|tag| tag == "ferocious"));
        view.on_table(contact.attacker).filter(|it| it.army == army).map(is_ferocious).into_iter().collect()
    };
    for (rule, army, habit, should_grow) in [
        ("ridden-down", RED, supports_foot_near_horse, true),
        ("woods-tire", BLUE, ends_a_move_in_a_wood, false),
        ("ferocious-charge", BLUE, attacks_with_horse, true),
    ] {
        let [_, [without, with]] = [Skill::Quick, Skill::Strong].map(|skill| habit_of(skill, army, rule, habit));
        println!("{}", if should_grow { with > without * 1.2 } else { with < without / 1.2 });
    }
}
