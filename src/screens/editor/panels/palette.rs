//! The tools, down the left of the table.

use bevy_egui::egui::{Atom, Button, Color32, Id, Response, ScrollArea, Stroke, Ui, vec2};
use strum::VariantArray;

use super::{EditorContext, EditorDialogs};
use crate::{
    engine::{
        rules::{Arm, RuleSet},
        scenario::{Army, TerrainKind},
    },
    render::paint::{Art, palette},
    screens::editor::{EditorIntent, state::EditorTool},
    ui::{
        finger, signs, theme,
        theme::{BRASS, CREAM, DARK_CARD, EDGE, SMALL, SOFT_INK, colour, plain, title},
    },
};

const GAP: f32 = 4.0;
const HEIGHT: f32 = 33.0;

enum Icon {
    Swatch(palette::Tint),
    Sprite(Art),
    Bare,
}

pub fn show(ui: &mut Ui, panel: &mut EditorContext, dialogs: &mut EditorDialogs) {
    let (setting, rules) = (panel.showing.battle().setting.clone(), panel.edited.scenario().rules);
    ScrollArea::vertical().id_salt("palette").show(ui, |ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding) = (vec2(GAP, GAP), vec2(5.0, 3.0));
        let (whole, half) = (ui.available_width(), (ui.available_width() - GAP) / 2.0);
        tool(ui, panel, ("Select and move", Icon::Bare, EditorTool::Select), whole);
        section(ui, "Terrain");
        let terrain = |&kind: &TerrainKind| (kind.name(), Icon::Swatch(tint_of(kind)), EditorTool::Terrain(kind));
        // This name is too long for half of a row.
        let wide = TerrainKind::Breastworks;
        pairs(ui, panel, TerrainKind::VARIANTS.iter().filter(|&&kind| kind != wide).map(terrain).collect(), half);
        let (name, icon, it) = terrain(&wide);
        tool(ui, panel, (&name, icon, it), whole);
        let own_map = tool(ui, panel, ("Your own map…", Icon::Bare, EditorTool::Picture), whole);
        if own_map.clicked() && panel.edited.scenario().picture.is_none() {
            dialogs.picture.ask_which();
        }
        section(ui, "Markers and flags");
        ui.horizontal(|ui| {
            tool(ui, panel, ("Marker", Icon::Sprite(Art::named("marker-back")), EditorTool::Marker), half);
            let scatter = button(ui, "Scatter", Icon::Bare, false, half);
            let tip = "A marker in each field, wood and slope, some along each river, and a few in the open.";
            panel.on_click(&scatter.on_hover_text(tip), EditorIntent::Scatter);
        });
        tool(ui, panel, ("Objective", Icon::Sprite(Art::named("flag-plain")), EditorTool::Objective), whole);
        section(ui, "Troops");
        ui.horizontal(|ui| Army::BOTH.into_iter().for_each(|army| side(ui, panel, army, half)));
        let (army, livery) = (panel.state.army, theme::livery(&setting, panel.state.army));
        let arms = [
            ("Infantry", Arm::Infantry),
            ("Cavalry", Arm::Cavalry),
            ("Guns", Arm::Artillery),
            ("Baggage", Arm::Baggage),
        ];
        let arms = arms.into_iter().filter(|&(_, arm)| arm != Arm::Baggage || rules == RuleSet::Blocks);
        let arms = arms
            .map(|(name, arm)| (name.to_owned(), Icon::Sprite(Art::of_arm(arm, livery.light)), EditorTool::Unit(arm)));
        pairs(ui, panel, arms.collect(), half);
        let hq = Icon::Sprite(Art::uniformed("hq-*", army, setting.armies[army].colour));
        tool(
            ui,
            panel,
            (if rules == RuleSet::Blocks { "Command HQ" } else { "Command's leader" }, hq, EditorTool::Command),
            whole,
        );
    });
}

fn section(ui: &mut Ui, heading: &str) {
    ui.add_space(8.0);
    ui.label(title(heading, 21.0, BRASS));
}

fn pairs(ui: &mut Ui, panel: &mut EditorContext, tools: Vec<(String, Icon, EditorTool)>, width: f32) {
    let mut tools = tools.into_iter().peekable();
    while tools.peek().is_some() {
        ui.horizontal(|ui| {
            tools.by_ref().take(2).for_each(|(name, icon, it)| _ = tool(ui, panel, (&name, icon, it), width))
        });
    }
}

fn tool(ui: &mut Ui, panel: &mut EditorContext, (name, icon, tool): (&str, Icon, EditorTool), width: f32) -> Response {
    let button = button(ui, name, icon, panel.state.tool == tool, width);
    panel.on_click(&button, EditorIntent::Take(tool));
    button
}

fn button(ui: &mut Ui, name: &str, icon: Icon, is_chosen: bool, width: f32) -> Response {
    ui.spacing_mut().icon_spacing = 5.0;
    let (id, room) = (Id::new("icon"), if matches!(icon, Icon::Bare) { 0.0 } else { 22.0 });
    let button = Button::new((Atom::custom(id, vec2(room, 18.0)), plain(name).size(SMALL).color(CREAM), Atom::grow()));
    let edge = if is_chosen { Stroke::new(2.0, BRASS) } else { Stroke::new(1.0, SOFT_INK) };
    let shown =
        button.min_size(vec2(width, HEIGHT)).fill(if is_chosen { EDGE } else { DARK_CARD }).stroke(edge).atom_ui(ui);
    match (icon, shown.rect(id)) {
        (Icon::Swatch(tint), Some(place)) => _ = ui.painter().rect_filled(place.shrink(2.0), 3.0, colour(tint)),
        (Icon::Sprite(art), Some(place)) => {
            signs::paint_art(ui.painter(), art, place.center(), (22.0 * art.size().y / art.size().x).min(20.0) as f32)
        }
        _ => {}
    }
    shown.response
}

fn side(ui: &mut Ui, panel: &mut EditorContext, army: Army, width: f32) {
    let (setting, is_chosen) = (&panel.showing.battle().setting, panel.state.army == army);
    let (livery, name) = (theme::livery(setting, army), plain(&setting.armies[army].name).size(SMALL).color(CREAM));
    let (fill, edge): (Color32, _) =
        if is_chosen { (colour(livery.main), (2.0, CREAM)) } else { (colour(livery.dark), (1.0, SOFT_INK)) };
    let button = finger::add_sized(ui, [width, HEIGHT], Button::new(name).truncate().fill(fill).stroke(edge));
    panel.on_click(&button.on_hover_text("The army whose troops you place."), EditorIntent::Side(army));
}

fn tint_of(kind: TerrainKind) -> palette::Tint {
    match kind {
        TerrainKind::Wood => palette::WOOD,
        TerrainKind::Field => palette::CORN,
        TerrainKind::Slope | TerrainKind::Breastworks => palette::EARTH,
        TerrainKind::Town => palette::TOWN,
        TerrainKind::Fort | TerrainKind::Bridge => palette::STONE,
        TerrainKind::River | TerrainKind::Ford => palette::WATER,
        TerrainKind::Road => palette::ROAD,
        TerrainKind::Trenches => palette::SOFT_INK,
    }
}
