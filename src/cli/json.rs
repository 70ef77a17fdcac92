//! What `--json` prints. These types are a promise to other programs, so they borrow none of the umpire's.

use std::{collections::BTreeMap, io, io::Write};

use serde::Serialize;

use crate::engine::{
    geometry::{Line, Point},
    prose::LoggedKnowledge,
    rules::Fortification,
    scenario::{Army, MarkerId},
    umpire::{Piece, Seat, Umpire, View},
};

#[derive(Serialize)]
pub struct TableJson {
    turn: u16,
    units: BTreeMap<String, UnitJson>,
    markers: BTreeMap<String, MarkerJson>,
    works: Vec<WorksJson>,
    trails: Vec<TrailJson>,
    objectives: Vec<ObjectiveJson>,
    winner: Option<String>,
    over: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    dice_left: Option<usize>,
    events: Vec<EventJson>,
}

#[derive(Serialize)]
struct UnitJson {
    army: String,
    name: Option<String>,
    at: [f64; 2],
    facing: f64,
    state: String,
    stands: Option<u8>,
    disordered: bool,
    silenced: bool,
    low_on_ammunition: bool,
    immobilized: bool,
    fortified: Option<&'static str>,
    captured_by: Option<String>,
}

#[derive(Serialize)]
struct MarkerJson {
    number: Option<u8>,
    known_to: Vec<String>,
}

#[derive(Serialize)]
struct WorksJson {
    kind: &'static str,
    stands: u16,
    line: Vec<[f64; 2]>,
    facing: f64,
}

#[derive(Serialize)]
struct TrailJson {
    line: Vec<[f64; 2]>,
}

#[derive(Serialize)]
struct ObjectiveJson {
    name: String,
    points: u32,
    held_by: Option<String>,
}

#[derive(Serialize)]
struct EventJson {
    turn: u16,
    army: Option<String>,
    text: String,
    dice: Vec<u8>,
}

pub fn print(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", serde_json::to_string_pretty(value)?)
}

/// The table as one seat knows it.
pub fn table(umpire: &Umpire, seat: Seat) -> TableJson {
    let record = LoggedKnowledge::after(umpire.setup(), seat, umpire.journal());
    let (view, setting) = (record.view(), record.view().setting());
    let name = |army: Army| setting.armies[army].name.clone();
    let markers = (0..setting.markers.len()).map(|index| view.marker(MarkerId::new(index))).map(|marker| {
        let known_to = Army::BOTH.into_iter().filter(|&army| marker.known_to[army]).map(name).collect();
        (marker.site.key.clone(), MarkerJson { number: marker.number, known_to })
    });
    let works = view.works().map(|laid| laid.it).map(|works| WorksJson {
        kind: works.kind.name(),
        stands: works.stands,
        line: points(&works.line),
        facing: tidy(works.bearing().degrees()) % 360.0,
    });
    let objectives = setting.objectives.iter().zip(&view.progress().holders).map(|(objective, holder)| ObjectiveJson {
        name: objective.name.clone(),
        points: objective.points,
        held_by: holder.map(name),
    });
    let events = record.log.lines.iter().map(|line| EventJson {
        turn: line.turn,
        army: line.army.map(name),
        text: line.to_string(),
        dice: line.dice.iter().map(|rolled| rolled.face).collect(),
    });
    TableJson {
        turn: view.progress().turn,
        units: units_by_id(view)
            .into_iter()
            .filter(|(_, it)| it.due.is_none())
            .map(|(id, it)| (id, unit(view, it)))
            .collect(),
        markers: markers.collect(),
        works: works.collect(),
        trails: view.trails().map(|(_, line)| TrailJson { line: points(line) }).collect(),
        objectives: objectives.collect(),
        winner: view.progress().outcome.and_then(|outcome| outcome.winner).map(name),
        over: view.progress().outcome.is_some(),
        dice_left: (seat == Seat::Umpire).then(|| umpire.loaded_dice().len()),
        events: events.collect(),
    }
}

/// Every unit that this seat has heard of. A blank block gets an id that tells nothing.
pub fn units_by_id(view: View) -> BTreeMap<String, Piece> {
    let mut units: BTreeMap<_, _> = view.roll().filter_map(|it| Some((it.identity?.key.clone(), it))).collect();
    for blank in view.roll().filter(Piece::is_blank) {
        let mut key = format!("blank-{}", blank.id.index());
        while units.contains_key(&key) {
            key.push('_');
        }
        units.insert(key, blank);
    }
    units
}

fn unit(view: View, piece: Piece) -> UnitJson {
    let name = |army: Army| view.setting().armies[army].name.clone();
    let fortified = view.fortification(piece).filter(|_| piece.is_on_table());
    UnitJson {
        army: name(piece.army),
        name: piece.identity.map(|identity| identity.name.clone()),
        at: point(piece.pose().at),
        facing: tidy(piece.pose().facing.degrees()) % 360.0,
        state: piece.condition.state.name().to_lowercase(),
        stands: (piece.condition.has_stands()).then_some(piece.condition.stands),
        disordered: piece.condition.disordered,
        silenced: piece.condition.silenced,
        low_on_ammunition: piece.condition.low_on_ammunition,
        immobilized: piece.condition.immobilized,
        fortified: fortified.map(|kind| if kind == Fortification::Fort { "fort" } else { "improved" }),
        captured_by: piece.condition.captured_by.map(name),
    }
}

fn points(line: &Line) -> Vec<[f64; 2]> {
    line.points().iter().copied().map(point).collect()
}

fn point(point: Point) -> [f64; 2] {
    point.to_array().map(tidy)
}

/// To four decimals, and never minus zero.
fn tidy(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}
