//! What an author can do to a scenario. An edit that names something which has gone does nothing to it.

use super::{ScenarioItem, fresh, ids};
use crate::engine::{
    geometry::{Point, rounded},
    rules::{Arm, Bearing, Degrees, RuleSet},
    scenario::{Army, Scenario, TerrainKind},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Draw(TerrainKind, Vec<Point>),
    PlaceMarkers(Vec<Point>),
    PlaceObjective(Point),
    PlaceCommand(Army, Point),
    /// Places a unit. With no facing, it looks across the table.
    PlaceUnit(Army, Arm, Point, Option<Bearing>),
    /// New points for that feature of the terrain.
    Reshape(usize, Vec<Point>),
    Shift(Vec<ScenarioItem>, Point),
    /// About their centre.
    Turn(Vec<ScenarioItem>, Degrees),
    /// The copies lie so far from them.
    Duplicate(Vec<ScenarioItem>, Point),
    Delete(Vec<ScenarioItem>),
    /// Units and commands go over to the other army.
    ChangeSides(Vec<ScenarioItem>),
    /// Whatever names it follows. An id that is taken is passed over.
    Rename(ScenarioItem, String),
    RenameArmy(Army, String),
    ChangeRules(RuleSet),
    /// The scenario as a form has left it.
    Revise(Box<Scenario>),
}

impl Edit {
    /// Returns what is to be selected now, if that has changed.
    pub fn apply(self, scenario: &mut Scenario) -> Option<Vec<ScenarioItem>> {
        let tidy = |points: Vec<Point>| points.into_iter().map(|point| rounded(point, 2)).collect::<Vec<_>>();
        match self {
            Self::Draw(kind, points) => return Some(vec![fresh::terrain(scenario, kind, tidy(points))]),
            Self::PlaceMarkers(all) => {
                return Some(tidy(all).into_iter().map(|at| fresh::marker(scenario, at)).collect());
            }
            Self::PlaceObjective(at) => return Some(vec![fresh::objective(scenario, rounded(at, 2))]),
            Self::PlaceCommand(army, at) => return Some(vec![fresh::command(scenario, army, rounded(at, 2))]),
            Self::PlaceUnit(army, arm, at, facing) => {
                return Some(vec![fresh::unit(scenario, army, arm, rounded(at, 2), facing.map(|it| it.rounded(0)))]);
            }
            Self::Reshape(nth, points) => scenario.terrain.get_mut(nth)?.set_points(tidy(points)),
            Self::Shift(things, by) => shift(scenario, &things, by),
            Self::Turn(things, by) => {
                let (centre, turn) = (ScenarioItem::centre(&things, scenario)?, Point::from_angle(-by.0.to_radians()));
                things.iter().for_each(|thing| _ = thing.carry(scenario, by, |at| centre + turn.rotate(at - centre)));
            }
            Self::Duplicate(things, by) => {
                let copies = copy(scenario, &things, |army| army);
                shift(scenario, &copies, by);
                copies.iter().for_each(|&copy| ids::tell_from_its_original(scenario, copy));
                return Some(copies);
            }
            Self::Delete(things) => {
                delete(scenario, things);
                return Some(Vec::new());
            }
            Self::ChangeSides(things) => return Some(change_sides(scenario, things)),
            Self::Rename(thing, id) => ids::rename(scenario, thing, &id)?,
            Self::RenameArmy(army, name) => ids::rename_army(scenario, army, &name),
            Self::ChangeRules(rules) => change_rules(scenario, rules),
            Self::Revise(revised) => *scenario = *revised,
        }
        None
    }
}

fn shift(scenario: &mut Scenario, things: &[ScenarioItem], by: Point) {
    things.iter().for_each(|thing| _ = thing.carry(scenario, Degrees(0.0), |at| at + by));
}

