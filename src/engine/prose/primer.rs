//! The rules in a few paragraphs, with the figures that are in force.

use super::aims;
use crate::engine::{rules::RuleSet, umpire::View};

/// Topics, each with its text.
pub fn primer(table: View) -> Vec<(&'static str, String)> {
    let mut topics = match table.setting().rule_set {
        RuleSet::Blocks => blocks(table),
        RuleSet::Brigades => brigades(table),
    };
    let range = table.rules().movement.objective_range;
    let flags = format!("A flag goes to the army with the nearest unit within {range} of it when a turn ends.");
    topics.push(("Winning", format!("{} {flags}", aims(table).join(" "))));
    topics
}

fn brigades(table: View) -> Vec<(&'static str, String)> {
    let figures = &table.rules().brigades;
    let turn =
        "Each army has half the turn: its maneuver rolls and moves, the enemy's fire, its own fire, then melees.";
    let maneuver = format!(
        "Each brigade rolls a D10 for a full move, a half move or worse. Being fresh helps, as do a column and a leader \
         within {} or, better, touching it. A good roll rallies a disordered brigade.",
        figures.maneuver.leader_range
    );
    let moving = format!(
        "Infantry moves {}, cavalry and leaders {}, foot guns {} and horse guns {}. Rough going and pivots are paid by \
         the inch. Changing formation, mounting or limbering costs half a move. Only an attack ends within {} of an enemy.",
        figures.infantry.full_move,
        figures.cavalry.full_move,
        figures.foot_battery.full_move,
        figures.horse_battery.full_move,
        figures.keep_off,
    );
    let fire = format!(
        "Front-rank muskets reach {}, and unlimbered guns much further. All the fire on one target is added, and doubled \
         from its flank. One D10 may disorder it and take stands; a 10 leaves the firer low on ammunition.",
        figures.musketry_range
    );
    let melee = "Each side rolls a D10 with its modifiers. The loser is disordered and retreats, and loses stands if beaten \
                 badly. A tie costs both a stand, and is rolled again. A crushing win allows a breakthrough.";
    let losses = "As it loses stands a brigade becomes worn (a half-filled disc), and then spent (pale stands). An amber \
                  burst is disorder. Point at any unit to have its badges explained.";
    vec![
        ("The turn", turn.into()),
        ("Maneuver", maneuver),
        ("Moving", moving),
        ("Fire", fire),
        ("Melee", melee.into()),
        ("Losses", losses.into()),
    ]
}

fn blocks(table: View) -> Vec<(&'static str, String)> {
    let blocks = &table.rules().blocks;
    let whole = f64::from(blocks.thirds);
    let turn = "Chits are drawn one at a time, and each command moves when its chit comes up. Once a turn, an HQ may \
                roll at or under its rating to alter the order. When all have moved, every contact is fought.";
    let moving = format!(
        "Foot and guns move {}, cavalry and HQs {}. Bad going costs a third of a move, once, and so does every pivot \
         after the first. No move may end within {} ahead of an enemy's front. A column moves double on a road, but \
         counts as flanked.",
        blocks.foot_third * whole,
        blocks.horse_third * whole,
        blocks.front_zone,
    );
    let attacking = format!(
        "Infantry and cavalry that start within {} of their HQ may move straight at an enemy. Fresh guns may instead \
         bombard an enemy to their front, in sight and within {}.",
        blocks.command_range, blocks.bombard_range,
    );
    let combat = format!(
        "Each side rolls {} dice and hits on {}+. Cover hinders the attacker, and a flank helps him. Each hit is a \
         step: fresh, spent, retreat, eliminated. Elite ignores its first hit, and Militia's counts double. A friend \
         touching a block's rear may step in when it goes.",
        blocks.combat.dice, blocks.combat.hits_on,
    );
    let rallying = format!(
        "A spent block that stays still within {} of its unpacked baggage, and over {} from the enemy, becomes fresh.",
        blocks.rally_range, blocks.clear_of_enemy,
    );
    vec![
        ("The turn", turn.into()),
        ("Moving", moving),
        ("Attacking", attacking),
        ("Combat", combat),
        ("Rallying", rallying),
    ]
}
