//! Ids and names: finding free ones, and changing one without losing whatever refers to it.

use std::collections::HashSet;

use super::ScenarioItem;
use crate::engine::scenario::{Army, Scenario, Step};

/// An unused id with this one's stem and the lowest free number.
pub fn like(scenario: &Scenario, id: &str) -> String {
    let taken: HashSet<_> = ScenarioItem::all(scenario).into_iter().filter_map(|thing| thing.id(scenario)).collect();
    let stem = id.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches('-');
    (1..).map(|number| format!("{stem}-{number}")).find(|id| !taken.contains(id.as_str())).unwrap_or_default()
}

/// Such as "3rd Line", with the lowest number that neither army has.
pub fn numbered(scenario: &Scenario, title: &str) -> String {
    let units = scenario.armies.iter().flat_map(|force| &force.units).map(|unit| &unit.name);
    let commands = scenario.armies.iter().flat_map(|force| &force.commands).map(|command| &command.name);
    let taken: HashSet<_> = units.chain(commands).flatten().collect();
    let ordinal = |number: u32| match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => format!("{number}th {title}"),
        (_, last) => format!("{number}{} {title}", ["st", "nd", "rd"][last as usize - 1]),
    };
    (1..).map(ordinal).find(|name| !taken.contains(name)).unwrap_or_default()
}

/// A copy of the 1st Line is the 2nd, and a copy of a named place has no name.
pub fn tell_from_its_original(scenario: &mut Scenario, copy: ScenarioItem) {
    let next = |scenario: &Scenario, name: &Option<String>| {
        let (number, title) = name.as_ref()?.split_once(' ')?;
        number.starts_with(|letter: char| letter.is_ascii_digit()).then(|| numbered(scenario, title))
    };
    match copy {
        ScenarioItem::Terrain(nth) => *scenario.terrain[nth].label_mut().1 = None,
        ScenarioItem::Unit(army, nth) => {
            let name = &scenario.force(army).units[nth].name;
            scenario.force_mut(army).units[nth].name = next(scenario, name).or(name.clone());
        }
        ScenarioItem::Command(army, nth) => {
            let name = &scenario.force(army).commands[nth].name;
            scenario.force_mut(army).commands[nth].name = next(scenario, name).or(name.clone());
        }
        ScenarioItem::Marker(_) | ScenarioItem::Objective(_) => {}
    }
}

pub fn set(scenario: &mut Scenario, thing: ScenarioItem, id: String) {
    match thing {
        ScenarioItem::Terrain(nth) => *scenario.terrain[nth].label_mut().0 = id,
        ScenarioItem::Objective(_) => {}
        ScenarioItem::Marker(nth) => scenario.markers[nth].id = id,
        ScenarioItem::Unit(army, nth) => scenario.force_mut(army).units[nth].id = id,
        ScenarioItem::Command(army, nth) => scenario.force_mut(army).commands[nth].id = id,
    }
}

impl ScenarioItem {
    /// Whether something else has that id which a script or `check` could not tell from this.
    pub fn has_a_namesake(self, scenario: &Scenario, id: &str) -> bool {
        self.namesakes(scenario, id).next().is_some()
    }

    fn namesakes(self, scenario: &Scenario, id: &str) -> impl Iterator<Item = Self> {
        let is_alike = move |other: Self| {
            self.is_piece() && other.is_piece() || std::mem::discriminant(&self) == std::mem::discriminant(&other)
        };
        Self::all(scenario).into_iter().filter(move |&it| it != self && is_alike(it) && it.id(scenario) == Some(id))
    }
}

pub fn rename(scenario: &mut Scenario, thing: ScenarioItem, new: &str) -> Option<()> {
    let old = thing.id(scenario).filter(|_| !new.is_empty() && !thing.has_a_namesake(scenario, new))?.to_owned();
    // Of two with one id, a script means a unit before a command, and then the later.
    let rank = |thing: ScenarioItem| (matches!(thing, ScenarioItem::Unit(..)), thing);
    let is_meant = thing.namesakes(scenario, &old).all(|other| rank(other) < rank(thing));
    let follow = |id: &mut String| {
        if *id == old {
            new.clone_into(id);
        }
    };
    set(scenario, thing, new.to_owned());
    if let ScenarioItem::Command(army, _) = thing {
        scenario.force_mut(army).units.iter_mut().filter_map(|unit| unit.command.as_mut()).for_each(follow);
    }
    for step in scenario.script.iter_mut().filter(|_| is_meant) {
        match (thing, step) {
            (ScenarioItem::Marker(_), Step::Marker { id, .. } | Step::TurnWorks { marker: id, .. }) => follow(id),
            (ScenarioItem::Unit(..) | ScenarioItem::Command(..), step) => {
                step.pieces_mut().into_iter().for_each(follow)
            }
            _ => {}
        }
    }
    Some(())
}

/// A file may give an HQ the id of a unit, or of the other army's HQ, and a script could then never move it.
pub fn tell_pieces_apart(scenario: &mut Scenario) {
    for thing in ScenarioItem::all(scenario) {
        let id = thing.id(scenario).unwrap_or_default().to_owned();
        if let ScenarioItem::Command(army, nth) = thing
            && thing.has_a_namesake(scenario, &id)
        {
            rename(scenario, thing, &like(scenario, &id));
            scenario.force_mut(army).commands[nth].name.get_or_insert(id);
        }
    }
}

pub fn rename_army(scenario: &mut Scenario, army: Army, new: &str) {
    let [old, other] = [army, army.enemy()].map(|army| scenario.force(army).name.clone());
    if new.is_empty() || new == other {
        return;
    }
    let holders = scenario.objectives.iter_mut().filter_map(|objective| objective.held_by.as_mut());
    let finders = scenario.markers.iter_mut().filter_map(|marker| marker.found.as_mut()).flat_map(|it| &mut it.by);
    let steps = scenario.script.iter_mut().filter_map(|step| match step {
        Step::Concede(name) | Step::ShowAs(name) => Some(name),
        _ => None,
    });
    let is_this_army = |name: &&mut String| **name != other && name.to_lowercase() == old.to_lowercase();
    holders.chain(finders).chain(steps).filter(is_this_army).for_each(|name| new.clone_into(name));
    new.clone_into(&mut scenario.force_mut(army).name);
}
