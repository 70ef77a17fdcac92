//! The odds, set against real fights over random positions and random figures.
//!
//! Every throw of a round is played by the umpire. The odds before must be the mean of what those throws lead to,
//! which is the result on the table or else the odds of the fight that goes on. So the match is exact, not sampled.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_json::json;

use crate::engine::{
    prose,
    rules::{
        HouseRule, Odds, RuleSet, Side, Switch,
        clause::{Effect, Keep, When},
    },
    scenario::PieceId,
    testing::{
        bench::Play,
        random_clauses::random_clauses,
        skirmish::{ATTACKERS, skirmish},
    },
    umpire::{Answer, Event, Fight, Loss, Manner, Mode, Order, Rules, Umpire},
};

/// Odds leave out what follows a fight. Clauses for a fight come oftenest, since they have most to go wrong.
const BEFORE_THE_DICE: [When; 8] =
    [When::Fight, When::Fight, When::Fight, When::Fight, When::Fire, When::UnderFire, When::Attack, When::Lead];

/// What the fights have included, so that the test cannot pass by meeting none of it.
#[derive(Debug, Default)]
struct Met {
    rounds: u32,
    bombardments: u32,
    several_attackers: u32,
    stuck_guns: u32,
    no_retreat: u32,
    foreseen: u32,
    clauses: u32,
    stalemates: u32,
}

fn random_figures(random: &mut Xoshiro256PlusPlus) -> Switch {
    let mut rule = HouseRule::blank("At random");
    let mut set = |path: &str, choices: &[serde_json::Value]| {
        rule.changes
            .set(&path.split('.').map(str::to_owned).collect::<Vec<_>>(), choices.choose(random).cloned())
            .unwrap()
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

/// Dice that stand for every throw: each result of two D10s, or each number of hits on either side.
fn throws(play: &Play, attacker: &str) -> Vec<Vec<u8>> {
    let [own, other]: [Vec<Vec<u8>>; 2] = match play.forecast(attacker, "d").fight {
        Fight::Melee(melee) => {
            let dice = Side::BOTH.map(|side| 1 + usize::from(melee.roller(side).effects.keep().is_some()));
            if dice == [1, 1] {
                return (1..=10).map(|face| vec![face, 1]).chain((2..=10).map(|face| vec![1, face])).collect();
            }
            dice.map(|dice| (1..=10).map(|face| vec![face; dice]).collect())
        }
        Fight::Blocks(fight) => Side::BOTH.map(|side| {
            let each = |dice: u8| {
                (0..=dice).map(move |hits| {
                    (dice - hits, (0..dice).map(|nth| if nth < hits { 6 } else { 1 }).collect::<Vec<_>>())
                })
            };
            let with_rerolls = |(misses, first): (u8, Vec<u8>)| {
                each(fight.effects(side).rerolls().min(misses)).map(move |(_, again)| [&first[..], &again].concat())
            };
            each(fight.dice(side)).flat_map(with_rerolls).collect()
        }),
    };
    own.iter().flat_map(|own| other.iter().map(move |other| [&own[..], other].concat())).collect()
}

/// The chance of any throw like the one in these events. None if no dice were rolled.
fn chance_of(events: &[Event]) -> Option<f64> {
    let of_sixes = |faces: &[u8], hits_on: u8| {
        let (hit, dice, hits) =
            (f64::from(7 - hits_on) / 6.0, faces.len() as i32, faces.iter().filter(|&&it| it == 6).count() as i32);
        let ways: f64 = (0..hits).map(|nth| f64::from(dice - nth) / f64::from(nth + 1)).product();
        ways * hit.powi(hits) * (1.0 - hit).powi(dice - hits)
    };
    let kept_by = |piece| {
        events.iter().find_map(|event| match event {
            Event::RuleApplied(applied) if applied.piece == piece => {
                if let Some(Effect::RollTwice(keep)) = applied.effect { Some(keep) } else { None }
            }
            _ => None,
        })
    };
    let of_a_face = |face: u8, keep: Option<Keep>| {
        keep.map_or(0.1, |keep| {
            (0..100).filter(|pair| keep.of(pair / 10 + 1, pair % 10 + 1) == face).count() as f64 / 100.0
        })
    };
    events.iter().find_map(|event| match event {
        Event::MeleeRolled { faces, pieces, .. } => Some(match pieces.map(kept_by) {
            [None, None] => f64::from(10 - faces[0].abs_diff(faces[1])) / 100.0,
            [own, other] => of_a_face(faces[0], own) * of_a_face(faces[1], other),
        }),
        Event::RoundRolled { throws, .. } => Some(
            throws
                .iter()
                .map(|it| of_sixes(it.first_faces(), it.hits_on) * of_sixes(&it.rerolls(), it.hits_on))
                .product(),
        ),
        _ => None,
    })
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
    let bombards = play.forecast(attacker, "d").fight.is_a_bombardment();
    let attackers_on = |play: &Play| -> Vec<_> {
        let contacts = play.truth().progress().contacts.iter();
        contacts
            .filter(|it| it.defender == target && (is_melee || it.attacker == piece))
            .map(|it| it.attacker)
            .collect()
    };
    let attackers = if bombards { vec![piece] } else { attackers_on(play) };
    let (mut mean, mut going_on) = ([0.0; 5], Vec::new());
    let throws = throws(play, attacker);
    for dice in &throws {
        let mut after = Play(Umpire::resume(play.0.setup().clone(), play.0.journal().to_vec()));
        after.load(dice);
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
        // In a stalemate no dice are rolled, so every throw ends alike.
        let weight = chance_of(&events).unwrap_or(1.0 / throws.len() as f64);
        mean.iter_mut().zip(chances(outcome)).for_each(|(sum, chance)| *sum += chance * weight);
        met.clauses += u32::from(events.iter().any(|event| matches!(event, Event::RuleApplied(_))));
        met.stalemates += u32::from(events.iter().any(|event| matches!(event, Event::Stalemate { .. })));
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
        "{promised:?} against {seen:?}\n{}",
        prose::rule_sheet(
            &format!("Seed {}", play.0.setup().seed),
            &Rules::with(play.0.setup().rules.switches.last().cloned())
        )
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

fn check(rule_set: RuleSet, has_clauses: bool) -> Met {
    let mut met = Met::default();
    for seed in 0..150 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut field = skirmish(rule_set, seed).with(random_figures(&mut random));
        if has_clauses {
            field = field.with(random_clauses(seed, &BEFORE_THE_DICE));
        }
        let Ok(setup) = field.setup(Mode::Demonstration) else {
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
    let met = check(RuleSet::Blocks, false);
    assert!(
        [met.bombardments, met.several_attackers, met.stuck_guns, met.no_retreat, met.foreseen]
            .iter()
            .all(|&it| it >= 10),
        "{met:?}"
    );
}

#[test]
fn in_brigades() {
    let met = check(RuleSet::Brigades, false);
    assert!([met.several_attackers, met.no_retreat, met.foreseen].iter().all(|&it| it >= 10), "{met:?}");
}

#[test]
fn under_random_clauses() {
    let [blocks, brigades] = RuleSet::BOTH.map(|rule_set| check(rule_set, true));
    assert!(blocks.clauses > 1000 && brigades.clauses > 1000 && blocks.stalemates > 0, "{blocks:?} {brigades:?}");
}
