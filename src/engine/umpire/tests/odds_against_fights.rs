//! The odds, set against real fights over random positions and random figures.
//!
//! Every throw of a round is played by the umpire. The odds before must be the mean of what those throws lead to,
//! which is the result on the table or else the odds of the fight that goes on. So the match is exact, not sampled.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::json;

use crate::engine::{
    rules::{HouseRule, Odds, RuleSet, Side, Switch},
    scenario::PieceId,
    testing::{
        bench::Play,
        skirmish::{ATTACKERS, skirmish},
    },
    umpire::{Answer, Event, Loss, Manner, Mode, Order, Umpire},
};

/// What the fights have included, so that the test cannot pass by meeting none of it.
#[derive(Debug, Default)]
struct Met {
    rounds: u32,
    bombardments: u32,
    several_attackers: u32,
    stuck_guns: u32,
    no_retreat: u32,
    foreseen: u32,
}

fn random_figures(random: &mut Xoshiro256PlusPlus) -> Switch {
    let mut rule = HouseRule::blank("At random");
    let mut set = |path: &str, choices: &[serde_json::Value]| {
        rule.set(&path.split('.').map(str::to_owned).collect::<Vec<_>>(), choices.choose(random).cloned()).unwrap()
    };
    let (few, small, either) =
        ([0, 1, 2].map(|it| json!(it)), [-2, -1, 0, 1, 2].map(|it| json!(it)), [json!(true), json!(false)]);
    set("blocks.combat.dice", &[1, 2, 3, 4].map(|it| json!(it)));
    set("blocks.combat.hits_on", &[3, 4, 5].map(|it| json!(it)));
    set("blocks.retreat", &[1.0, 1.75, 4.0].map(|it| json!(it)));
    set("movement.least_retreat", &[0.2, 0.5, 0.9].map(|it| json!(it)));
    set("brigades.melee.tie_loses", &few);
    ["cover", "flanking", "flanked", "cavalry_on_spent_infantry"]
        .iter()
        .for_each(|it| set(&format!("blocks.combat.{it}"), &small));
    ["leader", "double_line", "outnumbered", "disordered", "exposed"]
        .iter()
        .for_each(|it| set(&format!("brigades.melee.{it}"), &small));
    for quality in ["elite", "regular", "militia"] {
        set(&format!("blocks.combat.{quality}.hits_ignored"), &few);
        set(&format!("blocks.combat.{quality}.first_hit_counts"), &[1, 2, 3].map(|it| json!(it)));
    }
    for kind in ["fort", "improved", "breastworks", "trenches"] {
        set(&format!("fortifications.{kind}.hits_ignored"), &few);
        set(&format!("fortifications.{kind}.each"), &[json!("Combat"), json!("Round")]);
        ["ignores_retreat", "when_spent", "against_bombardment", "fails_when_flanked"]
            .iter()
            .for_each(|it| set(&format!("fortifications.{kind}.{it}"), &either));
    }
    Switch::Own(Arc::new(rule))
}

fn odds(play: &Play, attacker: &str) -> Odds {
    play.forecast(attacker, "d").odds
}

fn chances(odds: Odds) -> [f64; 5] {
    [odds.holds[0], odds.holds[1], odds.neither, odds.eliminated[0], odds.eliminated[1]]
}

/// Dice that stand for every throw: each difference of two D10s, or each number of hits on either side.
fn throws(play: &Play, bombards: bool) -> Vec<Vec<u8>> {
    if play.truth().setting().rule_set == RuleSet::Brigades {
        return (1..=10).map(|face| vec![face, 1]).chain((2..=10).map(|face| vec![1, face])).collect();
    }
    let dice = play.truth().rules().blocks.combat.dice;
    let sides: Vec<Vec<u8>> =
        (0..=dice).map(|hits| (0..dice).map(|nth| if nth < hits { 6 } else { 1 }).collect()).collect();
    if bombards {
        sides
    } else {
        sides.iter().flat_map(|own| sides.iter().map(move |other| [&own[..], other].concat())).collect()
    }
}

/// The chance of any throw like the one in these events.
fn chance_of(events: &[Event]) -> f64 {
    let chance = events.iter().find_map(|event| match event {
        Event::MeleeRolled { faces, .. } => Some(f64::from(10 - faces[0].abs_diff(faces[1])) / 100.0),
        Event::RoundRolled { throws, .. } => Some(
            throws
                .iter()
                .map(|throw| {
                    let (hit, dice, hits) =
                        (f64::from(7 - throw.hits_on) / 6.0, throw.faces.len() as i32, i32::from(throw.hits()));
                    let ways: f64 = (0..hits).map(|nth| f64::from(dice - nth) / f64::from(nth + 1)).product();
                    ways * hit.powi(hits) * (1.0 - hit).powi(dice - hits)
                })
                .product(),
        ),
        _ => None,
    });
    chance.expect("dice were rolled")
}

/// How the fight has ended, by what is on the table.
fn result(play: &Play, events: &[Event], sides: [&[PieceId]; 2], bombards: bool) -> Odds {
    let is_gone = |piece: &PieceId| play.truth().on_table(*piece).is_none();
    let holds =
        sides.map(|side| side.iter().any(|&piece| !is_gone(&piece) && !events.contains(&Event::Disengaged { piece })));
    let holds = if bombards { [!holds[1], holds[1]] } else { holds };
    Odds::certain(holds, sides.map(|side| side.iter().all(is_gone)))
}