/// The copies have new ids. A unit that is copied with its command belongs to the copy of that.
fn copy(scenario: &mut Scenario, things: &[ScenarioItem], side: fn(Army) -> Army) -> Vec<ScenarioItem> {
    fn again<T: Clone>(list: &mut Vec<T>, nth: usize) -> Option<usize> {
        list.push(list.get(nth)?.clone());
        Some(list.len() - 1)
    }
    let (mut things, mut commands) = (things.to_vec(), Vec::new());
    things.sort_by_key(|thing| !matches!(thing, ScenarioItem::Command(..)));
    let one = |thing: ScenarioItem| {
        let id = ids::like(scenario, thing.id(scenario).unwrap_or_default());
        let copy = match thing {
            ScenarioItem::Terrain(nth) => ScenarioItem::Terrain(again(&mut scenario.terrain, nth)?),
            ScenarioItem::Objective(nth) => ScenarioItem::Objective(again(&mut scenario.objectives, nth)?),
            ScenarioItem::Marker(nth) => ScenarioItem::Marker(again(&mut scenario.markers, nth)?),
            ScenarioItem::Command(army, nth) => {
                let command = scenario.force(army).commands.get(nth)?.clone();
                commands.push((army, command.id.clone(), id.clone()));
                let list = &mut scenario.force_mut(side(army)).commands;
                list.push(command);
                ScenarioItem::Command(side(army), list.len() - 1)
            }
            ScenarioItem::Unit(army, nth) => {
                let mut unit = scenario.force(army).units.get(nth)?.clone();
                let copied = commands.iter().find(|(of, old, _)| *of == army && unit.command.as_ref() == Some(old));
                unit.command = copied.map(|(.., new)| new.clone()).or(unit.command.filter(|_| side(army) == army));
                let list = &mut scenario.force_mut(side(army)).units;
                list.push(unit);
                ScenarioItem::Unit(side(army), list.len() - 1)
            }
        };
        ids::set(scenario, copy, id);
        Some(copy)
    };
    things.into_iter().filter_map(one).collect()
}

fn delete(scenario: &mut Scenario, mut things: Vec<ScenarioItem>) {
    things.retain(|thing| thing.points(scenario).is_some());
    things.sort();
    things.dedup();
    // From the end of each list, so that the others keep their places.
    for thing in things.into_iter().rev() {
        match thing {
            ScenarioItem::Terrain(nth) => drop(scenario.terrain.remove(nth)),
            ScenarioItem::Objective(nth) => drop(scenario.objectives.remove(nth)),
            ScenarioItem::Marker(nth) => drop(scenario.markers.remove(nth)),
            ScenarioItem::Unit(army, nth) => drop(scenario.force_mut(army).units.remove(nth)),
            ScenarioItem::Command(army, nth) => {
                let force = scenario.force_mut(army);
                let gone = force.commands.remove(nth).id;
                force.units.iter_mut().for_each(|unit| _ = unit.command.take_if(|command| *command == gone));
            }
        }
    }
}

/// They keep their ids where they can, so that a script still finds them.
fn change_sides(scenario: &mut Scenario, mut things: Vec<ScenarioItem>) -> Vec<ScenarioItem> {
    things.retain(|thing| thing.is_piece() && thing.points(scenario).is_some());
    things.sort_by_key(|thing| !matches!(thing, ScenarioItem::Command(..)));
    let id_of = |scenario: &Scenario, thing: &ScenarioItem| thing.id(scenario).unwrap_or_default().to_owned();
    let old: Vec<_> = things.iter().map(|thing| id_of(scenario, thing)).collect();
    let copies = copy(scenario, &things, Army::enemy);
    let new: Vec<_> = copies.iter().map(|copy| id_of(scenario, copy)).collect();
    delete(scenario, things);
    let one = |(old, new): (&String, &String)| {
        let copy = ScenarioItem::all(scenario).into_iter().find(|thing| thing.id(scenario) == Some(new))?;
        ids::rename(scenario, copy, old);
        Some(copy)
    };
    old.iter().zip(&new).filter_map(one).collect()
}

/// Each unit loses what the new rules have no word for. Baggage is left to be flagged, since it has no counterpart.
fn change_rules(scenario: &mut Scenario, rules: RuleSet) {
    let was = std::mem::replace(&mut scenario.rules, rules);
    if ScenarioItem::all(scenario).is_empty() && scenario.picture.is_none() && scenario.table == fresh::table(was) {
        scenario.table = fresh::table(rules);
    }
    for unit in scenario.armies.iter_mut().flat_map(|force| &mut force.units).filter(|_| was != rules) {
        *unit = fresh::enlisted_as(unit, unit.arm, rules);
    }
}
