//! Keeping the table in step with the draft, and with whatever is being dragged.

use std::sync::Arc;

use bevy::{
    prelude::*,
    window::{PrimaryWindow, RequestRedraw},
};

use crate::{
    engine::{
        draft::{CheckedDraft, Edit, ScenarioItem},
        prose,
        prose::LoggedKnowledge,
        ron::Flaw,
        rules::{Inches, Switch},
        save::EditedScenario,
        scenario::{Battle, Scenario},
        umpire::{GameSetup, Seat, laid_out},
    },
    render::{
        paint::Map,
        table,
        table::{Phase, Slot, Stage, TableCamera},
    },
    screens::editor::state::EditorState,
};

/// The share of the table's width that shows round it, so that terrain can be run off its edge.
const SURROUND: f64 = 0.035;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Phase::Animate).run_if(resource_exists::<EditorState>));
}

#[derive(Resource)]
pub struct DraftDisplay {
    pub checked: CheckedDraft,
    /// What the edit that is under way would select.
    pub selects: Option<Vec<ScenarioItem>>,
    of: (Arc<Scenario>, Option<Edit>),
}

impl DraftDisplay {
    pub fn battle(&self) -> &Battle {
        &self.checked.setup.battle
    }

    pub fn words(&self, flaw: &Flaw) -> String {
        prose::flaw(&self.battle().scenario, flaw)
    }

    /// The script is played only once the drag is over.
    fn new(edited: &EditedScenario, pending: Option<Edit>) -> Option<Self> {
        let mut scenario = Scenario::clone(edited.scenario());
        let selects = pending.clone().and_then(|edit| edit.apply(&mut scenario));
        let checked = edited.checked(&scenario, true).ok()?;
        let checked = if pending.is_none() { checked.rehearsed() } else { checked };
        Some(Self { checked, selects, of: (edited.scenario().clone(), pending) })
    }

    /// Markers show even while their house rule is off, or they could not be picked.
    fn set(&self, stage: &mut Stage, camera: &mut TableCamera) {
        stage.redraft(self.bare(), laid_out(self.battle()));
        camera.set_sheet(
            Map::sheet_of(&self.battle().setting).grown(self.battle().setting.table.max_element() * SURROUND),
        );
    }

    fn bare(&self) -> LoggedKnowledge {
        let setup = &self.checked.setup;
        LoggedKnowledge::new(
            &GameSetup { rules: Arc::new(setup.rules.flipped(&Switch::VariableTerrain, true)), ..setup.clone() },
            Seat::Umpire,
        )
    }
}

fn show(
    mut commands: Commands,
    (edited, mut state, showing): (Res<EditedScenario>, ResMut<EditorState>, Option<Res<DraftDisplay>>),
    mut tables: Query<(&mut Stage, &mut TableCamera)>,
    (window, touches): (Single<&Window, With<PrimaryWindow>>, Res<Touches>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let camera = tables.single().ok().map(|(_, camera)| camera);
    state.pointer = camera.and_then(|camera| camera.pointer(&window, &touches)).filter(|_| state.over_table);
    let near = camera.map_or(Inches::ZERO, TableCamera::nearness);
    let pending = state.pointer.and_then(|at| state.pending(edited.scenario(), at, near));
    if showing.is_some_and(|it| Arc::ptr_eq(&it.of.0, edited.scenario()) && it.of.1 == pending) {
        return;
    }
    let Some(showing) = DraftDisplay::new(&edited, pending) else { return };
    match tables.single_mut() {
        Ok((mut stage, mut camera)) => showing.set(&mut stage, &mut camera),
        Err(_) => {
            let (mut stage, mut camera) =
                (Stage::new(showing.bare()), TableCamera::new(Map::sheet_of(&showing.battle().setting)));
            showing.set(&mut stage, &mut camera);
            commands.spawn(table::table(stage, Slot(0))).insert(camera);
        }
    }
    commands.insert_resource(showing);
    redraw.write(RequestRedraw);
}
