//! The editor's panels. A form changes a copy of the scenario, which is sent on as one edit.

mod advice;
mod battle;
mod dialogs;
mod faults;
mod fields;
mod ground;
mod palette;
mod picture;
mod selection;
mod top_bar;
mod troops;

use bevy::{
    prelude::*,
    window::{PrimaryWindow, RequestRedraw},
};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass, egui,
    egui::{Context, Frame, Margin, Panel, Rect, ScrollArea, Ui},
};
pub use dialogs::EditorDialogs;

use super::{DraftDisplay, EditorIntent, overlay, picture::PictureLoading};
use crate::{
    engine::{
        draft::{Edit, UndoGroup},
        save::{EditedScenario, Folders, RuleBook},
        scenario::Scenario,
    },
    render::table::TableCamera,
    screens::editor::state::{EditorGrip, EditorState, EditorTool},
    ui,
    ui::{Pass, board, widgets::bare},
};

const PALETTE_WIDTH: f32 = 236.0;
const SIDE_WIDTH: f32 = 352.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Pass::Screen).run_if(resource_exists::<DraftDisplay>));
}

/// What every panel reads, and where it leaves what the author asks for.
pub struct EditorContext<'a> {
    pub edited: &'a EditedScenario,
    pub showing: &'a DraftDisplay,
    pub state: &'a EditorState,
    pub book: &'a RuleBook,
    pub camera: &'a TableCamera,
    intents: Vec<EditorIntent>,
}

impl EditorContext<'_> {
    fn on_click(&mut self, button: &egui::Response, intent: EditorIntent) {
        self.intents.extend(button.clicked().then_some(intent));
    }

    fn edit(&mut self, edit: Edit) {
        self.intents.push(EditorIntent::Edit(edit, None));
    }
}

fn show(
    (mut contexts, window): (EguiContexts, Single<&Window, With<PrimaryWindow>>),
    (edited, showing, folders, unpacking): (
        Res<EditedScenario>,
        Res<DraftDisplay>,
        Res<Folders>,
        Option<Res<PictureLoading>>,
    ),
    book: Res<RuleBook>,
    (mut state, mut dialogs, mut camera): (ResMut<EditorState>, ResMut<EditorDialogs>, Single<&mut TableCamera>),
    (mut intents, mut redraw): (MessageWriter<EditorIntent>, MessageWriter<RequestRedraw>),
) -> Result {
    let context = contexts.ctx_mut()?;
    let mut panel = EditorContext {
        edited: &edited,
        showing: &showing,
        state: &state,
        book: &book,
        camera: &camera,
        intents: Vec::new(),
    };
    let (mut screen, mut framed) = (ui::screen(context), camera.clone());
    ui::widgets::top_bar(&screen).show(&mut screen, |ui| top_bar::show(ui, &mut panel, &mut dialogs, &folders));
    let left = Panel::left("palette").exact_size(PALETTE_WIDTH).resizable(false).show_separator_line(false);
    left.frame(bare(Margin { left: 12, right: 4, top: 4, bottom: 10 }))
        .show(&mut screen, |ui| palette::show(ui, &mut panel, &mut dialogs));
    let side = Panel::right("properties").exact_size(SIDE_WIDTH).resizable(false).show_separator_line(false);
    side.frame(bare(Margin { left: 4, right: 12, top: 4, bottom: 10 }))
        .show(&mut screen, |ui| side_panel(ui, &mut panel, &mut dialogs));
    let foot = Panel::bottom("advice").exact_size(ui::finger::at_least(&screen, 48.0) + 4.0).show_separator_line(false);
    foot.frame(bare(Margin::symmetric(14, 2))).show(&mut screen, |ui| advice::show(ui, &mut panel));
    let frame = screen.available_rect_before_wrap();
    let over_table = table(&screen, frame, &mut panel);
    if ui::fits_window(context, &window) {
        framed.set_frame(board::bounds(frame), context.pixels_per_point().into());
    }
    unpacking.inspect(|unpacking| picture::waiting(&screen, frame, unpacking));
    dialogs.show(context, &mut panel);
    let asked = panel.intents;
    if camera.set_if_neq(framed)
        | (std::mem::replace(&mut state.over_table, over_table) != over_table)
        | !asked.is_empty()
    {
        redraw.write(RequestRedraw);
    }
    intents.write_batch(asked);
    Ok(())
}

/// Returns whether the pointer is over it.
fn table(ui: &Ui, frame: Rect, panel: &mut EditorContext) -> bool {
    let touch = board::touch(ui, frame, panel.camera);
    // A stroke's places come after its grab and before its drop.
    let (drops, others): (Vec<_>, _) =
        touch.gestures.into_iter().partition(|it| matches!(it, board::Gesture::Drop { .. }));
    panel.intents.extend(others.into_iter().map(EditorIntent::Gesture));
    panel.intents.extend((!touch.trail.is_empty()).then_some(EditorIntent::Trail(touch.trail)));
    panel.intents.extend(drops.into_iter().map(EditorIntent::Gesture));
    panel.intents.extend(touch.is_right_click.then_some(EditorIntent::RightClick));
    let is_held = !matches!(panel.state.grip, EditorGrip::Empty | EditorGrip::Plotting(..));
    panel.intents.extend((touch.is_pinch && is_held).then_some(EditorIntent::Cancel));
    panel
        .intents
        .extend(touch.looks.into_iter().chain(board::camera_buttons(ui, frame, |_| {})).map(EditorIntent::Look));
    overlay::paint(&ui.painter_at(frame), panel);
    touch.is_over_table
}

fn side_panel(ui: &mut Ui, panel: &mut EditorContext, dialogs: &mut EditorDialogs) {
    ui.spacing_mut().item_spacing.y = 8.0;
    let foot = Panel::bottom("faults").resizable(false).show_separator_line(false);
    foot.frame(Frame::new().outer_margin(Margin { top: 8, ..Margin::ZERO })).show(ui, |ui| faults::card(ui, panel));
    let (mut revised, first) = (Scenario::clone(panel.edited.scenario()), panel.intents.len());
    let subject = (&panel.state.selection, panel.state.tool == EditorTool::Picture);
    ScrollArea::vertical().id_salt(subject).auto_shrink(false).show(ui, |ui| {
        ui.push_id(subject, |ui| match (panel.state.tool, &panel.state.selection[..]) {
            (EditorTool::Picture, _) => picture::card(ui, panel, &mut revised, dialogs),
            (_, []) => battle::cards(ui, panel, &mut revised),
            (_, things) => selection::card(ui, panel, &mut revised, things),
        });
    });
    if revised != **panel.edited.scenario() {
        panel
            .intents
            .insert(first, EditorIntent::Edit(Edit::Revise(Box::new(revised)), run_of_the_field_in_use(ui.ctx())));
    }
}

/// All that is typed into one field, or done in one drag of it, is undone together.
fn run_of_the_field_in_use(context: &Context) -> Option<UndoGroup> {
    let (typed, dragged) = (context.memory(|memory| memory.focused()), context.dragged_id());
    let began = context.input(|input| input.pointer.press_start_time().map(f64::to_bits));
    dragged.map(|field| field.with(began)).or(typed).map(|id| UndoGroup(id.value()))
}
