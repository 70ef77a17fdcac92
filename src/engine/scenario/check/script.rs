//! Checking that a script names only things that exist.

use super::{army, finite, finite_bearing, markers};
use crate::engine::{
    geometry::Point,
    ron::{Flaw, Flaws, Place},
    scenario::{Battle, Step},
};

pub fn script(battle: &Battle, flaws: &mut Flaws) {
    let armies = battle.scenario.armies.iter();
    let pieces = armies.flat_map(|army| army.units.iter().map(|u| &u.id).chain(army.commands.iter().map(|c| &c.id)));
    let pieces: Vec<_> = pieces.map(String::as_str).collect();
    battle.scenario.audio.iter().for_each(|audio| beside_the_lesson(audio, &Place::of("audio"), flaws));
    let mut latest = 0.0;
    for (index, step) in battle.scenario.script.iter().enumerate() {
        if flaws.is_full() {
            return;
        }
        let place = Place::of("script").then(index);
        if let Step::At(second) = *step {
            let before = std::mem::replace(&mut latest, second);
            flaws.require(second >= before || !second.is_finite(), &place, || {
                format!("this time is before the last, {before}")
            });
        }
        for (field, id) in step.pieces().into_iter().filter(|(_, id)| !pieces.contains(id)) {
            flaws.add(place.then(field), format!("unknown unit \"{id}\"")).suggest(id, pieces.iter().copied());
        }
        values(step, battle, &place, flaws);
    }
}

fn values(step: &Step, battle: &Battle, place: &Place, flaws: &mut Flaws) {
    match step {
        Step::Dice(faces) => {
            let die = battle.setting.rule_set.die();
            for (index, face) in faces.iter().enumerate().filter(|&(_, &face)| !die.can_show(face)) {
                flaws.add(place.then(0).then(index), format!("a {}-sided die cannot show {face}", die.faces));
            }
        }
        Step::Move { to, via, facing, .. } => {
            finite(*to, &place.then("to"), flaws);
            via.iter().for_each(|&point| _ = finite(point, &place.then("via"), flaws));
            facing.iter().for_each(|&facing| _ = finite_bearing(facing, &place.then("facing"), flaws));
        }
        Step::Overrule { set, .. } => {
            set.at.iter().for_each(|&at| _ = finite(at, &place.then("set").then("at"), flaws));
            set.facing.iter().for_each(|&facing| _ = finite_bearing(facing, &place.then("set").then("facing"), flaws));
        }
        Step::Turn(0) => _ = flaws.add(place.clone(), "turns are counted from 1"),
        Step::Fight { rounds: Some(0), .. } => _ = flaws.add(place.then("rounds"), "a fight needs at least one round"),
        Step::TurnWorks { marker: id, facing } => {
            marker(id, battle, place.then("marker"), flaws);
            finite_bearing(*facing, &place.then("facing"), flaws);
        }
        Step::Marker { id, number } => {
            marker(id, battle, place.then("id"), flaws);
            markers::number(*number, &place.then("number"), flaws);
        }
        Step::Concede(name) | Step::ShowAs(name) => _ = army(name, &battle.setting, place.clone(), flaws),
        Step::Pause(seconds) if finite(Point::splat(*seconds), place, flaws) => {
            flaws.require((0.0..=3600.0).contains(seconds), place, || "a pause is from 0 to 3,600 seconds".into());
        }
        Step::At(second) if finite(Point::splat(*second), place, flaws) => {
            flaws.require((0.0..=86_400.0).contains(second), place, || "a time is from 0 to 86,400 seconds".into());
        }
        Step::Card { bars, .. } => {
            let mut chances = bars.iter().flat_map(|bar| {
                [bar.without, bar.with].into_iter().chain(bar.intervals.into_iter().flatten().flatten())
            });
            flaws.require(chances.all(|it| (0.0..=1.0).contains(&it)), &place.then("bars"), || {
                "a chance is from 0 to 1".into()
            });
        }
        Step::Speak { clip, .. } => beside_the_lesson(clip, &place.then("clip"), flaws),
        Step::Look { at, width } if finite(*at + width.0, place, flaws) => {
            flaws.require(width.0 > 0.0, &place.then("width"), || "the camera's width must be above 0".into());
        }
        Step::Arrow { from, to } => _ = finite(*from + *to, place, flaws),
        Step::Ring { at } => _ = finite(*at, place, flaws),
        _ => {}
    }
}

/// A lesson that is shared may name only files in its own folder, on any platform.
fn beside_the_lesson(name: &str, place: &Place, flaws: &mut Flaws) {
    let leads_out = name.contains(':') || name.split(['/', '\\']).any(|part| ["", ".."].contains(&part));
    flaws.require(!leads_out, place, || format!("the sound \"{name}\" must be a file within the lesson's own folder"));
}

fn marker(id: &str, battle: &Battle, place: Place, flaws: &mut Flaws) {
    let known = battle.scenario.markers.iter().map(|marker| marker.id.as_str());
    if !known.clone().any(|other| other == id) {
        flaws.add(place, format!("unknown marker \"{id}\"")).suggest(id, known);
    }
}

impl Flaw {
    /// The step of the script that it is about.
    pub fn step(&self) -> Option<usize> {
        let mut keys = self.place.keys();
        keys.next().filter(|&field| field == "script").and(keys.next())?.parse().ok()
    }
}
