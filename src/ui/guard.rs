//! Buttons that reveal or destroy. None of them takes a click that was meant for what was there before.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Context, Event, Id, Pos2, Rect, Response, Ui},
};

use super::{Pass, widgets};

/// In seconds. A press that comes sooner than this is the end of a double click, or was on its way already.
const SETTLING: f64 = 0.5;
/// In points. A press so near the one before it was aimed at the same thing.
const SAME_SPOT: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, note_presses.before(Pass::Screen));
}

/// The last press of a mouse button.
#[derive(Clone, Copy)]
struct Press {
    time: f64,
    at: Pos2,
    repeats_the_last: bool,
}

/// When a widget came to be where it is.
#[derive(Clone, Copy)]
struct InPlace {
    place: Rect,
    since: f64,
    last_pass: u64,
}

pub trait ClickedOnPurpose {
    /// Whether it was clicked by somebody who has had time to see it. It must be asked in every frame that it shows.
    fn clicked_on_purpose(&self) -> bool;
}

impl ClickedOnPurpose for Response {
    fn clicked_on_purpose(&self) -> bool {
        self.enabled() && has_been_seen(&self.ctx, self.id, self.rect) && self.clicked()
    }
}

/// Whether the thing with that id had been in that place for a while when the mouse was last pressed.
pub fn has_been_seen(context: &Context, id: Id, place: Rect) -> bool {
    let (id, now, pass) = (id.with("guard"), context.input(|input| input.time), context.cumulative_pass_nr());
    let is_by_mouse = context.input(|input| input.pointer.any_released());
    context.data_mut(|data| {
        let before =
            data.get_temp::<InPlace>(id).filter(|it| it.last_pass + 1 >= pass && it.place.contains(place.center()));
        let showing = InPlace { last_pass: pass, ..before.unwrap_or(InPlace { place, since: now, last_pass: pass }) };
        data.insert_temp(id, showing);
        match data.get_temp::<Press>(Id::NULL).filter(|_| is_by_mouse) {
            Some(press) => !press.repeats_the_last && press.time - showing.since >= SETTLING,
            None => now - showing.since >= SETTLING,
        }
    })
}

/// A button that destroys something, and so asks "For good?" first. Returns whether that has been confirmed.
pub fn twice(ui: &mut Ui, subject: Id, label: &str) -> bool {
    let (id, pass) = (subject.with("asked"), ui.ctx().cumulative_pass_nr());
    let has_asked = ui.data(|data| data.get_temp::<u64>(id)).is_some_and(|last| last + 1 >= pass);
    let button = ui
        .push_id((id, has_asked), |ui| widgets::wide_button(ui, if has_asked { "For good?" } else { label }, 130.0))
        .inner;
    let is_clicked = button.clicked_on_purpose();
    if has_asked != is_clicked && !widgets::is_pressed_outside(&button) {
        ui.data_mut(|data| data.insert_temp(id, pass));
    }
    has_asked && is_clicked
}

fn note_presses(mut contexts: EguiContexts) -> Result {
    let context = contexts.ctx_mut()?;
    let (time, events) = context.input(|input| (input.time, input.events.clone()));
    for event in events {
        if let Event::PointerButton { pos: at, pressed: true, .. } = event {
            context.data_mut(|data| {
                let last = data.get_temp::<Press>(Id::NULL);
                let repeats_the_last =
                    last.is_some_and(|last| time - last.time < SETTLING && at.distance(last.at) < SAME_SPOT);
                data.insert_temp(Id::NULL, Press { time, at, repeats_the_last });
            });
        }
    }
    Ok(())
}
