//! A moment of a game, as a scenario that is set up just so.

use strum::VariantArray;

use crate::engine::{
    geometry::{Line, rounded},
    rules::{
        Formation, State,
        clause::{First, When},
    },
    scenario::{Army, Found, MarkerId, Scenario, Terrain, Unit},
    umpire::{Piece, Seat, Umpire, View},
};

/// Finer than the slack that any rule allows.
const DECIMALS: i32 = 3;

/// Every marker has its number fixed. Enemies that touch may fight, but a combat that is under way starts afresh.
pub fn position(game: &Umpire) -> Scenario {
    let (view, battle) = (game.view(Seat::Umpire), &game.setup().battle);
    let mut scenario = Scenario { script: Vec::new(), hints: Vec::new(), audio: None, ..battle.scenario.clone() };
    scenario.house_rules.clone_from(&view.rules().switches);
    for army in Army::BOTH {
        let piece = |id: &str, is_hq: bool| {
            let mut own = battle.listed_pieces.iter().filter(|it| it.army == army && it.leads.is_some() == is_hq);
            view.piece(own.find(|it| it.key == id)?.id).filter(|piece| piece.due.is_none())
        };
        let force = scenario.force_mut(army);
        force.units.retain(|unit| piece(&unit.id, false).is_none_or(|piece| piece.is_on_table()));
        for unit in &mut force.units {
            piece(&unit.id, false).into_iter().for_each(|piece| set_up_as(view, piece, unit));
        }
        for command in &mut force.commands {
            command.at = piece(&command.id, true).map_or(command.at, |hq| rounded(hq.pose().at, DECIMALS));
        }
    }
    for (objective, holder) in scenario.objectives.iter_mut().zip(&view.progress().holders) {
        objective.held_by = holder.map(|army| view.setting().armies[army].name.clone());
    }
    for (index, marker) in scenario.markers.iter_mut().enumerate() {
        let id = MarkerId::new(index);
        (marker.number, marker.one_of, marker.found) = (view.marker(id).number.map(i64::from), None, found(view, id));
    }
    for feature in &mut scenario.terrain {
        if let Terrain::River { min_fords, .. } = feature {
            *min_fords = None;
        }
    }
    scenario
}

fn set_up_as(view: View, piece: Piece, unit: &mut Unit) {
    let inherited = piece.command().map_or(&[][..], |command| &view.setting().command(command).tags);
    let asks_for_first_times = When::VARIANTS
        .iter()
        .flat_map(|&when| view.rules().clauses(when))
        .flat_map(|it| it.groups())
        .any(|it| it.first.contains(&First::Time));
    let has_fought = asks_for_first_times && (view.has_met(piece, When::Fight) || view.has_met(piece, When::Fire));
    let now = piece.condition;
    let is_usual = matches!(now.formation, Formation::Line | Formation::Unlimbered);
    *unit = Unit {
        at: rounded(piece.pose().at, DECIMALS),
        facing: piece.pose().facing.rounded(DECIMALS - 1),
        arrives: None,
        formation: (!is_usual).then_some(now.formation),
        spent: !now.has_stands() && now.state == State::Spent,
        improved: now.improved,
        dismounted: now.dismounted,
        lost: if piece.is_battery() { u8::from(now.state == State::Worn) } else { now.mustered - now.stands },
        immobilized: now.immobilized,
        disordered: now.disordered && !piece.is_battery(),
        silenced: now.silenced,
        low_on_ammunition: now.low_on_ammunition,
        seasoned: unit.seasoned || has_fought,
        tags: piece.identity.map(|it| it.tags.clone()).unwrap_or_default(),
        ..unit.clone()
    };
    unit.tags.retain(|tag| !inherited.contains(tag));
}

fn found(view: View, marker: MarkerId) -> Option<Found> {
    let finders = Army::BOTH.into_iter().filter(|&army| view.marker(marker).known_to[army]);
    let by: Vec<_> = finders.map(|army| view.setting().armies[army].name.clone()).collect();
    let points = |line: &Line| line.points().iter().map(|&point| rounded(point, DECIMALS)).collect();
    let works = view.works().find(|works| works.found_at == Some(marker)).map(|works| points(&works.it.line));
    let trail = view.trails().find(|&(found_at, _)| found_at == marker).map(|(_, line)| points(line));
    (!by.is_empty()).then_some(Found { by, works, trail })
}
