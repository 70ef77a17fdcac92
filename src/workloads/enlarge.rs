//! A battle ten times the size, and a game ten times the length.

use std::sync::Arc;

use crate::engine::{
    geometry::Point,
    scenario::{Battle, Scenario},
    umpire::{Entry, Event, GameSetup, Umpire},
};

/// Ten copies of its table, side by side, with all their terrain, markers and pieces.
pub fn ten_tables(setup: &GameSetup) -> GameSetup {
    let one = &setup.battle.scenario;
    let across = (Scenario::LARGEST_TABLE / one.table.x) as u32;
    let mut all =
        Scenario { table: one.table * Point::new(across.into(), 10_u32.div_ceil(across).into()), ..one.clone() };
    for nth in 1..10 {
        let copy = shifted(one.clone(), one.table * Point::new((nth % across).into(), (nth / across).into()), nth);
        all.terrain.extend(copy.terrain);
        all.markers.extend(copy.markers);
        all.objectives.extend(copy.objectives);
        for (army, more) in all.armies.iter_mut().zip(copy.armies) {
            army.commands.extend(more.commands);
            army.units.extend(more.units);
        }
    }
    let battle = Battle::reassemble(all, &setup.rules, None).expect("ten sound tables make a sound one");
    GameSetup { battle: Arc::new(battle), ..setup.clone() }
}

fn shifted(mut copy: Scenario, by: Point, nth: u32) -> Scenario {
    let rename = |id: &mut String| *id = format!("{id} {nth}");
    for feature in &mut copy.terrain {
        feature.set_points(feature.points().iter().map(|point| point + by).collect());
        rename(feature.label_mut().0);
    }
    copy.objectives.iter_mut().for_each(|objective| objective.at += by);
    let mut placed: Vec<_> = copy.markers.iter_mut().map(|it| (&mut it.id, &mut it.at)).collect();
    for army in &mut copy.armies {
        army.units.iter_mut().flat_map(|unit| &mut unit.command).for_each(rename);
        placed.extend(army.commands.iter_mut().map(|it| (&mut it.id, &mut it.at)));
        placed.extend(army.units.iter_mut().map(|it| (&mut it.id, &mut it.at)));
    }
    for (id, at) in placed {
        rename(id);
        *at += by;
    }
    copy
}

/// No real game lasts so long, so this is the same journal ten times, ending only once.
pub fn ten_times_over(game: &Umpire) -> Umpire {
    let mut unended = game.journal().to_vec();
    unended.iter_mut().for_each(|entry| entry.events.retain(|event| !matches!(event, Event::Ended(_))));
    let journal: Vec<Entry> = [&unended[..]; 9].into_iter().chain([game.journal()]).flatten().cloned().collect();
    Umpire::resume(game.setup().clone(), journal)
}
