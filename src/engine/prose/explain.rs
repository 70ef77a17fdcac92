//! What is at a spot on the table, for a player who points at it.

use super::{capitalised, counted, names, terrain, words::listed};
use crate::engine::{
    geometry::{Point, Solid},
    rules::{AreaKind, Find, Formation, Fortification, Going, Inches, Quality, RuleSet, State},
    scenario::CrossingKind,
    umpire::{Marker, Piece, View},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub heading: String,
    pub lines: Vec<String>,
}

fn explanation(heading: impl AsRef<str>, lines: impl IntoIterator<Item = String>) -> Explanation {
    Explanation { heading: capitalised(heading.as_ref()), lines: lines.into_iter().collect() }
}

pub fn explain_piece(table: View, piece: Piece) -> Explanation {
    let (setting, condition) = (table.setting(), piece.condition);
    let is_blocks = setting.rule_set == RuleSet::Blocks;
    let kind = match (piece.identity, piece.leads) {
        (Some(identity), _) => {
            let command = identity.command.map(|command| format!(", under {}", setting.command(command).name));
            format!(
                "{} {} {}{}.",
                condition.state.name(),
                identity.quality.name(),
                identity.arm.name().to_lowercase(),
                command.unwrap_or_default()
            )
        }
        (None, Some(command)) if !is_blocks => format!(
            "A leader, rated {}. He helps maneuver rolls within {}. Put him on a brigade to ride with it and help it more.",
            setting.command(command).rating,
            table.rules().brigades.maneuver.leader_range
        ),
        (None, Some(command)) => format!(
            "Rated {}. Its blocks must start within {} of it to attack. It cannot be attacked.",
            setting.command(command).rating,
            table.rules().blocks.command_range
        ),
        (None, None) => "Blank until it fights or bombards.".to_owned(),
    };
    let quality = piece.identity.filter(|_| is_blocks).map(|identity| identity.quality);
    let formation = match condition.formation {
        Formation::DoubleLine => "double line",
        Formation::Column => "column",
        _ => "line",
    };
    let stands = (condition.has_stands() && !piece.is_battery())
        .then(|| format!("{} of {} stands, in {formation}.", condition.stands, condition.mustered));
    let leaders =
        table.attached_leaders(piece).map(|leader| format!("{} rides with it.", names::piece(table, leader.id)));
    let notes = [
        (quality == Some(Quality::Elite), "Elite ignores the first hit of each combat."),
        (quality == Some(Quality::Militia), "The first hit on Militia counts as two."),
        (is_blocks && condition.state == State::Spent, "Spent: one more hit takes it to retreat."),
        (
            is_blocks && condition.formation == Formation::Column,
            "In column: double speed on roads, but it counts as flanked.",
        ),
        (condition.disordered, "Disordered: half fire, and worse at maneuver and melee until it rallies."),
        (condition.low_on_ammunition, "Low on ammunition: half fire, until it passes a turn without firing."),
        (condition.silenced, "Silenced: it misses its next fire."),
        (piece.is_battery() && condition.state == State::Worn, "Damaged: half fire, and one more loss wrecks it."),
        (condition.formation == Formation::Limbered, "Limbered: it can move, but not fire."),
        (condition.formation == Formation::Unlimbered, "Unlimbered: it can fire and pivot, but not move."),
        (condition.dismounted, "Dismounted: it counts as infantry."),
        (piece.is_unpacked(), "Unpacked: spent blocks rally near it, and an enemy that touches it wins."),
        (condition.immobilized, "Immobilized: it can fire, but never move."),
        (condition.pressed_on, "It came through a ditch, and fights its first round the worse for it."),
    ];
    let notes = notes.into_iter().filter(|&(holds, _)| holds).map(|(_, note)| note.to_owned());
    let fortified = table.defended_by(piece);
    let fortified = fortified.map(|kind| format!("In the {}. {}", kind.name(), protection(table, kind)));
    explanation(
        names::piece(table, piece.id),
        [kind].into_iter().chain(stands).chain(leaders).chain(notes).chain(fortified),
    )
}

