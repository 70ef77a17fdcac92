//! Finding a duel in which a rule matters, by trying candidates with the umpire.

use std::sync::Arc;

use super::{Duel, DuelGround, DuelTroops, Neighbour};
use crate::engine::rules::{
    Arm, Formation, HIGHEST_NUMBER, HouseRule, Inches, MarkerGround, Quality, RuleSet, Rules, Side, State,
    clause::{When, Who},
};

/// Odds that are closer than this look the same on a chart, and no few dice would part them.
pub const SLIGHT: f64 = 5e-4;
/// How many clauses of one rule have a duel arranged for them.
const MOST_CLAUSES_TRIED: usize = 12;

/// The plainest duel whose odds the rule changes, from those rules to these. `preferred` is tried first.
pub fn telling_duel(rule: &HouseRule, rules: &[Arc<Rules>; 2], preferred: RuleSet) -> Option<Duel> {
    let gap =
        |duel: &Duel| Some(duel.odds(&rules[0]).ok()?.gap(&duel.odds(&rules[1]).ok()?)).filter(|&gap| gap > SLIGHT);
    let widest = |duels: Vec<Duel>| {
        // Of equals, the first is the plainest.
        duels
            .into_iter()
            .rev()
            .filter_map(|duel| Some((gap(&duel)?, duel)))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, duel)| duel)
    };
    let rule_sets = rule.rule_set().map_or_else(
        || [preferred].into_iter().chain(RuleSet::BOTH.into_iter().filter(|&it| it != preferred)).collect(),
        |only| vec![only],
    );
    rule_sets.into_iter().find_map(|rule_set| {
        let before_the_dice = rule.clauses.iter().filter(|it| {
            matches!(it.when, When::Fight | When::Fire | When::UnderFire | When::Attack | When::Move | When::Lead)
        });
        let arranged: Vec<_> = before_the_dice
            .take(MOST_CLAUSES_TRIED)
            .flat_map(|clause| {
                Duel::sides_for(clause).into_iter().map(move |side| Duel::arranged_for(clause, rule_set, side))
            })
            .collect();
        let of_figures = if rule.changes.is_empty() { Vec::new() } else { plain_duels(rule_set) };
        let first_try = arranged.iter().find(|duel| gap(duel).is_some()).cloned();
        first_try
            .or_else(|| of_figures.iter().find(|duel| gap(duel).is_some()).cloned())
            .or_else(|| arranged.iter().chain(&of_figures).find_map(|duel| widest(variations(duel, rules))))
            .or_else(|| {
                of_figures
                    .iter()
                    .flat_map(|duel| variations(duel, rules))
                    .take(10)
                    .find_map(|duel| widest(variations(&duel, rules)))
            })
    })
}

/// An attack, and a fire.
fn plain_duels(rule_set: RuleSet) -> Vec<Duel> {
    let mut fire = Duel::plain(rule_set);
    fire.fires_from = Some(Duel::USUAL_RANGE);
    fire.troops[Side::Attacker].arm = if rule_set == RuleSet::Blocks { Arm::Artillery } else { Arm::Infantry };
    vec![Duel::plain(rule_set), fire]
}

/// That duel with one thing changed: first the ground, and then the troops.
pub fn variations(duel: &Duel, [before, after]: &[Arc<Rules>; 2]) -> Vec<Duel> {
    let cells =
        MarkerGround::ALL.into_iter().flat_map(|ground| (1..=HIGHEST_NUMBER).map(move |number| (ground, number)));
    let changed_cells = cells.filter(|&(ground, number)| {
        before.variable_terrain.find(ground, number) != after.variable_terrain.find(ground, number)
    });
    let grounds = duel
        .fortifications()
        .skip(1)
        .chain(DuelGround::OTHERS)
        .chain(changed_cells.map(|(ground, number)| DuelGround::Find(ground, number)));
    let mut all: Vec<_> = grounds.map(|ground| Duel { ground, ..duel.clone() }).collect();
    all.push(Duel { in_the_flank: !duel.in_the_flank, ..duel.clone() });
    all.extend(
        [6.0, 12.0, 20.0, 30.0]
            .into_iter()
            .filter(|_| duel.fires_from.is_some())
            .map(|range| Duel { fires_from: Some(Inches(range)), ..duel.clone() }),
    );
    let changes: [fn(&mut DuelTroops); 13] = [
        |it| it.arm = if it.arm == Arm::Cavalry { Arm::Infantry } else { Arm::Cavalry },
        |it| it.arm = Arm::Artillery,
        |it| it.quality = Quality::Elite,
        |it| it.quality = Quality::Militia,
        |it| it.state = State::Spent,
        |it| it.formation = Some(Formation::Column),
        |it| it.formation = Some(Formation::DoubleLine),
        |it| it.disordered = !it.disordered,
        |it| it.supported = !it.supported,
        |it| it.pressed_on = true,
        |it| it.stands = 2,
        |it| it.stands = 12,
        |it| it.neighbours.push(Neighbour::new(Who::Leader, Inches::ZERO)),
    ];
    for (change, side) in changes.into_iter().flat_map(|change| Side::BOTH.map(|side| (change, side))) {
        let mut changed = duel.clone();
        change(&mut changed.troops[side]);
        all.extend(Some(changed.made_possible()).filter(|changed| changed != duel));
    }
    all
}
