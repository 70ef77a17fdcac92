//! Choosing one unit's order: each candidate is set down on a copy of the table, and weighed there.

use super::{
    Doctrine,
    guess::Likeliest,
    leaders,
    lookahead::is_a_skirmish,
    options::{Candidate, candidates},
    worth::Scales,
};
use crate::engine::{
    bot::{
        distances::Wariness,
        quick::{
            DecisionContext,
            aims::{CommandGoals, strength},
        },
    },
    rules::{Arm, Formation, Side, State, clause::When},
    scenario::PieceId,
    umpire::{Condition, Order, Piece, Precision, Sandbox},
};

/// With no enemy within so many marches there is nothing to weigh, and a unit simply marches.
const OUT_OF_TOUCH: f64 = 2.6;
/// So many orders for a unit are kept, to be tried on copies of the game.
const KEPT: usize = 4;
const KEPT_IN_A_SKIRMISH: usize = 7;
/// What it costs to have a spent brigade on a crossing that a fresh one could use.
const IN_THE_WAY: f64 = 0.4;

/// What an order gains most of, beside doing nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Attack(PieceId),
    Fire,
    Objective,
    Advance,
    Safety,
    Prospect,
    Support,
    Recover,
    Command,
    MoveLater,
}

/// The worth of a candidate, part by part.
type Ledger = [(Purpose, f64); 8];

/// An order for one piece, or None to leave it where it is.
#[derive(Clone)]
pub struct PieceOption {
    pub order: Option<Order>,
    pub purpose: Purpose,
    /// How much less it seems to be worth than the best.
    pub shortfall: f64,
}

/// The best first, and then any others that are really different.
pub fn choices<'a>(context: &mut DecisionContext<'a>, piece: Piece<'a>, doctrine: &Doctrine) -> Vec<PieceOption> {
    let (view, is_brigade) = (context.view, piece.condition.has_stands());
    let is_in_touch = context.enemies_within(OUT_OF_TOUCH, piece.pose().at).next().is_some()
        || view.rules().has_clauses(When::AfterMove);
    let is_fighting = piece.effort.began.is_some() && view.progress().contact_of(piece.id).is_some();
    let (order, purpose) = match piece.arm() {
        None if view.progress().half.is_none() => (lead(context, piece, doctrine), Purpose::Command),
        None => return or_as_usual(leaders::join(context, piece, doctrine), context, piece),
        Some(Arm::Baggage) => (context.by_rule_of_thumb(piece), Purpose::Recover),
        _ if piece.is_battery() && is_brigade => return for_battery(context, piece, doctrine),
        _ if !is_in_touch || is_fighting => (context.by_rule_of_thumb(piece), Purpose::Advance),
        _ => return best(context, piece, doctrine),
    };
    vec![PieceOption { order, purpose, shortfall: 0.0 }]
}

/// The rule of thumb decides when guns limber and unlimber, since that pays only in later turns.
fn for_battery<'a>(context: &mut DecisionContext<'a>, guns: Piece<'a>, doctrine: &Doctrine) -> Vec<PieceOption> {
    let usual = PieceOption { order: context.by_rule_of_thumb(guns), purpose: Purpose::Fire, shortfall: 0.0 };
    let is_ready = guns.condition.formation == Formation::Unlimbered;
    let mut choices = if is_ready { best(context, guns, doctrine) } else { Vec::new() };
    choices.retain(|it| it.order != usual.order);
    let limbers = matches!(usual.order, Some(Order::Form { .. }));
    let is_bettered = !limbers && choices.first().is_some_and(|it| it.shortfall == 0.0);
    choices.insert(if is_bettered { choices.len() } else { 0 }, usual);
    choices
}

fn or_as_usual<'a>(choices: Vec<PieceOption>, context: &mut DecisionContext<'a>, piece: Piece<'a>) -> Vec<PieceOption> {
    if choices.is_empty() {
        vec![PieceOption { order: context.by_rule_of_thumb(piece), purpose: Purpose::Command, shortfall: 0.0 }]
    } else {
        choices
    }
}

/// An HQ goes to the blocks that have the best attacks to make.
fn lead<'a>(context: &DecisionContext<'a>, hq: Piece<'a>, doctrine: &Doctrine) -> Option<Order> {
    let scales = Scales { view: context.view, army: context.army, doctrine, aims: context.aims };
    context.headquarters(hq, |_, unit| {
        let reach = scales.view.allowance(unit);
        let targets =
            scales.view.enemies_near(unit.army, unit.base, reach).filter(|it| unit.base.is_within(reach, it.base));
        0.05 + targets.map(|target| attack(scales, unit, target) + 0.15).fold(0.0, f64::max)
    })
}

