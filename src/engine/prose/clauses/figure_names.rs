//! What each figure is called in a sentence. One that is not listed goes by its name in the file.

use std::sync::LazyLock;

use super::figures::spaced;
use crate::engine::rules::{FigureValues, Rules};

pub(super) enum FigureName {
    /// What it is, and its unit.
    Value(String, &'static str),
    /// What is so when it is true, and when it is false.
    Flag([String; 2]),
    /// A cell of the terrain table.
    Cell(String),
}

/// Each by the end of its path. `{}` is the group that holds it.
const VALUES: &[(&str, &str, &str)] = &[
    ("movement.oblique", "the widest slide without a turn", "°"),
    ("sidestep_cost", "the cost of an inch back or sideways", "\""),
    ("least_retreat", "the least retreat that saves a unit", "\""),
    ("headquarters_base", "the base of an HQ or a leader", ""),
    ("objective_range", "the range at which a unit takes a flag", "\""),
    ("going", "the going in {}", ""),
    ("bonus", "the defender's bonus for {}", "+"),
    ("cover", "the cover from fire of {}", ""),
    ("sight_into_wood", "the range of sight into a wood", "\""),
    ("crossing_bonus", "the bonus for defending a crossing", "+"),
    ("road_width", "the width of a road", "\""),
    ("bridge_width", "the width of a bridge", "\""),
    ("ford_width", "the width of a ford", "\""),
    ("works.depth", "the furthest that a unit may stand behind its works", "\""),
    ("front_share", "the share of a unit's front that must be at its works", "%"),
    ("marker_radius", "the reach of a marker in the open", "\""),
    ("blunder_depth", "the depth to which a unit blunders in", "\""),
    ("charge_loss", "the share of its stands that a wrecked charge loses", "%"),
    ("works_length", "the length of found works, in stands,", ""),
    ("works_turn", "the most that works on a slope may be turned", "°"),
    ("trail.first", "the roll for a trail's first exit", ""),
    ("trail.second", "the roll for a trail's second exit", ""),
    ("roll_again", "the exit of a trail that is rolled again", ""),
    ("least_hours", "the least number of hours between a trail's exits", ""),
    ("link_range", "the range at which a trail may link two towns", "\""),
    ("hits_ignored", "the number of hits that {} ignores", ""),
    ("each", "the span for which {} ignores hits", ""),
    ("base", "the size of a block", ""),
    ("turns", "the usual number of turns", ""),
    ("turn_minutes", "the number of minutes in a turn", ""),
    ("foot_third", "a third of a move on foot", "\""),
    ("horse_third", "a third of a move on horseback", "\""),
    ("thirds", "the number of thirds in a move", ""),
    ("free_pivots", "the number of free pivots", ""),
    ("column_road_speed", "a column's speed on a road", " times the usual"),
    ("front_zone", "the zone ahead of an enemy where no move may end", "\""),
    ("command_range", "the command range", "\""),
    ("clear_of_enemy", "the distance from the enemy needed to rally or dig in", "\""),
    ("rally_range", "the rally range", "\""),
    ("bombard_range", "the range of a bombardment", "\""),
    ("retreat", "the length of a retreat", "\""),
    ("musketry_range", "the musketry range", "\""),
    ("works_stand_share", "a stand of works, as a share of a block's front,", "%"),
    ("infantry_share_to_win", "the share of infantry whose loss beats an army", "%"),
    ("dice", "the number of dice in a round", ""),
    ("hits_on", "the lowest score that hits", ""),
    ("combat.cover", "the modifier against cover", "+"),
    ("flanking", "the modifier for striking a flank", "+"),
    ("flanked", "the modifier for being flanked", "+"),
    ("cavalry_on_fresh_infantry", "the modifier for cavalry on fresh infantry", "+"),
    ("cavalry_on_spent_infantry", "the modifier for cavalry on spent infantry", "+"),
    ("pressed_on", "the modifier for coming through a ditch", "+"),
    ("first_hit_counts", "the number of hits that the first counts as on {}", ""),
    ("most_stands", "the most stands in a brigade", ""),
    ("column_stands", "the width of a column, in stands,", ""),
    ("stand", "the size of a stand of {}", ""),
    ("full_move", "a full move of {}", "\""),
    ("road_speed", "the speed on a road of {}", " times the usual"),
    ("rough_inch", "the cost of an inch of rough going to {}", "\""),
    ("ford", "the cost of a ford to {}", "\""),
    ("about_face", "the cost of facing about", "\""),
    ("formation_share", "the share of a move that changing formation costs", "%"),
    ("keep_off", "the distance that only an attack may come within", "\""),
    ("worn", "the strength at which {} is worn", "%"),
    ("spent", "the strength at which {} is spent", "%"),
    ("brigades.fresh", "the modifier for being fresh", "+"),
    ("brigades.spent", "the modifier for being spent", "+"),
    ("leader_range", "a leader's reach", "\""),
    ("leader_near", "the maneuver modifier for a leader in reach", "+"),
    ("leader_attached", "the maneuver modifier for an attached leader", "+"),
    ("exceptional_rating", "the rating of an exceptional leader", ""),
    ("exceptional", "the maneuver modifier for an exceptional leader", "+"),
    ("column", "the maneuver modifier for a column", "+"),
    ("in_good_order", "the maneuver table for good order", ""),
    ("maneuver.disordered", "the maneuver table for disorder", ""),
    ("infantry_stand", "the fire of a stand of infantry", ""),
    ("heavy_battery", "the fire of a heavy battery", ""),
    ("light_battery", "the fire of a light battery", ""),
    ("shaken", "the fire of a shaken unit", "%"),
    ("damaged", "the fire of a damaged battery", "%"),
    ("enfilade", "fire on a flank", " times the usual"),
    ("dense_target", "the modifier against a dense target", "+"),
    ("light_cover", "the modifier against light cover", "+"),
    ("heavy_cover", "the modifier against heavy cover", "+"),
    ("lowest_roll", "the lowest roll for fire", ""),
    ("highest_roll", "the highest roll for fire", ""),
    ("fire.low_on_ammunition", "the roll that leaves a firer low on ammunition", ""),
    ("fire.table", "the fire table", ""),
    ("leader", "the melee modifier for an attached leader", "+"),
    ("double_line", "the melee modifier for a double line", "+"),
    ("mounted_charge", "the melee modifier for a mounted charge", "+"),
    ("breakthrough", "the melee modifier for a breakthrough", "+"),
    ("ferocious", "the melee modifier for a ferocious attack", "+"),
    ("odds", "the list of ratios at which a side is outnumbered", ""),
    ("outnumbered", "the melee modifier for being outnumbered", "+"),
    ("melee.disordered", "the melee modifier for disorder", "+"),
    ("melee.low_on_ammunition", "the melee modifier for low ammunition", "+"),
    ("stand_lost", "the melee modifier for each stand just lost", "+"),
    ("exposed", "the melee modifier for being flanked or on the march", "+"),
    ("tie_loses", "the number of stands that a tie costs", ""),
    ("melee.table", "the melee table", ""),
    ("repulse", "the distance that an attacker falls back from works", "\""),
    ("score.worn", "the score for a worn brigade", ""),
    ("score.spent", "the score for a spent brigade", ""),
    ("destroyed", "the score for a destroyed brigade", ""),
    ("battery", "the score for a wrecked battery", ""),
];

const FLAGS: &[(&str, &str, &str)] = &[
    ("blocks_sight", "{} blocks sight", "{} does not block sight"),
    ("on", "the markers are in play", "the markers are out of play"),
    ("open_scouting", "scouting turns a marker face up", "scouting keeps a find secret"),
    ("cover", "{} is cover", "{} is no cover"),
    ("has_flanks", "{} can be flanked", "{} cannot be flanked"),
    ("against_bombardment", "{} ignores hits from fire", "{} ignores no hits from fire"),
    ("when_spent", "{} ignores hits for a spent defender", "{} ignores no hits for a spent defender"),
    ("ignores_retreat", "{} lets its defender ignore a retreat", "{} does not stop a retreat"),
    ("fails_when_flanked", "{} gives nothing against a flank attack", "{} holds against a flank attack"),
];

const GROUPS: &[(&str, &str)] = &[
    ("field", "a field"),
    ("wood", "a wood"),
    ("slope", "a slope"),
    ("town", "a town"),
    ("river", "a river"),
    ("fort", "a fort"),
    ("open", "the open"),
    ("improved", "an Improved Position"),
    ("breastworks", "a line of breastworks"),
    ("trenches", "a line of trenches"),
    ("elite", "an Elite unit"),
    ("regular", "a Regular unit"),
    ("militia", "a Militia unit"),
    ("foot_battery", "foot guns"),
    ("horse_battery", "horse guns"),
];

/// For a search box, and for messages.
pub fn figure_name(path: &[String]) -> String {
    match name_of(path) {
        FigureName::Value(name, _) | FigureName::Cell(name) => name.trim_end_matches(',').to_owned(),
        FigureName::Flag([is_so, _]) => format!("whether {is_so}"),
    }
}

pub(super) fn name_of(path: &[String]) -> FigureName {
    static STANDARD: LazyLock<FigureValues> = LazyLock::new(|| FigureValues::of(&Rules::with([])));
    let [.., group, field] = path else { return FigureName::Value(spaced(&path.concat()), "") };
    let owner =
        GROUPS.iter().find(|(own, _)| own == group).map_or_else(|| spaced(group), |(_, name)| (*name).to_owned());
    let find = |all: &'static [(&str, &str, &str)]| {
        all.iter().find(|(key, ..)| *key == format!("{group}.{field}")).or(all.iter().find(|(key, ..)| key == field))
    };
    match (STANDARD.at(path).is_boolean(), field.parse::<u8>()) {
        (_, Ok(number)) => {
            FigureName::Cell(format!("marker {number} {} {owner}", if group == "slope" { "on" } else { "in" }))
        }
        (true, _) => FigureName::Flag(find(FLAGS).map_or_else(
            || ["on", "off"].map(|state| format!("{} is {state}", spaced(field))),
            |(_, yes, no)| [yes, no].map(|words| words.replace("{}", &owner)),
        )),
        (false, _) => find(VALUES).map_or_else(
            || FigureName::Value(format!("the figure for {}", spaced(field)), ""),
            |(_, name, unit)| FigureName::Value(name.replace("{}", &owner), unit),
        ),
    }
}
