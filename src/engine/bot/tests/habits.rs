//! House rules change the strong player's tactics. It makes the same moves of Hougoumont twice: without a rule, and with it.

use std::sync::Arc;

use crate::engine::{
    bot::{Bot, NavGrid, Skill, play_out},
    geometry::Solid,
    machine::background::in_parallel,
    rules::{AreaKind, Arm, State},
    scenario::{Army, PieceId},
    testing::{bench::library_rule, random_play::every_battle},
    umpire::{Chit, Decision, Entry, Event, GameSetup, Order, Piece, Refusal, Seat, Umpire, View},
};

const MOVES: usize = 150;

struct Habit {
    rule: &'static str,
    /// Asked of each unit before its move, as its own army sees the table.
    has_the_chance: fn(View, Piece) -> bool,
    /// Asked of those units after the move.
    is_shown: fn(View, Piece) -> bool,
}

/// A command is about to move.
struct SetPiece {
    journal: Vec<Entry>,
    army: Army,
    with_the_chance: Vec<PieceId>,
}

impl SetPiece {
    /// Its HQ has rolled to move later, and has failed.
    fn with_no_putting_off(&self, setup: &GameSetup) -> Umpire {
        let must_move = |seed| {
            let mut game = Umpire::resume(GameSetup { seed, ..setup.clone() }, self.journal.clone());
            let drawn = game.view(Seat::Umpire).progress().cup.drawn;
            if let Some(Chit::Of(command)) = drawn {
                _ = game.order(Order::Alter { command });
            }
            (game.view(Seat::Umpire).progress().cup.drawn == drawn).then_some(game)
        };
        (0..100).find_map(must_move).unwrap()
    }
}

impl Habit {
    /// The strong player's share of the chances in which it shows the habit, without the rule and with it.
    fn shares(&self) -> [f64; 2] {
        let setup = every_battle(1).find(|it| it.battle.setting.title == "Hougoumont").unwrap();
        let chart = Arc::new(NavGrid::of(&setup.battle.setting));
        let games = (0..200).map(|seed| play_out(GameSetup { seed, ..setup.clone() }, [Skill::Quick; 2], &chart));
        let positions: Vec<_> = games.flat_map(|game| self.positions(&game.unwrap())).take(MOVES).collect();
        let chances: usize = positions.iter().map(|it| it.with_the_chance.len()).sum();
        let [quick, strong] = [Skill::Quick, Skill::Strong].map(|skill| {
            [false, true].map(|is_on| {
                let rules = setup.rules.flipped(&library_rule(self.rule), is_on).into();
                let setup = GameSetup { rules, ..setup.clone() };
                let play = |nth| self.times_shown(&setup, &positions[nth as usize], skill, &chart);
                in_parallel(positions.len() as u64, None, play).unwrap().into_iter().sum::<usize>()
            })
        });
        println!("{}: of {chances} chances, quick {quick:?}, strong {strong:?}", self.rule);
        strong.map(|shown| shown as f64 / chances as f64)
    }

    fn positions(&self, game: &Umpire) -> Vec<SetPiece> {
        let (mut seats, mut all) = (Army::BOTH.map(|army| game.knowledge(Seat::Army(army), 0)), Vec::new());
        for (entry, played) in game.journal().iter().zip(1..) {
            seats.iter_mut().for_each(|seat| entry.events.iter().for_each(|event| seat.witness(event)));
            let Decision::Move(chit) = seats[0].view().decision() else { continue };
            let army = chit.army(seats[0].view().setting());
            let view = seats[army].view();
            let movers = view.units_of(army).filter(|&it| chit.may_move(it, view.setting()));
            let with_the_chance: Vec<_> =
                movers.filter(|&it| (self.has_the_chance)(view, it)).map(|it| it.id).collect();
            if !with_the_chance.is_empty() && entry.events.iter().any(|it| matches!(it, Event::ChitDrawn { .. })) {
                all.push(SetPiece { journal: game.journal()[..played].to_vec(), army, with_the_chance });
            }
        }
        all
    }

