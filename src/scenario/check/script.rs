//! Checking that a script names only things that exist.

use super::{army, finite, finite_bearing, markers};
use crate::{
    geometry::Point,
    scenario::{Battle, Step},
    text::{Flaws, Place},
};

pub fn script(battle: &Battle, flaws: &mut Flaws) {
    let armies = battle.scenario.armies.iter();
    let pieces = armies.flat_map(|army| army.units.iter().map(|u| &u.id).chain(army.commands.iter().map(|c| &c.id)));
    let pieces: Vec<_> = pieces.map(String::as_str).collect();
    for (index, step) in battle.scenario.script.iter().enumerate() {
        let place = Place::of("script").then(index);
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
        Step::Look { at, width } if finite(*at + width.0, place, flaws) => {
            flaws.require(width.0 > 0.0, &place.then("width"), || "the camera's width must be above 0".into());
        }
        Step::Arrow { from, to } => _ = finite(*from + *to, place, flaws),
        Step::Ring { at } => _ = finite(*at, place, flaws),
        _ => {}
    }
}

fn marker(id: &str, battle: &Battle, place: Place, flaws: &mut Flaws) {
    let known = battle.scenario.markers.iter().map(|marker| marker.id.as_str());
    if !known.clone().any(|other| other == id) {
        flaws.add(place, format!("unknown marker \"{id}\"")).suggest(id, known);
    }
}
