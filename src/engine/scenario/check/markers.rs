//! Checking markers, and working out the ground of each.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{Ids, LARGEST_TABLE, OVERHANG, army, finite, on_table};
use crate::engine::{
    geometry::{Bounds, Line, Point, Region, Ring, Solid},
    ron::{Flaws, Place},
    rules::{AreaKind, HIGHEST_NUMBER, Inches, MarkerGround, Rules, Switch},
    scenario::{Area, AreaId, Army, KnownMarker, Marker, MarkerSite, Scenario, Setting, Works, limits::POINTS},
};

pub fn build(scenario: &Scenario, rules: &Rules, setting: &mut Setting, flaws: &mut Flaws) {
    let mut ids = Ids::default();
    let (mut sites, mut places) = (Vec::<MarkerSite>::new(), Vec::new());
    for (index, marker) in scenario.markers.iter().enumerate() {
        let place = Place::of("markers").then(index);
        ids.claim(&marker.id, &place, flaws);
        let sound = numbers(marker, &place, flaws);
        let Some(site) = site(marker, rules, setting, &place, flaws).filter(|_| sound) else { continue };
        match sites.iter().find(|other| other.at.abs_diff_eq(site.at, Inches::SLACK.0)) {
            Some(other) => drop(flaws.add(place, format!("marker \"{}\" lies on marker \"{}\"", site.key, other.key))),
            None => {
                sites.push(site);
                places.push(place);
            }
        }
    }
    let grounds: Vec<_> = sites.iter().map(|site| ground(site, &sites, &setting.areas)).collect();
    for ((site, region), place) in sites.into_iter().zip(grounds).zip(places) {
        flaws.require(!region.is_empty(), &place, || format!("marker \"{}\" has no ground of its own", site.key));
        setting.markers.push(MarkerSite { region, ..site });
    }
}

/// The markers that are already found.
pub fn known(scenario: &Scenario, rules: &Rules, setting: &Setting, flaws: &mut Flaws) -> Vec<KnownMarker> {
    let one = |(index, marker): (usize, &Marker)| {
        let (found, place) = (marker.found.as_ref()?, Place::of("markers").then(index).then("found"));
        let id = setting.marker_named(&marker.id)?;
        let armies: Vec<_> = found.by.iter().filter_map(|name| army(name, setting, place.then("by"), flaws)).collect();
        flaws.require(!found.by.is_empty(), &place.then("by"), || "`by` needs at least one army".into());
        flaws.require(marker.number.is_some(), &place, || "a marker that is `found` needs its `number`".into());
        let [works, trail] = [("works", &found.works), ("trail", &found.trail)]
            .map(|(field, points)| found_line(points.as_deref()?, setting, &place.then(field), flaws));
        let table = &rules.flipped(&Switch::VariableTerrain, true).variable_terrain;
        let kind = table.find(setting.marker(id).ground, marker.number? as u8).works;
        flaws.require(works.is_none() || kind.is_some(), &place.then("works"), || "that number has no works".into());
        let works = works.zip(kind).map(|(line, kind)| Works {
            kind,
            stands: (line.length() / rules.works_stand(setting.rule_set)).round() as u16,
            line,
        });
        Some(KnownMarker { marker: id, known_to: Army::BOTH.map(|army| armies.contains(&army)), works, trail })
    };
    scenario.markers.iter().enumerate().filter_map(one).filter(|known| known.known_to != [false; 2]).collect()
}

fn found_line(points: &[Point], setting: &Setting, place: &Place, flaws: &mut Flaws) -> Option<Line> {
    let is_near = |point: &Point| point.is_finite() && (-*point).max(point - setting.table).max_element() <= OVERHANG;
    let line = Line::new(points.to_vec());
    let is_sound = points.len() <= POINTS.most && points.iter().all(is_near) && line.length() > Inches(0.001);
    flaws
        .require(is_sound, place, || "this line needs from 2 to 1,000 points, on the table or near it".into())
        .then_some(line)
}

pub fn number(number: i64, place: &Place, flaws: &mut Flaws) -> bool {
    let outside = || format!("a marker's number is from 1 to {HIGHEST_NUMBER}, not {number}");
    flaws.require((1..=HIGHEST_NUMBER.into()).contains(&number), place, outside)
}

