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
    screens::editor::bench::EditorState,
};

/// The share of the table's width that shows round it, so that terrain can be run off its edge.
const SURROUND: f64 = 0.035;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show.in_set(Phase::Animate).run_if(resource_exists::<EditorState>));
}

#[derive(Resource)]
pub struct DraftDisplay {
    pub proof: CheckedDraft,
    /// What the edit that is under way would select.
    pub selects: Option<Vec<ScenarioItem>>,
    of: (Arc<Scenario>, Option<Edit>),
}

impl DraftDisplay {
    pub fn battle(&self) -> &Battle {
        &self.proof.terms.battle
    }

    pub fn words(&self, flaw: &Flaw) -> String {
        prose::flaw(&self.battle().scenario, flaw)
    }

    /// The script is played only once the drag is over.
    fn new(manuscript: &EditedScenario, pending: Option<Edit>) -> Option<Self> {
        let mut scenario = Scenario::clone(manuscript.scenario());
        let selects = pending.clone().and_then(|edit| edit.apply(&mut scenario));
        let proof = manuscript.proof(&scenario, true).ok()?;
        let proof = if pending.is_none() { proof.rehearsed() } else { proof };
        Some(Self { proof, selects, of: (manuscript.scenario().clone(), pending) })
    }

    /// Markers show even while their house rule is off, or they could not be picked.
    fn set(&self, stage: &mut Stage, lens: &mut TableCamera) {
        stage.redraft(self.bare(), laid_out(self.battle()));
        lens.set_sheet(
            Map::sheet_of(&self.battle().setting).grown(self.battle().setting.table.max_element() * SURROUND),
        );
    }

    fn bare(&self) -> LoggedKnowledge {
        let terms = &self.proof.terms;
        LoggedKnowledge::new(
            &GameSetup { rules: Arc::new(terms.rules.flipped(&Switch::VariableTerrain, true)), ..terms.clone() },
            Seat::Umpire,
        )
    }
}

fn show(
    mut commands: Commands,
    (manuscript, mut bench, showing): (Res<EditedScenario>, ResMut<EditorState>, Option<Res<DraftDisplay>>),
    mut tables: Query<(&mut Stage, &mut TableCamera)>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let lens = tables.single().ok().map(|(_, lens)| lens);
    bench.pointer = lens.and_then(|lens| lens.pointer(&window)).filter(|_| bench.over_table);
    let near = lens.map_or(Inches::ZERO, TableCamera::nearness);
    let pending = bench.pointer.and_then(|at| bench.pending(manuscript.scenario(), at, near));
    if showing.is_some_and(|it| Arc::ptr_eq(&it.of.0, manuscript.scenario()) && it.of.1 == pending) {
        return;
    }
    let Some(showing) = DraftDisplay::new(&manuscript, pending) else { return };
    match tables.single_mut() {
        Ok((mut stage, mut lens)) => showing.set(&mut stage, &mut lens),
        Err(_) => {
            let (mut stage, mut lens) =
                (Stage::new(showing.bare()), TableCamera::new(Map::sheet_of(&showing.battle().setting)));
            showing.set(&mut stage, &mut lens);
            commands.spawn(table::table(stage, Slot(0))).insert(lens);
        }
    }
    commands.insert_resource(showing);
    redraw.write(RequestRedraw);
}
