//! What is at a spot on the table, for a player who points at it.

use super::{
    capitalised, counted, names,
    rule_words::{protection, words_for},
    terrain,
    words::{listed, multiple},
};
use crate::engine::{
    geometry::{Point, Solid},
    rules::{AreaKind, Find, Fortification, Going, Inches, Rules},
    scenario::CrossingKind,
    umpire::{MarkerView, Piece, View},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub heading: String,
    pub lines: Vec<String>,
}

fn explanation(heading: impl AsRef<str>, lines: impl IntoIterator<Item = String>) -> Explanation {
    Explanation { heading: capitalised(heading.as_ref()), lines: lines.into_iter().collect() }
}

pub fn explain_piece(view: View, piece: Piece) -> Explanation {
    let (setting, words) = (view.setting(), words_for(view.setting().rule_set));
    let kind = match (piece.identity, piece.leads) {
        (Some(identity), _) => {
            let command = identity
                .command
                .map(|command| format!(", under {}", setting.command(command).name))
                .unwrap_or_default();
            format!(
                "{} {} {}{command}.",
                piece.condition.state.name(),
                identity.quality.name(),
                identity.arm.name().to_lowercase()
            )
        }
        (None, Some(command)) => words.leader(view.rules(), setting.command(command).rating),
        (None, None) => "Blank until it fights or bombards.".to_owned(),
    };
    let remembered =
        piece.is_remembered(view.seat()).then(|| "It has turned blank again. This is how it was last seen.".to_owned());
    let leaders =
        view.attached_leaders(piece).map(|leader| format!("{} rides with it.", names::piece(view, leader.id)));
    let stuck = piece
        .condition
        .immobilized
        .then(|| "Stuck fast: it can never move or pivot, and a retreat eliminates it.".to_owned());
    let fortified = view.defended_by(piece).map(|kind| format!("In the {}. {}", kind.name(), protection(view, kind)));
    let tags = piece
        .leads
        .map(|it| &setting.command(it).tags)
        .or(piece.identity.map(|it| &it.tags))
        // Only a clause can make anything of a tag.
        .filter(|tags| {
            !tags.is_empty() && view.rules().switches.iter().filter_map(|it| it.rule()).any(|it| !it.clauses.is_empty())
        });
    let tags =
        tags.map(|tags| format!("Tagged {}.", listed(&tags.iter().map(|tag| format!("“{tag}”")).collect::<Vec<_>>())));
    let lines = [kind]
        .into_iter()
        .chain(remembered)
        .chain(words.notes(view.rules(), piece))
        .chain(leaders)
        .chain(stuck)
        .chain(tags)
        .chain(fortified);
    explanation(names::piece(view, piece.id), lines)
}

/// The tip for the button that lets a piece move without turning.
pub fn explain_sidestep(rules: &Rules) -> String {
    format!("Step back or sideways without turning, at {} cost.", multiple(rules.movement.sidestep_cost))
}

/// Everything but pieces, topmost first. `reach` is how near a small thing counts as pointed at.
pub fn explain_ground(view: View, at: Point, reach: Inches) -> Vec<Explanation> {
    let (setting, rules, words) = (view.setting(), view.rules(), words_for(view.setting().rule_set));
    let objectives = setting.objectives.iter().zip(&view.progress().holders);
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
    let works = view.works().filter(|works| works.ground.distance_to(at) < reach * 0.3).map(|laid| {
        let kind = Fortification::Works(laid.it.kind);
        let named =
            setting.works.iter().find(|placed| placed.works == *laid.it).and_then(|placed| placed.name.as_deref());
        let held = format!(
            "{}, held by a unit whose front is within {} behind them.",
            capitalised(kind.name()),
            rules.ground.works.depth
        );
        explanation(named.unwrap_or(kind.name()), [held, protection(view, kind)])
    });
    let crossings = setting.crossings.iter().filter(|crossing| crossing.deck.contains(at)).map(|crossing| {
        let kind = if crossing.kind == CrossingKind::Bridge { "bridge" } else { "ford" };
        let bonus = Some(rules.ground.crossing_bonus).filter(|&bonus| bonus > 0);
        let cover =
            bonus.map(|bonus| format!("A defender has {} against an attack across it.", words.bonus(rules, bonus)));
        explanation(
            crossing.name.as_deref().unwrap_or(kind),
            ["A unit crosses if its centre stays on it.".to_owned()].into_iter().chain(cover),
        )
    });
    let markers = view.markers().filter(|marker| marker.ground.contains(at)).map(|marker| explain_marker(view, marker));
    let is_unmarked =
        |&(index, _): &(usize, _)| view.markers().all(|marker| marker.site.area.is_none_or(|area| area.0 != index));
    let areas =
        setting.areas.iter().enumerate().filter(is_unmarked).filter(|(_, area)| area.region.collider().contains(at));
    let areas = areas.map(|(_, area)| {
        let (ground, going) = (rules.ground.of(area.kind), area.going(rules));
        let bonus = if going == Going::Ford { rules.ground.crossing_bonus } else { ground.bonus };
        let sight = ground.blocks_sight.then(|| "It blocks sight.".to_owned());
        let fort = (area.kind == AreaKind::Fort).then(|| protection(view, Fortification::Fort));
        let effects = terrain::effects(
            Find { going, bonus: if fort.is_some() { 0 } else { bonus }, ..Find::default() },
            rules,
            setting.rule_set,
        );
        explanation(area.name.as_deref().unwrap_or(area.kind.name()), effects.into_iter().chain(sight).chain(fort))
    });
    let roads = setting
        .roads
        .iter()
        .filter(|road| road.line.foot_of(at).at.distance(at) < reach.0 * 0.5)
        .take(1)
        .map(|road| explanation(road.name.as_deref().unwrap_or("road"), [words.road(rules)]));
    flags.chain(works).chain(crossings).chain(markers).chain(areas).chain(roads).collect()
}

fn explain_marker(view: View, marker: MarkerView) -> Explanation {
    let (place, armies) = (terrain::marker_place(view, marker.id), &view.setting().armies);
    let only = terrain::sole_knower(marker.known_to);
    let secret = only.map(|army| format!("Only the {} army knows what is here.", armies[army].name));
    let Some((number, find)) = marker.number.zip(marker.find) else {
        let risk = "Infantry and cavalry halt at its edge to scout it. Guns and charges blunder in.".to_owned();
        return explanation(format!("{place}: unscouted"), secret.into_iter().chain([risk]));
    };
    let found = format!("Marker {number}: {}.", terrain::find(find, marker.site.ground));
    explanation(
        place,
        [found].into_iter().chain(terrain::effects(find, view.rules(), view.setting().rule_set)).chain(secret),
    )
}
