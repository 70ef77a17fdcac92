//! New things, each as its author most likely wants it.

use super::{ScenarioItem, ids};
use crate::engine::{
    geometry::{Bounds, Line, Point},
    rules::{Arm, Bearing, Formation, Inches, RuleSet, Switch},
    scenario::{Army, Command, Marker, Objective, Scenario, Terrain, TerrainKind, Unit},
};

pub fn table(rules: RuleSet) -> Point {
    match rules {
        RuleSet::Blocks => Point::new(20.0, 15.0),
        RuleSet::Brigades => Point::new(48.0, 36.0),
    }
}

impl Scenario {
    pub fn empty_table() -> Self {
        Self::blank("Untitled", RuleSet::Blocks, table(RuleSet::Blocks))
    }
}

/// Works face the middle of the table.
pub fn terrain(scenario: &mut Scenario, kind: TerrainKind, points: Vec<Point>) -> ScenarioItem {
    let (middle, centre) = (Line::new(points.clone()).middle(), Bounds::of([Point::ZERO, scenario.table]).centre());
    let mut feature = Terrain::new(kind, ids::like(scenario, &kind.name().to_lowercase()), points);
    if let Some(facing) = feature.bearing_mut() {
        let left = middle.heading.perp();
        *facing = Bearing::of(left * left.dot(centre - middle.at).signum()).rounded(0);
    }
    if let (Terrain::River { width, .. }, RuleSet::Brigades) = (&mut feature, scenario.rules) {
        *width = Inches(2.0);
    }
    scenario.terrain.push(feature);
    ScenarioItem::Terrain(scenario.terrain.len() - 1)
}

/// It would do nothing without its house rule, so that is turned on.
pub fn marker(scenario: &mut Scenario, at: Point) -> ScenarioItem {
    if !scenario.house_rules.contains(&Switch::VariableTerrain) {
        scenario.house_rules.insert(0, Switch::VariableTerrain);
    }
    scenario.markers.push(Marker::new(ids::like(scenario, "marker"), at));
    ScenarioItem::Marker(scenario.markers.len() - 1)
}

pub fn objective(scenario: &mut Scenario, at: Point) -> ScenarioItem {
    let name = format!("Objective {}", scenario.objectives.len() + 1);
    scenario.objectives.push(Objective { name, at, points: 1, held_by: None });
    ScenarioItem::Objective(scenario.objectives.len() - 1)
}

/// An army's first command takes in all its units.
pub fn command(scenario: &mut Scenario, army: Army, at: Point) -> ScenarioItem {
    let title = if scenario.rules == RuleSet::Blocks { "Corps" } else { "Division" };
    let (id, name) = (ids::like(scenario, &title.to_lowercase()), Some(ids::numbered(scenario, title)));
    let force = scenario.force_mut(army);
    if force.commands.is_empty() {
        force.units.iter_mut().for_each(|unit| unit.command = Some(id.clone()));
    }
    force.commands.push(Command { id, name, rating: 3, at, tags: Vec::new() });
    ScenarioItem::Command(army, force.commands.len() - 1)
}

/// It joins the nearest command of its army.
pub fn unit(scenario: &mut Scenario, army: Army, arm: Arm, at: Point, facing: Option<Bearing>) -> ScenarioItem {
    let (stem, title) = match (arm, scenario.rules) {
        (Arm::Infantry, RuleSet::Blocks) => ("foot", "Line"),
        (Arm::Infantry, RuleSet::Brigades) => ("foot", "Brigade"),
        (Arm::Cavalry, _) => ("horse", "Hussars"),
        (Arm::Artillery, _) => ("guns", "Battery"),
        (Arm::HorseArtillery, _) => ("guns", "Troop"),
        (Arm::Baggage, _) => ("train", "Train"),
    };
    let facing = facing.unwrap_or(Bearing::from(if at.y <= scenario.table.y / 2.0 { 0.0 } else { 180.0 }));
    let nearest = scenario.force(army).commands.iter().min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)));
    let (name, command) = (Some(ids::numbered(scenario, title)), nearest.map(|command| command.id.clone()));
    let unit = Unit { name, command, ..Unit::new(ids::like(scenario, stem), arm, at, facing) };
    let (unit, units) = (enlisted_as(&unit, arm, scenario.rules), &mut scenario.force_mut(army).units);
    units.push(unit);
    ScenarioItem::Unit(army, units.len() - 1)
}

/// The same unit as another arm, or under other rules, with only the fields that suit it.
pub fn enlisted_as(unit: &Unit, arm: Arm, rules: RuleSet) -> Unit {
    let Unit { id, name, command, at, facing, quality, arrives, .. } = unit.clone();
    let stands = unit.stands.filter(|&stands| stands > 1).unwrap_or(if arm == Arm::Cavalry { 4 } else { 6 });
    let is_brigade = rules == RuleSet::Brigades && arm.can_attack();
    let formation = unit.formation.filter(|&it| it == Formation::Column && (is_brigade || rules == RuleSet::Blocks));
    Unit {
        name,
        command,
        quality,
        arrives,
        formation,
        stands: is_brigade.then_some(stands),
        ..Unit::new(id, arm, at, facing)
    }
}

impl Unit {
    pub fn change_arm(&mut self, arm: Arm, rules: RuleSet) {
        *self = enlisted_as(self, arm, rules);
    }
}
