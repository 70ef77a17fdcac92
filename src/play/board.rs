//! The part of the window that shows the table: the mouse on it, and the few buttons over it.

use bevy_egui::egui::{
    self, Align2, Area, Event, Id, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, vec2,
};

use super::{
    intent::{Gesture, Intent, Look},
    keys::ZOOM_STEP,
    overlay,
    panels::Desk,
    pointer,
};
use crate::{
    geometry::Point,
    save::Seating,
    scenario::Army,
    ui::{
        log,
        theme::{self, BRASS, CREAM, DARK_CARD, bold, colour, plain, title},
        widgets,
    },
};

/// Points that the table moves for a line of two-finger scrolling.
const LINE: f32 = 40.0;

pub fn point(position: Pos2) -> Point {
    Point::new(position.x.into(), position.y.into())
}

/// Returns whether the pointer is over the table.
pub fn show(ui: &mut Ui, frame: Rect, desk: &mut Desk) -> bool {
    let response = ui.interact(frame, Id::new("table"), Sense::click_and_drag());
    buttons(&response, desk);
    if response.contains_pointer() {
        wheel(&response, desk);
    }
    overlay::paint(&ui.painter_at(frame), desk);
    pointer::label(ui.ctx(), frame, desk);
    tools(ui, frame, desk);
    banner(ui, frame, desk);
    response.contains_pointer() || response.dragged()
}

fn buttons(response: &Response, desk: &mut Desk) {
    let (shift, pressed_at) = response.ctx.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
    let on_table = |position: Pos2| desk.lens.to_table(point(position));
    let now = response.interact_pointer_pos().or(response.ctx.pointer_latest_pos()).map(on_table);
    let grabbed = pressed_at.map(on_table).filter(|_| response.drag_started_by(PointerButton::Primary));
    let gestures = [
        now.filter(|_| response.clicked()).map(|at| Gesture::Click { at, shift }),
        grabbed.map(|at| Gesture::Grab { at }),
        now.filter(|_| response.drag_stopped_by(PointerButton::Primary)).map(|at| Gesture::Drop { at, shift }),
    ];
    desk.intents.extend(gestures.into_iter().flatten().map(Intent::Gesture));
    desk.intents.extend(response.secondary_clicked().then_some(Intent::Cancel));
    let panning = response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle);
    if panning && response.drag_delta() != Vec2::ZERO {
        desk.intents.push(Intent::Look(Look::Pan(point(response.drag_delta().to_pos2()))));
    }
}

/// A wheel turns in whole notches, and zooms. Two fingers scroll by fractions or sideways, and pan.
fn wheel(response: &Response, desk: &mut Desk) {
    let about = response.hover_pos().map(point);
    let look = |event: &Event| match *event {
        Event::Zoom(factor) => Some(Look::Zoom { factor: factor.into(), about }),
        Event::MouseWheel { unit, delta, modifiers, .. } => {
            let lines = if unit == MouseWheelUnit::Point { delta / LINE } else { delta };
            let is_notch = unit != MouseWheelUnit::Point && delta.x == 0.0 && delta.y.fract() == 0.0;
            Some(match is_notch || modifiers.command {
                true => Look::Zoom { factor: ZOOM_STEP.powf(f64::from(lines.y) * 0.7), about },
                false => Look::Pan(point((lines * LINE).to_pos2())),
            })
        }
        _ => None,
    };
    response.ctx.input(|input| desk.intents.extend(input.events.iter().filter_map(look).map(Intent::Look)));
}

fn floating(ui: &Ui, name: &str, pivot: Align2, at: Pos2, contents: impl FnOnce(&mut Ui)) {
    Area::new(Id::new(name)).pivot(pivot).fixed_pos(at).fade_in(false).show(ui.ctx(), contents);
}

/// A mouse route for each of the camera's keys.
fn tools(ui: &Ui, frame: Rect, desk: &mut Desk) {
    let zoom = |factor| Intent::Look(Look::Zoom { factor, about: None });
    floating(ui, "tools", Align2::LEFT_TOP, frame.left_top() + vec2(6.0, 6.0), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().button_padding = vec2(0.0, 3.0);
        ui.spacing_mut().icon_spacing = 0.0;
        for (label, tip, intent) in [
            ("+", "Zoom in (+)", zoom(ZOOM_STEP)),
            ("−", "Zoom out (−)", zoom(1.0 / ZOOM_STEP)),
            ("⛶", "Fit the table (Home)", Intent::Look(Look::Fit)),
            ("↔", "Measure (M)", Intent::ToggleRuler),
        ] {
            let button =
                egui::Button::new((egui::Atom::grow(), bold(label), egui::Atom::grow())).min_size(Vec2::splat(30.0));
            let lit = intent == Intent::ToggleRuler && desk.hand.ruler.is_some();
            if ui.add(button.selected(lit)).on_hover_text(tip).clicked() {
                desk.intents.push(intent);
            }
        }
    });
    if desk.session.seating() == Seating::SideBySide {
        floating(ui, "peek", Align2::RIGHT_BOTTOM, frame.right_bottom() - vec2(8.0, 8.0), |ui| peek_buttons(ui, desk));
    }
}

fn peek_buttons(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal(|ui| {
        for army in Army::BOTH {
            let setting = desk.table.setting();
            let key = if desk.session.decider() == Some(army) { " (Tab)" } else { "" };
            let label = plain(format!("Hold to peek: {}{key}", setting.armies[army].name));
            let button =
                ui.add(egui::Button::new(label).fill(colour(theme::livery(setting, army).main)).sense(Sense::drag()));
            desk.intents.extend(button.drag_started().then_some(Intent::Peek(Some(army))));
            desk.intents.extend(button.drag_stopped().then_some(Intent::Peek(None)));
        }
    });
}

/// The latest news, or the way back to the present, or the offer of a recap.
fn banner(ui: &Ui, frame: Rect, desk: &mut Desk) {
    let top = frame.center_top() + vec2(0.0, 14.0);
    let mut offer = |name, label, intent| {
        floating(ui, name, Align2::CENTER_TOP, top, |ui| {
            desk.intents.extend(ui.add(widgets::brass_button(label, vec2(240.0, 38.0))).clicked().then_some(intent));
        });
    };
    if desk.session.is_looking_back() {
        offer("present", "Back to the present", Intent::Cancel);
    } else if let Some(news) = desk.stage.news() {
        let edge = news.army.map_or(BRASS, |army| colour(theme::livery(desk.table.setting(), army).light));
        let card =
            egui::Frame::new().fill(DARK_CARD).stroke((1.5, edge)).corner_radius(6).inner_margin(vec2(18.0, 8.0));
        let area = Area::new(Id::new(("news", &news.headline, &news.detail))).pivot(Align2::CENTER_TOP).fixed_pos(top);
        area.fade_in(false).interactable(false).show(ui.ctx(), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            card.show(ui, |ui| {
                ui.label(title(&news.headline, 25.0, CREAM));
                if !news.detail.is_empty() {
                    ui.horizontal(|ui| log::particulars(ui, news.secret, &news.dice, &news.detail));
                }
            });
        });
    } else if desk.session.offers_recap() && desk.stage.is_still() && !desk.hand.is_aiming() {
        offer("recap", "Replay what you missed", Intent::Recap);
    }
}