/// A beaten defender that is still on the table has really got away.
fn assert_got_away(play: &Play, events: &[Event]) {
    let piece = play.id("d");
    let least = play.truth().rules().movement.least_retreat;
    let went = |event: &Event| matches!(event, Event::Moved { piece: own, route, manner: Manner::Retreat } if *own == piece && least.within(route.length()));
    assert!(!events.contains(&Event::Disengaged { piece }) || events.iter().any(went), "{events:?}");
}

/// Checks one round, and returns the tables on which the fight goes on.
fn check_round(play: &Play, attacker: &str, met: &mut Met) -> Vec<(Play, String)> {
    let (piece, target, is_melee) = (play.id(attacker), play.id("d"), play.piece("d").condition.has_stands());
    let bombards = play.piece(attacker).is_battery();
    let attackers_on = |play: &Play| -> Vec<_> {
        let contacts = play.truth().progress().contacts.iter();
        contacts
            .filter(|it| it.defender == target && (is_melee || it.attacker == piece))
            .map(|it| it.attacker)
            .collect()
    };
    let attackers = if bombards { vec![piece] } else { attackers_on(play) };
    let (mut mean, mut going_on) = ([0.0; 5], Vec::new());
    for dice in throws(play, bombards) {
        let mut after = Play(Umpire::resume(play.0.setup().clone(), play.0.journal().to_vec()));
        after.load(&dice);
        after
            .order(if bombards { Order::Shoot { piece, target } } else { Order::Fight { piece, to_the_end: false } })
            .unwrap();
        let events = after.0.journal().last().unwrap().events.clone();
        let next = attackers_on(&after)
            .first()
            .filter(|_| !bombards)
            .map(|&it| after.0.setup().battle.listed_piece(it).unwrap().key.clone());
        let outcome = next
            .as_ref()
            .map_or_else(|| result(&after, &events, [&attackers, &[target]], bombards), |next| odds(&after, next));
        mean.iter_mut().zip(chances(outcome)).for_each(|(sum, chance)| *sum += chance * chance_of(&events));
        assert_got_away(&after, &events);
        met.no_retreat +=
            u32::from(events.iter().any(|event| matches!(event, Event::Eliminated { loss: Loss::NoRetreat, .. })));
        going_on.extend(next.map(|next| (after, next)));
    }
    assert_same(chances(odds(play, attacker)), mean, play);
    (met.rounds, met.bombardments) = (met.rounds + 1, met.bombardments + u32::from(bombards));
    met.several_attackers += u32::from(play.truth().progress().contacts.len() > 1);
    met.stuck_guns += u32::from(play.piece("d").condition.immobilized);
    going_on
}

#[track_caller]
fn assert_same(promised: [f64; 5], seen: [f64; 5], play: &Play) {
    assert!(
        promised.iter().zip(seen).all(|(a, b)| (a - b).abs() < 1e-9),
        "seed {}: {promised:?} against {seen:?}",
        play.0.setup().seed
    );
}

/// Sends each attacker in, and returns those that can now fight or bombard.
fn attack(play: &mut Play, met: &mut Met) -> Vec<&'static str> {
    let is_listed = |play: &Play, key: &str| play.0.setup().battle.piece_named(key).is_some();
    let mut able: Vec<_> = ATTACKERS.into_iter().filter(|&key| is_listed(play, key) && is_listed(play, "d")).collect();
    for &key in &able {
        let (before, entries) = (
            play.piece(key).arm().is_some_and(|arm| arm.can_attack()).then(|| odds(play, key)),
            play.0.journal().len(),
        );
        let arrives = play.attack(key, "d").is_ok();
        while let Some(topic) = play.topic() {
            play.answer(topic.default_answer().unwrap_or(Answer::PressOn));
        }
        let found = play.0.journal()[entries..]
            .iter()
            .flat_map(|it| &it.events)
            .any(|it| matches!(it, Event::Discovered { .. }));
        if let Some(before) = before.filter(|_| arrives && !found) {
            assert_same(chances(before), chances(odds(play, key)), play);
            met.foreseen += 1;
        }
    }
    able.retain(|&key| {
        let (view, piece) = (play.truth(), play.id(key));
        let bombards = play.piece(key).is_battery()
            && !play.piece("d").condition.has_stands()
            && view.check(&Order::Shoot { piece, target: play.id("d") }).is_ok();
        bombards || view.progress().contacts.iter().any(|contact| contact.pieces()[Side::Attacker] == piece)
    });
    able
}

fn check(rule_set: RuleSet) -> Met {
    let mut met = Met::default();
    for seed in 0..150 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let Ok(setup) = skirmish(rule_set, seed).with(random_figures(&mut random)).setup(Mode::Demonstration) else {
            continue;
        };
        let mut play = Play(Umpire::deal(setup));
        for attacker in attack(&mut play, &mut met) {
            let mut going_on = check_round(&play, attacker, &mut met);
            for _ in 0..2 {
                if going_on.is_empty() {
                    break;
                }
                let (play, attacker) = going_on.swap_remove(random.random_range(0..going_on.len()));
                going_on = check_round(&play, &attacker, &mut met);
            }
        }
    }
    met
}

#[test]
fn in_blocks() {
    let met = check(RuleSet::Blocks);
    assert!(
        [met.bombardments, met.several_attackers, met.stuck_guns, met.no_retreat, met.foreseen]
            .iter()
            .all(|&it| it >= 10),
        "{met:?}"
    );
}

#[test]
fn in_brigades() {
    let met = check(RuleSet::Brigades);
    assert!([met.several_attackers, met.no_retreat, met.foreseen].iter().all(|&it| it >= 10), "{met:?}");
}
