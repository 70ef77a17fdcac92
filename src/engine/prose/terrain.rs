//! Ground in words.

use super::{capitalised, rule_words::words_for};
use crate::engine::{
    rules::{Feature, Find, Going, MarkerGround, RuleSet, Rules},
    scenario::{Army, MarkerId},
    umpire::View,
};

/// Where a marker lies, such as "the wood" or "Great orchard".
pub fn marker_place(view: View, marker: MarkerId) -> String {
    let site = view.setting().marker(marker);
    let named = site.area.and_then(|area| view.setting().area(area).name.clone());
    named.unwrap_or_else(|| {
        if site.area.is_some() { format!("the {}", site.ground.name()) } else { "a patch of ground".to_owned() }
    })
}

/// Such as "Marker 3: rough going."
pub fn found(view: View, marker: MarkerId, number: u8) -> String {
    let ground = view.setting().marker(marker).ground;
    format!("Marker {number}: {}.", find(view.rules().variable_terrain.find(ground, number), ground))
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
pub fn effects(find: Find, rules: &Rules, rule_set: RuleSet) -> Vec<String> {
    let words = words_for(rule_set);
    let going = match find.going {
        Going::Clear => "Clear going.".to_owned(),
        Going::Impassable => "No unit may enter.".to_owned(),
        Going::Ford => format!("Wading costs {}.", words.cost_of(rules, Going::Ford)),
        Going::Rough => format!("Rough going costs {}.", words.cost_of(rules, Going::Rough)),
        Going::Steep => format!("Steep going costs {}.", words.cost_of(rules, Going::Steep)),
    };
    let gain = words.bonus(rules, find.bonus);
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
