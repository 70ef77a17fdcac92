//! What a marker turns up: its number, and any works or trail.

use super::{
    Answer, Discovery, Event, MarkerView, Piece, Question, Refusal, Topic, View,
    agenda::{Ruling, Task, Truth},
    pairing::Occasion,
    refusal::require,
};
use crate::engine::{
    geometry::{Line, Point, Ring, Solid, distance},
    rules::{AreaKind, Bearing, Die, Exit, Feature, Inches, MarkerGround, Roll, WorksKind},
    scenario::{Area, Army, MarkerId, Works},
};

/// A house rule may ask for exits that the dice cannot give, so the rolling has an end.
const MOST_REROLLS: u8 = 100;

/// The finder's army learns a marker, and perhaps both armies do.
/// A finder that `has_time` may choose where a trail runs.
pub fn discover(truth: &Truth, marker: MarkerView, finder: Piece, how: Discovery, has_time: bool) -> Ruling {
    let view = truth.view();
    let (Some(number), Some(find)) = (marker.number, marker.find) else { return Ruling::default() };
    let on_a_slope = find.works.is_some() && marker.site.ground == MarkerGround::Slope;
    let public = match how {
        Discovery::Blundered | Discovery::Fought => true,
        Discovery::Scouted => on_a_slope || view.rules().variable_terrain.open_scouting,
        Discovery::Stood => on_a_slope,
    };
    let known_to = Army::BOTH.map(|army| marker.known_to[army] || army == finder.army || public);
    if known_to == marker.known_to {
        return Ruling::default();
    }
    let mut ruling =
        Ruling::of([Event::Discovered { marker: marker.id, army: finder.army, piece: Some(finder.id), how, known_to }]);
    ruling.events.extend(disclose(view, marker.id, number, known_to));
    if marker.known_to != [false; 2] {
        return ruling;
    }
    if let Some(kind) = find.works {
        let length = view.rules().variable_terrain.works_length;
        let dice = truth.dice.roll(&mut ruling, Occasion::Find(marker.id), Die::D6, length.dice);
        let works = raise(view, marker, kind, length.total(&dice).max(1).into(), finder.pose().facing);
        ruling.events.push(Event::WorksShown { marker: marker.id, works, dice, known_to });
        ruling.events.extend(on_a_slope.then_some(Event::WorksUnsettled { marker: marker.id, army: finder.army }));
    }
    let trail = Task::LayTrail { marker: marker.id, army: finder.army, has_time };
    ruling.then((find.feature == Some(Feature::Trail)).then_some(trail))
}

/// A fight turns these markers face up.
pub fn turn_up(fighter: Piece, markers: Vec<MarkerId>) -> impl Iterator<Item = Task> + use<> {
    let piece = fighter.id;
    markers.into_iter().map(move |marker| Task::Discover { marker, piece, how: Discovery::Fought, has_time: false })
}

/// Tells those armies a marker's number, and whatever has already been rolled and placed for it.
pub fn disclose(view: View, marker: MarkerId, number: u8, known_to: [bool; 2]) -> Vec<Event> {
    let works = view.works().filter(|works| works.found_at == Some(marker));
    let works = works.map(|works| Event::WorksShown { marker, works: works.it.clone(), dice: Vec::new(), known_to });
    let trails = view.trails().filter(|&(found_at, _)| found_at == marker);
    let trails = trails.map(|(_, line)| Event::TrailShown {
        marker,
        line: line.clone(),
        hours: None,
        dice: Vec::new(),
        known_to,
    });
    [Event::Disclosed { marker, number, known_to }].into_iter().chain(works).chain(trails).collect()
}

fn area_of<'w>(view: View<'w>, marker: MarkerView) -> Option<&'w Area> {
    marker.site.area.map(|area| view.setting().area(area))
}

/// In a field or a wood, works follow the perimeter where the finder faces. Elsewhere they are a straight line.
fn raise(view: View, marker: MarkerView, kind: WorksKind, stands: u16, finder_facing: Bearing) -> Works {
    match area_of(view, marker) {
        Some(area) if matches!(area.kind, AreaKind::Field | AreaKind::Wood) => {
            let middle = edge_towards(&area.outline, marker.site.at, finder_facing);
            let length = view.rules().works_stand(view.setting().rule_set) * f64::from(stands);
            Works { kind, stands, line: area.outline.stretch(middle, length) }
        }
        _ => straight(view, marker, kind, stands, downhill(view, marker).unwrap_or(finder_facing)),
    }
}

fn downhill(view: View, marker: MarkerView) -> Option<Bearing> {
    area_of(view, marker).filter(|area| area.kind == AreaKind::Slope)?.downhill_at(marker.site.at)
}

