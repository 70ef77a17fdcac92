//! The mouse on a table, and the buttons for its camera.

use bevy_egui::{
    egui,
    egui::{Align2, Area, Event, Id, MouseWheelUnit, PointerButton, Pos2, Rect, Sense, Ui, Vec2, vec2},
};

use super::{finger, theme::bold};
use crate::{
    engine::geometry::{Bounds, Point},
    render::table::{CameraMove, TableCamera},
};

pub const ZOOM_STEP: f64 = 1.3;
/// In points.
pub const BUTTON: f32 = 30.0;
/// Points that the table moves for a line of two-finger scrolling.
const LINE: f32 = 40.0;

/// The primary button, on the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Click { at: Point, shift: bool },
    Grab { at: Point, shift: bool },
    Drop { at: Point, shift: bool },
}

/// What the mouse has done in one frame.
pub struct MouseInput {
    pub gestures: Vec<Gesture>,
    /// Every place that a drag has passed.
    pub trail: Vec<Point>,
    pub looks: Vec<CameraMove>,
    pub is_right_click: bool,
    /// The first finger of a pinch may have picked something up, which must be let go.
    pub is_pinch: bool,
    pub is_over_table: bool,
}

fn point(position: Pos2) -> Point {
    Point::new(position.x.into(), position.y.into())
}

pub fn bounds(frame: Rect) -> Bounds {
    Bounds::of([frame.min, frame.max].map(point))
}

pub fn touch(ui: &Ui, frame: Rect, camera: &TableCamera) -> MouseInput {
    let response = ui.interact(frame, Id::new("table"), Sense::click_and_drag());
    let (shift, pressed_at, events) =
        ui.input(|input| (input.modifiers.shift, input.pointer.press_origin(), input.events.clone()));
    let on_table = |position: Pos2| camera.to_table(point(position));
    let now = response.interact_pointer_pos().or(ui.ctx().pointer_latest_pos()).map(on_table);
    let grabbed = pressed_at.map(on_table).filter(|_| response.drag_started_by(PointerButton::Primary));
    let is_dropped = response.drag_stopped_by(PointerButton::Primary);
    let gestures = [
        now.filter(|_| response.clicked()).map(|at| Gesture::Click { at, shift }),
        grabbed.map(|at| Gesture::Grab { at, shift }),
        now.filter(|_| is_dropped).map(|at| Gesture::Drop { at, shift }),
    ];
    if response.is_pointer_button_down_on() {
        ui.memory_mut(|memory| memory.stop_text_input());
    }
    let moves = events.iter().filter_map(|event| if let Event::PointerMoved(to) = *event { Some(to) } else { None });
    let is_panning = response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle);
    let pan = (is_panning && response.drag_delta() != Vec2::ZERO)
        .then(|| CameraMove::Pan(point(response.drag_delta().to_pos2())));
    let wheeled = events.iter().filter(|_| response.contains_pointer());
    let wheeled = wheeled.filter_map(|event| wheel(event, response.hover_pos().map(point), ui.pixels_per_point()));
    let fingers = ui.input(|input| input.multi_touch());
    let pinched = fingers.iter().flat_map(|it| {
        let zoom = CameraMove::Zoom { factor: it.zoom_delta.into(), about: Some(point(it.center_pos)) };
        [CameraMove::Pan(point(it.translation_delta.to_pos2())), zoom]
    });
    // A pinch gives no order, even as its last finger lifts.
    let is_pinching = ui.data_mut(|data| {
        let flag = data.get_temp_mut_or_default::<bool>(response.id);
        let was = *flag || fingers.is_some();
        *flag = was && response.is_pointer_button_down_on();
        was
    });
    MouseInput {
        gestures: gestures.into_iter().flatten().filter(|_| !is_pinching).collect(),
        trail: moves.filter(|_| is_dropped || response.dragged_by(PointerButton::Primary)).map(on_table).collect(),
        looks: wheeled.chain(pan).chain(pinched).collect(),
        // A long press is for pointing.
        is_right_click: response.secondary_clicked() && !response.long_touched(),
        is_pinch: fingers.is_some(),
        is_over_table: response.contains_pointer() || response.dragged(),
    }
}

/// A wheel turns by lines, or by fractions of one, and zooms. Two fingers scroll by pixels or sideways, and pan.
fn wheel(event: &Event, about: Option<Point>, pixels_per_point: f32) -> Option<CameraMove> {
    match *event {
        Event::Zoom(factor) => Some(CameraMove::Zoom { factor: factor.into(), about }),
        Event::MouseWheel { unit, delta, modifiers, .. } => {
            // bevy_egui calls them points, but they are the screen's own pixels.
            let lines = if unit == MouseWheelUnit::Point { delta / pixels_per_point / LINE } else { delta };
            Some(match unit != MouseWheelUnit::Point && delta.x == 0.0 || modifiers.command {
                true => CameraMove::Zoom { factor: ZOOM_STEP.powf(f64::from(lines.y) * 0.7), about },
                false => CameraMove::Pan(point((lines * LINE).to_pos2())),
            })
        }
        _ => None,
    }
}

pub fn floating(ui: &Ui, name: &str, pivot: Align2, at: Pos2, contents: impl FnOnce(&mut Ui)) {
    Area::new(Id::new(name)).pivot(pivot).fixed_pos(at).fade_in(false).show(ui.ctx(), contents);
}

/// A mouse route for each of the camera's keys, above any `more` of the screen's own.
pub fn camera_buttons(ui: &Ui, frame: Rect, more: impl FnOnce(&mut Ui)) -> Option<CameraMove> {
    let (zoom, mut asked) = (|factor| CameraMove::Zoom { factor, about: None }, None);
    floating(ui, "tools", Align2::LEFT_TOP, frame.left_top() + vec2(6.0, 6.0), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().button_padding = vec2(0.0, 3.0);
        for (sign, tip, look) in [
            ("+", "Zoom in (+)", zoom(ZOOM_STEP)),
            ("−", "Zoom out (−)", zoom(1.0 / ZOOM_STEP)),
            ("⛶", "Fit the table (Home)", CameraMove::Fit),
        ] {
            asked = ui.add(square_button(ui, sign)).on_hover_text(tip).clicked().then_some(look).or(asked);
        }
        more(ui);
    });
    asked
}

pub fn square_button(ui: &Ui, sign: &str) -> egui::Button<'static> {
    finger::button(ui, bold(sign)).min_size(finger::size(ui, BUTTON, BUTTON))
}

#[cfg(test)]
mod tests {
    use super::*;
    fn scrolled(unit: MouseWheelUnit, x: f32, y: f32) -> Option<CameraMove> {
        wheel(
            &Event::MouseWheel {
                unit,
                delta: vec2(x, y),
                modifiers: Default::default(),
                phase: egui::TouchPhase::Move,
            },
            None,
            2.0,
        )
    }

    #[test]
    fn a_fraction_of_a_line_zooms_and_pixels_pan_by_their_size_on_screen() {
        assert!(matches!(scrolled(MouseWheelUnit::Line, 0.0, 0.25), Some(CameraMove::Zoom { factor: 1.01..1.1, .. })));
        assert_eq!(scrolled(MouseWheelUnit::Point, 40.0, -80.0), Some(CameraMove::Pan(Point::new(20.0, -40.0))));
    }
}
