//! The forms for terrain, markers and objectives.

use bevy_egui::egui::{Button, Ui, vec2};

use super::{EditorContext, fields, fields::row};
use crate::{
    engine::{
        prose,
        rules::{Bearing, MarkerGround, Rules, Switch},
        scenario::{Marker, Scenario, Terrain},
    },
    ui::{
        finds,
        theme::{AMBER, DIM, SMALL, italic, plain},
        widgets,
    },
};

pub fn terrain(ui: &mut Ui, feature: &mut Terrain) {
    widgets::heading(ui, &feature.kind().name(), "");
    row(ui, "Name", |ui| fields::optional_text(ui, feature.label_mut().1, "For the map"));
    feature.smooth_mut().into_iter().for_each(|smooth| _ = row(ui, "Shape", |ui| fields::flag(ui, smooth, "Rounded")));
    match feature {
        Terrain::Slope { downhill, .. } => {
            let mut is_a_hill = downhill.is_none();
            if row(ui, "Falls", |ui| fields::few(ui, &mut is_a_hill, [(true, "All round"), (false, "One way")])) {
                *downhill = (!is_a_hill).then(|| Bearing::from(180.0));
            }
            downhill.iter_mut().for_each(|downhill| row(ui, "Downhill", |ui| fields::bearing(ui, downhill)));
        }
        Terrain::River { width, min_fords, fordable, .. } => {
            row(ui, "Width", |ui| fields::number(ui, &mut width.0, 0.1..=240.0, "\""));
            row(ui, "Fords", |ui| fields::usually(ui, min_fords, 0, 0..=99, " at least, in any deal"));
            row(ui, "", |ui| fields::flag(ui, fordable, "Fordable all along"));
        }
        Terrain::Breastworks { facing, .. } | Terrain::Trenches { facing, .. } => row(ui, "Facing", |ui| {
            if ui.button("The other way").clicked() {
                *facing = facing.reversed();
            }
        }),
        Terrain::Road { style, .. } => {
            let mut chosen = style.unwrap_or_default();
            if row(ui, "Drawn as", |ui| fields::choice(ui, &mut chosen, fields::each_by_name())) {
                *style = Some(chosen);
            }
        }
        Terrain::Bridge { at, .. } | Terrain::Ford { at, .. } => fields::place(ui, "At", at),
        _ => {}
    }
}

pub fn marker(ui: &mut Ui, panel: &EditorContext, scenario: &mut Scenario, nth: usize) {
    let (is_in_play, marker) = (scenario.house_rules.contains(&Switch::VariableTerrain), &mut scenario.markers[nth]);
    let site = panel.showing.battle().setting.markers.iter().find(|site| site.key == marker.id);
    let (ground, rules) = (
        site.map_or(MarkerGround::Open, |site| site.ground),
        panel.showing.checked.setup.rules.flipped(&Switch::VariableTerrain, true),
    );
    widgets::heading(ui, "Marker", &prose::capitalised(ground.name()));
    if !is_in_play {
        ui.label(plain("Variable Terrain is off, so markers are not in play.").size(SMALL).color(AMBER));
    }
    match &marker.found {
        Some(found) => {
            ui.label(plain(format!("Already found by {}.", found.by.join(" and "))));
            let is_forgotten = ui.button("Turn it face down").clicked();
            marker.found.take_if(|_| is_forgotten);
        }
        None => numbers(ui, marker, ground, &rules),
    }
    if ground == MarkerGround::Open {
        let mut radius = marker.radius.unwrap_or(rules.variable_terrain.marker_radius);
        if row(ui, "Radius", |ui| fields::number(ui, &mut radius.0, 0.05..=240.0, "\"")).changed() {
            marker.radius = Some(radius);
        }
    }
    fields::place(ui, "At", &mut marker.at);
}

fn numbers(ui: &mut Ui, marker: &mut Marker, ground: MarkerGround, rules: &Rules) {
    let mut chosen: Vec<_> = marker.number.iter().chain(marker.one_of.iter().flatten()).copied().collect();
    let advice = match chosen.len() {
        0 => "It may hide any of these. Choose one to fix it, or several to deal from.",
        1 => "It always hides this. Choose more to deal from.",
        _ => "It is dealt one of these.",
    };
    ui.allocate_ui(vec2(ui.available_width(), 40.0), |ui| {
        ui.set_min_height(40.0);
        ui.label(italic(advice).color(DIM));
    });
    let clicked = finds::number_grid(ui, rules, ground, |number| chosen.contains(&number.into()));
    if ui.add_enabled(!chosen.is_empty(), Button::new("Any number")).clicked() {
        (marker.number, marker.one_of) = (None, None);
    }
    let Some(number) = clicked.map(i64::from) else { return };
    if chosen.extract_if(.., |other| *other == number).count() == 0 {
        chosen.push(number);
        chosen.sort_unstable();
    }
    (marker.number, marker.one_of) = match chosen[..] {
        [] => (None, None),
        [only] => (Some(only), None),
        _ => (None, Some(chosen)),
    };
}

pub fn objective(ui: &mut Ui, scenario: &mut Scenario, nth: usize) {
    let armies = scenario.armies.iter().map(|force| (Some(force.name.clone()), force.name.clone()));
    let (holders, objective): (Vec<_>, _) =
        ([(None, "Nobody".to_owned())].into_iter().chain(armies).collect(), &mut scenario.objectives[nth]);
    widgets::heading(ui, "Objective", "");
    row(ui, "Name", |ui| fields::text(ui, &mut objective.name, ""));
    row(ui, "Points", |ui| fields::number(ui, &mut objective.points, 0..=999, ""));
    row(ui, "Held by", |ui| fields::choice(ui, &mut objective.held_by, holders));
    fields::place(ui, "At", &mut objective.at);
}
