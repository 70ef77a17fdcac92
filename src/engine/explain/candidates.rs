//! The plots in which a clause or a figure might act, likeliest first.

use strum::VariantArray;

use super::plot::{Action, ScenePlot, scale};
use crate::engine::{
    duel::{Duel, DuelTroops, Neighbour, terrain_of},
    rules::{
        Arm, FigurePath, Formation, HIGHEST_NUMBER, Inches, MarkerGround, Quality, RuleSet, Rules, Side, State,
        clause::{Clause, Direction, Effect, GroundKind, NewState, When, Who},
    },
    scenario::{Finder, TerrainKind},
};

/// Words that the names of its figures have, and its plots.
type PlotKind<'a> = (&'a [&'a str], &'a dyn Fn() -> Vec<ScenePlot>);

/// Each plot has the side that the clause's unit is on.
pub fn for_clause(clause: &Clause, rule_set: RuleSet) -> Vec<(ScenePlot, Side)> {
    let on = |side: Side, plots: &dyn Fn(&Duel) -> Vec<ScenePlot>| -> Vec<_> {
        let duel = arranged(clause, rule_set, side);
        let others = if clause.unit.asks(&|it| !it.arm.is_empty()) { Vec::new() } else { other_troops(&duel, side) };
        [duel].iter().chain(&others).flat_map(plots).map(|plot| (plot, side)).collect()
    };
    let either =
        || Duel::sides_for(clause).into_iter().flat_map(|side| on(side, &|it| vec![ScenePlot::of_duel(it.clone())]));
    let own = |plots: &dyn Fn(&Duel) -> Vec<ScenePlot>| on(Side::Attacker, plots);
    match (clause.when, rule_set) {
        (When::Fight | When::AfterFight, _) => either().collect(),
        (When::Fire | When::AfterFire | When::UnderFire, _) => {
            let firer = if clause.when == When::UnderFire { Side::Defender } else { Side::Attacker };
            let defensive = on(firer.other(), &|it| {
                vec![ScenePlot::new(Duel { fires_from: None, ..it.clone() }, Action::DefensiveFire)]
            });
            either().chain(defensive).chain(on(firer, &ranges)).collect()
        }
        (When::Move | When::AfterMove, _) => [own(&|duel| journeys(duel, clause)), own(&attacks)].concat(),
        (When::Attack, _) => [own(&attacks), own(&commands)].concat(),
        (When::Rally, RuleSet::Blocks) => own(&rallies),
        (When::Entrench, _) => own(&digging),
        (When::Rally | When::Maneuver, _) => own(&maneuvers),
        (When::Lead, RuleSet::Blocks) => own(&|duel| {
            let mut duel = duel.clone();
            let troops = &mut duel.troops[Side::Attacker];
            troops
                .neighbours
                .pop()
                .into_iter()
                .for_each(|it| (troops.tags, troops.rating) = (it.tags, Some(it.rating)));
            commands(&duel)
        }),
        (When::Lead, RuleSet::Brigades) => [own(&maneuvers), either().collect()].concat(),
        (When::TurnEnd, _) => own(&|duel| vec![apart(duel, Action::EndTurn)]),
    }
}

/// Fights are left to the lab's search, which has their exact odds to go by.
pub fn for_figures(figures: &[FigurePath], rule_set: RuleSet, rules: [&Rules; 2]) -> Vec<ScenePlot> {
    let duel = Duel::plain(rule_set);
    let all: Vec<_> = [duel.clone()].into_iter().chain(other_troops(&duel, Side::Attacker)).collect();
    let each = |plots: fn(&Duel) -> Vec<ScenePlot>| all.iter().flat_map(plots).collect::<Vec<_>>();
    let grounds = [
        TerrainKind::Wood,
        TerrainKind::Slope,
        TerrainKind::Town,
        TerrainKind::Field,
        TerrainKind::Ford,
        TerrainKind::Road,
    ];
    let across = || {
        grounds
            .into_iter()
            .flat_map(|kind| all.iter().flat_map(move |it| marches(it, Direction::Forward, Some(kind))))
            .collect()
    };
    let kinds: [PlotKind; 11] = [
        (&["variable_terrain"], &|| explorations(rule_set, rules)),
        (&["third", "full_move"], &|| each(|it| marches(it, Direction::Forward, None))),
        (&["sidestep"], &|| marches(&duel, Direction::Back, None)),
        (&["going", "rough", "ford", "road"], &across),
        (&["front_zone", "keep_off"], &|| approaches(&duel)),
        (&["command_range"], &|| commands(&duel)),
        (&["rally"], &|| rallies(&duel)),
        (&["clear_of_enemy"], &|| digging(&duel)),
        (&["maneuver", "fresh", "spent", "worn", "musketry"], &|| each(maneuvers)),
        (&["range", "fire"], &|| each(ranges)),
        (&["retreat", "repulse", "melee", "combat"], &|| each(|it| vec![ScenePlot::of_duel(it.clone())])),
    ];
    let is_named = |words: &[&str]| figures.iter().flatten().any(|key| words.iter().any(|word| key.contains(word)));
    kinds.into_iter().filter(|(words, _)| is_named(words)).flat_map(|(_, plots)| plots()).collect()
}

