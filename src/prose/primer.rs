//! The rules in a few paragraphs, with the figures that are in force.

use super::aims;
use crate::umpire::View;

/// Topics, each with its text.
pub fn primer(table: View) -> Vec<(&'static str, String)> {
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
    let objectives = format!(
        "A flag goes to the army with the nearest block within {} of it when a turn ends.",
        table.rules().movement.objective_range
    );
    let winning = format!("{} {objectives}", aims(table).join(" "));
    vec![
        ("The turn", turn.into()),
        ("Moving", moving),
        ("Attacking", attacking),
        ("Combat", combat),
        ("Rallying", rallying),
        ("Winning", winning),
    ]
}
