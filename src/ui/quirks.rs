//! What bevy_egui needs putting right.

use std::collections::VecDeque;

use bevy::{
    asset::{AssetEventSystems, load_internal_asset},
    ecs::message::MessageCursor,
    input::{InputSystems, keyboard, keyboard::KeyboardInput},
    prelude::*,
    window::RequestRedraw,
};
use bevy_egui::{
    EguiContext, EguiInput, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiRenderOutput, egui,
    egui::{Context, Event, Key, LayerId, Modifiers, TextureId, TextureOptions, Ui, UiBuilder},
    render::EGUI_SHADER_HANDLE,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    load_internal_asset!(app, EGUI_SHADER_HANDLE, "../../assets/shaders/panels.wgsl", Shader::from_wgsl);
    app.add_systems(PreUpdate, pace_keys.before(InputSystems));
    app.add_systems(PreUpdate, filter_input.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
    let once_drawn = unfilter_letters.after(EguiPostUpdateSet::ProcessOutput);
    app.add_systems(PostUpdate, once_drawn.before(EguiPostUpdateSet::PostProcessOutput));
    // Otherwise letters that are drawn for the first time may reach the adapter a frame late.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

/// bevy_egui reads all of a frame's keys by the state that Ctrl ends it in, so a quick Ctrl+A in a slow frame would
/// type an "a". A change of Ctrl that follows another key therefore waits for the next frame.
fn pace_keys(
    mut inputs: ResMut<Messages<KeyboardInput>>,
    (mut cursor, mut waiting): (Local<MessageCursor<KeyboardInput>>, Local<VecDeque<KeyboardInput>>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    use keyboard::Key::{Control, Meta, Super};
    let is_command = |input: &&KeyboardInput| matches!(input.logical_key, Control | Super | Meta);
    waiting.extend(cursor.read(&inputs).cloned());
    let later = waiting.iter().skip_while(is_command).skip_while(|input| !is_command(input)).count();
    let now = waiting.len() - later;
    inputs.clear();
    inputs.write_batch(waiting.drain(..now));
    cursor.clear(&inputs);
    (later > 0).then(|| redraw.write(RequestRedraw));
}

/// bevy_egui reports the modifiers as changed in every frame, which would have egui repaint for ever.
/// And Tab is for peeking, so it walks the focus only from one field of a form to the next.
fn filter_input(mut inputs: Query<(&mut EguiInput, &mut EguiContext)>, mut last: Local<Modifiers>) {
    for (mut input, mut context) in &mut inputs {
        let is_in_a_form = context.get_mut().memory(|memory| memory.focused().is_some());
        input.events.iter_mut().for_each(mark_paste);
        input.events.retain(|event| match *event {
            Event::ModifiersChanged(now) => std::mem::replace(&mut *last, now) != now,
            Event::Key { key: Key::Tab, .. } => is_in_a_form,
            _ => true,
        });
    }
}

/// bevy_egui sends a paste as typed text, and egui keeps line breaks out of a one-line field only for a real paste.
/// A spreadsheet ends even one cell with a line break.
fn mark_paste(event: &mut Event) {
    if let Event::Text(text) = event
        && text.contains(['\n', '\r', '\t'])
    {
        *event =
            Event::Paste(text.lines().collect::<Vec<_>>().join("\n").replace(['\r', '\t'], " ").trim_end().to_owned());
    }
}

/// Letters fall on whole pixels, so they need no filtering, for which every pixel of a card would pay in software.
fn unfilter_letters(mut outputs: Query<&mut EguiRenderOutput>) {
    for mut output in &mut outputs {
        let distances = output.textures_delta.set.get_mut(&TextureId::default());
        distances.into_iter().flatten().for_each(|change| change.options = TextureOptions::NEAREST);
    }
}

/// The whole window, for panels to take their shares of.
pub fn screen(context: &Context) -> Ui {
    let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    Ui::new(context.clone(), egui::Id::new("screen"), whole)
}

/// In its first pass egui takes the screen for 10,000 points square, and a table painted for that takes 200 MB.
pub fn fits_window(context: &Context, window: &Window) -> bool {
    (context.viewport_rect().width() * context.pixels_per_point() - window.physical_width() as f32).abs() < 4.0
}
