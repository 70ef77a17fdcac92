//! The rules of Brigades in words.

pub mod rolls;

use super::{
    rule_words::{FortificationWords, RuleWords},
    words::{modifiers, multiple, number_of, share, signed, those_that_hold},
};
use crate::engine::{
    rules::{
        Cover, Formation, Fortification, Going, Inches, Rules, State,
        brigades::{Band, Brigades, Defeat, Score},
    },
    umpire::{Piece, View},
};

pub struct BrigadesWords;

impl RuleWords for BrigadesWords {
    fn topics(&self, rules: &Rules) -> Vec<(&'static str, String)> {
        let (figures, maneuver, fire) = (&rules.brigades, &rules.brigades.maneuver, &rules.brigades.fire);
        let turn =
            "The armies take turns: one's maneuver rolls and moves, the enemy's fire, its own fire, then melees.";
        let rolling = format!(
            "Each brigade rolls a D10 to see how far it may move, and whether it rallies: fresh {}, spent {}, in column {}, \
             a leader within {} {}, or touching it {}. A leader rated {} or more adds {} to either.",
            signed(figures.fresh),
            signed(figures.spent),
            signed(maneuver.column),
            maneuver.leader_range,
            signed(maneuver.leader_near),
            signed(maneuver.leader_attached),
            maneuver.exceptional_rating,
            signed(maneuver.exceptional)
        );
        let moving = format!(
            "Infantry moves {}, cavalry and leaders {}, foot guns {} and horse guns {}. Rough going and pivots are paid by \
             the inch. Changing formation, mounting or limbering costs {} of a move. Only an attack ends within {} of an enemy.",
            figures.infantry.full_move,
            figures.cavalry.full_move,
            figures.foot_battery.full_move,
            figures.horse_battery.full_move,
            share(figures.formation_share),
            figures.keep_off
        );
        let firing = format!(
            "Front-rank muskets reach {}, light guns {} and heavy guns {}. All the fire on one target is added, and from its \
             flank a unit has {} fire. One D10 may disorder it and take stands. A {} or more leaves the firer low on ammunition.",
            reach(&fire.infantry_stand),
            reach(&fire.light_battery),
            reach(&fire.heavy_battery),
            multiple(fire.enfilade),
            fire.low_on_ammunition
        );
        let defeats: String = figures.melee.table.iter().map(defeat).collect();
        let melee = format!(
            "Each side rolls a D10, and the loser is disordered.{defeats} A tie costs each {}, and is rolled again.",
            number_of(figures.melee.tie_loses.max(1).into(), "stand")
        );
        let ratios: Vec<_> = figures.melee.odds.iter().map(|ratio| format!("{ratio} to 1")).collect();
        let added = format!(
            "Added to the die, beside the defender's ground: {}. Being outnumbered counts once for each of these that the \
             enemy's stands reach: {}.",
            modifiers(figures.melee_modifiers().into_iter().map(|rule| rule.modifier)),
            if ratios.is_empty() { "none".to_owned() } else { ratios.join(", ") }
        );
        let losses = "As it loses stands a brigade becomes worn (a part-filled disc), and then spent (pale stands). An amber \
                      burst is disorder. Point at any unit to have its badges explained.";
        vec![
            ("The turn", turn.into()),
            ("Maneuver", rolling),
            ("Moving", moving),
            ("Fire", firing),
            ("Melee", melee),
            ("Modifiers", added),
            ("Losses", losses.into()),
        ]
    }

    fn winning(&self, view: View) -> [String; 2] {
        let Score { worn, spent, destroyed, battery } = view.rules().brigades.score;
        let losses = format!(
            "Flags score, and so does each enemy brigade: {worn} if worn, {spent} if spent, {destroyed} if destroyed. A battery \
             that is wrecked or captured scores {battery}."
        );
        [format!("Most points after turn {} wins.", view.setting().turns), losses]
    }

    fn leader_name(&self, command: &str) -> String {
        command.to_owned()
    }

    fn unknown_unit_name(&self, army: &str) -> String {
        format!("{army} reinforcements")
    }

    fn leader(&self, rules: &Rules, rating: u8) -> String {
        let figures = &rules.brigades.maneuver;
        let more = if rating >= figures.exceptional_rating { figures.exceptional } else { 0 };
        let [near, attached] =
            [figures.leader_near, figures.leader_attached].map(|help| signed(help.saturating_add(more)));
        format!(
            "A leader, rated {rating}. He gives {near} to maneuver rolls within {}. Put him on a brigade, and he rides with it \
             and gives it {attached}, and {} in a melee.",
            figures.leader_range,
            signed(rules.brigades.melee.leader)
        )
    }

