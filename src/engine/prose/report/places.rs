//! Saying where on the field something is.

use crate::engine::{
    geometry::{Point, Solid},
    rules::{AreaKind, Bearing, RuleSet},
    scenario::Setting,
};

/// In inches of Blocks.
const AT: f64 = 0.9;
const NEAR: f64 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Locality {
    /// As it is within a sentence.
    pub name: String,
    pub nearness: Nearness,
    /// It has walls or works.
    pub is_stronghold: bool,
    pub objective: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nearness {
    At,
    Near,
    /// The place is only a quarter of the table.
    Within,
}

impl Locality {
    pub fn of(setting: &Setting, at: Point) -> Self {
        let inch = if setting.rule_set == RuleSet::Blocks { 1.0 } else { 2.2 };
        // A flag names the ground round it, and a long road only what has no better name.
        let flags = setting
            .objectives
            .iter()
            .enumerate()
            .map(|(nth, it)| (it.at.distance(at) / inch - 1.0, Some(&it.name), Some(nth)));
        let areas =
            setting.areas.iter().map(|it| (it.region.collider().distance_to(at).0 / inch, it.name.as_ref(), None));
        let works =
            setting.works.iter().map(|it| (it.region.collider().distance_to(at).0 / inch, it.name.as_ref(), None));
        let roads =
            setting.roads.iter().map(|it| (it.line.foot_of(at).at.distance(at) / inch + AT, it.name.as_ref(), None));
        let named = flags
            .chain(areas)
            .chain(works)
            .chain(roads)
            .filter_map(|(gap, name, objective)| Some((gap, name?, objective)));
        let is_walled = setting
            .areas
            .iter()
            .any(|it| matches!(it.kind, AreaKind::Fort | AreaKind::Town) && it.region.collider().contains(at));
        let is_stronghold =
            is_walled || setting.works.iter().any(|it| it.region.collider().distance_to(at).0 < 0.4 * inch);
        match named.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 < NEAR) {
            Some((gap, name, objective)) => {
                let nearness = if gap < AT { Nearness::At } else { Nearness::Near };
                Self { name: in_a_sentence(name), nearness, is_stronghold, objective: objective.filter(|_| gap < AT) }
            }
            None => {
                Self { name: quarter(setting, at), nearness: Nearness::Within, is_stronghold: false, objective: None }
            }
        }
    }

    /// Such as "at Hougoumont", "near the bridge" or "in the north".
    pub fn phrase(&self) -> String {
        let word = match self.nearness {
            Nearness::At => "at",
            Nearness::Near => "near",
            Nearness::Within => "in",
        };
        format!("{word} {}", self.name)
    }
}

/// "The crest" loses its capital, and "Stone wall" gains an article. "Piper farm" and "Upton's pines" stay as they are.
pub fn in_a_sentence(name: &str) -> String {
    const COMMON: [&str; 17] = [
        "swell",
        "ridge",
        "road",
        "lane",
        "highway",
        "pike",
        "rye",
        "wall",
        "line",
        "face",
        "orchard",
        "cornfield",
        "hills",
        "heights",
        "plateau",
        "grove",
        "field",
    ];
    let head = name.split(',').next().unwrap_or(name);
    let is_common =
        head.split(' ').next_back().is_some_and(|it| {
            COMMON.contains(&it) || !head.contains(' ') && COMMON.contains(&it.to_lowercase().as_str())
        }) && !head.contains(['\'', '’']);
    match head.strip_prefix("The ") {
        Some(rest) => format!("the {rest}"),
        None if is_common && !head.contains(' ') => format!("the {}", head.to_lowercase()),
        None if is_common => format!("the {head}"),
        None => head.to_owned(),
    }
}

fn quarter(setting: &Setting, at: Point) -> String {
    let off_centre = at / setting.table - 0.5;
    let winds = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
    let wind = winds[(Bearing::of(off_centre).degrees() / 45.0).round() as usize % winds.len()];
    format!("the {}", if off_centre.length() < 0.15 { "centre" } else { wind })
}
