//! The rules of Blocks in words.

pub mod rounds;

use super::{
    rule_words::{FortificationWords, RuleWords},
    words::{counted, dice, modifiers, multiple, number_of, share, signed, those_that_hold},
};
use crate::engine::{
    rules::{Formation, Fortification, Going, Quality, Rules, State},
    scenario::Army,
    umpire::{Piece, View},
};

pub struct BlocksWords;

impl RuleWords for BlocksWords {
    fn topics(&self, rules: &Rules) -> Vec<(&'static str, String)> {
        let (blocks, combat, whole) = (&rules.blocks, &rules.blocks.combat, f64::from(rules.blocks.thirds));
        let turn = "Chits are drawn one at a time, and each command moves when its chit comes up. Once a turn, an HQ may \
                    roll at or under its rating to alter the order. When all have moved, every contact is fought.";
        let moving = format!(
            "Foot and guns move {}, cavalry and HQs {}. Bad going costs {}. A move has {}, and each further one costs \
             as much as bad going. No move may end within {} ahead of an enemy's front. {}",
            blocks.foot_third * whole,
            blocks.horse_third * whole,
            self.cost_of(rules, Going::Rough),
            number_of(blocks.free_pivots.into(), "free pivot"),
            blocks.front_zone,
            column(rules)
        );
        let attacking = format!(
            "Infantry and cavalry that start within {} of their HQ may move straight at an enemy. Fresh guns may instead \
             bombard an enemy to their front, in sight and within {}.",
            blocks.command_range, blocks.bombard_range
        );
        let qualities: String =
            Quality::ALL.into_iter().flat_map(|it| quality(rules, it)).map(|it| format!(" {it}")).collect();
        let fighting = format!(
            "Each side rolls {} and hits on {}+. Each hit is a step: fresh, spent, retreat {}, eliminated.{qualities} A friend \
             touching a block's rear may step in when it goes.",
            dice(combat.dice),
            combat.hits_on,
            blocks.retreat
        );
        let added = format!(
            "Added to each die: a defender's cover {}, {}.",
            signed(combat.cover),
            modifiers(combat.modifiers().into_iter().map(|rule| rule.modifier))
        );
        let rallying = format!(
            "A spent block that stays still within {} of its unpacked baggage, and over {} from the enemy, becomes fresh.",
            blocks.rally_range, blocks.clear_of_enemy
        );
        vec![
            ("The turn", turn.into()),
            ("Moving", moving),
            ("Attacking", attacking),
            ("Combat", fighting),
            ("Modifiers", added),
            ("Rallying", rallying),
        ]
    }

    fn winning(&self, view: View) -> [String; 2] {
        let setting = view.setting();
        let target =
            Army::BOTH.into_iter().find_map(|army| Some((&setting.armies[army].name, setting.armies[army].wins_with?)));
        let objectives = match target {
            _ if setting.objectives.is_empty() => format!("After turn {} it is a draw.", setting.turns),
            Some((name, needed)) => {
                format!("{name} must hold flags worth {} after turn {}.", counted(needed, "point"), setting.turns)
            }
            None => format!("Most objective points after turn {} wins.", setting.turns),
        };
        let baggage = if setting.has_baggage { ", or take their unpacked baggage" } else { "" };
        [
            objectives,
            format!("Either army may also eliminate {}{baggage}.", breaking_point(view.rules(), "the other's")),
        ]
    }

    fn leader_name(&self, command: &str) -> String {
        format!("{command} HQ")
    }

    fn unknown_unit_name(&self, army: &str) -> String {
        format!("{army} block")
    }

    fn leader(&self, rules: &Rules, rating: u8) -> String {
        format!(
            "Rated {rating}. Its blocks must start within {} of it to attack. It cannot be attacked.",
            rules.blocks.command_range
        )
    }

    fn notes(&self, rules: &Rules, unit: Piece) -> Vec<String> {
        let now = unit.condition;
        let states = those_that_hold([
            (now.state == State::Spent, "Spent: its next step on the hit track is retreat.".to_owned()),
            (now.formation == Formation::Column, column(rules)),
            (unit.is_unpacked(), self.formation(rules, unit, Formation::Unpacked)),
            (
                now.pressed_on,
                format!(
                    "It came through a ditch, and fights its first round at {}.",
                    signed(rules.blocks.combat.pressed_on)
                ),
            ),
        ]);
        [unit.identity.map(|it| quality(rules, it.quality)).unwrap_or_default(), states].concat()
    }

    fn formation(&self, rules: &Rules, _: Piece, formation: Formation) -> String {
        match formation {
            Formation::Column => column(rules),
            Formation::Unpacked => format!(
                "Spent blocks rally within {} of unpacked baggage, but an enemy that touches it wins.",
                rules.blocks.rally_range
            ),
            Formation::Packed => "It can move again from its next move.".to_owned(),
            _ => "Leave column.".to_owned(),
        }
    }

    fn cost_of(&self, rules: &Rules, _: Going) -> String {
        format!("{} of a move, once", share(1.0 / f64::from(rules.blocks.thirds)))
    }

    fn bonus(&self, rules: &Rules, _: i8) -> String {
        format!("cover ({} to the attacker's dice)", signed(rules.blocks.combat.cover))
    }

    fn road(&self, rules: &Rules) -> String {
        format!(
            "A column on it has {} speed, and ignores the ground beside it.",
            multiple(rules.blocks.column_road_speed)
        )
    }

    fn pressing_on(&self, rules: &Rules) -> String {
        format!("and fight the first round at {}", signed(rules.blocks.combat.pressed_on))
    }

    fn fortification(&self, rules: &Rules, kind: Fortification) -> FortificationWords {
        let side = if matches!(kind, Fortification::Works(_)) { " from the front" } else { "" };
        FortificationWords {
            cover: those_that_hold([(
                rules.fortifications.of(kind).cover,
                format!("has {}{side}", self.bonus(rules, 0)),
            )]),
            unit_of_harm: "hit",
            stands_firm: "stands firm when hits would make it retreat",
        }
    }
}

/// The losses that beat an army, such as "half of their infantry".
pub fn breaking_point(rules: &Rules, whose: &str) -> String {
    match rules.blocks.infantry_share_to_win {
        0.0 => format!("one block of {whose} infantry"),
        lost => format!("{} of {whose} infantry", share(lost)),
    }
}

fn column(rules: &Rules) -> String {
    format!("A column has {} speed on a road, but counts as flanked.", multiple(rules.blocks.column_road_speed))
}

fn quality(rules: &Rules, quality: Quality) -> Vec<String> {
    let (nerve, name) = (rules.blocks.combat.nerve(quality), quality.name());
    those_that_hold([
        (
            nerve.hits_ignored > 0,
            format!("{name} troops ignore {} in each combat.", number_of(nerve.hits_ignored.into(), "hit")),
        ),
        (
            nerve.first_hit_counts > 1,
            format!("The first hit that tells on {name} troops counts {}.", multiple(nerve.first_hit_counts.into())),
        ),
    ])
}