fn numbers(marker: &Marker, place: &Place, flaws: &mut Flaws) -> bool {
    let mut sound = marker.number.is_none_or(|fixed| number(fixed, &place.then("number"), flaws));
    if let Some(list) = &marker.one_of {
        let place = place.then("one_of");
        sound &= flaws.require(marker.number.is_none(), &place, || "give `number` or `one_of`, not both".into());
        sound &= flaws.require(!list.is_empty(), &place, || "`one_of` needs at least one number".into());
        for (index, &listed) in list.iter().enumerate() {
            sound &= number(listed, &place.then(index), flaws);
        }
    }
    sound
}

/// The marker with its whole disc, or a box round its area, before anything else takes a share.
fn site(marker: &Marker, rules: &Rules, setting: &Setting, place: &Place, flaws: &mut Flaws) -> Option<MarkerSite> {
    let (at, what) = (marker.at, format!("marker \"{}\"", marker.id));
    on_table(at, &what, setting, &place.then("at"), flaws).then_some(())?;
    let holder = |kind| setting.areas.iter().position(|area| area.kind == kind && area.region.collider().contains(at));
    if let Some(kind) = [AreaKind::Town, AreaKind::Fort].into_iter().find(|&kind| holder(kind).is_some()) {
        let cause = format!("{what} is in a {}, which is never a marker's ground", kind.name());
        flaws.add(place.then("at"), cause).fix("move it outside");
        return None;
    }
    let (radius, place) = (marker.radius.unwrap_or(rules.variable_terrain.marker_radius), place.then("radius"));
    finite(Point::splat(radius.0), &place, flaws).then_some(())?;
    let odd = || format!("a marker's radius is from 0.05 to {LARGEST_TABLE} inches");
    flaws.require((0.05..=LARGEST_TABLE).contains(&radius.0), &place, odd).then_some(())?;
    let held = MarkerGround::AREAS.into_iter().find_map(|(kind, ground)| Some((ground, holder(kind)?)));
    let (ground, area, region) = match held {
        Some((ground, area)) => {
            (ground, Some(AreaId(area)), Region::rectangle(setting.areas[area].region.bounds().grown(1.0)))
        }
        None => (MarkerGround::Open, None, Region::inside(&Ring::circle(at, radius))),
    };
    Some(MarkerSite { key: marker.id.clone(), at, ground, area, region })
}

fn ground(site: &MarkerSite, all: &[MarkerSite], areas: &[Area]) -> Region {
    let (share, has_rivals) = share_of(site, all);
    // Cutting the box down first is far quicker than cutting a long outline once for each rival.
    let share = match site.area {
        Some(AreaId(area)) if !has_rivals => areas[area].region.clone(),
        Some(AreaId(area)) if !areas[area].region.has_an_edge_in(share.bounds().grown(Inches::SLACK.0)) => share,
        Some(AreaId(area)) => areas[area].region.and(&share),
        None => share,
    };
    let takes_from_it = |area: &&Area| site.area.is_none() || matches!(area.kind, AreaKind::Town | AreaKind::Fort);
    let near = share.bounds();
    let rivals = areas.iter().filter(takes_from_it).filter(|area| area.region.bounds().meets(near));
    rivals.fold(share, |region, area| region.minus(&area.region))
}

/// What is left of a marker's disc or box once its rivals have taken what is nearer to them, and whether it has any.
fn share_of(site: &MarkerSite, all: &[MarkerSite]) -> (Region, bool) {
    let rivals = all.iter().enumerate().filter(|(_, other)| other.area == site.area && other.at != site.at);
    // The nearest cut the most away, and leave the rest nothing to do. The bits of a length sort as the length does.
    let mut nearest: BinaryHeap<_> =
        rivals.map(|(nth, rival)| Reverse((rival.at.distance(site.at).to_bits(), nth))).collect();
    let (mut region, has_rivals) = (site.region.clone(), !nearest.is_empty());
    while let Some(Reverse((_, nth))) = nearest.pop() {
        let (rival, Bounds { min, max }) = (&all[nth], region.bounds());
        if rival.at.distance(site.at) > 2.0 * (site.at - min).max(max - site.at).length() {
            break;
        }
        region = match site.area {
            _ if region.is_all_nearer(site.at, rival.at) => region,
            Some(_) => region.nearer(site.at, rival.at),
            None if region.bounds().meets(rival.region.bounds()) => {
                region.minus(&rival.region.nearer(rival.at, site.at))
            }
            None => region,
        };
    }
    (region, has_rivals)
}