/// Everything but pieces, topmost first. `reach` is how near a small thing counts as pointed at.
pub fn explain_ground(table: View, at: Point, reach: Inches) -> Vec<Explanation> {
    let (setting, rules) = (table.setting(), table.rules());
    let objectives = setting.objectives.iter().zip(&table.progress().holders);
    let flags = objectives.filter(|(flag, _)| (flag.at + Point::Y * reach.0 * 0.7).distance(at) < reach.0).map(
        |(flag, holder)| {
            let holder = holder.map_or("nobody".to_owned(), |army| format!("the {} army", setting.armies[army].name));
            let taking =
                format!("It goes to the nearest unit within {} when a turn ends.", rules.movement.objective_range);
            explanation(
                &flag.name,
                [format!("An objective worth {}, held by {holder}.", counted(flag.points, "point")), taking],
            )
        },
    );
    let works = table.works().filter(|works| works.ground.distance_to(at) < reach * 0.3).map(|laid| {
        let kind = Fortification::Works(laid.it.kind);
        let named =
            setting.works.iter().find(|placed| placed.works == *laid.it).and_then(|placed| placed.name.as_deref());
        let held = format!(
            "{}, held by a unit whose front is within {} behind them.",
            capitalised(kind.name()),
            rules.ground.works.depth
        );
        explanation(named.unwrap_or(kind.name()), [held, protection(table, kind)])
    });
    let crossings = setting.crossings.iter().filter(|crossing| crossing.deck.contains(at)).map(|crossing| {
        let kind = if crossing.kind == CrossingKind::Bridge { "bridge" } else { "ford" };
        let uses = ["A unit crosses if its centre stays on it.", "A defender has cover against an attack across it."];
        explanation(crossing.name.as_deref().unwrap_or(kind), uses.map(String::from))
    });
    let markers =
        table.markers().filter(|marker| marker.ground.contains(at)).map(|marker| explain_marker(table, marker));
    let is_unmarked =
        |&(index, _): &(usize, _)| table.markers().all(|marker| marker.site.area.is_none_or(|area| area.0 != index));
    let areas =
        setting.areas.iter().enumerate().filter(is_unmarked).filter(|(_, area)| area.region.collider().contains(at));
    let areas = areas.map(|(_, area)| {
        let (ground, going) = (rules.ground.of(area.kind), area.going(rules));
        let bonus = if going == Going::Ford { rules.ground.crossing_bonus } else { ground.bonus };
        let sight = ground.blocks_sight.then(|| "It blocks sight.".to_owned());
        let fort = (area.kind == AreaKind::Fort).then(|| protection(table, Fortification::Fort));
        let effects = terrain::effects(
            Find { going, bonus: if fort.is_some() { 0 } else { bonus }, ..Find::default() },
            setting.rule_set,
        );
        explanation(area.name.as_deref().unwrap_or(area.kind.name()), effects.into_iter().chain(sight).chain(fort))
    });
    let roads =
        setting.roads.iter().filter(|road| road.line.foot_of(at).at.distance(at) < reach.0 * 0.5).take(1).map(|road| {
            explanation(
                road.name.as_deref().unwrap_or("road"),
                ["A column on it moves faster, and ignores the ground beside it.".to_owned()],
            )
        });
    flags.chain(works).chain(crossings).chain(markers).chain(areas).chain(roads).collect()
}

fn explain_marker(table: View, marker: Marker) -> Explanation {
    let (place, armies) = (terrain::marker_place(table, marker.id), &table.setting().armies);
    let only = terrain::sole_knower(marker.known_to);
    let secret = only.map(|army| format!("Only the {} army knows what is here.", armies[army].name));
    let Some((number, find)) = marker.number.zip(marker.find) else {
        let risk = "Infantry and cavalry halt at its edge to scout it. Guns and charges blunder in.".to_owned();
        return explanation(format!("{place}: unscouted"), secret.into_iter().chain([risk]));
    };
    let found = format!("Marker {number}: {}.", terrain::find(find, marker.site.ground));
    explanation(place, [found].into_iter().chain(terrain::effects(find, table.setting().rule_set)).chain(secret))
}

fn protection(table: View, kind: Fortification) -> String {
    let given = table.rules().fortifications.of(kind);
    let cover =
        if kind == Fortification::Fort { "has cover".to_owned() } else { "has cover from the front".to_owned() };
    let figures = &table.rules().ground;
    let (cover, ignored) = match (table.setting().rule_set, kind) {
        (RuleSet::Blocks, _) => (given.cover.then_some(cover), counted(given.hits_ignored, "hit")),
        (RuleSet::Brigades, kind) => {
            let bonus =
                if let Fortification::Works(works) = kind { figures.works.of(works).bonus } else { figures.fort.bonus };
            (Some(format!("{cover}, has +{bonus} in a melee")), counted(given.hits_ignored, "lost stand"))
        }
    };
    let parts = [
        cover,
        (!given.has_flanks).then(|| "cannot be flanked".to_owned()),
        (given.hits_ignored > 0).then(|| {
            let unless =
                [(given.against_bombardment, ", but none from fire"), (given.when_spent, ", while it is not spent")];
            let unless: String = unless.into_iter().filter_map(|(holds, words)| (!holds).then_some(words)).collect();
            format!("ignores {ignored} in each {}{unless}", given.each.name())
        }),
        given.ignores_retreat.then(|| "never retreats".to_owned()),
    ];
    match &parts.into_iter().flatten().collect::<Vec<_>>()[..] {
        [] => "It gives nothing under these rules.".to_owned(),
        parts => format!("A defender {}.", listed(parts)),
    }
}