    fn times_shown(
        &self,
        setup: &GameSetup,
        position: &SetPiece,
        skill: Skill,
        chart: &Arc<NavGrid>,
    ) -> Result<usize, Refusal> {
        let (mut game, seat) = (position.with_no_putting_off(setup), Seat::Army(position.army));
        let mut bot = Bot::new(position.army, skill, chart.clone());
        while let Some(order) = bot.order(game.view(seat)).filter(|it| *it != Order::EndMove) {
            game.order(order)?;
        }
        let view = game.view(seat);
        Ok(position
            .with_the_chance
            .iter()
            .filter_map(|&it| view.on_table(it))
            .filter(|&it| (self.is_shown)(view, it))
            .count())
    }
}

fn enemies_in_reach<'a>(view: View<'a>, unit: Piece<'a>) -> impl Iterator<Item = Piece<'a>> {
    view.units_of(unit.army.enemy()).filter(move |it| unit.base.is_within(view.allowance(unit), it.base))
}

fn target_of<'a>(view: View<'a>, unit: Piece) -> Option<Piece<'a>> {
    view.progress().contacts.iter().find(|it| it.attacker == unit.id).and_then(|it| view.on_table(it.defender))
}

fn has_tag(unit: Piece, tag: &str) -> bool {
    unit.identity.is_some_and(|it| it.tags.iter().any(|it| it == tag))
}

fn is_foot_near_horse(view: View, foot: Piece) -> bool {
    let could_reach = |it: Piece| it.is_mounted() && it.base.is_within(view.allowance(it), foot.base);
    foot.arm() == Some(Arm::Infantry) && view.units_of(foot.army.enemy()).any(could_reach)
}

fn is_in(view: View, unit: Piece, kind: AreaKind) -> bool {
    view.setting().areas.iter().any(|it| it.kind == kind && it.region.collider().contains(unit.pose().at))
}

#[test]
#[ignore = "makes 300 moves with the strong player"]
fn it_keeps_its_foot_supported_where_horse_would_ride_it_down() {
    let is_shown = |view: View, foot: Piece| view.units().any(|it| it.supports(foot));
    let [without, with] = Habit { rule: "ridden-down", has_the_chance: is_foot_near_horse, is_shown }.shares();
    assert!(with > without * 1.25);
}

#[test]
#[ignore = "makes 300 moves with the strong player"]
fn it_keeps_out_of_woods_that_would_tire_it() {
    let has_the_chance = |view: View, unit: Piece| {
        let mut woods = view.setting().areas.iter().filter(|it| it.kind == AreaKind::Wood);
        unit.condition.state == State::Fresh
            && !has_tag(unit, "light")
            && !is_in(view, unit, AreaKind::Wood)
            && woods.any(|it| it.region.bounds().grown(2.0).meets(unit.base.bounds()))
    };
    let is_shown = |view: View, unit: Piece| is_in(view, unit, AreaKind::Wood);
    let [without, with] = Habit { rule: "woods-tire", has_the_chance, is_shown }.shares();
    assert!(with < without / 1.25);
}

#[test]
#[ignore = "makes 300 moves with the strong player"]
fn it_storms_a_stout_fort_less_often() {
    fn is_in_a_fort(view: View, unit: Piece) -> bool {
        is_in(view, unit, AreaKind::Fort)
    }
    let has_the_chance = |view: View, unit: Piece| enemies_in_reach(view, unit).any(|it| is_in_a_fort(view, it));
    let is_shown = |view: View, unit: Piece| target_of(view, unit).is_some_and(|it| is_in_a_fort(view, it));
    let [without, with] = Habit { rule: "stout-forts", has_the_chance, is_shown }.shares();
    assert!(with < without / 1.25);
}
