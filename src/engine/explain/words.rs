//! What the narrator of an explanation says of a scene.

use super::{
    exceptions::Difference,
    plot::{Action, ScenePlot},
    trial::Trial,
};
use crate::engine::{
    duel::{DuelGround, terrain_of},
    prose,
    prose::Subject,
    rules::{
        Arm, Formation, Inches, Quality, Side, State,
        clause::{Direction, Who},
    },
    scenario::{Finder, TerrainKind},
};

pub fn title(plot: &ScenePlot) -> &'static str {
    match plot.action {
        Action::Fight => "In a fight",
        Action::Fire => "Under fire",
        Action::Attack => "The order to attack",
        Action::DefensiveFire => "Fire on the way in",
        Action::Move { .. } => "On the move",
        Action::Rally { .. } => "Rallying",
        Action::Entrench => "Digging in",
        Action::Maneuver => "The maneuver roll",
        Action::EndTurn => "As the turn ends",
        Action::Explore { .. } => "On unknown ground",
    }
}

/// Whatever is unusual about the two.
pub fn situation(plot: &ScenePlot, names: &[Subject; 2]) -> String {
    let about = |side: Side| {
        let traits = traits(plot, side);
        (!traits.is_empty()).then(|| sentence(&names[side].does(&format!("are {}", prose::listed(&traits)))))
    };
    let turn = (plot.duel.turn > 0).then(|| format!("It is turn {}.", plot.duel.turn));
    turn.into_iter().chain(Side::BOTH.into_iter().filter_map(about)).collect::<Vec<_>>().join(" ")
}

pub fn order(plot: &ScenePlot, [unit, foe]: &[Subject; 2]) -> String {
    let (gap, foe_name) = (plot.duel.fires_from.unwrap_or(Inches::ZERO), &foe.name);
    let troops = &plot.duel.troops[Side::Attacker];
    let attack = if troops.arm == Arm::Cavalry && !troops.dismounted { "charge" } else { "attack" };
    let flank = if plot.duel.in_the_flank { " in the flank" } else { "" };
    sentence(&match plot.action {
        Action::Fight => unit.does(&format!("{attack} {foe_name}{flank}")),
        Action::Fire => unit.does(&format!("open fire on {foe_name}{flank}, at {gap}")),
        Action::Attack => unit.does(&format!("are ordered to {attack} {foe_name}, {gap} away")),
        Action::DefensiveFire => format!("{}, and {}", unit.does(attack), foe.does("open fire")),
        Action::Move { way, distance, into } => {
            let way = match way {
                Direction::Forward => "forward",
                Direction::Sideways => "to the side",
                Direction::Back => "back",
            };
            let into = match into {
                Some(TerrainKind::Road) => ", along the road".to_owned(),
                Some(TerrainKind::Ford) => ", through the stream".to_owned(),
                Some(TerrainKind::Slope) => ", up the slope".to_owned(),
                Some(kind) => format!(", into the {}", kind.name().to_lowercase()),
                None => String::new(),
            };
            unit.does(&format!("are ordered {distance} {way}{into}"))
        }
        Action::Rally { baggage } => unit.does(&format!("try to rally, {baggage} from the baggage")),
        Action::Entrench => unit.does(&format!("try to dig in, {gap} from the enemy")),
        Action::Maneuver => unit.does("roll to maneuver"),
        Action::EndTurn => "the turn comes to its end".to_owned(),
        Action::Explore { finder: Finder::Charge, .. } => {
            unit.does(&format!("charge {foe_name}, over ground that nobody has scouted"))
        }
        Action::Explore { .. } => unit.does("advance over ground that nobody has scouted"),
    })
}

/// Each reads on from "is".
pub fn traits(plot: &ScenePlot, side: Side) -> Vec<String> {
    let troops = &plot.duel.troops[side];
    let plain = [
        (troops.quality != Quality::Regular, troops.quality.name().to_owned()),
        (troops.state != State::Fresh, troops.state.name().to_lowercase()),
        (troops.disordered, "in disorder".to_owned()),
        (troops.dismounted, "on foot".to_owned()),
        (troops.formation == Some(Formation::Column), "in column".to_owned()),
        (troops.formation == Some(Formation::DoubleLine), "in double line".to_owned()),
        (troops.formation == Some(Formation::Limbered), "limbered".to_owned()),
        (troops.supported, "supported".to_owned()),
        (troops.pressed_on, "just through a ditch".to_owned()),
        (!troops.army.is_empty(), format!("of the {} army", troops.army)),
    ];
    let tags = troops.tags.iter().map(|tag| format!("tagged “{tag}”"));
    let neighbours = troops.neighbours.iter().map(|it| {
        let who = match it.who {
            Who::Leader => "a general",
            Who::Friend => "a friend",
            Who::Enemy => "another enemy",
        };
        let tags: String = it.tags.iter().map(|tag| format!(" tagged “{tag}”")).collect();
        if it.gap == Inches::ZERO { format!("with {who}{tags}") } else { format!("{} from {who}{tags}", it.gap) }
    });
    let headquarters =
        plot.headquarters.filter(|_| side == Side::Attacker).map(|gap| format!("{gap} from the command's own HQ"));
    let plain = plain.into_iter().filter_map(|(is_so, words)| is_so.then_some(words));
    plain.chain(tags).chain(ground(plot, side)).chain(neighbours).chain(headquarters).collect()
}

fn ground(plot: &ScenePlot, side: Side) -> Option<String> {
    let kind = match (side, plot.duel.ground) {
        (Side::Attacker, _) => terrain_of(plot.duel.attackers_ground)?,
        (_, DuelGround::Open) => return None,
        (_, DuelGround::Improved) => return Some("dug in".to_owned()),
        (_, DuelGround::Find(ground, number)) => return Some(format!("at {} marker {number}", ground.name())),
        (_, DuelGround::Terrain(kind)) => kind,
    };
    let name = kind.name().to_lowercase();
    Some(match kind {
        TerrainKind::Breastworks | TerrainKind::Trenches => format!("behind {name}"),
        TerrainKind::Slope => "on a slope".to_owned(),
        _ => format!("in a {name}"),
    })
}

pub fn exception(difference: &Difference, names: &[Subject; 2]) -> String {
    match difference {
        Difference::Turn(turn) => format!("The same again, but now it is turn {turn}."),
        Difference::Unit(side, words) => {
            format!("The same again, but now {}.", names[*side].does(&format!("are {words}")))
        }
    }
}

pub fn parting(trial: &Trial) -> String {
    let [without, with] = trial.endings.each_ref().map(|ending| match &ending.facts[0] {
        refusal if !refusal.is_empty() && trial.differences().contains(&0) => refusal.clone(),
        _ => {
            let facts =
                trial.differences().into_iter().map(|nth| ending.facts[nth].clone()).filter(|it| !it.is_empty());
            facts.take(2).collect::<Vec<_>>().join(", and ")
        }
    });
    format!("Here the two games part. Without the rule, {without}. With it, {with}.")
}

/// Such as "about one time in four".
pub fn frequency(share: f64) -> String {
    let number = |count: f64| prose::number_of(count.round() as usize, "").trim_end_matches('s').trim_end().to_owned();
    match share {
        0.95.. => "nearly every time".to_owned(),
        0.55.. => format!("about {} times in ten", number(share * 10.0)),
        _ => format!("about one time in {}", number(1.0 / share)),
    }
}

pub fn sentence(words: &str) -> String {
    format!("{}.", prose::capitalised(words))
}
