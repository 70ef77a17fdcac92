//! A small lesson for any cell of the terrain table.

use strum::VariantArray;

use crate::engine::{
    ron::Source,
    rules::{Going, MarkerGround, RuleSet, Rules, Switch},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainExample {
    pub ground: MarkerGround,
    pub number: u8,
    pub finder: Finder,
    pub rule_set: RuleSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Finder {
    Scout,
    Gun,
    Charge,
}

impl Finder {
    pub fn name(self) -> &'static str {
        match self {
            Self::Scout => "a scout",
            Self::Gun => "a gun",
            Self::Charge => "a charge",
        }
    }
}

impl TerrainExample {
    pub fn source(self) -> Source {
        let Self { ground, number, finder, rule_set } = self;
        let find = Rules::with([Switch::VariableTerrain]).variable_terrain.find(ground, number);
        let (scale, stands, limbered) = match rule_set {
            RuleSet::Blocks => (1.0, "", ""),
            RuleSet::Brigades => (2.2, "stands: 4", "formation: Limbered"),
        };
        let at = |x: f64, y: f64| format!("({:.2}, {:.2})", x * scale, y * scale);
        let outline = [(5.2, 3.6), (8.0, 3.4), (10.8, 3.6), (10.9, 5.8), (8.0, 6.0), (5.1, 5.8)].map(|(x, y)| at(x, y));
        let terrain = match ground {
            MarkerGround::Open => String::new(),
            MarkerGround::River => {
                format!(r#"River(id: "it", line: [{}, {}], width: {scale})"#, at(0.0, 4.6), at(16.0, 4.6))
            }
            MarkerGround::Slope => format!(r#"Slope(id: "it", outline: [{}], downhill: 180)"#, outline.join(", ")),
            MarkerGround::Field | MarkerGround::Wood => {
                format!(r#"{ground:?}(id: "it", outline: [{}])"#, outline.join(", "))
            }
        };
        let radius = if ground == MarkerGround::Open { format!("radius: {}", 1.3 * scale) } else { String::new() };
        let advance = format!(r#"Move(unit: "finder", to: {}),"#, at(8.0, 5.45));
        let (unit, enemy_x, script) = match finder {
            Finder::Scout => {
                let times = if find.going == Going::Impassable { 1 } else { 2 };
                (format!(r#"name: "Rifles", arm: Infantry, {stands}"#), 13.5, advance.repeat(times))
            }
            Finder::Gun => (format!(r#"name: "Battery", arm: Artillery, {limbered}"#), 13.5, advance),
            Finder::Charge => {
                let answer = if find.trips_horses() { "Choose(Recoil)" } else { "" };
                let charge = format!(r#"Attack(unit: "finder", target: "enemy"), {answer}"#);
                (format!(r#"name: "Hussars", arm: Cavalry, {stands}"#), 8.0, charge)
            }
        };
        let (table, marker, start, enemy) = (at(16.0, 9.0), at(8.9, 4.6), at(8.0, 2.1), at(enemy_x, 7.2));
        let marker = if ground == MarkerGround::Open { at(8.6, 4.6) } else { marker };
        let text = format!(
            r#"(format: 1, title: "{ground:?} {number}, found by {}", rules: {rule_set:?}, house_rules: [VariableTerrain],
                table: {table}, terrain: [{terrain}], markers: [(id: "m", at: {marker}, number: {number}, {radius})],
                armies: [
                    (name: "Blue", units: [(id: "finder", at: {start}, facing: 0, {unit})]),
                    (name: "Red", units: [(id: "enemy", name: "9th Line", arm: Infantry, at: {enemy}, facing: 180, {stands})]),
                ],
                script: [{script}])"#,
            finder.name()
        );
        Source::new("the terrain table", &text)
    }
}