fn best<'a>(context: &mut DecisionContext<'a>, unit: Piece<'a>, doctrine: &Doctrine) -> Vec<PieceOption> {
    let (all, mut table) = (candidates(context, unit), Sandbox::of(context.view, &mut Likeliest, 0));
    let (army, aims) = (context.army, context.aims);
    let farthest = unit.pose().at.move_towards(aims.goal_of(unit), -context.view.allowance_left(unit).0);
    let field = context.distances.field(farthest, aims.goal_of(unit), Wariness::of(context.view, unit));
    let alone = perils_without(&mut table, unit, (doctrine, aims));
    let mut weigh = |candidate: &Candidate| {
        table.suppose(unit.id, candidate.base, candidate.condition);
        let scales = Scales { view: table.view(), army, doctrine, aims };
        let way_to_go = scales.way_to_go(context.distances.chart.distance(&field, candidate.base.pose.at));
        ledger(scales, unit, candidate, way_to_go, &alone)
    };
    let Some(ledgers) = all.iter().map(&mut weigh).collect::<Option<Vec<_>>>() else { return Vec::new() };
    let total = |nth: usize| {
        ledgers[nth].iter().map(|(_, worth)| worth).sum::<f64>() + doctrine.habit * f64::from(all[nth].is_usual)
    };
    let (mut ranked, mut kept): (Vec<_>, Vec<usize>) = ((0..all.len()).collect(), Vec::new());
    ranked.sort_by(|&a, &b| total(b).total_cmp(&total(a)));
    let most = if is_a_skirmish(context.view) { KEPT_IN_A_SKIRMISH } else { KEPT };
    for nth in ranked {
        if kept.len() < most && kept.iter().all(|&other| all[nth].differs_from(&all[other], aims.march * 0.35)) {
            kept.push(nth);
        }
    }
    let choice = |&nth: &usize| {
        let gains = ledgers[nth].iter().zip(ledgers[0]).map(|(&(purpose, worth), (_, idle))| (purpose, worth - idle));
        let most = gains.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Purpose::Advance, |(purpose, _)| purpose);
        PieceOption {
            order: all[nth].order.clone(),
            purpose: all[nth].target.map_or(most, Purpose::Attack),
            shortfall: total(kept[0]) - total(nth),
        }
    };
    kept.iter().map(choice).collect()
}

/// The peril of each friend near a unit, if the unit were not there. Only a clause can make that differ.
fn perils_without(
    table: &mut Sandbox,
    unit: Piece,
    (doctrine, aims): (&Doctrine, &CommandGoals),
) -> Vec<(PieceId, f64)> {
    if !table.view().rules().has_clauses(When::Fight) {
        return Vec::new();
    }
    table.suppose(unit.id, unit.base, Condition { state: State::Eliminated, ..unit.condition });
    let scales = Scales { view: table.view(), army: unit.army, doctrine, aims };
    let friends = scales.view.units_of_near(unit.army, unit.base.bounds().grown(aims.march * 1.5));
    friends.map(|friend| (friend.id, peril(scales, friend))).collect()
}

/// Of the attacks that have been made on a unit, and those that could be.
pub fn peril<'a>(scales: Scales<'a>, unit: Piece<'a>) -> f64 {
    assailed(scales, unit) + scales.danger(unit, None)
}

fn assailed<'a>(scales: Scales<'a>, unit: Piece<'a>) -> f64 {
    let contacts = scales.view.progress().contacts.iter().filter(|it| it.defender == unit.id);
    let enemies = contacts.filter_map(|it| scales.view.on_table(it.attacker)).zip(0..);
    enemies
        .map(|(enemy, nth)| scales.fight(enemy, unit, Precision::Estimate) - scales.doctrine.company * f64::from(nth))
        .sum()
}