    fn notes(&self, rules: &Rules, unit: Piece) -> Vec<String> {
        let (Brigades { fire, melee, .. }, now) = (&rules.brigades, unit.condition);
        let formation = match now.formation {
            Formation::DoubleLine => "double line",
            Formation::Column => "column",
            _ => "line",
        };
        let shaken = multiple(fire.shaken);
        those_that_hold([
            (
                now.has_stands() && !unit.is_battery(),
                format!("{} of {} stands, in {formation}.", now.stands, now.mustered),
            ),
            (
                now.disordered,
                format!(
                    "Disordered: {shaken} fire, and {} in a melee, until a maneuver roll rallies it.",
                    signed(melee.disordered)
                ),
            ),
            (
                now.low_on_ammunition,
                format!("Low on ammunition: {shaken} fire, until it passes a turn without firing."),
            ),
            (now.silenced, "Silenced: it misses its next fire.".to_owned()),
            (
                unit.is_battery() && now.state == State::Worn,
                format!("Damaged: {} fire, and one more loss wrecks it.", multiple(fire.damaged)),
            ),
            (now.formation == Formation::Limbered, "Limbered: it must unlimber to fire.".to_owned()),
            (
                now.formation == Formation::Unlimbered && !now.immobilized,
                "Unlimbered: it can fire and pivot, but must limber up to move.".to_owned(),
            ),
            (now.dismounted, "Dismounted: it counts as infantry.".to_owned()),
        ])
    }

    fn formation(&self, rules: &Rules, unit: Piece, formation: Formation) -> String {
        let (figures, melee) = (&rules.brigades, &rules.brigades.melee);
        let speed = multiple(figures.troops(unit.arm(), unit.condition.dismounted).road_speed);
        match formation {
            Formation::DoubleLine => {
                format!("Two ranks: {} in a melee, but only the front one fires.", signed(melee.double_line))
            }
            Formation::Column => format!(
                "It has {speed} speed on a road, but defends at {}, and fire at it has {}.",
                signed(melee.exposed),
                signed(figures.fire.dense_target)
            ),
            Formation::Limbered => "Hitch up, so as to move.".to_owned(),
            Formation::Unlimbered => "Make ready to fire.".to_owned(),
            Formation::Mounted => format!(
                "It moves {} and charges at {}, but cannot fire.",
                figures.cavalry.full_move,
                signed(melee.mounted_charge)
            ),
            Formation::Dismounted => "Fight and fire as infantry.".to_owned(),
            _ => "One rank, so every stand fires.".to_owned(),
        }
    }

    fn cost_of(&self, rules: &Rules, going: Going) -> String {
        let Brigades { infantry, cavalry, foot_battery, horse_battery, .. } = &rules.brigades;
        let [foot, horse, foot_guns, horse_guns] = [infantry, cavalry, foot_battery, horse_battery]
            .map(|troops| if going == Going::Ford { troops.ford } else { Inches(troops.rough_inch) });
        let when = if going == Going::Ford { "once a move" } else { "for each inch" };
        format!("infantry {foot}, cavalry {horse}, foot guns {foot_guns} and horse guns {horse_guns}, {when}")
    }

    fn bonus(&self, _: &Rules, bonus: i8) -> String {
        format!("{} in a melee", signed(bonus))
    }

    fn road(&self, rules: &Rules) -> String {
        format!(
            "A column or a limbered battery on it ignores the ground beside it. Infantry there has {} speed.",
            multiple(rules.brigades.infantry.road_speed)
        )
    }

    fn pressing_on(&self, _: &Rules) -> String {
        "in disorder, with its losses counting against it".to_owned()
    }

    fn fortification(&self, rules: &Rules, kind: Fortification) -> FortificationWords {
        let (bonus, cover, side) = match kind {
            Fortification::Fort => (rules.ground.fort.bonus.max(0), rules.ground.fort.cover, ""),
            Fortification::Works(works) => {
                (rules.ground.works.of(works).bonus, rules.ground.works.of(works).cover, " from the front")
            }
            Fortification::Improved => (0, Cover::Bare, ""),
        };
        let fire = &rules.brigades.fire;
        let to_fire = match cover {
            Cover::Bare => 0,
            Cover::Light => fire.light_cover,
            Cover::Heavy => fire.heavy_cover,
        };
        FortificationWords {
            cover: those_that_hold([
                (bonus != 0, format!("has {}{side}", self.bonus(rules, bonus))),
                (to_fire != 0, format!("is fired on at {}{side}", signed(to_fire))),
            ]),
            unit_of_harm: "lost stand",
            stands_firm: "keeps its place when beaten in a melee",
        }
    }
}

fn reach(bands: &[Band]) -> Inches {
    bands.last().map(|band| band.range).unwrap_or_default()
}

fn defeat(row: &Defeat) -> String {
    let loses =
        if row.loses > 0 { format!("loses {} and ", number_of(row.loses.into(), "stand")) } else { String::new() };
    let distance = row.retreat.map_or("a full move".to_owned(), |distance| distance.to_string());
    let more = if row.breakthrough { ", and an attacker may break through" } else { "" };
    format!(" Beaten by {} or more, it {loses}retreats {distance}{more}.", row.from.max(1))
}