fn straight(view: View, marker: MarkerView, kind: WorksKind, stands: u16, facing: Bearing) -> Works {
    let half =
        facing.direction().perp() * view.rules().works_stand(view.setting().rule_set).0 * f64::from(stands) / 2.0;
    Works { kind, stands, line: Line::new(vec![marker.site.at + half, marker.site.at - half]) }
}

/// Where a ray last meets an outline, or else the outline's nearest point.
fn edge_towards(outline: &Ring, origin: Point, bearing: Bearing) -> Point {
    let direction = bearing.direction();
    outline.last_meeting(origin, direction).unwrap_or_else(|| outline.nearest_to_ray(origin, direction))
}

/// Until his next order, the finder of works on a slope may turn them some way off downhill.
pub fn turn_works(view: View, marker: MarkerId, facing: Bearing) -> Result<Event, Refusal> {
    let unsettled = view.progress().unsettled_works.iter().any(|&(works, _)| works == marker);
    let works = view.works().find(|works| unsettled && works.found_at == Some(marker)).ok_or(Refusal::WorksSettled)?.it;
    let (marker, limit) = (view.marker(marker), view.rules().variable_terrain.works_turn);
    // On the very top of a hill, every way is downhill.
    let in_bounds = downhill(view, marker).unwrap_or(facing).turn_to(facing).within(limit);
    require(in_bounds, Refusal::WorksTurnedTooFar(limit))?;
    let works = straight(view, marker, works.kind, works.stands, facing);
    Ok(Event::WorksShown { marker: marker.id, works, dice: Vec::new(), known_to: marker.known_to })
}

/// A trail runs from the wood's edge to the marker, and on to the edge again.
pub fn lay_trail(truth: &Truth, marker: MarkerView, army: Army, has_time: bool) -> Option<Ruling> {
    let (view, known_to) = (truth.view(), marker.known_to);
    let wood = area_of(view, marker).filter(|area| area.course.is_none())?;
    let trail = |[from, to]: [Point; 2], hours, dice| Event::TrailShown {
        marker: marker.id,
        line: Line::new(vec![from, marker.site.at, to]),
        hours,
        dice,
        known_to,
    };
    let towns = linkable_towns(view, marker, wood).filter(|_| has_time || !view.is_match());
    Some(match (towns, truth.answer()) {
        (Some(towns), None) => Ruling::asking(Question {
            army,
            private: !marker.is_face_up(),
            topic: Topic::Trail { marker: marker.id, towns },
        }),
        (Some(towns), Some(Answer::Link)) => Ruling::of([trail(towns, None, Vec::new())]),
        _ => {
            let mut ruling = Ruling::default();
            let (hours, dice) = roll_exits(truth, marker.id, &mut ruling);
            let exit =
                |hour| edge_towards(&wood.outline, wood.outline.centroid(), Bearing::from(f64::from(hour) * 30.0));
            ruling.and([trail(hours.map(exit), Some(hours), dice)])
        }
    })
}

/// The hours of a trail's two exits, and every die that was rolled for them.
fn roll_exits(truth: &Truth, marker: MarkerId, ruling: &mut Ruling) -> ([u8; 2], Vec<u8>) {
    let (figures, mut dice) = (&truth.view().rules().variable_terrain.trail, Vec::new());
    let mut hour = |roll: Roll| {
        let faces = truth.dice.roll(ruling, Occasion::Find(marker), Die::D6, roll.dice);
        dice.extend(&faces);
        roll.total(&faces)
    };
    let (mut first, mut second) = (hour(figures.first), hour(figures.second));
    for _ in 0..MOST_REROLLS {
        match figures.roll_again {
            _ if !figures.too_close(first, second) => break,
            Exit::First => first = hour(figures.first),
            Exit::Second => second = hour(figures.second),
        }
    }
    ([first, second], dice)
}

/// The centres of the nearest two towns that have the wood between them.
fn linkable_towns(view: View, marker: MarkerView, wood: &Area) -> Option<[Point; 2]> {
    let (at, range) = (marker.site.at, view.rules().variable_terrain.trail.link_range);
    let towns = view.setting().areas.iter().filter(|area| area.kind == AreaKind::Town);
    let near: Vec<_> =
        towns.map(|town| town.outline.centroid()).filter(|&centre| distance(centre, at).within(range)).collect();
    let pairs = near.iter().enumerate().flat_map(|(index, &a)| near[index + 1..].iter().map(move |&b| [a, b]));
    let length = |towns: &[Point; 2]| towns.iter().map(|&town| distance(town, at)).sum::<Inches>().0;
    pairs
        .filter(|&[a, b]| !wood.region.collider().crossed_by(a, b).is_empty())
        .min_by(|a, b| length(a).total_cmp(&length(b)))
}