/// The clause holds in it, and its effects have something to work on.
fn arranged(clause: &Clause, rule_set: RuleSet, side: Side) -> Duel {
    let mut duel = Duel::arranged_for(clause, rule_set, side);
    duel.turn = if clause.holds_in_turn(duel.turn.max(1)) {
        duel.turn
    } else {
        (1..=u16::MAX).find(|&it| clause.holds_in_turn(it)).unwrap_or(0)
    };
    for effect in &clause.then {
        let troops = &mut duel.troops[if matches!(effect, Effect::Foe(_)) { side.other() } else { side }];
        match effect.on_whoever() {
            Effect::Untag(tag) => troops.tags.push(tag.clone()),
            Effect::Become(NewState::Fresh) if rule_set == RuleSet::Blocks => troops.state = State::Spent,
            Effect::Become(NewState::Fresh) => troops.disordered = true,
            Effect::LeaderFalls if troops.neighbours.iter().all(|it| it.who != Who::Leader) => {
                troops.neighbours.push(Neighbour::new(Who::Leader, Inches::ZERO))
            }
            _ => {}
        }
    }
    duel.made_possible()
}

fn other_troops(duel: &Duel, side: Side) -> Vec<Duel> {
    let changes: [fn(&mut DuelTroops); 7] = [
        |it| it.arm = Arm::Cavalry,
        |it| it.arm = Arm::Artillery,
        |it| it.arm = Arm::HorseArtillery,
        |it| it.formation = Some(Formation::Column),
        |it| it.state = State::Spent,
        |it| it.quality = Quality::Militia,
        |it| it.quality = Quality::Elite,
    ];
    let changed = |change: fn(&mut DuelTroops)| {
        let mut duel = duel.clone();
        change(&mut duel.troops[side]);
        duel.made_possible()
    };
    changes.map(changed).into_iter().filter(|it| it != duel).collect()
}

/// A distance that is plainly within any limit, and then round ones from long to short.
fn distances(rule_set: RuleSet, usual: f64) -> impl Iterator<Item = Inches> {
    let ladder = [usual, 14.0, 11.0, 9.0, 8.0, 7.0, 6.0, 5.0, 4.5, 4.0, 3.5, 3.0, 2.5, 2.0, 1.5, 1.0, 0.5];
    ladder.into_iter().map(move |inches| Inches(inches * scale(rule_set)))
}

/// With the enemy too far off to matter.
fn apart(duel: &Duel, action: Action) -> ScenePlot {
    ScenePlot::at(duel, action, Inches(3.0 * scale(duel.rule_set)))
}

fn marches(duel: &Duel, way: Direction, into: Option<TerrainKind>) -> Vec<ScenePlot> {
    let mut duel = duel.clone();
    let troops = &mut duel.troops[Side::Attacker];
    if duel.rule_set == RuleSet::Brigades && troops.arm.is_artillery() {
        troops.formation = Some(Formation::Limbered);
    }
    let march = |distance: Inches| {
        let ahead = if way == Direction::Forward { distance } else { Inches::ZERO };
        ScenePlot::at(&duel, Action::Move { way, distance, into }, ahead + Inches(2.5 * scale(duel.rule_set)))
    };
    distances(duel.rule_set, 2.0).map(march).collect()
}

