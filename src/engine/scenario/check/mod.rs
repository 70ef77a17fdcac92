//! Turning a raw scenario into a battle, noting every flaw on the way.
//!
//! Whatever is too flawed to build is left out, so that the rest can still be checked.

mod armies;
mod markers;
mod script;
mod set_up;
mod terrain;

use std::{collections::HashSet, sync::Arc};

pub use script::script;
pub use set_up::set_up;

use super::{
    Battle, MapPicture, Picture, Scan, Scenario, Setting,
    setting::{Clock, ObjectiveSite},
};
use crate::engine::{
    geometry::{Bounds, Point, Region},
    ron::{Flaws, Place},
    rules::{Bearing, Rules},
    scenario::Scenery,
};

const LARGEST_TABLE: f64 = Scenario::LARGEST_TABLE;
/// How far past the table's edge an outline or a line may run.
const OVERHANG: f64 = 240.0;

/// Fails at once on what makes further checks pointless or slow.
pub fn assemble(scenario: Scenario, rules: &Rules, scan: Option<Arc<Scan>>) -> Result<(Battle, Flaws), Flaws> {
    let mut flaws = scenario.limits().or(Flaws::default())?;
    let table = scenario.table;
    let whole = Bounds { min: Point::ZERO, max: table };
    let mut setting = Setting {
        title: scenario.title.clone(),
        about: scenario.about.clone(),
        rule_set: scenario.rules,
        table,
        off_table: Region::rectangle(whole.grown(OVERHANG)).minus(&Region::rectangle(whole)),
        turns: scenario.turns.unwrap_or(rules.turns(scenario.rules).0),
        clock: clock(&scenario, rules, &mut flaws),
        entrenching: scenario.entrenching,
        command_range: scenario.command_range,
        scenery: scenario.scenery.unwrap_or(Scenery::usual(scenario.rules)),
        picture: picture(&scenario, scan, &mut flaws),
        areas: Vec::new(),
        roads: Vec::new(),
        crossings: Vec::new(),
        works: Vec::new(),
        markers: Vec::new(),
        objectives: Vec::new(),
        armies: armies::banners(&scenario, &mut flaws),
        commands: Vec::new(),
        hints: scenario.hints.clone(),
        set_up: Vec::new(),
        has_baggage: scenario
            .armies
            .iter()
            .flat_map(|army| &army.units)
            .any(|unit| unit.arm == crate::engine::rules::Arm::Baggage),
        arrivals: Vec::new(),
    };
    flaws.require(setting.turns > 0, &Place::of("turns"), || "a battle needs at least one turn".into());
    terrain::build(&scenario, rules, &mut setting, &mut flaws);
    markers::build(&scenario, rules, &mut setting, &mut flaws);
    let known = markers::known(&scenario, rules, &setting, &mut flaws);
    objectives(&scenario, &mut setting, &mut flaws);
    let listed_pieces = armies::muster(&scenario, rules, &mut setting, &mut flaws);
    Ok((Battle { scenario, setting: Arc::new(setting), listed_pieces, known }, flaws))
}

fn picture(scenario: &Scenario, scan: Option<Arc<Scan>>, flaws: &mut Flaws) -> Option<MapPicture> {
    const WIDEST: f64 = Picture::WIDEST;
    let (picture, place) = (scenario.picture.as_ref()?, Place::of("picture"));
    let is_near = picture.at.abs().cmple(Point::splat(WIDEST)).all();
    let far = || format!("a picture's corner must be within {WIDEST} inches of the table's");
    let odd = || format!("a picture's width is from 1 to {WIDEST} inches");
    let is_sound = flaws.require(is_near, &place.then("at"), far)
        & flaws.require((1.0..=WIDEST).contains(&picture.width.0), &place.then("width"), odd)
        & finite(Point::splat(picture.turn.0), &place.then("turn"), flaws);
    let scan = scan.filter(|_| is_sound)?;
    let bounds = Bounds { min: picture.at, max: picture.at + scan.size_at(picture.width) };
    Some(MapPicture { scan, bounds, turn: picture.turn, tracing: picture.tracing })
}

fn clock(scenario: &Scenario, rules: &Rules, flaws: &mut Flaws) -> Option<Clock> {
    let text = scenario.starts_at.as_deref()?;
    let parts = text.split_once(':').and_then(|(hour, minute)| Some((hour.parse().ok()?, minute.parse().ok()?)));
    let Some((hour @ 0..24_u32, minute @ 0..60_u32)) = parts else {
        flaws.add(Place::of("starts_at"), format!("\"{text}\" is not a time of day")).fix("write it as \"13:30\"");
        return None;
    };
    let turn_minutes = scenario.turn_minutes.unwrap_or(rules.turns(scenario.rules).1).into();
    Some(Clock { start: hour * 60 + minute, turn_minutes })
}

fn objectives(scenario: &Scenario, setting: &mut Setting, flaws: &mut Flaws) {
    for (index, objective) in scenario.objectives.iter().enumerate() {
        let place = Place::of("objectives").then(index);
        on_table(objective.at, &format!("objective \"{}\"", objective.name), setting, &place.then("at"), flaws);
        let held_by = objective.held_by.as_deref().and_then(|name| army(name, setting, place.then("held_by"), flaws));
        let (name, at, points) = (objective.name.clone(), objective.at, objective.points.into());
        setting.objectives.push(ObjectiveSite { name, at, points, held_by });
    }
}

fn army(name: &str, setting: &Setting, place: Place, flaws: &mut Flaws) -> Option<super::Army> {
    let army = setting.army_named(name);
    if army.is_none() {
        let [first, second] = setting.armies.each_ref().map(|army| &army.name);
        flaws
            .add(place, format!("unknown army \"{name}\""))
            .fix(format!("the armies are \"{first}\" and \"{second}\""));
    }
    army
}

pub(super) fn finite(point: Point, place: &Place, flaws: &mut Flaws) -> bool {
    flaws.require(point.is_finite(), place, || "NaN and infinity are not allowed: give a finite number".into())
}

fn finite_bearing(bearing: Bearing, place: &Place, flaws: &mut Flaws) -> bool {
    finite(Point::splat(bearing.degrees()), place, flaws)
}

fn on_table(point: Point, what: &str, setting: &Setting, place: &Place, flaws: &mut Flaws) -> bool {
    let inside = setting.is_on_table(point);
    finite(point, place, flaws) && flaws.require(inside, place, || off_table(what, setting))
}

fn off_table(what: &str, setting: &Setting) -> String {
    format!("{what} is off the table, which is {} x {} inches", setting.table.x, setting.table.y)
}

/// The ids of one kind of thing, which must all differ.
#[derive(Default)]
struct Ids<'a>(HashSet<&'a str>);

impl<'a> Ids<'a> {
    fn claim(&mut self, id: &'a str, place: &Place, flaws: &mut Flaws) {
        if id.is_empty() {
            flaws.add(place.then("id"), "an id cannot be empty");
        } else if !self.0.insert(id) {
            flaws.add(place.then("id"), format!("the id \"{id}\" is repeated")).fix("give each its own id");
        }
    }
}
