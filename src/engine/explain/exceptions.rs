//! The same plot with one thing changed, so that a clause should no longer hold.

use super::{plot::ScenePlot, words};
use crate::engine::{
    duel::DuelTroops,
    prose,
    rules::{
        Arm, Quality, Side, State,
        clause::{Clause, First, Tests},
    },
};

/// What is different now.
#[derive(Clone, Debug)]
pub enum Difference {
    /// It reads on from "is".
    Unit(Side, String),
    Turn(u16),
}

/// The most particular conditions come first, since those are a clause's point.
pub fn of(plot: &ScenePlot, clause: &Clause, side: Side) -> Vec<(ScenePlot, Difference)> {
    let turn = (1..=30).find(|&turn| !clause.holds_in_turn(turn)).map(|turn| {
        let mut plot = plot.clone();
        plot.duel.turn = turn;
        (plot, Difference::Turn(turn))
    });
    let each = |(side, tests): (Side, &Tests), flips: fn(&ScenePlot, Side, &Tests) -> Vec<(ScenePlot, String)>| {
        flips(plot, side, tests).into_iter().map(move |(plot, words)| (plot, Difference::Unit(side, words)))
    };
    let both = [(side, &clause.unit), (side.other(), &clause.foe)];
    let particular = both.into_iter().flat_map(|it| each(it, circumstances));
    turn.into_iter().chain(particular).chain(both.into_iter().flat_map(|it| each(it, kinds))).collect()
}

fn changed(plot: &ScenePlot, side: Side, change: impl Fn(&mut DuelTroops)) -> ScenePlot {
    let mut plot = plot.clone();
    change(&mut plot.duel.troops[side]);
    ScenePlot { duel: plot.duel.made_possible(), ..plot }
}

fn circumstances(plot: &ScenePlot, side: Side, tests: &Tests) -> Vec<(ScenePlot, String)> {
    let flag = |wanted: Option<bool>, field: fn(&mut DuelTroops) -> &mut bool, words: [&str; 2]| {
        wanted.map(|it| (changed(plot, side, |troops| *field(troops) = !it), words[usize::from(!it)].to_owned()))
    };
    let has_ground =
        !tests.ground.is_empty() || !tests.enters.is_empty() || tests.fortified.or(tests.cover) == Some(true);
    let flanked = tests.flanked.filter(|_| side == Side::Defender).map(|it| {
        let mut plot = plot.clone();
        plot.duel.in_the_flank = !it;
        (plot, if it { "attacked from the front" } else { "attacked in the flank" }.to_owned())
    });
    let excepted = tests.not.as_ref().map(|not| {
        let mut other = plot.clone();
        other.duel.arrange(side, not);
        other.duel = other.duel.made_possible();
        let (old, arm) = (words::traits(plot, side), other.duel.troops[side].arm);
        let new: Vec<_> = words::traits(&other, side).into_iter().filter(|it| !old.contains(it)).collect();
        (other, if new.is_empty() { arm.name().to_lowercase() } else { prose::listed(&new) })
    });
    let all = [
        flag(tests.supported, |it| &mut it.supported, ["unsupported", "supported"]),
        flag(tests.disordered, |it| &mut it.disordered, ["in good order", "in disorder"]),
        flag(
            tests.first.contains(&First::Time).then_some(false),
            |it| &mut it.seasoned,
            ["new to this", "not doing it for the first time"],
        ),
        flanked,
        excepted,
        tests.tag.first().map(|tag| (changed(plot, side, |it| it.tags.clear()), format!("without the tag “{tag}”"))),
        has_ground.then(|| {
            (
                plot.clone().in_the_open(side),
                if tests.enters.is_empty() { "in the open" } else { "kept in the open" }.to_owned(),
            )
        }),
        (!tests.near.is_empty()).then(|| (changed(plot, side, |it| it.neighbours.clear()), "alone".to_owned())),
    ];
    all.into_iter().flatten().collect()
}

fn kinds(plot: &ScenePlot, side: Side, tests: &Tests) -> Vec<(ScenePlot, String)> {
    fn other<T: PartialEq + Copy>(listed: &[T], choices: &[T]) -> Option<T> {
        choices.iter().copied().find(|it| !listed.is_empty() && !listed.contains(it))
    }
    let quality = other(&tests.quality, &[Quality::Regular, Quality::Elite, Quality::Militia]);
    let (state, arm) =
        (other(&tests.state, &[State::Fresh, State::Spent]), other(&tests.arm, &[Arm::Infantry, Arm::Cavalry]));
    let all = [
        quality.map(|quality| (changed(plot, side, |it| it.quality = quality), quality.name().to_owned())),
        state.map(|state| (changed(plot, side, |it| it.state = state), state.name().to_lowercase())),
        (!tests.formation.is_empty()).then(|| (changed(plot, side, |it| it.formation = None), "in line".to_owned())),
        arm.map(|arm| (changed(plot, side, |it| it.arm = arm), arm.name().to_lowercase())),
    ];
    all.into_iter().flatten().collect()
}