fn journeys(duel: &Duel, clause: &Clause) -> Vec<ScenePlot> {
    let tests = clause.unit.groups();
    let way = tests.iter().find_map(|it| it.went.first().copied()).unwrap_or(Direction::Forward);
    let into = tests.iter().find_map(|it| it.enters.first().copied()).and_then(terrain_of);
    let attackers_ground = clause.unit.ground.first().copied().unwrap_or(GroundKind::Open);
    let mut plots = marches(&Duel { attackers_ground, ..duel.clone() }, way, into);
    if way != Direction::Forward {
        // A long way back is made by turning about.
        plots.extend(plots.clone().into_iter().map(ScenePlot::turning_first));
    }
    plots
}

fn approaches(duel: &Duel) -> Vec<ScenePlot> {
    let distance = Inches(2.0 * scale(duel.rule_set));
    let action = Action::Move { way: Direction::Forward, distance, into: None };
    distances(RuleSet::Blocks, 1.0).map(|short| ScenePlot::at(duel, action, distance + short)).collect()
}

fn attacks(duel: &Duel) -> Vec<ScenePlot> {
    distances(duel.rule_set, 2.0).map(|gap| ScenePlot::at(duel, Action::Attack, gap)).collect()
}

fn commands(duel: &Duel) -> Vec<ScenePlot> {
    let mut duel = duel.clone();
    duel.troops[Side::Attacker].rating.get_or_insert(3);
    let attack = ScenePlot::at(&duel, Action::Attack, Inches(2.0));
    distances(duel.rule_set, 4.0).map(|gap| ScenePlot { headquarters: Some(gap), ..attack.clone() }).collect()
}

fn ranges(duel: &Duel) -> Vec<ScenePlot> {
    // Cavalry fires only on foot.
    let mut duel = duel.clone();
    duel.troops[Side::Attacker].dismounted = true;
    let duel = duel.made_possible();
    distances(duel.rule_set, 1.0).map(|range| ScenePlot::at(&duel, Action::Fire, range)).collect()
}

fn rallies(duel: &Duel) -> Vec<ScenePlot> {
    let mut duel = duel.clone();
    duel.troops[Side::Attacker].state = State::Spent;
    distances(duel.rule_set, 1.0).map(|baggage| apart(&duel, Action::Rally { baggage })).collect()
}

fn digging(duel: &Duel) -> Vec<ScenePlot> {
    distances(duel.rule_set, 3.0).map(|gap| ScenePlot::at(duel, Action::Entrench, gap)).collect()
}

/// As it is, in disorder, and then with a leader at each distance.
fn maneuvers(duel: &Duel) -> Vec<ScenePlot> {
    let changed = |change: &dyn Fn(&mut DuelTroops)| {
        let mut duel = duel.clone();
        change(&mut duel.troops[Side::Attacker]);
        ScenePlot::at(&duel, Action::Maneuver, Inches(6.0))
    };
    let led = [(0.0, 3), (6.0, 3), (15.0, 3), (21.0, 3), (6.0, 5), (6.0, 4)].map(|(gap, rating)| {
        changed(&|troops| match troops.neighbours.iter_mut().find(|it| it.who == Who::Leader) {
            Some(leader) => leader.gap = Inches(gap),
            None => troops.neighbours.push(Neighbour { rating, ..Neighbour::new(Who::Leader, Inches(gap)) }),
        })
    });
    [changed(&|_| ()), changed(&|it| it.disordered = true)].into_iter().chain(led).collect()
}

/// The cells that differ come first, and then one of each kind that has something to find.
fn explorations(rule_set: RuleSet, rules: [&Rules; 2]) -> Vec<ScenePlot> {
    let finds = |&(ground, number): &(MarkerGround, u8)| rules.map(|it| it.variable_terrain.find(ground, number));
    let mut cells: Vec<_> =
        MarkerGround::ALL.into_iter().flat_map(|ground| (1..=HIGHEST_NUMBER).map(move |it| (ground, it))).collect();
    cells.dedup_by_key(|cell| (cell.0, finds(cell)));
    let has_changed = |cell: &(MarkerGround, u8)| rules[0].variable_terrain.on && finds(cell)[0] != finds(cell)[1];
    cells.sort_by_key(|cell| !has_changed(cell));
    let plots = |cell: (MarkerGround, u8)| {
        let goes_on = has_changed(&cell);
        Finder::VARIANTS.iter().map(move |&finder| {
            ScenePlot::new(Duel::plain(rule_set), Action::Explore { ground: cell.0, number: cell.1, finder, goes_on })
        })
    };
    cells.iter().copied().flat_map(plots).collect()
}
