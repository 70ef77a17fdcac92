//! Ground in words.

use super::{capitalised, signed};
use crate::engine::{
    rules::{Feature, Find, Going, MarkerGround, RuleSet},
    scenario::{Army, MarkerId},
    umpire::View,
};

/// Where a marker lies, such as "the wood" or "Great orchard".
pub fn marker_place(table: View, marker: MarkerId) -> String {
    let site = table.setting().marker(marker);
    let named = site.area.and_then(|area| table.setting().area(area).name.clone());
    named.unwrap_or_else(|| {
        if site.area.is_some() { format!("the {}", site.ground.name()) } else { "a patch of ground".to_owned() }
    })
}

/// Such as "Marker 3: rough going."
pub fn found(table: View, marker: MarkerId, number: u8) -> String {
    let ground = table.setting().marker(marker).ground;
    format!("Marker {number}: {}.", find(table.rules().variable_terrain.find(ground, number), ground))
}

/// The army that has a find to itself.
pub fn sole_knower(known_to: [bool; 2]) -> Option<Army> {
    Army::BOTH.into_iter().find(|&army| known_to[army] && !known_to[army.enemy()])
}

/// A cell of the terrain table, such as "rough going, breastworks".
pub fn find(find: Find, ground: MarkerGround) -> String {
    let going = match find.going {
        Going::Clear => None,
        Going::Ford => Some("a ford"),
        Going::Rough => Some("rough going"),
        Going::Steep => Some("steep going"),
        Going::Impassable => Some("impassable"),
    };
    let cover = (find.bonus > 0 && find.feature.is_none_or(|it| it == Feature::Trail) && find.going != Going::Ford)
        .then_some("cover");
    let parts: Vec<_> = [going, cover, find.feature.map(Feature::name), find.works.map(|works| works.name())]
        .into_iter()
        .flatten()
        .collect();
    match ground {
        _ if !parts.is_empty() => parts.join(", "),
        MarkerGround::Wood => "only an orchard".to_owned(),
        _ => "nothing".to_owned(),
    }
}

/// What such ground does to a piece, a sentence each.
pub fn effects(find: Find, rule_set: RuleSet) -> Vec<String> {
    let kind = if find.going == Going::Steep { "Steep" } else { "Rough" };
    let going = match (find.going, rule_set) {
        (Going::Clear, _) => "Clear going.".to_owned(),
        (Going::Impassable, _) => "No unit may enter.".to_owned(),
        (Going::Ford, RuleSet::Blocks) => "Wading costs a third of a move.".to_owned(),
        (Going::Ford, RuleSet::Brigades) => "Wading costs a few inches, once a move.".to_owned(),
        (_, RuleSet::Blocks) => format!("{kind} going: touching it costs a third of a move."),
        (_, RuleSet::Brigades) => format!("{kind} going: each inch costs more, and most for guns."),
    };
    let gain =
        if rule_set == RuleSet::Blocks { "cover".to_owned() } else { format!("{} in a melee", signed(find.bonus)) };
    let cover = match find.going {
        _ if find.bonus <= 0 => None,
        Going::Ford => Some(format!("A defender has {gain} against an attack across it.")),
        _ => Some(format!("A defender here has {gain}.")),
    };
    let feature = find.feature.and_then(|feature| match feature {
        Feature::Ditches | Feature::SunkenRoad => Some(format!(
            "{}: rough going for cavalry, and the ruin of a charge that does not know of it.",
            capitalised(feature.name())
        )),
        Feature::Trail => Some("A column may follow the trail as a road.".to_owned()),
        Feature::StoneWall | Feature::Walled => None,
    });
    [going].into_iter().chain(cover).chain(feature).collect()
}