/// `before` is the unit as it stands now. The scales' table has it as the candidate leaves it.
fn ledger<'a>(
    scales: Scales<'a>,
    before: Piece<'a>,
    candidate: &Candidate,
    way_to_go: f64,
    alone: &[(PieceId, f64)],
) -> Option<Ledger> {
    let (view, doctrine) = (scales.view, scales.doctrine);
    let (unit, target) = (view.on_table(before.id)?, candidate.target.and_then(|it| view.on_table(it)));
    let stays = unit.pose() == before.pose() && target.is_none();
    let assailed = if stays { assailed(scales, unit) } else { 0.0 };
    let (shot, recovery) = match candidate.order {
        Some(Order::Shoot { target, .. }) => (view.on_table(target).map_or(0.0, |it| shell(scales, unit, it)), 0.0),
        Some(Order::Rally { .. }) => (0.0, scales.wear()),
        _ => (0.0, scales.change(before, unit)),
    };
    let exposure =
        scales.exposure(unit) * if target.is_some() { doctrine.charge_under_fire } else { doctrine.under_fire };
    let works = doctrine.works * f64::from(view.defended_by(unit).is_some());
    Some([
        (Purpose::Attack(unit.id), target.map_or(0.0, |target| attack(scales, before, target) - doctrine.attack_bar)),
        (Purpose::Fire, shot + doctrine.fire * scales.field_of_fire(unit)),
        (Purpose::Objective, scales.post(unit)),
        (Purpose::Advance, way_to_go - IN_THE_WAY * f64::from(target.is_none() && is_in_the_way(scales, unit))),
        (Purpose::Safety, scales.danger(unit, candidate.target) + assailed + exposure + works),
        (Purpose::Prospect, if target.is_some() { 0.0 } else { doctrine.prospect * scales.prospect(unit) }),
        (
            Purpose::Support,
            if target.is_some() || unit.condition.has_stands() { 0.0 } else { support(scales, unit, alone) },
        ),
        (Purpose::Recover, recovery),
    ])
}

fn is_in_the_way(scales: Scales, unit: Piece) -> bool {
    let (view, room) = (scales.view, unit.base.size.depth);
    let could_cross =
        |friend: Piece| friend.condition.state != State::Spent && friend.arm().is_some_and(Arm::can_attack);
    unit.condition.has_stands()
        && unit.condition.state == State::Spent
        && view.setting().crossings.iter().any(|crossing| unit.base.is_within(room, crossing.deck))
        && view.units_of_near(unit.army, unit.base.bounds().grown(scales.aims.march)).any(could_cross)
}

fn attack<'a>(scales: Scales<'a>, unit: Piece<'a>, target: Piece<'a>) -> f64 {
    let (view, doctrine) = (scales.view, scales.doctrine);
    if target.is_unpacked() {
        return super::VICTORY;
    }
    let fellows: Vec<_> = view
        .progress()
        .contacts
        .iter()
        .filter(|it| it.defender == target.id)
        .filter_map(|it| view.on_table(it.attacker))
        .collect();
    // The odds of a melee count those who are in it already.
    let without = fellows
        .first()
        .filter(|_| unit.condition.has_stands())
        .map_or(0.0, |&fellow| scales.fight(fellow, target, Precision::Estimate));
    let worth = scales.fight(unit, target, Precision::Estimate) - without
        + doctrine.company * fellows.len().min(2) as f64
        + doctrine.help * scales.helpers(unit, target, true);
    if scales.has_yet_to_move(target) && worth > 0.0 { worth * doctrine.evasion } else { worth }
}

fn shell<'a>(scales: Scales<'a>, gun: Piece<'a>, target: Piece<'a>) -> f64 {
    scales.harm(target, &scales.view.bombardment([gun, target]).estimate(), Side::Defender)
}

/// What a block does for the friends whose rear it touches, by stepping in and under any house rule.
fn support<'a>(scales: Scales<'a>, unit: Piece<'a>, alone: &[(PieceId, f64)]) -> f64 {
    let (view, doctrine) = (scales.view, scales.doctrine);
    let friends = view.units_of_near(unit.army, unit.base.bounds()).filter(|&friend| unit.supports(friend));
    let worth = |friend: Piece<'a>| match view.progress().contact_of(friend.id) {
        Some(_) => doctrine.support,
        None => doctrine.backing * f64::from(scales.danger(friend, None) < 0.0),
    };
    let by_clauses =
        |friend: Piece<'a>| alone.iter().find(|it| it.0 == friend.id).map_or(0.0, |it| peril(scales, friend) - it.1);
    friends.map(|friend| worth(friend) * strength(unit) + by_clauses(friend)).sum()
}
