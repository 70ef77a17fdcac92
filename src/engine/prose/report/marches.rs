//! Quiet moves, taken together as the arrows of a staff map and one line.

use super::{losses, places::Locality, sentence};
use crate::engine::{
    geometry::{Point, Pose},
    prose::{Subject, number_of, time_of_day},
    rules::RuleSet,
    scenario::{Army, PieceId},
    umpire::View,
};

/// In inches of Blocks: the least move that gets an arrow, and how near two must keep to share one.
const LEAST: f64 = 1.6;
const TOGETHER: f64 = 5.0;

/// Where every piece stood at some moment.
pub struct Positions {
    pub poses: Vec<(PieceId, Pose)>,
    losses: [usize; 2],
    turn: u16,
}

/// Units that have gone the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReportedMarch {
    pub army: Army,
    pub from: Point,
    pub to: Point,
    pub units: u16,
    /// The first of them.
    pub piece: PieceId,
}

impl Positions {
    pub fn of(view: View) -> Self {
        let poses = view.pieces().map(|it| (it.id, it.pose())).collect();
        Self { poses, losses: Army::BOTH.map(|army| losses(view, army)), turn: view.progress().turn }
    }

    /// From here to where the units now stand, the strongest first.
    pub fn marches(&self, view: View) -> Vec<ReportedMarch> {
        let inch = if view.setting().rule_set == RuleSet::Blocks { 1.0 } else { 2.2 };
        let mut marches: Vec<ReportedMarch> = Vec::new();
        for (unit, from) in self
            .poses
            .iter()
            .filter_map(|&(id, was)| Some((view.on_table(id).filter(|it| it.leads.is_none())?, was.at)))
        {
            let to = unit.pose().at;
            let is_with = |it: &&mut ReportedMarch| {
                it.army == unit.army
                    && it.from.distance(from).max(it.to.distance(to)) < TOGETHER * inch
                    && (it.to - it.from).dot(to - from) > 0.0
            };
            match marches.iter_mut().find(is_with) {
                _ if from.distance(to) < LEAST * inch => {}
                Some(march) => {
                    march.units += 1;
                    let share = 1.0 / f64::from(march.units);
                    (march.from, march.to) = (march.from.lerp(from, share), march.to.lerp(to, share));
                }
                None => marches.push(ReportedMarch { army: unit.army, from, to, units: 1, piece: unit.id }),
            }
        }
        marches.sort_by_key(|it| std::cmp::Reverse(it.units));
        marches
    }

    /// What has passed since. None if no unit has gone far.
    pub fn since(&self, view: View) -> Option<String> {
        let (marches, turn) = (self.marches(view), view.progress().turn);
        let strongest = |army: Army| {
            let march = marches.iter().find(|it| it.army == army)?;
            let enemy = view
                .units_of(army.enemy())
                .map(|it| it.pose().at)
                .min_by(|a, b| a.distance(march.to).total_cmp(&b.distance(march.to)));
            let closes = enemy.is_none_or(|it| it.distance(march.to) < it.distance(march.from));
            let verbs = if closes {
                ["press on towards", "close on", "march on"]
            } else {
                ["draw off towards", "shift towards", "make for"]
            };
            let verb = verbs[(usize::from(turn) + army as usize) % verbs.len()];
            let name = &view.setting().armies[army].name;
            let many = || Subject { name: number_of(march.units.into(), &format!("{name} unit")), plural: true };
            let who = if march.units > 1 { many() } else { Subject::of(view, march.piece) };
            Some(who.does(&format!("{verb} {}", Locality::of(view.setting(), march.to).name)))
        };
        let moves: Vec<_> = Army::BOTH.into_iter().filter_map(strongest).collect();
        let when = if turn > self.turn {
            format!("It is {} ", time_of_day(view).unwrap_or(format!("turn {turn}.")))
        } else {
            String::new()
        };
        let lost = Army::BOTH.into_iter().filter_map(|army| {
            let count = losses(view, army).saturating_sub(self.losses[army]);
            (count > 0).then(|| number_of(count, &format!("{} unit", view.setting().armies[army].name)))
        });
        let lost = Some(lost.collect::<Vec<_>>().join(" and "))
            .filter(|it| !it.is_empty())
            .map(|it| format!(" The fighting has cost {it}."));
        (!moves.is_empty()).then(|| when + &sentence(&moves.join(", while ")) + &lost.unwrap_or_default())
    }
}
